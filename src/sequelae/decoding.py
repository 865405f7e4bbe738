"""Text from the bytes of a user's file."""

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import shortened

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "MS-DOS 850",
    "iso8859-15": "Latin-9",
}
"""What English and French editors and spreadsheets write, by Python's name."""
_OTHER_UNICODE = ("utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")


def encoding_of(data: bytes) -> str:
    import chardet

    among = [*ENCODINGS, *_OTHER_UNICODE]
    if found := chardet.detect(data, include_encodings=among, max_bytes=len(data) + 1, compat_names=False)["encoding"]:
        return found
    raise Refused(_("This file is not text. Save it as UTF-8."), field="file")


def doubts(data: bytes, guess: str) -> list[str]:
    """Nothing in a file says which of the older encodings it is in, nor that it keeps to one."""
    if data.isascii() or guess.startswith("utf"):
        return []
    message = _(
        "The file is not UTF-8, or mixes encodings, and was read as {encoding} by a guess."
        " If the accents are wrong, save it as UTF-8."
    )
    return [message.format(encoding=ENCODINGS.get(guess, guess))]


def decode(data: bytes, encoding: str | None = None, warnings: list[str] | None = None) -> str:
    """`encoding` is for a user who knows better. Without it, any doubt is added to `warnings`."""
    if not encoding:
        encoding = encoding_of(data)
        if warnings is not None:
            warnings += doubts(data, encoding)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        message = _("Line {line} is not {encoding} text. Save the file as UTF-8.")
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise Refused(message.format(line=line, encoding=shortened(encoding)), field="file") from None
    except (LookupError, ValueError):
        message = _("There is no encoding called “{name}”. The usual ones are {candidates}.")
        raise Refused(
            message.format(name=shortened(encoding), candidates=", ".join(ENCODINGS)), field="encoding"
        ) from None
    if "\0" in text:
        message = _("Line {line} holds a NUL byte: the file is damaged, or is not text.")
        raise Refused(message.format(line=text.count("\n", 0, text.index("\0")) + 1), field="file")
    return text

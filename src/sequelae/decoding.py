"""Decoding the bytes of a user's file."""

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
"""The encodings that English and French editors and spreadsheets write, by their Python names."""
_CANDIDATES = (*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "cp1251")


def encoding_of(data: bytes) -> str:
    """Return the encoding that chardet finds."""
    import chardet

    found = chardet.detect(data, include_encodings=_CANDIDATES, max_bytes=len(data) + 1, compat_names=False)["encoding"]
    if not found:
        raise Refused(_("This file is not text. Save it as UTF-8."), field="file")
    return found


def decode(data: bytes, encoding: str | None = None) -> str:
    """Return the text of a file, in the encoding that the user names or else in the one that is detected."""
    encoding = encoding or encoding_of(data)
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        message = _("Line {line} is not {encoding} text. Save the file as UTF-8.")
        position = error.start if isinstance(error, UnicodeDecodeError) else 0
        line = data.count(b"\n", 0, position) + 1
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

"""Text from the bytes of a user's file."""

import re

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
_CANDIDATES = (*ENCODINGS, "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "cp1251")
_UTF_8_SIGN = re.compile(rb"[\xc2-\xc5\xd0\xd1][\x80-\xbf]|\xe2\x80[\x80-\xbf]|\xef\xbb\xbf")
"""A letter or a punctuation mark as UTF-8 writes it. In Windows-1252 these bytes make no word."""
_DOS_OR_MAC_LETTER = re.compile(rb"[\x81-\x83\x87-\x89\x8d-\x90]")
"""Accented letters of MS-DOS and of old Macs, such as é. Windows-1252 has only rare signs for these bytes."""


class UnknownEncoding(Refused):
    """The user must say which encoding `data` is in."""

    def __init__(self, message: str, data: bytes) -> None:
        super().__init__(message, field="file")
        self.data = data

    def with_option(self) -> Refused:
        """The refusal for a command that has `--encoding`."""
        return Refused(f"{self} {_('You can also name its encoding with --encoding.')}", field="file")


def encoding_of(data: bytes) -> str:
    """The encoding that chardet finds, if the text is Unicode or Windows-1252. Its other answers are unreliable."""
    import chardet

    found = chardet.detect(data, include_encodings=_CANDIDATES, max_bytes=len(data) + 1, compat_names=False)["encoding"]
    if not found:
        raise Refused(_("This file is not text. Save it as UTF-8."), field="file")
    if found.startswith("utf"):
        return found
    if sign := _UTF_8_SIGN.search(data):
        message = _("The file mixes encodings: line {line} is UTF-8, and other text is not. Retype its wrong accents.")
        raise UnknownEncoding(message.format(line=data.count(b"\n", 0, sign.start()) + 1), data)
    if _DOS_OR_MAC_LETTER.search(data) or data.decode(found, "replace") != data.decode("cp1252", "replace"):
        message = _("The file's encoding is uncertain: it may be {encoding}. Save it as UTF-8.")
        raise UnknownEncoding(message.format(encoding="cp850, mac-roman" if found == "cp1252" else found), data)
    return found


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, in the encoding that the user names or else in the one that is detected."""
    encoding = encoding or encoding_of(data)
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

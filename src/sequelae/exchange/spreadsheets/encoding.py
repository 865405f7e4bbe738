"""Text from bytes, in the encodings that English and French spreadsheets write."""

import codecs
import re

from sequelae.errors import Refused
from sequelae.i18n import _

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# Excel for Windows, then its "Macintosh" and "MS-DOS" formats, then Latin-9. The first wins a tie.
_LEGACY = ("cp1252", "mac_roman", "cp850", "iso8859_15")
_CAPITALS = "ÀÂÄÁÅÆÇÉÈÊËÍÎÏÑÓÔÖØŒÚÙÛÜŸ"
_LETTERS = f"{_CAPITALS}{_CAPITALS.lower()}ßãõìò"
_SIGNS = "«»“”‘–—…•€£°×½²·"
_ODDITY = re.compile(
    f"[^\x00-\x7f{_LETTERS}{_SIGNS}’\xa0]"
    f"|(?<=[a-z])[{_CAPITALS}]"
    f"|(?<=[A-Za-z])[‘«“•€£°×½²·](?=[a-z])"
    f"|(?<![A-Za-z])[½²·×](?=[a-z])"
)
_UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]")
_OTHER_ALPHABET = re.compile(rb"[\xc0-\xff]{4}")


def decode(content: bytes) -> str:
    marked = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    try:
        text = content.decode(marked or _unmarked_unicode(content))
    except UnicodeDecodeError as error:
        if marked or b"\0" in content or _UTF8_ACCENT.search(content) or _OTHER_ALPHABET.search(content):
            raise _unknown(content, error.start) from None
        text = min((content.decode(name, "replace") for name in _LEGACY), key=lambda text: len(_ODDITY.findall(text)))
        if "\ufffd" in text:
            raise _unknown(content, error.start) from None
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        message = _("Line {line} holds a NUL byte: the file is damaged, or is not CSV, TSV or .xlsx.")
        raise Refused(message.format(line=text.count("\n", 0, text.index("\0")) + 1), field="file")
    return text


def _unmarked_unicode(content: bytes) -> str:
    start = content[:200]
    if start[1::2].count(0) > len(start) / 3:
        return "utf-16-le"
    return "utf-16-be" if start[::2].count(0) > len(start) / 3 else "utf-8"


def _unknown(content: bytes, position: int) -> Refused:
    message = _("Line {line} is not text in a known encoding. Save the file as “CSV UTF-8” or as .xlsx.")
    return Refused(message.format(line=content.count(b"\n", 0, position) + 1), field="file")

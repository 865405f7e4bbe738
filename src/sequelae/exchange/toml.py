"""Read a TOML file of rules, forgiving the typography that word processors and web pages add."""

import datetime
import re
import tomllib
from pathlib import Path

from pydantic import JsonValue

from sequelae.decoding import decode
from sequelae.errors import Refused
from sequelae.exchange.files import read
from sequelae.i18n import _
from sequelae.rules.raw_tables import Data
from sequelae.rules.tables import rule_refusal
from sequelae.text import shortened

MOST_MEGABYTES = 1
_DEEPEST = 8
_MOST_DOTS = 1_000
_STRING_OR_COMMENT = r"""(?s:"{3}.*?(?:"{3}|$)|'{3}.*?(?:'{3}|$))|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#.*"""
"""A pattern for TOML's strings and comments, which the patterns below match only to leave them unchanged."""
_TYPESET = re.compile(rf'{_STRING_OR_COMMENT}|[“«](?P<quoted>[^“”«»"\n]*)[”»]|[\xa0\u202f−–]')
_BONUS = re.compile(
    rf'{_STRING_OR_COMMENT}|(?:(?<=\bpenalty)|(?<=\bpenalty"))[ \t]*=[ \t]*(?P<bonus>\+[0-9]+)(?![\w.])'
)
_PLAIN = {"\xa0": " ", "\u202f": " ", "−": "-", "–": "-"}


def _with_plain_punctuation(text: str) -> str:
    """Replace curly quotes, non-breaking spaces and typographic minus signs, except inside strings and comments."""

    def plain(found: re.Match[str]) -> str:
        return _PLAIN.get(found[0], found[0]) if found["quoted"] is None else f'"{found["quoted"].strip()}"'

    return _TYPESET.sub(plain, re.sub(r"\r\n?", "\n", text))


def with_quoted_bonuses(text: str) -> str:
    """Turn `penalty = +2` into `penalty = "+2"`, since the TOML parser would drop the plus that makes it a bonus."""
    return _BONUS.sub(lambda found: f' = "{found["bonus"]}"' if found["bonus"] else found[0], text)


def _advice(text: str, reason: str) -> str:
    """Quote the faulty line and say what is probably wrong with it, since the parser's message is for programmers."""
    found = re.search(r"at line (\d+)", reason)
    lines = text.split("\n")
    line = lines[int(found[1]) - 1] if found else text.rstrip().rpartition("\n")[2]
    if reason.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        cause = _("A key or a [table] is written only once.")
    elif line.count("{") > line.count("}") or re.search(r",\s*}", line):
        cause = _("What is between braces goes on one line, with no comma at its end.")
    else:
        cause = _('Text, dice and keys with accents or spaces go between straight quotes, like dice = "2d6".')
    return _("It reads “{line}”. {cause}").format(line=shortened(line.strip(), 80), cause=cause)


def _as_json(value: object, key: str, depth: int) -> JsonValue:
    """Return a TOML value with its dates and times as text. Refuse one that is nested too deeply."""
    if depth > _DEEPEST:
        raise rule_refusal(key, _("it has the wrong form"))
    if isinstance(value, dict):
        return {name: _as_json(item, f"{key}.{name}".lstrip("."), depth + 1) for name, item in value.items()}
    if isinstance(value, list):
        return [_as_json(item, key, depth + 1) for item in value]
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    assert isinstance(value, str | int | float)
    return value


def read_toml(path: Path, campaign: Path | None = None) -> Data:
    """Return the content of a TOML file, or refuse it with advice about the faulty line."""
    text = _with_plain_punctuation(decode(read(path, MOST_MEGABYTES, campaign)))
    # The parser takes quadratic time over the dots of one key.
    for line in text.splitlines():
        if line.count(".") > _MOST_DOTS:
            raise rule_refusal(shortened(line), _("it has the wrong form"))
    try:
        data = tomllib.loads(with_quoted_bonuses(text))
    except (ValueError, RecursionError) as error:
        message = _("“{name}” is not valid TOML: {reason}.")
        message = message.format(name=shortened(path.name), reason=shortened(str(error), 120))
        raise Refused(f"{message} {_advice(text, str(error))}", field="file") from None
    return {key: _as_json(value, key.lstrip("."), depth=1) for key, value in data.items()}

"""Reading a TOML file of rules, as people save it."""

import datetime
import re
import tomllib
from pathlib import Path
from typing import Any

from sequelae.decoding import decode
from sequelae.errors import Refused
from sequelae.exchange.files import read
from sequelae.i18n import _
from sequelae.rules.tables import Data, faulty
from sequelae.text import shortened

MOST_MEGABYTES = 1
_DEEPEST = 8
_MOST_DOTS = 1_000


def _plain(value: Any, key: str = "", depth: int = 0) -> Any:
    """With dates as text, as the tables hold them."""
    if depth > _DEEPEST:
        raise faulty(key, _("it has the wrong form"))
    if isinstance(value, dict):
        return {name: _plain(item, f"{key}.{name}".lstrip("."), depth + 1) for name, item in value.items()}
    if isinstance(value, list):
        return [_plain(item, key, depth + 1) for item in value]
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else value


def read_toml(path: Path, warnings: list[str] | None, campaign: Path | None = None) -> Data:
    text = decode(read(path, MOST_MEGABYTES, campaign), warnings=warnings)
    # TOML allows neither a lone CR nor, outside quotes, the no-break spaces that come from a web page.
    text = re.sub(r"(?m)^[^\"'\n]+", lambda bare: bare[0].replace("\xa0", " "), re.sub(r"\r\n?", "\n", text))
    # The parser takes quadratic time over the dots of one key.
    for line in text.splitlines():
        if line.count(".") > _MOST_DOTS:
            raise faulty(shortened(line), _("it has the wrong form"))
    try:
        data: Data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        message = _("“{name}” is not valid TOML: {reason}.")
        raise Refused(
            message.format(name=shortened(path.name), reason=shortened(str(error), 120)), field="file"
        ) from None
    plain: Data = _plain(data)
    return plain

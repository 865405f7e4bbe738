"""A glance at a campaign file, for a list."""

from pathlib import Path

from sequelae.errors import Refused
from sequelae.rules.calendar import COUNTED, Calendar, read_calendar
from sequelae.rules.registry import title_of
from sequelae.store.glance import glance, is_sealed
from sequelae.text import clean
from sequelae.value import Value


class Summary(Value):
    title: str
    game: str = ""
    clock: int = 0
    modified: float = 0
    fault: str = ""
    """Why it cannot be opened."""
    closed: bool = False
    calendar: Calendar = COUNTED


def summarise(path: Path) -> Summary:
    try:
        title, game, clock, rules = glance(path)
        calendar = read_calendar(rules.get("start", ""), rules.get("months", ""))
        closed = is_sealed(path)
    except (Refused, ValueError) as refusal:
        return Summary(clean(path.stem), fault=clean(str(refusal)))
    return Summary(title, clean(title_of(game)), clock, path.stat().st_mtime, closed=closed, calendar=calendar)

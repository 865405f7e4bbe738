"""The summary of a campaign file, for the list of campaigns."""

from collections.abc import Sequence
from pathlib import Path

from sequelae.errors import Refused
from sequelae.rules.calendar import COUNTED, Calendar, read_calendar
from sequelae.rules.registry import title_of
from sequelae.store.summary import read_summary
from sequelae.text import clean
from sequelae.value import Value


class Summary(Value):
    title: str
    game: str = ""
    clock: int = 0
    modified: float = 0
    fault: str = ""
    """Why the file cannot be opened, or nothing if it can."""
    closed: bool = False
    calendar: Calendar = COUNTED
    party: Sequence[str] = ()
    """The names of the living player characters."""
    sessions: Sequence[tuple[int, str]] = ()
    """The number and the title of the latest game sessions, newest first."""


def summarise(path: Path) -> Summary:
    """Read a file's summary without changing the file. One that cannot be read gets a summary with a `fault`."""
    try:
        found = read_summary(path)
        calendar = read_calendar(found.calendar.get("start", ""), found.calendar.get("months", ""))
    except (Refused, ValueError) as refusal:
        return Summary(clean(path.stem), fault=clean(str(refusal)))
    game = clean(title_of(found.game))
    return Summary(
        found.title,
        game,
        found.clock,
        path.stat().st_mtime,
        closed=found.closed,
        calendar=calendar,
        party=[clean(name) for name in found.party],
        sessions=[(number, clean(title)) for number, title in found.sessions],
    )

"""A glance at a campaign file, for a list."""

from dataclasses import dataclass
from pathlib import Path

from sequelae.errors import Refused
from sequelae.rules.registry import games
from sequelae.store.glance import glance
from sequelae.text import clean


@dataclass(frozen=True)
class Summary:
    title: str
    game: str = ""
    clock: int = 0
    modified: float = 0
    fault: str = ""
    """Why it cannot be opened."""


def summarise(path: Path) -> Summary:
    try:
        title, game, clock = glance(path)
    except Refused as refusal:
        return Summary(clean(path.stem), fault=clean(str(refusal)))
    return Summary(title, games()[game].title if game in games() else game, clock, path.stat().st_mtime)

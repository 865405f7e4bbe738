"""The data types of a character sheet in words: a heading, then sections of rows.

`describing.py` builds these values. Each medium (the app, the command line, a recap or the site) only lays them out. A
medium lists the sections that it has no room for and shows all the others, so a new section appears everywhere. Every
section has plain rows, which a medium uses when it has no special layout for that section.
"""

from typing import Literal

from sequelae.campaign.views.sheets import CharacterView, Stat, TrackView
from sequelae.rules.events import Tone
from sequelae.value import Value

SectionKey = Literal[
    "emergencies",
    "losses",
    "timers",
    "care",
    "tracks",
    "location_points",
    "conditions",
    "wounds",
    "sequelae",
    "healed",
    "attributes",
    "skills",
    "lists",
    "armour",
    "protection",
    "weapons",
    "defence",
    "wealth",
    "items",
    "notes",
    "secret",
]
InjuryKind = Literal["unstable", "stable", "healed", "scar", "severed", "prosthesis"]
_GRAVEST_FIRST: tuple[InjuryKind, ...] = ("unstable", "stable", "severed", "prosthesis", "scar")


class Detail(Value):
    """A line of text under a row."""

    text: str
    kind: Literal["description", "fact", "warning", "outlook"]


class Row(Value, kw_only=True):
    """One thing on a sheet, such as a wound, a skill or a weapon."""

    title: str
    facts: tuple[str, ...] = ()
    """Short phrases that follow the title on its line."""
    extras: tuple[str, ...] = ()
    """Further phrases, such as timers, which a medium that is short of room moves down or leaves out."""
    details: tuple[Detail, ...] = ()
    sign: str = ""
    """A symbol with the same meaning as the row's colour, for readers who cannot see the colour."""
    tone: Tone = "plain"
    reference: str = ""
    """The number by which a command names the thing, if the title does not give it."""
    remedy: str = ""
    """What someone at the table can do about the thing."""


class InjuryRow(Row, kw_only=True):
    """A wound or a sequela, which has a place on the body."""

    subject: Literal["wound", "sequela"]
    number: int
    kind: InjuryKind
    location: str
    since: str
    """The day on which the character got it."""


class StatRow(Row, kw_only=True):
    """An attribute or a skill. The row's only fact is the value, with its arithmetic if anything modifies it."""

    stat: Stat
    full_name: str
    """What the title stands for, if it is an abbreviation."""
    is_tested: bool
    """Whether the game has tests of this value."""


class TrackRow(Row, kw_only=True):
    """A track. The row's only fact is its value, after its boxes if it has any."""

    shown: TrackView


class Section(Value, kw_only=True):
    """A list of rows."""

    key: SectionKey
    title: str
    """The section's heading. It is empty for the rows on the character's state, which follow the sheet's heading."""
    rows: tuple[Row, ...]


class ItemSection(Section, kw_only=True):
    """Named things with a short summary each, which read well as two columns."""


class StatSection(Section, kw_only=True):
    """Attributes or skills."""

    rows: tuple[StatRow, ...]


class TrackSection(Section, kw_only=True):
    """Counters, which are short enough to share a line."""

    rows: tuple[TrackRow, ...]


class TableSection(Section, kw_only=True):
    """A table of numbers. The facts of each row give the same numbers in words."""

    columns: tuple[str, ...]
    cells: tuple[tuple[int, ...], ...]
    """The numbers of each row, in the order of the columns."""


class TextSection(Section, kw_only=True):
    """A user's own text, which may have several lines. The text is stored as the title of the section's only row."""

    secret: bool = False

    @property
    def text(self) -> str:
        return self.rows[0].title


class Points(Value):
    """A character's hit points, under the game's name for them."""

    label: str
    left: int
    maximum: int

    @property
    def text(self) -> str:
        return f"{self.left}/{self.maximum}"


class SheetHeading(Value, kw_only=True):
    """Who a character is, and how they are."""

    name: str
    role: str
    """“NPC” or “hidden NPC”, or nothing for a player character."""
    state: str
    tone: Tone
    points: Points | None
    """The hit points, or None if the game has none or the viewer may not know them."""
    penalty: str
    """The penalty in words, or nothing if none applies."""
    deadline: str
    """The next thing that falls due, or nothing."""


class SheetDescription(Value, kw_only=True):
    """A character's whole sheet, worded for the reader and censored for the viewer."""

    character: CharacterView
    """The view that was described, from which a medium draws the body."""
    heading: SheetHeading
    sections: tuple[Section, ...]
    """The sections that have any row, in reading order."""

    def without(self, *keys: SectionKey) -> list[Section]:
        """Return all the sections but these."""
        return [section for section in self.sections if section.key not in keys]

    def rows(self, *keys: SectionKey) -> list[Row]:
        """Return the rows of these sections, in reading order."""
        return [row for section in self.sections if section.key in keys for row in section.rows]

    @property
    def stats(self) -> list[StatRow]:
        """The attributes, then the skills."""
        return [row for row in self.rows("attributes", "skills") if isinstance(row, StatRow)]

    @property
    def on_body(self) -> list[InjuryRow]:
        """The open wounds and the sequelae, gravest first."""
        rows = [row for row in self.rows("wounds", "sequelae") if isinstance(row, InjuryRow)]
        return sorted(rows, key=lambda row: _GRAVEST_FIRST.index(row.kind))


def non_empty(*phrases: str) -> tuple[str, ...]:
    """Return the phrases that are not empty, for a row's facts or extras."""
    return tuple(filter(None, phrases))

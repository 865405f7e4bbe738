"""The body, facing the reader: its right arm is on the left of the screen."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter

from rich.text import Text
from textual.geometry import Size

from sequelae.campaign import SequelaView
from sequelae.i18n import pgettext
from sequelae.rules.game import AnyGame
from sequelae.tui.widgets.ink import Ink, text

Cell = tuple[str, Ink]
Spot = tuple[int, int]
"""A row and a column."""

UNSTABLE, STABLE, SCAR, SEVERED = "▲", "●", "‡", "╳"
EYES = {"conscious": "•", "unconscious": "-", "dead": "x"}
SHADES = {1: "░", 5: "▒", 10: "▓", 16: "█"}
"""By the least protection that each stands for."""
_HUMAN = {"head", "right-arm", "left-arm", "trunk", "right-leg", "left-leg"}
_FLESH = "."
_ROOM_FOR_LARGE = Size(110, 32)


@dataclass(frozen=True)
class Look:
    """How one location is drawn."""

    outline: Ink = "dim"
    fill: Cell = (" ", "plain")
    signs: Sequence[Cell] = ()
    """The gravest first: there is room for a few only."""
    missing: bool = False


@dataclass(frozen=True, kw_only=True)
class Figure:
    """A symmetrical drawing. Limbs are measured on the left of the screen, and mirrored."""

    art: Sequence[str]
    neck: int
    hips: int
    arm_width: int
    stumps: Mapping[str, int]
    """The row at which a severed limb ends."""
    eye: Spot
    spots: Mapping[str, Sequence[Spot]]
    """Where signs go."""

    @cached_property
    def width(self) -> int:
        return max(map(len, self.art))

    def location_at(self, row: int, column: int) -> str:
        side = "right" if column < self.width // 2 else "left"
        if row < self.neck:
            return "head"
        if row >= self.hips:
            return "trunk" if column == self.width // 2 else f"{side}-leg"
        from_edge = min(column, self.width - 1 - column)
        return f"{side}-arm" if from_edge < self.arm_width else "trunk"

    def shows(self, locations: Collection[str]) -> bool:
        """Whether it is a drawing of the body that has these."""
        return set(locations) == _HUMAN

    def level_of(self, location: str) -> int:
        """The row for a caption that starts just above the location's first sign."""
        return self.spots[location.rpartition("-")[2]][0][0] - 1

    def _mirrored(self, spot: Spot) -> Spot:
        return spot[0], self.width - 1 - spot[1]

    def _paint(self, location: str, look: Look) -> dict[Spot, Cell]:
        side, _dash, part = location.rpartition("-")
        cells: dict[Spot, Cell] = {
            (row, column): look.fill if stroke == _FLESH else (stroke, look.outline)
            for row, line in enumerate(self.art)
            for column, stroke in enumerate(line)
            if stroke != " " and self.location_at(row, column) == location
        }
        if look.missing and part in self.stumps:
            cells = {spot: cell for spot, cell in cells.items() if spot[0] <= self.stumps[part]}
            first, *cut, last = (spot for spot in cells if spot[0] == self.stumps[part])
            cells |= {first: ("╰", look.outline), last: ("╯", look.outline)}
            cells |= dict.fromkeys(cut, (SEVERED, "grave"))
        spots = [self._mirrored(spot) if side == "left" else spot for spot in self.spots[part]]
        free = [spot for spot in spots if spot in cells and cells[spot][0] != SEVERED]
        return cells | dict(zip(free, look.signs, strict=False))

    def draw(self, looks: Mapping[str, Look], status: str = "conscious") -> list[Text]:
        """One line a row, all as wide. `looks` has every location; for another body, nothing is drawn."""
        if not self.shows(looks):
            return []
        cells: dict[Spot, Cell] = {}
        for location, look in looks.items():
            cells |= self._paint(location, look)
        cells |= dict.fromkeys((self.eye, self._mirrored(self.eye)), (EYES[status], "plain"))
        corner = (self.neck - 1, 2)
        cells[corner] = (pgettext("side of the body", "R"), "dim")
        cells[self._mirrored(corner)] = (pgettext("side of the body", "L"), "dim")
        rows = range(len(self.art))
        return [_in_runs(cells.get((row, column), (" ", "plain")) for column in range(self.width)) for row in rows]


def _in_runs(cells: Iterable[Cell]) -> Text:
    """Each change of ink costs time to draw, and bytes to send."""
    return text(*(("".join(map(itemgetter(0), run)), ink) for ink, run in groupby(cells, itemgetter(1))))


SMALL = Figure(
    art=(
        "      ╭───╮      ",
        "      │...│      ",
        "      ╰╮.╭╯      ",
        "  ╭────╯.╰────╮  ",
        " ╭╯...........╰╮ ",
        " │.╭╮.......╭╮.│ ",
        " │.││.......││.│ ",
        "╭╯.│╰╮.....╭╯│.╰╮",
        "╰┴┴╯╭╯.....╰╮╰┴┴╯",
        "    │..╭─╮..│    ",
        "    │..│ │..│    ",
        "    ╰╮.│ │.╭╯    ",
        "     │.│ │.│     ",
        "    ╭╯.│ │.╰╮    ",
        "    ╰──╯ ╰──╯    ",
    ),
    neck=3,
    hips=9,
    arm_width=4,
    stumps={"arm": 6, "leg": 10},
    eye=(1, 7),
    spots={
        "head": [(1, 8), (2, 8)],
        "arm": [(5, 2), (6, 2), (7, 2), (4, 3)],
        "trunk": [(5, 8), (6, 6), (6, 10), (7, 8), (4, 6), (4, 10)],
        "leg": [(10, 6), (11, 6), (12, 6), (9, 6), (9, 5)],
    },
)
LARGE = Figure(
    art=(
        "         ╭─────╮         ",
        "         │.....│         ",
        "         │.....│         ",
        "         ╰╮...╭╯         ",
        "    ╭─────╯...╰─────╮    ",
        "  ╭─╯...............╰─╮  ",
        "  │...................│  ",
        "  │..╭╮...........╭╮..│  ",
        " ╭╯..││...........││..╰╮ ",
        " │..╭╯╰╮.........╭╯╰╮..│ ",
        " │..│  │.........│  │..│ ",
        " │..│  │.........│  │..│ ",
        "╭╯..│ ╭╯.........╰╮ │..╰╮",
        "╰┴┴┴╯ │...........│ ╰┴┴┴╯",
        "      │....╭─╮....│      ",
        "      │....│ │....│      ",
        "      │....│ │....│      ",
        "      ╰╮...│ │...╭╯      ",
        "       │...│ │...│       ",
        "       │..╭╯ ╰╮..│       ",
        "       │..│   │..│       ",
        "     ╭─╯..│   │..╰─╮     ",
        "     ╰────╯   ╰────╯     ",
    ),
    neck=4,
    hips=14,
    arm_width=6,
    stumps={"arm": 10, "leg": 16},
    eye=(1, 11),
    spots={
        "head": [(2, 12), (2, 10), (2, 14), (3, 12)],
        "arm": [(8, 3), (10, 2), (6, 4), (11, 3)],
        "trunk": [(8, 12), (10, 10), (10, 14), (6, 9), (6, 15), (12, 12)],
        "leg": [(16, 9), (18, 9), (15, 8), (20, 8), (14, 9)],
    },
)


def figure_for(terminal: Size) -> Figure:
    roomy = terminal.width >= _ROOM_FOR_LARGE.width and terminal.height >= _ROOM_FOR_LARGE.height
    return LARGE if roomy else SMALL


def severs(game: AnyGame, sequela: SequelaView) -> bool:
    entry = game.tables.sequelae.get(sequela.key)
    return entry is not None and entry.role == "severed"


def armoured(protection: Mapping[str, int], lit: Collection[str], missing: Collection[str]) -> dict[str, Look]:
    """Each location shaded by one number."""
    looks = {}
    for location, value in protection.items():
        shade = next((shade for least, shade in reversed(SHADES.items()) if value >= least), " ")
        ink: Ink = "accent" if location in lit else "dim"
        looks[location] = Look(ink, (shade, ink), missing=location in missing)
    return looks

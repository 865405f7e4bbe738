"""Drawings of bodies in half blocks, filled with colour, and labels set level with their parts."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import groupby, zip_longest
from operator import itemgetter
from pathlib import Path
from statistics import fmean

from rich.style import Style
from rich.text import Text
from textual.color import Color

from sequelae.rules.body import Body
from sequelae.tui.widgets.styled_text import fitted
from sequelae.tui.widgets.theme import StyleName, style
from sequelae.tui.workarounds import running_app
from sequelae.value import Value

GAP = 2
"""Between a drawing and its labels."""
_EMPTY = "."
_STEM = 2


class LocationStyle(Value):
    """How one location is drawn."""

    style_name: StyleName
    strength: float = 1
    """From 0, the colour of the background, to 1, that of the ink."""
    signs: str = ""
    """The gravest first: there is room for a few only."""
    missing: bool = False


_SIDES = ("right", "left", "droit", "droite", "gauche")


def abridged(name: str, width: int) -> str:
    """`patte av. dr.`: cutting the end off a location's name would lose which side it is on."""
    words = name.split()
    if len(words) == 2 and len(name) > width and len(words[0]) + _STEM + 2 > width:  # `jambe D`, and not `ja. dr.`.
        words = [word[0].upper() if word in _SIDES else word for word in words]
    for index in reversed(range(len(words))):
        if len(" ".join(words)) > width and len(words) > 1 and len(words[index]) > _STEM + 1:
            words[index] = f"{words[index][:_STEM]}."
    return " ".join(words)


def shade(look: LocationStyle) -> str:
    style_name = style(look.style_name).color
    return _blended(running_app().current_theme.background, style_name.name if style_name else "grey", look.strength)


@cache
def _blended(background: str, style_name: str, strength: float) -> str:
    return Color.parse(background).blend(Color.parse(style_name), strength).hex


def _half_blocks(top: str | None, bottom: str | None) -> tuple[str, Style]:
    """The cell for two pixels of these colours."""
    if top == bottom:
        return ("█", Style(color=top)) if top else (" ", Style())
    return ("▀", Style(color=top, bgcolor=bottom)) if top else ("▄", Style(color=bottom))


def _in_runs(cells: Iterable[tuple[str, Style]]) -> Text:
    """Each change of colour costs time to draw, and bytes to send."""
    return Text.assemble(
        *(("".join(map(itemgetter(0), run)), style_name) for style_name, run in groupby(cells, itemgetter(1)))
    )


class Drawing(Value, dict=True):
    cells: Sequence[Sequence[tuple[str, str]]]
    """By line, then by column: the location of the upper pixel and of the lower one, or nothing."""
    levels: Mapping[str, int]
    """The line of each location's label, from the top down."""

    @property
    def width(self) -> int:
        return len(self.cells[0])

    @property
    def height(self) -> int:
        return len(self.cells)

    @cached_property
    def _spots(self) -> dict[str, list[tuple[int, int]]]:
        """Where the signs of each location go: down its middle, one a line, the most central first."""
        spots = {}
        for location in self.levels:
            whole = (location, location)
            across = {y: [x for x, cell in enumerate(line) if cell == whole] for y, line in enumerate(self.cells)}
            middles = [(y, xs[len(xs) // 2]) for y, xs in across.items() if xs]
            centre = fmean([y for y, xs in across.items() for _x in xs] or [0])
            spots[location] = [spot for _far, spot in sorted((abs(y - centre), (y, x)) for y, x in middles)]
        return spots

    def draw(self, looks: Mapping[str, LocationStyle]) -> list[Text]:
        """One text a line, all as wide. Of a missing limb, only dots are left."""
        colours = {location: None if look.missing else shade(look) for location, look in looks.items()}
        lost = {(location, location) for location, look in looks.items() if look.missing}
        grid = [
            [("·", style("dim")) if cell in lost else _half_blocks(*map(colours.get, cell)) for cell in line]
            for line in self.cells
        ]
        theme = running_app().current_theme
        for location, look in looks.items():
            on_fill = theme.background if look.strength > 0.6 else theme.foreground
            style_name = (
                style(look.style_name) if look.missing else Style(color=on_fill, bgcolor=colours[location], bold=True)
            )
            for (y, x), sign in zip(self._spots[location], look.signs, strict=False):
                grid[y][x] = (sign, style_name)
        return [_in_runs(line) for line in grid]

    def room_under(self, location: str) -> int:
        """How many lines its label can take before the next one's."""
        level = self.levels[location]
        return min((other for other in self.levels.values() if other > level), default=self.height) - level

    def labelled(
        self, looks: Mapping[str, LocationStyle], labels: Mapping[str, Sequence[Text]], width: int
    ) -> list[Text]:
        """The drawing with each label on its right. A label that is too long is cut, so that none wraps."""
        column: list[Text] = []
        spare = self.height - sum(map(len, labels.values()))
        for location in filter(labels.__contains__, self.levels):
            gap = max(0, min(spare, self.levels[location] - len(column)))
            column += [*[Text()] * gap, *labels[location]]
            spare -= gap
        return [
            Text.assemble(left or " " * self.width, " " * GAP, fitted(right or "", width - self.width - GAP))
            for left, right in zip_longest(self.draw(looks), column)
        ]


@cache
def drawings() -> list[Drawing]:
    found = []
    for body in tomllib.loads(Path(__file__).with_name("drawings.toml").read_text(encoding="utf-8")).values():
        locations = body["letters"] | {_EMPTY: ""}
        for size in body["sizes"]:
            rows = [[locations[letter] for letter in row] for row in size["pixels"].split()]
            cells = [list(zip(*pair, strict=True)) for pair in zip(rows[::2], rows[1::2], strict=True)]
            found.append(Drawing(cells, {locations[letter]: line for letter, line in size["levels"].items()}))
    return found


def drawing_of(body: Body, height: int, width: int) -> Drawing | None:
    """The largest that fits, among those of a body with the very same locations."""
    alike = (one for one in drawings() if one.levels.keys() == body.locations.keys())
    fitting = (one for one in alike if one.height <= height and one.width <= width)
    return max(fitting, key=lambda one: one.height, default=None)

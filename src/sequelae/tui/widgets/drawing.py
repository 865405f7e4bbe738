"""Draws bodies in coloured half-block characters, with a label beside each body location."""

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
"""The number of columns between a drawing and its labels."""
_EMPTY = "."
_STEM = 2


class LocationStyle(Value):
    """How one location is drawn."""

    style_name: StyleName
    strength: float = 1
    """How strong the colour is, from 0 for the background's colour to 1 for the style's."""
    signs: str = ""
    """The signs to draw on the location, gravest first, since only a few may fit."""
    missing: bool = False


_SIDES = ("right", "left", "droit", "droite", "gauche")


def abridged(name: str, width: int) -> str:
    """Shorten a location's name word by word, as in `patte av. dr.`, so that it still says which side it is on."""
    words = name.split()
    if len(words) == 2 and len(name) > width and len(words[0]) + _STEM + 2 > width:  # `jambe D`, and not `ja. dr.`.
        words = [word[0].upper() if word in _SIDES else word for word in words]
    for index in reversed(range(len(words))):
        if len(" ".join(words)) > width and len(words) > 1 and len(words[index]) > _STEM + 1:
            words[index] = f"{words[index][:_STEM]}."
    return " ".join(words)


def shade(look: LocationStyle) -> str:
    """Return the colour that fills a location."""
    style_name = style(look.style_name).color
    return _blended(running_app().current_theme.background, style_name.name if style_name else "grey", look.strength)


@cache
def _blended(background: str, style_name: str, strength: float) -> str:
    return Color.parse(background).blend(Color.parse(style_name), strength).hex


def _half_blocks(top: str | None, bottom: str | None) -> tuple[str, Style]:
    """Return the character and style that draw two pixels of these colours, one above the other."""
    if top == bottom:
        return ("█", Style(color=top)) if top else (" ", Style())
    return ("▀", Style(color=top, bgcolor=bottom)) if top else ("▄", Style(color=bottom))


def _in_runs(cells: Iterable[tuple[str, Style]]) -> Text:
    """Join cells into text, with one span for each run of cells that share a style."""
    return Text.assemble(
        *(("".join(map(itemgetter(0), run)), style_name) for style_name, run in groupby(cells, itemgetter(1)))
    )


class Drawing(Value, dict=True):
    """One body, drawn at one size."""

    cells: Sequence[Sequence[tuple[str, str]]]
    """The body locations of each cell's upper and lower pixels, by line and then by column.

    A pixel outside the body has no location.
    """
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
        """The (line, column) positions for each location's signs. They run down its middle, the most central first."""
        spots = {}
        for location in self.levels:
            whole = (location, location)
            across = {y: [x for x, cell in enumerate(line) if cell == whole] for y, line in enumerate(self.cells)}
            middles = [(y, xs[len(xs) // 2]) for y, xs in across.items() if xs]
            centre = fmean([y for y, xs in across.items() for _x in xs] or [0])
            spots[location] = [spot for _far, spot in sorted((abs(y - centre), (y, x)) for y, x in middles)]
        return spots

    def draw(self, looks: Mapping[str, LocationStyle]) -> list[Text]:
        """Return the lines of the drawing, all of the same width. A missing limb is drawn as dots."""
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
        """Return how many lines this location's label can take before the next label starts."""
        level = self.levels[location]
        return min((other for other in self.levels.values() if other > level), default=self.height) - level

    def labelled(
        self, looks: Mapping[str, LocationStyle], labels: Mapping[str, Sequence[Text]], width: int
    ) -> list[Text]:
        """Return the drawing with the labels on its right. A label that is too long is cut rather than wrapped."""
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
    """Return all the drawings in `drawings.toml`."""
    found = []
    for body in tomllib.loads(Path(__file__).with_name("drawings.toml").read_text(encoding="utf-8")).values():
        locations = body["letters"] | {_EMPTY: ""}
        for size in body["sizes"]:
            rows = [[locations[letter] for letter in row] for row in size["pixels"].split()]
            cells = [list(zip(*pair, strict=True)) for pair in zip(rows[::2], rows[1::2], strict=True)]
            found.append(Drawing(cells, {locations[letter]: line for letter, line in size["levels"].items()}))
    return found


def drawing_of(body: Body, height: int, width: int) -> Drawing | None:
    """Return the largest drawing that has exactly this body's locations and fits this size, if there is one."""
    alike = (drawing for drawing in drawings() if drawing.levels.keys() == body.locations.keys())
    fitting = (drawing for drawing in alike if drawing.height <= height and drawing.width <= width)
    return max(fitting, key=lambda drawing: drawing.height, default=None)

"""Colours, and the one route by which text reaches the screen: as `Text`, never as markup."""

import re
from collections.abc import Sequence
from typing import Literal

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.theme import Theme
from textual.widgets import Static

from sequelae.i18n import labelled
from sequelae.tui.patches import running_app

Ink = Literal["plain", "good", "bad", "grave", "dim", "aside", "accent", "strong", "alarm"]

# The greys have little colour in them, so that they stay grey on a terminal of 256 colours.
DARK = Theme(
    name="sequelae-dark",
    dark=True,
    background="#15171b",
    surface="#1e2026",
    panel="#292c35",
    foreground="#dcdfe6",
    primary="#4cc9d8",
    secondary="#272f5c",
    accent="#4cc9d8",
    success="#6fd66a",
    warning="#e8b65c",
    error="#ff7b84",
    variables={
        "dim": "#8f97a8",
        "rule": "#3c404e",
        "field": "#2f323c",
        "field-even": "#272a33",
        "input-selection-background": "#3f6078",
    },
)
LIGHT = Theme(
    name="sequelae-light",
    dark=False,
    background="#f8f8f6",
    surface="#eeeeeb",
    panel="#e0dfdb",
    foreground="#26282e",
    primary="#0b6674",
    secondary="#cfe2e6",
    accent="#0b6674",
    success="#24702e",
    warning="#8f5600",
    error="#b3202c",
    variables={
        "dim": "#676a72",
        "rule": "#bdbcb8",
        "field": "#ffffff",
        "field-even": "#f7f7f5",
        "input-selection-background": "#9fc8d0",
    },
)


def _styles(theme: Theme) -> dict[Ink, Style]:
    return {
        "plain": Style(),
        "good": Style(color=theme.success),
        "bad": Style(color=theme.warning),
        "grave": Style(color=theme.error, bold=True),
        "dim": Style(color=theme.variables["dim"]),
        "aside": Style(color=theme.variables["dim"], italic=True),
        "accent": Style(color=theme.primary, bold=True),
        "strong": Style(bold=True),
        "alarm": Style(color=theme.background, bgcolor=theme.error, bold=True),
    }


_STYLES = {True: _styles(DARK), False: _styles(LIGHT)}

_FINAL_NUMBER = re.compile(r"[^·,:]*?( H?[0-9]+)")

Part = str | Text | tuple[str, Ink]


def style(name: Ink) -> Style:
    return _STYLES[running_app().current_theme.dark][name]


def paper(name: Literal["panel", "secondary", "field", "field-even"]) -> Style:
    theme = running_app().current_theme
    return Style(bgcolor=theme.variables.get(name) or getattr(theme, name))


def text(*parts: Part) -> Text:
    """Literal text: `text(name, (" dead", "grave"))`."""
    return Text.assemble(*((part[0], style(part[1])) if isinstance(part, tuple) else part for part in parts))


def fact(label: str, value: str, ink: Ink = "plain") -> Text:
    return text((labelled(label, ""), "dim"), (value, ink))


def lines(*parts: Part) -> Text:
    return Text("\n").join(text(part) for part in parts)


def run_together(items: Sequence[Text], width: int) -> Text:
    """With dots between them, and none cut by the end of a line."""
    drawn: list[Text] = []
    for item in items:
        if drawn and drawn[-1].cell_len + item.cell_len + 3 <= width:
            drawn[-1] += text((" · ", "dim"), item)
        else:
            drawn.append(item)
    return lines(*drawn)


def fitted(part: Part, width: int) -> Text:
    """Exactly that wide. The number that ends a name survives, since it may be all that tells two copies apart."""
    cell = text(part)
    if cell.cell_len > width and (number := _FINAL_NUMBER.fullmatch(cell.plain)) and len(number[1]) + 4 <= width:
        return fitted(cell[: number.start(1)], width - len(number[1])) + cell[number.start(1) :]
    cell.truncate(max(0, width), overflow="ellipsis", pad=True)
    return cell


def wrapped(part: Part, width: int, margin: Part = "") -> list[Text]:
    """Each line starts with the margin."""
    edge = text(margin)
    rows = text(part).wrap(running_app().console, max(1, width - edge.cell_len))
    for row in rows:
        row.rstrip()
    return [edge + row for row in rows]


def cut(rows: Sequence[Text], width: int, most: int) -> list[Text]:
    """The first of them, with an ellipsis if there were more."""
    if not 0 < most < len(rows):
        return list(rows[:most])
    last = rows[most - 1]
    if last.cell_len + 2 > width and (gap := last.plain.rfind("   ")) >= 0:
        last = last[:gap] + last[gap + 2 :]  # Or the ellipsis would take the end of a figure that is set to the right.
    return [*rows[: most - 1], fitted(text(last, (" …", "dim")), width)]


def points_bar(points: int, maximum: int, width: int = 8) -> Text:
    """Empty only at 0, and full only at the maximum."""
    filled = width if points >= maximum else min(width - 1, -(-points * width // maximum))
    ink: Ink = "good" if points * 2 > maximum else "bad" if points * 4 > maximum else "grave"
    return text(("▆" * filled, ink), ("▁" * (width - filled), "dim"))


class Words(Static):
    """A label that never reads its text as markup."""

    def __init__(self, content: Part = "", *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(text(content), markup=False, id=id, classes=classes)

    def show(self, *parts: Part) -> None:
        """Laying the screen out again is the slow part, so it is skipped when the text keeps its shape."""
        old, new = self.content, text(*parts)
        if new != old:
            self.update(new, layout=not isinstance(old, Text) or self._height_of(old) != self._height_of(new))

    def _height_of(self, content: Text) -> object:
        """Its number of lines; or the text itself, if it has to wrap or sets the label's width."""
        rows = content.plain.split("\n")
        fixed_width = self.styles.width is None or not self.styles.width.is_auto
        return (
            len(rows)
            if fixed_width and content.plain and max(map(cell_len, rows)) <= self.size.width
            else content.plain
        )


class Heading(Static):
    """A title on a rule across the width."""

    DEFAULT_CSS = "Heading { height: 1; color: $rule; }"

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self._title: tuple[Part, ...] = ((title, "accent"),)

    def show(self, *parts: Part) -> None:
        self._title = parts
        self.refresh()

    def render(self) -> Text:
        line = text("─ ", *self._title, " ")
        line.truncate(self.size.width, overflow="ellipsis")
        return line + "─" * (self.size.width - line.cell_len)

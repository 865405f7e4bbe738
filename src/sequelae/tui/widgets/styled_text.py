"""Building, wrapping and cutting styled text. Text always reaches the screen as `Text`, and never as markup."""

import re
from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from sequelae.i18n import labelled
from sequelae.tui.widgets.theme import StyleName, style

TextPart = str | Text | tuple[str, StyleName]
"""A piece of text: plain, already styled, or paired with the name of a style."""

_FINAL_NUMBER = re.compile(r"[^·,:]*?( H?[0-9]+)")

_SPACES = " \xa0\u202f"
_SPACE = rf"(?<=\S)[{_SPACES}](?=\S)"
_UNBREAKABLE_SPACE = re.compile(
    rf"""
    (?<=[0-9]) {_SPACE} (?=%|(?:s|min|h|d|j)\b)  # between a figure and its unit: 14 d
    | {_SPACE} (?=[:;!?»]) | (?<=«) {_SPACE}     # beside French punctuation
    | {_SPACE} (?=[+-][0-9])                     # before a modifier: Dodge -10
    | {_SPACE} (?=[0-9]+[,.](?![0-9]))           # before the number of a copy: Wolf 1, Wolf 2.
    """,
    re.VERBOSE,
)
# Rich breaks a line at any space, even a no-break one. While it wraps, these Unicode noncharacters take the place of
# the spaces at which it must not break.
_PLACEHOLDERS = "\ufdd0\ufdd1\ufdd2"
_HIDE_SPACES = str.maketrans(_SPACES, _PLACEHOLDERS)
_RESTORE_SPACES = str.maketrans(_PLACEHOLDERS, _SPACES)
_CONSOLE = Console()
"""`Text.wrap` requires a console. Nothing is printed on this one."""


def text(*parts: TextPart) -> Text:
    """Join the parts into literal text, as in `text(name, (" dead", "grave"))`."""
    return Text.assemble(*((part[0], style(part[1])) if isinstance(part, tuple) else part for part in parts))


def labelled_value(label: str, value: str, style_name: StyleName = "plain") -> Text:
    """Return `label: value`, with the label dimmed."""
    return text((labelled(label, ""), "dim"), (value, style_name))


def lines(*parts: TextPart) -> Text:
    """Join the parts into one text, each on a line of its own."""
    return Text("\n").join(text(part) for part in parts)


def join_with_dots(items: Sequence[Text], width: int) -> Text:
    """Join the items with dots, and start a new line rather than split an item."""
    drawn: list[Text] = []
    for item in items:
        if drawn and drawn[-1].cell_len + item.cell_len + 3 <= width:
            drawn[-1] += text((" · ", "dim"), item)
        else:
            drawn.append(item)
    return lines(*drawn)


def fitted(part: TextPart, width: int) -> Text:
    """Pad or cut the text to exactly this width.

    A number that ends a name is kept, since it may be all that tells two copies of a character apart.
    """
    cell = text(part)
    if cell.cell_len > width and (number := _FINAL_NUMBER.fullmatch(cell.plain)) and len(number[1]) + 4 <= width:
        return fitted(cell[: number.start(1)], width - len(number[1])) + cell[number.start(1) :]
    cell.truncate(max(0, width), overflow="ellipsis", pad=True)
    return cell


def wrapped(part: TextPart, width: int, margin: TextPart = "") -> list[Text]:
    """Break the text into lines of at most this width, each of which starts with the margin.

    A figure stays on the same line as its unit, and French punctuation on the same line as its word.
    """
    start = text(margin)
    content = text(part)
    content.plain = _UNBREAKABLE_SPACE.sub(lambda space: space[0].translate(_HIDE_SPACES), content.plain)
    rows = content.wrap(_CONSOLE, max(1, width - start.cell_len))
    for row in rows:
        row.plain = row.plain.translate(_RESTORE_SPACES)
        row.rstrip()
    return [start + row for row in rows]


def first_lines(rows: Sequence[Text], width: int, most: int) -> list[Text]:
    """Return at most `most` lines. If some are left out, the last one ends with an ellipsis."""
    if not 0 < most < len(rows):
        return list(rows[:most])
    last = rows[most - 1]
    if last.cell_len + 2 > width and (gap := last.plain.rfind("   ")) >= 0:
        # Narrow the gap before a right-aligned figure, so that the ellipsis does not replace its last digits.
        last = last[:gap] + last[gap + 2 :]
    return [*rows[: most - 1], fitted(text(last, (" …", "dim")), width)]


def points_bar(points: int, maximum: int, width: int = 8) -> Text:
    """Draw a bar of the points that are left. It is empty only at 0, and full only at the maximum."""
    filled = width if points >= maximum else min(width - 1, -(-points * width // maximum))
    style_name: StyleName = "good" if points * 2 > maximum else "bad" if points * 4 > maximum else "grave"
    return text(("▆" * filled, style_name), ("▁" * (width - filled), "dim"))

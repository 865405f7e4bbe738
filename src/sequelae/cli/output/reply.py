"""What a command answers, for scripts and for people."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from sequelae.value import Value

Style = Literal["plain", "good", "bad", "grave", "heading", "faint"]


class Line(Value):
    text: str = ""
    style: Style = "plain"
    indent: int = 0
    wraps: bool = True
    hang: int = 0
    """How much further in its later rows start, when it wraps."""


class Reply(Value):
    value: Any = None
    """What `--json` prints. With None, the lines are printed all the same."""
    lines: Sequence[Line] = ()
    warnings: Sequence[str] = ()
    failure: str = ""
    """Why the command counts as refused, although it has a value."""
    as_json: bool = False
    opens_app: bool = False


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(letter) else 2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
    )


def aligned(rows: Iterable[Sequence[str]]) -> list[str]:
    """Rows as lines whose columns line up. A column that is empty throughout takes no room."""
    table = list(rows)
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True) if width
        ).rstrip()
        for row in table
    ]


def columns(rows: Iterable[Sequence[str]], indent: int = 2) -> list[Line]:
    return [Line(text, indent=indent, wraps=False) for text in aligned(rows)]


def section(title: str, lines: Sequence[Line]) -> list[Line]:
    return [Line(), Line(title, "heading"), *lines] if lines else []

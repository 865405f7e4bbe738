"""What a command answers, for scripts and for people."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

from sequelae.value import Value


class _AnyTypedDict(TypedDict):
    """A type that mypy accepts any `TypedDict` for, such as the JSON of a character."""


Json: TypeAlias = "bool | int | float | str | Sequence[Json] | Mapping[str, Json] | _AnyTypedDict | None"
"""A value that can be written as JSON."""
JsonObject = dict[str, Json]

Style = Literal["plain", "good", "bad", "grave", "heading", "faint", "qr"]


class Line(Value):
    """One line of a reply in words."""

    text: str = ""
    style: Style = "plain"
    indent: int = 0
    wraps: bool = True
    hang: int = 0
    """The extra indent of the later rows, when the line wraps."""


class Reply(Value):
    """The answer of a command, both as JSON and in words."""

    value: Json = None
    """The value that `--json` prints. If it is None, the lines are printed instead."""
    lines: Sequence[Line] = ()
    warnings: Sequence[str] = ()
    failure: str = ""
    """The reason for reporting the command as refused even though it produced a value. It is empty on success."""
    as_json: bool = False
    opens_app: bool = False


def _width(text: str) -> int:
    """Return the number of terminal cells that a text takes."""
    return sum(
        0 if unicodedata.combining(letter) else 2 if unicodedata.east_asian_width(letter) in "WF" else 1
        for letter in text
    )


def aligned(rows: Iterable[Sequence[str]]) -> list[str]:
    """Return rows as lines whose columns line up. A column that is empty throughout takes no room."""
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
    """Return lines under a heading, or nothing if there are no lines."""
    return [Line(), Line(title, "heading"), *lines] if lines else []

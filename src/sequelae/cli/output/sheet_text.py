"""Lays out the table and a character's sheet as text for `show`."""

from collections.abc import Iterator

from sequelae.campaign import (
    CharacterView,
    Detail,
    InjuryRow,
    ItemSection,
    Points,
    Row,
    Section,
    StatSection,
    TableSection,
    TableView,
    TrackSection,
    describe_heading,
    describe_sheet,
)
from sequelae.cli.output.reply import Line, aligned, columns, section
from sequelae.i18n import _
from sequelae.rules.clock import format_clock
from sequelae.rules.game import Game
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised

_BAR_WIDTH = 10
_INDENT = 2


def _bar(points: Points | None) -> str:
    """Draw points as a bar that is empty only at 0 and full only at the maximum."""
    if points is None:
        return ""
    rounded_up = -(-points.left * _BAR_WIDTH // points.maximum)
    filled = min(rounded_up, _BAR_WIDTH - 1 if points.left < points.maximum else _BAR_WIDTH)
    return "█" * filled + "░" * (_BAR_WIDTH - filled)


def _detail_line(detail: Detail, indent: int) -> Line:
    if detail.kind == "description":
        return Line(detail.text, "faint", indent)
    return Line(detail.text, "bad" if detail.kind == "warning" else "plain", indent)


def _row_lines(row: Row, indent: int) -> Iterator[Line]:
    name = " ".join(filter(None, (row.sign, row.reference, row.title)))
    words = joined(name, *row.facts, *row.extras)
    if row.remedy:
        words += f" → {row.remedy}"
    is_healed = isinstance(row, InjuryRow) and row.kind == "healed"
    hang = _INDENT if row.sign else 0
    yield Line(words, "faint" if is_healed else row.tone, indent, hang=hang)
    yield from (_detail_line(detail, indent + _INDENT) for detail in row.details)


def _period(table: TableView) -> str:
    """Return the game session or the downtime that the campaign is in, or nothing before the first session."""
    session = table.session
    if session is None:
        return ""
    if session.ended_at is not None:
        return _("downtime after game session {number}").format(number=session.number)
    return joined(_("game session {number}").format(number=session.number), session.title)


def _table_cells(view: CharacterView, game: Game) -> tuple[str, ...]:
    heading = describe_heading(view, game)
    points = heading.points.text if heading.points else ""
    penalty = str(view.penalty) if view.penalty and view.active else ""
    tracks = ", ".join(shown.text for shown in view.pressing_tracks)
    return heading.name, _bar(heading.points), points, penalty, joined(heading.state, tracks, heading.role)


def table(view: TableView, game: Game) -> list[Line]:
    """Return a line for each character, with their ongoing harm and their next deadline under it."""
    fight = _("Round {number}").format(number=view.round) if view.round else ""
    lines = [
        Line(joined(view.title, game.title), "heading"),
        Line(joined(capitalised(format_clock(view.clock, view.calendar)), _period(view), fight)),
        Line(),
    ]
    everyone = sorted(view.acting_order, key=lambda someone: not someone.active)
    summaries = aligned(_table_cells(someone, game) for someone in everyone)
    for someone, summary in zip(everyone, summaries, strict=True):
        sheet = describe_sheet(someone, game)
        lines.append(Line(summary, sheet.heading.tone, wraps=False))
        for row in sheet.rows("emergencies", "losses"):
            lines += _row_lines(row, _INDENT)
        if sheet.heading.deadline:
            lines.append(Line(sheet.heading.deadline, "faint", _INDENT))
    return lines if everyone else [*lines, Line(_("There is nobody here."))]


def _stat_lines(stats: StatSection) -> list[Line]:
    """Return the lines of the stats. Unmodified stats share one line, and each modified stat has its own line."""
    modified = [row for row in stats.rows if row.stat.effects or row.stat.penalty]
    plain = joined(*(" ".join((row.title, *row.facts)) for row in stats.rows if row not in modified))
    arithmetic = columns((row.title, *row.facts) for row in modified)
    return [Line(plain, indent=_INDENT), *arithmetic] if plain else arithmetic


def _table_lines(numbers: TableSection) -> list[Line]:
    grid = [("", *numbers.columns)]
    for row, cells in zip(numbers.rows, numbers.cells, strict=True):
        padded = (f"{cell or '-':>{len(column)}}" for cell, column in zip(cells, numbers.columns, strict=True))
        grid.append((row.title, *padded))
    return columns(grid)


def _section_lines(part: Section) -> list[Line]:
    match part:
        case StatSection():
            lines = _stat_lines(part)
        case TableSection():
            lines = _table_lines(part)
        case ItemSection() | TrackSection():
            lines = columns((row.title, joined(*row.facts, *row.extras)) for row in part.rows)
        case _:
            lines = [line for row in part.rows for line in _row_lines(row, _INDENT if part.title else 0)]
    return section(part.title, lines) if part.title else lines


def character(view: CharacterView, game: Game) -> list[Line]:
    """Return a character's sheet, with every section."""
    sheet = describe_sheet(view, game)
    heading = sheet.heading
    points = f"{_bar(heading.points)} {heading.points.text} {heading.points.label}" if heading.points else ""
    return [
        Line(joined(heading.name, heading.role), "heading"),
        Line(joined(points, heading.state, heading.penalty), heading.tone),
        *(line for part in sheet.sections for line in _section_lines(part)),
    ]

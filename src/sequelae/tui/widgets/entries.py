"""Journal entries as lines of text."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.text import Text

from sequelae.campaign import Entry
from sequelae.i18n import _
from sequelae.rules.clock import day_number, format_time
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.events.fights import MovedInOrder, TurnBegan
from sequelae.rules.vocabulary import ORIGINS
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.labels import ReflowingText
from sequelae.tui.widgets.styled_text import text, wrapped
from sequelae.tui.widgets.theme import StyleName
from sequelae.value import replace

_MARGIN = len("00:00:00 ")
_BETWEEN = " · "
SIGNS = {"plain": " ", "good": "+", "bad": "!", "grave": "▲"}
HOUSE_MARK = "*"
"""The sign that follows what a house rule decided, wherever the origins of rules are left out."""


def origin_of(entry: Entry) -> str:
    """Return the label that says where the entry's rule comes from, if it has one."""
    return _(ORIGINS[entry.event.rule_origin]) if entry.event.rule_origin and not entry.undone else ""


def house_mark(entry: Entry) -> str:
    """Return the sign of a house rule, with a space before it, if the entry comes from one."""
    return f"\xa0{HOUSE_MARK}" if entry.event.rule_origin == "house" else ""


def house_legend() -> str:
    """Return the words that explain the sign of a house rule."""
    return f"{HOUSE_MARK} {_(ORIGINS['house'])}"


def without_arithmetic(entry: Entry) -> Entry:
    """Return a copy of the entry that has no sums, dice or origin. A house rule keeps its sign."""
    words = text_with_cost(entry) + house_mark(entry)
    return replace(entry, text=words, details=(entry.consequences,), event=replace(entry.event, rule_origin=None))


def only_advances_turns(entries: Sequence[Entry]) -> bool:
    """Return whether these entries only move to another turn or round."""
    return all(isinstance(entry.event, TurnBegan | MovedInOrder) or passes_a_round([entry]) for entry in entries)


def passes_a_round(entries: Sequence[Entry]) -> bool:
    return isinstance(entries[0].event, TimePassed) and bool(entries[0].event.round)


def text_with_cost(entry: Entry) -> str:
    """Return the entry's text and its cost, for a place that leaves the arithmetic out."""
    return _BETWEEN.join(filter(None, [entry.text, entry.cost]))


def headline_of(entry: Entry) -> str:
    form = _("struck out: {summary}") if entry.struck else _("undone: {summary}")
    return form.format(summary=entry.text) if entry.undone else entry.text


def _wrapped(words: str, width: int) -> list[str]:
    """Wrap a detail, breaking between its parts rather than inside a sum where possible."""
    drawn: list[str] = []
    for paragraph in words.splitlines():
        for index, part in enumerate(paragraph.split(_BETWEEN)):
            if index and drawn and cell_len(drawn[-1] + _BETWEEN + part) <= width:
                drawn[-1] += _BETWEEN + part
            elif part:
                drawn += [line.plain for line in wrapped(part, max(10, width))]
    return drawn


def _mark_origin(drawn: list[Text], origin: str, width: int) -> None:
    """Add the origin at the right of the first line that has room for it, or on a new line."""
    if not (roomy := [line for line in drawn if line.cell_len + len(origin) + 2 <= width]):
        drawn += (roomy := [Text()])
    roomy[0].append_text(text(" " * (width - roomy[0].cell_len - len(origin)), (origin, "aside")))


def detail_lines(entry: Entry, width: int) -> list[Text]:
    """Return the entry's arithmetic and its rule's origin."""
    drawn = [text((line, "dim")) for line in _wrapped(entry.detail, width)]
    origin = origin_of(entry)
    if drawn and origin:
        _mark_origin(drawn, origin, width)
    return drawn


def entry_lines(entry: Entry, width: int) -> list[Text]:
    """Return the lines of one entry: its time, sign, text, arithmetic and origin."""
    style_name: StyleName = "dim" if entry.undone else entry.tone
    sign = "↶" if entry.undone else SIGNS[entry.tone]
    detail = "" if entry.undone else entry.detail
    room = width - _MARGIN - 2
    indent = " " * (_MARGIN + 2)
    origin = origin_of(entry)
    first, *rest = _wrapped(headline_of(entry), room) or [""]
    drawn = [text((f"{format_time(entry.event.at)} ", "dim"), (f"{sign} {first}", style_name))]
    drawn += [text((indent + line, style_name)) for line in rest]
    if detail and not rest and cell_len(first + detail + origin) + 4 <= room and "\n" not in detail:
        drawn[0].append_text(text((f"  {detail}", "dim")))
    else:
        drawn += [text((indent + line, "dim")) for line in _wrapped(detail, room)]
    if origin and detail:
        _mark_origin(drawn, origin, width)
    return drawn


def journal_lines(entries: Iterable[Entry], width: int) -> list[Text]:
    """Return the lines of these entries, with a heading for each day. An undone action shows only its headline."""
    drawn: list[Text] = []
    day = action = None
    for entry in entries:
        if entry.undone and entry.action == action:
            continue
        if day_number(entry.event.at) != day:
            drawn.append(text((format_day(entry.event.at), "accent")))
        day = day_number(entry.event.at)
        action = entry.action
        drawn += entry_lines(entry, width)
    return drawn


class Entries(ReflowingText[Sequence[Entry]]):
    """Shows journal entries at any width."""

    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        super().__init__(journal_lines, entries)


def _lines_in_words(entries: Sequence[Entry], width: int) -> list[Text]:
    legend = [text((house_legend().rjust(width), "aside"))] if any(map(house_mark, entries)) else []
    return journal_lines(map(without_arithmetic, entries), width) + legend


class EntriesInWords(ReflowingText[Sequence[Entry]]):
    """Shows journal entries at any width, without their sums and origins."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        super().__init__(_lines_in_words, entries)

"""Journal entries as lines of text."""

from collections.abc import Iterable, Sequence
from textwrap import wrap

from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from sequelae.campaign import Entry
from sequelae.i18n import _
from sequelae.rules.clock import day_number, format_time
from sequelae.rules.vocabulary import ORIGINS
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.ink import Ink, text

_MARGIN = len("00:00:00 ")
_BETWEEN = " · "
SIGNS = {"plain": " ", "good": "+", "bad": "!", "grave": "▲"}


def origin_of(entry: Entry) -> str:
    """Where the rule behind an entry comes from."""
    return _(ORIGINS[entry.event.origin]) if entry.event.origin and not entry.undone else ""


def _wrapped(words: str, width: int) -> list[str]:
    """Break between the parts of a detail rather than inside a sum."""
    drawn: list[str] = []
    for paragraph in words.splitlines():
        for index, part in enumerate(paragraph.split(_BETWEEN)):
            if index and drawn and len(drawn[-1] + _BETWEEN + part) <= width:
                drawn[-1] += _BETWEEN + part
            else:
                drawn += wrap(part, max(10, width), break_on_hyphens=False)
    return drawn


def entry_lines(entry: Entry, width: int) -> list[Text]:
    ink: Ink = "dim" if entry.undone else entry.tone
    headline = _("undone: {summary}").format(summary=entry.text) if entry.undone else entry.text
    sign, detail = "↶" if entry.undone else SIGNS[entry.tone], "" if entry.undone else entry.detail
    room, indent, origin = width - _MARGIN - 2, " " * (_MARGIN + 2), origin_of(entry)
    first, *rest = _wrapped(headline, room) or [""]
    drawn = [text((f"{format_time(entry.event.at)} ", "dim"), (f"{sign} {first}", ink))]
    drawn += [text((indent + line, ink)) for line in rest]
    if detail and not rest and len(first) + len(detail) + len(origin) + 4 <= room and "\n" not in detail:
        drawn[0].append_text(text((f"  {detail}", "dim")))
    else:
        drawn += [text((indent + line, "dim")) for line in _wrapped(detail, room)]
    if origin:
        if not (roomy := [line for line in drawn if line.cell_len + len(origin) + 2 <= width]):
            drawn += (roomy := [Text()])
        roomy[0].append_text(text(" " * (width - roomy[0].cell_len - len(origin)), (origin, "aside")))
    return drawn


def journal_lines(entries: Iterable[Entry], width: int) -> list[Text]:
    """With a line for each new day. An undone action keeps its headline only."""
    drawn: list[Text] = []
    day = action = None
    for entry in entries:
        if entry.undone and entry.action == action:
            continue
        if day_number(entry.event.at) != day:
            drawn.append(text((format_day(entry.event.at), "accent")))
        day, action = day_number(entry.event.at), entry.action
        drawn += entry_lines(entry, width)
    return drawn


def _on_one_line(entry: Entry, width: int) -> Text:
    time, headline = f"{format_time(entry.event.at)} ", f"{SIGNS[entry.tone]} {entry.text}"
    line = text((time, "dim"), (headline, entry.tone), (f"  {entry.detail}", "dim")).split()[0]
    line.truncate(width, overflow="ellipsis")
    return line


def digest_lines(entries: Sequence[Entry], width: int, height: int) -> list[Text]:
    """One line an entry, then in full while they fit, those cut short first.

    If there are too many, it keeps the first, the gravest and the latest.
    """
    gravity = list(SIGNS)
    ranked = sorted(range(len(entries)), key=lambda index: (not index, gravity.index(entries[index].tone), index))
    kept = sorted(ranked if len(entries) <= height else ranked[-max(1, height - 1) :])
    blocks = [[_on_one_line(entries[index], width)] for index in kept]
    if left_out := len(entries) - len(kept):
        more = _("and {count} more, in the Archive").format(count=left_out)
        blocks.append([text(" " * (_MARGIN + 2), (more, "aside"))])
    for place in sorted(range(len(kept)), key=lambda place: (not blocks[place][0].plain.endswith("…"), -place)):
        whole = entry_lines(entries[kept[place]], width)
        if sum(map(len, blocks)) - 1 + len(whole) <= height:
            blocks[place] = whole
    return [line for block in blocks for line in block]


class Entries(Widget):
    """Entries at their full height, for a container to scroll."""

    DEFAULT_CSS = "Entries { height: auto; }"

    def __init__(self, entries: Sequence[Entry] = ()) -> None:
        super().__init__()
        self.entries = entries

    def show(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(journal_lines(self.entries, width))

    def render(self) -> Text:
        return Text("\n").join(journal_lines(self.entries, self.size.width))


class LatestEntries(Entries):
    """As many of the newest as fit; or a digest of the last action, if it does not."""

    DEFAULT_CSS = "LatestEntries { height: 1fr; }"

    def show(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.refresh()

    def render(self) -> Text:
        width, height = self.size
        last = [entry for entry in self.entries if entry.action == self.entries[-1].action]
        if len(last) > 1 and len(journal_lines(last, width)) - 1 > height:  # Less its line for the day.
            return Text("\n").join(digest_lines(last, width, height))
        # One more than can fit tells whether the day changes.
        drawn = journal_lines(self.entries[-height - 1 :], width)[-height:]
        # Never start in the middle of an entry, unless it fills the pane alone.
        start = next((index for index, line in enumerate(drawn) if not line.plain.startswith(" ")), 0)
        return Text("\n").join(drawn[start:])

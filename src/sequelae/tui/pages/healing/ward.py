"""The ward round: a framed card for each patient, a line for everyone else, and one cursor through them all."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

import msgspec
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from sequelae.tui.pages.healing.cases import Key
from sequelae.tui.widgets.styled_text import TextPart, fitted, text, wrapped
from sequelae.tui.widgets.theme import StyleName
from sequelae.value import Value

_CURSOR = "▸"
_LEAST_BAR, _MOST_BAR = 6, 24


class Card(Value):
    title: Text
    rows: dict[Key, list[TextPart]]
    """What each is; then what comes next, in ever fewer words."""
    framed: bool = False
    """If not, it is only its rows, the first behind the title."""
    style_name: StyleName = "dim"
    notes: list[TextPart] = msgspec.field(default_factory=list)
    progress: tuple[float, TextPart] | None = None
    advice: TextPart = ""


class _Line(Value):
    card: int
    content: Text
    key: Key | None = None


def progress_bar(share: float, width: int) -> Text:
    """Full only when it is done."""
    filled = width if share >= 1 else min(width - 1, round(share * width))
    return text(("█" * filled, "good"), ("░" * (width - filled), "dim"))


def _row(cells: list[TextPart], width: int) -> list[Text]:
    """On two lines, rather than cut."""
    what, *dues = map(text, cells)
    due = next((due for due in dues if what.cell_len + due.cell_len < width), None)
    return [fitted(what, width - due.cell_len) + due] if due else [what, *(text("  ", due) for due in dues[:1] if due)]


def _framed(card: Card, width: int) -> Iterator[tuple[Text, Key | None]]:
    inner = width - 4

    def edge(corners: str, words: Text, *, right: bool = False) -> Text:
        words = text(" ", fitted(words, min(words.cell_len, inner - 1)), " ") if words else words
        rule: TextPart = ("─" * (width - 2 - words.cell_len), card.style_name)
        return text(
            (corners[0], card.style_name), *((rule, words) if right else (words, rule)), (corners[1], card.style_name)
        )

    body = [(line, key) for key, cells in card.rows.items() for line in _row(cells, inner)]
    notes = list(map(text, card.notes))
    if card.progress:
        share, words = card.progress[0], text(card.progress[1])
        room = min(inner - words.cell_len - 1, _MOST_BAR)
        bar = progress_bar(share, room if room >= _LEAST_BAR else inner)
        notes[:0] = [text(bar, " ", words)] if room >= _LEAST_BAR else [bar, words]
    yield edge("╭╮", card.title), None
    for line, key in [*body, *((line, None) for note in notes for line in wrapped(note, inner))]:
        yield text(("│", card.style_name), " ", fitted(line, inner), (" │", card.style_name)), key
    yield edge("╰╯", text(card.advice), right=True), None


class Ward(ScrollView, can_focus=True, inherit_bindings=False):
    DEFAULT_CSS = """
    Ward { overflow-x: hidden; scrollbar-gutter: stable; background: $background; }
    Ward > .ward--cursor { background: $panel; }
    Ward:focus > .ward--cursor { background: $secondary; }
    """
    COMPONENT_CLASSES: ClassVar[set[str]] = {"ward--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "move(-5)"),
        Binding("pagedown", "move(5)"),
        Binding("home", "move(-1000000)"),
        Binding("end", "move(1000000)"),
    ]

    class Moved(Message):
        pass

    class Chosen(Message):
        """A click on the cursor's row."""

    def __init__(self) -> None:
        super().__init__()
        self.keys: list[Key] = []
        self.current: Key | None = None
        self._cards: Sequence[Card] = ()
        self._lines: list[_Line] = []
        self._laid_out: object = None

    def show(self, cards: Sequence[Card], cursor: Key | None) -> None:
        """With no cursor, it goes to the first row."""
        self._cards, self.keys = cards, [key for card in cards for key in card.rows]
        self.current = cursor if cursor in self.keys else next(iter(self.keys), None)
        self.on_resize()

    def on_resize(self) -> None:
        if (width := self.scrollable_content_region.width) < 3 * _LEAST_BAR:
            return
        if (wanted := (self._cards, width, self.app.theme)) != self._laid_out:
            self._laid_out = wanted
            self._lay_out(width)
        self._reveal()
        self.call_after_refresh(self._reveal)

    def _lay_out(self, width: int) -> None:
        names = min(max((card.title.cell_len for card in self._cards if not card.framed), default=0), width // 3)
        self._lines = []
        for index, card in enumerate(self._cards):
            if card.framed:
                self._lines += (_Line(index, *line) for line in _framed(card, width))
                continue
            title = card.title
            for key, (what, *_due) in card.rows.items():
                self._lines.append(_Line(index, fitted(text("  ", fitted(title, names), " ", what), width), key))
                title = Text()
        self.virtual_size = Size(width, len(self._lines))

    def _reveal(self) -> None:
        """The cursor's whole card if it fits, and its row in any case."""
        own = [y for y, line in enumerate(self._lines) if line.key and line.key == self.current]
        card = [y for y, line in enumerate(self._lines) if own and line.card == self._lines[own[0]].card]
        for span in filter(None, [card if len(card) <= self.size.height else [], own]):
            self.scroll_to_region(Region(0, span[0], 1, len(span)), animate=False, immediate=True, force=True)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        y, look = y + self.scroll_offset.y, self.rich_style
        if y >= len(self._lines):
            return Strip.blank(self.size.width, look)
        line = self._lines[y]
        content = line.content
        if line.key and line.key == self.current:
            first = not y or self._lines[y - 1].key != line.key
            content = text(content[:1], (_CURSOR if first else " ", "accent"), content[2:])
            content.stylize_before(self.get_component_rich_style("ward--cursor"), 1, len(content) - 1)
        return Strip(content.render(self.app.console)).apply_style(look).adjust_cell_length(self.size.width, look)

    def _go(self, key: Key) -> None:
        self.current = key
        self._reveal()
        self.post_message(self.Moved())

    def action_move(self, step: int) -> None:
        if self.current:
            self._go(self.keys[max(0, min(self.keys.index(self.current) + step, len(self.keys) - 1))])

    def on_click(self, event: events.Click) -> None:
        if (y := event.y + self.scroll_offset.y) >= len(self._lines):
            return
        line = self._lines[y]
        if line.key == self.current:
            self.post_message(self.Chosen())
        else:
            self._go(line.key or next(iter(self._cards[line.card].rows)))

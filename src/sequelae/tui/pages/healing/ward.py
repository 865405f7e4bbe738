"""The ward: a framed card for each patient, a line for everyone else, and one cursor through them all."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import msgspec
from rich.style import Style
from rich.text import Text

from sequelae.campaign import NOTABLE_RISK, CharacterView, Convalescence, DangerView, RemedyView, percent
from sequelae.i18n import _
from sequelae.text import capitalised
from sequelae.tui.commands import for_gm
from sequelae.tui.danger import danger_text
from sequelae.tui.pages.healing.cases import Case, Key, cells, is_ailing
from sequelae.tui.widgets.remedy_lines import remedy_lines
from sequelae.tui.widgets.row_list import CURSOR, RowList
from sequelae.tui.widgets.styled_text import TextPart, fitted, text, wrapped
from sequelae.tui.widgets.theme import StyleName
from sequelae.value import Value

_LEAST_BAR = 6
_MOST_BAR = 24
_NARROWEST_CARD = 18
_ROWS_PER_PAGE = 5
_MOST_TRACKS = 2


class Card(Value):
    """All that the ward shows of one character."""

    title: Text
    rows: dict[Key, list[TextPart]]
    """The cells of each row: its label, then wordings of its next deadline from the longest to the shortest."""
    framed: bool = False
    """Whether the card has a frame. A card without one shows only its title and the labels of its rows."""
    style_name: StyleName = "dim"
    notes: list[TextPart] = msgspec.field(default_factory=list)
    progress: tuple[float, TextPart] | None = None
    advice: TextPart = ""
    remarks: dict[Key, list[TextPart]] = msgspec.field(default_factory=dict)
    """The lines that go under a row, by the row's key."""


def has_card(character: CharacterView) -> bool:
    """Return whether a character gets a framed card. The healthy, the dead and enemies get one line instead."""
    return is_ailing(character) and character.side != "foe"


def _title(character: CharacterView) -> TextPart:
    if character.status == "unconscious":  # In few words, to leave the penalty its room.
        words = [character.points_text, _("KO")]
    elif character.max_points:
        words = [_("{points}/{maximum} points").format(points=character.points, maximum=character.max_points)]
    else:
        words = []
    words += [shown.text for shown in character.pressing_tracks[:_MOST_TRACKS]]
    if character.penalty:
        words.append(_("penalty {penalty}").format(penalty=f"{character.penalty:+}"))
    return text((character.name, "strong"), (f"  {', '.join(filter(None, words))}", "dim"))


def _main_risk(outlook: Convalescence) -> list[TextPart]:
    """Return the one risk that a card shows: that of death if it counts, or else that of a sequela."""
    if outlook.kills >= NOTABLE_RISK:
        return [(outlook.risk_text, outlook.tone)]
    if outlook.sequela >= NOTABLE_RISK:
        return [(_("{risk} risk of a sequela.").format(risk=percent(outlook.sequela)), "dim")]
    return []


def card_of(
    cases: list[Case],
    danger: DangerView | None,
    outlook: Convalescence | None,
    remedies: Mapping[int, RemedyView],
    key_for: Callable[[str], str],
) -> Card:
    """Return the card of one character's cases.

    `remedies` is by the number of the wound. `key_for` returns the key of the command that deals with a need.
    """
    character = cases[0].character
    rows = {case.key: cells(case) for case in cases}
    if not has_card(character):
        if not character.active:
            about = {row_key: (f"{character.state}, " if row_key[1] != "nothing" else "") for row_key in rows}
            rows = {row_key: [(about[row_key] + text(row[0]).plain, "dim")] for row_key, row in rows.items()}
        return Card(text((character.name, "dim" if character.npc or not character.active else "strong")), rows)
    notes: list[TextPart] = [danger_text(danger)] if danger else []
    style_name: StyleName = "grave" if danger and danger.tone == "grave" else "dim"
    if outlook is None:
        return Card(text(_title(character)), rows, framed=True, style_name=style_name, notes=notes)
    urgent = danger is not None and danger.can_be_helped
    if not urgent:
        if character.care_text:
            notes.append((capitalised(character.care_text), "dim"))
        if character.care_warning:
            notes.append((f"! {character.care_warning}", "grave"))
        if outlook.fit_at is None and outlook.tone != "grave":
            notes.append((outlook.fit_text, "bad"))
        notes += _main_risk(outlook)
        style_name = "grave" if outlook.tone == "grave" else style_name
    key = key_for(outlook.need)
    advice = outlook.advice
    ready = [remedy for remedy in remedies.values() if remedy.medic and not remedy.obstacle and not remedy.automatic]
    if ready and outlook.need in ("time", ""):
        key = key_for("aid")
        advice = _("try the remedy")
    return Card(
        text(_title(character)),
        rows,
        framed=True,
        style_name=style_name,
        notes=notes,
        progress=None if outlook.fit_at is None else (outlook.progress, outlook.fit_text),
        advice=text((f"{key} " if key else "", "accent"), advice) if for_gm(advice) else "",
        remarks={
            (character.id, "wound", number): list(remedy_lines(remedy))
            for number, remedy in remedies.items()
            if not urgent
        },
    )


def progress_bar(share: float, width: int) -> Text:
    """Return a bar for a share between 0 and 1. The bar is full only at 1."""
    filled = width if share >= 1 else min(width - 1, round(share * width))
    return text(("█" * filled, "good"), ("░" * (width - filled), "dim"))


def _row_lines(row: list[TextPart], width: int) -> list[Text]:
    """Return a row's label and the longest deadline that fits beside it. If none fits, use a second line.

    A label that is too long for one line is wrapped, so that its complication is not cut off.
    """
    what, *dues = map(text, row)
    if what.cell_len > width:
        first, *rest = wrapped(what, width - 2)
        *middle, last = (text("  ", line) for line in rest)
        return [first, *middle, *_row_lines([last, *dues], width)]
    due = next((due for due in dues if what.cell_len + due.cell_len < width), None)
    return [fitted(what, width - due.cell_len) + due] if due else [what, *(text("  ", due) for due in dues[:1] if due)]


def _framed(card: Card, width: int) -> Iterator[tuple[Text, Key | None]]:
    """Yield the lines of a framed card, each with the key of the row that it belongs to."""
    inner = width - 4

    def edge(corners: str, words: Text, *, right: bool = False) -> Text:
        words = text(" ", fitted(words, min(words.cell_len, inner - 1)), " ") if words else words
        rule: TextPart = ("─" * (width - 2 - words.cell_len), card.style_name)
        return text(
            (corners[0], card.style_name), *((rule, words) if right else (words, rule)), (corners[1], card.style_name)
        )

    body: list[tuple[Text, Key | None]] = []
    for row_key, row in card.rows.items():
        body += [(line, row_key) for line in _row_lines(row, inner)]
        for remark in card.remarks.get(row_key, ()):
            body += [(text("  ", line), None) for line in wrapped(text(remark), inner - 2)]
    notes = list(map(text, card.notes))
    if card.progress:
        share = card.progress[0]
        words = text(card.progress[1])
        room = min(inner - words.cell_len - 1, _MOST_BAR)
        bar = progress_bar(share, room if room >= _LEAST_BAR else inner)
        notes[:0] = [text(bar, " ", words)] if room >= _LEAST_BAR else [bar, words]
    yield edge("╭╮", card.title), None
    for line, key in [*body, *((line, None) for note in notes for line in wrapped(note, inner))]:
        yield text(("│", card.style_name), " ", fitted(line, inner), (" │", card.style_name)), key
    yield edge("╰╯", text(card.advice), right=True), None


def _unframed(card: Card, name_width: int, width: int) -> Iterator[tuple[Text, Key | None]]:
    """Yield one line for each row of a card that has no frame, with the title before the first."""
    title = card.title
    for key, row in card.rows.items():
        yield fitted(text("  ", fitted(title, name_width), " ", row[0]), width), key
        title = Text()


class Ward(RowList):
    """The list of cards. Its rows are the cases on the cards, so the cursor skips frames and notes."""

    DEFAULT_CSS = "Ward { height: 1fr; scrollbar-gutter: stable; background: $background; }"

    def __init__(self) -> None:
        super().__init__()
        self.keys: list[Key] = []
        self._cards: Sequence[Card] = ()
        self._lines: list[Text] = []
        self._card_spans: list[range] = []
        """For each row, the line numbers of the whole card that contains the row."""
        self._width = 0
        self._laid_out: object = None
        """The cards, the width and the theme that the lines were made from."""

    @property
    def current(self) -> Key | None:
        return self.keys[self.cursor_row] if self.keys else None

    def show(self, cards: Sequence[Card], cursor: Key | None) -> None:
        """Replace the cards. The cursor goes to the row with that key, or else to the first row."""
        self._cards = cards
        self.keys = [key for card in cards for key in card.rows]
        self.fit_to_width()
        self.place_cursor(self.keys.index(cursor) if cursor in self.keys else 0)
        self._keep_cursor_in_sight()

    def on_resize(self) -> None:
        self._keep_cursor_in_sight()

    def _keep_cursor_in_sight(self) -> None:
        self.reveal_cursor()
        self.call_after_refresh(self.reveal_cursor)  # New cards may change the list's height.

    def reveal_cursor(self) -> None:
        self.fit_to_width()  # The width may have changed before its event has arrived.
        super().reveal_cursor()

    def fit_to_width(self) -> None:
        """Make the lines of the cards, unless they are up to date. A hidden ward keeps the width that it last had."""
        self._width = max(_NARROWEST_CARD, self.scrollable_content_region.width or self._width)
        width = self._width
        wanted = (self._cards, width, self.app.theme)
        if wanted == self._laid_out:
            return
        self._laid_out = wanted
        name_width = min(max((card.title.cell_len for card in self._cards if not card.framed), default=0), width // 3)
        self._lines = []
        self._card_spans = []
        spans: dict[Key, range] = {}
        for card in self._cards:
            card_start = len(self._lines)
            for content, key in _framed(card, width) if card.framed else _unframed(card, name_width, width):
                line = len(self._lines)
                self._lines.append(content)
                if key:
                    spans[key] = range(spans[key].start if key in spans else line, line + 1)
            self._card_spans += [range(card_start, len(self._lines))] * len(card.rows)
        self.set_spans(list(spans.values()), len(self._lines))
        self.refresh()

    def lines_to_reveal(self) -> range:
        """Return the cursor's whole card if it fits, or else its row."""
        card = self._card_spans[self.cursor_row]
        return card if len(card) <= self.page_height else super().lines_to_reveal()

    def action_page(self, direction: int) -> None:
        self.move_cursor(self.cursor_row + direction * _ROWS_PER_PAGE)

    def click_line(self, line: int) -> None:
        """Treat a click on a card's frame or notes as a move to its first row."""
        if self.row_at(line) is None:
            self.move_cursor(next(row for row, card in enumerate(self._card_spans) if line in card))
        else:
            super().click_line(line)

    def draw_line(self, line: int) -> tuple[Text, Style | None]:
        content = self._lines[line]
        span = self.spans[self.cursor_row]
        if line in span:
            content = text(content[:1], (CURSOR if line == span.start else " ", "accent"), content[2:])
            content.stylize_before(self.cursor_style, 1, len(content) - 1)
        return content, None

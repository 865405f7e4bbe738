"""A sheet to read: as it is now, or as it stood at the end of a game session."""

from collections.abc import Iterator, Mapping
from typing import Literal

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup, VerticalScroll

from sequelae.campaign import CharacterView
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.game import Game
from sequelae.rules.vocabulary import WOUND_STATES
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import Controller
from sequelae.tui.pages.archive.cast import CastPicker
from sequelae.tui.pages.archive.story import tell_story
from sequelae.tui.pages.armour.totals import totals_table
from sequelae.tui.pages.sheet import skills
from sequelae.tui.pages.sheet.chart import whole_chart
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.dialogs import Dialog
from sequelae.tui.widgets.figure import STABLE, UNSTABLE, sequela_mark
from sequelae.tui.widgets.labels import Heading, ReflowingText, TextLabel
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart, fitted, lines, points_bar, text

Mark = tuple[Literal["wound", "sequela"], int]
_SIDE_BY_SIDE = 72


def _marks(character: CharacterView) -> dict[Mark, list[TextPart]]:
    """Scars first, then wounds from the newest."""
    rows: dict[Mark, list[TextPart]] = {}
    for sequela in [*character.sequelae, *character.former_sequelae]:
        fitted, mark = sequela.sound_prosthesis, sequela_mark(sequela)
        effects = fitted.summary if fitted else sequela.effects_text
        state = effects if sequela.removed_at is None else _("gone since")
        where, day = sequela.location_label, format_day(sequela.since)
        marked = text((f"{mark.sign} ", mark.style_name), (fitted or sequela).label)
        rows["sequela", sequela.number] = [marked, where, state, (day, "dim")]
    for wound in sorted(character.wounds, key=lambda wound: -wound.number):
        signs: dict[str, TextPart] = {"unstable": (f"{UNSTABLE} ", "grave"), "stable": (f"{STABLE} ", "bad")}
        severity = wound.worst_severity if wound.state == "healed" else wound.severity
        name = _("#{number} {severity}").format(number=wound.number, severity=severity)
        rows["wound", wound.number] = [
            text(signs.get(wound.state, "  "), name, f", {wound.type_label}"),
            wound.location_label,
            _(WOUND_STATES[wound.state]),
            (format_day(wound.taken_at), "dim"),
        ]
    return rows


def _condition(game: Game, character: CharacterView) -> Iterator[TextPart]:
    yield character.name, "strong"
    if character.known != "words":
        bar = points_bar(character.points, character.max_points)
        yield text((f"{_(game.points_label)} ", "dim"), bar, f" {character.points}/{character.max_points}")
    if character.penalty and character.active:
        yield f"{_('penalty')} {character.penalty}", "bad"
    yield character.state, character.tone


def _numbers(game: Game, character: CharacterView, width: int) -> Iterator[TextPart]:
    if character.known != "all":
        yield _("The rest of this sheet is not yours to read."), "dim"
        return
    yield totals_table(game, character.totals, width)
    for piece in character.armour:
        yield text("[x] " if piece.worn else ("[ ] ", "dim"), piece.name, (f"  {piece.summary}", "dim"))
    yield from ("", (_("Attributes and skills"), "accent"), skills.untested_values(game, character, width))
    if stats := skills.listed_stats(game, character):
        headings: list[TextPart] = [(column.title, "dim") for column in skills.stat_columns()]
        for label, *values in [headings, *map(skills.stat_row, stats)]:
            yield text(fitted(label, min(24, width - 6 * len(values))), *(fitted(value, 6) for value in values))
    if character.weapons:
        yield from ("", (_("Weapons"), "accent"))
        yield from (text(weapon.name, (f"  {weapon.summary}", "dim")) for weapon in character.weapons)


def _notes(character: CharacterView) -> Iterator[TextPart]:
    if character.conditions and character.active:
        yield from ("", (_("Conditions"), "accent"))
        yield from (text((each.label, "bad"), (f"  {each.summary}", "dim")) for each in character.conditions)
    if character.notes:
        yield from ("", (_("Notes"), "accent"), character.notes)
    if character.secret:
        yield from ("", (f"◆ {_('GM-only notes')}", "bad"), (character.secret, "bad"))


class PastSheet(Dialog[int]):
    """Its answer is the id of an entry that the reader wants to see in the journal."""

    ROW_KEY = "enter"
    WIDTH = 124
    DEFAULT_CSS = """
    PastSheet #when { background: $warning; color: $background; text-style: bold; padding: 0 1; }
    PastSheet #who { max-height: 2; }
    PastSheet #when { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    PastSheet #sheet { scrollbar-gutter: stable; }
    PastSheet #sheet Horizontal { height: auto; }
    PastSheet #body { width: 1fr; margin-right: 1; }
    PastSheet #values { width: 1fr; }
    PastSheet.-stacked #sheet Horizontal { layout: vertical; }
    """
    SCOPED_CSS = False

    def __init__(self, controller: Controller, character: int, session: int | None) -> None:
        super().__init__(_("Archive"))
        self._controller, self._character, self.session = controller, character, session
        last = controller.table.session
        self._last_ended = 0 if last is None else last.number - (last.ended_at is None)
        if session is not None and not 0 < session <= self._last_ended:
            self.session = None
        self._when, self._who, self._values, self._notes = (
            TextLabel(id="when"),
            TextLabel(id="who"),
            TextLabel(id="values"),
            TextLabel(),
        )
        self.chart, self._heading = ReflowingText(whole_chart), Heading()
        columns = Horizontal(VerticalGroup(self.chart, self._notes, id="body"), self._values)
        self._sheet = VerticalScroll(columns, id="sheet", can_focus=False)
        self.rows: Rows[Mark] = Rows(Column(least=14), Column(least=10), Column(least=6), Column())
        self.rows.steer_from_outside()

    def body(self) -> ComposeResult:
        yield from (self._when, self._who, self._sheet, self._heading, self.rows)

    def buttons(self) -> Mapping[str, str]:
        steps = {"left": _("Earlier"), "right": _("Later")}
        return {"enter": _("Story"), **steps, ".": _("Who"), "space": _("More"), "escape": _("Close")}

    def on_mount(self) -> None:
        """It fills the screen, which the app's style sheet lets no dialog do."""
        self.query_one("#frame").styles.height = "100%"
        self.button_bar.styles.margin = 0
        self._sheet.styles.height = "1fr"

    def fit(self, reserved: int = 0) -> None:
        self._show()

    def opened(self) -> None:
        self._show()

    def _moment(self) -> str:
        if self.session is None:
            return _("as it is now")
        words = _("at the end of game session {number}").format(number=self.session)
        found = self._controller.views.sessions(self.session, self.session)
        return joined(words, *(part for one in found for part in (format_day(one.ended_at or 0), one.title, one.date)))

    def _show(self) -> None:
        self._when.show(joined(_("READ-ONLY"), self._moment()))
        character = None
        try:
            character = self._controller.views.character(self._character, self.session)
        except Refused as refusal:
            self._who.show((str(refusal), "dim"))
        self.chart.show(character)
        marks = _marks(character) if character else {}
        self._sheet.visible = character is not None
        if character:
            self.set_class(stacked := self.app.size.width < _SIDE_BY_SIDE, "-stacked")
            game, width = self._controller.game, (self.inner_width - 4) // (1 if stacked else 2)
            self._who.show(text((" · ", "dim")).join(map(text, _condition(game, character))))
            self._values.show(lines(*_numbers(game, character, width)))
            self._notes.show(lines(*_notes(character)))
        self._heading.show((_("Scars and wounds") if marks else _("No scar and no wound"), "accent"))
        self._heading.display = character is not None and character.known != "words"
        self.rows.display = bool(marks)
        self.rows.styles.height = max(1, min(len(marks), self.app.size.height // 6))
        self.rows.show(marks)

    async def _tell_story(self) -> None:
        if (mark := self.rows.current) is None or (character := self.chart.subject) is None:
            return
        try:
            if entry_id := await tell_story(self._controller.views, character.id, **{mark[0]: mark[1]}):
                self.finish(entry_id)
        except Refused as refusal:
            self._heading.show((f"✗ {refusal}", "grave"))

    async def _choose_character(self) -> None:
        if fate := await CastPicker(self._controller.views, _("Whose sheet?"), self._character).ask():
            self._character = fate.character.id
            self._show()

    def press(self, key: str) -> bool:
        now = self._last_ended + 1
        here = self.session or now
        if key in (moves := {"left": here - 1, "right": here + 1, "home": 1, "end": now}):
            self.session = None if max(1, moves[key]) >= now else max(1, moves[key])
            self._show()
        elif key in ("up", "down"):
            self.rows.move_cursor(self.rows.cursor_row + (1 if key == "down" else -1))
        elif key == "pageup" or (key == "space" and self._sheet.scroll_y >= self._sheet.max_scroll_y):
            self._sheet.scroll_home(animate=False)
        elif key in ("space", "pagedown"):
            self._sheet.scroll_page_down(animate=False)
        elif key in ("enter", "."):
            current_app().key_queue.start(self._tell_story if key == "enter" else self._choose_character)
        else:
            return super().press(key)
        return True

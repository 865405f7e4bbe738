"""The downtime planner. The GM sets the party's care and a duration, previews the timeline, and saves one action."""

from collections.abc import Mapping

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from sequelae.campaign import (
    Bill,
    CareDraft,
    CareForecast,
    CharacterView,
    Convalescence,
    Dangers,
    Outcome,
    Outdated,
    TimeDraft,
    Views,
    convalescences,
    dangers,
    fit_day_text,
    percent,
    place_forecasts,
    recovery_risk_tone,
    risk_text,
)
from sequelae.errors import Refused
from sequelae.i18n import _, labelled
from sequelae.rules.durations import Duration
from sequelae.rules.moments import parse_wait
from sequelae.rules.questions import PlayerRollNeeded
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import Controller
from sequelae.tui.danger import compute_in_background
from sequelae.tui.flows import waiting
from sequelae.tui.flows.care import CareForm
from sequelae.tui.flows.place_comparison import place_comparison
from sequelae.tui.flows.planner_warnings import debt_warnings, health_warnings, note_lines, request_lines
from sequelae.tui.flows.timeline import timeline
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import TextControl
from sequelae.tui.widgets.dates import span_text
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.rows import MARGINS, Column, Rows
from sequelae.tui.widgets.styled_text import TextPart, lines, text, wrapped

_MOST_LIST_LINES = 8
_LINES_AROUND_THE_LIST = 2
"""The duration's line, and the blank line above the preview."""
_FEWEST_WARNING_LINES = 3
_CARE_COLUMN = 2


async def _confirm(controller: Controller, preview: Outcome, *, changed: bool) -> bool:
    notice = _("The campaign changed meanwhile: this is the new timeline.") if changed else ""
    keys = {"enter": _("Confirm"), "escape": _("Back to the plan")}
    body = timeline(controller.table, preview, notice)
    return await Choice(_("Downtime: nothing is saved yet"), body, keys).ask() is not None


class Planner(Form[Outcome]):
    """Shows each character's care and forecast, and asks how long the downtime lasts."""

    ROW_KEY = "tab"

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Downtime"), _("Preview"))
        self._controller = controller
        self._care = CareDraft(controller.campaign)
        self._ahead: dict[int, Convalescence] = {}
        self._dangers: Dangers = {}
        self._forecast_of: Views | None = None
        self._places: dict[int, list[CareForecast]] = {}
        self._whole_preview: TextPart = ""
        self.saved: TimeDraft | None = None
        """The draft of the downtime, once it is saved."""
        self._columns = (
            Column(_("Name"), least=8),
            Column(_("State"), least=19),
            Column(_("Care"), least=20) if controller.game.care else Column(least=0),
            Column(_("Likely fit")),
            Column(_("Death")),
        )
        self.rows: Rows[int] = Rows(*self._columns)
        self._care_width = 0
        self.rows.steer_from_outside()
        self.rows.styles.max_height = _MOST_LIST_LINES

    def controls(self) -> ComposeResult:
        yield TextControl("duration", _("For"), hint=_("21d, 3w, 1 month… or empty: until everyone is fit"))
        yield self.rows
        self._in_full = self.rows.in_full()
        self._in_full.styles.margin = 0
        self._in_full.styles.height = "auto"
        yield self._in_full

    def buttons(self) -> Mapping[str, str]:
        care = {"tab": _("Set their care")} if self._controller.game.care else {}
        return {"enter": _("Preview"), **care, "escape": _("Discard")}

    def takes_from_box(self, key: str, typed: str) -> bool:
        return key == "="

    def edits(self) -> dict[str, object]:
        return super().edits() | ({"plans": self._care.chosen} if self._care.chosen else {})

    def _row(self, character: CharacterView, care: str, *, with_points: bool = True) -> list[TextPart]:
        ahead = self._ahead.get(character.id)
        risk = text()
        danger = self._dangers.get(character.id)
        fit: TextPart = ("-", "dim")
        if ahead and ahead.fit_at is not None:
            fit = fit_day_text(self._controller.game, ahead)
        if ahead and not ahead.need:
            fit = _("now"), "good"
        elif ahead and danger and (danger.untreated.death is None or danger.untreated.death >= ahead.kills):
            risk = text(("…" if danger.untreated.death is None else risk_text(danger.untreated), danger.tone))
        elif ahead and ahead.wounds:
            risk = text((percent(ahead.kills), recovery_risk_tone(ahead.kills)))
        points = f"{character.points_text} " if with_points and character.points_text else ""
        return [
            (character.name, "plain" if character.npc else "strong"),
            text((points, "dim"), (character.state, character.tone)),
            (care, "accent") if character.id in self._care.plans else care,
            fit,
            risk,
        ]

    def _mark(self, character: CharacterView) -> str:
        return "* " if character.id in self._care.plans else ""

    def _care_cell(self, character: CharacterView) -> str:
        """Return as many whole phrases of a care plan as its column has room for. The first is the place or level."""
        phrases = character.care_text.split(" · ")
        mark = self._mark(character)
        while len(phrases) > 1 and cell_len(mark + joined(*phrases)) > self._care_width:
            phrases.pop()
        return mark + joined(*phrases)

    def _room_for_care(self, *, with_points: bool) -> int:
        """Return the width that the other columns, and a space after each, leave for the care plans."""
        rows = [self._row(character, "", with_points=with_points) for character in self._care.party]
        room = self.inner_width
        for index, column in enumerate(self._columns):
            if index != _CARE_COLUMN:
                room -= max([cell_len(column.title), *(text(row[index]).cell_len for row in rows)]) + 1
        return room - MARGINS

    def _show_rows(self, party: list[CharacterView]) -> None:
        """Fill the list. The points are left out if they would leave no room for somebody's place or level of care."""
        self._care_width = self._room_for_care(with_points=True)
        with_points = all(cell_len(self._care_cell(member)) <= self._care_width for member in party)
        if not with_points:
            self._care_width = self._room_for_care(with_points=False)
        self.rows.show(
            {member.id: self._row(member, self._care_cell(member), with_points=with_points) for member in party}
        )

    def _opening_lines(self) -> TextPart:
        """Return the duration, after the selected patient's whole plan if the list shows only its beginning."""
        patient = self._care.table.character(self.rows.current)
        if patient is None or self._care_cell(patient).endswith(patient.care_text):
            return self._duration_text()
        return lines((labelled(patient.name, patient.care_text), "dim"), self._duration_text())

    def list_rows(self) -> list[list[TextPart]]:
        return [self._row(character, self._mark(character) + character.care_text) for character in self._care.party]

    def preview(self) -> TextPart:
        party = self._care.party
        views = self._care.views
        if views is not self._forecast_of:
            self._ahead = convalescences(views, [character.id for character in party], self._care.offers)
            self._forecast_of = views
            self._places = {}
        self._dangers = dangers(views, self._ahead)
        self._show_rows(party)
        compute_in_background(self, self._dangers.values(), self.refresh_preview)
        drawn = health_warnings(party, self._dangers, self._ahead)
        if any(forecast.need in ("aid", "release") for forecast in self._ahead.values()):
            drawn.append((_("Care is not first aid, which is best given before time passes."), "bad"))
        until = self._end()
        bills = self._care.bills(self._ahead, until)
        drawn += debt_warnings(self._controller.game, bills)
        drawn += request_lines(self._care)
        drawn += note_lines(self._care.notes_due(until or self._everyone_fit_at()))
        comparison = self._comparison(bills)
        self._whole_preview = lines(self._opening_lines(), *drawn, *comparison, *self._asides())
        fits = self._height(self._whole_preview) <= self._room()
        self.query_one("#frame").border_subtitle = None if fits else text((_("… = shows the rest"), "accent"))
        return self._whole_preview if fits else self._abridged(drawn, comparison)

    def _asides(self) -> list[TextPart]:
        """Return the keys to the signs in the list, and a reminder if a game session is still running."""
        asides: list[TextPart] = []
        if self._care.plans:
            asides.append((_("* New care, which starts with this downtime."), "aside"))
        if (session := self._care.table.session) and session.ended_at is None:
            reminder = _("Game session {number} has not ended, so this time will count in it.")
            asides.append((reminder.format(number=session.number), "aside"))
        return asides

    def _height(self, *parts: TextPart) -> int:
        """Return the number of lines that these parts take once they are wrapped, with room left for a scroll bar."""
        rows = [row for part in parts for row in text(part).plain.splitlines()]
        return sum(len(wrapped(row.rstrip(), self.inner_width - 1)) for row in rows)

    def _room(self) -> int:
        """Return the number of lines that the screen leaves for the preview."""
        limit = self.query_one(VerticalScroll).styles.max_height
        body_lines = int(limit.value) if limit else self.app.size.height
        list_lines = min(len(self._care.party) + 1, _MOST_LIST_LINES)
        in_full_lines = max(1, self._in_full.size.height) if self._in_full.display else 0
        return body_lines - list_lines - in_full_lines - _LINES_AROUND_THE_LIST

    def _abridged(self, warnings: list[TextPart], comparison: list[TextPart]) -> TextPart:
        """Return as much of the preview as fits.

        The comparison of places gives way when someone's life is in danger, or when the warnings would have too
        little room.
        """
        room = self._room() - self._height(self._opening_lines())
        is_urgent = any(danger.untreated.death != 0 for danger in self._dangers.values())
        if is_urgent or room - len(comparison) < min(_FEWEST_WARNING_LINES, self._height(*warnings)):
            comparison = []
        shown = list(warnings)
        while shown and self._height(*shown) > room - len(comparison):
            shown.pop()
        return lines(self._opening_lines(), *shown, *comparison)

    async def _show_whole_preview(self) -> None:
        await Choice(self.heading, self._whole_preview, {"escape": _("Back to the plan")}).ask()

    def _duration(self) -> Duration | None:
        """Return the typed duration, or None if it is empty or only half typed."""
        scale = self._controller.game.tables.time_scale(self._care.table.clock)
        try:
            return parse_wait(self.get_text("duration"), scale)
        except Refused:
            return None

    def _end(self) -> int | None:
        """Return the latest time at which the typed duration can end, or None if no duration can be read."""
        duration = self._duration()
        return None if duration is None else self._care.table.clock + duration.longest

    def _everyone_fit_at(self) -> int | None:
        """Return when the last player character is likely to be fit, or None if one of them has no likely day."""
        ahead = [self._ahead[member.id] for member in self._care.party if not member.npc and member.id in self._ahead]
        times = [forecast.fit_at for forecast in ahead if forecast.fit_at is not None]
        return max(times, default=None) if len(times) == len(ahead) else None

    def _comparison(self, bills: list[Bill]) -> list[TextPart]:
        """Return the comparison of the places of care for the patient under the cursor, if time can heal them."""
        patient = self._care.table.character(self.rows.current)
        if patient is None or patient.id not in self._ahead or not self._ahead[patient.id].need:
            return []
        if patient.id not in self._places:
            self._places[patient.id] = place_forecasts(self._care.views, patient.id, self._care.offers)
        forecasts = self._places[patient.id]
        if all(forecast.ahead.fit_at is None for forecast in forecasts):
            return []
        payer = self._care.payer_of(patient)
        others = sum(bill.amount for bill in bills if bill.payer.id == payer.id and bill.patient != patient.id)
        return place_comparison(self._controller.game, forecasts, payer, others, self.inner_width)

    def on_rows_highlighted(self) -> None:
        if self.initial:
            self.refresh_preview()

    def _duration_text(self) -> TextPart:
        if not self.get_text("duration").strip():
            return _("Until everyone is fit."), "accent"
        duration = self._duration()
        return ("…", "dim") if duration is None else (span_text(duration), "accent")

    def press(self, key: str) -> bool:
        if key in ("up", "down"):
            self.rows.move_cursor(self.rows.cursor_row + (1 if key == "down" else -1))
        elif key == "tab":
            current_app().key_queue.start(self._set_care)
        elif key in ("=", "pagedown"):
            current_app().key_queue.start(self._show_whole_preview)
        return key in ("up", "down", "tab", "=", "pagedown") or super().press(key)

    async def _set_care(self) -> None:
        if self._controller.game.care and (patient := self._care.table.character(self.rows.current)):
            await CareForm(self._controller, patient, self._care.treated_with(patient), self._care).ask()
            self.refresh_preview()

    def follow(self) -> None:
        self._forecast_of = None
        try:
            self._care.refresh()
        except Refused as refusal:
            self.show_error(str(refusal))
        self.refresh_preview()

    async def submit(self) -> Outcome | None:
        controller = self._controller
        draft = self._care.lasting(self.get_text("duration").strip() or None, controller.new_answers())
        draft.answers.players = controller.requests.played()
        try:
            return await self._play(draft)
        except PlayerRollNeeded:
            question = _("This die is a player's, and cannot be previewed. To ask for it is to begin the downtime.")
            keys = {"enter": _("Ask the player"), "escape": _("Back to the plan")}
            is_confirmed = await Choice(self.heading, question, keys).ask()
            if is_confirmed and await controller.attempt(draft.action, draft.answers):
                self.finish(None)
            return None

    async def _play(self, draft: TimeDraft) -> Outcome | None:
        """Preview the draft and save it once the GM confirms. Preview it again if the campaign changed meanwhile."""
        controller = self._controller
        changed = False
        if await waiting.decide(controller, draft, draft.preview):
            while await _confirm(controller, draft.outcome, changed=changed):
                try:
                    outcome = await waiting.commit(controller, draft)
                except Outdated:
                    changed = True
                else:
                    self.saved = draft if outcome else None
                    return outcome
        return None


async def plan(controller: Controller) -> None:
    controller.require_someone()
    controller.campaign.require_writable()
    if not await waiting.settle_awaited(controller):
        return
    question = _("A fight is going on. Is it over?")
    if controller.table.round and not await waiting.offer_to_end_the_fight(controller, _("Downtime"), question):
        return
    planner = Planner(controller)
    await planner.ask()
    if planner.saved:
        await waiting.offer_the_rest(controller, planner.saved)

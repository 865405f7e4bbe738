"""The downtime planner. The GM sets the party's care and a duration, previews the timeline, and saves one action."""

from collections.abc import Mapping

from textual.app import ComposeResult

from sequelae.campaign import (
    CareDraft,
    CharacterView,
    Convalescence,
    Dangers,
    Outcome,
    Outdated,
    TimeDraft,
    Views,
    convalescences,
    dangers,
    percent,
    risk_text,
    risk_tone,
)
from sequelae.errors import Refused
from sequelae.i18n import _, labelled
from sequelae.rules.dice import PlayerRollNeeded
from sequelae.rules.durations import parse_duration
from sequelae.tui.controller import Controller
from sequelae.tui.danger import compute_in_background, danger_text
from sequelae.tui.flows import waiting
from sequelae.tui.flows.care import CareForm
from sequelae.tui.flows.timeline import timeline
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import TextControl
from sequelae.tui.widgets.dates import format_day, span_text
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart, lines, text
from sequelae.tui.widgets.theme import StyleName

_MOST_WARNINGS = 4


def _warning(sign: str, about: str, words: str, style_name: StyleName) -> TextPart:
    return f"{sign} " + labelled(about, words), style_name


def _warnings(party: list[CharacterView], found_dangers: Dangers, ahead: Mapping[int, Convalescence]) -> list[TextPart]:
    """Return the first few warnings about these characters, in the given order (player characters come first).

    A foe, such as a prisoner, is mentioned only if something could kill them.
    """
    found: list[TextPart] = []
    for character in party:
        name = character.name
        forecast = ahead.get(character.id)
        is_foe = character.side == "foe"
        found += [_warning("▲", name, harm.text, "grave") for harm in character.ongoing if harm.is_exposure]
        if (danger := found_dangers.get(character.id)) and danger.untreated.death != 0:
            found.append(text((f"▲ {name} · ", danger.tone), danger_text(danger)))
        if character.care_warning and not is_foe:
            found.append(_warning("!", name, character.care_warning, "grave"))
        if forecast and forecast.likely_kills:
            found.append((f"▲ {forecast.risk_text}", "grave"))
        elif forecast and forecast.tone == "grave":
            found.append(_warning("▲", name, forecast.risk_text, "grave"))
        elif forecast and forecast.fit_at is None and not danger and not is_foe:
            found.append(_warning("!", name, forecast.fit_text, "bad"))
    if (more := len(found) - _MOST_WARNINGS) <= 1:
        return found
    return [*found[:_MOST_WARNINGS], (_("and {count} more warnings").format(count=more), "dim")]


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
        self.rows: Rows[int] = Rows(
            Column(_("Name"), least=8),
            Column(_("State"), least=12),
            Column(_("Care"), least=18),
            Column(_("Likely fit")),
            Column(_("Death")),
        )
        self.rows.steer_from_outside()
        self.rows.styles.max_height = 8
        self.rows.styles.margin = (1, 0, 0, 0)

    def controls(self) -> ComposeResult:
        yield TextControl("duration", _("For"), hint=_("21d, 3w, 1 month… or empty: until everyone is fit"))
        yield self.rows
        yield (in_full := self.rows.in_full())
        in_full.styles.margin = 0
        in_full.styles.height = "auto"

    def buttons(self) -> Mapping[str, str]:
        return {"enter": _("Preview"), "tab": _("Set their care"), "escape": _("Discard")}

    def edits(self) -> dict[str, object]:
        return super().edits() | ({"plans": self._care.plans} if self._care.chosen else {})

    def _row(self, character: CharacterView) -> list[TextPart]:
        ahead = self._ahead.get(character.id)
        risk = text()
        danger = self._dangers.get(character.id)
        fit: TextPart = ("-", "dim") if ahead is None or ahead.fit_at is None else format_day(ahead.fit_at)
        if ahead and not ahead.need:
            fit = _("now"), "good"
        elif ahead and danger and (danger.untreated.death is None or danger.untreated.death >= ahead.kills):
            risk = text(("…" if danger.untreated.death is None else risk_text(danger.untreated), danger.tone))
        elif ahead and ahead.wounds:
            risk = text((percent(ahead.kills), risk_tone(ahead.kills if ahead.kills >= 0.01 else 0)))
        return [
            (character.name, "plain" if character.npc else "strong"),
            text((f"{character.points}/{character.max_points} ", "dim"), (character.state, character.tone)),
            (f"* {character.care_text}", "accent") if character.id in self._care.plans else character.care_text,
            fit,
            risk,
        ]

    def list_rows(self) -> list[list[TextPart]]:
        return [self._row(character) for character in self._care.party]

    def preview(self) -> TextPart:
        party = self._care.party
        views = self._care.views
        if views is not self._forecast_of:
            self._ahead = convalescences(views, [character.id for character in party])
            self._forecast_of = views
        self._dangers = dangers(views, self._ahead)
        self.rows.show({character.id: self._row(character) for character in party})
        compute_in_background(self, self._dangers.values(), self.refresh_preview)
        drawn = _warnings(party, self._dangers, self._ahead)
        if any(forecast.need in ("aid", "release") for forecast in self._ahead.values()):
            drawn.append((_("Care is not first aid, which is best given before time passes."), "bad"))
        if self._care.plans:
            drawn.append((_("* New care, which starts with this downtime."), "aside"))
        if (session := self._care.table.session) and session.ended_at is None:
            reminder = _("Game session {number} has not ended, so this time will count in it.")
            drawn.append((reminder.format(number=session.number), "aside"))
        return lines(self._span(), *drawn)

    def _span(self) -> TextPart:
        if not self.get_text("duration").strip():
            return _("Until everyone is fit."), "accent"
        scale = self._controller.game.tables.time_scale(self._care.table.clock)
        try:
            return span_text(parse_duration(self.get_text("duration"), scale)), "accent"
        except Refused:  # The duration is only half typed.
            return "…", "dim"

    def press(self, key: str) -> bool:
        if key in ("up", "down"):
            self.rows.move_cursor(self.rows.cursor_row + (1 if key == "down" else -1))
        elif key == "tab":
            current_app().key_queue.start(self._set_care)
        return key in ("up", "down", "tab") or super().press(key)

    async def _set_care(self) -> None:
        if patient := self._care.table.character(self.rows.current):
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
            if await Choice(self.heading, question, keys).ask() and await controller.attempt(
                draft.action, draft.answers
            ):
                self.finish(None)
            return None

    async def _play(self, draft: TimeDraft) -> Outcome | None:
        """Preview the draft and save it once the GM confirms. Preview it again if the campaign changed meanwhile."""
        controller = self._controller
        changed = False
        if await waiting.decide(controller, draft, draft.preview):
            while await _confirm(controller, draft.outcome, changed=changed):
                try:
                    return await waiting.commit(controller, draft)
                except Outdated:
                    changed = True
        return None


async def plan(controller: Controller) -> None:
    controller.require_someone()
    controller.campaign.require_writable()
    if await waiting.settle_awaited(controller):
        await Planner(controller).ask()

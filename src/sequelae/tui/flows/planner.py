"""The downtime planner: care for the party, a duration, a timeline, then one action."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.widgets import DataTable

from sequelae.campaign import CareDraft, CharacterView, Outcome, Outdated
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.flows import waiting
from sequelae.tui.flows.aid import CareForm, wound_label
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import TextControl
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.ink import Ink, Part, lines
from sequelae.tui.widgets.rows import Column, Rows

_MOST_WARNINGS = 4


def _warning(sign: str, about: str, words: str, ink: Ink) -> Part:
    return f"{sign} " + _("{label}: {value}").format(label=about, value=words), ink


def _warnings(party: list[CharacterView]) -> list[Part]:
    """Those of player characters come first, so that a crowd of NPCs never pushes them out."""
    found: list[Part] = []
    for character in party:
        for harm in character.ongoing:
            if harm.kind != "loss":  # Its wound has a line of its own.
                found.append(_warning("▲", character.name, harm.text, "grave"))
        for wound in sorted(character.wounds, key=lambda wound: wound.state != "unstable"):
            name = f"{character.name}, {wound_label(wound)}"
            if wound.state == "unstable" and wound.number != character.treated_wound:
                found.append(_warning("▲", name, _("unstable"), "grave"))
            elif wound.warning:
                found.append(_warning("!", name, wound.warning, "bad"))
        if character.points < character.max_points and not character.recovers:
            found.append(_warning("!", character.name, _("regains no points with this care"), "bad"))
    if (more := len(found) - _MOST_WARNINGS) <= 1:
        return found
    return [*found[:_MOST_WARNINGS], (_("and {count} more warnings").format(count=more), "dim")]


async def _confirm(controller: Controller, preview: Outcome, *, changed: bool) -> bool:
    notice = _("The campaign changed meanwhile: this is the new timeline.") if changed else ""
    keys = {"enter": _("Confirm"), "escape": _("Back to the plan")}
    body = waiting.timeline(controller.table, preview, notice)
    return await Choice(_("Downtime: nothing is saved yet"), body, keys).ask() is not None


class Planner(Form[Outcome]):
    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Downtime"), _("Preview"))
        self._controller = controller
        self._care = CareDraft(controller.campaign)
        self.rows: Rows[int] = Rows(
            Column(_("Name"), least=10), Column(_("Points")), Column(_("State"), least=24), Column(_("Care"), least=20)
        )
        self.rows.steer_from_outside()
        self.rows.styles.max_height = 10
        self.rows.styles.margin = (1, 0, 0, 0)

    def controls(self) -> ComposeResult:
        yield TextControl("duration", _("For"), hint=_("21d, 3w… or empty: until everyone is fit"))
        yield self.rows
        yield self.rows.in_full()

    def buttons(self) -> Mapping[str, str]:
        return {"enter": _("Preview"), "tab": _("Set their care"), "escape": _("Discard")}

    def edits(self) -> dict[str, object]:
        return super().edits() | ({"plans": self._care.plans} if self._care.plans else {})

    def _row(self, character: CharacterView) -> list[Part]:
        return [
            (character.name, "plain" if character.npc else "strong"),
            f"{character.points}/{character.max_points}",
            (character.state, character.tone),
            (f"* {character.care_text}", "accent") if character.id in self._care.plans else character.care_text,
        ]

    def list_rows(self) -> list[list[Part]]:
        return [self._row(character) for character in self._care.party]

    def preview(self) -> Part:
        party = self._care.party
        self.rows.show({character.id: self._row(character) for character in party})
        session = self._care.table.session
        if not session or session.ended_at is not None:
            return lines(*_warnings(party))
        reminder = _("Game session {number} has not ended, so this time will count in it.")
        return lines(*_warnings(party), (reminder.format(number=session.number), "aside"))

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.press("tab")

    def press(self, key: str) -> bool:
        if key in ("up", "down"):
            self.rows.move_cursor(row=max(0, self.rows.cursor_row + (1 if key == "down" else -1)))
        elif key == "tab":
            current_app().key_queue.start(self._set_care)
        return key in ("up", "down", "tab") or super().press(key)

    async def _set_care(self) -> None:
        if patient := self._care.table.character(self.rows.current):
            await CareForm(self._controller, patient, self._care.treated_with(patient), self._care).ask()
            self.refresh_preview()

    def follow(self) -> None:
        try:
            self._care.refresh()
        except Refused as refusal:
            self.show_error(str(refusal))
        self.refresh_preview()

    async def submit(self) -> Outcome | None:
        controller, changed = self._controller, False
        draft = self._care.lasting(self["duration"].strip() or None, controller.new_answers())
        if await waiting.decide(controller, draft):
            while await _confirm(controller, draft.outcome, changed=changed):
                try:
                    return await waiting.commit(controller, draft)
                except Outdated:
                    changed = True
        return None


async def plan(controller: Controller) -> None:
    controller.require_someone()
    controller.campaign.require_writable()
    await Planner(controller).ask()

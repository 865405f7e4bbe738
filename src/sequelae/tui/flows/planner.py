"""The downtime planner: care for the party, a duration, a timeline, then one action."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.widgets import DataTable

from sequelae.campaign import CharacterView, Outcome, Outdated, TableView
from sequelae.campaign.actions import Action, Batch, Downtime, Release, SetCare
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.dice import Answers
from sequelae.tui.controller import Controller
from sequelae.tui.flows import waiting
from sequelae.tui.flows.aid import AidForm, CareForm, wound_label
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import MultiControl, TextControl
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.ink import Ink, Part, lines
from sequelae.tui.widgets.rows import Column, Rows

_MOST_WARNINGS = 4


def _wounded(character: CharacterView) -> bool:
    return any(wound.state != "healed" for wound in character.wounds)


def _party(table: TableView) -> list[CharacterView]:
    """The player characters, the wounded first, then the NPCs who have something to heal."""
    party = (c for c in table.characters if c.active and (not c.npc or _wounded(c)))
    return sorted(party, key=lambda c: (c.npc, not _wounded(c)))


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


def _controller_at(controller: Controller, table: TableView) -> Controller:
    """For forms that must show the table as the draft leaves it."""
    drafted = copy(controller)
    drafted.table = table
    return drafted


class _DraftCareForm(CareForm):
    def __init__(self, controller: Controller, patient: CharacterView, together: list[int]) -> None:
        super().__init__(controller, patient)
        self._verb, self._together = _("Add to the plan"), together

    def opened(self) -> None:
        self.query(MultiControl).first().set(self._together)
        super().opened()

    async def submit(self) -> Outcome:
        self.chosen = self.action()
        return self.controller.campaign.preview(self.chosen)


class _DraftAidForm(AidForm):
    def __init__(self, controller: Controller, so_far: Outcome, patient: CharacterView) -> None:
        super().__init__(_controller_at(controller, so_far.table), patient)
        self._so_far = so_far
        self._perils = {}  # They are those of the saved campaign, not of the draft.

    def chance(self) -> str:
        return self._so_far.explain_chance(self.action())

    async def submit(self) -> Outcome:
        self.chance()  # It refuses what the draft would.
        self.chosen = self.action()
        return self._so_far


async def _confirm(controller: Controller, preview: Outcome, *, changed: bool) -> bool:
    notice = _("The campaign changed meanwhile: this is the new timeline.") if changed else ""
    keys = {"enter": _("Confirm"), "escape": _("Back to the plan")}
    body = waiting.timeline(controller.table, preview, notice)
    return await Choice(_("Downtime: nothing is saved yet"), body, keys).ask() is not None


class Planner(Form[Outcome]):
    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Downtime"), _("Preview"))
        self._controller = controller
        self._plans: dict[object, SetCare] = {}
        self._table = controller.table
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
        return super().edits() | ({"plans": self._plans} if self._plans else {})

    def _row(self, character: CharacterView) -> list[Part]:
        return [
            (character.name, "plain" if character.npc else "strong"),
            f"{character.points}/{character.max_points}",
            (character.state, character.tone),
            (f"* {character.care_text}", "accent") if character.id in self._plans else character.care_text,
        ]

    def list_rows(self) -> list[list[Part]]:
        return [self._row(character) for character in _party(self._table)]

    def preview(self) -> Part:
        party = _party(self._table)
        self.rows.show({character.id: self._row(character) for character in party})
        session = self._table.session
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

    def _treated_with(self, patient: CharacterView) -> list[int]:
        """The wounded of a party usually share a doctor, so one form sets them all until they are told apart."""
        alike = [
            c.id
            for c in _party(self._table)
            if _wounded(c) and not c.npc and c.care == patient.care and c.id not in self._plans
        ]
        return alike if patient.id in alike else [patient.id]

    async def _set_care(self) -> None:
        if (patient := self._table.character(self.rows.current)) is None:
            return
        form = _DraftCareForm(_controller_at(self._controller, self._table), patient, self._treated_with(patient))
        if await form.ask():
            chosen = form.chosen.actions if isinstance(form.chosen, Batch) else [form.chosen]
            plans = self._plans | {plan.character: plan for plan in chosen if isinstance(plan, SetCare)}
            self._draft(plans)

    def _draft(self, plans: dict[object, SetCare]) -> None:
        try:
            drafted = (
                self._controller.campaign.preview(Batch(list(plans.values()))).table
                if plans
                else self._controller.table
            )
            self._table, self._plans = drafted, plans
        except Refused as refusal:
            self.show_error(str(refusal))
        self.refresh_preview()

    def follow(self) -> None:
        self._draft(self._plans)

    async def _decided(self, answers: Answers) -> tuple[Downtime, Outcome] | None:
        """Play the draft through its dangers. None if the GM goes back to the plan."""
        controller, seen = self._controller, 0
        draft = Downtime(self["duration"].strip() or None, list(self._plans.values()))
        while preview := await controller.answered(partial(controller.campaign.preview, draft, answers), answers):
            if (
                preview.danger is None
                or (choice := await waiting.decide(preview, preview.danger, seen)) == waiting.STOP
            ):
                return draft, preview
            patient = preview.table.character(preview.danger.character)
            if choice is None or patient is None:
                return None
            decision: Action | None = Release(patient.id) if choice == waiting.RELEASE else None
            if choice == waiting.AID:
                form = _DraftAidForm(controller, preview, patient)
                if not await form.ask():
                    continue
                decision = form.chosen
            draft, seen = replace(draft, decisions=[*draft.decisions, decision]), len(preview.events)
        return None

    async def submit(self) -> Outcome | None:
        controller, answers = self._controller, self._controller.new_answers()
        if (decided := await self._decided(answers)) is None:
            return None
        (draft, preview), changed = decided, False
        while await _confirm(controller, preview, changed=changed):
            try:
                outcome = await controller.answered(
                    partial(controller.campaign.perform, draft, answers, expect=preview), answers
                )
            except Outdated as outdated:
                preview, changed = outdated.preview, True
                continue
            if outcome:
                controller.done(outcome)
            return outcome
        return None


async def plan(controller: Controller) -> None:
    controller.subject()
    controller.campaign.require_writable()
    await Planner(controller).ask()

"""Letting time pass, and stopping for the GM before a player character could die."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from sequelae.campaign import CharacterView, Crisis, Entry, Outcome, Outdated, TableView, TimeDraft
from sequelae.campaign.actions import Action, Advance, AdvanceToNext, NextRound, NextTurn, Release
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.clock import format_duration, parse_duration
from sequelae.rules.dice import PlayerRollNeeded
from sequelae.rules.events import Event
from sequelae.tui.controller import Controller
from sequelae.tui.danger import danger_text
from sequelae.tui.flows import hazards, turns
from sequelae.tui.flows.aid import AidForm
from sequelae.tui.widgets.controls import TextControl
from sequelae.tui.widgets.dates import format_clock
from sequelae.tui.widgets.dialogs import Choice, tell
from sequelae.tui.widgets.entries import Entries
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.ink import Heading, Part, Words, lines, text

ROLL, AID, RELEASE, STOP = "r", "f", "x", "s"
_RECAP_FROM = 4
_LONGEST_WAIT_IN_A_FIGHT = 60
_MOST_TIMELINE_ENTRIES = 400
_DANGER_ENTRIES = 4


async def _ask(crisis: Crisis) -> str | None:
    patient, danger, keys = crisis.patient, crisis.danger, {ROLL: _("Roll it")}
    if crisis.can_be_aided:
        keys[AID] = _("Give aid")
    if crisis.remedy:
        keys[RELEASE] = crisis.remedy.capitalize()
    keys |= {STOP: _("Stop here"), "escape": _("Cancel")}
    warning = lines(
        text((f"▲ {patient.name}", "grave"), (f"  {patient.points}/{patient.max_points} · {patient.state}", "dim")),
        f"{format_clock(danger.at)} · {danger.reason}",
        "",
        (f" {crisis.risk_text} ", "alarm"),
        "",
        danger_text(crisis.outlook, "\n"),
    )
    body = _stacked(Words(warning), *([Words(), Entries(crisis.news[-_DANGER_ENTRIES:])] if crisis.news else []))
    question = Choice(_("{name} could die").format(name=patient.name), body, keys)
    return await question.add_class("-grave").ask()


async def decide(controller: Controller, draft: TimeDraft) -> str | None:
    """Ask the GM at each danger. It gives the key that ended the draft (`STOP` if none did), or None to drop it."""
    while await controller.answered(draft.preview, draft.answers):
        if (crisis := draft.crisis) is None:
            return STOP
        if (choice := await _ask(crisis)) == ROLL:
            draft.roll()
        elif choice == RELEASE and draft.takes_actions:
            draft.add(Release(crisis.patient.id))
        elif choice == AID and draft.takes_actions:
            await AidForm(controller, crisis.patient, draft=draft).ask()
        else:
            return choice
    return None


async def commit(controller: Controller, draft: TimeDraft) -> Outcome | None:
    if outcome := await controller.answered(draft.commit, draft.answers):
        controller.done(outcome)
    return outcome


async def pass_time(controller: Controller, action: Action) -> None:
    """Do any action that has `risks`, stopping for the GM at each danger."""
    before, draft = controller.table, TimeDraft(controller.campaign, action, controller.new_answers())
    draft.answers.players = controller.requests.played()
    try:
        choice = await decide(controller, draft)
        if choice is None or not (draft.is_empty or await commit(controller, draft)):
            return
    except PlayerRollNeeded:
        await controller.attempt(draft.action, draft.answers)
        return
    except Outdated:
        raise Refused(_("The campaign changed while you were deciding, so no time has passed. Try again.")) from None
    crisis, outcome = draft.crisis, draft.outcome
    if crisis and choice == AID:
        await AidForm(controller, crisis.patient).ask()
    elif crisis and choice == RELEASE:
        controller.select(crisis.patient.id)
        await hazards.release(controller, crisis.patient)
    elif outcome.elapsed > controller.game.tables.round_seconds and sum(map(_notable, outcome.entries)) > _RECAP_FROM:
        await tell(_("What happened"), timeline(before, outcome))


def _result(before: CharacterView | None, after: CharacterView, events: Sequence[Event]) -> Part:
    held = {sequela.number for sequela in before.sequelae} if before else set()
    new = [f", ‡ {sequela.label}" for sequela in after.sequelae if sequela.number not in held]
    points = f" {after.points}/{after.max_points} "
    losses = (event for event in events if event.character == after.id and event.kind in ("hit", "loss"))
    if (lowest := min((event["after"] for event in losses), default=after.points)) < after.points:
        new.append(", " + _("down to {points} on the way").format(points=f"{lowest}/{after.max_points}"))
    return text((after.name, "strong"), (points, "dim"), (after.state, after.tone), ("".join(new), "bad"))


def _notable(entry: Entry) -> bool:
    event = entry.event
    return event.kind != "waited" and (event.kind != "recovered" or event["points"] == event["maximum"])


def timeline(before: TableView, outcome: Outcome, notice: str = "") -> Widget:
    """How time leaves those whom it touches, player characters first, then each step."""
    time, clock = format_duration(outcome.elapsed, units=2), format_clock(outcome.clock)
    span = _("{time}, until {clock}").format(time=time, clock=clock)
    summary: list[Part] = [(notice, "grave")] if notice else []
    summary.append(text((span, "accent"), (f" · {_('stopped before a danger')}" if outcome.danger else "", "bad")))
    touched = {event.character for event in outcome.events}
    touched |= {c.id for c in outcome.table.characters if not c.npc and c.active and c.points < c.max_points}
    characters = sorted((c for c in outcome.table.characters if c.id in touched), key=lambda c: (c.npc, c.active))
    summary += [_result(before.character(character.id), character, outcome.events) for character in characters]
    entries = [entry for entry in outcome.entries if _notable(entry)]
    if (left_out := len(entries) - _MOST_TIMELINE_ENTRIES) > 0:
        summary.append((_("The first {count} entries are left out here.").format(count=left_out), "dim"))
    return _stacked(Words(lines(*summary)), Heading(_("Timeline")), Entries(entries[-_MOST_TIMELINE_ENTRIES:]))


def _stacked(*widgets: Widget) -> Vertical:
    stack = Vertical(*widgets)
    stack.styles.height = "auto"
    return stack


class WaitForm(Form[tuple[Action, int]]):
    WIDTH = 70

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Wait"), _("Wait"))
        self._controller = controller

    def controls(self) -> ComposeResult:
        yield TextControl("duration", _("For"), hint=_("3r, 45s, 20min, 5h, 21d, 3w"))

    def _seconds(self) -> int:
        if self["duration"].strip():
            return parse_duration(self["duration"], self._controller.game.tables.round_seconds)
        if self._controller.table.next_due_in is None:
            raise Refused(_("Nothing is due for anyone: type a duration."), field="duration")
        return self._controller.table.next_due_in

    def preview(self) -> Part:
        seconds = self._seconds()
        form = _("{time}, until {clock}") if self["duration"].strip() else _("To the next event: {time}, until {clock}")
        return form.format(time=format_duration(seconds), clock=format_clock(self._controller.table.clock + seconds))

    async def submit(self) -> tuple[Action, int]:
        return Advance(self["duration"]) if self["duration"].strip() else AdvanceToNext(), self._seconds()


async def _wait_for(controller: Controller, action: Action, seconds: int) -> None:
    """A long wait in a fight offers to end it first."""
    if controller.table.round and seconds > _LONGEST_WAIT_IN_A_FIGHT:
        question = _("A fight is going on, and this wait lasts {time}. Is the fight over?").format(
            time=format_duration(seconds, units=2)
        )
        keys = {"enter": _("End the fight"), "w": _("Keep it going"), "escape": _("Cancel")}
        choice = await Choice(_("Wait"), question, keys).ask()
        if choice is None or (choice == "enter" and not await turns.end_fight(controller)):
            return
    await pass_time(controller, action)


async def wait(controller: Controller) -> None:
    if chosen := await WaitForm(controller).ask():
        await _wait_for(controller, *chosen)


async def next_turn(controller: Controller) -> None:
    await pass_time(controller, NextTurn() if controller.table.round else NextRound())


async def next_round(controller: Controller) -> None:
    await pass_time(controller, NextRound())


async def next_event(controller: Controller) -> None:
    await _wait_for(controller, AdvanceToNext(), controller.table.next_due_in or 0)

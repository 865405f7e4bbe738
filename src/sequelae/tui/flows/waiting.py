"""Letting time pass, and stopping for the GM before a player character could die."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Vertical

from sequelae.campaign import Awaited, Crisis, Outcome, Outdated, TimeDraft, convalescences, danger_of
from sequelae.campaign.actions import Action, Advance, AdvanceToNext, EndCondition, NextRound, NextTurn
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.clock import format_duration
from sequelae.rules.durations import Duration
from sequelae.rules.events.campaign import NoteFellDue
from sequelae.rules.moments import parse_wait
from sequelae.rules.questions import PlayerRollNeeded
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised
from sequelae.tui.controller import Controller
from sequelae.tui.danger import compute_in_background, danger_text
from sequelae.tui.flows import hazards, proposing, turns
from sequelae.tui.flows.aid import AidForm
from sequelae.tui.flows.timeline import steps, timeline
from sequelae.tui.widgets.controls import TextControl
from sequelae.tui.widgets.dates import format_clock, span_text
from sequelae.tui.widgets.dialogs import Choice, tell
from sequelae.tui.widgets.entries import EntriesInWords
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import TextPart, lines, text

ROLL = "r"
AID = "f"
RELEASE = "x"
STOP = "s"
_CALL_OFF = "x"
_RECAP_FROM = 4
_LONGEST_WAIT_IN_A_FIGHT = 60
_DANGER_ENTRIES = 4


class _CrisisDialog(Choice):
    """Warns that a character could die at the next roll, and asks the GM what to do."""

    def __init__(self, draft: TimeDraft, crisis: Crisis) -> None:
        keys = {ROLL: _("Roll it")} | ({AID: _("Give aid")} if crisis.can_be_aided else {})
        keys |= {RELEASE: capitalised(crisis.remedy)} if crisis.remedy else {}
        self._draft = draft
        self._crisis = crisis
        self._warning = TextLabel()
        body = Vertical(
            self._warning, *([TextLabel(), EntriesInWords(crisis.news[-_DANGER_ENTRIES:])] if crisis.news else [])
        )
        body.styles.height = "auto"
        title = _("{name} could die").format(name=crisis.patient.name)
        super().__init__(title, body, keys | {STOP: _("Stop here"), "escape": _("Cancel")})
        self.add_class("-grave")

    def opened(self) -> None:
        super().opened()
        self._warn()

    def _warn(self) -> None:
        patient = self._crisis.patient
        danger = self._crisis.danger
        outlook = danger_of(self._draft.views, patient.id)
        state = joined(patient.figures_text, patient.state)
        compute_in_background(self, [outlook], self._warn)
        who = text((f"▲ {patient.name}", "grave"), (f"  {state}", "dim"))
        when = f"{format_clock(danger.at)} · {danger.reason}"
        risk = text((f" {self._crisis.risk_text} ", "alarm"))
        ahead: TextPart = danger_text(outlook, "\n")
        if outlook.untreated.death == 0:  # So it is a stable wound that may kill, which is a matter of care.
            healing = convalescences(self._draft.views, [patient.id]).get(patient.id)
            ahead = (healing.risk_text, healing.tone) if healing else ""
        self._warning.show(lines(who, when, "", risk, "", ahead))


async def decide(controller: Controller, draft: TimeDraft, step: Callable[[], Outcome]) -> str | None:
    """Run `step`, and ask the GM what to do each time that a character could die.

    Return the key of the GM's choice if that choice ended the wait early, `STOP` if the wait ran to its end, or None if
    the GM cancelled.
    """
    while await controller.run_with_prompts(step, draft.answers):
        if (crisis := draft.crisis) is None:
            return STOP
        if (choice := await _CrisisDialog(draft, crisis).ask()) == ROLL:
            draft.roll()
        elif choice == RELEASE and draft.takes_actions and crisis.relief:
            draft.add(crisis.relief)
        elif choice == AID and draft.takes_actions:
            await AidForm(controller, crisis.patient, draft=draft).ask()
        else:
            return choice
    return None


async def commit(controller: Controller, draft: TimeDraft) -> Outcome | None:
    """Save the draft unless it is saved already, and show its outcome."""
    saved = draft.outcome if draft.outcome.action_id else None
    if outcome := saved or await controller.run_with_prompts(draft.commit, draft.answers):
        controller.done(outcome)
    return outcome


async def settle_awaited(controller: Controller) -> bool:
    """Have the GM settle each request that is under way, so that time can pass. Return False if they decline."""
    requests = controller.requests
    controller.reload_if_changed()
    while request := next(iter(requests.awaited()), None):
        question = lines(_("Time cannot pass before this is settled:"), "", (request.summary, "strong"), request.status)
        go_on = _("Roll for them") if request.roll else _("Carry it on")
        keys = {ROLL: go_on, _CALL_OFF: _("Call it off"), "escape": _("Wait for it")}
        choice = await Choice(_("Awaited"), question, keys).ask()
        if choice is None:
            return False
        if request not in requests.awaited():
            continue  # Its player has rolled meanwhile.
        if choice == _CALL_OFF:
            requests.decline(request.id)
            controller.reload()
        elif request.roll:
            controller.report(requests.roll_for_them(request.id, step=request.roll.step, rest=True))
        elif not await controller.accept(request.id):
            return False
    return True


async def resume(controller: Controller, request: int) -> None:
    """Go on with a wait that a player's die had interrupted, if it has since stopped at another danger."""
    if rest := controller.requests.rest_of(request):
        await pass_time(controller, rest)


async def pass_time(controller: Controller, action: Action) -> None:
    """Do an action that lets time pass, stopping for the GM at each danger."""
    before = controller.table
    draft = TimeDraft(controller.campaign, action, controller.new_answers())
    draft.answers.players = controller.requests.played()
    try:
        choice = await decide(controller, draft, draft.play)
        if choice is None or not (draft.is_empty or await commit(controller, draft)):
            return
    except (Awaited, PlayerRollNeeded):
        if not controller.requests.awaited():
            await controller.attempt(draft.action, draft.answers)
        elif await settle_awaited(controller):
            await pass_time(controller, action)
        return
    except Outdated:
        raise Refused(_("The campaign changed while you were deciding, so no time has passed. Try again.")) from None
    crisis = draft.crisis
    outcome = draft.outcome
    if crisis and choice == AID:
        await AidForm(controller, crisis.patient).ask()
    elif crisis and choice == RELEASE and isinstance(crisis.relief, EndCondition):
        await controller.perform(crisis.relief)
    elif crisis and choice == RELEASE:
        controller.select(crisis.patient.id)
        await hazards.release(controller, crisis.patient)
    elif outcome.elapsed > controller.game.tables.round_seconds and len(steps(outcome)) > _RECAP_FROM:
        await tell(_("What happened"), timeline(before, outcome))
    await offer_the_rest(controller, draft)


async def offer_the_rest(controller: Controller, draft: TimeDraft) -> None:
    """If a note has stopped a wait that is now saved, show the note, and offer to pass the remaining time."""
    if (rest := draft.rest) is None:
        return
    due = [text((entry.text, "strong")) for entry in draft.outcome.entries if isinstance(entry.event, NoteFellDue)]
    stopped = _("Time has stopped early, at {clock}.").format(clock=format_clock(draft.outcome.clock))
    keys = {"enter": _("Go on waiting"), "escape": _("Stop here")}
    if await Choice(_("A note is due"), lines(*due, "", stopped), keys).ask():
        await pass_time(controller, rest)


class WaitForm(Form[tuple[Action, int]]):
    """Asks how long to wait, or until when. Its answer is the action, and the most seconds that it can last."""

    WIDTH = 70

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Wait"), _("Wait"))
        self._controller = controller

    def controls(self) -> ComposeResult:
        examples = _("3r, 20min, 5h, 21d, 3w; 14:00, day 15")
        hint = examples if self._controller.game.turns else examples.partition(", ")[2]
        yield TextControl("duration", _("For or until"), hint=hint)

    def _typed(self) -> Duration:
        scale = self._controller.game.tables.time_scale(self._controller.table.clock)
        return parse_wait(self.get_text("duration"), scale)

    def _seconds(self) -> int:
        if self.get_text("duration").strip():
            return self._typed().longest
        if self._controller.table.next_due_in is None:
            raise Refused(_("Nothing is due for anyone: type a duration."), field="duration")
        return self._controller.table.next_due_in

    def preview(self) -> TextPart:
        if self.get_text("duration").strip():
            return span_text(self._typed())
        seconds = self._seconds()
        form = _("To the next event: {time}, until {clock}")
        return form.format(time=format_duration(seconds), clock=format_clock(self._controller.table.clock + seconds))

    async def submit(self) -> tuple[Action, int]:
        typed = self.get_text("duration")
        action = Advance(typed) if typed.strip() else AdvanceToNext()
        return action, self._seconds()


async def offer_to_end_the_fight(controller: Controller, title: str, question: str) -> bool:
    """Ask whether the fight is over, and end it if so. Return False if the GM cancels."""
    keys = {"enter": _("End the fight"), "w": _("Keep it going"), "escape": _("Cancel")}
    choice = await Choice(title, question, keys).ask()
    if choice == "enter":
        return bool(await turns.end_fight(controller))
    return choice is not None


async def wait_for(controller: Controller, action: Action, seconds: int) -> None:
    """Let time pass. Before a long wait in a fight, offer to end the fight."""
    if not await settle_awaited(controller):
        return
    if controller.table.round and seconds > _LONGEST_WAIT_IN_A_FIGHT:
        question = _("A fight is going on, and this wait lasts {time}. Is the fight over?").format(
            time=format_duration(seconds, units=2)
        )
        if not await offer_to_end_the_fight(controller, _("Wait"), question):
            return
    await pass_time(controller, action)


async def wait(controller: Controller) -> None:
    if chosen := await WaitForm(controller).ask():
        await wait_for(controller, *chosen)


async def next_turn(controller: Controller) -> None:
    if proposing.proposes(controller):
        await controller.perform(NextTurn())
    else:
        await pass_time(controller, NextTurn() if controller.table.round else NextRound())


async def next_round(controller: Controller) -> None:
    await pass_time(controller, NextRound())


async def next_event(controller: Controller) -> None:
    await wait_for(controller, AdvanceToNext(), controller.table.next_due_in or 0)

"""Letting time pass, and stopping for the GM before a player character could die."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from sequelae.campaign import CharacterView, Entry, Outcome, Outdated, TableView
from sequelae.campaign.actions import Action, Advance, AdvanceToNext, NextRound
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.clock import format_duration, parse_duration
from sequelae.rules.events import Event
from sequelae.rules.scheduler import Danger
from sequelae.rules.vocabulary import EXPOSURE_TYPES
from sequelae.tui.controller import Controller
from sequelae.tui.flows import aid, hazards
from sequelae.tui.widgets.controls import TextControl
from sequelae.tui.widgets.dates import format_clock
from sequelae.tui.widgets.dialogs import Choice, tell
from sequelae.tui.widgets.entries import Entries
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.ink import Heading, Part, Words, lines, text

ROLL, AID, RELEASE, STOP = "r", "f", "l", "s"
_RECAP_FROM = 4
_MOST_TIMELINE_ENTRIES = 400
_DANGER_ENTRIES = 4

Wait = Callable[[int], Action]
"""The action, given how many dangers the GM has agreed to go through."""


async def decide(preview: Outcome, danger: Danger, already_seen: int = 0) -> str | None:
    """Ask what to do about a danger. None gives up the whole wait."""
    patient = preview.table.character(danger.character)
    assert patient is not None
    keys = {ROLL: _("Roll it")}
    if aid.needs_aid(patient):
        keys[AID] = _("Give aid")
    if harm := next((harm for harm in patient.ongoing if harm.kind in EXPOSURE_TYPES), None):
        keys[RELEASE] = harm.remedy.capitalize()
    keys |= {STOP: _("Stop here"), "escape": _("Cancel")}
    warning = lines(
        text((f"▲ {patient.name}", "grave"), (f"  {patient.points}/{patient.max_points} · {patient.state}", "dim")),
        f"{format_clock(danger.at)} · {danger.reason}",
    )
    news = [
        entry
        for entry in preview.entries[already_seen:]
        if entry.event.character == patient.id or entry.tone == "grave"
    ][-_DANGER_ENTRIES:]
    body = _stacked(Words(warning), *([Words(), Entries(news)] if news else []))
    return await Choice(_("{name} could die").format(name=patient.name), body, keys).ask()


async def pass_time(controller: Controller, wait: Wait) -> None:
    """The decisions gather in a draft, so that the whole wait is one action and one undo step."""
    answers, risks, seen, choice = controller.new_answers(), 0, 0, None
    before = controller.table
    while True:
        preview = await controller.answered(partial(controller.campaign.preview, wait(risks), answers), answers)
        if preview is None or (preview.danger and (choice := await decide(preview, preview.danger, seen)) is None):
            return
        if not preview.danger or choice != ROLL:
            break
        risks, seen = risks + 1, len(preview.events)
    if preview.elapsed:
        try:
            outcome = await controller.answered(
                partial(controller.campaign.perform, wait(risks), answers, expect=preview), answers
            )
        except Outdated:
            raise Refused(
                _("The campaign changed while you were deciding, so no time has passed. Try again.")
            ) from None
        if outcome is None:
            return
        controller.done(outcome)
    if preview.danger and choice == AID:
        await aid.give_aid(controller, preview.danger.character)
    elif preview.danger and choice == RELEASE:
        controller.select(preview.danger.character)
        await hazards.release(controller)
    elif preview.elapsed > controller.game.tables.round_seconds and sum(map(_notable, preview.entries)) > _RECAP_FROM:
        await tell(_("What happened"), timeline(before, preview))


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


class WaitForm(Form[Wait]):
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

    async def submit(self) -> Wait:
        self._seconds()
        return partial(Advance, self["duration"]) if self["duration"].strip() else AdvanceToNext


async def wait(controller: Controller) -> None:
    if chosen := await WaitForm(controller).ask():
        await pass_time(controller, chosen)


async def next_round(controller: Controller) -> None:
    await pass_time(controller, NextRound)


async def next_event(controller: Controller) -> None:
    await pass_time(controller, AdvanceToNext)

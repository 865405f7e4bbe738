"""The queue of requests: the GM accepts, edits or declines, and a player follows their own."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult

from sequelae.campaign import SWITCHES, RequestView
from sequelae.campaign.actions import (
    Action,
    AddArmour,
    AddCharacter,
    AddEquipped,
    AddItem,
    AddWeapon,
    Attack,
    Do,
    EditCharacter,
    GiveAid,
    NextTurn,
    SetCare,
    TreatComplication,
)
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.flows import own_dice, waiting
from sequelae.tui.flows.aid import AidForm
from sequelae.tui.flows.attack import AttackForm
from sequelae.tui.flows.care import CareForm, proposed_values
from sequelae.tui.flows.declared import form_for_request
from sequelae.tui.flows.game_actions import form_for_game_action
from sequelae.tui.flows.newcomers import form_for_newcomer
from sequelae.tui.flows.purchases import form_for_purchase
from sequelae.tui.flows.remedy import RemedyForm
from sequelae.tui.suiting import requests_due
from sequelae.tui.widgets.controls import Control, TextControl, control
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.list_dialog import ListDialog, Operation
from sequelae.tui.widgets.rows import Column
from sequelae.tui.widgets.styled_text import TextPart, lines
from sequelae.tui.widgets.theme import StyleName


def state_style(request: RequestView) -> StyleName:
    return "accent" if request.open else "dim" if request.state in ("done", "withdrawn") else "bad"


async def accept(controller: Controller, request: RequestView) -> None:
    """Accept a request, or enter the die that it is waiting for.

    If the request lacks a value that only the GM can give, open the request's form.
    """
    if request.roll:
        await own_dice.give_roll(controller, request)
        return
    try:
        progress = await controller.accept(request.id)
    except Refused as refusal:
        if refusal.field in (None, "request") or not request.action:
            raise
        await edit(controller, request)  # It lacks something that only the GM can give.
        return
    if progress and progress.outcome and progress.outcome.danger and request.kind == "turn":
        await waiting.pass_time(controller, NextTurn())


async def answer_next(controller: Controller) -> None:
    """Answer the next request.

    The GM accepts the oldest request, or else rolls for a player. A player enters the die that they were asked for.
    """
    gm = controller.views.viewer.gm
    due = requests_due(controller)
    if not due:
        raise Refused(_("No request is waiting.") if gm else _("No die of yours is awaited."))
    await accept(controller, due[0])


def _form_for(controller: Controller, request: RequestView) -> tuple[ActionForm, dict[str, object]]:
    """Return the GM's form for a proposed action, and its controls' values in the order in which they must be set."""
    action = request.action
    proposer = controller.table.character(request.character_id)
    subject = action.subject() if action else None
    patient = controller.table.character(subject) if isinstance(subject, int) else None
    match action:
        case Attack():
            keys = ("attacker", "weapon", "targets", "defend", "location", "description")
            fields = {key: value for key in keys if (value := getattr(action, key))}
            return AttackForm(controller), fields | dict(action.options)
        case GiveAid() if patient:
            return AidForm(controller, patient), {"by": action.by, "wound": action.wound, **action.options}
        case SetCare() if patient:
            return CareForm(controller, patient), proposed_values(action)
        case TreatComplication() if patient:
            chosen = {"by": action.by, "wound": action.wound, "using": action.using or None}
            return RemedyForm(controller, patient), chosen | dict(action.options)
        case Do():
            return form_for_game_action(controller, action)
        case AddCharacter() | AddEquipped():
            return form_for_newcomer(controller, action)
        case AddItem() | AddArmour() | AddWeapon() | EditCharacter() if proposer:
            return form_for_purchase(controller, action, proposer)
        case Action() if declared := form_for_request(controller, action):
            return declared
    raise Refused(_("This request cannot be edited: accept it, or decline it."))


async def edit(controller: Controller, request: RequestView) -> None:
    if not request.open:
        raise Refused(_("This request is closed."))
    form, values = _form_for(controller, request)
    await form.amend(request, values)


class _SimpleForm(Form[bool]):
    """A form of a few controls, which passes their values to `apply`."""

    WIDTH = 60

    def __init__(
        self,
        title: str,
        verb: str,
        controls: Sequence[Control],
        apply: Callable[[dict[str, object]], object],
        hint: str = "",
    ) -> None:
        super().__init__(title, verb)
        self._controls = controls
        self._apply = apply
        self._hint = hint

    def preview(self) -> TextPart:
        return self._hint, "dim"

    def controls(self) -> ComposeResult:
        return self._controls

    async def submit(self) -> bool:
        self._apply(self.values())
        return True


async def decline(controller: Controller, request: RequestView) -> None:
    reason = TextControl("reason", _("Reason"), hint=_("a word for the player"))
    await _SimpleForm(
        request.summary,
        _("Decline"),
        [reason],
        lambda form: controller.requests.decline(request.id, str(form["reason"])),
    ).ask()
    controller.reload()


async def withdraw(controller: Controller, request: RequestView) -> None:
    controller.requests.withdraw(request.id)
    controller.reload()


async def set_switches(controller: Controller) -> None:
    now = controller.requests.switches()
    controls = [control(switch, now[switch.key]) for switch in SWITCHES]
    hint = _("“At once” needs no word from you. Out of turn, or twice in a turn, a player still has to ask.")
    await _SimpleForm(_("What players may do"), _("Save"), controls, controller.requests.set_switches, hint).ask()
    controller.reload()


class QueueDialog(ListDialog[RequestView]):
    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Requests"), Column(least=14), Column(least=14))
        self._controller = controller

    def read(self) -> dict[int, RequestView]:
        """Return the open requests, oldest first, then the closed ones, newest first."""
        queue = self._controller.queue
        return {
            request.id: request
            for request in sorted(queue, key=lambda request: (0, request.id) if request.open else (1, -request.id))
        }

    def cells(self, item: RequestView) -> Sequence[TextPart]:
        return [(item.summary, "plain" if item.open else "dim"), (item.status, state_style(item))]

    def detail(self, item: RequestView | None) -> TextPart:
        if item is None:
            return (_("No request is waiting."), "dim")
        details: list[TextPart] = [(item.details, "plain" if item.open else "dim")] if item.details else []
        return lines(
            item.headline, (item.status, state_style(item)), *details, *((words, "bad") for words in item.taken_back)
        )

    def operations(self) -> Sequence[Operation[RequestView]]:
        controller = self._controller
        if not controller.views.viewer.gm:
            return [
                Operation("y", _("Roll the die"), partial(own_dice.give_roll, controller)),
                Operation("b", _("Previous die"), partial(own_dice.step_back, controller)),
                Operation("delete", _("Withdraw"), partial(withdraw, controller)),
            ]
        return [
            Operation("y", _("Accept"), partial(accept, controller)),
            Operation("e", _("Edit"), partial(edit, controller)),
            Operation("n", _("Decline"), partial(decline, controller)),
            Operation("b", _("Previous die"), partial(own_dice.step_back, controller)),
            Operation("t", _("Ask for a test"), add=partial(own_dice.ask_test, controller)),
            Operation("s", _("Switches"), add=partial(set_switches, controller)),
        ]

    def read_again(self, *, own_change: bool) -> None:
        """Refresh the list, keeping the cursor on the same open request so that a new one is not accepted unread."""
        before = self._current
        super().read_again(own_change=own_change)
        kept = before and self._items.get(before.id)
        if self._items:
            self._rows.move_cursor(list(self._items).index(kept.id) if kept and kept.open else 0)
            self.on_rows_highlighted()


async def show_queue(controller: Controller) -> None:
    await QueueDialog(controller).ask()

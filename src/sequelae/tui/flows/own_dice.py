"""Dialogs in which a player enters a die that they have rolled, and in which the GM asks players for a test."""

import asyncio
from collections.abc import Mapping

from textual.app import ComposeResult

from sequelae.campaign import AwaitedRoll, RequestView
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import MODIFIER
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import Controller
from sequelae.tui.flows.own_defence import choose_defence
from sequelae.tui.real_dice import APP_ROLLS_THE_REST, APP_ROLLS_THIS_ONE, STEP_BACK, DiePrompt
from sequelae.tui.widgets.controls import ChoiceControl, MultiControl, control
from sequelae.tui.widgets.dates import format_clock
from sequelae.tui.widgets.dialogs import Scroller
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import TextPart, lines

_UNDER_THE_STORY = 6
_POLLS = 25
_POLL_SECONDS = 0.03


class OwnRollPrompt(DiePrompt):
    """Asks for a player's die. Enter alone lets the app roll it. The prompt closes if someone else gives the roll."""

    def __init__(self, controller: Controller, request: RequestView, roll: AwaitedRoll) -> None:
        self._controller = controller
        self._request = request
        self._roll = roll
        self._for_them = controller.views.viewer.gm
        self._typing = self._for_them or controller.requests.switches()["real-dice"]
        super().__init__(roll.roller, roll.die, roll.label)
        self.set_class(bool(roll.could_die), "-grave")

    @property
    def _takes_one_digit(self) -> bool:
        """Always wait for Enter. If a digit sufficed, an Enter typed from habit would let the app roll the next die."""
        return False

    def body(self) -> ComposeResult:
        roll = self._roll
        request = self._request
        later: list[TextPart] = [(format_clock(roll.at), "dim")] if roll.at != self._controller.table.clock else []
        story: list[TextPart] = [(entry.text, entry.tone) for entry in roll.story]
        previous: list[TextPart] = [(request.last_die, "dim")] if request.last_die else []
        previous += [(words, "bad") for words in request.taken_back]
        purpose = _("Roll for: {purpose}").format(purpose=joined(roll.label, roll.about))
        danger = _("{name} could die").format(name=roll.could_die)
        alarm: list[TextPart] = [(f" ▲ {danger} ", "alarm")] if roll.could_die else []
        yield Scroller(lines(*later, *(story or [request.summary]), *previous))
        yield TextLabel(lines(*alarm, (purpose, "accent"), *filter(None, [roll.stakes])))
        if self._typing:
            yield from super().body()

    def fit(self, reserved: int = 0) -> None:
        super().fit(_UNDER_THE_STORY)

    def buttons(self) -> Mapping[str, str]:
        rest = {APP_ROLLS_THE_REST: _("App rolls the rest")} if self._for_them else {}
        label = _("Previous die") if self._for_them else _("Take back my die (the GM is told)")
        back = {STEP_BACK: label} if self._request.can_step_back else {}
        return {"enter": _("Roll the die"), **rest, **back, "escape": _("Not yet")}

    def follow(self) -> None:
        still = (queued.roll.step for queued in self._controller.queue if queued.id == self._request.id and queued.roll)
        if self._roll.step not in still:
            self.finish(None)

    def press(self, key: str) -> bool:
        if key == "enter" and not self.digits:
            self.finish(APP_ROLLS_THIS_ONE)
        elif key == APP_ROLLS_THE_REST and self._for_them:
            self.finish(APP_ROLLS_THE_REST)
        elif key == STEP_BACK and self._request.can_step_back:
            self.finish(STEP_BACK)
        elif self._typing or key == "escape":
            return super().press(key)
        else:
            return False
        return True


async def _wait_for_next_step(controller: Controller, number: int) -> RequestView | None:
    """Wait briefly for the request to move on after a die, and return it.

    Keys are held back meanwhile, so that an Enter meant for the next die does not reach the page.
    """
    for _poll in range(_POLLS):
        controller.reload_if_changed()
        request = next((queued for queued in controller.queue if queued.id == number), None)
        if request is None or request.state != "accepted":
            return request
        await asyncio.sleep(_POLL_SECONDS)
    return None


async def give_roll(controller: Controller, request: RequestView) -> None:
    """Ask for the die that a request is waiting for, then for each further die that the same character must roll."""
    if (roll := request.roll) is None or not (roll.mine or controller.views.viewer.gm):
        raise Refused(_("No die of yours is awaited."))
    controller.rolls_shown.add((request.id, roll.step))
    controller.screen.say("")
    ask = choose_defence if roll.is_choice else _ask_die
    if not await ask(controller, request, roll):
        return
    now = await _wait_for_next_step(controller, request.id)
    if now and now.roll and now.roll.roller_id == roll.roller_id:
        await give_roll(controller, now)


async def _ask_die(controller: Controller, request: RequestView, roll: AwaitedRoll) -> bool:
    """Ask for the die that a request awaits, and give it. Return False if none was given yet."""
    if (answer := await OwnRollPrompt(controller, request, roll).ask()) is None:
        return False
    if answer == STEP_BACK:
        await step_back(controller, request)
        return False
    value = answer if isinstance(answer, int | tuple) else None
    requests = controller.requests
    if roll.mine:
        requests.roll(request.id, value, step=roll.step)
    else:
        controller.report(requests.roll_for_them(request.id, value, step=roll.step, rest=answer == APP_ROLLS_THE_REST))
    return True


async def step_back(controller: Controller, request: RequestView) -> None:
    """Step back the last typed die of a request, and ask for it again if it is the user's to give."""
    gm = controller.views.viewer.gm
    controller.requests.step_back(request.id)
    controller.reload()
    now = await _wait_for_next_step(controller, request.id)
    if now and now.roll and (gm or now.roll.mine):
        await give_roll(controller, now)
    elif now and gm and now.state == "waiting":
        await controller.accept(now.id)


class AskForm(Form[bool]):
    """Asks some or all of the party for a test."""

    WIDTH = 60

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Ask for a test"), _("Ask"))
        self._controller = controller
        self._party = [
            character
            for character in controller.table.acting_order
            if character.able and not character.npc and not character.away
        ]

    def controls(self) -> ComposeResult:
        stats = (stat for character in self._party for stat in (*character.attributes, *character.skills))
        names = {character.id: character.name for character in self._party}
        yield ChoiceControl("skill", _("Test"), {stat.key: stat.label for stat in stats if stat.testable})
        yield MultiControl("name", _("Of"), names, list(names))
        yield from map(control, self._controller.game.sheet.test_fields)
        yield control(MODIFIER)

    async def submit(self) -> bool:
        everyone = len(self.get_ids("name")) == len(self._party)
        self._controller.requests.ask(
            None if everyone else [*self.get_ids("name")],
            self.get_choice("skill") or "",
            self.get_text("modifier"),
            self.values(self._controller.game.sheet.test_fields),
        )
        self._controller.reload()
        return True


async def ask_test(controller: Controller) -> None:
    controller.campaign.require_writable()
    await AskForm(controller).ask()

"""A player's own dice: giving the one that is awaited, and the GM's call for a test."""

import asyncio
from collections.abc import Mapping

from textual.app import ComposeResult

from sequelae.campaign import AwaitedRoll, RequestView
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import MODIFIER
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import Controller
from sequelae.tui.real_dice import APP_ROLLS_THE_REST, APP_ROLLS_THIS_ONE, DiePrompt
from sequelae.tui.widgets.controls import ChoiceControl, MultiControl, control
from sequelae.tui.widgets.dates import format_clock
from sequelae.tui.widgets.dialogs import Scroller
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import TextPart, lines

_UNDER_THE_STORY = 6
_LOOKS, _LOOK_SECONDS = 25, 0.03


class OwnRollPrompt(DiePrompt):
    """Enter alone leaves the die to the app. It goes by itself if someone else gives the roll."""

    def __init__(self, controller: Controller, request: RequestView, roll: AwaitedRoll) -> None:
        self._controller, self._request, self._roll = controller, request, roll
        self._for_them = controller.views.viewer.gm
        self._typing = self._for_them or controller.requests.switches()["real-dice"]
        super().__init__(roll.roller, roll.die, roll.label)
        self.set_class(bool(roll.could_die), "-grave")

    @property
    def _takes_one_digit(self) -> bool:
        """An Enter typed from habit after that digit would give the next die to the app."""
        return False

    def body(self) -> ComposeResult:
        roll, request = self._roll, self._request
        later: list[TextPart] = [(format_clock(roll.at), "dim")] if roll.at != self._controller.table.clock else []
        story: list[TextPart] = [(entry.text, entry.tone) for entry in roll.story]
        previous: list[TextPart] = [(request.last_die, "dim")] if request.last_die else []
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
        return {"enter": _("Roll the die"), **rest, "escape": _("Not yet")}

    def follow(self) -> None:
        still = (one.roll.step for one in self._controller.queue if one.id == self._request.id and one.roll)
        if self._roll.step not in still:
            self.finish(None)

    def press(self, key: str) -> bool:
        if key == "enter" and not self.digits:
            self.finish(APP_ROLLS_THIS_ONE)
        elif key == APP_ROLLS_THE_REST and self._for_them:
            self.finish(APP_ROLLS_THE_REST)
        elif self._typing or key == "escape":
            return super().press(key)
        return True


async def _carried_on(controller: Controller, number: int) -> RequestView | None:
    """Keys are held meanwhile, so that an Enter meant for the next die does not reach the page."""
    for _look in range(_LOOKS):
        controller.reload_if_changed()
        request = next((one for one in controller.queue if one.id == number), None)
        if request is None or request.state != "accepted":
            return request
        await asyncio.sleep(_LOOK_SECONDS)
    return None


async def give_roll(controller: Controller, request: RequestView) -> None:
    """And the request's next dice, for as long as they are the same person's to give."""
    if (roll := request.roll) is None or not (roll.mine or controller.views.viewer.gm):
        raise Refused(_("No die of yours is awaited."))
    controller.rolls_shown.add((request.id, roll.step))
    controller.screen.say("")
    if (answer := await OwnRollPrompt(controller, request, roll).ask()) is None:
        return
    value, requests = answer if isinstance(answer, int) else None, controller.requests
    if roll.mine:
        requests.roll(request.id, value, step=roll.step)
    else:
        controller.report(requests.roll_for_them(request.id, value, step=roll.step, rest=answer == APP_ROLLS_THE_REST))
    now = await _carried_on(controller, request.id)
    if now and now.roll and now.roll.roller_id == roll.roller_id:
        await give_roll(controller, now)


class AskForm(Form[bool]):
    WIDTH = 60

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Ask for a test"), _("Ask"))
        self._controller = controller
        self._party = [one for one in controller.table.acting_order if one.able and not one.npc and not one.away]

    def controls(self) -> ComposeResult:
        stats = (stat for one in self._party for stat in (*one.attributes, *one.skills) if stat.written is not None)
        sheet = {item.key for item in self._controller.game.sheet_fields} - set(self._controller.game.test_keys)
        names = {one.id: one.name for one in self._party}
        yield ChoiceControl("skill", _("Test"), {stat.key: stat.label for stat in stats if stat.key not in sheet})
        yield MultiControl("name", _("Of"), names, list(names))
        yield control(MODIFIER)

    async def submit(self) -> bool:
        everyone = len(self["name"]) == len(self._party)
        self._controller.requests.ask(None if everyone else self["name"], self["skill"] or "", self["modifier"])
        self._controller.reload()
        return True


async def ask_test(controller: Controller) -> None:
    controller.campaign.require_writable()
    await AskForm(controller).ask()

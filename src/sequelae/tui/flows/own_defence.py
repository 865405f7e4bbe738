"""A player's choice of defence, which a request awaits. The GM may make it for them."""

from sequelae.campaign import AwaitedRoll, RequestView
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.defence_prompt import DefencePrompt
from sequelae.tui.widgets.styled_text import TextPart


class OwnDefencePrompt(DefencePrompt):
    """Asks for the defence that a request awaits. The prompt closes if someone else chooses it."""

    def __init__(self, controller: Controller, request: RequestView, roll: AwaitedRoll) -> None:
        story: list[TextPart] = [(entry.text, entry.tone) for entry in roll.story]
        super().__init__(roll.roller, story or [request.summary], roll.offers, _("Not yet"))
        self._controller = controller
        self._asked = (request.id, roll.step)

    def follow(self) -> None:
        if self._asked not in ((queued.id, queued.roll.step) for queued in self._controller.queue if queued.roll):
            self.finish(None)


async def choose_defence(controller: Controller, request: RequestView, roll: AwaitedRoll) -> bool:
    """Ask for the defence that a request awaits, and give it. Return False if none was chosen yet."""
    defence = await OwnDefencePrompt(controller, request, roll).ask()
    if defence is None:
        return False
    if roll.mine:
        controller.requests.defend(request.id, defence, step=roll.step)
    else:
        controller.report(controller.requests.defend_for_them(request.id, defence, step=roll.step))
    return True

"""Sending characters or templates to another campaign."""

import asyncio

from textual.app import ComposeResult

from sequelae import library
from sequelae.campaign import Outcome, send, summarise
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.events.characters import Arrived
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.controls import ChoiceControl, MultiControl
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.styled_text import TextPart


class SendForm(Form[Outcome]):
    WIDTH = 70

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Send to another campaign"), _("Send"))
        self._controller = controller
        here = controller.campaign.path.resolve()
        others = {path: summarise(path) for path in library.campaign_paths() if path != here}
        playable = {
            path: summary
            for path, summary in others.items()
            if summary.game == controller.game.title and not summary.closed
        }
        self._campaigns = {
            path: f"{summary.title} ({path.stem})" if summary.title != path.stem else summary.title
            for path, summary in playable.items()
        }
        if not playable:
            message = _("There is no other open campaign of {game}. Create one from the list of campaigns.")
            raise Refused(message.format(game=controller.game.title))

    def controls(self) -> ComposeResult:
        controller = self._controller
        selected = self._controller.selected
        names = controller.names(lambda character: True) | ({selected.id: selected.name} if selected else {})
        names |= {template.id: f"{template.name} ({_('template')})" for template in controller.views.bestiary()}
        yield MultiControl("name", _("Characters"), names, [controller.selected_id])
        yield ChoiceControl("to", _("Campaign"), self._campaigns)

    def preview(self) -> TextPart:
        return _("A copy goes, with gear, wounds, conditions, scars and their stories. They also stay here."), "dim"

    async def submit(self) -> Outcome:
        return await asyncio.to_thread(send, self._controller.campaign, self.get_ids("name"), self["to"])


async def send_characters(controller: Controller) -> None:
    if outcome := await SendForm(controller).ask():
        names = ", ".join(event.name for event in outcome.events if isinstance(event, Arrived))
        sent = _("Sent to {title}: {names}.").format(title=outcome.table.title, names=names)
        controller.screen.say(" ".join([sent, *outcome.warnings]))

"""Handouts: a character's sheet, copied or saved."""

import asyncio

from textual.app import ComposeResult

from sequelae.campaign import CharacterView
from sequelae.errors import Refused
from sequelae.exchange.handout import WRITERS
from sequelae.exchange.handout.document import Handout, make_handout
from sequelae.i18n import _
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import Controller
from sequelae.tui.flows.documents import save_or_copy
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import ChoiceControl, FlagControl
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.styled_text import lines


def candidates(controller: Controller) -> list[CharacterView]:
    """Return the characters whose whole sheet the user may read, with the selected one first."""
    known = (character for character in controller.table.characters if character.known == "all")
    return sorted(known, key=lambda character: character.id != controller.selected_id)


class HandoutForm(Form[tuple[Handout, str]]):
    """Asks whose sheet to hand out. Its answer is the handout, and a warning of what it leaves out."""

    WIDTH = 74

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Handout"), _("Prepare it"))
        self.controller = controller
        self._characters = {character.id: character for character in candidates(controller)}

    def controls(self) -> ComposeResult:
        names = {character.id: character.name for character in self._characters.values()}
        yield ChoiceControl("character", _("Character"), names)
        if self.controller.views.viewer.gm:
            yield FlagControl("secrets", _("With secrets"))

    def edits(self) -> dict[str, object]:
        """Report no edits, so that Esc leaves without asking."""
        return {}

    async def submit(self) -> tuple[Handout, str]:
        character = self._characters[self["character"]]
        secrets = bool(self.values().get("secrets"))
        if character.hidden and not secrets:
            message = _("{name} is hidden from the players. Tick “With secrets” for the GM's copy.")
            raise Refused(message.format(name=character.name), field="secrets")
        return await asyncio.to_thread(make_handout, self.controller.views, character.id, secrets=secrets)


def _offer(handout: Handout, warning: str) -> Choice:
    """Return the question of what to do with a handout. Guests have no file to save, so they can copy the page."""
    notice = handout.words["warning"] or warning
    body = lines(handout.source, (notice, "bad")) if notice else lines(handout.source)
    page = {"s": _("Save to a file")} if current_app().may("owner") else {"h": _("Copy as HTML")}
    keys = {"enter": _("Copy as Markdown"), **page, "escape": _("Close")}
    return Choice(joined(_("Handout"), handout.name), body, keys)


async def hand_out(controller: Controller) -> None:
    if not (answer := await HandoutForm(controller).ask()):
        return
    handout, warning = answer
    await save_or_copy(
        controller,
        lambda: _offer(handout, warning),
        _("Handout"),
        handout.name,
        lambda extension: WRITERS[extension](handout),
        with_secrets=handout.with_secrets,
        saved=_("The sheet is in {path}"),
        copied=_("Your terminal was asked to copy the sheet. Some terminals ignore that."),
    )

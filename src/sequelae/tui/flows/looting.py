"""Looting the fallen."""

from textual.app import ComposeResult

from sequelae.campaign import Fallen, fallen, spoils
from sequelae.campaign.actions import Loot
from sequelae.errors import Refused
from sequelae.i18n import _, labelled, pgettext
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.widgets.controls import ChoiceControl, MultiControl
from sequelae.tui.widgets.styled_text import TextPart, lines


def bodies(controller: Controller) -> list[Fallen]:
    """Return those who can be looted, the likeliest first."""
    return controller.cached("fallen", lambda: fallen(controller.views))


def is_suggested(controller: Controller) -> bool:
    """Return whether a fallen foe lies at hand and carries something, so that looting is a likely next step."""
    recent = controller.cached("recently fallen", lambda: fallen(controller.views, recent_only=True))
    return any(body.suggested for body in recent)


class LootForm(ActionForm):
    """Moves what a body carries to a character. Everything is ticked at first, so Enter alone takes it all."""

    WIDTH = 70

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("Loot"), pgettext("loot", "Take"))
        self._things: dict[str, str] = {}
        """What the chosen character can take from the chosen body, in words."""

    def _first_taker(self, takers: dict[int, str]) -> int:
        """Return the selected or the acting character if they are not a foe, or else a player character."""
        table = self.controller.table
        player_characters = [character for character in table.acting_order if not character.npc]
        for character in (self.controller.selected, table.actor, *player_characters):
            if character and character.id in takers and character.side != "foe":
                return character.id
        return next(iter(takers))

    def controls(self) -> ComposeResult:
        names = {body.id: body.name for body in bodies(self.controller)}
        selected = self.controller.selected_id
        body = selected if selected is not None and selected in names else next(iter(names))
        takers = self.controller.names(lambda character: character.able)
        taker = self._first_taker(takers)
        self._things = spoils(self.controller.views, body, taker)
        yield ChoiceControl("name", pgettext("loot", "From"), names, body)
        yield ChoiceControl("to", _("To"), takers, taker)
        yield MultiControl("things", pgettext("loot", "What"), self._things, list(self._things))

    def first_key(self) -> str:
        return "to"

    def holds_work(self) -> bool:
        """Return False, so that Esc closes the form without asking. The choices are quick to redo."""
        return False

    def changed(self, key: str) -> None:
        """List the things again for another body or taker. What was unticked stays so while the body is the same."""
        if key == "things":
            return
        unticked = set(self._things) - set(self["things"]) if key == "to" else set()
        try:
            self._things = spoils(self.controller.views, self["name"], self["to"])
        except Refused:  # One of them has been removed from another terminal.
            self._things = {}
        self.offer("things", self._things, [thing for thing in self._things if thing not in unticked])

    def action(self) -> Loot:
        if self._things and not self["things"]:
            raise Refused(_("Tick at least one thing to take."), field="things")
        return Loot(self["name"], self["to"], only=list(self["things"]))

    def preview(self) -> TextPart:
        self.controller.campaign.preview(self.action())  # This refuses what would go over a limit.
        taken = [label for key, label in self._things.items() if key in self["things"]]
        left = [label for key, label in self._things.items() if key not in self["things"]]
        rest = labelled(_("Left behind"), ", ".join(left)) if left else _("To choose, press Tab, then Space.")
        return lines(", ".join(taken), (rest, "dim"))


async def loot(controller: Controller) -> None:
    if not bodies(controller):
        raise Refused(_("Nobody who has fallen carries anything to take."))
    await LootForm(controller).ask()

"""The form by which a character gives an item, a weapon, armour or money to another."""

from textual.app import ComposeResult

from sequelae.campaign import CharacterView
from sequelae.campaign.actions import AMOUNT, Give
from sequelae.errors import Refused
from sequelae.i18n import _, format_number
from sequelae.rules.fields import MONEY
from sequelae.rules.game import Game
from sequelae.rules.wording.descriptions import money_text
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.widgets.controls import ChoiceControl, TextControl


def _things(character: CharacterView, game: Game) -> dict[str, str]:
    """Return the label of each thing that a character can give, under the word that `Give` takes for it."""
    things = {MONEY.key: f"{_(MONEY.label)} ({money_text(game, character.money)})"} if character.money > 0 else {}
    used_up = {item.name for item in character.items if not item.count}
    for item in character.items:
        things.setdefault(item.name, f"{item.name} × {format_number(item.count)}")
    for name in [weapon.name for weapon in character.weapons] + [piece.name for piece in character.armour]:
        things.setdefault(name, name)
    return {word: label for word, label in things.items() if word not in used_up}


class GiveForm(ActionForm):
    """Asks what a character gives, to whom, and how many.

    `thing` is the name of the possession to start on, or `money`. Building the form raises `Refused` if there is
    nothing to give, or nobody to give it to.
    """

    WIDTH = 60

    def __init__(self, controller: Controller, giver: CharacterView, thing: str | None = None) -> None:
        super().__init__(controller, f"{_('Give')} · {giver.name}", _("Give"))
        self._giver = giver
        self._things = _things(giver, controller.game)
        self._thing = thing if thing in self._things else None
        others = [other for other in controller.table.acting_order if other.id != giver.id and other.active]
        others.sort(key=lambda other: not giver.sides_with(other))
        self._receivers = {other.id: other.name for other in others}
        if not self._things:
            raise Refused(_("{name} has nothing to give.").format(name=giver.name))
        if not self._receivers:
            raise Refused(_("There is nobody else here to give it to."))

    def controls(self) -> ComposeResult:
        yield ChoiceControl("thing", _("Thing"), self._things, self._thing)
        yield ChoiceControl("to", _("To"), self._receivers)
        yield TextControl(AMOUNT.key, _(AMOUNT.label), hint=_("1, or a sum of money"))

    def first_key(self) -> str:
        return "to" if self._thing else "thing"

    def action(self) -> Give:
        return Give(self._giver.id, self["thing"], self["to"], self[AMOUNT.key] or None)

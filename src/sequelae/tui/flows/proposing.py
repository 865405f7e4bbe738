"""How the app differs for a player: whom they act for, which fields they can set, and what the footer offers."""

from collections.abc import Iterable

from sequelae.campaign import CharacterView, needs_aid
from sequelae.campaign.actions import Action
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import Field
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.styled_text import TextPart


def proposes(controller: Controller) -> bool:
    """Return whether the user is a player, whose actions go to the GM as proposals."""
    return not controller.views.viewer.gm


def verb(controller: Controller, gms: str) -> str:
    """Return the label of a form's submit button: `gms` for the GM, and “Propose” for a player."""
    return _("Propose") if proposes(controller) else gms


def settable(controller: Controller, action_type: type[Action], fields: Iterable[Field]) -> list[Field]:
    """Return the fields that the viewer may set for this action."""
    if not proposes(controller):
        return list(fields)
    allowed = {item.key for item in action_type.player_options(controller.game)}
    return [item for item in fields if item.key in allowed]


def own(controller: Controller, *, able: bool = True) -> list[CharacterView]:
    """Return the player's characters who are in play. The acting character comes first, then the selected one.

    With `able`, leave out those who cannot act.
    """
    found = [character for character in controller.own_characters() if character.active]
    if not found:
        raise Refused(_("You have no character in play."))
    if able and not any(character.able for character in found):
        raise Refused(_("{name} is in no state to do that.").format(name=found[0].name))
    first = (controller.table.actor, controller.selected)
    return sorted(
        (character for character in found if character.able or not able),
        key=lambda character: [character is not it for it in first],
    )


def own_names(controller: Controller, *, able: bool = True) -> dict[int, str]:
    return {character.id: character.name for character in own(controller, able=able)}


def gms_chance() -> TextPart:
    """Return the text to show in place of a probability that only the GM may know."""
    return _("The GM will work out the chance."), "dim"


def offers(controller: Controller) -> dict[str, str]:
    """Return the commands that the footer suggests to a player, in the form of `Page.offers`."""
    table = controller.table
    living = [character for character in controller.own_characters() if character.active]
    wanted = {}
    if awaited := next((request.roll for request in controller.queue if request.roll and request.roll.mine), None):
        wanted["accept"] = _("Defend") if awaited.is_choice else _("Roll the die")
    if not living:
        wanted["add"] = _("Your character")
    elif table.actor in living:
        wanted |= {"attack": "", "turn": _("End my turn")}
    if any(character.able for character in living):
        exposed = any(harm.is_exposure for character in table.characters for harm in character.ongoing)
        wanted |= {"aid": ""} if any(map(needs_aid, table.characters)) else {}
        wanted |= {"table.release": ""} if exposed else {}
    out_of_a_fight = {"week": "", "care": ""} if living and not table.round else {}
    return wanted | {"talk": "", **out_of_a_fight, "requests": "", "recap": ""}

"""What changes for a player: whom they act for, which fields a form gives them, and what the footer offers."""

from collections.abc import Iterable

from sequelae.campaign import CharacterView, needs_aid, player_fields
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import Field
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.styled_text import TextPart


def proposes(controller: Controller) -> bool:
    return not controller.views.viewer.gm


def verb(controller: Controller, gms: str) -> str:
    return _("Propose") if proposes(controller) else gms


def settable(controller: Controller, kind: str, fields: Iterable[Field]) -> list[Field]:
    """Those of these fields that the viewer may set, in that kind of request."""
    if not proposes(controller):
        return list(fields)
    allowed = {item.key for item in player_fields(controller.game, kind)}
    return [item for item in fields if item.key in allowed]


def own(controller: Controller, *, able: bool = True) -> list[CharacterView]:
    """A player's characters who are in play and `able` to act: first whoever acts, then the selected one."""
    found = [one for one in controller.own_characters() if one.active]
    if not found:
        raise Refused(_("You have no character in play."))
    if able and not any(one.able for one in found):
        raise Refused(_("{name} is in no state to do that.").format(name=found[0].name))
    first = (controller.table.actor, controller.selected)
    return sorted((one for one in found if one.able or not able), key=lambda one: [one is not it for it in first])


def own_names(controller: Controller, *, able: bool = True) -> dict[int, str]:
    return {one.id: one.name for one in own(controller, able=able)}


def gms_chance() -> TextPart:
    """In place of a chance that a player may not know."""
    return _("The GM will work out the chance."), "dim"


def offers(controller: Controller) -> dict[str, str]:
    """See `Page.offers`."""
    table, living = controller.table, [one for one in controller.own_characters() if one.active]
    wanted = {"accept": _("Roll the die")} if any(one.roll and one.roll.mine for one in controller.queue) else {}
    if not living:
        wanted["add"] = _("Your character")
    elif table.actor in living:
        wanted |= {"attack": "", "turn": _("End my turn")}
    if any(one.able for one in living):
        exposed = any(harm.is_exposure for one in table.characters for harm in one.ongoing)
        wanted |= {"aid": ""} if any(map(needs_aid, table.characters)) else {}
        wanted |= {"table.release": ""} if exposed else {}
    return wanted | {"talk": "", **({"care": ""} if living and not table.round else {}), "requests": "", "recap": ""}

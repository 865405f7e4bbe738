"""Awarding money and experience to the party."""

from sequelae.campaign.actions import Award
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.fields import MONEY, XP
from sequelae.tui.controller import ActionForm, Controller, QuickForm
from sequelae.tui.widgets.controls import Control, MultiControl, TextControl, control
from sequelae.value import replace

_MONEY = replace(MONEY, default=None, minimum=0)
_XP = replace(XP, default=None, hint=N_("for each of the party"))


def party(controller: Controller) -> dict[int, str]:
    """Return the names of the player characters who are alive and in play, by id."""
    return controller.names(lambda character: character.active and not character.npc)


def amount_controls(controller: Controller) -> list[Control]:
    """Return the boxes for the experience and the money that each character gets."""
    hint = _("{currency} for each").format(currency=controller.game.tables.possessions.currency)
    return [control(_XP), TextControl(_MONEY.key, _(_MONEY.label), hint=hint)]


def advice(controller: Controller) -> str:
    """Return what the game says about how much experience to give, if it says anything."""
    message = controller.game.words.experience_advice
    return _(message) if message else ""


def typed_award(form: ActionForm) -> Award | None:
    """Return the award to the whole party that a form's `amount_controls` hold, or None if they hold none."""
    money = _MONEY.parse(form[_MONEY.key])
    xp = _XP.parse(form[_XP.key])
    return Award(money=money, xp=xp) if money or xp else None


def _award_to_the_ticked(form: ActionForm) -> Award:
    if not form.get_ids("characters"):
        raise Refused(_("Say who gets it."), field="characters")
    return Award(form.get_ids("characters"), form[_MONEY.key], form[_XP.key])


async def award(controller: Controller) -> None:
    controller.require_someone()
    receivers = MultiControl("characters", _("To"), controller.names(), list(party(controller)))
    await QuickForm(
        controller,
        _("Award money or experience"),
        [*amount_controls(controller), receivers],
        _award_to_the_ticked,
        verb=_("Award"),
        hint=advice(controller),
    ).ask()

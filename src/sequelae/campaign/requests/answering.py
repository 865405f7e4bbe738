"""Giving a request the die or the choice of defence that it awaits. The caller then saves the request, or runs it."""

from sequelae.campaign.actions import defence_field
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.requests.runner import step_of
from sequelae.campaign.requests.switches import read_switches
from sequelae.campaign.requests.views import owns
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.dice import Die, TypedRoll
from sequelae.store.models import RequestRow
from sequelae.store.request_data import AskedRoll, KeptAnswers
from sequelae.value import replace


def _question(context: CampaignContext, request: RequestRow, step: int | None) -> tuple[AskedRoll, KeptAnswers]:
    """Return what a request asks, and its answers so far. Refuse unless the viewer may answer that very step."""
    viewer = context.viewer
    assert request.roll is not None
    assert request.answers is not None
    if not viewer.gm and (viewer.characters is None or not owns(context, request.roll.roller)):
        raise Refused(_("That roll is not yours."))
    if step not in (None, step_of(request)):
        raise Refused(_("That roll has already been made."))
    return request.roll, request.answers


def give_defence(context: CampaignContext, request: RequestRow, defence: str | None, step: int | None) -> None:
    """Fill in the defence that a request is waiting for. If `defence` is None, the default is chosen."""
    roll, answers = _question(context, request, step)
    if not roll.offers:
        raise Refused(_("This request awaits a die, not a choice of defence."), field="request")
    field = defence_field(context.game)
    offered = replace(field, choices={offer.defence: field.choices[offer.defence] for offer in roll.offers})
    chosen = offered.parse(defence) or roll.offers[0].defence
    request.answers = replace(answers, defences=(*answers.defences, (roll.roller, chosen)))
    request.state = "accepted"


def give_die(context: CampaignContext, request: RequestRow, value: TypedRoll | None, step: int | None) -> None:
    """Fill in the die that a request is waiting for. If `value` is None, the app rolls it.

    If the request awaits a choice of defence, leaving it to the app chooses the default.
    """
    roll, answers = _question(context, request, step)
    if roll.offers:
        if value is not None:
            raise Refused(_("This request awaits a choice of defence, not a die."), field="roll")
        give_defence(context, request, None, step)
        return
    if value is not None:
        if not (context.viewer.gm or read_switches(context.loader.connection)["real-dice"]):
            raise Refused(_("This table does not take players' real dice."), field="roll")
        value = Die.parse(roll.dice).checked(value, context.game.words.purpose(roll.purpose))
    request.answers = replace(answers, rolls=answers.rolls | {roll.purpose: [value]})
    request.roll = replace(roll, given=True, given_by_gm=context.viewer.gm)
    request.state = "accepted"

"""Care plans and places of care, compared by their likely day, their risk and their likely bill."""

from collections.abc import Sequence

from sequelae.campaign.actions import SetCare
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.campaign.views.convalescence import (
    Convalescence,
    convalescence_in,
    own_patient,
    under,
)
from sequelae.campaign.views.fitness import risk_from_conditions
from sequelae.campaign.views.odds_wording import NO_FIGURE, percent
from sequelae.campaign.views.reading import Views
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.care import payer_of
from sequelae.rules.clock import format_day
from sequelae.rules.game import Game
from sequelae.rules.recoveries import Offer
from sequelae.rules.state import Care, Character
from sequelae.rules.wording.descriptions import money_text, place_name
from sequelae.value import Value, replace


class CareForecast(Value, kw_only=True):
    """What would come of one care plan."""

    action: SetCare
    """The action that sets the plan. At the place where the patient stays, it has the place's own terms."""
    plan: Care
    label: str
    """The name of the place, or else of the level of care."""
    present: bool
    """Whether the patient is already at this place, or under this very plan if it names no place."""
    ahead: Convalescence
    """The forecast under the plan: the likely day is `fit_at`, the risk `kills`, and the likely bill `bill`."""
    debt: int | None
    """What the payer would owe after the likely bill. None if the viewer cannot know the bill or the purse."""
    day_text: str
    cost_text: str
    """The price of one day."""
    bill_text: str

    @property
    def sequela(self) -> float | None:
        """The risk of a sequela, or None if there is no likely day of recovery."""
        return None if self.ahead.fit_at is None else self.ahead.sequela

    @property
    def sequela_text(self) -> str:
        return NO_FIGURE if self.sequela is None else percent(self.sequela)

    @staticmethod
    def risk_only_a_sequela(forecasts: "Sequence[CareForecast]") -> bool:
        """Return whether to compare these plans by the risk of a sequela, because the patient can die under none."""
        can_kill = any(forecast.ahead.kills for forecast in forecasts)
        return not can_kill and any(forecast.sequela for forecast in forecasts)


def fit_day_text(game: Game, ahead: Convalescence) -> str:
    """Return the likely day of recovery for a table."""
    return NO_FIGURE if ahead.fit_at is None else format_day(ahead.fit_at, game.calendar)


def _forecast(
    context: CampaignContext, patient: Character, action: SetCare, plan: Care, offers: Sequence[Offer] = ()
) -> CareForecast:
    game = context.game
    supposed, supposed_patient = under(context, patient, plan)
    ahead = convalescence_in(supposed, supposed_patient, context.viewer, offers)
    if illness := risk_from_conditions(supposed, supposed_patient):
        ahead = replace(ahead, kills=1 - (1 - ahead.kills) * (1 - illness), exact=ahead.exact and illness == 1)
    payer = payer_of(supposed.world, supposed_patient)
    debt = None
    if ahead.bill is not None and context.viewer.owns(payer):
        debt = max(0, ahead.bill - payer.money) if ahead.bill else 0
    return CareForecast(
        action=action,
        plan=plan,
        label=place_name(game, plan.place) if plan.place else _(game.care.levels[plan.level]),
        present=plan.place == patient.care.place if plan.place else plan == patient.care,
        ahead=ahead,
        debt=debt,
        day_text=fit_day_text(game, ahead),
        cost_text=money_text(game, plan.cost),
        bill_text=NO_FIGURE if ahead.bill is None else money_text(game, ahead.bill),
    )


def care_forecast(views: Views, action: SetCare) -> CareForecast:
    """Return what would come of the plan that an action sets. Refuse a plan that the game forbids."""
    with views.now() as context:
        return _forecast(context, own_patient(context, action.character), action, action.plan(context))


def place_forecasts(views: Views, ref: Ref, offers: Sequence[Offer] = ()) -> list[CareForecast]:
    """Return what would come of a stay at each place of care, where the place's own doctor treats complications.

    The payer and the supply are those of the present plan. A place that the rules forbid is left out.
    Where the patient already stays, the forecast is that of the present plan, with its own cost and doctor.
    The `offers` are tried first, wherever the patient is.
    """
    with views.now() as context:
        patient = own_patient(context, ref)
        if not patient.active:
            return []
        payer = payer_of(context.world, patient)
        found = []
        for key, place in context.game.tables.places.items():
            treats = "skill" in place.options and context.game.care.allows_doctor(place.level)
            if patient.care.place == key:
                treats = treats and patient.care.treats
            action = SetCare(
                patient.id,
                place=key,
                paid_by=None if payer is patient else payer.id,
                treat=treats,
                using=patient.care.supply if treats else "",
            )
            try:
                plan = patient.care if patient.care.place == key else action.plan(context)
                found.append(_forecast(context, patient, action, plan, offers))
            except Refused:
                continue
        return found

"""The price of care. This is a house rule, and it holds in every game."""

from sequelae.rules import limits
from sequelae.rules.context import RulesContext
from sequelae.rules.events.remedies import CarePaid
from sequelae.rules.state import Character
from sequelae.rules.world import World


def payer_of(world: World, patient: Character) -> Character:
    """Return who pays for a patient's care. The patient does, if whoever had agreed to is dead or retired."""
    payer = world.characters.get(patient.care.payer or 0)
    return payer if payer and payer.on_table and not payer.dead else patient


def pay(context: RulesContext, patient: Character) -> None:
    """Pay for one day of a patient's care, on credit if the payer lacks the money."""
    payer = payer_of(context.world, patient)
    cost = patient.care.cost
    was_solvent = payer.money >= 0
    payer.money = max(-limits.MONEY, payer.money - cost)
    event = CarePaid(cost, runs_into_debt=was_solvent and payer.money < 0)
    context.record(event, patient, by=None if payer is patient else payer, rule="rule.care_cost")

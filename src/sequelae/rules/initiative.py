"""Rolled initiative, in the games that have it."""

from sequelae.rules.context import RulesContext
from sequelae.rules.events.fights import InitiativeRolled
from sequelae.rules.state import Character
from sequelae.rules.terms import total


def _shared_by_copies(context: RulesContext, character: Character) -> int | None:
    """Return the initiative that another numbered copy of the same series has already rolled, if any."""
    copies = (other for other in context.world.on_table if character.series and other.series == character.series)
    return next((other.initiative for other in copies if other.initiative is not None), None)


def roll_for_newcomers(context: RulesContext) -> None:
    """Roll for everyone who is in the fight and has no initiative yet."""
    if context.world.fight_started_at is None:
        return
    for character in context.world.on_table:
        if character.initiative is not None or not character.active or character.away:
            continue
        character.initiative = _shared_by_copies(context, character)
        if character.initiative is None and (rule := context.game.turns.initiative_roll(character)):
            die, terms = rule
            roll = context.roll(character, "initiative", die)
            character.initiative = roll.value + total(terms)
            context.record(InitiativeRolled(character.initiative, terms), character, rolls=[roll], rule="initiative")
        if character.initiative is not None:
            # A place that the GM gave them before the roll would overrule it.
            turns = context.world.turns
            turns.order = [slot for slot in turns.order if slot[0] != character.id]

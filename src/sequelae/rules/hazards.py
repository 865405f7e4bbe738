"""Falls, and harm that goes on: crushing, fire, acid and cold."""

import math
from collections.abc import Sequence

from sequelae.i18n import _
from sequelae.rules.context import RulesContext, dealer_of
from sequelae.rules.damage import Lingering
from sequelae.rules.dice import Die, Roll
from sequelae.rules.events.harm import Exposed, ExposureEnd, ExposureEnded, Fell
from sequelae.rules.events.holds import EscapeTested
from sequelae.rules.state import Character, Exposure
from sequelae.rules.terms import Terms, total
from sequelae.rules.wounds import locate

HARMLESS_METRES = 1


def fall(context: RulesContext, character: Character, height: float, location: str | None) -> None:
    """Resolve a fall.

    The journal gives the height as it was typed, but only whole metres count, which is our ruling.
    """
    metres = math.floor(height)
    rule = "fall" if metres == height else "fall.whole_metres"
    context.record(Fell(height, harmless=metres <= HARMLESS_METRES), character, rule=rule)
    if metres > HARMLESS_METRES:
        context.game.falls.resolve(context, character, metres, location)


def expose(
    context: RulesContext,
    character: Character,
    damage_type: str,
    damage: int,
    location: str | None = None,
    *,
    fed: bool = False,
    every: int | None = None,
    spread: bool = False,
    by: Character | None = None,
    rolls: Sequence[Roll] = (),
) -> None:
    """Start an exposure. `rolls` are the dice that gave its interval, if any."""
    rules = context.game.tables.exposure
    lingering = context.game.exposures.types[damage_type]
    location, where = locate(context, character, location)
    rule = "exposure.cold_seconds" if lingering.slow and not every else "rule.exposure"
    every = every or (rules.cold_seconds if lingering.slow else context.game.tables.round_seconds)
    lasts = None
    if _ends_alone(lingering, fed):
        lasts = context.roll(character, "duration", Die.parse(rules.duration_dice))
    limit = lasts.value if lasts else rules.most_strikes
    character.exposures.append(
        Exposure(
            type=damage_type,
            damage=damage,
            location=location,
            fed=fed,
            every=every,
            due_at=context.now + every,
            limit=limit,
            dealer=dealer_of(by) or context.dealer,
        )
    )
    event = Exposed(damage, every, spread, type=damage_type, location=location)
    context.record(event, character, by=by, rolls=[*rolls, where, lasts], rule=rule)


def _ends_alone(lingering: Lingering, fed: bool) -> bool:
    return lingering.ends_alone == "always" or (lingering.ends_alone == "unless fed" and not fed)


def strike(context: RulesContext, character: Character, exposure: Exposure) -> None:
    """Resolve an exposure's next strike, and end the exposure if that was its last."""
    if exposure.location in context.game.anatomy.missing_limbs(character):
        end(context, character, exposure, "released")
        return
    exposure.strikes += 1
    exposure.due_at += exposure.every
    before = character.points
    with context.harm_by(exposure.dealer):
        context.game.exposures.strike(context, character, exposure)
    exposure.costs.append(before - character.points)
    if not character.dead and exposure.strikes >= exposure.limit:
        spent = _ends_alone(context.game.exposures.types[exposure.type], exposure.fed)
        end(context, character, exposure, "spent" if spent else "limit")


def try_to_break_free(context: RulesContext, victim: Character, roller: Character, terms: Terms) -> bool:
    """Roll the test of a victim, or of their helper, to break a hold. Return whether it succeeds."""
    context.narrate(roller, _("breaking a hold"), afresh=True)
    test = context.test(roller, "test", total(terms))
    event = EscapeTested(terms, success=test.success, special=test.special)
    helper = None if roller is victim else roller
    context.record(event, victim, by=helper, rolls=[test.roll], rule="rule.break_free")
    return test.success


def end(context: RulesContext, character: Character, exposure: Exposure, reason: ExposureEnd) -> None:
    character.exposures = [other for other in character.exposures if other is not exposure]
    event = ExposureEnded(reason, list(exposure.costs), type=exposure.type, location=exposure.location)
    context.record(event, character, rule="exposure.most_strikes" if reason == "limit" else None)
    context.game.exposures.ended(context, character, exposure)

"""Treating complications, and how they turn grave. These are house rules, and they hold in every game."""

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import aid, possessions, vitals
from sequelae.rules.clock import DAY, format_duration, next_midnight
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Test, TestRule
from sequelae.rules.events.remedies import ComplicationTurnedGrave, GraveCause, RemedyTried
from sequelae.rules.game import Game
from sequelae.rules.state import Character, Item, Medic, Wound
from sequelae.rules.terms import Terms, total
from sequelae.value import replace

_DOCTORS_OWN = ("skill", "modifier")
"""The options of a care plan that describe its doctor. The others describe the place."""


def doctors_skill(game: Game) -> str:
    """Return the key of the skill that treats complications."""
    return game.care.skill or game.aid.skill


def is_operation(game: Game, wound: Wound) -> bool:
    """Return whether a wound's remedy is an operation. A complication that is in no table takes medicine."""
    entry = game.tables.complications.get(wound.complication or "")
    return entry is not None and entry.remedy == "operation"


def is_botched(rule: TestRule, test: Test) -> bool:
    """Return whether a test is a special failure or, in a game that has none, a failure on the worst roll."""
    if rule.specials:
        return test.special and not test.success
    worst = rule.die.lowest if rule.over else rule.die.highest
    return test.roll.value == worst and not test.success


def why_untreatable(patient: Character, wound: Wound, now: int) -> str | None:
    """Return why a wound's complication cannot be treated now, or None if it can."""
    names = {"number": wound.number, "name": patient.name}
    if wound.state == "healed" or wound.complication is None:
        return _("Wound #{number} of {name} has no complication to treat.").format(**names)
    if wound.state == "unstable":
        return _("Wound #{number} of {name} needs first aid before its complication is treated.").format(**names)
    if (wait := (wound.remedy_from or 0) - now) > 0:
        message = _("Wound #{number} of {name} was treated recently. It can be tried again in {time}.")
        return message.format(time=format_duration(wait), **names)
    return None


def choose_wound(context: RulesContext, patient: Character, number: int | None) -> Wound:
    """Return the wound to treat, or refuse. With no number, it is the gravest that can be treated now."""
    if number is None:
        candidates = [wound for wound in patient.open_wounds if wound.complication]
        candidates.sort(key=lambda wound: (not wound.complication_grave, -context.game.wounds.urgency(wound)))
    else:
        candidates = [context.wound(patient, number)]
    if not candidates:
        raise Refused(_("{name} has no complication to treat.").format(name=patient.name), field="wound")
    for wound in candidates:
        if why_untreatable(patient, wound, context.now) is None:
            return wound
    raise Refused(why_untreatable(patient, candidates[0], context.now) or "", field="wound")


def at_the_bedside(patient: Character, medic: Medic) -> Medic:
    """Return the medic with the hygiene and equipment of the patient's place of care, unless they state their own."""
    place = {key: value for key, value in patient.care.options.items() if key not in _DOCTORS_OWN}
    return Medic(helper=medic.helper, options=place | medic.options)


def supplier(name: str, *holders: Character | None) -> Character | None:
    """Return the first of the holders who has one of the named item, or None if none of them has."""
    for holder in holders:
        if holder and (item := holder.item(name)) and item.count:
            return holder
    return None


def planned_supplier(context: RulesContext, patient: Character) -> Character | None:
    """Return who has the supply that the patient's care plan names, trying the patient and then their doctor."""
    care = patient.care
    return supplier(care.supply, patient, aid.helper_of(context, care)) if care.supply else None


def terms(context: RulesContext, wound: Wound, medic: Medic, *, with_supply: bool) -> Terms:
    """Return the terms whose sum is the chance of a remedy."""
    game = context.game
    supply = [("supply", game.tables.afflictions.supply_bonus)] if with_supply else []
    skill = aid.skill_terms(context, medic, doctors_skill(game))
    return [*skill, ("wound", game.wounds.penalty(wound)), *game.care.place_terms(context, medic), *supply]


def check_treater(context: RulesContext, patient: Character, medic: Medic) -> None:
    """Refuse a patient who is not in play, or a medic who cannot treat them now."""
    vitals.require_active(patient)
    aid.check_helper(context, medic, doctors_skill(context.game), patient)


def treat(context: RulesContext, patient: Character, wound: Wound, medic: Medic, supply: Item | None) -> None:
    """Try the remedy for a wound's complication. `supply` is the item of which one has just been used up."""
    game = context.game
    doctor = aid.helper_of(context, medic)
    chance = terms(context, wound, medic, with_supply=supply is not None)
    test = context.test(patient, "remedy", total(chance), by=doctor)
    event = RemedyTried(
        wound.complication or "",
        wound.complication_text,
        supply.name if supply else "",
        terms=chance,
        success=test.success,
        special=test.special,
    )
    context.record(event, patient, wound, by=doctor, rolls=[test.roll], rule="rule.remedy")
    wound.remedy_from = context.now + game.tables.afflictions.retry_days * DAY
    if test.success:
        replace_complication(context, wound, None)
    elif is_operation(game, wound) and is_botched(game.sheet.test_rule(total(chance)), test):
        make_grave(context, patient, wound, "operation")


def doctor_tries(context: RulesContext, patient: Character, wound: Wound) -> None:
    """Have the doctor in charge try a remedy. A doctor who is in no state to do so is asked again at midnight."""
    care = patient.care
    doctor = aid.helper_of(context, care)
    if doctor and not doctor.able:
        patient.care = replace(care, doctor_away_until=next_midnight(context.now))
        return
    holder = planned_supplier(context, patient)
    treat(context, patient, wound, care, possessions.take_item(holder, care.supply, 1) if holder else None)


def make_grave(context: RulesContext, patient: Character, wound: Wound, cause: GraveCause) -> None:
    """Make a wound's complication grave, unless it already is."""
    if wound.complication_grave:
        return
    wound.complication_grave = True
    if wound.risk is not None:
        wound.risk = min(100, wound.risk + context.game.tables.afflictions.grave_risk)
    event = ComplicationTurnedGrave(wound.complication or "", wound.complication_text, cause)
    context.record(event, patient, wound, rule="afflictions.grave_after_days" if cause == "neglect" else "rule.remedy")


def ease(context: RulesContext, wound: Wound) -> None:
    """Make a grave complication an ordinary one again. Its added risk goes, and its neglect is counted afresh."""
    if not wound.complication_grave:
        return
    wound.complication_grave = False
    wound.neglect = 0
    wound.neglected_since = None
    if wound.risk is not None:
        wound.risk = max(0, wound.risk - context.game.tables.afflictions.grave_risk)


def replace_complication(context: RulesContext, wound: Wound, key: str | None, own_words: str = "") -> None:
    """Give a wound this complication, or none. The risk that a grave complication added leaves with it."""
    if key != wound.complication:
        ease(context, wound)
    wound.set_complication(key)
    wound.complication_text = own_words

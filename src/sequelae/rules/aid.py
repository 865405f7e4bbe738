"""The rules of aid that every game shares: who may help, which wound is treated, and whose skill counts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, get_args

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import vitals
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Test
from sequelae.rules.events.care import AidGiven, Treated
from sequelae.rules.fields import Values
from sequelae.rules.game import Game
from sequelae.rules.options import RollOptions
from sequelae.rules.state import Character, Medic, Side, Wound, are_friends
from sequelae.rules.terms import Terms, total
from sequelae.value import Value


class _Stock(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def count(self) -> int: ...


class Carrier(Protocol):
    """A character, or a view of one, with the items that they carry."""

    @property
    def name(self) -> str: ...

    @property
    def items(self) -> Sequence[_Stock]: ...


class CarriedKit(Value):
    """An item that helps with first aid, who carries it, and the options of first aid that it gives."""

    name: str
    holder: str
    options: Values


def carried_kit(game: Game, holders: Iterable[Carrier]) -> CarriedKit | None:
    """Return the best item for first aid that these characters carry, or None."""
    kits = [
        CarriedKit(item.name, holder.name, options)
        for holder in holders
        for item in holder.items
        if item.count and (options := game.aid.from_item(item.name))
    ]
    return max(kits, key=lambda kit: total(game.aid.lent_skill(kit.options)), default=None)


def helper_of(context: RulesContext, medic: Medic) -> Character | None:
    """Return the character who is the medic, or None if the medic has no sheet."""
    return context.world.characters.get(medic.helper) if medic.helper else None


def skill_terms(context: RulesContext, medic: Medic, skill: str) -> Terms:
    """Return the terms of a medic's chance: the better of their skill and their equipment's, with their modifiers."""
    helper = helper_of(context, medic)
    options = RollOptions.of(medic.options)
    lent = context.game.aid.lent_skill(medic.options)
    if options.skill is not None:
        own = [("skill", options.skill)]
    elif helper:
        own = [("skill", context.game.sheet.value(helper, skill) or 0)]
    elif lent:
        own = lent
    else:
        message = _("Say who helps, or give their skill ({skill}).")
        raise Refused(message.format(skill=context.game.sheet.label(skill)), field="skill")
    terms = max(lent, own, key=total) if lent else own
    extras = [("helper", context.game.sheet.penalty(helper) if helper else 0), ("modifier", options.modifier)]
    return context.game.sheet.scaled(helper, terms + [term for term in extras if term[1]], medic.options)


def can_act(context: RulesContext, medic: Medic) -> bool:
    """Return whether a medic is in a state to help. One who has no sheet always is."""
    helper = helper_of(context, medic)
    return helper is None or helper.able


def attempt(
    context: RulesContext,
    patient: Character,
    wound: Wound,
    medic: Medic,
    terms: Terms,
    *,
    rule: str,
    purpose: str = "aid",
    event_type: type[Treated] = AidGiven,
    term_origins: Mapping[str, str] | None = None,
) -> Test:
    """Roll a medic's test on a wound, record it, and return its result. By default it is a test of first aid."""
    helper = helper_of(context, medic)
    test = context.test(patient, purpose, total(terms), by=helper)
    event = event_type(terms=terms, success=test.success, special=test.special)
    context.record(event, patient, wound, by=helper, rolls=[test.roll], rule=rule, term_origins=term_origins)
    return test


def _unskilled(context: RulesContext, medic: Medic, skill: str) -> Character | None:
    """Return the helper if the skill has to come from their sheet and the sheet lacks it, and None otherwise."""
    helper = helper_of(context, medic)
    given = RollOptions.of(medic.options).skill is not None or context.game.aid.lent_skill(medic.options)
    return helper if helper and not given and context.game.sheet.value(helper, skill) is None else None


def missing_skill(context: RulesContext, medic: Medic, skill: str) -> str:
    """Return a warning if the helper has lost the skill since they took the patient on, or an empty string."""
    if helper := _unskilled(context, medic, skill):
        return _("{name} no longer has {skill}, and rolls at 0").format(
            name=helper.name, skill=context.game.sheet.label(skill)
        )
    return ""


def check_skill(context: RulesContext, medic: Medic, skill: str) -> None:
    """Refuse a medic for whom no skill is known."""
    if helper := _unskilled(context, medic, skill):
        message = _("{name} has no {skill} on their sheet: give the skill to use.")
        raise Refused(message.format(name=helper.name, skill=context.game.sheet.label(skill)), field="skill")
    skill_terms(context, medic, skill)


def check_helper(context: RulesContext, medic: Medic, skill: str, patient: Character) -> None:
    """Refuse a helper who cannot act now."""
    if helper := helper_of(context, medic):
        vitals.require_active(helper, "by")
        if not helper.able:
            raise Refused(_("{name} is unconscious and cannot help.").format(name=helper.name), field="by")
        busy_with = vitals.patient_of(context, helper)
        rescuing_own_patient = busy_with is patient and patient.crisis_due_at is not None
        if busy_with and not rescuing_own_patient:
            message = _("{name} is already treating {patient}.")
            raise Refused(message.format(name=helper.name, patient=busy_with.name), field="by")
    check_skill(context, medic, skill)


def skilled(context: RulesContext, skill: str) -> list[tuple[int, Character]]:
    """Return a (skill, character) pair for everyone who has the skill and can act. The skill includes their penalty."""
    game = context.game
    found = []
    for character in context.world.characters.values():
        is_helpless = any(condition.no_turn and not condition.secret for condition in character.conditions)
        if character.able and not is_helpless and (value := game.sheet.value(character, skill)) is not None:
            found.append((value + game.sheet.penalty(character), character))
    return found


def allies(among: list[tuple[int, Character]], patient: Character) -> list[Character]:
    """Return the characters from a `skilled` list who are on the patient's side, the most skilled first.

    The patient is included, but comes after any other character of equal skill.
    """
    sides = {side for side in get_args(Side) if are_friends(side, patient.side)}
    friends = [pair for pair in among if pair[1].id == patient.id or pair[1].side in sides]
    return [character for _skill, character in sorted(friends, key=lambda pair: (-pair[0], pair[1].id == patient.id))]


def busy_until(context: RulesContext) -> dict[int | None, int]:
    """Return the time at which each helper's present treatment ends, by the helper's id."""
    return {
        character.treatment.helper: character.treatment.ends_at
        for character in context.world.characters.values()
        if character.treatment
    }


def at_hand(among: list[tuple[int, Character]], patient: Character) -> list[Character]:
    """Return the patient's `allies` who are in the same place as the patient: both in the scene, or both away."""
    return [character for character in allies(among, patient) if character.away == patient.away]


def choose_wound(context: RulesContext, patient: Character, number: int | None) -> Wound:
    """Return the wound to treat, or refuse. With no number, it is the most urgent treatable one, then the oldest."""
    game = context.game
    candidates: list[Wound] = [wound for wound in game.wounds.of(patient) if game.aid.is_wanted(wound)]
    candidates.sort(key=lambda wound: (wound.state != "unstable", -game.wounds.aid_urgency(patient, wound)))
    if number is not None:
        candidates = [context.wound(patient, number)]
        if not game.aid.is_wanted(candidates[0]):
            message = _("Wound #{number} of {name} is not unstable: it needs no first aid.")
            raise Refused(message.format(number=number, name=patient.name), field="wound")
    if not candidates:
        raise Refused(_("{name} has no unstable wound.").format(name=patient.name), field="wound")
    for wound in candidates:
        if game.aid.untreatable(patient, wound) is None:
            return wound
    raise Refused(game.aid.untreatable(patient, candidates[0]) or "", field="wound")


def chance_terms(context: RulesContext, patient: Character, number: int | None, medic: Medic) -> Terms:
    """Return the terms that add up to the chance of success of `give`. Raise the same refusals as `give`."""
    vitals.require_active(patient)
    check_helper(context, medic, context.game.aid.skill, patient)
    if patient.crisis_due_at is not None:
        vitals.require_retry(context, patient)
        return context.game.crisis.aid_terms(context, patient, medic)
    return context.game.aid.terms(context, choose_wound(context, patient, number), medic)


def give(context: RulesContext, patient: Character, number: int | None, medic: Medic) -> None:
    """Try to end the patient's crisis if they are in one, and otherwise give aid to a wound."""
    chance_terms(context, patient, number, medic)  # This raises every refusal.
    if patient.crisis_due_at is not None:
        context.game.crisis.give_aid(context, patient, medic)
    else:
        context.game.aid.give(context, patient, choose_wound(context, patient, number), medic)

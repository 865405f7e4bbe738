"""Giving aid, in every game: who may help, which wound, and whose skill counts."""

from typing import get_args

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import vitals
from sequelae.rules.context import RulesContext
from sequelae.rules.game import Terms, total
from sequelae.rules.state import Character, Medic, Side, Wound, are_friends


def helper_of(context: RulesContext, medic: Medic) -> Character | None:
    return context.world.characters.get(medic.helper) if medic.helper else None


def skill_terms(context: RulesContext, medic: Medic, skill: str) -> Terms:
    """The better of the helper's skill and what their equipment lends, with their penalty and the GM's modifier."""
    helper = helper_of(context, medic)
    options = medic.options
    lent = context.game.lent_skill(options)
    if "skill" in options:
        own = [("skill", options["skill"])]
    elif helper:
        own = [("skill", context.game.value(helper, skill) or 0)]
    elif lent:
        own = lent
    else:
        message = _("Say who helps, or give their skill ({skill}).")
        raise Refused(message.format(skill=context.game.value_label(skill)), field="skill")
    terms = max(lent, own, key=total) if lent else own
    extras = [("helper", context.game.penalty(helper) if helper else 0), ("modifier", options.get("modifier", 0))]
    return terms + [term for term in extras if term[1]]


def _unskilled(context: RulesContext, medic: Medic, skill: str) -> Character | None:
    """The helper, if it is their sheet that should give the skill and it does not."""
    helper = helper_of(context, medic)
    given = "skill" in medic.options or context.game.lent_skill(medic.options)
    return helper if helper and not given and context.game.value(helper, skill) is None else None


def missing_skill(context: RulesContext, medic: Medic, skill: str) -> str:
    """A warning, if the helper has lost the skill since they took the patient on."""
    if helper := _unskilled(context, medic, skill):
        return _("{name} no longer has {skill}, and rolls at 0").format(
            name=helper.name, skill=context.game.value_label(skill)
        )
    return ""


def check_skill(context: RulesContext, medic: Medic, skill: str) -> None:
    if helper := _unskilled(context, medic, skill):
        message = _("{name} has no {skill} on their sheet: give the skill to use.")
        raise Refused(message.format(name=helper.name, skill=context.game.value_label(skill)), field="skill")
    skill_terms(context, medic, skill)


def check_helper(context: RulesContext, medic: Medic, skill: str, patient: Character) -> None:
    """Refuse a helper who cannot act now."""
    if helper := helper_of(context, medic):
        vitals.require_active(helper, "by")
        if not helper.able:
            raise Refused(_("{name} is unconscious and cannot help.").format(name=helper.name), field="by")
        busy_with = vitals.patient_of(context, helper)
        reviving_own_patient = busy_with is patient and patient.heart_fails_at is not None
        if busy_with and not reviving_own_patient:
            message = _("{name} is already treating {patient}.")
            raise Refused(message.format(name=helper.name, patient=busy_with.name), field="by")
    check_skill(context, medic, skill)


def skilled(context: RulesContext, skill: str) -> list[tuple[int, Character]]:
    """Those who are able and have the skill, each with it as it stands."""
    game, able = context.game, (c for c in context.world.characters.values() if c.able)
    return [(value + game.penalty(c), c) for c in able if (value := game.value(c, skill)) is not None]


def allies(among: list[tuple[int, Character]], patient: Character) -> list[Character]:
    """Those of the skilled who are on the patient's side, the best first, and of equals another before the patient."""
    sides = {side for side in get_args(Side) if are_friends(side, patient.side)}
    friends = [pair for pair in among if pair[1].id == patient.id or pair[1].side in sides]
    return [c for _skill, c in sorted(friends, key=lambda pair: (-pair[0], pair[1].id == patient.id))]


def busy_until(context: RulesContext) -> dict[int | None, int]:
    """By helper, the moment when the treatment that they are giving ends."""
    return {c.treatment.helper: c.treatment.ends_at for c in context.world.characters.values() if c.treatment}


def at_hand(among: list[tuple[int, Character]], patient: Character) -> list[Character]:
    return [c for c in allies(among, patient) if c.away == patient.away]


def choose_wound(context: RulesContext, patient: Character, number: int | None) -> Wound:
    """That wound if it can be treated; by default the most urgent that can be, then the oldest."""
    game = context.game
    candidates: list[Wound] = game.wounds(patient, "unstable")
    candidates.sort(key=lambda wound: -game.aid_urgency(patient, wound))
    if number is not None:
        candidates = [context.wound(patient, number)]
        if candidates[0].state != "unstable":
            message = _("Wound #{number} of {name} is not unstable: it needs no first aid.")
            raise Refused(message.format(number=number, name=patient.name), field="wound")
    if not candidates:
        raise Refused(_("{name} has no unstable wound.").format(name=patient.name), field="wound")
    for wound in candidates:
        if game.untreatable(patient, wound) is None:
            return wound
    raise Refused(game.untreatable(patient, candidates[0]) or "", field="wound")


def chance_terms(context: RulesContext, patient: Character, number: int | None, medic: Medic) -> Terms:
    """The chance that `give` would have. It refuses what `give` would refuse."""
    vitals.require_active(patient)
    check_helper(context, medic, context.game.aid_skill, patient)
    if patient.heart_fails_at is not None:
        vitals.require_revivable(context, patient)
        return skill_terms(context, medic, context.game.aid_skill)
    return context.game.aid_terms(context, choose_wound(context, patient, number), medic)


def give(context: RulesContext, patient: Character, number: int | None, medic: Medic) -> None:
    terms = chance_terms(context, patient, number, medic)
    if patient.heart_fails_at is not None:
        vitals.revive(context, patient, helper_of(context, medic), terms)
    else:
        context.game.aid(context, patient, choose_wound(context, patient, number), medic)

"""Giving aid, in every game: who may help, which wound, and whose skill counts."""

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import vitals
from sequelae.rules.game import Terms
from sequelae.rules.scene import Scene
from sequelae.rules.state import Character, Help, Wound
from sequelae.rules.vocabulary import skill_label


def helper_of(scene: Scene, help: Help) -> Character | None:
    return scene.world.characters.get(help.helper) if help.helper else None


def skill_terms(scene: Scene, help: Help, skill: str) -> Terms:
    """The helper's skill (typed, lent by a medikit or on their sheet), their own penalty and the GM's modifier."""
    helper, options = helper_of(scene, help), help.options
    if "medikit" in options and "skill" in options:
        raise Refused(_("A medikit replaces the skill: give one or the other."), field="medikit")
    if "medikit" in options:
        terms = [("medikit", options["medikit"] * scene.game.tables.aid.medikit_step)]
    elif "skill" in options:
        terms = [("skill", options["skill"])]
    elif helper is None:
        message = _("Say who helps, or give their skill ({skill}).")
        raise Refused(message.format(skill=skill_label(skill)), field="skill")
    else:
        terms = [("skill", scene.game.value(helper, skill) or 0)]
    extras = [("helper", scene.game.penalty(helper) if helper else 0), ("modifier", options.get("modifier", 0))]
    return terms + [term for term in extras if term[1]]


def check_skill(scene: Scene, help: Help, skill: str) -> None:
    helper = helper_of(scene, help)
    if helper and not {"skill", "medikit"} & set(help.options) and scene.game.value(helper, skill) is None:
        message = _("{name} has no {skill} on their sheet: give the skill to use.")
        raise Refused(message.format(name=helper.name, skill=skill_label(skill)), field="skill")
    skill_terms(scene, help, skill)


def check_helper(scene: Scene, help: Help, skill: str, patient: Character) -> None:
    """Refuse a helper who cannot act now."""
    if helper := helper_of(scene, help):
        vitals.require_active(helper, "by")
        if not helper.able:
            raise Refused(_("{name} is unconscious and cannot help.").format(name=helper.name), field="by")
        busy_with = vitals.patient_of(scene, helper)
        reviving_own_patient = busy_with is patient and patient.heart_fails_at is not None
        if busy_with and not reviving_own_patient:
            message = _("{name} is already treating {patient}.")
            raise Refused(message.format(name=helper.name, patient=busy_with.name), field="by")
    check_skill(scene, help, skill)


def choose_wound(scene: Scene, patient: Character, number: int | None) -> Wound:
    """That wound if it can be treated; by default the gravest that can be, then the oldest."""
    game = scene.game
    candidates: list[Wound] = sorted(game.wounds(patient, "unstable"), key=lambda wound: -game.urgency(wound))
    if number is not None:
        candidates = [game.wound(patient, number)]
        if candidates[0].state != "unstable":
            message = _("Wound #{number} of {name} is not unstable: it needs no first aid.")
            raise Refused(message.format(number=number, name=patient.name), field="wound")
    if not candidates:
        raise Refused(_("{name} has no unstable wound.").format(name=patient.name), field="wound")
    for wound in candidates:
        if game.untreatable(patient, wound) is None:
            return wound
    raise Refused(game.untreatable(patient, candidates[0]) or "", field="wound")


def chance_terms(scene: Scene, patient: Character, number: int | None, help: Help) -> Terms:
    """The chance that `give` would have. It refuses what `give` would refuse."""
    vitals.require_active(patient)
    check_helper(scene, help, scene.game.aid_skill, patient)
    if patient.heart_fails_at is not None:
        vitals.require_revivable(scene, patient)
        return skill_terms(scene, help, scene.game.aid_skill)
    return scene.game.aid_terms(scene, choose_wound(scene, patient, number), help)


def give(scene: Scene, patient: Character, number: int | None, help: Help) -> None:
    terms = chance_terms(scene, patient, number, help)
    if patient.heart_fails_at is not None:
        vitals.revive(scene, patient, helper_of(scene, help), terms)
    else:
        scene.game.aid(scene, patient, choose_wound(scene, patient, number), help)

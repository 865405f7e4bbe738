"""Triage: which harm is most urgent, who is treated first, for which wound and by whom.

These functions also accept the views of an unsaved draft.
"""

from collections.abc import Iterable, Mapping

from sequelae.campaign.names import Ref
from sequelae.campaign.views.danger import Dangers, DangerView, dangers
from sequelae.campaign.views.reading import TableView, Views
from sequelae.campaign.views.remedy_odds import Supply
from sequelae.campaign.views.sheets import CharacterView, Ongoing, WoundView
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import aid, remedies, supplies, vitals
from sequelae.rules.clock import MINUTE
from sequelae.rules.game import Game
from sequelae.rules.state import are_friends
from sequelae.rules.supplies import RemedyKind
from sequelae.rules.terms import total
from sequelae.text import fold
from sequelae.value import Value


class Helpers(Value):
    """The characters who could treat a patient, and the id of the best of them."""

    choices: dict[int, str]
    """Each helper's name and present skill, by id, the most skilled first."""
    best: int | None


def needs_aid(character: CharacterView) -> bool:
    return character.crisis_due_in is not None or any(wound.treatable for wound in character.wounds)


def _must_wait(character: CharacterView) -> bool:
    """Tell whether the character has an unstable wound that nobody is treating, and that nobody can treat yet."""
    unstable = character.active and any(wound.state == "unstable" for wound in character.wounds)
    return unstable and character.treatment_ends_in is None and not needs_aid(character)


def require_treatable(views: Views, patient: Ref, wound: int | None = None) -> None:
    """Refuse, with the reason, if the patient cannot be given first aid now for that wound, or for any."""
    with views.now() as context:
        character = context.active(patient)
        if character.crisis_due_at is None:
            aid.choose_wound(context, character, wound)
        else:
            vitals.require_retry(context, character)


def wounds_by_urgency(patient: CharacterView) -> list[WoundView]:
    """Return the wounds that can be treated now: the unstable ones first, by urgency and then by age."""
    treatable = (wound for wound in patient.wounds if wound.treatable)
    return sorted(treatable, key=lambda wound: (wound.state != "unstable", -wound.aid_urgency))


def worth_ranking(characters: Iterable[CharacterView]) -> list[int]:
    """Return the ids of the characters whose danger is worked out for triage. A crowd of foes would take too long."""
    return [character.id for character in characters if character.side != "foe" or character.crisis_due_in is not None]


def _friends_in_need(everyone: Iterable[CharacterView]) -> list[CharacterView]:
    return [
        character
        for character in everyone
        if are_friends(character.side, "party") and (needs_aid(character) or _must_wait(character))
    ]


def first_to_treat(table: TableView, selected: CharacterView | None, found: Dangers) -> CharacterView | None:
    """Return the patient to treat first, or None.

    A character in a crisis comes first, then the selected character if they need aid, then the most urgent.
    Friends of the party come before anyone else, because just after an attack the selected character is usually the
    enemy who was hit. If the selected character cannot be treated again yet, the result is None, so that a second
    attempt does not go to another patient by mistake.
    """
    friends = _friends_in_need(table.acting_order)
    waiting = {friend.id: friend for friend in friends if needs_aid(friend)}
    if not friends or (not waiting and selected and needs_aid(selected)):
        waiting = {character.id: character for character in table.acting_order if needs_aid(character)}

    def urgency(character: CharacterView) -> tuple[object, ...]:
        gravest = max((wound.urgency for wound in character.wounds if wound.treatable), default=0)
        return character.crisis_due_in is not None, found[character.id].rank if character.id in found else (), gravest

    first = max(waiting.values(), key=urgency, default=None)
    if first is None or selected is None or first.crisis_due_in is not None:
        return first
    if _must_wait(selected) and (not friends or are_friends(selected.side, "party")):
        return None
    return waiting.get(selected.id, first)


def _has_no_wound(character: CharacterView) -> bool:
    """Return whether a character who is in play has neither an open wound nor a crisis."""
    is_healed = all(wound.state == "healed" for wound in character.wounds)
    return character.active and is_healed and character.crisis_due_in is None


def _nothing_to_treat(game: Game, character: CharacterView) -> str:
    """Return the words that say why a character who has no open wound gets no treatment."""
    if character.sequelae and not game.surgery:
        return _("{name} has no wound to treat, and this game has no surgery for a sequela.").format(
            name=character.name
        )
    return _("{name} has no wound to treat.").format(name=character.name)


def next_patient(views: Views, selected: CharacterView | None = None) -> CharacterView:
    """Return the patient that `first_to_treat` chooses. Refuse, with the reason, if there is none."""
    table = views.table(healed=False)
    found = dangers(views, worth_ranking(filter(needs_aid, table.characters)))
    if patient := first_to_treat(table, selected, found):
        return patient
    friends = _friends_in_need(table.acting_order)
    if selected and not friends and _has_no_wound(selected):
        raise Refused(_nothing_to_treat(views.game(), selected))
    if selected and (not friends or selected.id in [friend.id for friend in friends]):
        require_treatable(views, selected.id)
    if friends:
        require_treatable(views, friends[0].id)
    raise Refused(_("Nobody needs first aid."))


def _helpers(
    skill: str, patient: CharacterView, candidates: Iterable[CharacterView], lent: Mapping[int, int] | None = None
) -> Helpers:
    """Rank the candidates by a skill. The best is the most skilled who is awake and on the patient's side.

    Between equals, someone other than the patient is preferred. A neutral patient is tended by the party.
    `lent` holds the skill that a kit gives to a candidate, by id. It counts if it is better than their own.
    """
    everyone = list(candidates)
    skills = {
        helper.id: stat.effective for helper in everyone if (stat := helper.stat(skill)) and stat.effective is not None
    }
    for helper_id, with_kit in (lent or {}).items():
        skills[helper_id] = max(with_kit, skills.get(helper_id, with_kit))

    def rank(helper: CharacterView) -> tuple[bool, int, bool, bool]:
        return helper.id not in skills, -skills.get(helper.id, 0), helper.id == patient.id, helper.npc

    ranked = sorted(everyone, key=rank)
    side = "party" if patient.side == "neutral" else patient.side
    allies = [
        helper
        for helper in ranked
        if helper.id in skills and (helper.id == patient.id or are_friends(helper.side, side))
    ]
    return Helpers(
        {
            helper.id: f"{helper.name} ({skills[helper.id]})" if helper.id in skills else helper.name
            for helper in ranked
        },
        min(allies, key=lambda ally: not ally.able).id if allies else None,
    )


def first_aiders(game: Game, table: TableView, patient: CharacterView, danger: DangerView | None) -> Helpers:
    """Return who is free to give first aid. The helper named in `danger`, if free, is marked as the best."""
    free = [
        helper
        for helper in table.acting_order
        if helper.able and helper.away == patient.away and helper.treating in (None, patient.name)
    ]
    kits = [(helper, kit) for helper in free if (kit := aid.carried_kit(game, [helper, patient]))]
    lent = {helper.id: total(game.aid.lent_skill(kit.options)) + helper.penalty for helper, kit in kits}
    helpers = _helpers(game.aid.skill, patient, free, lent)
    sure = {helper.id: f"{helper.name} ({kit.name})" for helper, kit in kits if game.aid.needs_no_roll(kit.options)}
    helpers = Helpers(helpers.choices | sure, helpers.best)
    return Helpers(helpers.choices, danger.helper_id) if danger and danger.helper_id in helpers.choices else helpers


def doctors(game: Game, table: TableView, patient: CharacterView) -> Helpers:
    """Return who could be the patient's doctor. The present doctor is marked as the best while they have the skill."""
    helpers = _helpers(game.care.skill or "", patient, (helper for helper in table.acting_order if helper.active))
    kept = patient.care.level in game.care.doctored_levels and not patient.care_warning
    return Helpers(helpers.choices, patient.care.helper) if kept else helpers


def treaters(game: Game, table: TableView, patient: CharacterView) -> Helpers:
    """Return who is free to try the remedy for one of the patient's complications."""
    free = (helper for helper in table.acting_order if helper.able and not helper.treating)
    return _helpers(remedies.doctors_skill(game), patient, free)


def complicated_wounds(patient: CharacterView) -> list[WoundView]:
    """Return the stable wounds that have a complication: those whose complication is grave first, then by urgency."""
    found = [wound for wound in patient.wounds if wound.state == "stable" and wound.complication]
    return sorted(found, key=lambda wound: (not (wound.complication and wound.complication.grave), -wound.urgency))


def wound_to_remedy(views: Views, patient: int) -> int | None:
    """Return the number of the wound whose complication is to be treated first, or None if none can be treated now."""
    with views.now() as context:
        try:
            return remedies.choose_wound(context, context.active(patient), None).number
        except Refused:
            return None


def carried_supplies(holders: Iterable[CharacterView], planned: str, remedy: RemedyKind | None = None) -> list[Supply]:
    """Return what the holders could use up in a remedy, the most fitting first. That is any item but ammunition.

    `planned` is the supply that the care plan names. An item that several of them carry is listed for the first.
    """
    found: dict[str, Supply] = {}
    for holder in holders:
        ammunition = {fold(weapon.ammunition) for weapon in holder.weapons}
        for item in holder.items:
            if item.count and fold(item.name) not in ammunition:
                found.setdefault(fold(item.name), Supply(item.name, item.count, holder.name))
    return sorted(found.values(), key=lambda supply: supplies.rank(supply.name, planned, remedy))


def surgeons(game: Game, table: TableView, patient: CharacterView) -> Helpers:
    """Return who is free to operate on the patient."""
    free = (helper for helper in table.acting_order if helper.able and not helper.treating and helper.id != patient.id)
    return _helpers(game.care.skill or "", patient, free)


class Emergency(Value):
    """Harm that goes on until someone acts, and the character who suffers it."""

    character: CharacterView
    harm: Ongoing


def _urgency(emergency: Emergency, dangers: Dangers) -> tuple[object, ...]:
    """Return a sort key, higher for more urgent. A slow exposure, such as cold, comes after bleeding."""
    character = emergency.character
    harm = emergency.harm
    damage_a_second = harm.damage / harm.every if harm.is_exposure else 0
    danger = dangers.get(character.id)
    wounds = [wound for wound in character.wounds if wound.state == "unstable"]
    return (
        character.known == "all",  # A player's own characters. The GM knows all about everyone.
        harm.is_crisis,
        not character.npc,
        -(character.crisis_due_in or 0) if harm.is_crisis else 0,
        damage_a_second if harm.every < MINUTE else 0,
        harm.kind == "loss",
        damage_a_second,
        danger.rank if danger else (),
        max((wound.urgency for wound in wounds), default=0),
    )


def emergencies(table: TableView, dangers: Dangers) -> list[Emergency]:
    """Return all ongoing harm, with the viewer's own characters first, then by urgency.

    An enemy who is out of the fight is listed only if they are in a crisis.
    """
    found = [
        Emergency(character, harm)
        for character in table.acting_order
        for harm in character.ongoing
        if harm.is_crisis or not character.beaten
    ]
    return sorted(found, key=lambda emergency: _urgency(emergency, dangers), reverse=True)


def first_to_release(table: TableView, selected: CharacterView | None, dangers: Dangers) -> CharacterView | None:
    """Return the selected character if they suffer an exposure, or else whoever suffers the most urgent one."""
    urgent = [emergency.character for emergency in emergencies(table, dangers) if emergency.harm.is_exposure]
    candidates = [selected, *urgent, *table.acting_order]
    return next(
        (character for character in candidates if character and any(harm.is_exposure for harm in character.ongoing)),
        None,
    )

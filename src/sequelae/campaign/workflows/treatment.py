"""Who is treated first, for which wound, and by whom. It all works on a draft's views too."""

from collections.abc import Iterable

from sequelae.campaign.names import Ref
from sequelae.campaign.views.danger import Dangers, DangerView, dangers
from sequelae.campaign.views.reading import TableView, Views
from sequelae.campaign.views.sheets import CharacterView, WoundView
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import aid, vitals
from sequelae.rules.game import Game
from sequelae.rules.state import are_friends
from sequelae.value import Value


class Helpers(Value):
    """Those who could treat a patient."""

    choices: dict[int, str]
    """The most skilled first, each named with their skill as it stands."""
    best: int | None


def needs_aid(character: CharacterView) -> bool:
    return character.heart_fails_in is not None or any(wound.treatable for wound in character.wounds)


def _must_wait(character: CharacterView) -> bool:
    """They have an unstable wound, which nobody is treating and nobody can yet."""
    unstable = character.active and any(wound.state == "unstable" for wound in character.wounds)
    return unstable and character.treatment_ends_in is None and not needs_aid(character)


def require_treatable(views: Views, patient: Ref, wound: int | None = None) -> None:
    """Refuse, with the reason, if nobody could give them first aid now: for that wound, or else for any."""
    with views.now() as context:
        character = context.active(patient)
        if character.heart_fails_at is None:
            aid.choose_wound(context, character, wound)
        else:
            vitals.require_revivable(context, character)


def wounds_by_urgency(patient: CharacterView) -> list[WoundView]:
    """Those that can be treated now: the most urgent, then the oldest."""
    return sorted((wound for wound in patient.wounds if wound.treatable), key=lambda wound: -wound.aid_urgency)


def worth_ranking(characters: Iterable[CharacterView]) -> list[int]:
    """The ids of those whose danger sets the order of aid. That of a crowd of fallen foes would be slow to work out."""
    return [c.id for c in characters if c.side != "foe" or c.heart_fails_in is not None]


def _friends_in_need(everyone: Iterable[CharacterView]) -> list[CharacterView]:
    return [c for c in everyone if are_friends(c.side, "party") and (needs_aid(c) or _must_wait(c))]


def first_to_treat(table: TableView, selected: CharacterView | None, found: Dangers) -> CharacterView | None:
    """Whoever's heart has stopped, or else the selected character if they need aid, or else the most urgent.

    Only when no friend needs it is that anyone else: after a blow, the one selected is the enemy who took it.
    It is nobody while aid for the selected character must wait, so that a second try never turns to another patient.
    """
    friends = _friends_in_need(table.acting_order)
    waiting = {friend.id: friend for friend in friends if needs_aid(friend)}
    if not friends or (not waiting and selected and needs_aid(selected)):
        waiting = {character.id: character for character in table.acting_order if needs_aid(character)}

    def urgency(character: CharacterView) -> tuple[object, ...]:
        gravest = max((wound.urgency for wound in character.wounds if wound.treatable), default=0)
        return character.heart_fails_in is not None, found[character.id].rank if character.id in found else (), gravest

    first = max(waiting.values(), key=urgency, default=None)
    if first is None or selected is None or first.heart_fails_in is not None:
        return first
    if _must_wait(selected) and (not friends or are_friends(selected.side, "party")):
        return None
    return waiting.get(selected.id, first)


def next_patient(views: Views, selected: CharacterView | None = None) -> CharacterView:
    """The `first_to_treat`. If there is nobody, it refuses with the reason."""
    table = views.table(healed=False)
    found = dangers(views, worth_ranking(filter(needs_aid, table.characters)))
    if patient := first_to_treat(table, selected, found):
        return patient
    friends = _friends_in_need(table.acting_order)
    if selected and (not friends or selected.id in [friend.id for friend in friends]):
        require_treatable(views, selected.id)
    if friends:
        require_treatable(views, friends[0].id)
    raise Refused(_("Nobody needs first aid."))


def _helpers(skill: str, patient: CharacterView, candidates: Iterable[CharacterView]) -> Helpers:
    """The best is the most skilled on the patient's side who is awake, and of equals another than the patient.

    A neutral has no side: if the GM has them tended, it is by the party.
    """
    everyone = list(candidates)
    skills = {c.id: stat.effective for c in everyone if (stat := c.stat(skill)) and stat.effective is not None}
    ranked = sorted(everyone, key=lambda c: (c.id not in skills, -skills.get(c.id, 0), c.id == patient.id, c.npc))
    side = "party" if patient.side == "neutral" else patient.side
    allies = [c for c in ranked if c.id in skills and (c.id == patient.id or are_friends(c.side, side))]
    return Helpers(
        {c.id: f"{c.name} ({skills[c.id]})" if c.id in skills else c.name for c in ranked},
        min(allies, key=lambda ally: not ally.able).id if allies else None,
    )


def first_aiders(game: Game, table: TableView, patient: CharacterView, danger: DangerView | None) -> Helpers:
    """The best is the one whom the patient's danger names."""
    free = (c for c in table.acting_order if c.able and c.away == patient.away and c.treating in (None, patient.name))
    helpers = _helpers(game.aid_skill, patient, free)
    return Helpers(helpers.choices, danger.helper_id) if danger and danger.helper_id in helpers.choices else helpers


def doctors(game: Game, table: TableView, patient: CharacterView) -> Helpers:
    """A patient who has a doctor keeps them, unless they have lost the skill."""
    helpers = _helpers(game.care_skill or "", patient, (c for c in table.acting_order if c.active))
    kept = patient.care.level in game.doctored_levels and not patient.care_warning
    return Helpers(helpers.choices, patient.care.helper) if kept else helpers


def surgeons(game: Game, table: TableView, patient: CharacterView) -> Helpers:
    free = (c for c in table.acting_order if c.able and not c.treating and c.id != patient.id)
    return _helpers(game.care_skill or "", patient, free)

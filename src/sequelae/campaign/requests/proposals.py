"""What a player may propose, and with which fields.

A proposal is checked in the player's own world, and against none of an NPC's numbers, so that a refusal tells them
nothing. It leaves here with ids in place of names, which on the whole world could mean someone hidden.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sequelae.campaign.access.rights import able, own_character
from sequelae.campaign.actions import (
    NOTES,
    WORN,
    Action,
    AddCharacter,
    Attack,
    Batch,
    EditArmour,
    GiveAid,
    NextTurn,
    Release,
    SetCare,
    care_level_field,
    exposure_field,
)
from sequelae.campaign.actions.base import Raw
from sequelae.campaign.actions.care import WOUND_NUMBER
from sequelae.campaign.actions.characters import detail_fields
from sequelae.campaign.actions.gear import find_gear
from sequelae.campaign.context import CampaignContext
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import attacks
from sequelae.rules.fields import DESCRIPTION, MODIFIER, SKILL, Field, find_field, parse_values
from sequelae.rules.game import Game, Terms
from sequelae.rules.game_fields import location_field
from sequelae.rules.state import Character
from sequelae.text import shortened
from sequelae.value import Value, replace


class Proposal(Value):
    kind: str
    character: Character | None
    action: Action
    chance: Terms | None = None
    """Their own, where it owes nothing to a hidden number."""
    played: bool = False
    """It has been played in the player's world, and what follows from it there owes nothing to one either."""


@contextmanager
def _unless_unskilled() -> Iterator[None]:
    """A skill that no sheet gives is for the GM to type, so the lack of it refuses no proposal."""
    try:
        yield
    except Refused as refusal:
        if refusal.field != SKILL.key:
            raise


def player_fields(game: Game, kind: str) -> list[Field]:
    """The game's options that a player may set, in a request of that kind: no skill, no damage, no GM's modifier."""
    fields: Iterable[Field] = {"aid": game.aid_fields, "care": game.care_fields}.get(kind, ())
    if kind == "attack" and game.combat:
        fields = [*(item for item in game.attack_fields if item.kind != "number"), *game.combat.fields]
    return [item for item in fields if item.key not in (SKILL.key, MODIFIER.key)]


def _for_the_gm(key: str, label: str) -> Refused:
    return Refused(_("Only the GM can set this: {field}.").format(field=shortened(label)), field=key)


def _options(game: Game, kind: str, raw: Raw) -> dict[str, Any]:
    given = {key: value for key, value in raw.items() if value is not False and value not in (None, "", [])}
    allowed = [item for item in player_fields(game, kind) if item.key in given]
    for key in given.keys() - {item.key for item in allowed}:
        known = find_field(key, (*game.weapon_fields, *game.attack_fields, SKILL, MODIFIER))
        raise _for_the_gm(key, _(known.label) if known else key)
    return parse_values(allowed, given)


def _anyone_of_theirs(context: CampaignContext, preferred: Character | None) -> Character:
    own = [one for one in context.world.on_table if context.viewer.owns(one)]
    if not own:
        raise Refused(_("You have no character in play."))
    return able(min(own, key=lambda one: (not one.able, one is not preferred)))


def _attack(context: CampaignContext, action: Attack) -> Proposal:
    if action.attacker is None:
        raise Refused(_("Say who attacks."), field="attacker")
    game, attacker = context.game, able(own_character(context, action.attacker))
    if action.defend:
        raise _for_the_gm("defend", _("Defence"))
    description = DESCRIPTION.require(action.description)
    if action.weapon is None and not attacker.weapons:  # The GM says what they strike with.
        targets, location = action.aimed(context)
        action = Attack([one.id for one in targets], _options(game, "attack", action.options), attacker.id)
        return Proposal("attack", attacker, replace(action, location=location, description=description))
    weapon = attacker.weapons[0] if action.weapon is None else find_gear(context, "weapons", action.weapon, attacker)
    beyond = {key: value for key, value in action.options.items() if value != weapon.options.get(key)}
    action = replace(action, attacker=attacker.id, weapon=weapon.id, options=_options(game, "attack", beyond))
    targets, blow = action.prepare(context)
    action = replace(action, targets=[one.id for one in targets], location=blow.location, description=description)
    with _unless_unskilled():
        return Proposal("attack", attacker, action, attacks.attack_terms(game, attacker, blow))
    return Proposal("attack", attacker, action)


def _aid(context: CampaignContext, action: GiveAid) -> Proposal:
    patient = context.active(action.character)
    helper = _anyone_of_theirs(context, None) if action.by is None else able(own_character(context, action.by))
    options = _options(context.game, "aid", action.options)
    if patient.npc:  # Their wounds are not the players' to know.
        return Proposal("aid", helper, GiveAid(patient.id, helper.id, options))
    action = GiveAid(patient.id, helper.id, options, WOUND_NUMBER.parse(action.wound))
    with _unless_unskilled():
        return Proposal("aid", helper, action, action.terms(context))
    return Proposal("aid", helper, action)


def _release(context: CampaignContext, action: Release) -> Proposal:
    game, victim = context.game, context.active(action.character)
    helper = _anyone_of_theirs(context, victim)
    location = location_field(game, game.body(victim)).parse(action.location)
    action = Release(victim.id, exposure_field(game, required=False).parse(action.type), location)
    action.apply(context)
    return Proposal("release", helper, action)


def _care(context: CampaignContext, action: SetCare) -> Proposal:
    game, patient = context.game, context.active(own_character(context, action.character).id)
    doctor = None if action.by is None else context.active(action.by, "by")
    level, options = care_level_field(game).require(action.level), _options(game, "care", action.options)
    action = SetCare(patient.id, level, doctor.id if doctor else None, options)
    if doctor is None or context.viewer.owns(doctor) or (doctor.id == patient.care.helper and not doctor.npc):
        with _unless_unskilled():
            action.apply(context)
            return Proposal("care", patient, action, played=True)
    return Proposal("care", patient, action)


def _armour(context: CampaignContext, action: EditArmour, wearer: Character) -> Proposal:
    piece = find_gear(context, "armour", action.item, able(wearer))
    action = EditArmour(wearer.id, piece.id, {"worn": WORN.require(action.values["worn"])})
    action.apply(context)
    return Proposal("armour", wearer, action)


def _sheet(context: CampaignContext, action: AddCharacter) -> Proposal:
    if any(one.active and context.viewer.owns(one) for one in context.world.on_table):
        raise Refused(_("You already have a character."))
    for word, value in action.values.items():
        detail = find_field(word, detail_fields(context.game))
        if detail and detail.key not in (NOTES.key, "body") and value not in (None, "", False):
            raise _for_the_gm(word, _(detail.label))
    known = set(context.world.characters)
    AddCharacter(action.name, action.values).apply(context)
    made = next(one for key, one in context.world.characters.items() if key not in known)
    values = {**made.attributes, **made.skills, "notes": made.notes}
    body = {} if "body" in values else {"body": made.body}
    return Proposal("sheet", None, AddCharacter(made.name, values | body))


def proposal(context: CampaignContext, action: Action, actor: int | None) -> Proposal:
    """`actor` is the character whose turn it is. It may change the context, which is never saved."""
    if context.viewer.gm or context.viewer.characters is None:
        raise Refused(_("Only a player makes requests."))
    match action:
        case Batch(actions=[only]):
            return proposal(context, only, actor)
        case Batch():
            raise Refused(_("Propose it for one character at a time."), field="name")
        case Attack():
            return _attack(context, action)
        case GiveAid():
            return _aid(context, action)
        case Release():
            return _release(context, action)
        case SetCare():
            return _care(context, action)
        case EditArmour() if action.owner is not None and set(action.values) == {"worn"}:
            return _armour(context, action, own_character(context, action.owner))
        case AddCharacter():
            return _sheet(context, action)
        case NextTurn():
            if context.world.fight_started_at is None:
                raise Refused(_("No fight is going on."))
            acting = context.world.characters.get(actor or 0)
            if acting is None or not context.viewer.owns(acting):
                raise Refused(_("It is not your turn."))
            return Proposal("turn", acting, NextTurn())
    raise Refused(_("Only the GM can do that."))

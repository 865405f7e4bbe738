"""Checking the values of a player's request against an action's inputs, and putting them into words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from sequelae.campaign.actions.inputs import CharacterOption, DeclaredInput, FieldInput, GameOptions, Group, Subject
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import _, labelled
from sequelae.rules.fields import MODIFIER, SKILL, Field, RawValues, Values, find_field, parse_values
from sequelae.rules.game import Game
from sequelae.rules.state import Character
from sequelae.rules.wording.descriptions import options_text
from sequelae.text import shortened

Given = Iterable[tuple[DeclaredInput, object]]
"""The inputs of an action, each with its value."""


def left_to_the_gm(key: str, label: str) -> Refused:
    """Return the refusal of a value that a player may not set."""
    return Refused(_("Only the GM can set this: {field}.").format(field=shortened(label)), field=key)


@contextmanager
def unless_unskilled() -> Iterator[None]:
    """Ignore a refusal that is caused by a missing skill.

    The GM can type in a skill value when accepting the request, so the player may still propose the action.
    """
    try:
        yield
    except Refused as refusal:
        if refusal.field != SKILL.key:
            raise


def _is_set(value: object) -> bool:
    return value is not False and value not in (None, "", [])


def checked_options(game: Game, allowed: Iterable[Field], raw: RawValues) -> Values:
    """Return the checked values that a player has set. Refuse a value for any field that is not allowed."""
    given = {key: value for key, value in raw.items() if _is_set(value)}
    fields = [field for field in allowed if field.key in given]
    for key in given.keys() - {field.key for field in fields}:
        known = find_field(key, (*game.harm.weapon_fields, *game.harm.attack_fields, SKILL, MODIFIER))
        raise left_to_the_gm(key, _(known.label) if known else key)
    return parse_values(fields, given)


def _refs(value: object) -> list[Ref]:
    """Return the characters that the value of an input names: none, one or several."""
    if isinstance(value, Ref):
        return [value]
    return list(value) if isinstance(value, Sequence) else []


def checked_values(
    context: CampaignContext, given: Given, actor: Character, options: Iterable[Field]
) -> tuple[dict[str, object], list[Character]]:
    """Return the checked value of each input, and the characters that they name.

    `options` are those of the game's options that the player may set.
    """
    game = context.game
    values: dict[str, object] = {}
    named: list[Character] = []
    for declared, raw in given:
        match declared.input:
            case Subject() | CharacterOption():
                if isinstance(declared.input, Subject):
                    characters = [context.own_character(ref, able=True) for ref in _refs(raw)]
                else:
                    characters = [context.character(ref, declared.name) for ref in _refs(raw)]
                ids = [character.id for character in characters]
                values[declared.name] = ids if declared.repeated else next(iter(ids), None)
                named += characters
            case FieldInput(gm_only=True) as secret if _is_set(raw):
                field = secret.field_for(game, actor)
                raise left_to_the_gm(field.key, _(field.label))
            case FieldInput(gm_only=False, convert=None) as single:
                values[declared.name] = single.field_for(game, actor).parse(raw)
            case GameOptions() if isinstance(raw, Mapping):
                values[declared.name] = checked_options(game, options, raw)
            case Group(members=members) if isinstance(raw, Mapping):
                allowed = [member.field_for(game, actor) for member in members if not member.gm_only]
                values[declared.name] = checked_options(game, allowed, raw)
    return values, named


def values_text(context: CampaignContext, given: Given, actor: Character | None) -> str:
    """Put the values of an action's inputs into words, as in "Metres 4, Location: head"."""
    game = context.game
    parts = []
    for declared, value in given:
        match declared.input:
            case CharacterOption(label=label) if _refs(value):
                parts.append(labelled(_(label), ", ".join(map(context.seen_name, _refs(value)))))
            case FieldInput(convert=None) as single if _is_set(value):
                field = single.field_for(game, actor)
                parts.append(options_text((field,), {field.key: value}))
            case GameOptions(fields_of=fields_of) if isinstance(value, Mapping):
                parts.append(options_text(fields_of(game), value))
            case Group(members=members) if isinstance(value, Mapping):
                parts.append(options_text([member.field_for(game, actor) for member in members], value))
    return ", ".join(filter(None, parts))

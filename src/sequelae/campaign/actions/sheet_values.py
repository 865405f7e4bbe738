"""The fields of a character's sheet, and how typed values are checked and written to it."""

import re
from collections.abc import Iterable
from typing import Literal, cast

from sequelae.campaign.actions.edits import check_unchanged, edit
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits, possessions, tracks
from sequelae.rules.body import Body
from sequelae.rules.fields import (
    MONEY,
    NAME,
    XP,
    ChoiceField,
    Field,
    FlagField,
    NumberField,
    RawValues,
    find_field,
    line_field,
    notes_field,
)
from sequelae.rules.game import Game
from sequelae.rules.game_fields import body_field, skill_field
from sequelae.rules.parts.combat import DEFENCES
from sequelae.rules.registry import games
from sequelae.rules.skills import value_key
from sequelae.rules.state import Character, Exposure, Piece, Sequela, Wound
from sequelae.rules.vocabulary import NO_DEFENCE, SIDES, SKILLS, find_key, skill_label
from sequelae.rules.wording.descriptions import Changes, xp_text
from sequelae.text import fold, fold_key
from sequelae.value import replace


class PronounsField(ChoiceField):
    """A character's pronouns, which may be typed in full, as in `she/her`. An empty value means none."""

    def parse(self, raw: object) -> str:
        return super().parse(raw) or ""

    def _read(self, raw: object) -> str | None:
        return super()._read(str(raw).partition("/")[0].strip())


class UsualDefenceField(ChoiceField):
    """A character's usual defence. An empty value and the word `none` both mean that they have none."""

    def parse(self, raw: object) -> str:
        return "" if find_key(str(raw), {NO_DEFENCE: N_("no defence")}) else super().parse(raw) or ""


USUAL_DEFENCE = UsualDefenceField("usual_defence", N_("Usual defence"), choices=DEFENCES, hint=N_("no defence"))
PRONOUNS = PronounsField("pronouns", N_("Pronouns"), choices={"she": N_("she"), "he": N_("he"), "they": N_("they")})
NPC = FlagField("npc", N_("NPC"), default=False)
HIDDEN = FlagField("hidden", N_("Hidden"), default=False)
INTRODUCTION = line_field("introduction", N_("Introduction"), hint=N_("players read it"))
NOTES = notes_field("notes", N_("Notes"))
SECRET = notes_field("secret", N_("GM-only notes"))
SIDE = ChoiceField("side", N_("Side"), default="foe", choices=SIDES)
AWAY = FlagField("away", N_("Away"), default=False)
DETAILS = (NAME, NPC, HIDDEN, NOTES, SECRET)


def detail_fields(game: Game) -> tuple[Field, ...]:
    """Return the fields of a sheet that are neither attributes nor skills."""
    of_the_game: list[Field] = [body_field(game), *wealth_fields(game), *defence_fields(game), *game.sheet.lists]
    return (*DETAILS, SIDE, AWAY, PRONOUNS, INTRODUCTION, *of_the_game)


def defence_fields(game: Game) -> list[ChoiceField]:
    """Return the field of the usual defence, or nothing in a game that has no defences."""
    defences = game.combat.defences
    return [replace(USUAL_DEFENCE, choices=defences)] if defences else []


def means_usual_defence(game: Game, word: str, raw: object, character: Character | None) -> bool:
    """Tell whether a value given as `defence` is the usual defence, and not an attribute or a skill of that name."""
    if not defence_fields(game) or fold(word) not in ("defence", "defense"):
        return False
    text = "" if raw is None else str(raw).strip()
    if text:
        return text[0].isalpha()
    skills = character.skills if character else ()
    return not find_field(word, game.sheet.fields) and fold(word) not in map(fold, skills)


def wealth_fields(game: Game) -> list[NumberField]:
    """Return the fields of money and experience, without any whose key the game has for an attribute of its own."""
    taken = {field.key for field in game.sheet.fields}
    return [field for field in (MONEY, XP) if field.key not in taken]


def add_wealth(game: Game, character: Character, money: int, xp: int) -> None:
    """Add to a character's money and experience. A game's own attribute of that key takes the place of either."""
    old_maximum = game.sheet.max_points(character)
    for field, amount in ((MONEY, money), (XP, xp)):
        if field in wealth_fields(game):
            _set_wealth(game, character, {field.key: f"+{amount}"}, {})
        elif amount:
            present = game.sheet.base_value(character, field.key) or 0
            set_numbers(game, character, {field.key: present + amount}, {})
    tracks.keep_lost_points(game, character, old_maximum)


def _set_wealth(game: Game, character: Character, values: RawValues, expected: RawValues) -> Changes:
    """Set money and experience, and return the changes. Text that starts with a sign adds or subtracts."""
    changes: Changes = {}
    for field in wealth_fields(game):
        raw = values.get(field.key)
        if not (isinstance(raw, str) and re.match(r"\s*[+−-]", raw)):
            changes |= edit(character, (field,), values, expected)
            continue
        change = replace(field, minimum=-field.maximum).require(raw)
        old = character.money if field is MONEY else character.xp
        if field is MONEY:
            possessions.add_money(game, character, change)
        elif old + change < 0:
            message = _("{name} has {money}, and this takes {amount}.")
            words = message.format(name=character.name, money=xp_text(old), amount=xp_text(-change))
            raise Refused(words, field=field.key)
        else:
            character.xp = field.require(old + change)
        if change:
            changes[field.key] = [old, old + change]
    return changes


def _set_lists(game: Game, character: Character, values: RawValues, expected: RawValues) -> Changes:
    """Replace the lists that `values` names, and return the changes. An empty value empties the list."""
    changes: Changes = {}
    for field in game.sheet.lists:
        if field.key not in values:
            continue
        old = character.lists.get(field.key, [])
        check_unchanged(field, expected, old)
        chosen = field.parse(values[field.key]) or []
        new = [key for key in field.choices if key in chosen]
        if new != old:
            character.lists = {key: held for key, held in {**character.lists, field.key: new}.items() if held}
            changes[field.key] = [",".join(old), ",".join(new)]
    return changes


def _is_score(raw: object) -> bool:
    """Return whether a typed value is a whole number or a percentage."""
    return bool(re.fullmatch(r"[0-9]+ ?%?", str(raw)))


def values_by_key(game: Game, values: RawValues, character: Character | None) -> dict[str, object]:
    """Return the values under their keys, whether a key, a label or an alias named them."""
    keyed: dict[str, object] = {}
    details = detail_fields(game)
    for typed, raw in values.items():
        word = USUAL_DEFENCE.key if means_usual_defence(game, typed, raw, character) else typed
        known = next((item for item in (*details, *game.sheet.fields) if item.key == word), None)
        if known and known.kind == "choice" and _is_score(raw):  # A game may have an attribute called Body.
            known = find_field(word, game.sheet.fields) or known
        detail = None if known or word in SKILLS else find_field(word, details)
        is_a_skill = character is not None and word in character.skills
        if detail and (is_a_skill or ((detail.kind == "choice" or detail is INTRODUCTION) and _is_score(raw))):
            detail = None
        key = known.key if known else detail.key if detail else value_key(game, word, character)
        if any(fold_key(key) == fold_key(other) for other in keyed):
            raise Refused(_("{field} is given twice.").format(field=game.sheet.label(key)), field=key)
        keyed[key] = raw
    return keyed


def _refuse_foreign(game: Game, key: str) -> None:
    """Refuse a key that is a vital attribute of another published game, instead of storing it as a new skill."""
    if key in SKILLS:
        return  # No game has such an attribute, and asking them would import them all.
    for other in games().values():
        if game.is_published and other.id != game.id and fold(key) in other.sheet.vital_keys:
            message = _("{option} belongs to {other}. This campaign plays {game}, which here takes {options}.")
            options = ", ".join(item.key for item in game.sheet.fields)
            raise Refused(message.format(option=key, other=other.title, game=game.title, options=options), field=key)


def set_numbers(game: Game, character: Character, values: RawValues, expected: RawValues) -> Changes:
    """Set attributes and skills, and return the changes. An empty value removes the attribute or the skill."""
    attributes = {item.key: item for item in game.sheet.fields}
    changes: Changes = {}
    for key, raw in values.items():
        if key not in attributes:
            _refuse_foreign(game, key)
        numbers = character.attributes if key in attributes else character.skills
        item = attributes.get(key) or replace(skill_field(game), key=key, label=skill_label(key))
        old = numbers.get(key)
        new = item.parse(raw)
        assert new is None or isinstance(new, int)
        check_unchanged(item, expected, old)
        if new is None:
            numbers.pop(key, None)
        else:
            numbers[key] = new
        if new != old:
            changes[key] = [old, new]
    if len(character.skills) > limits.SKILLS:
        raise Refused(_("A sheet holds at most {limit} skills.").format(limit=limits.SKILLS), field="skills")
    return changes


def split_details_and_numbers(
    game: Game, values: RawValues, character: Character | None
) -> tuple[dict[str, object], dict[str, object]]:
    """Split values into the sheet's details and its numbers (attributes and skills).

    A number under `body`, `side`, `pronouns` or `introduction` is read as a skill of that name.
    """
    keyed = values_by_key(game, values, character)
    keys = {item.key for item in detail_fields(game)}
    keys -= {key for key in ("body", "side", "pronouns", "introduction") if _is_score(keyed.get(key))}
    details = {key: raw for key, raw in keyed.items() if key in keys}
    return details, {key: raw for key, raw in keyed.items() if key not in keys}


def set_details(game: Game, character: Character, values: RawValues, expected: RawValues) -> Changes:
    """Set the details of a sheet, and return the changes."""
    old_side = character.side
    old_body = game.anatomy.body(character)
    check_unchanged(SIDE, expected, old_side)
    fields: tuple[Field, ...] = (*DETAILS, AWAY, PRONOUNS, INTRODUCTION, body_field(game), *defence_fields(game))
    changes = edit(character, fields, values, expected)
    changes |= _set_wealth(game, character, values, expected)
    changes |= _set_lists(game, character, values, expected)
    if character.hidden and not character.npc:
        raise Refused(_("Only an NPC can be hidden."), field="hidden")
    if character.presence == "template" and not character.hidden:
        raise Refused(_("A template is always the GM's secret."), field="hidden")
    if values.get("side"):
        side = SIDE.require(values["side"])
        if character.npc == (side == "party"):
            raise Refused(_("A player character is of the party; an NPC is an ally, a foe or neutral."), field="side")
        character.npc_side = cast(Literal["ally", "foe", "neutral"], side) if character.npc else character.npc_side
        changes |= {"side": [old_side, side]} if side != old_side else {}
    if "body" in changes:
        _refit(game, character, old_body)
    return changes


def _refit(game: Game, character: Character, old: Body) -> None:
    """Fit a character's armour to their new body. Refuse a body that lacks a location where they are hurt."""
    body = game.anatomy.body(character)
    marks: list[Wound | Sequela | Exposure] = [
        *character.open_wounds,
        *character.lasting_sequelae,
        *character.exposures,
    ]
    if stray := next((mark.location for mark in marks if mark.location not in body.locations), None):
        message = _("{name} has a wound or a sequela where that body has nothing: {location}.")
        raise Refused(message.format(name=character.name, location=game.anatomy.label(stray)), field="body")
    for piece in character.armour:
        piece.covers = fitted_covers(piece, body, [old], "body")


def fitted_covers(piece: Piece, body: Body, others: Iterable[Body], field: str) -> list[str]:
    """Return what a piece covers on a body. A piece that covered all of another body covers all of this one."""
    if not (covers := body.fitted(piece.covers, others)):
        message = _("{item} covers nothing on this body: {body}.")
        raise Refused(message.format(item=piece.name, body=_(body.label)), field=field)
    return covers

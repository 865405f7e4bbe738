"""Attributes and skills: finding one by its name, and the chance of a test."""

import re
from collections.abc import Container

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.fields import NAME, find_field
from sequelae.rules.game import Game
from sequelae.rules.options import WeaponOptions
from sequelae.rules.state import Character
from sequelae.rules.terms import Terms
from sequelae.rules.vocabulary import SKILLS, find_key
from sequelae.text import fold_key
from sequelae.value import replace

SKILL_NAME = replace(NAME, key="skill", label=N_("Skill"))


def value_key(game: Game, word: str, character: Character | None = None) -> str:
    """Return the key of the attribute or skill that a word means. An unknown word names a skill of the GM's own."""
    # A skill that is on the sheet is not a translated label, and looking among those loads the French catalogue.
    is_on_sheet = character is not None and word in character.skills
    if found := find_field(word, game.sheet.fields, english_only=is_on_sheet):
        return found.key
    name = SKILL_NAME.require(word)
    if re.search("[,;]", name):
        raise Refused(_("The name of a skill holds no comma or semicolon: “{text}”.").format(text=name), field="skill")
    named = [*character.skills, *character.affected] if character else []
    own = (key for key in named if fold_key(key) == fold_key(name))
    return next(own, None) or find_key(name, SKILLS) or name


def first_known(game: Game, character: Character, *words: str) -> str | None:
    """Return the key of the first of these attributes or skills that the sheet has, or None."""
    keys = (value_key(game, word, character) for word in words if word)
    return next((key for key in keys if game.sheet.base_value(character, key) is not None), None)


def _families(game: Game, character: Character, key: str, affected: Container[str]) -> set[str]:
    """Return the broad skills, such as melee, whose effects also apply to the specific skill `key`.

    A broad skill counts if it is in `affected` and covers a weapon that the character uses with the skill `key`.
    """
    families = set()
    for weapon in character.weapons:
        if uses := WeaponOptions.of(weapon.options).uses:
            family = game.combat.family(weapon.options)
            if family in affected and value_key(game, uses, character) == key:
                families.add(family)
    return families


def effect_terms(game: Game, character: Character, key: str, family: str | None = None) -> Terms:
    """Return what sequelae, prostheses, conditions and wounds add to an attribute or a skill."""
    if not (affected := character.affected):
        return []
    keys = {key, family or key, *_families(game, character, key, affected)}
    terms = []
    for source, effects in character.effects.items():
        if change := sum(effect.get(name, 0) for effect in effects for name in keys):
            terms.append((source, change))
    return terms


def own_terms(game: Game, character: Character, key: str, family: str | None = None) -> Terms:
    """Return the terms of a character's chance with an attribute or a skill, before any modifier."""
    penalty = [("penalty", value)] if (value := game.sheet.penalty(character)) else []
    terms = [(key, game.sheet.test_value(character, key)), *effect_terms(game, character, key, family), *penalty]
    return game.sheet.scaled(character, terms, {})

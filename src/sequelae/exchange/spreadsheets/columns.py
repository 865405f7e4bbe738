"""What a header means, in either language and however it is spelt."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from sequelae.campaign.actions import HIDDEN, NOTES, NPC, SECRET, WORN
from sequelae.i18n import N_, in_every_language
from sequelae.rules.fields import NAME, PROTECTION, SKILL, Field
from sequelae.rules.game import AnyGame
from sequelae.rules.vocabulary import DAMAGE_TYPES, LOCATION_GROUPS, LOCATIONS, SKILLS
from sequelae.text import fold

Role = Literal["frame", "character", "location", "armour", "weapon"]
"""The kind of row that a column is for. `frame` says what a row is and whose; `location` is a character's armour."""

KINDS = {"character": N_("Character"), "armour": N_("Armour"), "weapon": N_("Weapon")}
KIND = Field("kind", "choice", N_("Kind of row"), choices=KINDS, default="character")
OWNER = replace(NAME, key="owner", label=N_("Belongs to"), required=False)
ITEM = replace(NAME, key="item")
COVERS = Field("covers", "text", N_("Covers"))
SKILL_PREFIX = "skill:"
ROW_NUMBERS = ("", "id", "n", "no", "index", "unnamed0")
"""Squashed headers of columns that hold numbers, but no skill."""

_SYNONYMS = {
    "kind": "nature",
    "name": "character name, nom du personnage, full name",
    "owner": "character, personnage, perso, wearer, porteur, propriétaire",
    "item": "piece, armour, armor, armure, weapon, arme, objet",
    "notes": "note, comment, comments, commentaire, commentaires, remarques",
    "secret": "secrets, gm notes, notes mj",
    "hidden": "caché",
    "points": "max points, points de blessure, points de vitalité",
    "endurance_bonus": "bonus d'endurance",
    "trunk": "torso, torse, body, corps",
    "legs": "leg, jambe",
    "arms": "arm",
    "covers": "location, locations, localisation, localisations, zones",
    "damage": "dégâts",
}


@dataclass(frozen=True)
class Column:
    role: Role
    field: Field

    @property
    def key(self) -> str:
        return self.field.key


def own_skill(name: str) -> Column:
    """The prefix keeps a skill called `damage` apart from a weapon's damage."""
    return Column("character", replace(SKILL, key=SKILL_PREFIX + name))


def squashed(header: str) -> str:
    """`First aid (%)`, `first_aid` and `FirstAid` come out alike."""
    return re.sub(r"[\W_]+", "", fold(header))


class Columns:
    """The columns that one game knows, in the order of an export."""

    def __init__(self, game: AnyGame) -> None:
        numbers = game.armour_columns | {key: DAMAGE_TYPES[key] for key in game.armour_extras}
        places = LOCATIONS | {group: group for group in LOCATION_GROUPS}
        skills = [replace(SKILL, key=key, label=label) for key, label in SKILLS.items()]
        groups: list[tuple[Role, list[Field]]] = [
            ("frame", [KIND, NAME, OWNER, ITEM]),
            ("character", [NPC, HIDDEN, *game.sheet_fields, *skills]),
            ("location", [Field(key, "triple", label) for key, label in places.items()]),
            ("armour", [COVERS, PROTECTION, *(Field(key, "number", label) for key, label in numbers.items()), WORN]),
            ("weapon", list(game.weapon_fields)),
            ("character", [NOTES, SECRET]),
        ]
        self.all = [Column(role, item) for role, items in groups for item in items]
        self._by_word: dict[str, Column] = {}
        for column in self.all:
            self._by_word[squashed(column.key)] = column
        for column in self.all:
            item = column.field
            for word in (*item.aliases, *in_every_language(item.label), *_SYNONYMS.get(item.key, "").split(",")):
                self._by_word.setdefault(squashed(word), column)
        self._by_word.pop("", None)

    def find(self, header: str) -> Column | None:
        if header.lower().startswith(SKILL_PREFIX):
            return own_skill(header[len(SKILL_PREFIX) :].strip())
        return self._by_word.get(squashed(header))

    def header_score(self, row: list[str]) -> int:
        """How many of its cells are known headers; 0 if none of them names the rows."""
        keys = {column.key for cell in row if len(cell) <= NAME.maximum and (column := self.find(cell))}
        return len(keys) if keys & {NAME.key, OWNER.key, ITEM.key} else 0

"""What a header means, in either language and however it is spelt."""

import re
from typing import Literal

from sequelae.campaign.actions import AWAY, DETAILS, HIDDEN, NOTES, NPC, SECRET, SIDE, WORN
from sequelae.errors import Refused
from sequelae.i18n import N_, _, in_every_language
from sequelae.rules.fields import (
    NAME,
    SKILL,
    ChoiceField,
    Field,
    FlagField,
    NumberField,
    NumbersField,
    TextField,
    find_field,
)
from sequelae.rules.game import Game
from sequelae.rules.game_fields import body_field, covers_field, damage_type_field, protection_field
from sequelae.rules.vocabulary import SKILLS, find_key
from sequelae.text import capitalised, fold, shortened
from sequelae.value import Value, replace

Role = Literal["frame", "character", "location", "armour", "weapon"]
"""The kind of row that a column is for. `frame` says what a row is and whose; `location` is a character's armour."""

KINDS = {"character": N_("Character"), "armour": N_("Armour"), "weapon": N_("Weapon")}
KIND = ChoiceField("kind", N_("Kind of row"), choices=KINDS, default="character")
OWNER = replace(NAME, key="owner", label=N_("Belongs to"), required=False)
ITEM = replace(NAME, key="item")
BESTIARY = FlagField("bestiary", N_("Bestiary"))
"""The row is a template's, or its gear's: a character may have the same name."""
PLAYER_CHARACTER = FlagField("pc", N_("Player character"))
VISIBLE = FlagField("visible", N_("Visible to the players"))
OPPOSITES = {PLAYER_CHARACTER.key: NPC.key, VISIBLE.key: HIDDEN.key}
"""The columns that say the opposite of a field of the sheet, with the key of that field."""
COVERS = TextField("covers", N_("Covers"))
SKILL_PREFIX = "skill:"
LEFT_OUT = "none"
LOCATION_PIECE = N_("Armour ({location})")
ROW_NUMBERS = ("", "id", "n", "no", "index", "unnamed0")
"""Squashed headers of columns that hold numbers, but no skill."""

_ARMOUR = ("armour", "armor", "armure")
_OTHER_MEANINGS = {LEFT_OUT: N_("Left out"), SKILL.key: SKILL.label}
_LONGEST_PLACE = 4  # In words.
_SYNONYMS = {
    "kind": "nature",
    "name": "character name, nom du personnage, full name",
    "owner": "character, personnage, perso, wearer, porteur, propriétaire",
    "item": ", ".join([*_ARMOUR, "piece, weapon, arme, objet"]),
    "notes": "note, comment, comments, commentaire, commentaires, remarques",
    "secret": "secrets, gm notes, notes mj",
    "hidden": "invisible",
    "points": "hp, hit points, points de blessure, points de vitalité, points de vie",
    "endurance_bonus": "bonus d'endurance",
    "trunk": "torso, torse",
    "legs": "leg, jambe",
    "arms": "arm",
    "covers": "location, locations, localisation, localisations, zones",
    "damage": "dégâts, dommages bruts",
}
_LOOSE_SYNONYMS = {
    "points": "pv, pdv, health, health points, life, life points, vitality, santé, vie, vitalité",
    "damage": "dmg, damage dice, damage die, damage roll, dés de dégâts",
    "type": "damage type, dmg type, type de dégâts",
}
"""Names that a skill may have too, so they count only in a file where no other column has that meaning."""


class Column(Value):
    role: Role
    field: Field

    @property
    def key(self) -> str:
        return self.field.key

    @property
    def kind(self) -> str:
        return "character" if self.role == "location" else self.role

    @property
    def is_telling(self) -> bool:
        """Whether it says what the rows are. Any list may have names and notes."""
        return self.role != "frame" and not self.field.multiline


def own_skill(name: str) -> Column:
    """The prefix keeps a skill called `damage` apart from a weapon's damage."""
    return Column("character", replace(SKILL, key=SKILL_PREFIX + name))


def squashed(header: str) -> str:
    """`First aid (%)`, `first_aid` and `FirstAid` come out alike."""
    return re.sub(r"[\W_]+", "", fold(header))


class Columns:
    """The columns that one game knows, in the order of an export."""

    def __init__(self, game: Game) -> None:
        numbers = {**game.armour_columns, **damage_type_field(game, game.armour_extras).choices}
        self.protection = protection = protection_field(game)
        # One key may have several names: a quadruped's legs are not “jambes”.
        named = [pair for body in (None, *game.bodies.values()) for pair in covers_field(game, body).choices.items()]
        places = dict(named) | dict(covers_field(game, None).choices)
        skills = [replace(SKILL, key=key, label=label) for key, label in SKILLS.items()]
        groups: list[tuple[Role, list[Field]]] = [
            ("frame", [KIND, NAME, OWNER, ITEM, BESTIARY]),
            ("character", [NPC, HIDDEN, SIDE, AWAY, body_field(game), *game.sheet_fields, *skills]),
            ("location", [NumbersField(key, label, count=protection.count) for key, label in places.items()]),
            ("armour", [COVERS, protection, *(NumberField(key, label) for key, label in numbers.items()), WORN]),
            ("weapon", list(game.weapon_fields)),
            ("character", [NOTES, SECRET]),
        ]
        self.all = [Column(role, item) for role, items in groups for item in items]
        self._game = game
        self._by_word: dict[str, Column] = {}
        for column in self.all:
            self._by_word[squashed(column.key)] = column
        for column in self.all:
            item = column.field
            for word in (*item.aliases, *in_every_language(item.label), *_SYNONYMS.get(item.key, "").split(",")):
                self._by_word.setdefault(squashed(word), column)
        for key, label in named:
            for word in in_every_language(label):
                self._by_word.setdefault(squashed(word), self._by_word[squashed(key)])
        self._by_word.pop("", None)
        self._opposites = {item.key: Column("character", item) for item in (PLAYER_CHARACTER, VISIBLE)}
        self._by_loose_word: dict[str, Column] = {}
        for column in self.all:
            for word in in_every_language(column.field.in_full) if column.field.in_full else ():
                self._by_loose_word[squashed(word)] = column
        for key, words in _LOOSE_SYNONYMS.items():
            for word in words.split(",") if key in self._by_word else ():
                self._by_loose_word.setdefault(squashed(word), self._by_word[key])

    def find(self, header: str) -> Column | None:
        if header.lower().startswith(SKILL_PREFIX):
            return own_skill(header[len(SKILL_PREFIX) :].strip())
        return self._by_word.get(squashed(header))

    def find_loosely(self, header: str) -> Column | None:
        """The column that an abbreviation's full name, or another game's word for it, stands for."""
        return self._by_loose_word.get(squashed(header))

    def find_meaning(self, key: str) -> Column | None:
        """Like `find`, with the meanings that a header does not give unless its cells agree."""
        return self.find(key) or self._opposites.get(squashed(key))

    def attribute(self, header: str) -> Column | None:
        column = self.find(header)
        return column if column and column.field in self._game.sheet_fields else None

    def is_reserved(self, skill: str) -> bool:
        return not skill or find_field(skill, (*DETAILS, AWAY, *self._game.sheet_fields)) is not None

    def names_armour(self, header: str) -> bool:
        column = self.find(header)
        return squashed(header) in _ARMOUR or (column is not None and column.role == "armour")

    def armour_advice(self) -> str:
        message = _("Armour needs {accepted}, under a header such as “trunk” or “all”.")
        return message.format(accepted=self.protection.accepted())

    def likeness(self, row: list[str]) -> tuple[bool, int, int]:
        """To a header: whether a cell names the rows, how many are known, and how many are filled."""
        keys = {column.key for cell in row if len(cell) <= NAME.maximum and (column := self.find(cell))}
        return bool(keys & {NAME.key, OWNER.key, ITEM.key}), len(keys), len(set(row) - {""})

    def meanings(self) -> dict[str, str]:
        """All that the GM can say of a column, with its label."""
        labels = {key: _(label) for key, label in _OTHER_MEANINGS.items()}
        for column in [*self.all, *self._opposites.values()]:
            label = capitalised(_(column.field.label))
            if column.role == "location":
                label = _(LOCATION_PIECE).format(location=_(column.field.label))
            elif column.role in ("armour", "weapon"):
                label = f"{label} ({_(KINDS[column.role]).lower()})"
            if column.field is not ITEM:
                labels[column.key] = label
        return labels

    def meant(self, meaning: str, header: str) -> Column | None:
        """What the GM says that a column is; None to leave it out."""
        if other := find_key(meaning, _OTHER_MEANINGS):
            return own_skill(header) if other == SKILL.key else None
        if column := self.find_meaning(meaning):
            return Column("frame", NAME) if column.field is ITEM else column
        message = _("A column cannot mean “{name}”. It can mean: {candidates}.")
        raise Refused(message.format(name=shortened(meaning), candidates=", ".join(self.meanings())), field="file")

    def places(self, text: str) -> list[str]:
        """The keys in a list such as `torso and right arm`. Any other word is kept, for the rules to refuse."""
        keys = []
        for part in re.split(r"[,;/+|&\n]|\s(?:and|et)\s", text):
            words = part.split()
            while words:
                runs = ((count, self.find(" ".join(words[:count]))) for count in range(_LONGEST_PLACE, 0, -1))
                count, key = next(((n, c.key) for n, c in runs if c and c.role == "location"), (1, words[0]))
                keys.append(key)
                del words[:count]
        return keys

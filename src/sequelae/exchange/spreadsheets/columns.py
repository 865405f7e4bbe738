"""The columns that a roster can have, and how a header is matched to one in any language or spelling."""

import re
from typing import Literal

from sequelae.campaign.actions import (
    AWAY,
    DETAILS,
    HIDDEN,
    INTRODUCTION,
    NEW_COUNT,
    NOTES,
    NPC,
    PRONOUNS,
    SECRET,
    SIDE,
    WORN,
    defence_fields,
    wealth_fields,
)
from sequelae.errors import Refused
from sequelae.i18n import N_, Bilingual, _, in_every_language
from sequelae.rules import limits
from sequelae.rules.fields import (
    AMMO,
    MONEY,
    NAME,
    PIECE_WEAR,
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
from sequelae.rules.game_fields import body_field, covers_field, damage_type_field, protection_field, skill_field
from sequelae.rules.vocabulary import SKILLS, find_key
from sequelae.text import capitalised, fold, shortened
from sequelae.value import Value, replace

Role = Literal["identity", "character", "location", "armour", "weapon", "item"]
"""The kind of row that a column is for.

An `identity` column says what any row is and whose it is. A `location` column gives a character's armour on one
location.
"""

KINDS = {"character": N_("Character"), "armour": N_("Armour"), "weapon": N_("Weapon"), "item": N_("Item")}
KIND = ChoiceField("kind", N_("Kind of row"), choices=KINDS, default="character")
OWNER = replace(NAME, key="owner", label=N_("Belongs to"), required=False)
ITEM = replace(NAME, key="item")
BESTIARY = FlagField("bestiary", N_("Bestiary"))
"""The column that marks the row of a template or of its gear, since a character may have the same name."""
PLAYER_CHARACTER = FlagField("pc", N_("Player character"))
VISIBLE = FlagField("visible", N_("Visible to the players"))
OPPOSITES = {PLAYER_CHARACTER.key: NPC.key, VISIBLE.key: HIDDEN.key}
"""The columns that say the opposite of a field of the sheet, each with the key of that field."""
COVERS = TextField("covers", N_("Covers"))
SKILL_PREFIX = "skill:"
STOCK_KEYS = (AMMO.key, NEW_COUNT.key, PIECE_WEAR.key)
"""The keys of the columns of gear that a list of characters may also have, as skills or attributes."""
GEAR_PREFIX = "gear_"
"""What goes before one of the `STOCK_KEYS` in a game that has an attribute with the same key."""
_TRACK_PREFIX = "track_"
_POINTS_LEFT = N_("Points left ({location})")
LEFT_OUT = "none"
LOCATION_PIECE = N_("Armour ({location})")
ROW_NUMBERS = ("", "id", "n", "no", "index", "unnamed0")
"""The headers, in `normalised` form, of columns that number the rows and so are not skills."""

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
    "pronouns": "pronoun, pronom",
    "hidden": "invisible",
    "points": "hp, hit points, points de blessure, points de vitalité, points de vie",
    "endurance_bonus": "bonus d'endurance",
    "trunk": "torso, torse",
    "legs": "leg, jambe",
    "arms": "arm",
    "covers": "location, locations, localisation, localisations, zones",
    "damage": "dégâts, dommages, dommages bruts",
    "count": "quantity, qty, qté, nombre",
}
_LOOSE_SYNONYMS = {
    "points": "pv, pdv, health, health points, life, life points, vitality, santé, vie, vitalité",
    "damage": "dmg, damage dice, damage die, damage roll, dés de dégâts",
    "type": "damage type, dmg type, type de dégâts",
    "money": "credits, gold, cash, coins, or, pièces",
    "xp": "exp, px, experience points, points d'expérience",
}
"""Synonyms that could also name a skill. They count only in a file where no other column has that meaning."""


class Column(Value):
    """A meaning that a column can have: a field, and the kind of row that the field belongs to."""

    role: Role
    field: Field
    track: str = ""
    """The key of the track whose present value the column holds, if it holds one."""

    @property
    def key(self) -> str:
        return self.field.key

    @property
    def kind(self) -> str:
        return "character" if self.role == "location" else self.role

    @property
    def is_about_stock(self) -> bool:
        """Return whether this column holds a weapon's ammunition, an item's count or a piece's wear."""
        return self.kind != "character" and self.key.removeprefix(GEAR_PREFIX) in STOCK_KEYS

    def suits(self, kind: str) -> bool:
        """Return whether a row of that kind can fill this column. Characters and items share the column of notes."""
        return self.kind == kind or (kind == "item" and self.field is NOTES)

    @property
    def shows_row_kind(self) -> bool:
        """Return whether this column shows what kind of rows a list holds.

        Names and notes do not: any list has them.
        """
        return self.role != "identity" and not self.field.multiline


def own_skill(game: Game, name: str) -> Column:
    """Return the column for a skill that the GM named.

    The column's key has a prefix, so that a skill called `damage` is not confused with a weapon's damage.
    """
    return Column("character", replace(skill_field(game), key=SKILL_PREFIX + name))


def normalised(header: str) -> str:
    """Return a header without case, accents or punctuation, so that `First aid (%)` and `FirstAid` are equal."""
    return re.sub(r"[\W_]+", "", fold(header))


class Columns:
    """The columns that one game knows, in the order of an export."""

    def __init__(self, game: Game) -> None:
        numbers = {**game.armour.columns, **damage_type_field(game, game.armour.extras).choices}
        self.protection = protection = protection_field(game)
        # One key may have several names: a quadruped's legs are not “jambes”.
        named = [
            pair for body in (None, *game.anatomy.bodies.values()) for pair in covers_field(game, body).choices.items()
        ]
        places = dict(named) | dict(covers_field(game, None).choices)
        skills = [replace(skill_field(game), key=key, label=label) for key, label in SKILLS.items()]
        self.wealth = wealth_fields(game)
        self._attribute_keys = {item.key for item in game.sheet.fields}
        groups: list[tuple[Role, list[Field]]] = [
            ("identity", [KIND, NAME, OWNER, ITEM, BESTIARY]),
            ("character", [NPC, HIDDEN, SIDE, AWAY, body_field(game), *game.sheet.fields, *self.wealth, *skills]),
            ("location", [NumbersField(key, label, count=protection.count) for key, label in places.items()]),
            ("armour", [COVERS, protection, *(NumberField(key, label) for key, label in numbers.items()), WORN]),
            ("armour", [PIECE_WEAR]),
            ("weapon", list(game.harm.weapon_fields)),
            ("item", [NEW_COUNT]),
            ("character", [*game.sheet.lists, *defence_fields(game), PRONOUNS, INTRODUCTION, NOTES, SECRET]),
        ]
        lacking = () if game.armour else ("location", "armour")
        self.all = [self._column(role, item) for role, items in groups if role not in lacking for item in items]
        self.tracks = self._track_columns(game)
        first_skill = next(index for index, column in enumerate(self.all) if column.field is skills[0])
        self.all[first_skill:first_skill] = self.tracks
        self.game = game
        self._by_word: dict[str, Column] = {}
        for column in self.all:
            self._by_word[normalised(column.key)] = column
        for column in self.all:
            item = column.field
            for word in (*item.aliases, *in_every_language(item.label), *_SYNONYMS.get(item.key, "").split(",")):
                self._by_word.setdefault(normalised(word), column)
        for key, label in named if game.armour else ():
            for word in in_every_language(label):
                self._by_word.setdefault(normalised(word), self._by_word[normalised(key)])
        self._by_word.pop("", None)
        self._opposites = {item.key: Column("character", item) for item in (PLAYER_CHARACTER, VISIBLE)}
        self._by_loose_word: dict[str, Column] = {}
        for column in self.all:
            for word in in_every_language(column.field.in_full) if column.field.in_full else ():
                self._by_loose_word[normalised(word)] = column
        for key, words in _LOOSE_SYNONYMS.items():
            for word in words.split(",") if key in self._by_word else ():
                self._by_loose_word.setdefault(normalised(word), self._by_word[key])
        if MONEY in self.wealth:
            currency = game.tables.possessions.currency
            for word in filter(None, map(normalised, (currency.en, currency.fr))):
                self._by_loose_word.setdefault(word, self._by_word[MONEY.key])

    def _track_columns(self, game: Game) -> list[Column]:
        """Return a column for each of the game's own tracks. Its key has a prefix if another column has that key."""
        taken = {*_ARMOUR, *(normalised(column.key) for column in self.all)}
        columns = []
        for key, label in game.sheet.track_labels.items():
            column_key = _TRACK_PREFIX + key if normalised(key) in taken else key
            columns.append(Column("character", NumberField(column_key, label, minimum=-limits.NUMBER), track=key))
        for key, location in game.anatomy.locations.items() if game.sheet.has_location_points else ():
            # The bare name of a location is the column of its armour.
            pairs = zip(in_every_language(_POINTS_LEFT), in_every_language(location.label), strict=True)
            label = Bilingual(*(form.format(location=name) for form, name in pairs))
            columns.append(Column("character", NumberField(_TRACK_PREFIX + key, label, minimum=-limits.NUMBER), key))
        return columns

    def _column(self, role: Role, item: Field) -> Column:
        key = item.key if role == "character" else self.gear_key(item.key)
        return Column(role, item if key == item.key else replace(item, key=key))

    def gear_key(self, key: str) -> str:
        """Return the key of the column that holds a field of a weapon, a piece of armour or an item."""
        return GEAR_PREFIX + key if key in STOCK_KEYS and key in self._attribute_keys else key

    def find(self, header: str) -> Column | None:
        """Return the column that a header names, by its key, its label in any language or a synonym."""
        if header.lower().startswith(SKILL_PREFIX):
            return own_skill(self.game, header[len(SKILL_PREFIX) :].strip())
        return self._by_word.get(normalised(header))

    def find_loosely(self, header: str) -> Column | None:
        """Return the column that a header names by the full form of an abbreviation, or by another game's word."""
        return self._by_loose_word.get(normalised(header))

    def find_meaning(self, key: str) -> Column | None:
        """Return the column that a key names. Unlike `find`, this also knows the `OPPOSITES`, such as `pc`."""
        return self.find(key) or self._opposites.get(normalised(key))

    def attribute(self, header: str) -> Column | None:
        """Return the column that a header names, if it is a field of the game's character sheet."""
        column = self.find(header)
        return column if column and column.field in self.game.sheet.fields else None

    def is_reserved(self, skill: str) -> bool:
        """Return whether a name cannot be a skill's, because it is empty or names a field of the sheet."""
        return not skill or find_field(skill, (*DETAILS, AWAY, *self.game.sheet.fields)) is not None

    def names_armour(self, header: str) -> bool:
        column = self.find(header)
        is_of_armour = column is not None and column.role == "armour" and not column.is_about_stock
        return normalised(header) in _ARMOUR or is_of_armour

    def armour_advice(self) -> str:
        message = _("Armour needs {accepted}, under a header such as “trunk” or “all”.")
        return message.format(accepted=self.protection.accepted())

    def header_score(self, row: list[str]) -> tuple[bool, int, int]:
        """Score how much a row looks like a header, as a tuple to compare.

        The tuple says whether a cell means “name”, “owner” or “item”, how many cells are known columns, and how many
        different cells are filled.
        """
        keys = {column.key for cell in row if len(cell) <= NAME.maximum and (column := self.find(cell))}
        return bool(keys & {NAME.key, OWNER.key, ITEM.key}), len(keys), len(set(row) - {""})

    def meanings(self) -> dict[str, str]:
        """Return the label of each meaning that the GM can give to a column, by key."""
        labels = {key: _(label) for key, label in _OTHER_MEANINGS.items()}
        for column in [*self.all, *self._opposites.values()]:
            label = capitalised(_(column.field.label))
            if column.role == "location":
                label = _(LOCATION_PIECE).format(location=_(column.field.label))
            elif column.role in ("armour", "weapon", "item"):
                label = f"{label} ({_(KINDS[column.role]).lower()})"
            if column.field is not ITEM:
                labels[column.key] = label
        return labels

    def chosen_column(self, meaning: str, header: str) -> Column | None:
        """Return the column for a meaning that the GM gave, or None if the GM said to leave the column out."""
        if other := find_key(meaning, _OTHER_MEANINGS):
            return own_skill(self.game, header) if other == SKILL.key else None
        if column := self.find_meaning(meaning):
            return Column("identity", NAME) if column.field is ITEM else column
        message = _("A column cannot mean “{name}”. It can mean: {candidates}.")
        raise Refused(message.format(name=shortened(meaning), candidates=", ".join(self.meanings())), field="file")

    def places(self, text: str) -> list[str]:
        """Return the location keys in a list such as `torso and right arm`.

        Unknown words are kept, for the rules to refuse.
        """
        keys = []
        for part in re.split(r"[,;/+|&\n]|\s(?:and|et)\s", text):
            words = part.split()
            while words:
                runs = ((count, self.find(" ".join(words[:count]))) for count in range(_LONGEST_PLACE, 0, -1))
                matches = ((count, column.key) for count, column in runs if column and column.role == "location")
                count, key = next(matches, (1, words[0]))
                keys.append(key)
                del words[:count]
        return keys

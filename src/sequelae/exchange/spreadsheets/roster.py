"""The roster as one block of cells: a row for each character, then one for each piece of armour and each weapon."""

from collections.abc import Collection, Iterator
from typing import Any

from sequelae.campaign import Campaign
from sequelae.campaign.actions import HIDDEN, SECRET, SIDE, starter_set
from sequelae.exchange.spreadsheets.columns import (
    BESTIARY,
    COVERS,
    ITEM,
    ROW_NUMBERS,
    SKILL_PREFIX,
    Column,
    Columns,
    own_skill,
    squashed,
)
from sequelae.exchange.spreadsheets.guard import guarded
from sequelae.exchange.spreadsheets.workbook import number_text
from sequelae.i18n import _, language
from sequelae.rules.game import Game
from sequelae.rules.state import Character, Piece, Weapon
from sequelae.rules.vocabulary import SKILLS
from sequelae.text import capitalised
from sequelae.value import replace

Cell = str | int
Values = dict[str, Any]
_EXAMPLE_VALUE = 5


def of_the_party(campaign: Campaign) -> tuple[list[list[Cell]], list[str]]:
    """The players' copy: their living characters, without the GM's notes. Then the names of their dead."""
    with campaign.scratch_copy() as scratch:
        game = scratch.game
        party = [character for character in scratch.world.on_table if not character.npc]
    living = [replace(character, secret="") for character in party if not character.dead]
    rows = [row for character in living for row in _character_rows(game, character)]
    dead = [character.name for character in party if character.dead]
    return _cells(game, rows, without=(SECRET.key, HIDDEN.key, BESTIARY.key)), dead


def of_everyone(campaign: Campaign) -> tuple[list[list[Cell]], list[str]]:
    """The living who are not retired, the bestiary and the catalogue; and the names of the dead, who are left out."""
    with campaign.scratch_copy() as scratch:
        game, world, everyone = scratch.game, scratch.world, [*scratch.world.on_table, *scratch.templates()]
    rows = [
        row if character.on_table else row | {BESTIARY.key: True}
        for character in everyone
        if not character.dead
        for row in _character_rows(game, character)
    ]
    dead = [character.name for character in everyone if character.dead]
    return _cells(game, [*rows, *_gear_rows(game, "", world.armour, world.weapons)]), dead


def template(game: Game) -> list[list[Cell]]:
    """Every column, with one example of each kind of row."""
    tested = set(game.test_keys) & set(game.vital_keys)
    example = Character(
        id=0,
        name=_("Example"),
        body=game.body().key,
        care=game.default_care(),
        attributes={item.key: _EXAMPLE_VALUE for item in game.sheet_fields if item.required or item.key in tested},
        skills={game.aid_skill: _EXAMPLE_VALUE},
        notes=_("Replace these rows with yours. Add a column for each skill."),
        armour=list(starter_set(game, "armour").values())[:1],
        weapons=list(starter_set(game, "weapons").values())[:1],
    )
    return _cells(game, list(_character_rows(game, example)))


def _character_rows(game: Game, character: Character) -> Iterator[Values]:
    details = {key: getattr(character, key) for key in ("name", "npc", "hidden", "away", "notes", "secret")}
    # Only when unusual, so that a change of the `npc` cell is enough to change sides.
    details |= {"side": character.side} if character.side not in ("party", SIDE.default) else {}
    details |= {"body": character.body} if character.body != game.body().key else {}
    skills = {key if key in SKILLS else SKILL_PREFIX + key: value for key, value in character.skills.items()}
    yield {"kind": "character"} | details | character.attributes | skills
    yield from _gear_rows(game, character.name, character.armour, character.weapons)


def _gear_rows(game: Game, owner: str, armour: list[Piece], weapons: list[Weapon]) -> Iterator[Values]:
    for piece in armour:
        # Each number has a cell: together in one, they would pass for a date.
        numbers = dict(zip(game.armour_columns, piece.protection, strict=True)) | piece.against
        yield {
            "kind": "armour",
            "name": piece.name,
            "owner": owner,
            "covers": piece.covers if language() == "en" else [game.location_label(key) for key in piece.covers],
            "worn": piece.worn,
        } | numbers
    for weapon in weapons:
        yield {"kind": "weapon", "name": weapon.name, "owner": owner} | weapon.options


def _cells(game: Game, rows: list[Values], without: Collection[str] = ()) -> list[list[Cell]]:
    known, used = Columns(game), dict.fromkeys(key for row in rows for key in row)
    own = [own_skill(key.removeprefix(SKILL_PREFIX)) for key in used if key.startswith(SKILL_PREFIX)]
    columns = [
        column
        for column in known.all
        if column.role != "location"
        and column.key not in (ITEM.key, "protection", *without)
        and (column.key in used or column.key not in SKILLS)
    ]
    first_gear = next(index for index, column in enumerate(columns) if column.field is COVERS)
    columns[first_gear:first_gear] = own
    header: list[Cell] = [_own_header(column, known) if column in own else _header(column, known) for column in columns]
    return [header, *([_cell(column, row.get(column.key)) for column in columns] for row in rows)]


def _header(column: Column, known: Columns) -> str:
    label = capitalised(_(column.field.label))
    return label if language() != "en" and known.find(label) == column else column.key


def _own_header(column: Column, known: Columns) -> str:
    """The skill's bare name, unless that would be read as something else."""
    name = column.key.removeprefix(SKILL_PREFIX)
    plain = name.replace(" ", "").isalpha() and squashed(name) not in ROW_NUMBERS and guarded(name) == name
    return name if plain and not known.find(name) else guarded(column.key)


def _cell(column: Column, value: Any) -> Cell:
    if value is None:
        return ""
    if column.field is COVERS:
        return guarded(", ".join(value))
    if column.field.kind == "number":
        return int(value) if value == int(value) else guarded(number_text(value))
    if column.field.kind == "choice" and language() == "en":
        return str(value)
    return guarded(column.field.show(value))

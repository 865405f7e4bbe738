"""Write the roster as a spreadsheet, with a row for each character, each piece of armour, each weapon and each item."""

import csv
import io
from collections.abc import Collection, Iterator

from sequelae.campaign import Campaign
from sequelae.campaign.actions import HIDDEN, SECRET, SIDE, starter_armour, starter_weapons, wealth_fields
from sequelae.exchange.spreadsheets.cells import escaped
from sequelae.exchange.spreadsheets.columns import (
    BESTIARY,
    ITEM,
    ROW_NUMBERS,
    SKILL_PREFIX,
    Column,
    Columns,
    normalised,
    own_skill,
)
from sequelae.exchange.spreadsheets.workbook import number_text
from sequelae.i18n import _, language
from sequelae.rules.game import Game
from sequelae.rules.state import Character, Item, Piece, Weapon
from sequelae.rules.vocabulary import SKILLS
from sequelae.text import capitalised
from sequelae.value import replace

Cell = str | int
Row = dict[str, object]
"""The values of one row, by the key of their column."""
_TRACKS = ":tracks"
"""The key under which a character's row holds the values of their tracks, by the key of the track."""
_EXAMPLE_VALUE = 5


def of_the_party(campaign: Campaign) -> tuple[list[list[Cell]], list[str]]:
    """Return the rows of the living player characters without the GM's notes, and the names of the dead ones."""
    with campaign.scratch_copy() as scratch:
        game = scratch.game
        party = [character for character in scratch.world.on_table if not character.npc]
    living = [replace(character, secret="") for character in party if not character.dead]
    rows = [row for character in living for row in _character_rows(game, character)]
    dead = [character.name for character in party if character.dead]
    return _cells(game, rows, without=(SECRET.key, HIDDEN.key, BESTIARY.key)), dead


def of_everyone(campaign: Campaign) -> tuple[list[list[Cell]], list[str]]:
    """Return the rows of the living characters, the bestiary and the catalogue, and the names of the dead.

    Retired characters are left out.
    """
    with campaign.scratch_copy() as scratch:
        game = scratch.game
        world = scratch.world
        everyone = [*scratch.world.on_table, *scratch.templates()]
    rows = [
        row if character.on_table else row | {BESTIARY.key: True}
        for character in everyone
        if not character.dead
        for row in _character_rows(game, character)
    ]
    dead = [character.name for character in everyone if character.dead]
    return _cells(game, [*rows, *_gear_rows(game, "", world.armour, world.weapons)]), dead


def template(game: Game) -> list[list[Cell]]:
    """Return the rows of a blank roster, which has every column and one example of each kind of row."""
    tested = set(game.sheet.test_keys) & set(game.sheet.vital_keys)
    example = Character(
        id=0,
        name=_("Example"),
        body=game.anatomy.body().key,
        care=game.care.default(),
        attributes={item.key: _EXAMPLE_VALUE for item in game.sheet.fields if item.required or item.key in tested},
        skills={game.aid.skill: _EXAMPLE_VALUE} if game.aid else {},
        notes=_("Replace these rows with yours. Add a column for each skill."),
        armour=list(starter_armour(game).values())[:1],
        weapons=list(starter_weapons(game).values())[:1],
        items=[Item(id=0, name=_("Rations"), count=_EXAMPLE_VALUE, note=_("Each lasts a day."))],
    )
    return _cells(game, list(_character_rows(game, example)))


def _character_rows(game: Game, character: Character) -> Iterator[Row]:
    row: Row = {
        "kind": "character",
        "name": character.name,
        "npc": character.npc,
        "hidden": character.hidden,
        "away": character.away,
        "notes": character.notes,
        "secret": character.secret,
    }
    # The usual side is left empty, so that changing the `npc` cell is enough to change sides.
    if character.side not in ("party", SIDE.default):
        row["side"] = character.side
    if character.pronouns:
        row["pronouns"] = character.pronouns
    if character.usual_defence:
        row["usual_defence"] = character.usual_defence
    if character.introduction:
        row["introduction"] = character.introduction
    if character.body != game.anatomy.body().key:
        row["body"] = character.body
    skills = {key if key in SKILLS else SKILL_PREFIX + key: value for key, value in character.skills.items()}
    wealth = {item.key: getattr(character, item.key) for item in wealth_fields(game)}
    tracks = game.sheet.tracks(character) if character.on_table else []
    # An unhurt location is left empty, so that importing an old roster heals no wound that was taken since.
    listed = (track for track in tracks if not track.is_location or track.value_for(character) < track.maximum)
    row[_TRACKS] = {track.key: track.value_for(character) for track in listed}
    yield {**row, **character.attributes, **character.lists, **wealth, **skills}
    yield from _gear_rows(game, character.name, character.armour, character.weapons)
    for item in character.items:
        yield {"kind": "item", "name": item.name, "owner": character.name, "count": item.count, "notes": item.note}


def _gear_rows(game: Game, owner: str, armour: list[Piece], weapons: list[Weapon]) -> Iterator[Row]:
    for piece in armour:
        # Each number has a cell: together in one, they would pass for a date.
        numbers = dict(zip(game.armour.columns, piece.protection, strict=True)) | piece.against
        yield {
            "kind": "armour",
            "name": piece.name,
            "owner": owner,
            "covers": ", ".join(piece.covers if language() == "en" else map(game.anatomy.label, piece.covers)),
            "worn": piece.worn,
            "wear": piece.wear or None,
            **numbers,
        }
    for weapon in weapons:
        yield {"kind": "weapon", "name": weapon.name, "owner": owner, **weapon.options}


def _cells(game: Game, rows: list[Row], without: Collection[str] = ()) -> list[list[Cell]]:
    """Return the header and the cells of the rows. The columns whose keys are in `without` are left out."""
    known = Columns(game)
    rows = [row if row["kind"] == "character" else {known.gear_key(key): row[key] for key in row} for row in rows]
    used = dict.fromkeys(key for row in rows for key in row)
    own = [own_skill(game, key.removeprefix(SKILL_PREFIX)) for key in used if key.startswith(SKILL_PREFIX)]
    columns = [
        column
        for column in known.all
        if column.role != "location"
        and not column.field.implied
        and column.key not in (ITEM.key, "protection", *without)
        and (column.key in used or column.key not in (*SKILLS, "usual_defence", "pronouns", "introduction"))
    ]
    first_gear = next(index for index, column in enumerate(columns) if column.role in ("armour", "weapon", "item"))
    columns[first_gear:first_gear] = own
    header: list[Cell] = [_own_header(column, known) if column in own else _header(column, known) for column in columns]
    return [header, *([_cell(column, _value(row, column)) for column in columns] for row in rows)]


def _value(row: Row, column: Column) -> object:
    tracks = row.get(_TRACKS)
    if column.track:
        return tracks.get(column.track) if isinstance(tracks, dict) else None
    return row.get(column.key)


def _header(column: Column, known: Columns) -> str:
    """Return a column's translated label if an import would recognise it, and otherwise its key."""
    label = capitalised(_(column.field.label))
    return label if language() != "en" and known.find(label) == column else column.key


def _own_header(column: Column, known: Columns) -> str:
    """Return the header of a skill that the GM named. It has a prefix only if the bare name would be misread."""
    name = column.key.removeprefix(SKILL_PREFIX)
    plain = name.replace(" ", "").isalpha() and normalised(name) not in ROW_NUMBERS and escaped(name) == name
    return name if plain and not known.find(name) else escaped(column.key)


def _cell(column: Column, value: object) -> Cell:
    if value is None:
        return ""
    if column.field.kind == "number" and isinstance(value, int | float):
        return int(value) if value == int(value) else escaped(number_text(value))
    if column.field.kind == "choice" and language() == "en":
        return str(value)
    return escaped(column.field.show(value))


SUFFIXES = (".csv", ".tsv", ".xlsx")
_WIDEST = 40


def render(rows: list[list[Cell]], suffix: str) -> bytes:
    """Return the rows as the content of a file that has one of the `SUFFIXES`."""
    if suffix == ".xlsx":
        return _workbook(rows)
    # What Excel needs to open the file with a double click: a byte-order mark, and semicolons in French.
    separator = "\t" if suffix == ".tsv" else ";" if language() == "fr" else ","
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _workbook(rows: list[list[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    content = io.BytesIO()
    sheet = workbook.worksheets[0]
    for row in rows:
        # A workbook reads _x0041_ as A, unless its underscore is itself escaped.
        sheet.append([(cell.replace("_x", "_x005F_x") or None) if isinstance(cell, str) else cell for cell in row])
    for number, cells in enumerate(zip(*rows, strict=True), start=1):
        sheet.cell(1, number).font = Font(bold=True)
        longest = max(len(str(cell)) for cell in cells)
        sheet.column_dimensions[get_column_letter(number)].width = min(_WIDEST, longest + 2)
    sheet.freeze_panes = "C2"
    workbook.save(content)
    return content.getvalue()

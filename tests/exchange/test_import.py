import datetime
import io
import zipfile
from pathlib import Path

import pytest

from sequelae.campaign import actions
from sequelae.campaign.access.viewer import PLAYERS
from sequelae.campaign.campaign import Campaign
from sequelae.exchange.spreadsheets.plan import Stale
from sequelae.i18n import speaking
from tests.exchange.sheets import PEOPLE, character, gear, load, planned, refusal, roster, workbook, world
from tests.store.support import add, shoot, state


def piece(name, covers, protection, worn=True, **against):
    return {"name": name, "covers": covers, "protection": protection, "against": against, "worn": worn, "wear": 0}


RIGHT = [
    (
        *("Maëlle d'Orée", False, False, "Médecin à Orléans", ""),
        {"endurance": 3, "points": 7},
        {"first_aid": 45, "Pilot": 30},
        [piece("Armour (arms)", ["right-arm", "left-arm"], [1, 1, 2]), piece("Armour (trunk)", ["trunk"], [2, 5, 1])],
    ),
    (
        *("Théo Lebœuf", True, False, "Tall, quiet", ""),
        {"endurance": 4, "points": 8},
        {},
        [piece("Armour (head)", ["head"], [2, 3, 4])],
    ),
]
FRENCH = """Nos héros;;;\r
;;;\r
NOM ;E;Points de Blessure;PNJ;Tête;Tronc;Bras;Premiers Soins (%);Pilot;Notes\r
Maëlle d'Orée;3,0;7;NON;-;2 / 5 / 1;1-1-2;45\xa0%;3E+01;Médecin à Orléans\r
;;;;;;;;;\r
Théo Lebœuf;4;8;VRAI;'2/3/4;;;n/a;;Tall, quiet;;\r
Total;7;15\r
"""
CELLS = [
    ["Our heroes"],
    [],
    [None, "name", "endurance", "points", "npc", "head", "trunk", "arms", "FirstAid", "Pilot", "notes"],
    [None, "Maëlle d'Orée", 3.0, "７", False, None, "2/5/1", "1/1/2", 0.45, 30, "Médecin à Orléans"],
    [None, "Théo Lebœuf", 4, 8, True, "2/3/4", None, None, None, None, "Tall, quiet"],
]
TABS = PEOPLE.replace(",", "\t").replace("Tall\t", "Tall,")
SAVED = {
    "clean": PEOPLE,
    "bom": PEOPLE.encode("utf-8-sig"),
    "utf-16": TABS.encode("utf-16"),
    "utf-16-unmarked": TABS.encode("utf-16-be"),
    "french-excel": FRENCH.encode("cp1252"),
    "empty-sep-line": "sep=\r\n" + PEOPLE,
    "quoted-empty-sep-line": '"sep="\n' + TABS,
    "blank-sep-line": "sep= \r\n" + PEOPLE,
    "sep-line": "sep=|\n" + TABS.replace("\t", "|"),
    "padded": PEOPLE.replace(",", " , ").replace("Tall , ", "Tall,").replace('"\n', '"  \n'),
    "header-again": PEOPLE + "# second page\n" + PEOPLE.splitlines()[0],
    "xlsx": workbook(CELLS, formats={"I4": "0%"}),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_gives_the_result_of_a_clean_one(silicium, form):
    load(silicium, SAVED[form])
    assert roster(silicium) == (RIGHT, [])


@pytest.mark.parametrize(("text", "encoding"), [(FRENCH.replace("\r\n", "\r"), "mac-roman"), (PEOPLE, "iso8859-15")])
def test_a_rare_encoding_is_read(silicium, text, encoding):
    load(silicium, text.encode(encoding))
    assert roster(silicium) == (RIGHT, [])


def test_an_import_is_one_undo_step_and_a_second_changes_nothing_in_either_language(silicium):
    empty = state(silicium)
    load(silicium, PEOPLE)
    version = silicium.version()
    with speaking("fr"):
        assert [change.status for change in load(silicium, PEOPLE).changes] == ["unchanged", "unchanged"]
    assert silicium.version() == version
    assert "Import of sheet.csv" in silicium.undo().summary
    assert state(silicium) == empty


def test_an_update_shows_its_differences_and_keeps_wounds_and_lost_points(silicium):
    add(silicium, "Éloïse", notes="kept", Pilot=20)
    add(silicium, "Kira")
    shoot(silicium, 4, "Éloïse")
    shoot(silicium, 8, "Kira")
    wounds = character(silicium, "Kira").wounds
    result = load(silicium, "name,points,pilot,notes\nELOISE,9,25,\nkira,6,10")
    assert result.changes[0].details == ["Wound points 6 → 9", "Pilot 20 → 25"]
    eloise, kira = character(silicium, "Éloïse"), character(silicium, "Kira")
    assert (eloise.points, eloise.notes, eloise.skills) == (9 - 4, "kept", {"Pilot": 25})
    assert (kira.points, kira.wounds, wounds[0].gravity) == (0, wounds, 2)


def test_a_preview_leaves_no_trace_in_the_views(silicium):
    add(silicium, "Kira", Pilot=20)
    before = silicium.views.table()
    plan = planned(silicium, "name,endurance,points,pilot,trunk\nKira,3,6,25,1/2/3\nNoor,3,6,10,2/2/2")
    assert [change.status for change in plan.changes] == ["changed", "new"]
    assert silicium.views.table() == before


def test_part_of_a_name_matches_nobody(silicium):
    add(silicium, "Bastien Cœur")
    assert "Nobody is called “Bastien”" in refusal(silicium, "owner,name,damage,with\nBastien,Knife,2,melee")
    load(silicium, "name,endurance,points\nBastien,2,5")
    assert [(c.name, c.points) for c in world(silicium).characters.values()] == [("Bastien Cœur", 6), ("Bastien", 5)]


def test_a_location_column_never_doubles_the_armour_that_is_worn(silicium):
    add(silicium)
    silicium.perform(actions.AddArmour("Kira", "Coat", "trunk,arms", "1/1/2"))
    assert planned(silicium, "name,trunk,arms\nKira,1/1/2,1/1/2").preview is None
    load(silicium, "name,trunk,arms\nKira,2/5/1,1/1/2")
    assert gear(character(silicium, "Kira")) == [
        piece("Coat", ["right-arm", "left-arm", "trunk"], [1, 1, 2], worn=False),
        piece("Armour (arms)", ["right-arm", "left-arm"], [1, 1, 2]),
        piece("Armour (trunk)", ["trunk"], [2, 5, 1]),
    ]
    load(silicium, "name,trunk,arms\nKira,3/5/1,0")
    worn = [item for item in gear(character(silicium, "Kira")) if item["worn"]]
    assert worn == [piece("Armour (trunk)", ["trunk"], [3, 5, 1])]


def test_a_workbook_may_hold_characters_armour_and_weapons_on_separate_worksheets(fer):
    content = workbook(
        [["Personnage", "Arme", "Type", "Part fixe", "Par marge"], *[["konrad", "Dague", "perforant", 2, 1.25]] * 2],
        [["Nom", "RE", "PV", "Chirurgie", "Joueur"], ["Konrad", 9, 50, 4, "Sam"]],
        [["name", "covers", "protection", "feu"], ["Haubert", "tronc et bras", "6/3/4", 2]],
        [["Shopping"], ["bread"]],
    )
    assert load(fer, content).warnings == [
        "Column “Joueur” is left out. It is not one that Sequelae reads. (Sheet1)",
        "Worksheet “Sheet3” is left out. It has none of the game's columns.",
    ]
    dagger = {"name": "Dague", "options": {"type": "piercing", "fixed": 2, "variable": 1.25}}
    assert roster(fer) == (
        [("Konrad", False, False, "", "", {"re": 9, "points": 50}, {"surgery": 4}, [dagger, dagger])],
        [piece("Haubert", ["right-arm", "left-arm", "trunk"], [6, 3, 4], fire=2)],
    )
    assert planned(fer, content).preview is None


def test_gear_is_updated_by_name_and_keeps_what_the_file_has_no_column_for(silicium):
    load(silicium, "name,damage,with,stun\nBaton,3,melee,yes")
    load(silicium, "name,damage\nbâton,4")
    assert gear(world(silicium)) == [{"name": "Baton", "options": {"damage": 4, "with": "melee", "stun": True}}]


def test_what_was_previewed_is_what_is_applied(silicium):
    add(silicium)
    preview = planned(silicium, "name,points\nKira,9")
    silicium.perform(actions.EditCharacter("Kira", {"points": 7}))
    with pytest.raises(Stale):
        preview.apply(silicium)
    assert character(silicium, "Kira").points == 7


@pytest.mark.parametrize("cell", ["02/05/2001", "2/5/01", "2001-05-02 00:00:00", "2-May-01", "02.05.2001", "37013"])
def test_armour_that_became_a_date_is_refused(silicium, cell):
    message = refusal(silicium, f"name,endurance,points,trunk\nAna,3,6,0/2/1\nBen,3,7,{cell}")
    assert message.startswith(f"Row 3, column “trunk”: “{cell}” looks like armour that the spreadsheet turned into a")
    assert "as Text" in message


HEAD = "name,endurance,points"
REFUSED = [
    (workbook([["name", "trunk"], ["Ana", datetime.date(2001, 5, 2)]]), "Row 2, column “trunk”", "into a date"),
    (workbook([["name", "points"], ["Ana", "=1+1"]]), "Row 2, column “points”", "formula with no result"),
    (f"{HEAD}\nAna,3,#REF!", "Row 2, column “points”", "an error"),
    (f'{HEAD}\nAna,3,"1,000"', "Row 2, column “points”", "not “1,000”"),
    (f"{HEAD}\nAna,3.5,6", "Row 2, column “endurance”", "whole number"),
    (f"{HEAD},Pilot\nAna,3,6,40\nBen,3,6,NaN", "Row 3, column “Pilot”", "not “NaN”"),
    (f"{HEAD}\nAna,3,6\n\nBen,3", "Row 4, column “points”", "required"),
    (f"{HEAD}\n,3,6", "Row 2, column “name”", "missing"),
    (f"{HEAD}\nAna,3,6\nANA,3,7", "Row 3, column “name”", "also in row 2"),
    (f"{HEAD},PB\nAna,3,6,7", "Row 1, column “PB”", "the same as column “points”"),
    (f"{HEAD},notes\nAna,3,6,tall, quiet", "Row 2, column “5”", "under no header"),
    (f'{HEAD}\n"Ana,3,6\nBen,3,6', "Row 2", "quotation mark"),
    (f"{HEAD},chest\nAna,3,6,2/5/1", "Row 2, column “chest”", "looks like armour"),
    (f"{HEAD},arms,left arm\nAna,3,6,1/1/1,2/2/2", "Row 2, column “left arm”", "same location"),
    (f"{HEAD},RE\nAna,3,6,5", "Row 2, column “RE”", "belongs to Par le Fer"),
    (f"kind,{HEAD},damage\ncharacter,Ana,3,6,5", "Row 2, column “damage”", "not for a row"),
    (f"{HEAD}\nA\0na,3,6", "Line 2", "NUL"),
    ("Ana,3,6", "No header", "“name”"),
    (HEAD, "There is no row", ""),
    ("", "The file is empty", ""),
    ("sep=", "The file is empty", ""),
    (workbook([["name"]])[:900], "This workbook cannot be read", ""),
]


@pytest.mark.parametrize(("content", "place", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_what_is_ambiguous_is_refused_whole(silicium, content, place, cause):
    message = refusal(silicium, content)
    assert message.startswith(place)
    assert cause in message


def test_files_beyond_the_limits_are_refused(silicium):
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 20_000_001)
    assert "20 MB once unpacked" in refusal(silicium, bomb.getvalue())
    assert "5 MB" in refusal(silicium, b"x" * 5_000_001)
    assert "10000 rows" in refusal(silicium, "name\n" + "Ana\n" * 10_000)
    assert "2000 characters" in refusal(silicium, "name\n" + "Ana\n" * 2_001)


def test_only_an_ordinary_file_is_read_and_only_by_the_gm(silicium):
    assert "the campaign itself" in refusal(silicium, silicium.path)
    assert "no file at" in refusal(silicium, Path())
    with Campaign.open(silicium.path, viewer=PLAYERS) as players:
        assert "Only the GM" in refusal(players, PEOPLE)


def test_the_preview_shows_where_long_notes_differ(silicium):
    add(silicium, notes="z" * 100 + " owes Sato 100")
    (detail,) = planned(silicium, f"name,notes\nKira,{'z' * 100} owes Sato 900").changes[0].details
    assert detail == "Notes “…owes Sato 100” → “…owes Sato 900”"


@pytest.mark.parametrize(
    "second",
    ["name,endurance,points,npc\nBob,4,8,yes", "name,points,endurance\nBob,8,4", "name,owner,damage,type\nGun,,9,"],
)
def test_a_second_header_is_refused_and_never_hides_the_first(silicium, second):
    assert "Row 4: a second header starts here" in refusal(silicium, f"name,endurance,points\nAna,3,7\n\n{second}\n")


def test_a_row_sorted_above_the_header_is_not_taken_for_a_title(silicium):
    rows = "Character,,Armour\nname,endurance,points\nZoe,4,8\n"
    assert refusal(silicium, f"Heroes\nAna,3,7\n{rows}").startswith("Row 2: it is above the header.")
    result = planned(silicium, f"Heroes\nSession,12\n{rows}")
    assert [change.name for change in result.changes] == ["Zoe"]
    assert result.warnings == ["Row 2 is above the header, and is left out."]

"""Spreadsheets as people lay them out: each is read rightly, or the GM is told and can say what was meant."""

import io
import json
import zipfile
from pathlib import Path

import pytest

from sequelae.cli import main
from tests.exchange.sheets import character, load, planned, refusal, workbook, world

HEAD = ["Name", "Endurance", "Points"]
CSV_HEAD = "name,endurance,points"


def names(result):
    return [change.name for change in result.changes]


def test_a_merged_cell_holds_for_its_whole_range(silicium):
    rows = [[*HEAD, "NPC", "Hidden"], ["Boss", 3, 7, "yes", "yes"], ["Traitor", 3, 7], ["Ana", 4]]
    load(silicium, workbook(rows, merged=["D2:D3", "E2:E3", "B4:C4"]))
    people = [(c.name, c.npc, c.hidden, c.points) for c in world(silicium).characters.values()]
    assert people == [("Boss", True, True, 7), ("Traitor", True, True, 7), ("Ana", False, False, 4)]


def test_a_merged_owner_has_every_weapon(silicium):
    weapons = [["Owner", "Name", "Damage", "With"], ["Ana", "Pistol", 8, "firearm"], [None, "Knife", 3, "melee"]]
    load(silicium, workbook([HEAD, ["Ana", 3, 7]], weapons, merged=["A2:A3"]))
    assert [weapon.name for weapon in character(silicium, "Ana").weapons] == ["Pistol", "Knife"]
    assert refusal(silicium, workbook(weapons)).startswith("Row 3, column “Owner”: it has no owner, unlike the row")
    weapons[2][0] = "none"
    load(silicium, workbook(weapons))
    assert [weapon.name for weapon in world(silicium).weapons] == ["Knife"]


def test_cells_that_are_merged_for_looks_change_nothing(silicium):
    rows = [["Season 2"], ["Name", None, *HEAD[1:]], ["Ana", None, 3, 7], [], ["The gang"], ["Ben", None, 2, 5]]
    merged = ["A1:D1", "A2:B2", "A3:B4", "C3:C4", "D3:D4", "A5:D5", "A6:B6"]
    result = planned(silicium, workbook(rows, merged=merged))
    assert names(result) == ["Ana", "Ben"]
    assert result.warnings == ["Row 5 is a title, a total or an average, and is left out."]


TWO_ROWS = [["Nom", "Caractéristiques"], [None, "RE", "SA", "VO", "FO"], ["Aldric", 7, 8, 6, 9]]


@pytest.mark.parametrize(
    "content",
    [workbook(TWO_ROWS, merged=["A1:A2", "B1:E1"]), "Nom;Caractéristiques;;;\n;RE;SA;VO;FO\nAldric;7;8;6;9"],
    ids=["merged", "csv"],
)
def test_a_header_may_take_two_rows(fer, content):
    assert load(fer, content).warnings == []
    assert character(fer, "Aldric").attributes == {"re": 7, "sa": 8, "vo": 6, "fo": 9}


def test_what_is_filled_down_below_the_last_character_is_no_row(silicium):
    rows = [["No", *HEAD, "NPC"], [1, "Ana", 3, 7, False], [2, None, None, None, False], [3, None, None, 0, "☐"]]
    assert names(planned(silicium, workbook(rows))) == ["Ana"]
    assert "Row 2, column “Name”: the name is missing" in refusal(silicium, workbook([rows[0], [1, "", "", "", True]]))


def test_a_worksheet_with_none_of_the_games_columns_holds_no_characters(silicium):
    others = [["Item", "Price"], ["Rope", 5]], [["Nom", "Région", "Notes"], ["Auberge", "Nord", "bonne bière"]]
    content = workbook([HEAD, ["Ana", 3, 7]], *others, [HEAD, ["Guard", 3, 5]])
    result = planned(silicium, content)
    assert names(result) == ["Ana", "Guard"]
    assert result.warnings == [f"Worksheet “Sheet{n}” is left out. It has none of the game's columns." for n in (1, 2)]
    assert "Row 2, column “endurance” (Sheet2)" in refusal(silicium, content, meanings={"sheet2!nom": "name"})


@pytest.mark.parametrize("corner", ["Name", ""])
def test_characters_in_columns_are_refused_as_such(fer, corner):
    assert "characters are in columns" in refusal(fer, f"{corner},Aldric,Brune\nRE,7,4\nSA,8,3\nVO,6,5")


@pytest.mark.parametrize("header", ["armour", "protection", "slashing"])
def test_one_number_is_no_armour_and_no_skill(fer, header):
    content = f"name,hp,{header}\nBoar,30,2\nRat,3,"
    assert refusal(fer, content).startswith(f"Row 2, column “{header}”: Armour needs three whole numbers")
    load(fer, content, meanings={header: "none"})
    assert (character(fer, "Boar").points, character(fer, "Boar").skills) == (30, {})


LONG_NAMES = "Nom,Résistance,Santé,Volonté,Force,PV\nAldric,7,8,6,9,30"


def test_the_gm_says_what_each_column_means(fer):
    meanings = {"resistance": "re", "@3": "SA", "Volonté": "none", "Force": "skill", "PV": "skill:Luck"}
    assert load(fer, LONG_NAMES, meanings=meanings).warnings == []
    aldric = character(fer, "Aldric")
    assert (aldric.attributes, aldric.skills) == ({"re": 7, "sa": 8}, {"Force": 9, "Luck": 30})


def test_a_header_in_which_nothing_is_known_can_be_explained(fer):
    content = "Unsere Helden\nHeld;Leben\nAldric;30"
    assert "No header" in refusal(fer, content)
    load(fer, content, meanings={"Held": "name", "Leben": "points"})
    assert character(fer, "Aldric").points == 30


def test_a_meaning_that_cannot_be_followed_is_refused(fer):
    assert "no column “Sante2”. There are: Nom, Résistance" in refusal(fer, LONG_NAMES, meanings={"Sante2": "sa"})
    assert "cannot mean “health”" in refusal(fer, LONG_NAMES, meanings={"Santé": "health"})
    assert "a skill cannot have that name" in refusal(fer, LONG_NAMES, meanings={"PV": "skill"})
    assert "the same as column “Santé”" in refusal(fer, LONG_NAMES, meanings={"Santé": "sa", "Force": "sa"})


@pytest.mark.parametrize("headers", ["Points,Points max", "PB actuels,PB", "Current HP,Max HP"])
def test_the_maximum_is_read_rather_than_what_is_left(silicium, headers):
    (warning,) = load(silicium, f"Name,Endurance,{headers}\nAldric,3,2,7").warnings
    aldric = character(silicium, "Aldric")
    assert (aldric.attributes["points"], aldric.skills) == (7, {})
    assert warning.startswith(f"Column “{headers.split(',')[0]}” is left out.")


@pytest.mark.parametrize("label", ["Moyenne", "Party average", "Total PJ :"])
def test_a_row_of_averages_is_no_character(fer, label):
    result = planned(fer, f"Name,RE\nMax,7\nMean Joe,5\n{label},6")
    assert names(result) == ["Max", "Mean Joe"]
    assert result.warnings == ["Row 4 is a title, a total or an average, and is left out."]


@pytest.mark.parametrize("number", ["12000", "1.85", "-3"])
def test_numbers_that_no_skill_can_have_are_left_out(silicium, number):
    result = load(silicium, f"{CSV_HEAD},Height\nAna,3,7,20\nBen,3,7,{number}")
    assert character(silicium, "Ana").skills == {}
    assert result.warnings == [f"Column “Height” is left out. “{number}” cannot be a skill's value."]


def test_a_name_may_start_with_a_nickname(silicium):
    content = f'{CSV_HEAD},notes\n"Slim" Orlan,3,9,"tall, ""very"" thin"\nBrakka "Ox",4,12,'
    assert names(load(silicium, content)) == ['"Slim" Orlan', 'Brakka "Ox"']
    assert character(silicium, '"Slim" Orlan').notes == 'tall, "very" thin'


@pytest.mark.parametrize(
    ("cell", "covers"),
    [
        ("Torso", {"trunk"}),
        ("trunk arms legs", {"trunk", "right-arm", "left-arm", "right-leg", "left-leg"}),
        ("tête bras droit + left leg", {"head", "right-arm", "left-leg"}),
    ],
)
def test_locations_are_listed_in_any_way(silicium, cell, covers):
    load(silicium, f"name,covers,protection\nCoat,{cell},1/2/1")
    assert set(world(silicium).armour[0].covers) == covers


def test_a_refusal_says_how_the_rows_were_read(silicium):
    message = refusal(silicium, "name,cost,dr,type\nQuilted coat,6,2,light")
    assert "read as weapons, because of “type”. Armour needs “covers” and “protection”." in message
    assert "not “hump”" in refusal(silicium, "name,covers,protection\nCoat,trunk hump,1/2/1")


def _with_result(*, computed):
    """As XlsxWriter saves a formula, and as Excel saves one whose result is 0."""
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook([HEAD, ["Ana", "=2-2", 7]]))) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            part = old.read(name).replace(b"<v />", b"<v>0</v>").replace(b"<v></v>", b"<v>0</v>")
            new.writestr(name, part.replace(b'fullCalcOnLoad="1"', b"") if computed else part)
    return saved.getvalue()


def test_a_formula_that_was_never_worked_out_is_not_zero(silicium):
    assert "“=2-2” is an error or a formula with no result" in refusal(silicium, _with_result(computed=False))
    load(silicium, _with_result(computed=True))
    assert character(silicium, "Ana").attributes["endurance"] == 0


def test_an_encoding_can_be_named(silicium):
    content = f"{CSV_HEAD}\nНадежда,3,6".encode("cp1251")
    result = planned(silicium, content, encoding="cp1251")
    assert (names(result), result.warnings) == (["Надежда"], [])
    assert "Line 2 is not utf-8 text" in refusal(silicium, content, encoding="utf-8")
    for name in ("klingon", "zip"):
        assert f"no encoding called “{name}”" in refusal(silicium, content, encoding=name)


def test_the_options_of_the_command(capsys):
    Path("party.csv").write_bytes("name,endurance,Résilience\nZoé,3,9".encode("cp850"))
    main(["new", "neon", "--rules", "silicium"])
    assert main(["import", "neon", "party.csv", "--encoding", "cp850"]) == 2
    assert "--column" in capsys.readouterr().err
    assert main(["import", "neon", "party.csv", "--encoding", "cp850", "--column", "resilience=points", "--json"]) == 0
    reply = json.loads(capsys.readouterr().out)
    assert (reply["changes"][0]["name"], reply["encoding"]) == ("Zoé", "cp850")
    assert reply["columns"][2] == {"worksheet": "", "header": "Résilience", "meaning": "points"}

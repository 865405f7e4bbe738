"""An import never guesses a value that wounds depend on, and never gives the players an NPC or a secret."""

from pathlib import Path

import pytest

from sequelae.campaign import Campaign
from tests.exchange.sheets import character, load, refusal, workbook, world

HEAD = "name,endurance,points"


@pytest.fixture
def freeform():
    with Campaign.create(Path("free.sequelae"), "any") as campaign:
        yield campaign


def roles(campaign):
    return [(found.name, found.npc, found.hidden) for found in world(campaign).characters.values()]


def points(campaign):
    return {found.name: found.points for found in world(campaign).characters.values()}


@pytest.mark.parametrize(
    ("header", "party", "npc", "hidden"),
    [
        ("Type", "PC", "NPC", False),
        ("Type", "", "Monster", False),
        ("Kind", "player", "non-player", False),
        ("Character", "PC", "NPC", False),
        ("Rôle", "PJ", "PNJ", False),
        ("PC/NPC", "PC", "NPC", False),
        ("npc", "PC", "NPC", False),
        ("PC", "yes", "no", False),
        ("PC?", "x", "", False),
        ("PJ", "1", "0", False),
        ("IsNPC", "false", "true", False),
        ("Enemy", "", "x", False),
        ("Side", "party", "foe", False),
        ("Visible", "yes", "no", True),
        ("Visible to players", "oui", "non", True),
        ("Visibility", "public", "GM only", True),
        ("Hidden", "no", "yes", True),
        ("Secret", "no", "yes", True),
        ("GM only", "", "x", True),
    ],
)
def test_npcs_may_be_marked_in_a_column_of_their_own(silicium, header, party, npc, hidden):
    load(silicium, f"{HEAD},{header}\nAna,3,7,{party}\nBoss,4,12,{npc}")
    assert roles(silicium) == [("Ana", False, False), ("Boss", True, hidden)]


def test_a_column_that_marks_only_some_npcs_is_refused_until_it_is_explained(silicium):
    content = f"{HEAD},Type\nBoss,4,12,NPC\nAna,3,7,elf"
    message = refusal(silicium, content)
    assert message.startswith("Row 3, column “Type”")
    assert '--column "Type=none"' in message
    load(silicium, content, meanings={"Type": "none"})
    assert roles(silicium) == [("Boss", False, False), ("Ana", False, False)]


def test_two_columns_that_say_who_is_an_npc_are_refused(silicium):
    assert "the same as column “PC”" in refusal(silicium, f"{HEAD},PC,Type\nBoss,4,12,yes,NPC")


def test_those_under_a_title_that_says_so_are_npcs(silicium):
    load(silicium, f"{HEAD}\nAna,3,7\nNPCs\nBoss,4,12\n# Players\nBen,3,6")
    assert roles(silicium) == [("Ana", False, False), ("Boss", True, False), ("Ben", False, False)]


def test_those_on_a_worksheet_of_monsters_are_npcs(silicium):
    load(
        silicium,
        workbook([HEAD.split(","), ["Ana", 3, 7]], [HEAD.split(","), ["Rat", 1, 2]], titles=["Us", "Monsters"]),
    )
    assert roles(silicium) == [("Ana", False, False), ("Rat", True, False)]


@pytest.mark.parametrize(
    "header",
    [
        *(f"{HEAD},{words}" for words in ("DM notes", "Notes (GM)", "GMNotes", "Notes privées", "Notes 🔒")),
        "Name,Sheet,,GM only\n,endurance,points,Notes",
        f",Sheet,,GM only\n{HEAD},Notes",
    ],
)
def test_the_gms_notes_never_become_public(silicium, header):
    load(silicium, f"{header}\nAna,3,7,is the traitor")
    assert character(silicium, "Ana").notes == ""
    assert character(silicium, "Ana").secret == "is the traitor"


def test_the_full_names_of_characteristics_are_read(fer):
    load(fer, "Nom;Résistance;Santé;Volonté;Force;Escalade\nAldric;7;8;6;9;5")
    assert character(fer, "Aldric").attributes == {"re": 7, "sa": 8, "vo": 6, "fo": 9}
    assert character(fer, "Aldric").skills == {"Escalade": 5}


def test_a_skill_keeps_its_name_beside_the_characteristic(fer):
    load(fer, "Nom;RE;SA;VO;FO;Force\nAldric;7;8;6;9;3")
    assert character(fer, "Aldric").attributes["fo"] == 9
    assert character(fer, "Aldric").skills == {"Force": 3}


@pytest.mark.parametrize("header", ["Health", "pv", "Vie", "hp"])
def test_points_are_read_under_their_usual_names(freeform, header):
    load(freeform, f"name,{header}\nIvy,31")
    assert points(freeform) == {"Ivy": 31}


@pytest.mark.parametrize("cell", ["31", "31/31", "4d8+2", "31 (4d8)"])
def test_points_take_no_default_while_a_column_may_hold_them(freeform, cell):
    message = refusal(freeform, f"name,Toughness,Home\nIvy,{cell},the hills")
    assert "No column gives Hit points, on which wounds depend. Not recognised: “Toughness”." in message
    assert '--column "Toughness=points"' in message


def test_the_options_that_a_refusal_names_settle_it(freeform):
    content = "name,Toughness,Climb\n{},31,4"
    assert '--column "*=skill"' in refusal(freeform, content.format("Ivy"))
    load(freeform, content.format("Ivy"), meanings={"Toughness": "points"})
    load(freeform, content.format("Oak"), meanings={"*": "skill"})
    load(freeform, content.format("Elm"), meanings={"*": "none"})
    assert points(freeform) == {"Ivy": 31, "Oak": 10, "Elm": 10}
    assert character(freeform, "Oak").skills == {"Toughness": 31, "Climb": 4}
    assert character(freeform, "Elm").skills == {}
    assert "only skill or none" in refusal(freeform, content.format("Ash"), meanings={"*": "points"})


def test_a_default_is_no_guess_if_no_column_could_hold_the_value(fer):
    load(fer, "id,name,re,Home,Pilot\n1,Aldric,7,the hills,45")
    assert character(fer, "Aldric").attributes == {"re": 7}
    load(fer, "name,Juggling\nAldric,4")
    assert character(fer, "Aldric").skills == {"Pilot": 45, "Juggling": 4}


def test_gear_takes_no_default_while_a_column_may_hold_the_value(silicium, fer):
    assert '"bumps=impact"' in refusal(silicium, "name,covers,energy,ballistic,bumps\nVest,trunk,2,5,1")
    assert '"sort=type"' in refusal(silicium, "name,damage,with,sort\nTorch,2,melee,fire")
    assert '"extra=variable"' in refusal(fer, "name,type,fixed,extra\nAxe,slashing,4,2")
    load(fer, "name,type,fixed,variable,price\nAxe,slashing,4,2,30")
    assert world(fer).weapons[0].options == {"type": "slashing", "fixed": 4, "variable": 2}


def test_weapons_are_never_read_as_people(freeform):
    assert "A list of weapons needs “damage”" in refusal(freeform, "name,price,hurts\nMaul,2,2d6")
    load(freeform, "name,price,damageDice,damageType\nMaul,2,2d6,blunt")
    assert roles(freeform) == []
    assert world(freeform).weapons[0].options == {"damage": "2d6", "type": "blunt"}


def test_a_column_with_a_fraction_is_left_out(freeform):
    (warning,) = load(freeform, "name,hp,level\nRat,2,1/8\nOgre,59,2").warnings
    assert warning.startswith("Column “level” is left out.")
    assert points(freeform) == {"Rat": 2, "Ogre": 59}


@pytest.mark.parametrize("title", ["", "The crew\n\n"])
def test_a_file_with_no_header_is_read_by_position(freeform, title):
    load(freeform, f"{title}Ivy,31\nOak,12", meanings={"@1": "name", "@2": "points"})
    assert points(freeform) == {"Ivy": 31, "Oak": 12}


def test_an_unknown_header_is_not_read_as_a_character(freeform):
    load(freeform, "Held,Leben\nIvy,31", meanings={"@1": "name", "@2": "points"})
    assert points(freeform) == {"Ivy": 31}
    assert "may be a header or a character" in refusal(freeform, "Oak\nElm", meanings={"@1": "name"})


def test_a_worksheet_of_characters_is_left_out_only_if_the_gm_says_so(freeform):
    content = workbook([["name", "might"], ["Ivy", 14]], [["name", "damage"], ["Sling", "d4"]], titles=["Us", "Arms"])
    message = refusal(freeform, content)
    assert message.startswith("Worksheet “Us” cannot be read. It has none of the game's columns.")
    assert "--column 'Us!name=none'" in message
    load(freeform, content, meanings={"Us!name": "none"})
    assert roles(freeform) == []
    load(freeform, content, meanings={"*": "skill"})
    assert character(freeform, "Ivy").skills == {"might": 14}


def test_a_worksheet_with_the_games_columns_and_no_names_is_refused(freeform):
    content = workbook([["name", "hp"], ["Ivy", 14]], [["who", "hp"], ["Oak", 9]], titles=["Us", "Them"])
    assert refusal(freeform, content).startswith("Worksheet “Them” cannot be read.")
    load(freeform, content, meanings={"Them!who": "name"})
    assert points(freeform) == {"Ivy": 14, "Oak": 9}


@pytest.mark.parametrize("name", ["ivy.json", "ivy.txt"])
def test_only_our_own_json_is_sent_to_restore(freeform, name):
    Path(name).write_text('{"name": "Ivy", "hp": 9}')
    message = refusal(freeform, Path(name))
    assert "neither a spreadsheet nor a Sequelae export" in message
    assert "restore" not in message
    Path(name).write_text('{"document": "sequelae-campaign"}')
    assert "sequelae restore" in refusal(freeform, Path(name))

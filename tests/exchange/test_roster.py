"""What a roster carries besides sheets and gear: sides, bodies and templates, but never the dead."""

import json
from pathlib import Path

import openpyxl
import pytest

from sequelae.campaign import Campaign, actions
from sequelae.cli import main
from sequelae.errors import Refused
from sequelae.exchange.export import export
from sequelae.i18n import speaking
from tests.exchange.sheets import character, gear, load, planned, refusal, roster, world
from tests.rules import tiny_game
from tests.store.support import add

SHEET = {"endurance": 3, "points": 7}


def templates(campaign):
    with campaign.scratch_copy() as scratch:
        return [(t.name, t.side, t.body, t.attributes, gear(t)) for t in scratch.templates()]


@pytest.mark.parametrize(("name", "language"), [("roster.csv", "en"), ("roster.xlsx", "fr")])
def test_sides_bodies_and_templates_import_back_unchanged(silicium, name, language):
    bite = {"damage": 3, "with": "melee", "uses": "Maul"}
    steps = [
        actions.AddCharacter("Hound", SHEET | {"npc": True, "side": "ally", "body": "quadruped", "away": True}),
        actions.AddArmour("Hound", "Barding", "trunk,legs", "1/2/3"),
        actions.SaveTemplate("Hound"),
        actions.AddWeapon("Hound", "Bite", bite),
        actions.AddCharacter("Drone", SHEET | {"body": "winged"}, template=True),
        actions.AddArmour("Drone", "Plates", "wings,tail", "2/2/2"),
    ]
    silicium.perform(actions.Batch(steps))
    with speaking(language):
        assert export(silicium, Path(name), secrets=True) == []
    with Campaign.create(Path("copy.sequelae"), "silicium") as copy:
        assert load(copy, Path(name)).warnings == []
        hound = character(copy, "Hound")
        assert (hound.side, hound.body, hound.away, hound.weapons[0].options) == ("ally", "quadruped", True, bite)
        assert (roster(copy), templates(copy)) == (roster(silicium), templates(silicium))
        assert [(name, len(items)) for name, *_sheet, items in templates(copy)] == [("Hound", 1), ("Drone", 1)]
        assert copy.check() == []
    assert planned(silicium, Path(name)).preview is None


def plant_secrets(campaign):
    weapon = {"damage": 3, "with": "melee"}
    steps = [
        actions.AddCharacter("Kira", SHEET | {"notes": "Drives the van", "secret": "SECRET debt"}),
        actions.AddWeapon("Kira", "Knife", weapon),
        actions.AddCharacter("SECRET guard", SHEET | {"npc": True, "SECRET skill": 40}),
        actions.AddWeapon("SECRET guard", "SECRET baton", weapon),
        actions.AddCharacter("SECRET spy", SHEET | {"npc": True, "hidden": True}),
        actions.AddCharacter("SECRET corpse", SHEET | {"npc": True, "hidden": True}),
        actions.CorrectCharacter("SECRET corpse", {"status": "dead"}, "fell"),
        actions.AddCharacter("SECRET drone", SHEET, template=True),
        actions.AddWeapon(None, "SECRET prototype", weapon),
    ]
    campaign.perform(actions.Batch(steps))


@pytest.mark.parametrize("name", ["party.csv", "party.tsv", "party.xlsx"])
def test_a_roster_is_by_default_the_party_without_secrets(silicium, name):
    plant_secrets(silicium)
    path = Path(name)
    assert export(silicium, path) == []
    text = str(list(openpyxl.load_workbook(path).active.values)) if name.endswith("xlsx") else path.read_text("utf-8")
    assert "secret" not in text.lower()
    assert all(words in text for words in ("Kira", "Drives the van", "Knife"))
    assert planned(silicium, path).preview is None


def test_only_the_gm_option_puts_secrets_in_a_roster(silicium, capsys):
    plant_secrets(silicium)
    for options, secrets in [([], False), (["--players"], False), (["--gm"], True)]:
        assert main(["export", str(silicium.path), "party.csv", "--force", "--json", *options]) == 0
        assert json.loads(capsys.readouterr().out)["gm"] is secrets
        text = Path("party.csv").read_text("utf-8")
        assert {f"SECRET {word}" in text for word in ("debt", "guard", "spy", "drone", "prototype")} == {secrets}
    assert main(["export", str(silicium.path), "both.csv", "--gm", "--players"]) == 2
    assert main(["export", str(silicium.path), "all.json", "--players"]) == 2
    assert not Path("all.json").exists()


def test_a_list_of_creatures_goes_to_the_bestiary_and_is_updated_there(silicium):
    add(silicium, "Wolf")
    head = "name,npc,body,endurance,points,pattes,wings"
    load(silicium, f"{head}\nWolf,no,quadrupède,2,5,1/1/1,0", templates=True)
    result = load(silicium, "name,points,side\nwolf,8,neutral", templates=True)
    assert (result.changes[0].heading, result.changes[0].details) == (
        "~ Wolf (bestiary)",
        ["Wound points 5 → 8", "Side foe → neutral"],
    )
    ((_name, side, body, attributes, (piece,)),) = templates(silicium)
    assert (side, body, attributes["points"], len(piece["covers"])) == ("neutral", "quadruped", 8, 4)
    assert (character(silicium, "Wolf").points, character(silicium, "Wolf").armour) == (6, [])
    message = refusal(silicium, f"{head}\nBoa,yes,serpent,2,5,,1/1/1")
    assert message.startswith("Row 2, column “wings”: this body has no such location: serpent.")


def test_a_name_is_taken_or_freed_within_one_step(silicium):
    add(silicium, "Kira")
    steps = [actions.AddCharacter("Noor", SHEET), actions.EditCharacter("Kira", {"name": "Ash"})]
    for name in ("NOOR", "ash"):
        with pytest.raises(Refused, match="already called"):
            silicium.perform(actions.Batch([*steps, actions.AddCharacter(name, SHEET)]))
    silicium.perform(actions.Batch([*steps, actions.AddCharacter("Kira", SHEET)]))
    assert [c.name for c in world(silicium).on_table] == ["Ash", "Noor", "Kira"]


def test_a_roster_brings_nobody_back_to_life(silicium):
    add(silicium, "Kira")
    add(silicium, "Noor")
    export(silicium, Path("before.csv"))
    silicium.perform(actions.CorrectCharacter("Kira", {"status": "dead"}, "fell"))
    assert export(silicium, Path("after.csv")) == ["The dead are left out: Kira."]
    assert [change.name for change in planned(silicium, Path("after.csv")).changes] == ["Noor"]
    load(silicium, Path("before.csv"))
    assert [c.status for c in world(silicium).characters.values()] == ["dead", "conscious"]


def test_armour_has_as_many_numbers_as_the_game_says(monkeypatch):
    tiny_game.install(monkeypatch)
    with Campaign.create(Path("a.sequelae"), "tiny") as first, Campaign.create(Path("b.sequelae"), "tiny") as second:
        content = "name,points,armour\nAda,9,2\nBo,5,0"
        assert "Armour needs 1 whole number" in refusal(first, content)
        load(first, content, meanings={"armour": "all"})
        export(first, Path("roster.csv"))
        load(second, Path("roster.csv"))
        assert [[piece.protection for piece in c.armour] for c in world(second).characters.values()] == [[[2]], []]


FIRST_RELEASE = """\
Nature de la ligne;Nom;Appartient à;PNJ;Invisible;Endurance;Pts de Blessure;Endurance cyber;Mouvement;Force;Actions;\
CC;CT;I;Dex;Cd;Int;Cl;Vol;Soc;Camp;skill:Corps;Couvre;Énergétique;Balistique;Impact;Portée;Dommages;Attaque;Type;\
Source;Étourdissant;Notes;Notes du MJ
Personnage;Zoé;;oui;non;3;7;;;;;;;;;;;;;;40;5;;;;;;;;;;;;
Armure;Veste;Zoé;;;;;;;;;;;;;;;;;;;;bras droit, tronc;2;5;1;oui;;;;;;;
"""


def test_a_roster_of_the_first_release_imports_with_its_skills_whatever_their_names(silicium):
    assert load(silicium, FIRST_RELEASE).warnings == []
    zoe = character(silicium, "Zoé")
    assert (zoe.side, zoe.body, zoe.skills) == ("foe", "humanoid", {"Camp": 40, "Corps": 5})
    assert (zoe.armour[0].covers, zoe.armour[0].protection) == (["right-arm", "trunk"], [2, 5, 1])
    assert planned(silicium, FIRST_RELEASE).preview is None
    load(silicium, "nom;Bestiaire\nZoé;35")
    assert character(silicium, "Zoé").skills["Bestiaire"] == 35

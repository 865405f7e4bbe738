"""Money, experience, items, ammunition and wear go out in a roster, and come back in."""

from pathlib import Path

import pytest

import sequelae
from sequelae.campaign import Campaign, actions
from sequelae.exchange.export import export
from sequelae.exchange.spreadsheets import roster
from sequelae.i18n import speaking
from tests.exchange.sheets import character, load, planned, refusal

SHEETS = {"silicium": {"endurance": 3, "points": 7}, "fer-et-verbe": {}, "any": {"points": 9}}
WEAPONS = {
    "silicium": {"damage": 5, "with": "firearm"},
    "fer-et-verbe": {"damage": 5, "type": "piercing"},
    "any": {"damage": "5"},
}
GRENADES = (
    "kind,name,owner,endurance,points,damage,with,ammo,count\ncharacter,Ana,,3,7\nweapon,Frag,Ana,,,9,grenade,,\n"
)


def items(campaign, name):
    return [(item.name, item.count, item.note) for item in character(campaign, name).items]


def equip(campaign):
    game = campaign.game
    steps = [
        actions.AddCharacter("Ana", SHEETS[game.id] | {"money": -50, "xp": 1200}),
        actions.AddArmour("Ana", "Vest", "trunk", [4] * len(game.armour.columns)),
        actions.DamageArmour("Ana", "Vest", 2),
        actions.AddWeapon("Ana", "Gun", WEAPONS[game.id] | {"ammo": "5.56"}),
        actions.AddItem("Ana", "5.56", 30, "=Hollow, -tipped"),
        actions.AddItem("Ana", "Rope", 0),
        actions.AddCharacter("Thug", SHEETS[game.id] | {"npc": True, "money": 999_999_999_999}),
        actions.AddItem("Thug", "Keycard"),
        actions.SaveTemplate("Thug"),
    ]
    campaign.perform(actions.Batch(steps))


@pytest.mark.parametrize("game", SHEETS)
@pytest.mark.parametrize(("name", "language"), [("roster.csv", "en"), ("roster.xlsx", "fr")])
def test_possessions_import_back_unchanged_and_only_once(game, name, language):
    with Campaign.create(Path("first.sequelae"), game) as first, speaking(language):
        equip(first)
        export(first, Path(name), secrets=True)
        assert planned(first, Path(name)).preview is None
    with Campaign.create(Path("copy.sequelae"), game) as copy:
        assert load(copy, Path(name)).warnings == []
        ana = character(copy, "Ana")
        assert (ana.money, ana.xp, ana.skills) == (-50, 1200, {})
        assert (ana.armour[0].wear, ana.weapons[0].options["ammo"]) == (2, "5.56")
        assert items(copy, "Ana") == [("5.56", 30, "=Hollow, -tipped"), ("Rope", 0, "")]
        with copy.scratch_copy() as scratch:
            (thug,) = scratch.templates()
        assert (thug.money, [item.name for item in thug.items]) == (999_999_999_999, ["Keycard"])
        assert planned(copy, Path(name)).preview is None


def test_the_players_roster_has_nothing_that_an_npc_owns(silicium):
    equip(silicium)
    export(silicium, Path("party.csv"))
    text = Path("party.csv").read_text(encoding="utf-8-sig")
    assert "Rope" in text
    assert "Keycard" not in text
    assert "999999999999" not in text


def test_a_number_is_a_value_and_never_a_change(silicium):
    equip(silicium)
    assert load(silicium, "name,money,xp\nAna,+200,+5\n").changes[0].details == [
        "Money -50 → 200",
        "Experience 1200 → 5",
    ]
    load(silicium, "name,money\nAna,-30\n")
    ana = character(silicium, "Ana")
    assert (ana.money, ana.xp) == (-30, 5)


def test_a_list_of_items_sets_counts_and_notes(silicium):
    equip(silicium)
    text = "character,item,quantity,note,credits\nAna,5.56,12,,3\nAna,rope,2,Frayed,8\nAna,Torch,,,1\n"
    load(silicium, text)
    assert items(silicium, "Ana") == [("5.56", 12, "=Hollow, -tipped"), ("Rope", 2, "Frayed"), ("Torch", 1, "")]
    assert character(silicium, "Ana").money == -50
    assert planned(silicium, text).preview is None


@pytest.mark.parametrize(
    ("column", "cell", "wear"), [("wear", "3", 3), ("wear", "1", 1), ("wear", "", 0), ("worn", "no", 2)]
)
def test_wear_is_set_by_its_column_and_kept_without_one(silicium, column, cell, wear):
    equip(silicium)
    load(silicium, f"name,owner,covers,{column}\nVest,Ana,head,{cell}\n")
    (vest,) = character(silicium, "Ana").armour
    assert (vest.covers, vest.wear) == (["head"], wear)


@pytest.mark.parametrize(("row", "count"), [("", 1), ("item,Frag,Ana,,,,,,3", 3), ("item,Frag,Ana,,,,,,0", 0)])
def test_a_new_grenade_gives_one_unless_a_row_counts_them(silicium, row, count):
    load(silicium, GRENADES + row)
    assert items(silicium, "Ana") == [("Frag", count, "")]
    assert planned(silicium, GRENADES + row).preview is None


@pytest.mark.parametrize("header", ["money", "Credits", "gold", "Argent"])
def test_a_skill_for_money_in_an_older_roster_goes_to_the_new_field(silicium, header):
    load(silicium, f"kind,name,owner,endurance,points,{header},XP,ammo,Count,Wear\ncharacter,Ana,,3,7,300,45,12,2,4\n")
    ana = character(silicium, "Ana")
    assert (ana.money, ana.xp, ana.skills) == (300, 45, {"ammo": 12, "Count": 2, "Wear": 4})


def test_a_list_of_characters_may_count_them_and_their_ammunition():
    with Campaign.create(Path("any.sequelae"), "any") as campaign:
        load(campaign, "name,health,count,ammo,money,gold\nOrc,8,3,20,5,7\n")
        orc = character(campaign, "Orc")
        assert (orc.points, orc.money, orc.skills) == (8, 5, {"count": 3, "ammo": 20, "gold": 7})


def test_a_game_keeps_its_own_attributes_called_money_ammo_count_or_wear():
    Path("game.toml").write_text("attributes = { money = 1, ammo = 2, count = 3, wear = 4 }", encoding="utf-8")
    script = [
        ("new", "--rules", "game.toml"),
        ("add", "Ana", "money=5", "ammo=6", "count=7", "wear=8"),
        ("weapon", "Ana", "Bow", "--damage", "d6", "--ammo", "Arrows"),
        ("item", "add", "Ana", "Arrows", "--count", 20),
        ("export", "roster.csv"),
    ]
    for words in script:
        sequelae.run("first.sequelae", *words)
    sequelae.run("copy.sequelae", *script[0])
    with Campaign.open(Path("copy.sequelae")) as copy:
        load(copy, Path("roster.csv"))
        ana = character(copy, "Ana")
        assert (ana.money, ana.attributes) == (0, {"money": 5, "ammo": 6, "count": 7, "wear": 8})
        assert (ana.weapons[0].options["ammo"], items(copy, "Ana")) == ("Arrows", [("Arrows", 20, "")])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("kind,name,owner,count\nitem,Rope,,2\n", "Row 2, column “owner”: An item needs an owner."),
        ("name,owner,count\nRope,Ana,2\nrope,Ana,3\n", "rope is also in row 2."),
        ("name,owner,count\nRope,Ana,-1\n", "from 0 to 999999"),
        ("name,xp\nAna,-1\n", "from 0 to 999999999"),
        ("name,covers,protection,wear\nCap,head,1/1/1,1\n", "Armour in the catalogue has no wear."),
    ],
)
def test_bad_possessions_are_refused(silicium, text, cause):
    equip(silicium)
    assert cause in refusal(silicium, text)


def test_the_template_shows_possessions(silicium):
    header, *rows = roster.template(silicium.game)
    assert {"money", "xp", "wear", "ammo", "count"} <= set(header)
    assert [row[0] for row in rows] == ["character", "armour", "weapon", "item"]

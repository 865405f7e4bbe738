"""Players keep their own sheet: what they do with their items at once, and what they propose."""

import pytest

from sequelae.campaign import Invitations, Requests, actions
from sequelae.errors import Refused
from tests.support import as_player, play


@pytest.fixture(autouse=True)
def purse(fight):
    play(fight, actions.Award(["Éloïse"], money=500, xp=200))
    play(fight, actions.AddItem("Éloïse", "Stim", 3, "blue"))


def sheet(campaign, name="Éloïse"):
    return campaign.views.character(name)


def stock(campaign, name="Éloïse"):
    return {item.name: item.count for item in sheet(campaign, name).items}


def test_a_player_uses_and_drops_only_their_own_items(fight, anas, bens):
    anas.perform(actions.UseItem("Éloïse", "Stim", 2))
    assert stock(fight) == {"Stim": 1}
    for action in (actions.UseItem, actions.DropItem):
        with pytest.raises(Refused, match="not your character"):
            bens.perform(action("Éloïse", "Stim"))
    anas.perform(actions.DropItem("Éloïse", "Stim"))
    assert stock(fight) == {}
    fight.undo()
    assert stock(fight) == {"Stim": 1}


@pytest.mark.parametrize("receiver", ["Noor", "Ganger"])
def test_giving_keeps_the_receivers_secrets_and_the_gm_can_undo_it(fight, anas, receiver):
    play(fight, actions.EditCharacter(receiver, {"money": 7000, "secret": "A spy"}))
    play(fight, actions.AddItem(receiver, "Stim", 40, "poisoned"))
    play(fight, actions.AddCharacter("Sniper", {"endurance": 2, "points": 5, "npc": True, "hidden": True}))
    play(fight, actions.AddItem("Sniper", "Scope"))
    play(fight, actions.AddArmour("Sniper", "Cloak", "all", "1/1/1"))
    play(fight, actions.AddWeapon(None, "Railgun", {"damage": 20, "with": "firearm"}))
    before = [sheet(fight, name) for name in ("Éloïse", receiver, "Sniper")]
    gifts = {"Stim": 2, "money": 100, "Pistol": None, "Kevlar vest": None}
    outcomes = [anas.perform(actions.Give("Éloïse", thing, receiver, count)) for thing, count in gifts.items()]

    got = sheet(fight, receiver)
    assert (got.money, got.secret) == (7100, "A spy")
    assert [(item.count, item.note) for item in got.items] == [(42, "poisoned")]
    assert "Pistol" in [weapon.name for weapon in got.weapons]
    assert [(piece.name, piece.worn) for piece in got.armour] == [("Kevlar vest", False)]
    assert sheet(fight, "Sniper") == before[2]
    assert fight.views.catalogue().weapons[0].name == "Railgun"
    for seen in (sheet(anas, receiver), outcomes[-1].table.character(got.id)):
        assert (seen.money, seen.items, seen.weapons, seen.armour) == (0, [], [], [])

    for _gift in gifts:
        fight.undo()
    assert [sheet(fight, name) for name in ("Éloïse", receiver, "Sniper")] == before


def test_a_player_cannot_take_or_give_to_someone_hidden(fight, anas):
    play(fight, actions.AddCharacter("Sniper", {"endurance": 2, "points": 5, "npc": True, "hidden": True}))
    with pytest.raises(Refused, match="Nobody is called"):
        anas.perform(actions.Give("Éloïse", "Stim", "Sniper"))
    with pytest.raises(Refused, match="not your character"):
        anas.perform(actions.Give("Ganger", "Heavy pistol", "Éloïse"))
    with pytest.raises(Refused, match="Only the GM"):
        anas.perform(actions.Loot("Ganger", "Éloïse"))


def test_a_purchase_shows_its_difference_and_is_one_undo_step(fight, gm, ana, anas):
    action = actions.AddArmour("Éloïse", "Coat", "trunk", "1/1/1", price="120")
    with pytest.raises(Refused, match="Only the GM"):
        anas.perform(action)
    request = ana.propose(action)
    assert request.summary == "Éloïse buys Coat for 120 credits"
    assert gm.all()[-1].details == "Money 500 → 380 · 1/1/1 · trunk · Protection: trunk 2/5/1 → 3/6/2"
    gm.accept(request.id)
    assert (sheet(fight).money, len(sheet(fight).armour)) == (380, 2)
    assert "→" not in gm.all()[-1].details
    fight.undo()
    assert (sheet(fight).money, len(sheet(fight).armour)) == (500, 1)


def test_a_purchase_that_cannot_be_paid_waits_for_the_gm_to_amend_it(fight, gm, ana, anas):
    with pytest.raises(Refused, match="has 500 credits, and this takes 501 credits"):
        ana.propose(actions.AddItem("Éloïse", "Stim", 2, price=501))
    request = ana.propose(actions.AddItem("Éloïse", "Stim", 2, price=450))
    anas.perform(actions.Give("Éloïse", "money", "Noor", 100))
    assert gm.all()[-1].details == "Money 400, which is 50 short · Stim 3 → 5"
    with pytest.raises(Refused, match="has 400 credits"):
        gm.accept(request.id)
    gm.accept(request.id, edited=gm.amended(request.id, {"price": "400", "count": "1"}))
    assert (sheet(fight).money, stock(fight)) == (0, {"Stim": 4})


def test_a_player_copies_from_the_starter_set_and_from_no_secret(fight, gm, ana):
    starter = next(iter(actions.starter_armour(fight.game).values()))
    play(fight, actions.AddArmour(None, starter.name, "all", "19/19/19"))
    play(fight, actions.AddWeapon(None, "Doomgun", {"damage": 20, "with": "firearm"}))
    with pytest.raises(Refused, match="There is no weapon called"):
        ana.propose(actions.CopyGear("weapons", None, "Doomgun", "Éloïse"))
    with pytest.raises(Refused, match="not your character"):
        ana.propose(actions.CopyGear("weapons", "Ganger", "x", "Éloïse"))
    with pytest.raises(Refused, match="Only the GM"):
        ana.propose(actions.AddWeapon(None, "Knife", {"damage": 2, "with": "firearm"}))
    gm.accept(ana.propose(actions.CopyGear("armour", None, starter.name, "Éloïse")).id)
    assert sheet(fight).armour[-1].protection == starter.protection


def test_an_improvement_costs_experience_and_changes_only_numbers(fight, gm, ana):
    for values in ({"money": 9000}, {"xp": "+5"}, {"name": "Zed"}, {"npc": True}):
        with pytest.raises(Refused, match="Only the GM can set"):
            ana.propose(actions.EditCharacter("Éloïse", values))
    with pytest.raises(Refused, match="has 200 XP, and this takes 300 XP"):
        ana.propose(actions.EditCharacter("Éloïse", {"Stealth": 50}, price=300))
    request = ana.propose(actions.EditCharacter("Éloïse", {"Stealth": 55}, price=100))
    assert gm.all()[-1].details == "Stealth 45 → 55 · Experience 200 → 100"
    gm.accept(request.id, edited=gm.amended(request.id, {"stealth": "50", "price": "150"}))
    assert sheet(fight).xp == 50
    assert {stat.label: stat.written for stat in sheet(fight).skills}["Stealth"] == 50
    fight.undo()
    assert sheet(fight).xp == 200


def test_a_new_character_comes_with_gear_and_money(fight, gm, keys):
    Invitations(fight).invite("cy", (keys / "ana.pub").read_text(), gm=False, characters=[])
    arrival = actions.AddCharacter("Zed", {"endurance": 3, "points": 7, "money": 250})
    gear = [
        actions.AddItem(actions.NEWCOMER, "Rope", 2),
        actions.AddWeapon(actions.NEWCOMER, "Knife", {"damage": 2, "with": "firearm"}),
    ]
    with as_player(fight, "cy", "Bastien") as player:
        play(fight, actions.SetPresence("Bastien", "retired"))
        with pytest.raises(Refused, match="Only the GM"):
            Requests(player).propose(actions.AddEquipped([arrival, actions.Award(money=5)]))
        request = Requests(player).propose(actions.AddEquipped([arrival, *gear]))
    assert "Money 250" in request.details
    assert "Rope × 2, Knife" in request.details
    gm.accept(request.id)
    assert (sheet(fight, "Zed").money, stock(fight, "Zed")) == (250, {"Rope": 2})
    assert [weapon.name for weapon in sheet(fight, "Zed").weapons] == ["Knife"]

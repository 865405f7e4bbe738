"""The most keys that each common task may take. A budget includes Enter, and leaves out typed names."""

import pytest

from sequelae.campaign import Campaign, Requests, actions
from sequelae.rules.clock import DAY
from sequelae.tui.flows.invitation_message import LinkDialog
from sequelae.tui.server_process import ServerProcess
from tests.support import as_player, play, wound
from tests.tui.driver import playing


def events(campaign, kind):
    return [entry.event for entry in campaign.views.journal() if entry.event.kind == kind and not entry.undone]


@pytest.fixture
def fight(street):
    """Éloïse acts, with a pistol, and the ganger is able to dodge."""
    play(street, actions.CopyGear("weapons", None, "heavy-pistol", "Éloïse"))
    play(street, actions.EditCharacter("Ganger", {"dex": 30}))
    play(street, actions.StartFight())
    return street


async def test_an_attack_that_is_dodged_takes_five_keys_and_an_aimed_shot_eight(fight):
    async with playing(fight) as gm:
        await gm.press("a", "tab", "d", "enter")
        attack = fight.views.recent_hits()[0]
        assert (attack.attacker, attack.defend) == (fight.views.character("Éloïse").id, "dodge")
        assert gm.keys <= 5
        await gm.press("u")
        gm.keys = 0
        await gm.press("a", *["down"] * 4, "h", "enter")
        assert fight.views.recent_hits()[0].location == "head"
        assert gm.keys <= 8


async def test_the_next_turn_undo_and_accepting_a_request_take_one_key_each(fight):
    async with playing(fight) as gm:
        await gm.press("n")
        assert fight.views.table().actor.name == "Bastien"
        await gm.press("u")
        assert fight.views.table().actor.name == "Éloïse"
        with as_player(fight, "ana", "Éloïse") as player:
            Requests(player).propose(actions.AddItem("Éloïse", "Rope"))
        await gm.notice()
        await gm.press("y")
        assert [item.name for item in fight.views.character("Éloïse").items] == ["Rope"]


async def test_first_aid_on_the_most_urgent_wound_takes_four_keys(street):
    wound(street, "Bastien", 5, "delay=6")
    async with playing(street) as gm:
        await gm.press("f", "enter")
        assert street.views.character("Bastien").treated_by == "Noor"
        assert gm.keys <= 4


async def test_treating_a_complication_takes_four_keys(street):
    wound(street, "Bastien", 2, state="stable", complication="infection")
    async with playing(street) as gm:
        await gm.press("down", "f", "enter")
        assert [event.name for event in events(street, "remedy")] == ["Bastien"]
        assert gm.keys <= 4


async def test_three_weeks_take_five_keys_and_three_more_for_a_decision(street):
    async with playing(street) as gm:
        await gm.press("w", "3", "w", "enter")
        assert street.views.table().clock == 21 * DAY
        assert gm.keys <= 5
        await gm.press("escape")
        wound(street, "Éloïse", 1, "delay=1")
        await gm.notice()
        await gm.press("w", "3", "w", "enter")
        assert "Éloïse could die" in await gm.text()
        gm.keys = 0
        await gm.press("f", "enter")
        assert street.views.character("Éloïse").treated_by == "Noor"
        assert gm.keys <= 3


async def test_looting_a_body_takes_six_keys(fight):
    play(fight, actions.AddItem("Ganger", "Stim", 3))
    play(fight, actions.SetPresence("Ganger", "out"))
    async with playing(fight) as gm:
        await gm.press(".", "l", "o", "o", "enter", "enter")
        taker = fight.views.character("Éloïse")
        assert [(item.name, item.count) for item in taker.items] == [("Stim", 3)]
        assert gm.keys <= 6


@pytest.mark.parametrize(("sign", "left"), [("+", 800), ("-", 200)])
async def test_giving_or_taking_money_takes_four_keys_and_the_digits(street, sign, left):
    play(street, actions.EditCharacter("Éloïse", {"money": 500}))
    async with playing(street) as gm:
        await gm.press("s", sign, "m", *"300", "enter")
        assert street.views.character("Éloïse").money == left
        assert gm.keys <= 4 + len("300")


async def test_raising_a_skill_takes_five_keys(street):
    async with playing(street) as gm:
        await gm.press("s", "+")
        await gm.type("stealth")
        await gm.press("5", "enter")
        assert street.views.character("Éloïse").skills[0].base == 50
        assert gm.keys <= 5


@pytest.mark.parametrize("invite_key", ["i", "enter"])
async def test_a_link_for_a_player_takes_six_keys(street, monkeypatch, invite_key):
    opened = []

    async def open_without_listening(_server, _campaign, options):
        opened.append(options)

    monkeypatch.setattr(ServerProcess, "open", open_without_listening)
    async with playing(street) as gm:
        await gm.press("G", invite_key)
        await gm.type("ana")
        await gm.press("enter", "y", "enter")
        assert isinstance(gm.dialog, LinkDialog)
        assert len(opened) == 1
        assert gm.keys <= 6


@pytest.mark.parametrize(
    ("game", "typed", "last"),
    [
        ("silicium", ["3", "7", "45", "55", "50", "40"], ("dex", 40)),
        ("fer-et-verbe", ["7", "6", "5", "8", "12", "10"], ("archery", 10)),
        ("fifth", ["28", "", "3", "16", "12", "15"], ("con", 15)),
        ("d100", ["14", "12", "13", "11", "10", "60", "45"], ("archery", 45)),
        ("blades", ["1", "3", "1", "2"], ("armour_boxes", 2)),
        ("any", ["2", "12"], ("initiative", 2)),
    ],
)
async def test_an_armed_character_takes_thirty_keys(tmp_path, game, typed, last):
    with Campaign.create(tmp_path / "new.sequelae", game) as campaign:
        catalogue = campaign.views.catalogue()
        shelves = [shelf for shelf in (catalogue.weapons, catalogue.armour) if shelf]
        async with playing(campaign) as gm:
            await gm.press("i")
            await gm.type("Ada")
            await gm.press(*(key for value in typed for key in ("tab", *value)))
            await gm.press(*(key for shelf in shelves for key in ("tab", *shelf[0].name[:2])), "enter")
            assert gm.keys <= 30
        ada = campaign.views.character("Ada")
        assert last in [(stat.key, stat.written) for stat in (*ada.attributes, *ada.skills)]
        assert [thing.name for thing in (*ada.weapons, *ada.armour)] == [shelf[0].name for shelf in shelves]

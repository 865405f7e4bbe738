"""The forms in which a player proposes gear and improvements on a phone, and the GM's answers."""

from sequelae.campaign import Invitations, actions
from tests.players.test_screens import PHONE
from tests.support import play
from tests.tui.driver import players_app, playing


async def test_a_player_buys_from_the_starter_set_and_improves(fight):
    play(fight, actions.Award(["Éloïse"], money=500, xp=200))
    piece_key, piece = next(iter(actions.starter_armour(fight.game).items()))
    weapon_key, weapon = next(iter(actions.starter_weapons(fight.game).items()))
    async with playing(fight, PHONE, players_app(fight, "ana", "Éloïse")) as ana:
        for sort, values in (
            ("item", {"item": "Stim", "count": "2"}),
            ("weapon", {"starter": weapon_key}),
            ("armour", {"starter": piece_key}),
        ):
            await ana.run("buy")
            await ana.press(*sort, "enter")
            await ana.fill(**values, price="100")
            await ana.assert_dialog_fits()
            assert "Money 500 → 400" in await ana.text()
            await ana.press("enter")
        await ana.run("improve")
        await ana.fill(known="ct", value="60", price="150")
        await ana.assert_dialog_fits()
        assert "CT 55 → 60" in await ana.text()
        await ana.press("enter")
        await ana.press("A", "I")
        assert "Starter set" in await ana.text()

    async with playing(fight) as gm:
        assert "Money 500 → 400" in await gm.text()
        await gm.press("Q")
        for price in ("10", "20", "30", "40"):
            await gm.press("e")
            await gm.fill(price=price)
            await gm.press("enter")
    sheet = fight.views.character("Éloïse")
    assert (sheet.money, sheet.xp) == (440, 160)
    assert [item.count for item in sheet.items if item.name == "Stim"] == [2]
    assert (sheet.armour[-1].name, sheet.armour[-1].protection) == (piece.name, piece.protection)
    assert (sheet.weapons[-1].name, sheet.weapons[-1].options["damage"]) == (weapon.name, weapon.options["damage"])
    assert {stat.key: stat.written for stat in sheet.attributes}["ct"] == 60


async def test_a_new_character_is_proposed_with_gear_and_amended(fight, keys):
    Invitations(fight).invite("cy", (keys / "ana.pub").read_text(), gm=False, characters=["Bastien"])
    app = players_app(fight, "cy", "Bastien")
    play(fight, actions.SetPresence("Bastien", "retired"))
    async with playing(fight, PHONE, app) as cy:
        await cy.press("i")
        await cy.assert_dialog_fits()
        await cy.fill(name="Zed", endurance="3", points="7", money="250")
        await cy.fill(**{"starting armour": [-1], "starting items": "Rope, 3 rations"})
        await cy.press("enter")
    async with playing(fight) as gm:
        await gm.press("Q", "e")
        await gm.fill(money="200")
        await gm.press("enter")
    sheet = fight.views.character("Zed")
    assert (sheet.money, len(sheet.armour)) == (200, 1)
    assert {item.name: item.count for item in sheet.items} == {"Rope": 1, "rations": 3}

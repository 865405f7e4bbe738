"""How the poisoned, the maimed and the dead are shown, wherever a character is."""

import pytest

import sequelae
from sequelae.campaign import Campaign, actions
from tests.support import as_player, play, wound
from tests.tui.driver import players_app, playing


@pytest.fixture(params=["silicium", "fer-et-verbe", "any"])
def ana(request, tmp_path):
    """A campaign of each game, in which Ana and Ben have all their points."""
    with Campaign.create(tmp_path / "game.sequelae", request.param, seed=1) as campaign:
        sheet = {"points": 7} | ({"endurance": 3} if request.param == "silicium" else {})
        play(campaign, actions.AddCharacter("Ana", sheet))
        play(campaign, actions.AddCharacter("Ben", sheet))
        yield campaign


def row_of(name, shown):
    return next(line for line in shown.splitlines() if name in line and "/7" in line)


async def test_the_poisoned_are_never_called_unhurt(ana, tmp_path):
    play(ana, actions.StartSession("One"))
    play(ana, actions.AddCondition("Ana", "nightshade", {"penalty": -2}))
    play(ana, actions.EndSession())
    play(ana, actions.EndCondition("Ana", "nightshade"))
    assert ana.views.character("Ana").state == "unhurt"
    assert ana.views.character("Ana", 1).state == "nightshade"
    assert "Nightshade · -2 to all tests" in sequelae.run(ana.path, "report", "--session", 1)["text"]
    play(ana, actions.AddCondition("Ana", "nightshade", {"penalty": -2}))
    sequelae.run(ana.path, "site", tmp_path / "site")
    page = next((tmp_path / "site").glob("*ana*.html")).read_text(encoding="utf-8")
    assert "Nightshade · -2 to all tests" in page
    assert "unhurt" not in page
    async with playing(ana) as gm:
        await gm.press("s")
        assert row_of("nightshade", await gm.text()).count("nightshade") == 1


async def test_a_lost_leg_is_on_the_table_for_the_gm_and_for_a_player(ana):
    play(ana, actions.AddSequela("Ben", "severed-leg", "left-leg"))
    assert ana.views.character("Ben").state == "╳ severed leg"
    for app in (None, players_app(ana)):
        async with playing(ana, app=app) as viewer:
            row = row_of("Ben", await viewer.text())
            assert "╳ severed leg" in row
            assert "unhurt" not in row


async def test_a_cosmetic_scar_is_only_a_sign(ana):
    play(ana, actions.AddSequela("Ben", None, "head", None, "split eyebrow"))
    async with playing(ana) as gm:
        assert "unhurt · ‡" in row_of("Ben", await gm.text())


async def test_the_dead_are_folded_out_of_the_order_of_turns(ana):
    play(ana, actions.CorrectCharacter("Ana", {"status": "dead"}, "Executed"))
    play(ana, actions.Advance("43d"))
    for app in (None, players_app(ana, "bob", "Ben")):
        async with playing(ana, app=app) as viewer:
            assert list(viewer.page.rows.keys) == [(ana.views.character("Ben").id, 0), "dead"]
            assert "1 dead  Ana" in await viewer.text()


async def test_the_table_opens_on_someone_who_is_alive(ana):
    play(ana, actions.CorrectCharacter("Ana", {"status": "dead"}, "Executed"))
    async with playing(ana) as gm:
        assert gm.page.rows.current == (ana.views.character("Ben").id, 0)


async def test_the_dead_have_one_line_on_healing_until_they_are_shown_alone(street):
    wound(street, "Éloïse", 4)
    wound(street, "Éloïse", 2)
    play(street, actions.CorrectCharacter("Éloïse", {"status": "dead"}, "Executed"))
    dead = street.views.character("Éloïse").id
    async with playing(street) as gm:
        await gm.press("c", "end")
        assert [key for key in gm.page.rows.keys if key[0] == dead] == [(dead, "nothing", 0)]
        await gm.run("healing.narrow")
        assert gm.page.rows.keys == [(dead, "wound", 1), (dead, "wound", 2)]


async def test_a_row_rounds_the_time_to_a_check(street):
    wound(street, "Éloïse", 4, "delay=4")
    play(street, actions.Advance("1min"))
    async with playing(street) as gm:
        assert "check 4 h" in row_of("Éloïse", await gm.text())


def test_players_see_an_npcs_lost_limb_and_fire_but_not_their_conditions(keep):
    play(keep, actions.AddCharacter("Brigand", {"npc": True}))
    play(keep, actions.AddCondition("Brigand", "hemlock"))
    with as_player(keep) as player:
        assert player.views.character("Brigand").state == "unhurt"
        play(keep, actions.AddSequela("Brigand", "severed-leg", "left-leg"))
        assert player.views.character("Brigand").state == "╳ severed leg"
        play(keep, actions.Expose("Brigand", "fire", 3, "trunk"), "duration=5")
        assert player.views.character("Brigand").state == keep.views.character("Brigand").ongoing[0].state

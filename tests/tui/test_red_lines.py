"""The Table's red lines at 80x24: who is shown, and whom the key beside them acts on."""

import pytest

from sequelae.campaign import actions
from tests.support import play
from tests.tui.driver import players_app, playing


@pytest.fixture
def party(fer):
    for name in ("Ana", "Ben", "Cleo", "Doc"):
        play(fer, actions.AddCharacter(name, {"re": 6, "sa": 6, "points": 30, "surgery": 8}))
    return fer


def bleed(campaign, **grades):
    for name, grade in grades.items():
        play(campaign, actions.EnterWound(name, "trunk", "slashing", {"grade": grade}))


def burn(campaign, **damages):
    for name, damage in damages.items():
        play(campaign, actions.Expose(name, "fire", damage, "trunk"), "duration=5")


async def red_lines(driver):
    return [line for line in (await driver.text()).splitlines() if line.startswith(" ▲ ")]


async def select(driver, name):
    await driver.press("home")
    while driver.controller.selected.name != name:
        await driver.press("down")


async def test_the_gravest_bleeding_is_shown_and_first_aid_opens_on_it(party):
    bleed(party, Ana="light", Ben="serious", Cleo="critical")
    async with playing(party) as gm:
        await select(gm, "Doc")
        first, second = await red_lines(gm)
        assert "Cleo: bleeds 8" in first
        assert "f treat" in first
        assert "2 more emergencies: Ben, Ana" in second
        await gm.press("f")
        assert gm.dialog["name"] == party.views.character("Cleo").id


async def test_the_key_moves_to_the_selected_patient_who_is_then_given_a_line(party):
    bleed(party, Ana="light", Ben="serious", Cleo="critical")
    async with playing(party) as gm:
        await select(gm, "Ana")
        first, second = await red_lines(gm)
        assert "Cleo: bleeds 8" in first
        assert "treat" not in first
        assert "Ana: bleeds 1" in second
        assert "(+1)  f treat" in second
        await gm.press("f")
        assert gm.dialog["name"] == party.views.character("Ana").id


async def test_the_fiercest_fire_is_shown_and_put_out(party):
    burn(party, Ana=1, Ben=9, Cleo=4)
    async with playing(party) as gm:
        await select(gm, "Doc")
        first, _others = await red_lines(gm)
        assert "Ben:" in first
        assert "x put out" in first
        await gm.press("x")
    assert [c.name for c in party.views.table().characters if c.ongoing] == ["Ana", "Cleo"]


async def test_a_slow_cold_comes_after_a_bleeding(party):
    play(party, actions.Expose("Ana", "cold", 2, "trunk"))
    bleed(party, Ben="serious")
    async with playing(party) as gm:
        assert [line.split()[1] for line in await red_lines(gm)] == ["Ben:", "Ana:"]


async def test_a_player_sees_their_own_fire_first_and_their_key_acts_on_it(party):
    burn(party, Ana=9, Ben=5, Cleo=1)
    async with playing(None, app=players_app(party, "clara", "Cleo")) as player:
        await player.press("escape")
        await select(player, "Doc")
        first, _others = await red_lines(player)
        assert "Cleo:" in first
        assert "x put out" in first
        await player.press("x")
        assert "Cleo" in player.controller.queue[-1].summary


async def test_no_line_says_treat_while_the_key_would_be_told_to_wait(party):
    bleed(party, Ana="critical", Ben="light")
    play(party, actions.GiveAid("Ana", options={"skill": 1}), "aid=10")
    async with playing(party) as gm:
        await select(gm, "Ana")
        first, second = await red_lines(gm)
        assert "Ana:" in first
        assert "W wait" in first
        assert "treat" not in first + second
        await select(gm, "Doc")
        assert "f treat" in (await red_lines(gm))[1]
        await gm.press("f")
        assert gm.dialog["name"] == party.views.character("Ben").id


async def test_no_bleeding_says_treat_while_the_heart_is_stopped(party):
    bleed(party, Ana="serious")
    play(party, actions.Hit(["Ana"], {"type": "electric", "damage": 1}, location="head"), "heart=10")
    assert [harm.remedy for harm in party.views.character("Ana").ongoing] == ["revive", "revive"]
    play(party, actions.GiveAid("Ana", options={"skill": 1}), "aid=10")
    async with playing(party) as gm:
        assert [line.split()[-2:] for line in await red_lines(gm)] == [["N", "wait"], ["N", "wait"]]


async def test_a_forecast_that_ends_while_the_screen_closes_does_not_crash_the_app(party):
    async with playing(party) as gm:
        await gm.app.main.footer.remove()
        gm.app.main.redraw()
        assert gm.app.is_running

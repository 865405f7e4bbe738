import re

import pytest

from sequelae import i18n
from sequelae.campaign import actions
from tests.support import play, wound
from tests.tui.driver import SIZES, playing, snapshot


async def words(gm):
    return " ".join((await gm.text()).split())


async def test_the_hit_dialog_follows_the_form(street):
    """10 - 8 + d6 passes her 7 points only on a 6; on the head, always."""
    async with playing(street) as gm:
        await gm.press("h")
        await gm.fill(location="trunk")
        assert "critical 17 % · death on the spot <1 %" in await words(gm)
        await gm.fill(location="head")
        assert "critical 100 % · death on the spot 7 %" in await words(gm)


async def test_armour_is_tried_with_and_without_the_piece_and_nobody_is_hit(keep):
    """Against vigour 15, 20 is serious, and light through the hauberk's 6."""
    async with playing(keep) as gm:
        before = keep.views.next_ids()
        await gm.press("A", "v")
        await gm.fill(weapon=None, type="slashing", damage="20")
        await gm.press("enter")
        shown = await words(gm)
        assert "with it light 40 % · serious 60 % ·" in shown
        assert "without serious 100 % · death 0 %" in shown
        assert keep.views.next_ids() == before


async def test_a_tall_screen_gives_the_odds_on_each_location(keep):
    """Against vigour 15, 20 is serious on the bare head, and light through the hauberk's 6."""
    async with playing(keep, size=(160, 45)) as gm:
        await gm.press("A", "v")
        await gm.fill(weapon=None, type="slashing", damage="20")
        await gm.press("enter")
        shown = await words(gm)
        assert "head serious 100 %" in shown
        assert "trunk light 100 %" in shown


async def test_the_choice_of_attack_opens_on_the_one_that_is_shown(street):
    play(street, actions.Hit(["Bastien"], {"damage": 2, "burst": True}, "Ganger", "Heavy pistol"), "damage=1")
    async with playing(street) as gm:
        await gm.press("A", "v")
        assert (str(gm.dialog["damage"]), gm.dialog["burst"]) == ("2", True)


async def test_triage_goes_by_the_odds_rather_than_by_gravity(street):
    """Bastien's lighter wound is checked within the hour; Éloïse's is not."""
    wound(street, "Éloïse", 5, "delay=6")
    wound(street, "Bastien", 4, "delay=1")
    async with playing(street) as gm:
        assert re.search(r"Éloïse .* gravity 5 · check 2 h .* Bastien .* gravity 4 · check 1 h", await words(gm))
        await gm.press("down", "down", "f")
        assert gm.controller.table.character(gm.dialog["name"]).name == "Bastien"
        await gm.press("escape", "c", "home")
        assert gm.page.case.character.name == "Bastien"
        assert "Dies if untreated, possibly in 1 h." in await words(gm)


async def test_many_wounds_leave_the_card_its_room_and_dialogs_fit_in_french(street):
    for gravity in range(1, 10):
        wound(street, "Bastien", gravity)
    wound(street, "Éloïse", 3, state="stable")
    i18n.set_language("fr")
    async with playing(street) as gm:
        assert "▲ tronc · contrôle" in await words(gm)
        assert gm.page.card.size.height >= 5
        for keys in ("cv", "Av"):
            await gm.press(*keys)
            await gm.assert_dialog_fits()
            await gm.press("escape")


@pytest.mark.parametrize("size", SIZES)
def test_recovery_snapshot(street, snap_compare, size):
    wound(street, "Éloïse", 4, state="stable", complication="infection")

    async def steps(gm):
        await gm.press("c", "v")
        shown = await words(gm)
        assert "no care never 100 %" in shown
        assert "Doctor: Noor, Medicine 65" in shown

    assert snapshot(snap_compare, street, size, steps)

import pytest

from sequelae.campaign import actions
from tests.tui.conftest import play
from tests.tui.driver import SIZES, playing, snapshot


async def test_a_hit_with_the_remembered_weapon_takes_two_keys(street):
    async with playing(street) as gm:
        await gm.press("h", "enter")
        assert gm.dialog is None
        hit = next(entry.event for entry in street.views.journal()[::-1] if entry.event.kind == "hit")
        assert (hit.name, hit["by"], hit["weapon"], hit["damage"]) == ("Éloïse", "Ganger", "Heavy pistol", 10)
        assert gm.keys <= 5


@pytest.mark.parametrize("size", SIZES)
def test_table_snapshot(street, snap_compare, size):
    play(street, actions.StartFight())
    hit = actions.Hit(["Éloïse"], attacker="Ganger", weapon="Heavy pistol")
    play(street, hit, "location=47", "damage=6,3", "confirm=12", "unconscious=80", "delay=1")

    async def steps(gm):
        # 10 - (3 + 5) + 6 + 3 = 11 against 7 points.
        assert "0/7" in await gm.text()
        assert "gravity 4" in await gm.text()

    assert snapshot(snap_compare, street, size, steps)

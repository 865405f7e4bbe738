"""What the sheet and the Healing page say of sequelae and odds."""

from sequelae.campaign import actions
from sequelae.campaign.views.odds import prognosis
from tests.support import play
from tests.tui.driver import playing


async def test_a_sequela_on_a_value_that_the_sheet_leaves_blank_shows_only_its_change(silicium):
    play(silicium, actions.AddCharacter("Mara", {"endurance": 3, "points": 7, "strength": 4}))
    play(silicium, actions.AddSequela("Mara", None, "left-leg", None, "limp", "", "movement=-1,strength=-1"))
    play(silicium, actions.AddSequela("Mara", "severed-arm", "left-arm", effects="dex=-5"))
    async with playing(silicium) as gm:
        await gm.press("s")
        shown = await gm.text()
        assert "Movement ‡ -1" in shown
        assert "Strength 3 (4, ‡ -1)" in shown
        await gm.press("c")
        assert "‡ limp" in await gm.text()
        assert "╳ severed arm" in await gm.text()


async def test_a_wound_whose_check_is_far_off_does_not_look_safer_untreated(street):
    play(street, actions.EnterWound("Éloïse", "trunk", "piercing", {"gravity": 1}), "delay=6")
    async with playing(street) as gm:
        await gm.press("c")
        assert "Dies if untreated, possibly in 1 d 6 h" in await gm.text()


def test_no_scar_is_promised_once_the_table_has_taken_it_out_of_use(street):
    play(street, actions.EnterWound("Éloïse", "trunk", "fire", {"gravity": 8}, "stable"))
    assert prognosis(street.views, "Éloïse").wounds[0].scars
    scars = [key for key, entry in street.game.tables.sequelae.items() if entry.role == "scar"]
    play(street, actions.ChangeRules({f"sequelae.{key}.types": [] for key in scars}))
    assert not prognosis(street.views, "Éloïse").wounds[0].scars

import pytest

from sequelae.campaign import actions as do
from tests.reuse import played_once
from tests.store.support import add, dice, shoot


def tell_the_saga(campaign):
    """Session 1: a ganger shoots Kira through her vest, and Noor saves her. She heals, scarred. Session 2: he dies."""
    add(campaign)
    add(campaign, "Noor", first_aid=90, medicine=95)
    ganger = add(campaign, "Ganger", npc=True)
    campaign.perform(do.AddArmour("Kira", "Vest", "trunk", "2/5/1"))
    campaign.perform(do.AddWeapon("Ganger", "Heavy pistol", {"damage": 13, "with": "firearm"}))
    campaign.perform(do.StartSession("Rain", "2026-01-10"))
    pistol = campaign.views.character(ganger).weapons[0].id
    # 13 - (3 + 5) + 2 = 7, which is one more than her 6 points.
    campaign.perform(
        do.Hit(["Kira"], {}, ganger, pistol), dice(location=[40], damage=[2], unconscious=[100], delay=[6])
    )
    campaign.perform(do.GiveAid("Kira", "Noor"), dice(aid=[11], complication=[100]))
    campaign.perform(do.EndSession())
    campaign.perform(do.Advance("1d", risks=None), dice(aid=[11], complication=[100]))
    campaign.perform(do.SetCare("Kira", "intensive", "Noor"))
    campaign.perform(do.Advance("20d", risks=None), dice(healing=[11, 11]))
    campaign.perform(do.AddSequela("Kira", location="trunk", label="Starburst scar", wound=1))
    campaign.perform(do.EditArmour("Kira", "Vest", {"worn": False}))
    campaign.perform(do.StartSession("Smoke", "2026-01-17"))
    shoot(campaign, 30, "Ganger", "head")
    campaign.perform(do.SetPresence("Noor", "retired"))
    campaign.perform(do.EndSession())
    return campaign


@pytest.fixture
@played_once
def saga(silicium):
    return tell_the_saga(silicium)

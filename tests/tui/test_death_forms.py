"""The forms for the cause of a death and for an epitaph."""

from sequelae.campaign import Campaign, actions
from sequelae.campaign.actions.epitaphs import WriteEpitaph
from sequelae.campaign.chronicle import Chronicle
from tests.tui.driver import playing


async def test_a_death_is_given_a_cause_and_its_epitaph_is_reopened(tmp_path):
    with Campaign.create(tmp_path / "deaths.sequelae", "any", seed=1) as campaign:
        campaign.perform(actions.AddCharacter("Kira", {"points": 5}))
        async with playing(campaign) as gm:
            await gm.press("k")
            await gm.fill(status="dead", cause="a fever")
            await gm.press("enter")
            assert "a fever" in Chronicle(campaign.views.for_players()).memorial()[0].text
        campaign.perform(WriteEpitaph("Kira", "She ran"))
        async with playing(campaign) as gm:
            await gm.press("ctrl+p", *"Epitaph", "enter")
            assert gm.dialog["text"] == "She ran"

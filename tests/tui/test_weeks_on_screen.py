"""What the GM reads during weeks of healing: the agenda, the places of care, the Table's card and the notes."""

import re

import pytest

from sequelae.campaign import actions, agenda, place_forecasts
from sequelae.rules.clock import DAY
from tests.support import play
from tests.tui.driver import playing


@pytest.fixture
def infected(fer):
    """Ana has a serious wound, whose infection makes it take 60 days. Neglect makes it grave after 10 days."""
    play(fer, actions.ChangeRules({"afflictions.grave_after_days": 10}))
    play(fer, actions.AddCharacter("Ana", {"points": 50}))
    play(fer, actions.EnterWound("Ana", "trunk", "piercing", {"grade": "serious"}, "stable", complication="infection"))
    return fer


def healing_item(campaign):
    return next(item for item in agenda(campaign.views) if item.kind == "wound")


def test_the_agenda_puts_off_the_healing_of_a_wound_that_will_turn_grave(infected):
    """After 10 days, the 50 days left at half speed become 75 days at a third."""
    assert healing_item(infected).at == 85 * DAY
    play(infected, actions.Advance("11d"))
    assert healing_item(infected).at == 85 * DAY


def test_the_agenda_says_that_a_doctors_remedy_may_bring_the_healing_forward(infected):
    play(infected, actions.SetCare("Ana", place="hospice", treat=True))
    item = healing_item(infected)
    assert item.at == 60 * DAY
    assert item.text.endswith("(sooner if cured)")


async def test_places_are_compared_by_the_risk_of_a_sequela_where_nobody_can_die(infected):
    """At a camp the complication turns grave, which adds 20 to a serious wound's risk of 20."""
    places = {forecast.plan.place: forecast.sequela for forecast in place_forecasts(infected.views, "Ana")}
    assert places["camp"] == pytest.approx(0.4)
    assert places["surgeon"] < 0.01
    play(infected, actions.EditCharacter("Ana", {"money": -16}))
    async with playing(infected) as gm:
        await gm.press("D")
        shown = await gm.text()
    assert re.search(r"Ana owes 16 coins +Likely fit +Sequela", shown)
    assert re.search(r"a camp +day 86 +40\s%", shown)


async def test_a_crowded_card_tells_only_the_last_attempt_at_a_remedy(infected):
    play(infected, actions.SetCare("Ana", place="hospice", treat=True))
    play(infected, actions.AddCharacter("Ben", {"points": 50}))
    play(
        infected, actions.EnterWound("Ben", "head", "piercing", {"grade": "serious"}, "stable", complication="abscess")
    )
    play(infected, actions.Advance("11d"), "remedy=9,9,9,9,9,2")
    async with playing(infected) as gm:
        shown = " ".join((await gm.text()).replace("│", " ").split())
    assert "in vain" not in shown
    assert "and it works" in shown
    assert "44 coins for 11 days" in shown
    assert "abscess" in shown


async def test_the_footer_offers_to_edit_a_note(fer):
    play(fer, actions.AddCharacter("Ana", {"points": 50}))
    play(fer, actions.WriteNote("The miller saw riders."))
    async with playing(fer) as gm:
        await gm.press("j", "right", "right")
        shown = await gm.text()
    assert "Written on day 1" in shown
    assert "e Edit" in shown


async def test_the_treatment_key_says_why_someone_who_has_no_wound_gets_nothing(fer):
    play(fer, actions.AddCharacter("Ana", {"points": 50}))
    async with playing(fer) as gm:
        await gm.press("f")
        assert "Ana has no wound to treat." in await gm.text()
        play(fer, actions.AddSequela("Ana", "facial-scar", "head"))
        await gm.notice()
        await gm.press("f")
        assert "this game has no surgery for a sequela" in await gm.text()

"""The road back, and what each treatment would lead to."""

import pytest

from sequelae import i18n
from sequelae.campaign import (
    CareDraft,
    TimeDraft,
    actions,
    aid_odds,
    condition_history,
    convalescences,
    doctors,
    prognosis,
    risk_working,
    surgery_odds,
)
from sequelae.errors import Refused
from sequelae.rules.clock import DAY
from sequelae.tui.flows.timeline import steps
from tests.odds.test_danger import add
from tests.reuse import played_once
from tests.support import facts, play

PERIOD = 5 * DAY * 95 // 100
"""Endurance 3 in normal care."""


def ahead(campaign):
    return convalescences(campaign.views, [1])[1]


@pytest.fixture
@played_once
def ward(silicium):
    """Ana's wound is stable, Ben is a poor doctor and Okoro one who cannot fail."""
    add(silicium, "Ana")
    add(silicium, "Ben", medicine=30)
    add(silicium, "Okoro", medicine=150, first_aid=75, npc=True, side="ally")
    play(silicium, actions.EnterWound("Ana", "trunk", "piercing", {"gravity": 4}, "stable"))
    return silicium


def test_the_best_ally_is_the_doctor_and_a_poor_one_is_said_to_kill(ward):
    assert (ahead(ward).need, ahead(ward).advice, ahead(ward).fit_at) == ("care", "ask Okoro for care", None)
    table = ward.views.table()
    assert doctors(ward.game, table, table.characters[0]).best == 3
    assert [(plan.level, plan.by) for plan in CareDraft(ward).plans.values()] == [("normal", 3)]
    play(ward, actions.SetCare("Ana", "normal", "Ben"))
    assert ahead(ward).risk_text.startswith("This plan is likely to kill Ana")
    assert ahead(ward).wounds[1].working == [
        "Healing roll: skill 30 - wound 20 = 10",
        "Time to a step: 5 d (normal care), less 5 % for Endurance 3 = 4 d 18 h",
    ]


def test_someone_too_active_to_regain_points_is_offered_rest(fer):
    add(fer, "Ana", points=20)
    play(fer, actions.SetCare("Ana", "active"))
    assert CareDraft(fer).plans == {}
    play(fer, actions.CorrectCharacter("Ana", {"points": 12}, "a brawl"))
    assert (ahead(fer).advice, CareDraft(fer).plans[1].level) == ("change to “resting”", "rest")


def test_a_doctor_who_has_lost_the_skill_is_replaced(ward):
    play(ward, actions.SetCare("Ana", "normal", "Ben"))
    play(ward, actions.EditCharacter("Ben", {"medicine": ""}))
    assert [plan.by for plan in CareDraft(ward).plans.values()] == [3]


def test_the_likely_day_comes_true_and_care_then_ends(ward):
    play(ward, actions.SetCare("Ana", "normal", "Okoro"))
    play(ward, actions.SetCare("Ben", "normal", "Okoro"))
    play(ward, actions.Advance(f"{PERIOD}s"))
    assert (ahead(ward).fit_at, ahead(ward).progress, ahead(ward).kills) == (4 * PERIOD, 0.25, 0)
    assert convalescences(ward.views.for_players(), [1])[1].wounds[1].chance is None
    assert play(ward, actions.Downtime()).clock == 4 * PERIOD
    assert [c.care.level for c in ward.views.table().characters] == ["none", "normal", "none"]


def test_the_days_to_go_are_counted_between_the_dates(ward):
    play(ward, actions.Advance("22h"))
    play(ward, actions.CorrectCharacter("Ben", {"points": 5}, "a brawl"))  # A point comes back at each midnight.
    assert convalescences(ward.views, [2])[2].fit_text == "Fit on day 3, in 2 d"


def test_first_aid_shows_its_chance_time_and_risk_and_then_how_the_risk_fell(ward):
    play(ward, actions.EnterWound("Ben", "trunk", "piercing", {"gravity": 4}))
    odds = aid_odds(ward.views, actions.GiveAid("Ben", "Okoro"))
    assert (odds.chance, odds.seconds, odds.complication) == (0.55, 240, "35 % for its gravity")
    play(ward, actions.GiveAid("Ben", "Okoro", wait=True), "aid=10")
    assert risk_working(ward.views, "Ben", 1) == "35 % for its gravity, -10 for a special success at first aid = 25 %"


def test_surgery_counts_a_botch_that_is_treated(ward):
    play(ward, actions.AddSequela("Ben", "facial-scar", "head"))
    before = ward.version()
    odds = surgery_odds(ward.views, actions.Operate("Ben", 1, None, {"gravity": 4, "skill": 65}))
    assert (odds.chance, round(odds.botch, 9), odds.after.fit_at, odds.care) == (
        0.45,
        0.06,
        4 * PERIOD,
        "normal care · Okoro",
    )
    assert (odds.death, ward.version()) == (pytest.approx(0.06 * 0.296611, abs=1e-6), before)


def test_downtime_folds_the_nights_and_leaves_out_beaten_foes(ward):
    add(ward, "Foe", npc=True)
    play(ward, actions.EnterWound("Foe", "trunk", "piercing", {"gravity": 8}))
    play(ward, actions.CorrectCharacter("Ben", {"points": 2}, "a brawl"))
    told = [entry.text for entry in steps(ward.preview(actions.Downtime("6d")))]
    assert told == ["Ben regains 5 points over 5 nights (7/7)"]


def test_until_fit_does_not_wait_for_hunger_which_stops_a_wait_before_it_kills(fer):
    add(fer, "Ana", points=20)
    play(fer, actions.AddCondition("Ana", "starving"))
    with pytest.raises(Refused, match="Time alone will not end this for Ana: starving"):
        fer.preview(actions.Downtime())
    play(fer, actions.EnterWound("Ana", "trunk", "slashing", {"grade": "light"}, "stable"))
    outcome = play(fer, actions.Downtime())
    assert (outcome.clock, steps(outcome)[-1].text) == (5 * DAY, "Ana loses 15 points in 5 goes (starving)")
    story = condition_history(fer.views, 1, fer.views.character("Ana").conditions[0])
    assert [entry.event.kind for entry in story] == ["condition", *["condition-loss"] * 5]
    draft = TimeDraft(fer, actions.Downtime("1 month"))
    assert (draft.preview().clock, draft.crisis.risk.death) == (7 * DAY - 1, 1)
    draft.add(draft.crisis.relief)
    assert (draft.preview().clock, draft.table.characters[0].points) == (35 * DAY, 20)


@pytest.mark.parametrize("game", ["silicium", "fer"])
def test_every_preset_can_be_given_to_the_barest_sheet_and_is_ours_but_for_printed_hunger(request, game):
    campaign = request.getfixturevalue(game)
    add(campaign, "Ana")
    presets = campaign.game.tables.condition_presets
    with i18n.speaking("fr"):
        outcome = campaign.preview(actions.Batch([actions.AddCondition("Ana", key) for key in presets]))
    printed = {facts(event)["condition"] for event in outcome.events if event.rule_origin == "printed"}
    assert (len(outcome.table.characters[0].conditions), printed) == (
        len(presets),
        {"underfed", "starving"} if game == "fer" else set(),
    )


def test_a_players_forecast_is_the_same_whatever_the_skill_of_an_npc_doctor(ward):
    def forecast(views):
        found = convalescences(views, [1])[1]
        return found.fit_at, found.kills, [care.recovery for care in prognosis(views, "Ana").wounds[0].cares]

    play(ward, actions.SetCare("Ana", "normal", None, {"skill": 60}))
    usual = forecast(ward.views)
    for options in ({}, {"skill": 25}):
        play(ward, actions.SetCare("Ana", "normal", "Okoro", options))
        assert forecast(ward.views.for_players()) == usual != forecast(ward.views)
    assert convalescences(ward.views.for_players(), [1])[1].fit_text.endswith("(supposing Medicine 60)")


def test_care_ends_with_the_last_wound_and_does_not_resume_for_the_next(ward):
    play(ward, actions.EnterWound("Ana", "head", "blunt", {"gravity": 1}, "stable"))
    play(ward, actions.SetCare("Ana", "normal", "Okoro"))
    play(ward, actions.Downtime())
    first, second = (ana := ward.views.character("Ana")).wounds
    assert (ana.care.level, first.healed_at) == ("none", ward.views.table().clock)
    assert first.healed_at - second.healed_at > DAY
    play(ward, actions.EnterWound("Ana", "trunk", "blunt", {"gravity": 1}, "stable"))
    assert ward.views.character("Ana").care.level == "none"


def test_the_only_doctor_is_not_told_to_ask_themselves_for_care(silicium):
    add(silicium, "Ana", medicine=150)
    play(silicium, actions.EnterWound("Ana", "trunk", "piercing", {"gravity": 4}, "stable"))
    assert (ahead(silicium).need, ahead(silicium).advice) == ("care", "nurse themselves")

"""Forecasts with remedies, neglect, incubation and bills, against the rules and against many plays of them."""

import statistics
from collections import Counter
from copy import deepcopy

import pytest

import sequelae
from sequelae.campaign import (
    Deadline,
    Requests,
    actions,
    care_forecast,
    convalescences,
    place_forecasts,
    prognosis,
    remedy_views,
)
from sequelae.cli import demos, main
from sequelae.errors import Refused
from sequelae.rules import recoveries, scheduler
from sequelae.rules.clock import DAY
from sequelae.rules.context import RulesContext
from sequelae.rules.rolling import Dice
from tests.game_files.conftest import SALT, start  # noqa: F401
from tests.odds.support import sampled
from tests.odds.test_danger import add
from tests.support import as_player, play

PLAYS = 200


def ahead(campaign):
    return convalescences(campaign.views, [1])[1]


def complicated(campaign, complication, severity, location="trunk"):
    play(campaign, actions.EnterWound("Ana", location, "piercing", severity, "stable", complication=complication))


def plays(campaign):
    """Return the forecast of Ana's first wound, and Ana after each seeded play of the real rules to her discharge."""
    with campaign.views.now() as context:
        world = context.world
        patient = world.characters[1]
        forecast = recoveries.recovery(context, patient, patient.wounds[0])
    patients = []
    for seed in range(PLAYS):
        scene = RulesContext(deepcopy(world), campaign.game, Dice(seed), Counter(wounds=100, sequelae=100))
        ana = scene.world.characters[1]
        scheduler.advance(scene, 2000 * DAY, done=lambda ana=ana: ana.dead or not ana.open_wounds)
        patients.append(ana)
    return forecast, patients


def assert_forecast_holds(campaign):
    forecast, patients = plays(campaign)
    healed = [ana for ana in patients if ana.wounds[0].state == "healed"]
    times = [ana.wounds[0].healed_at for ana in healed]
    for chance in (0.25, 0.5, 0.75):
        seconds = forecast.time_to(chance)
        assert sum(time <= seconds for time in times) / PLAYS == sampled(forecast.healed_by(seconds), PLAYS)
    assert statistics.mean(times) == pytest.approx(forecast.mean, abs=4 * statistics.stdev(times) / len(times) ** 0.5)
    marked = [any(sequela.wound == 1 for sequela in ana.sequelae) for ana in healed]
    assert statistics.mean(marked) == sampled(forecast.sequela, len(healed))
    return patients


def assert_median_bill(bill, patients):
    bills = [-ana.money for ana in patients]
    margin = 4 * 0.5 / PLAYS**0.5
    assert sum(paid <= bill for paid in bills) / PLAYS >= 0.5 - margin
    assert sum(paid < bill for paid in bills) / PLAYS <= 0.5 + margin


@pytest.fixture
def camp(fer):
    """Ana has a serious wound with an abscess. It takes 60 days, and Ben's operation has a target of 6 - 2 on 2d5."""
    add(fer, "Ana")
    add(fer, "Ben", surgery=6)
    complicated(fer, "abscess", {"grade": "serious"})
    return fer


def test_a_remedy_gives_its_helper_chance_and_gain(camp):
    play(camp, actions.AddItem("Ben", "Salve", 2))
    remedy = remedy_views(camp.views, "Ana")[1]
    assert (remedy.name, remedy.kind, remedy.helper) == ("drain the abscess", "operation", "Ben")
    assert (remedy.chance, remedy.chance_with_supply, remedy.botch) == (6 / 25, 15 / 25, 1 / 25)
    assert (remedy.fit_at, remedy.fit_at_if_cured, remedy.days_saved) == (60 * DAY, 30 * DAY, 30)
    assert [(supply.name, supply.count, supply.holder) for supply in remedy.supplies] == [("Salve", 2, "Ben")]
    play(camp, actions.TreatComplication("Ana", "Ben"), "remedy=10")
    remedy = remedy_views(camp.views, "Ana")[1]
    # Two days at a third of the speed leave 29 days and 8 hours at full speed.
    assert (remedy.retry_at, remedy.fit_at, remedy.fit_at_if_cured) == (2 * DAY, 90 * DAY, 94 * DAY // 3)
    assert "× 3 for its complication" in ahead(camp).wounds[1].working[0]


def test_neglect_delays_the_day_unless_a_doctor_is_in_charge(camp):
    play(camp, actions.ChangeRules({"afflictions.grave_after_days": 10}))
    # Ten days serve 5 of the 30, and the other 25 take three times as long.
    assert (ahead(camp).fit_at, remedy_views(camp.views, "Ana")[1].grave_at) == (85 * DAY, 10 * DAY)
    assert prognosis(camp.views, "Ana").wounds[0].present.recovery.sequela == pytest.approx(0.4)
    assert ahead(camp).sequela == pytest.approx(0.4)
    sheet = camp.views.character("Ana")
    assert sheet.deadline == sheet.wounds[0].deadline == Deadline("turns grave", 10 * DAY)
    assert ahead(camp).advice == "ask Ben for care"
    assert care_forecast(camp.views, actions.SetCare("Ana", "rest", "Ben")).ahead.fit_at == 60 * DAY


def test_operations_with_supplies_that_run_out_in_fer_et_verbe(camp):
    play(camp, actions.AddItem("Ben", "Salve", 1))
    play(camp, actions.SetCare("Ana", "rest", "Ben", cost=3, treat=True, using="Salve"))
    assert_median_bill(ahead(camp).bill, assert_forecast_holds(camp))
    assert ahead(camp).exact
    assert camp.views.character("Ben").items[0].count == 1
    assert camp.views.character("Ana").money == 0


def test_wounds_that_share_supplies_are_estimated(camp):
    complicated(camp, "infection", {"grade": "serious"}, "left-leg")
    play(camp, actions.AddItem("Ana", "Salve", 3))
    play(camp, actions.SetCare("Ana", "rest", "Ben", treat=True, using="Salve"))
    assert not ahead(camp).exact
    assert_forecast_holds(camp)


@pytest.mark.parametrize("treat", [True, False])
def test_remedies_and_neglect_in_silicium(silicium, treat):
    add(silicium, "Ana", endurance=5)
    complicated(silicium, "abscess", {"gravity": 3 if treat else 1})
    play(silicium, actions.ChangeRules({"afflictions.grave_after_days": 5}))
    if treat:
        play(silicium, actions.AddItem("Ana", "Drain", 1))
        plan = actions.SetCare("Ana", "normal", options={"skill": 50}, cost=40, treat=True, using="Drain")
        play(silicium, plan)
    patients = assert_forecast_holds(silicium)
    assert ahead(silicium).exact
    if treat:
        assert_median_bill(ahead(silicium).bill, patients)


def test_remedies_in_a_game_file(start):  # noqa: F811
    salt = start(SALT)
    play(salt, actions.EnterWound("Ana", "trunk", "cut", {"grade": "gash", "heals_in": "20d"}, "stable", "abscess"))
    play(salt, actions.SetCare("Ana", "hammock", options={"skill": 1}, treat=True))
    assert_forecast_holds(salt)
    assert all("treats complications" in care.assumes for care in prognosis(salt.views, "Ana").wounds[0].cares)


def test_places_are_compared_by_day_and_bill(camp):
    places = {place.plan.place: place for place in place_forecasts(camp.views, "Ana")}
    assert (places["camp"].ahead.fit_at, places["camp"].ahead.bill) == (60 * DAY, 0)
    # A master surgeon succeeds 22 times in 25 at the first attempt, which comes after one second.
    surgeon = places["surgeon"]
    assert (surgeon.ahead.fit_at // DAY, surgeon.ahead.bill, surgeon.debt) == (30, 360, 360)


def test_prognosis_gives_the_day_then_remedies_then_places(camp, capsys):
    found = sequelae.run(camp.path, "prognosis", "Ana")
    assert (found["fit_in_days"], found["kills"], found["bill"], found["forecast_exact"]) == (60, 0, 0, True)
    assert [(remedy["helper"], remedy["days_saved"]) for remedy in found["remedies"]] == [("Ben", 30)]
    assert {place["place"]: place["bill"] for place in found["places"]}["surgeon"] == 360
    main(["prognosis", str(camp.path), "Ana"])
    text = capsys.readouterr().out
    assert text.index("Fit on day 61") < text.index("drain the abscess · Ben 24 %") < text.index("a hospice")


def test_a_player_learns_nothing_of_an_npc_doctors_skill(camp):
    add(camp, "Oda", surgery=12, npc=True, side="ally")
    play(camp, actions.SetCare("Ana", "rest", "Oda", treat=True))
    player = as_player(camp)
    assert ahead(player).fit_text.endswith("(not counting remedies)")
    assert (ahead(player).fit_at, remedy_views(player.views, "Ana")[1].helper) == (60 * DAY, "Ben")
    with pytest.raises(Refused, match="your own characters"):
        place_forecasts(player.views, "Ben")
    player.close()


def test_an_incubating_condition_counts_for_the_gm_and_a_secret_one_never_for_a_player(fer):
    add(fer, "Ana")
    values = {"onset": "3d", "lasts": "4d", "penalty": "2", "secret": True}
    play(fer, actions.AddCondition("Ana", "Grey ague", values))
    player = as_player(fer)
    assert (ahead(fer).fit_at, ahead(player).fit_text) == (7 * DAY, "Fit")
    play(fer, actions.Advance("4d"))
    assert (ahead(fer).fit_at, ahead(player).fit_text, ahead(player).advice) == (7 * DAY, "Fit", "")
    player.close()


@pytest.mark.parametrize("loses", [1, 500])
def test_the_points_that_an_incubating_condition_will_take(fer, loses):
    add(fer, "Ana")
    values = {"onset": "3d", "lasts": "4d", "loses": loses, "every": "6h"}
    play(fer, actions.AddCondition("Ana", "Grey ague", values))
    forecast = ahead(fer)
    assert forecast.kills == (loses == 500)
    if loses == 1:
        play(fer, actions.Advance(f"{forecast.fit_in - 1}s"))
        assert fer.views.character("Ana").points < fer.views.character("Ana").max_points
        play(fer, actions.Advance("1s"))
        assert fer.views.character("Ana").points == fer.views.character("Ana").max_points


def test_the_present_place_is_forecast_without_remedies_if_its_plan_has_none(camp):
    play(camp, actions.SetCare("Ana", place="surgeon"))
    present = next(place for place in place_forecasts(camp.views, "Ana") if place.present)
    # The complication stays, and doubles the 30 days of a serious wound.
    assert present.ahead.fit_at == 60 * DAY


def test_a_disease_that_can_be_resisted_has_a_likely_day(fer):
    """2d5 gives 4 or less 6 times in 25. Two tests fail 58 % of the time and three 44 %, so three points are lost."""
    play(fer, actions.AddCharacter("Ana", {"points": 50, "re": 9, "sa": 4, "recovery": 1}))
    play(fer, actions.SetCare("Ana", "rest"))
    figures = {"loses": 1, "every": "1d", "resist": "sa", "no_recovery": True}
    play(fer, actions.AddCondition("Ana", "Marsh ague", figures))
    # The disease ends on the third midnight. That night and the next two each give back a point.
    assert ahead(fer).fit_at == 5 * DAY
    assert ahead(fer).fit_text.startswith("Likely fit by")


def test_a_disease_that_is_hard_to_resist_gives_no_day(fer):
    """The second loss kills, and only a 2 resists the disease after the first."""
    play(fer, actions.AddCharacter("Ana", {"points": 50, "re": 9, "sa": 2}))
    play(fer, actions.AddCondition("Ana", "Plague", {"loses": 30, "every": "1d", "resist": "sa", "no_recovery": True}))
    assert (ahead(fer).fit_at, ahead(fer).fit_text) == (None, "Unlikely to survive these conditions")


@pytest.mark.parametrize("wounded", [False, True])
def test_the_likely_day_of_two_diseases_is_the_median_of_many_plays(silicium, wounded):
    add(silicium, "Ana")
    if wounded:
        play(silicium, actions.EnterWound("Ana", "left-leg", "piercing", {"gravity": 1}, "stable"))
    play(silicium, actions.SetCare("Ana", "normal", options={"skill": 50}))
    for name, every in (("Fever", "3d"), ("Cough", "5d")):
        play(silicium, actions.AddCondition("Ana", name, {"loses": 1, "every": every, "resist": "e", "lasts": "40d"}))
    with silicium.views.now() as context:
        world = context.world
    days = []
    for seed in range(PLAYS):
        scene = RulesContext(deepcopy(world), silicium.game, Dice(seed), Counter(wounds=100, sequelae=100))
        ana = scene.world.characters[1]

        def is_fit(ana=ana):
            return not (ana.open_wounds or ana.conditions or ana.points < silicium.game.sheet.max_points(ana))

        scheduler.advance(scene, 200 * DAY, done=is_fit)
        days.append(scene.now // DAY)
    likely = ahead(silicium).fit_at // DAY
    margin = 4 * 0.5 / PLAYS**0.5
    assert sum(day <= likely for day in days) / PLAYS >= 0.5 - margin
    assert sum(day < likely for day in days) / PLAYS <= 0.5 + margin


def test_the_remedy_names_a_friend_whose_offer_is_waiting(camp):
    with as_player(camp, "bob", "Ben") as ben:
        request = Requests(ben).propose(actions.TreatComplication("Ana", "Ben"))
        with as_player(camp, "alice", "Ana") as ana:
            for views in (camp.views, ana.views):
                assert remedy_views(views, "Ana")[1].offer_text == "Ben offers to try it at the next downtime"
        Requests(ben).withdraw(request.id)
    assert remedy_views(camp.views, "Ana")[1].offer_text == ""


def test_a_patient_has_a_prognosis_when_a_house_rule_gives_their_level_of_care_a_doctor(tmp_path):
    def run(*words):
        return sequelae.run(tmp_path / "shift.sequelae", *words)

    run("new", "--rules", str(demos.FOLDER / "last-shift.toml"))
    run("add", "Ana")
    run("wound", "Ana", "--location", "trunk", "--grade", "break", "--stable")
    run("care", "Ana", "bunk")
    run("rules", "set", 'care.bunk.test="medicine"')
    assert run("prognosis", "Ana")["wounds"][0]["state"] == "stable"

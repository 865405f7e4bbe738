import pytest

from sequelae.campaign import actions as a
from sequelae.errors import Refused
from tests.rules.bench import DAY, HOUR, MINUTE, Silicium

CONDITIONS = [
    *(("hygiene", *pair) for pair in (("extreme", -20), ("bad", -10), ("average", -5), ("good", 0), ("excellent", 10))),
    *(("equipment", *pair) for pair in (("none", -20), ("kit", -10), ("light", 0), ("hospital", 10), ("clinic", 20))),
]


def scarred(**options):
    return Silicium(**options).do(a.AddSequela("Ada", "limp", "left-leg"))


@pytest.mark.parametrize(("key", "level", "modifier"), CONDITIONS)
def test_conditions_count_for_aid_care_and_surgery(key, level, modifier):
    stated = {key: level}
    assert Silicium().critical(2).aid("", **stated).target("aid") == 60 + modifier
    assert Silicium().stable(2).care("normal", skill=70, **stated).wait(5 * DAY).target("healing") == 60 + modifier
    untreated = Silicium().stable(2).care("none", **stated).wait(10 * DAY)
    assert untreated.target("healing") == 15 - 10 + (modifier if key == "hygiene" else 0)
    operation = a.Operate("Ada", 1, options={"skill": 70, "gravity": 2} | stated)
    assert scarred().do(operation).target("surgery") == 60 + modifier


def test_aid_takes_a_minute_for_each_gravity_and_restores_no_points():
    t = Silicium().set("Ada", points=0).critical(4).aid("aid=49 complication=36")
    assert (t.world.clock, t.wound.state, t.wound.risk, t.ada.points) == (4 * MINUTE, "stable", 35, 0)
    assert t.wound.complication is None


def test_a_special_success_takes_ten_off_the_risk():
    assert Silicium().critical(4).aid("aid=50").wound.risk == 25


def test_the_risk_comes_from_the_highest_gravity_so_far():
    t = Silicium().do(a.EnterWound("Ada", "trunk", "piercing", {"gravity": 2, "worst_gravity": 6}))
    assert t.aid("aid=1").wound.risk == 45


def test_aid_goes_to_the_gravest_then_the_oldest():
    assert Silicium().critical(2).critical(4).critical(4).aid("aid=1").event("aid").wound == 2


def test_the_helpers_penalty_counts_with_a_skill_or_a_medikit():
    for options, chance in (({}, 80 - 5 - 10), ({"medikit": 9}, 90 - 5 - 10)):
        t = Silicium().add("Bo", first_aid=80).stable(1, name="Bo").critical(2)
        assert t.do(a.GiveAid("Ada", "Bo", options, wait=True)).target("aid") == chance


def test_self_treatment_bears_the_penalty_as_helper_and_as_wound():
    assert Silicium(first_aid=80).critical(2).do(a.GiveAid("Ada", "Ada", wait=True)).target("aid") == 60


def test_one_treatment_at_a_time_for_a_patient_and_for_a_helper():
    t = Silicium().add("Bo", first_aid=80).add("Cy", first_aid=80).add("Di").critical(2).critical(2, name="Di")
    t.do(a.GiveAid("Ada", "Bo"))
    with pytest.raises(Refused, match="already being treated"):
        t.do(a.GiveAid("Ada", "Cy"))
    with pytest.raises(Refused, match="already treating"):
        t.do(a.GiveAid("Di", "Bo"))
    t.do(a.GiveAid("Di", "Cy")).wait(2 * MINUTE, "aid=1,1")
    assert t.wound.state == t["Di"].wounds[0].state == "stable"


def test_aid_pauses_checks_but_not_the_unconscious_rolls():
    t = Silicium().critical(7, delay=2).critical(6, delay=1).wait(20)
    t.aid("unconscious=99,99,99,99 aid=1")
    assert [event.at for event in t.events if event.kind == "paused-check"] == [120, 240, 300, 360]
    assert "worsen" not in t.purposes
    assert t.due_in(2) == 300 - 20


def test_a_wound_taken_during_aid_is_paused_too():
    t = Silicium().critical(3).do(a.GiveAid("Ada", options={"skill": 70})).wait(30).critical(8, delay=1)
    t.wait(150, "aid=1")
    assert ("worsen" in t.purposes, t.due_in(2)) == (False, 30)


@pytest.mark.parametrize(
    "interruption",
    [
        a.StopAid("Ada"),
        a.CorrectCharacter("Bo", {"status": "unconscious"}, "felled"),
        a.Hit(["Bo"], {"damage": 99, "with": "firearm"}),
        a.SetPresence("Bo", "retired"),
    ],
)
def test_checks_resume_when_the_helper_falls_or_stops(interruption):
    t = Silicium().add("Bo", first_aid=80).critical(6, delay=1).wait(100).do(a.GiveAid("Ada", "Bo")).wait(50)
    t.do(interruption)
    assert (t.ada.treatment, t.due_in()) == (None, 200)
    assert "worsen" in t.wait(200).purposes


def test_failed_aid_checks_every_unstable_wound_and_may_be_tried_again():
    t = Silicium().critical(4, delay=2).critical(1, delay=1).wait(600)
    t.aid("aid=51 worsen=99,99 unconscious=99,99 death=99,99")
    assert (t.due_in(1), t.due_in(2), "delay" in t.purposes) == (2 * HOUR, 5 * HOUR, False)
    assert t.aid("aid=1").wound.state == "stable"


def test_a_special_failure_worsens_first_and_rolls_a_new_delay():
    t = Silicium().critical(4).aid("aid=60 worsen=71 death=99 delay=2")
    assert (t.wound.gravity, t.due_in()) == (5, 40 * MINUTE)


def test_a_special_failure_at_nine_kills():
    t = Silicium().set("Ada", status="unconscious").critical(9).aid("aid=100")
    assert (t.ada.dead, t.purposes) == (True, ["aid"])


@pytest.mark.parametrize(
    ("level", "endurance", "hours"),
    [("intensive", 2, 48), ("normal", 2, 120), ("none", 2, 240), ("none", 1, 240), ("normal", 6, 96), ("none", 40, 24)],
)
def test_the_healing_period(level, endurance, hours):
    t = Silicium(endurance=endurance, endurance_bonus=3).care(level, **{} if level == "none" else {"skill": 50})
    assert t.stable(1).stable(5).due_in(1) == t.due_in(2) == hours * HOUR
    assert t.do(a.DrawComplication("Ada", 1)).due_in() == 2 * hours * HOUR


def test_the_period_can_be_multiplied_by_the_gravity():
    t = Silicium({"healing.period_times_gravity": True}, endurance=2).care("normal", skill=99).stable(3)
    assert t.due_in() == 15 * DAY
    assert t.wait(15 * DAY, "healing=1").due_in() == 10 * DAY


@pytest.mark.parametrize("equipment", ["none", "kit"])
def test_intensive_care_needs_more_than_a_kit(equipment):
    with pytest.raises(Refused, match="Intensive"):
        Silicium().care("intensive", skill=50, equipment=equipment)


def test_a_change_of_care_carries_over_the_share_left_rounded_up():
    t = Silicium(endurance=2).stable(3).wait(5 * DAY + 1)
    assert t.care("intensive", skill=50).due_in() == DAY  # A fifth of 431,999 s is 86,399.8 s.
    assert t.care("normal", skill=50).due_in() == 60 * HOUR


@pytest.mark.parametrize(("roll", "gravity", "risk"), [(49, 1, 25), (50, 1, 12), (51, 2, 25), (60, 3, 25)])
def test_the_four_outcomes_of_a_healing_roll(roll, gravity, risk):
    t = Silicium(endurance=2).care("normal", skill=60).stable(2).wait(5 * DAY, f"healing={roll}")
    assert (t.wound.gravity, t.wound.risk, t.wound.state, t.due_in()) == (gravity, risk, "stable", 5 * DAY)


def test_an_untreated_wound_can_be_kept_from_worsening():
    t = Silicium({"healing.untreated_never_worsens": True}, endurance=2).stable(2)
    assert t.wait(10 * DAY, "healing=100").wound.gravity == 2
    assert t.care("normal", skill=50).wait(5 * DAY, "healing=100").wound.gravity == 3


@pytest.mark.parametrize(("gravity", "warned"), [(1, False), (2, True)])
def test_the_gm_is_warned_of_an_untreated_critical(gravity, warned):
    t = Silicium().stable(gravity)
    assert bool(t.game.wounds.outlook(t.ada, t.wound).warning) == warned


@pytest.mark.parametrize(("healing", "sequela", "left"), [(1, 20, 1), (1, 21, 0), (10, 10, 1), (10, 11, 0)])
def test_a_complicated_wound_rolls_for_a_sequela_on_the_risk_as_it_stands(healing, sequela, left):
    t = Silicium(endurance=2).care("normal", skill=60).critical(1).aid("aid=1 complication=20")
    t.wait(10 * DAY, f"healing={healing} sequela={sequela}")
    assert (t.wound.state, len(t.ada.sequelae), t.game.sheet.penalty(t.ada)) == ("healed", left, 0)


@pytest.mark.parametrize(("kind", "scars"), [("fire", 1), ("acid", 1), ("electric", 1), ("cold", 0), ("blunt", 0)])
def test_only_burns_scar_without_a_complication(kind, scars):
    t = Silicium(endurance=2).stable(1, kind).wait(10 * DAY, "healing=1")
    assert (len(t.ada.sequelae), t.purposes) == (scars, ["healing"])


@pytest.mark.parametrize(("level", "points"), [("none", 2), ("normal", 4), ("intensive", 4)])
def test_points_come_back_at_midnight_up_to_the_maximum(level, points):
    t = Silicium().set("Ada", points=0).care(level, **{} if level == "none" else {"skill": 50})
    assert t.wait(DAY - 1).ada.points == 0
    assert t.wait(DAY + 1).ada.points == points
    assert t.wait(9 * DAY).ada.points == 6


def test_no_points_come_back_with_an_unstable_wound():
    assert Silicium().set("Ada", points=0).critical(1).wait(DAY).ada.points == 0


def test_an_unconscious_doctor_tends_nobody_and_a_dead_one_ends_the_care():
    t = Silicium(endurance=2).add("Bo", medicine=80).stable(1).do(a.SetCare("Ada", "normal", "Bo")).wait(5 * DAY - 1)
    assert t.set("Bo", status="unconscious").wait(1, "healing=99").target("healing") == 10 - 5
    t.set("Bo", status="dead")
    assert (t.ada.care.level, t.due_in()) == ("none", 10 * DAY)


@pytest.mark.parametrize(
    ("gravity", "roll", "kept", "wounds"),
    [
        (4, 59, 0, [(4, "stable")]),
        (4, 60, 0, [(3, "stable")]),
        (4, 61, 1, []),
        (4, 70, 1, [(4, "unstable")]),
        (1, 10, 0, []),
        (10, 1, 0, [(9, "stable")]),
        (10, 10, 0, [(9, "stable")]),
        (10, 100, 1, [(10, "unstable")]),
    ],
)
def test_surgery(gravity, roll, kept, wounds):
    t = scarred().do(a.Operate("Ada", 1, options={"skill": 90, "gravity": gravity, "alone": True}), f"surgery={roll}")
    assert t.target("surgery") == 90 - 5 * gravity - 10
    assert (len(t.ada.lasting_sequelae), [(w.gravity, w.state) for w in t.ada.wounds]) == (kept, wounds)
    assert t.ada.dead == (wounds == [(10, "unstable")])


def test_a_sequela_counts_on_the_sheet_until_it_is_removed():
    t = Silicium(dex=50).do(a.AddSequela("Ada", location="left-arm", label="stiff", effects="dex=-10"))
    assert t.do(a.RollTest("Ada", "dex")).target("test") == 40
    assert t.do(a.ClearSequela("Ada", 1)).do(a.RollTest("Ada", "dex")).target("test") == 50


def test_the_resurrected_have_a_whole_period_before_the_roll_that_killed_them():
    t = Silicium(endurance=2).stable(9).wait(10 * DAY, "healing=100")
    assert t.ada.dead
    t.wait(HOUR).set("Ada", status="conscious")
    assert (t.wound.gravity, t.due_in()) == (9, 10 * DAY)

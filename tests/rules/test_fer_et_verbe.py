import pytest

from sequelae.campaign import actions as a
from sequelae.errors import Refused
from tests.rules.bench import DAY, Bench, Fer
from tests.support import facts

DERIVED = {
    "vigour": [5, 5, 6, 6, 7, 7, 8, 8, 9, 10, 11, 12, 13, 14, 15],
    "points": [6, 8, 10, 12, 14, 16, 18, 22, 26, 30, 34, 38, 42, 46, 50],
    "recovery": [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8],
    "power": [6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20],
}
SIXTH_GRADE = {"grades.moderate.enabled": True}


def derived(**sheet):
    t = Bench("fer-et-verbe").add("Ada", **sheet)
    return [t.game.sheet.value(t.ada, key) for key in DERIVED]


@pytest.mark.parametrize("n", range(1, 16))
def test_every_derived_value(n):
    assert derived(re=n, sa=n, vo=n, fo=n) == [row[n - 1] for row in DERIVED.values()]


def test_defaults_weights_rounding_and_overrides():
    assert derived() == [7, 14, 3, 10]
    assert derived(re=10, sa=7, vo=5, fo=1) == [10, 22, 4, 6]  # 8.4 is 8, and 6.5 is 7.
    assert derived(re=10, sa=6, vo=7) == [10, 26, 3, 10]  # 8.6 is 9, and 6.25 is 6.
    assert derived(vigour=20, points=99, recovery=0, power=3) == [20, 99, 0, 3]


@pytest.mark.parametrize(
    ("options", "raw"),
    [
        ({"margin": 2}, 16),
        ({"margin": -1}, 10),
        ({"blow": "powerful"}, 15),
        ({"blow": "weak", "margin": 1}, 7),
        ({"charge": 20}, 30),
        ({"fixed": 2, "variable": "1.5", "margin": 1}, 9),
    ],
)
def test_raw_damage(options, raw):
    sword = {"type": "piercing", "fixed": 4, "variable": 3}
    assert facts(Fer().add("Bo", fo=6).do(a.Hit(["Ada"], sword | options, "Bo")).event("hit"))["raw"] == raw


@pytest.mark.parametrize(
    ("kind", "net"),
    [("slashing", 7), ("piercing", 6), ("blunt", 5), ("fire", 4), ("acid", 8), ("cold", 8), ("electric", 8)],
)
def test_protection_depends_on_the_type(kind, net):
    assert (
        facts(Fer().do(a.AddArmour("Ada", "mail", "trunk", "1/2/3", "fire=4")).hit(8, kind).event("hit"))["net"] == net
    )


def test_protection_doubles_against_bare_hands_and_no_net_damage_does_nothing():
    t = Fer().do(a.AddArmour("Ada", "mail", "trunk", "1/2/3"))
    assert t.hit(6, "blunt", unarmed=True).ada.points == 50
    assert t.hit(7, "blunt", unarmed=True).ada.points == 49


@pytest.mark.parametrize(
    ("nets", "grade", "cost"),
    [
        ((1, 3), None, 1),
        ((4, 7), "light", 2),
        ((8, 14), "serious", 4),
        ((15, 21), "severe", 6),
        ((22, 999), "critical", 8),
    ],
)
def test_grades_against_vigour_seven(nets, grade, cost):
    for net in nets:
        t = Fer(vigour=7).hit(net)
        assert ([w.grade for w in t.ada.wounds], t.ada.points) == ([grade] if grade else [], 50 - cost)
        assert (t.ada.status == "unconscious") == (grade in ("severe", "critical"))


@pytest.mark.parametrize(
    ("grade", "loss", "interval", "modifier", "days", "penalty", "risk"),
    [
        ("light", 1, 600, 0, 5, -1, None),
        ("serious", 4, 60, -4, 30, -2, 20),
        ("severe", 6, 60, -6, 40, -4, 35),
        ("critical", 8, 60, -8, 60, -6, 50),
    ],
)
def test_every_cell_of_the_ladder(grade, loss, interval, modifier, days, penalty, risk):
    t = Fer(re=12, sa=11).enter(grade)
    assert (t.game.sheet.penalty(t.ada), t.wait(interval - 1).ada.points) == (penalty, 50)
    assert (t.wait(1, "stabilise=2").ada.points, t.target("stabilise")) == (50 - loss, 12 + modifier)
    while t.wound.state == "unstable":
        t.wait(t.due_in(), "stabilise=2" + (" complication=99" if risk and t.wound.level == "light" else ""))
    assert t.target("complication") == risk if risk else "complication" not in t.purposes
    assert (t.wait(days * DAY - 1).wound.state, t.game.sheet.penalty(t.ada)) == ("stable", penalty)
    assert (t.wait(1).wound.state, t.game.sheet.penalty(t.ada)) == ("healed", 0)
    t = Fer().enter(grade).aid("aid=2")
    assert (t.target("aid"), t.wound.risk, t.world.clock) == (12 + modifier, (risk or 0) // 2, 0)


def test_success_lowers_the_level_by_one_grade_and_a_two_always_succeeds():
    t = Fer().enter("critical").wait(60, "stabilise=3")
    assert t.wound.level == "critical"
    t.wait(60, "stabilise=2")
    assert (t.wound.level, t.wound.grade, t.wait(60, "stabilise=9").ada.points) == (
        "severe",
        "critical",
        50 - 8 - 8 - 6,
    )
    assert t.aid("").target("aid") == 12 - 6


def test_the_sixth_grade_sits_between_light_and_serious():
    assert Fer(SIXTH_GRADE).hit(11).wound.grade == "moderate"
    t = Fer(SIXTH_GRADE, re=9, sa=9).enter("serious").wait(60, "stabilise=2")
    assert (t.wound.level, t.wait(60).target("stabilise")) == ("moderate", 9 - 2)
    assert Fer(SIXTH_GRADE).enter("moderate", state="stable").due_in() == 20 * DAY
    with pytest.raises(Refused):
        Fer().enter("moderate")


def test_no_points_is_death_however_it_comes():
    for t in (
        Fer(points=3).hit(15),
        Fer(points=1).hit(1),
        Fer(points=3).enter("serious").wait(60),
        Fer().set("Ada", points=0),
    ):
        assert (t.ada.dead, t.ada.points, t.purposes) == (True, 0, [])


def test_the_active_roll_only_at_the_light_level_and_the_unconscious_always_rest():
    assert Fer().active().enter("serious").wait(60).purposes == []
    assert Fer().active().enter("light").wait(600).purposes == ["stabilise"]
    assert Fer().active().hit(25).wait(60).purposes == ["stabilise"]


def test_blunt_pain_costs_nothing_at_rest_below_critical():
    t = Fer().enter("severe", "blunt").wait(60)
    assert (t.ada.points, t.wound.state, t.wound.risk, "stabilise" in t.purposes) == (50, "stable", 35, False)
    assert Fer().active().enter("severe", "blunt").wait(60).ada.points == 44
    assert Fer().enter("critical", "blunt").wait(60).ada.points == 42


def test_aid_takes_the_worst_then_the_oldest_that_can_be_treated():
    t = Fer().enter("light").enter("severe").enter("severe")
    assert [t.aid("aid=10", skill=5).event("aid").wound for _attempt in range(3)] == [2, 3, 1]


def test_failed_aid_waits_for_the_next_loss_even_after_effort():
    t = Fer().enter("serious").aid("aid=10").wait(30).do(a.Effort("Ada")).wait(59)
    with pytest.raises(Refused, match="next loss"):
        t.aid("")
    assert t.wait(1, "stabilise=10").aid("aid=8").wound.state == "stable"


def test_effort_puts_the_loss_back_at_its_full_level():
    t = Fer().enter("serious").wait(70, "stabilise=2").do(a.Effort("Ada"))
    assert (t.wound.level, t.due_in(), t.ada.care.level) == ("serious", 60, "rest")


@pytest.mark.parametrize(("complicated", "days"), [(False, 30), (True, 60)])
def test_effort_spares_a_wound_with_at_most_half_its_time_left(complicated, days):
    for served, state in ((days * DAY // 2 - 1, "unstable"), (days * DAY // 2, "stable")):
        t = Fer().enter("serious").aid(f"aid=2 complication={1 if complicated else 99}").wait(served)
        assert t.do(a.Effort("Ada")).wound.state == state


def test_a_reopened_wound_keeps_its_time_served_and_its_risk():
    t = Fer().enter("serious", state="stable").wait(10 * DAY).do(a.Effort("Ada")).wait(30).aid("aid=2")
    assert (t.due_in(), t.wound.risk, t.purposes) == (20 * DAY, 20, ["aid"])


def test_a_reopened_wound_keeps_its_time_served_when_the_gm_closes_it():
    t = Fer().enter("serious", state="stable").wait(10 * DAY).do(a.Effort("Ada"))
    assert t.do(a.CorrectWound("Ada", 1, {"state": "stable"}, "a potion")).due_in() == 20 * DAY


def test_recovery_is_for_the_resting_with_no_unstable_wound():
    assert Fer().set("Ada", points=10).wait(DAY).ada.points == 13
    assert Fer().set("Ada", points=10).active().wait(DAY).ada.points == 10
    assert Fer().set("Ada", points=10).wait(DAY - 1).enter("light").wait(1).ada.points == 10


def test_a_fall_is_2d5_for_each_metre_beyond_the_first_less_protection():
    t = Fer().do(a.AddArmour("Ada", "mail", "trunk", "1/2/3")).do(a.Fall("Ada", "4.5", "trunk"), "fall=30")
    assert (t.event("hit").rolls[0].dice, facts(t.event("hit"))["net"], t.wound.type) == ("6d5", 27, "blunt")


def test_the_games_strangling_example():
    t = Fer(vigour=15).do(a.AddArmour("Ada", "gorget", "head", "0/0/4")).do(a.Expose("Ada", "blunt", 7, "head"))
    assert t.wait(2).ada.wounds == []
    t.wait(3)
    assert (t.ada.exposures[0].costs, t.ada.exposures[0].total) == ([1, 1, 2, 2, 2], 15)
    assert ([w.grade for w in t.ada.wounds], t.wound.due_at) == (["light"], None)
    with pytest.raises(Refused, match="end its cause"):
        t.aid("")
    assert t.do(a.Effort("Ada")).wound.due_at is None
    assert t.do(a.Release("Ada")).due_in() == 600


def test_a_corrected_grade_under_exposure_sets_the_loss_that_follows():
    t = Fer().do(a.Expose("Ada", "cold", 15, "trunk")).wait(600)
    t.do(a.CorrectWound("Ada", 1, {"grade": "light"}, "thick furs")).do(a.Release("Ada"))
    assert (t.wound.level, t.due_in()) == ("light", 600)


@pytest.mark.parametrize(
    ("kind", "location", "dead"),
    [("blunt", "head", True), ("blunt", "trunk", True), ("blunt", "left-leg", False), ("fire", "head", False)],
)
def test_crushing_that_reaches_critical_kills_on_the_trunk_or_head(kind, location, dead):
    t = Fer().do(a.Expose("Ada", kind, 16, location))
    assert (t.wait(1).ada.dead, t.wait(1).ada.dead) == (False, dead)


@pytest.mark.parametrize(
    ("cold", "state", "location", "net", "cost"),
    [
        ("critical", "stable", "left-arm", 6, 6),
        ("critical", "stable", "left-arm", 5, 1),
        ("critical", "stable", "left-arm", 31, 8),
        ("critical", "stable", "right-arm", 6, 2),
        ("critical", "healed", "left-arm", 6, 2),
        ("severe", "stable", "left-arm", 6, 2),
    ],
)
def test_a_frozen_part_breaks_as_severe(cold, state, location, net, cost):
    assert Fer().enter(cold, "cold", "left-arm", state=state).hit(net, "blunt", location).ada.points == 50 - cost
    crushed = Fer().enter(cold, "cold", "left-arm", state=state).do(a.Expose("Ada", "blunt", net, location))
    assert crushed.wait(1).ada.points == 50 - cost


@pytest.mark.parametrize(("net", "modifier"), [(5, 2), (10, 0), (20, -2), (30, -5), (31, -7)])
def test_any_electric_wound_tests_the_heart(net, modifier):
    assert Fer(re=10).hit(net, "electric").target("heart") == 10 + modifier


@pytest.mark.parametrize(
    ("net", "kind", "location", "severed"),
    [
        (31, "slashing", "left-leg", ["severed-leg"]),
        (30, "slashing", "left-leg", []),
        (31, "piercing", "left-leg", []),
        (31, "slashing", "head", []),
    ],
)
def test_only_a_critical_cut_to_a_limb_severs_and_only_once(net, kind, location, severed):
    t = Fer().hit(net, kind, location, sever=True)
    assert t.attempt(a.Hit(["Ada"], {"damage": net, "type": kind, "sever": True}, location=location)) == (not severed)
    assert [sequela.key for sequela in t.ada.sequelae] == severed


@pytest.mark.parametrize(("grade", "scars"), [("light", 0), ("serious", 1)])
def test_a_burn_scars_from_serious(grade, scars):
    assert len(Fer().enter(grade, "fire", state="stable").wait(30 * DAY).ada.sequelae) == scars

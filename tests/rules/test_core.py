"""The rules that both games share."""

import pytest

from sequelae.campaign import actions as a
from sequelae.errors import Refused
from sequelae.rules.questions import Answers, DecisionNeeded
from tests.rules.bench import DAY, HOUR, MINUTE, Fer, Silicium
from tests.support import facts

both = pytest.mark.parametrize("bench", [Silicium, Fer])


def shocked():
    return Fer().hit(1, "electric", rolls="heart=10")


def stops_at(t, duration="1d", rolls=""):
    t.do(a.Advance(duration), rolls)
    return t.danger and (t.danger.at, t.world.clock)


@both
@pytest.mark.parametrize(
    ("faces", "location"),
    [
        (("1", "10"), "head"),
        (("11", "20"), "right-arm"),
        (("21", "30"), "left-arm"),
        (("31", "70"), "trunk"),
        (("71", "85"), "right-leg"),
        (("86", "00"), "left-leg"),
    ],
)
def test_the_location_table(bench, faces, location):
    for face in faces:
        assert facts(bench().hit(1, rolls=f"location={face}", location=None).event("hit"))["location"] == location


@both
@pytest.mark.parametrize(("switches", "total"), [(None, 5), ({"armour.only_best_counts": True}, 3)])
def test_worn_pieces_add_up_unless_switched(bench, switches, total):
    t = bench(switches).do(a.AddArmour("Ada", "coat", "trunk,arms", "2/2/2"))
    t.do(a.AddArmour("Ada", "vest", "trunk", "3/3/3")).do(a.AddArmour("Ada", "helm", "head", "7/7/7"))
    t.do(a.AddArmour("Ada", "spare", "all", "9/9/9", worn=False))
    assert facts(t.hit(1).event("hit"))["protection"]["total"] == total


@pytest.mark.parametrize(
    ("source", "kind"), [("claws", "slashing"), ("bite", "piercing"), ("horns", "piercing"), ("tail", "blunt")]
)
def test_a_natural_weapon_has_its_usual_type(source, kind):
    assert Fer().hit(9, None, source=source).wound.type == kind


@both
@pytest.mark.parametrize(
    "action", [a.Fall("Ada", 5), a.Expose("Ada", "fire", 1), a.GiveAid("Ada", options={"skill": 9}), a.Hit(["Ada"])]
)
def test_nothing_is_due_for_the_dead_and_nothing_is_done_to_them(bench, action):
    t = bench().hit(12).do(a.Expose("Ada", "acid", 1)).set("Ada", status="dead")
    assert t.wait(99 * DAY).kinds == ["waited"]
    with pytest.raises(Refused, match="dead"):
        t.do(action)


def test_a_second_goes_by_character_then_by_wound_number():
    t = Silicium().add("Bo").critical(4, 1, "Bo").critical(5, 3).critical(4, 1)
    t.wait(HOUR, "worsen=99,99,99 death=99,99,99")
    assert [(e.name, e.wound) for e in t.events if e.kind == "check"] == [("Ada", 1), ("Ada", 2), ("Bo", 1)]


def test_a_characters_second_goes_exposure_treatment_wound_heart():
    t = Silicium().stable(1).do(a.CorrectWound("Ada", 1, {"next_in": "1min"}, "set-up")).critical(1)
    t.do(a.GiveAid("Ada", options={"skill": 70})).do(a.Expose("Ada", "cold", 0, every="1min")).wait(50)
    t.hit(9, "damage=1 heart=99", type="electric").wait(10, "damage=1 aid=1 healing=99")
    assert [k for k in t.kinds if k in ("hit", "aid", "healing", "died")] == ["hit", "aid", "healing", "died"]


def test_waking_comes_after_wounds_and_before_midnight_recovery():
    t = Fer().active().enter("light", state="stable").wait(5 * DAY - 600).set("Ada", points=9)
    t.do(a.CorrectCharacter("Ada", {"status": "unconscious"}, "set-up"), "wake=1").wait(600)
    assert (t.kinds, t.ada.points) == (["waited", "healed", "woke"], 9)


def test_a_wound_that_settles_at_midnight_lets_points_come_back():
    t = Fer().set("Ada", points=9).wait(DAY - 600).enter("light", "blunt").wait(600)
    assert t.ada.points == 12


def test_waking_is_rolled_once_nothing_is_unstable():
    t = Fer().hit(25)
    assert "wake" not in t.purposes
    t.aid("aid=2 wake=3")
    assert (t.wait(30 * MINUTE - 1).ada.status, t.wait(1).ada.status) == ("unconscious", "conscious")


def test_a_new_unstable_wound_or_a_stopped_heart_cancels_waking():
    assert Fer().hit(25).aid("aid=2 wake=3").hit(9).ada.wakes_at is None
    assert Fer().hit(25).aid("aid=2 wake=3").hit(1, "electric", rolls="heart=10").ada.wakes_at is None


def test_a_second_knock_out_does_not_and_the_gm_wakes_anyone():
    t = Silicium().hit(12, "damage=1 unconscious=1 wake=2", stun=True).wait(60)
    assert t.hit(5, "damage=1 unconscious=1", stun=True).ada.wakes_at == 20 * MINUTE
    assert t.critical(3).do(a.Wake("Ada")).ada.status == "conscious"


@pytest.mark.parametrize(("bench", "round_seconds"), [(Silicium, 3), (Fer, 1)])
def test_the_interval_of_an_exposure(bench, round_seconds):
    for kind, every, seconds in (("blunt", None, round_seconds), ("cold", None, 600), ("cold", "7s", 7)):
        t = bench().do(a.AddArmour("Ada", "shell", "all", "9/9/9")).do(a.Expose("Ada", kind, 0, every=every))
        assert [e.at for e in t.wait(2 * seconds).events if e.kind == "hit"] == [seconds, 2 * seconds]
        assert "hit" not in t.do(a.Release("Ada")).wait(HOUR).kinds


@both
@pytest.mark.parametrize(
    ("kind", "fed", "strikes"), [("fire", False, 7), ("acid", False, 7), ("fire", True, 100), ("blunt", False, 100)]
)
def test_an_exposure_ends_alone(bench, kind, fed, strikes):
    t = bench().do(a.AddArmour("Ada", "shell", "all", "9/9/9"))
    t.do(a.Expose("Ada", kind, 0, fed=fed), "duration=7" if strikes == 7 else "").wait(HOUR)
    assert (t.kinds.count("hit"), t.kinds[-1], t.ada.exposures) == (strikes, "exposure-ended", [])


@both
def test_electricity_is_never_ongoing_and_spreading_fire_is_a_second_exposure(bench):
    with pytest.raises(Refused, match=r"never ongoing \(electric\)"):
        bench().do(a.Expose("Ada", "electric", 3))
    t = bench().do(a.Expose("Ada", "fire", 3, "trunk")).do(a.SpreadFire("Ada", "head"))
    assert [exposure.location for exposure in t.ada.exposures] == ["trunk", "head"]


def test_a_stopped_heart_kills_in_ten_seconds_whatever_further_shocks():
    t = shocked().wait(5).hit(1, "electric")
    assert (t.wait(4).ada.status, t.wait(1).ada.status) == ("unconscious", "dead")


def test_after_a_failed_revival_anyone_waits_three_seconds():
    t = shocked().aid("aid=10", skill=5).wait(2)
    with pytest.raises(Refused, match="1 s"):
        t.aid("")
    t.wait(1).aid("aid=6 wake=1", skill=5, modifier=1)
    assert t.wait(10 * MINUTE).ada.status == "conscious"


def test_the_chance_of_a_revival_is_not_shown_while_it_would_be_refused(fer):
    revival = a.GiveAid("Ada", options={"skill": 5})
    fer.perform(a.AddCharacter("Ada"))
    fer.perform(
        a.Batch([a.Hit(["Ada"], {"damage": 1, "type": "electric"}), revival]), Answers({"heart": [10], "aid": [10]})
    )
    with pytest.raises(Refused, match="3 s"):
        fer.views.explain_chance(revival)


def test_a_revival_is_instant_treats_no_wound_and_ignores_conditions():
    t = Silicium().hit(12, "damage=1 heart=99", type="electric").aid("aid=75", modifier=5, hygiene="extreme")
    assert (t.target("aid"), t.world.clock, t.ada.crisis_due_at, t.wound.state) == (75, 0, None, "unstable")


def test_the_gm_is_asked_about_a_limb():
    with pytest.raises(DecisionNeeded):
        Fer().do(a.Hit(["Ada"], {"damage": 31, "type": "slashing"}, location="left-arm"), ask_decisions=True)


@pytest.mark.parametrize("presence", ["out", "retired"])
def test_timers_stand_still_away_from_play(presence):
    t = Silicium(npc=True).hit(12, "damage=1 delay=2 heart=99", type="electric").do(a.Expose("Ada", "cold", 1)).wait(4)
    assert t.do(a.SetPresence("Ada", presence)).wait(9 * DAY).kinds == ["waited"]
    now = t.do(a.SetPresence("Ada", "in-play")).world.clock
    assert (t.due_in(), t.ada.crisis_due_at - now, t.ada.exposures[0].due_at - now) == (2 * HOUR - 4, 6, 596)


class TestAWaitStopsASecondBefore:
    def test_a_check_and_goes_through_as_many_as_told(self):
        t = Silicium().critical(4, 1)
        assert stops_at(t) == stops_at(t) == (HOUR, HOUR - 1)
        assert t.do(a.Advance("1d", risks=1), "worsen=99 death=99").danger.at == 2 * HOUR

    def test_a_stopped_heart(self):
        assert stops_at(shocked()) == (10, 9)

    def test_the_end_of_aid_only_if_it_can_fail(self):
        for skill, stop in ((134, (420, 419)), (135, None)):
            assert stops_at(Silicium().critical(7, 1).do(a.GiveAid("Ada", options={"skill": skill}))) == stop

    def test_sure_aid_by_a_helper_whose_own_check_comes_first(self):
        t = Silicium(npc=True, first_aid=155).add("Bo").critical(7, 1).critical(1, name="Bo").do(a.GiveAid("Bo", "Ada"))
        assert stops_at(t) == (60, 59)

    def test_a_healing_roll_only_at_gravity_nine(self):
        assert stops_at(Silicium(endurance=2).stable(9), "10d") == (10 * DAY, 10 * DAY - 1)
        assert stops_at(Silicium(endurance=2).stable(8), "10d") is None
        assert stops_at(Silicium({"healing.untreated_never_worsens": True}).stable(9), "10d") is None

    def test_a_strike_only_if_a_six_would_kill(self):
        assert stops_at(Silicium().do(a.Expose("Ada", "blunt", 13, "trunk")), "3s") == (3, 2)
        assert stops_at(Silicium().do(a.Expose("Ada", "blunt", 12, "trunk")), "3s") is None

    def test_a_loss_only_if_it_takes_the_last_point(self):
        assert stops_at(Fer(points=8).enter("serious").enter("serious"), "1min") == (60, 59)
        assert stops_at(Fer(points=9).enter("serious").enter("serious"), "1min") is None
        assert stops_at(Fer(points=1).enter("serious", "blunt"), "1min") is None

    def test_being_crushed(self):
        assert stops_at(Fer().do(a.Expose("Ada", "blunt", 16, "head"))) == (2, 1)

    def test_a_limb_frozen_and_broken_in_one_second(self):
        t = Fer(points=14).do(a.Expose("Ada", "cold", 31, "left-arm", every="1s"))
        assert stops_at(t.do(a.Expose("Ada", "blunt", 6, "left-arm"))) == (1, 0)

    def test_but_not_pain_that_a_knock_out_spares(self):
        t = Fer(points=7).active().enter("serious", "blunt").do(a.Expose("Ada", "cold", 25, "trunk", every="1min"))
        assert stops_at(t, "1min") is None

    def test_but_never_for_an_npc(self):
        t = Silicium(npc=True).critical(9)
        assert (stops_at(t), t.ada.dead) == (None, True)

import pytest

from sequelae.campaign import actions as a
from sequelae.errors import Refused
from tests.rules.bench import HOUR, MINUTE, Silicium
from tests.support import facts

ROUND = 3
# gravity, penalty, seconds for each pip of the delay, unconscious, worsen, risk, death
GRAVITY = [
    (1, -5, 5 * HOUR, 25, 30, 20, 10),
    (2, -10, 5 * HOUR, 30, 40, 25, 20),
    (3, -15, 5 * HOUR, 35, 50, 30, 30),
    (4, -20, HOUR, 40, 60, 35, 40),
    (5, -25, 20 * MINUTE, 45, 70, 40, 50),
    (6, -30, 5 * MINUTE, 50, 80, 45, 60),
    (7, -35, MINUTE, 60, 90, 50, 70),
    (8, -40, 10 * ROUND, 70, 100, 55, 80),
    (9, -45, ROUND, 80, 100, 60, 90),
]


@pytest.mark.parametrize(("gravity", "penalty", "pip", "unconscious", "worsen", "risk", "death"), GRAVITY)
def test_every_cell_of_the_gravity_table(gravity, penalty, pip, unconscious, worsen, risk, death):
    t = Silicium().hit(8 + gravity, "damage=1 unconscious=100 delay=4")
    assert (t.wound.gravity, t.game.sheet.penalty(t.ada), t.due_in()) == (gravity, penalty, 4 * pip)
    assert t.target("unconscious") == unconscious
    assert t.wound.grade == ("serious" if gravity <= 3 else "severe" if gravity <= 6 else "critical")
    assert t.wait(4 * pip).target("worsen") == worsen
    # A wound reaches a row by worsening from the one above, and rolls for death on the new one.
    t = Silicium().critical(max(1, gravity - 1))
    t.wait(t.due_in(), f"worsen={1 if gravity > 1 else 100} death=100")
    assert (t.target("unconscious"), t.target("death")) == (unconscious, death)
    assert Silicium().critical(gravity).aid("aid=1").target("complication") == risk


@pytest.mark.parametrize(
    ("attack", "armour", "kind"),
    [
        ("beam", 1, "fire"),
        ("phosphorus", 1, "fire"),
        ("firearm", 2, "piercing"),
        ("bow", 2, "piercing"),
        ("grenade", 2, "piercing"),
        ("melee", 3, "slashing"),
        ("thrown", 3, "piercing"),
        ("unarmed", 3, "blunt"),
    ],
)
def test_each_attack_meets_its_armour_number(attack, armour, kind):
    t = Silicium().do(a.AddArmour("Ada", "vest", "trunk", "1/2/3")).hit(6, "damage=2", attack=attack)
    assert t.ada.points == 6 - (6 - 3 - armour + 2)
    assert (facts(t.event("hit"))["type"], facts(t.event("hit"))["stunning"]) == (kind, attack == "unarmed")


@pytest.mark.parametrize(
    ("rolls", "options", "loss"),
    [
        ("damage=5", {}, 5),
        ("damage=6 confirm=51", {}, 6),
        ("damage=6,2 confirm=50", {}, 8),
        ("damage=6,6,6,1 confirm=80", {"skill": 80}, 19),
        ("damage=3", {"double": True}, 6),
        ("damage=6,4 confirm=1", {"double": True}, 16),
        ("damage=1", {"burst": True}, 3),
    ],
)
def test_the_damage_dice(rolls, options, loss):
    t = Silicium(points=50).hit(3, rolls, **options)
    assert t.ada.points == 50 - loss
    assert t.purposes.count("confirm") == ("confirm" in rolls)


@pytest.mark.parametrize(("attack", "chance"), [("firearm", 50), ("melee", 30)])
def test_a_six_is_confirmed_on_the_attackers_skill_less_their_penalty(attack, chance):
    t = Silicium().add("Bo", cc=40, ct=60).stable(2, name="Bo").hit(0, "damage=6 confirm=99", attack=attack, by="Bo")
    assert t.target("confirm") == chance


def test_the_cybernetic_bonus_counts_and_a_loss_is_never_negative():
    t = Silicium(endurance_bonus=2)
    assert t.hit(5, "damage=1").ada.points == 5
    assert t.hit(0, "damage=1").ada.points == 5


def test_losing_exactly_the_last_point_is_no_critical():
    t = Silicium().hit(8, "damage=1")
    assert (t.ada.points, t.ada.wounds, t.ada.status) == (0, [], "conscious")


@pytest.mark.parametrize(
    ("location", "gravity"),
    [("head", 7), ("trunk", 4), ("right-arm", 2), ("left-arm", 2), ("right-leg", 3), ("left-leg", 3)],
)
def test_location_changes_the_gravity(location, gravity):
    assert Silicium().hit(12, "damage=1", location).wound.gravity == gravity


def test_a_gravity_of_nothing_is_no_critical_unless_switched():
    assert Silicium().hit(10, "damage=1", "left-arm").ada.wounds == []
    assert Silicium({"hit.gravity_at_least_one": True}).hit(9, "damage=1", "left-arm").wound.gravity == 1
    assert Silicium({"hit.gravity_at_least_one": True}).hit(8, "damage=1", "left-arm").ada.wounds == []


@pytest.mark.parametrize("damage", [18, 9999])
def test_gravity_ten_kills_with_no_roll(damage):
    t = Silicium().hit(damage, "damage=1")
    assert (t.ada.dead, t.wound.gravity, t.purposes) == (True, 10, ["damage"])


def test_worsening_to_ten_kills_with_no_further_roll():
    t = Silicium().critical(9, delay=1).wait(ROUND, "worsen=100")
    assert (t.ada.dead, t.purposes) == (True, ["worsen"])


def test_a_check_rolls_in_order_and_a_new_gravity_has_a_new_delay():
    t = Silicium().critical(3, delay=1).wait(5 * HOUR, "worsen=50 unconscious=40 death=41 delay=2")
    assert t.purposes == ["worsen", "unconscious", "death", "delay"]
    assert (t.wound.gravity, t.ada.status, t.due_in()) == (4, "unconscious", 2 * HOUR)
    t.wait(2 * HOUR, "worsen=61 death=41")
    assert (t.purposes, t.due_in()) == (["worsen", "death"], 2 * HOUR)
    assert t.wait(2 * HOUR, "worsen=61 death=40").ada.dead


def test_the_delay_can_be_rolled_every_time():
    t = Silicium({"checks.always_roll_delay": True}).critical(4, delay=1)
    assert t.wait(HOUR, "worsen=99 death=99 delay=5").due_in() == 5 * HOUR


@pytest.mark.parametrize(
    ("roll", "status", "wounds"),
    [(41, "conscious", 0), (50, "conscious", 0), (39, "unconscious", 0), (40, "unconscious", 1)],
)
def test_a_stunning_critical_is_one_roll(roll, status, wounds):
    t = Silicium().hit(9, f"damage=1 unconscious={roll}", "head", "unarmed")
    assert (t.target("unconscious"), t.purposes.count("unconscious")) == (40, 1)
    assert (t.ada.points, t.ada.status, [w.gravity for w in t.ada.wounds]) == (0, status, [4] * wounds)


def test_the_unconscious_roll_against_a_stun_too_and_100_is_a_multiple_of_ten():
    assert Silicium().set("Ada", status="unconscious").hit(30, "damage=1 unconscious=100", stun=True).ada.dead


@pytest.mark.parametrize(
    ("roll", "success", "special"),
    [(44, True, False), (45, True, False), (46, False, False), (40, True, True), (50, False, True)],
)
def test_a_test_takes_the_worst_penalty_only(roll, success, special):
    t = Silicium(dex=60).stable(1).stable(3).do(a.RollTest("Ada", "dex"), f"test={roll}")
    assert (facts(t.event("test"))["success"], facts(t.event("test"))["special"]) == (success, special)


def test_chances_are_not_clamped_unless_switched():
    assert Silicium(dex=10).stable(9).do(a.RollTest("Ada", "dex")).target("test") == -35
    assert facts(Silicium(dex=120).do(a.RollTest("Ada", "dex"), "test=100").event("test"))["success"]
    assert Silicium({"tests.minimum_chance": 5}, dex=10).stable(9).do(a.RollTest("Ada", "dex")).target("test") == 5


def test_fighters_act_by_descending_initiative(silicium):
    for name, initiative in (("Ada", 30), ("Bo", 55), ("Cy", 30)):
        silicium.perform(a.AddCharacter(name, {"endurance": 3, "points": 6, "i": initiative}))
    assert [view.name for view in silicium.views.table().acting_order] == ["Bo", "Ada", "Cy"]


@pytest.mark.parametrize("sheet", [{"endurance": 3}, {"points": 6}])
def test_endurance_and_points_are_required(sheet):
    with pytest.raises(Refused, match="required"):
        Silicium().do(a.AddCharacter("Bo", sheet))


def test_a_fall_is_two_for_each_whole_metre_beyond_the_first_and_a_six_adds_nothing():
    t = Silicium(points=20).do(a.AddArmour("Ada", "pads", "all", "9/9/1"))
    assert t.do(a.Fall("Ada", "1.9")).purposes == []
    t.do(a.Fall("Ada", "4.9", "trunk"), "damage=6")
    assert (t.ada.points, t.purposes, facts(t.event("hit"))["type"]) == (20 - (6 - 4 + 6), ["damage"], "blunt")


@pytest.mark.parametrize(("kind", "armour"), [("blunt", 3), ("fire", 1), ("acid", 1), ("cold", 1)])
def test_a_strike_meets_impact_if_blunt_and_else_energy(kind, armour):
    t = Silicium(points=20).do(a.AddArmour("Ada", "vest", "trunk", "1/2/3"))
    t.do(a.Expose("Ada", kind, 5, "trunk", every="3s")).wait(3, "damage=6")
    assert (t.ada.points, t.purposes) == (20 - (5 - 3 - armour + 6), ["damage"])


def test_an_exposure_deepens_its_wound_until_that_is_stable():
    t = Silicium().set("Ada", points=0).do(a.Expose("Ada", "cold", 3, "trunk"))
    t.wait(600, "damage=2 unconscious=99 delay=1").wait(600, "damage=6 unconscious=99 delay=2")
    assert ([w.gravity for w in t.ada.wounds], t.due_in()) == ([3], 10 * HOUR)
    t.aid("aid=1 complication=99").wait(420, "damage=5")
    assert [w.gravity for w in t.ada.wounds] == [3, 5]


@pytest.mark.parametrize(("gravity", "chance"), [(1, 50), (4, 35), (7, 25)])
def test_an_electric_critical_tests_the_heart_on_natural_endurance(gravity, chance):
    for roll in (chance, chance + 1):
        t = Silicium(endurance_bonus=1).hit(9 + gravity, f"damage=1 heart={roll}", type="electric")
        assert (t.ada.crisis_due_at is not None) == (roll > chance)


@pytest.mark.parametrize("damage", [5, 30])
def test_no_heart_roll_without_a_critical_or_after_death(damage):
    assert "heart" not in Silicium().hit(damage, "damage=1", type="electric").purposes


def test_a_critical_cut_to_a_limb_may_sever_it():
    cut = a.Hit(["Ada"], {"damage": 17, "with": "melee"}, location="left-arm")
    assert [s.key for s in Silicium().do(cut, "damage=1", decisions=[True]).ada.sequelae] == ["severed-arm"]
    assert Silicium().do(cut, "damage=1", decisions=[False]).ada.sequelae == []

import pytest

from sequelae.campaign import actions as a
from sequelae.errors import Refused
from sequelae.rules import attacks
from sequelae.rules.parts.harm import Blow
from sequelae.rules.questions import RollNeeded
from tests.rules.bench import Fer, Silicium
from tests.support import facts

PISTOL, BLADE = {"damage": 4, "with": "firearm"}, {"damage": 4, "with": "melee"}


@pytest.fixture
def t():
    return Silicium(dex=40, cc=30).add("Bo", ct=50, cc=60, katana=70)


def attack(options, *targets, **more):
    return a.Attack(targets or ["Ada"], options, "Bo", **more)


@pytest.mark.parametrize(
    ("options", "chance"),
    [
        (PISTOL | {"range": "point-blank", "aim": 2, "modifier": -5}, 50 + 30 + 20 - 5),
        (PISTOL | {"cover": 30, "shooter_pace": "fast", "target_pace": "cautious"}, 50 - 30 - 20 + 5),
        (PISTOL | {"situation": "recoil,recoil,laser-sight", "target_pace": "fast"}, 50 - 10 + 5 - 5),
        (BLADE | {"target_pace": "fast", "cramped": 5, "situation": ["higher-ground"]}, 60 - 10 - 5 + 5),
        (BLADE | {"uses": "Katana"}, 70),
        (BLADE | {"uses": "axe"}, 60),
        (BLADE | {"skill": 33}, 33),
    ],
)
def test_the_chance_to_hit(t, options, chance):
    assert t.do(attack(options), "attack=100").target("attack") == chance


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (attack(PISTOL | {"aim": 2, "double": True}, location="head"), "3 actions at most"),
        (attack(BLADE | {"range": "long"}), "Range does not apply"),
        (attack(BLADE | {"situation": "recoil"}), "not “"),
        (attack(PISTOL, defend="parry"), "can be parried"),
        (a.Attack(["Bo"], PISTOL, "Ada"), "Ada has no CT"),
        (attack(PISTOL, "Bo", defend="dodge"), "neither Dodge nor Dex"),
    ],
)
def test_what_cannot_be_is_refused_before_any_die(t, action, cause):
    with pytest.raises(Refused, match=cause):
        t.do(action, ask_rolls=True)


def test_each_testers_own_penalty_counts_and_an_effect_on_cc_reaches_the_weapons_skill(t):
    t.stable(1).stable(2, name="Bo").do(a.AddSequela("Bo", label="Stiff", location="right-arm", effects="cc=-20"))
    t.do(attack(BLADE | {"uses": "katana"}, defend="parry"), "attack=1 defence=1")
    assert (t.target("attack"), t.target("defence"), t.kinds) == (70 - 20 - 10, 30 - 5, ["attack", "defence"])


def test_there_is_one_attack_roll_and_each_conscious_target_defends_alone(t):
    t.add("Cy", dex=40).add("Di").set("Di", status="unconscious")
    t.do(attack(PISTOL, "Ada", "Cy", "Di", defend="dodge"), "attack=50 defence=40,41 location=50,50 damage=1,2")
    assert [t[name].points for name in ("Ada", "Cy", "Di")] == [6, 4, 3]
    with pytest.raises(Refused, match="unconscious"):
        t.do(a.Attack(["Ada"], PISTOL | {"skill": 50}, "Di"))


@pytest.mark.parametrize(
    ("rolls", "purpose", "roller", "story"),
    [
        ("attack=1", "defence", "Ada", ["Bo hits"]),
        ("attack=1 defence=99 location=15", "damage", "Bo", ["Bo hits", "right arm"]),
        ("attack=1 defence=99 location=15 damage=3", "unconscious", "Ada", ["Bo hits", "right arm", "gravity 6"]),
    ],
)
def test_a_question_for_a_real_die_names_who_rolls_and_the_story_so_far(t, rolls, purpose, roller, story):
    with pytest.raises(RollNeeded) as asked:
        t.do(attack(PISTOL | {"damage": 14}, defend="dodge"), rolls, ask_rolls=True)
    assert (asked.value.purpose, asked.value.roller, asked.value.story) == (purpose, roller, story)


def test_silicium_odds_are_those_of_landing_times_those_of_the_hit(t):
    """On the trunk, 6 - 3 + d6 passes 6 points on a 4, a 5 or a 6."""
    found = attacks.odds(t.game, t["Bo"], t.ada, Blow(PISTOL | {"damage": 6}, t["Bo"], "trunk"), "dodge")
    assert (found.lands, found.hit.critical) == pytest.approx((0.5 * 0.6, 0.5 * 0.6 * 0.5))


def test_fer_et_verbe_odds_follow_the_margin_and_the_narrow_parry():
    """Bo hits on 2, 3 or 4 (1, 2 and 3 in 25). Ada's parry of 5 holds by more than 1 on a 2 or a 3 (3 in 25)."""
    t = Fer(melee=5).add("Bo", melee=4, power=10)
    options = {"type": "slashing", "fixed": 0, "variable": 1, "blow": "powerful"}
    plain, parried = (attacks.odds(t.game, t["Bo"], t.ada, Blow(options, t["Bo"]), one) for one in (None, "parry"))
    assert (plain.hit.grades["light"], plain.hit.grades["serious"]) == pytest.approx((3 / 25, 3 / 25))
    assert parried.lands == pytest.approx(6 / 25 * 22 / 25)


def test_an_exposure_names_who_causes_it(t):
    assert facts(t.do(a.Expose("Ada", "blunt", 3, by="Bo")).event("exposed"))["by"] == "Bo"

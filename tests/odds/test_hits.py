import icepool
import pytest

from sequelae.campaign import actions as a
from sequelae.rules.dice import Die
from sequelae.rules.odds import at_or_under
from sequelae.rules.parts.harm import Blow
from tests.odds.support import exactly, hit, runs, sampled, share
from tests.rules.bench import Fer, Silicium

# The armour there and the gravity modifier, for a target in a 2/5/1 vest.
PLACES = icepool.Die({(0, 3): 10, (0, -2): 20, (5, 0): 40, (0, -1): 30})


def vested(switches=None):
    return Silicium(switches).do(a.AddArmour("Ada", "vest", "trunk", "2/5/1"))


@pytest.mark.parametrize("dice", ["d100", "2d5", "3d6"])
def test_totals_of_dice(dice):
    die = Die.parse(dice)
    for target in range(-2, die.highest + 3):
        assert at_or_under(die, target) == (die.count @ icepool.d(die.sides)).probability("<=", target)


@pytest.mark.parametrize(
    ("options", "switches"),
    [
        ({"damage": 10}, {}),
        ({"damage": 0, "skill": 130}, {}),
        ({"damage": 6, "skill": 75, "double": True, "burst": True}, {}),
        ({"damage": 14, "stun": True}, {}),
        ({"damage": 8, "skill": 0}, {"tests.minimum_chance": 20, "hit.gravity_at_least_one": True}),
    ],
)
def test_a_silicium_hit_matches_icepool(options, switches):
    chance = min(100, max(options.get("skill", 50), switches.get("tests.minimum_chance", 0)))
    more = icepool.Die([icepool.d6.explode(depth=14), 0], times=[chance, 100 - chance])
    dice = icepool.d6.map(lambda face: face * (1 + options.get("double", 0)) + (more if face == 6 else 0))

    def loss(place, rolled):
        return max(0, options["damage"] + 2 * options.get("burst", 0) - 3 - place[0] + rolled)

    def gravity(place, rolled):
        excess = loss(place, rolled) - 6
        level = min(10, max(excess + place[1], int(bool(switches)))) if excess > 0 else 0
        if options.get("stun"):
            return icepool.d100.map(lambda roll: level if roll <= 10 * level and roll % 10 == 0 else 0)
        return level

    gravities = icepool.map(gravity, PLACES, dice, star=False)
    odds = hit(vested(switches), **{"with": "firearm"} | options)
    assert odds.critical == exactly(gravities.probability(">=", 1))
    assert odds.death == exactly(gravities.probability(10))
    assert odds.mean_loss == exactly(icepool.map(loss, PLACES, dice, star=False).mean())


def test_the_impossible_is_0_the_certain_1_and_the_rest_neither():
    bench = Silicium().do(a.AddArmour("Ada", "tank", "all", "5000/5000/5000"))
    assert hit(bench, **{"with": "bow", "damage": 1, "skill": 0}).critical == 0
    assert 0 < hit(bench, **{"with": "bow", "damage": 1}).critical < 1e-20
    assert hit(bench, **{"with": "bow", "damage": 6000}).death == 1


@pytest.mark.parametrize(
    ("bench", "options"),
    [
        (vested, {"with": "firearm", "damage": 12, "type": "electric", "double": True}),
        (vested, {"with": "unarmed", "damage": 13}),
        (
            lambda: Fer(re=9).do(a.AddArmour("Ada", "mail", "trunk", "0/0/0", {"electric": 25})),
            {"type": "electric", "damage": 32},
        ),
    ],
)
def test_real_hits_come_as_often_as_the_odds_say(bench, options):
    bench, count = bench(), 1000
    odds = hit(bench, **options)
    struck = list(runs(bench, count, lambda context, ada: context.game.harm.hit(context, ada, Blow(options))))
    critical = (lambda ada: ada.wounds[0].grade == "critical") if odds.grades else (lambda ada: ada.wounds)
    assert share(struck, critical) == sampled(odds.critical, count)
    assert share(struck, lambda ada: ada.dead) == sampled(odds.death, count)
    assert share(struck, lambda ada: ada.status == "unconscious") == sampled(odds.knock_out, count)
    assert share(struck, lambda ada: ada.crisis_due_at) == sampled(odds.crisis, count)


def test_each_grade_is_counted_over_the_location_roll():
    bench = Fer().do(a.AddArmour("Ada", "mail", "trunk", "14/0/0")).do(a.AddArmour("Ada", "helm", "head", "30/0/0"))
    odds = hit(bench.set("Ada", points=6), type="slashing", damage=22)
    # Net 22 on a limb is severe and takes the last 6 points; net 8 on the trunk is light.
    assert odds.grades == {"minor": 0, "light": 0.4, "serious": 0, "severe": 0.5, "critical": 0}
    assert (odds.death, odds.mean_loss) == (0.5, exactly(0.4 * 2 + 0.5 * 6))

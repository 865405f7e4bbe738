"""Whatever a table writes is either refused, or can be played."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sequelae.campaign import actions as a
from sequelae.campaign.access.viewer import GM
from sequelae.campaign.views import odds
from sequelae.campaign.views.reading import table_view
from sequelae.rules.context import RulesContext
from sequelae.rules.raw_tables import leaves
from sequelae.rules.rolling import Dice
from sequelae.rules.vocabulary import GRADES
from tests.rules import stories
from tests.rules.bench import DAMAGE_TYPES, LOCATIONS, Bench, shipped

NUMBERS = [0, 0, 1, 1, 2, 100, 999, 99_999, -1, -999]
TEXTS = ["", "d2", "99d999", "1s", "100y", "unused", "severed", "energy", *GRADES, *DAMAGE_TYPES]
JUNK = [True, 1.5, float("nan"), "x", [], [[]], {"x": 1}, 10**30]
# Waits are short: a table may well ask for a roll every second.
WAITS = ["1s", "1min", "4min"]


def extreme(rng, value):
    if rng.random() < 0.05:
        return rng.choice(JUNK)
    if isinstance(value, bool):
        return not value
    if isinstance(value, list):
        return [rng.choice(NUMBERS)] * len(value) if value and isinstance(value[0], int) else []
    return rng.choice(TEXTS if isinstance(value, str) else NUMBERS)


def bend_rules(bench, rng, tries):
    base = {key: value for key, value in leaves(bench.game.base) if not key.startswith("origins.")}
    short = [key for key in base if not key.startswith(("sequelae", "complications", "effects", "catalogue"))]
    for _try in range(tries):
        key = rng.choice(short if rng.random() < 0.9 else list(base))
        bench.attempt(a.ChangeRules({key: extreme(rng, base[key])}))


def play(bench, rules, rng):
    for name in ("Ada", "Bo", "Cy"):
        kind, place = rng.choice(list(DAMAGE_TYPES)), rng.choice(list(LOCATIONS))
        if rules == "silicium":
            severity, blow = {"gravity": rng.randint(1, 9)}, {"with": rng.choice(["firearm", "unarmed"])}
        else:
            severity, blow = {"grade": rng.choice(list(GRADES))}, {}
        for action in rng.sample(
            [
                a.EnterWound(name, place, kind, severity, rng.choice(["unstable", "stable"])),
                a.Hit([name], {"damage": rng.randint(0, 20), "type": kind} | blow),
                a.Fall(name, rng.randint(2, 4)),
                a.Expose(name, rng.choice(["fire", "acid", "cold", "blunt"]), rng.randint(0, 9)),
                a.GiveAid(name, None, {"skill": rng.choice([5, 150])}),
                a.Effort(name),
                a.AdvanceToNext(None),
                a.AdvanceToNext(0),
                a.Advance(rng.choice(WAITS), None),
                a.AddSequela(name, wound=1),
                a.Operate(name, 1, None, {"gravity": 3, "skill": 150}),
                a.CorrectCharacter(name, {"status": "conscious", "points": 5}, "again"),
            ],
            8,
        ):
            bench.attempt(action)
    return table_view(GM, bench.game, bench.world)


@pytest.mark.parametrize("rules", stories.GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_no_accepted_value_breaks_play(rules, seed):
    rng, bench = random.Random(seed), Bench(rules, seed=seed).do(stories.cast(rules))
    for _turn in range(2):
        bend_rules(bench, rng, 12)
        table = play(bench, rules, rng)
        assert all(0 <= character.points <= character.max_points for character in table.characters)
        context = RulesContext(bench.world, bench.game, Dice(None))
        for wound in odds.prognosis_in(context, bench.ada).wounds:
            assert "nan" not in wound.summary
    assert bench.game.overrides


KEYS = st.lists(
    st.sampled_from(["waking", "dice", "sequelae", "limp", "name", "en", "effects", "catalogue", "weapons", "x", ""]),
    min_size=1,
    max_size=5,
).map(".".join)


@settings(max_examples=30)
@given(st.dictionaries(KEYS, st.sampled_from([*JUNK, None, 3, "d8"]), min_size=1, max_size=3))
def test_junk_is_refused_or_kept_whole(values):
    bench = Bench("silicium")
    if bench.attempt(a.ChangeRules(values)):
        assert dict(leaves(bench.game.overrides)).items() <= dict(leaves(values)).items()
    else:
        assert bench.game is shipped("silicium")

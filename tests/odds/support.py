"""The odds of a campaign in memory, and many seeded runs of the real rules on it."""

import math
from collections import Counter
from copy import deepcopy

import pytest

from sequelae.campaign.views.odds import prognosis_in
from sequelae.rules import scheduler
from sequelae.rules.context import RulesContext
from sequelae.rules.parts.harm import Blow
from sequelae.rules.rolling import Dice


def exactly(value):
    return pytest.approx(float(value), abs=1e-6)


def sampled(chance, runs):
    """Within four standard errors."""
    return pytest.approx(chance, abs=4 * math.sqrt(chance * (1 - chance) / runs) + 1e-9)


def hit(bench, location=None, **options):
    return bench.game.odds.hit(bench.ada, Blow(options, location=location))


def outlook(bench, number=1):
    found = prognosis_in(RulesContext(bench.world, bench.game, Dice(0)), bench.ada)
    return next(wound for wound in found.wounds if wound.number == number)


def runs(bench, count, step):
    """Ada as `step(scene, ada)` leaves her, once for each seed."""
    for seed in range(count):
        context = RulesContext(deepcopy(bench.world), bench.game, Dice(seed), Counter(wounds=100, sequelae=100))
        ada = context.world.characters[bench.ada.id]
        step(context, ada)
        yield ada


def wait(seconds):
    return lambda context, ada: scheduler.advance(context, context.now + seconds)


def share(characters, holds):
    results = [bool(holds(character)) for character in characters]
    return sum(results) / len(results)

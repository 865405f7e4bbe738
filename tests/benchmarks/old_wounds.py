"""A party with 580 healed wounds, against one with 60."""

from contextlib import ExitStack
from time import perf_counter

from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign
from tests.benchmarks.bench import Row, duration, median, median_ratio
from tests.benchmarks.stopwatch import Paint
from tests.store.support import add, shoot

PARTY = ("Kira", "Milo", "Noor", "Oz")
MANY, FEW = 580, 60
MOST = 1.15
WORK = {
    "a hit, saved": lambda campaign: shoot(campaign, 1),
    "a note, saved": lambda campaign: campaign.perform(do.WriteNote("Rain.")),
    "an undo, and reading the Table again": lambda campaign: (campaign.undo(), campaign.views.table(healed=False)),
}


def veterans(path, wounds):
    campaign = Campaign.create(path, "silicium", seed=1, author="gm")
    for name in PARTY:
        add(campaign, name, points=500)
    entered = (do.EnterWound(PARTY[n % 4], "trunk", "piercing", {"gravity": 1}, "healed") for n in range(wounds))
    campaign.perform(do.Batch(list(entered)))
    return campaign


def _timed(work, campaign):
    since = perf_counter()
    work(campaign)
    return Paint(perf_counter() - since, 0)


def growth(bench):
    with ExitStack() as stack:
        both = [stack.enter_context(veterans(bench.folder / f"{n} wounds.sequelae", n)) for n in (MANY, FEW)]
        for name, work in WORK.items():
            pairs = [[_timed(work, campaign) for campaign in both] for _turn in bench.turns(60)]
            figure, ratio = (
                " against ".join(duration(median(one)) for one in zip(*pairs, strict=True)),
                median_ratio(pairs),
            )
            measure = f"{name}, {MANY} healed wounds against {FEW} (no screen)"
            yield Row(measure, figure, f"{ratio:.2f}×", f"at most {MOST}×", ratio <= MOST)

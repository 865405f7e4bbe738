"""At ten times the journal: the site, which reads all of it, and striking out, which must not."""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from time import perf_counter, process_time

from sequelae.campaign import Campaign
from sequelae.campaign import actions as do
from sequelae.exchange.site import write_site
from tests.benchmarks import stock
from tests.benchmarks.bench import Row, duration, median, median_ratio
from tests.benchmarks.big_campaign import play_session
from tests.benchmarks.stopwatch import Paint
from tests.store.support import shoot, sql

MOST_FOR_A_SITE, MOST_FOR_VOID = 12, 1.5
MOST_FOR_A_REWRITE = 0.5
REPLAYED = 20


def _site_seconds(bench, sessions):
    """The players' copy, which also reads the GM's for its warning."""
    with Campaign.open(bench.copy(stock.never_searched(sessions))) as campaign:
        since = process_time()
        write_site(campaign.views, Path(tempfile.mkdtemp(dir=bench.folder)), players=True, force=False)
        return process_time() - since


def _rewrite(bench, sessions):
    """Return the row for writing a site again after one more game session."""
    folder = Path(tempfile.mkdtemp(dir=bench.folder))
    with Campaign.open(bench.copy(stock.never_searched(sessions))) as campaign:
        since = process_time()
        write_site(campaign.views, folder, players=True, force=False)
        first = process_time() - since
        play_session(campaign)
        since = process_time()
        write_site(campaign.views, folder, players=True, force=True)
        again = process_time() - since
    measure = f"site of {sessions} game sessions, rewritten after one more (one run, processor time)"
    ratio = again / first
    target = f"at most {MOST_FOR_A_REWRITE}× the first write"
    figure = f"{duration(again)} against {duration(first)}"
    return Row(measure, figure, f"{ratio:.2f}×", target, ratio <= MOST_FOR_A_REWRITE)


def site(bench):
    old = stock.YOUNG if bench.quick else stock.OLD
    _warm_up, few, many = (_site_seconds(bench, sessions) for sessions in (1, old // 10, old))
    measure = f"site, {old} game sessions against {old // 10} (one run, processor time)"
    figure, ratio = f"{duration(many)} against {duration(few)}", many / few
    yield Row(measure, figure, f"{ratio:.1f}×", f"linear: at most {MOST_FOR_A_SITE}×", ratio <= MOST_FOR_A_SITE)
    yield _rewrite(bench, old // 10)
    yield _rewrite(bench, old)


def _mistake(campaign):
    """Striking out a hit, after which play went on."""
    campaign.perform(do.StartSession("Hail"))
    shoot(campaign, 1)
    [(hit,)] = sql(campaign.path, "SELECT max(id) FROM actions")
    for _round in range(REPLAYED):
        campaign.perform(do.Advance("6s"))
    return do.StrikeOut(hit)


def _struck(campaign, action):
    since = perf_counter()
    campaign.perform(action)
    paint = Paint(perf_counter() - since, 0)
    campaign.undo()
    return paint


def void(bench):
    with ExitStack() as stack:
        paths = (bench.copy(stock.never_searched(age)) for age in (stock.OLD, stock.YOUNG))
        both = [stack.enter_context(Campaign.open(path, author="gm")) for path in paths]
        cases = [(campaign, _mistake(campaign)) for campaign in both]
        pairs = [[_struck(*case) for case in cases] for _turn in bench.turns(15)]
    figure, ratio = " against ".join(duration(median(one)) for one in zip(*pairs, strict=True)), median_ratio(pairs)
    measure = f"void with {REPLAYED} later actions, 100,000 actions against 10,000 (no screen)"
    yield Row(measure, figure, f"{ratio:.2f}×", f"at most {MOST_FOR_VOID}×", ratio <= MOST_FOR_VOID)

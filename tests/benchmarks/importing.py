"""Importing ten times the rows, from the file to the saved campaign."""

import tempfile
from pathlib import Path
from time import process_time

from sequelae.campaign import Campaign
from sequelae.exchange.spreadsheets.plan import plan
from sequelae.exchange.spreadsheets.reading import read
from tests.benchmarks.bench import Row, duration

LISTS = {
    "characters with armour": (
        2_000,
        "name,endurance,points,head,trunk,arms,Pilot",
        "Guard {},3,7,1/1/1,2/5/1,1/1/2,30",
    ),
    "weapons": (5_000, "name,damage,with", "Gun {},8,firearm"),
}
MOST = 13


def _seconds(bench, count, header, row):
    path = Path(tempfile.mkdtemp(dir=bench.folder), "list.csv")
    path.write_text("\n".join([header, *map(row.format, range(count))]), encoding="utf-8")
    with Campaign.create(path.with_suffix(".sequelae"), "silicium") as campaign:
        since = process_time()
        plan(campaign, read(campaign, path)).apply(campaign)
        return process_time() - since


def growth(bench):
    for what, (count, *lines) in LISTS.items():
        count //= 10 if bench.quick else 1
        _warm_up, few, many = (_seconds(bench, rows, *lines) for rows in (10, count // 10, count))
        measure = f"import, {count:,} {what} against {count // 10:,} (one run, processor time)"
        figure = f"{duration(many)} against {duration(few)}"
        yield Row(measure, figure, f"{many / few:.1f}×", f"linear: at most {MOST}×", many / few <= MOST)

"""Measure the app in a real terminal of 80x24, beside a bare Textual app, and print a Markdown table. Linux only.

A time runs from the key, or from the start of the process, to the end of the frame that shows the result. It is a
median after a warm-up, unless its row says otherwise.
"""

import argparse
import os
import platform
import re
import signal
import sys
import tempfile
from contextlib import chdir
from importlib.metadata import version
from pathlib import Path
from time import perf_counter

from tests.benchmarks import (
    commands,
    downtime,
    importing,
    links,
    old_age,
    old_wounds,
    screens,
    shared_table,
    whole_journal,
)
from tests.benchmarks.bench import Bench, Row
from tests.benchmarks.stopwatch import NotShown

BENCHMARKS = {
    "start": screens.start,
    "key": screens.key,
    "forms": screens.forms,
    "fight": screens.fight,
    "commands": commands.commands,
    "prognosis": commands.prognosis,
    "requests": shared_table.requests,
    "void": whole_journal.void,
    "site": whole_journal.site,
    "switch": screens.switch,
    "search": old_age.search,
    "indexing": old_age.indexing,
    "idle": screens.idle,
    "memory": screens.memory,
    "connect": shared_table.connect,
    "link": links.link,
    "crowd": shared_table.crowd,
    "downtime": downtime.downtime,
    "import": importing.growth,
    "healed": old_wounds.growth,
    "scale": old_age.scale,
    "size": old_age.size,
}
VERDICTS = {True: "met", False: "**missed**", None: ""}


def machine():
    named = re.search(r"^model name\s*: (.+)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return (
        f"{named[1] if named else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"load {os.getloadavg()[0]:.1f} at the start; Python {platform.python_version()}, Textual {version('textual')}."
    )


def isolate(folder):
    """Away from the user's own campaigns and settings, and with bytecode kept, as it is in an installed package."""
    os.environ |= {"SEQUELAE_HOME": folder, "SEQUELAE_LANG": "en", "COLORTERM": "truecolor"}
    for name in ("NO_COLOR", "PYTHONDONTWRITEBYTECODE"):
        os.environ.pop(name, None)


def show(row):
    print(f"| {row.measure} | {row.figure} | {row.ratio} | {row.target} | {VERDICTS[row.met]} |", flush=True)


def run(name, bench):
    """False if it could not be measured. A missed target is a result like any other."""
    try:
        for row in BENCHMARKS[name](bench):
            show(row)
    except NotShown as failure:
        show(Row(name, "not measured", met=False))
        print(f"{name}: {failure}", file=sys.stderr)
        return False
    return True


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"by default all: {', '.join(BENCHMARKS)}")
    parser.add_argument("--quick", action="store_true", help="few repeats: enough to see that it works")
    options, since = parser.parse_args(), perf_counter()
    if unknown := [name for name in options.names if name not in BENCHMARKS]:
        parser.error(f"no benchmark is named {unknown[0]}; choose from {', '.join(BENCHMARKS)}")
    print(f"{machine()}\n\n| measure | figure | ratio | target | result |\n|---|--:|--:|---|---|", flush=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that what it has started is ended too.
    with tempfile.TemporaryDirectory() as folder, chdir(folder), Bench(Path(folder), options.quick) as bench:
        isolate(folder)
        measured = [run(name, bench) for name in options.names or BENCHMARKS]
        for row in bench.yardsticks():
            show(row)
    print(f"\nDone in {perf_counter() - since:.0f} s.", file=sys.stderr)
    return 0 if all(measured) else 1


if __name__ == "__main__":
    sys.exit(main())

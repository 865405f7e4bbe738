"""The command line, as a person or a script runs it."""

import subprocess
import sys
from time import perf_counter, process_time

import sequelae
from tests.benchmarks.bench import Row, duration, median
from tests.benchmarks.stopwatch import Paint

COMMANDS = {"show": ["Éloïse"], "roll": ["2d6"]}
"""A command that reads and one that writes, each with the words that follow the campaign."""
FEW_WOUNDS = 50
MANY_WOUNDS = 200
MOST_FOR_A_PROGNOSIS = 5


def _run(*words):
    since = perf_counter()
    subprocess.run([sys.executable, "-m", "sequelae", *words], check=True, stdout=subprocess.DEVNULL)
    return Paint(perf_counter() - since, 0)


def commands(bench):
    campaign = bench.demo()
    for name, words in COMMANDS.items():
        runs = [_run(name, campaign, *words) for _turn in bench.turns(3)]
        yield Row(f"the command `{name}`, from its start to its end", duration(median(runs)))


def _prognosis_seconds(bench, wounds):
    campaign = bench.folder / f"{wounds} wounds.sequelae"
    sequelae.run(campaign, "new", "--rules", "silicium", "--seed", 1)
    sequelae.run(campaign, "add", "Kira", "endurance=3", "points=5000")
    for number in range(wounds):
        gravity = 1 + number % 5
        sequelae.run(
            campaign, "wound", "Kira", "--location", "trunk", "--type", "blunt", "--gravity", gravity, "--stable"
        )
    sequelae.run(campaign, "prognosis", "Kira")
    since = process_time()
    sequelae.run(campaign, "prognosis", "Kira")
    return process_time() - since


def prognosis(bench):
    few = _prognosis_seconds(bench, FEW_WOUNDS)
    many = _prognosis_seconds(bench, MANY_WOUNDS)
    measure = f"prognosis, {MANY_WOUNDS} stable wounds against {FEW_WOUNDS} (one run, processor time)"
    figure = f"{duration(many)} against {duration(few)}"
    ratio = many / few
    target = f"linear: at most {MOST_FOR_A_PROGNOSIS}×"
    yield Row(measure, figure, f"{ratio:.1f}×", target, ratio <= MOST_FOR_A_PROGNOSIS)

"""A year of downtime for 200 wounded characters, through the planner."""

import statistics

from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign
from tests.benchmarks.bench import Row, table_with
from tests.benchmarks.stopwatch import ENTER, Showing
from tests.store.support import add

PATIENTS = 200
LOCATIONS = ("trunk", "head", "left-arm", "right-leg")
PROGRESS = ("Time is passing", "Working…")
WORTH_TELLING = 0.5
"""A shorter wait, in seconds, needs no progress."""


def _admission(number):
    """An NPC, as time would stop to ask the GM before each roll that could kill a player character."""
    name = f"Patient {number}"
    yield do.AddCharacter(name, {"endurance": 3, "points": 6, "npc": True})
    yield do.EnterWound(name, LOCATIONS[number % 4], "piercing", {"gravity": 1 + number % 5}, "stable")
    yield do.SetCare(name, "normal", "Doc")


def hospital(path):
    with Campaign.create(path, "silicium", seed=1, author="gm") as campaign:
        add(campaign, "Doc", medicine=70)
        campaign.perform(do.Batch([action for number in range(PATIENTS) for action in _admission(number)]))
    return path


def _confirm(app, result):
    """The seconds from Enter to the result, and whether the user was kept informed meanwhile."""
    told = []

    def sign(terminal):
        told.append(any(words in terminal.text() for words in PROGRESS))
        return result(terminal)

    seconds = app.press(ENTER, sign, patience=120).seconds
    return seconds, any(told) or seconds < WORTH_TELLING


def downtime(bench):
    ward, previews, saves = hospital(bench.folder / "Hospital.sequelae"), [], []
    for _turn in range(1 if bench.quick else 3):
        with bench.play(bench.copy(ward)) as app:
            app.painted(table_with("Patient"))
            app.press("D", "Set their care")
            app.press("365d", "365d")
            previews.append(_confirm(app, Showing("nothing is saved yet", "until day 366")))
            saves.append(_confirm(app, Showing("[t Table]", "· day 366", without=["╭─ Downtime"])))
    preview, save = (statistics.median(seconds for seconds, _told in runs) for runs in (previews, saves))
    yield bench.bare_start.row(f"a year of downtime for {PATIENTS} wounded, both steps", preview + save, 4)
    yield bench.bare_start.row("downtime, to the preview", preview)
    yield bench.bare_start.row("downtime, from the preview to the saved Table", save)
    told = all(told for _seconds, told in previews + saves)
    target = f"shown in waits over {WORTH_TELLING} s"
    yield Row("downtime, progress", "shown" if told else "not shown", "", target, told)

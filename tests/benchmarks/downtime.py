"""A year of downtime for 200 wounded characters, through the planner."""

from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign
from tests.benchmarks.bench import Row, duration, table_with
from tests.benchmarks.stopwatch import ENTER, Paint, Showing
from tests.store.support import add

PATIENTS = 200
CROWD = 1500
"""Enough to keep the GM waiting: progress shows only after a quarter of a second."""
LOCATIONS = ("trunk", "head", "left-arm", "right-leg")
PROGRESS = "Time is passing"


def _admission(number):
    """An NPC, as time would stop to ask the GM before each roll that could kill a player character."""
    name = f"Patient {number}"
    yield do.AddCharacter(name, {"endurance": 3, "points": 6, "npc": True})
    yield do.EnterWound(name, LOCATIONS[number % 4], "piercing", {"gravity": 1 + number % 5}, "stable")
    yield do.SetCare(name, "normal", "Doc")


def hospital(path, patients):
    with Campaign.create(path, "silicium", seed=1, author="gm") as campaign:
        add(campaign, "Doc", medicine=70)
        campaign.perform(do.Batch([action for number in range(patients) for action in _admission(number)]))
    return path


def _pass_a_year(bench, ward):
    """The paints of the preview and of the save, and whether progress was shown before the preview."""
    told = []

    def previewed(terminal):
        told.append(PROGRESS in terminal.text())
        return Showing("nothing is saved yet", "until day 366")(terminal)

    with bench.play(bench.copy(ward)) as app:
        app.painted(table_with("Patient"), patience=120)
        app.press("D", "Set their care")
        app.press("365d", "365d")
        preview = app.press(ENTER, previewed, patience=120)
        save = app.press(ENTER, Showing("[t Table]", "· day 366", without=["╭─ Downtime"]), patience=120)
    return preview, save, any(told)


def downtime(bench):
    ward, previews, saves, wholes = hospital(bench.folder / "Ward.sequelae", PATIENTS), [], [], []
    for _turn in bench.turns(1):
        preview, save, _told = _pass_a_year(bench, ward)
        whole, bare = bench.bare_start.beside(Paint(preview.seconds + save.seconds, preview.size + save.size))
        for pairs, paint in ((wholes, whole), (previews, preview), (saves, save)):
            pairs.append((paint, bare))
    yield bench.bare_start.row(f"a year of downtime for {PATIENTS} wounded, both steps", wholes)
    yield bench.bare_start.row("downtime, to the preview", previews)
    yield bench.bare_start.row("downtime, from the preview to the saved Table", saves)
    preview, _save, told = _pass_a_year(bench, hospital(bench.folder / "Hospital.sequelae", CROWD))
    figure = f"{'shown' if told else 'not shown'} in a wait of {duration(preview.seconds)}"
    yield Row(f"downtime for {CROWD:,} wounded, progress", figure, "", "shown", told)

"""A year of downtime for 200 wounded characters, through the planner."""

from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign
from tests.benchmarks.bench import Row, table_with
from tests.benchmarks.stopwatch import ENTER, Paint, Showing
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
    """From Enter to the result, and whether the user was kept informed meanwhile."""
    told = []

    def sign(terminal):
        told.append(any(words in terminal.text() for words in PROGRESS))
        return result(terminal)

    paint = app.press(ENTER, sign, patience=120)
    return paint, any(told)


def downtime(bench):
    ward, previews, saves, wholes, told = hospital(bench.folder / "Hospital.sequelae"), [], [], [], []
    for _turn in bench.turns(3):
        with bench.play(bench.copy(ward)) as app:
            app.painted(table_with("Patient"))
            app.press("D", "Set their care")
            app.press("365d", "365d")
            preview, told_first = _confirm(app, Showing("nothing is saved yet", "until day 366"))
            save, told_then = _confirm(app, Showing("[t Table]", "· day 366", without=["╭─ Downtime"]))
        whole, bare = bench.bare_start.beside(Paint(preview.seconds + save.seconds, preview.size + save.size))
        for pairs, paint in ((wholes, whole), (previews, preview), (saves, save)):
            pairs.append((paint, bare))
        told += [(preview, told_first), (save, told_then)]
    yield bench.bare_start.row(f"a year of downtime for {PATIENTS} wounded, both steps", wholes, 4)
    yield bench.bare_start.row("downtime, to the preview", previews)
    yield bench.bare_start.row("downtime, from the preview to the saved Table", saves)
    figure = f"shown in {sum(seen for _paint, seen in told)} of {len(told)} steps"
    met = all(seen for paint, seen in told if paint.seconds > WORTH_TELLING)
    yield Row("downtime, progress", figure, "", f"shown in any over {WORTH_TELLING} s", met)

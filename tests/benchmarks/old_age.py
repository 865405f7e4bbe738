"""A campaign of 100,000 actions and 3,000 characters, against one of 10,000 and 300."""

from collections import defaultdict
from contextlib import ExitStack

from sequelae.campaign.actions import EditArmour
from sequelae.campaign.campaign import Campaign
from tests.benchmarks import stock
from tests.benchmarks.bench import MOST_FOR_A_STEP, Row, duration, median, median_ratio, table_with
from tests.benchmarks.screens import behind_no_form
from tests.benchmarks.stopwatch import BACKSPACE, END, ENTER, HOME, LEFT, Showing
from tests.store.support import sql

TABLE = table_with("╭─ Kira", "A quiet week.")
SEARCHES = {
    "one letter": ("g", "Ganger 9"),
    "common words": ("ganger h", "Ganger 9 takes a hit"),
    "no match": ("rainz", "Nothing matches"),
}
"""What is typed, of which the last key is timed, and words from the results."""
LINEAR = 1.1
"""How much more room a late action may take than an early one: ids grow longer, and pages fill unevenly."""


def _found(query, *words):
    """The sign that the search is over."""
    if not query:
        return Showing("the start of any words", without=["“"])
    return Showing(f"“{query.strip()}”", *words, without=["searching…", "indexing,"])


def _open_search(app):
    app.painted(TABLE)
    app.press("j", "/ Search")
    app.press("/", _found(""))


def search(bench):
    with bench.play(bench.copy(stock.indexed(stock.OLD))) as app:
        _open_search(app)
        for name, (query, words) in SEARCHES.items():
            pairs = []
            if query[:-1]:
                app.press(query[:-1], _found(query[:-1]))
            for _turn in bench.turns(5):
                pairs.append(bench.bare_key.beside(app.press(query[-1], _found(query, words))))
                app.press(BACKSPACE, _found(query[:-1]))
            if query[:-1]:
                app.press(BACKSPACE * len(query[:-1]), _found(""))
            yield bench.bare_key.row(f"a search at 100,000 actions, {name}", pairs, MOST_FOR_A_STEP)


def indexing(bench):
    """A campaign's first search builds the index, which later ones only extend."""
    with bench.play(bench.copy(stock.never_searched(stock.YOUNG))) as app:
        _open_search(app)
        paint = app.press("r", _found("r"), patience=120)
    yield bench.bare_start.row("the first search ever, at 10,000 actions (one run)", [bench.bare_start.beside(paint)])


def _unarmoured(path):
    """So that a hit hurts wherever it lands, and gives as much to draw in either campaign."""
    with Campaign.open(path, author="gm") as campaign:
        campaign.perform(EditArmour("Kira", "Vest", {"worn": False}))
    return path


def _hit_and_undo(app):
    app.press("h", "death on the spot")
    yield "hit", app.press(ENTER, behind_no_form("! Kira takes a hit"))
    yield "undo", app.press("u", "Undone: Kira takes a hit")


def _past_sheets(app):
    for name, key in {"sheet as of the first session": HOME, "sheet as of the last session": LEFT}.items():
        yield name, app.press(key, Showing("at the end of game session", "Kira · "))
        app.press(END, "as it is now")


def scale(bench):
    """The two campaigns take turns, so that whatever else the machine does weighs on both."""
    campaigns = {age: _unarmoured(bench.copy(stock.never_searched(age))) for age in (stock.YOUNG, stock.OLD)}
    paints = defaultdict(lambda: defaultdict(list))

    def time_in_turns(steps):
        for _turn in bench.turns(5):
            for age, app in apps.items():
                for name, paint in steps(app):
                    paints[name][age].append(paint)

    for _turn in bench.turns(3):
        for age, campaign in campaigns.items():
            with bench.play(campaign) as app:
                paints["open"][age].append(app.painted(TABLE))
                paints["the Archive opens"][age].append(app.press("j", "Chapters"))
    with ExitStack() as running:
        apps = {age: running.enter_context(bench.play(campaign)) for age, campaign in campaigns.items()}
        for app in apps.values():
            app.painted(TABLE)
        time_in_turns(_hit_and_undo)
        for app in apps.values():
            for key, words in (("j", "/ Search"), ("l", "Whose sheet?"), (ENTER, "as it is now")):
                app.press(key, words)
        time_in_turns(_past_sheets)
    for name, by_age in paints.items():
        young, old = by_age[stock.YOUNG], by_age[stock.OLD]
        figure = f"{duration(median(old))} against {duration(median(young))}"
        ratio = median_ratio(list(zip(old, young, strict=True)))
        yield Row(f"{name}, 100,000 actions against 10,000", figure, f"{ratio:.2f}×", "at most 1.3×", ratio <= 1.3)


def _weight(path):
    """Its bytes and its actions."""
    return path.stat().st_size, sql(path, "SELECT count(*) FROM actions")[0][0]


def _bytes_an_action(earlier, later):
    (size, actions), (later_size, later_actions) = _weight(earlier), _weight(later)
    return (later_size - size) / (later_actions - actions)


def _growth_row(measure, early, late):
    figure, ratio = f"{late:,.0f} against {early:,.0f} bytes an action", late / early
    return Row(measure, figure, f"{ratio:.2f}×", f"linear: at most {LINEAR}×", ratio <= LINEAR)


def size(bench):
    """Copied game sessions cannot show an action that writes more as time passes, so some are really played too."""
    first, young, old = map(stock.never_searched, (1, stock.YOUNG, stock.OLD))
    yield _growth_row(
        "file size, up to 100,000 actions against 10,000", _bytes_an_action(first, young), _bytes_an_action(first, old)
    )
    yield _growth_row(
        "file size, sessions 4 and 5 against 2 and 3, really played",
        _bytes_an_action(first, stock.played(3)),
        _bytes_an_action(stock.played(3), stock.played(5)),
    )
    plain, indexed = (path.stat().st_size / 2**20 for path in (old, stock.indexed(stock.OLD)))
    yield Row("file size at 100,000 actions", f"{plain:.0f} MB; {indexed:.0f} MB with the search index")

"""Danger on a screen: what is certain at once, and the rest when it has been played out between keys."""

import asyncio
import time
from collections.abc import Callable, Iterable

from rich.text import Text
from textual.widget import Widget

from sequelae.campaign import Dangers, DangerView, dangers, worth_ranking
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.styled_text import text

_SLICE, _BREATH, _PAUSE = 0.003, 0.001, 0.05
"""In seconds: of work, between two slices, and while the screen has anything else to do."""


def known_dangers(controller: Controller, among: Iterable[int]) -> Dangers:
    """They are read again only when the campaign has changed, or another figure has been worked out."""

    def has_news(found: Dangers) -> bool:
        return any(sample.done for view in found.values() for sample in view.pending)

    patients = frozenset(among)
    return controller.cached(("dangers", patients), lambda: dangers(controller.views, patients), has_news)


def table_dangers(controller: Controller) -> Dangers:
    """Those by which the Table ranks its red lines and chooses a patient."""
    return known_dangers(controller, worth_ranking(controller.table.characters))


async def _until_idle(rest: float) -> None:
    """A key is answered in many turns of the loop, and a slice between each two would slow it."""
    while True:
        before = time.thread_time()
        await asyncio.sleep(rest)
        if time.thread_time() - before < rest / 2:
            return
        rest = _PAUSE


def compute_in_background(widget: Widget, shown: Iterable[DangerView | None], redraw: Callable[[], object]) -> None:
    """Work on their figures in the background until one is done, then `redraw`, which reads them and calls this again.

    A later call for that widget takes this one's place, and the work done so far is kept.
    """
    pending = [sample for view in shown if view for sample in view.pending]

    # A thread would fight the keys for the interpreter, so the work is done in slices on the screen's own loop.
    async def work() -> None:
        rest = _PAUSE
        while not any(sample.done for sample in pending):
            await _until_idle(rest)
            rest, until = _BREATH, time.monotonic() + _SLICE
            while time.monotonic() < until and not pending[0].done:
                pending[0].work()
        redraw()

    widget.workers.cancel_group(widget, "danger")
    if pending:
        widget.run_worker(work, group="danger")  # type: ignore[arg-type]


def danger_text(view: DangerView, separator: str = " ") -> Text:
    """Its sentence, each half in the colour of its risk."""
    halves = [(view.untreated_text, view.tone), (view.treated_text, view.treated_tone)]
    return Text(separator).join(text(half) for half in halves if half[0])

"""Showing the danger that characters are in. Exact odds appear at once; simulated ones are computed between keys."""

import time
from collections.abc import Callable, Iterable

from rich.text import Text
from textual.widget import Widget

from sequelae.campaign import Dangers, DangerView, dangers, worth_ranking
from sequelae.tui.controller import Controller
from sequelae.tui.idle import BETWEEN_STEPS_SECONDS, PAUSE_SECONDS, until_idle
from sequelae.tui.widgets.styled_text import text

_SLICE_SECONDS = 0.003


def known_dangers(controller: Controller, among: Iterable[int]) -> Dangers:
    """Return the dangers of these characters. They are cached until the campaign changes or a simulation ends."""

    def has_news(found: Dangers) -> bool:
        return any(sample.done for view in found.values() for sample in view.pending)

    patients = frozenset(among)
    return controller.cached(("dangers", patients), lambda: dangers(controller.views, patients), has_news)


def table_dangers(controller: Controller) -> Dangers:
    """Return the characters' dangers, which the Table page uses to sort its warnings and to choose a patient."""
    return known_dangers(controller, worth_ranking(controller.table.characters))


def compute_in_background(widget: Widget, shown: Iterable[DangerView | None], redraw: Callable[[], object]) -> None:
    """Run the pending simulations of these dangers until one ends, then call `redraw`.

    `redraw` should read the dangers and call this again. A later call for the same widget replaces this one, and keeps
    the work done so far.
    """
    pending = [sample for view in shown if view for sample in view.pending]

    # A thread would fight the keys for the interpreter, so the work is done in slices on the screen's own loop.
    async def work() -> None:
        rest = PAUSE_SECONDS
        while not any(sample.done for sample in pending):
            await until_idle(rest)
            rest = BETWEEN_STEPS_SECONDS
            until = time.monotonic() + _SLICE_SECONDS
            while time.monotonic() < until and not pending[0].done:
                pending[0].work()
        if widget.is_attached and widget.app.is_running:
            redraw()

    widget.workers.cancel_group(widget, "danger")
    if pending:
        widget.run_worker(work, group="danger")  # type: ignore[arg-type]


def danger_text(view: DangerView, separator: str = " ") -> Text:
    """Return the risks without and with treatment, each in the colour of its gravity."""
    halves = [(view.untreated_text, view.tone), (view.treated_text, view.treated_tone)]
    return Text(separator).join(text(half) for half in halves if half[0])

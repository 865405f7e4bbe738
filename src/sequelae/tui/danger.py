"""Danger on a screen: what is certain at once, and the rest when it has been played out between keys."""

import asyncio
import time
from collections.abc import Callable, Iterable
from itertools import cycle

from rich.text import Text
from textual.widget import Widget

from sequelae.campaign import DangerView
from sequelae.tui.widgets.ink import text

_PAUSE_FIRST = 0.1
_SLICE = 0.008


def work_out(widget: Widget, shown: Iterable[DangerView | None], redraw: Callable[[], object]) -> None:
    """Work on their figures in the background until one is done, then `redraw`, which reads them and calls this again.

    A later call for that widget takes this one's place, and the work done so far is kept.
    """
    pending = [estimate for view in shown if view for estimate in view.pending]

    # A thread would fight the keys for the interpreter, so the work is done in slices on the screen's own loop.
    async def work() -> None:
        await asyncio.sleep(_PAUSE_FIRST)
        until = time.monotonic() + _SLICE
        for estimate in cycle(pending):
            estimate.work()
            if estimate.done:
                break
            if time.monotonic() > until:
                await asyncio.sleep(_SLICE / 4)
                until = time.monotonic() + _SLICE
        redraw()

    widget.workers.cancel_group(widget, "danger")
    if pending:
        widget.run_worker(work, group="danger")  # type: ignore[arg-type]


def danger_text(view: DangerView, separator: str = " ") -> Text:
    """Its sentence, each half in the colour of its risk."""
    halves = [(view.untreated_text, view.tone), (view.treated_text, view.treated_tone)]
    return Text(separator).join(text(half) for half in halves if half[0])

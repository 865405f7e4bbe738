"""Danger on a screen: what is certain at once, and the rest when it has been played out between keys."""

import asyncio
import time
from collections.abc import Callable, Iterable

from rich.text import Text
from textual.widget import Widget

from sequelae.campaign import DangerView
from sequelae.tui.widgets.ink import text

_PAUSE_FIRST = 0.15
_SLICE = 0.008


def work_out(widget: Widget, shown: Iterable[DangerView | None], redraw: Callable[[], object]) -> None:
    """Finish the figures of these in the background, then `redraw`, which should read them again.

    A later call for that widget takes this one's place, and the work done so far is kept.
    """
    pending = [estimate for view in shown if view for estimate in view.pending]

    # A thread would fight the keys for the interpreter, so the work is done in slices on the screen's own loop.
    async def work() -> None:
        await asyncio.sleep(_PAUSE_FIRST)
        for estimate in pending:
            while not estimate.done:
                until = time.monotonic() + _SLICE
                while not estimate.done and time.monotonic() < until:
                    estimate.work()
                await asyncio.sleep(_SLICE / 2)
        redraw()

    widget.workers.cancel_group(widget, "danger")
    if pending:
        widget.run_worker(work, group="danger")  # type: ignore[arg-type]


def danger_text(view: DangerView, separator: str = " ") -> Text:
    """Its sentence, each half in the colour of its risk."""
    halves = [(view.untreated_text, view.tone), (view.treated_text, view.treated_tone)]
    return Text(separator).join(text(half) for half in halves if half[0])

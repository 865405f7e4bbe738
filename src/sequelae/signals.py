"""Ending cleanly when the terminal is closed, or when the system asks the program to stop."""

import os
import signal
import sys
from collections.abc import Callable

_SECONDS_TO_END = 10


class Stopped(KeyboardInterrupt):
    """A signal has asked the program to stop. Like Ctrl+C, this exception unwinds the whole stack."""

    def __init__(self, number: int) -> None:
        self.exit_code = 128 + number


def unwind(stopped: Stopped) -> None:
    raise stopped


def on_stop(end: Callable[[Stopped], None]) -> None:
    """Call `end` at the first SIGHUP or SIGTERM. A signal that is ignored, as under nohup, stays ignored."""
    if sys.platform == "win32":
        return
    numbers = [number for number in (signal.SIGHUP, signal.SIGTERM) if signal.getsignal(number) != signal.SIG_IGN]

    def handle(number: int, _frame: object) -> None:
        for other in numbers:
            signal.signal(other, signal.SIG_IGN)
        signal.alarm(_SECONDS_TO_END)  # It kills a process that is stuck, which loses nothing confirmed.
        if number == signal.SIGHUP:  # Writing to a terminal that has gone would fail.
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, 1)
            os.dup2(nowhere, 2)
        end(Stopped(number))

    for number in numbers:
        signal.signal(number, handle)

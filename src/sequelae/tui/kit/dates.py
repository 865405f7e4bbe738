"""Days of the open campaign: counted, or dated if its calendar has a start."""

from sequelae.rules import clock
from sequelae.tui.kit.host import host


def format_day(moment: int) -> str:
    return clock.format_day(moment, host().calendar)


def format_clock(moment: int) -> str:
    return clock.format_clock(moment, host().calendar)

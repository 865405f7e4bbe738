"""Days of the open campaign: as its calendar names them."""

from sequelae.rules import clock
from sequelae.tui.widgets.base_app import current_app


def format_day(moment: int) -> str:
    return clock.format_day(moment, current_app().calendar)


def format_clock(moment: int) -> str:
    return clock.format_clock(moment, current_app().calendar)

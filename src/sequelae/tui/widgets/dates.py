"""Dates and durations in words, by the calendar of the open campaign."""

from sequelae.i18n import _
from sequelae.rules import clock
from sequelae.rules.durations import Duration
from sequelae.tui.widgets.base_app import current_app


def format_day(moment: int) -> str:
    return clock.format_day(moment, current_app().calendar)


def span_text(duration: Duration) -> str:
    """Return how long a wait lasts and when it ends. If it has dice, return its shortest and longest lengths."""
    shortest = clock.format_duration(duration.shortest)
    if duration.dice:
        longest = clock.format_duration(duration.longest)
        return _("From {shortest} to {longest}, as the dice fall").format(shortest=shortest, longest=longest)
    end = format_clock(duration.scale.now + duration.shortest)
    return _("{time}, until {clock}").format(time=shortest, clock=end)


def format_clock(moment: int) -> str:
    return clock.format_clock(moment, current_app().calendar)

"""Days of the open campaign: as its calendar names them."""

from sequelae.i18n import _
from sequelae.rules import clock
from sequelae.rules.durations import Duration
from sequelae.tui.widgets.base_app import current_app


def format_day(moment: int) -> str:
    return clock.format_day(moment, current_app().calendar)


def span_text(duration: Duration) -> str:
    """How long a wait will last and when it will end, or with dice its shortest and its longest."""
    shortest = clock.format_duration(duration.shortest)
    if duration.dice:
        longest = clock.format_duration(duration.longest)
        return _("From {shortest} to {longest}, as the dice fall").format(shortest=shortest, longest=longest)
    end = format_clock(duration.scale.now + duration.shortest)
    return _("{time}, until {clock}").format(time=shortest, clock=end)


def format_clock(moment: int) -> str:
    return clock.format_clock(moment, current_app().calendar)

"""The lines that describe a complication's remedy, on a patient's card and in a player's week."""

from collections.abc import Iterator

from sequelae.campaign import RemedyView
from sequelae.i18n import labelled
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised
from sequelae.tui.widgets.styled_text import TextPart


def remedy_lines(remedy: RemedyView) -> Iterator[TextPart]:
    """Yield what can be done about a complication, by whom, what it would gain, and the days that matter."""
    yield joined(labelled(capitalised(remedy.name), remedy.chance_text), remedy.gain_text)
    if remedy.offer_text:
        yield remedy.offer_text, "good"
    if remedy.dates_text:
        yield capitalised(remedy.dates_text), "bad" if remedy.grave_day else "dim"

"""Telling harm that goes on, such as a grip or a fire: who starts it, where it hurts, and when a grip ends."""

from collections.abc import Sequence

from sequelae.campaign.journal.entries import Entry
from sequelae.i18n import _
from sequelae.rules.events import Event
from sequelae.rules.events.harm import Exposed, ExposureEnded, HitTaken
from sequelae.rules.game import Game
from sequelae.rules.wording.phrases import place


def _exposure_words(event: Event, game: Game) -> str:
    if isinstance(event, Exposed) and event.by and not event.spread:
        if event.type == "blunt" and game.part_of(event.location) == "head":
            return _("{by} seizes {name} by the throat").format(by=event.by.name, name=event.name)
        return event.summary(game)
    if isinstance(event, ExposureEnded) and event.type == "blunt":
        return _("The grip on {name} loosens").format(name=event.name)
    if isinstance(event, HitTaken) and event.cause == "exposure" and event.outcome != "harmless":
        forms = {"blunt": _("The grip hurts {name} {where}"), "fire": _("The fire burns {name} {where}")}
        form = forms.get(event.type, _("{name} is hurt {where}"))
        return form.format(name=event.name, where=place(game, event.location))
    return ""


def exposure_sentences(entries: Sequence[Entry], game: Game) -> dict[int | None, str]:
    """Return the sentences about exposures, by the id of their entry. Of many strikes, only the first is told."""
    sentences: dict[int | None, str] = {}
    hurt: set[tuple[int | None, str, str]] = set()
    for entry in entries:
        event = entry.event
        spot = (event.character, event.type, event.location)
        words = _exposure_words(event, game)
        if isinstance(event, Exposed):
            hurt.discard(spot)
        elif words and isinstance(event, HitTaken):
            if spot in hurt:
                continue
            hurt.add(spot)
        if words:
            sentences[entry.id] = words
    return sentences

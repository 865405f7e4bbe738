"""Telling harm that goes on, such as a grip or a fire: who starts it, where it hurts, and when it ends."""

from collections.abc import Sequence

from sequelae.campaign.journal.entries import Entry
from sequelae.i18n import _
from sequelae.rules.events import Event
from sequelae.rules.events.harm import Exposed, ExposureEnded, HitTaken
from sequelae.rules.events.holds import EscapeTested
from sequelae.rules.game import Game
from sequelae.rules.wording.phrases import place, placed


def ending_words(event: ExposureEnded, game: Game, *, alone: bool) -> str:
    """Say that an exposure ends. `alone` means that the story has told of no other like it on this character."""
    if event.type == "blunt":
        form = _("The grip on {name} loosens")
    elif event.type != "fire":
        form = _("{name} is no longer {state}") if alone else _("{name} is no longer {state} {where}")
    elif alone:
        form = _("The flames on {name} go out")
    else:
        form = _("The fire that was burning {name} {where} goes out")
    state = _(game.exposures.types[event.type].state)
    return placed(form, name=event.name, state=state, where=place(game, event.location))


def _exposure_words(event: Event, game: Game) -> str:
    if isinstance(event, Exposed) and event.by and not event.spread:
        if event.type == "blunt" and game.anatomy.part_of(event.location) == "head":
            return _("{by} seizes {name} by the throat").format(by=event.by.name, name=event.name)
        return event.summary(game)
    if isinstance(event, EscapeTested):
        return event.summary()
    if isinstance(event, HitTaken) and event.cause == "exposure" and event.outcome != "harmless" and event.location:
        forms = {"blunt": _("The grip hurts {name} {where}"), "fire": _("The fire burns {name} {where}")}
        form = forms.get(event.type, _("{name} is hurt {where}"))
        return placed(form, name=event.name, where=place(game, event.location))
    return ""


def exposure_sentences(entries: Sequence[Entry], game: Game) -> dict[int | None, str]:
    """Return the sentences about exposures, by the id of their entry. Of many strikes, only the first is told."""
    sentences: dict[int | None, str] = {}
    hurt: set[tuple[int | None, str, str]] = set()
    started: dict[tuple[int | None, str], set[str]] = {}
    for entry in entries:
        event = entry.event
        spot = (event.character, event.type, event.location)
        words = _exposure_words(event, game)
        if isinstance(event, Exposed):
            hurt.discard(spot)
            started.setdefault((event.character, event.type), set()).add(event.location)
        elif isinstance(event, ExposureEnded):
            alone = started.get((event.character, event.type)) == {event.location}
            words = ending_words(event, game, alone=alone)
        elif words and isinstance(event, HitTaken):
            if spot in hurt:
                continue
            hurt.add(spot)
        if words:
            sentences[entry.id] = words
    return sentences

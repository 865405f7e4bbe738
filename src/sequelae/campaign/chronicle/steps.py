"""Wording the entries of a list, such as the blows of a fight, as sentences that have no colons and no brackets."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from sequelae.campaign.chronicle.articles import with_articles
from sequelae.campaign.chronicle.convalescence import complication_phrase, remedy_words
from sequelae.campaign.chronicle.exposures import ending_words
from sequelae.campaign.chronicle.prostheses import prosthesis_sentence
from sequelae.campaign.journal.entries import Entry
from sequelae.i18n import N_, _
from sequelae.rules.clock import format_day
from sequelae.rules.events.care import ComplicationSet
from sequelae.rules.events.harm import Exposed, ExposureEnded, HitTaken
from sequelae.rules.events.remedies import RemedyTried
from sequelae.rules.events.sequelae import Amputated, ProsthesisChanged, SequelaGained, SequelaRemoved
from sequelae.rules.game import Game
from sequelae.rules.wording.injuries import limb_words, sequela_words
from sequelae.rules.wording.phrases import place, placed, with_asides
from sequelae.rules.wording.weapons import is_bite, with_weapon
from sequelae.text import capitalised
from sequelae.value import replace

_SEEN_BLOWS = {
    "harmless": N_("{by} harmlessly hits {name} {where}"),
    "harmful": N_("{by} hits {name} {where}"),
    "terrible": N_("{by} hits {name} hard {where}"),
}


def _hit_words(hit: HitTaken, entry: Entry, game: Game) -> str:
    """Say who hits whom and with what. Whatever the entry adds to its headline, such as the GM's words, is kept."""
    headline = hit.headline(game)
    if not entry.text.startswith(headline):
        return entry.text
    words = headline.removesuffix(with_asides("", *hit.asides(game)))
    where = place(game, hit.location)
    added = entry.text.removeprefix(headline)
    if hit.cause == "exposure" and hit.type == "fire":
        words = placed(_("The fire burns {name} {where}"), name=hit.name, where=where)
    elif hit.by and is_bite(hit.weapon):
        bite = _("{by} bites {names}").format(by=hit.by.name, names=hit.name)
        return f"{bite} {where}".strip() + added
    elif hit.shows_outcome:
        words = placed(_(_SEEN_BLOWS[hit.outcome]), by=hit.doer_name, name=hit.name, where=where)
        added = f". {capitalised(hit.described)}" if hit.described else ""
    return f"{words} {with_weapon(hit.weapon)}".strip() + added


def _sequela_words(event: SequelaGained | SequelaRemoved, game: Game) -> str:
    what = sequela_words(event.bare_name(game), event.label)
    if isinstance(event, SequelaRemoved):
        form = _("{name} loses {what} along with the limb") if event.amputated else _("{name} is rid of {what}")
    elif game.anatomy.takes_limb(event.key):
        return _("{name} loses {limb}").format(name=event.name, limb=limb_words(game, event.location))
    else:
        form = _("{name} is left with {what}")
    return form.format(name=event.name, what=what)


def _step_words(entry: Entry, game: Game) -> str:
    event = entry.event
    where = place(game, event.location) if event.location else ""
    if isinstance(event, HitTaken):
        return _hit_words(event, entry, game)
    if isinstance(event, Amputated):
        return _("{name} has {limb} amputated").format(name=event.name, limb=limb_words(game, event.location))
    if isinstance(event, Exposed) and event.spread:
        return placed(_("The spreading fire catches {name} {where}"), name=event.name, where=where)
    if isinstance(event, ExposureEnded):
        return ending_words(event, game, alone=False)
    if isinstance(event, ComplicationSet) and event.key is not None:
        form = _("{name} sees {what} ease") if event.eased else _("{name}'s wound {where} is complicated by {what}")
        return placed(form, name=event.name, where=where, what=complication_phrase(event, game))
    if isinstance(event, RemedyTried):
        return remedy_words(event, game)
    if isinstance(event, SequelaGained | SequelaRemoved):
        return _sequela_words(event, game)
    if isinstance(event, ProsthesisChanged):
        return prosthesis_sentence(event, game, None)
    # An entry may have been reworded, as the sum of several has, and its words are then kept.
    return event.telling(game) if entry.text == event.describe(game).text else entry.text


def as_steps(entries: Iterable[Entry], game: Game) -> list[Entry]:
    """Return the entries, with a sentence as the text of each. What an earlier entry tells is left out.

    That is a sequela, or a further strike of the same fire or grip.
    """
    steps = []
    told_sequelae = set()
    struck: set[tuple[int | None, str, str]] = set()
    for entry in entries:
        event = entry.event
        key = (entry.action, event.character, event.wound)
        spot = (event.character, event.type, event.location)
        if isinstance(event, Exposed):
            struck.discard(spot)
        elif isinstance(event, HitTaken) and event.cause == "exposure":
            if spot in struck:
                continue
            struck.add(spot)
        if event.tells_sequela:
            told_sequelae.add(key)
        if not (isinstance(event, SequelaGained) and key in told_sequelae):
            words = _step_words(with_articles([entry], game)[0], game)
            steps.append(replace(entry, text=capitalised(words)))
    return steps


def _repeated_words(first: Entry, last: Entry, count: int, game: Game) -> str:
    """Word a step that recurs. The list dates it by its first time, so a later last day is part of the words."""
    day = format_day(last.event.at, game.calendar)
    if day == format_day(first.event.at, game.calendar):
        form = _("{step}, twice") if count == 2 else _("{step}, {count} times")
        return form.format(step=first.text, count=count)
    form = _("{step}, and again on {day}") if count == 2 else _("{step}, time after time, until {day}")
    return form.format(step=first.text, day=day)


def with_repeats_counted(entries: Iterable[Entry], game: Game) -> list[Entry]:
    """Return the entries with what recurs between two notable ones listed once, with a count and its last day."""
    kept: list[Entry] = []
    for is_notable, group in groupby(entries, lambda entry: entry.is_notable):
        run = list(group)
        if is_notable:
            kept += run
            continue
        counts = Counter(entry.text for entry in run)
        first = {entry.text: entry for entry in reversed(run)}
        last = {entry.text: entry for entry in run}
        for entry in run:
            count = counts[entry.text]
            if count == 1:
                kept.append(entry)
            elif entry is first[entry.text]:
                kept.append(replace(entry, text=_repeated_words(entry, last[entry.text], count, game)))
    return kept

"""Telling the attacks of a fight that come to nothing: misses, dodges, parries and blows that do no harm."""

from collections.abc import Iterable, Sequence

from sequelae.campaign.chronicle.sources import Blow
from sequelae.campaign.journal.entries import Entry
from sequelae.i18n import _
from sequelae.rules.events import Event
from sequelae.rules.events.fights import Attacked, Defended
from sequelae.rules.events.harm import HitTaken
from sequelae.rules.game import Game


def _failure_words(event: Event, game: Game, landed: set[int]) -> str:
    """Return the sentence for an attack that fails, or an empty string. `landed` holds the attackers who do harm."""
    if isinstance(event, Attacked) and not event.success and event.character not in landed:
        return event.telling(game)
    if event.by is None:
        return ""
    if isinstance(event, Defended) and event.stopped and event.by.id not in landed:
        form = _("{name} parries {by}'s attack") if event.defence == "parry" else _("{name} dodges {by}'s attack")
        return form.format(name=event.name, by=event.by.name)
    if isinstance(event, HitTaken) and event.cause == "attack" and event.outcome == "harmless":
        return _("{by} hits {name} but does no harm").format(name=event.name, by=event.by.name)
    return ""


def failed_attacks(entries: Sequence[Entry], blows: Iterable[Blow], game: Game) -> dict[int | None, str]:
    """Return the sentences for failed attacks, by the id of their entry.

    No sentence is repeated, and the misses of an attacker who also does harm are left out.
    """
    landed = {blow.by.id for blow in blows if blow.by}
    first_entries: dict[str, int | None] = {}
    for entry in entries:
        if words := _failure_words(entry.event, game, landed):
            first_entries.setdefault(words, entry.id)
    return {entry_id: words for words, entry_id in first_entries.items()}

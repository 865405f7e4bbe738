"""Leaving out of a sentence the weapon that the story has already given to its attacker."""

from collections.abc import Iterable, Iterator, Sequence

from sequelae.campaign.chronicle.story import Sentence
from sequelae.campaign.journal.entries import Entry
from sequelae.rules.events.fights import Attacked
from sequelae.rules.events.harm import HitTaken
from sequelae.rules.wording.weapons import with_weapon
from sequelae.value import replace


def _wielders(entries: Sequence[Entry]) -> dict[int | None, tuple[int | None, str]]:
    """Return the attacker's id and the weapon of each action that has both."""
    found: dict[int | None, tuple[int | None, str]] = {}
    for entry in entries:
        event = entry.event
        if isinstance(event, Attacked) and event.weapon:
            found[entry.action] = (event.character, event.weapon)
        elif isinstance(event, HitTaken) and event.weapon and event.by:
            found[entry.action] = (event.by.id, event.weapon)
    return found


def without_repeated_weapons(sentences: Iterable[Sentence], entries: Sequence[Entry]) -> Iterator[Sentence]:
    """Yield the sentences, naming an attacker's weapon only the first time and whenever it changes."""
    wielders = _wielders(entries)
    actions = {entry.id: entry.action for entry in entries}
    last_told: dict[int | None, str] = {}
    for sentence in sentences:
        attacker, weapon = wielders.get(actions.get(sentence.entry), (None, ""))
        phrase = f" {with_weapon(weapon)}"
        if not weapon or phrase not in sentence.text:
            yield sentence
        elif last_told.get(attacker) == weapon:
            yield replace(sentence, text=sentence.text.replace(phrase, "", 1))
        else:
            last_told[attacker] = weapon
            yield sentence

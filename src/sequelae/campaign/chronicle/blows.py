"""Telling blows, the wounds that they make, and who goes down."""

from collections.abc import Iterable, Iterator, Sequence

from sequelae.campaign.chronicle.sources import Actor, Blow, Sources, blows_in
from sequelae.campaign.chronicle.story import Story
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.views.sheets import WoundView
from sequelae.i18n import _, ngettext
from sequelae.rules.events import Event, Tone
from sequelae.rules.events.care import ComplicationSet
from sequelae.rules.events.characters import PresenceChanged
from sequelae.rules.events.harm import Died, HeartTested, KnockedOut, Woke
from sequelae.rules.events.sequelae import ProsthesisChanged
from sequelae.rules.state import are_friends
from sequelae.rules.vocabulary import at_least, grade_rank
from sequelae.rules.wording.phrases import place
from sequelae.rules.wording.weapons import with_weapon


def _moment(entry: Entry) -> tuple[int | None, int | None, int]:
    """Return a key that a blow shares with what it causes at once: the same action, victim and time."""
    return entry.action, entry.event.character, entry.event.at


def _is_friendly_fire(blow: Blow) -> bool:
    """Say whether a blow in a fight is dealt to someone else on the attacker's own side."""
    event = blow.entry.event
    return blow.by is not None and blow.by.id != event.character and are_friends(event.side, event.by_side)


def _blow_words(blow: Blow, words: str) -> str:
    """Complete the words that say what a blow did with its weapon, and say so if it is friendly fire."""
    words = f"{words} {with_weapon(blow.weapon)}".strip()
    return _("Friendly fire: {blow}").format(blow=words) if _is_friendly_fire(blow) else words


def breaks_prosthesis(event: Event) -> bool:
    return isinstance(event, ProsthesisChanged) and event.change == "broken"


class BlowTeller:
    """The writer of the sentences about the blows in one run of entries."""

    def __init__(
        self, sources: Sources, entries: Sequence[Entry], story: Story, *, fight: bool, hero: int | None
    ) -> None:
        self._sources = sources
        self._entries = entries
        self._story = story
        self._fight = fight
        self._hero = hero
        self.blows = blows_in(entries)
        self.last_blow: dict[int | None, Blow] = {}
        """The last blow that each character has taken so far."""
        self._deaths = {_moment(entry) for entry in entries if isinstance(entry.event, Died)}
        self._falls = self._deaths | {_moment(entry) for entry in entries if isinstance(entry.event, KnockedOut)}
        self._unconscious: set[int | None] = set()
        """The characters whom the story has told to be unconscious, and who have not woken since."""
        self._told_blows: set[tuple[Actor | None, int | None]] = set()
        """The attacker and the victim of each minor blow that has been told. A repeated one is not told again."""
        self._new_wounds = self._find_new_wounds()
        self._breaks = {(entry.action, entry.event.character) for entry in entries if breaks_prosthesis(entry.event)}

    def tell(self, entry: Entry) -> bool:
        """Add what the entry says of blows and falls to the story. Return whether the entry needs no other sentence."""
        event = entry.event
        first, wound = self._new_wounds.get(event.character, {}).get(event.wound or 0, (None, None))
        if blow := self.blows.get(entry.id):
            self.last_blow[event.character] = blow
            self._add_minor_blow(blow)
        if isinstance(event, Woke):
            self._unconscious.discard(event.character)
        if wound and first is entry:
            for words, tone in self._new_wound_sentences(entry, wound):
                self._story.add(entry, words, tone)
            self._add_other_wounds(entry, wound)
        elif isinstance(event, KnockedOut | Died):
            self._add_fall(entry)
        elif isinstance(event, PresenceChanged) and event.presence == "out":
            if not event.dead and not (event.reason == "down" and event.character in self._unconscious):
                self._story.add_to_group(event.reason or "out", entry)
        elif isinstance(event, HeartTested) and event.stopped and self._is_main_character(event):
            self._story.add(entry, _("An electric shock stops {name}'s heart").format(name=event.name), "grave")
        else:
            return blow is not None
        return True

    def _is_main_character(self, event: Event) -> bool:
        """Say whether the event is about the party or the hero, whose wounds get a sentence each."""
        return event.audience == "all" or event.character == self._hero

    def _find_new_wounds(self) -> dict[int | None, dict[int, tuple[Entry, WoundView]]]:
        """Return the wounds that main characters take, each with its first entry, by character and then by number."""
        found: dict[int | None, dict[int, tuple[Entry, WoundView]]] = {}
        for entry in self._entries:
            event = entry.event
            if entry.event.group in ("hits", "wounds") and self._is_main_character(event):
                wound = self._sources.wound(entry)
                if wound and wound.taken_at == event.at and not isinstance(event, ComplicationSet):
                    found.setdefault(event.character, {}).setdefault(wound.number, (entry, wound))
        return found

    def _has_wound_sentence(self, blow: Blow) -> bool:
        """Say whether a blow makes a wound that gets a sentence, which then names the attacker."""
        character = blow.entry.event.character
        return any(
            _moment(first) == _moment(blow.entry) and (not self._fight or wound is self._worst_wound([character]))
            for first, wound in self._new_wounds.get(character, {}).values()
        )

    def _add_minor_blow(self, blow: Blow) -> None:
        """Mention a blow, unless the sentence for a wound, a fall or a broken prosthesis tells it."""
        entry = blow.entry
        event = entry.event
        fells = _moment(entry) in self._falls
        if self._has_wound_sentence(blow) or (entry.action, event.character) in self._breaks:
            return
        if fells and blow.by and (_moment(entry) in self._deaths or not self._is_main_character(event)):
            return
        if (blow.by, event.character) in self._told_blows and not fells:
            return
        self._told_blows.add((blow.by, event.character))
        if blow.by and _is_friendly_fire(blow):
            words = _("{by} hits {names}").format(by=blow.by.name, names=event.name)
            self._story.add(entry, _blow_words(blow, words), "bad")
        elif event.audience == "all" and not fells and blow.by is None:
            # Players know nothing of an NPC's wounds, so only the party is said to have none.
            if event.character not in self._new_wounds:
                self._story.add_to_group("hurt", entry)
        elif blow.by:
            self._story.add_to_group("hits", entry, blow.by.name, blow.weapon)
        elif not self._fight:
            self._story.add(entry, entry.text)

    def _worst_wound(self, characters: Iterable[int | None]) -> WoundView:
        taken = (wound for character in characters for _first, wound in self._new_wounds[character].values())
        return max(taken, key=lambda wound: grade_rank(wound.worst_grade))

    def _new_wound_sentences(self, entry: Entry, wound: WoundView) -> Iterator[tuple[str, Tone]]:
        """Yield the sentences that say who made a wound, where it is and what it looks like."""
        event = entry.event
        if self._fight and wound is not self._worst_wound([event.character]):
            return
        blow = self.last_blow.get(event.character)
        where = place(self._sources.game, wound.location)
        if blow and blow.by and blow.entry.action == entry.action:
            words = _("{by} wounds {name} {where}").format(by=blow.by.name, name=event.name, where=where)
            words = _blow_words(blow, words)
        else:
            words = _("{name} takes a wound {where}").format(name=event.name, where=where)
        tone: Tone = "grave" if at_least(wound.worst_grade, "severe") else "bad"
        yield words, tone
        if wound.description:
            yield wound.description, "plain"
        elif wound.look != wound.type_label and (not self._fight or wound is self._worst_wound(self._new_wounds)):
            yield wound.look, "plain"

    def _add_other_wounds(self, entry: Entry, wound: WoundView) -> None:
        """In a fight, count a character's lesser wounds once the last of their wounds has been taken."""
        wounds = self._new_wounds[entry.event.character]
        others = len(wounds) - 1
        if self._fight and others and wound.number == max(wounds):
            form = ngettext("{name} takes another wound", "{name} takes {count} other wounds", others)
            self._story.add(entry, form.format(name=entry.event.name, count=others), "bad")

    def _add_fall(self, entry: Entry) -> None:
        """Tell a knock-out or a death. It is credited to an attacker only if their blow caused it at once."""
        event = entry.event
        dead = isinstance(event, Died)
        if not dead and _moment(entry) in self._deaths:
            return
        self._unconscious.add(event.character)
        main = self._is_main_character(event)
        blow = self.last_blow.get(event.character)
        by_gm = isinstance(event, Died) and event.cause == "gm"
        if blow and blow.by and _moment(blow.entry) == _moment(entry) and not by_gm and (dead or not main):
            form = _("{by} kills {names}") if dead else _("{by} brings down {names}")
            words = form.format(by=blow.by.name, names=event.name)
            if self._has_wound_sentence(blow):
                self._story.add(entry, words, entry.tone)
            elif main or _is_friendly_fire(blow):
                self._story.add(entry, _blow_words(blow, words), entry.tone)
            else:
                self._story.add_to_group("kills" if dead else "fells", entry, blow.by.name, blow.weapon)
        elif main or dead:
            self._story.add(entry, entry.text, entry.tone if main else "plain")
        else:
            self._story.add_to_group("falls", entry)

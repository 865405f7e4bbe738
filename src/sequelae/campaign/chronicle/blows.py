"""Telling blows, the wounds that they make, and who goes down."""

from collections.abc import Iterable, Iterator, Sequence

from sequelae.campaign.chronicle.sources import Blow, Sources, blows_in
from sequelae.campaign.chronicle.story import Story
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.views.sheets import WoundView
from sequelae.i18n import _, ngettext
from sequelae.rules.events import Event, Tone
from sequelae.rules.events.care import ComplicationSet
from sequelae.rules.events.characters import PresenceChanged
from sequelae.rules.events.harm import Died, KnockedOut
from sequelae.rules.events.sequelae import ProsthesisChanged
from sequelae.rules.vocabulary import at_least, grade_rank
from sequelae.rules.wording.phrases import place, with_asides


def _goes_down(event: Event) -> bool:
    """Say whether the event takes a character out of a fight: they faint, die, or are marked out by the GM."""
    return isinstance(event, KnockedOut | Died) or (isinstance(event, PresenceChanged) and event.presence == "out")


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
        self._final_falls = {entry.event.character: entry.id for entry in entries if _goes_down(entry.event)}
        self._final_falls |= {entry.event.character: entry.id for entry in entries if isinstance(entry.event, Died)}
        self._new_wounds = self._find_new_wounds()
        self._breaks = {(entry.action, entry.event.character) for entry in entries if breaks_prosthesis(entry.event)}

    def tell(self, entry: Entry) -> bool:
        """Add what the entry says of blows and falls to the story. Return whether the entry needs no other sentence."""
        event = entry.event
        if blow := self.blows.get(entry.id):
            self.last_blow[event.character] = blow
            self._add_minor_blow(blow)
        first, wound = self._new_wounds.get(event.character, {}).get(event.wound or 0, (None, None))
        if wound and first is entry:
            sentences = self._new_wound_sentences(entry, wound)
        elif _goes_down(event):
            sentences = self._fall_sentences(entry)
        else:
            return blow is not None
        for words, tone in sentences:
            self._story.add(entry, words, tone)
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

    def _add_minor_blow(self, blow: Blow) -> None:
        """Mention a blow, unless the story says that its target was wounded, went down or broke a prosthesis."""
        event = blow.entry.event
        if event.character in self._new_wounds or event.character in self._final_falls:
            return
        if (blow.entry.action, event.character) in self._breaks:
            return
        if event.audience == "all":  # Players know nothing of an NPC's wounds, so not that there is none.
            self._story.add_to_group("hurt", blow.entry)
        elif blow.by and not (self._fight and blow.by.npc):
            self._story.add_to_group("hits", blow.entry, blow.by.name)
        elif not self._fight:
            self._story.add(blow.entry, blow.entry.text)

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
            words = with_asides(words, blow.weapon)
        else:
            words = _("{name} takes a wound {where}").format(name=event.name, where=where)
        tone: Tone = "grave" if at_least(wound.worst_grade, "severe") else "bad"
        yield words, tone
        if wound.description:
            yield wound.description, "plain"
        elif wound.look != wound.type_label and (not self._fight or wound is self._worst_wound(self._new_wounds)):
            yield wound.look, "plain"
        if self._fight and (others := len(self._new_wounds[event.character]) - 1):
            form = ngettext("{name} takes another wound", "{name} takes {count} other wounds", others)
            yield form.format(name=event.name, count=others), "bad"

    def _fall_sentences(self, entry: Entry) -> Iterator[tuple[str, Tone]]:
        """Yield the sentence saying that a character goes down or dies.

        A character who goes down several times is mentioned once: for their death, or else for the last time.
        """
        event = entry.event
        if self._final_falls[event.character] != entry.id:
            return
        blow = self.last_blow.get(event.character)
        dead = isinstance(event, Died)
        by = blow.by if blow and (self._fight or blow.entry.event.at == event.at) else None
        if self._is_main_character(event):
            outright = dead and blow and blow.entry.action == entry.action
            kill = by and outright and _("{by} kills {names}").format(by=by.name, names=event.name)
            yield kill or entry.text, entry.tone
        elif by:
            self._story.add_to_group("kills" if dead else "fells", entry, by.name)
        else:
            self._story.add_to_group(
                "dies" if dead else "out" if isinstance(event, PresenceChanged) else "falls", entry
            )

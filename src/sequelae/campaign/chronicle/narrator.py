"""Summing up a run of entries in a few sentences.

The narrator knows the shared kinds of event by their class. A game's own kinds may give their own sentence, and are
otherwise known by their group, their tone and whether they are notable. Sentences are in the present tense, which in
French needs nobody's gender.
"""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from sequelae.campaign.chronicle import convalescence
from sequelae.campaign.chronicle.articles import with_articles
from sequelae.campaign.chronicle.blows import BlowTeller, breaks_prosthesis
from sequelae.campaign.chronicle.courses import Courses
from sequelae.campaign.chronicle.pronouns import with_pronouns
from sequelae.campaign.chronicle.prostheses import prosthesis_sentence
from sequelae.campaign.chronicle.repeats import without_repeated_weapons
from sequelae.campaign.chronicle.sources import Actor, Sources, doer, is_part_of_a_blow, times_limb_was_lost
from sequelae.campaign.chronicle.story import Sentence, Story
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.views.sheets import WoundView
from sequelae.i18n import _, ngettext
from sequelae.rules.clock import DAY, MINUTE, dated_span
from sequelae.rules.events import Attempt, Event, Tone
from sequelae.rules.events.care import (
    BecameStable,
    CareEnded,
    CarePlanned,
    ComplicationSet,
    Healed,
    PointsRecovered,
    Treated,
)
from sequelae.rules.events.characters import Arrived, CharacterAdded, Revealed
from sequelae.rules.events.conditions import ConditionBegan, ConditionEnded
from sequelae.rules.events.crises import CrisisOnset
from sequelae.rules.events.harm import Died, Exposed, Woke
from sequelae.rules.events.remedies import CarePaid, ComplicationTurnedGrave, RemedyTried
from sequelae.rules.events.sequelae import Amputated, ProsthesisChanged, SequelaGained, SequelaRemoved
from sequelae.rules.vocabulary import at_least
from sequelae.rules.wording.injuries import limb_words, sequela_words
from sequelae.rules.wording.phrases import place, placed, rounded_duration, sentence
from sequelae.text import capitalised

E = TypeVar("E", bound=Event)

_RESULTS_OF_SURGERY = (SequelaRemoved, Amputated, ProsthesisChanged)
"""The events that get no sentence after an operation, because the operation's own sentence tells them."""


def _is_brief_condition(event: Event) -> bool:
    """Say whether the event is about a condition that lasts less than a minute, which a summary leaves out."""
    if isinstance(event, ConditionEnded):
        return event.at - event.condition.since < MINUTE
    return isinstance(event, ConditionBegan) and (event.lasts or MINUTE) < MINUTE


class Narrator:
    """The writer of the sentences for one run of entries."""

    def __init__(
        self, sources: Sources, entries: Sequence[Entry], *, fight: bool = False, hero: int | None = None
    ) -> None:
        """Prepare to tell the entries.

        In a `fight`, only the worst wound is described. `hero` is the id of a character who is told of in full, even if
        they are an NPC.
        """
        entries = with_articles(entries, sources.game)
        self._sources = sources
        self._entries = entries
        self._fight = fight
        self._hero = hero
        self._story = Story()
        self._blow_teller = BlowTeller(sources, entries, self._story, fight=fight, hero=hero)
        self.blows = self._blow_teller.blows
        self._courses = Courses(entries)
        self._carer: dict[tuple[int | None, int | None], Actor | None] = {}
        self._seen_keys: set[tuple[object, ...]] = set()
        self._last_entries = {(entry.event.kind, entry.event.character, entry.event.wound): entry for entry in entries}
        self._wounds = {entry.id: (entry.event.character, entry.event.wound) for entry in entries}
        self._healed_or_dead = {entry.event.character for entry in entries if isinstance(entry.event, Healed | Died)}
        """The characters who heal a wound or die here. Their regained points are not mentioned."""
        self._worsenings: dict[tuple[int | None, int | None], list[Entry]] = {}
        """The entries in which each wound gets worse, by character and by the wound's number."""
        for entry in entries:
            if entry.event.worsens_wound:
                self._worsenings.setdefault((entry.event.character, entry.event.wound), []).append(entry)
        self._rescues = {
            (entry.action, entry.event.character)
            for entry in entries
            if entry.event.ends_crisis and entry.event.tells_itself
        }
        self._told_sequelae = {
            (entry.action, entry.event.character, entry.event.wound) for entry in entries if entry.event.tells_sequela
        }
        self._amputations = {
            (entry.action, entry.event.character) for entry in entries if isinstance(entry.event, Amputated)
        }

    def _is_main_character(self, event: Event) -> bool:
        """Say whether the event is about the party or the hero, whose wounds get a sentence each."""
        return event.audience == "all" or event.character == self._hero

    def sentences(self) -> list[Sentence]:
        """Return the sentences that sum the entries up. Call this only once."""
        for entry in self._entries:
            if entry.event.is_care_given and not isinstance(entry.event, BecameStable):
                # An operation leaves a stable wound, which nobody has dressed.
                carer = None if entry.event.can_wound else doer(entry.event)
                self._carer[entry.event.character, entry.action] = carer
            if joint_form := entry.event.joint_telling(1):
                self._story.add_to_group(joint_form, entry)
            elif entry.event.tells_itself:
                self._add_own_sentence(entry)
            elif self._follows_from_a_rescue(entry):
                continue
            elif not self._blow_teller.tell(entry):
                for words, tone in self._sentences_for(entry):
                    self._story.add(entry, words, tone)
        sentences = without_repeated_weapons(self._story.sentences(), self._entries)
        return list(with_pronouns(sentences, self._entries, self._sources))

    def _add_own_sentence(self, entry: Entry) -> None:
        """Add the sentence that an event gives for itself. Of several like failures, only the first is told."""
        event = entry.event
        words = event.telling(self._sources.game)
        is_failure = isinstance(event, Attempt) and not event.success
        if entry.is_notable and (not is_failure or self._first_time(words, event.character)):
            self._story.add(entry, words, entry.tone)

    def _follows_from_a_rescue(self, entry: Entry) -> bool:
        """Say whether an entry only repeats that a crisis is over, after the sentence for whoever ended it."""
        is_rescued = (entry.action, entry.event.character) in self._rescues
        return is_rescued and isinstance(entry.event, CrisisOnset | BecameStable)

    def _first_time(self, *key: object) -> bool:
        """Remember a key, and say whether it is new."""
        new = key not in self._seen_keys
        self._seen_keys.add(key)
        return new

    def _simultaneous(self, kind: type[E], entry: Entry) -> E | None:
        """Return the notable event of that class that befell the same wound in the same action and moment, if any."""
        other = self._last_entries.get((kind.kind, entry.event.character, entry.event.wound))
        together = other and (other.action, other.event.at) == (entry.action, entry.event.at)
        return other.event if other and together and other.is_notable and isinstance(other.event, kind) else None

    def _sentences_for(self, entry: Entry) -> Iterator[tuple[str, Tone]]:
        """Yield the words and the tone of each sentence for an entry, or add its character to a group sentence."""
        event = entry.event
        if isinstance(event, Revealed):
            self._story.add_to_group("appears", entry)
        elif isinstance(event, Arrived):
            self._story.add_to_group("arrives", entry, event.campaign)
        elif isinstance(event, CharacterAdded):
            if entry.is_notable and not self._simultaneous(Arrived, entry):
                self._story.add_to_group("joins", entry)
        elif isinstance(event, CarePaid):
            if words := convalescence.debt_words(event):
                yield words, "bad"
        elif isinstance(event, PointsRecovered):
            told = (
                not self._fight
                and self._hero in (None, event.character)
                and event.character not in self._healed_or_dead
            )
            if told and self._is_fully_recovered(event) and self._first_time("rested", event.character):
                yield _("{name} is back to full strength").format(name=event.name), "good"
        elif self._courses.tells(entry):
            if self._is_main_character(event) and (wound := self._sources.wound(entry)):
                yield self._courses.words(entry, self._place_of(wound, entry)), "bad"
        elif entry.id not in self.blows and entry.is_notable and (words := self._other_sentence(entry)):
            yield words, entry.tone

    def _is_fully_recovered(self, event: PointsRecovered) -> bool:
        """Say whether the character has all their points back, and had no open wound at that moment."""
        sheet = self._sources.sheet(event.character or 0)
        if sheet is None or event.points != event.maximum:
            return False
        taken = (wound for wound in sheet.wounds if wound.taken_at <= event.at)
        return all(wound.healed_at is not None and wound.healed_at <= event.at for wound in taken)

    def _other_sentence(self, entry: Entry) -> str:
        """Return the sentence for any other notable entry, or an empty string if it adds nothing to the story."""
        event = entry.event
        game = self._sources.game
        group = event.group
        names = {"name": event.name}
        by = doer(event)
        if isinstance(event, CarePlanned):
            words = convalescence.care_words(event, game)
            return words if self._first_time(words, event.character) else ""
        if _is_brief_condition(event):
            return ""
        if isinstance(event, ConditionBegan):
            words = event.state_words(game)
            return words if self._first_time(words, event.character) else ""
        if isinstance(event, Exposed) and self._is_main_character(event):
            words = event.telling(game)
            return words if self._first_time(words, event.character) else ""
        if isinstance(event, CareEnded):
            return _("{name} needs no more care").format(**names)
        blow = self._blow_teller.last_blow.get(event.character)
        if (
            isinstance(event, ProsthesisChanged)
            and breaks_prosthesis(event)
            and blow
            and blow.by
            and blow.entry.action == entry.action
        ):
            return prosthesis_sentence(event, game, blow.by)
        if isinstance(event, _RESULTS_OF_SURGERY) and (event.character, entry.action) in self._carer:
            return ""
        if isinstance(event, ProsthesisChanged):
            return prosthesis_sentence(event, game, None)
        if isinstance(event, Woke) and self._is_main_character(event):
            return _("{name} wakes").format(**names)
        if isinstance(event, Amputated):
            return _("{name} has {limb} amputated").format(limb=limb_words(game, event.location), **names)
        if isinstance(event, Treated) and event.can_wound and event.wound is None:
            return event.telling(game)
        if isinstance(event, SequelaGained):
            if (entry.action, event.character) in self._amputations:
                return ""
            if (
                self._simultaneous(Healed, entry)
                and self._simultaneous(SequelaGained, entry) is event
                and self._is_main_character(event)
            ):
                return ""
            if (entry.action, event.character, event.wound) in self._told_sequelae:
                return ""
            if not game.anatomy:
                what = sequela_words(event.bare_name(game), event.label)
                return _("{name} is left with {what}").format(what=what, **names)
            if game.anatomy.takes_limb(event.key):
                return _("{name} loses {limb}").format(limb=limb_words(game, event.location), **names)
            left = {
                "where": place(game, event.location),
                "what": sequela_words(event.bare_name(game), event.label),
            }
            return placed(_("An injury {where} leaves {name} with {what}"), **names, **left)
        if event.wound is None or group == "sequelae":
            minor = self._fight and (not self._is_main_character(event) or isinstance(event, ConditionEnded))
            echo = is_part_of_a_blow(event)
            return "" if minor or echo or not self._first_time(entry.text) else self._own_words(entry)
        if not self._is_main_character(event) or (wound := self._sources.wound(entry)) is None:
            if group != "care" or by is None or by.id == event.character:
                return ""
            words = _("{by} tends to {name}").format(by=by.name, **names)
            return words if self._first_time(words, event.character) else ""
        return self._wound_progress_sentence(entry, wound, names | {"where": self._place_of(wound, entry)})

    def _own_words(self, entry: Entry) -> str:
        """Return an entry's own sentence. That of a treatment leaves out how well the dice fell."""
        event = entry.event
        return event.telling(self._sources.game) if isinstance(event, Treated | CrisisOnset) else entry.text

    def _place_of(self, wound: WoundView, entry: Entry) -> str:
        """Return the words for where a wound is, or nothing if the sentence before has just said it of that wound."""
        event = entry.event
        where = _("on the stump") if self._is_on_a_stump(wound, entry) else place(self._sources.game, wound.location)
        last = self._story.last
        if last and where in last.text and self._wounds.get(last.entry) == (event.character, event.wound):
            return ""
        return where

    def _is_on_a_stump(self, wound: WoundView, entry: Entry) -> bool:
        """Say whether a wound dates from the loss of its limb, or from later."""
        event = entry.event
        sheet = self._sources.sheet(event.character or 0)
        # A limb can be wounded, dressed and taken off while the clock stands still.
        after_the_loss = event.at > wound.taken_at or (entry.action, event.character) in self._amputations
        return after_the_loss and any(at <= wound.taken_at for at in times_limb_was_lost(sheet, wound.location))

    def _wound_progress_sentence(self, entry: Entry, wound: WoundView, names: dict[str, str]) -> str:
        """Return the sentence for an entry that changes a wound's course, or an empty string for any other."""
        event = entry.event
        game = self._sources.game
        group = event.group
        about = (event.character, event.wound)
        if isinstance(event, Healed):
            healer = self._carer.get((event.character, entry.action))
            is_quick = event.at - wound.taken_at < DAY and not self._simultaneous(SequelaGained, entry)
            if healer and healer.id != event.character and is_quick:
                return placed(_("{by} heals {name}'s wound {where}"), by=healer.name, **names)
            names["time"] = rounded_duration(dated_span(wound.taken_at, event.at))
            if left := self._simultaneous(SequelaGained, entry):
                form = _("{name}'s wound {where} heals after {time}, and leaves {what}")
                return placed(form, what=sequela_words(left.bare_name(game), left.label), **names)
            if wound.from_surgery and self._is_on_a_stump(wound, entry):
                return _("{name}'s stump heals after {time}").format(**names)
            return placed(_("{name}'s wound {where} heals after {time}"), **names)
        if isinstance(event, ComplicationTurnedGrave):
            return convalescence.grave_complication_words(event, game)
        if isinstance(event, ComplicationSet) and event.eased:
            return _("{name} sees {what} ease").format(what=convalescence.complication_phrase(event, game), **names)
        if isinstance(event, RemedyTried):
            return convalescence.remedy_words(event, game) if event.success else ""  # A failure changes nothing.
        if isinstance(event, ComplicationSet):
            what = convalescence.complication_phrase(event, game)
            told = self._simultaneous(BecameStable, entry) and self._carer.get((event.character, entry.action))
            return "" if told else placed(_("{name}'s wound {where} is complicated by {what}"), what=what, **names)
        if isinstance(event, BecameStable):
            if (by := self._carer.get((event.character, entry.action))) is None:
                was_worrying = at_least(wound.worst_grade, "serious") or self._courses.drains(entry)
                worth = was_worrying and event.at > wound.taken_at
                return placed(_("{name}'s wound {where} stabilises"), **names) if worth else ""
            own = _("{name} dresses a wound {where} without help")
            words = placed(
                own if by.id == event.character else _("{by} dresses {name}'s wound {where}"), by=by.name, **names
            )
            if worse := self._simultaneous(ComplicationSet, entry):
                what = convalescence.complication_phrase(worse, game)
                setback = placed(_("{name}'s wound {where} is complicated by {what}"), name=event.name, what=what)
                return f"{sentence(words)} {capitalised(setback)}"
            return words
        if entry.tone not in ("bad", "grave"):
            return ""
        if group == "care" and self._first_time("failed", *about):
            return self._own_words(entry)
        if event.worsens_wound:
            return self._worsening_sentence(entry, names)
        return "" if group in ("hits", "wounds", "care", "healing") else entry.text

    def _worsening_sentence(self, entry: Entry, names: dict[str, str]) -> str:
        """Tell the first time that a wound gets worse. The later times are counted when the last of them comes."""
        first, *later = self._worsenings[entry.event.character, entry.event.wound]
        if entry is first:
            return placed(_("{name}'s wound {where} gets worse"), **names)
        if entry is not later[-1]:
            return ""
        form = ngettext(
            "{name}'s wound {where} gets worse again",
            "{name}'s wound {where} gets worse {count} more times",
            len(later),
        )
        return placed(form, count=str(len(later)), **names)

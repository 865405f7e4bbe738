"""Summing up a run of entries in a few sentences.

The narrator knows the shared kinds of event by their class. It knows a game's own kinds only by their group, their tone
and whether they are notable. Sentences are in the present tense, which in French needs nobody's gender.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from sequelae.campaign.chronicle.sources import Actor, Blow, Sources, blows_in, doer, is_part_of_a_blow
from sequelae.campaign.journal.entries import Entry, folded
from sequelae.campaign.views.sheets import WoundView
from sequelae.i18n import _, ngettext
from sequelae.rules.clock import MINUTE
from sequelae.rules.events import Event, Tone
from sequelae.rules.events.care import BecameStable, CareEnded, CarePlanned, ComplicationSet, Healed, PointsRecovered
from sequelae.rules.events.characters import Arrived, CharacterAdded, PresenceChanged, Revealed
from sequelae.rules.events.conditions import ConditionBegan, ConditionEnded
from sequelae.rules.events.harm import Died, Exposed, ExposureEnded, KnockedOut, Woke
from sequelae.rules.events.remedies import CarePaid, ComplicationTurnedGrave, RemedyTried
from sequelae.rules.events.sequelae import Amputated, ProsthesisChanged, SequelaGained, SequelaRemoved, prosthesis_words
from sequelae.rules.vocabulary import at_least, grade_rank
from sequelae.rules.wording.phrases import listed, place, rounded_duration, sentence, with_asides
from sequelae.value import Value

E = TypeVar("E", bound=Event)

_RESULTS_OF_SURGERY = (SequelaRemoved, Amputated, ProsthesisChanged)
"""The events that get no sentence after an operation, because the operation's own sentence tells them."""


class Sentence(Value):
    """One sentence of a story."""

    text: str
    tone: Tone = "plain"
    secret: bool = False
    """Whether the sentence is for the GM only."""


def _goes_down(event: Event) -> bool:
    """Say whether the event takes a character out of a fight: they faint, die, or are marked out by the GM."""
    return isinstance(event, KnockedOut | Died) or (isinstance(event, PresenceChanged) and event.presence == "out")


def _breaks_prosthesis(event: Event) -> bool:
    return isinstance(event, ProsthesisChanged) and event.change == "broken"


def _is_brief_condition(event: Event) -> bool:
    """Say whether the event is about a condition that lasts less than a minute, which a summary leaves out."""
    if isinstance(event, ConditionEnded):
        return event.at - event.condition.since < MINUTE
    return isinstance(event, ConditionBegan) and (event.lasts or MINUTE) < MINUTE


@dataclass
class _GroupSentence:
    """A sentence about several characters, such as "Ada and Bo go down". Names are added as entries are read."""

    form: str
    by: str
    secret: bool
    position: int
    """The index of this sentence among the narrator's sentences."""
    names: dict[int | None, str] = field(default_factory=dict)

    def worded(self) -> Sentence:
        count = len(self.names)
        form = {
            "joins": ngettext("{names} joins the party", "{names} join the party", count),
            "arrives": ngettext(
                "{names} comes from another campaign, {by}", "{names} come from another campaign, {by}", count
            ),
            "appears": ngettext("{names} comes into sight", "{names} come into sight", count),
            "hurt": ngettext(
                "{names} is hurt, with no lasting wound", "{names} are hurt, with no lasting wound", count
            ),
            "falls": ngettext("{names} goes down", "{names} go down", count),
            "out": ngettext("{names} is out of the fight", "{names} are out of the fight", count),
            "dies": ngettext("{names} dies", "{names} die", count),
            "hits": _("{by} hits {names}"),
            "fells": _("{by} brings down {names}"),
            "kills": _("{by} kills {names}"),
        }[self.form]
        words = form.format(by=self.by, names=listed(self.names.values()))
        return Sentence(sentence(words), secret=self.secret)


class Narrator:
    """The writer of the sentences for one run of entries."""

    def __init__(
        self, sources: Sources, entries: Sequence[Entry], *, fight: bool = False, hero: int | None = None
    ) -> None:
        """Prepare to tell the entries.

        In a `fight`, only each character's worst wound is named, and only the worst of all is described. `hero` is the
        id of a character who is told of in full, even if they are an NPC.
        """
        self._sources = sources
        self._entries = entries
        self._fight = fight
        self._hero = hero
        self.blows = blows_in(entries)
        self._sentences: list[Sentence | _GroupSentence] = []
        self._group_sentences: dict[tuple[str, str, bool], _GroupSentence] = {}
        self._last_blow: dict[int | None, Blow] = {}
        self._struck_at: dict[int | None, int] = {}
        """The number of sentences that had been written when each character dealt their last blow."""
        self._carer: dict[tuple[int | None, int | None], Actor | None] = {}
        self._seen_keys: set[tuple[object, ...]] = set()
        self._last_entries = {(entry.event.kind, entry.event.character, entry.event.wound): entry for entry in entries}
        self._final_falls = {entry.event.character: entry.id for entry in entries if _goes_down(entry.event)}
        self._final_falls |= {entry.event.character: entry.id for entry in entries if isinstance(entry.event, Died)}
        self._new_wounds = self._find_new_wounds()
        self._healed_or_dead = {entry.event.character for entry in entries if isinstance(entry.event, Healed | Died)}
        """The characters who heal a wound or die here. Their waking and their regained points are not mentioned."""
        self._amputations = {
            (entry.action, entry.event.character) for entry in entries if isinstance(entry.event, Amputated)
        }
        self._breaks = {(entry.action, entry.event.character) for entry in entries if _breaks_prosthesis(entry.event)}
        payments = (entry for entry in entries if isinstance(entry.event, CarePaid))
        self._bills = {bill.id: bill for bill in folded(payments, sources.game)}
        """Each patient's whole bill, by the id of its last payment."""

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

    def sentences(self) -> list[Sentence]:
        """Return the sentences that sum the entries up. Call this only once."""
        for entry in self._entries:
            if blow := self.blows.get(entry.id):
                self._last_blow[entry.event.character] = blow
                self._struck_at[blow.by.id if blow.by else None] = len(self._sentences)
                self._add_minor_blow(blow)
            if entry.event.group == "care" and not isinstance(entry.event, BecameStable):
                self._carer[entry.event.character, entry.action] = doer(entry.event)
            for words, tone in self._sentences_for(entry):
                self._sentences.append(Sentence(sentence(words), tone, entry.event.audience == "gm"))
        return [item if isinstance(item, Sentence) else item.worded() for item in self._sentences]

    def _add_to_group(self, form: str, event: Event, by: str = "") -> None:
        """Add the event's character to the group sentence of that form, starting a new sentence if needed."""
        key = (form, by, event.audience == "gm")
        earlier = self._group_sentences.get(key)
        # Nobody may fall in a sentence that comes before one of their own blows.
        if earlier is None or (_goes_down(event) and earlier.position < self._struck_at.get(event.character, 0)):
            self._group_sentences[key] = _GroupSentence(*key, len(self._sentences))
            self._sentences.append(self._group_sentences[key])
        self._group_sentences[key].names[event.character] = event.name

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

    def _add_minor_blow(self, blow: Blow) -> None:
        """Mention a blow, unless the story says that its target was wounded, went down or broke a prosthesis."""
        event = blow.entry.event
        if event.character in self._new_wounds or event.character in self._final_falls:
            return
        if (blow.entry.action, event.character) in self._breaks:
            return
        if event.audience == "all":  # Players know nothing of an NPC's wounds, so not that there is none.
            self._add_to_group("hurt", event)
        elif blow.by and not (self._fight and blow.by.npc):
            self._add_to_group("hits", event, blow.by.name)
        elif not self._fight:
            self._sentences.append(Sentence(sentence(blow.entry.text), secret=event.audience == "gm"))

    def _sentences_for(self, entry: Entry) -> Iterator[tuple[str, Tone]]:
        """Yield the words and the tone of each sentence for an entry, or add its character to a group sentence."""
        event = entry.event
        first, wound = self._new_wounds.get(event.character, {}).get(event.wound or 0, (None, None))
        if wound and first is entry:
            yield from self._new_wound_sentences(entry, wound)
        elif _goes_down(event):
            yield from self._fall_sentences(entry)
        elif isinstance(event, Revealed):
            self._add_to_group("appears", event)
        elif isinstance(event, Arrived):
            self._add_to_group("arrives", event, event.campaign)
        elif isinstance(event, CharacterAdded):
            if entry.is_notable and not self._simultaneous(Arrived, entry):
                self._add_to_group("joins", event)
        elif isinstance(event, CarePaid):
            if bill := self._bills.get(entry.id):
                yield bill.text, bill.tone
        elif isinstance(event, PointsRecovered):
            told = (
                not self._fight
                and self._hero in (None, event.character)
                and event.character not in self._healed_or_dead
            )
            if told and event.points == event.maximum and self._first_time("rested", event.character):
                yield _("{name} grows stronger").format(name=event.name), "good"
        elif entry.id not in self.blows and entry.is_notable and (words := self._other_sentence(entry)):
            yield words, entry.tone

    def _worst_wound(self, characters: Iterable[int | None]) -> WoundView:
        taken = (wound for character in characters for _first, wound in self._new_wounds[character].values())
        return max(taken, key=lambda wound: grade_rank(wound.worst_grade))

    def _new_wound_sentences(self, entry: Entry, wound: WoundView) -> Iterator[tuple[str, Tone]]:
        """Yield the sentences that say who made a wound, where it is and what it looks like."""
        event = entry.event
        if self._fight and wound is not self._worst_wound([event.character]):
            return
        blow = self._last_blow.get(event.character)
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
        blow = self._last_blow.get(event.character)
        dead = isinstance(event, Died)
        by = blow.by if blow and (self._fight or blow.entry.event.at == event.at) else None
        if self._is_main_character(event):
            outright = dead and blow and blow.entry.action == entry.action
            kill = by and outright and _("{by} kills {names}").format(by=by.name, names=event.name)
            yield kill or entry.text, entry.tone
        elif by:
            self._add_to_group("kills" if dead else "fells", event, by.name)
        else:
            self._add_to_group("dies" if dead else "out" if isinstance(event, PresenceChanged) else "falls", event)

    def _other_sentence(self, entry: Entry) -> str:
        """Return the sentence for any other notable entry, or an empty string if it adds nothing to the story."""
        event = entry.event
        game = self._sources.game
        group = event.group
        names = {"name": event.name}
        by = doer(event)
        if isinstance(event, CarePlanned):
            tends = by and by.id != event.character and self._first_time("care", event.character, by.id)
            return _("{by} takes care of {name}").format(by=by.name, **names) if by and tends else ""
        if _is_brief_condition(event):
            return ""
        if isinstance(event, ConditionBegan):
            words = event.state_words(game)
            return words if self._first_time(words, event.character) else ""
        if isinstance(event, Exposed) and self._is_main_character(event):
            words = _("{name} is {state}").format(state=_(game.exposure_types[event.type].state), **names)
            return words if self._first_time(words, event.character) else ""
        if isinstance(event, ExposureEnded | CareEnded) or (
            isinstance(event, Woke) and event.character in self._healed_or_dead
        ):
            return ""
        blow = self._last_blow.get(event.character)
        if (
            isinstance(event, ProsthesisChanged)
            and _breaks_prosthesis(event)
            and blow
            and blow.by
            and blow.entry.action == entry.action
        ):
            what = prosthesis_words(event.prosthesis, event.location, game)
            return _("{by} breaks {name}'s prosthesis: {what}").format(by=blow.by.name, what=what, **names)
        if isinstance(event, _RESULTS_OF_SURGERY) and (event.character, entry.action) in self._carer:
            return ""
        if isinstance(event, SequelaGained):
            if (entry.action, event.character) in self._amputations:
                return ""
            if (
                self._simultaneous(Healed, entry)
                and self._simultaneous(SequelaGained, entry) is event
                and self._is_main_character(event)
            ):
                return ""
            left = {
                "where": place(game, event.location),
                "what": event.bare_name(game),
            }
            return _("{name} is left with a sequela {where}: {what}").format(**names, **left)
        if event.wound is None or group == "sequelae":
            minor = self._fight and (not self._is_main_character(event) or isinstance(event, ConditionEnded))
            echo = is_part_of_a_blow(event)
            return "" if minor or echo or not self._first_time(entry.text) else entry.text
        if not self._is_main_character(event) or (wound := self._sources.wound(entry)) is None:
            cares = group == "care" and by and self._first_time("care", event.character, by.id)
            return _("{by} takes care of {name}").format(by=by.name, **names) if by and cares else ""
        return self._wound_progress_sentence(entry, wound, names | {"where": place(game, wound.location)})

    def _wound_progress_sentence(self, entry: Entry, wound: WoundView, names: dict[str, str]) -> str:
        """Return the sentence for an entry that changes a wound's course, or an empty string for any other."""
        event = entry.event
        game = self._sources.game
        group = event.group
        about = (event.character, event.wound)
        if isinstance(event, Healed):
            names["time"] = rounded_duration(event.at - wound.taken_at)
            if left := self._simultaneous(SequelaGained, entry):
                form = _("{name}'s wound {where} heals after {time}, and leaves a sequela: {what}")
                return form.format(what=left.bare_name(game), **names)
            return _("{name}'s wound {where} heals after {time}").format(**names)
        if isinstance(event, ComplicationTurnedGrave) or (isinstance(event, ComplicationSet) and event.eased):
            return entry.text
        if isinstance(event, RemedyTried):
            return entry.text if event.success or self._first_time("remedy failed", *about) else ""
        if isinstance(event, ComplicationSet):
            what = event.complication_words(game)
            told = self._simultaneous(BecameStable, entry) and self._carer.get((event.character, entry.action))
            return (
                "" if told else _("{name}'s wound {where} develops a complication: {what}").format(what=what, **names)
            )
        if isinstance(event, BecameStable):
            if (by := self._carer.get((event.character, entry.action))) is None:
                worth = at_least(wound.worst_grade, "serious") and event.at > wound.taken_at
                return _("{name}'s wound {where} is no longer a danger").format(**names) if worth else ""
            own = _("{name} dresses their own wound {where}")
            words = (own if by.id == event.character else _("{by} dresses {name}'s wound {where}")).format(
                by=by.name, **names
            )
            if worse := self._simultaneous(ComplicationSet, entry):
                what = worse.complication_words(game)
                words += _(", but a complication sets in: {what}").format(what=what)
            return words
        if entry.tone not in ("bad", "grave"):
            return ""
        if (
            group == "care"
            and (BecameStable.kind, *about) not in self._last_entries
            and self._first_time("failed", *about)
        ):
            return entry.text
        if group == "wounds" and event.at > wound.taken_at and self._first_time("worse", *about):
            return _("{name}'s wound {where} gets worse").format(**names)
        return "" if group in ("hits", "wounds", "care", "healing") else entry.text

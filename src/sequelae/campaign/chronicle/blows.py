"""Telling blows, the wounds that they make, and who goes down."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import filterfalse
from typing import Protocol, runtime_checkable

from sequelae.campaign.chronicle.attempts import failed_attacks
from sequelae.campaign.chronicle.exposures import exposure_sentences
from sequelae.campaign.chronicle.looks import RecordsLooks, look_at
from sequelae.campaign.chronicle.sources import Actor, Blow, Sources, blows_in, times_limb_was_lost
from sequelae.campaign.chronicle.story import Story
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.views.sheets import WoundView
from sequelae.i18n import _, labelled, ngettext
from sequelae.rules.events import Event, Tone
from sequelae.rules.events.care import ComplicationSet, Treated
from sequelae.rules.events.characters import PresenceChanged
from sequelae.rules.events.crises import CrisisOnset
from sequelae.rules.events.harm import Died, Fell, HitTaken, KnockedOut, Woke
from sequelae.rules.events.sequelae import ProsthesisChanged
from sequelae.rules.game import Game
from sequelae.rules.state import are_friends
from sequelae.rules.vocabulary import at_least, grade_rank
from sequelae.rules.wording.looks import depth_of, wound_words
from sequelae.rules.wording.phrases import place, placed
from sequelae.rules.wording.weapons import is_bite, with_weapon


@runtime_checkable
class _NamesHarm(Protocol):
    """An event that records a wound to which its game gives a name, such as "broken arm"."""

    def harm_name(self, game: Game) -> str: ...


def _moment(entry: Entry) -> tuple[int | None, int | None, int]:
    """Return a key that a blow shares with what it causes at once: the same action, victim and time."""
    return entry.action, entry.event.character, entry.event.at


def _is_friendly_fire(blow: Blow) -> bool:
    """Say whether a blow in a fight is dealt to someone else on the attacker's own side."""
    event = blow.entry.event
    return blow.by is not None and blow.by.id != event.character and are_friends(event.side, event.by_side)


def _is_terrible(event: Event) -> bool:
    """Say whether the reader knows that a blow is terrible, and its victim had points left before it."""
    if not isinstance(event, HitTaken) or event.outcome != "terrible":
        return False
    return event.points.before > 0 if event.points else event.shows_outcome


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
        self._fallen = {entry.event.character for entry in entries if isinstance(entry.event, Fell)}
        self._unconscious: set[int | None] = set()
        """The characters whom the story has told to be unconscious, and who have not woken since."""
        self._new_wounds = self._find_new_wounds()
        self._places_wounded: set[tuple[int, int | None, str]] = set()
        """The attacker, the victim and the location of each wound that has been told."""
        self._breaks = {(entry.action, entry.event.character) for entry in entries if breaks_prosthesis(entry.event)}
        self._minor_blows: dict[tuple[Actor | None, int | None], list[Blow]] = {}
        """The blows that no other sentence tells, by their attacker and their victim."""
        for blow in filter(self._is_minor, self.blows.values()):
            self._minor_blows.setdefault((blow.by, blow.entry.event.character), []).append(blow)
        self._failures = failed_attacks(entries, self.blows.values(), sources.game) if fight else {}
        self._exposures = exposure_sentences(entries, sources.game)
        self._hazards = {
            _moment(entry): entry.event.cause
            for entry in entries
            if isinstance(entry.event, HitTaken) and entry.event.cause != "attack"
        }
        """The moments at which a fall or an exposure strikes, with which of the two it is."""
        self._operations = {
            _moment(entry)
            for entry in entries
            if isinstance(entry.event, Treated) and entry.event.can_wound and not entry.event.success
        }
        """The moments at which an operation fails."""
        self._records: dict[tuple[int | None, int | None], list[Entry]] = {}
        """The entries that record each wound's looks, by character and by the wound's number."""
        for entry in entries:
            if isinstance(entry.event, RecordsLooks):
                self._records.setdefault((entry.event.character, entry.event.wound), []).append(entry)

    def tell(self, entry: Entry) -> bool:
        """Add what the entry says of blows and falls to the story. Return whether the entry needs no other sentence."""
        event = entry.event
        first, wound = self._new_wounds.get(event.character, {}).get(event.wound or 0, (None, None))
        if blow := self.blows.get(entry.id):
            self.last_blow[event.character] = blow
            if self._is_minor(blow):
                self._add_minor_blow(blow)
        if isinstance(event, Woke):
            self._unconscious.discard(event.character)
        if wound and first is entry:
            for words, tone in self._new_wound_sentences(entry, wound):
                self._story.add(entry, words, tone)
        elif entry.id in self._failures:
            self._story.add(entry, self._failures[entry.id])
        elif entry.id in self._exposures:
            if not (isinstance(event, HitTaken) and (self._makes_wound(entry) or self._leads_to_wound(event))):
                self._story.add(entry, self._exposures[entry.id], entry.tone)
        elif deepened := self._deepened_wound(entry, first):
            self._add_deepening(entry, deepened)
        elif isinstance(event, KnockedOut | Died):
            self._add_fall(entry)
        elif isinstance(event, PresenceChanged) and event.presence == "out":
            if not event.dead and not (event.reason == "down" and event.character in self._unconscious):
                self._story.add_to_group(event.reason or "out", entry)
        elif isinstance(event, CrisisOnset) and event.begins_crisis:
            self._add_crisis(entry, event)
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

    def _deepened_wound(self, entry: Entry, first: Entry | None) -> WoundView | None:
        """Return the wound of a main character that an entry deepens. `first` made that wound, if it is told here."""
        if not isinstance(entry.event, RecordsLooks) or not self._is_main_character(entry.event):
            return None
        return None if first and _moment(first) == _moment(entry) else self._sources.wound(entry)

    def _makes_wound(self, entry: Entry) -> bool:
        """Say whether a hit gives a main character a new wound, whose sentence then names the attacker."""
        wounds = self._new_wounds.get(entry.event.character, {})
        return any(_moment(first) == _moment(entry) for first, _wound in wounds.values())

    def _is_woundless_hazard(self, entry: Entry) -> bool:
        """Say whether a hit comes of a fall or an exposure, and leaves no wound."""
        return _moment(entry) in self._hazards and not self._makes_wound(entry)

    def _leads_to_wound(self, strike: HitTaken) -> bool:
        """Say whether later strikes of an exposure make a wound whose own sentence tells where the harm is."""
        return not self._fight and any(
            (wound.location, wound.type) == (strike.location, strike.type)
            and wound.taken_at >= strike.at
            and _moment(first) in self._hazards
            for first, wound in self._new_wounds.get(strike.character, {}).values()
        )

    def _fells(self, blow: Blow) -> bool:
        """Say whether a blow knocks its victim out, or kills them, at once."""
        return _moment(blow.entry) in self._falls

    def _is_minor(self, blow: Blow) -> bool:
        """Say whether a blow is told by no sentence for a wound, a fall or a broken prosthesis."""
        entry = blow.entry
        event = entry.event
        fells = self._fells(blow)
        if self._makes_wound(blow.entry) or (entry.action, event.character) in self._breaks:
            return False
        return not (fells and blow.by and (_moment(entry) in self._deaths or not self._is_main_character(event)))

    def _add_minor_blow(self, blow: Blow) -> None:
        """Mention a minor blow. Those that repeat it are counted when the last of them lands."""
        entry = blow.entry
        event = entry.event
        fells = self._fells(blow)
        series = self._minor_blows[blow.by, event.character]
        where = self._place_hit(event)
        if blow is not series[0] and not fells:
            if blow is next(filterfalse(self._fells, reversed(series))):
                self._add_repeats(blow, sum(not self._fells(later) for later in series[1:]))
        elif blow.by and _is_friendly_fire(blow):
            words = placed(_("{by} hits {name} {where}"), by=blow.by.name, name=event.name, where=where)
            self._story.add(entry, _blow_words(blow, words), "bad")
        elif event.audience == "all" and not fells and blow.by is None:
            # Players know nothing of an NPC's wounds, so only the party is said to have none.
            if event.wound is not None and not self._makes_wound(entry):
                self._story.add(entry, placed(_("{name} is hurt again {where}"), name=event.name, where=where))
            elif event.character not in self._new_wounds or self._is_woundless_hazard(entry):
                self._story.add_to_group("hurt", entry)
            elif not self._makes_wound(entry):
                words = placed(_("{name} takes a blow {where} that leaves no wound"), name=event.name, where=where)
                self._story.add(entry, words)
        elif blow.by:
            verb = "bites" if is_bite(blow.weapon) else "hits"
            form = f"{verb} hard" if _is_terrible(event) and not fells else verb
            self._story.add_to_group(form, entry, blow.by.name, "" if is_bite(blow.weapon) else blow.weapon, where)
        elif isinstance(event, HitTaken) and event.cause == "attack":
            if not fells or self._is_main_character(event):
                self._story.add_to_group("struck", entry, where=where)
        elif not self._fight:
            self._story.add(entry, entry.text)

    def _add_repeats(self, blow: Blow, count: int) -> None:
        """Say how many more times the same attacker hits the same victim."""
        name = blow.entry.event.name
        if blow.by:
            form = ngettext("{by} hits {name} again", "{by} hits {name} {count} more times", count)
            self._story.add(blow.entry, form.format(by=blow.by.name, name=name, count=count))
        elif self._is_main_character(blow.entry.event):
            form = ngettext("{name} takes another blow", "{name} takes {count} more blows", count)
            self._story.add(blow.entry, form.format(name=name, count=count))

    def _add_crisis(self, entry: Entry, onset: CrisisOnset) -> None:
        """Tell that a crisis begins, and who caused it if a blow did."""
        blow = self.last_blow.get(onset.character)
        dealer = blow.by.name if blow and blow.by and _moment(blow.entry) == _moment(entry) else None
        self._story.add(entry, onset.telling(self._sources.game, dealer), "grave")

    def _look_at(self, record: Entry, wound: WoundView) -> str:
        return look_at(self._sources.game, record.event, wound)

    def _place_hit(self, event: Event) -> str:
        """Return the words for where a blow lands. Where a limb was lost earlier, it can only meet a prosthesis."""
        sheet = self._sources.sheet(event.character or 0)
        if any(at < event.at for at in times_limb_was_lost(sheet, event.location)):
            return _("on the prosthesis")
        return place(self._sources.game, event.location) if event.location else ""

    def _add_deepening(self, entry: Entry, wound: WoundView) -> None:
        """Tell that a blow or an exposure has deepened a wound, once, when it does so for the last time."""
        event = entry.event
        records = self._records[event.character, event.wound]
        if entry is not records[-1]:
            return
        where = place(self._sources.game, wound.location)
        words = placed(_("{name}'s wound {where} gets worse"), name=event.name, where=where)
        depth = depth_of(self._look_at(entry, wound))
        if not wound.description and (entry is records[0] or depth != depth_of(self._look_at(records[0], wound))):
            words = labelled(words, depth)
        elif _moment(entry) in self._deaths:
            return
        self._story.add(entry, words, "grave")

    @cached_property
    def _worst_wound(self) -> WoundView:
        taken = (wound for wounds in self._new_wounds.values() for _first, wound in wounds.values())
        return max(taken, key=lambda wound: grade_rank(wound.worst_grade))

    def _wounding_words(self, blow: Blow, by: Actor, wound: WoundView, grade: str) -> str:
        """Say who wounds whom, where and with what. `grade` is how grave the wound was when it was made."""
        event = blow.entry.event
        place_wounded = (by.id, event.character, wound.location)
        if at_least(grade, "severe"):
            form = _("{by} gravely wounds {name} {where}")
        elif place_wounded in self._places_wounded:
            form = _("{by} wounds {name} {where} again")
        else:
            form = _("{by} wounds {name} {where}")
        self._places_wounded.add(place_wounded)
        where = place(self._sources.game, wound.location)
        return _blow_words(blow, placed(form, by=by.name, name=event.name, where=where))

    def _new_wound_sentences(self, entry: Entry, wound: WoundView) -> Iterator[tuple[str, Tone]]:
        """Yield the sentences that say who made a wound, where it is and what it looks like."""
        event = entry.event
        blow = self.last_blow.get(event.character)
        where = place(self._sources.game, wound.location)
        records = self._records.get((event.character, wound.number), [])
        record = records[0].event if records else None
        look = self._look_at(records[0], wound) if records else wound.look
        grade = record.looks.grade if isinstance(record, RecordsLooks) else wound.worst_grade
        if _moment(entry) in self._operations:
            # The operation's own sentence has said who is hurt, where, and that it went wrong.
            words = _("It leaves {wound}").format(wound=wound_words(grade))
            yield labelled(words, wound.description or depth_of(look)), "bad"
            return
        if record and _moment(entry) in self._hazards:
            # The game's own record of the wound says how grave it was at that moment.
            words = record.telling(self._sources.game)
        else:
            if blow and blow.by and blow.entry.action == entry.action:
                words = self._wounding_words(blow, blow.by, wound, grade)
            else:
                words = placed(_("{name} takes a wound {where}"), name=event.name, where=where)
            if isinstance(record, _NamesHarm) and (harm := record.harm_name(self._sources.game)):
                words = labelled(words, harm)
        tone: Tone = "grave" if at_least(wound.worst_grade, "severe") else "bad"
        yield words, tone
        if wound.description:
            yield wound.description, "plain"
        elif look != wound.type_label and self._needs_look(entry, wound):
            yield look, "plain"

    def _needs_look(self, entry: Entry, wound: WoundView) -> bool:
        """Say whether the story describes a new wound.

        In a fight it describes only the worst wound, and those from a fire or a grip, whose cause nothing else names.
        """
        return not self._fight or wound is self._worst_wound or self._hazards.get(_moment(entry)) == "exposure"

    def _dies_of_a_fall_just_told(self, death: Died) -> bool:
        """Say whether a death comes of a fall that these entries tell, with no cause given by the GM."""
        return death.dealt_by == "fall" and not death.stated_cause and death.character in self._fallen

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
            if self._makes_wound(blow.entry):
                self._story.add(entry, words, entry.tone)
            elif main or _is_friendly_fire(blow):
                self._story.add(entry, _blow_words(blow, words), entry.tone)
            else:
                self._story.add_to_group("kills" if dead else "fells", entry, blow.by.name, blow.weapon)
        elif isinstance(event, Died) and self._dies_of_a_fall_just_told(event):
            self._story.add(entry, _("{name} does not survive the fall").format(name=event.name), entry.tone)
        elif main or dead:
            self._story.add(entry, entry.text, entry.tone if main else "plain")
        else:
            self._story.add_to_group("falls", entry)

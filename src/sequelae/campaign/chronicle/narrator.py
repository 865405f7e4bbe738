"""A run of entries, told in a few sentences.

It knows the core's kinds of event by name, and a game's own only by their group, their tone and whether they are
notable.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from sequelae.campaign.chronicle.sources import Sources
from sequelae.campaign.journal import prose
from sequelae.campaign.journal.wording import Entry
from sequelae.campaign.views.sheets import WoundView
from sequelae.i18n import _, ngettext
from sequelae.rules.clock import MINUTE
from sequelae.rules.events import Event, Tone
from sequelae.rules.events.care import BecameStable, CareEnded, CarePlanned, ComplicationSet, Healed, PointsRecovered
from sequelae.rules.events.characters import Arrived, CharacterAdded, PresenceChanged, Revealed
from sequelae.rules.events.conditions import ConditionBegan, ConditionEnded
from sequelae.rules.events.fights import Attacked
from sequelae.rules.events.harm import Died, Exposed, ExposureEnded, HitTaken, KnockedOut, Woke
from sequelae.rules.events.sequelae import Amputated, ProsthesisChanged, SequelaGained, SequelaRemoved, prosthesis_words
from sequelae.rules.game import Game
from sequelae.rules.vocabulary import at_least, grade_rank
from sequelae.rules.wording.phrases import place, with_asides
from sequelae.value import Value

E = TypeVar("E", bound=Event)

_AIMS_OF_SURGERY = (SequelaRemoved, Amputated, ProsthesisChanged)
"""The sentence of an operation has told these already."""


class Sentence(Value):
    text: str
    tone: Tone = "plain"
    secret: bool = False
    """Players are not told of it."""


class Actor(Value):
    id: int
    name: str
    npc: bool


class Blow(Value):
    """A hit that did harm."""

    entry: Entry
    by: Actor | None
    weapon: str


def subject(event: Event) -> Actor | None:
    return None if event.character is None else Actor(event.character, event.name, event.audience != "all")


def doer(event: Event) -> Actor | None:
    """Who dealt the blow, or gave the care."""
    return Actor(event.by.id, event.by.name, event.by.npc) if event.by else None


def _is_part_of_a_blow(event: Event) -> bool:
    """Say whether an event is one by which a game tells of a hit, as opposed to an attack roll or a hazard."""
    return event.group == "hits" and type(event) in Game.types_of_single_games


def blows_in(entries: Sequence[Entry]) -> dict[int | None, Blow]:
    """By the id of their entry. One hit may write several entries, of which the first stands for it."""
    blows: dict[int | None, Blow] = {}
    attacks: dict[int | None, Attacked] = {}
    struck: set[tuple[int | None, int | None, int]] = set()
    for entry in entries:
        event = entry.event
        if isinstance(event, Attacked):
            attacks[entry.action] = event
        if not _is_part_of_a_blow(event) or entry.tone == "plain" or not entry.is_notable:
            continue
        key = (entry.action, event.character, event.at)
        if key not in struck or event.by:
            struck.add(key)
            attack = attacks.get(entry.action)
            by = doer(event) or (subject(attack) if attack else None)
            source = attack or event
            blows[entry.id] = Blow(entry, by, source.weapon if isinstance(source, Attacked | HitTaken) else "")
    return blows


def is_fall(event: Event) -> bool:
    return isinstance(event, KnockedOut | Died) or (isinstance(event, PresenceChanged) and event.presence == "out")


def _is_break(event: Event) -> bool:
    return isinstance(event, ProsthesisChanged) and event.change == "broken"


def _is_fleeting(event: Event) -> bool:
    """A condition of a few rounds is a matter for the blow by blow."""
    if isinstance(event, ConditionEnded):
        return event.at - event.condition.since < MINUTE
    return isinstance(event, ConditionBegan) and (event.lasts or MINUTE) < MINUTE


@dataclass
class _Together:
    """A sentence about several characters, which grows as they are met."""

    form: str
    by: str
    secret: bool
    place: int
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
        words = form.format(by=self.by, names=prose.listed(self.names.values()))
        return Sentence(prose.sentence(words), secret=self.secret)


class Narrator:
    def __init__(
        self, sources: Sources, entries: Sequence[Entry], *, fight: bool = False, hero: int | None = None
    ) -> None:
        """In a `fight`, each character's worst wound stands for the others, and only the worst of all is described.

        A `hero` is told of in full, NPC or not.
        """
        self._sources, self._entries, self._fight, self._hero = sources, entries, fight, hero
        self.blows = blows_in(entries)
        self._told: list[Sentence | _Together] = []
        self._together: dict[tuple[str, str, bool], _Together] = {}
        self._last_blow: dict[int | None, Blow] = {}
        self._struck_at: dict[int | None, int] = {}
        """How much had been told when each character dealt their last blow."""
        self._carer: dict[tuple[int | None, int | None], Actor | None] = {}
        self._said: set[tuple[object, ...]] = set()
        self._last = {(entry.event.kind, entry.event.character, entry.event.wound): entry for entry in entries}
        self._falls = {entry.event.character: entry.id for entry in entries if is_fall(entry.event)}
        self._falls |= {entry.event.character: entry.id for entry in entries if isinstance(entry.event, Died)}
        self._wounds = self._new_wounds()
        self._settled = {entry.event.character for entry in entries if isinstance(entry.event, Healed | Died)}
        """That a wound healed, or that they died, says enough of their waking and of their nights."""
        self._amputations = {(one.action, one.event.character) for one in entries if isinstance(one.event, Amputated)}
        self._breaks = {(entry.action, entry.event.character) for entry in entries if _is_break(entry.event)}

    def _leads(self, event: Event) -> bool:
        """Whether their wounds are worth a sentence each."""
        return event.audience == "all" or event.character == self._hero

    def _new_wounds(self) -> dict[int | None, dict[int, tuple[Entry, WoundView]]]:
        """By character, then by number, with the first entry about each."""
        found: dict[int | None, dict[int, tuple[Entry, WoundView]]] = {}
        for entry in self._entries:
            event = entry.event
            if entry.event.group in ("hits", "wounds") and self._leads(event):
                wound = self._sources.wound(entry)
                if wound and wound.taken_at == event.at and not isinstance(event, ComplicationSet):
                    found.setdefault(event.character, {}).setdefault(wound.number, (entry, wound))
        return found

    def sentences(self) -> list[Sentence]:
        for entry in self._entries:
            if blow := self.blows.get(entry.id):
                self._last_blow[entry.event.character] = blow
                self._struck_at[blow.by.id if blow.by else None] = len(self._told)
                self._tell_blow(blow)
            if entry.event.group == "care" and not isinstance(entry.event, BecameStable):
                self._carer[entry.event.character, entry.action] = doer(entry.event)
            for words, tone in self._words(entry):
                self._told.append(Sentence(prose.sentence(words), tone, entry.event.audience == "gm"))
        return [item if isinstance(item, Sentence) else item.worded() for item in self._told]

    def _join(self, form: str, event: Event, by: str = "") -> None:
        key = (form, by, event.audience == "gm")
        earlier = self._together.get(key)
        # Nobody may fall in a sentence that comes before one of their own blows.
        if earlier is None or (is_fall(event) and earlier.place < self._struck_at.get(event.character, 0)):
            self._together[key] = _Together(*key, len(self._told))
            self._told.append(self._together[key])
        self._together[key].names[event.character] = event.name

    def _once(self, *key: object) -> bool:
        new = key not in self._said
        self._said.add(key)
        return new

    def _along(self, kind: type[E], entry: Entry) -> E | None:
        """What else befell the same wound at the same moment, to be told in the same breath."""
        other = self._last.get((kind.kind, entry.event.character, entry.event.wound))
        together = other and (other.action, other.event.at) == (entry.action, entry.event.at)
        return other.event if other and together and other.is_notable and isinstance(other.event, kind) else None

    def _tell_blow(self, blow: Blow) -> None:
        """One that neither wounds nor fells."""
        event = blow.entry.event
        if event.character in self._wounds or event.character in self._falls:
            return
        if (blow.entry.action, event.character) in self._breaks:
            return
        if event.audience == "all":  # Players know nothing of an NPC's wounds, so not that there is none.
            self._join("hurt", event)
        elif blow.by and not (self._fight and blow.by.npc):
            self._join("hits", event, blow.by.name)
        elif not self._fight:
            self._told.append(Sentence(prose.sentence(blow.entry.text), secret=event.audience == "gm"))

    def _words(self, entry: Entry) -> Iterator[tuple[str, Tone]]:
        event = entry.event
        first, wound = self._wounds.get(event.character, {}).get(event.wound or 0, (None, None))
        if wound and first is entry:
            yield from self._wounding(entry, wound)
        elif is_fall(event):
            yield from self._fall(entry)
        elif isinstance(event, Revealed):
            self._join("appears", event)
        elif isinstance(event, Arrived):
            self._join("arrives", event, event.campaign)
        elif isinstance(event, CharacterAdded):
            if entry.is_notable and not self._along(Arrived, entry):
                self._join("joins", event)
        elif isinstance(event, PointsRecovered):
            told = not self._fight and self._hero in (None, event.character) and event.character not in self._settled
            if told and event.points == event.maximum and self._once("rested", event.character):
                yield _("{name} grows stronger").format(name=event.name), "good"
        elif entry.id not in self.blows and entry.is_notable and (words := self._aftermath(entry)):
            yield words, entry.tone

    def _worst(self, characters: Iterable[int | None]) -> WoundView:
        taken = (wound for character in characters for _first, wound in self._wounds[character].values())
        return max(taken, key=lambda wound: grade_rank(wound.worst_grade))

    def _wounding(self, entry: Entry, wound: WoundView) -> Iterator[tuple[str, Tone]]:
        event = entry.event
        if self._fight and wound is not self._worst([event.character]):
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
        elif wound.look != wound.type_label and (not self._fight or wound is self._worst(self._wounds)):
            yield wound.look, "plain"
        if self._fight and (others := len(self._wounds[event.character]) - 1):
            form = ngettext("{name} takes another wound", "{name} takes {count} other wounds", others)
            yield form.format(name=event.name, count=others), "bad"

    def _fall(self, entry: Entry) -> Iterator[tuple[str, Tone]]:
        event = entry.event
        if self._falls[event.character] != entry.id:
            return
        blow, dead = self._last_blow.get(event.character), isinstance(event, Died)
        by = blow.by if blow and (self._fight or blow.entry.event.at == event.at) else None
        if self._leads(event):
            outright = dead and blow and blow.entry.action == entry.action
            kill = by and outright and _("{by} kills {names}").format(by=by.name, names=event.name)
            yield kill or entry.text, entry.tone
        elif by:
            self._join("kills" if dead else "fells", event, by.name)
        else:
            self._join("dies" if dead else "out" if isinstance(event, PresenceChanged) else "falls", event)

    def _aftermath(self, entry: Entry) -> str:
        """Any other notable entry. Of the many about one wound, only those that change its course are told."""
        event, game, group = entry.event, self._sources.game, entry.event.group
        names, by = {"name": event.name}, doer(event)
        if isinstance(event, CarePlanned):
            tends = by and by.id != event.character and self._once("care", event.character, by.id)
            return _("{by} takes care of {name}").format(by=by.name, **names) if by and tends else ""
        if _is_fleeting(event):
            return ""
        if isinstance(event, ConditionBegan):
            words = event.state_words(game)
            return words if self._once(words, event.character) else ""
        if isinstance(event, Exposed) and self._leads(event):
            words = _("{name} is {state}").format(state=_(game.exposure_types[event.type].state), **names)
            return words if self._once(words, event.character) else ""
        if isinstance(event, ExposureEnded | CareEnded) or (
            isinstance(event, Woke) and event.character in self._settled
        ):
            return ""
        blow = self._last_blow.get(event.character)
        if (
            isinstance(event, ProsthesisChanged)
            and _is_break(event)
            and blow
            and blow.by
            and blow.entry.action == entry.action
        ):
            what = prosthesis_words(event.prosthesis, event.location, game)
            return _("{by} breaks {name}'s prosthesis: {what}").format(by=blow.by.name, what=what, **names)
        if isinstance(event, _AIMS_OF_SURGERY) and (event.character, entry.action) in self._carer:
            return ""
        if isinstance(event, SequelaGained):
            if (entry.action, event.character) in self._amputations:
                return ""
            if self._along(Healed, entry) and self._along(SequelaGained, entry) is event and self._leads(event):
                return ""
            left = {
                "where": place(game, event.location),
                "what": event.bare_name(game),
            }
            return _("{name} is left with a sequela {where}: {what}").format(**names, **left)
        if event.wound is None or group == "sequelae":
            minor = self._fight and (not self._leads(event) or isinstance(event, ConditionEnded))
            echo = _is_part_of_a_blow(event)
            return "" if minor or echo or not self._once(entry.text) else entry.text
        if not self._leads(event) or (wound := self._sources.wound(entry)) is None:
            cares = group == "care" and by and self._once("care", event.character, by.id)
            return _("{by} takes care of {name}").format(by=by.name, **names) if by and cares else ""
        return self._course(entry, wound, names | {"where": place(game, wound.location)})

    def _course(self, entry: Entry, wound: WoundView, names: dict[str, str]) -> str:
        event, game, group = entry.event, self._sources.game, entry.event.group
        about = (event.character, event.wound)
        if isinstance(event, Healed):
            names["time"] = prose.spell(event.at - wound.taken_at)
            if left := self._along(SequelaGained, entry):
                form = _("{name}'s wound {where} heals after {time}, and leaves a sequela: {what}")
                return form.format(what=left.bare_name(game), **names)
            return _("{name}'s wound {where} heals after {time}").format(**names)
        if isinstance(event, ComplicationSet):
            what = event.complication_words(game)
            told = self._along(BecameStable, entry) and self._carer.get((event.character, entry.action))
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
            if worse := self._along(ComplicationSet, entry):
                what = worse.complication_words(game)
                words += _(", but a complication sets in: {what}").format(what=what)
            return words
        if entry.tone not in ("bad", "grave"):
            return ""
        if group == "care" and (BecameStable.kind, *about) not in self._last and self._once("failed", *about):
            return entry.text
        if group == "wounds" and event.at > wound.taken_at and self._once("worse", *about):
            return _("{name}'s wound {where} gets worse").format(**names)
        return "" if group in ("hits", "wounds", "care", "healing") else entry.text

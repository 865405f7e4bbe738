"""A run of entries, told in a few sentences.

It knows the core's kinds of event by name, and a game's own only by their group, their tone and whether they are
notable.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from sequelae.campaign.chronicle.sources import Sources
from sequelae.campaign.journal import prose
from sequelae.campaign.journal.wording import Entry
from sequelae.campaign.views.sheets import WoundView
from sequelae.i18n import _, ngettext
from sequelae.rules.clock import MINUTE
from sequelae.rules.events import Event, Tone
from sequelae.rules.vocabulary import at_least, grade_rank
from sequelae.rules.wording import core_events, fight_events
from sequelae.rules.wording.descriptions import complication_name, sequela_name
from sequelae.rules.wording.phrases import place, with_asides
from sequelae.value import Value

_AIMS_OF_SURGERY = ("sequela-removed", "amputated", "prosthesis")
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
    return Actor(event["by_id"], event["by"], event.data.get("by_npc", True)) if "by_id" in event.data else None


def blows_in(sources: Sources, entries: Sequence[Entry]) -> dict[int | None, Blow]:
    """By the id of their entry. One hit may write several entries, of which the first stands for it."""
    blows: dict[int | None, Blow] = {}
    attack = None
    struck: set[tuple[int | None, int | None, int]] = set()
    for entry in entries:
        event = entry.event
        if event.kind == "attack":
            attack = entry
        if event.kind in core_events.kinds or event.kind in fight_events.kinds or sources.group(entry) != "hits":
            continue
        if entry.tone == "plain" or not sources.notable(entry):
            continue
        if (key := (entry.action, event.character, event.at)) not in struck or "by_id" in event.data:
            struck.add(key)
            source = attack.event if attack and attack.action == entry.action else None
            by = doer(event) or (subject(source) if source else None)
            blows[entry.id] = Blow(entry, by, (source or event).data.get("weapon") or "")
    return blows


def is_fall(event: Event) -> bool:
    return event.kind in ("knocked-out", "died") or (event.kind == "presence" and event["presence"] == "out")


def _is_break(event: Event) -> bool:
    return event.kind == "prosthesis" and event["change"] == "broken"


def _is_fleeting(event: Event) -> bool:
    """A condition of a few rounds is a matter for the blow by blow."""
    if event.kind == "condition-ended":
        return bool(event.at - event["since"] < MINUTE)
    return event.kind == "condition" and (event["lasts"] or MINUTE) < MINUTE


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
        self.blows = blows_in(sources, entries)
        self._told: list[Sentence | _Together] = []
        self._together: dict[tuple[str, str, bool], _Together] = {}
        self._last_blow: dict[int | None, Blow] = {}
        self._struck_at: dict[int | None, int] = {}
        """How much had been told when each character dealt their last blow."""
        self._carer: dict[tuple[int | None, int | None], Actor | None] = {}
        self._said: set[tuple[object, ...]] = set()
        self._last = {(entry.event.kind, entry.event.character, entry.event.wound): entry for entry in entries}
        self._falls = {entry.event.character: entry.id for entry in entries if is_fall(entry.event)}
        self._falls |= {entry.event.character: entry.id for entry in entries if entry.event.kind == "died"}
        self._wounds = self._new_wounds()
        self._settled = {entry.event.character for entry in entries if entry.event.kind in ("healed", "died")}
        """That a wound healed, or that they died, says enough of their waking and of their nights."""
        self._amputations = {(one.action, one.event.character) for one in entries if one.event.kind == "amputated"}
        self._breaks = {(entry.action, entry.event.character) for entry in entries if _is_break(entry.event)}

    def _leads(self, event: Event) -> bool:
        """Whether their wounds are worth a sentence each."""
        return event.audience == "all" or event.character == self._hero

    def _new_wounds(self) -> dict[int | None, dict[int, tuple[Entry, WoundView]]]:
        """By character, then by number, with the first entry about each."""
        found: dict[int | None, dict[int, tuple[Entry, WoundView]]] = {}
        for entry in self._entries:
            event = entry.event
            if self._sources.group(entry) in ("hits", "wounds") and self._leads(event):
                wound = self._sources.wound(entry)
                if wound and wound.taken_at == event.at and event.kind != "complication":
                    found.setdefault(event.character, {}).setdefault(wound.number, (entry, wound))
        return found

    def sentences(self) -> list[Sentence]:
        for entry in self._entries:
            if blow := self.blows.get(entry.id):
                self._last_blow[entry.event.character] = blow
                self._struck_at[blow.by.id if blow.by else None] = len(self._told)
                self._tell_blow(blow)
            if self._sources.group(entry) == "care" and entry.event.kind != "stable":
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

    def _along(self, kind: str, entry: Entry) -> Event | None:
        """What else befell the same wound at the same moment, to be told in the same breath."""
        other = self._last.get((kind, entry.event.character, entry.event.wound))
        together = other and (other.action, other.event.at) == (entry.action, entry.event.at)
        return other.event if other and together and self._sources.notable(other) else None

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
        elif event.kind == "revealed":
            self._join("appears", event)
        elif event.kind == "arrived":
            self._join("arrives", event, event["origin"])
        elif event.kind == "added":
            if self._sources.notable(entry) and not self._along("arrived", entry):
                self._join("joins", event)
        elif event.kind == "recovered":
            told = not self._fight and self._hero in (None, event.character) and event.character not in self._settled
            if told and event["points"] == event["maximum"] and self._once("rested", event.character):
                yield _("{name} grows stronger").format(name=event.name), "good"
        elif entry.id not in self.blows and self._sources.notable(entry) and (words := self._aftermath(entry)):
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
        blow, dead = self._last_blow.get(event.character), event.kind == "died"
        by = blow.by if blow and (self._fight or blow.entry.event.at == event.at) else None
        if self._leads(event):
            outright = dead and blow and blow.entry.action == entry.action
            kill = by and outright and _("{by} kills {names}").format(by=by.name, names=event.name)
            yield kill or entry.text, entry.tone
        elif by:
            self._join("kills" if dead else "fells", event, by.name)
        else:
            self._join("dies" if dead else "out" if event.kind == "presence" else "falls", event)

    def _aftermath(self, entry: Entry) -> str:
        """Any other notable entry. Of the many about one wound, only those that change its course are told."""
        event, game, group = entry.event, self._sources.game, self._sources.group(entry)
        names, by = {"name": event.name}, doer(event)
        if event.kind == "care":
            tends = by and by.id != event.character and self._once("care", event.character, by.id)
            return _("{by} takes care of {name}").format(by=by.name, **names) if by and tends else ""
        if _is_fleeting(event):
            return ""
        if event.kind == "condition":
            words = fight_events.affliction(event, game)
            return words if self._once(words, event.character) else ""
        if event.kind == "exposed" and self._leads(event):
            words = _("{name} is {state}").format(state=_(game.exposure_types[event["type"]].state), **names)
            return words if self._once(words, event.character) else ""
        if event.kind in ("exposure-ended", "care-ended") or (
            event.kind == "woke" and event.character in self._settled
        ):
            return ""
        blow = self._last_blow.get(event.character)
        if _is_break(event) and blow and blow.by and blow.entry.action == entry.action:
            what = core_events.prosthesis_words(event, game)
            return _("{by} breaks {name}'s prosthesis: {what}").format(by=blow.by.name, what=what, **names)
        if event.kind in _AIMS_OF_SURGERY and (event.character, entry.action) in self._carer:
            return ""
        if event.kind == "sequela":
            if (entry.action, event.character) in self._amputations:
                return ""
            if self._along("healed", entry) and self._along("sequela", entry) is event and self._leads(event):
                return ""
            left = {
                "where": place(game, event["location"]),
                "what": sequela_name(game, event["key"], event["label"], event["location"]),
            }
            return _("{name} is left with a sequela {where}: {what}").format(**names, **left)
        if event.wound is None or group == "sequelae":
            minor = self._fight and (not self._leads(event) or event.kind == "condition-ended")
            echo = group == "hits" and event.kind not in core_events.kinds
            return "" if minor or echo or not self._once(entry.text) else entry.text
        if not self._leads(event) or (wound := self._sources.wound(entry)) is None:
            cares = group == "care" and by and self._once("care", event.character, by.id)
            return _("{by} takes care of {name}").format(by=by.name, **names) if by and cares else ""
        return self._course(entry, wound, names | {"where": place(game, wound.location)})

    def _course(self, entry: Entry, wound: WoundView, names: dict[str, str]) -> str:
        event, game, group = entry.event, self._sources.game, self._sources.group(entry)
        about = (event.character, event.wound)
        if event.kind == "healed":
            names["time"] = prose.spell(event.at - wound.taken_at)
            if left := self._along("sequela", entry):
                form = _("{name}'s wound {where} heals after {time}, and leaves a sequela: {what}")
                return form.format(what=sequela_name(game, left["key"], left["label"], left["location"]), **names)
            return _("{name}'s wound {where} heals after {time}").format(**names)
        if event.kind == "complication":
            what = complication_name(game, event["key"], event.data.get("label", ""))
            told = self._along("stable", entry) and self._carer.get((event.character, entry.action))
            return (
                "" if told else _("{name}'s wound {where} develops a complication: {what}").format(what=what, **names)
            )
        if event.kind == "stable":
            if (by := self._carer.get((event.character, entry.action))) is None:
                worth = at_least(wound.worst_grade, "serious") and event.at > wound.taken_at
                return _("{name}'s wound {where} is no longer a danger").format(**names) if worth else ""
            own = _("{name} dresses their own wound {where}")
            words = (own if by.id == event.character else _("{by} dresses {name}'s wound {where}")).format(
                by=by.name, **names
            )
            if worse := self._along("complication", entry):
                what = complication_name(game, worse["key"], worse.data.get("label", ""))
                words += _(", but a complication sets in: {what}").format(what=what)
            return words
        if entry.tone not in ("bad", "grave"):
            return ""
        if group == "care" and ("stable", *about) not in self._last and self._once("failed", *about):
            return entry.text
        if group == "wounds" and event.at > wound.taken_at and self._once("worse", *about):
            return _("{name}'s wound {where} gets worse").format(**names)
        return "" if group in ("hits", "wounds", "care", "healing") else entry.text

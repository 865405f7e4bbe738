"""One character's life story: the history of each wound, and the blows and care that the character gave."""

from collections.abc import Iterator, Sequence
from typing import Literal

from sequelae.campaign.actions.corrections import Corrected
from sequelae.campaign.chronicle.articles import with_articles
from sequelae.campaign.chronicle.chapters import Chapter
from sequelae.campaign.chronicle.sources import Actor, Sources, blows_in, doer
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.views.sheets import CharacterView, SequelaView, WoundView
from sequelae.i18n import _, ngettext
from sequelae.rules.clock import dated_span
from sequelae.rules.events.care import BecameStable, Healed
from sequelae.rules.events.harm import Died, HitTaken, KnockedOut
from sequelae.rules.events.sequelae import SequelaGained, SequelaRemoved
from sequelae.rules.game import Game
from sequelae.rules.vocabulary import WOUND_STATES
from sequelae.rules.wording.phrases import joined, listed, rounded_duration, with_commas
from sequelae.store.journal import Recorded
from sequelae.value import Value

State = Literal["unstable", "stable", "scar"]


class Span(Value):
    """A stretch of a lifeline during which an injury is in one state.

    Positions are counted in game sessions: 3 to 3.5 is the third session, and 3.5 to 4 is the downtime after it.
    """

    state: State
    start: float
    end: float


class Thread(Value, kw_only=True):
    """One row of a lifeline: a wound with the sequelae that it left, or a sequela that came from no wound."""

    wound: WoundView | None
    sequelae: list[SequelaView]
    label: str
    """The name of the injury's location."""
    outcome: str
    """How the injury ended: "fatal", or else the names of its sequelae, or else the wound's state."""
    brief: str
    """The wound's type and severity, and how long it took to heal."""
    text: str
    """The text of `brief`, followed by a description of what the injury looks like."""
    spans: list[Span]


class Lifeline(Value):
    """The timeline of a character's injuries. Its positions are counted as in `Span`."""

    start: float
    end: float
    """The position of the present, or of the character's death."""
    dead: bool
    threads: list[Thread]
    """The character's injuries, oldest first."""

    @property
    def sessions(self) -> range:
        """The numbers of the game sessions that the lifeline covers."""
        return range(max(1, int(self.start)), int(self.end - 1e-9) + 1)

    def share(self, position: float) -> float:
        """Return how far along the lifeline a position is, from 0 to 1."""
        return min(1.0, max(0.0, (position - self.start) / (self.end - self.start)))


class Life(Value, kw_only=True):
    """The whole story of one character."""

    actor: Actor
    sheet: CharacterView | None
    """The character's present sheet. It is None for an NPC who has since been hidden from the viewer."""
    formerly: str
    """The sentence that gives the character's former names, if the viewer knows of any."""
    lifeline: Lifeline
    deeds: list[str]
    """Sentences that sum up the blows that the character dealt and the care that they gave."""
    chapters: list[Chapter]


def _position(sources: Sources, recorded: Recorded) -> float:
    """Return an event's position on a lifeline. Every game session and every downtime is equally wide."""
    session = sources.session(recorded.session)
    following = sources.session(recorded.session + 1)
    ended = 0
    if session:
        ended = sources.clock if session.ended_at is None else session.ended_at
    if recorded.downtime or session is None:
        base = 0.5
        start = ended
        end = following.started_at if following else sources.clock
    else:
        base = 0.0
        start = session.started_at
        end = ended
    share = min(1.0, max(0.0, (recorded.event.at - start) / (end - start))) if end > start else 0.0
    return recorded.session + base + 0.49 * share


def _now(sources: Sources) -> float:
    """Return the position at which the present game session or downtime ends."""
    last = sources.last_session
    return (last.number if last else 0) + (0.5 if last and last.ended_at is None else 1.0)


def _wound_spans(wound: WoundView, marks: list[tuple[str, float]], end: float) -> Iterator[Span]:
    """Yield the spans in which a wound was unstable and stable. `marks` has the kind and position of its events.

    A state that the GM set by hand has no event of its own, so it is dated by the correction or the wound's last event.
    """
    start = marks[0][1]
    latest = dict(marks)
    healed = latest.get(Healed.kind, marks[-1][1]) if wound.state == "healed" else end
    stabilised = latest.get(BecameStable.kind, latest.get(Corrected.kind, start))
    stable = end if wound.state == "unstable" else min(healed, stabilised)
    if stable > start or wound.state == "unstable" or BecameStable.kind in latest:
        yield Span("unstable", start, stable)
    if wound.state != "unstable":
        yield Span("stable", stable, healed)


def _thread(
    game: Game,
    wound: WoundView | None,
    sequelae: list[SequelaView],
    spans: list[Span],
    *,
    fatal: bool = False,
) -> Thread:
    """Return the row for an injury. `fatal` says that the wound has killed."""
    lasting = ", ".join(sequela.label for sequela in sequelae if sequela.removed_at is None)
    if wound is None:
        label = sequelae[0].location_label or sequelae[0].label
        outcome = lasting or _("removed")
        brief = ""
        look = sequelae[0].description
    else:
        label = wound.location_label or wound.description or _("wound")
        state = game.wounds.open_states().get(wound.state) or _(WOUND_STATES[wound.state])
        outcome = _("fatal") if fatal else lasting or state
        brief = with_commas(wound.type_label, wound.worst_severity)
        look = wound.description or wound.look
        if wound.lost_with_limb and not any(sequela.takes_limb for sequela in sequelae):
            outcome = lasting or _("lost with the limb")
            brief = joined(brief, _("lost with the limb"))
        elif wound.healed_at is not None:
            taken_off = any(sequela.takes_limb and sequela.since == wound.healed_at for sequela in sequelae)
            form = _("limb lost after {time}") if taken_off else _("healed in {time}")
            if seconds := dated_span(wound.taken_at, wound.healed_at):
                brief = joined(brief, form.format(time=rounded_duration(seconds)))
    text = joined(brief, look)
    return Thread(wound=wound, sequelae=sequelae, label=label, outcome=outcome, brief=brief, text=text, spans=spans)


def lifeline(sources: Sources, sheet: CharacterView | None, events: Sequence[Recorded]) -> Lifeline:
    """Return a character's lifeline, dated by the events about them, which must be in order."""
    wounds: dict[int, list[tuple[str, float]]] = {}
    scars: dict[int, list[float]] = {}
    dead = sheet is not None and sheet.status == "dead"
    end = _now(sources)
    start = int(2 * _position(sources, events[0])) / 2 if events else end - 0.5
    fatal = None
    for recorded in events:
        event = recorded.event
        position = _position(sources, recorded)
        if event.wound is not None:
            wounds.setdefault(event.wound, []).append((event.kind, position))
        if isinstance(event, SequelaGained | SequelaRemoved) and event.sequela:
            scars.setdefault(event.sequela, []).append(position)
        if isinstance(event, Died) and dead:
            end = position + 0.01
            fatal = event.wound
    sequelae_by_wound: dict[int | None, list[SequelaView]] = {}
    for sequela in (*sheet.sequelae, *sheet.former_sequelae) if sheet else ():
        sequelae_by_wound.setdefault(sequela.wound, []).append(sequela)

    def scar_spans(sequelae: list[SequelaView]) -> list[Span]:
        known = ((sequela, scars.get(sequela.number, [start])) for sequela in sequelae)
        return [Span("scar", at[0], end if sequela.removed_at is None else at[-1]) for sequela, at in known]

    threads = [
        _thread(sources.game, None, [sequela], scar_spans([sequela])) for sequela in sequelae_by_wound.get(None, [])
    ]
    for wound in sheet.wounds if sheet else ():
        own = sequelae_by_wound.get(wound.number, [])
        marks = wounds.get(wound.number, [("", start)])
        spans = [*_wound_spans(wound, marks, end), *scar_spans(own)]
        threads.append(_thread(sources.game, wound, own, spans, fatal=wound.number == fatal))
    return Lifeline(start, end, dead, sorted(threads, key=lambda thread: thread.spans[0].start))


def fate(sources: Sources, character: int, entries: Sequence[Entry]) -> Iterator[str]:
    """Yield sentences that say who has knocked an NPC out and, for the dead, how they died and their epitaph."""
    own = with_articles([entry for entry in entries if entry.event.character == character], sources.game)
    strikers = {(entry.action, entry.event.at): entry.event.by for entry in own if isinstance(entry.event, HitTaken)}
    falls = [entry for entry in own if isinstance(entry.event, KnockedOut) and entry.event.audience != "all"]
    fellers = [by for fall in falls if (by := strikers.get((fall.action, fall.event.at)))]
    if fellers:
        yield _("Was brought down by {names}").format(names=listed({by.id: by.name for by in fellers}.values()))
    sheet = sources.sheet(character)
    if sheet is None or sheet.status != "dead":
        return
    if deaths := [entry.event for entry in own if isinstance(entry.event, Died)]:
        yield deaths[-1].telling(sources.game)
    if sheet.epitaph:
        yield _("Epitaph: “{epitaph}”").format(epitaph=sheet.epitaph)


def _was_dealt_by(character: int, death: Entry, blows: set[tuple[int | None, int | None]]) -> bool:
    """Say whether a character dealt a death. `blows` has the action and the target of each blow that they dealt."""
    if death.event.by:
        return death.event.by.id == character != death.event.character
    return (death.action, death.event.character) in blows


def deeds(sources: Sources, character: int, entries: Sequence[Entry]) -> Iterator[str]:
    """Yield sentences that say whom a character has hit, killed and cared for."""
    entries = with_articles(entries, sources.game)
    blows = [blow.entry for blow in blows_in(entries).values() if blow.by and blow.by.id == character]
    if blows:
        form = ngettext("Has hit {names} once", "Has landed {count} hits, on {names}", len(blows))
        yield form.format(count=len(blows), names=_names(blows))
    dealt = {(entry.action, entry.event.character) for entry in blows}
    deaths = [entry for entry in entries if isinstance(entry.event, Died)]
    if killed := [death for death in deaths if _was_dealt_by(character, death, dealt)]:
        yield _("Has killed {names}").format(names=_names(killed))
    care = [
        entry
        for entry in entries
        if entry.event.is_care_given and (by := doer(entry.event)) and by.id == character != entry.event.character
    ]
    if care:
        yield _("Has tended {names}").format(names=_names(care))


def _names(entries: Sequence[Entry]) -> str:
    return listed({entry.event.character: entry.event.name for entry in entries}.values())

"""One character's life: every wound from blow to scar, and what they did for and to others."""

from collections.abc import Iterator, Sequence
from typing import Literal

from sequelae.campaign.chronicle.chapters import Chapter
from sequelae.campaign.chronicle.narrator import Actor, blows_in, doer
from sequelae.campaign.chronicle.sources import Sources
from sequelae.campaign.journal import prose
from sequelae.campaign.journal.wording import Entry
from sequelae.campaign.views.sheets import CharacterView, SequelaView, WoundView
from sequelae.i18n import _, ngettext
from sequelae.rules.events.harm import Died
from sequelae.rules.events.sequelae import SequelaGained, SequelaRemoved
from sequelae.rules.vocabulary import WOUND_STATES
from sequelae.rules.wording.phrases import joined
from sequelae.store.journal import Recorded
from sequelae.value import Value

State = Literal["unstable", "stable", "scar"]


class Span(Value):
    """Its ends are counted in game sessions: 3 to 3.5 is the third, and 3.5 to 4 the downtime after it."""

    state: State
    start: float
    end: float


class Thread(Value, kw_only=True):
    """A wound with the sequelae that it left, or a sequela that no wound left."""

    wound: WoundView | None
    sequelae: list[SequelaView]
    label: str
    """Where it is."""
    outcome: str
    """That it was fatal; or else the sequelae that it left, or its state."""
    brief: str
    text: str
    """The `brief`, then what it looks like."""
    spans: list[Span]


class Lifeline(Value):
    start: float
    end: float
    """Now, or their death."""
    dead: bool
    threads: list[Thread]
    """Oldest first."""

    @property
    def sessions(self) -> range:
        return range(max(1, int(self.start)), int(self.end - 1e-9) + 1)

    def share(self, position: float) -> float:
        """How far along it that is, from 0 to 1."""
        return min(1.0, max(0.0, (position - self.start) / (self.end - self.start)))


class Life(Value, kw_only=True):
    actor: Actor
    sheet: CharacterView | None
    """As they are now. None for an NPC who has since gone out of the players' sight."""
    lifeline: Lifeline
    deeds: list[str]
    """The blows that they dealt and the care that they gave, summed up."""
    chapters: list[Chapter]


def _position(sources: Sources, recorded: Recorded) -> float:
    """A game session of four hours and a downtime of four weeks take the same room."""
    session, following = sources.session(recorded.session), sources.session(recorded.session + 1)
    ended = sources.clock if session and session.ended_at is None else (session and session.ended_at) or 0
    if recorded.downtime or session is None:
        base, start, end = 0.5, ended, following.started_at if following else sources.clock
    else:
        base, start, end = 0.0, session.started_at, ended
    share = min(1.0, max(0.0, (recorded.event.at - start) / (end - start))) if end > start else 0.0
    return recorded.session + base + 0.49 * share


def _now(sources: Sources) -> float:
    last = sources.last_session
    return (last.number if last else 0) + (0.5 if last and last.ended_at is None else 1.0)


def _wound_spans(wound: WoundView, marks: list[tuple[str, float]], end: float) -> Iterator[Span]:
    """A state that the GM set by hand has no event of its own: the last about the wound stands for it."""
    start, latest = marks[0][1], dict(marks)
    healed = latest.get("healed", marks[-1][1]) if wound.state == "healed" else end
    stable = end if wound.state == "unstable" else min(healed, latest.get("stable", latest.get("corrected", start)))
    if stable > start or wound.state == "unstable" or "stable" in latest:
        yield Span("unstable", start, stable)
    if wound.state != "unstable":
        yield Span("stable", stable, healed)


def _thread(wound: WoundView | None, sequelae: list[SequelaView], spans: list[Span], *, fatal: bool = False) -> Thread:
    lasting = ", ".join(one.label for one in sequelae if one.removed_at is None)
    if wound is None:
        label, outcome, brief, look = sequelae[0].location_label, lasting or _("removed"), "", sequelae[0].description
    else:
        label, outcome = wound.location_label, _("fatal") if fatal else lasting or _(WOUND_STATES[wound.state])
        brief, look = f"{wound.type_label}, {wound.worst_severity}", wound.description or wound.look
        if wound.healed_at is not None:
            taken_off = any(one.takes_limb and one.since == wound.healed_at for one in sequelae)
            form = _("limb lost after {time}") if taken_off else _("healed in {time}")
            brief = joined(brief, form.format(time=prose.spell(wound.healed_at - wound.taken_at)))
    text = joined(brief, look)
    return Thread(wound=wound, sequelae=sequelae, label=label, outcome=outcome, brief=brief, text=text, spans=spans)


def lifeline(sources: Sources, sheet: CharacterView | None, events: Sequence[Recorded]) -> Lifeline:
    """`events` holds at least the first about them, and each turn in the course of a wound, a sequela or their life."""
    wounds: dict[int, list[tuple[str, float]]] = {}
    scars: dict[int, list[float]] = {}
    dead, end = sheet is not None and sheet.status == "dead", _now(sources)
    start = int(2 * _position(sources, events[0])) / 2 if events else end - 0.5
    fatal = None
    for recorded in events:
        event, position = recorded.event, _position(sources, recorded)
        if event.wound is not None:
            wounds.setdefault(event.wound, []).append((event.kind, position))
        if isinstance(event, SequelaGained | SequelaRemoved) and event.sequela:
            scars.setdefault(event.sequela, []).append(position)
        if isinstance(event, Died) and dead:
            end, fatal = position + 0.01, event.wound
    left: dict[int | None, list[SequelaView]] = {}
    for sequela in (*sheet.sequelae, *sheet.former_sequelae) if sheet else ():
        left.setdefault(sequela.wound, []).append(sequela)

    def scar_spans(sequelae: list[SequelaView]) -> list[Span]:
        known = ((one, scars.get(one.number, [start])) for one in sequelae)
        return [Span("scar", at[0], end if one.removed_at is None else at[-1]) for one, at in known]

    threads = [_thread(None, [one], scar_spans([one])) for one in left.get(None, [])]
    for wound in sheet.wounds if sheet else ():
        own, marks = left.get(wound.number, []), wounds.get(wound.number, [("", start)])
        spans = [*_wound_spans(wound, marks, end), *scar_spans(own)]
        threads.append(_thread(wound, own, spans, fatal=wound.number == fatal))
    return Lifeline(start, end, dead, sorted(threads, key=lambda thread: thread.spans[0].start))


def deeds(character: int, entries: Sequence[Entry]) -> Iterator[str]:
    blows = [blow.entry for blow in blows_in(entries).values() if blow.by and blow.by.id == character]
    if blows:
        form = ngettext("Has dealt one blow, to {names}", "Has dealt {count} blows, to {names}", len(blows))
        yield form.format(count=len(blows), names=_names(blows))
    dealt = {(entry.action, entry.event.character) for entry in blows}
    if killed := [one for one in entries if isinstance(one.event, Died) and (one.action, one.event.character) in dealt]:
        yield _("Has killed {names}").format(names=_names(killed))
    care = [
        entry
        for entry in entries
        if entry.event.group == "care" and (by := doer(entry.event)) and by.id == character != entry.event.character
    ]
    if care:
        yield _("Has cared for {names}").format(names=_names(care))


def _names(entries: Sequence[Entry]) -> str:
    return prose.listed({entry.event.character: entry.event.name for entry in entries}.values())

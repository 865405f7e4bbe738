"""A game session, or the downtime after it, as passages: fights, the GM's narration, and what came between."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import msgspec
from msgspec.structs import asdict

from sequelae.campaign.chronicle.narrator import Actor, Narrator, Sentence, doer, subject
from sequelae.campaign.chronicle.sources import Sources
from sequelae.campaign.journal import prose
from sequelae.campaign.journal.wording import Entry
from sequelae.i18n import _, labelled, ngettext
from sequelae.rules.events.campaign import NoteWritten, TimePassed
from sequelae.rules.events.characters import Arrived, CharacterAdded, SkillTested
from sequelae.rules.events.fights import Defended, EncounterStarted, FightEnded, FightStarted, TurnBegan
from sequelae.rules.wording.phrases import joined
from sequelae.value import Value

_MOST_IN_A_CAST = 12


class Passage(Value, kw_only=True):
    kind: Literal["fight", "narration", "events", "change"]
    """A `change` is what a downtime did to one character."""
    at: int
    title: str = ""
    sentences: list[Sentence]
    entries: list[Entry] = msgspec.field(default_factory=list)
    """What it opens to: for a fight, its blows."""

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def secret(self) -> bool:
        return all(sentence.secret for sentence in self.sentences)


class Heading(Value, kw_only=True):
    """All that is known of a chapter without reading the journal."""

    number: int
    """That of the game session; 0 before the first."""
    downtime: bool
    title: str
    name: str = ""
    """The GM's own title, which `title` includes."""
    date: str = ""
    """The real day."""
    days: str
    """The days of the campaign."""
    summary: str = ""
    notes: str = ""
    """The GM's alone."""
    over: bool


class Chapter(Heading, kw_only=True):
    cast: list[Actor]
    """The party first."""
    passages: list[Passage]

    @property
    def cast_line(self) -> str:
        names = "" if self.downtime else prose.listed((actor.name for actor in self.cast), _MOST_IN_A_CAST)
        return names and labelled(_("Cast"), names)


def period_title(number: int, title: str = "", *, downtime: bool = False) -> str:
    if not downtime:
        return joined(_("Game session {number}").format(number=number), title)
    if number == 0:
        return _("Before the first game session")
    return _("Downtime after game session {number}").format(number=number)


def heading(sources: Sources, number: int, *, downtime: bool) -> Heading:
    session, following = sources.session(number), sources.session(number + 1)
    if downtime or session is None:
        start, end = (session.ended_at or 0) if session else 0, following.started_at if following else sources.clock
        days, title = prose.days(start, end, sources.calendar), period_title(number, downtime=True)
        return Heading(number=number, downtime=True, title=title, days=days, over=following is not None)
    end = sources.clock if session.ended_at is None else session.ended_at
    return Heading(
        number=number,
        downtime=False,
        title=period_title(number, session.title),
        name=session.title,
        date=session.date,
        days=prose.days(session.started_at, end, sources.calendar),
        summary=session.summary,
        notes=session.notes,
        over=session.ended_at is not None,
    )


def _cast(entries: Iterable[Entry]) -> list[Actor]:
    """Those who did something, or to whom something was done; each under the last name that they bore."""
    actors: dict[int, Actor] = {}
    for entry in entries:
        if entry.event.group not in ("gear", "other") or isinstance(entry.event, SkillTested | TurnBegan):
            actors |= {one.id: one for one in (subject(entry.event), doer(entry.event)) if one}
    return sorted(actors.values(), key=lambda actor: (actor.npc, actor.id))


def _shown(entries: Iterable[Entry]) -> list[Entry]:
    return [
        entry
        for entry in entries
        if entry.event.group == "hits"
        or (isinstance(entry.event, TimePassed) and entry.event.round)
        or (entry.event.group not in ("other", "notes") and entry.is_notable)
    ]


def _opening(narrator: Narrator, entries: Sequence[Entry]) -> list[Sentence]:
    """Sides are the GM's secret, so the foes are the NPCs who crossed swords with the party."""
    pairs = [(blow.by, subject(blow.entry.event)) for blow in narrator.blows.values()]
    for event in (entry.event for entry in entries):
        pairs += [(doer(event), subject(event))] if isinstance(event, Defended) else []
    crossed = {one.id: one for a, b in pairs if a and b and a.npc != b.npc for one in (a, b)}
    party, foes = ([one.name for _id, one in sorted(crossed.items()) if one.npc == npc] for npc in (False, True))
    if not party:
        return []
    form = ngettext("{party} faces {foes}", "{party} face {foes}", len(party))
    return [Sentence(prose.sentence(form.format(party=prose.listed(party), foes=prose.listed(foes))))]


def _fight(sources: Sources, entries: list[Entry], name: str) -> Passage:
    last = entries[-1].event
    rounds = last.rounds if isinstance(last, FightEnded) else 0
    length = ngettext("{count} round", "{count} rounds", rounds).format(count=rounds) if rounds else _("unfinished")
    told = [entry for entry in entries if not isinstance(entry.event, FightStarted | FightEnded | EncounterStarted)]
    narrator = Narrator(sources, told, fight=True)
    sentences = _opening(narrator, told) + narrator.sentences()
    return Passage(
        kind="fight",
        at=entries[0].event.at,
        title=joined(name or _("A fight"), length),
        sentences=sentences or [Sentence(_("Nobody is hurt."))],
        entries=_shown(told),
    )


def _between(sources: Sources, entries: list[Entry], *, downtime: bool, hero: int | None) -> Iterator[Passage]:
    """In downtime, each character's changes are told together."""
    runs: dict[int | None, list[Entry]] = {}
    for entry in entries:
        own = downtime and hero is None and not isinstance(entry.event, CharacterAdded | Arrived)
        runs.setdefault(entry.event.character if own else None, []).append(entry)
    for character, run in runs.items():
        if sentences := Narrator(sources, run, hero=hero).sentences():
            shown = _shown(run)
            yield Passage(
                kind="events" if character is None else "change",
                at=(shown or run)[0].event.at,
                title="" if character is None else run[-1].event.name,
                sentences=sentences,
                entries=shown,
            )


def _narration(note: NoteWritten) -> Passage:
    words = Sentence(note.text, secret=note.audience == "gm")
    return Passage(kind="narration", at=note.at, sentences=[words])


def passages(
    sources: Sources, entries: Iterable[Entry], *, downtime: bool, fighting: bool = False, hero: int | None = None
) -> Iterator[Passage]:
    """With `fighting`, they start in the middle of a fight. A fight is told whole, then the notes made during it."""
    run: list[Entry] = []
    notes: list[NoteWritten] = []
    encounter = ""

    def close() -> Iterator[Passage]:
        if fighting and run:
            yield _fight(sources, run, encounter)
        elif run:
            yield from _between(sources, run, downtime=downtime, hero=hero)
        yield from map(_narration, notes)
        run.clear()
        notes.clear()

    for entry in entries:
        event = entry.event
        if isinstance(event, EncounterStarted):
            encounter = encounter or event.title
        elif isinstance(event, NoteWritten) and fighting and len(run) == 1 and isinstance(run[0].event, FightStarted):
            yield _narration(event)  # It sets the scene.
        elif isinstance(event, NoteWritten):
            notes.append(event)
            if not fighting:
                yield from close()
        elif isinstance(event, FightStarted):
            yield from close()
            fighting = True
            run.append(entry)
        else:
            run.append(entry)
            if isinstance(event, FightEnded):
                yield from close()
                fighting, encounter = False, ""
    yield from close()


def chapter(
    sources: Sources, about: Heading, entries: Sequence[Entry], *, fighting: bool = False, hero: int | None = None
) -> Chapter:
    told = passages(sources, entries, downtime=about.downtime, fighting=fighting, hero=hero)
    return Chapter(**asdict(about), cast=_cast(entries), passages=list(told))

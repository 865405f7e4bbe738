"""Dividing a game session, or the downtime after it, into passages: fights, the GM's notes, and other events."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

import msgspec
from msgspec.structs import asdict

from sequelae.campaign.chronicle.narrator import Narrator
from sequelae.campaign.chronicle.sources import Actor, Sources, doer, subject
from sequelae.campaign.chronicle.story import Sentence
from sequelae.campaign.journal.entries import Entry
from sequelae.i18n import _, format_date, labelled, ngettext
from sequelae.rules.events.campaign import NoteWritten, TimePassed
from sequelae.rules.events.characters import Arrived, CharacterAdded, SkillTested
from sequelae.rules.events.diary import DiaryWritten
from sequelae.rules.events.fights import Defended, EncounterStarted, FightEnded, FightStarted, TurnBegan
from sequelae.rules.wording.phrases import days, joined, listed, sentence
from sequelae.value import Value

_MOST_IN_A_CAST = 12


class Passage(Value, kw_only=True):
    """One paragraph of a chapter."""

    kind: Literal["fight", "narration", "events", "change"]
    """A `narration` is a note by the GM or, if it has a title, an entry of a character's diary.

    A `change` is what a downtime did to one character.
    """
    at: int
    title: str = ""
    sentences: list[Sentence]
    entries: list[Entry] = msgspec.field(default_factory=list)
    """The entries that are shown when the passage is expanded, such as the blows of a fight."""

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def secret(self) -> bool:
        return all(sentence.secret for sentence in self.sentences)


class Heading(Value, kw_only=True):
    """What is known of a chapter without reading the journal."""

    number: int
    """The number of the game session, or 0 before the first."""
    downtime: bool
    title: str
    name: str = ""
    """The title that the GM gave to the game session. It is part of `title`."""
    date: str = ""
    """The real date on which the game session was played."""
    days: str
    """The days on the campaign's calendar that the chapter covers."""
    summary: str = ""
    notes: str = ""
    """The GM's private notes. They are empty for a player."""
    over: bool
    """Whether the game session or the downtime has ended."""


class Chapter(Heading, kw_only=True):
    """A game session, or the downtime after it, told as a story."""

    cast: list[Actor]
    """The characters who appear in the chapter, with the party first."""
    passages: list[Passage]

    @property
    def cast_line(self) -> str:
        names = "" if self.downtime else listed((actor.name for actor in self.cast), _MOST_IN_A_CAST)
        return names and labelled(_("Cast"), names)


def period_title(number: int, title: str = "", *, downtime: bool = False) -> str:
    """Return the title of a game session, or of the downtime after it."""
    if not downtime:
        return joined(_("Game session {number}").format(number=number), title)
    if number == 0:
        return _("Before the first game session")
    return _("Downtime after game session {number}").format(number=number)


def heading(sources: Sources, number: int, *, downtime: bool) -> Heading:
    """Return the heading of a game session, or of the downtime after it."""
    session = sources.session(number)
    following = sources.session(number + 1)
    if downtime or session is None:
        start = (session.ended_at or 0) if session else 0
        end = following.started_at if following else sources.clock
        day_range = days(start, end, sources.calendar)
        title = period_title(number, downtime=True)
        return Heading(number=number, downtime=True, title=title, days=day_range, over=following is not None)
    end = sources.clock if session.ended_at is None else session.ended_at
    return Heading(
        number=number,
        downtime=False,
        title=period_title(number, session.title),
        name=session.title,
        date=format_date(session.date),
        days=days(session.started_at, end, sources.calendar),
        summary=session.summary,
        notes=session.notes,
        over=session.ended_at is not None,
    )


def _cast(entries: Iterable[Entry]) -> list[Actor]:
    """Return the characters who act or are acted on in the entries, each under their latest name."""
    actors: dict[int, Actor] = {}
    for entry in entries:
        if entry.event.group not in ("gear", "other") or isinstance(entry.event, SkillTested | TurnBegan):
            actors |= {actor.id: actor for actor in (subject(entry.event), doer(entry.event)) if actor}
    return sorted(actors.values(), key=lambda actor: (actor.npc, actor.id))


def _detail_entries(entries: Iterable[Entry]) -> list[Entry]:
    """Return the entries that are worth listing when a passage is expanded."""
    return [
        entry
        for entry in entries
        if entry.event.group == "hits"
        or (isinstance(entry.event, TimePassed) and entry.event.round)
        or (entry.event.group not in ("other", "notes") and entry.is_notable)
    ]


def _opening_sentences(narrator: Narrator, entries: Sequence[Entry]) -> list[Sentence]:
    """Return the sentences that open a fight by saying who faces whom.

    Only the GM knows each NPC's side, so the enemies named are the NPCs who exchanged blows with the party.
    """
    pairs = [(blow.by, subject(blow.entry.event)) for blow in narrator.blows.values()]
    pairs += [(doer(entry.event), subject(entry.event)) for entry in entries if isinstance(entry.event, Defended)]
    fighters: dict[int, Actor] = {}
    for attacker, target in pairs:
        if attacker and target and attacker.npc != target.npc:
            fighters |= {attacker.id: attacker, target.id: target}
    by_id = [fighters[character] for character in sorted(fighters)]
    party = [actor.name for actor in by_id if not actor.npc]
    foes = [actor.name for actor in by_id if actor.npc]
    if not party:
        return []
    form = ngettext("{party} faces {foes}", "{party} face {foes}", len(party))
    return [Sentence(sentence(form.format(party=listed(party), foes=listed(foes))))]


def _fight_passage(sources: Sources, entries: list[Entry], name: str) -> Passage:
    last = entries[-1].event
    rounds = last.rounds if isinstance(last, FightEnded) else 0
    length = ngettext("{count} round", "{count} rounds", rounds).format(count=rounds) if rounds else _("unfinished")
    during = [entry for entry in entries if not isinstance(entry.event, FightStarted | FightEnded | EncounterStarted)]
    narrator = Narrator(sources, during, fight=True)
    sentences = _opening_sentences(narrator, during) + narrator.sentences()
    return Passage(
        kind="fight",
        at=entries[0].event.at,
        title=joined(name or _("A fight"), length),
        sentences=sentences or [Sentence(_("Nobody is hurt."))],
        entries=_detail_entries(during),
    )


def _passages_outside_fights(
    sources: Sources, entries: list[Entry], *, downtime: bool, hero: int | None
) -> Iterator[Passage]:
    """Yield one passage for the entries or, in downtime, one for each character."""
    runs: dict[int | None, list[Entry]] = {}
    for entry in entries:
        by_character = downtime and hero is None and not isinstance(entry.event, CharacterAdded | Arrived)
        runs.setdefault(entry.event.character if by_character else None, []).append(entry)
    for character, run in runs.items():
        if sentences := Narrator(sources, run, hero=hero).sentences():
            shown = _detail_entries(run)
            yield Passage(
                kind="events" if character is None else "change",
                at=(shown or run)[0].event.at,
                title="" if character is None else run[-1].event.name,
                sentences=sentences,
                entries=shown,
            )


def _narration_passage(note: NoteWritten | DiaryWritten) -> Passage:
    words = Sentence(note.text, secret=note.audience == "gm")
    title = note.heading if isinstance(note, DiaryWritten) else note.title
    return Passage(kind="narration", at=note.at, title=title, sentences=[words])


def passages(
    sources: Sources, entries: Iterable[Entry], *, downtime: bool, fighting: bool = False, hero: int | None = None
) -> Iterator[Passage]:
    """Yield the passages that tell the entries. `fighting` says that the entries start in the middle of a fight.

    A fight is one passage, and the notes that were written during it follow it.
    """
    run: list[Entry] = []
    notes: list[NoteWritten | DiaryWritten] = []
    encounter = ""

    def close() -> Iterator[Passage]:
        if fighting and run:
            yield _fight_passage(sources, run, encounter)
        elif run:
            yield from _passages_outside_fights(sources, run, downtime=downtime, hero=hero)
        yield from map(_narration_passage, notes)
        run.clear()
        notes.clear()

    for entry in entries:
        event = entry.event
        if isinstance(event, EncounterStarted):
            encounter = encounter or event.title
        elif isinstance(event, NoteWritten) and fighting and len(run) == 1 and isinstance(run[0].event, FightStarted):
            yield _narration_passage(event)  # It sets the scene.
        elif isinstance(event, NoteWritten | DiaryWritten):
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
                fighting = False
                encounter = ""
    yield from close()


def chapter(
    sources: Sources, about: Heading, entries: Sequence[Entry], *, fighting: bool = False, hero: int | None = None
) -> Chapter:
    """Return the chapter that tells the entries, under the heading `about`."""
    found = passages(sources, entries, downtime=about.downtime, fighting=fighting, hero=hero)
    return Chapter(**asdict(about), cast=_cast(entries), passages=list(found))

"""Dividing a game session, or the downtime after it, into passages: fights, the GM's notes, and other events."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from msgspec.structs import asdict

from sequelae.campaign.chronicle.fights import fight_passages, fighters_in
from sequelae.campaign.chronicle.narrator import Narrator
from sequelae.campaign.chronicle.passage import Passage, detail_entries, narration_passage
from sequelae.campaign.chronicle.sources import Actor, Sources, doer, subject
from sequelae.campaign.chronicle.story import Sentence
from sequelae.campaign.journal.entries import Entry
from sequelae.i18n import _, format_date, labelled
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import NoteWritten
from sequelae.rules.events.care import Treated
from sequelae.rules.events.characters import Arrived, CharacterAdded, PresenceChanged, SkillTested
from sequelae.rules.events.diary import DiaryWritten
from sequelae.rules.events.fights import EncounterStarted, FightEnded, FightStarted, TurnBegan
from sequelae.rules.events.harm import Died
from sequelae.rules.wording.phrases import days, joined, listed
from sequelae.value import Value

_MOST_IN_A_CAST = 12

_FEWEST_SENTENCES = 4
"""The length from which a paragraph of a game session may end."""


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


def _taking_part(event: Event) -> list[Actor | None]:
    """Return the characters who act or are acted on in an event."""
    if isinstance(event, PresenceChanged) and event.dead:
        return []
    if isinstance(event, Died):  # Whoever dealt a death may have struck in an earlier chapter.
        return [subject(event)]
    fighters = [fighter.actor for fighter in fighters_in(event)]
    if event.group in ("gear", "other") and not isinstance(event, SkillTested | TurnBegan):
        return [*fighters]
    return [*fighters, subject(event), doer(event)]


def _cast(entries: Iterable[Entry]) -> list[Actor]:
    """Return the characters who act or are acted on in the entries, each under their latest name."""
    actors = {actor.id: actor for entry in entries for actor in _taking_part(entry.event) if actor}
    return sorted(actors.values(), key=lambda actor: (actor.npc, actor.id))


def _whose_change(event: Event) -> int | None:
    """Return the character in whose paragraph a downtime tells an event. Newcomers share a paragraph."""
    return None if isinstance(event, CharacterAdded | Arrived) else event.character


def _paragraphs(told: list[Sentence], whose: Callable[[Sentence], int | None], shortest: int) -> list[list[Sentence]]:
    """Start a new paragraph where the story turns to another character, once the last has `shortest` sentences."""
    paragraphs: list[list[Sentence]] = []
    for _character, sentences in groupby(told, whose):
        if not paragraphs or len(paragraphs[-1]) >= shortest:
            paragraphs.append([])
        paragraphs[-1] += sentences
    return paragraphs


def _failed_healing(event: Event) -> tuple[int | None, int | None, str] | None:
    """Return a key that the healing rolls of one wound share, if the event is such a roll and has failed."""
    is_failure = event.group == "healing" and isinstance(event, Treated) and not event.success
    return (event.character, event.wound, event.kind) if is_failure else None


def _passages_outside_fights(
    sources: Sources, entries: list[Entry], *, downtime: bool, hero: int | None
) -> Iterator[Passage]:
    """Yield the paragraphs that tell the entries. In a downtime, each is about one character and has their name."""
    places = {entry.id: index for index, entry in enumerate(entries)}
    by_character = downtime and hero is None

    def whose(sentence: Sentence) -> int | None:
        return _whose_change(entries[places[sentence.entry]].event)

    # One sentence tells all the failed healing rolls of a wound, so its paragraph is dated from the first of them.
    first_failures = {key: entry.event.at for entry in reversed(entries) if (key := _failed_healing(entry.event))}
    told = Narrator(sources, entries, hero=hero).sentences()
    paragraphs = _paragraphs(told, whose, 1 if by_character else _FEWEST_SENTENCES)
    bounds = [0, *(places[sentences[0].entry] for sentences in paragraphs[1:]), len(entries)]
    for sentences, (start, end) in zip(paragraphs, pairwise(bounds), strict=False):
        shown = detail_entries(entries[start:end])
        is_change = by_character and whose(sentences[0]) is not None
        first = entries[places[sentences[0].entry]].event
        since = first_failures[key] if (key := _failed_healing(first)) else first.at
        last = entries[places[sentences[-1].entry]].event
        yield Passage(
            kind="change" if is_change else "events",
            at=(shown[0] if shown else entries[start]).event.at,
            title=last.name if is_change else "",
            days=days(since, last.at, sources.calendar) if is_change else "",
            sentences=sentences,
            entries=shown,
        )


def passages(
    sources: Sources, entries: Iterable[Entry], *, downtime: bool, fighting: bool = False, hero: int | None = None
) -> Iterator[Passage]:
    """Yield the passages that tell the entries. `fighting` says that the entries start in the middle of a fight."""
    run: list[Entry] = []
    encounter = ""

    def close() -> Iterator[Passage]:
        if fighting and run:
            yield from fight_passages(sources, run, encounter)
        elif run:
            yield from _passages_outside_fights(sources, run, downtime=downtime, hero=hero)
        run.clear()

    for entry in entries:
        event = entry.event
        if isinstance(event, EncounterStarted):
            encounter = encounter or event.title
        elif isinstance(event, NoteWritten) and fighting and len(run) == 1 and isinstance(run[0].event, FightStarted):
            yield narration_passage(event, entry.id)  # It sets the scene.
        elif isinstance(event, NoteWritten | DiaryWritten) and not (fighting and run):
            yield from close()
            yield narration_passage(event, entry.id)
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

"""Telling a fight: who took part and on which side, then what happened, with the notes that were made during it."""

from collections.abc import Iterator, Sequence

from sequelae.campaign.chronicle.articles import with_articles
from sequelae.campaign.chronicle.narrator import Narrator
from sequelae.campaign.chronicle.passage import Passage, detail_entries, narration_passage
from sequelae.campaign.chronicle.sources import Actor, Sources, doer, subject
from sequelae.campaign.chronicle.steps import as_steps
from sequelae.campaign.chronicle.story import Sentence
from sequelae.campaign.journal.entries import Entry
from sequelae.i18n import _, ngettext
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import NoteWritten
from sequelae.rules.events.characters import PresenceChanged
from sequelae.rules.events.diary import DiaryWritten
from sequelae.rules.events.fights import Attacked, FightEnded, FightStarted
from sequelae.rules.state import Side
from sequelae.rules.wording.phrases import joined, listed, sentence
from sequelae.value import Value, replace


class Fighter(Value):
    """Someone who takes part in a fight. An NPC's side is None if an old event does not record it."""

    actor: Actor
    side: Side | None


def _fighter(actor: Actor, side: Side | None) -> Fighter:
    return Fighter(actor, side if actor.npc else "party")


def fighters_in(event: Event) -> list[Fighter]:
    """Return the characters whom an event shows to be fighting.

    They are the party at the start, both ends of a blow, and anyone who flees or surrenders.
    """
    if isinstance(event, FightStarted):
        return [Fighter(Actor(member.id, member.name, npc=False), "party") for member in event.party]
    about = subject(event)
    if about and isinstance(event, PresenceChanged) and event.reason in ("flees", "surrenders"):
        return [_fighter(about, event.side)]
    if about is None or event.group != "hits":
        return []
    if isinstance(event, Attacked):
        # An old attack does not say whether its targets are NPCs, so only the blow or the defence that follows counts.
        targets = [
            Fighter(Actor(target.id, target.name, target.side != "party"), target.side)
            for target in event.targets
            if target.side
        ]
        return [_fighter(about, event.side), *targets]
    by = doer(event)
    if by is None:
        return []
    # An old blow has no sides, but an NPC who strikes the party is a foe.
    by_side = event.by_side or (None if about.npc else "foe")
    return [_fighter(by, by_side), _fighter(about, event.side)]


def _opening_sentences(entries: Sequence[Entry]) -> Iterator[Sentence]:
    """Yield the sentences that say who faces whom. Each fighter has the first side that is known for them."""
    fighters: dict[int, Fighter] = {}
    for entry in entries:
        for fighter in fighters_in(entry.event):
            if fighter.actor.id not in fighters or fighters[fighter.actor.id].side is None:
                fighters[fighter.actor.id] = fighter
    in_order = sorted(fighters.values(), key=lambda fighter: (fighter.actor.npc, fighter.actor.id))
    friends = [fighter.actor.name for fighter in in_order if fighter.side in ("party", "ally")]
    foes = [fighter.actor.name for fighter in in_order if fighter.side == "foe"]
    others = [fighter.actor.name for fighter in in_order if fighter.side in ("neutral", None)]
    if friends and foes:
        form = ngettext("{party} faces {foes}", "{party} face {foes}", len(friends))
        yield Sentence(sentence(form.format(party=listed(friends), foes=listed(foes))))
    else:
        others = friends + foes + others
    if others:
        form = ngettext("{names} is caught up in the fight", "{names} are caught up in the fight", len(others))
        yield Sentence(sentence(form.format(names=listed(others))))


def _is_note(event: Event) -> bool:
    return isinstance(event, NoteWritten | DiaryWritten)


def _without_bounds(entries: Sequence[Entry]) -> list[Entry]:
    return [entry for entry in entries if not isinstance(entry.event, FightStarted | FightEnded)]


def _retold_passages(sources: Sources, whole: Passage, entries: Sequence[Entry], telling: str) -> Iterator[Passage]:
    """Yield the GM's telling of a fight.

    It stands for the public notes too, which move to their places among the blows. Secret notes and diaries follow it.
    """
    public_notes = {
        entry.id for entry in entries if isinstance(entry.event, NoteWritten) and entry.event.audience == "all"
    }
    shown = public_notes | {entry.id for entry in detail_entries(entries)}
    steps = as_steps((entry for entry in entries if entry.id in shown), sources.game)
    yield replace(whole, sentences=[Sentence(telling)], entries=steps)
    for entry in entries:
        if isinstance(entry.event, NoteWritten | DiaryWritten) and entry.id not in public_notes:
            yield narration_passage(entry.event, entry.id)


def _automatic_passages(sources: Sources, whole: Passage, entries: Sequence[Entry], name: str) -> Iterator[Passage]:
    """Yield a passage for each stretch of the fight between notes, and each note at its place."""
    stretches: list[list[Entry]] = [[]]
    for entry in entries:
        if _is_note(entry.event):
            stretches.append([])
        stretches[-1].append(entry)
    for index, stretch in enumerate(stretches):
        if index and isinstance(stretch[0].event, NoteWritten | DiaryWritten):
            note = narration_passage(stretch[0].event, stretch[0].id)
            yield replace(note, fight=whole.fight) if isinstance(stretch[0].event, NoteWritten) else note
        during = [entry for entry in _without_bounds(stretch) if not _is_note(entry.event)]
        sentences = Narrator(sources, during, fight=True).sentences()
        details = as_steps(detail_entries(during), sources.game)
        if index == 0:
            sentences = [*_opening_sentences(with_articles(entries, sources.game)), *sentences]
            yield replace(whole, sentences=sentences or [Sentence(_("The fight begins."))], entries=details)
        elif sentences or any(entry.event.group == "hits" for entry in details):
            title = joined(name, _("continued"))
            sentences = sentences or [Sentence(_("The fight goes on."))]
            yield replace(whole, at=during[0].event.at, title=title, sentences=sentences, entries=details)


def fight_passages(sources: Sources, entries: Sequence[Entry], encounter: str) -> Iterator[Passage]:
    """Yield the passages that tell a fight, in the GM's words if the GM has retold it."""
    first = entries[0]
    last = entries[-1].event
    rounds = last.rounds if isinstance(last, FightEnded) else 0
    length = ngettext("{count} round", "{count} rounds", rounds).format(count=rounds) if rounds else _("unfinished")
    name = encounter or _("A fight")
    number = first.action if isinstance(first.event, FightStarted) else None
    whole = Passage(kind="fight", at=first.event.at, title=joined(name, length), sentences=[], fight=number)
    if number is not None and (telling := sources.fight_tellings.get(number)):
        return _retold_passages(sources, whole, entries, telling)
    return _automatic_passages(sources, whole, entries, name)

"""The site's index of people and its search index. Both are made from chapters that have already been told."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sequelae.campaign.chronicle import Actor, Chapter, Renaming
from sequelae.text import fold
from sequelae.value import replace


class Findable(NamedTuple):
    """A text that the search can find. The script reads it as an array, in this order."""

    address: str
    title: str
    text: str


def chapter_anchor(chapter: Chapter) -> str:
    """Return a chapter's anchor, such as `story-3`. The anchor of its second passage is then `story-3-2`."""
    return f"{'downtime' if chapter.downtime else 'story'}-{chapter.number}"


def findable_in(chapter: Chapter, page: str) -> Iterator[Findable]:
    """Yield the opening of a chapter, then each of its passages."""
    address = f"{page}#{chapter_anchor(chapter)}"
    yield Findable(address, chapter.title, f"{chapter.summary} {chapter.notes}".strip())
    for rank, passage in enumerate(chapter.passages, 1):
        title = f"{chapter.title} · {passage.title}" if passage.title else chapter.title
        yield Findable(f"{address}-{rank}", title, passage.text)


def under_every_name(actors: Sequence[Actor], renamings: Iterable[Renaming]) -> list[Actor]:
    """Return the characters in alphabetical order, once under their name and once under each former one."""
    by_id = {actor.id: actor for actor in actors}
    people = {(actor.id, actor.name): actor for actor in actors}
    for change in renamings:
        if change.character in by_id:
            people[change.character, change.old] = replace(by_id[change.character], name=change.old)
    return sorted(people.values(), key=lambda actor: fold(actor.name))


def _names_borne(session: int, changes: Sequence[Renaming]) -> set[str]:
    """Return the names that a renamed character bore during a game session. `changes` must be oldest first."""
    earlier = [change for change in changes if change.session < session]
    during = [change for change in changes if change.session == session and not change.downtime]
    at_the_start = earlier[-1].new if earlier else changes[0].old
    return {at_the_start, *(change.new for change in during)}


def appearances(
    casts: Mapping[int, Iterable[int]], actors: Iterable[Actor], renamings: Iterable[Renaming]
) -> dict[tuple[int, str], list[tuple[int, int]]]:
    """Return, by a character's id and name, the first and last number of each run of game sessions that they are in.

    The present name has all of the character's sessions. A former name has only those in which it was borne.
    `casts` has the ids of those who appear in each game session, by its number.
    """
    present_names = {actor.id: actor.name for actor in actors}
    changes: dict[int, list[Renaming]] = defaultdict(list)
    for change in renamings:
        changes[change.character].append(change)
    runs: dict[tuple[int, str], list[tuple[int, int]]] = defaultdict(list)
    for number, cast in casts.items():
        for character in (key for key in cast if key in present_names):
            names = {present_names[character]}
            if character in changes:
                names |= _names_borne(number, changes[character])
            for name in names:
                own = runs[character, name]
                first = own.pop()[0] if own and own[-1][1] == number - 1 else number
                own.append((first, number))
    return dict(runs)

"""The site's index of people and its search index. Both are made from chapters that have already been told."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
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
    """Return the anchor of a chapter. That of a passage is the same, followed by its rank in the chapter."""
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


def appearances(chapters: Iterable[Chapter]) -> dict[int, list[tuple[int, int]]]:
    """Return, by the id of each character, the first and last number of each run of game sessions that they are in."""
    runs: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for chapter in chapters:
        if chapter.downtime:
            continue
        for actor in chapter.cast:
            own = runs[actor.id]
            first = own.pop()[0] if own and own[-1][1] == chapter.number - 1 else chapter.number
            own.append((first, chapter.number))
    return dict(runs)

"""The file names of the characters' pages.

The names are in lower-case ASCII, which suits every file system. They hold no id, since a gap in the ids would give
away a hidden character.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from sequelae.campaign.chronicle import Actor, Renaming
from sequelae.text import fold
from sequelae.value import Value, replace

_LONGEST_STEM = 40
_CYRILLIC = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџѓќѕ"
_LATIN = (
    "a,b,v,g,d,e,yo,zh,z,i,y,k,l,m,n,o,p,r,s,t,u,f,kh,ts,ch,sh,shch,,y,,e,yu,ya,ye,i,yi,g,u,dj,j,lj,nj,c,dz,gj,kj,dz"
)
_ROMANISED = str.maketrans(dict(zip(_CYRILLIC, _LATIN.split(","), strict=True)))


class Addresses(Value):
    """Where the characters' pages are."""

    files: dict[int, str]
    """The file to which the site links, by the character's id."""
    copies: dict[str, int]
    """The other files that hold a character's page, because a link from outside the site may lead to them."""


def character_files(actors: Iterable[Actor]) -> dict[int, str]:
    """Return a file name for each character, by id, made of the Latin letters and the digits of their name."""
    files = {}
    uses = Counter[str]()
    for actor in actors:
        stem = "-".join(["character", *re.findall("[a-z0-9]+", fold(actor.name)[:_LONGEST_STEM])])
        uses[stem] += 1
        # No name gives two hyphens in a row, so a second “Guard” cannot take the file of “Guard 2”.
        files[actor.id] = f"{stem}--{uses[stem]}.html" if uses[stem] > 1 else f"{stem}.html"
    return files


def addresses_of(actors: Sequence[Actor], renamings: Sequence[Renaming]) -> Addresses:
    """Return the addresses of the characters' pages.

    A page is named after the first name that the reader knew, so a renaming does not move it. Of two namesakes, the
    older has the plain address, so a newcomer does not move it either.
    """
    first_names = {change.character: change.old for change in reversed(renamings)}
    files = character_files(
        replace(actor, name=fold(first_names.get(actor.id, actor.name)).translate(_ROMANISED))
        for actor in sorted(actors, key=lambda actor: actor.id)
    )
    # Earlier releases named a page after the name of the day, without its Cyrillic letters.
    others = list(character_files(actors).items())
    by_id = {actor.id: actor for actor in actors}
    for change in renamings:
        if change.character in by_id:
            others += character_files([replace(by_id[change.character], name=change.old)]).items()
    taken = set(files.values())
    return Addresses(files, {name: character for character, name in reversed(others) if name not in taken})

"""Turning the names of characters into links to their pages, wherever the prose mentions them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from markupsafe import Markup

from sequelae.rules.wording.roles import with_article
from sequelae.text import capitalised

# A number stays with the word before it, so that “Guard 2” is never taken for “Guard”.
_TOKEN = re.compile(r"\w+(?:-\w+)*(?: \d+\b)?|\S")
_LINK = Markup('<a href="{}">{}</a>')
_FRENCH_ARTICLES = {"Le ": ("le ", "du ", "au "), "Les ": ("les ", "des ", "aux "), "La ": ("la ",), "L'": ("l'",)}

Mentions = dict[str, list[tuple[int, int, str]]]
"""Texts, each with the start, the end and the page of every name in it."""


def _spellings(name: str) -> Iterator[str]:
    """Yield the ways in which a sentence can write a name. French prose lowers or contracts a leading article."""
    yield name
    yield capitalised(name)
    if (phrase := with_article(name)) != name:
        yield phrase
        yield from _spellings(capitalised(phrase))
    for article, forms in _FRENCH_ARTICLES.items():
        if name.startswith(article):
            yield from (form + name.removeprefix(article) for form in forms)


@dataclass
class _Branch:
    """A node in a tree of names, in which each step is one word or one sign."""

    following: dict[str, "_Branch"] = field(default_factory=dict)
    pages: set[str] = field(default_factory=set)
    """The pages of the characters whose name ends here."""


class Names:
    """Finds names in a text, at a cost that does not depend on how many characters there are."""

    def __init__(self, pages: Iterable[tuple[str, str]]) -> None:
        """Take each name with the file of its page."""
        self._root = _Branch()
        self._found: Mentions = {}
        self._recorded: Mentions = {}
        for name, page in pages:
            for spelling in _spellings(name):
                branch = self._root
                for token in _TOKEN.findall(spelling):
                    branch = branch.following.setdefault(token, _Branch())
                branch.pages.add(page)

    def record(self) -> Mentions:
        """Return a dictionary that gathers the mentions found from now until the next call."""
        self._recorded = {}
        return self._recorded

    def mentions(self, text: str) -> list[tuple[int, int, str]]:
        """Return the start, the end and the page of each name in a text."""
        if text not in self._found:
            self._found[text] = list(self._search(text))
        self._recorded[text] = self._found[text]
        return self._found[text]

    def _search(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Yield the start, the end and the page of each name. The longest name wins, and a shared one is skipped."""
        tokens = list(_TOKEN.finditer(text))
        start = 0
        while start < len(tokens):
            branch = self._root
            last = start
            pages: set[str] = set()
            for position in range(start, len(tokens)):
                if tokens[position][0] not in branch.following:
                    break
                branch = branch.following[tokens[position][0]]
                if branch.pages:
                    last = position
                    pages = branch.pages
            if len(pages) == 1:
                yield tokens[start].start(), tokens[last].end(), next(iter(pages))
            start = last + 1

    def paragraph(self, own_page: str = "") -> "Paragraph":
        """Start a paragraph. On a character's page, `own_page` keeps their name from leading to that same page."""
        return Paragraph(self, own_page)


class Paragraph:
    """Links the first mention of each character in one paragraph, which may be given a sentence at a time."""

    def __init__(self, names: Names, own_page: str) -> None:
        self._names = names
        self._linked = {own_page}

    def linked(self, text: str) -> Markup:
        """Return the text as HTML. Everything but the links is escaped."""
        pieces: list[str] = []
        done = 0
        for start, end, page in self._names.mentions(text):
            if page not in self._linked:
                self._linked.add(page)
                pieces += [text[done:start], _LINK.format(page, text[start:end])]
                done = end
        return Markup().join([*pieces, text[done:]])

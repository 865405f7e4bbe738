"""The chronicle as a static site."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import TypeVar

from sequelae.campaign import Views
from sequelae.campaign.chronicle import Chronicle, left_out_of
from sequelae.exchange.site.folder import is_site, replacing
from sequelae.exchange.site.pages import FRONT, Book
from sequelae.i18n import _
from sequelae.value import Value

T = TypeVar("T")


class Site(Value):
    front_page: Path
    pages: int
    warning: str
    """A warning that says what the players' copy leaves out, or that the GM's copy contains secrets."""


def _gm_warning(*, replaced: bool) -> str:
    if replaced:
        return _("The GM's copy has replaced the site that was there: it holds secrets, so do not publish this folder.")
    return _("The GM's copy: it holds secrets.")


def write_site(
    views: Views, folder: Path, *, players: bool, force: bool, progress: Callable[[str], None] = lambda words: None
) -> Site:
    """Write the site into a folder: the players' copy, or the GM's with its secrets."""
    replaced = is_site(folder)
    with replacing(folder, force=force, private=not players) as draft, views.snapshot():
        pages = Book(views.for_players() if players else views).pages()
        whole = Chronicle(views)
        headings = whole.contents() if players else []
        actors = whole.characters() if players else []
        done = count(1)
        total = len(pages) + len(headings) + len(actors)

        def counted(steps: Iterable[T]) -> Iterator[T]:
            for step in steps:
                yield step
                progress(_("Writing the site: {percent} %").format(percent=100 * next(done) // total))

        for name, render in counted(pages.items()):
            (draft / name).write_bytes(render().encode())
        warning = left_out_of(
            (chapter for heading in counted(headings) for chapter in whole.with_downtime(heading.number)),
            filter(None, (whole.sheet(actor.id) for actor in counted(actors))),
        )
    return Site(folder / FRONT, len(pages), warning if players else _gm_warning(replaced=replaced))

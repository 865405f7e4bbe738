"""The chronicle as a static site."""

from collections.abc import Callable
from pathlib import Path

from sequelae.campaign import Views
from sequelae.campaign.chronicle import left_out_of_the_chronicle
from sequelae.exchange.site import cache
from sequelae.exchange.site.folder import is_site, replacing
from sequelae.exchange.site.pages import FRONT, Book
from sequelae.i18n import _
from sequelae.value import Value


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
        book = Book(views.for_players(), cache.load(folder)) if players else Book(views)
        pages = book.pages()
        for done, (name, render) in enumerate(pages.items(), start=1):
            (draft / name).write_bytes(render().encode())
            progress(_("Writing the site: {percent} %").format(percent=100 * done // len(pages)))
        warning = left_out_of_the_chronicle(views) if players else _gm_warning(replaced=replaced)
    if players:
        cache.save(folder, book.parts)
    return Site(folder / FRONT, len(pages), warning)

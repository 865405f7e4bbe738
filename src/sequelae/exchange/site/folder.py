"""A site's folder: its pages are replaced all together or not at all, and no other file is touched."""

import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from sequelae import library
from sequelae.errors import Refused
from sequelae.exchange.files import Exists, explained, shown
from sequelae.i18n import _

MANIFEST = ".sequelae-site"
"""The file that marks a folder as a site of ours, and lists its pages."""
_SIGNATURE = "Sequelae wrote these pages, and replaces them when it writes this site again."
_DRAFT = ".sequelae-draft-"
_PAGE = re.compile(r"[a-z0-9-]+\.html")


def is_site(folder: Path) -> bool:
    with explained(folder):
        return (folder / MANIFEST).is_file()


def _own_pages(folder: Path, *, force: bool) -> set[str]:
    """Return the names of the pages that may be replaced. Refuse a folder that is not a site of ours."""
    if not folder.exists() or (folder.is_dir() and all(entry.name.startswith(_DRAFT) for entry in folder.iterdir())):
        return set()
    manifest = folder / MANIFEST
    lines = manifest.read_text(encoding="utf-8", errors="replace").splitlines() if manifest.is_file() else []
    if lines[:1] != [_SIGNATURE]:
        message = _("{path} is not a site that Sequelae wrote, so it is never replaced. Name a new or empty folder.")
        raise Refused(message.format(path=shown(folder)), field="file")
    if not force:
        raise Exists(_("{path} already exists. Add --force to replace it.").format(path=shown(folder)), field="file")
    return {name for name in lines if _PAGE.fullmatch(name) and not (folder / name).is_dir()}


def _write_manifest(folder: Path, pages: Iterable[str], aside: Path) -> None:
    (aside / MANIFEST).write_text("\n".join([_SIGNATURE, *sorted(pages), ""]), encoding="utf-8")
    (aside / MANIFEST).replace(folder / MANIFEST)


def _is_unchanged(page: Path, draft: Path) -> bool:
    """Say whether a page already has the text and the rights of its draft."""
    return page.is_file() and page.lstat().st_mode == draft.stat().st_mode and page.read_bytes() == draft.read_bytes()


def _swap(folder: Path, old: set[str], draft: Path, aside: Path) -> None:
    """Move the old pages aside and the draft's pages in. If that fails, put everything back.

    A page that has not changed is left in place, so a tool that publishes the folder does not send it again.
    """
    new = {page.name for page in draft.iterdir()}
    for taken in (folder / name for name in sorted(new - old) if (folder / name).exists()):
        message = _("The site needs the name of {path}, which Sequelae did not write. Move it or rename it.")
        raise Refused(message.format(path=shown(taken)), field="file")
    with ExitStack() as undo:
        if (folder / MANIFEST).exists():
            undo.callback(_write_manifest, folder, old, aside)
        else:
            undo.callback((folder / MANIFEST).unlink, missing_ok=True)
        # If the process is killed from here on, the next one knows every page.
        _write_manifest(folder, old | new, aside)
        kept = {name for name in old & new if _is_unchanged(folder / name, draft / name)}
        moves = [(folder / name, aside / name) for name in sorted(old - kept) if (folder / name).exists()]
        for source, target in moves + [(draft / name, folder / name) for name in sorted(new - kept)]:
            source.replace(target)
            undo.callback(target.replace, source)
        _write_manifest(folder, new, aside)
        undo.pop_all()


@contextmanager
def replacing(folder: Path, *, force: bool, private: bool = True) -> Iterator[Path]:
    """Yield an empty folder in which to write pages. The pages replace the site if the block ends without an error.

    With `private`, only this user may read the pages. If the site's folder is new, it is made private too.
    """
    with explained(folder):
        old = _own_pages(folder, force=force)
        made = not folder.exists()
        folder.mkdir(library.PRIVATE_FOLDER if private else 0o777, parents=True, exist_ok=True)
        for abandoned in folder.glob(f"{_DRAFT}*"):  # It may hold secret pages.
            shutil.rmtree(abandoned)
        try:
            with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=folder) as aside:
                draft = Path(aside, "new")
                draft.mkdir()
                yield draft
                if private:
                    for page in draft.iterdir():
                        page.chmod(library.PRIVATE_FILE)
                _swap(folder, old, draft, Path(aside))
        except BaseException:
            if made:
                with suppress(OSError):
                    folder.rmdir()
            raise

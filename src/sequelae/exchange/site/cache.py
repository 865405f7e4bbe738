"""The parts of the players' site that were told last time, kept in a private file outside the site's folder."""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from sequelae import library
from sequelae.campaign.chronicle import digest
from sequelae.exchange.site.indexes import Findable
from sequelae.exchange.site.names import Mentions
from sequelae.i18n import cache_folder
from sequelae.value import Value

_MOST_SITES = 10


class Part(Value, kw_only=True):
    """The HTML of a game session's story or of a character's page, with what the rest of the site needs from it."""

    html: str
    mentions: Mentions
    """The names that were linked in its prose. A newcomer can change them, by bearing a name that the prose holds."""
    cast: dict[int, str | None] = msgspec.field(default_factory=dict)
    """The page of each character in a game session's cast, by id, or None for those who have no page."""
    findable: list[Findable] = msgspec.field(default_factory=list)
    introduction: str = ""
    """The introduction on a character's page, which is kept so that the search can show it without their sheet."""


def _file_stamps(folder: str) -> Iterator[tuple[str, int, int]]:
    """Yield the path, the date and the size of each source file under a folder."""
    for entry in list(os.scandir(folder)):
        if entry.is_file():
            status = entry.stat()
            yield entry.path, status.st_mtime_ns, status.st_size
        elif entry.is_dir() and entry.name != "__pycache__":
            yield from _file_stamps(entry.path)


def _program_stamp() -> str:
    """Return a digest that changes with any of the program's code, templates or translations."""
    return digest(*sorted(_file_stamps(str(Path(library.__file__).parent))))


_PROGRAM = _program_stamp()
"""The stamp is taken on import, so that it is that of the running code even after an upgrade."""


def _file_for(site: Path) -> Path:
    return cache_folder() / "sites" / digest(str(site.resolve()))


def load(site: Path) -> dict[str, Part]:
    """Return the parts that were kept for a site's folder, by their keys. A damaged cache counts as an empty one."""
    with suppress(OSError, zlib.error, msgspec.DecodeError):
        packed = zlib.decompress(_file_for(site).read_bytes())  # This also verifies a checksum.
        program, parts = msgspec.msgpack.decode(packed, type=tuple[str, dict[str, Part]])
        if program == _PROGRAM:
            return parts
    return {}


def save(site: Path, parts: dict[str, Part]) -> None:
    """Keep the parts of a site, and forget the least recently written sites. A failure only costs time later."""
    path = _file_for(site)
    with suppress(OSError):
        library.make_private_folder(path.parent)
        path.touch(library.PRIVATE_FILE)
        path.write_bytes(zlib.compress(msgspec.msgpack.encode((_PROGRAM, parts)), level=1))
        for old in sorted(path.parent.iterdir(), key=lambda other: other.stat().st_mtime_ns)[:-_MOST_SITES]:
            old.unlink()

"""Who may join a shared table, and who is there now.

All of it lies beside the host key, outside the campaign file, so that no undo or restore revives an invitation.
"""

import hashlib
import json
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TextIO

from sequelae import library
from sequelae.campaign.access.public_keys import PRIVATE_KEY, fingerprints
from sequelae.campaign.campaign import Campaign
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, _
from sequelae.store.loading import read_rulebook
from sequelae.text import clean, fold, shortened, unmarked

_USER = re.compile(r"\w[\w.-]{0,31}")


@dataclass(frozen=True)
class Invitation:
    user: str
    login: str
    """What goes before the @, and names the guest's files."""
    keys: tuple[str, ...]
    """SHA-256 fingerprints, as `ssh-keygen -l` shows them."""
    gm: bool
    characters: tuple[int, ...]
    language: str = field(default="", compare=False)
    """Empty for the server's."""


@dataclass(frozen=True)
class Serving:
    """A server that is running on the campaign."""

    host: str
    port: int
    fingerprint: str
    connected: Sequence[str] = ()
    """A login for each connection."""

    def command(self, login: str) -> str:
        return f"ssh -p {self.port} {login}@{self.host}"


def ssh_folder() -> Path:
    return library.home().absolute() / "ssh"


def private_folder(path: Path) -> Path:
    """Make a folder in `ssh_folder`, which only its owner may enter."""
    ssh_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    ssh_folder().chmod(0o700)
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


@contextmanager
def private_draft(path: Path, content: bytes) -> Iterator[Path]:
    """A whole file beside `path`, for its owner's eyes only, to be moved there."""
    with NamedTemporaryFile(dir=private_folder(path.parent), suffix=".part", delete=False) as file:
        draft = Path(file.name)
        try:
            file.write(content)
            file.close()
            yield draft
        finally:
            draft.unlink(missing_ok=True)


def _write(path: Path, record: Invitation | Serving) -> None:
    with private_draft(path, json.dumps(asdict(record), indent=2).encode()) as draft:
        draft.replace(path)


@contextmanager
def _explained() -> Iterator[None]:
    """A remote GM may be reading, so the message names no file."""
    try:
        yield
    except OSError as error:
        raise Refused(_("The invitations cannot be changed: {reason}.").format(reason=error.strerror)) from error


def _read(path: Path) -> Invitation | None:
    """A file that cannot be understood lets nobody in."""
    try:
        saved = json.loads(path.read_bytes())
        language = saved["language"] if saved["language"] in LANGUAGES else ""
        characters = tuple(map(int, saved["characters"]))
        user, keys, gm = clean(saved["user"]), tuple(saved["keys"]), saved["gm"] is True
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
    return Invitation(user, path.stem, keys, gm, characters, language) if path.stem in _logins(user) else None


def _logins(user: str) -> tuple[str, str]:
    """The login of a new guest, and the one that version 0.1 gave, which its guests keep."""
    return fold(user), unmarked(user)


class Invitations:
    """One file for each guest, so that two GMs never overwrite each other's changes."""

    def __init__(self, campaign: Campaign) -> None:
        campaign.viewer.require_gm()
        self._views = campaign.views
        with campaign.views.now() as context:
            rulebook = read_rulebook(context.loader.connection)
        assert rulebook is not None

        def folder_of(path: Path) -> Path:
            # With the seed in it, a new campaign does not inherit the guests of one that had its file name.
            identity = os.fsencode(path) + f"\0{rulebook.game}\0{rulebook.seed}".encode()
            return ssh_folder() / hashlib.sha256(identity).hexdigest()[:20]

        typed = campaign.path.resolve()
        true = library.true_spelling(typed)
        self._folder = folder_of(true)
        for spelling in (typed, true.with_name(true.name.lower())):
            if spelling != true and folder_of(spelling).is_dir() and library.true_spelling(spelling) == true:
                self._adopt(folder_of(spelling))

    def _adopt(self, other: Path) -> None:
        """Take in the list that version 0.1 kept for another spelling of the path. What this one says prevails."""
        with _explained():
            for path in [*other.glob("guests/*.json"), *other.glob("settings/*.json")]:
                own = self._file(path.parent.name, path.stem)
                private_folder(own.parent)
                with suppress(FileNotFoundError):  # Another process is at it too.
                    if own.exists():
                        path.unlink()
                    else:
                        path.replace(own)

    def _file(self, kind: str, name: str) -> Path:
        return self._folder / kind / f"{name}.json"

    def all(self) -> list[Invitation]:
        return [guest for path in sorted(self._folder.glob("guests/*.json")) if (guest := _read(path))]

    def find(self, user: str) -> Invitation | None:
        """`user` is whatever a stranger has sent."""
        guests = (_read(self._file("guests", login)) for login in _logins(user) if _USER.fullmatch(login))
        return next((guest for guest in guests if guest and fold(user) in map(fold, (guest.login, guest.user))), None)

    def settings_path(self, guest: Invitation) -> Path:
        return self._file("settings", guest.login)

    def character_names(self, guest: Invitation) -> list[str]:
        found = []
        for character in guest.characters:
            with suppress(Refused):  # Their creation has been undone.
                found.append(self._views.character(character).name)
        return found

    def invite(
        self, user: str, key: str | None, *, gm: bool, characters: Sequence[Ref] | None, language: str | None = None
    ) -> Invitation:
        """Let someone in, or change their invitation. With no `key`, `characters` or `language`, they keep theirs."""
        user = clean(user)
        former = self.find(user)
        keys = former.keys if former and key is None else fingerprints(key or "")
        if PRIVATE_KEY.search(user) or not (_USER.fullmatch(user) and _USER.fullmatch(fold(user))):
            message = _("A user name has up to 32 letters, digits, dots or dashes, and starts with a letter or digit.")
            raise Refused(message, field="user")
        if gm and characters:
            raise Refused(_("A GM has every character already: choose none."), field="characters")
        sheets = [self._views.character(ref) for ref in characters or ()]
        if npc := next((sheet for sheet in sheets if sheet.npc), None):
            raise Refused(_("{name} is an NPC, whom no player can have.").format(name=npc.name), field="characters")
        ids = former.characters if former and characters is None else tuple(sorted({sheet.id for sheet in sheets}))
        language = former.language if former and language is None else language or ""
        invitation = Invitation(user, former.login if former else fold(user), keys, gm, ids, language)
        with _explained():
            _write(self._file("guests", invitation.login), invitation)
        return invitation

    def named(self, user: str) -> Invitation:
        if (guest := self.find(user)) is None:
            known = ", ".join(other.user for other in self.all())
            hint = _("There are: {candidates}.").format(candidates=known) if known else ""
            raise Refused(f"{_('No guest is called “{name}”.').format(name=shortened(user))} {hint}".strip())
        return guest

    def give_character(self, user: str, character: int) -> None:
        guest = self.named(user)
        with _explained():
            _write(self._file("guests", guest.login), replace(guest, characters=(*guest.characters, character)))

    def revoke(self, user: str) -> Invitation:
        guest = self.named(user)
        with _explained():
            # Emptied and not removed, so that a list that is adopted later cannot bring the guest back.
            self._file("guests", guest.login).write_bytes(b"")
            self.settings_path(guest).unlink(missing_ok=True)
            shutil.rmtree(library.unsent_folder(self.settings_path(guest)), ignore_errors=True)
        return guest

    @contextmanager
    def announcing(self) -> Iterator[Callable[[Serving], None]]:
        """For a server to say who is connected. Its lock lasts as long as its process, however that ends."""
        path = self._file("servers", str(os.getpid()))
        private_folder(path.parent)

        def announce(serving: Serving) -> None:
            with suppress(OSError):  # Play goes on without the list.
                _write(path, serving)

        with path.with_suffix(".lock").open("w") as lock:
            _lock(lock, own=True)
            try:
                yield announce
            finally:
                _forget(path)

    def servers(self) -> list[Serving]:
        running = []
        for path in sorted(self._folder.glob("servers/*.json")):
            with suppress(OSError, ValueError, TypeError):
                if _is_locked(path.with_suffix(".lock")):
                    running.append(Serving(**json.loads(path.read_bytes())))
                else:
                    _forget(path)
        return running

    def connected(self) -> set[str]:
        return {login for server in self.servers() for login in server.connected}


def _lock(file: TextIO, *, own: bool) -> None:
    """Hold a server's lock, or try another's. Windows cannot serve, so it cannot tell."""
    if sys.platform == "win32":
        raise OSError
    import fcntl

    fcntl.flock(file, fcntl.LOCK_EX if own else fcntl.LOCK_SH | fcntl.LOCK_NB)


def _is_locked(path: Path) -> bool:
    with path.open() as lock:
        try:
            _lock(lock, own=False)
        except BlockingIOError:
            return True
    return False


def _forget(announcement: Path) -> None:
    announcement.unlink(missing_ok=True)
    announcement.with_suffix(".lock").unlink(missing_ok=True)

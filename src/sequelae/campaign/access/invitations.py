"""Who may join a shared table, and who is there now.

All of it lies beside the host key, outside the campaign file, so that no undo or restore revives an invitation.
"""

import hashlib
import json
import os
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from tempfile import NamedTemporaryFile

from sequelae import library
from sequelae.campaign.campaign import Campaign
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, _
from sequelae.store.loading import read_rulebook
from sequelae.text import clean, fold, shortened

LONGEST_KEYS = 32_000
_USER = re.compile(r"\w[\w.-]{0,31}")
_PRIVATE = re.compile(r"PRIVATE KEY|PuTTY-User-Key-File|b3BlbnNzaC1rZXktdjE")  # The last is "openssh-key-v1".

# AsyncSSH names obsolete algorithms as it is imported, which its cryptography library reports on the terminal.
warnings.filterwarnings("ignore", module=r"asyncssh\.")


@dataclass(frozen=True)
class Invitation:
    user: str
    keys: tuple[str, ...]
    """SHA-256 fingerprints, as `ssh-keygen -l` shows them."""
    gm: bool
    characters: tuple[int, ...]
    language: str = field(default="", compare=False)
    """Empty for the server's."""

    @property
    def login(self) -> str:
        """What goes before the @."""
        return fold(self.user)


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


def fingerprints(text: str) -> tuple[str, ...]:
    """Those of the public keys in a text. No refusal quotes it, since it may be a secret."""
    import asyncssh

    if _PRIVATE.search(text):
        message = _("That is a private key, which must stay with its owner. Use the public one, in the .pub file.")
        raise Refused(message, field="key")
    lines = [line for line in map(clean, text.splitlines()) if line and not line.startswith("#")]
    # PuTTY exports one key over several lines.
    entries = ["\n".join(lines)] if lines and lines[0].startswith("----") else lines
    if entries and len(text) <= LONGEST_KEYS:
        with suppress(ValueError):
            return tuple(dict.fromkeys(asyncssh.import_public_key(key.encode()).get_fingerprint() for key in entries))
    raise Refused(_("That is not a public key. One is a line that starts like “ssh-ed25519 AAAA”."), field="key")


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
        invitation = Invitation(clean(saved["user"]), tuple(saved["keys"]), saved["gm"] is True, characters, language)
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
    return invitation if invitation.login == path.stem else None


class Invitations:
    """One file for each guest, so that two GMs never overwrite each other's changes."""

    def __init__(self, campaign: Campaign) -> None:
        campaign.viewer.require_gm()
        self._views = campaign.views
        with campaign.views.now() as context:
            rulebook = read_rulebook(context.loader.connection)
        assert rulebook is not None
        # With the seed in it, a new campaign does not inherit the guests of one that had its file name.
        identity = os.fsencode(campaign.path.resolve()) + f"\0{rulebook.game}\0{rulebook.seed}".encode()
        self._folder = ssh_folder() / hashlib.sha256(identity).hexdigest()[:20]

    def _file(self, kind: str, name: str) -> Path:
        return self._folder / kind / f"{name}.json"

    def all(self) -> list[Invitation]:
        return [guest for path in sorted(self._folder.glob("guests/*.json")) if (guest := _read(path))]

    def find(self, user: str) -> Invitation | None:
        """`user` is whatever a stranger has sent."""
        return _read(self._file("guests", fold(user))) if _USER.fullmatch(fold(user)) else None

    def settings_path(self, guest: Invitation) -> Path:
        return self._file("settings", guest.login)

    def character_names(self, guest: Invitation) -> list[str]:
        found = []
        for character in guest.characters:
            with suppress(Refused):  # Their creation has been undone.
                found.append(self._views.character(character).name)
        return found

    def invite(
        self, user: str, key: str | None, *, gm: bool, characters: Sequence[Ref], language: str | None = None
    ) -> Invitation:
        """Let someone in, or change their invitation. With no `key` or no `language`, they keep theirs."""
        user = clean(user)
        former = self.find(user)
        keys = former.keys if former and key is None else fingerprints(key or "")
        if _PRIVATE.search(user) or not (_USER.fullmatch(user) and _USER.fullmatch(fold(user))):
            message = _("A user name has up to 32 letters, digits, dots or dashes, and starts with a letter or digit.")
            raise Refused(message, field="user")
        if gm == bool(characters):
            raise Refused(_("A guest is either a GM, or the player of at least one character."), field="characters")
        sheets = [self._views.character(ref) for ref in characters]
        if npc := next((sheet for sheet in sheets if sheet.npc), None):
            raise Refused(_("{name} is an NPC, whom no player can have.").format(name=npc.name), field="characters")
        ids = tuple(sorted({sheet.id for sheet in sheets}))
        invitation = Invitation(user, keys, gm, ids, former.language if former and language is None else language or "")
        with _explained():
            _write(self._file("guests", invitation.login), invitation)
        return invitation

    def revoke(self, user: str) -> Invitation:
        if (guest := self.find(user)) is None:
            known = ", ".join(other.user for other in self.all())
            hint = _("There are: {candidates}.").format(candidates=known) if known else ""
            raise Refused(f"{_('No guest is called “{name}”.').format(name=shortened(user))} {hint}".strip())
        with _explained():
            self._file("guests", guest.login).unlink(missing_ok=True)
            self.settings_path(guest).unlink(missing_ok=True)
        return guest

    @contextmanager
    def announcing(self) -> Iterator[Callable[[Serving], None]]:
        """For a server to say who is connected. Its lock lasts as long as its process, however that ends."""
        import fcntl

        path = self._file("servers", str(os.getpid()))
        private_folder(path.parent)

        def announce(serving: Serving) -> None:
            with suppress(OSError):  # Play goes on without the list.
                _write(path, serving)

        with path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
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


def _is_locked(path: Path) -> bool:
    import fcntl

    with path.open() as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def _forget(announcement: Path) -> None:
    announcement.unlink(missing_ok=True)
    announcement.with_suffix(".lock").unlink(missing_ok=True)

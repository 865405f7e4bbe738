"""Who may join a shared table, and who is there now.

All of it lies beside the host key, outside the campaign file, so that no undo or restore revives an invitation.
"""

import hashlib
import json
import os
import re
import shlex
import shutil
import socket
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from msgspec.structs import asdict

from sequelae import library
from sequelae.campaign.access.host import (
    Serving,
    explained,
    host_key,
    parse_address,
    private_folder,
    ssh_folder,
    write_private,
)
from sequelae.campaign.access.passphrases import hashed, is_hash
from sequelae.campaign.access.public_keys import PRIVATE_KEY, added_keys, fingerprints
from sequelae.campaign.campaign import Campaign
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, _, language, speaking
from sequelae.store.loading import read_rulebook
from sequelae.text import clean, fold, shortened, unmarked
from sequelae.value import Value, replace

_USER = re.compile(r"\w[\w.-]{0,31}")
_USUAL_PORT = 2222
_GM_SILENCE_SECONDS = 5


class Invitation(Value):
    user: str
    login: str
    """What goes before the @, and names the guest's files."""
    keys: tuple[str, ...]
    """SHA-256 fingerprints, as `ssh-keygen -l` shows them."""
    gm: bool
    characters: tuple[int, ...]
    language: str = ""
    """Empty for the server's."""
    passphrase: str = ""
    """Its salted hash. Empty if there is none, as for every GM."""

    def __repr__(self) -> str:
        """Leave out the passphrase's hash, which must not reach a log."""
        return f"Invitation(user={self.user!r}, gm={self.gm}, characters={self.characters})"

    def grants_the_same_as(self, other: "Invitation") -> bool:
        """Say whether two invitations let in the same person with the same rights, whatever their languages."""
        return replace(self, language=other.language) == other


def _read(path: Path) -> Invitation | None:
    """A file that cannot be understood lets nobody in."""
    try:
        saved = json.loads(path.read_bytes())
        language = saved["language"] if saved["language"] in LANGUAGES else ""
        characters = tuple(map(int, saved["characters"]))
        user, keys, gm = clean(saved["user"]), tuple(saved["keys"]), saved["gm"] is True
        secret = saved["passphrase"] if is_hash(saved.get("passphrase")) and not gm else ""
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
    return Invitation(user, path.stem, keys, gm, characters, language, secret) if path.stem in _logins(user) else None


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
        with explained():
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

    def own_keys_path(self, guest: Invitation) -> Path:
        """Where a player adds keys. It is named after what let them in, so that those keys never outlive that."""
        way_in = json.dumps([guest.keys, guest.passphrase, guest.gm]).encode()
        return self._file(f"keys/{guest.login}", hashlib.sha256(way_in).hexdigest()[:20])

    def keys(self, guest: Invitation) -> tuple[str, ...]:
        """Those that a GM gave, and those that the guest added."""
        return tuple(dict.fromkeys([*guest.keys, *added_keys(self.own_keys_path(guest))]))

    def invite(
        self,
        user: str,
        key: str | None,
        *,
        gm: bool,
        characters: Sequence[Ref] | None,
        language: str | None = None,
        passphrase: str | None = None,
    ) -> Invitation:
        """Let someone in, or change their invitation. They keep what is None; an empty `passphrase` withdraws it."""
        user = clean(user)
        former = self.find(user)
        kept = former or Invitation(user, fold(user), (), gm, ())
        keys = kept.keys if key is None else fingerprints(key)
        if PRIVATE_KEY.search(user) or not (_USER.fullmatch(user) and _USER.fullmatch(fold(user))):
            message = _("A user name has up to 32 letters, digits, dots or dashes, and starts with a letter or digit.")
            raise Refused(message, field="user")
        if gm and characters:
            raise Refused(_("A GM has every character already: choose none."), field="characters")
        if gm and (passphrase or not keys):
            raise Refused(_("A GM needs a public key, given by a GM. Passphrases are for players."), field="key")
        secret = hashed(passphrase) if passphrase else kept.passphrase if passphrase is None and not gm else ""
        if not (keys or secret):
            raise Refused(_("A guest needs a public key or a passphrase."), field="key")
        sheets = [self._views.character(ref) for ref in characters or ()]
        if npc := next((sheet for sheet in sheets if sheet.npc), None):
            raise Refused(_("{name} is an NPC, whom no player can have.").format(name=npc.name), field="characters")
        ids = kept.characters if characters is None else tuple(sorted({sheet.id for sheet in sheets}))
        guest = Invitation(user, kept.login, keys, gm, ids, kept.language if language is None else language, secret)
        if not former or self.own_keys_path(guest) != self.own_keys_path(former):
            shutil.rmtree(self.own_keys_path(guest).parent, ignore_errors=True)
        self._save(guest)
        return guest

    def _save(self, guest: Invitation) -> None:
        write_private(self._file("guests", guest.login), asdict(guest))

    def named(self, user: str) -> Invitation:
        if (guest := self.find(user)) is None:
            known = ", ".join(other.user for other in self.all())
            hint = _("There are: {candidates}.").format(candidates=known) if known else ""
            raise Refused(f"{_('No guest is called “{name}”.').format(name=shortened(user))} {hint}".strip())
        return guest

    def give_character(self, user: str, character: int) -> None:
        guest = self.named(user)
        self._save(replace(guest, characters=(*guest.characters, character)))

    def revoke(self, user: str) -> Invitation:
        guest = self.named(user)
        with explained():
            # Emptied and not removed, so that a list that is adopted later cannot bring the guest back.
            self._file("guests", guest.login).write_bytes(b"")
            self.settings_path(guest).unlink(missing_ok=True)
            shutil.rmtree(library.unsent_folder(self.settings_path(guest)), ignore_errors=True)
            shutil.rmtree(self.own_keys_path(guest).parent, ignore_errors=True)
        return guest

    def set_address(self, address: str) -> None:
        """What guests type, where that is not what the server listens on. An empty one is forgotten."""
        parse_address(address)
        write_private(self._file("address", "given"), address)

    def _address(self, name: str) -> dict[str, Any]:
        try:
            return parse_address(json.loads(self._file("address", name).read_bytes()))
        except (OSError, ValueError, TypeError, Refused):
            return {}

    def _known(self, server: Serving | None) -> dict[str, Any]:
        return {"port": _USUAL_PORT} | (asdict(server) if server else self._address("served")) | self._address("given")

    def serve_command(self, campaign: str) -> str:
        """What opens the table on the port that the messages give."""
        port = self._known(None)["port"]
        options = [] if port == _USUAL_PORT else ["--port", str(port)]
        return shlex.join(["sequelae", "serve", campaign, "--host", "0.0.0.0", *options])

    def destination(self, server: Serving | None = None) -> Serving:
        """Where guests are sent: the address that the GM gave, else the one that is or was last served."""
        known = self._known(server or next(iter(self.servers()), None))
        with explained():
            fingerprint = known.get("fingerprint") or host_key().get_fingerprint()
        return Serving(known.get("host") or socket.gethostname(), known["port"], fingerprint)

    def message(self, guest: Invitation, passphrase: str | None = None) -> str:
        """All that a guest needs to join, in their language, for the GM to send."""
        server, title = self.destination(), self._views.table(healed=False).title
        with speaking(guest.language or language()):
            lines = [
                _("You are invited to “{title}”. In a terminal, type:").format(title=title),
                "",
                server.command(guest.login),
                "",
                _("In a phone's SSH app: host {host}, port {port}, user {user}.").format(
                    host=server.host, port=server.port, user=guest.login
                ),
                _("The first time, accept only if you are shown this fingerprint:"),
                server.fingerprint,
            ]
            if passphrase:
                lines += ["", _("Your passphrase, when a password is asked for (keep it to yourself):"), passphrase]
        return "\n".join(lines)

    @contextmanager
    def announcing(self) -> Iterator[Callable[[Serving], None]]:
        """For a server to say who is connected. Its lock lasts as long as its process, however that ends."""
        path = self._file("servers", str(os.getpid()))
        private_folder(path.parent)

        def announce(serving: Serving) -> None:
            with suppress(Refused):  # Play goes on without the list.
                write_private(path, asdict(serving))
                write_private(self._file("address", "served"), serving.address)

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

    def show_gm(self) -> None:
        """A GM who plays beside the server is no guest of it, so their app says again and again that it is open."""
        with suppress(OSError):
            (self._folder / "gm").touch()

    def gm_is_there(self) -> bool:
        try:
            return time.time() - (self._folder / "gm").stat().st_mtime < _GM_SILENCE_SECONDS
        except OSError:
            return False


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

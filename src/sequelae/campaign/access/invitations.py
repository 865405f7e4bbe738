"""Who may join a shared table, and who is connected now.

These files lie beside the host key, outside the campaign file, so that no undo or restore revives an invitation.
"""

import hashlib
import hmac
import json
import re
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import asdict

from sequelae import library
from sequelae.campaign.access.addresses import Addresses, direct_url, parse_url
from sequelae.campaign.access.credentials import PRIVATE_KEY, added_keys, fingerprints, hashed, is_hash, link_hash
from sequelae.campaign.access.guest_folder import guest_folder
from sequelae.campaign.access.host import Serving, refusing_os_errors, write_private
from sequelae.campaign.access.message import link_lines, ssh_lines
from sequelae.campaign.access.servers import Servers
from sequelae.campaign.campaign import Campaign
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, _, language, speaking
from sequelae.store.loading import read_rulebook
from sequelae.text import clean, fold, shortened
from sequelae.value import Value, replace

_USER = re.compile(r"\w[\w.-]{0,31}")
_GM_SILENCE_SECONDS = 5


class Invitation(Value):
    """The right of one guest to join the table."""

    user: str
    login: str
    """The name that goes before the @ in the ssh command. The guest's files are named after it."""
    keys: tuple[str, ...]
    """The SHA-256 fingerprints of the guest's keys, as `ssh-keygen -l` shows them."""
    gm: bool
    characters: tuple[int, ...]
    language: str = ""
    """The guest's language, or an empty string for the server's."""
    passphrase: str = ""
    """The salted hash of the passphrase, or an empty string if there is none. A GM never has one."""
    link: str = ""
    """The hash of the secret in the guest's link, or an empty string if there is none. A GM never has one."""

    def __repr__(self) -> str:
        """Leave out the hashes, which must not reach a log."""
        return f"Invitation(user={self.user!r}, gm={self.gm}, characters={self.characters})"

    @property
    def uses_ssh(self) -> bool:
        """Whether a GM has given the guest a key or a passphrase."""
        return bool(self.keys or self.passphrase)

    def grants_the_same_as(self, other: "Invitation") -> bool:
        """Say whether two invitations let in the same person with the same rights, whatever their languages."""
        return replace(self, language=other.language) == other


def _read(path: Path) -> Invitation | None:
    """Return the invitation in a file, or None if the file is missing or damaged."""
    try:
        saved = json.loads(path.read_bytes())
        language = saved["language"] if saved["language"] in LANGUAGES else ""
        characters = tuple(map(int, saved["characters"]))
        user = clean(saved["user"])
        keys = tuple(saved["keys"])
        gm = saved["gm"] is True
        secret = saved["passphrase"] if is_hash(saved.get("passphrase")) and not gm else ""
        link = "" if gm else clean(saved.get("link", ""))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
    return Invitation(user, path.stem, keys, gm, characters, language, secret, link)


class Invitations:
    """A campaign's invitations. Each guest has a file, so that two GMs never overwrite each other's changes."""

    def __init__(self, campaign: Campaign) -> None:
        campaign.viewer.require_gm()
        self._views = campaign.views
        with campaign.views.now() as context:
            rulebook = read_rulebook(context.loader.connection)
        assert rulebook is not None
        self._folder = guest_folder(campaign.path, rulebook.game, rulebook.seed)
        self.addresses = Addresses(self._folder / "address")
        self.servers = Servers(self._folder / "servers", self.addresses)

    def _file(self, kind: str, name: str) -> Path:
        return self._folder / kind / f"{name}.json"

    def all(self) -> list[Invitation]:
        return [guest for path in sorted(self._folder.glob("guests/*.json")) if (guest := _read(path))]

    def find(self, user: str) -> Invitation | None:
        """Return the guest who has this login or this user name. The name is unchecked text from the network."""
        name = fold(user)
        if _USER.fullmatch(name) and (guest := _read(self._file("guests", name))):
            return guest
        return next((guest for guest in self.all() if name in (fold(guest.login), fold(guest.user))), None)

    def holder_of(self, link_secret: str) -> Invitation | None:
        """Return the player whose link has this secret. The secret is unchecked text from the network."""
        given = link_hash(link_secret).encode()
        return next((guest for guest in self.all() if hmac.compare_digest(guest.link.encode(), given)), None)

    def settings_path(self, guest: Invitation) -> Path:
        return self._file("settings", guest.login)

    def character_names(self, guest: Invitation) -> list[str]:
        found = []
        for character in guest.characters:
            with suppress(Refused):  # Their creation has been undone.
                found.append(self._views.character(character).name)
        return found

    def own_keys_path(self, guest: Invitation) -> Path:
        """Return the path of the file that lists the keys which a player has added.

        The file is named after the invitation's credentials, so the added keys stop working when the credentials
        change.
        """
        credentials = json.dumps([guest.keys, guest.passphrase, guest.gm]).encode()
        return self._file(f"keys/{guest.login}", hashlib.sha256(credentials).hexdigest()[:20])

    def keys(self, guest: Invitation) -> tuple[str, ...]:
        """Return the fingerprints of the keys that a GM gave, and of the keys that the guest added."""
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
        link_secret: str | None = None,
    ) -> Invitation:
        """Invite someone, or change their invitation.

        An argument that is None keeps its present value. An empty `passphrase` or `link_secret` withdraws it.
        """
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
        secret = kept.passphrase if passphrase is None and not gm else ""
        if passphrase:
            secret = hashed(passphrase)
        if gm and link_secret:
            raise Refused(_("Links are for players. A GM needs a public key."), field="link")
        link = kept.link if link_secret is None and not gm else ""
        if link_secret:
            link = link_hash(link_secret)
        if not (keys or secret or link):
            raise Refused(_("A guest needs a link, a public key or a passphrase."), field="key")
        sheets = [self._views.character(ref) for ref in characters or ()]
        if npc := next((sheet for sheet in sheets if sheet.npc), None):
            raise Refused(_("{name} is an NPC, whom no player can have.").format(name=npc.name), field="characters")
        ids = kept.characters if characters is None else tuple(sorted({sheet.id for sheet in sheets}))
        spoken = kept.language if language is None else language
        guest = Invitation(user, kept.login, keys, gm, ids, spoken, secret, link)
        if not former or self.own_keys_path(guest) != self.own_keys_path(former):
            shutil.rmtree(self.own_keys_path(guest).parent, ignore_errors=True)
        self._save(guest)
        return guest

    def _save(self, guest: Invitation) -> None:
        write_private(self._file("guests", guest.login), asdict(guest))

    def named(self, user: str) -> Invitation:
        """Return the guest who has this name, or refuse the name."""
        if (guest := self.find(user)) is None:
            known = ", ".join(other.user for other in self.all())
            hint = _("There are: {candidates}.").format(candidates=known) if known else ""
            raise Refused(f"{_('No guest is called “{name}”.').format(name=shortened(user))} {hint}".strip())
        return guest

    def give_character(self, user: str, character: int) -> None:
        guest = self.named(user)
        self._save(replace(guest, characters=(*guest.characters, character)))

    def revoke(self, user: str) -> Invitation:
        """Withdraw an invitation, and delete the guest's settings, unsent notes and added keys."""
        guest = self.named(user)
        with refusing_os_errors():
            # The file is emptied and not removed, so that migrating an older folder cannot bring the guest back.
            self._file("guests", guest.login).write_bytes(b"")
            self.settings_path(guest).unlink(missing_ok=True)
            shutil.rmtree(library.unsent_folder(self.settings_path(guest)), ignore_errors=True)
            shutil.rmtree(self.own_keys_path(guest).parent, ignore_errors=True)
        return guest

    def public_url(self) -> str | None:
        """Return the address of the proxy or the tunnel that the GM set for links, or None. It has no final slash."""
        return self.addresses.url() or None

    def destination(self, address: str | None = None) -> Serving:
        """Return where guests will find the table. `address` stands in for the one that the GM set."""
        return self.addresses.destination(next(iter(self.servers.running()), None), address)

    def link_base(self, address: str | None = None, url: str | None = None) -> str:
        """Return what links begin with, and refuse plain HTTP to a public address.

        `address` and `url` stand in for those that the GM set, so that new ones can be checked before they are saved.
        """
        base = self.addresses.url() if url is None else parse_url(url)
        return base or direct_url(self.destination(address))

    def link(self, secret: str) -> str:
        """Return the link that has this secret. The secret is in the fragment, which browsers put in no request."""
        return f"{self.link_base()}/#{secret}"

    def caveat(self, guest: Invitation) -> str:
        """Return a warning that the guest may not be able to reach the address in their message, or an empty string."""
        if self.addresses.url() and not guest.uses_ssh:
            return ""
        return self.destination().caveat

    def message(self, guest: Invitation, passphrase: str | None = None, link: str | None = None) -> str:
        """Return the message that the GM sends to a guest, in the guest's language. It says how to join."""
        title = self._views.table(healed=False).title
        parts = []
        with speaking(guest.language or language()):
            if link or not guest.uses_ssh:
                parts.append(link_lines(title, link))
            if guest.uses_ssh:
                parts.append(ssh_lines(title, guest.login, self.destination(), passphrase))
        return "\n\n".join("\n".join(lines) for lines in parts)

    def has_players(self) -> bool:
        """Say whether anyone but a GM is invited."""
        return any(not guest.gm for guest in self.all())

    def has_links(self) -> bool:
        """Say whether any player holds a link."""
        return any(guest.link for guest in self.all())

    def connected(self) -> set[str]:
        """Return the logins of the guests who are connected."""
        return {login for server in self.servers.running() for login in server.connected}

    def show_gm(self) -> None:
        """Record that a GM's app is open. The app calls this repeatedly, because the server cannot see it."""
        with suppress(OSError):
            (self._folder / "gm").touch()

    def gm_is_there(self) -> bool:
        """Say whether a GM's app has called `show_gm` in the last few seconds."""
        try:
            return time.time() - (self._folder / "gm").stat().st_mtime < _GM_SILENCE_SECONDS
        except OSError:
            return False

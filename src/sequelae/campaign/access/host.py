"""The machine that serves: its private folder, its key, and the address at which guests reach it."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING

from sequelae import library
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import clean, shortened
from sequelae.value import Value

if TYPE_CHECKING:
    import asyncssh

_ADDRESS = re.compile(r"(?:(\w[\w.-]{0,252})|\[([0-9a-fA-F:.]{2,45})\])(?::([0-9]{1,5}))?")


class Serving(Value):
    """A server on the campaign."""

    host: str
    port: int
    fingerprint: str
    connected: Sequence[str] = ()
    """A login for each connection."""

    def command(self, login: str) -> str:
        return f"ssh -p {self.port} {login}@{self.host}"

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def local(self) -> bool:
        return self.host in ("127.0.0.1", "::1", "localhost")

    @property
    def caveat(self) -> str:
        """Why a guest may not reach this address, if that can be told from here."""
        if self.local:
            return _("“{host}” works only on this machine.").format(host=self.host)
        if not {".", ":"} & set(self.host):
            return _("“{host}” works only on this network, at best.").format(host=self.host)
        return ""


def parse_address(text: str) -> dict[str, str | int]:
    """The `host` and the `port` of HOST[:PORT], as far as it gives them."""
    if not (text := clean(text)):
        return {}
    with suppress(ValueError):
        text = f"[{IPv6Address(text)}]"
    found = _ADDRESS.fullmatch(text)
    host, port = (found[1] or found[2], found[3]) if found else ("", None)
    if host in ("", "0.0.0.0", "::") or (port and not 0 < int(port) < 2**16):
        message = _("“{text}” is not an address that guests can type, such as 192.168.1.20 or table.example:2222.")
        raise Refused(message.format(text=shortened(text)), field="address")
    return {"host": host, "port": int(port)} if port else {"host": host}


def ssh_folder() -> Path:
    return library.home().absolute() / "ssh"


def private_folder(path: Path) -> Path:
    """Make a folder in `ssh_folder`, which only its owner may enter."""
    library.make_private_folder(ssh_folder())
    ssh_folder().chmod(library.PRIVATE_FOLDER)
    library.make_private_folder(path)
    return path


@contextmanager
def _private_draft(path: Path, content: bytes) -> Iterator[Path]:
    """A whole file beside `path`, for its owner's eyes only, to be moved there."""
    with NamedTemporaryFile(dir=private_folder(path.parent), suffix=".part", delete=False) as file:
        draft = Path(file.name)
        try:
            file.write(content)
            file.close()
            yield draft
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def explained() -> Iterator[None]:
    """A guest may be reading, so the message names no file."""
    try:
        yield
    except OSError as error:
        raise Refused(_("The invitations cannot be changed: {reason}.").format(reason=error.strerror)) from error


def write_private(path: Path, value: object) -> None:
    with explained(), _private_draft(path, json.dumps(value, indent=2).encode()) as draft:
        draft.replace(path)


def host_key() -> "asyncssh.SSHKey":
    """One for all of this user's campaigns, made on first use."""
    import asyncssh

    path = ssh_folder() / "host_key"
    if not path.exists():
        new = asyncssh.generate_private_key("ssh-ed25519").export_private_key()
        with _private_draft(path, new) as draft, suppress(FileExistsError):  # Another process has just made one.
            os.link(draft, path)
    path.chmod(library.PRIVATE_FILE)
    try:
        return asyncssh.read_private_key(path)
    except ValueError:
        message = _("The host key {path} is damaged. Delete it to get a new one, of which players will be warned.")
        raise Refused(message.format(path=path.relative_to(ssh_folder().parent))) from None

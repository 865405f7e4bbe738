"""The computer that hosts a shared campaign: its private folder, its SSH host key and its address."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING

from sequelae import library
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.value import Value

if TYPE_CHECKING:
    import asyncssh


class Serving(Value):
    """A server that shares the campaign, or the address at which guests will find one."""

    host: str
    port: int | None
    """The port for SSH, or None if that way in is closed."""
    fingerprint: str
    connected: Sequence[str] = ()
    """The login of each guest who is connected, once for each connection."""
    web_port: int | None = None
    """The port for links, or None if that way in is closed."""

    def command(self, login: str) -> str:
        """Return the ssh command that a guest types."""
        return f"ssh -p {self.port} {login}@{self.host}"

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def local(self) -> bool:
        return self.host in ("127.0.0.1", "::1", "localhost")

    @property
    def caveat(self) -> str:
        """A warning that guests may not be able to reach this address, or an empty string."""
        if self.local:
            return _("“{host}” works only on this machine.").format(host=self.host)
        if not {".", ":"} & set(self.host):
            return _("“{host}” works only on this network, at best.").format(host=self.host)
        return ""


def ssh_folder() -> Path:
    """Return the folder of the host key, the invitations and the log of guests."""
    return library.home().absolute() / "ssh"


def private_folder(path: Path) -> Path:
    """Make a folder in `ssh_folder`, which only its owner may enter."""
    library.make_private_folder(ssh_folder())
    ssh_folder().chmod(library.PRIVATE_FOLDER)
    library.make_private_folder(path)
    return path


@contextmanager
def _private_draft(path: Path, content: bytes) -> Iterator[Path]:
    """Write a private temporary file beside `path`, and yield it so that the caller can move it into place."""
    with NamedTemporaryFile(dir=private_folder(path.parent), suffix=".part", delete=False) as file:
        draft = Path(file.name)
        try:
            file.write(content)
            file.close()
            yield draft
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def refusing_os_errors() -> Iterator[None]:
    """Turn an `OSError` into a refusal. The message names no file, because a guest may read it."""
    try:
        yield
    except OSError as error:
        raise Refused(_("The invitations cannot be changed: {reason}.").format(reason=error.strerror)) from error


def write_private(path: Path, value: object) -> None:
    """Replace a private file with a value as JSON, in one step."""
    with refusing_os_errors(), _private_draft(path, json.dumps(value, indent=2).encode()) as draft:
        draft.replace(path)


def host_key() -> "asyncssh.SSHKey":
    """Return the host key that all the campaigns of this user share, and generate it on first use."""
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

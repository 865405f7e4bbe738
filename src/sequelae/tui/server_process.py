"""The server that the app starts when the GM opens the table."""

import asyncio
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from sequelae.errors import Refused
from sequelae.i18n import _, language
from sequelae.text import harmless

_SECONDS_TO_OPEN = 60
_SECONDS_TO_CLOSE = 8


class ServerProcess:
    """A child process that runs `sequelae serve` until its standard input is closed.

    The system closes that input when the app ends, so the server never outlives an app that was killed.
    """

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    async def open(self, campaign: Path, options: Sequence[str]) -> None:
        """Start `serve` with these options, and wait until it listens. If it cannot, refuse with its reason."""
        self.close()
        command = [sys.executable, "-P", "-m", "sequelae", "serve", str(campaign.resolve())]
        with TemporaryFile() as errors:
            self._process = subprocess.Popen(
                [*command, *options, "--until-eof", "--json", f"--lang={language()}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                start_new_session=True,
            )
            assert self._process.stdout
            with suppress(TimeoutError):
                if await asyncio.wait_for(asyncio.to_thread(self._process.stdout.readline), _SECONDS_TO_OPEN):
                    return
            await asyncio.to_thread(self.close)
            errors.seek(0)
            complaints = errors.read().decode(errors="replace").splitlines()
        raise Refused(harmless(complaints[-1]) if complaints else _("The server did not start."))

    def close(self) -> None:
        """Stop the server if there is one, and wait until it has seen its guests out."""
        process = self._process
        self._process = None
        if process is None:
            return
        with process:
            assert process.stdin
            process.stdin.close()
            try:
                process.wait(_SECONDS_TO_CLOSE)
            except subprocess.TimeoutExpired:
                process.kill()

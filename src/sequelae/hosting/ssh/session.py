"""One guest's terminal, relayed to their own process."""

import asyncio
from contextlib import suppress

import asyncssh

from sequelae.hosting.input_filters import InputLimiter, SizeReportFilter, TooMuchInput
from sequelae.hosting.processes import REFUSED, ProcessPool
from sequelae.hosting.seats import Connection
from sequelae.hosting.ssh.process import GuestProcess, colour_environment
from sequelae.i18n import _, asked_language, speaking

# Turns off what the app turns on: synchronised output, the mouse, focus and size reports, bracketed paste, the hidden
# cursor, unwrapped lines and the second screen.
RESTORE_TERMINAL = (
    b"\x18\x1b[?2026l\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l\x1b[?1004l\x1b[?2048l\x1b[?2004l"
    b"\x1b[0m\x1b[?25h\x1b[?7h\x1b[?1049l"
)
_EXIT_SECONDS = 2
_DISMISSED = 1


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, connection: Connection, processes: ProcessPool[GuestProcess]) -> None:
        self._processes = processes
        self._connection = connection
        self._process: GuestProcess | None = None
        self._limiter = InputLimiter()
        self._size_reports = SizeReportFilter()
        self._drawn = False
        self._closed = False
        self.opened = False
        """Whether the session's SSH channel is open. A guest can be dismissed just before the channel opens."""

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        self.opened = True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accept a request to run a command, only so that `session_started` can refuse it with an explanation."""
        return True

    def session_started(self) -> None:
        connection = self._connection
        channel = self._channel
        sent = {
            name.decode(errors="replace"): value.decode(errors="replace")
            for name, value in channel.get_environment_bytes().items()
        }
        connection.language = asked_language(sent) or connection.language
        terminal = channel.get_terminal_type()
        with speaking(connection.language):
            if channel.get_command() is not None:
                self.dismiss(_("This is a game table: it runs no command. Connect without one."))
            elif terminal in (None, "dumb"):
                self.dismiss(_("The table needs a full-screen terminal: connect from one, with ssh -t."))
            elif process := connection.take_seat(self._processes):
                self._process = process
                process.resize(*channel.get_terminal_size()[:2])
                process.start(
                    connection.config(colour_environment(terminal or "", sent)), self._show, self._process_ended
                )

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._process:
            self._process.resize(width, height)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        try:
            if self._process:
                self._process.send(self._size_reports.filter(self._limiter.admit(data)))
        except TooMuchInput:
            with speaking(self._connection.language):
                self.dismiss(_("Your terminal sent too much at once. Connect again."))

    def eof_received(self) -> bool:
        """End the session, since the guest could never quit an app that has no keyboard."""
        if self._process:
            self.dismiss("")
        return True

    def pause_writing(self) -> None:
        if self._process:
            self._process.pause_output()

    def resume_writing(self) -> None:
        if self._process:
            self._process.resume_output()

    def connection_lost(self, exc: Exception | None) -> None:
        self._closed = True
        self._end_process()
        self._connection.leave()

    def _show(self, data: bytes) -> None:
        self._drawn = True
        with suppress(BrokenPipeError):
            self._channel.write(data)

    def _end_process(self, grace_seconds: float = 0) -> "asyncio.Future[int] | None":
        process = self._process
        self._process = None
        return process.end(grace_seconds) if process else None

    def _process_ended(self) -> None:
        if ending := self._end_process(_EXIT_SECONDS):
            ending.add_done_callback(lambda code: self._process_exited(code.result()))

    def _process_exited(self, code: int) -> None:
        if code in (0, REFUSED):
            self._close(code)
        else:
            self._connection.report_crash()

    def dismiss(self, reason: str) -> None:
        """End the guest's process, restore their terminal, and print the reason for the dismissal."""
        self._end_process()
        if not self._closed:
            line = f"{reason}\r\n".encode() if reason else b""
            if self._drawn:  # On one stream, or the line could land on the screen that is being left.
                self._show(RESTORE_TERMINAL + line)
            else:
                with suppress(BrokenPipeError):
                    self._channel.write_stderr(line)
            self._close(_DISMISSED)

    def _close(self, code: int) -> None:
        self._closed = True
        self._channel.exit(code)
        self._connection.leave()

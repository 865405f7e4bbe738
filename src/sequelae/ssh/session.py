"""One guest's terminal, relayed to their own process."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING

import asyncssh

from sequelae.i18n import _, asked_language, speaking
from sequelae.ssh.child import REFUSED, Child, log_path
from sequelae.ssh.intake import Flooded, Intake
from sequelae.ssh.orders import colour_environment
from sequelae.ssh.size_reports import SizeReportFilter

if TYPE_CHECKING:
    from sequelae.ssh.server import Visit

# Turns off what the app turns on: synchronised output, the mouse, focus and size reports, bracketed paste, the hidden
# cursor, unwrapped lines and the second screen.
RESTORE_TERMINAL = (
    b"\x18\x1b[?2026l\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l\x1b[?1004l\x1b[?2048l\x1b[?2004l"
    b"\x1b[0m\x1b[?25h\x1b[?7h\x1b[?1049l"
)
_EXIT_SECONDS = 2
_DISMISSED = 1


class Session(asyncssh.SSHServerSession[bytes]):
    def __init__(self, visit: "Visit") -> None:
        self._visit = visit
        self._child: Child | None = None
        self._intake = Intake()
        self._size_reports = SizeReportFilter()
        self._drawn = self._over = False
        self.opened = False
        """Its channel comes a turn of the loop after it is made, and its guest can be dismissed in between."""

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel, self.opened = chan, True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Accepted only so that the refusal can be given in words."""
        return True

    def session_started(self) -> None:
        visit, channel = self._visit, self._channel
        sent = {
            name.decode(errors="replace"): value.decode(errors="replace")
            for name, value in channel.get_environment_bytes().items()
        }
        visit.language = asked_language(sent) or visit.language
        terminal = channel.get_terminal_type()
        with speaking(visit.language):
            if channel.get_command() is not None:
                self.dismiss(_("This is a game table: it runs no command. Connect without one."))
            elif terminal in (None, "dumb"):
                self.dismiss(_("The table needs a full-screen terminal: connect from one, with ssh -t."))
            elif child := visit.sit_down():
                self._child = child
                child.resize(*channel.get_terminal_size()[:2])
                child.start(visit.orders(colour_environment(terminal or "", sent)), self._show, self._child_ended)

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._child:
            self._child.resize(width, height)

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        try:
            if self._child:
                self._child.send(self._size_reports.filter(self._intake.admit(data)))
        except Flooded:
            with speaking(self._visit.language):
                self.dismiss(_("Your terminal sent too much at once. Connect again."))

    def eof_received(self) -> bool:
        """With no keyboard left, the app could never be quit."""
        if self._child:
            self.dismiss("")
        return True

    def pause_writing(self) -> None:
        if self._child:
            self._child.pause_output()

    def resume_writing(self) -> None:
        if self._child:
            self._child.resume_output()

    def connection_lost(self, exc: Exception | None) -> None:
        self._over = True
        self._end_child()
        self._visit.leave()

    def _show(self, data: bytes) -> None:
        self._drawn = True
        with suppress(BrokenPipeError):
            self._channel.write(data)

    def _end_child(self, patience: float = 0) -> "asyncio.Future[int] | None":
        child, self._child = self._child, None
        return child.end(patience) if child else None

    def _child_ended(self) -> None:
        if ending := self._end_child(_EXIT_SECONDS):
            ending.add_done_callback(lambda code: self._child_exited(code.result()))

    def _child_exited(self, code: int) -> None:
        if code in (0, REFUSED):
            self._close(code)
            return
        message = _("The app of {user} has crashed. Details: {path}")
        self._visit.report(message.format(user=self._visit.user, path=log_path()))
        with speaking(self._visit.language):
            self.dismiss(_("Sequelae has crashed. Every action that you confirmed is saved."))

    def dismiss(self, reason: str) -> None:
        """Give the guest their terminal back, and say why."""
        self._end_child()
        if not self._over:
            line = f"{reason}\r\n".encode() if reason else b""
            if self._drawn:  # On one stream, or the line could land on the screen that is being left.
                self._show(RESTORE_TERMINAL + line)
            else:
                with suppress(BrokenPipeError):
                    self._channel.write_stderr(line)
            self._close(_DISMISSED)

    def _close(self, code: int) -> None:
        self._over = True
        self._channel.exit(code)
        self._visit.leave()

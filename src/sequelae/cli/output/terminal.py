"""Writing to standard output and standard error. Control characters in users' text never reach the terminal."""

import io
import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TextIO

from rich.console import Console

from sequelae import qr
from sequelae.cli.output.reply import Json, Line, Reply
from sequelae.errors import Refused
from sequelae.i18n import _

_OBEYED = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOURS = {"good": "green", "bad": "yellow", "grave": "bold red", "heading": "bold", "faint": "dim", "qr": qr.COLOURS}


class OutputLost(Exception):
    """Raised when a reply cannot be written. The command itself has already taken effect."""


def prepare() -> None:
    """Use UTF-8 for files and pipes, and for a terminal that reports ASCII, which only means its locale is unset."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            own = stream.isatty() and stream.encoding != "ascii"
            stream.reconfigure(encoding=None if own else "utf-8", errors="replace")


def arguments() -> list[str]:
    """Return the process's arguments, read as UTF-8 if the locale is unset."""
    if sys.getfilesystemencoding() == "ascii":
        return [os.fsencode(word).decode(errors="replace") for word in sys.argv[1:]]
    return sys.argv[1:]


def is_interactive() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def deliver(reply: Reply) -> None:
    """Print a reply and its warnings, and then raise its failure as a refusal."""
    if reply.as_json and reply.value is not None:
        _write(sys.stdout, [Line(_json_text(reply.value), wraps=False)])
    else:
        _write(sys.stdout, reply.lines)
    for warning in reply.warnings:
        complain(warning)
    if reply.failure:
        raise Refused(reply.failure)


def complain(message: str) -> None:
    """Print a message on standard error."""
    with suppress(OutputLost):  # There is nowhere left to say it.
        _write(sys.stderr, [Line(message, wraps=False)])


def _json_text(value: Json) -> str:
    # On Windows, programs read a pipe in the local code page: only escapes reach them whole.
    encoding = (sys.stdout and sys.stdout.encoding) or "utf-8"
    is_unicode = sys.platform != "win32" and encoding.lower().startswith("utf")
    return _OBEYED.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=not is_unicode))


def _write(stream: TextIO | None, lines: Iterable[Line]) -> None:
    if stream is None:
        return
    width = max(40, shutil.get_terminal_size().columns) if stream.isatty() else None
    coloured = stream.isatty() and not os.environ.get("NO_COLOR")
    console = Console(file=stream)  # It also colours Windows' classic console, which obeys no escape sequence.
    try:
        for line in lines:
            colour = _COLOURS.get(line.style) if coloured else None
            for row in _rows(line, width):
                if colour:
                    console.out(row, style=colour, highlight=False)
                else:
                    stream.write(f"{row}\n")
        stream.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        message = _("The command was done, but its reply could not be written: {reason}.")
        raise OutputLost(message.format(reason=error.strerror)) from error


def _rows(line: Line, width: int | None) -> Iterator[str]:
    for paragraph in line.text.split("\n"):
        text = " " * line.indent + _OBEYED.sub("\ufffd", paragraph)
        if width and line.wraps and len(text) > width:
            yield from textwrap.wrap(
                text, width, subsequent_indent=" " * (line.indent + line.hang), break_on_hyphens=False
            )
        else:
            yield text

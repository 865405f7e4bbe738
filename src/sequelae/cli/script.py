"""Scripts: a command a line, quoted as in a shell."""

import io
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import BinaryIO

from sequelae.cli.call import Invocation
from sequelae.cli.dispatch import execute
from sequelae.cli.output.reply import Reply
from sequelae.errors import Refused
from sequelae.i18n import _, language

LONGEST_LINE = 100_000
"""In bytes: room for the longest note, in any alphabet."""


def _at_line(number: int, message: str) -> str:
    return _("Line {number}: {message}").format(number=number, message=message)


@contextmanager
def _line(number: int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(_at_line(number, str(refusal)), field=refusal.field) from refusal


def split(line: str) -> list[str] | None:
    """The words before any comment; None if a last backslash says that the command goes on."""
    stream = io.StringIO(line)
    lexer = shlex.shlex(stream, posix=True)
    # shlex would start a comment in the middle of a word, as in `Unit#7`.
    lexer.whitespace_split, lexer.commenters = True, ""
    words = []
    try:
        while not line[stream.tell() :].lstrip().startswith("#") and (word := lexer.get_token()) is not None:
            words.append(word)
    except ValueError:
        if getattr(lexer, "state", None) == "\\":
            return None
        raise Refused(_("A quote is not closed. Put double quotes round a word that has an apostrophe.")) from None
    return words


def _decoded(raw: bytes) -> str:
    try:
        text = raw.decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refused(_("This is not UTF-8 text: save the script as UTF-8."))
    return text


def _commands(source: BinaryIO) -> Iterator[tuple[int, list[str]]]:
    """Each command with the number of its first line, as soon as it has been read, so that a bot can converse."""
    text, size, first = "", 0, 1
    for number, raw in enumerate(iter(lambda: source.readline(LONGEST_LINE + 1), b""), start=1):
        with _line(first):
            if (size := size + len(raw)) > LONGEST_LINE:
                raise Refused(_("A command takes at most {limit} bytes.").format(limit=LONGEST_LINE))
            text += _decoded(raw)
            words = split(text)
        if words is None:
            text = text[:-1]
            continue
        if words:
            yield first, words
        text, size, first = "", 0, number + 1
    if text:
        raise Refused(_at_line(first, _("The script ends in the middle of a command.")))


def run_script(invocation: Invocation, source: BinaryIO, *, as_json: bool = False) -> Iterator[Reply]:
    """The reply to each command, up to the first refusal."""
    for number, words in _commands(source):
        with _line(number):
            reply = execute(invocation, words, language(), as_json=as_json)
        warnings = [_at_line(number, warning) for warning in reply.warnings]
        yield replace(reply, warnings=warnings, failure=reply.failure and _at_line(number, reply.failure))
    invocation.open()  # An empty script is no excuse for a campaign that does not exist.

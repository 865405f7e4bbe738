"""Reading and running scripts, which have one command on each line and use a shell's quoting rules."""

import io
import re
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from sequelae.cli.call import Invocation
from sequelae.cli.dispatch import execute
from sequelae.cli.output.reply import Reply
from sequelae.decoding import decode
from sequelae.errors import Refused
from sequelae.exchange import files
from sequelae.i18n import _, language
from sequelae.text import visible
from sequelae.value import replace

LONGEST_LINE = 100_000
"""The limit of one command, in bytes. It leaves room for the longest note, in any alphabet."""
_LARGEST_MEGABYTES = 50
_NO_BREAK_SPACES = "\u00a0\u2007\u202f"
_TYPESET = re.compile(r"(?:[\w-]+=)?([“«‘]|[–—](?=\w))")
# The backslashes of `saves\x` and `\\nas\share`, which a shell would drop. The group is an escaped one.
_IN_A_PATH = re.compile(r"""(?<![^\s"=])\\\\(?=[\w.-]+\\\w)|(\\\\)|\\(?=[\w.])""")


def _at_line(number: int, message: str) -> str:
    return _("Line {number}: {message}").format(number=number, message=message)


@contextmanager
def _line(number: int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(_at_line(number, str(refusal)), field=refusal.field) from refusal


def split(line: str) -> list[str] | None:
    """Return the words of a line without its comment, or None if a final backslash continues the command."""
    line = _IN_A_PATH.sub(lambda found: found[1] or "\0" * len(found[0]), line)
    stream = io.StringIO(line)
    lexer = shlex.shlex(stream, posix=True)
    # shlex would start a comment in the middle of a word, as in `Unit#7`.
    lexer.whitespace_split = True
    lexer.commenters = ""
    lexer.whitespace += _NO_BREAK_SPACES
    words = []
    try:
        while not (rest := line[stream.tell() :].lstrip()).startswith("#") and (word := lexer.get_token()) is not None:
            if typeset := _TYPESET.match(rest):
                message = _('{sign} comes from a word processor. Write " for a quote, and -- before an option.')
                raise Refused(message.format(sign=typeset[1]))
            words.append(word.replace("\0", "\\"))
    except ValueError:
        if getattr(lexer, "state", None) == "\\":
            return None
        raise Refused(_("A quote is not closed. Put double quotes round a word that has an apostrophe.")) from None
    return words


def _streamed(source: TextIO) -> TextIO:
    """Make a stream read UTF-8. Its encoding cannot be detected, because each line is answered as it arrives."""
    if isinstance(source, io.TextIOWrapper):
        source.reconfigure(encoding="utf-8", errors="surrogateescape", newline=None)
    return source


@contextmanager
def opened(path: Path | None, encoding: str | None = None) -> Iterator[TextIO]:
    """Open a script, whatever its line endings. With no path, read standard input."""

    if path is None:
        if sys.stdin is None:
            raise Refused(_("There is no standard input to read."))
        yield _streamed(sys.stdin)
    elif path.is_file():
        text = decode(files.read(path, _LARGEST_MEGABYTES), encoding)
        yield io.StringIO(text, newline=None)
    else:
        with path.open(encoding="utf-8") as pipe:
            yield _streamed(pipe)


def _commands(source: TextIO) -> Iterator[tuple[int, list[str]]]:
    """Yield each command with its first line number as soon as it is read, so that a bot can await each reply."""
    text = ""
    size = 0
    first = 1
    for number, line in enumerate(iter(lambda: source.readline(LONGEST_LINE + 1), ""), start=1):
        with _line(first):
            if (size := size + len(line.encode(errors="replace"))) > LONGEST_LINE:
                raise Refused(_("A command takes at most {limit} bytes.").format(limit=LONGEST_LINE))
            if re.search("[\0\udc80-\udcff]", line):
                raise Refused(_("This is not UTF-8 text: save the script as UTF-8."))
            text += visible(line).rstrip()
            words = split(text)
        if words is None:
            text = text[:-1]
            continue
        if words:
            yield first, words
        text = ""
        size = 0
        first = number + 1
    if text:
        raise Refused(_at_line(first, _("The script ends in the middle of a command.")))


def run_script(invocation: Invocation, source: TextIO, *, as_json: bool = False) -> Iterator[Reply]:
    """Run a script, and yield the reply to each command. Stop at the first refusal."""
    for number, words in _commands(source):
        with _line(number):
            reply = execute(invocation, words, language(), as_json=as_json)
        warnings = [_at_line(number, warning) for warning in reply.warnings]
        yield replace(reply, warnings=warnings, failure=reply.failure and _at_line(number, reply.failure))
    invocation.open()  # Refuse a campaign that does not exist, even if the script is empty.

"""The command line. To add a command, write it in a module of `commands/`."""

import gc
import os
from collections.abc import Sequence

from sequelae import signals
from sequelae.cli.parser import COMPLETION_VARIABLE
from sequelae.errors import Refused

OUTPUT_LOST = 1
REFUSED = 2
# What a shell reports for SIGINT and SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(words: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit code."""
    if words is None:
        # Imports make many objects and no garbage: not collecting saves a fifth of the start.
        gc.set_threshold(500_000)
        os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every installed package.
        signals.on_stop(signals.unwind)
    try:
        return _run(words)
    except signals.Stopped as stopped:
        return stopped.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(words: Sequence[str] | None) -> int:
    # Imported here, so that Ctrl+C is quiet from the first moment.
    from sequelae.cli import dispatch, screen
    from sequelae.cli.output import terminal
    from sequelae.i18n import locale_language, speaking

    terminal.prepare()
    if instruction := os.environ.get(COMPLETION_VARIABLE):
        from sequelae.cli.commands import TOPICS
        from sequelae.cli.parser.completion import complete

        with speaking(locale_language()):
            return complete(TOPICS, instruction)
    words = terminal.arguments() if words is None else words
    try:
        with speaking(dispatch.language_asked(words) or locale_language()):
            if not screen.open_app_at_once(words):
                _command(words, locale_language())
    except Refused as refusal:
        terminal.complain(str(refusal))
        return REFUSED
    except terminal.OutputLost as loss:
        if isinstance(loss.__cause__, BrokenPipeError):
            return PIPE_CLOSED
        terminal.complain(str(loss))
        return OUTPUT_LOST
    return 0


def _command(words: Sequence[str], language: str) -> None:
    from sequelae.cli import dispatch, screen
    from sequelae.cli.call import Invocation
    from sequelae.cli.commands import TOPICS
    from sequelae.cli.output import terminal

    with Invocation(TOPICS, show_progress=terminal.complain) as invocation:
        reply = dispatch.execute(invocation, words, language)
        if reply.opens_app:
            screen.open_app(invocation)
        terminal.deliver(reply)

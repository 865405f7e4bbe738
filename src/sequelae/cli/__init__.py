"""The command line. To add a command, write it in a module of `commands/`."""

from collections.abc import Sequence

from sequelae import collector, signals

INTERRUPTED = 130
"""The exit code that a shell reports for SIGINT."""


def main(words: Sequence[str] | None = None) -> int:
    """Run a command line, by default the process's own, and return its exit code."""
    if words is None:
        signals.on_stop(signals.unwind)
        collector.pause()
    try:
        # The import is inside the `try`, so that Ctrl+C prints no traceback while the program loads.
        from sequelae.cli import program

        collector.resume()
        return program.run(words)
    except signals.Stopped as stopped:
        return stopped.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED

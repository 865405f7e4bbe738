"""From the words of one command to its reply."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise, takewhile

from sequelae.cli.call import Call, Invocation
from sequelae.cli.diagnosis import refuse_if_damaged
from sequelae.cli.output.reply import Reply
from sequelae.cli.output.terminal import OutputLost
from sequelae.cli.parser import tree
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, _, speaking
from sequelae.text import fold, shortened
from sequelae.value import replace


def language_asked(words: Sequence[str]) -> str | None:
    """Read ahead of the parser, whose own errors are in that language."""
    options = list(takewhile(lambda word: word != "--", words))
    spelt = [f"--lang={word}" if before == "--lang" else word for before, word in pairwise(["", *options])]
    codes = [fold(word.removeprefix("--lang=")) for word in spelt if word.startswith("--lang=")]
    return next((code for code in reversed(codes) if code in LANGUAGES), None)


@contextmanager
def explained(invocation: Invocation) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        name = shortened(str(error.filename or invocation.name), 200)
        message = _("“{name}” cannot be used: {reason}.")
        raise Refused(message.format(name=name, reason=error.strerror or error)) from error
    except (Refused, OutputLost):
        raise
    except Exception:
        if invocation.found:
            refuse_if_damaged(invocation.found)
        raise


def execute(invocation: Invocation, words: Sequence[str], language: str, *, as_json: bool = False) -> Reply:
    """`language` and `as_json` hold unless the words say otherwise."""

    call = Call(invocation, as_json)
    with speaking(language_asked(words) or language), explained(invocation):
        command = tree.root(invocation.commands, scripted=invocation.scripted)
        try:
            with command.make_context(tree.PROGRAM, list(words), obj=call) as context:
                reply: Reply = command.invoke(context)
        except tree.Answered as answered:
            if invocation.scripted:
                raise Refused(_("A script cannot ask for help, completion or the version.")) from None
            return replace(answered.reply, as_json="--json" in words)
    return replace(reply, as_json=call.as_json)

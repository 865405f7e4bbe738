"""Running the words of one command, and turning its failures into refusals."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise, takewhile
from pathlib import Path

from sequelae.campaign import Campaign
from sequelae.cli.call import Call, Invocation
from sequelae.cli.output.reply import Reply
from sequelae.cli.output.terminal import OutputLost
from sequelae.cli.parser import tree
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, _, speaking
from sequelae.text import fold, shortened
from sequelae.value import replace


def language_asked(words: Sequence[str]) -> str | None:
    """Return the language that `--lang` asks for. It is read before parsing, because usage errors are worded in it."""
    options = list(takewhile(lambda word: word != "--", words))
    spelt = [f"--lang={word}" if before == "--lang" else word for before, word in pairwise(["", *options])]
    codes = [fold(word.removeprefix("--lang=")) for word in spelt if word.startswith("--lang=")]
    return next((code for code in reversed(codes) if code in LANGUAGES), None)


def refuse_if_damaged(path: Path) -> None:
    """Refuse a campaign file that is damaged. SQLite has no checksums, so a bad byte can show up as any error."""

    if not path.is_file():
        return
    try:
        with Campaign.open(path) as campaign:
            faults = campaign.check()
    except Refused:
        raise
    except Exception as error:
        faults = [f"{type(error).__name__}: {error}"]
    if faults:
        message = _("{path} is damaged ({detail}). Go back to a backup.")
        raise Refused(message.format(path=shortened(str(path), 300), detail=shortened(faults[0], 120)))


@contextmanager
def explained(invocation: Invocation) -> Iterator[None]:
    """Turn a system error, or an error that a damaged file has caused, into a refusal."""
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
    """Run one command and return its reply. The words may override `language` and `as_json`."""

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

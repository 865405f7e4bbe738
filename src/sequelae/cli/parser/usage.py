"""Help and usage errors. Typer has them in English only, so they are worded here."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

from typer import _click
from typer._click import exceptions
from typer.core import TyperArgument, TyperGroup, TyperOption

from sequelae.cli.output.reply import Line, section
from sequelae.cli.registry import Topic
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import shortened

_WIDEST = 100
_WIDEST_TERM = 24


def _chain(context: _click.Context) -> list[_click.Context]:
    return [*(_chain(context.parent) if context.parent else []), context]


def _arguments(context: _click.Context) -> list[TyperArgument]:
    return [parameter for parameter in context.command.params if isinstance(parameter, TyperArgument)]


def _options(context: _click.Context) -> list[TyperOption]:
    return [parameter for parameter in context.command.params if isinstance(parameter, TyperOption)]


def _term(parameter: _click.Parameter) -> str:
    if isinstance(parameter, TyperOption):
        return f"{', '.join(parameter.opts)} {parameter.metavar or ''}".strip()
    term = f"{parameter.metavar}{'...' if parameter.nargs == -1 else ''}"
    return term if parameter.required else f"[{term}]"


def _words(context: _click.Context) -> list[str]:
    return [word for step in _chain(context) for word in (step.info_name or "", *map(_term, _arguments(step)))]


def _usage(context: _click.Context) -> str:
    required = [_term(option) for option in _options(context) if option.required]
    rest = "COMMAND ..." if isinstance(context.command, TyperGroup) else "[OPTIONS]"
    return _("Usage: {words}").format(words=" ".join([*_words(context), *required, rest]))


def _glossary(rows: Iterable[tuple[str, str]], column: int | None = None) -> list[Line]:
    entries = list(rows)
    column = column or max((len(term) for term, _text in entries if len(term) <= _WIDEST_TERM), default=0)
    room = max(30, min(_WIDEST, shutil.get_terminal_size().columns) - column - 4)
    lines = []
    for term, text in entries:
        wrapped = [""] * (len(term) > column) + textwrap.wrap(text, room, break_on_hyphens=False)
        lines += [f"{'' if number else term:{column}}  {row}".rstrip() for number, row in enumerate(wrapped)]
    return [Line(line, indent=2, wraps=False) for line in lines]


def _summary(help: str | None) -> str:
    """The first sentence."""
    return (help or "").partition(". ")[0].removesuffix(".") + "."


def help_lines(context: _click.Context, topics: Sequence[Topic]) -> list[Line]:
    command = context.command
    lines = [Line(_usage(context), "heading"), Line(), Line(command.help or "")]
    column = max((len(name) for topic in topics for name in topic.commands), default=0)
    for topic in topics:
        rows = [(name, _summary(_(declared.help))) for name, declared in topic.commands.items()]
        lines += section(_(topic.help), _glossary(rows, column))
    if isinstance(command, TyperGroup) and not topics:
        verbs = {name: command.get_command(context, name) for name in command.list_commands(context)}
        lines += section(_("Commands"), _glossary((name, _summary(verb.help)) for name, verb in verbs.items() if verb))
    arguments = [argument for step in _chain(context) for argument in _arguments(step)]
    lines += section(_("Arguments"), _glossary((item.metavar or "", item.help or "") for item in arguments))
    lines += section(_("Options"), _glossary((_term(item), item.help or "") for item in _options(context)))
    if topics:
        lines += [Line(), Line(_("Each command has its own help, such as: sequelae hit --help"))]
    return lines


def _misuse(context: _click.Context, *sentences: str) -> Refused:
    words = [step.info_name or "" for step in _chain(context)]
    hint = _("For help: {command} --help").format(command=" ".join(words[:2]))
    return Refused(" ".join(filter(None, sentences)) + f"\n{_usage(context)}\n{hint}")


def _suggestion(word: str, known: Sequence[str]) -> str:
    close = get_close_matches(shortened(word), known, n=3, cutoff=0.65)
    return _("Did you mean {candidates}?").format(candidates=", ".join(close)) if close else ""


def unknown_command(context: _click.Context, word: str, known: Sequence[str]) -> Refused:
    listed = _("There are: {candidates}.").format(candidates=", ".join(known)) if context.parent else ""
    message = _("There is no command “{name}”.").format(name=shortened(word))
    return _misuse(context, message, listed or _suggestion(word, known))


def missing_verb(context: _click.Context, known: Sequence[str]) -> Refused:
    listed = _("There are: {candidates}.").format(candidates=", ".join(known))
    return _misuse(context, _("A command is missing."), listed)


def extra_words(context: _click.Context) -> Refused:
    message = _("“{text}” is one word too many. Put quotes round anything that holds a space.")
    return _misuse(context, message.format(text=shortened(context.args[0])))


def refuse_repeats(context: _click.Context, words: Sequence[str]) -> None:
    """The parser would keep the last value, and `--covers head --covers trunk` would leave the head bare."""
    _values, _rest, given = context.command.make_parser(context).parse_args(list(words))
    for option in _options(context):
        if not option.multiple and not option.is_flag and given.count(option) > 1:
            raise _misuse(context, _("{field} is given twice.").format(field=option.opts[0]))


@contextmanager
def worded(context: _click.Context) -> Iterator[None]:
    """Turn the parser's errors into refusals in the reader's language."""
    try:
        yield
    except exceptions.UsageError as error:
        raise _misuse(context, *_cause(context, error)) from None


def _cause(context: _click.Context, error: exceptions.UsageError) -> list[str]:
    options = {name: option for option in _options(context) for name in option.opts}
    if isinstance(error, exceptions.NoSuchOption):
        name = error.option_name
        if name[1:].isdigit():
            return [_("A negative number is of no use here.")]
        return [_("There is no option {name}.").format(name=shortened(name)), _suggestion(name, list(options))]
    if isinstance(error, exceptions.BadOptionUsage):
        message = _("{name} takes no value.") if options[error.option_name].is_flag else _("{name} needs a value.")
        return [message.format(name=error.option_name)]
    if isinstance(error, exceptions.MissingParameter) and isinstance(error.param, TyperArgument | TyperOption):
        return [_("{name} is missing: {help}").format(name=_term(error.param), help=error.param.help)]
    return [_("These words make no command.")]

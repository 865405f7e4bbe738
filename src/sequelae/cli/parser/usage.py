"""Help and usage errors. Click words them in English only, so this module words them in the reader's language."""

import shutil
import textwrap
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from sequelae.cli.output.reply import Line, section
from sequelae.cli.registry import Command, Parameter, by_word
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import shortened
from sequelae.value import Value

_WIDEST_LINE = 100
_WIDEST_TERM = 24


class Usage(Value):
    """What may be typed at one level of a command line: the program, a group of verbs, or a command."""

    word: str
    help: str
    parameters: tuple[Parameter, ...]
    parent: "Usage | None" = None
    commands: tuple[Command, ...] = ()
    """The commands that can follow the program or a group."""
    variants: tuple[tuple[str, str], ...] = ()
    """The forms that a command takes in the various games: how each is typed, and a translated sentence about it."""

    @property
    def levels(self) -> list["Usage"]:
        """The program's level, and each level from there down to this one."""
        return [*(self.parent.levels if self.parent else []), self]

    @property
    def arguments(self) -> list[Parameter]:
        return [parameter for parameter in self.parameters if parameter.kind == "argument"]

    @property
    def options(self) -> list[Parameter]:
        """The options and the flags."""
        return [parameter for parameter in self.parameters if parameter.kind != "argument"]

    @property
    def next_words(self) -> dict[str, list[Command]]:
        """The words that can come next, each with the commands that it leads to."""
        return by_word(self.commands, len(self.levels) - 1)

    @property
    def synopsis(self) -> list[str]:
        """The words and the arguments that lead to this level, such as `sequelae session CAMPAIGN start [TITLE]`."""
        return [word for level in self.levels for word in (level.word, *map(term, level.arguments))]

    def help_of(self, word: str) -> str:
        """Return the English help of the subcommand or group that is named `word`."""
        commands = self.next_words[word]
        if len(commands[0].words) == len(self.levels):
            return commands[0].help
        return next(command.group_help for command in commands if command.group_help)


def term(parameter: Parameter) -> str:
    """Return a parameter as the help writes it, such as `--by NAME` or `[TITLE]`."""
    if parameter.kind != "argument":
        return f"{', '.join(parameter.spellings)} {parameter.metavar}".strip()
    written = f"{parameter.metavar}..." if parameter.repeated else parameter.metavar
    return written if parameter.required else f"[{written}]"


def _usage_line(usage: Usage) -> str:
    required = [term(option) for option in usage.options if option.required]
    rest = "COMMAND ..." if usage.commands else "[OPTIONS]"
    return _("Usage: {words}").format(words=" ".join([*usage.synopsis, *required, rest]))


def _glossary(rows: Iterable[tuple[str, str]], column: int | None = None) -> list[Line]:
    """Lay out terms and their explanations in two columns. A term that is too wide gets a line of its own."""
    entries = list(rows)
    column = column or max((len(name) for name, _text in entries if len(name) <= _WIDEST_TERM), default=0)
    room = max(30, min(_WIDEST_LINE, shutil.get_terminal_size().columns) - column - 4)
    lines = []
    for name, text in entries:
        wrapped = textwrap.wrap(text, room, break_on_hyphens=False)
        if len(name) > column:
            wrapped.insert(0, "")
        lines += [f"{'' if number else name:{column}}  {row}".rstrip() for number, row in enumerate(wrapped)]
    return [Line(line, indent=2, wraps=False) for line in lines]


def _first_sentence(help: str) -> str:
    return help.partition(". ")[0].removesuffix(".") + "."


def _command_lines(usage: Usage) -> list[Line]:
    """List the verbs of a group, or the program's commands by topic."""
    sections: dict[str, list[tuple[str, str]]] = {}
    for word, commands in usage.next_words.items():
        heading = _("Commands") if usage.parent else _(commands[0].topic)
        sections.setdefault(heading, []).append((word, _first_sentence(_(usage.help_of(word)))))
    column = max(map(len, usage.next_words), default=0)
    return [line for heading, rows in sections.items() for line in section(heading, _glossary(rows, column))]


def help_lines(usage: Usage) -> list[Line]:
    """Return the answer to `--help`."""
    lines = [Line(_usage_line(usage), "heading"), Line(), Line(_(usage.help)), *_command_lines(usage)]
    arguments = [argument for level in usage.levels for argument in level.arguments]
    lines += section(_("Arguments"), _glossary((argument.metavar, argument.explanation) for argument in arguments))
    lines += section(_("Actions of each game"), _glossary(usage.variants))
    lines += section(_("Options"), _glossary((term(option), option.explanation) for option in usage.options))
    if usage.parent is None:
        lines += [Line(), Line(_("Each command has its own help, such as: sequelae hit --help"))]
    return lines


def misuse(usage: Usage, *sentences: str) -> Refused:
    """Return a refusal made of the given sentences, the usage line and the way to get help."""
    command = " ".join(level.word for level in usage.levels[:2])
    hint = _("For help: {command} --help").format(command=command)
    return Refused(" ".join(filter(None, sentences)) + f"\n{_usage_line(usage)}\n{hint}")


def _suggestion(word: str, known: Sequence[str]) -> str:
    close = get_close_matches(shortened(word), known, n=3, cutoff=0.65)
    return _("Did you mean {candidates}?").format(candidates=", ".join(close)) if close else ""


def _verb_list(usage: Usage) -> str:
    return _("There are: {candidates}.").format(candidates=", ".join(usage.next_words))


def unknown_command(usage: Usage, word: str) -> Refused:
    message = _("There is no command “{name}”.").format(name=shortened(word))
    return misuse(usage, message, _verb_list(usage) if usage.parent else _suggestion(word, list(usage.next_words)))


def missing_verb(usage: Usage) -> Refused:
    return misuse(usage, _("A command is missing."), _verb_list(usage))


def extra_word(usage: Usage, word: str) -> Refused:
    message = _("“{text}” is one word too many. Put quotes round anything that holds a space.")
    return misuse(usage, message.format(text=shortened(word)))


def repeated_option(usage: Usage, option: Parameter) -> Refused:
    return misuse(usage, _("{field} is given twice.").format(field=option.spellings[0]))


def missing_parameter(usage: Usage, parameter: Parameter) -> Refused:
    return misuse(usage, _("{name} is missing: {help}").format(name=term(parameter), help=parameter.explanation))


def unknown_option(usage: Usage, spelling: str) -> Refused:
    if spelling[1:].isdigit():
        return misuse(usage, _("A negative number is of no use here."))
    known = [known for option in usage.options for known in option.spellings]
    return misuse(usage, _("There is no option {name}.").format(name=shortened(spelling)), _suggestion(spelling, known))


def misused_option(usage: Usage, spelling: str) -> Refused:
    """Return the refusal of a flag that was given a value, or of an option that was given none."""
    is_flag = any(option.kind == "flag" and spelling in option.spellings for option in usage.options)
    message = _("{name} takes no value.") if is_flag else _("{name} needs a value.")
    return misuse(usage, message.format(name=spelling))

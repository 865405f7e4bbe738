"""Commands as plain data, and the decorator that makes a command out of a function."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Literal, TypeVar, get_args

from sequelae.cli.output.reply import Reply
from sequelae.i18n import _
from sequelae.rules.fields import Field
from sequelae.rules.game import Game
from sequelae.value import Value, replace

Function = TypeVar("Function", bound=Callable[..., Reply])

Completer = Callable[[str], Iterable[str]]
"""A function that is given the CAMPAIGN that has been typed, and returns the words that a shell may offer."""

GameOptions = Callable[[type[Game]], Iterable[Field]]
"""A function that returns the fields that a game adds to a command. Each game refuses the fields of the others."""

ParameterValue = str | bool | list[str] | None
"""A parameter as a command receives it: text as it was typed, whether a flag was given, or repeated text."""


class Parameter(Value):
    """An argument, an option or a flag of a command."""

    kind: Literal["argument", "option", "flag"]
    help: str
    """The explanation in English. The help translates it."""
    name: str = ""
    """The keyword by which the command's function receives the value."""
    spellings: tuple[str, ...] = ()
    """The ways to type an option or a flag, such as `--help` and `-h`."""
    metavar: str = ""
    """The word that stands for the value in the help, such as `NAME`."""
    required: bool = False
    repeated: bool = False
    """Whether the parameter takes several values, which the function receives as a list."""
    default: str | None = None
    """The value of an argument or an option that is left out, even a repeated one."""
    completer: Completer | None = None
    choices: Callable[[], Iterable[str]] | None = None
    """A function that returns the words to list after the help. Only the help calls it."""

    @property
    def explanation(self) -> str:
        """The help, in the reader's language."""
        if self.choices is None:
            return _(self.help)
        listed = _("There are: {candidates}.").format(candidates=", ".join(sorted(self.choices())))
        return f"{_(self.help)} {listed}"


class Command(Value):
    """A command of the command line. The parser adds CAMPAIGN, `--json`, `--lang` and `--help` to its parameters."""

    words: tuple[str, ...]
    """The command's name, such as `("hit",)`, or its group and its verb, such as `("session", "start")`."""
    topic: str
    """The heading under which the help lists the command. Topics appear in the order of their first commands."""
    help: str
    read_parameters: Callable[[], tuple[Parameter, ...]]
    """A function that works out the parameters. That is slow, and a run needs those of one command only."""
    function: Callable[..., Reply]
    """The function to run. It receives the `Call`, and then each parameter by its name."""
    read_options: Callable[[], GameOptions | None]
    rolls: bool = True
    """Whether the command takes `--roll`. Any action may need dice, because a character may start to wake after it."""
    scriptable: bool = True
    group_help: str = ""
    """The help of the command's group. Only one command of a group has to give it."""
    variants: Callable[[type[Game]], Iterable[tuple[str, str]]] | None = None
    """A function that lists the forms that the command takes in a game: how each is typed, and its help."""

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self.read_parameters()

    @property
    def options(self) -> GameOptions | None:
        """The options that games add to the command. Their values arrive in `Call.options`."""
        return self.read_options()


def by_word(commands: Sequence[Command], position: int) -> dict[str, list[Command]]:
    """Group commands by their first word (position 0) or by their verb (position 1), keeping their order."""
    groups: dict[str, list[Command]] = {}
    for command in commands:
        groups.setdefault(command.words[position], []).append(command)
    return groups


@cache
def parameters_of(function: Callable[..., Reply]) -> tuple[Parameter, ...]:
    """Return the parameters that a function declares after its `Call`, each as `Annotated[type, Parameter]`."""
    parameters = []
    for declared in list(inspect.signature(function).parameters.values())[1:]:
        value_type, parameter = get_args(declared.annotation)
        parameters.append(
            replace(
                parameter,
                name=declared.name,
                required=declared.default is inspect.Parameter.empty,
                repeated=value_type in (list[str], list[str] | None),
                default=declared.default if isinstance(declared.default, str) else None,
            )
        )
    return tuple(parameters)


@dataclass
class Topic:
    """A collector of the hand-written commands that the help lists under one heading."""

    heading: str
    commands: list[Command] = field(default_factory=list)
    group_words: tuple[str, ...] = ()
    group_help: str = ""

    def group(self, word: str, help: str) -> "Topic":
        """Return a collector for verbs under one word, as in `session CAMPAIGN start`. The default verb is `list`."""
        return Topic(self.heading, self.commands, (word,), help)

    def command(
        self, name: str, help: str, options: GameOptions | None = None, *, rolls: bool = True, scriptable: bool = True
    ) -> Callable[[Function], Function]:
        """Return a decorator that adds a function to this topic as a `Command`."""

        def register(function: Function) -> Function:
            command = Command(
                words=(*self.group_words, name),
                topic=self.heading,
                help=help,
                read_parameters=partial(parameters_of, function),
                function=function,
                read_options=lambda: options,
                rolls=rolls,
                scriptable=scriptable,
                group_help=self.group_help,
            )
            self.commands.append(command)
            return function

        return register

"""How commands are declared: a function that takes a `Call` and Typer parameters, and returns a `Reply`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from sequelae.cli.output.reply import Reply
from sequelae.cli.parameters import GameOptions

Function = TypeVar("Function", bound=Callable[..., Reply])


@dataclass(eq=False)
class Command:
    help: str
    function: Callable[..., Reply]
    options: GameOptions | None
    rolls: bool
    scriptable: bool


@dataclass(eq=False)
class Group:
    """Commands under one word, as in `session CAMPAIGN start`. A `list` among them is the default."""

    help: str
    commands: dict[str, "Command | Group"] = field(default_factory=dict)

    def command(
        self, name: str, help: str, options: GameOptions | None = None, *, rolls: bool = True, scriptable: bool = True
    ) -> Callable[[Function], Function]:
        """Register a command. It gains CAMPAIGN, `--json`, `--lang`, the game's `options` and `--roll`.

        Values arrive as typed, so parameters are text or flags. Any action may roll, since someone can start to wake
        after it: `rolls=False` is for commands that do none.
        """

        def register(function: Function) -> Function:
            self.commands[name] = Command(help, function, options, rolls, scriptable)
            return function

        return register


class Topic(Group):
    """Commands under one heading of the help."""

    def group(self, name: str, help: str) -> Group:
        self.commands[name] = group = Group(help)
        return group

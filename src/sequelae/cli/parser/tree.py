"""The declared commands as a tree of Click commands."""

from collections.abc import Sequence
from functools import cache

import click
from click.shell_completion import CompletionItem

from sequelae import __version__
from sequelae.cli.call import Call, assignments
from sequelae.cli.output.reply import Line, Reply
from sequelae.cli.parameters import among, argument, campaign_names, flag, from_campaign, option
from sequelae.cli.parser import completion, game_options, usage
from sequelae.cli.parser.usage import Usage
from sequelae.cli.registry import Command, Parameter, ParameterValue
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, N_, _, language
from sequelae.rules.fields import ChoiceField
from sequelae.rules.game import Game
from sequelae.rules.vocabulary import CORE_PURPOSES
from sequelae.value import replace

PROGRAM = "sequelae"
_ABOUT = N_("A campaign manager for role-playing games in which wounds last. With no command, it opens the app.")
_DEFAULT_VERB = "list"
_LANGUAGE_FIELD = ChoiceField("lang", "--lang", choices={code: code for code in LANGUAGES})
_SHELL_FIELD = ChoiceField(
    "shell", "--completion", required=True, choices={shell: shell for shell in completion.SHELLS}
)

# The parameters that the parser adds. Their names start with an underscore, so that they never clash with a command's.
_CAMPAIGN = replace(
    argument("CAMPAIGN", N_("A campaign file, or the name of one in your campaign folder."), campaign_names),
    name="_campaign",
    required=True,
)
_JSON = replace(flag("--json", N_("Print one JSON value, on one line.")), name="_json")
_LANGUAGE = replace(
    option("--lang", "en|fr", N_("The language; by default the locale's."), among(LANGUAGES)), name="_language"
)
_HELP = Parameter("flag", N_("Show this help."), name="_help", spellings=("--help", "-h"))
_VERSION = replace(flag("--version", N_("Show the version.")), name="_version")
_COMPLETION = replace(
    option(
        "--completion",
        "SHELL",
        N_("Print the script that completes commands in bash, zsh, fish or pwsh."),
        among(completion.SHELLS),
    ),
    name="_completion",
)
_SET = replace(
    option("--set", "KEY=VALUE", N_("Any other option of the campaign's game. Repeatable.")), name="_set", repeated=True
)
_ROLLS = replace(
    option(
        "--roll",
        "PURPOSE=V[,V...]",
        N_("Dice rolled at the table, like damage=6,2. Repeatable. The app rolls the rest."),
        from_campaign(
            lambda campaign: (f"{purpose}=" for purpose in {**CORE_PURPOSES, **campaign.game.words.purposes})
        ),
    ),
    name="_rolls",
    repeated=True,
)
_COMMON = (_JSON, _LANGUAGE, _HELP)


class Answered(Exception):
    """Raised when an option such as `--help` has produced the reply, so that the command must not run."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def _typed_campaign(context: click.Context) -> str:
    """Return the CAMPAIGN of a command line that is being completed, or an empty string."""
    name = context.params.get(_CAMPAIGN.name) or (context.parent and context.parent.params.get(_CAMPAIGN.name))
    # Click leaves the arguments unread while an option waits for its value.
    return name or next(iter(context.args), "")


def _click_parameter(parameter: Parameter) -> click.Parameter:
    """Return Click's form of a parameter. Click only collects the values, and `_Level` checks them."""

    def complete(context: click.Context, _parameter: click.Parameter, incomplete: str) -> list[str]:
        words = parameter.completer(_typed_campaign(context)) if parameter.completer else ()
        return [word for word in words if word.startswith(incomplete)]

    if parameter.kind == "argument":
        count = -1 if parameter.repeated else 1
        return click.Argument([parameter.name], required=False, nargs=count, shell_complete=complete)
    names = [*parameter.spellings, parameter.name]
    if parameter.kind == "flag":
        return click.Option(names, is_flag=True, help=_(parameter.help))
    # Otherwise Click would keep the last value, and `--covers head --covers trunk` would leave the head bare.
    return click.Option(names, multiple=True, help=_(parameter.help), shell_complete=complete)


def _texts(context: click.Context, parameter: Parameter) -> list[str]:
    """Return every value that was typed for an argument or an option."""
    typed = context.params.get(parameter.name)
    return [typed] if isinstance(typed, str) else list(typed or ())


def _single(context: click.Context, parameter: Parameter) -> str | bool | None:
    """Return the value of a parameter that is not repeated."""
    if parameter.kind == "flag":
        return bool(context.params.get(parameter.name))
    return next(reversed(_texts(context, parameter)), parameter.default)


def _value(context: click.Context, parameter: Parameter) -> ParameterValue:
    if parameter.repeated:
        return _texts(context, parameter) or parameter.default
    return _single(context, parameter)


class _Level(click.Command):
    """The base class of the Click commands for the program, for a group and for a single command.

    It reads the common options, and replaces Click's usage errors with translated ones.
    """

    def __init__(self, declared: Usage) -> None:
        parameters = [_click_parameter(parameter) for parameter in declared.parameters]
        super().__init__(declared.word, params=parameters, help=_(declared.help), add_help_option=False)
        self.usage = declared

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            rest = super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            raise usage.unknown_option(self.usage, error.option_name) from None
        except click.BadOptionUsage as error:
            raise usage.misused_option(self.usage, error.option_name) from None
        except click.UsageError:
            raise usage.misuse(self.usage, _("These words make no command.")) from None
        if not ctx.resilient_parsing:
            self._check(ctx)
            self._read_common_options(ctx)
        return rest

    def _check(self, context: click.Context) -> None:
        for parameter in self.usage.options:
            given_twice = parameter.kind == "option" and len(_texts(context, parameter)) > 1
            # Before the command's name the last value wins, so that a user can override a shell alias.
            if given_twice and not parameter.repeated and not self.usage.commands:
                raise usage.repeated_option(self.usage, parameter)
        if _single(context, _HELP):
            raise Answered(Reply(lines=usage.help_lines(self.usage)))
        for parameter in (*self.usage.arguments, *self.usage.options):
            if parameter.required and not _texts(context, parameter):
                raise usage.missing_parameter(self.usage, parameter)

    def _read_common_options(self, context: click.Context) -> None:
        call: Call = context.obj
        call.language = _LANGUAGE_FIELD.parse(_single(context, _LANGUAGE)) or call.language
        call.as_json |= bool(_single(context, _JSON))
        for name in _texts(context, _CAMPAIGN):
            call.invocation.name = name

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem[str]]:
        """Offer what Click offers, except the options that have been given and cannot be repeated."""
        used = [option for option in self.usage.options if not option.repeated and _single(ctx, option)]
        spellings = {spelling for option in used for spelling in option.spellings}
        return [item for item in super().shell_complete(ctx, incomplete) if item.value not in spellings]


class _Leaf(_Level):
    """A command that runs a function."""

    allow_extra_args = True  # `invoke` refuses them, in the reader's language.

    def __init__(
        self, command: Command, parent: Usage, campaign: Sequence[Parameter], games: Sequence[type[Game]]
    ) -> None:
        """The command takes the options of the given games."""
        self.command = command
        self.game_parameters = game_options.parameters(command.options, games) if command.options else []
        parameters = [*campaign, *command.parameters, *self.game_parameters]
        if command.options:
            parameters.append(_SET)
        if command.rolls:
            parameters.append(_ROLLS)
        variants = game_options.variants(command, games)
        super().__init__(Usage(command.words[-1], command.help, (*parameters, *_COMMON), parent, variants=variants))

    def knows(self, words: Sequence[str]) -> bool:
        """Return whether the command takes every long option among these words."""
        spellings = {spelling for parameter in self.usage.options for spelling in parameter.spellings}
        return all(word.partition("=")[0] in spellings for word in words if word.startswith("--"))

    def invoke(self, ctx: click.Context) -> Reply:
        call: Call = ctx.obj
        if ctx.args:
            raise usage.extra_word(self.usage, ctx.args[0])
        if call.invocation.scripted and not self.command.scriptable:
            raise Refused(_("A script cannot use “{name}”.").format(name=self.name))
        game_values = {
            parameter.name.removeprefix(game_options.PREFIX): _single(ctx, parameter)
            for parameter in self.game_parameters
        }
        call.options = assignments(_texts(ctx, _SET), **game_values)
        call.rolls = _texts(ctx, _ROLLS)
        values = {parameter.name: _value(ctx, parameter) for parameter in self.command.parameters}
        return self.command.function(call, **values)


class _Branch(_Level, click.Group):
    """A level that has subcommands: the program or a group. Each subcommand is built when it is first needed."""

    def __init__(self, declared: Usage, campaign: Sequence[Parameter] = ()) -> None:
        """`campaign` holds the CAMPAIGN argument, if the next level takes it."""
        super().__init__(declared)
        self.campaign = campaign
        self.next_words = declared.next_words
        self._narrow_leaves: dict[tuple[tuple[str, ...], tuple[type[Game], ...]], _Leaf] = {}
        self.invoke_without_command = True
        self.no_args_is_help = False
        self.callback = click.pass_context(self.run)

    def run(self, context: click.Context, /, **_values: object) -> Reply | None:
        """Handle a command line that names no subcommand. Click also calls this before it parses a subcommand."""
        raise NotImplementedError

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.next_words)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.next_words and cmd_name not in self.commands:
            self.add_command(self._build(cmd_name))
        return self.commands.get(cmd_name)

    def _build(self, word: str) -> click.Command:
        commands = self.next_words[word]
        if len(commands[0].words) == len(self.usage.levels):
            games = game_options.every_game() if commands[0].options else ()
            return _Leaf(commands[0], self.usage, self.campaign, games)
        parameters = (*self.campaign, *_COMMON)
        return _Verbs(Usage(word, self.usage.help_of(word), parameters, self.usage, tuple(commands)))

    def _leaf_for(self, command: Command, *games: type[Game]) -> _Leaf:
        key = (command.words, games)
        if key not in self._narrow_leaves:
            self._narrow_leaves[key] = _Leaf(command, self.usage, self.campaign, games)
        return self._narrow_leaves[key]

    def _narrow_leaf(self, call: Call, word: str, rest: Sequence[str]) -> _Leaf | None:
        """Return a command with only the options of the campaign's game, so that no other game is imported.

        Return None if the words call for the options of every game: to show the help, or to say whose an option is.
        """
        command = self.next_words[word][0]
        is_leaf = len(command.words) == len(self.usage.levels)
        if not (is_leaf and command.options) or set(rest) & set(_HELP.spellings):
            return None
        if (leaf := self._leaf_for(command)).knows(rest):
            return leaf
        if self.campaign:
            if rest[0].startswith("-"):
                return None
            call.invocation.name = rest[0]
        try:
            leaf = self._leaf_for(command, type(call.campaign.game))
        except Refused:
            return None
        return leaf if leaf.knows(rest) else None

    def _leaf_to_complete(self, context: click.Context, word: str, rest: Sequence[str]) -> _Leaf | None:
        """Return a command with only the options of the game of the campaign that is typed, if it can be opened."""
        commands = self.next_words.get(word)
        if not (commands and commands[0].options and len(commands[0].words) == len(self.usage.levels)):
            return None
        name = next(iter(rest), "") if self.campaign else _typed_campaign(context)
        games = from_campaign(lambda campaign: [type(campaign.game)])(name)
        return self._leaf_for(commands[0], *games) if games else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word, *rest = args
        if ctx.resilient_parsing:
            leaf = self._leaf_to_complete(ctx, word, rest)
        elif word in self.next_words:
            leaf = self._narrow_leaf(ctx.obj, word, rest)
        else:
            raise usage.unknown_command(self.usage, word)
        return (word, leaf, rest) if leaf else super().resolve_command(ctx, args)


class _Verbs(_Branch):
    """A group of verbs, such as `session`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Move the options that lie between CAMPAIGN and the verb to the front, where Click takes a group's options."""
        options: list[str] = []
        campaign: list[str] = []
        rest = list(args)
        while rest and rest[0] != "--" and (rest[0].startswith("-") or len(campaign) < len(self.usage.arguments)):
            length = 2 if rest[0] in _LANGUAGE.spellings else 1
            (options if rest[0].startswith("-") else campaign).extend(rest[:length])
            del rest[:length]
        return super().parse_args(ctx, [*options, *campaign, *rest])

    def run(self, context: click.Context, /, **_values: object) -> Reply | None:
        if context.invoked_subcommand:
            return None
        if _DEFAULT_VERB not in self.next_words:
            raise usage.missing_verb(self.usage)
        (command,) = self.next_words[_DEFAULT_VERB]
        return command.function(context.obj)


class _Program(_Branch):
    """The top level, which opens the app when it is given no command."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        rest = super().parse_args(ctx, args)
        if ctx.resilient_parsing:
            return rest
        if _single(ctx, _VERSION):
            raise Answered(Reply({"version": __version__}, [Line(f"{PROGRAM} {__version__}")]))
        for shell in _texts(ctx, _COMPLETION):
            script = completion.script(self, PROGRAM, _SHELL_FIELD.require(shell))
            raise Answered(Reply(lines=[Line(script, wraps=False)]))
        return rest

    def run(self, context: click.Context, /, **_values: object) -> Reply | None:
        if context.invoked_subcommand:
            return None
        call: Call = context.obj
        if call.invocation.scripted:
            raise Refused(_("A command is missing."))
        return Reply(opens_app=True)


def root(commands: Sequence[Command], *, scripted: bool) -> click.Group:
    """Return the parser of these commands, in the reader's language. In a script, no command takes CAMPAIGN."""
    return _root(tuple(commands), scripted, language())


@cache
def _root(commands: tuple[Command, ...], scripted: bool, _language: str) -> click.Group:
    declared = Usage(PROGRAM, _ABOUT, (_VERSION, _COMPLETION, *_COMMON), commands=commands)
    return _Program(declared, () if scripted else (_CAMPAIGN,))

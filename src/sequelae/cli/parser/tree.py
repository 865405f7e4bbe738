"""The declared commands as Typer's. Each is built when it is first asked for."""

import inspect
from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any

import typer
from typer import _click
from typer.core import TyperCommand, TyperGroup
from typer.main import get_command

from sequelae import __version__
from sequelae.cli import parameters
from sequelae.cli.call import Call, assignments
from sequelae.cli.output.reply import Line, Reply
from sequelae.cli.parameters import Text, among
from sequelae.cli.parser import COMPLETION_VARIABLE, game_options, usage
from sequelae.cli.registry import Command, Group, Topic
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, N_, _, language
from sequelae.rules.fields import ChoiceField

PROGRAM = "sequelae"
_DEFAULT_VERB = "list"
_LANGUAGE = ChoiceField("lang", "--lang", choices={code: code for code in LANGUAGES})
_SHELL = ChoiceField("shell", "--completion", required=True, choices={s: s for s in ("bash", "zsh", "fish", "pwsh")})


class Answered(Exception):
    """An option such as `--help` has answered in place of the command."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def _help(context: typer.Context, wanted: bool) -> None:
    if wanted and not context.resilient_parsing:
        command = context.command
        raise Answered(Reply(lines=usage.help_lines(context, command.topics if isinstance(command, _Root) else ())))


def _version(context: typer.Context, wanted: bool) -> None:
    if wanted and not context.resilient_parsing:
        raise Answered(Reply({"version": __version__}, [Line(f"{PROGRAM} {__version__}")]))


def _completion(context: typer.Context, shell: Text) -> None:
    if shell is not None and not context.resilient_parsing:
        from typer._completion_shared import get_completion_script

        script = get_completion_script(prog_name=PROGRAM, complete_var=COMPLETION_VARIABLE, shell=_SHELL.require(shell))
        raise Answered(Reply(lines=[Line(script, wraps=False)]))


_Help = Annotated[bool, typer.Option("--help", "-h", help=N_("Show this help."), callback=_help, is_eager=True)]
_Version = Annotated[bool, typer.Option("--version", help=N_("Show the version."), callback=_version)]
_Completion = Annotated[
    Text,
    typer.Option(
        "--completion",
        metavar="SHELL",
        help=N_("Print the script that completes commands in bash, zsh, fish or pwsh."),
        callback=_completion,
        autocompletion=among(_SHELL.choices),
    ),
]


def _parameter(name: str, annotation: Any, default: Any = inspect.Parameter.empty) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def _game_option(key: str, annotation: Any) -> inspect.Parameter:
    return _parameter(f"game_{key}", annotation, False if annotation.__origin__ is bool else None)


def _callback(run: Callable[..., Reply | None], own: Sequence[inspect.Parameter], *, named: bool) -> Any:
    """What Typer inspects and calls: the parameters of `run`, among those that every command has."""

    def callback(context: typer.Context, as_json: bool, lang: Text, help: bool, **values: Any) -> Reply | None:
        call: Call = context.obj
        call.language = _LANGUAGE.parse(lang) or call.language
        call.as_json |= as_json
        if named:
            call.invocation.name = values.pop("campaign")
        return run(context, call, **values)

    everything = [
        _parameter("context", typer.Context),
        *([_parameter("campaign", parameters.CampaignName)] if named else []),
        *(parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in own),
        _parameter("as_json", parameters.Json, False),
        _parameter("lang", parameters.Language, None),
        _parameter("help", _Help, False),
    ]
    callback.__annotations__ = {parameter.name: parameter.annotation for parameter in everything}
    vars(callback)["__signature__"] = inspect.Signature(everything)
    return callback


def _built(app: typer.Typer) -> _click.Command:
    command = get_command(app)
    for attributes in map(vars, command.params):
        attributes["help"] = _(attributes["help"])
    return command


def _leaf(name: str, command: Command, *, named: bool) -> _click.Command:
    options = game_options.annotations(command.options) if command.options else {}

    def run(context: typer.Context, call: Call, **values: Any) -> Reply:
        if context.args:
            raise usage.extra_words(context)
        if call.invocation.scripted and not command.scriptable:
            raise Refused(_("A script cannot use “{name}”.").format(name=name))
        call.rolls = values.pop("rolls", None) or []
        given = {key: values.pop(f"game_{key}") for key in options}
        call.options = assignments(values.pop("more_options", None), **given)
        return command.function(call, **values)

    own = [
        *list(inspect.signature(command.function).parameters.values())[1:],
        *(_game_option(key, annotation) for key, annotation in options.items()),
        *([_parameter("more_options", parameters.MoreOptions, None)] if command.options else []),
        *([_parameter("rolls", parameters.Rolls, None)] if command.rolls else []),
    ]
    app = typer.Typer(add_completion=False)
    register = app.command(
        name, cls=_Leaf, help=_(command.help), add_help_option=False, context_settings={"allow_extra_args": True}
    )
    register(_callback(run, own, named=named))
    return _built(app)


class _Leaf(TyperCommand):
    def parse_args(self, ctx: _click.Context, args: list[str]) -> list[str]:
        with usage.worded(ctx):
            if not ctx.resilient_parsing:
                usage.refuse_repeats(ctx, args)
            return super().parse_args(ctx, args)


class _Branch(TyperGroup):
    declared: dict[str, Command | Group]
    names_campaign = False
    """Whether each of its commands takes CAMPAIGN."""

    def list_commands(self, ctx: _click.Context) -> list[str]:
        return list(self.declared)

    def get_command(self, ctx: _click.Context, cmd_name: str) -> _click.Command | None:
        declared = self.declared.get(cmd_name)
        if declared and cmd_name not in self.commands:
            named = self.names_campaign
            built = _verbs(declared, named) if isinstance(declared, Group) else _leaf(cmd_name, declared, named=named)
            self.add_command(built, cmd_name)
        return self.commands.get(cmd_name)

    def parse_args(self, ctx: _click.Context, args: list[str]) -> list[str]:
        with usage.worded(ctx):
            return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: _click.Context, args: list[str]
    ) -> tuple[str | None, _click.Command | None, list[str]]:
        if args[0] not in self.declared and not ctx.resilient_parsing:
            raise usage.unknown_command(ctx, args[0], list(self.declared))
        return super().resolve_command(ctx, args)


class _Verbs(_Branch):
    def parse_args(self, ctx: _click.Context, args: list[str]) -> list[str]:
        """Typer takes a group's options before CAMPAIGN only: move there those between it and the verb."""
        wanted = sum(parameter.name == "campaign" for parameter in self.params)
        options: list[str] = []
        campaign: list[str] = []
        rest = list(args)
        while rest and rest[0] != "--" and (rest[0].startswith("-") or len(campaign) < wanted):
            takes_value = rest[0] == "--lang"
            (options if rest[0].startswith("-") else campaign).extend(rest[: 1 + takes_value])
            del rest[: 1 + takes_value]
        return super().parse_args(ctx, [*options, *campaign, *rest])


class _Root(_Branch):
    topics: Sequence[Topic]


def _branch(kind: type[_Branch], help: str, callback: Any) -> Any:
    app = typer.Typer(add_completion=False)
    app.callback(cls=kind, help=_(help), invoke_without_command=True, add_help_option=False)(callback)
    return _built(app)


def _verbs(group: Group, named: bool) -> _click.Command:
    def run(context: typer.Context, call: Call) -> Reply | None:
        if context.invoked_subcommand:
            return None
        if not isinstance(default := group.commands.get(_DEFAULT_VERB), Command):
            raise usage.missing_verb(context, list(group.commands))
        return default.function(call)

    branch: _Verbs = _branch(_Verbs, group.help, _callback(run, [], named=named))
    branch.declared = group.commands
    return branch


def root(topics: Sequence[Topic], *, scripted: bool) -> _click.Command:
    return _root(tuple(topics), scripted, language())


@cache
def _root(topics: tuple[Topic, ...], scripted: bool, _language: str) -> _click.Command:
    def run(context: typer.Context, call: Call, **_answered: object) -> Reply | None:
        if context.invoked_subcommand:
            return None
        if scripted:
            raise Refused(_("A command is missing."))
        return Reply(opens_app=True)

    own = [_parameter("version", _Version, False), _parameter("completion", _Completion, None)]
    about = N_("A campaign manager for role-playing games in which wounds last. With no command, it opens the app.")
    branch: _Root = _branch(_Root, about, _callback(run, own, named=False))
    branch.topics, branch.names_campaign = topics, not scripted
    branch.declared = {name: command for topic in topics for name, command in topic.commands.items()}
    return branch

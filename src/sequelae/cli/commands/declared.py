"""The commands that are generated from the declarations of actions."""

from collections.abc import Iterator
from functools import cache, partial

from sequelae.campaign import suggestions
from sequelae.campaign.actions import (
    ACTION_TYPES,
    Action,
    Argument,
    CharacterOption,
    CommandLine,
    DeclaredInput,
    GameOptions,
    Group,
    Option,
    Subject,
)
from sequelae.cli import registry
from sequelae.cli.call import Call, assignments
from sequelae.cli.output.reply import Reply
from sequelae.cli.parameters import METAVARS, argument, character_names, character_option, flag, from_campaign, option
from sequelae.cli.registry import Command, Parameter, ParameterValue
from sequelae.rules.fields import Field, FlagField
from sequelae.value import replace


def _spelling(name: str, declared: Option | CharacterOption) -> str:
    return declared.spelling or f"--{name.replace('_', '-')}"


def _field_parameter(name: str, declared: Argument | Option) -> Parameter:
    field = declared.field if isinstance(declared.field, Field) else None
    help = declared.help or (field and (field.help or field.label)) or ""
    complete = from_campaign(lambda campaign: suggestions(campaign.views, declared))
    if isinstance(declared, Argument):
        return argument(declared.metavar or name.upper(), help, complete)
    if isinstance(field, FlagField):
        return flag(_spelling(name, declared), help)
    metavar = declared.metavar or (METAVARS[field.kind] if field else name.upper())
    return option(_spelling(name, declared), metavar, help, complete)


def _parameters(declared: DeclaredInput) -> Iterator[Parameter]:
    """Yield the command-line parameters for one input of an action. Game-specific options are added by the parser."""
    name = declared.name
    match declared.input:
        case Subject(help=help):
            parameter = argument("NAME", help, character_names)
            yield replace(parameter, name=name, required=declared.required, repeated=declared.repeated)
        case CharacterOption() as other:
            parameter = character_option(_spelling(name, other), other.help)
            required = declared.required or other.required
            yield replace(parameter, name=name, required=required, repeated=declared.repeated)
        case Argument() | Option() as single:
            parameter = _field_parameter(name, single)
            yield replace(parameter, name=name, required=declared.required, repeated=declared.repeated)
        case Group() as group:
            if group.assignments:
                required = declared.required and not group.members
                yield replace(argument("KEY=VALUE", group.assignments), name=name, required=required, repeated=True)
            for key, member in group.by_key().items():
                yield replace(_field_parameter(key, member), name=key, required=isinstance(member, Argument))


def _perform(action_type: type[Action], call: Call, /, **typed: ParameterValue) -> Reply:
    given: dict[str, object] = dict(typed)
    for declared in action_type.inputs():
        if isinstance(declared.input, GameOptions):
            given[declared.name] = call.options
        elif isinstance(declared.input, Group):
            words = typed.get(declared.name)
            members = {key: value for key in declared.input.by_key() if isinstance(value := typed[key], str | bool)}
            given[declared.name] = assignments(words if isinstance(words, list) else None, **members)
    return call.perform(action_type.from_inputs(given))


@cache
def _parameters_of(action_type: type[Action]) -> tuple[Parameter, ...]:
    """Return the parameters of an action's command, with the arguments first."""
    parameters = [parameter for declared in action_type.inputs() for parameter in _parameters(declared)]
    return tuple(sorted(parameters, key=lambda parameter: parameter.kind != "argument"))


def _options_of(action_type: type[Action]) -> registry.GameOptions | None:
    """Return the options that games add to an action's command, if there are any."""
    inputs = (declared.input for declared in action_type.inputs())
    return next((found.fields_of for found in inputs if isinstance(found, GameOptions)), None)


def _command(action_type: type[Action], command: CommandLine) -> Command:
    return Command(
        words=tuple(command.name.split()),
        topic=command.topic.value,
        help=command.help,
        read_parameters=partial(_parameters_of, action_type),
        function=partial(_perform, action_type),
        read_options=partial(_options_of, action_type),
        group_help=command.group_help,
        variants=command.variants,
    )


def commands() -> list[Command]:
    """Return the command of each action that declares one."""
    return [_command(action_type, action_type.command) for action_type in ACTION_TYPES.values() if action_type.command]

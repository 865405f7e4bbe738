"""The options that games declare as fields, turned into parameters of a command."""

from collections.abc import Sequence

from sequelae.cli.parameters import METAVARS, among, flag, option
from sequelae.cli.registry import Command, GameOptions, Parameter
from sequelae.i18n import Bilingual, _, labelled
from sequelae.rules.fields import Field
from sequelae.rules.game import Game
from sequelae.rules.registry import games, interpreter
from sequelae.text import capitalised
from sequelae.value import replace

PREFIX = "_game_"
"""The start of each such parameter's name, which keeps it apart from the command's own parameters."""


def _sentence(field: Field) -> str:
    if field.help:
        return _(field.help)
    label = capitalised(_(field.label))
    return f"{label}." if field.kind == "flag" else labelled(label, f"{field.accepted()}.")


def _parameter(key: str, by_game: dict[str, Field], game_count: int) -> Parameter:
    games_by_sentence: dict[str, list[str]] = {}
    for game_id, field in by_game.items():
        games_by_sentence.setdefault(_sentence(field), []).append(game_id)
    sentences = (
        sentence if len(game_ids) == game_count else f"[{', '.join(game_ids)}] {sentence}"
        for sentence, game_ids in games_by_sentence.items()
    )
    spelling = f"--{key.replace('_', '-')}"
    help = Bilingual(" ".join(sentences))
    kind = next(iter(by_game.values())).kind
    choices = dict.fromkeys(choice for field in by_game.values() for choice in field.choices)
    parameter = flag(spelling, help) if kind == "flag" else option(spelling, METAVARS[kind], help, among(choices))
    return replace(parameter, name=PREFIX + key)


def every_game() -> tuple[type[Game], ...]:
    """Return the class of each built-in game, and that of game files. This imports them all."""
    return (*games().values(), interpreter())


def variants(command: Command, all_games: Sequence[type[Game]]) -> tuple[tuple[str, str], ...]:
    """Return the forms that a command takes in these games, each with a sentence that names its game."""
    if command.variants is None:
        return ()
    return tuple((typed, f"[{game.id}] {_(help)}") for game in all_games for typed, help in command.variants(game))


def parameters(fields_of: GameOptions, all_games: Sequence[type[Game]]) -> list[Parameter]:
    """Return a parameter for each field of any of these games.

    If a help text applies to only some games, it names those games.
    """
    fields: dict[str, dict[str, Field]] = {}
    for game in all_games:
        for field in fields_of(game):
            fields.setdefault(field.key, {})[game.id] = field
    return [_parameter(key, by_game, len(all_games)) for key, by_game in fields.items()]

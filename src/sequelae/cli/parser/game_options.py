"""The options that games declare as fields, as Typer parameters."""

from typing import Annotated, Any

from sequelae.cli.parameters import GameOptions, Text, among, flag, option
from sequelae.i18n import Bilingual, _, labelled
from sequelae.rules.fields import Field
from sequelae.text import capitalised

_METAVARS = {"number": "N", "text": "TEXT", "choice": "CHOICE", "choices": "CHOICE,...", "numbers": "A/B/C"}


def _sentence(item: Field) -> str:
    if item.help:
        return _(item.help)
    label = capitalised(_(item.label))
    return f"{label}." if item.kind == "flag" else labelled(label, f"{item.accepted()}.")


def _annotation(key: str, by_game: dict[str, Field], every_game: int) -> Any:
    sentences: dict[str, list[str]] = {}
    for game, item in by_game.items():
        sentences.setdefault(_sentence(item), []).append(game)
    marked = (
        words if len(games) == every_game else f"[{', '.join(games)}] {words}" for words, games in sentences.items()
    )
    name, help, first = f"--{key.replace('_', '-')}", Bilingual(" ".join(marked)), next(iter(by_game.values()))
    if first.kind == "flag":
        return Annotated[bool, flag(name, help)]
    choices = dict.fromkeys(choice for item in by_game.values() for choice in item.choices)
    return Annotated[Text, option(name, _METAVARS[first.kind], help, among(choices))]


def annotations(fields_of: GameOptions) -> dict[str, Any]:
    """By key, those of every game. Help that holds for some games only names them."""
    from sequelae.rules.registry import games, interpreter  # The list of commands is shown without loading any.

    fields: dict[str, dict[str, Field]] = {}
    every_game = (*games().values(), interpreter())
    for game in every_game:
        for item in fields_of(game):
            fields.setdefault(item.key, {})[game.id] = item
    return {key: _annotation(key, by_game, len(every_game)) for key, by_game in fields.items()}

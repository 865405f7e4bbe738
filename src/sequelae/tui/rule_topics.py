"""The topics of a game's rules, as commands that filter the Rules page."""

from functools import partial

from sequelae.i18n import N_, _
from sequelae.rules.game import Game
from sequelae.rules.rule_uses import is_used
from sequelae.rules.wording.rule_names import NAMES
from sequelae.tui.commands import Command
from sequelae.tui.page import Page
from sequelae.tui.pages.rules.page import RulesPage

_SINGLE_VALUES = ("possessions.currency",)
"""The keys of the values that people look for by their own name, and not by the name of their table."""


def _filter_by(name: str, page: Page) -> None:
    assert isinstance(page, RulesPage)
    page.filter_by(_(name))


def topic_commands(game: Game) -> list[Command[Page]]:
    """Return a command for each table of rules that the game uses."""
    names = {**NAMES, **game.words.rule_names}
    tables = [key for key, values in game.base.items() if isinstance(values, dict) and values and key != "origins"]
    topics = [key.rpartition(".")[2] for key in (*tables, *_SINGLE_VALUES) if is_used(game, key)]
    return [
        Command(
            f"topic.{topic}",
            "",
            names.get(topic, topic),
            N_("Show the rules on this topic"),
            partial(_filter_by, names.get(topic, topic)),
            who="player",
        )
        for topic in topics
    ]

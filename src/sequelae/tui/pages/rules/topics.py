"""The topics of a game's rules, as commands that open the Rules page there."""

from functools import partial

from sequelae.i18n import N_
from sequelae.rules.game import Game
from sequelae.rules.rule_uses import is_used
from sequelae.rules.wording.rule_names import names_in
from sequelae.tui.commands import Command
from sequelae.tui.page import Page
from sequelae.tui.pages.rules.page import RulesPage

_SINGLE_VALUES = ("possessions.currency",)
"""The keys of the values that people look for by their own name, and not by the name of their table."""
_EVERYDAY_WORDS = {
    "calendar": N_("calendar, months, weekdays, year, date format"),
    "currency": N_("currency, coins, name of money"),
    "places": N_("hospitals, clinics, temples, cost of care"),
    "bodies": N_("anatomy, species, animals"),
    "locations": N_("hit locations, body parts"),
}


def _open(key: str, page: Page) -> None:
    assert isinstance(page, RulesPage)
    page.open_table(key)


def _is_a_used_table(game: Game, key: str) -> bool:
    values = game.base[key]
    return key != "origins" and isinstance(values, dict) and any(is_used(game, f"{key}.{name}") for name in values)


def topic_commands(game: Game) -> list[Command[Page]]:
    """Return a command for each table of rules that the game uses."""
    names = names_in(game)
    tables = [key for key in game.base if _is_a_used_table(game, key)]
    topics = {key: key.rpartition(".")[2] for key in (*tables, *_SINGLE_VALUES)}
    help_text = N_("Show the rules on this topic")
    return [
        Command(
            f"topic.{topic}",
            "",
            names.get(topic, topic),
            help_text,
            partial(_open, key),
            who="player",
            words=_EVERYDAY_WORDS.get(topic, ""),
        )
        for key, topic in topics.items()
    ]

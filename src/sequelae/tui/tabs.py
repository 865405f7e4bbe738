"""The tabs of an open campaign, in order."""

from importlib import import_module

from sequelae.i18n import N_
from sequelae.rules.game import Game
from sequelae.rules.parts import OptionalPart
from sequelae.tui.commands import Command
from sequelae.tui.flows import game_actions
from sequelae.tui.flows.declared import other_commands
from sequelae.tui.page import Page
from sequelae.value import Value


class Tab(Value):
    """A page, with its key and its title in the top bar."""

    id: str
    """The id is permanent, because users' settings refer to it."""
    key: str
    title: str
    folder: str
    """The folder of `pages/` whose `page.py` names the page's class as `PAGE`."""
    needs: OptionalPart | None = None
    """The part of the rules without which a game does not have this tab."""
    selects_character: bool = True
    """Whether the page shows a selected character, for the menu and the footer to offer commands about."""
    words: str = ""
    """The everyday words by which the palette also finds the page."""

    @property
    def page(self) -> type[Page]:
        """The class of the page. Its module is imported on first use, so that the app starts with only one page."""
        page: type[Page] = import_module(f"sequelae.tui.pages.{self.folder}.page").PAGE
        return page

    @property
    def commands(self) -> tuple[Command[Page], ...]:
        """The page's own commands, and then those that actions declare for it."""
        return (*self.page.commands, *other_commands(self.id, self.page.commands))

    def commands_in(self, game: Game) -> tuple[Command[Page], ...]:
        """Return the page's commands, with the game's own actions if the page offers them."""
        offered = game_actions.game_commands(game.actions) if self.id in game_actions.PAGES else ()
        return (*self.commands, *offered)


TABS = (
    Tab("table", "t", N_("Table"), "table", words=N_("home, party, overview")),
    Tab("sheet", "s", N_("Sheet"), "sheet", words=N_("character sheet, inventory, stats, skills, attributes, weapons")),
    Tab("armour", "A", N_("Armour"), "armour", needs="armour", words=N_("armor, protection, helmet, shield")),
    Tab("healing", "c", N_("Healing"), "healing", words=N_("wounds, injuries, patients, infirmary, health, ward")),
    Tab(
        "journal",
        "j",
        N_("Archive"),
        "archive",
        selects_character=False,
        words=N_("journal, log, history, chronicle, memorial"),
    ),
    Tab(
        "rules",
        "H",
        N_("Rules"),
        "rules",
        selects_character=False,
        words=N_("house rules, settings, options, configuration"),
    ),
)

"""The tabs of an open campaign, in order."""

from sequelae.i18n import N_
from sequelae.rules.parts import OptionalPart
from sequelae.tui.commands import Command
from sequelae.tui.flows.declared import other_commands
from sequelae.tui.page import Page
from sequelae.tui.pages.archive.page import ArchivePage
from sequelae.tui.pages.armour.page import ArmourPage
from sequelae.tui.pages.healing.page import HealingPage
from sequelae.tui.pages.rules.page import RulesPage
from sequelae.tui.pages.sheet.page import SheetPage
from sequelae.tui.pages.table.page import TablePage
from sequelae.value import Value


class Tab(Value):
    """A page, with its key and its title in the top bar."""

    id: str
    """The id is permanent, because users' settings refer to it."""
    key: str
    title: str
    page: type[Page]
    needs: OptionalPart | None = None
    """The part of the rules without which a game does not have this tab."""
    selects_character: bool = True
    """Whether the page shows a selected character, for the menu and the footer to offer commands about."""

    @property
    def commands(self) -> tuple[Command[Page], ...]:
        """The page's own commands, and then those that actions declare for it."""
        return (*self.page.commands, *other_commands(self.id, self.page.commands))


TABS = (
    Tab("table", "t", N_("Table"), TablePage),
    Tab("sheet", "s", N_("Sheet"), SheetPage),
    Tab("armour", "A", N_("Armour"), ArmourPage, needs="armour"),
    Tab("healing", "c", N_("Healing"), HealingPage),
    Tab("journal", "j", N_("Archive"), ArchivePage, selects_character=False),
    Tab("rules", "H", N_("Rules"), RulesPage, selects_character=False),
)

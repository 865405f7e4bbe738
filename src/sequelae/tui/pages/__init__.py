"""The tabs of an open campaign, in order. The first frame waits for the code of one page only."""

from collections.abc import Callable

from sequelae.i18n import N_
from sequelae.tui.page import Page
from sequelae.value import Value


class Tab(Value):
    id: str
    """Users' settings name it, so it is permanent."""
    key: str
    title: str
    load: Callable[[], type[Page]]

    @property
    def page(self) -> type[Page]:
        return self.load()


def _table() -> type[Page]:
    from sequelae.tui.pages.table.page import TablePage

    return TablePage


def _sheet() -> type[Page]:
    from sequelae.tui.pages.sheet.page import SheetPage

    return SheetPage


def _armour() -> type[Page]:
    from sequelae.tui.pages.armour.page import ArmourPage

    return ArmourPage


def _healing() -> type[Page]:
    from sequelae.tui.pages.healing.page import HealingPage

    return HealingPage


def _archive() -> type[Page]:
    from sequelae.tui.pages.archive.page import ArchivePage

    return ArchivePage


def _rules() -> type[Page]:
    from sequelae.tui.pages.rules.page import RulesPage

    return RulesPage


TABS = (
    Tab("table", "t", N_("Table"), _table),
    Tab("sheet", "s", N_("Sheet"), _sheet),
    Tab("armour", "A", N_("Armour"), _armour),
    Tab("healing", "c", N_("Healing"), _healing),
    Tab("journal", "j", N_("Archive"), _archive),
    Tab("rules", "H", N_("Rules"), _rules),
)


def all_pages() -> list[type[Page]]:
    return [tab.page for tab in TABS]

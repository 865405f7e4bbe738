"""The tabs of an open campaign, in order."""

from dataclasses import dataclass
from pkgutil import resolve_name

from sequelae.i18n import N_
from sequelae.tui.page import Page


@dataclass(frozen=True)
class Tab:
    id: str
    """Users' settings name it, so it is permanent."""
    key: str
    title: str
    place: str
    """`module:class` in this package. The start waits for one page only."""

    @property
    def page(self) -> type[Page]:
        page: type[Page] = resolve_name(f"{__name__}.{self.place}")
        return page


TABS = (
    Tab("table", "t", N_("Table"), "table.page:TablePage"),
    Tab("sheet", "s", N_("Sheet"), "sheet.page:SheetPage"),
    Tab("armour", "a", N_("Armour"), "armour.page:ArmourPage"),
    Tab("healing", "c", N_("Healing"), "healing.page:HealingPage"),
    Tab("journal", "j", N_("Archive"), "archive.page:JournalPage"),
    Tab("rules", "H", N_("Rules"), "rules.page:RulesPage"),
)


def load_pages() -> list[type[Page]]:
    return [tab.page for tab in TABS]

"""The tabs of an open campaign, in order."""

from sequelae.tui.page import Page
from sequelae.tui.pages.armour import ArmourPage
from sequelae.tui.pages.healing import HealingPage
from sequelae.tui.pages.journal import JournalPage
from sequelae.tui.pages.rules import RulesPage
from sequelae.tui.pages.sheet import SheetPage
from sequelae.tui.pages.table import TablePage

PAGES: tuple[type[Page], ...] = (TablePage, SheetPage, ArmourPage, HealingPage, JournalPage, RulesPage)

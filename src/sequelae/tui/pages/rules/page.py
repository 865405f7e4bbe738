"""The list of rule values, and what the row under the cursor means."""

from collections.abc import Mapping
from contextlib import suppress

from textual.app import ComposeResult
from textual.containers import Vertical

from sequelae.campaign import SEPARATOR, Rule, rule_book
from sequelae.campaign.actions import ChangeRules
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.raw_tables import Data
from sequelae.rules.wording.phrases import joined
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller
from sequelae.tui.page import Page
from sequelae.tui.pages.rules import files, listing
from sequelae.tui.pages.rules.forms import FilterForm, ValueForm
from sequelae.tui.pages.rules.listing import Item, cells, changed_count, changes_text, explanation, values_count
from sequelae.tui.pages.rules.places import PlaceForm
from sequelae.tui.shell import WIDE, Shell
from sequelae.tui.widgets.base_app import PHONE, current_app
from sequelae.tui.widgets.dialogs import key_name
from sequelae.tui.widgets.labels import Panel, TextLabel
from sequelae.tui.widgets.rows import Column, Rows

_VALUE_WIDTH = 14


class RulesPage(Page):
    about = N_(
        "Each rule value, and where it comes from: a printed rule is the game's own, a ruling is our reading of its "
        "text, and a house rule is our default where the game is silent. Switches come first, and the long tables "
        "last. A change holds from now on, and can be undone."
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.add_class("list-and-pane")
        self.rows: Rows[str] = Rows(
            Column(_("Rule"), least=18), Column(_("Value"), most=_VALUE_WIDTH, least=10), Column(_("Origin"))
        )
        self._explained = TextLabel()
        self._changes = TextLabel()
        self._credit = TextLabel(id="credit")
        self._list = Panel("", self.rows, self._credit, classes="-flush listing")
        self._pane = Panel("", self._explained, classes="pane")
        self._rules: list[Rule] = []
        self._loaded_overrides: Data | None = None
        self._items: dict[str, Item] = {}
        self._phone = False
        self.table = ""
        """The key of the rule table that is open, or empty at the top level."""
        self.words = ""
        """The words that the rules are filtered by."""

    def selection(self, browsed: int | None) -> None:
        return None

    def compose(self) -> ComposeResult:
        yield self._list
        yield Vertical(self._pane, Panel(_("This table's changes"), self._changes, id="changes"), classes="beside")

    def offers(self) -> Mapping[str, str]:
        return {"undo": ""}

    def on_resize(self) -> None:
        if self._phone == (self.app.size.width < PHONE):
            self._explain()
        else:
            self.refit()

    def show(self, cursor: str | None = None) -> None:
        if self._loaded_overrides != self.controller.game.overrides:
            self._rules = rule_book(self.controller.views)
            self._loaded_overrides = self.controller.game.overrides
        inside = next((rule for rule in self._rules if rule.is_under(self.table)), None)
        self.table = self.table if inside else ""
        items = (
            listing.matching_items(self._rules, self.words)
            if self.words
            else listing.items_under(self._rules, self.table)
        )
        self._items = {item.key: item for item in items[: listing.MOST_FOUND if self.words else None]}
        self._phone = self.app.size.width < PHONE
        self.rows.show({key: cells(item, phone=self._phone) for key, item in self._items.items()}, cursor)
        if self.words:
            cut = _("the first {count} are shown").format(count=len(self._items)) if items[len(self._items) :] else ""
            title = joined(_("“{text}”").format(text=self.words), values_count(len(items)), cut)
        else:
            opened = inside.path[: self.table.count(".") + 1] if inside else ()
            title = SEPARATOR.join([self.controller.game.title, *opened])
        changed = [rule for rule in self._rules if rule.origin == "table"]
        self._list.label(title, changed_count(len(changed)))
        self._changes.show(changes_text(changed))
        credit = self.controller.game.credit
        self._credit.show((_(credit), "dim") if credit else "")
        self._credit.display = bool(credit) and not (self.table or self.words)
        self._explain()

    def _explain(self) -> None:
        item = self._items.get(self.rows.current or "")
        self._pane.label(item.name if item else "", (item.key if item else "", "dim"))
        roomy = self.app.size.width >= WIDE
        self._explained.show(explanation(item, key_name(EDIT.key), roomy=roomy) if item else self._no_match_text())

    def _no_match_text(self) -> str:
        return _("No rule matches. Press {key} to see them all.").format(key=key_name(BACK.key))

    def on_rows_highlighted(self) -> None:
        self._explain()

    def on_rows_selected(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke(EDIT.id)

    def _item(self) -> Item:
        """Return the row under the cursor, or refuse if the list is empty."""
        if self.rows.current is None:
            raise Refused(self._no_match_text())
        return self._items[self.rows.current]

    def _show_from_top(self) -> None:
        self.show()
        self.rows.move_cursor(0)
        self.controller.screen.redraw()

    async def flip(self) -> None:
        """Turn the switch under the cursor on or off."""
        rule = self._item().rule
        if rule is None or not rule.is_switch:
            raise Refused(_("That is not a switch. Press {key} instead.").format(key=key_name(EDIT.key)))
        await self.controller.perform(ChangeRules({rule.key: not rule.value}, expected={rule.key: rule.value}))

    @property
    def on_a_table(self) -> bool:
        with suppress(Refused):
            return self._item().rule is None
        return False

    async def edit(self) -> None:
        item = self._item()
        if (rule := item.rule) is None:
            self.table = item.key
            self._show_from_top()
            return
        if rule.is_switch:
            await self.flip()
        else:
            await ValueForm(self.controller, self._edited_together(rule), rule).ask()

    def _edited_together(self, rule: Rule) -> list[Rule]:
        """Return the rules that must be edited together with this one, such as all the ranges of the location roll."""
        return [other for other in self._rules if other.is_under("locations")] if rule.is_under("locations") else [rule]

    async def reset(self) -> None:
        """Bring back the original values of the row under the cursor."""
        item = self._item()
        rules = self._edited_together(item.rule) if item.rule else item.rules
        if all(rule.origin != "table" for rule in rules):
            raise Refused(_("This table has not changed it."))
        await self.controller.perform(ChangeRules({rule.key: None for rule in rules if rule.origin == "table"}))

    async def add_place(self) -> None:
        await PlaceForm(self.controller).ask()

    async def filter(self) -> None:
        if (words := await FilterForm(self._rules, self.words).ask()) is not None:
            self.words = words
            self._show_from_top()

    def back(self) -> None:
        """Drop the filter if there is one, or else close the open table."""
        cursor = self.rows.current if self.words else self.table
        if self.words:
            self.words = ""
        else:
            self.table = self.table.rpartition(".")[0]
        self.show(cursor)
        self.controller.screen.redraw()


EDIT: Command[RulesPage] = Command(
    "rules.edit",
    "enter",
    N_("Edit"),
    N_("Edit this value, or open this table"),
    RulesPage.edit,
    3,
    when=lambda page: current_app().may("gm") or page.on_a_table,
    who="player",
)
BACK: Command[RulesPage] = Command(
    "rules.back",
    "escape",
    N_("Back"),
    N_("End the filter, or close this table"),
    RulesPage.back,
    1,
    when=lambda page: bool(page.words or page.table),
    who="player",
)
RulesPage.commands = (
    Command("rules.flip", "space", N_("Flip"), N_("Turn this switch on or off"), RulesPage.flip, 2),
    EDIT,
    Command("rules.reset", "x", N_("Reset"), N_("Bring back the original value, or table"), RulesPage.reset, 4),
    Command("rules.place", "", N_("New place of care"), N_("Add a place of care"), RulesPage.add_place, needs="care"),
    Command("rules.filter", "/", N_("Filter"), N_("Filter the rules"), RulesPage.filter, 5, who="player"),
    Command(
        "rules.export",
        "",
        N_("Export the rules"),
        N_("Write this table's rule changes to a TOML file"),
        lambda page: files.export_rules(page.controller),
        6,
        who="owner",
    ),
    Command(
        "rules.import",
        "",
        N_("Import rules"),
        N_("Read house rules from a TOML file, and see what they change"),
        lambda page: files.import_rules(page.controller),
        7,
        who="owner",
    ),
    BACK,
)

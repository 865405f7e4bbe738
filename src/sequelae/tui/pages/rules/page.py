"""The rule values by topic, and what the value under the cursor means."""

from collections.abc import Mapping, Sequence

from rich.text import Text
from textual.app import ComposeResult

from sequelae.campaign import SEPARATOR, Rule, rule_book
from sequelae.campaign.actions import ChangeRules
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.raw_tables import Data
from sequelae.rules.wording.phrases import joined
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller
from sequelae.tui.page import Page
from sequelae.tui.pages.rules import files, listing, outline
from sequelae.tui.pages.rules.forms import FilterForm, ValueForm
from sequelae.tui.pages.rules.layout import Layout
from sequelae.tui.pages.rules.listing import changes_text, explanation, legend, values_count
from sequelae.tui.pages.rules.outline import Item
from sequelae.tui.pages.rules.places import PlaceForm
from sequelae.tui.pages.rules.rule_list import RuleList
from sequelae.tui.pages.subjects import left_to_the_user
from sequelae.tui.shell import WIDE, Shell
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.boxes import Box
from sequelae.tui.widgets.dialogs import key_name
from sequelae.tui.widgets.labels import Panel, ReflowingText, TextLabel

_MOST_PREVIEWED = 40


def _preview(table: Item, width: int) -> list[Text]:
    """Return the first lines of what a folded table holds, under a blank line."""
    return [Text(), *Layout(outline.contents(table.rules, table.key), width).lines[:_MOST_PREVIEWED]]


class RulesPage(Page):
    about = N_(
        "Each rule value, and where it comes from: a printed rule is the game's own, a ruling is our reading of its "
        "text, and a house rule is our default where the game is silent. A value that is not the game's own has "
        "a * after it, and one that you changed has a Δ. A change holds from now on, and can be undone."
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.add_class("list-and-pane")
        self.rows = RuleList()
        self._preview: ReflowingText[Item] = ReflowingText(_preview)
        self._explained = TextLabel()
        self._changes = TextLabel()
        self._credit = TextLabel(id="credit")
        self._list = Panel("", self.rows, self._credit, classes="-flush listing")
        self._pane = Panel("", self._explained, self._preview, classes="pane")
        self._rules: list[Rule] = []
        self._loaded_overrides: Data | None = None
        self._shows_origins = False
        self.table = ""
        """The key of the rule table that is open, or empty at the top level."""
        self.words = ""
        """The words that the rules are filtered by."""

    def selection(self, browsed: int | None) -> None:
        return None

    def compose(self) -> ComposeResult:
        yield self._list
        yield Box(self._pane, Panel(_("This table's changes"), self._changes, id="changes"), classes="beside")

    def offers(self) -> Mapping[str, str]:
        return {"undo": ""}

    def on_resize(self) -> None:
        self._explain()

    def show(self, cursor: str | None = None) -> None:
        if self._loaded_overrides != self.controller.game.overrides:
            self._rules = rule_book(self.controller.views)
            self._loaded_overrides = self.controller.game.overrides
        inside = [rule for rule in self._rules if rule.is_under(self.table)] if self.table else []
        self.table = self.table if inside else ""
        if self.words:
            found = outline.matching(self._rules, self.words)
            shown = found[: listing.MOST_FOUND]
            blocks: Sequence[outline.Block] = outline.found_blocks(shown, self._rules)
            cut = _("the first {count} are shown").format(count=len(shown)) if len(shown) < len(found) else ""
            title = joined(_("“{text}”").format(text=self.words), values_count(len(found)), cut)
        elif inside:
            shown = inside
            blocks = outline.contents(inside, self.table)
            title = SEPARATOR.join([self.controller.game.title, *inside[0].path[: outline.depth_of(self.table)]])
        else:
            shown = self._rules
            blocks = outline.index(shown)
            title = self.controller.game.title
        self.rows.show(blocks, cursor, origins=self._shows_origins)
        self._list.label(title, legend(shown, self._rules))
        changed = [rule for rule in self._rules if rule.origin == "table"]
        self._changes.show(changes_text(changed))
        credit = self.controller.game.credit
        self._credit.show((_(credit), "dim") if credit else "")
        self._credit.display = bool(credit) and not (self.table or self.words)
        self._explain()

    def _explain(self) -> None:
        item = self.rows.item
        self._pane.label(item.name if item else "", (item.key if item else "", "dim"))
        roomy = self.app.size.width >= WIDE
        self._explained.show(explanation(item, key_name(EDIT.key), roomy=roomy) if item else self._no_match_text())
        self._preview.show(item if roomy and item and item.rule is None else None)

    def _no_match_text(self) -> str:
        return _("No rule matches. Press {key} to see them all.").format(key=key_name(BACK.key))

    def on_rows_highlighted(self) -> None:
        self._explain()

    def on_rows_selected(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke(EDIT.id)

    def _item(self) -> Item:
        """Return the item under the cursor, or refuse if the list is empty."""
        if self.rows.item is None:
            raise Refused(self._no_match_text())
        return self.rows.item

    def _show_from_top(self) -> None:
        self.show()
        self.rows.go_to_start()
        self.controller.screen.redraw()

    def toggle_origins(self) -> None:
        self._shows_origins = not self._shows_origins
        self.show()

    async def flip(self) -> None:
        """Turn the switch under the cursor on or off."""
        rule = self._item().rule
        if rule is None or not rule.is_switch:
            raise Refused(_("That is not a switch. Press {key} instead.").format(key=key_name(EDIT.key)))
        await self.controller.perform(ChangeRules({rule.key: not rule.value}, expected={rule.key: rule.value}))

    @property
    def on_a_switch(self) -> bool:
        item = self.rows.item
        return item is not None and item.rule is not None and item.rule.is_switch

    @property
    def on_a_table(self) -> bool:
        return self.rows.item is not None and self.rows.item.rule is None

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
        """Bring back the original values of the item under the cursor."""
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

    def open_table(self, key: str) -> None:
        """Drop any filter, and show the rule table that has this dotted key."""
        self.words = ""
        self.table = key
        self._show_from_top()

    def _index_keys(self) -> set[str]:
        return {item.key for topic in outline.index(self._rules) for item in topic.items}

    def back(self) -> None:
        """Drop the filter if there is one, or else close the open table."""
        cursor = self.rows.current if self.words else self.table
        if self.words:
            self.words = ""
            if cursor and not self.table and cursor not in self._index_keys():
                cursor = cursor.partition(".")[0]
        else:
            self.table = self.table.rpartition(".")[0]
        self.show(cursor)
        self.controller.screen.redraw()


_CHOOSE_A_RULE = left_to_the_user(N_("Put the cursor on a rule, then choose “{command}” again."))
EDIT: Command[RulesPage] = Command(
    "rules.edit",
    "enter",
    N_("Edit"),
    N_("Edit this value, or open this table"),
    RulesPage.edit,
    3,
    when=lambda page: current_app().may("gm") or page.on_a_table,
    who="player",
    prepare=_CHOOSE_A_RULE,
    words=N_("change a rule"),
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
    own_page_only=True,
)
RulesPage.commands = (
    Command(
        "rules.flip",
        "space",
        N_("Flip"),
        N_("Turn this switch on or off"),
        RulesPage.flip,
        when=lambda page: page.on_a_switch,
        prepare=_CHOOSE_A_RULE,
        words=N_("toggle, enable, disable"),
    ),
    EDIT,
    Command(
        "rules.reset",
        "x",
        N_("Reset"),
        N_("Bring back the original value, or table"),
        RulesPage.reset,
        4,
        prepare=_CHOOSE_A_RULE,
        words=N_("default, original rule"),
    ),
    Command(
        "rules.origins",
        "=",
        N_("Origins"),
        N_("Show or hide where each value comes from"),
        RulesPage.toggle_origins,
        5,
        who="player",
        words=N_("source, printed or house, official"),
    ),
    Command(
        "rules.place",
        "",
        N_("New place of care"),
        N_("Add a place of care"),
        RulesPage.add_place,
        needs="care",
        words=N_("add a hospital, add a clinic"),
    ),
    Command(
        "rules.filter",
        "/",
        N_("Filter"),
        N_("Filter the rules"),
        RulesPage.filter,
        5,
        who="player",
        words=N_("search the rules, find a rule"),
    ),
    Command(
        "rules.export",
        "",
        N_("Export the rules"),
        N_("Write this table's rule changes to a TOML file"),
        lambda page: files.export_rules(page.controller),
        6,
        who="owner",
        words=N_("save house rules"),
    ),
    Command(
        "rules.import",
        "",
        N_("Import rules"),
        N_("Read house rules from a TOML file, and see what they change"),
        lambda page: files.import_rules(page.controller),
        7,
        who="owner",
        words=N_("load house rules"),
    ),
    BACK,
)


PAGE = RulesPage

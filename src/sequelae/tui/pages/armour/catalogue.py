"""The campaign's catalogue of armour and weapons."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.widgets import DataTable

from sequelae.campaign import PieceView, WeaponView
from sequelae.campaign.actions import CopyGear, Gear, RemoveGear
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.wording.phrases import column_label
from sequelae.text import shortened
from sequelae.tui.controller import Controller
from sequelae.tui.pages.armour.forms import ArmourForm, WeaponForm, gear_form
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import Dialog
from sequelae.tui.widgets.ink import Part, Words
from sequelae.tui.widgets.rows import Column, Rows

ADD_KEY, EDIT_KEY, REMOVE_KEY = "I", "e", "x"
_LINES_AROUND_LIST = 11
_MOST_ROWS = 22


def _source(item: PieceView | WeaponView) -> Part:
    if item.origin is None:
        return (_("yours"), "accent")
    return _("the game's") if item.origin == "printed" else (_("starter set"), "dim")


class CatalogueDialog(Dialog[bool]):
    """It stays open while its entries are edited, and closes once one is given."""

    DEFAULT_CSS = """
    CatalogueDialog #about { height: 2; }
    CatalogueDialog #chosen { height: 2; margin-top: 1; }
    """

    def __init__(self, controller: Controller, gear: Gear) -> None:
        self._receiver = receiver = controller.selected
        super().__init__(f"{_('Catalogue')} · {receiver.name}" if receiver else _("Catalogue"))
        self.controller, self.gear = controller, gear
        self._items: dict[int, PieceView | WeaponView] = {}
        self.rows: Rows[int] = Rows(Column(most=26, least=20), Column(least=20), Column())
        self._tabs, self._about, self._chosen = Words(id="tabs"), Words(id="about"), Words(id="chosen")

    def body(self) -> ComposeResult:
        yield self._tabs
        yield self._about
        yield self.rows
        yield self._chosen

    def buttons(self) -> Mapping[str, str]:
        give = {"enter": _("Give")} if self._receiver else {}
        return give | {ADD_KEY: _("Add"), EDIT_KEY: _("Edit"), REMOVE_KEY: _("Remove"), "escape": _("Close")}

    def fit(self, reserved: int = 0) -> None:
        self.rows.styles.height = max(1, min(_MOST_ROWS, self.app.size.height - _LINES_AROUND_LIST))

    def opened(self) -> None:
        super().opened()
        about = _("The starter set is ours, not the game's: its own lists were not available.")
        self._about.show((about, "aside"))
        self._draw(from_top=True)

    def _draw(self, *, from_top: bool = False) -> None:
        known, items = set(self._items), getattr(self.controller.views.catalogue(), self.gear)
        self._items = {item.id: item for item in items}
        cursor = next((key for key in self._items if from_top or key not in known), None)
        self.rows.show({key: [item.name, item.summary, _source(item)] for key, item in self._items.items()}, cursor)
        tabs: list[Part] = [
            (f"[{label}]", "accent") if gear == self.gear else f" {label} "
            for gear, label in (("armour", _("Armour")), ("weapons", _("Weapons")))
        ]
        game = self.controller.game
        order = "/".join(column_label(key, game) for key in game.armour_columns) if self.gear == "armour" else ""
        self._tabs.show(("← ", "dim"), *tabs, (f" →   {order}", "dim"))
        self._describe()

    def _describe(self) -> None:
        """In full, since the list may cut it short."""
        item = self._items.get(self.rows.current or 0)
        empty = _("Nothing here yet. Press {key} to add an entry.").format(key=ADD_KEY)
        self._chosen.show(*([(item.name, "strong"), f"  {item.summary}"] if item else [empty]))

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        self._describe()

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if not current_app().key_queue.busy:
            self.press("enter")

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._tabs:
            self.press("right")

    def press(self, key: str) -> bool:
        flows = {"enter": self._give, ADD_KEY: self._add, EDIT_KEY: self._edit, REMOVE_KEY: self._remove}
        if key in ("left", "right", "tab"):
            self.gear = "weapons" if self.gear == "armour" else "armour"
            self._draw(from_top=True)
        elif key in flows:
            current_app().key_queue.start(partial(self._attempt, flows[key]))
        else:
            return super().press(key)
        return True

    async def _attempt(self, flow: Callable[[], Awaitable[None]]) -> None:
        try:
            await flow()
        except Refused as refusal:
            self._draw()
            self._chosen.show((f"✗ {refusal}", "grave"))
        else:
            self._draw()

    def _item(self) -> PieceView | WeaponView:
        if self.rows.current is None:
            raise Refused(_("Nothing here yet. Press {key} to add an entry.").format(key=ADD_KEY))
        return self._items[self.rows.current]

    async def _give(self) -> None:
        if self._receiver is None:
            raise Refused(_("There is nobody here yet: add a character first."))
        if await self.controller.perform(CopyGear(self.gear, None, self._item().id, self._receiver.id)):
            self.finish(True)

    async def _add(self) -> None:
        await (ArmourForm if self.gear == "armour" else WeaponForm)(self.controller, None).ask()

    async def _edit(self) -> None:
        await gear_form(self.controller, None, self._item()).ask()

    async def _remove(self) -> None:
        item = self._item()
        if item.origin:
            message = _("{item} comes with the app: only your own entries can be removed.")
            raise Refused(message.format(item=shortened(item.name)))
        await self.controller.perform(RemoveGear(self.gear, None, item.id))

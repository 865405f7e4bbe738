"""The campaign's catalogue of armour and weapons."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from textual import events
from textual.app import ComposeResult

from sequelae.campaign import PieceView, WeaponView
from sequelae.campaign.actions import CopyGear, Gear, RemoveGear
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.wording.phrases import column_label
from sequelae.text import shortened
from sequelae.tui.controller import Controller
from sequelae.tui.pages.armour.forms import ArmourForm, WeaponForm, gear_form
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import key_name
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.pickers import Picker
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart

# The keys for gear on a page.
ADD_KEY = "I"
EDIT_KEY = "e"
REMOVE_KEY = "x"
# The same keys in the catalogue, where letters filter the list.
_ADD = "ctrl+n"
_EDIT = "ctrl+e"
_REMOVE = "ctrl+x"
_LINES_AROUND_LIST = 13
_MOST_ROWS = 22


def _source(item: PieceView | WeaponView) -> TextPart:
    if item.origin is None:
        return (_("yours"), "accent")
    return _("the game's") if item.origin != "house" else (_("starter set"), "dim")


class CatalogueDialog(Picker[int]):
    """A dialog that lists the catalogue, and stays open while its entries are given and edited."""

    DEFAULT_CSS = """
    CatalogueDialog #tabs { height: 1; }
    CatalogueDialog #chosen { height: 2; margin-top: 1; }
    """

    def __init__(self, controller: Controller, gear: Gear) -> None:
        self._receiver = receiver = controller.selected
        super().__init__(f"{_('Catalogue')} · {receiver.name}" if receiver else _("Catalogue"), {})
        self.controller = controller
        self.gear = gear
        self.given: list[Gear] = []
        self._items: dict[int, PieceView | WeaponView] = {}
        self.rows = Rows(Column(most=26, least=16), Column(least=8), Column(least=4))
        self.rows.steer_from_outside()
        self._tabs = TextLabel(id="tabs")
        self._tabs.display = bool(controller.game.armour)
        self._chosen = TextLabel(id="chosen")

    def body(self) -> ComposeResult:
        yield from (self._tabs, self._filter, self.rows, self._chosen)
        catalogue = self.controller.views.catalogue()
        if any(item.origin == "house" for shelf in (catalogue.armour, catalogue.weapons) for item in shelf):
            yield TextLabel((_("Some or all of the starter set is ours, and not from the game's own lists."), "aside"))

    def buttons(self) -> Mapping[str, str]:
        give = {"enter": _("Give")} if self._receiver else {}
        return give | {_ADD: _("Add"), _EDIT: _("Edit"), _REMOVE: _("Remove"), "escape": _("Close")}

    def fit(self, reserved: int = 0) -> None:
        self.rows.styles.height = max(1, min(_MOST_ROWS, self.app.size.height - _LINES_AROUND_LIST))

    def opened(self) -> None:
        super().opened()
        self._draw()

    def _draw(self) -> None:
        """Clear the filter and list the catalogue again. The cursor goes to a new entry if there is one."""
        known = set(self._items)
        catalogue = self.controller.views.catalogue()
        items = catalogue.armour if self.gear == "armour" else catalogue.weapons
        self._items = {item.id: item for item in items}
        self._all = {key: [item.name, item.summary, _source(item)] for key, item in self._items.items()}
        with self._filter.prevent(self._filter.Changed):
            self._filter.value = ""
        self._narrow(next((key for key in self._items if key not in known), self.rows.current))
        tabs: list[TextPart] = [
            (f"[{label}]", "accent") if gear == self.gear else f" {label} "
            for gear, label in (("armour", _("Armour")), ("weapons", _("Weapons")))
        ]
        game = self.controller.game
        order = "/".join(column_label(key, game) for key in game.armour.columns) if self.gear == "armour" else ""
        self._tabs.show(("← ", "dim"), *tabs, (f" →   {order}", "dim"))

    def _narrow(self, cursor: int | None) -> None:
        super()._narrow(cursor)
        self._describe()

    def _nothing(self) -> str:
        words = _("Nothing matches.") if self._items else _("Nothing here yet.")
        return f"{words} {_('Press {key} to add an entry.').format(key=key_name(_ADD))}"

    def _describe(self) -> None:
        """Show the entry under the cursor in full, since the list may cut it short."""
        item = self._items.get(self.rows.current or 0)
        self._chosen.show(*([(item.name, "strong"), f"  {item.summary}"] if item else [self._nothing()]))

    def on_rows_highlighted(self) -> None:
        self._describe()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._tabs:
            self.press("right")

    def press(self, key: str) -> bool:
        flows = {"enter": self._give, _ADD: self._add, _EDIT: self._edit, _REMOVE: self._remove}
        if key in ("left", "right"):
            self.gear = "armour" if self.gear == "weapons" and self.controller.game.armour else "weapons"
            self._items = {}
            self._draw()
        elif key not in flows:
            return super().press(key)
        elif not current_app().key_queue.busy:
            current_app().key_queue.start(partial(self._attempt, flows[key]))
        return True

    async def _attempt(self, flow: Callable[[], Awaitable[TextPart | None]]) -> None:
        """Run a flow, then show what it reports or why it was refused."""
        try:
            note = await flow()
        except Refused as refusal:
            note = (f"✗ {refusal}", "grave")
        self._draw()
        if note:
            self._chosen.show(note)

    def _item(self) -> PieceView | WeaponView:
        if self.rows.current is None:
            raise Refused(self._nothing())
        return self._items[self.rows.current]

    async def _give(self) -> TextPart | None:
        if self._receiver is None:
            raise Refused(_("There is nobody here yet: add a character first."))
        item = self._item()
        if not await self.controller.perform(CopyGear(self.gear, None, item.id, self._receiver.id)):
            return None
        self.given.append(self.gear)
        return ("✓ " + _("Given to {name}: {item}").format(name=self._receiver.name, item=item.name), "good")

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

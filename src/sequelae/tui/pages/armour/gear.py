"""A character's armour or weapons: a list, and what can be done to its rows."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar, cast

from sequelae.campaign import PieceView, WeaponView
from sequelae.campaign.actions import CopyGear, Gear, RemoveGear
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.flows import proposing
from sequelae.tui.flows.purchases import ArmourPurchaseForm, WeaponPurchaseForm
from sequelae.tui.pages.armour.catalogue import CatalogueDialog
from sequelae.tui.pages.armour.forms import ArmourForm, WeaponForm, gear_form
from sequelae.tui.widgets.pickers import Picker
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart

_CATALOGUE = 0
"""The catalogue's key in a picker of characters, whose ids start at 1."""
Item = TypeVar("Item", PieceView, WeaponView)


class GearList(Generic[Item]):
    """The selected character's armour or weapons. `cells` makes a row, and must suit the kind of gear."""

    def __init__(
        self, controller: Controller, gear: Gear, cells: Callable[[Item], Sequence[TextPart]], *columns: Column
    ) -> None:
        self.controller = controller
        self.gear = gear
        self._cells: Callable[[Item], Sequence[TextPart]] = cells
        self.rows: Rows[int] = Rows(*columns, id=gear)

    @property
    def items(self) -> list[Item]:
        if (owner := self.controller.selected) is None:
            return []
        return cast(list[Item], owner.armour if self.gear == "armour" else owner.weapons)

    @property
    def current(self) -> Item | None:
        return next((item for item in self.items if item.id == self.rows.current), None)

    def show(self, cursor: int | None = None) -> None:
        self.rows.show({item.id: self._cells(item) for item in self.items}, cursor)

    def chosen(self) -> Item:
        """Return the item under the cursor, or refuse if the character has none."""
        owner = self.controller.subject()
        if (item := self.current) is None:
            message = _("{name} has no armour.") if self.gear == "armour" else _("{name} has no weapon.")
            raise Refused(message.format(name=owner.name))
        return item

    def _go_to_newest(self) -> None:
        self.show(max((item.id for item in self.items), default=None))
        self.controller.screen.redraw()

    async def add(self) -> None:
        if proposing.proposes(self.controller):
            purchase = ArmourPurchaseForm if self.gear == "armour" else WeaponPurchaseForm
            await purchase(self.controller, self.controller.subject()).ask()
            return
        form = ArmourForm if self.gear == "armour" else WeaponForm
        if await form(self.controller, self.controller.subject()).ask():
            self._go_to_newest()

    async def open_catalogue(self) -> None:
        catalogue = CatalogueDialog(self.controller, self.gear)
        await catalogue.ask()
        if self.gear in catalogue.given:
            self._go_to_newest()

    async def edit(self) -> None:
        await gear_form(self.controller, self.controller.subject(), self.chosen()).ask()

    async def remove(self) -> None:
        await self.controller.perform(RemoveGear(self.gear, self.controller.subject().id, self.chosen().id))

    async def copy(self) -> None:
        """Ask for another character or the catalogue, and copy the item under the cursor there."""
        owner = self.controller.subject()
        item = self.chosen()
        rows: dict[int, list[TextPart]] = {_CATALOGUE: [(_("Catalogue"), "accent")]}
        rows |= {key: [name] for key, name in self.controller.names(lambda other: other.id != owner.id).items()}
        if (to := await Picker(_("Copy {item} to").format(item=item.name), rows).ask()) is not None:
            await self.controller.perform(CopyGear(self.gear, owner.id, item.id, None if to == _CATALOGUE else to))

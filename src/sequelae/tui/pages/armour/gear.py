"""A character's armour or weapons: a list, and what can be done to its rows."""

from collections.abc import Callable, Sequence
from typing import Any

from sequelae.campaign.actions import CopyGear, RemoveGear
from sequelae.campaign.actions.gear import Gear
from sequelae.campaign.sheets import PieceView, WeaponView
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.desk import Desk
from sequelae.tui.kit.dialogs import Picker
from sequelae.tui.kit.ink import Part
from sequelae.tui.kit.rows import Column, Rows
from sequelae.tui.pages.armour.catalogue import CatalogueDialog
from sequelae.tui.pages.armour.forms import ArmourForm, WeaponForm, gear_form

_CATALOGUE = 0
"""Its key among characters, whose ids start at 1."""


class GearList:
    def __init__(self, desk: Desk, gear: Gear, cells: Callable[[Any], Sequence[Part]], *columns: Column) -> None:
        self.desk, self.gear, self._cells = desk, gear, cells
        self.rows: Rows[int] = Rows(*columns, id=gear)

    @property
    def items(self) -> list[Any]:
        return getattr(self.desk.selected, self.gear) if self.desk.selected else []

    @property
    def current(self) -> Any:
        return next((item for item in self.items if item.id == self.rows.current), None)

    def show(self, cursor: int | None = None) -> None:
        self.rows.show({item.id: self._cells(item) for item in self.items}, cursor)

    def chosen(self) -> PieceView | WeaponView:
        owner, item = self.desk.subject(), self.current
        if not isinstance(item, PieceView | WeaponView):
            message = _("{name} has no armour.") if self.gear == "armour" else _("{name} has no weapon.")
            raise Refused(message.format(name=owner.name))
        return item

    def _go_to_newest(self) -> None:
        self.show(max((item.id for item in self.items), default=None))
        self.desk.stage.redraw()

    async def add(self) -> None:
        if await (ArmourForm if self.gear == "armour" else WeaponForm)(self.desk, self.desk.subject()).ask():
            self._go_to_newest()

    async def open_catalogue(self) -> None:
        catalogue = CatalogueDialog(self.desk, self.gear)
        if await catalogue.ask() and catalogue.gear == self.gear:
            self._go_to_newest()

    async def edit(self) -> None:
        await gear_form(self.desk, self.desk.subject(), self.chosen()).ask()

    async def remove(self) -> None:
        await self.desk.perform(RemoveGear(self.gear, self.desk.subject().id, self.chosen().id))

    async def copy(self) -> None:
        owner, item = self.desk.subject(), self.chosen()
        rows: dict[int, list[Part]] = {_CATALOGUE: [(_("Catalogue"), "accent")]}
        rows |= {key: [name] for key, name in self.desk.names(lambda other: other.id != owner.id).items()}
        if (to := await Picker(_("Copy {item} to").format(item=item.name), rows).ask()) is not None:
            await self.desk.perform(CopyGear(self.gear, owner.id, item.id, None if to == _CATALOGUE else to))

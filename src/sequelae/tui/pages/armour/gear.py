"""A character's armour or weapons: a list, and what can be done to its rows."""

from collections.abc import Callable, Sequence
from typing import Any

from sequelae.campaign import PieceView, WeaponView
from sequelae.campaign.actions import CopyGear, Gear, RemoveGear
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.pages.armour.catalogue import CatalogueDialog
from sequelae.tui.pages.armour.forms import ArmourForm, WeaponForm, gear_form
from sequelae.tui.widgets.dialogs import Picker
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart

_CATALOGUE = 0
"""Its key among characters, whose ids start at 1."""


class GearList:
    def __init__(
        self, controller: Controller, gear: Gear, cells: Callable[[Any], Sequence[TextPart]], *columns: Column
    ) -> None:
        self.controller, self.gear, self._cells = controller, gear, cells
        self.rows: Rows[int] = Rows(*columns, id=gear)

    @property
    def items(self) -> list[Any]:
        return getattr(self.controller.selected, self.gear) if self.controller.selected else []

    @property
    def current(self) -> Any:
        return next((item for item in self.items if item.id == self.rows.current), None)

    def show(self, cursor: int | None = None) -> None:
        self.rows.show({item.id: self._cells(item) for item in self.items}, cursor)

    def chosen(self) -> PieceView | WeaponView:
        owner, item = self.controller.subject(), self.current
        if not isinstance(item, PieceView | WeaponView):
            message = _("{name} has no armour.") if self.gear == "armour" else _("{name} has no weapon.")
            raise Refused(message.format(name=owner.name))
        return item

    def _go_to_newest(self) -> None:
        self.show(max((item.id for item in self.items), default=None))
        self.controller.screen.redraw()

    async def add(self) -> None:
        if await (ArmourForm if self.gear == "armour" else WeaponForm)(
            self.controller, self.controller.subject()
        ).ask():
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
        owner, item = self.controller.subject(), self.chosen()
        rows: dict[int, list[TextPart]] = {_CATALOGUE: [(_("Catalogue"), "accent")]}
        rows |= {key: [name] for key, name in self.controller.names(lambda other: other.id != owner.id).items()}
        if (to := await Picker(_("Copy {item} to").format(item=item.name), rows).ask()) is not None:
            await self.controller.perform(CopyGear(self.gear, owner.id, item.id, None if to == _CATALOGUE else to))

"""Adding, using and dropping a character's items."""

from sequelae.campaign import CharacterView
from sequelae.campaign.actions import COUNT, ITEM, ITEM_NOTE, NEW_COUNT, AddItem, DropItem, UseItem
from sequelae.errors import Refused
from sequelae.i18n import _, format_number
from sequelae.tui.controller import Controller, QuickForm
from sequelae.tui.widgets.controls import ChoiceControl, control


def _item_control(character: CharacterView, current: int | None) -> ChoiceControl:
    """Return a list of the character's items, or refuse if they have none."""
    if not character.items:
        raise Refused(_("{name} has no item.").format(name=character.name))
    choices = {item.id: f"{item.name} × {format_number(item.count)}" for item in character.items}
    return ChoiceControl(ITEM.key, _(ITEM.label), choices, current)


async def add_item(controller: Controller) -> None:
    """Ask for an item, and add it to the selected character's sheet."""
    character = controller.subject()
    await QuickForm(
        controller,
        f"{_('New item')} · {character.name}",
        [control(ITEM), control(NEW_COUNT), control(ITEM_NOTE)],
        lambda form: AddItem(character.id, form[ITEM.key], form[NEW_COUNT.key], form[ITEM_NOTE.key]),
    ).ask()


async def use_item(controller: Controller, current: int | None) -> None:
    """Ask which item the selected character uses, and how many. The list starts on the item with the id `current`."""
    character = controller.subject()
    await QuickForm(
        controller,
        f"{_('Use an item')} · {character.name}",
        [_item_control(character, current), control(COUNT)],
        lambda form: UseItem(character.id, form[ITEM.key], form[COUNT.key]),
        verb=_("Use it"),
    ).ask()


async def drop_item(controller: Controller, current: int | None) -> None:
    """Ask which item the selected character drops. The list starts on the item with the id `current`."""
    character = controller.subject()
    await QuickForm(
        controller,
        f"{_('Drop an item')} · {character.name}",
        [_item_control(character, current)],
        lambda form: DropItem(character.id, form[ITEM.key]),
        verb=_("Drop it"),
        hint=_("It leaves the sheet, however many are left."),
    ).ask()

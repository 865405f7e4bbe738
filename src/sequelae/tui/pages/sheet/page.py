"""The Sheet page: its commands, and the row under the cursor that they act on."""

from collections.abc import Mapping
from typing import ClassVar

from textual import events

from sequelae.campaign import WeaponView
from sequelae.campaign.actions import NOTES, EditCharacter, SetPresence, defence_fields
from sequelae.i18n import N_, _
from sequelae.rules.fields import MONEY
from sequelae.rules.parts import OptionalPart
from sequelae.tui import suiting
from sequelae.tui.commands import Command
from sequelae.tui.controller import QuickForm
from sequelae.tui.flows.giving import GiveForm
from sequelae.tui.flows.roster import CharacterForm, add_copies
from sequelae.tui.page import UNSTABLE_SIGN
from sequelae.tui.pages.armour.catalogue import ADD_KEY, REMOVE_KEY
from sequelae.tui.pages.healing.limb_forms import limbs_command
from sequelae.tui.pages.sheet import items, skills
from sequelae.tui.pages.sheet.growth import show_growth
from sequelae.tui.pages.sheet.layout import BROWSING, SheetLayout
from sequelae.tui.pages.sheet.values import Direction, SheetNumber, ValueForm
from sequelae.tui.pages.subjects import choose_row, left_to_the_user
from sequelae.tui.shell import Shell
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import control

_NOTES_HEIGHT = 12
_DIGITS = frozenset("0123456789")


class SheetPage(SheetLayout):
    shows_one_character = True
    about = N_(
        "One character. ● is a wound, and ‡ a scar or another sequela. A value shows its "
        "base, then what it is worth now; * marks one that was not typed in. + and - raise and lower the number under "
        "the cursor, and digits replace it. Tab goes from one panel to the next, and ↑ and ↓ scroll it."
    )
    about_parts: ClassVar[Mapping[OptionalPart, str]] = {
        "aid": UNSTABLE_SIGN,
        "anatomy": N_("The figure faces you: ╳ is a lost limb, ■ a prosthesis and □ a broken one."),
        "armour": N_("↓ marks damaged armour."),
    }

    async def choose_weapon(self, label: str) -> bool:
        """Put the cursor on the weapon that a command is for, and return whether there is one."""
        names = {weapon.id: weapon.name for weapon in self.weapons.items}
        chosen = await choose_row(self.controller, label, names, N_("{name} has no weapon."))
        self.weapons.show(chosen)
        self.controller.screen.redraw()
        return chosen is not None

    def on_rows_selected(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke("sheet.open")

    def on_key(self, event: events.Key) -> None:
        """Start to replace the number under the cursor when a digit is typed, unless a command has that key."""
        digit = event.character or ""
        is_free = digit in _DIGITS and digit not in current_app().settings.keys.values()
        if is_free and self._marked_number() and not current_app().key_queue.busy:
            event.stop()
            self.controller.start(lambda: self.change_value("set", digit))

    def _marked_weapon(self) -> WeaponView | None:
        return self.weapons.current if self.screen.focused is self.weapons.rows else None

    def _marked_number(self) -> SheetNumber | None:
        """Return the number under the cursor of the list that has the focus. For a weapon, it is the ammunition."""
        focused = self.screen.focused
        if focused is self.stats:
            return self._numbers.get(f"stat {self.stats.current}")
        if weapon := self._marked_weapon():
            return self._numbers.get(f"item {weapon.ammunition}")
        return self._numbers.get(self.goods.current or "") if focused is self.goods else None

    def row_title(self) -> str:
        if weapon := self._marked_weapon():
            return weapon.name
        number = self._marked_number() if self.controller.selected else None
        return number.label if number else ""

    def is_on_a_weapon(self) -> bool:
        return self._marked_weapon() is not None

    def is_on_a_number(self) -> bool:
        return self.controller.selected is not None and self._marked_number() is not None

    def is_on_an_item(self) -> bool:
        return self.controller.selected is not None and self.marked_item() is not None

    def is_on_a_possession(self) -> bool:
        number = self._marked_number()
        is_money = number is not None and number.key == MONEY.key and number.value > 0
        return is_money or self.is_on_a_weapon() or self.is_on_an_item()

    def can_remove_row(self) -> bool:
        return current_app().may("gm") if self.is_on_a_weapon() else self.is_on_an_item()

    def marked_item(self) -> int | None:
        """Return the id of the item under the cursor, if the cursor is on one."""
        number = self._marked_number()
        name = number.key if number and number.sort == "item" else None
        return next((item.id for item in self.controller.subject().items if item.name == name), None)

    async def change_value(self, direction: Direction, digit: str = "") -> None:
        number = self._marked_number()
        await ValueForm(self.controller, direction, number.row if number else None, digit).ask()

    async def give(self) -> None:
        thing = None
        if weapon := self._marked_weapon():
            thing = weapon.name
        elif (number := self._marked_number()) and number.sort != "stat":
            thing = number.key
        await GiveForm(self.controller, self.controller.subject(), thing).ask()

    async def remove_row(self) -> None:
        if self.screen.focused is self.goods or not current_app().may("gm"):
            await items.drop_item(self.controller, self.marked_item())
        else:
            await self.weapons.remove()

    async def open_row(self) -> None:
        if self.screen.focused is self.weapons.rows and current_app().may("gm"):
            await self.weapons.edit()
        elif item := self.marked_item():
            await items.use_item(self.controller, item)
        elif self.screen.focused is self.goods:
            await self.change_value("set")
        else:
            await skills.roll_test(self.controller, self.stats.current)

    async def edit(self) -> None:
        character = self.controller.subject()
        if current_app().may("gm"):
            await CharacterForm(self.controller, character).ask()
            return
        notes = control(NOTES, character.notes)
        notes.styles.height = _NOTES_HEIGHT
        defences = defence_fields(self.controller.game)
        shown = {NOTES.key: character.notes} | {field.key: character.usual_defence for field in defences}
        await QuickForm(
            self.controller,
            f"{_('Edit')} · {character.name}",
            [notes, *(control(field, character.usual_defence or None) for field in defences)],
            lambda form: EditCharacter(character.id, {key: form[key] or "" for key in shown}, expected=shown),
        ).ask()

    async def toggle_retired(self) -> None:
        character = self.controller.subject()
        await self.controller.perform(
            SetPresence(character.id, "in-play" if character.presence == "retired" else "retired")
        )


SheetPage.commands = (
    Command(
        "sheet.edit",
        "e",
        N_("Edit"),
        N_("Edit their sheet (a player: notes and defence)"),
        SheetPage.edit,
        1,
        who="player",
        about="character",
        suits=suiting.is_anyone,
        words=N_("rename, edit character, change stats, modify"),
    ),
    Command(
        "sheet.raise",
        "+",
        N_("Raise"),
        N_("Raise a skill, an attribute, money, experience or a count"),
        lambda page: page.change_value("raise"),
        who="player",
        about="row",
        suits=SheetPage.is_on_a_number,
        words=N_("increase, add money, earn, reload"),
    ),
    Command(
        "sheet.lower",
        "-",
        N_("Lower"),
        N_("Lower a skill, an attribute, money, experience or a count"),
        lambda page: page.change_value("lower"),
        who="player",
        about="row",
        suits=SheetPage.is_on_a_number,
        words=N_("decrease, spend money, ammo"),
    ),
    Command(
        "sheet.add-item",
        "",
        N_("New item"),
        N_("Add an item to their sheet"),
        lambda page: items.add_item(page.controller),
        3,
        who="player",
        about="character",
        suits=suiting.is_anyone,
        words=N_("add an object, pick up, add to inventory"),
    ),
    Command(
        "sheet.use-item",
        "",
        N_("Use an item"),
        N_("Use up some of an item"),
        lambda page: items.use_item(page.controller, page.marked_item()),
        who="player",
        about="row",
        suits=SheetPage.is_on_an_item,
        words=N_("consume, drink, eat"),
    ),
    Command(
        "sheet.give",
        "",
        N_("Give"),
        N_("Give an item, other gear or money to someone"),
        SheetPage.give,
        who="player",
        about="row",
        suits=SheetPage.is_on_a_possession,
        words=N_("trade, hand over, lend"),
    ),
    Command(
        "sheet.growth",
        "v",
        N_("Growth"),
        N_("Show how they have grown over the game sessions"),
        lambda page: show_growth(page.controller),
        who="player",
        about="character",
        suits=suiting.is_anyone,
        words=N_("progress, advancement"),
    ),
    Command(
        "sheet.open",
        "enter",
        N_("Use the row"),
        N_("Test the skill, use the item, or edit the weapon, under the cursor"),
        SheetPage.open_row,
        who="player",
        footer=1,
        about="row",
        suits=lambda page: bool(page.row_title()),
        own_page_only=True,
    ),
    Command(
        "sheet.test",
        "",
        N_("Test"),
        N_("Test a skill, with their penalty applied"),
        lambda page: skills.roll_test(page.controller),
        2,
        who="player",
        about="character",
        suits=suiting.selected_who(lambda character: character.able),
        words=N_("skill check, skill roll, check"),
    ),
    Command(
        "sheet.copies",
        "",
        N_("Copies"),
        N_("Add unhurt copies of them"),
        lambda page: add_copies(page.controller),
        7,
        about="character",
        suits=suiting.is_anyone,
        words=N_("duplicate, clone"),
    ),
    Command(
        "sheet.retire",
        "o",
        N_("Retire/return"),
        N_("Retire them, or bring them back into play"),
        SheetPage.toggle_retired,
        8,
        about="character",
        suits=suiting.is_anyone,
        words=N_("delete a character, remove a character"),
    ),
    limbs_command("sheet"),
    Command(
        "sheet.add-weapon",
        ADD_KEY,
        N_("New weapon"),
        N_("Type in a weapon"),
        lambda page: page.weapons.add(),
        3,
        about="character",
        suits=suiting.is_anyone,
        words=N_("add a weapon, gun, sword"),
    ),
    Command(
        "sheet.catalogue",
        "l",
        N_("Catalogue"),
        N_("Browse and edit the catalogue, or give them something from it"),
        lambda page: page.weapons.open_catalogue(),
        about="character",
        suits=suiting.is_anyone,
        words=N_("catalog, gear list, equipment, prices"),
    ),
    Command(
        "sheet.edit-weapon",
        "",
        N_("Edit weapon"),
        N_("Edit the marked weapon"),
        lambda page: page.weapons.edit(),
        about="row",
        suits=SheetPage.is_on_a_weapon,
        prepare=SheetPage.choose_weapon,
        words=N_("change a weapon, rename a weapon"),
    ),
    Command(
        "sheet.remove-weapon",
        REMOVE_KEY,
        N_("Remove"),
        N_("Drop the marked item, or remove the marked weapon"),
        SheetPage.remove_row,
        who="player",
        about="row",
        suits=SheetPage.can_remove_row,
        prepare=left_to_the_user(N_("Put the cursor on an item or a weapon, then choose “{command}” again.")),
        words=N_("drop, discard, disarm, delete a weapon, delete an item"),
    ),
    Command(
        "sheet.copy-weapon",
        "",
        N_("Copy weapon"),
        N_("Copy the marked weapon to another character, or to the catalogue"),
        lambda page: page.weapons.copy(),
        about="row",
        suits=SheetPage.is_on_a_weapon,
        prepare=SheetPage.choose_weapon,
        words=N_("duplicate a weapon"),
    ),
    *BROWSING,
)


PAGE = SheetPage

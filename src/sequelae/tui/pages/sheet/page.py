"""The sheet of one character."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll
from textual.widget import Widget

from sequelae.campaign import CharacterView, SheetDescription, WeaponView, describe_sheet
from sequelae.campaign.actions import NOTES, EditCharacter, SetPresence, defence_fields
from sequelae.i18n import N_, _, format_number, labelled
from sequelae.rules.fields import MONEY
from sequelae.rules.parts import OptionalPart
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised
from sequelae.tui import suiting
from sequelae.tui.browsing import browsing_commands, key_hint, name_line, nobody_here
from sequelae.tui.commands import Command, for_gm
from sequelae.tui.controller import Controller, QuickForm
from sequelae.tui.flows.giving import GiveForm
from sequelae.tui.flows.roster import CharacterForm, add_copies
from sequelae.tui.page import Page
from sequelae.tui.pages.armour.catalogue import ADD_KEY, REMOVE_KEY
from sequelae.tui.pages.armour.gear import GearList
from sequelae.tui.pages.healing.limb_forms import limbs_command
from sequelae.tui.pages.sheet import items, skills
from sequelae.tui.pages.sheet.chart import labelled_body, state_phrases, track_phrases
from sequelae.tui.pages.sheet.growth import GrowthText, show_growth
from sequelae.tui.pages.sheet.story import armour_lines, health_lines, notes_lines
from sequelae.tui.pages.sheet.values import Direction, SheetNumber, ValueForm, sheet_numbers
from sequelae.tui.shell import WIDE, Shell
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import control
from sequelae.tui.widgets.figure import small_body
from sequelae.tui.widgets.labels import Panel, ReflowingText, TextLabel
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart, join_with_dots, lines, text

_BAR_WIDTH = 12
_NOTES_HEIGHT = 12
_SPELT_OUT = 140
"""From this width, the lists have room for full names, summaries and notes."""
_SLIM = 70
"""Below this width, the panels are in two columns."""
_TALL = 32
"""From this height, a wide terminal has the large figure, and panels for the notes and the growth."""
_DIGITS = frozenset("0123456789")


def _standing(sheet: SheetDescription, width: int) -> Text:
    """Draw the lines under the name: the state, the next deadline, any emergency, and the untested attributes."""
    heading = sheet.heading
    phrases = state_phrases(heading, _BAR_WIDTH)
    if heading.deadline:
        phrases.append(text((heading.deadline, "grave" if heading.tone == "grave" else "dim")))
    tracks = track_phrases(sheet)
    phrases += tracks
    is_crowded = bool(tracks and sheet.rows("emergencies"))
    if current_app().size.width >= _SLIM and not is_crowded:
        phrases += skills.untested_phrases(sheet)
    alarms: list[TextPart] = [(f" ▲ {row.title} ", "alarm") for row in sheet.rows("emergencies")]
    return lines(join_with_dots(phrases, width), *alarms)


class SheetPage(Page):
    DEFAULT_CSS = """
    SheetPage #name { height: 1; padding: 0 1; }
    SheetPage #standing { padding: 0 1; max-height: 4; }
    SheetPage #details { height: 1fr; grid-size: 3 2; grid-columns: 30fr 26fr 24fr; grid-rows: 12fr 7fr; }
    SheetPage #details Panel, SheetPage VerticalScroll, SheetPage #stats, SheetPage #goods { height: 1fr; }
    SheetPage #body { padding: 0; }
    SheetPage #numbers { row-span: 2; }
    SheetPage #health { column-span: 2; }
    SheetPage #notes, SheetPage #growth { display: none; }
    SheetPage .empty, SheetPage #about-weapon { padding-left: 2; }
    SheetPage #about-weapon { max-height: 2; }
    SheetPage #weapons { height: auto; max-height: 3; }
    SheetPage.-roomy #details { grid-size: 3 3; grid-columns: 10fr 12fr 8fr; grid-rows: 5fr 5fr 4fr; }
    SheetPage.-roomy #body { row-span: 2; padding: 0 1; }
    SheetPage.-roomy #health { column-span: 1; }
    SheetPage.-roomy #notes { display: block; }
    SheetPage.-roomy #growth { display: block; column-span: 2; }
    SheetPage.-roomy #weapons { max-height: 6; }
    SheetPage.-slim #details { grid-size: 2 3; grid-columns: 1fr 1fr; grid-rows: 7 8fr 4fr; }
    SheetPage.-slim #body { column-span: 2; padding: 0 1; }
    SheetPage.-slim #numbers { row-span: 1; }
    SheetPage.-slim #weapons { max-height: 2; }
    SheetPage.-bodiless #body { display: none; }
    SheetPage.-bodiless #details { grid-size: 2 2; grid-columns: 1fr 1fr; grid-rows: 1fr 1fr; }
    SheetPage.-bodiless #numbers { row-span: 1; }
    SheetPage.-bodiless.-roomy #details { grid-size: 2 3; grid-rows: 5fr 5fr 4fr; }
    """
    shows_one_character = True
    about = N_(
        "One character. ▲ is an unstable wound, ● a stable one, and ‡ a scar or another sequela. A value shows its "
        "base, then what it is worth now; * marks one that was not typed in. + and - raise and lower the number under "
        "the cursor, and digits replace it. Tab goes from one panel to the next, and ↑ and ↓ scroll it."
    )
    about_parts: ClassVar[Mapping[OptionalPart, str]] = {
        "anatomy": N_("The figure faces you: ╳ is a lost limb, ■ a prosthesis and □ a broken one."),
        "armour": N_("↓ marks damaged armour."),
    }

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.stats: Rows[str] = Rows(Column(least=6), Column(), id="stats")
        self.goods: Rows[str] = Rows(Column(least=6), Column(), Column(least=0), id="goods")
        """The money, the experience and the items."""
        self.weapons = GearList(controller, "weapons", self._weapon_cells, Column(least=6), Column(), Column(least=0))
        self._name_line = TextLabel(id="name")
        self._standing = TextLabel(id="standing")
        self._figure = ReflowingText(self._body_lines)
        self._health = ReflowingText(self._health_lines)
        self._notes = ReflowingText(self._notes_lines)
        self._growth = GrowthText(controller)
        self._no_skill = TextLabel(classes="empty")
        self._about_weapon = TextLabel(id="about-weapon")
        self._body_panel = Panel("", VerticalScroll(self._figure), id="body")
        self._carried_panel = Panel("", self.weapons.rows, self._about_weapon, self.goods, classes="-flush")
        self._stats_panel = Panel("", self._no_skill, self.stats, id="numbers", classes="-flush")
        self._health_panel = Panel("", VerticalScroll(self._health), id="health")
        self._details = Grid(
            self._body_panel,
            self._carried_panel,
            self._stats_panel,
            self._health_panel,
            Panel(_("Notes"), VerticalScroll(self._notes), id="notes"),
            Panel(_("Growth"), VerticalScroll(self._growth), id="growth"),
            id="details",
        )
        self._numbers: dict[str, SheetNumber] = {}
        self._shown_id: int | None = None

    def compose(self) -> ComposeResult:
        yield from (self._name_line, self._standing, self._details)

    def first_focus(self) -> Widget:
        return self.stats

    @property
    def _is_roomy(self) -> bool:
        return self.app.size.width >= WIDE and self.app.size.height >= _TALL

    @property
    def _is_spelt_out(self) -> bool:
        return self.app.size.width >= _SPELT_OUT

    def _body_lines(self, sheet: SheetDescription, width: int) -> Iterator[Text]:
        character = sheet.character
        if self._is_roomy:
            yield from labelled_body(character, width, self.app.size.height // 2)
            yield Text()
        else:
            yield from small_body(character, width).split()
        yield from armour_lines(character, width, spelt_out=self._is_roomy)
        if self.app.size.width < _SLIM:
            yield from skills.untested_values(sheet, width).split()

    def _health_lines(self, sheet: SheetDescription, width: int) -> Iterator[Text]:
        yield from health_lines(sheet, width, brief=not self._is_roomy)
        if not self._is_roomy:
            yield from self._notes_lines(sheet, width)

    def _notes_lines(self, sheet: SheetDescription, width: int) -> list[Text]:
        hint = text((_("No notes. Press {key} to write some.").format(key=_EDIT.key), "dim"))
        return list(notes_lines(sheet, width, titled=not self._is_roomy)) or [hint]

    def _weapon_cells(self, weapon: WeaponView) -> list[TextPart]:
        stock = "" if weapon.stock is None else f"({format_number(weapon.stock)})"
        ammunition = "" if weapon.ammunition == weapon.name else weapon.ammunition
        summary = joined(weapon.summary, ammunition) if self._is_spelt_out else ""
        return [(weapon.name, "accent"), (stock, "strong" if weapon.stock else "bad"), (summary, "dim")]

    def _goods_cells(self, number: SheetNumber, character: CharacterView) -> list[TextPart]:
        amount = format_number(number.value)
        if number.sort == "item":
            note = next(item.note for item in character.items if item.name == number.key)
            count: TextPart = (f"× {amount}", "strong" if number.value else "bad")
            return [number.label, count, (note if self._is_spelt_out else "", "dim")]
        currency = capitalised(str(self.controller.game.tables.possessions.currency))
        name = currency if number.key == MONEY.key else number.label
        return [name, (amount, "bad" if number.value < 0 else "strong"), ""]

    def show(self) -> None:
        character = self.controller.selected
        self.set_class(self.app.size.width < _SLIM, "-slim")
        self.set_class(self._is_roomy, "-roomy")
        self.set_class(not self.controller.game.anatomy, "-bodiless")
        self._details.display = self._standing.display = character is not None
        if character is None:
            self._name_line.show(nobody_here())
            return
        if character.id != self._shown_id:
            self._shown_id = character.id
            for scroller in self.query(VerticalScroll):
                scroller.scroll_home(animate=False)
        self._name_line.show(name_line(self.controller, character, _BROWSING, self.app.size.width - 2))
        if self._is_roomy:
            character = self.controller.with_healed_wounds(character)
        sheet = describe_sheet(character, self.controller.game)
        self._numbers = sheet_numbers(character, self.controller.game)
        self._standing.show(_standing(sheet, self.app.size.width - 2))
        self._show_story(sheet)
        self._show_stats(sheet)
        self._show_carried(character)
        if self.display and self.screen.focused is None:
            self.stats.focus()

    def _show_story(self, sheet: SheetDescription) -> None:
        """Fill the panels that are only read: the body, the wounds, the notes and the growth."""
        self._figure.show(sheet)
        self._body_panel.label(text(_("Body"), (f" · {_(sheet.character.body.label)}", "dim")), key_hint(_LIMBS)[2:])
        self._health.show(sheet)
        if self._is_roomy:
            self._health_panel.label(_("Wounds and sequelae"))
            self._notes.show(sheet)
            self._growth.read()
        else:
            self._health_panel.label(_("Wounds, sequelae and notes"), key_hint(_GROWTH)[2:])

    def _show_stats(self, sheet: SheetDescription) -> None:
        """Fill the attributes and the skills."""
        self._stats_panel.label(_("Attributes and skills") if self._is_roomy else _("Values"), key_hint(_RAISE)[2:])
        rows = skills.tested_stats(sheet)
        self.stats.show({row.stat.key: skills.brief_stat_cells(row, spelt_out=self._is_spelt_out) for row in rows})
        self._no_skill.display = not rows
        self._no_skill.show((for_gm(_("No skills. Press {key} to add some.").format(key=_EDIT.key), "-"), "dim"))

    def _show_carried(self, character: CharacterView) -> None:
        """Fill the weapons, the money, the experience and the items."""
        self._carried_panel.label(_("Possessions"), key_hint(_GIVE)[2:])
        self.weapons.show()
        self.weapons.rows.display = bool(character.weapons)
        self._describe_weapon()
        goods = (number for number in self._numbers.values() if number.sort != "stat")
        self.goods.show({number.row: self._goods_cells(number, character) for number in goods})

    def _describe_weapon(self) -> None:
        """Sum up the weapon under the cursor, below a list of weapons that is too narrow to do so."""
        weapon = self.weapons.current
        self._about_weapon.display = weapon is not None and not self._is_spelt_out
        if weapon:
            is_last = weapon == self.weapons.items[-1]
            self._about_weapon.show((weapon.summary if is_last else labelled(weapon.name, weapon.summary), "dim"))

    def on_rows_highlighted(self) -> None:
        self._describe_weapon()

    def on_resize(self) -> None:
        self.call_after_refresh(self.refit)

    def on_rows_selected(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke("sheet.open")

    def on_key(self, event: events.Key) -> None:
        """Start to replace the number under the cursor when a digit is typed, unless a command has that key."""
        digit = event.character or ""
        is_free = digit in _DIGITS and digit not in current_app().settings.keys.values()
        if is_free and self._marked() and not current_app().key_queue.busy:
            event.stop()
            self.controller.start(lambda: self.change_value("set", digit))

    def _marked(self) -> SheetNumber | None:
        """Return the number under the cursor of the list that has the focus. For a weapon, it is the ammunition."""
        focused = self.screen.focused
        if focused is self.stats:
            return self._numbers.get(f"stat {self.stats.current}")
        if focused is self.weapons.rows and (weapon := self.weapons.current):
            return self._numbers.get(f"item {weapon.ammunition}")
        return self._numbers.get(self.goods.current or "") if focused is self.goods else None

    def row_title(self) -> str:
        if self.is_on_a_weapon() and self.weapons.current:
            return self.weapons.current.name
        number = self._marked() if self.controller.selected else None
        return number.label if number else ""

    def is_on_a_weapon(self) -> bool:
        return self.screen.focused is self.weapons.rows and self.weapons.current is not None

    def is_on_a_number(self) -> bool:
        return self.controller.selected is not None and self._marked() is not None

    def is_on_an_item(self) -> bool:
        return self.controller.selected is not None and self.marked_item() is not None

    def is_on_a_possession(self) -> bool:
        number = self._marked()
        is_money = number is not None and number.key == MONEY.key and number.value > 0
        return is_money or self.is_on_a_weapon() or self.is_on_an_item()

    def can_remove_row(self) -> bool:
        return current_app().may("gm") if self.is_on_a_weapon() else self.is_on_an_item()

    def marked_item(self) -> int | None:
        """Return the id of the item under the cursor, if the cursor is on one."""
        number = self._marked()
        name = number.key if number and number.sort == "item" else None
        return next((item.id for item in self.controller.subject().items if item.name == name), None)

    async def change_value(self, direction: Direction, digit: str = "") -> None:
        number = self._marked()
        await ValueForm(self.controller, direction, number.row if number else None, digit).ask()

    async def give(self) -> None:
        thing = None
        if self.screen.focused is self.weapons.rows and (weapon := self.weapons.current):
            thing = weapon.name
        elif (number := self._marked()) and number.sort != "stat":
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


_BROWSING = browsing_commands("sheet")
_LIMBS = limbs_command("sheet")
_EDIT: Command[SheetPage] = Command(
    "sheet.edit",
    "e",
    N_("Edit"),
    N_("Edit their sheet (a player: notes and defence)"),
    SheetPage.edit,
    1,
    who="player",
    about="character",
    suits=suiting.is_anyone,
)
_ADD_WEAPON: Command[SheetPage] = Command(
    "sheet.add-weapon",
    ADD_KEY,
    N_("New weapon"),
    N_("Type in a weapon"),
    lambda page: page.weapons.add(),
    3,
    about="character",
    suits=suiting.is_anyone,
)
_CATALOGUE: Command[SheetPage] = Command(
    "sheet.catalogue",
    "l",
    N_("Catalogue"),
    N_("Browse and edit the catalogue, or give them something from it"),
    lambda page: page.weapons.open_catalogue(),
    about="character",
    suits=suiting.is_anyone,
)
_RAISE: Command[SheetPage] = Command(
    "sheet.raise",
    "+",
    N_("Raise"),
    N_("Raise a skill, an attribute, money, experience or a count"),
    lambda page: page.change_value("raise"),
    who="player",
    about="row",
    suits=SheetPage.is_on_a_number,
)
_GIVE: Command[SheetPage] = Command(
    "sheet.give",
    "",
    N_("Give"),
    N_("Give an item, other gear or money to someone"),
    SheetPage.give,
    who="player",
    about="row",
    suits=SheetPage.is_on_a_possession,
)
_GROWTH: Command[SheetPage] = Command(
    "sheet.growth",
    "v",
    N_("Growth"),
    N_("Show how they have grown over the game sessions"),
    lambda page: show_growth(page.controller),
    who="player",
    about="character",
    suits=suiting.is_anyone,
)
SheetPage.commands = (
    _EDIT,
    _RAISE,
    Command(
        "sheet.lower",
        "-",
        N_("Lower"),
        N_("Lower a skill, an attribute, money, experience or a count"),
        lambda page: page.change_value("lower"),
        who="player",
        about="row",
        suits=SheetPage.is_on_a_number,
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
    ),
    _GIVE,
    _GROWTH,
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
    ),
    _LIMBS,
    _ADD_WEAPON,
    _CATALOGUE,
    Command(
        "sheet.edit-weapon",
        "",
        N_("Edit weapon"),
        N_("Edit the marked weapon"),
        lambda page: page.weapons.edit(),
        about="row",
        suits=SheetPage.is_on_a_weapon,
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
    ),
    Command(
        "sheet.copy-weapon",
        "",
        N_("Copy weapon"),
        N_("Copy the marked weapon to another character, or to the catalogue"),
        lambda page: page.weapons.copy(),
        about="row",
        suits=SheetPage.is_on_a_weapon,
    ),
    *_BROWSING,
)

"""Lays out the panels of the Sheet page for the size of the terminal, and fills them."""

from collections.abc import Iterator

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widget import Widget

from sequelae.campaign import CharacterView, SheetDescription, WeaponView, describe_sheet
from sequelae.i18n import _, format_number, labelled
from sequelae.rules.fields import MONEY
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised
from sequelae.tui.browsing import browsing_commands, key_hint, name_line, nobody_here
from sequelae.tui.commands import for_gm
from sequelae.tui.controller import Controller
from sequelae.tui.page import Page
from sequelae.tui.pages.armour.gear import GearList
from sequelae.tui.pages.sheet import skills
from sequelae.tui.pages.sheet.chart import labelled_body, state_phrases, track_phrases
from sequelae.tui.pages.sheet.growth import GrowthText
from sequelae.tui.pages.sheet.story import armour_lines, health_lines, notes_lines
from sequelae.tui.pages.sheet.values import SheetNumber, sheet_numbers
from sequelae.tui.shell import WIDE
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.boxes import Box
from sequelae.tui.widgets.figure import small_body
from sequelae.tui.widgets.labels import Panel, ReflowingText, TextLabel
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart, join_with_dots, lines, text

BROWSING = browsing_commands("sheet")
_BAR_WIDTH = 12
_SPELT_OUT = 140
"""From this width, the lists have room for full names, summaries and notes."""
_SLIM = 70
"""Below this width, the panels are in two columns."""
_TALL = 32
"""From this height, a wide terminal has the large figure, and panels for the notes and the growth."""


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


class SheetLayout(Page):
    """Draws the selected character. `SheetPage` adds the commands, which the panels' hints name by their ids."""

    DEFAULT_CSS = """
    SheetLayout #name { height: 1; padding: 0 1; }
    SheetLayout #standing { padding: 0 1; max-height: 4; }
    SheetLayout #details { layout: grid; grid-size: 3 2; grid-columns: 30fr 26fr 24fr; grid-rows: 12fr 7fr; }
    SheetLayout #details Panel, SheetLayout VerticalScroll, SheetLayout #stats, SheetLayout #goods { height: 1fr; }
    SheetLayout #body { padding: 0; }
    SheetLayout #numbers { row-span: 2; }
    SheetLayout #health { column-span: 2; }
    SheetLayout #notes, SheetLayout #growth { display: none; }
    SheetLayout .empty, SheetLayout #about-weapon { padding-left: 2; }
    SheetLayout #about-weapon { max-height: 2; }
    SheetLayout #weapons { height: auto; max-height: 3; }
    SheetLayout.-roomy #details { grid-size: 3 3; grid-columns: 10fr 12fr 8fr; grid-rows: 5fr 5fr 4fr; }
    SheetLayout.-roomy #body { row-span: 2; padding: 0 1; }
    SheetLayout.-roomy #health { column-span: 1; }
    SheetLayout.-roomy #notes { display: block; }
    SheetLayout.-roomy #growth { display: block; column-span: 2; }
    SheetLayout.-roomy #weapons { max-height: 6; }
    SheetLayout.-slim #details { grid-size: 2 3; grid-columns: 1fr 1fr; grid-rows: 7 8fr 4fr; }
    SheetLayout.-slim #body { column-span: 2; padding: 0 1; }
    SheetLayout.-slim #numbers { row-span: 1; }
    SheetLayout.-slim #weapons { max-height: 2; }
    SheetLayout.-bodiless #body { display: none; }
    SheetLayout.-bodiless #details { grid-size: 2 2; grid-columns: 1fr 1fr; grid-rows: 1fr 1fr; }
    SheetLayout.-bodiless #numbers { row-span: 1; }
    SheetLayout.-bodiless.-roomy #details { grid-size: 2 3; grid-rows: 5fr 5fr 4fr; }
    """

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
        self._details = Box(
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

    def _hint(self, command_id: str) -> Text:
        """Return a command's key and label, without the gap before them, for the border of a panel."""
        return key_hint(self.own_command(command_id))[2:]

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
        key = self.own_command("sheet.edit").key
        hint = text((_("No notes. Press {key} to write some.").format(key=key), "dim"))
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
        self._name_line.show(name_line(self.controller, character, BROWSING, self.app.size.width - 2))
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
        self._body_panel.label(
            text(_("Body"), (f" · {_(sheet.character.body.label)}", "dim")), self._hint("sheet.limbs")
        )
        self._health.show(sheet)
        if self._is_roomy:
            self._health_panel.label(_("Wounds and sequelae"))
            self._notes.show(sheet)
            self._growth.read()
        else:
            self._health_panel.label(_("Wounds, sequelae and notes"), self._hint("sheet.growth"))

    def _show_stats(self, sheet: SheetDescription) -> None:
        """Fill the attributes and the skills."""
        self._stats_panel.label(
            _("Attributes and skills") if self._is_roomy else _("Values"), self._hint("sheet.raise")
        )
        rows = skills.tested_stats(sheet)
        self.stats.show({row.stat.key: skills.brief_stat_cells(row, spelt_out=self._is_spelt_out) for row in rows})
        self._no_skill.display = not rows
        hint = _("No skills. Press {key} to add some.").format(key=self.own_command("sheet.edit").key)
        self._no_skill.show((for_gm(hint, "-"), "dim"))

    def _show_carried(self, character: CharacterView) -> None:
        """Fill the weapons, the money, the experience and the items."""
        self._carried_panel.label(_("Possessions"), self._hint("sheet.give"))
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

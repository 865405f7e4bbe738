"""The sheet of one character."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget

from sequelae.campaign import (
    SECTIONS,
    CharacterView,
    Section,
    SectionKey,
    SheetDescription,
    WeaponView,
    describe_sheet,
    describe_weapon,
)
from sequelae.campaign.actions import NOTES, EditCharacter, SetPresence
from sequelae.i18n import N_, _
from sequelae.rules.wording.phrases import joined
from sequelae.tui.browsing import browsing_commands, key_hint, name_line, nobody_here
from sequelae.tui.commands import Command, for_gm
from sequelae.tui.controller import Controller, QuickForm
from sequelae.tui.flows.roster import CharacterForm, add_copies
from sequelae.tui.page import Page
from sequelae.tui.pages.armour.catalogue import ADD_KEY, REMOVE_KEY
from sequelae.tui.pages.armour.gear import GearList
from sequelae.tui.pages.healing.limb_forms import limbs_command
from sequelae.tui.pages.sheet import skills
from sequelae.tui.pages.sheet.chart import injury_lines, labelled_body, section_lines, section_title, state_phrases
from sequelae.tui.shell import WIDE, Shell
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import control
from sequelae.tui.widgets.figure import small_body
from sequelae.tui.widgets.labels import Panel, ReflowingText, TextLabel
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart, join_with_dots, lines, text

_BAR_WIDTH = 12
_NOTES_HEIGHT = 12
_LINES_AROUND_BODY = 8
_SPELT_OUT = 140
_SLIM = 70
"""Below this width, the panels are in one column."""
_LEFT_OUT: tuple[SectionKey, ...] = ("losses", "timers", "healed", "armour", "protection")
"""The sections that this page omits, because the Table, Healing and Armour pages show them."""
_PLACED: tuple[SectionKey, ...] = ("emergencies", "care", "sequelae", "attributes", "skills", "weapons")
"""The sections that have a fixed place in the layout. Each other section gets a panel in the scrolling column."""


def _standing(sheet: SheetDescription, width: int) -> Text:
    """Draw the lines under the name: the state, the next deadline and any emergency."""
    heading = sheet.heading
    phrases = state_phrases(heading, _BAR_WIDTH)
    if heading.deadline:
        phrases.append(text((heading.deadline, "grave" if heading.tone == "grave" else "dim")))
    alarms: list[TextPart] = [(f" ▲ {row.title} ", "alarm") for row in sheet.rows("emergencies")]
    return lines(join_with_dots(phrases, width), *alarms)


def _weapon_cells(weapon: WeaponView) -> list[TextPart]:
    row = describe_weapon(weapon)
    return [row.title, (joined(*row.facts), "dim")]


class SectionPanel(Panel):
    """A panel that shows any one section of a sheet, and is hidden while the sheet lacks that section."""

    def __init__(self) -> None:
        rows = ReflowingText(section_lines)
        super().__init__("", rows)
        self._rows = rows

    def show(self, section: Section | None) -> None:
        self.display = section is not None
        self.label(section_title(section) if section else "")
        self._rows.show(section)


class SheetPage(Page):
    DEFAULT_CSS = """
    SheetPage #name { height: 1; padding: 0 1; }
    SheetPage #standing { padding: 0 1; max-height: 4; }
    SheetPage #story { width: 1fr; scrollbar-gutter: stable; }
    SheetPage #telling { height: auto; }
    SheetPage #numbers { width: 1fr; }
    SheetPage #untested, SheetPage .empty { padding-left: 2; }
    SheetPage #stats { height: 1fr; }
    SheetPage #weapons { height: auto; max-height: 3; }
    SheetPage.-roomy #story { width: 9fr; layout: horizontal; scrollbar-gutter: auto; }
    SheetPage.-roomy #numbers { width: 5fr; }
    SheetPage.-roomy #body { width: 1fr; max-width: 52; min-width: 45; min-height: 100%; align-vertical: middle; }
    SheetPage.-roomy #telling { width: 1fr; }
    SheetPage.-roomy #weapons { max-height: 10; }
    SheetPage.-slim #details { layout: vertical; }
    SheetPage.-slim #story { height: 7; }
    SheetPage.-slim #weapons { max-height: 1; }
    """
    shows_one_character = True
    about = N_(
        "One character. The figure faces you: ▲ is an unstable wound, ● a stable one, ‡ a scar or another sequela, "
        "╳ a lost limb, ■ a prosthesis and □ a broken one. Each value shows its base, the effects of sequelae, "
        "prostheses and conditions, the penalty, and what it is worth now; * marks one that was not typed in. Tab goes "
        "to the weapons, then to the body, the wounds and the notes, which ↑ and ↓ scroll."
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.stats: Rows[str] = Rows(*skills.stat_columns(), id="stats")
        self.weapons = GearList(controller, "weapons", _weapon_cells, Column(least=14), Column(least=10))
        self._name_line = TextLabel(id="name")
        self._standing = TextLabel(id="standing")
        self._figure = ReflowingText(self._body)
        self._injuries = ReflowingText(injury_lines)
        self._care = TextLabel()
        self._notes = TextLabel()
        self._untested = TextLabel(id="untested")
        self._no_skill = TextLabel(classes="empty")
        self._no_weapon = TextLabel(classes="empty")
        self._body_panel = Panel("", self._figure, id="body")
        self._stats_panel = Panel(
            _("Attributes and skills"), self._untested, self._no_skill, self.stats, classes="-flush"
        )
        self._stats_panel.styles.height = "1fr"
        self._weapons_panel = Panel("", self._no_weapon, self.weapons.rows, classes="-flush")
        # These two panels are shown even when they are empty.
        permanent = {
            "wounds": Panel(_("Wounds and sequelae"), self._injuries, self._care),
            "notes": Panel(_("Notes"), self._notes),
        }
        keys = [key for key in SECTIONS if key not in (*_LEFT_OUT, *_PLACED)]
        self._section_panels = {key: SectionPanel() for key in keys if key not in permanent}
        column = (permanent[key] if key in permanent else self._section_panels[key] for key in keys)
        self.story = VerticalScroll(self._body_panel, Vertical(*column, id="telling"), id="story")
        numbers = Vertical(self._stats_panel, self._weapons_panel, id="numbers")
        self._details = Horizontal(self.story, numbers, id="details")
        self._shown_id: int | None = None

    def compose(self) -> ComposeResult:
        yield from (self._name_line, self._standing, self._details)

    def first_focus(self) -> Widget:
        return self.stats

    def _body(self, character: CharacterView, width: int) -> list[Text]:
        if self.app.size.width < _SLIM:
            return list(small_body(character, width).split())
        return labelled_body(character, width, self.app.size.height - _LINES_AROUND_BODY)

    def show(self) -> None:
        character = self.controller.selected
        self.set_class(self.app.size.width < _SLIM, "-slim")
        self.set_class(self.app.size.width >= WIDE, "-roomy")
        self._details.display = self._standing.display = character is not None
        if character is None:
            self._name_line.show(nobody_here())
            return
        if character.id != self._shown_id:
            self._shown_id = character.id
            self.story.scroll_home(animate=False)
        self._name_line.show(name_line(self.controller, character, _BROWSING, self.app.size.width - 2))
        sheet = describe_sheet(character, self.controller.game)
        self._standing.show(_standing(sheet, self.app.size.width - 2))
        self._show_story(sheet)
        self._show_numbers(sheet)
        if self.display and self.screen.focused is None:
            self.stats.focus()

    def _show_story(self, sheet: SheetDescription) -> None:
        """Fill the scrolling column: the body, the wounds, the notes and every section that has no other place."""
        self._figure.show(sheet.character)
        self._body_panel.label(text(_("Body"), (f" · {_(sheet.character.body.label)}", "dim")), key_hint(_LIMBS)[2:])
        self._injuries.show(sheet)
        care = joined(*(row.title for row in sheet.rows("care"))) if sheet.rows("wounds") else ""
        self._care.display = bool(care) or not sheet.on_body
        self._care.show((care or _("None."), "dim"))
        notes = joined(*(row.title for row in sheet.rows("notes")))
        self._notes.show(notes or (_("No notes. Press {key} to write some.").format(key=_EDIT.key), "dim"))
        sections = {section.key: section for section in sheet.sections}
        for key, panel in self._section_panels.items():
            panel.show(sections.get(key))

    def _show_numbers(self, sheet: SheetDescription) -> None:
        """Fill the attributes, the skills and the weapons."""
        width = self.stats.size.width or self.app.size.width // 3  # The list has no width before the first paint.
        self._untested.show(skills.untested_values(sheet, width - 2))
        spelt_out = self.app.size.width >= _SPELT_OUT
        cells = {row.stat.key: skills.stat_cells(row, spelt_out=spelt_out) for row in skills.tested_stats(sheet)}
        self.stats.show(cells)
        self.stats.show_header = bool(cells)
        self._no_skill.display = not cells
        self._no_skill.show((for_gm(_("No skills. Press {key} to add some.").format(key=_EDIT.key), "-"), "dim"))
        self._weapons_panel.label(_("Weapons"), key_hint(_CATALOGUE)[2:])
        self.weapons.show()
        self._no_weapon.display = not sheet.rows("weapons")
        self._no_weapon.show((for_gm(_("None. Press {key} to add one.").format(key=_ADD_WEAPON.key), "-"), "dim"))

    def on_resize(self) -> None:
        self.call_after_refresh(self.refit)

    def on_rows_selected(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke("sheet.open")

    async def open_row(self) -> None:
        on_weapons = self.screen.focused is self.weapons.rows and current_app().may("gm")
        await (self.weapons.edit() if on_weapons else skills.roll_test(self.controller, self.stats.current))

    async def edit(self) -> None:
        character = self.controller.subject()
        if current_app().may("gm"):
            await CharacterForm(self.controller, character).ask()
            return
        notes = control(NOTES, character.notes)
        notes.styles.height = _NOTES_HEIGHT
        await QuickForm(
            self.controller,
            f"{_('Notes')} · {character.name}",
            [notes],
            lambda form: EditCharacter(
                character.id, {NOTES.key: form[NOTES.key]}, expected={NOTES.key: character.notes}
            ),
        ).ask()

    async def toggle_retired(self) -> None:
        character = self.controller.subject()
        await self.controller.perform(
            SetPresence(character.id, "in-play" if character.presence == "retired" else "retired")
        )


_BROWSING = browsing_commands("sheet")
_LIMBS = limbs_command("sheet")
_EDIT: Command[SheetPage] = Command(
    "sheet.edit", "e", N_("Edit"), N_("Edit their sheet (a player: their notes)"), SheetPage.edit, 1, who="player"
)
_ADD_WEAPON: Command[SheetPage] = Command(
    "sheet.add-weapon", ADD_KEY, N_("New weapon"), N_("Type in a weapon"), lambda page: page.weapons.add(), 3
)
_CATALOGUE: Command[SheetPage] = Command(
    "sheet.catalogue",
    "l",
    N_("Catalogue"),
    N_("Browse and edit the catalogue, or give them something from it"),
    lambda page: page.weapons.open_catalogue(),
)
SheetPage.commands = (
    _EDIT,
    Command(
        "sheet.open",
        "enter",
        N_("Use the row"),
        N_("Test the skill, or edit the weapon, under the cursor"),
        SheetPage.open_row,
        who="player",
    ),
    Command(
        "sheet.test",
        "%",
        N_("Test"),
        N_("Test a skill, with their penalty applied"),
        lambda page: skills.roll_test(page.controller),
        2,
        who="player",
    ),
    Command(
        "sheet.copies", "", N_("Copies"), N_("Add unhurt copies of them"), lambda page: add_copies(page.controller), 7
    ),
    Command(
        "sheet.retire",
        "o",
        N_("Retire/return"),
        N_("Retire them, or bring them back into play"),
        SheetPage.toggle_retired,
        8,
    ),
    _LIMBS,
    _ADD_WEAPON,
    _CATALOGUE,
    Command("sheet.edit-weapon", "", N_("Edit weapon"), N_("Edit the marked weapon"), lambda page: page.weapons.edit()),
    Command(
        "sheet.remove-weapon",
        REMOVE_KEY,
        N_("Remove weapon"),
        N_("Remove the marked weapon"),
        lambda page: page.weapons.remove(),
    ),
    Command(
        "sheet.copy-weapon",
        "Y",
        N_("Copy weapon"),
        N_("Copy the marked weapon to another character, or to the catalogue"),
        lambda page: page.weapons.copy(),
    ),
    *_BROWSING,
)

"""The sheet of one character."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget
from textual.widgets import DataTable

from sequelae.campaign import CharacterView, WeaponView
from sequelae.campaign.actions import NOTES, EditCharacter, SetPresence
from sequelae.i18n import N_, _
from sequelae.rules.clock import format_due
from sequelae.rules.game import AnyGame
from sequelae.tui.browsing import browsing_commands, key_hint, name_line, nobody_here
from sequelae.tui.commands import Command, for_gm
from sequelae.tui.controller import Controller, QuickForm
from sequelae.tui.flows.roster import CharacterForm, add_copies
from sequelae.tui.page import Page
from sequelae.tui.pages.armour.catalogue import ADD_KEY, REMOVE_KEY
from sequelae.tui.pages.armour.gear import GearList
from sequelae.tui.pages.sheet import skills
from sequelae.tui.pages.sheet.chart import BodyChart
from sequelae.tui.shell import Shell
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import control
from sequelae.tui.widgets.ink import Heading, Part, Words, lines, points_bar, text
from sequelae.tui.widgets.rows import Column, Rows

_BAR_WIDTH = 12
_NOTES_HEIGHT = 12


def _condition(character: CharacterView, points_label: str) -> Text:
    points = text(
        (f"{points_label} ", "dim"),
        points_bar(character.points, character.max_points, _BAR_WIDTH),
        (f" {character.points}/{character.max_points}", "strong"),
    )
    parts = [points, text((character.state, character.tone))]
    if character.penalty:
        parts.insert(1, text((f"{_('penalty')} {character.penalty}", "bad")))
    care = [text((character.care_text, "dim"))]
    if character.deadline:
        words = format_due(character.deadline.label, character.deadline.seconds)
        care.append(text((words, "grave" if character.tone == "grave" else "dim")))
    dot = text((" · ", "dim"))
    alarms: list[Part] = [(f" ▲ {harm.text} ", "alarm") for harm in character.ongoing if harm.kind != "loss"]
    return lines(dot.join(parts), dot.join(care), *alarms)


def _weapon_row(weapon: WeaponView) -> list[Part]:
    return [weapon.name, (weapon.summary, "dim")]


class _Charted:
    """The selected character with their healed wounds, which the chart counts."""

    def __init__(self, controller: Controller) -> None:
        self._controller = controller

    @property
    def game(self) -> AnyGame:
        return self._controller.game

    @property
    def selected(self) -> CharacterView | None:
        selected = self._controller.selected
        return selected and self._controller.whole(selected)


class SheetPage(Page):
    DEFAULT_CSS = """
    SheetPage #name { height: 1; padding: 0 1; }
    SheetPage #condition { padding: 0 1; max-height: 5; }
    SheetPage #story { width: 6fr; padding-left: 1; margin-right: 1; scrollbar-gutter: stable; }
    SheetPage #story:focus { background: $surface; }
    SheetPage #numbers { width: 5fr; }
    .-wide SheetPage #story { width: 7fr; }
    SheetPage #untested, SheetPage .empty { padding-left: 2; }
    SheetPage #stats { height: 1fr; }
    SheetPage #weapons { height: auto; max-height: 4; }
    .-wide SheetPage #weapons { max-height: 8; }
    """
    about_one = True
    about = N_(
        "One character. The figure faces you: ▲ is an unstable wound, ● a stable one and ‡ a scar or another "
        "sequela. Each value shows its base, what sequelae and the wound penalty take from it, and what it is worth "
        "now; * marks one that was not typed in. Tab goes to the weapons, then to the figure and the notes, which ↑ "
        "and ↓ scroll."
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.stats: Rows[str] = Rows(*skills.stat_columns(), id="stats")
        self.weapons = GearList(controller, "weapons", _weapon_row, Column(least=14), Column(least=10))
        self.chart = BodyChart(_Charted(controller))
        self._name_line, self._condition, self._untested = Words(id="name"), Words(id="condition"), Words(id="untested")
        self._no_skill, self._no_weapon = Words(classes="empty"), Words(classes="empty")
        self._headings = {key: Heading() for key in ("values", "weapons", "notes", "secret")}
        self._notes, self._secret = Words(), Words()
        headings = self._headings
        self.story = VerticalScroll(
            self.chart, headings["notes"], self._notes, headings["secret"], self._secret, id="story"
        )
        numbers = Vertical(
            *(headings["values"], self._untested, self._no_skill, self.stats),
            *(headings["weapons"], self._no_weapon, self.weapons.rows),
            id="numbers",
        )
        self._details = Horizontal(self.story, numbers)
        self._shown_id: int | None = None

    def compose(self) -> ComposeResult:
        yield self._name_line
        yield self._condition
        yield self._details

    def first_focus(self) -> Widget:
        return self.stats

    def show(self) -> None:
        character = self.controller.selected
        self._details.display = self._condition.display = character is not None
        if character is None:
            self._name_line.show(nobody_here())
            return
        if character.id != self._shown_id:
            self._shown_id = character.id
            self.story.scroll_home(animate=False)
        self._name_line.show(name_line(self.controller, character, _BROWSING, self.app.size.width - 2))
        self._condition.show(_condition(character, _(self.controller.game.points_label)))
        self.chart.refresh(layout=True)
        self._show_numbers(character)
        self._show_notes(character)
        if self.display and self.screen.focused is None:
            self.stats.focus()

    def _show_numbers(self, character: CharacterView) -> None:
        game = self.controller.game
        self._headings["values"].show((_("Attributes and skills"), "accent"))
        width = self.stats.size.width or self.app.size.width * 5 // 12  # It has none before the first paint.
        self._untested.show(skills.untested_values(game, character, width - 2))
        self.stats.show({stat.key: skills.stat_row(stat) for stat in skills.listed_stats(game, character)})
        self.stats.styles.max_height = len(self.stats.keys) + 2  # Its header, and a line before the weapons.
        self.stats.show_header, self._no_skill.display = bool(self.stats.keys), not self.stats.keys
        self._no_skill.show((for_gm(_("No skills. Press {key} to add some.").format(key=_EDIT.key), "-"), "dim"))
        self._headings["weapons"].show((_("Weapons"), "accent"), key_hint(_CATALOGUE))
        self.weapons.show()
        self._no_weapon.display = not character.weapons
        self._no_weapon.show((for_gm(_("None. Press {key} to add one.").format(key=_ADD_WEAPON.key), "-"), "dim"))

    def _show_notes(self, character: CharacterView) -> None:
        self._headings["notes"].show((_("Notes"), "accent"))
        self._notes.show(character.notes or (_("No notes. Press {key} to write some.").format(key=_EDIT.key), "dim"))
        self._headings["secret"].show((f"◆ {_('GM-only notes')}", "bad"))
        self._secret.show((character.secret, "bad"))
        self._headings["secret"].display = self._secret.display = bool(character.secret)

    def on_resize(self) -> None:
        self.call_after_refresh(self.refit)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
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
            lambda form: EditCharacter(character.id, {"notes": form["notes"]}, {"notes": character.notes}),
        ).ask()

    async def toggle_retired(self) -> None:
        character = self.controller.subject()
        await self.controller.perform(
            SetPresence(character.id, "in-play" if character.presence == "retired" else "retired")
        )


_BROWSING = browsing_commands("sheet")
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

"""The sheet of one character."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widget import Widget

from sequelae.campaign import CharacterView, ConditionView, WeaponView
from sequelae.campaign.actions import NOTES, EditCharacter, SetPresence
from sequelae.i18n import N_, _, labelled
from sequelae.rules.clock import format_due
from sequelae.tui.browsing import browsing_commands, key_hint, name_line, nobody_here
from sequelae.tui.commands import Command, for_gm
from sequelae.tui.controller import Controller, QuickForm
from sequelae.tui.flows.roster import CharacterForm, add_copies
from sequelae.tui.page import Page
from sequelae.tui.pages.armour.catalogue import ADD_KEY, REMOVE_KEY
from sequelae.tui.pages.armour.gear import GearList
from sequelae.tui.pages.healing.limb_forms import limbs_command
from sequelae.tui.pages.sheet import skills
from sequelae.tui.pages.sheet.chart import labelled_body, told
from sequelae.tui.shell import WIDE, Shell
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import control
from sequelae.tui.widgets.figure import small_body
from sequelae.tui.widgets.labels import Panel, ReflowingText, TextLabel
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart, join_with_dots, lines, points_bar, text

_BAR_WIDTH = 12
_NOTES_HEIGHT = 12
_LINES_AROUND_BODY = 8
_SPELT_OUT = 140
_SLIM = 70
"""Below this width, the panels are in one column."""


def _standing(character: CharacterView, points_label: str, width: int) -> Text:
    points = text(
        (f"{points_label} ", "dim"),
        points_bar(character.points, character.max_points, _BAR_WIDTH),
        (f" {character.points}/{character.max_points}", "strong"),
    )
    parts = [points, text((character.state, character.tone))]
    if character.penalty:
        parts.insert(1, text((f"{_('penalty')} {character.penalty}", "bad")))
    if character.deadline:
        words = format_due(character.deadline.label, character.deadline.seconds)
        parts.append(text((words, "grave" if character.tone == "grave" else "dim")))
    alarms: list[TextPart] = [(f" ▲ {harm.text} ", "alarm") for harm in character.ongoing if harm.kind != "loss"]
    return lines(join_with_dots(parts, width), *alarms)


def _condition_line(condition: ConditionView) -> Text:
    ending = "" if condition.ends_in is None else format_due(_("ends"), condition.ends_in)
    return text((condition.label, "bad"), *((f" · {words}", "dim") for words in (condition.summary, ending) if words))


def _weapon_row(weapon: WeaponView) -> list[TextPart]:
    return [weapon.name, (weapon.summary, "dim")]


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
        self.weapons = GearList(controller, "weapons", _weapon_row, Column(least=14), Column(least=10))
        self._charts = ReflowingText(self._body), ReflowingText(told)
        self._name_line, self._standing, self._untested = (
            TextLabel(id="name"),
            TextLabel(id="standing"),
            TextLabel(id="untested"),
        )
        self._no_skill, self._no_weapon = TextLabel(classes="empty"), TextLabel(classes="empty")
        self._notes, self._secret, self._conditions, self._care = TextLabel(), TextLabel(), TextLabel(), TextLabel()
        self._panels = panels = {
            "body": Panel("", self._charts[0], id="body"),
            "wounds": Panel(_("Wounds and sequelae"), self._charts[1], self._care),
            "notes": Panel(_("Notes"), self._notes),
            "secret": Panel((_("GM-only notes"), "bad"), self._secret),
            "conditions": Panel(_("Conditions"), self._conditions),
            "values": Panel("", self._untested, self._no_skill, self.stats, classes="-flush"),
            "weapons": Panel("", self._no_weapon, self.weapons.rows, classes="-flush"),
        }
        panels["values"].styles.height = "1fr"
        telling = Vertical(panels["conditions"], panels["wounds"], panels["notes"], panels["secret"], id="telling")
        self.story = VerticalScroll(panels["body"], telling, id="story")
        numbers = Vertical(panels["values"], panels["weapons"], id="numbers")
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
        self._standing.show(_standing(character, _(self.controller.game.points_label), self.app.size.width - 2))
        self._show_story(character)
        self._show_numbers(character)
        if self.display and self.screen.focused is None:
            self.stats.focus()

    def _show_story(self, character: CharacterView) -> None:
        for chart in self._charts:
            chart.show(character)
        self._panels["body"].label(text(_("Body"), (f" · {_(character.body.label)}", "dim")), key_hint(_LIMBS)[2:])
        self._panels["conditions"].display = bool(character.conditions)
        self._conditions.show(lines(*map(_condition_line, character.conditions)))
        hurt = any(wound.state != "healed" for wound in character.wounds)
        care = labelled(_("Care"), character.care_text)
        self._care.display = hurt or not character.sequelae
        self._care.show((care if hurt else _("None."), "dim"))
        self._notes.show(character.notes or (_("No notes. Press {key} to write some.").format(key=_EDIT.key), "dim"))
        self._secret.show((character.secret, "bad"))
        self._panels["secret"].display = bool(character.secret)

    def _show_numbers(self, character: CharacterView) -> None:
        game, panels = self.controller.game, self._panels
        panels["values"].label(_("Attributes and skills"))
        width = self.stats.size.width or self.app.size.width // 3  # It has none before the first paint.
        self._untested.show(skills.untested_values(game, character, width - 2))
        in_full = {item.key: item.in_full for item in game.sheet_fields if self.app.size.width >= _SPELT_OUT}
        listed = skills.listed_stats(game, character)
        self.stats.show({stat.key: skills.stat_row(stat, in_full.get(stat.key, "")) for stat in listed})
        self.stats.show_header, self._no_skill.display = bool(self.stats.keys), not self.stats.keys
        self._no_skill.show((for_gm(_("No skills. Press {key} to add some.").format(key=_EDIT.key), "-"), "dim"))
        panels["weapons"].label(_("Weapons"), key_hint(_CATALOGUE)[2:])
        self.weapons.show()
        self._no_weapon.display = not character.weapons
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
            lambda form: EditCharacter(character.id, {"notes": form["notes"]}, {"notes": character.notes}),
        ).ask()

    async def toggle_retired(self) -> None:
        character = self.controller.subject()
        await self.controller.perform(
            SetPresence(character.id, "in-play" if character.presence == "retired" else "retired")
        )


_BROWSING, _LIMBS = browsing_commands("sheet"), limbs_command("sheet")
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

"""Showing the current values of attributes and skills with their modifiers, and rolling a test of one."""

from rich.text import Text
from textual.app import ComposeResult

from sequelae.campaign import SCAR, CharacterView, SheetDescription, Stat, StatRow, chance_of_test, describe_sheet
from sequelae.campaign.actions import RollTest
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import MODIFIER
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.flows.aid import chance_line
from sequelae.tui.widgets.controls import ChoiceControl, control
from sequelae.tui.widgets.entries import origin_of
from sequelae.tui.widgets.rows import Column
from sequelae.tui.widgets.styled_text import TextPart, join_with_dots, lines, text

DERIVED = "*"


def _base(stat: Stat) -> str:
    return "-" if stat.base is None else f"{stat.base}{DERIVED if stat.written is None else ''}"


def tested_stats(sheet: SheetDescription) -> list[StatRow]:
    """Return the attributes that the game tests, then the skills."""
    return [row for row in sheet.stats if row.is_tested]


def stat_columns() -> list[Column]:
    return [Column(least=9), Column(_("Base")), Column(_("Effect")), Column(_("Pen.")), Column(_("Now"))]


def stat_cells(row: StatRow) -> list[TextPart]:
    """Return a stat's cells under `stat_columns`."""
    stat = row.stat
    now = "-" if stat.effective is None else stat.figure
    return [
        row.title,
        (f"{_base(stat):>3}" if stat.written is not None or stat.base is None else f"{_base(stat):>4}", "dim"),
        (f"{stat.effects:>+3}", "accent") if stat.effects else "",
        (f"{stat.penalty:>+3}", "bad") if stat.penalty and stat.base is not None else "",
        (f"{now:>3}", "strong"),
    ]


def brief_stat_cells(row: StatRow, *, spelt_out: bool) -> list[TextPart]:
    """Return a stat's name, and its value as in `40 → 15`. `spelt_out` adds the full name and the modifiers."""
    stat = row.stat
    name = text(row.title, (f" {row.full_name}" if spelt_out and row.full_name else "", "dim"))
    if stat.base is None:
        return [name, (f"{SCAR} {stat.effects:+}", "accent")]
    base = f"{stat.base:>2}{DERIVED if stat.written is None else ''}"
    if stat.modifier is not None:
        modifier: TextPart = (f"{stat.effective_modifier:+}", "bad" if stat.effects + stat.penalty < 0 else "strong")
        unchanged = f"{stat.modifier:+} → " if spelt_out and (stat.effects or stat.penalty) else ""
        return [name, text(f"{base:<3} ", (unchanged, "dim"), modifier)]
    if not (stat.effects or stat.penalty):
        return [name, (base, "strong")]
    value = text((f"{base} → ", "dim"), (f"{stat.effective:>2}", "strong"))
    if spelt_out and stat.effects:
        value += text((f"  {SCAR} {stat.effects:+}", "accent"))
    return [name, value]


def _untested_value(stat: Stat) -> TextPart:
    """Draw a value with its effects, as in `3 (4, ‡ -1)`, or only `‡ -1` if the sheet gives no base."""
    change: TextPart = (f"{SCAR} {stat.effects:+}", "accent")
    if stat.base is None:
        return change
    return text((str(stat.effective), "strong"), f" ({_base(stat)}, ", change, ")") if stat.effects else _base(stat)


def untested_phrases(sheet: SheetDescription) -> list[Text]:
    """Draw each attribute that is never tested, for the caller to join.

    The character's points are omitted, because the sheet's heading shows them.
    """
    untested = (row for row in sheet.stats if not row.is_tested and row.stat.key != "points")
    items = [text((f"{row.title} ", "dim"), _untested_value(row.stat)) for row in untested]
    if any(stat.written is None and stat.base is not None for stat in sheet.character.attributes):
        items.append(text((f"{DERIVED} {_('derived or default')}", "aside")))
    return items


def untested_values(sheet: SheetDescription, width: int) -> Text:
    """Draw the attributes that are never tested, on as few lines as possible."""
    return join_with_dots(untested_phrases(sheet), width)


class SkillTestForm(ActionForm):
    """Asks which skill to test and with what modifier, and shows the chance of success."""

    WIDTH = 70
    HAS_ARITHMETIC = True

    def __init__(
        self, controller: Controller, character: CharacterView, choices: dict[str, str], skill: str | None
    ) -> None:
        super().__init__(controller, f"{_('Test')} · {character.name}", _("Roll"))
        self._character_id = character.id
        self._choices = choices
        self._skill = skill

    def controls(self) -> ComposeResult:
        yield ChoiceControl("skill", _("Skill"), self._choices, self._skill)
        yield from map(control, self.controller.game.sheet.test_fields)
        yield control(MODIFIER)

    def first_key(self) -> str:
        first_field, *_others = (*self.controller.game.sheet.test_fields, MODIFIER)
        return first_field.key if self._skill else "skill"

    def action(self) -> RollTest:
        options = self.values(self.controller.game.sheet.test_fields)
        return RollTest(self._character_id, self["skill"], self[MODIFIER.key], options)

    def preview(self) -> TextPart:
        views = self.controller.views
        test = self.action()
        chance = chance_line(chance_of_test(views, test))
        return lines(chance, (views.explain_chance(test), "dim")) if self.shows_arithmetic else chance


async def roll_test(controller: Controller, skill: str | None = None) -> None:
    """Test a skill of the selected character, and show the result."""
    character = controller.subject()
    rows = tested_stats(describe_sheet(character, controller.game))
    choices = {row.stat.key: row.title for row in rows if row.stat.testable}
    if not choices:
        raise Refused(_("{name} has nothing to test: edit the sheet to add a skill.").format(name=character.name))
    # Whoever cannot make the test is refused before the form opens.
    controller.views.explain_chance(RollTest(character.id, skill or next(iter(choices))))
    if outcome := await SkillTestForm(controller, character, choices, skill).ask():
        result = outcome.entries[0]
        controller.screen.say(f"{result.text}\n{joined(result.detail, origin_of(result))}", result.tone)

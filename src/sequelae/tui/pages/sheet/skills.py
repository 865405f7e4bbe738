"""Attributes and skills: what they are worth now and why, and testing one."""

from rich.text import Text
from textual.app import ComposeResult

from sequelae.campaign import SCAR, CharacterView, Stat
from sequelae.campaign.actions import RollTest
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import MODIFIER
from sequelae.rules.game import Game
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.widgets.controls import ChoiceControl, control
from sequelae.tui.widgets.entries import origin_of
from sequelae.tui.widgets.rows import Column
from sequelae.tui.widgets.styled_text import TextPart, join_with_dots, text

DERIVED = "*"


def _base(stat: Stat) -> str:
    return "-" if stat.base is None else f"{stat.base}{DERIVED if stat.written is None else ''}"


def _known(stat: Stat) -> bool:
    return stat.base is not None or stat.effects != 0


def listed_stats(game: Game, character: CharacterView) -> list[Stat]:
    """Those of a kind that is tested: attributes, then skills."""
    attributes = [stat for stat in character.attributes if stat.key in game.test_keys]
    return list(filter(_known, [*attributes, *character.skills]))


def stat_columns() -> list[Column]:
    return [Column(least=9), Column(_("Base")), Column(_("Effect")), Column(_("Pen.")), Column(_("Now"))]


def stat_row(stat: Stat, in_full: str = "") -> list[TextPart]:
    now = "-" if stat.effective is None else stat.effective
    return [
        text(stat.label, (f" {_(in_full)}", "dim")) if in_full else stat.label,
        (f"{_base(stat):>3}" if stat.written is not None or stat.base is None else f"{_base(stat):>4}", "dim"),
        (f"{stat.effects:>+3}", "accent") if stat.effects else "",
        (f"{stat.penalty:>+3}", "bad") if stat.penalty and stat.base is not None else "",
        (f"{now:>3}", "strong"),
    ]


def _untested_value(stat: Stat) -> TextPart:
    """`3 (4, ‡ -1)`, or only `‡ -1` if the sheet gives no base."""
    change: TextPart = (f"{SCAR} {stat.effects:+}", "accent")
    if stat.base is None:
        return change
    return text((str(stat.effective), "strong"), f" ({_base(stat)}, ", change, ")") if stat.effects else _base(stat)


def untested_values(game: Game, character: CharacterView, width: int) -> Text:
    """The attributes that are never tested, run together on as few lines as they need."""
    items = []
    for stat in filter(_known, character.attributes):
        if stat.key not in game.test_keys and stat.key != "points":
            items.append(text((f"{stat.label} ", "dim"), _untested_value(stat)))
    if any(stat.written is None and stat.base is not None for stat in character.attributes):
        items.append(text((f"{DERIVED} {_('derived or default')}", "aside")))
    return join_with_dots(items, width)


class SkillTestForm(ActionForm):
    WIDTH = 64

    def __init__(
        self, controller: Controller, character: CharacterView, choices: dict[str, str], skill: str | None
    ) -> None:
        super().__init__(controller, f"{_('Test')} · {character.name}", _("Roll"))
        self._character_id, self._choices, self._skill = character.id, choices, skill

    def controls(self) -> ComposeResult:
        yield ChoiceControl("skill", _("Skill"), self._choices, self._skill)
        yield control(MODIFIER)

    def first_key(self) -> str:
        return MODIFIER.key if self._skill else "skill"

    def action(self) -> RollTest:
        return RollTest(self._character_id, self["skill"], self[MODIFIER.key])

    def preview(self) -> TextPart:
        return (self.controller.views.explain_chance(self.action()), "strong")


async def roll_test(controller: Controller, skill: str | None = None) -> None:
    character = controller.subject()
    choices = {stat.key: stat.label for stat in listed_stats(controller.game, character) if stat.testable}
    if not choices:
        raise Refused(_("{name} has nothing to test: edit the sheet to add a skill.").format(name=character.name))
    # Whoever cannot make the test is refused before the form opens.
    controller.views.explain_chance(RollTest(character.id, skill or next(iter(choices))))
    if outcome := await SkillTestForm(controller, character, choices, skill).ask():
        result = outcome.entries[0]
        controller.screen.say(f"{result.text}\n{joined(result.detail, origin_of(result))}", result.tone)

"""Draws how a character has grown, one game session after another."""

from collections.abc import Callable, Iterator
from functools import partial

from rich.text import Text

from sequelae.campaign import Growth, Turnover, ValueChange, growth
from sequelae.i18n import _
from sequelae.rules.wording.descriptions import money_text, xp_text
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.dialogs import tell
from sequelae.tui.widgets.labels import ReflowingText
from sequelae.tui.widgets.styled_text import join_with_dots, text, wrapped


def _value_change(change: ValueChange) -> Text:
    before = "-" if change.before is None else str(change.before)
    after = "-" if change.after is None else str(change.after)
    return text(f"{change.label} ", (f"{before} → ", "dim"), (after, "strong"))


def _amounts(turnover: Turnover, words: Callable[[int], str]) -> Iterator[Text]:
    if turnover.gained:
        yield text((f"+{words(turnover.gained)}", "good"))
    if turnover.spent:
        yield text((f"-{words(turnover.spent)}", "bad"))


class GrowthText(ReflowingText[tuple[list[Growth]]]):
    """Shows the selected character's growth. The list is in a tuple so that an empty one is drawn too."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(self._growth_lines)
        self._controller = controller

    def read(self) -> None:
        """Read the growth again, if the campaign or the selection has changed."""
        character = self._controller.subject().id
        self.show((self._controller.cached(("growth", character), partial(growth, self._controller.views, character)),))

    def _growth_lines(self, subject: tuple[list[Growth]], width: int) -> Iterator[Text]:
        (periods,) = subject
        if not periods:
            yield from wrapped(
                (_("Changes to attributes, skills, money and experience will be listed here."), "dim"), width
            )
        for period in periods:
            phrases = [
                *map(_value_change, period.values),
                *_amounts(period.xp, xp_text),
                *_amounts(period.money, partial(money_text, self._controller.game)),
            ]
            yield from wrapped((period.title, "accent"), width)
            yield from wrapped(join_with_dots(phrases, width - 2), width, "  ")


async def show_growth(controller: Controller) -> None:
    """Show the selected character's growth in a dialog."""
    content = GrowthText(controller)
    content.read()
    await tell(f"{_('Growth')} · {controller.subject().name}", content)

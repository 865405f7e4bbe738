"""The rows that each command of the Healing page can be about, when it is chosen from another page."""

from collections.abc import Callable

from sequelae.i18n import N_
from sequelae.rules.game import Game
from sequelae.tui.controller import Controller
from sequelae.tui.flows.treating import is_operable
from sequelae.tui.pages.healing.cases import Case, Key, cases_of
from sequelae.tui.pages.healing.detail import title_of
from sequelae.tui.pages.subjects import choose_row
from sequelae.value import Value


class Need(Value):
    """The rows that a command can be about."""

    suits: Callable[[Game, Case], object]
    missing: str
    """The message to translate for a character who has no such row."""

    async def choose(self, controller: Controller, label: str) -> Key | None:
        """Return the key of such a row of the selected character, or None if the user cancels."""
        cases = cases_of(controller.subject(), alone=False)
        titles = {case.key: title_of(case) for case in cases if self.suits(controller.game, case)}
        return await choose_row(controller, label, titles, self.missing)


WOUND = Need(lambda game, case: case.wound, N_("{name} has no open wound."))
WOUND_OR_SEQUELA = Need(lambda game, case: case.wound or case.sequela, N_("{name} has no open wound or sequela."))
STABLE_WOUND = Need(lambda game, case: case.wound and case.wound.state == "stable", N_("{name} has no stable wound."))
OPERABLE_SEQUELA = Need(
    lambda game, case: case.sequela and is_operable(game, case.sequela), N_("{name} has no sequela to operate on.")
)
ANYTHING_TO_CLEAR = Need(
    lambda game, case: case.condition or case.exposure or case.sequela or (case.wound and case.wound.complication),
    N_("{name} has no condition, complication or sequela."),
)

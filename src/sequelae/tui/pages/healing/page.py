"""The Healing page: its commands, which act on the case under the cursor."""

from collections.abc import Awaitable, Callable, Mapping
from typing import ClassVar

from sequelae.campaign import (
    Outcome,
)
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.events.harm import WoundEntered
from sequelae.rules.events.sequelae import SequelaGained
from sequelae.rules.parts import OptionalPart
from sequelae.rules.wording.phrases import joined
from sequelae.tui import suiting
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller
from sequelae.tui.flows.agenda import show_agenda
from sequelae.tui.flows.treating import is_operable
from sequelae.tui.page import UNSTABLE_SIGN
from sequelae.tui.pages.healing import case_flows, needs
from sequelae.tui.pages.healing.cases import Case, Key
from sequelae.tui.pages.healing.detail import title_of
from sequelae.tui.pages.healing.layout import HealingLayout
from sequelae.tui.pages.healing.limb_forms import limbs_command
from sequelae.tui.pages.healing.recovery import RecoveryDialog
from sequelae.tui.pages.healing.sequela_forms import SequelaForm
from sequelae.tui.pages.healing.wound_forms import PaperWoundForm
from sequelae.tui.shell import Shell
from sequelae.tui.widgets.dialogs import tell
from sequelae.tui.widgets.entries import Entries


def _added_row(outcome: Outcome) -> Key | None:
    """Return the key of the first wound or sequela that an action has added, if it has added any."""
    for event in outcome.events:
        if isinstance(event, WoundEntered) and event.character and event.wound:
            return event.character, "wound", event.wound
        if isinstance(event, SequelaGained) and event.character and event.sequela:
            return event.character, "sequela", event.sequela
    return None


class HealingPage(HealingLayout):
    about = N_(
        "A card for each patient, the most urgent first: ● a wound, ◆ a condition, ‡ a "
        "sequela, ✓ healed. The bar is how much of the likely time to recovery has gone by, and the card's foot says "
        "what to do next. Commands are about the row under the cursor. Tab goes to its detail, to scroll it. The "
        "tables of complications and sequelae are our own, not the game's."
    )
    about_parts: ClassVar[Mapping[OptionalPart, str]] = {"aid": UNSTABLE_SIGN}

    def on_rows_selected(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke("healing.history")

    def _go_to_new(self, outcome: Outcome | None) -> None:
        """Move the cursor to the wound or the sequela that an action has just added."""
        if outcome and (key := _added_row(outcome)):
            self.controller.selected_id = key[0]
            self._only_selected |= key not in self._cases
            self._draw(key)

    def toggle_arithmetic(self) -> None:
        self.detail.arithmetic = not self.detail.arithmetic
        self._show_detail()

    def chosen_case(self) -> Case:
        """Return the case under the cursor, or refuse if the ward is empty."""
        if self.case is None:
            raise Refused(_("There is nobody here yet: add a character first."))
        return self.case

    def toggle_only_selected(self) -> None:
        self.chosen_case()
        self._only_selected = not self._only_selected
        self._draw(self.rows.current)

    async def open_history(self) -> None:
        case = self.chosen_case()
        if not (story := self.detail.history(case)):
            raise Refused(_("Put the cursor on a wound or a sequela first."))
        await tell(joined(_("History"), title_of(case)), Entries(story))

    async def open_recovery(self) -> None:
        case = self.chosen_case()
        if not (odds := self.detail.odds(case)) or not odds.cares:
            raise Refused(_("Put the cursor on a stable wound first."))
        await RecoveryDialog(title_of(case), odds).ask()

    async def add_sequela(self) -> None:
        case = self.chosen_case()
        self._go_to_new(await SequelaForm(self.controller, case.character, self.detail.cause(case)).ask())

    async def enter_scar(self) -> None:
        self._go_to_new(await SequelaForm(self.controller, self.chosen_case().character).ask())

    async def enter_wound(self) -> None:
        if not self.controller.names():
            raise Refused(_("There is nobody here yet: add a character first."))
        self._go_to_new(await PaperWoundForm(self.controller).ask())

    async def clear(self) -> None:
        exposed = [case.character for case in self._cases.values() if case.exposure]
        await case_flows.clear(self.controller, self.chosen_case(), exposed)

    async def redraw(self) -> None:
        self._go_to_new(await case_flows.redraw(self.controller, self.chosen_case()))


def _on_row(flow: Callable[[Controller, Case], Awaitable[None]]) -> Callable[[HealingPage], Awaitable[None]]:
    """Return a command's function that runs `flow` on the row under the cursor."""
    return lambda page: flow(page.controller, page.chosen_case())


def _row_where(test: Callable[[Case], object]) -> Callable[[HealingPage], bool]:
    """Return a test that the row under the cursor passes `test`."""
    return lambda page: page.case is not None and bool(test(page.case))


def _is_open_wound(case: Case) -> bool:
    return case.character.active and case.wound is not None and case.wound.state != "healed"


def _can_clear(case: Case) -> bool:
    is_complicated = _is_open_wound(case) and case.wound and case.wound.complication
    return bool(case.condition or case.exposure or case.sequela or is_complicated)


def _can_operate(page: HealingPage) -> bool:
    case = page.case
    return bool(case and case.character.active and case.sequela and is_operable(page.controller.game, case.sequela))


def _can_treat(page: HealingPage) -> bool:
    return suiting.can_treat(page) or _can_operate(page)


def _choosing(need: needs.Need) -> Callable[[HealingPage, str], Awaitable[bool]]:
    """Return the preparation that puts the cursor on a row which meets a command's need."""

    async def prepare(page: HealingPage, label: str) -> bool:
        if key := await need.choose(page.controller, label):
            page.put_cursor_on(key)
        return key is not None

    return prepare


HealingPage.commands = (
    Command(
        "healing.history",
        "enter",
        N_("History"),
        N_("Read its whole history, from the hit that made it"),
        HealingPage.open_history,
        2,
        who="player",
        about="row",
        suits=_row_where(lambda case: case.wound or case.sequela or case.condition),
        prepare=_choosing(needs.WOUND_OR_SEQUELA),
        words=N_("wound history, how it happened"),
    ),
    Command(
        "healing.treat",
        "f",
        N_("Treat"),
        N_("Open what this row needs: first aid, a remedy, care or surgery"),
        _on_row(case_flows.treat),
        1,
        needs="treatment",
        about="row",
        suits=_can_treat,
        replaces="aid",
        own_page_only=True,
        words=N_("first aid, heal, bandage, remedy"),
    ),
    Command(
        "healing.recovery",
        "v",
        N_("Chart"),
        N_("Chart this stable wound's recovery over time, under each level of care"),
        HealingPage.open_recovery,
        2,
        needs="care",
        who="player",
        about="row",
        suits=_row_where(lambda case: case.wound and case.wound.state == "stable" and case.character.known == "all"),
        prepare=_choosing(needs.STABLE_WOUND),
        words=N_("prognosis, graph, how long, healing time"),
    ),
    Command(
        "healing.complication",
        "",
        N_("Complication"),
        N_("Choose or reword this wound's complication"),
        _on_row(case_flows.set_complication),
        3,
        in_game=lambda game: game.wounds.has_course,
        about="row",
        suits=_row_where(_is_open_wound),
        prepare=_choosing(needs.WOUND),
        words=N_("infect, fever, gangrene"),
    ),
    Command(
        "healing.sequela",
        "",
        N_("Sequela"),
        N_("Add a sequela left by this wound"),
        HealingPage.add_sequela,
        4,
        about="row",
        suits=_row_where(lambda case: case.wound),
        prepare=_choosing(needs.WOUND),
        words=N_("scar, lasting injury, disability, after-effect"),
    ),
    Command(
        "healing.reword",
        "e",
        N_("Reword"),
        N_("Put this wound or sequela in your own words"),
        _on_row(case_flows.reword),
        5,
        about="row",
        suits=_row_where(lambda case: case.wound or case.sequela),
        prepare=_choosing(needs.WOUND_OR_SEQUELA),
        words=N_("describe a wound, rename a wound"),
    ),
    Command(
        "healing.redraw",
        "",
        N_("Draw again"),
        N_("Roll on the table for another complication or sequela"),
        HealingPage.redraw,
        13,
        about="row",
        suits=_row_where(lambda case: case.sequela or _is_open_wound(case)),
        prepare=_choosing(needs.WOUND_OR_SEQUELA),
        words=N_("another sequela, another complication"),
    ),
    Command(
        "healing.clear",
        "x",
        N_("Take away"),
        N_("End or clear what afflicts them here, such as a condition or a sequela"),
        HealingPage.clear,
        12,
        about="row",
        suits=_row_where(_can_clear),
        prepare=_choosing(needs.ANYTHING_TO_CLEAR),
        words=N_("antidote, remove a condition, remove a scar"),
    ),
    Command(
        "healing.correct",
        "k",
        N_("Correct wound"),
        N_("Correct this wound, with a reason"),
        _on_row(case_flows.correct),
        about="row",
        suits=_row_where(lambda case: case.wound),
        prepare=_choosing(needs.WOUND),
        words=N_("fix a wound, change gravity, delete a wound"),
    ),
    Command(
        "healing.surgery",
        "",
        N_("Surgery"),
        N_("Operate on this sequela"),
        _on_row(case_flows.operate),
        1,
        needs="surgery",
        about="row",
        suits=_can_operate,
        prepare=_choosing(needs.OPERABLE_SEQUELA),
        words=N_("operate, operation, surgeon"),
    ),
    Command(
        "healing.arithmetic",
        "=",
        N_("Arithmetic"),
        N_("Show or hide this wound's other figures, and how they are worked out"),
        HealingPage.toggle_arithmetic,
        2,
        who="player",
        about="row",
        suits=_row_where(lambda case: case.kind != "nothing"),
        words=N_("sums, maths, why, explain, details"),
    ),
    Command(
        "healing.agenda",
        "g",
        N_("Agenda"),
        N_("See what is coming: healing rolls, recoveries, conditions and notes"),
        lambda page: show_agenda(page.controller),
        who="player",
        words=N_("schedule, upcoming, reminder, date, today, calendar of events"),
    ),
    limbs_command("healing"),
    Command(
        "healing.narrow",
        "",
        N_("One/all"),
        N_("Show only this character, with their healed wounds; or everyone again"),
        HealingPage.toggle_only_selected,
        9,
        who="player",
        about="character",
        suits=lambda page: page.case is not None,
        words=N_("healed wounds, only this character"),
    ),
    Command(
        "healing.paper-wound",
        "",
        N_("Paper wound"),
        N_("Enter a wound from a paper sheet, half-healed or not"),
        HealingPage.enter_wound,
        10,
        about="character",
        suits=suiting.is_active,
        words=N_("existing wound, add a wound"),
    ),
    Command(
        "healing.old-scar",
        "",
        N_("Old scar"),
        N_("Enter a scar from before the campaign"),
        HealingPage.enter_scar,
        11,
        about="character",
        suits=suiting.is_anyone,
        words=N_("scar, backstory, old injury"),
    ),
)


PAGE = HealingPage

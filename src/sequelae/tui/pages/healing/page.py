"""The Healing page: the patients by urgency, a cursor through their cases, and the keys that act on a case."""

from collections.abc import Awaitable, Callable

from textual.app import ComposeResult
from textual.widget import Widget

from sequelae.campaign import (
    CharacterView,
    Outcome,
    RemedyView,
    complicated_wounds,
    convalescences,
    remedy_views,
)
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.events.harm import WoundEntered
from sequelae.rules.events.sequelae import SequelaGained
from sequelae.rules.wording.phrases import joined
from sequelae.tui import suiting
from sequelae.tui.browsing import nobody_here
from sequelae.tui.commands import Command, bound_commands
from sequelae.tui.controller import Controller
from sequelae.tui.danger import compute_in_background, known_dangers
from sequelae.tui.flows.agenda import show_agenda
from sequelae.tui.flows.aid import wound_label
from sequelae.tui.flows.commands import FLOW_COMMANDS
from sequelae.tui.flows.treating import is_operable
from sequelae.tui.page import Page
from sequelae.tui.pages.healing import case_flows
from sequelae.tui.pages.healing.cases import Case, Key, by_urgency, cases_of
from sequelae.tui.pages.healing.detail import CaseDetail, title_of
from sequelae.tui.pages.healing.limb_forms import limbs_command
from sequelae.tui.pages.healing.recovery import RecoveryDialog
from sequelae.tui.pages.healing.sequela_forms import SequelaForm
from sequelae.tui.pages.healing.ward import Ward, card_of, has_card
from sequelae.tui.pages.healing.wound_forms import PaperWoundForm
from sequelae.tui.shell import Shell, clickable
from sequelae.tui.widgets.boxes import Box
from sequelae.tui.widgets.dialogs import tell
from sequelae.tui.widgets.entries import Entries
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import TextPart, lines

_SIDE_BY_SIDE_FROM = 76
_COMMANDS_FOR = {"release": "healing.clear", "roll": "next", "time": "downtime", "cure": "aid"}
"""The id of the command that deals with each of a patient's needs. A need not listed shares its command's name."""


def _added_row(outcome: Outcome) -> Key | None:
    """Return the key of the first wound or sequela that an action has added, if it has added any."""
    for event in outcome.events:
        if isinstance(event, WoundEntered) and event.character and event.wound:
            return event.character, "wound", event.wound
        if isinstance(event, SequelaGained) and event.character and event.sequela:
            return event.character, "sequela", event.sequela
    return None


class HealingPage(Page):
    DEFAULT_CSS = """
    HealingPage #round { layout: horizontal; }
    HealingPage Ward { width: 55%; max-width: 62; }
    HealingPage.-stacked #round { layout: vertical; }
    HealingPage.-stacked Ward { width: 1fr; max-width: 100%; height: auto; max-height: 60%; }
    HealingPage #notice { padding: 0 2; }
    """
    about = N_(
        "A card for each patient, the most urgent first: ▲ an unstable wound, ● a stable one, ◆ a condition, ‡ a "
        "sequela, ✓ healed. The bar is how much of the likely time to recovery has gone by, and the card's foot says "
        "what to do next. Commands are about the row under the cursor. Tab goes to its detail, to scroll it. The "
        "tables of complications and sequelae are our own, not the game's."
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.rows = Ward()
        self.detail = CaseDetail(controller)
        self._notice = TextLabel(id="notice")
        self._cases: dict[Key, Case] = {}
        self._only_selected = False

    def compose(self) -> ComposeResult:
        yield self._notice
        yield Box(self.rows, self.detail, id="round")

    def on_resize(self) -> None:
        self.set_class(self.size.width < _SIDE_BY_SIDE_FROM, "-stacked")

    @property
    def case(self) -> Case | None:
        return self._cases.get(self.rows.current) if self.rows.current else None

    def row_title(self) -> str:
        case = self.case
        if case is None:
            return ""
        if case.wound:
            return wound_label(case.wound)
        named = case.sequela or case.condition
        return named.label if named else ""

    def show(self) -> None:
        self._draw(self.rows.current)

    def first_focus(self) -> Widget:
        """Return the ward, after moving its cursor to the selected character's first row."""
        if self.rows.current != next(iter(self._selected_rows()), None):
            self._draw(None)
        return self.rows

    def put_cursor_on(self, key: Key) -> None:
        """Move the cursor to one of the selected character's rows."""
        self._draw(key)

    def _selected_rows(self) -> list[Key]:
        return [key for key in self._cases if key[0] == self.controller.selected_id]

    def _characters(self) -> list[CharacterView]:
        """Return the characters to list. Healed wounds are loaded only when one character is shown alone."""
        everyone = [character for character in self.controller.table.acting_order if character.known != "words"]
        selected = self.controller.selected
        if selected and selected.known != "words" and self._only_selected:
            return [self.controller.with_healed_wounds(selected)]
        return [*everyone, selected] if selected and selected.presence == "retired" else everyone

    def _key_for(self, need: str) -> str:
        """Return the key of the command that deals with a patient's need, or an empty string if there is none."""
        wanted = _COMMANDS_FOR.get(need, need)
        return next((command.hint_key for command in (*self.commands, *FLOW_COMMANDS) if command.id == wanted), "")

    def _remedies(self, patient: CharacterView) -> dict[int, RemedyView]:
        if not complicated_wounds(patient):
            return {}
        return self.controller.cached(("remedies", patient.id), lambda: remedy_views(self.controller.views, patient.id))

    def _draw(self, cursor: Key | None) -> None:
        """Draw the ward, with the cursor on the selected character.

        The cursor goes to the row `cursor` if that row belongs to the character, or else to the character's first row.
        """
        controller = self.controller
        characters = self._characters()
        patients = [character.id for character in characters if has_card(character)]
        dangers = known_dangers(controller, patients)
        outlooks = controller.cached(("ward", *patients), lambda: convalescences(controller.views, patients))
        characters = by_urgency(characters, dangers, outlooks)
        cases = {character.id: cases_of(character, alone=self._only_selected) for character in characters}
        self._cases = {case.key: case for character in characters for case in cases[character.id]}
        selected_rows = self._selected_rows()
        cards = [
            card_of(
                cases[character.id],
                dangers.get(character.id),
                outlooks.get(character.id),
                self._remedies(character) if character.id in outlooks else {},
                self._key_for,
            )
            for character in characters
        ]
        self.rows.show(cards, cursor if cursor in selected_rows else next(iter(selected_rows), None))
        compute_in_background(self, dangers.values(), lambda: self.refit() if self.display else None)
        notice = "" if self.case else nobody_here()
        if self.case and self._only_selected:
            notice = _("Only {name}: “{command}” ({key}) shows everyone.").format(
                name=self.case.character.name, command=_(NARROW.label), key=NARROW.hint_key
            )
        self._notice.show((notice, "dim"))
        self._notice.display = bool(notice)
        self._show_detail()

    def _show_detail(self) -> None:
        self.detail.display = self.case is not None
        if case := self.case:
            self.controller.selected_id = case.character.id
            self.detail.show(case, self._hint(case))

    def _hint(self, case: Case) -> TextPart:
        """Return a line for each key that matters for this row and has no room in the footer."""
        wanted: dict[str, str] = {}
        if case.kind == "nothing" and case.character.status == "dead":
            wanted = {} if self._only_selected else {NARROW.id: _("List their wounds")}
        elif case.kind == "nothing":
            wanted = {} if self._only_selected else {NARROW.id: _("List their healed wounds")}
            wanted |= {PAPER_WOUND.id: _("Enter a wound from paper"), OLD_SCAR.id: _("Enter an old scar")}
        elif (sequela := case.sequela) and (sequela.prosthesis or sequela.takes_limb):
            wanted = {"healing.limbs": _("Limbs and prostheses")}
        elif sequela:
            wanted = {"healing.redraw": _("Draw again"), "healing.clear": _("Take away")}
            wanted |= {"healing.surgery": _("Surgery")}
        elif case.condition:
            wanted = {"healing.clear": _("End this condition")}
        elif case.wound and case.wound.complication and case.wound.state != "healed":
            wanted = {"healing.redraw": _("Draw another complication"), "healing.clear": _("Clear the complication")}
        offered = {offer.command.id: offer.command for offer in bound_commands(self.commands, self, "")}
        keys = ((offered[key], words) for key, words in wanted.items() if key in offered)
        return lines(
            *(clickable(command, (command.hint_key, "accent"), (f" {words}", "dim")) for command, words in keys)
        )

    def on_rows_highlighted(self) -> None:
        if self.display:
            self._show_detail()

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


NARROW: Command[HealingPage] = Command(
    "healing.narrow",
    "",
    N_("One/all"),
    N_("Show only this character, with their healed wounds; or everyone again"),
    HealingPage.toggle_only_selected,
    9,
    who="player",
    about="character",
    suits=lambda page: page.case is not None,
)
PAPER_WOUND: Command[HealingPage] = Command(
    "healing.paper-wound",
    "",
    N_("Paper wound"),
    N_("Enter a wound from a paper sheet, half-healed or not"),
    HealingPage.enter_wound,
    10,
    about="character",
    suits=suiting.is_active,
)
OLD_SCAR: Command[HealingPage] = Command(
    "healing.old-scar",
    "",
    N_("Old scar"),
    N_("Enter a scar from before the campaign"),
    HealingPage.enter_scar,
    11,
    about="character",
    suits=suiting.is_anyone,
)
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
    ),
    Command(
        "healing.recovery",
        "v",
        N_("Chart"),
        N_("Chart this stable wound's recovery over time, under each level of care"),
        HealingPage.open_recovery,
        2,
        when=lambda page: page.controller.game.has("care"),
        who="player",
        about="row",
        suits=_row_where(lambda case: case.wound and case.wound.state == "stable" and case.character.known == "all"),
    ),
    Command(
        "healing.complication",
        "",
        N_("Complication"),
        N_("Choose or reword this wound's complication"),
        _on_row(case_flows.set_complication),
        3,
        when=lambda page: page.controller.game.wounds.has_course,
        about="row",
        suits=_row_where(_is_open_wound),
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
    ),
    Command(
        "healing.correct",
        "k",
        N_("Correct wound"),
        N_("Correct this wound, with a reason"),
        _on_row(case_flows.correct),
        about="row",
        suits=_row_where(lambda case: case.wound),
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
    ),
    Command(
        "healing.agenda",
        "g",
        N_("Agenda"),
        N_("See what is coming: healing rolls, recoveries, conditions and notes"),
        lambda page: show_agenda(page.controller),
        who="player",
    ),
    limbs_command("healing"),
    NARROW,
    PAPER_WOUND,
    OLD_SCAR,
)


PAGE = HealingPage

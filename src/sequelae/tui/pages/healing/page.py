"""The party's wounds and scars by urgency, and what the GM can do about each."""

from textual.app import ComposeResult
from textual.widget import Widget
from textual.widgets import DataTable

from sequelae.campaign import CharacterView, Outcome, WoundView, perils, require_treatable
from sequelae.campaign.actions import ClearSequela, DrawComplication, RedrawSequela, SetComplication
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.wording.phrases import joined
from sequelae.tui.browsing import nobody_here
from sequelae.tui.commands import Command, bound_commands, for_gm
from sequelae.tui.controller import Controller
from sequelae.tui.flows.aid import AidForm
from sequelae.tui.flows.history import correct_wound
from sequelae.tui.page import Page
from sequelae.tui.pages.healing.cases import Case, Key, Kind, cases_by_urgency, cells
from sequelae.tui.pages.healing.detail import CaseDetail, title_of
from sequelae.tui.pages.healing.outlook import show_recovery
from sequelae.tui.pages.healing.sequela_forms import SequelaForm, SurgeryForm, reword_sequela
from sequelae.tui.pages.healing.wound_forms import ComplicationForm, PaperWoundForm, describe_wound
from sequelae.tui.shell import Shell, clickable
from sequelae.tui.widgets.dialogs import key_name, tell
from sequelae.tui.widgets.entries import Entries
from sequelae.tui.widgets.ink import Part, Words, text
from sequelae.tui.widgets.rows import Column, Rows


class HealingPage(Page):
    DEFAULT_CSS = """
    HealingPage Rows { height: auto; max-height: 40%; }
    HealingPage #notice { padding: 0 2; }
    """
    about = N_(
        "Everyone's wounds, the most urgent first: ▲ unstable, ● stable, ‡ a sequela, ✓ healed. Commands are about "
        "the row under the cursor. Tab goes to its detail, to scroll it. The tables of complications and sequelae "
        "are our own, not the game's."
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.rows: Rows[Key] = Rows(
            Column(_("Name"), most=28, least=14),
            Column(_("Wound")),
            Column(_("Severity")),
            Column(_("State"), least=13),
            Column(_("Next"), least=12),
        )
        self.detail, self._notice = CaseDetail(controller), Words(id="notice")
        self._cases: dict[Key, Case] = {}
        self._narrowed = False

    def compose(self) -> ComposeResult:
        yield self.rows
        yield self._notice
        yield self.detail

    @property
    def case(self) -> Case | None:
        return self._cases.get(self.rows.current) if self.rows.current else None

    def show(self) -> None:
        self.detail.forget()
        self._draw(self.rows.current)

    def first_focus(self) -> Widget:
        """Asked on arriving, when the cursor goes to the selected character's first row."""
        self._draw(None)
        self.rows.rewind()
        return self.rows

    def _characters(self) -> list[CharacterView]:
        everyone = [character for character in self.controller.table.acting_order if character.known != "words"]
        selected = self.controller.selected
        if selected and selected.known != "words" and self._narrowed:
            return [selected]
        return [*everyone, selected] if selected and selected.presence == "retired" else everyone

    def _draw(self, cursor: Key | None) -> None:
        """The cursor is always on one of the selected character's rows: that one, or else their first."""
        self._cases = cases_by_urgency(map(self.controller.whole, self._characters()), perils(self.controller.views))
        theirs = [key for key, case in self._cases.items() if case.character.id == self.controller.selected_id]
        cursor = cursor if cursor in theirs else next(iter(theirs), None)
        self.rows.show({key: cells(self.controller.game, case) for key, case in self._cases.items()}, cursor)
        notice = ""
        if self.case:
            self.controller.selected_id = self.case.character.id
        if self.case is None:
            notice = nobody_here()
        elif self._narrowed:
            notice = _("Only {name}: {key} shows everyone.").format(name=self.case.character.name, key=NARROW.key)
        self._notice.show((notice, "dim"))
        self._notice.display = bool(notice)
        self._show_detail()

    def _show_detail(self) -> None:
        self.detail.display = self.case is not None
        if case := self.case:
            self.detail.show(case, self._hint(case))

    def _hint(self, case: Case) -> Part:
        """The keys that matter for this row and have no room in the footer."""
        if case.kind == "nothing":
            hint = _("No wound or scar. To enter one from a paper sheet: {wound} for a wound, {scar} for a scar.")
            hint = hint.format(wound=key_name(PAPER_WOUND.key), scar=key_name(OLD_SCAR.key))
            return for_gm(hint, _("No wound or scar.")), "dim"
        complicated = case.wound and case.wound.complication and case.wound.state != "healed"
        wanted = ["healing.redraw", "healing.clear"] if case.sequela or complicated else []
        wanted += ["healing.surgery"] if case.sequela else []
        offered = [offer.command for offer in bound_commands(self.commands, self, "") if offer.command.id in wanted]
        return text(
            *(clickable(item, (key_name(item.key), "accent"), (f" {_(item.label)}  ", "dim")) for item in offered)
        )

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if self.case and self.display:
            self.controller.selected_id = self.case.character.id
            self._show_detail()

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke("healing.history")

    def _go_to_new(self, outcome: Outcome | None, kind: Kind) -> None:
        for event in outcome.events if outcome else ():
            if event.character is not None and event.kind in ("wound-entered", "sequela"):
                self.controller.selected_id = event.character
                self._draw((event.character, kind, event["sequela"] if kind == "sequela" else event.wound or 0))
                return

    def _subject(self) -> Case:
        if self.case is None:
            raise Refused(_("There is nobody here yet: add a character first."))
        return self.case

    def _wound(self) -> tuple[CharacterView, WoundView]:
        case = self._subject()
        if case.wound is None:
            raise Refused(_("Put the cursor on a wound first."))
        return case.character, case.wound

    def _open_wound(self) -> tuple[CharacterView, WoundView]:
        character, wound = self._wound()
        if wound.state == "healed":
            raise Refused(_("Wound #{number} of {name} has healed.").format(number=wound.number, name=character.name))
        return character, wound

    def toggle_narrowed(self) -> None:
        self._subject()
        self._narrowed = not self._narrowed
        self._draw(self.rows.current)

    async def open_history(self) -> None:
        case = self._subject()
        if not (story := self.detail.history(case)):
            raise Refused(_("Put the cursor on a wound or a sequela first."))
        await tell(joined(_("History"), title_of(case)), Entries(story))

    async def open_recovery(self) -> None:
        case = self._subject()
        if not (odds := self.detail.odds(case)) or not odds.cares:
            raise Refused(_("Put the cursor on a stable wound first."))
        await show_recovery(title_of(case), odds)

    async def treat(self) -> None:
        case = self._subject()
        number = None if case.kind == "heart" else self._open_wound()[1].number
        if case.character.heart_fails_in is None:
            require_treatable(self.controller.views, case.character.id, number)
        await AidForm(self.controller, case.character, number).ask()

    async def correct(self) -> None:
        await correct_wound(self.controller, *self._wound())

    async def set_complication(self) -> None:
        await ComplicationForm(self.controller, *self._open_wound()).ask()

    async def add_sequela(self) -> None:
        case = self._subject()
        self._go_to_new(await SequelaForm(self.controller, case.character, case.cause).ask(), "sequela")

    async def enter_scar(self) -> None:
        self._go_to_new(await SequelaForm(self.controller, self._subject().character).ask(), "sequela")

    async def enter_wound(self) -> None:
        if not self.controller.names():
            raise Refused(_("There is nobody here yet: add a character first."))
        self._go_to_new(await PaperWoundForm(self.controller).ask(), "wound")

    def _affliction(self) -> Case:
        case = self._subject()
        if not case.wound and not case.sequela:
            raise Refused(_("Put the cursor on a wound or a sequela first."))
        return case

    async def reword(self) -> None:
        case = self._affliction()
        if case.sequela:
            await reword_sequela(self.controller, case.character, case.sequela)
        else:
            await describe_wound(self.controller, *self._wound())

    async def clear(self) -> None:
        case = self._affliction()
        if case.sequela:
            await self.controller.perform(ClearSequela(case.character.id, case.sequela.number))
            return
        character, wound = self._open_wound()
        if wound.complication is None:
            raise Refused(_("This wound has no complication."))
        await self.controller.perform(SetComplication(character.id, wound.number))

    async def redraw(self) -> None:
        case = self._affliction()
        if case.sequela:
            self._go_to_new(
                await self.controller.perform(RedrawSequela(case.character.id, case.sequela.number)), "sequela"
            )
        else:
            character, wound = self._open_wound()
            await self.controller.perform(DrawComplication(character.id, wound.number))

    async def operate(self) -> None:
        case = self._subject()
        if case.sequela is None:
            raise Refused(_("Put the cursor on a sequela first."))
        await SurgeryForm(self.controller, case.character, case.sequela).ask()


NARROW: Command[HealingPage] = Command(
    "healing.narrow",
    ".",
    N_("One/all"),
    N_("Show only this character, or everyone again"),
    HealingPage.toggle_narrowed,
    9,
    who="player",
)
PAPER_WOUND: Command[HealingPage] = Command(
    "healing.paper-wound",
    "I",
    N_("Paper wound"),
    N_("Enter a wound from a paper sheet, half-healed or not"),
    HealingPage.enter_wound,
    10,
)
OLD_SCAR: Command[HealingPage] = Command(
    "healing.old-scar", "_", N_("Old scar"), N_("Enter a scar from before the campaign"), HealingPage.enter_scar, 11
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
    ),
    Command("healing.treat", "f", N_("Treat"), N_("Give first aid to this very wound"), HealingPage.treat, 1),
    Command(
        "healing.recovery",
        "v",
        N_("Chart"),
        N_("Chart this stable wound's recovery over time, under each level of care"),
        HealingPage.open_recovery,
        2,
        when=lambda page: page.controller.game.odds is not None,
        who="player",
    ),
    Command(
        "healing.complication",
        "!",
        N_("Complication"),
        N_("Choose or reword this wound's complication"),
        HealingPage.set_complication,
        3,
    ),
    Command("healing.sequela", "#", N_("Sequela"), N_("Add a sequela left by this wound"), HealingPage.add_sequela, 4),
    Command(
        "healing.reword", "e", N_("Reword"), N_("Put this wound or sequela in your own words"), HealingPage.reword, 5
    ),
    Command(
        "healing.redraw",
        "*",
        N_("Draw again"),
        N_("Roll on the table for another complication or sequela"),
        HealingPage.redraw,
        13,
    ),
    Command(
        "healing.clear",
        "x",
        N_("Take away"),
        N_("Clear this wound's complication, or this sequela"),
        HealingPage.clear,
        12,
    ),
    Command("healing.correct", "k", N_("Correct wound"), N_("Correct this wound, with a reason"), HealingPage.correct),
    Command(
        "healing.surgery",
        "O",
        N_("Surgery"),
        N_("Operate on this sequela"),
        HealingPage.operate,
        14,
        when=lambda page: bool(page.controller.game.surgery_fields),
    ),
    NARROW,
    PAPER_WOUND,
    OLD_SCAR,
)

"""Lays out the Healing page: the patients by urgency, and the detail of the case under the cursor."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.widget import Widget

from sequelae.campaign import (
    CharacterView,
    Convalescence,
    RemedyView,
    complicated_wounds,
    convalescences,
    remedy_views,
)
from sequelae.i18n import _
from sequelae.tui.bars import clickable
from sequelae.tui.browsing import nobody_here
from sequelae.tui.commands import bound_commands
from sequelae.tui.controller import Controller
from sequelae.tui.danger import compute_in_background, known_dangers
from sequelae.tui.flows.aid import wound_label
from sequelae.tui.flows.commands import FLOW_COMMANDS
from sequelae.tui.page import Page
from sequelae.tui.pages.healing.cases import Case, Key, by_urgency, cases_of
from sequelae.tui.pages.healing.detail import CaseDetail
from sequelae.tui.pages.healing.overview import SMALLEST_SCREEN, Overview
from sequelae.tui.pages.healing.ward import Ward, card_of, has_card
from sequelae.tui.widgets.boxes import Box
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.styled_text import TextPart, lines

_SIDE_BY_SIDE_FROM = 76
_PATIENTS_READ_AHEAD = 8
_COMMANDS_FOR = {"release": "healing.clear", "roll": "next", "time": "downtime", "cure": "aid"}
"""The id of the command that deals with each of a patient's needs. A need not listed shares its command's name."""


class HealingLayout(Page):
    """Draws the ward and the detail. `HealingPage` adds the commands, which the hints name by their ids."""

    DEFAULT_CSS = """
    HealingLayout #round { layout: horizontal; }
    HealingLayout Ward { width: 55%; max-width: 62; }
    HealingLayout.-stacked #round { layout: vertical; }
    HealingLayout.-stacked Ward { width: 1fr; max-width: 100%; height: auto; max-height: 60%; }
    HealingLayout #notice { padding: 0 2; }
    """

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.rows = Ward()
        self.detail = CaseDetail(controller)
        self._round = Box(self.rows, self.detail, id="round")
        self._overview: Overview | None = None
        self._notice = TextLabel(id="notice")
        self._cases: dict[Key, Case] = {}
        self._only_selected = False

    def compose(self) -> ComposeResult:
        yield self._notice
        yield self._round

    def on_resize(self) -> None:
        self.set_class(self.size.width < _SIDE_BY_SIDE_FROM, "-stacked")
        self._show_overview()

    def _show_overview(self) -> None:
        """Show the third column if the terminal is large enough. A small one never builds it."""
        width, height = self.app.size
        case = self.case
        is_wanted = case is not None and width >= SMALLEST_SCREEN.width and height >= SMALLEST_SCREEN.height
        if is_wanted and self._overview is None and self._round.is_attached:
            self._overview = Overview(self.controller)
            self._round.mount(self._overview)
        if self._overview:
            self._overview.show(case.character if case and is_wanted else None)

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
        found = (command for command in (*self.commands, *FLOW_COMMANDS) if command.id == wanted)
        return next((command.hint_key for command in found if command.is_in_game), "")

    def _remedies(self, patient: CharacterView) -> dict[int, RemedyView]:
        if not complicated_wounds(patient):
            return {}
        return self.controller.cached(("remedies", patient.id), lambda: remedy_views(self.controller.views, patient.id))

    def _outlooks(self, patients: list[int]) -> dict[int, Convalescence]:
        return self.controller.cached(("ward", *patients), lambda: convalescences(self.controller.views, patients))

    def read_ahead(self) -> Iterator[object]:
        """Work out the forecasts of the first few patients, one patient at a time.

        The rules keep the odds that they have solved, so the whole ward is then quick to forecast.
        """
        patients = [character for character in self._characters() if has_card(character)]
        for patient in patients[:_PATIENTS_READ_AHEAD]:
            if self._outlooks([patient.id]):
                yield self._remedies(patient)

    def _draw(self, cursor: Key | None) -> None:
        """Draw the ward, with the cursor on the selected character.

        The cursor goes to the row `cursor` if that row belongs to the character, or else to the character's first row.
        """
        controller = self.controller
        characters = self._characters()
        patients = [character.id for character in characters if has_card(character)]
        dangers = known_dangers(controller, patients)
        outlooks = self._outlooks(patients)
        self.detail.outlooks = outlooks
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
            narrow = self.own_command("healing.narrow")
            notice = _("Only {name}: “{command}” ({key}) shows everyone.").format(
                name=self.case.character.name, command=_(narrow.label), key=narrow.hint_key
            )
        self._notice.show((notice, "dim"))
        self._notice.display = bool(notice)
        self._show_detail()

    def _show_detail(self) -> None:
        self.detail.display = self.case is not None
        if case := self.case:
            self.controller.selected_id = case.character.id
            self.detail.show(case, self._hint(case))
        self._show_overview()

    def _hint(self, case: Case) -> TextPart:
        """Return a line for each key that matters for this row and has no room in the footer."""
        wanted: dict[str, str] = {}
        if case.kind == "nothing" and case.character.status == "dead":
            wanted = {} if self._only_selected else {"healing.narrow": _("List their wounds")}
        elif case.kind == "nothing":
            wanted = {} if self._only_selected else {"healing.narrow": _("List their healed wounds")}
            wanted |= {"healing.paper-wound": _("Enter a wound from paper"), "healing.old-scar": _("Enter an old scar")}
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

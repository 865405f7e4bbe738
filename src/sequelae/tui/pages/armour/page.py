"""The armour editor: what a character wears, and what it comes to on each location."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import DataTable

from sequelae.campaign import CharacterView, PieceView
from sequelae.campaign.actions import EditArmour
from sequelae.i18n import N_, _
from sequelae.rules.game import AnyGame
from sequelae.rules.vocabulary import ORIGINS
from sequelae.tui.browsing import browsing_commands, name_line, nobody_here
from sequelae.tui.commands import Command, for_gm
from sequelae.tui.controller import Controller
from sequelae.tui.page import Page
from sequelae.tui.pages.armour.catalogue import ADD_KEY, EDIT_KEY, REMOVE_KEY
from sequelae.tui.pages.armour.gear import GearList
from sequelae.tui.pages.armour.threat import Threat
from sequelae.tui.pages.armour.totals import totals_table
from sequelae.tui.shell import Shell
from sequelae.tui.widgets.drawing import Look, drawing_of
from sequelae.tui.widgets.ink import Heading, Ink, Part, Words, lines
from sequelae.tui.widgets.rows import Column

_FIGURE_MARGINS = 3


def _row(game: AnyGame, piece: PieceView) -> list[Part]:
    ink: Ink = "plain" if piece.worn else "dim"
    extras = (f"{game.type_label(key)} {value}" for key, value in piece.against.items())
    numbers = ", ".join(["/".join(map(str, piece.protection)), *extras])
    return [(f"[{'x' if piece.worn else ' '}] {piece.name}", ink), (numbers, ink), (piece.covers_text, "dim")]


class ArmourPage(Page):
    DEFAULT_CSS = """
    ArmourPage #name { height: 1; padding: 0 1; }
    ArmourPage #figure { padding: 1 2 0 1; }
    ArmourPage #totals { margin: 1 0; text-wrap: nowrap; }
    ArmourPage #bare { padding: 0 2; }
    ArmourPage Rows { height: 1fr; }
    ArmourPage #odds { height: auto; min-height: 2; padding-left: 2; }
    """
    about_one = True
    about = N_(
        "What one character wears, and the protection that it gives each location. The figure faces you, and is "
        "shaded by the sum of its numbers. ▸ marks the locations of the piece under the cursor, and [x] the "
        "pieces that are worn: only those count."
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.pieces = GearList(
            controller,
            "armour",
            partial(_row, controller.game),
            Column(most=36, least=20),
            Column(least=14),
            Column(least=14),
        )
        self._name_line, self._bare, self._heading = Words(id="name"), Words(id="bare"), Heading()
        self.figure, self.totals, self.odds = Words(id="figure"), Words(id="totals"), Words(id="odds")
        self.threat, self._against = Threat(controller), Heading()
        self._details = Horizontal(
            self.figure, Vertical(self.totals, self._heading, self._bare, self.pieces.rows, self._against, self.odds)
        )

    def compose(self) -> ComposeResult:
        yield self._name_line
        yield self._details

    def first_focus(self) -> Widget:
        return self.pieces.rows

    def show(self) -> None:
        character = self.controller.selected
        self._details.display = character is not None
        if character is None:
            self._name_line.show(nobody_here())
            return
        self._name_line.show(name_line(self.controller, character, _BROWSING, self.app.size.width - 2))
        self.pieces.show()
        self.pieces.rows.styles.max_height = len(character.armour) + 1  # The odds stay close under the pieces.
        self._bare.display = not character.armour
        bare = _("No armour. Press {add} to type a piece in, or {catalogue} for the catalogue.")
        self._bare.show((for_gm(bare.format(add=_ADD.key, catalogue=_CATALOGUE.key), _("No armour.")), "dim"))
        stacking = (
            _("only the best counts") if self.controller.game.tables.armour.only_best_counts else _("worn ones add up")
        )
        self._heading.show(
            (_("Pieces"), "accent"), (f"  {stacking}", "dim"), (f" ({self._stacking_origin()})", "aside")
        )
        self._show_protection(character)
        if self.display and self.screen.focused is None:
            self.pieces.rows.focus()

    def _stacking_origin(self) -> str:
        return _(ORIGINS[self.controller.game.origin("armour.only_best_counts")])

    def _show_protection(self, character: CharacterView) -> None:
        game, piece = self.controller.game, self.pieces.current
        figure = drawing_of(character.body, self.app.size.height - 8, self.app.size.width // 3)
        lit = piece.covers if piece else []
        sums = {place: sum(totals[key] for key in game.armour_columns) for place, totals in character.totals.items()}
        missing = [sequela.location for sequela in character.sequelae if sequela.takes_limb]
        looks = {place: Look("accent", min(1, 0.2 + n / 20), missing=place in missing) for place, n in sums.items()}
        width = figure.width + _FIGURE_MARGINS if figure else 0
        self.figure.styles.width = width
        self.figure.show(lines(*(figure.draw(looks) if figure else ())))
        room = self.app.size.width - width - 1
        self.totals.show(totals_table(game, character.totals, room, lit=lit, pieces=character.armour))
        attack, odds = self.threat.describe(character, piece) if self.threat.available else ("", "")
        self._against.display = self.odds.display = bool(attack)
        self._against.show((_("One hit"), "accent"), (f"  {attack}", "dim"))
        self.odds.show(odds)

    def on_resize(self) -> None:
        self.refit()

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        if character := self.controller.selected:
            self._show_protection(character)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke("armour.wear")

    async def toggle_worn(self) -> None:
        piece = self.pieces.chosen()
        assert isinstance(piece, PieceView)
        await self.controller.perform(
            EditArmour(self.controller.subject().id, piece.id, {"worn": not piece.worn}, {"worn": piece.worn})
        )


_BROWSING = browsing_commands("armour")
_ADD: Command[ArmourPage] = Command(
    "armour.add", ADD_KEY, N_("Add"), N_("Type in a piece of armour"), lambda page: page.pieces.add(), 2
)
_CATALOGUE: Command[ArmourPage] = Command(
    "armour.catalogue",
    "l",
    N_("Catalogue"),
    N_("Browse and edit the catalogue, or give them something from it"),
    lambda page: page.pieces.open_catalogue(),
    3,
)
_AGAINST: Command[ArmourPage] = Command(
    "armour.against",
    "v",
    N_("Against"),
    N_("Choose the attack whose odds are shown, with and without the piece"),
    lambda page: page.threat.choose(),
    4,
    when=lambda page: page.threat.available,
)
ArmourPage.commands = (
    Command(
        "armour.wear",
        "space",
        N_("Wear"),
        N_("Put the piece on, or take it off"),
        ArmourPage.toggle_worn,
        1,
        who="player",
    ),
    _ADD,
    _CATALOGUE,
    Command("armour.edit", EDIT_KEY, N_("Edit"), N_("Edit the piece"), lambda page: page.pieces.edit(), 4),
    Command(
        "armour.remove",
        REMOVE_KEY,
        N_("Remove"),
        N_("Remove the piece from the sheet"),
        lambda page: page.pieces.remove(),
        5,
    ),
    Command(
        "armour.copy",
        "Y",
        N_("Copy to"),
        N_("Copy the piece to another character, or to the catalogue"),
        lambda page: page.pieces.copy(),
        6,
    ),
    _AGAINST,
    *_BROWSING,
)

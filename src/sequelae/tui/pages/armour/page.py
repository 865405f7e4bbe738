"""The armour editor, which shows what a character wears and the total protection on each location."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget

from sequelae.campaign import CharacterView, PieceView
from sequelae.campaign.actions import WEAR, DamageArmour, EditArmour, RepairArmour
from sequelae.i18n import N_, Bilingual, _, pgettext
from sequelae.rules.game import Game
from sequelae.tui import suiting
from sequelae.tui.browsing import browsing_commands, key_hint, name_line, nobody_here
from sequelae.tui.commands import Command, for_gm
from sequelae.tui.controller import Controller, QuickForm
from sequelae.tui.page import Page
from sequelae.tui.pages.armour.catalogue import ADD_KEY, EDIT_KEY, REMOVE_KEY
from sequelae.tui.pages.armour.gear import GearList
from sequelae.tui.pages.armour.threat import Threat
from sequelae.tui.pages.armour.totals import totals_table
from sequelae.tui.pages.subjects import choose_row
from sequelae.tui.shell import Shell
from sequelae.tui.widgets.boxes import Box
from sequelae.tui.widgets.controls import control
from sequelae.tui.widgets.drawing import GAP, LocationStyle, abridged, drawing_of
from sequelae.tui.widgets.entries import HOUSE_MARK
from sequelae.tui.widgets.labels import Panel, TextLabel
from sequelae.tui.widgets.rows import Column
from sequelae.tui.widgets.styled_text import TextPart, fitted, lines, text
from sequelae.tui.widgets.theme import StyleName
from sequelae.value import replace

_FRAME = 4
_LINES_AROUND_BODY = 7
_NARROWEST_BODY = 35
_ROOM_FOR_LABELS = 9
_ROOM_FOR_NUMBERS = 42
_BRIGHTEST = 20
_AROUND_TITLE = 6
_LINES_BESIDE_LOCATIONS = 24
"""The lines that the page needs besides two for each location, before it gives the odds on each location."""


def _numbers(game: Game, protection: Sequence[int], against: Mapping[str, int]) -> str:
    extras = (f"{game.harm.type_label(key)} {value}" for key, value in against.items())
    return ", ".join(["/".join(map(str, protection)), *extras])


def _row(game: Game, piece: PieceView) -> list[TextPart]:
    """Return the cells of a piece. A damaged one has its present numbers, then its sound ones in brackets."""
    style_name: StyleName = "plain" if piece.worn else "dim"
    sound = _numbers(game, piece.protection, piece.against)
    numbers = text((sound, style_name))
    if piece.wear:
        present = _numbers(game, piece.present, piece.present_against)
        numbers = text((present, "bad" if piece.worn else "dim"), (f" ({sound})", "dim"))
    return [
        (f"[{'x' if piece.worn else ' '}] {piece.name}", style_name),
        numbers,
        (piece.covers_text if game.armour.protects_locations else game.armour.explain(piece.present), "dim"),
    ]


def _shaded_figure(game: Game, character: CharacterView, lit: Collection[str], width: int, height: int) -> list[Text]:
    """Return the lines of the body's figure, in which a part is brighter the more protection it has."""
    if (drawing := drawing_of(character.body, height, width - _ROOM_FOR_LABELS)) is None:
        return []
    looks = {}
    labels = {}
    for place, location in character.body.locations.items():
        numbers = [character.totals[place][key] for key in game.armour.columns]
        missing = place in character.missing_limbs
        looks[place] = (
            LocationStyle("accent", min(1, 0.3 + sum(numbers) / _BRIGHTEST))
            if any(numbers)
            else LocationStyle("dim", 0.3)
        )
        looks[place] = replace(looks[place], signs="▸" if place in lit else "", missing=missing)
        worn = ", ".join(piece.name for piece in character.armour if piece.worn and place in piece.covers)
        figures = _("lost") if missing else "/".join(map(str, numbers))
        label: list[TextPart] = [
            (abridged(_(location.label), width - drawing.width - GAP), "accent" if place in lit else "plain"),
            (figures, "strong" if any(numbers) else "dim"),
            (worn, "aside"),
        ]
        if drawing.room_under(place) < 2:
            label = [text(label[0], " ", label[1])]
        labels[place] = [text(line) for line in label[: max(1, drawing.room_under(place))]]
    return drawing.labelled(looks, labels, width)


def _location_odds(odds: Sequence[tuple[str, str]]) -> list[TextPart]:
    """Return a heading, then a line for each location with the odds of a hit there."""
    if not odds:
        return []
    width = max(cell_len(label) for label, _figures in odds) + 2
    rows = [text(fitted((label, "dim"), width), figures) for label, figures in odds]
    return ["", (_("With what is worn, if it lands on:"), "strong"), *rows]


class ArmourPage(Page):
    DEFAULT_CSS = """
    ArmourPage #name { height: 1; padding: 0 1; }
    ArmourPage #details { layout: horizontal; }
    ArmourPage #body { min-height: 100%; align-vertical: middle; }
    ArmourPage #figure, ArmourPage #totals { text-wrap: nowrap; }
    ArmourPage #bare { padding: 0 2; }
    ArmourPage Rows { height: 1fr; }
    """
    shows_one_character = True
    about = N_(
        "What one character wears, and the protection that it gives. [x] marks the pieces that are worn: only those "
        "count. A damaged piece shows its present numbers, then its sound ones in brackets. Where a figure is drawn, "
        "it faces you, it is shaded by the sum of its numbers, and ▸ marks what the piece under the cursor covers."
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.pieces = GearList[PieceView](
            controller,
            "armour",
            partial(_row, controller.game),
            Column(most=36, least=14),
            Column(least=19),
            Column(least=8),
        )
        self._name_line = TextLabel(id="name")
        self._bare = TextLabel(id="bare")
        self.figure = TextLabel(id="figure")
        self.totals = TextLabel(id="totals")
        self.odds = TextLabel(id="odds")
        self.threat = Threat(controller)
        self._body = Panel(_("Body"), self.figure, id="body")
        self._against = Panel("", self.odds)
        self._list = Panel("", self._bare, self.pieces.rows, classes="-flush")
        self._list.styles.height = "1fr"
        protection = Panel(_("Protection"), self.totals, classes="-flush")
        self._has_totals = controller.game.armour.protects_locations
        protection.display = self._body.display = self._against.display = self._has_totals
        self._details = Box(self._body, Box(protection, self._list, self._against), id="details")

    def compose(self) -> ComposeResult:
        yield self._name_line
        yield self._details

    def first_focus(self) -> Widget:
        return self.pieces.rows

    async def choose_piece(self, label: str) -> bool:
        """Put the cursor on the piece of armour that a command is for, and return whether there is one."""
        names = {piece.id: piece.name for piece in self.pieces.items}
        chosen = await choose_row(self.controller, label, names, N_("{name} has no armour."))
        self.pieces.show(chosen)
        self.controller.screen.redraw()
        return chosen is not None

    def show(self) -> None:
        character = self.controller.selected
        self._details.display = character is not None
        if character is None:
            self._name_line.show(nobody_here())
            return
        self._name_line.show(name_line(self.controller, character, _BROWSING, self.app.size.width - 2))
        self.pieces.show()
        self._bare.display = not character.armour
        bare = _("No armour. Press {add} to type a piece in, or {catalogue} for the catalogue.")
        self._bare.show((for_gm(bare.format(add=_ADD.key, catalogue=_CATALOGUE.key), _("No armour.")), "dim"))
        stacking = (
            _("only the best counts") if self.controller.game.tables.armour.only_best_counts else _("worn ones add up")
        )
        title = text(_("Pieces"), (f" · {_('present (sound)')}" if self.has_damaged_piece else "", "dim"))
        for stat in character.attributes:
            if stat.key in self.controller.game.sheet.fight_keys and not self._has_totals:
                note = "" if stat.written is None else f" ({_('set on the sheet')})"
                title += text((f" · {stat.label} {stat.effective}", "strong"), (note, "dim"))
        self._list.label(title, stacking + self._house_note() if self._has_totals else self._column_names())
        self._show_protection(character)
        if self.display and self.screen.focused is None:
            self.pieces.rows.focus()

    def _column_names(self) -> str:
        return " / ".join(map(_, self.controller.game.armour.columns.values()))

    def _house_note(self) -> str:
        """Return the sign of a house rule if the way in which pieces stack is one. The Rules page gives its origin."""
        return f"\xa0{HOUSE_MARK}" if self.controller.game.origin("armour.only_best_counts") == "house" else ""

    def _show_protection(self, character: CharacterView) -> None:
        if not self._has_totals:
            return
        game = self.controller.game
        piece = self.pieces.current
        width, height = self.app.size
        lit = piece.covers if piece else []
        body_width = max(_NARROWEST_BODY, width * 2 // 5)
        figure = _shaded_figure(game, character, lit, body_width - _FRAME, height - _LINES_AROUND_BODY)
        self._body.display = bool(figure) and width - body_width >= _ROOM_FOR_NUMBERS
        room = width - body_width if self._body.display else width
        self._body.styles.width = body_width
        self.figure.show(lines(*figure))
        self.totals.show(totals_table(game, character.totals, room - _FRAME + 1, lit=lit))
        self._show_threat(character, room)

    def _show_threat(self, character: CharacterView, width: int) -> None:
        """Show the odds of one hit and, on a tall screen, its odds on each location."""
        attack, odds = self.threat.describe(character, self.pieces.current) if self.threat.available else ("", "")
        self._against.display = bool(attack)
        title = text(_("One hit"), (f" · {attack}", "dim"))
        parts = [odds]
        is_tall = self.app.size.height >= _LINES_BESIDE_LOCATIONS + 2 * len(character.body.locations)
        if title.cell_len > width - _AROUND_TITLE:
            title = text(_("One hit"))
            # On a short screen, a second line would be taken from the list of pieces.
            parts.insert(0, (attack, "dim") if is_tall else fitted((attack, "dim"), width - _FRAME))
        if attack and is_tall:
            parts += _location_odds(self.threat.by_location(character))
        self._against.label(title, key_hint(_AGAINST)[2:])
        self.odds.show(lines(*parts))

    def on_resize(self) -> None:
        self.refit()

    def on_rows_highlighted(self) -> None:
        if character := self.controller.selected:
            self._show_protection(character)

    def on_rows_selected(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke("armour.wear")

    def row_title(self) -> str:
        return self.pieces.current.name if self.pieces.current else ""

    def is_on_a_piece(self) -> bool:
        return self.pieces.current is not None

    async def toggle_worn(self) -> None:
        piece = self.pieces.chosen()
        await self.controller.perform(
            EditArmour.wearing(self.controller.subject().id, piece.id, worn=not piece.worn, shown=piece.worn)
        )

    async def damage(self) -> None:
        piece = self.pieces.chosen()
        owner = self.controller.subject()
        await QuickForm(
            self.controller,
            _("Damage {item}").format(item=piece.name),
            [control(WEAR)],
            lambda form: DamageArmour(owner.id, piece.id, form[WEAR.key]),
            verb=pgettext("verb", "Damage"),
            hint=_("Each of its numbers loses this much, until it is repaired."),
        ).ask()

    async def repair(self) -> None:
        await self.controller.perform(RepairArmour(self.controller.subject().id, self.pieces.chosen().id))

    @property
    def has_damaged_piece(self) -> bool:
        return any(piece.wear for piece in self.pieces.items)


_BROWSING = browsing_commands("armour")
_ADD: Command[ArmourPage] = Command(
    "armour.add",
    ADD_KEY,
    N_("Add"),
    N_("Type in a piece of armour"),
    lambda page: page.pieces.add(),
    2,
    who="player",
    about="character",
    suits=suiting.is_anyone,
    words=N_("new armour, new armor"),
)
_CATALOGUE: Command[ArmourPage] = Command(
    "armour.catalogue",
    "l",
    N_("Catalogue"),
    N_("Browse and edit the catalogue, or give them something from it"),
    lambda page: page.pieces.open_catalogue(),
    3,
    about="character",
    suits=suiting.is_anyone,
    words=N_("catalog, gear list, equipment, prices"),
)
_AGAINST: Command[ArmourPage] = Command(
    "armour.against",
    "v",
    N_("Against"),
    N_("Choose the attack whose odds are shown, with and without the piece"),
    lambda page: page.threat.choose(),
    4,
    in_game=lambda game: not game.harm.is_by_hand and game.armour.protects_locations,
    about="character",
    words=N_("compare armor, odds, threat"),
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
        about="row",
        suits=ArmourPage.is_on_a_piece,
        prepare=ArmourPage.choose_piece,
        words=N_("equip, unequip, put on armor, take off armor"),
    ),
    _ADD,
    _CATALOGUE,
    Command(
        "armour.damage",
        "-",
        Bilingual("Damage", "Abîmer"),
        N_("Damage the piece, which lowers all its numbers"),
        ArmourPage.damage,
        3,
        about="row",
        suits=ArmourPage.is_on_a_piece,
        prepare=ArmourPage.choose_piece,
        words=N_("break armor, dent"),
    ),
    Command(
        "armour.repair",
        "+",
        N_("Repair"),
        N_("Repair the piece, which clears its wear"),
        ArmourPage.repair,
        3,
        about="row",
        suits=lambda page: bool(page.pieces.current and page.pieces.current.wear),
        prepare=ArmourPage.choose_piece,
        words=N_("mend, fix armour, fix armor, smith"),
    ),
    Command(
        "armour.edit",
        EDIT_KEY,
        N_("Edit"),
        N_("Edit the piece"),
        lambda page: page.pieces.edit(),
        4,
        about="row",
        suits=ArmourPage.is_on_a_piece,
        prepare=ArmourPage.choose_piece,
        words=N_("change armor, rename armor"),
    ),
    Command(
        "armour.remove",
        REMOVE_KEY,
        N_("Remove"),
        N_("Remove the piece from the sheet"),
        lambda page: page.pieces.remove(),
        5,
        about="row",
        suits=ArmourPage.is_on_a_piece,
        prepare=ArmourPage.choose_piece,
        words=N_("delete armor, discard armor"),
    ),
    Command(
        "armour.copy",
        "",
        N_("Copy to"),
        N_("Copy the piece to another character, or to the catalogue"),
        lambda page: page.pieces.copy(),
        6,
        about="row",
        suits=ArmourPage.is_on_a_piece,
        prepare=ArmourPage.choose_piece,
        words=N_("duplicate armor"),
    ),
    _AGAINST,
    *_BROWSING,
)


PAGE = ArmourPage

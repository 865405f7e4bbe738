"""The Table: the order of turns, whoever is under the cursor, and the last action."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.geometry import Size

from sequelae.campaign import CharacterView, Habits, weapon_chances
from sequelae.i18n import N_, _
from sequelae.rules.parts import OptionalPart
from sequelae.tui.browsing import nobody_here
from sequelae.tui.commands import ROUTINE, Command
from sequelae.tui.controller import Controller
from sequelae.tui.flows import looting, proposing
from sequelae.tui.flows.commands import command
from sequelae.tui.page import UNSTABLE_SIGN, Page
from sequelae.tui.pages.table.alarms import alarm_count, alarm_lines
from sequelae.tui.pages.table.card import LastActionCard
from sequelae.tui.pages.table.commands import TABLE_COMMANDS, offers
from sequelae.tui.pages.table.first_steps import first_steps
from sequelae.tui.pages.table.order import Fold, Key, TurnOrder, fold_of
from sequelae.tui.pages.table.pane import CharacterPane
from sequelae.tui.pages.table.panels import FRAME, RequestsPanel, TalkPanel, TextPanel
from sequelae.tui.pages.table.urgent import UrgentPanel
from sequelae.tui.shell import Shell
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.boxes import Box
from sequelae.tui.widgets.dialogs import key_name
from sequelae.tui.widgets.labels import Panel, TextLabel
from sequelae.tui.widgets.rows import MARGINS, Column, Rows
from sequelae.tui.widgets.styled_text import lines

EXTRA_PANELS: tuple[type[TextPanel], ...] = (RequestsPanel, TalkPanel)
"""The panels that go beside the card, or under it on a phone."""

_SIDE_BY_SIDE = 76
_PANE_PERCENT = 35
_TALL = 30
_WIDE = 140
"""The width from which a tall terminal shows the order across the page, over a row of cards."""
_LEAST_CARDS = 14
_MOST_CARDS = 22
_MOST_FIRST_STEPS = 6
_BRIEF_PANE = 4
_LEAST_CARD = 7


class TablePage(Page):
    DEFAULT_CSS = """
    TablePage #top, TablePage #bottom, TablePage #cards { layout: horizontal; }
    TablePage.-with-cards #top { layout: vertical; }
    TablePage.-stacked #top, TablePage.-stacked #bottom { layout: vertical; }
    TablePage #order Rows { height: 1fr; }
    TablePage #heading { color: $dim; padding-left: 2; text-wrap: nowrap; }
    TablePage #empty { padding: 1 2; }
    TablePage #steps { padding: 0 2; text-wrap: nowrap; }
    TablePage #alarms { text-style: bold; text-wrap: nowrap; }
    TablePage LastActionCard.-death { background: $error 12%; }
    """
    about = N_(
        "Those who are in play, with player characters in bold. Commands are about the row under the cursor (▸), "
        "which the pane beside it follows. Enter opens their sheet, or unfolds those who are down or away. ● marks a "
        "wound and ‡ a sequela."
    )
    about_parts: ClassVar[Mapping[OptionalPart, str]] = {
        "aid": UNSTABLE_SIGN,
        "turns": N_("In a fight, ▶ marks whoever acts and ✓ those who have, and Init is their initiative."),
        "armour": N_("The figures beside the body are its armour."),
        "combat": N_("The figure beside a weapon is the chance to hit, after its ammunition in brackets."),
        "exposures": N_("Harm that goes on is on a red line, with the key that ends it."),
    }
    shows_journal = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.rows: Rows[Key] = Rows(Column(least=1))
        self._heading = TextLabel(id="heading")
        self._empty = TextLabel(id="empty")
        self.alarms = TextLabel(id="alarms")
        self._steps = TextLabel(id="steps")
        self._order = Panel("", self._heading, self._empty, self.rows, self._steps, id="order", classes="-flush")
        self.pane = CharacterPane(controller)
        self.card = LastActionCard(controller)
        self._extras = [panel(controller) for panel in EXTRA_PANELS]
        self._side = Box(*self._extras)
        self.actor_pane = CharacterPane(controller)
        self.urgent = UrgentPanel(controller)
        self._cards = Box(self.actor_pane, self.pane, self.urgent, id="cards")
        self._top = Box(self._order, self._cards, id="top")
        self._opened: set[Fold] = set()
        self._alarm_room = Size(0, 0)
        self._turn: object = None
        self._last_character: int | None = None
        """The id of the character that the cursor was last on, while it is on a folded group."""

    def compose(self) -> ComposeResult:
        yield self._top
        yield self.alarms
        yield Box(self.card, self._side, id="bottom")

    def selection(self, browsed: int | None) -> int | None:
        return None if browsed == self._last_character else browsed

    def offers(self) -> Mapping[str, str] | None:
        if not current_app().may("gm"):
            return proposing.offers(self.controller)
        waiting = {"accept": ""} if any(request.state == "waiting" for request in self.controller.queue) else {}
        can_loot = looting.is_suggested(self.controller)
        return waiting | offers(self.controller.table, after_death=bool(self.card.deaths), can_loot=can_loot)

    def show(self) -> None:
        table = self.controller.table
        width, height = self.size or self.app.size - Size(0, 3)
        stacked = width < _SIDE_BY_SIDE
        side = width if stacked else width * _PANE_PERCENT // 100
        wide = width >= _WIDE and height >= _TALL and bool(table.characters)
        left = width if stacked or wide else width - side
        chances = (
            self.controller.cached("weapon chances", lambda: weapon_chances(self.controller.views)) if wide else None
        )
        order = TurnOrder(table, self.pane.dangers, left - 2 - MARGINS, self.controller.game, chances)
        rows = order.rows(self._opened)
        self._alarm_room = Size(width, alarm_count(self.controller, 4 if height >= _TALL else 2))
        self.alarms.display = bool(self._alarm_room.height)

        height -= self._alarm_room.height
        brief = _BRIEF_PANE if stacked else 0
        least = 3 if stacked else 18 if height >= _TALL else 12
        card = max(_LEAST_CARD, height // 3, min(self.card.lines_wanted() + FRAME.height, height // 2))
        top = max(3, min(max(len(rows) + 3, least), height - brief - card))
        self.set_class(stacked, "-stacked")
        self.set_class(wide, "-with-cards")
        self.urgent.display = wide
        self.actor_pane.display = wide and table.actor is not None
        if wide:
            card = max(_LEAST_CARD + 2, min(self.card.lines_wanted() + FRAME.height, height // 3))
            wanted = len(rows) + 3 + len(first_steps(self.controller, left, _MOST_FIRST_STEPS))
            top = max(3, min(wanted, height - card - _LEAST_CARDS))
            under = min(_MOST_CARDS if self.controller.game.anatomy else _LEAST_CARDS, height - card - top)
            self._show_cards(Size(width, under))
        else:
            under = brief
            _place(self.pane, side, brief or top)
        self._cards.styles.width = width if wide else side
        self._cards.styles.height = under or top
        self._top.styles.height = top + under
        self._order.styles.width = left
        self._order.styles.height = top
        self._show_bottom(Size(width, height - top - under), side, stacked)

        self._heading.display = 0 < len(rows) <= top - 3
        self._heading.show(order.heading())
        steps = first_steps(self.controller, left - 2 - MARGINS, top - len(rows) - 3)
        self._steps.display = bool(steps)
        self._steps.show(lines(*steps))
        self._empty.display = not rows and not steps
        self._empty.show(nobody_here())
        self._order.label(
            _("Round {number}").format(number=table.round) if table.round else _("In play"), self._actor_text()
        )
        self.rows.show(rows, self._cursor_key(rows))
        self._follow_cursor()

    def _show_cards(self, room: Size) -> None:
        """Share the row of a wide terminal between the actor, the selected character and what is urgent."""
        third = room.width // 3
        if self.actor_pane.display:
            _place(self.actor_pane, third, room.height)
            self.actor_pane.show_character(self.controller.table.actor, "▶ " + _("Acts now"))
        share = third if self.actor_pane.display else room.width // 2
        _place(self.pane, share, room.height)
        _place(self.urgent, room.width - share - (third if self.actor_pane.display else 0), room.height)
        self.urgent.show()

    def _likely_target(self) -> CharacterView | None:
        """Return the actor's likely target, if the cursor is on the actor and the actor has a card of their own."""
        controller = self.controller
        actor = controller.table.actor
        if not self.actor_pane.display or actor is None or actor.id != controller.selected_id:
            return None
        recent = controller.recent_hits() if controller.views.viewer.gm else []
        return controller.table.character(Habits(controller.game, controller.table, recent).target(actor.id))

    def _actor_text(self) -> str:
        """Return the text that says whose turn it is, or tells the GM how to go on when it is nobody's.

        On a hidden NPC's turn, players see the same text as when nobody can act, so the NPC is not given away.
        """
        table = self.controller.table
        if table.actor and table.actor.crisis_due_in is not None:
            return f"▶ {table.actor.name} · {table.actor.crisis_names.next_step}"
        if table.actor:
            return "▶ " + _("{name} acts").format(name=table.actor.name)
        if not table.round:
            return ""
        if not current_app().may("gm"):
            return "▶ " + _("Waiting for the GM")
        # The round does not end by itself, because passing time can kill and is for the GM to do.
        return "▶ " + _("No turn left: {key} starts the next round").format(key=key_name(command("turn").key))

    def _show_bottom(self, room: Size, side: int, stacked: bool) -> None:
        """Size and fill the card and the extra panels. Earlier panels are given room first."""
        spare = room.height - (FRAME.height + 2 if stacked else 0)
        used = 0
        heights: dict[TextPanel, int] = {}
        for panel in self._extras:
            panel.room = Size(max(1, side - FRAME.width), 0)
            given = min(panel.lines_wanted() + FRAME.height, spare - used)
            panel.display = given > FRAME.height
            if panel.display:
                heights[panel] = given
                used += given
        if heights and not stacked:  # The last panel reaches down as far as the card.
            heights[next(reversed(heights))] += room.height - used
            used = room.height
        for panel, height in heights.items():
            _place(panel, side, height)
            panel.show()
        self._side.display = bool(used)
        self._side.styles.width = side
        self._side.styles.height = used
        beside, under = (0, used) if stacked or not used else (side, 0)
        _place(self.card, room.width - beside, room.height - under)
        self.card.show()

    def _cursor_key(self, rows: Mapping[Key, object]) -> Key | None:
        """Return the key of the row to put the cursor on.

        The GM's cursor moves to the character whose turn it is, unless the turn was passed from another terminal.
        """
        controller = self.controller
        turn = self.controller.table.turn
        app = current_app()
        now = (controller.table.round, turn and (turn.character, turn.action))
        seen = self._turn
        self._turn = now
        if turn and now != seen and app.may("gm") and (seen is None or app.key_queue.busy):
            controller.selected_id = turn.character
            self._last_character = None
            return turn.character, turn.action
        current = self.rows.current
        if self._last_character == controller.browsed_id and current in rows:
            return current
        self._last_character = None
        if (character := controller.table.character(controller.browsed_id)) is None:
            character = controller.table.actor or next(iter(controller.table.acting_order), None)
            controller.selected_id = character.id if character else None
        if character is None:
            return None
        if isinstance(current, tuple) and current in rows and current[0] == character.id:
            return current
        return (character.id, 0) if (character.id, 0) in rows else fold_of(character)

    def _follow_cursor(self) -> None:
        """Draw what depends on the selected character: the keys on the red lines, and the pane."""
        if self._alarm_room.height:
            self.alarms.show(lines(*alarm_lines(self.controller, *self._alarm_room)))
        if isinstance(current := self.rows.current, str) and self.controller.selected is None:
            self.pane.show_fold(current)
        elif target := self._likely_target():
            self.pane.show_character(target, _("Likely target"))
        else:
            self.pane.show()

    def on_resize(self) -> None:
        self.refit()

    def on_rows_highlighted(self) -> None:
        if isinstance(current := self.rows.current, tuple):
            self.controller.selected_id = current[0]
            self._last_character = None
        else:
            self._last_character = self.controller.browsed_id
        self._follow_cursor()

    def on_rows_selected(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke(_OPEN.id)

    async def open(self) -> None:
        """Fold or unfold the group under the cursor, or open the character's sheet."""
        if isinstance(current := self.rows.current, str):
            self._opened ^= {current}
            self.show()
        elif current and isinstance(self.screen, Shell):
            await self.screen.perform("go.sheet")


def _place(panel: TextPanel, width: int, height: int) -> None:
    """Set a panel's outer size, and record on the panel how much room is left inside its frame."""
    panel.styles.width = width
    panel.styles.height = height
    panel.room = Size(max(1, width - FRAME.width), max(0, height - FRAME.height))


_OPEN = Command(
    "table.open",
    "enter",
    N_("Open"),
    N_("Open their sheet, or unfold those who are down or away"),
    TablePage.open,
    suits=lambda page: page.rows.current is not None,
    who="player",
    footer=ROUTINE.start,
    about="character",
    own_page_only=True,
)
TablePage.commands = (*TABLE_COMMANDS, _OPEN)


PAGE = TablePage

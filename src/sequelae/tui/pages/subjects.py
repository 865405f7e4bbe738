"""Puts a page's cursor on what a command is about, when the command was chosen on another page.

The user has not seen where that page's cursor is, so a command must never act on whatever happens to be under it.
"""

from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.game import Game
from sequelae.rules.wording.phrases import joined
from sequelae.tui.commands import ListedCommand
from sequelae.tui.flows.treating import is_operable
from sequelae.tui.page import Page
from sequelae.tui.pages.armour.page import ArmourPage
from sequelae.tui.pages.healing.cases import Case, cases_of
from sequelae.tui.pages.healing.detail import title_of
from sequelae.tui.pages.healing.page import HealingPage
from sequelae.tui.pages.sheet.page import SheetPage
from sequelae.tui.widgets.dialogs import Picker
from sequelae.value import Value

K = TypeVar("K", bound=Hashable)


class _Need(Value):
    """The rows of the Healing page that a command can be about."""

    suits: Callable[[Game, Case], object]
    missing: str
    """The message to translate for a character who has no such row."""


_WOUND = _Need(lambda game, case: case.wound, N_("{name} has no open wound."))
_WOUND_OR_SEQUELA = _Need(lambda game, case: case.wound or case.sequela, N_("{name} has no open wound or sequela."))
_NEEDS = {
    "healing.history": _WOUND_OR_SEQUELA,
    "healing.reword": _WOUND_OR_SEQUELA,
    "healing.redraw": _WOUND_OR_SEQUELA,
    "healing.complication": _WOUND,
    "healing.correct": _WOUND,
    "healing.sequela": _WOUND,
    "healing.recovery": _Need(
        lambda game, case: case.wound and case.wound.state == "stable", N_("{name} has no stable wound.")
    ),
    "healing.surgery": _Need(
        lambda game, case: case.sequela and is_operable(game, case.sequela),
        N_("{name} has no sequela to operate on."),
    ),
    "healing.clear": _Need(
        lambda game, case: case.condition or case.exposure or case.sequela or (case.wound and case.wound.complication),
        N_("{name} has no condition, complication or sequela."),
    ),
}
_ABOUT_A_PIECE = frozenset(
    {"armour.wear", "armour.damage", "armour.repair", "armour.edit", "armour.remove", "armour.copy"}
)
_ABOUT_A_WEAPON = frozenset({"sheet.edit-weapon", "sheet.copy-weapon"})
_A_RULE = N_("Put the cursor on a rule, then choose “{command}” again.")
_LEFT_TO_THE_USER = {
    "sheet.remove-weapon": N_("Put the cursor on an item or a weapon, then choose “{command}” again."),
    "journal.then": N_("Put the cursor on a game session, then choose “{command}” again."),
    "journal.story": N_("Put the cursor on a wound or a sequela, then choose “{command}” again."),
    "journal.edit": N_("Put the cursor on a fight, a note or a game session, then choose “{command}” again."),
    "journal.remove-note": N_("Put the cursor on a note, then choose “{command}” again."),
    "rules.flip": _A_RULE,
    "rules.edit": _A_RULE,
    "rules.reset": _A_RULE,
}
"""What to tell the user about the commands for which no row is the obvious one, by command id."""


async def _choose(page: Page, command: ListedCommand, names: Mapping[K, str], missing: str) -> K | None:
    """Return the key of the only row, or ask which one if there are several. Refuse if there is none."""
    character = page.controller.subject()
    if not names:
        raise Refused(_(missing).format(name=character.name))
    if len(names) == 1:
        return next(iter(names))
    return await Picker(joined(_(command.label), character.name), {key: [name] for key, name in names.items()}).ask()


async def select_subject(page: Page, command: ListedCommand) -> bool:
    """Put the cursor on the wound, the piece or the weapon that a command needs. Return whether it may now run."""
    controller = page.controller
    if hint := _LEFT_TO_THE_USER.get(command.id):
        controller.screen.say(_(hint).format(command=_(command.label)))
        return False
    if isinstance(page, HealingPage) and (need := _NEEDS.get(command.id)):
        cases = cases_of(controller.subject(), alone=False)
        titles = {case.key: title_of(case) for case in cases if need.suits(controller.game, case)}
        if key := await _choose(page, command, titles, need.missing):
            page.put_cursor_on(key)
        return key is not None
    if isinstance(page, ArmourPage) and command.id in _ABOUT_A_PIECE:
        names = {piece.id: piece.name for piece in page.pieces.items}
        chosen = await _choose(page, command, names, N_("{name} has no armour."))
        page.pieces.show(chosen)
    elif isinstance(page, SheetPage) and command.id in _ABOUT_A_WEAPON:
        names = {weapon.id: weapon.name for weapon in page.weapons.items}
        chosen = await _choose(page, command, names, N_("{name} has no weapon."))
        page.weapons.show(chosen)
    else:
        return True
    controller.screen.redraw()
    return chosen is not None

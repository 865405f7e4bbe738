"""Checks that stop an import from using a default value by mistake.

If a value that affects wounds has no column, and an unrecognised column might hold it, the import is refused.
"""

import re
from collections.abc import Iterable
from itertools import takewhile

from sequelae.errors import Refused
from sequelae.exchange.spreadsheets import cells
from sequelae.exchange.spreadsheets.block import EVERY_OTHER, Heading
from sequelae.exchange.spreadsheets.columns import LEFT_OUT
from sequelae.exchange.spreadsheets.records import Record, quoted, with_sheet_name
from sequelae.i18n import _
from sequelae.rules.fields import SKILL, Field, NumberField
from sequelae.rules.game import Game
from sequelae.text import capitalised

_DICE_OR_FRACTION = re.compile(r"d?\d+\s*(?:$|[^\w\s]|d\d|hp|pv)", re.IGNORECASE)
"""The start of a figure that is no plain number, such as `2d8+2`, `30/34` or `11 (2d8)`."""


def _check_character(record: Record, game: Game) -> None:
    """Check a new character's attributes that default to a fixed number. Derived attributes need no check."""
    fixed = [item for item in game.sheet.fields if item.hint.isdigit() and item.key != "initiative"]
    _check(record, fixed)


def _check_armour(record: Record, game: Game) -> None:
    if "protection" not in record.headers:
        _check(record, [NumberField(key, label) for key, label in game.armour.columns.items()])


def _check_weapon(record: Record, game: Game) -> None:
    """Check a weapon's type, and either its damage or the parts from which the game works the damage out."""
    needed = [item for item in game.harm.weapon_fields if item.key == "type"]
    if "damage" not in record.headers:
        figures = [item for item in game.harm.weapon_fields if item.is_figure]
        parts = list(takewhile(lambda item: item.key != "damage", figures))
        needed += parts or figures[:1]
    _check(record, needed)


CHECKS = {"character": _check_character, "armour": _check_armour, "weapon": _check_weapon}
"""The check to make before something new is added, by kind of row."""


def _may_hold(heading: Heading, item: Field) -> bool:
    """Return whether any cell of an unrecognised column could be a value of the field."""
    if heading.holds_row_numbers:
        return False
    for text in heading.filled.values():
        if item.is_figure and not cells.is_number(text):
            if _DICE_OR_FRACTION.match(text):
                return True
        elif cells.reads_as(item, text):
            return True
    return False


def _check(record: Record, needed: Iterable[Field]) -> None:
    """Refuse the file if a needed field has no column, while an unrecognised column may hold it."""
    block = record.block
    missing = [item for item in needed if item.key not in record.headers]
    suspects = [heading for heading in block.left_over if any(_may_hold(heading, item) for item in missing)]
    if not suspects:
        return
    first = suspects[0]
    likeliest = next(item for item in missing if _may_hold(first, item))
    labels = ", ".join(capitalised(_(item.label)) for item in missing)
    cause = _("No column gives {fields}, on which wounds depend. Not recognised: {columns}.")
    advice = _("Say which is which, as in {example}, or add {otherwise} if none of them does.")
    rest = SKILL.key if any(heading.guessed for heading in suspects) else LEFT_OUT
    sentences = [
        with_sheet_name(block, cause.format(fields=labels, columns=quoted(suspects))),
        advice.format(example=first.option(likeliest.key), otherwise=f'--column "{EVERY_OTHER}={rest}"'),
    ]
    if not block.is_about_the_game:
        sentences.append(_("A list of weapons needs “damage”, and one of armour “covers” and “protection”."))
    raise Refused(" ".join([*sentences, _("Nothing was imported.")]), field="file")

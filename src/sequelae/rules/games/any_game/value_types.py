"""The kinds of value that a game file holds, such as keys, formulas and times, each with its validator."""

import re
from itertools import pairwise
from typing import Annotated, TypeVar

from pydantic import AfterValidator, PlainValidator, ValidationInfo

from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.rules.durations import TimeScale
from sequelae.rules.games.any_game import amounts
from sequelae.rules.tables import Penalty, with_suggestion
from sequelae.rules.vocabulary import SKILLS
from sequelae.text import clean, fold, fold_key

MOST_ROWS = 200
_TAKEN_KEYS = (
    "name npc hidden notes secret side away body points copies skills skill penalty modifier dice fixed bonus wound"
)
"""The keys that a sheet, its form or a sum already uses, and that no attribute or track can therefore have."""


def _attributes(info: ValidationInfo) -> tuple[str, ...]:
    """Return the keys of the attributes of the file that is being validated."""
    return tuple((info.context or {})["attributes"])


def _sum(*, dice: bool) -> PlainValidator:
    """Return a validator for a number or a sum in quotes. `dice` says whether the sum may hold dice."""

    def check(value: object, info: ValidationInfo) -> int | str:
        if isinstance(value, bool) or not isinstance(value, int | str) or len(str(value)) > limits.NAME_LENGTH:
            raise ValueError(_("it must be a whole number, or a short sum in quotes"))
        if amounts.parse_amount(value, _attributes(info)).dice and not dice:
            raise ValueError(_("no dice are rolled for it"))
        return clean(value) if isinstance(value, str) else value

    return PlainValidator(check)


def _time(*, varies: bool) -> PlainValidator:
    """Return a validator for a duration. `varies` says whether it may hold dice or attributes."""

    def check(value: object, info: ValidationInfo) -> str:
        text = clean(str(value))[: limits.NAME_LENGTH]
        amount, _unit = amounts.parse_time(text, _attributes(info), TimeScale())
        if amounts.reads_as_dice(text) and not amount.dice:
            raise ValueError(_("“{text}” could be dice or days: write 1d6 hours, or 1 d 6 h").format(text=text))
        if not varies and (amount.dice or amount.attributes):
            raise ValueError(_("it must be a fixed time"))
        return text

    return PlainValidator(check)


def _tested(word: str, info: ValidationInfo) -> str:
    """Return the key of the attribute or skill that a word names, or raise `ValueError`."""
    keys = (*_attributes(info), *SKILLS)
    if found := next((key for key in keys if fold_key(key) == fold_key(word)), None):
        return found
    raise ValueError(with_suggestion(word, keys, _("there is no attribute “{text}”")))


def _key(key: str) -> str:
    if not re.fullmatch(r"\w[\w -]{0,39}", key):
        raise ValueError(_("a key is at most 40 letters, figures and dashes"))
    return key


def _attribute_key(key: str) -> str:
    if not re.fullmatch(r"[^\W\d]\w{0,39}", key) or amounts.reads_as_dice(key):
        raise ValueError(_("the key of an attribute is one word, such as might or sleight_of_hand"))
    if fold(key) in _TAKEN_KEYS.split():
        raise ValueError(_("a sheet already uses that key: choose another, and keep this word as its name"))
    return key


def row_count(least: int = 0, most: int = MOST_ROWS) -> AfterValidator:
    """Return a validator for a table's number of rows, which also refuses two keys that differ only in spelling."""

    def check(rows: dict[str, object]) -> dict[str, object]:
        if not least <= len(rows) <= most:
            raise ValueError(_("it needs from {low} to {high} entries").format(low=least, high=most))
        if twins := [key for key, following in pairwise(sorted(map(fold_key, rows))) if key == following]:
            raise ValueError(_("“{text}” is there twice").format(text=twins[0]))
        return rows

    return AfterValidator(check)


Row = TypeVar("Row")
Key = Annotated[str, AfterValidator(_key)]
AttributeKey = Annotated[str, AfterValidator(_attribute_key)]
Rows = Annotated[dict[Key, Row], row_count(1)]
Sum = Annotated[int | str, _sum(dice=False)]
SumWithDice = Annotated[int | str, _sum(dice=True)]
Time = Annotated[str, _time(varies=True)]
FixedTime = Annotated[str, _time(varies=False)]
Tested = Annotated[str, AfterValidator(_tested)]
WoundPenalty = Annotated[Penalty, AfterValidator(lambda number: -abs(number))]
"""A penalty that is always taken off, since a wound never gives a bonus."""

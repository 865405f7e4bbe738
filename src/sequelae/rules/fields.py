"""Inputs that a game or an action declares, and the one place where typed values are checked."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal

from sequelae.errors import Refused
from sequelae.i18n import N_, _, language
from sequelae.rules import limits
from sequelae.rules.vocabulary import DAMAGE_TYPES, LOCATION_GROUPS, LOCATIONS, SOURCES, find_key
from sequelae.text import clean, fold_key, shortened

Kind = Literal["number", "choice", "flag", "text", "triple"]
Values = dict[str, Any]

_NUMBER = re.compile(r"[+-]?[0-9]{1,20}([.,][0-9]{1,6})?")
_FLAG_WORDS = {"yes": N_("yes"), "no": N_("no"), "true": "true", "false": "false", "1": "1", "0": "0"}


@dataclass(frozen=True)
class Field:
    """One input. `label`, `hint` and the values of `choices` are messages to translate."""

    key: str
    kind: Kind
    label: str
    default: Any = None
    required: bool = False
    minimum: int = 0
    maximum: int = limits.NUMBER
    """For text, its length."""
    decimal: bool = False
    multiline: bool = False
    choices: dict[str, str] = field(default_factory=dict)
    hint: str = ""
    """What it means, or what leaving it empty does."""
    aliases: tuple[str, ...] = ()

    def parse(self, raw: Any) -> Any:
        """The value that a person typed or a program passed; the default if there is none."""
        if raw is None or (isinstance(raw, str) and not clean(raw)):
            if self.required:
                message = _("{field} is required: {accepted}.")
                raise Refused(message.format(field=_(self.label), accepted=self.accepted()), field=self.key)
            return self.default
        value = getattr(self, f"_read_{self.kind}")(raw)
        if value is None:
            message = _("{field} takes {accepted}, not “{text}”.")
            words = message.format(field=_(self.label), accepted=self.accepted(), text=shortened(str(raw)))
            raise Refused(words, field=self.key)
        return value

    def accepted(self) -> str:
        forms = {
            "number": _("a number from {low} to {high}") if self.decimal else _("a whole number from {low} to {high}"),
            "choice": _("one of {choices}"),
            "flag": _("yes or no"),
            "text": _("text of at most {high} characters"),
            "triple": _("three whole numbers from {low} to {high}, like 2/5/1"),
        }
        choices = ", ".join(_choice_name(key, label) for key, label in self.choices.items())
        return forms[self.kind].format(low=self.minimum, high=self.maximum, choices=choices)

    def show(self, value: Any) -> str:
        """The value as a reader sees it."""
        if value is None:
            return ""
        if self.kind == "choice":
            return _(self.choices.get(value, value))
        if self.kind == "flag":
            return _("yes") if value else _("no")
        return "/".join(map(str, value)) if self.kind == "triple" else str(value)

    def _read_number(self, raw: Any) -> int | float | None:
        text = str(raw).replace("−", "-").strip().removesuffix("%").strip()
        if not _NUMBER.fullmatch(text):
            return None
        number = Decimal(text.replace(",", "."))
        # "1,000" is a thousand to some and one to others.
        ambiguous = isinstance(raw, str) and re.search(r"[.,][0-9]{3}$", text)
        if ambiguous or not self.minimum <= number <= self.maximum:
            return None
        if number == int(number):
            return int(number)
        return float(number) if self.decimal else None

    def _read_choice(self, raw: Any) -> str | None:
        return find_key(str(raw), self.choices)

    def _read_flag(self, raw: Any) -> bool | None:
        word = find_key(str(raw), _FLAG_WORDS)
        return None if word is None else word in ("yes", "true", "1")

    def _read_text(self, raw: Any) -> str | None:
        text = clean(str(raw), multiline=self.multiline)
        return text if len(text) <= self.maximum else None

    def _read_triple(self, raw: Any) -> list[int | float | None] | None:
        parts = raw if isinstance(raw, list | tuple) else re.split(r"\s*/\s*|\s+|(?<=[0-9])-", str(raw).strip())
        numbers = [self._read_number(part) for part in parts]
        return numbers if len(numbers) == 3 and None not in numbers else None


def _choice_name(key: str, label: str) -> str:
    """Both the key and the label are accepted; keys are English words."""
    if language() != "en":
        return _(label)
    return key if fold_key(label) == fold_key(key) else f"{key} ({label})"


def parse_values(fields: Iterable[Field], raw: Mapping[str, Any]) -> Values:
    """Every field's value. Fields left empty with no default are left out."""
    parsed = {item.key: item.parse(raw.get(item.key)) for item in fields}
    return {key: value for key, value in parsed.items() if value is not None}


def find_field(word: str, fields: Iterable[Field]) -> Field | None:
    by_name = {name: item for item in fields for name in (item.key, *item.aliases)}
    key = find_key(word, {name: item.label for name, item in by_name.items()})
    return None if key is None else by_name[key]


def parse_covers(raw: str | Iterable[str]) -> list[str]:
    """Locations in body order, from a list such as `trunk, arms`."""
    covered: set[str] = set()
    covers = Field("covers", "choice", N_("Covers"), required=True, choices=LOCATIONS | {g: g for g in LOCATION_GROUPS})
    words = [word for word in (raw.split(",") if isinstance(raw, str) else raw) if word.strip()]
    for word in words or [""]:
        key = covers.parse(word)
        covered.update(LOCATION_GROUPS.get(key, [key]))
    return [location for location in LOCATIONS if location in covered]


def modifier_field(key: str, label: str) -> Field:
    return Field(key, "number", label, minimum=-limits.MODIFIER, maximum=limits.MODIFIER)


def line_field(key: str, label: str, *, required: bool = False) -> Field:
    return Field(key, "text", label, default="", required=required, maximum=limits.LINE_LENGTH)


def notes_field(key: str, label: str) -> Field:
    return Field(key, "text", label, default="", maximum=limits.NOTE_LENGTH, multiline=True)


NAME = Field("name", "text", N_("Name"), required=True, maximum=limits.NAME_LENGTH)
LOCATION = Field("location", "choice", N_("Location"), choices=LOCATIONS, hint=N_("rolled"))
DAMAGE_TYPE = Field("type", "choice", N_("Type"), choices=DAMAGE_TYPES)
SOURCE = Field("source", "choice", N_("Source"), choices=SOURCES, hint=N_("a weapon"))
DESCRIPTION = line_field("description", N_("Description"))
MODIFIER = modifier_field("modifier", N_("Modifier"))
SKILL = Field("skill", "number", N_("Skill"), maximum=limits.MODIFIER, hint=N_("from the sheet"))
PROTECTION = Field("protection", "triple", N_("Protection"), required=True)

"""Inputs that a game or an action declares, and the one place where typed values are checked."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, Literal

import msgspec

from sequelae.errors import Refused
from sequelae.i18n import N_, _, language, ngettext
from sequelae.rules import limits
from sequelae.rules.vocabulary import find_key
from sequelae.text import clean, fold_key, shortened
from sequelae.value import Value, replace

Kind = Literal["number", "choice", "choices", "flag", "text", "numbers"]
Values = dict[str, Any]

_NUMBER = re.compile(r"[+-]?[0-9]{1,20}([.,][0-9]{1,6})?")
_FLAG_WORDS = {"yes": N_("yes"), "no": N_("no"), "true": "true", "false": "false", "1": "1", "0": "0"}


class Field(Value):
    """One input. `label`, `hint`, `help` and the values of `choices` are messages to translate."""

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
    dice: bool = False
    """For text: it stands for a number, as `2d6+1` does."""
    choices: Mapping[str, str] = msgspec.field(default_factory=dict)
    count: int = 1
    """For `numbers`, how many."""
    hint: str = ""
    """What it means, or what leaving it empty does."""
    help: str = ""
    """A sentence for the command line, where the label is not enough."""
    aliases: tuple[str, ...] = ()
    often: bool = False
    """It changes from one blow to the next, so a form does not fold it away."""
    in_full: str = ""
    """What the label stands for, if it is an abbreviation."""

    @property
    def is_figure(self) -> bool:
        return self.kind == "number" or self.dice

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
            "choices": _("any of {choices}, with commas between"),
            "numbers": _("three whole numbers from {low} to {high}, like 2/5/1")
            if self.count == 3
            else ngettext(
                "{count} whole number from {low} to {high}",
                "{count} whole numbers from {low} to {high}, with slashes between",
                self.count,
            ),
        }
        choices = ", ".join(_choice_name(key, label) for key, label in self.choices.items())
        return forms[self.kind].format(low=self.minimum, high=self.maximum, choices=choices, count=self.count)

    def show(self, value: Any) -> str:
        """The value as a reader sees it."""
        if value is None:
            return ""
        if self.kind == "choice":
            return _(self.choices.get(value, value))
        if self.kind == "choices":
            return ", ".join(_(self.choices.get(key, key)) for key in value)
        if self.kind == "flag":
            return _("yes") if value else _("no")
        return "/".join(map(str, value)) if self.kind == "numbers" else str(value)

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

    def _read_choices(self, raw: Any) -> list[str | None] | None:
        words = raw if isinstance(raw, list | tuple) else filter(str.strip, str(raw).split(","))
        keys = [self._read_choice(word) for word in words]
        return None if None in keys or len(keys) > limits.MODIFIER else keys

    def _read_flag(self, raw: Any) -> bool | None:
        word = find_key(str(raw), _FLAG_WORDS)
        return None if word is None else word in ("yes", "true", "1")

    def _read_text(self, raw: Any) -> str | None:
        text = clean(str(raw), multiline=self.multiline)
        return text if len(text) <= self.maximum else None

    def _read_numbers(self, raw: Any) -> list[int | float | None] | None:
        parts = raw if isinstance(raw, list | tuple) else re.split(r"\s*/\s*|\s+|(?<=[0-9])-", str(raw).strip())
        numbers = [self._read_number(part) for part in parts]
        return numbers if len(numbers) == self.count and None not in numbers else None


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


def modifier_field(key: str, label: str) -> Field:
    return Field(key, "number", label, minimum=-limits.MODIFIER, maximum=limits.MODIFIER)


def line_field(key: str, label: str, *, required: bool = False) -> Field:
    return Field(key, "text", label, default="", required=required, maximum=limits.LINE_LENGTH)


def notes_field(key: str, label: str) -> Field:
    return Field(key, "text", label, default="", maximum=limits.NOTE_LENGTH, multiline=True)


NAME = Field("name", "text", N_("Name"), required=True, maximum=limits.NAME_LENGTH)
DESCRIPTION = line_field("description", N_("Description"))
MODIFIER = replace(modifier_field("modifier", N_("Modifier")), help=N_("The GM's modifier, like -10."))
SKILL = Field(
    "skill",
    "number",
    N_("Skill"),
    maximum=limits.MODIFIER,
    hint=N_("from the sheet"),
    help=N_("The skill to use, if not from a sheet."),
)
USES = Field(
    "uses",
    "text",
    N_("Uses"),
    maximum=limits.NAME_LENGTH,
    hint=N_("the usual skill"),
    help=N_("The skill that attacks and parries with it."),
)

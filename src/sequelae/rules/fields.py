"""The inputs that games and actions declare. This is the one place where typed-in values are checked."""

import re
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import ClassVar, Generic, Literal

import msgspec
from typing_extensions import TypeVar

from sequelae.errors import Refused
from sequelae.i18n import N_, _, language, ngettext
from sequelae.rules import limits
from sequelae.rules.vocabulary import find_key
from sequelae.text import clean, fold_key, shortened
from sequelae.value import Value

OptionValue = bool | int | float | str | Sequence[int | str]
"""A value that a field has checked."""
Values = dict[str, OptionValue]
"""The checked values of a group of fields, by key."""
RawValues = Mapping[str, object]
"""Values by key that have not been checked yet, such as those of a form."""
Kind = Literal["number", "choice", "choices", "flag", "text", "numbers"]

T = TypeVar("T", bound=OptionValue, default=OptionValue, covariant=True)

_NUMBER = re.compile(r"[+-]?[0-9]{1,20}([.,][0-9]{1,6})?")
_FLAG_WORDS = {"yes": N_("yes"), "no": N_("no"), "true": "true", "false": "false", "1": "1", "0": "0"}


class Field(Value, Generic[T]):
    """One input, whose checked value has the type `T`.

    `label`, `hint`, `help` and the values of `choices` are messages to translate.
    """

    kind: ClassVar[Kind]
    multiline: ClassVar[bool] = False

    key: str
    label: str
    default: T | None = None
    required: bool = False
    choices: Mapping[str, str] = msgspec.field(default_factory=dict)
    """The label of each key that can be chosen. Only fields that offer a choice have any."""
    hint: str = ""
    """A few words that a form shows in the empty field: what it means, or what leaving it empty does."""
    help: str = ""
    """A sentence for the command line, where the label is not enough."""
    aliases: tuple[str, ...] = ()
    often: bool = False
    """Whether the value changes from one blow to the next, in which case a form does not fold it away."""
    in_full: str = ""
    """What the label stands for, if it is an abbreviation."""
    implied: bool = False
    """Whether the game leaves nothing to choose, in which case no form shows the field and no export has its column."""

    @property
    def is_figure(self) -> bool:
        """Whether the value is a number, or stands for one."""
        return self.kind == "number"

    def parse(self, raw: object) -> T | None:
        """Check what a person typed or a program passed, and return its value. Return the default if it is empty."""
        if raw is None or (isinstance(raw, str) and not clean(raw)):
            if self.required:
                raise self._missing()
            return self.default
        value = self._read(raw)
        if value is None:
            message = _("{field} takes {accepted}, not “{text}”.")
            words = message.format(field=_(self.label), accepted=self.accepted(), text=shortened(str(raw)))
            raise Refused(words, field=self.key)
        return value

    def require(self, raw: object) -> T:
        """Parse a value like `parse`, but refuse an empty value if the field has no default."""
        value = self.parse(raw)
        if value is None:
            raise self._missing()
        return value

    def value_in(self, values: Mapping[str, object]) -> T | None:
        """Check and return the value that a mapping holds under this field's key, as `parse` does."""
        return self.parse(values.get(self.key))

    def show(self, value: object) -> str:
        """Return the value as a reader sees it."""
        return "" if value is None else self._show(value)

    @abstractmethod
    def accepted(self) -> str:
        """Say what the field takes, as in "a whole number from 1 to 10"."""

    @abstractmethod
    def _read(self, raw: object) -> T | None:
        """Convert a non-empty input to the field's value. Return None if the input is not valid for this field."""

    def _show(self, value: object) -> str:
        return str(value)

    def _missing(self) -> Refused:
        message = _("{field} is required: {accepted}.")
        return Refused(message.format(field=_(self.label), accepted=self.accepted()), field=self.key)


def _read_number(raw: object, minimum: int, maximum: int) -> int | float | None:
    text = str(raw).replace("−", "-").strip().removesuffix("%").strip()
    if not _NUMBER.fullmatch(text):
        return None
    number = Decimal(text.replace(",", "."))
    # "1,000" is a thousand to some and one to others.
    ambiguous = isinstance(raw, str) and re.search(r"[.,][0-9]{3}$", text)
    if ambiguous or not minimum <= number <= maximum:
        return None
    return int(number) if number == int(number) else float(number)


class NumberField(Field[int]):
    """A whole number."""

    kind = "number"
    minimum: int = 0
    maximum: int = limits.NUMBER

    def accepted(self) -> str:
        return _("a whole number from {low} to {high}").format(low=self.minimum, high=self.maximum)

    def _read(self, raw: object) -> int | None:
        number = _read_number(raw, self.minimum, self.maximum)
        return number if isinstance(number, int) else None


class DecimalField(Field[float]):
    """A number that may have a fractional part."""

    kind = "number"
    minimum: int = 0
    maximum: int = limits.NUMBER

    def accepted(self) -> str:
        return _("a number from {low} to {high}").format(low=self.minimum, high=self.maximum)

    def _read(self, raw: object) -> float | None:
        return _read_number(raw, self.minimum, self.maximum)


class NumbersField(Field[list[int]]):
    """A fixed count of whole numbers, such as the protection 2/5/1."""

    kind = "numbers"
    count: int = 1
    minimum: int = 0
    maximum: int = limits.NUMBER

    def accepted(self) -> str:
        if self.count == 3:
            message = _("three whole numbers from {low} to {high}, like 2/5/1")
        else:
            message = ngettext(
                "{count} whole number from {low} to {high}",
                "{count} whole numbers from {low} to {high}, with slashes between",
                self.count,
            )
        return message.format(low=self.minimum, high=self.maximum, count=self.count)

    def _read(self, raw: object) -> list[int] | None:
        parts = raw if isinstance(raw, list | tuple) else re.split(r"\s*/\s*|\s+|(?<=[0-9])-", str(raw).strip())
        numbers = [_read_number(part, self.minimum, self.maximum) for part in parts]
        whole = [number for number in numbers if isinstance(number, int)]
        return whole if len(whole) == len(parts) == self.count else None

    def _show(self, value: object) -> str:
        return "/".join(map(str, value)) if isinstance(value, Iterable) else str(value)


class TextField(Field[str]):
    """One line of text."""

    kind = "text"
    maximum: int = limits.NUMBER
    """The greatest length."""
    dice: bool = False
    """Whether the text stands for a number, as `2d6+1` does."""

    @property
    def is_figure(self) -> bool:
        return self.dice

    def accepted(self) -> str:
        return _("text of at most {high} characters").format(high=self.maximum)

    def _read(self, raw: object) -> str | None:
        text = clean(str(raw), multiline=self.multiline)
        return text if len(text) <= self.maximum else None


class NotesField(TextField):
    """Text that may have several lines."""

    multiline = True


class FlagField(Field[bool]):
    """Yes or no."""

    kind = "flag"

    def accepted(self) -> str:
        return _("yes or no")

    def _read(self, raw: object) -> bool | None:
        word = find_key(str(raw), _FLAG_WORDS)
        return None if word is None else word in ("yes", "true", "1")

    def _show(self, value: object) -> str:
        return _("yes") if value else _("no")


class ChoiceField(Field[str]):
    """One of `choices`, named by its key or its label."""

    kind = "choice"

    def accepted(self) -> str:
        return _("one of {choices}").format(choices=_choice_names(self.choices))

    def _read(self, raw: object) -> str | None:
        return find_key(str(raw), self.choices)

    def _show(self, value: object) -> str:
        return _(self.choices.get(str(value), str(value)))


class ChoicesField(Field[list[str]]):
    """Any number of `choices`."""

    kind = "choices"

    def accepted(self) -> str:
        return _("any of {choices}, with commas between").format(choices=_choice_names(self.choices))

    def _read(self, raw: object) -> list[str] | None:
        words = raw if isinstance(raw, list | tuple) else [word for word in str(raw).split(",") if word.strip()]
        keys = [key for word in words if (key := find_key(str(word), self.choices)) is not None]
        return keys if len(keys) == len(words) <= limits.MODIFIER else None

    def _show(self, value: object) -> str:
        keys = map(str, value) if isinstance(value, list | tuple) else str(value).split(",")
        return ", ".join(_(self.choices.get(key, key)) for key in keys)


def _choice_names(choices: Mapping[str, str]) -> str:
    """List the choices for a message. Keys are English words, so they are shown only in English."""
    if language() != "en":
        return ", ".join(_(label) for label in choices.values())
    return ", ".join(key if fold_key(label) == fold_key(key) else f"{key} ({label})" for key, label in choices.items())


def is_given(raw: object) -> bool:
    """Return whether an unchecked value holds anything. Zero does, but blank text and an unticked box do not."""
    return raw is not None and raw is not False and bool(clean(str(raw)))


def parse_values(fields: Iterable[Field], raw: Mapping[str, object]) -> Values:
    """Return the value of each field. A field that is left empty and has no default is left out."""
    parsed = {item.key: item.parse(raw.get(item.key)) for item in fields}
    return {key: value for key, value in parsed.items() if value is not None}


def find_field(word: str, fields: Iterable[Field], *, english_only: bool = False) -> Field | None:
    """Return the field that has this word as its key, its label or one of its aliases."""
    by_name = {name: item for item in fields for name in (item.key, *item.aliases)}
    key = find_key(word, {name: item.label for name, item in by_name.items()}, english_only=english_only)
    return None if key is None else by_name[key]


def modifier_field(key: str, label: str, *, help: str = "") -> NumberField:
    """Return a field for a bonus or a penalty."""
    return NumberField(key, label, minimum=-limits.MODIFIER, maximum=limits.MODIFIER, help=help)


def line_field(key: str, label: str, *, required: bool = False, hint: str = "", help: str = "") -> TextField:
    """Return a field for one line of free text, which is empty by default."""
    return TextField(key, label, default="", required=required, maximum=limits.LINE_LENGTH, hint=hint, help=help)


def notes_field(key: str, label: str, *, hint: str = "") -> NotesField:
    """Return a field for free text of several lines, which is empty by default."""
    return NotesField(key, label, default="", maximum=limits.NOTE_LENGTH, hint=hint)


NAME = TextField("name", N_("Name"), required=True, maximum=limits.NAME_LENGTH)
DESCRIPTION = line_field("description", N_("Description"), help=N_("What it looks like, in your words."))
MODIFIER = modifier_field("modifier", N_("Modifier"), help=N_("The GM's modifier, like -10."))
SKILL = NumberField(
    "skill",
    N_("Skill"),
    maximum=limits.MODIFIER,
    hint=N_("from the sheet"),
    help=N_("The skill to use, if not from a sheet."),
)
USES = TextField(
    "uses",
    N_("Uses"),
    maximum=limits.NAME_LENGTH,
    hint=N_("the usual skill"),
    help=N_("The skill that attacks and parries with it."),
)
AMMO = TextField(
    "ammo",
    N_("Ammunition"),
    maximum=limits.NAME_LENGTH,
    hint=N_("none"),
    help=N_("The item that each attack with it uses up."),
)
MONEY = NumberField("money", N_("Money"), default=0, minimum=-limits.MONEY, maximum=limits.MONEY)
PIECE_WEAR = NumberField("wear", N_("Wear and tear"), default=0)
XP = NumberField("xp", N_("Experience"), default=0, maximum=limits.EXPERIENCE)

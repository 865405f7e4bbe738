"""The schema of the rule tables that every game has, and the refusal that explains a faulty value."""

from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from typing import Annotated, Literal, Self, TypeVar, cast, get_args, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from sequelae.errors import Refused
from sequelae.i18n import Bilingual, _
from sequelae.rules import limits
from sequelae.rules.body import PARTS
from sequelae.rules.calendar import read_calendar, read_months
from sequelae.rules.dice import Die
from sequelae.rules.durations import TimeScale, parse_duration
from sequelae.rules.penalties import table_penalty, written_penalty
from sequelae.rules.raw_tables import Data, list_at, merged, table_at
from sequelae.rules.vocabulary import GRADES, at_least
from sequelae.text import clean, shortened

_MOST_LISTED = 20


def rule_refusal(key: str, cause: str) -> Refused:
    """Return a refusal that names a rule's key and says what is wrong with its value."""
    return Refused(_("Rule {key}: {cause}.").format(key=shortened(key, 100), cause=cause), field=key)


def with_suggestion(word: str, keys: Iterable[str], cause: str) -> str:
    """Return the error message `cause` with `word` in place of `{text}`, followed by a suggestion.

    The suggestion is the closest of `keys`, or else the list of all the keys if that list is short.
    """
    cause = cause.format(text=shortened(word))
    keys = list(keys)
    if near := get_close_matches(word[:100].lower(), keys, 1, 0.7):
        return _("{cause} (the nearest is “{key}”)").format(cause=cause, key=near[0])
    listed = _("{cause} (there are: {keys})").format(cause=cause, keys=", ".join(keys))
    return listed if 0 < len(keys) <= _MOST_LISTED else cause


def _among(value: str, keys: Collection[str]) -> str:
    if value in keys:
        return value
    if len(keys) > _MOST_LISTED:
        raise ValueError(with_suggestion(value, keys, _("there is no “{text}”")))
    raise ValueError(_("“{text}” is not one of {choices}").format(text=shortened(value), choices=", ".join(keys)))


def one_of(keys: Collection[str]) -> AfterValidator:
    """Return a validator for a value that must be one of these keys."""
    return AfterValidator(lambda value: _among(value, keys))


def declared(name: str) -> AfterValidator:
    """Return a validator for a value that must be in one of the game's own lists, such as its damage types.

    The game passes those lists by name, as the context of the validation.
    """

    def check(value: str, info: ValidationInfo) -> str:
        return _among(value, (info.context or {})[name])

    return AfterValidator(check)


def _duration(text: str) -> str:
    try:
        parse_duration(text, TimeScale())
    except Refused as error:
        raise ValueError(str(error).rstrip(".")) from None
    return text


def _one_for_each_column(numbers: list[int], info: ValidationInfo) -> list[int]:
    if len(numbers) != len(columns := (info.context or {})["armour_columns"]):
        raise ValueError(_("it needs a number for each of {keys}").format(keys=", ".join(columns)))
    return numbers


def every_key(keys: Collection[str]) -> AfterValidator:
    """Return a validator for a table that must have exactly these keys."""

    def check(table: dict[str, object]) -> dict[str, object]:
        if set(table) != set(keys):
            raise ValueError(_("it needs exactly the keys {keys}").format(keys=", ".join(keys)))
        return table

    return AfterValidator(check)


Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER)]
Percent = Annotated[int, Field(ge=0, le=100)]
Modifier = Annotated[int, Field(ge=-limits.MODIFIER, le=limits.MODIFIER)]
Penalty = Annotated[Modifier, BeforeValidator(table_penalty), PlainSerializer(written_penalty)]
DiceText = Annotated[str, AfterValidator(lambda text: str(Die.parse(text.lower())))]
Grade = Annotated[str, one_of(GRADES)]
DamageType = Annotated[str, declared("damage_types")]
Location = Annotated[str, declared("locations")]
Part = Annotated[str, one_of(PARTS)]
Duration = Annotated[str, AfterValidator(_duration)]
Ranges = dict[Location, Annotated[list[int], Field(min_length=2, max_length=2)]]
Sentence = Annotated[str, Field(min_length=1, max_length=limits.LINE_LENGTH), AfterValidator(clean)]


class RuleTable(BaseModel):
    """The base of every rule table. It is frozen, converts no types, and refuses unknown keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


class Words(RuleTable):
    """A text in English and in French. A single string stands for both."""

    en: Sentence
    fr: Sentence

    @model_validator(mode="before")
    @classmethod
    def _one_language_is_enough(cls, words: object) -> object:
        return {"en": words, "fr": words} if isinstance(words, str) else words

    @property
    def message(self) -> Bilingual:
        return Bilingual(self.en, self.fr)

    def __str__(self) -> str:
        return _(self.message)


class NamedRow(RuleTable):
    """A row that has a name in each language."""

    name: Words


class LocationRow(NamedRow):
    part: Part
    group: Words | None = None


class BodyRow(NamedRow):
    dice: DiceText = "d100"
    locations: Ranges = {}
    """The lowest and highest roll for each location. The usual body leaves this out, and uses the `locations` table."""


class ConditionPreset(NamedRow):
    description: Words | None = None
    penalty: Penalty = 0
    effects: dict[str, Modifier] = {}
    onset: Duration | None = None
    lasts: Duration | None = None
    loses: Count = 0
    every: Duration = "1d"
    resist: str = ""
    virulence: Modifier = 0
    no_recovery: bool = False
    no_turn: bool = False
    no_defence: bool = False


class Affliction(NamedRow):
    """A complication or a sequela, and the wounds that can have it."""

    description: Words
    types: list[DamageType]
    parts: list[Part] = list(PARTS)
    min_grade: Grade = "minor"
    max_grade: Grade = "critical"
    cosmetic: bool = False
    role: Literal["drawn", "severed", "stump", "scar", "unused"] = "drawn"
    amputates: Count = 0
    """How much of a limb is lost: 1 for fingers or toes, and 2 for a hand or a foot."""

    def suits(self, part: str, damage_type: str, grade: str) -> bool:
        """Return whether a wound on that part, of that type and grade, can have this affliction."""
        graded = at_least(grade, self.min_grade) and at_least(self.max_grade, grade)
        return graded and damage_type in self.types and part in self.parts


class Complication(Affliction):
    """A complication, with what can be done about it."""

    remedy: Literal["medicine", "operation"] = "medicine"
    remedy_name: Words | None = None
    """What the doctor does, such as `drain the abscess`."""


class Place(NamedRow):
    """A place of care, which sets a whole care plan in one choice."""

    level: str
    cost: Count = 0
    """The price of one day."""
    options: dict[str, int | str] = {}
    """The values of the game's care fields. A `skill` is that of the place's own doctor."""


class StarterPiece(NamedRow):
    covers: list[Location]
    protection: Annotated[list[Count], AfterValidator(_one_for_each_column)]
    against: dict[DamageType, Count] = {}
    origin: Literal["house", "printed", "file"] = "house"


class StarterWeapon(NamedRow):
    options: Data
    origin: Literal["house", "printed", "file"] = "house"


class StarterProsthesis(NamedRow):
    parts: list[Part]
    protection: Annotated[list[Count], AfterValidator(_one_for_each_column)]
    effects: dict[str, Modifier] = {}


class Catalogue(RuleTable):
    prostheses: dict[str, StarterProsthesis] = {}
    armour: dict[str, StarterPiece] = {}
    weapons: dict[str, StarterWeapon] = {}


def _months(text: str) -> str:
    read_months(text)
    return text


def _start(text: str, info: ValidationInfo) -> str:
    read_calendar(text, info.data.get("months", ""))
    return text


class CalendarRules(RuleTable):
    months: Annotated[str, AfterValidator(_months)] = ""
    start: Annotated[str, AfterValidator(_start)]


class ArmourRules(RuleTable):
    only_best_counts: bool
    wears: bool


class PossessionRules(RuleTable):
    currency: Words


class WakingRules(RuleTable):
    dice: DiceText
    minutes: Positive


class ExposureRules(RuleTable):
    cold_seconds: Positive
    duration_dice: DiceText
    most_strikes: Annotated[int, Field(ge=1, le=1000)]


class AfflictionRules(RuleTable):
    slowdown: Annotated[int, Field(ge=1, le=100)]
    scar_from: Grade
    grave_slowdown: Annotated[int, Field(ge=1, le=100)]
    grave_risk: Percent
    grave_after_days: Count
    """The days without a doctor after which a complication turns grave. With 0, neglect never makes it grave."""
    retry_days: Positive
    supply_bonus: Modifier


class CoreTables(RuleTable):
    """The tables that every game has. Each game subclasses it for its own."""

    origins: dict[str, Literal["printed", "ruling", "house", "file"]]
    round_seconds: Positive
    calendar: CalendarRules
    usual_body: str
    locations: Ranges
    bodies: dict[str, BodyRow]
    anatomy: dict[str, LocationRow]
    armour: ArmourRules
    possessions: PossessionRules
    waking: WakingRules
    exposure: ExposureRules
    afflictions: AfflictionRules
    complications: dict[str, Complication]
    sequelae: dict[str, Affliction]
    effects: dict[str, dict[str, Modifier]] = {}
    catalogue: Catalogue = Catalogue()
    places: dict[str, Place] = {}
    condition_presets: dict[str, ConditionPreset] = {}

    @classmethod
    def declared_keys(cls, data: Data) -> dict[str, Collection[str]]:
        """Return the lists for `declared` validators, in a game whose tables define them. `data` is not yet checked."""
        return {}

    def time_scale(self, now: int = 0) -> TimeScale:
        return TimeScale(self.round_seconds, read_calendar(self.calendar.start, self.calendar.months), now)

    def ranges(self, body: str) -> tuple[str, dict[str, list[int]]]:
        """Return the rule key of a body's table of locations, and the lowest and highest roll for each location."""
        own = self.bodies[body].locations
        return (f"bodies.{body}.locations", own) if own else ("locations", self.locations)

    @model_validator(mode="after")
    def _locations_cover_the_die(self) -> Self:
        if self.usual_body not in self.bodies:
            raise ValueError(_("usual_body: it must be one of {choices}").format(choices=", ".join(self.bodies)))
        for body, row in self.bodies.items():
            key, ranges = self.ranges(body)
            die = Die.parse(row.dice)
            for face in range(die.count, die.highest + 1):
                if sum(low <= face <= high for low, high in ranges.values()) != 1:
                    message = _("{key}: a roll of {face} must give exactly one location")
                    raise ValueError(message.format(key=key, face=face))
        return self


C = TypeVar("C", bound=CoreTables)


def validated(
    shape: type[C], base: Data, overrides: Data, damage_types: Iterable[str] = (), armour_columns: Sequence[str] = ()
) -> C:
    """Apply house rules to a game's tables and check the result against its schema, or refuse the first fault."""
    data = merged(base, overrides)
    # The shared complications and sequelae name damage types that a game need not have.
    rows = [*table_at(base, "complications").values(), *table_at(base, "sequelae").values()]
    shared = (str(key) for row in rows for key in list_at(row, "types"))
    keys = shape.declared_keys(data) or {"damage_types": dict.fromkeys([*damage_types, *shared])}
    lists = {
        "locations": table_at(data, "anatomy"),
        "armour_columns": armour_columns,
    }
    try:
        return shape.model_validate(data, context=lists | keys)
    except ValidationError as error:
        raise Refused(_table_fault(shape, error)) from None


def _keys_at(shape: type[RuleTable], path: Sequence[int | str]) -> Iterable[str]:
    """Return the keys that the schema allows in the table at that path."""
    annotation: object = shape
    for step in path:
        if get_origin(annotation) is dict:
            annotation = get_args(annotation)[1]
        else:
            annotation = cast(type[RuleTable], annotation).model_fields[str(step)].annotation
        while get_origin(annotation) not in (None, dict):  # The type is annotated, or optional.
            annotation = get_args(annotation)[0]
    return list(cast(type[RuleTable], annotation).model_fields)


def _table_fault(shape: type[RuleTable], error: ValidationError) -> str:
    """Return a message that explains one of pydantic's errors to a GM."""
    # A misspelt key also leaves the right one missing.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    bounds = fault.get("ctx", {})
    causes = {
        "extra_forbidden": _("there is no such key"),
        "missing": _("it is missing"),
        "value_error": str(bounds.get("error")),
        "greater_than_equal": _("it must be at least {limit}").format(limit=bounds.get("ge")),
        "less_than_equal": _("it must be at most {limit}").format(limit=bounds.get("le")),
        "literal_error": _("it must be one of {choices}").format(
            choices=str(bounds.get("expected")).replace(" or ", ", ")
        ),
        "int_type": _("it must be a whole number"),
        "string_type": _("it must be text, in quotes"),
        "bool_type": _("it must be true or false"),
        "list_type": _("it must be a list between square brackets, like [1, 3]"),
        "dict_type": _("it must be a table, like [name] with its keys below"),
        **dict.fromkeys(
            ("too_short", "too_long"),
            _("it must be a list of {count} numbers").format(count=bounds.get("min_length", bounds.get("max_length"))),
        ),
    }
    cause = causes.get(fault["type"], _("it has the wrong form"))
    if fault["type"] == "extra_forbidden":
        cause = with_suggestion(str(fault["loc"][-1]), _keys_at(shape, fault["loc"][:-1]), cause)
    elif fault["type"] == "model_type":
        cause = _("it must be a table, whose keys may be {keys}").format(keys=", ".join(_keys_at(shape, fault["loc"])))
    if key := ".".join(str(step) for step in fault["loc"] if step != "[key]"):
        return str(rule_refusal(key, cause))
    return _("Rule {cause}.").format(cause=cause)

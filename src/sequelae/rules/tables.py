"""Rule tables: their shape, their origins, and a campaign's changes to them."""

import tomllib
from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from sequelae.i18n import _, language
from sequelae.rules import limits
from sequelae.rules.dice import Die
from sequelae.rules.vocabulary import DAMAGE_TYPES, GRADES, LOCATIONS, at_least, part_of
from sequelae.text import clean

Data = dict[str, Any]
SHARED_DATA = Path(__file__).with_name("data")
PARTS = ["head", "trunk", "arm", "leg"]


def _one_of(keys: Any) -> AfterValidator:
    def check(value: str) -> str:
        if value not in keys:
            raise ValueError(_("“{text}” is not one of {choices}").format(text=value, choices=", ".join(keys)))
        return value

    return AfterValidator(check)


def every_key(keys: Any) -> AfterValidator:
    def check(table: dict[str, Any]) -> dict[str, Any]:
        if set(table) != set(keys):
            raise ValueError(_("it needs exactly the keys {keys}").format(keys=", ".join(keys)))
        return table

    return AfterValidator(check)


Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER)]
Percent = Annotated[int, Field(ge=0, le=100)]
Modifier = Annotated[int, Field(ge=-limits.MODIFIER, le=limits.MODIFIER)]
DiceText = Annotated[str, AfterValidator(lambda text: str(Die.parse(text)))]
Grade = Annotated[str, _one_of(GRADES)]
DamageType = Annotated[str, _one_of(DAMAGE_TYPES)]
Location = Annotated[str, _one_of(LOCATIONS)]
Sentence = Annotated[str, Field(min_length=1, max_length=limits.LINE_LENGTH), AfterValidator(clean)]


class RuleTable(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


class Words(RuleTable):
    en: Sentence
    fr: Sentence

    def __str__(self) -> str:
        return self.fr if language() == "fr" else self.en


class Affliction(RuleTable):
    """A complication or a sequela, and the wounds that can have it."""

    name: Words
    description: Words
    types: list[DamageType]
    parts: list[Annotated[str, _one_of(PARTS)]] = PARTS
    min_grade: Grade = "minor"
    max_grade: Grade = "critical"
    cosmetic: bool = False
    role: Literal["drawn", "severed", "scar", "unused"] = "drawn"

    def suits(self, location: str, damage_type: str, grade: str) -> bool:
        graded = at_least(grade, self.min_grade) and at_least(self.max_grade, grade)
        return graded and damage_type in self.types and part_of(location) in self.parts


class StarterPiece(RuleTable):
    name: Words
    covers: list[Location]
    protection: Annotated[list[Count], Field(min_length=3, max_length=3)]
    against: dict[DamageType, Count] = {}
    origin: Literal["house", "printed"] = "house"


class StarterWeapon(RuleTable):
    name: Words
    options: dict[str, Any]
    origin: Literal["house", "printed"] = "house"


class Catalogue(RuleTable):
    armour: dict[str, StarterPiece] = {}
    weapons: dict[str, StarterWeapon] = {}


def _date(text: str) -> str:
    try:
        return text and date.fromisoformat(text).isoformat()
    except ValueError:
        raise ValueError(_("it must be a date written YYYY-MM-DD, or empty")) from None


class Calendar(RuleTable):
    start: Annotated[str, AfterValidator(_date)]


class ArmourRules(RuleTable):
    only_best_counts: bool


class WakingRules(RuleTable):
    dice: DiceText
    minutes: Positive


class ExposureRules(RuleTable):
    cold_seconds: Positive
    duration_dice: DiceText
    most_strikes: Annotated[int, Field(ge=1, le=1000)]


class HeartRules(RuleTable):
    seconds_to_death: Positive
    retry_seconds: Count
    modifiers: Annotated[dict[str, Modifier], every_key(GRADES)]


class AfflictionRules(RuleTable):
    slowdown: Annotated[int, Field(ge=1, le=100)]
    scar_from: Grade


class CoreTables(RuleTable):
    """The tables that every game has. Each game subclasses it for its own."""

    origins: dict[str, Literal["printed", "ruling", "house"]]
    round_seconds: Positive
    calendar: Calendar
    locations: Annotated[dict[str, Annotated[list[int], Field(min_length=2, max_length=2)]], every_key(LOCATIONS)]
    armour: ArmourRules
    waking: WakingRules
    exposure: ExposureRules
    heart: HeartRules
    afflictions: AfflictionRules
    complications: dict[str, Affliction]
    sequelae: dict[str, Affliction]
    effects: dict[str, dict[str, Modifier]] = {}
    catalogue: Catalogue = Catalogue()

    @model_validator(mode="after")
    def _locations_cover_the_die(self) -> Self:
        for face in range(1, 101):
            if sum(low <= face <= high for low, high in self.locations.values()) != 1:
                raise ValueError(_("locations: a roll of {face} must give exactly one location").format(face=face))
        return self


def read_tables(folder: Path | None = None) -> Data:
    """The shared tables, under those in a game's folder."""
    data: Data = {}
    for path in [*sorted(SHARED_DATA.glob("*.toml")), *sorted(folder.glob("*.toml") if folder else [])]:
        data = merged(data, tomllib.loads(path.read_text(encoding="utf-8")))
    return data


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Data:
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(result.get(key), Mapping)
        result[key] = merged(result[key], value) if both_tables else value
    return result


def leaves(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Every value under its dotted key."""
    for key, value in data.items():
        if isinstance(value, Mapping):
            yield from leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def nested(values: Mapping[str, Any]) -> Data:
    """The opposite of `leaves`."""
    data: Data = {}
    for path, value in values.items():
        for key in reversed(path.split(".")):
            value = {key: value}
        data = merged(data, value)
    return data

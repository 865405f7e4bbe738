"""What the core asks of a game. A game is one subclass of `Game`, with its tables."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar, cast

from pydantic import ValidationError

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import armour
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Roll
from sequelae.rules.events import Writers
from sequelae.rules.fields import Field, Values
from sequelae.rules.odds import Odds
from sequelae.rules.state import Care, Character, Exposure, Medic, Sequela, Wound
from sequelae.rules.tables import CoreTables, Data, leaves, merged, read_tables
from sequelae.rules.vocabulary import skill_label

W = TypeVar("W", bound=Wound)
T = TypeVar("T", bound=CoreTables)

Terms = list[tuple[str, int]]
"""A sum that explains itself: the key of each term, and its value."""


def total(terms: Terms) -> int:
    return sum(value for _key, value in terms)


@dataclass(frozen=True)
class Test:
    roll: Roll
    success: bool
    special: bool = False

    def as_data(self) -> dict[str, Any]:
        return {"success": self.success, "special": self.special}


@dataclass(frozen=True)
class Blow:
    """One attack on one target."""

    options: Values
    attacker: Character | None = None
    location: str | None = None
    description: str = ""
    weapon: str = ""


@dataclass(frozen=True)
class Outlook:
    """Where a wound stands, in the reader's language."""

    severity: str
    """Such as `critical 4` or `severe`."""
    next_step: str = ""
    """What happens when its timer runs out, such as `check`."""
    ongoing: str = ""
    """What it is costing right now, such as `bleeds 4/min`."""
    warning: str = ""


class Game(ABC, Generic[W, T]):
    """One game's rules, bound to one campaign's tables."""

    id: ClassVar[str]
    title: ClassVar[str]
    address: ClassVar[str]
    folder: ClassVar[Path | None] = None
    """Where its TOML tables are."""
    tables_type: type[T]
    wound_type: type[W]
    writers: ClassVar[Writers] = Writers()

    points_label: ClassVar[str]
    armour_columns: ClassVar[dict[str, str]]
    armour_extras: ClassVar[tuple[str, ...]] = ()
    care_levels: ClassVar[dict[str, str]]
    """The first is everyone's until the GM sets another."""
    doctored_levels: ClassVar[tuple[str, ...]] = ()
    aid_skill: ClassVar[str]
    care_skill: ClassVar[str | None] = None
    term_labels: ClassVar[dict[str, str]] = {}

    sheet_fields: ClassVar[tuple[Field, ...]]
    vital_keys: ClassVar[tuple[str, ...]] = ()
    """Attributes that wounds depend on, which no sequela may touch."""
    test_keys: ClassVar[tuple[str, ...]] = ()
    """Attributes that can be tested like a skill."""
    weapon_fields: ClassVar[tuple[Field, ...]]
    attack_fields: ClassVar[tuple[Field, ...]] = ()
    """What changes from one blow to the next with the same weapon."""
    aid_fields: ClassVar[tuple[Field, ...]]
    care_fields: ClassVar[tuple[Field, ...]] = ()
    surgery_fields: ClassVar[tuple[Field, ...]] = ()
    """Empty if the game has no surgery."""
    surgery_about: ClassVar[str] = ""
    """A message to translate: what an operation can lead to."""
    has_effort: ClassVar[bool] = False
    dies_without_points: ClassVar[bool] = False
    odds: ClassVar[Odds | None] = None
    """None if the game works out no odds."""

    def __init__(self, base: Data | None = None, overrides: Data | None = None) -> None:
        self.base = self.shipped_tables() if base is None else base
        self.overrides = overrides or {}
        self._changed = [key for key, _value in leaves(self.overrides)]
        try:
            self.tables: T = self.tables_type.model_validate(merged(self.base, self.overrides))
        except ValidationError as error:
            raise Refused(_table_fault(error)) from None

    @classmethod
    def shipped_tables(cls) -> Data:
        return read_tables(cls.folder)

    def origin(self, key: str) -> str:
        """Where the rule under a dotted key comes from."""
        if any(f"{changed}.".startswith(f"{key}.") for changed in self._changed):
            return "table"
        while key and key not in self.tables.origins:
            key = key.rpartition(".")[0]
        return self.tables.origins.get(key, "house")

    def wounds(self, character: Character, state: str | None = None) -> list[W]:
        return [cast(W, wound) for wound in character.wounds if state in (None, wound.state)]

    def wound(self, character: Character, number: int) -> W:
        if not 1 <= number <= len(character.wounds):
            message = _("{name} has no wound #{number}.")
            raise Refused(message.format(name=character.name, number=number), field="wound")
        return cast(W, character.wounds[number - 1])

    def penalty(self, character: Character) -> int:
        """The worst among the wounds not healed, never their sum."""
        return min((self.wound_penalty(cast(W, wound)) for wound in character.open_wounds), default=0)

    def base_value(self, character: Character, key: str) -> int | None:
        """An attribute or a skill before sequelae. A game overrides this to derive values."""
        return character.attributes.get(key, character.skills.get(key))

    def value(self, character: Character, key: str) -> int | None:
        """An attribute or a skill after sequelae, before the penalty."""
        base = self.base_value(character, key)
        return None if base is None else base + sum(item.effects.get(key, 0) for item in character.lasting_sequelae)

    def max_points(self, character: Character) -> int:
        return self.base_value(character, "points") or 1

    def value_label(self, key: str) -> str:
        return next((_(item.label) for item in self.sheet_fields if item.key == key), None) or skill_label(key)

    def protection(self, character: Character, location: str, column: str) -> armour.Protection:
        only_best = self.tables.armour.only_best_counts
        return armour.protection(character.armour, location, column, list(self.armour_columns), only_best=only_best)

    def default_care(self) -> Care:
        return Care(level=next(iter(self.care_levels)))

    def initiative(self, character: Character) -> int:
        """Higher acts first; equals act in the order in which they were added."""
        return 0

    @abstractmethod
    def wound_fields(self) -> tuple[Field, ...]:
        """How grave a wound is, as a paper sheet says it."""

    def wound_values(self, wound: W) -> Values:
        """The present values of `wound_fields`."""
        return {item.key: getattr(wound, item.key) for item in self.wound_fields()}

    def wound_facts(self, wound: W) -> Values:
        """The keys that this game adds to a wound's JSON."""
        return {}

    @abstractmethod
    def wound_penalty(self, wound: W) -> int: ...

    @abstractmethod
    def urgency(self, wound: W) -> int:
        """Higher is graver."""

    @abstractmethod
    def outlook(self, character: Character, wound: W) -> Outlook: ...

    @abstractmethod
    def test(self, context: RulesContext, character: Character, purpose: str, chance: int) -> Test: ...

    @abstractmethod
    def hit(self, context: RulesContext, target: Character, blow: Blow) -> None: ...

    @abstractmethod
    def explain_hit(self, target: Character, blow: Blow) -> list[str]:
        """The arithmetic of a blow before any die is rolled, a line at a time."""

    @abstractmethod
    def explain_weapon(self, options: Mapping[str, Any]) -> str: ...

    @abstractmethod
    def fall(self, context: RulesContext, target: Character, metres: int, location: str | None) -> None:
        """A fall of two metres or more."""

    @abstractmethod
    def strike(self, context: RulesContext, target: Character, exposure: Exposure) -> None:
        """One strike of an exposure."""

    @abstractmethod
    def enter_wound(self, context: RulesContext, character: Character, common: Values, options: Values) -> W:
        """Add a wound from a paper sheet. `common` holds its location, type, state, source and description."""

    @abstractmethod
    def amend_wound(self, context: RulesContext, character: Character, wound: W, state: str, options: Values) -> None:
        """Give a wound the state and the values of `wound_fields` that the GM says, and a timer to match."""

    @abstractmethod
    def base_risk(self, wound: W) -> int | None:
        """None if such a wound never has a complication roll."""

    @abstractmethod
    def healing_period(self, character: Character, wound: W) -> int:
        """Seconds from one step of a stable wound's healing to the next, without a complication."""

    @abstractmethod
    def resolve_wound(self, context: RulesContext, character: Character, wound: W) -> None:
        """The wound's timer has run out."""

    @abstractmethod
    def danger(self, context: RulesContext, character: Character, at: int) -> str | None:
        """Why what falls due for them at that second could kill them, or None if it cannot."""

    @abstractmethod
    def recovery(self, character: Character) -> int:
        """Points regained at midnight by a character with no unstable wound."""

    @abstractmethod
    def aid(self, context: RulesContext, patient: Character, wound: W, medic: Medic) -> None:
        """Treat an unstable wound, or start to."""

    @abstractmethod
    def aid_terms(self, context: RulesContext, wound: W, medic: Medic) -> Terms:
        """The chance that `aid` would have."""

    def untreatable(self, patient: Character, wound: W) -> str | None:
        """Why an unstable wound cannot be treated now."""
        return None

    def check_care(self, context: RulesContext, care: Care) -> None:
        """Refuse a plan that the game forbids."""

    def end_treatment(self, context: RulesContext, patient: Character) -> None:
        """A treatment that takes time has reached its end."""

    def resume(self, context: RulesContext, patient: Character) -> None:
        """A treatment has ceased, and what it paused goes on."""

    def after_exposure(self, context: RulesContext, character: Character, exposure: Exposure) -> None:
        """An exposure has ended."""

    def resurrect(self, context: RulesContext, character: Character) -> None:
        """The GM says that a dead character lives: take away what would kill them again at once."""

    def effort(self, context: RulesContext, character: Character) -> None:
        raise Refused(_("{game} has no rule for effort.").format(game=self.title))

    def surgery_terms(self, context: RulesContext, medic: Medic) -> Terms:
        raise self._no_surgery()

    def operate(self, context: RulesContext, patient: Character, sequela: Sequela, medic: Medic) -> None:
        raise self._no_surgery()

    def _no_surgery(self) -> Refused:
        return Refused(_("{game} has no rule for surgery: edit or clear the sequela instead.").format(game=self.title))


AnyGame = Game[Any, Any]


def _table_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    limits = fault.get("ctx", {})
    causes = {
        "extra_forbidden": _("there is no such key"),
        "missing": _("it is missing"),
        "value_error": str(limits.get("error")),
        "greater_than_equal": _("it must be at least {limit}").format(limit=limits.get("ge")),
        "less_than_equal": _("it must be at most {limit}").format(limit=limits.get("le")),
        "literal_error": _("one of {choices}").format(choices=str(limits.get("expected")).replace(" or ", ", ")),
        "int_type": _("it must be a whole number"),
        "bool_type": _("it must be true or false"),
    }
    cause = causes.get(fault["type"], _("it has the wrong form"))
    if key := ".".join(str(step) for step in fault["loc"]):
        return _("Rule {key}: {cause}.").format(key=key, cause=cause)
    return _("Rule {cause}.").format(cause=cause)

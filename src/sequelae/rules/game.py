"""What the core asks of a game. A game is one subclass of `Game`, with its tables."""

# A game's methods take its own type of wound, although that type is covariant: see `type_variables.py`.
# mypy: disable-error-code="misc"

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Generic, cast

from sequelae.errors import Refused
from sequelae.i18n import N_, Bilingual, _
from sequelae.rules import armour
from sequelae.rules.body import Body, Location
from sequelae.rules.calendar import Calendar, read_calendar
from sequelae.rules.combat import Combat
from sequelae.rules.context import RulesContext
from sequelae.rules.damage import DamageType, Lingering
from sequelae.rules.dice import Die, TestRule
from sequelae.rules.events import EventKinds
from sequelae.rules.fields import Field, Values
from sequelae.rules.odds import Odds
from sequelae.rules.state import Care, Character, Exposure, Medic, Piece, Sequela
from sequelae.rules.tables import Data, leaves, read_tables, validated
from sequelae.rules.type_variables import T, W
from sequelae.rules.vocabulary import CORE_PURPOSES, grade_label, skill_label
from sequelae.value import Value

FILE_PREFIX = "file:"
"""With its title, the id of a game that comes from a file."""

Terms = list[tuple[str, int]]
"""A sum that explains itself: the key of each term, and its value."""


def total(terms: Terms) -> int:
    return sum(value for _key, value in terms)


class Blow(Value):
    """One attack on one target."""

    options: Values
    attacker: Character | None = None
    location: str | None = None
    description: str = ""
    weapon: str = ""


class Operation(Value):
    """What a surgeon sets out to do."""

    about: Mapping[str, Any]
    """How an event names it."""
    succeed: Callable[[], None]

    @property
    def location(self) -> str:
        return str(self.about["location"])


class Outlook(Value):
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

    id: str
    title: str
    address: str
    is_published: bool = True
    """Its attributes, types and grades are in its code. Otherwise they are the GM's, and in its tables."""
    folder: Path | None = None
    """Where its TOML tables are."""
    tables_type: type[T]
    wound_type: type[W]
    event_kinds: EventKinds = EventKinds()

    # Labels are messages to translate.
    points_label: str
    points_unit: tuple[str, str] = (N_("point"), N_("points"))
    """What follows a number of them: one, then several."""
    damage_label: str = Bilingual("damage", "dégâts")
    damage_types: Mapping[str, DamageType]
    usual_type: str | None = None
    """That of a wound for which none is given. With None, one must be."""
    sources: Mapping[str, str] = {}
    """What can deal a wound besides a weapon, such as claws."""
    looks: Path | None = None
    """The phrases that describe its wounds. Without them, a wound is called by its type."""
    armour_columns: Mapping[str, str]
    armour_extras: tuple[str, ...] = ()
    """Damage types against which a piece can list a number of its own."""
    purposes: Mapping[str, str] = {}
    """Of its own rolls."""
    attack_purposes: tuple[str, ...] = ("location", "damage")
    """The rolls that belong to a blow rather than to its target."""
    care_levels: Mapping[str, str]
    """The first is everyone's until the GM sets another."""
    doctored_levels: tuple[str, ...] = ()
    aid_skill: str
    care_skill: str | None = None
    term_labels: Mapping[str, str] = {}
    rule_names: Mapping[str, str] = {}
    """For the parts of its tables' keys; by `table.part` where a part means something else in that table."""
    rule_notes: Mapping[str, str] = {}
    """What a value does, if its name is not enough: by key, or by its last part."""

    sheet_fields: tuple[Field, ...]
    vital_keys: tuple[str, ...] = ()
    """Attributes that wounds depend on, which no sequela or condition may touch."""
    test_keys: tuple[str, ...] = ()
    """Attributes that can be tested like a skill."""
    weapon_fields: tuple[Field, ...]
    attack_fields: tuple[Field, ...] = ()
    """What changes from one blow to the next with the same weapon."""
    aid_fields: tuple[Field, ...]
    care_fields: tuple[Field, ...] = ()
    surgery_fields: tuple[Field, ...] = ()
    """Empty if the game has no surgery."""
    surgery_about: str = ""
    """What an operation can lead to."""
    has_effort: bool = False
    dies_without_points: bool = False
    gm_resolves_hits: bool = False
    """A hit is then the loss, which is its first weapon field, and the wound that the GM describes."""
    combat: Combat[W, T] | None = None
    """None if the game only resolves hits that have landed."""
    odds: Odds[W, T] | None = None
    """None if the game works out no odds."""

    def __init__(self, base: Data | None = None, overrides: Data | None = None) -> None:
        self.base = self.shipped_tables() if base is None else base
        self.overrides = overrides or {}
        self._changed = [key for key, _value in leaves(self.overrides)]
        self.tables: T = validated(
            self.tables_type, self.base, self.overrides, self.damage_types, list(self.armour_columns)
        )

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
        """One that they carry. `RulesContext.wound` finds a healed one too."""
        for wound in character.wounds:
            if wound.number == number:
                return cast(W, wound)
        raise Refused(_("{name} has no wound #{number}.").format(name=character.name, number=number), field="wound")

    def penalty(self, character: Character) -> int:
        """The worst among the wounds not healed, never their sum; and that of each condition."""
        worst = min((self.wound_penalty(cast(W, wound)) for wound in character.open_wounds), default=0)
        return worst + sum(condition.penalty for condition in character.conditions)

    def base_value(self, character: Character, key: str) -> int | None:
        """An attribute or a skill before sequelae. A game overrides this to derive values."""
        return character.attributes.get(key, character.skills.get(key))

    def value(self, character: Character, key: str) -> int | None:
        """An attribute or a skill after sequelae and conditions, before the penalty."""
        base = self.base_value(character, key)
        effects = (effect for each in character.effects.values() for effect in each)
        return None if base is None else base + sum(effect.get(key, 0) for effect in effects)

    def max_points(self, character: Character) -> int:
        return self.base_value(character, "points") or 1

    @cached_property
    def _sheet_labels(self) -> dict[str, str]:
        return {item.key: item.label for item in self.sheet_fields}

    def value_label(self, key: str) -> str:
        return _(self._sheet_labels[key]) if key in self._sheet_labels else skill_label(key)

    def purpose_label(self, purpose: str) -> str:
        """A message to translate."""
        if purpose == "damage":
            return self.damage_label
        return self.purposes.get(purpose) or CORE_PURPOSES.get(purpose, purpose)

    def type_label(self, key: str) -> str:
        return _(self.damage_types[key].label) if key in self.damage_types else key

    @cached_property
    def exposure_types(self) -> dict[str, Lingering]:
        return {key: kind.lingers for key, kind in self.damage_types.items() if kind.lingers}

    @cached_property
    def locations(self) -> dict[str, Location]:
        """Those of every body."""
        rows, used = self.tables.anatomy, {key for body in self.tables.bodies for key in self.tables.ranges(body)[1]}
        return {
            key: Location(row.name.message, row.part, row.group.message if row.group else "")
            for key, row in rows.items()
            if key in used
        }

    @cached_property
    def bodies(self) -> dict[str, Body]:
        bodies = {}
        for key, row in self.tables.bodies.items():
            rolls = {place: range(low, high + 1) for place, (low, high) in self.tables.ranges(key)[1].items()}
            locations = {place: self.locations[place] for place in rolls}
            bodies[key] = Body(key, row.name.message, Die.parse(row.dice), locations, rolls)
        return bodies

    @property
    def calendar(self) -> Calendar:
        return read_calendar(self.tables.calendar.start, self.tables.calendar.months)

    def body(self, character: Character | None = None) -> Body:
        """Theirs, or the usual one."""
        return self.bodies[character.body if character else self.tables.usual_body]

    def location_label(self, key: str) -> str:
        """The journal may name a location that a house rule has since removed."""
        return _(self.locations[key].label) if key in self.locations else key

    def part_of(self, location: str) -> str:
        return self.locations[location].part if location in self.locations else "trunk"

    def takes_limb(self, sequela_key: str) -> bool:
        return sequela_key in self.tables.sequelae and self.tables.sequelae[sequela_key].role == "severed"

    def amputated(self, location: str) -> str | None:
        """The sequela that an amputation leaves there: the lost limb that no type of damage does."""
        rows = ((key, row) for key, row in self.tables.sequelae.items() if self.takes_limb(key) and not row.types)
        return next((key for key, row in rows if self.part_of(location) in row.parts), None)

    def lost_limbs(self, character: Character) -> dict[str, Sequela]:
        """By location."""
        return {sequela.location: sequela for sequela in character.lasting_sequelae if self.takes_limb(sequela.key)}

    def missing_limbs(self, character: Character) -> list[str]:
        """Those that are lost, with nothing in their place."""
        return [location for location, sequela in self.lost_limbs(character).items() if sequela.prosthesis is None]

    def is_artificial(self, character: Character, location: str) -> bool:
        return location in self.lost_limbs(character) and location not in self.missing_limbs(character)

    def protection(self, character: Character, location: str, column: str) -> armour.Protection:
        only_best = self.tables.armour.only_best_counts
        fitted = [
            Piece(id=0, name=self.prosthesis_name(one.key, one.label), covers=[location], protection=one.protection)
            for sequela in character.sequelae
            if (one := sequela.prosthesis) and sequela.location == location and sequela.removed_at is None
            if any(one.protection) and not one.broken
        ]
        pieces = (*character.armour, *fitted)
        return armour.protection(pieces, location, column, list(self.armour_columns), only_best=only_best)

    def prosthesis_name(self, key: str, own_words: str) -> str:
        entry = self.tables.catalogue.prostheses.get(key)
        return own_words or (str(entry.name) if entry else key)

    def default_care(self) -> Care:
        return Care(level=next(iter(self.care_levels)))

    def initiatives(self, character: Character) -> list[int]:
        """One for each of their turns in a round. Higher acts first; equals in the order in which they were added."""
        return [0]

    def lent_skill(self, options: Values) -> Terms:
        """What takes the place of a helper's skill, if their equipment has one of its own."""
        return []

    @abstractmethod
    def wound_fields(self) -> tuple[Field, ...]:
        """How grave a wound is, as a paper sheet says it."""

    @classmethod
    def wound_options(cls) -> tuple[Field, ...]:
        """The `wound_fields` of any campaign, for the command line, which has none open yet."""
        return cls().wound_fields()

    def wound_values(self, wound: W) -> Values:
        """The present values of `wound_fields`."""
        return {item.key: getattr(wound, item.key) for item in self.wound_fields()}

    def worst_severity(self, wound: W) -> str:
        """What a wound is called in the past."""
        return grade_label(wound.worst_grade)

    def own_look(self, wound: W) -> str:
        """In place of the phrases of `looks`, for a wound that has a name of its own."""
        return ""

    def footing(self, character: Character) -> Iterable[tuple[str, object]]:
        """The facts about its tables that a sheet rests on, each after its rule key. No house rule may change them."""
        return ()

    def lost_footing(self, character: Character, other: "Game") -> str | None:
        """The key of a rule that the sheet rests on, and that the other tables lack or change."""
        pairs = zip(self.footing(character), other.footing(character), strict=False)
        changed = (ours[0] for ours, theirs in pairs if ours != theirs)
        excluded = (key for key in other.out_of_range(character) if key not in self.out_of_range(character))
        return next(chain(changed, excluded), None)

    def out_of_range(self, character: Character) -> list[str]:
        """Return the keys of the rules whose lowest or highest value the sheet lies beyond."""
        return []

    def tested_attributes(self, character: Character) -> Collection[str]:
        """Return the attributes that the character's sheet shows with the penalty taken off."""
        return self.test_keys

    def check_location(self, wound: W) -> None:
        """Refuse a wound that cannot be where the GM has put it."""

    def check_weapon(self, options: Mapping[str, Any]) -> None:
        """Refuse a weapon that the game cannot use."""
        self.explain_weapon(options)

    def wound_facts(self, wound: W) -> Values:
        """The keys that this game adds to a wound's JSON."""
        return {}

    @abstractmethod
    def wound_penalty(self, wound: W) -> int: ...

    @abstractmethod
    def urgency(self, wound: W) -> int:
        """Higher is graver."""

    def aid_urgency(self, character: Character, wound: W) -> float:
        """Rank a wound among those of the character that are in the same state. First aid goes to the highest."""
        return self.urgency(wound)

    @abstractmethod
    def outlook(self, character: Character, wound: W) -> Outlook: ...

    @abstractmethod
    def test_rule(self, chance: int) -> TestRule: ...

    @abstractmethod
    def hit(self, context: RulesContext[W, T], target: Character, blow: Blow) -> None: ...

    @abstractmethod
    def explain_hit(self, target: Character, blow: Blow) -> list[str]:
        """The arithmetic of a blow before any die is rolled, a line at a time."""

    @abstractmethod
    def explain_weapon(self, options: Mapping[str, Any]) -> str: ...

    @abstractmethod
    def fall(self, context: RulesContext[W, T], target: Character, metres: int, location: str | None) -> None:
        """A fall of two metres or more."""

    @abstractmethod
    def strike(self, context: RulesContext[W, T], target: Character, exposure: Exposure) -> None:
        """One strike of an exposure."""

    @abstractmethod
    def enter_wound(self, context: RulesContext[W, T], character: Character, common: Values, options: Values) -> W:
        """Add a wound from a paper sheet. `common` holds its location, type, state, source and description."""

    @abstractmethod
    def amend_wound(
        self, context: RulesContext[W, T], character: Character, wound: W, state: str, options: Values
    ) -> None:
        """Give a wound the state and the values of `wound_fields` that the GM says, and a timer to match."""

    @abstractmethod
    def base_risk(self, wound: W) -> int | None:
        """None if such a wound never has a complication roll."""

    @abstractmethod
    def healing_period(self, character: Character, wound: W) -> int:
        """Seconds from one step of a stable wound's healing to the next, without a complication."""

    @abstractmethod
    def resolve_wound(self, context: RulesContext[W, T], character: Character, wound: W) -> None:
        """The wound's timer has run out."""

    def heal_with_the_turn(self, context: RulesContext[W, T], character: Character) -> None:
        """In a game where wounds can last a number of rounds, heal those whose place in the order has come."""

    @abstractmethod
    def danger(self, context: RulesContext[W, T], character: Character, at: int) -> str | None:
        """Why what falls due for them at that second could kill them, or None if it cannot."""

    @abstractmethod
    def recovery(self, character: Character) -> int:
        """Points regained at midnight by a character with no unstable wound."""

    @abstractmethod
    def aid(self, context: RulesContext[W, T], patient: Character, wound: W, medic: Medic) -> None:
        """Treat an unstable wound, or start to."""

    @abstractmethod
    def aid_terms(self, context: RulesContext[W, T], wound: W, medic: Medic) -> Terms:
        """The chance that `aid` would have."""

    def untreatable(self, patient: Character, wound: W) -> str | None:
        """Why an unstable wound cannot be treated now."""
        return _("{name} is already being treated.").format(name=patient.name) if patient.treatment else None

    def check_care(self, context: RulesContext[W, T], care: Care) -> None:
        """Refuse a plan that the game forbids."""

    def end_treatment(self, context: RulesContext[W, T], patient: Character) -> None:
        """A treatment that takes time has reached its end."""

    def resume(self, context: RulesContext[W, T], patient: Character) -> None:
        """A treatment has ceased, and what it paused goes on."""

    def after_exposure(self, context: RulesContext[W, T], character: Character, exposure: Exposure) -> None:
        """An exposure has ended."""

    def resurrect(self, context: RulesContext[W, T], character: Character) -> None:
        """The GM says that a dead character lives: take away what would kill them again at once."""

    def effort(self, context: RulesContext[W, T], character: Character) -> None:
        raise Refused(_("{game} has no rule for effort.").format(game=self.title))

    def surgery_terms(self, context: RulesContext[W, T], medic: Medic) -> Terms:
        raise self._no_surgery()

    def operate(self, context: RulesContext[W, T], patient: Character, operation: Operation, medic: Medic) -> None:
        raise self._no_surgery()

    def leave_stump(self, context: RulesContext[W, T], patient: Character, location: str) -> None:
        """In a game with no surgery, the wound that an amputation leaves to heal."""

    def _no_surgery(self) -> Refused:
        return Refused(_("{game} has no rule for surgery: edit or clear the sequela instead.").format(game=self.title))

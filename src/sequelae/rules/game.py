"""The interface between the rules core and a game. A game is one subclass of `Game`, with its tables."""

# A game's methods take its own type of wound, although that type is covariant: see `type_variables.py`.
# mypy: disable-error-code="misc"

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import ClassVar, Generic, cast

from sequelae.errors import Refused
from sequelae.i18n import N_, Bilingual, _
from sequelae.rules.body import Body, Location
from sequelae.rules.calendar import Calendar, read_calendar
from sequelae.rules.combat import Combat
from sequelae.rules.context import RulesContext
from sequelae.rules.damage import DamageType, Lingering, Protection, protection
from sequelae.rules.dice import Die, TestRule
from sequelae.rules.events import Event
from sequelae.rules.fields import Field, RawValues, Values
from sequelae.rules.odds import Odds
from sequelae.rules.raw_tables import Data, leaves, read_tables
from sequelae.rules.state import Care, Character, Exposure, Medic, Piece, Prosthesis, Sequela, WoundDetails
from sequelae.rules.tables import validated
from sequelae.rules.type_variables import T, W
from sequelae.rules.vocabulary import CORE_PURPOSES, grade_label, skill_label
from sequelae.value import Value

FILE_PREFIX = "file:"
"""The start of the id of a game that comes from a file. The game's title follows it."""

Terms = list[tuple[str, int]]
"""A sum kept as a list of (key, value) terms, so that the arithmetic can be shown to the user."""


def total(terms: Terms) -> int:
    return sum(value for _key, value in terms)


class Blow(Value):
    """One attack on one target."""

    options: Values
    """The values of the game's weapon fields and attack fields."""
    attacker: Character | None = None
    location: str | None = None
    """The location that was aimed at or chosen, or None if it is to be rolled."""
    description: str = ""
    weapon: str = ""


class SurgeryAim(Value):
    """The sequela that an operation is to remove or to replace, or that an amputation would leave."""

    key: str
    label: str
    effects: dict[str, int] | None = None
    prosthesis: Prosthesis | None = None
    amputation: bool = False


class Operation(Value):
    """What a surgeon sets out to do."""

    location: str
    sequela: int | None
    """The number of the sequela that is operated on, or None for an amputation."""
    aim: SurgeryAim
    succeed: Callable[[], None]


class Outlook(Value):
    """Where a wound stands, in the reader's language."""

    severity: str
    """How grave the wound is, such as `critical 4` or `severe`."""
    next_step: str = ""
    """What happens when the wound's timer runs out, such as `check`."""
    ongoing: str = ""
    """What the wound is costing right now, such as `bleeds 4/min`."""
    warning: str = ""


class Game(ABC, Generic[W, T]):
    """One game's rules, bound to one campaign's tables."""

    id: str
    title: str
    address: str
    is_published: bool = True
    """Whether the attributes, damage types and grades are fixed in code. In a game file they are in the tables."""
    folder: Path | None = None
    """The folder that holds the game's TOML tables."""
    tables_type: type[T]
    wound_type: type[W]
    event_types: ClassVar[tuple[type[Event], ...]] = ()
    """The kinds of event that this game has besides those of every game."""
    types_of_single_games: ClassVar[set[type[Event]]] = set()
    """The event classes that belong to one particular game, and so are not available in every game."""

    # Labels are messages to translate.
    points_label: str
    points_unit: tuple[str, str] = (N_("point"), N_("points"))
    """The word that follows a number of points, in the singular and the plural."""
    damage_label: str = Bilingual("damage", "dégâts")
    damage_types: Mapping[str, DamageType]
    usual_type: str | None = None
    """The damage type of a wound for which none is given. If it is None, a type is required."""
    sources: Mapping[str, str] = {}
    """What can deal a wound besides a weapon, such as claws."""
    looks: Path | None = None
    """The file of phrases that describe wounds. Without one, a wound is called by its type."""
    armour_columns: Mapping[str, str]
    armour_extras: tuple[str, ...] = ()
    """Damage types against which a piece can list a number of its own."""
    purposes: Mapping[str, str] = {}
    """The label of each kind of roll that the game adds to those of the core."""
    attack_purposes: tuple[str, ...] = ("location", "damage")
    """The rolls that belong to a blow rather than to its target."""
    care_levels: Mapping[str, str]
    """The label of each level of care. Everyone has the first until the GM sets another."""
    doctored_levels: tuple[str, ...] = ()
    """The levels of care that need a doctor."""
    aid_skill: str
    care_skill: str | None = None
    """The skill of a doctor, which also treats complications. It is None in a game that has no doctors."""
    term_labels: Mapping[str, str] = {}
    rule_names: Mapping[str, str] = {}
    """The name of each part of a rule key. A `table.part` entry names a part that has its own meaning in that table."""
    rule_notes: Mapping[str, str] = {}
    """An explanation for each rule value whose name is not enough, by its whole key or by the key's last part."""

    sheet_fields: tuple[Field, ...]
    vital_keys: tuple[str, ...] = ()
    """Attributes that wounds depend on, which no sequela or condition may touch."""
    test_keys: tuple[str, ...] = ()
    """Attributes that can be tested like a skill."""
    weapon_fields: tuple[Field, ...]
    attack_fields: tuple[Field, ...] = ()
    """The inputs that change from one blow to the next with the same weapon."""
    aid_fields: tuple[Field, ...]
    care_fields: tuple[Field, ...] = ()
    surgery_fields: tuple[Field, ...] = ()
    """The inputs of an operation. There are none if the game has no surgery."""
    experience_advice: str = ""
    """A message that says how much experience the game gives for a game session, if it says."""
    surgery_about: str = ""
    """A message that says what an operation can lead to."""
    has_effort: bool = False
    dies_without_points: bool = False
    gm_resolves_hits: bool = False
    """Whether the GM works out each hit by hand, and types the loss (the first weapon field) and the wound."""
    combat: Combat[W, T] | None = None
    """The rules for rolls to hit, or None if the game only resolves hits that have landed."""
    odds: Odds[W, T] | None = None
    """The game's exact odds, or None if it has none."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        Game.types_of_single_games.update(cls.event_types)

    def __init__(self, base: Data | None = None, overrides: Data | None = None) -> None:
        self.base = self.shipped_tables() if base is None else base
        self.overrides = overrides or {}
        self._changed = [key for key, _value in leaves(self.overrides)]
        self.tables: T = validated(
            self.tables_type, self.base, self.overrides, self.damage_types, list(self.armour_columns)
        )

    @classmethod
    def shipped_tables(cls) -> Data:
        """Return the game's tables as they come with the program, before any house rule."""
        return read_tables(cls.folder)

    def origin(self, key: str) -> str:
        """Return where the rule under a dotted key comes from, as a key of `ORIGINS`."""
        if any(f"{changed}.".startswith(f"{key}.") for changed in self._changed):
            return "table"
        while key and key not in self.tables.origins:
            key = key.rpartition(".")[0]
        return self.tables.origins.get(key, "house")

    def wounds(self, character: Character, state: str | None = None) -> list[W]:
        """Return a character's wounds as the game's own type. With `state`, return only those in that state."""
        return [cast(W, wound) for wound in character.wounds if state in (None, wound.state)]

    def wound(self, character: Character, number: int) -> W:
        """Return a loaded wound by its number, or refuse. `RulesContext.wound` also finds one that is not loaded."""
        for wound in character.wounds:
            if wound.number == number:
                return cast(W, wound)
        raise Refused(_("{name} has no wound #{number}.").format(name=character.name, number=number), field="wound")

    def penalty(self, character: Character) -> int:
        """Return the penalty of the worst open wound, plus that of each condition."""
        worst = min((self.wound_penalty(cast(W, wound)) for wound in character.open_wounds), default=0)
        return worst + sum(condition.penalty_among(character.conditions) for condition in character.conditions)

    def base_value(self, character: Character, key: str) -> int | None:
        """Return the value of an attribute or a skill before any effect, or None if the sheet lacks it.

        A game overrides this method to calculate derived values.
        """
        return character.attributes.get(key, character.skills.get(key))

    def value(self, character: Character, key: str) -> int | None:
        """Return an attribute or a skill with its effects but without the penalty, or None if the sheet lacks it."""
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
        """Return the name of a kind of roll, as a message to translate."""
        if purpose == "damage":
            return self.damage_label
        return self.purposes.get(purpose) or CORE_PURPOSES.get(purpose, purpose)

    def type_label(self, key: str) -> str:
        return _(self.damage_types[key].label) if key in self.damage_types else key

    @cached_property
    def exposure_types(self) -> dict[str, Lingering]:
        """Return the damage types that can become an exposure, with how each one lingers."""
        return {key: kind.lingers for key, kind in self.damage_types.items() if kind.lingers}

    @cached_property
    def locations(self) -> dict[str, Location]:
        """Return the locations of all the game's bodies, by key."""
        rows = self.tables.anatomy
        used = {key for body in self.tables.bodies for key in self.tables.ranges(body)[1]}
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
        """Return a character's body, or the game's usual body if no character is given."""
        return self.bodies[character.body if character else self.tables.usual_body]

    def location_label(self, key: str) -> str:
        """Return the translated name of a location, or its key if a house rule has since removed it."""
        return _(self.locations[key].label) if key in self.locations else key

    def part_of(self, location: str) -> str:
        return self.locations[location].part if location in self.locations else "trunk"

    def takes_limb(self, sequela_key: str) -> bool:
        """Return whether a sequela is the loss of a limb."""
        return sequela_key in self.tables.sequelae and self.tables.sequelae[sequela_key].role == "severed"

    def amputated(self, location: str) -> str | None:
        """Return the key of the sequela that an amputation leaves at a location, or None if there is none.

        This is the lost-limb sequela that lists no damage types, so that no wound can cause it.
        """
        rows = ((key, row) for key, row in self.tables.sequelae.items() if self.takes_limb(key) and not row.types)
        return next((key for key, row in rows if self.part_of(location) in row.parts), None)

    def lost_limbs(self, character: Character) -> dict[str, Sequela]:
        """Return the sequela of each limb that a character has lost, by location."""
        return {sequela.location: sequela for sequela in character.lasting_sequelae if self.takes_limb(sequela.key)}

    def missing_limbs(self, character: Character) -> list[str]:
        """Return the locations of the lost limbs that have no prosthesis."""
        return [location for location, sequela in self.lost_limbs(character).items() if sequela.prosthesis is None]

    def is_artificial(self, character: Character, location: str) -> bool:
        """Return whether the limb at a location has been replaced by a prosthesis."""
        return location in self.lost_limbs(character) and location not in self.missing_limbs(character)

    def protection(self, character: Character, location: str, column: str) -> Protection:
        """Return the protection that worn armour and an unbroken prosthesis give to a location."""
        only_best = self.tables.armour.only_best_counts
        pieces = list(character.armour)
        for sequela in character.lasting_sequelae:
            prosthesis = sequela.sound_prosthesis
            if prosthesis and sequela.location == location and any(prosthesis.protection):
                name = self.prosthesis_name(prosthesis.key, prosthesis.label)
                pieces.append(Piece(id=0, name=name, covers=[location], protection=prosthesis.protection))
        return protection(pieces, location, column, list(self.armour_columns), only_best=only_best)

    def prosthesis_name(self, key: str, own_words: str) -> str:
        """Return the name that the GM gave to a prosthesis, or else its name in the catalogue."""
        entry = self.tables.catalogue.prostheses.get(key)
        return own_words or (str(entry.name) if entry else key)

    def default_care(self) -> Care:
        return Care(level=next(iter(self.care_levels)))

    def initiatives(self, character: Character) -> list[int]:
        """Return the initiative of each of a character's turns in a round.

        The highest acts first, and equals act in the order in which they were added.
        """
        return [0]

    def aid_from_item(self, name: str) -> Values:
        """Return the first-aid options that an item of this name gives, such as the level of a medikit."""
        return {}

    def suggested_surgery(self, sequela: str, *, has_effects: bool) -> Values:
        """Return the options that a house rule suggests for an operation on the sequela that has this key."""
        return {}

    def lent_skill(self, options: Values) -> Terms:
        """Return the terms that can replace a helper's skill, if their equipment has a skill of its own."""
        return []

    @abstractmethod
    def wound_fields(self) -> tuple[Field, ...]:
        """Return the inputs that say how grave a wound is, as a paper sheet would."""

    @classmethod
    def wound_options(cls) -> tuple[Field, ...]:
        """Return the `wound_fields` that any campaign may have. The command line needs them before it opens one."""
        return cls().wound_fields()

    def wound_values(self, wound: W) -> dict[str, int | str | None]:
        """Return a wound's present values for the `wound_fields`."""
        return {item.key: getattr(wound, item.key) for item in self.wound_fields()}

    def worst_severity(self, wound: W) -> str:
        """Return how grave a wound was at its worst, which is how it is named once it has healed."""
        return grade_label(wound.worst_grade)

    def own_look(self, wound: W) -> str:
        """Return the wound's specific name, which replaces the description from `looks`.

        Most wounds return an empty string.
        """
        return ""

    def rule_dependencies(self, character: Character) -> Iterable[tuple[str, object]]:
        """Yield (rule key, value) for each rule that this character depends on.

        No house rule may change these values.
        """
        return ()

    def broken_dependency(self, character: Character, other: "Game") -> str | None:
        """Return the key of a rule that this character depends on and that the other game lacks or changes, or None."""
        pairs = zip(self.rule_dependencies(character), other.rule_dependencies(character), strict=False)
        changed = (ours[0] for ours, theirs in pairs if ours != theirs)
        excluded = (key for key in other.out_of_range(character) if key not in self.out_of_range(character))
        return next(chain(changed, excluded), None)

    def out_of_range(self, character: Character) -> list[str]:
        """Return the keys of the rules that set a minimum or a maximum which the character's sheet violates."""
        return []

    def tested_attributes(self, character: Character) -> Collection[str]:
        """Return the attributes that the character's sheet shows with the penalty taken off."""
        return self.test_keys

    def check_location(self, wound: W) -> None:
        """Refuse a wound that cannot be where the GM has put it."""

    def applicable(self, among: Iterable[Field], weapon: RawValues, *, rolled: bool) -> list[Field]:
        """Return those of the fields that apply to a weapon, each with only the choices that apply.

        The weapon's values may be unchecked or incomplete, as in a form that is being filled in. `rolled` says whether
        there is a roll to hit, which a hit that has already landed lacks.
        """
        return list(among)

    def is_used_up(self, weapon: Mapping[str, object]) -> bool:
        """Say whether a weapon with these options is gone once it is used, as a grenade is."""
        return False

    def is_part_of_the_body(self, weapon: Mapping[str, object]) -> bool:
        """Say whether a weapon with these options cannot be looted, because it is a fist, claws or the like."""
        return bool(weapon.get("source"))

    def check_weapon(self, options: Values) -> None:
        """Refuse a weapon that the game cannot use."""
        self.explain_weapon(options)

    def wound_facts(self, wound: W) -> dict[str, object]:
        """Return the keys and values that this game adds to a wound's JSON."""
        return {}

    @abstractmethod
    def wound_penalty(self, wound: W) -> int:
        """Return the modifier, zero or less, that an open wound gives to tests."""

    @abstractmethod
    def urgency(self, wound: W) -> int:
        """Return a rank by which wounds are compared. A graver wound has a higher one."""

    def aid_urgency(self, character: Character, wound: W) -> float:
        """Rank a wound among those of the character that are in the same state. First aid goes to the highest."""
        return self.urgency(wound)

    @abstractmethod
    def outlook(self, character: Character, wound: W) -> Outlook:
        """Return how grave a wound is and what comes next, in the reader's language."""

    @abstractmethod
    def test_rule(self, chance: int) -> TestRule:
        """Return the die and the target with which a chance is tested."""

    @abstractmethod
    def hit(self, context: RulesContext[W, T], target: Character, blow: Blow) -> None:
        """Resolve a blow that has landed."""

    @abstractmethod
    def explain_hit(self, target: Character, blow: Blow) -> list[str]:
        """Return the arithmetic of a blow before any die is rolled, as lines of text."""

    @abstractmethod
    def explain_weapon(self, options: Values) -> str:
        """Return a short description of a weapon's damage."""

    @abstractmethod
    def fall(self, context: RulesContext[W, T], target: Character, metres: int, location: str | None) -> None:
        """Resolve a fall of two metres or more."""

    @abstractmethod
    def strike(self, context: RulesContext[W, T], target: Character, exposure: Exposure) -> None:
        """Resolve one strike of an exposure."""

    @abstractmethod
    def enter_wound(
        self, context: RulesContext[W, T], character: Character, common: WoundDetails, options: Values
    ) -> W:
        """Add a wound that the GM copies from a paper sheet.

        `common` holds the wound's location, type, state, source and description.
        """

    @abstractmethod
    def amend_wound(
        self, context: RulesContext[W, T], character: Character, wound: W, state: str, options: Mapping[str, object]
    ) -> None:
        """Change a wound to the state and the `wound_fields` values that the GM gives, and reset its timer to match."""

    @abstractmethod
    def base_risk(self, wound: W) -> int | None:
        """Return a wound's percent chance of a complication, or None if such a wound never rolls for one."""

    @abstractmethod
    def healing_period(self, character: Character, wound: W) -> int:
        """Return the seconds from one step of a stable wound's healing to the next, without a complication."""

    @abstractmethod
    def resolve_wound(self, context: RulesContext[W, T], character: Character, wound: W) -> None:
        """Do what happens when a wound's timer runs out."""

    def heal_with_the_turn(self, context: RulesContext[W, T], character: Character) -> None:
        """Heal the wounds that last a number of rounds and whose last turn is over. Most games have none."""

    @abstractmethod
    def danger(self, context: RulesContext[W, T], character: Character, at: int) -> str | None:
        """Return why the timers that run out at that second could kill the character, or None if they cannot."""

    @abstractmethod
    def recovery(self, character: Character) -> int:
        """Return the points that a character with no unstable wound regains at midnight."""

    @abstractmethod
    def aid(self, context: RulesContext[W, T], patient: Character, wound: W, medic: Medic) -> None:
        """Treat an unstable wound, or start to."""

    @abstractmethod
    def aid_terms(self, context: RulesContext[W, T], wound: W, medic: Medic) -> Terms:
        """Return the terms of the chance that `aid` would have."""

    def untreatable(self, patient: Character, wound: W) -> str | None:
        """Return why an unstable wound cannot be treated now, or None if it can."""
        return _("{name} is already being treated.").format(name=patient.name) if patient.treatment else None

    def allows_doctor(self, level: str) -> bool:
        """Return whether a doctor can be in charge at a level of care. If no level needs one, any level allows one."""
        return self.care_skill is not None and (level in self.doctored_levels or not self.doctored_levels)

    def place_terms(self, context: RulesContext[W, T], medic: Medic) -> Terms:
        """Return what the place and its equipment add to a medic's tests, in a game where they count."""
        return []

    def check_care(self, context: RulesContext[W, T], care: Care) -> None:
        """Refuse a plan of care that the game forbids."""

    def end_treatment(self, context: RulesContext[W, T], patient: Character) -> None:
        """Resolve a treatment that has reached the end of its time."""

    def resume(self, context: RulesContext[W, T], patient: Character) -> None:
        """Restart the timers that a treatment had paused, now that it has stopped."""

    def after_exposure(self, context: RulesContext[W, T], character: Character, exposure: Exposure) -> None:
        """Apply what the end of an exposure changes in this game."""

    def resurrect(self, context: RulesContext[W, T], character: Character) -> None:
        """Remove anything that would immediately kill a character again when the GM brings them back to life."""

    def effort(self, context: RulesContext[W, T], character: Character) -> None:
        """Apply what a strenuous effort costs a wounded character, or refuse if the game has no such rule."""
        raise Refused(_("{game} has no rule for effort.").format(game=self.title))

    def surgery_terms(self, context: RulesContext[W, T], medic: Medic) -> Terms:
        """Return the terms of an operation's chance, or refuse if the game has no surgery."""
        raise self._no_surgery()

    def operate(self, context: RulesContext[W, T], patient: Character, operation: Operation, medic: Medic) -> None:
        """Resolve an operation, or refuse if the game has no surgery."""
        raise self._no_surgery()

    def leave_stump(self, context: RulesContext[W, T], patient: Character, location: str) -> None:
        """Add the wound that an amputation leaves to heal. Only a game with no surgery needs this."""

    def _no_surgery(self) -> Refused:
        return Refused(_("{game} has no rule for surgery: edit or clear the sequela instead.").format(game=self.title))

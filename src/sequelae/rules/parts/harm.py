"""Weapons, types of damage, and what a blow does once it has landed."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping

from sequelae.i18n import _
from sequelae.rules.context import RulesContext
from sequelae.rules.damage import DamageType
from sequelae.rules.dice_sums import DiceSum, RolledSum
from sequelae.rules.fields import Field, RawValues, Values
from sequelae.rules.parts import Part
from sequelae.rules.state import Character
from sequelae.rules.type_variables import T, W
from sequelae.value import Value


class Blow(Value):
    """One attack on one target."""

    options: Values
    """The values of the game's weapon fields and attack fields."""
    attacker: Character | None = None
    location: str | None = None
    """The location that was aimed at or chosen, or None if it is to be rolled."""
    description: str = ""
    weapon: str = ""
    shared_rolls: dict[DiceSum, RolledSum] | None = None
    """The damage that a blast has rolled so far, which serves all its targets. It is None for any other blow."""

    def roll_damage(self, context: RulesContext, target: Character, dice: DiceSum) -> RolledSum:
        """Roll the blow's damage, or return what a blast has already rolled for another target."""
        rolled = {} if self.shared_rolls is None else self.shared_rolls
        if dice not in rolled:
            rolled[dice] = dice.roll(context, target, "damage")
        return rolled[dice]


class Harm(Part[W, T]):
    """How a game resolves a blow that has landed."""

    types: Mapping[str, DamageType]
    usual_type: str | None = None
    """The damage type of a wound for which none is given. If it is None, a type is required."""
    sources: Mapping[str, str] = {}
    """What can deal a wound besides a weapon, such as claws."""
    roll_purposes: tuple[str, ...] = ("location", "damage")
    """The rolls that belong to a blow rather than to its target."""
    weapon_fields: tuple[Field, ...]
    attack_fields: tuple[Field, ...] = ()
    """The inputs that change from one blow to the next with the same weapon."""
    is_named: bool = False
    """Whether the GM judges and names each harm, so that the form asks first for its figures and its description."""
    is_by_hand: bool = False
    """Whether the GM works out each hit by hand, and types the loss (the first weapon field) and the wound."""

    @property
    def has_types(self) -> bool:
        """Whether the game tells one type of damage from another."""
        return len(self.types) > 1

    def type_label(self, key: str) -> str:
        """Return the translated name of a damage type, which is empty in a game that has only one."""
        if not self.has_types:
            return ""
        return _(self.types[key].label) if key in self.types else key

    def applicable(self, among: Iterable[Field], weapon: RawValues, *, rolled: bool) -> list[Field]:
        """Return those of the fields that apply to a weapon, each with only the choices that apply.

        The weapon's values may be unchecked or incomplete, as in a form that is being filled in. `rolled` says whether
        there is a roll to hit, which a hit that has already landed lacks.
        """
        return list(among)

    def is_blast(self, blow: Blow) -> bool:
        """Say whether one roll of `Blow.roll_damage` serves all the targets of a blow that has landed."""
        return False

    def is_used_up(self, weapon: Mapping[str, object]) -> bool:
        """Say whether a weapon with these options is gone once it is used, as a grenade is."""
        return False

    def is_part_of_the_body(self, weapon: Mapping[str, object]) -> bool:
        """Say whether a weapon with these options cannot be looted, because it is a fist, claws or the like."""
        return bool(weapon.get("unarmed") or weapon.get("source"))

    def fitted(self, options: Values, owner: Character) -> Values:
        """Return the options of a starter weapon as they are written on the sheet of the character who takes it."""
        return options

    def check_weapon(self, options: Values) -> None:
        """Refuse a weapon that the game cannot use."""
        self.explain_weapon(options)

    @abstractmethod
    def hit(self, context: RulesContext[W, T], target: Character, blow: Blow) -> None:
        """Resolve a blow that has landed."""

    @abstractmethod
    def explain_hit(self, target: Character, blow: Blow) -> list[str]:
        """Return the arithmetic of a blow before any die is rolled, as lines of text."""

    @abstractmethod
    def explain_weapon(self, options: Values) -> str:
        """Return a short description of a weapon's damage."""

    def explain_held(self, options: Values, owner: Character) -> str:
        """Return a short description of a weapon for its owner's sheet, with what the owner adds to its damage."""
        return self.explain_weapon(options)

"""What is on a character's sheet, and how its values are tested."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, cast

from sequelae.i18n import _
from sequelae.rules import tracks
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Roll, TestRule
from sequelae.rules.fields import ChoicesField, Field, RawValues
from sequelae.rules.parts import Part
from sequelae.rules.state import Character
from sequelae.rules.terms import Terms
from sequelae.rules.tracks import POINTS, Track
from sequelae.rules.type_variables import T, W
from sequelae.rules.vocabulary import skill_label

if TYPE_CHECKING:
    from sequelae.rules.game import Game


class Sheet(Part[W, T]):
    """A game's attributes, skills, tracks and tests."""

    fields: tuple[Field, ...]
    lists: tuple[ChoicesField, ...] = ()
    """The lists on a sheet, such as the types of damage that a character resists. See `Character.lists`."""
    vital_keys: tuple[str, ...] = ()
    """Attributes that wounds depend on, which no sequela or condition may touch."""
    test_keys: tuple[str, ...] = ()
    """Attributes that can be tested like a skill."""
    test_fields: tuple[Field, ...] = ()
    """The inputs of a test besides the GM's modifier, such as its difficulty. `scaled` is given their values."""
    fight_keys: tuple[str, ...] = ()
    """Attributes that the GM needs at a glance during a fight, such as an armour class."""
    first_keys: tuple[str, ...] = ()
    """The attributes that a new character needs in order to fight, if they are not simply the first few fields."""
    dies_without_points: bool = False
    down_without_points: bool = False
    """Whether someone who has no points never wakes by themselves, and gets up as soon as they are given some."""
    lowest_skill: int = 0
    """The lowest value that a sheet may have for a skill."""
    has_points: bool = True
    """Whether characters have one pool of points, which is then their first track."""
    has_location_points: bool = False
    """Whether `tracks` gives each location points of its own."""
    adds_to_die: bool = False
    """Whether the terms of a test are added to its die. The journal then shows that total against the difficulty."""
    track_labels: Mapping[str, str] = {}
    """The label of each track that is neither the points nor a location."""
    own_rolls: tuple[str, ...] = ()
    """The purposes of the rolls that have no target number, and that a character's player makes all the same."""

    def penalty(self, character: Character) -> int:
        """Return the penalty of the worst open wound, plus that of each condition."""
        worst = min((self.game.wounds.penalty(cast(W, wound)) for wound in character.open_wounds), default=0)
        return worst + sum(condition.penalty_among(character.conditions) for condition in character.conditions)

    def scaled(self, character: Character | None, terms: Terms, options: RawValues) -> Terms:
        """Return the terms of a chance with what is not a plain sum, such as a difficulty that halves it.

        `options` are those of the test, the attack or the aid. The terms may have been through this method already.
        """
        return terms

    def base_value(self, character: Character, key: str) -> int | None:
        """Return the value of an attribute or a skill before any effect, or None if the sheet lacks it.

        An attribute that is not written has the default of its field. A game overrides this to derive other values.
        """
        return character.attributes.get(key, character.skills.get(key, self._defaults.get(key)))

    @cached_property
    def _defaults(self) -> dict[str, int]:
        return {field.key: field.default for field in self.fields if isinstance(field.default, int)}

    def value(self, character: Character, key: str) -> int | None:
        """Return an attribute or a skill with its effects but without the penalty, or None if the sheet lacks it."""
        base = self.base_value(character, key)
        effects = (effect for each in character.effects.values() for effect in each)
        return None if base is None else base + sum(effect.get(key, 0) for effect in effects)

    def modifier(self, character: Character, key: str) -> int | None:
        """Return what an attribute adds to a die, if its tests use that in place of its value.

        The sheet shows it beside the value. Effects and the penalty then change the modifier, and not the value.
        """
        return None

    def test_value(self, character: Character, key: str) -> int:
        """Return what an attribute or a skill brings to a test, before any effect: its modifier, or its value."""
        modifier = self.modifier(character, key)
        return (self.base_value(character, key) or 0) if modifier is None else modifier

    def max_points(self, character: Character) -> int:
        """Return a character's points when they are unhurt, or 0 in a game that has no points."""
        return (self.base_value(character, POINTS) or 1) if self.has_points else 0

    def tracks(self, character: Character) -> list[Track]:
        """Return the counters on a character's sheet. A game adds its own to the points."""
        return [Track(POINTS, self.max_points(character), starts_full=True)] if self.has_points else []

    def lose(self, context: RulesContext[W, T], character: Character, amount: int) -> bool:
        """Take points that no hit has cost, and return whether that loss kills.

        They are those of a condition, or a loss that the GM types with a sign.
        """
        tracks.change(self.game, character, POINTS, -amount)
        return self.dies_without_points and not character.points

    def settle(self, context: RulesContext[W, T], character: Character) -> None:
        """Apply what follows from the values of a character's tracks, whatever has changed them.

        This is called after each action and each timer that names the character, so it must do nothing the second time.
        """

    def gain_at_midnight(self, character: Character) -> tuple[str, int] | None:
        """Return the key of a track other than the points that the next midnight changes, and the amount, or None."""
        return None

    def on_waking(self, context: RulesContext[W, T], character: Character) -> None:
        """Apply what waking up gives a character."""

    def on_new_session(self, context: RulesContext[W, T], character: Character) -> None:
        """Apply what the start of a game session gives a character."""

    @cached_property
    def _labels(self) -> dict[str, str]:
        return {**self.track_labels, **{item.key: item.label for item in self.fields}}

    def label(self, key: str) -> str:
        """Return the translated name of an attribute, a skill or a track."""
        if self.has_location_points and key in self.game.anatomy.locations:
            return self.game.anatomy.label(key)
        return _(self._labels[key]) if key in self._labels else skill_label(key)

    def rule_dependencies(self, character: Character) -> Iterable[tuple[str, object]]:
        """Yield (rule key, value) for each rule that this character depends on.

        No house rule may change these values.
        """
        return ()

    def broken_dependency(self, character: Character, other: "Game") -> str | None:
        """Return the key of a rule that this character depends on and that the other game lacks or changes, or None."""
        pairs = zip(self.rule_dependencies(character), other.sheet.rule_dependencies(character), strict=False)
        changed = (ours[0] for ours, theirs in pairs if ours != theirs)
        excluded = (key for key in other.sheet.out_of_range(character) if key not in self.out_of_range(character))
        return next(chain(changed, excluded), None)

    def out_of_range(self, character: Character) -> list[str]:
        """Return the keys of the rules that set a minimum or a maximum which the character's sheet violates."""
        return []

    def tested_attributes(self, character: Character) -> Collection[str]:
        """Return the attributes that the character's sheet shows with the penalty taken off."""
        return self.test_keys

    @abstractmethod
    def test_rule(self, chance: int) -> TestRule:
        """Return the die and the target with which a chance is tested."""

    def chosen_test_rule(self, chance: int, options: RawValues) -> TestRule:
        """Return the rule of a test whose `test_fields` have these values. Override it if they change the die."""
        return self.test_rule(chance)

    def test_result(self, roll: Roll) -> str:
        """Return the game's own name for the result of a test, or nothing if a test only passes or fails."""
        return ""

"""The character sheet of a game file, and the order of turns that follows from it."""

from collections.abc import Iterator
from functools import cached_property

from sequelae.rules import limits, tracks, vitals
from sequelae.rules.dice import TestRule
from sequelae.rules.events.tracks import TrackChanged
from sequelae.rules.games.any_game import course, fields, testing
from sequelae.rules.games.any_game.fields import BlowOptions
from sequelae.rules.games.any_game.tables import FileContext, FileRules, FileWound, Tables
from sequelae.rules.options import WeaponOptions
from sequelae.rules.parts.sheet import Sheet
from sequelae.rules.parts.turns import TurnOrder
from sequelae.rules.skills import value_key
from sequelae.rules.state import Character
from sequelae.rules.terms import total
from sequelae.rules.tracks import Track
from sequelae.rules.vocabulary import SKILLS
from sequelae.text import fold_key


class FileSheet(Sheet[FileWound, Tables]):
    """The attributes that a game file lists, and its way of testing them."""

    vital_keys = ("points",)
    lowest_skill = -limits.MODIFIER

    def __init__(self, game: FileRules) -> None:
        super().__init__(game)
        self.fields = fields.sheet(self.tables)
        self.track_labels = {key: row.name.message for key, row in self.tables.tracks.items()}
        self.test_keys = tuple(self.tables.attributes)
        self.down_without_points = self.tables.points.at_zero == "down"
        self.dies_without_points = self.tables.points.at_zero == "dead"

    def rule_dependencies(self, character: Character) -> Iterator[tuple[str, object]]:
        tables = self.tables
        yield f"care.{character.care.level}", character.care.level in tables.care
        yield from ((f"attributes.{key}", key in self.test_keys) for key in character.attributes if key != "points")
        yield from ((f"attributes.{key}", key in self.test_keys) for key in character.skills)
        yield from ((f"tracks.{key}", key in tables.tracks) for key in character.tracks)
        kinds: list[str | None] = [wound.type for wound in character.wounds]
        kinds += [BlowOptions.of(weapon.options).type for weapon in character.weapons]
        yield from ((f"types.{kind}", kind in tables.types) for kind in kinds if kind)
        for exposure in character.exposures:
            yield f"types.{exposure.type}", exposure.type in self.game.exposures.types
        for wound in self.game.wounds.of(character):
            yield f"grades.{wound.own_grade}", wound.own_grade in tables.grades
            yield course.rule_of(wound), bool(tables.injury(wound.injury))
            if wound.state == "unstable" and wound.own_grade in tables.grades:
                yield (
                    course.rule_of(wound),
                    (course.harm_of(self.game, wound).deadly, not course.harm_of(self.game, wound).check),
                )

    def out_of_range(self, character: Character) -> list[str]:
        keys = []
        for key, row in self.tables.attributes.items():
            value = character.attributes.get(key, row.default)
            if not row.min <= value <= row.max:
                keys.append(f"attributes.{key}.{'min' if value < row.min else 'max'}")
        return keys

    @cached_property
    def _tested_by_rules(self) -> set[str]:
        """Return the normalised keys of the built-in skills and of every attribute or skill that the game tests.

        This covers the tests named by rules, by the starter weapons and by the condition presets.
        """
        words = [WeaponOptions.of(weapon.options).uses for weapon in self.tables.catalogue.weapons.values()]
        words += [preset.resist for preset in self.tables.condition_presets.values()]
        keys = {value_key(self.game, word) for word in words if word}
        return set(map(fold_key, keys | self.tables.tests_named() | set(SKILLS)))

    def tested_attributes(self, character: Character) -> set[str]:
        words = [WeaponOptions.of(weapon.options).uses for weapon in character.weapons]
        words += [condition.resist for condition in character.conditions]
        named = self._tested_by_rules | {fold_key(value_key(self.game, word)) for word in words if word}
        attributes = self.tables.attributes.items()
        return {key for key, row in attributes if row.tested or (row.tested is None and fold_key(key) in named)}

    def base_value(self, character: Character, key: str) -> int | None:
        if (written := super().base_value(character, key)) is not None:
            return written
        if key == "points":
            return max(1, course.figure(self.game, character, self.tables.points.maximum))
        return self.tables.attributes[key].default if key in self.tables.attributes else None

    def penalty(self, character: Character) -> int:
        each = [self.game.wounds.penalty(wound) for wound in self.game.wounds.of(character) if wound.state != "healed"]
        others = sum(each) - min(each, default=0) if self.tables.wounds.penalties == "sum" else 0
        return super().penalty(character) + others

    def test_rule(self, chance: int) -> TestRule:
        return testing.rule_for(self.tables.tests, chance)

    def tracks(self, character: Character) -> list[Track]:
        own = (
            Track(key, max(0, course.figure(self.game, character, row.maximum)), starts_full=row.starts_full)
            for key, row in self.tables.tracks.items()
        )
        return [*super().tracks(character), *own]

    def settle(self, context: FileContext, character: Character) -> None:
        if self.down_without_points and not character.points:
            vitals.knock_out(context, character)
        course.consult_the_doctor(context, character)

    def on_waking(self, context: FileContext, character: Character) -> None:
        """Give one point to someone whom the GM wakes while they are down, or they would fall again at once."""
        if self.down_without_points and not character.points:
            change = tracks.set_to(self.game, character, tracks.POINTS, 1)
            context.record(TrackChanged(tracks.POINTS, change), character, rule="points.at_zero")


class FileTurnOrder(TurnOrder[FileWound, Tables]):
    """The order of turns, which follows the file's formula for initiative."""

    def initiatives(self, character: Character) -> list[int]:
        return [
            total(self.tables.amount(self.tables.initiative).terms(lambda key: self.game.sheet.value(character, key)))
        ]

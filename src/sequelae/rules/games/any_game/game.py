"""The `Game` class that interprets a game file, and the freeform game that is built on it."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import ClassVar, Self

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import possessions, tracks
from sequelae.rules.body import PARTS
from sequelae.rules.clock import format_duration
from sequelae.rules.damage import DamageType
from sequelae.rules.dice import Die, TestRule
from sequelae.rules.fields import AMMO, Field, RawValues, Values
from sequelae.rules.game import FILE_PREFIX, Game
from sequelae.rules.games import common
from sequelae.rules.games.any_game import checks, course, fields, hits, reading, rule_names, wording
from sequelae.rules.games.any_game.combat import FileCombat
from sequelae.rules.games.any_game.events import EVENT_TYPES, harm_name
from sequelae.rules.games.any_game.fields import BlowOptions, WoundOptions
from sequelae.rules.games.any_game.hits import Threat
from sequelae.rules.games.any_game.odds import FileOdds, failing, threat_odds
from sequelae.rules.games.any_game.tables import NO_ARMOUR, CombatRules, FileContext, FileWound, Tables, TypeRow
from sequelae.rules.options import WeaponOptions
from sequelae.rules.parts import Part
from sequelae.rules.parts.aid import FirstAid
from sequelae.rules.parts.armour import Armour
from sequelae.rules.parts.care import Nursing
from sequelae.rules.parts.harm import Blow, Harm
from sequelae.rules.parts.hazards import Exposures, Falls
from sequelae.rules.parts.sheet import Sheet
from sequelae.rules.parts.turns import TurnOrder
from sequelae.rules.parts.words import Words
from sequelae.rules.parts.wounds import Outlook, Wounds
from sequelae.rules.places import check_places
from sequelae.rules.raw_tables import Data
from sequelae.rules.skills import value_key
from sequelae.rules.state import Character, Exposure, Medic, WoundDetails
from sequelae.rules.terms import Terms, total
from sequelae.rules.vocabulary import SKILLS
from sequelae.rules.wording.phrases import joined
from sequelae.rules.wounds import require_flesh
from sequelae.text import fold_key, shortened
from sequelae.value import replace

_CORE_RULES = {
    "rule.test": "tests",
    "rule.attack": "combat",
    "rule.dodge": "combat.dodge",
    "rule.parry": "combat.parry",
}
"""The game file's key for each rule that the shared rules code applies."""


class FileWords(Words[FileWound, Tables]):
    purposes = fields.PURPOSES
    terms = fields.TERMS
    rule_notes = rule_names.NOTES


class FileSheet(Sheet[FileWound, Tables]):
    def rule_dependencies(self, character: Character) -> Iterator[tuple[str, object]]:
        tables = self.tables
        yield f"care.{character.care.level}", character.care.level in tables.care
        yield from ((f"attributes.{key}", key in self.test_keys) for key in character.attributes if key != "points")
        yield from ((f"attributes.{key}", key in self.test_keys) for key in character.skills)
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
        die = Die.parse(self.tables.tests.dice)
        target = self.tables.tests.target or 0
        over = self.tables.tests.roll == "over"
        return TestRule(die, target - chance if over else target + chance, over=over)


class FileArmour(Armour[FileWound, Tables]):
    columns: Mapping[str, str] = {}


class FileHarm(Harm[FileWound, Tables]):
    roll_purposes = ("location", "damage", "injury", "limb")
    types: Mapping[str, DamageType] = {}
    weapon_fields: tuple[Field, ...] = fields.WEAPON
    attack_fields: tuple[Field, ...] = (fields.BONUS,)

    def hit(self, context: FileContext, target: Character, blow: Blow) -> None:
        hits.suffer(context, Threat.of_blow(self.game, target, blow), "attack")

    def explain_hit(self, target: Character, blow: Blow) -> list[str]:
        return wording.explained(Threat.of_blow(self.game, target, blow))

    def explain_weapon(self, options: Values) -> str:
        weapon = BlowOptions.of(options)
        pierce = _("ignores {count} armour").format(count=weapon.pierce) if weapon.pierce else ""
        return joined(f"{weapon.damage or ''} {self.type_label(weapon.type or '')}".strip(), pierce)

    def applicable(self, among: Iterable[Field], weapon: RawValues, *, rolled: bool) -> list[Field]:
        types = self.tables.types
        damage_type = types.get(BlowOptions.of(weapon).type or self.usual_type or "")
        rolls_to_hit = rolled and self.game.combat is not None
        applies = {
            "type": len(types) > 1,
            "pierce": damage_type is None or damage_type.armour != NO_ARMOUR,
            "ranged": rolls_to_hit,
            "uses": rolls_to_hit,
        }
        return [item for item in among if applies.get(item.key, True)]

    def check_weapon(self, options: Values) -> None:
        hits.damage_of(self.game, BlowOptions.of(options))


class FileFalls(Falls[FileWound, Tables]):
    def resolve(self, context: FileContext, target: Character, metres: int, location: str | None) -> None:
        hits.suffer(context, Threat.of_fall(self.game, target, metres, location), "fall")


class FileExposures(Exposures[FileWound, Tables]):
    def strike(self, context: FileContext, target: Character, exposure: Exposure) -> None:
        hits.suffer(context, Threat.of_strike(self.game, target, exposure), "exposure")


class FileWounds(Wounds[FileWound, Tables]):
    def fields(self) -> tuple[Field, ...]:
        return fields.wound(self.tables)

    def values(self, wound: FileWound) -> dict[str, int | str | None]:
        values: dict[str, int | str | None] = {
            "grade": wound.own_grade,
            "injury": wound.injury,
            "penalty": wound.penalty,
        }
        values["heals_in"] = format_duration(wound.heals_in)
        return {item.key: values[item.key] for item in self.fields()}

    def facts(self, wound: FileWound) -> dict[str, object]:
        return {
            "own_grade": wound.own_grade,
            "injury": wound.injury,
            "heals_in": wound.heals_in,
            "effects": wound.effects,
            "label": self.worst_severity(wound),
        }

    def penalty(self, wound: FileWound) -> int:
        return course.harm_of(self.game, wound).penalty if wound.penalty is None else wound.penalty

    def urgency(self, wound: FileWound) -> int:
        return list(self.tables.grades).index(wound.own_grade)

    def aid_urgency(self, character: Character, wound: FileWound) -> float:
        """Rank an unstable wound by how soon it would kill on average, whatever its grade."""
        if wound.state != "unstable" or wound.due_at is None:
            return self.urgency(wound)
        check = course.harm_of(self.game, wound).check
        if check is None:
            return -wound.due_at
        fatal = failing(self.game, character, wound)
        checks_survived = (1 - fatal) / fatal if fatal else math.inf
        return -(wound.due_at + checks_survived * self.tables.seconds(check.every))

    def worst_severity(self, wound: FileWound) -> str:
        own_words = shortened(wound.description, 30) if self.game.harm.is_by_hand else ""
        return own_words or harm_name(self.game, wound.own_grade, wound.injury)

    def own_look(self, wound: FileWound) -> str:
        return "" if self.looks or self.game.harm.is_by_hand else harm_name(self.game, wound.own_grade, wound.injury)

    def outlook(self, character: Character, wound: FileWound) -> Outlook:
        danger = _("check") if course.harm_of(self.game, wound).check else _("death")
        return Outlook(self.worst_severity(wound), {"unstable": danger, "stable": _("heals")}.get(wound.state, ""))

    def _graded(self, given: WoundOptions) -> tuple[str, str | None]:
        """Return the grade and the injury that the GM chose. An injury given without a grade gets its mildest grade."""
        injury = given.injury
        grades = self.tables.grades_of(injury) if injury else list(self.tables.grades)
        if not given.grade and not injury and len(grades) > 1:
            replace(self.fields()[0], required=True).parse(None)
        return given.grade or grades[0], injury

    def check_location(self, wound: FileWound) -> None:
        parts = self.tables.parts_of(wound.injury) if wound.injury else PARTS
        if self.game.anatomy.part_of(wound.location) not in parts:
            message = _("“{injury}” cannot be there ({location}). It needs one of these parts: {parts}.")
            words = message.format(
                injury=harm_name(self.game, wound.own_grade, wound.injury),
                location=self.game.anatomy.label(wound.location),
                parts=", ".join(_(PARTS[part]) for part in parts),
            )
            raise Refused(words, field="location")

    def enter(self, context: FileContext, character: Character, common: WoundDetails, options: Values) -> FileWound:
        """Add a wound from a paper sheet. A wound that is not deadly starts stable, whatever the GM said."""
        given = WoundOptions.of(options)
        wound, _rolls = course.add(context, character, *self._graded(given), given, **common)
        self.check_location(wound)
        if row := self.tables.injury(wound.injury):
            if row.severs:
                require_flesh(self.game, character, wound.location)
            hits.maim(context, character, wound)
        if wound.state == "unstable" and course.harm_of(self.game, wound).deadly:
            course.endanger(context, character, wound)
        elif wound.state == "unstable":
            wound.state = "stable"
        return wound

    def amend(
        self, context: FileContext, character: Character, wound: FileWound, state: str, options: Mapping[str, object]
    ) -> None:
        given = WoundOptions.of(options)
        injury = given.injury
        only_the_injury_changes = injury != wound.injury and given.grade == wound.own_grade
        if injury and only_the_injury_changes and wound.own_grade not in self.tables.grades_of(injury):
            given = replace(given, grade=None)
        graded = self._graded(given)
        harm = self.tables.harm(*graded)
        regraded = graded != (wound.own_grade, wound.injury)
        if state == "unstable" and not harm.deadly:
            raise Refused(_("Only a wound with a deadline or a check can be unstable."), field="state")
        wound.own_grade, wound.injury = graded
        wound.grade = wound.worst_grade = harm.like
        wound.penalty = given.signed_penalty
        wound.ends_after = []
        wound.overdue = False
        wound.heals_in, _rolls = course.roll_time(context, character, "healing", given.heals_in or harm.heals)
        if regraded:
            wound.effects = course.lasting_effects(self.game, *graded)
        if state == "unstable" and (regraded or wound.state != state):
            course.endanger(context, character, wound)

    def resurrect(self, context: FileContext, character: Character) -> None:
        if self.game.sheet.dies_without_points and not character.points:
            tracks.set_to(self.game, character, tracks.POINTS, 1)
        for wound in self.of(character, "unstable"):
            course.begin(context, character, wound)

    def base_risk(self, wound: FileWound) -> int | None:
        return (course.harm_of(self.game, wound).risk or None) if self.tables.complications else None

    def healing_period(self, character: Character, wound: FileWound) -> int:
        return max(1, wound.heals_in * 100 // self.tables.care[character.care.level].speed)

    def resolve(self, context: FileContext, character: Character, wound: FileWound) -> None:
        course.run_out(context, character, wound)

    def heal_with_the_turn(self, context: FileContext, character: Character) -> None:
        course.heal_with_the_turn(context, character)

    def danger(self, context: FileContext, character: Character, at: int) -> str | None:
        for wound in self.of(character, "unstable"):
            if wound.due_at == at and failing(self.game, character, wound):
                where = self.game.anatomy.label(wound.location)
                sure = not course.harm_of(self.game, wound).check
                form = (
                    _("the time to treat a wound runs out ({where})") if sure else _("a failed check kills ({where})")
                )
                return form.format(where=where)
        for exposure in (item for item in character.exposures if item.due_at == at):
            strike = Threat.of_strike(self.game, character, exposure)
            odds = threat_odds(strike)
            if odds.death:
                return _("the next strike can kill")
            character = replace(character, points=max(0, character.points - int(odds.mean_loss)))
            if odds.mean_loss and (protection := strike.guard(exposure.location).protection):
                character = possessions.with_wear(self.game, character, exposure.location, protection.column)
        return None


class FileFirstAid(FirstAid[FileWound, Tables]):
    fields: tuple[Field, ...] = fields.AID

    def terms(self, context: FileContext, wound: FileWound, medic: Medic) -> Terms:
        return course.aid_terms(context, wound, medic)

    def give(self, context: FileContext, patient: Character, wound: FileWound, medic: Medic) -> None:
        course.start_aid(context, patient, wound, medic)

    def end_treatment(self, context: FileContext, patient: Character) -> None:
        if patient.treatment:
            course.end_aid(context, patient, patient.treatment)


class FileNursing(Nursing[FileWound, Tables]):
    fields: tuple[Field, ...] = fields.AID

    def recovery(self, character: Character) -> int:
        return course.figure(self.game, character, self.tables.care[character.care.level].recovery)


class FileTurnOrder(TurnOrder[FileWound, Tables]):
    def initiatives(self, character: Character) -> list[int]:
        return [
            total(self.tables.amount(self.tables.initiative).terms(lambda key: self.game.sheet.value(character, key)))
        ]


class FileGame(Game[FileWound, Tables]):
    """A game that a file describes.

    The class attributes hold every field that any file may have, for the command line. An instance replaces them with
    those of its own file.
    """

    id = "FILE"
    address = ""
    is_published = False
    tables_type = Tables
    wound_type = FileWound
    event_types = EVENT_TYPES
    parts: ClassVar[tuple[type[Part], ...]] = (
        FileWords,
        FileSheet,
        FileArmour,
        FileHarm,
        FileFalls,
        FileExposures,
        FileWounds,
        FileFirstAid,
        FileNursing,
        FileTurnOrder,
    )
    odds = FileOdds()
    combat: FileCombat | None = FileCombat(CombatRules.model_construct())

    def __init__(self, base: Data | None = None, overrides: Data | None = None) -> None:
        if base and overrides:
            checks.refuse_fixed(base, overrides)
        super().__init__(base, overrides)
        tables = self.tables
        if type(self) is FileGame:
            self.title = tables.title
            self.id = FILE_PREFIX + tables.title
        self.words.points = tables.points.name.message
        self.harm.types = {key: self._damage_type(row) for key, row in tables.types.items()}
        self.harm.usual_type = next(iter(tables.types))
        self.armour.columns = {key: words.message for key, words in tables.armour.numbers.items()}
        self.care.levels = {key: row.name.message for key, row in tables.care.items()}
        harms = (*tables.grades.values(), *(row for _key, row in tables.every_injury()))
        self.aid.skill = tables.aid.test
        self.aid.fields = fields.AID if any(harm.deadly for harm in harms) else ()
        self.care.skill = tables.aid.test if tables.complications else None
        self.care.fields = fields.AID if tables.complications else ()
        self.sheet.dies_without_points = tables.points.at_zero == "dead"
        self.harm.is_by_hand = tables.wounds.when == "gm"
        self.wounds.looks = None if self.harm.is_by_hand or tables.injuries else common.LOOKS
        self.combat = FileCombat(tables.combat) if tables.combat and not self.harm.is_by_hand else None
        self.sheet.fields = fields.sheet(tables)
        self.harm.weapon_fields = fields.weapon(tables)
        self.harm.attack_fields = fields.BY_HAND if self.harm.is_by_hand else (fields.BONUS,)
        self.sheet.vital_keys = ("points",)
        self.sheet.test_keys = tuple(tables.attributes)
        self.words.rule_names = rule_names.NAMES | self._own_names()
        checks.check(self)
        check_places(self)

    @classmethod
    def read(cls, file: Data) -> Self:
        """Return the game in a file that a GM has written, or refuse the file with the faulty key and the cause."""
        return cls(reading.tables_of(file, origin="file"))

    def _damage_type(self, row: TypeRow) -> DamageType:
        kind = common.DAMAGE_TYPES.get(row.like or "", DamageType(""))
        return replace(
            kind, label=row.name.message, like=row.like, lingers=kind.lingers if self.tables.exposure else None
        )

    def _own_names(self) -> dict[str, str]:
        names: dict[str, str] = {
            f"injuries.{key.partition('.')[2]}": row.name.message for key, row in self.tables.every_injury()
        }
        names |= {f"attributes.{key}": row.name.message for key, row in self.tables.attributes.items()}
        names |= {f"types.{key}": row.name.message for key, row in self.tables.types.items()}
        names |= {f"grades.{key}": row.name.message for key, row in self.tables.grades.items()}
        names |= {f"care.{key}": row.name.message for key, row in self.tables.care.items()}
        return names

    def origin(self, key: str) -> str:
        """Return a rule's origin. A rule is attributed to the game file if the file sets any value under its key."""
        if key == "recovery":
            each = {self.origin(f"care.{level}.recovery") for level in self.care.levels}
            return next((origin for origin in ("table", "file") if origin in each), "house")
        key = _CORE_RULES.get(key, key)
        found = super().origin(key)
        return "file" if key in self._written and found != "table" else found

    @cached_property
    def _written(self) -> set[str]:
        """Return the key of every table in which the file sets a value."""
        paths = (key.split(".") for key, origin in self.tables.origins.items() if origin == "file")
        return {".".join(path[:end]) for path in paths for end in range(1, len(path))}

    @classmethod
    def wound_options(cls) -> tuple[Field, ...]:
        return (fields.GRADE, fields.INJURY, *fields.BY_HAND) if cls is FileGame else fields.BY_HAND


class _FreeformTitle:
    """A descriptor that gives the freeform game's title in the reader's language, on the class as on an instance."""

    def __get__(self, game: object, owner: type) -> str:
        return _("Freeform")


class FreeformHarm(FileHarm):
    weapon_fields = (*fields.WEAPON[:2], AMMO)
    attack_fields = fields.BY_HAND


class Freeform(FileGame):
    id = "any"
    title = _FreeformTitle()
    address = N_("Any game: you resolve a blow by your own book, then type the loss and the wound.")
    combat = None
    parts = (FreeformHarm, *FileGame.parts)

    @classmethod
    def shipped_tables(cls) -> Data:
        return reading.tables_of(reading.shipped("any"), origin="house")

"""Check a game file for inconsistencies between its tables, which the schema cannot detect."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import TypeVar

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.body import LIMBS
from sequelae.rules.fields import parse_values
from sequelae.rules.games.any_game import amounts, testing
from sequelae.rules.games.any_game.tables import NO_ARMOUR, FileRules, Tables
from sequelae.rules.raw_tables import Data, leaves, table_at
from sequelae.rules.tables import rule_refusal, with_suggestion
from sequelae.rules.vocabulary import SKILLS
from sequelae.text import fold_key

Faults = Iterator[tuple[str, str]]
"""The rule key and the cause of each fault."""
Checked = TypeVar("Checked")


def check(game: FileRules) -> None:
    """Refuse the first fault in a game's tables, naming its key."""
    tables = game.tables
    for faults in (
        _sheet_faults(tables),
        _test_faults(tables),
        _track_faults(tables),
        _care_faults(tables),
        _dice_faults(tables),
        _grade_faults(tables),
        _effect_faults(tables),
        _weapon_faults(game),
    ):
        for key, cause in faults:
            raise rule_refusal(key, cause)


def refuse_fixed(base: Data, overrides: Data) -> None:
    """Refuse house rules that change the title, add an armour number, or change the `like` key of a damage type.

    Existing armour has one value for each armour number, and the built-in complications were assigned by `like`.
    """
    for key, _value in leaves(overrides):
        path = key.split(".")
        new_number = path[:2] == ["armour", "numbers"] and not set(path[2:3]) <= set(
            table_at(base, "armour", "numbers")
        )
        if key == "title" or new_number or (path[0], path[-1]) == ("types", "like"):
            raise rule_refusal(
                key, _("sheets and wounds rest on it, so only the game file of a new campaign can set it")
            )


def _sheet_faults(tables: Tables) -> Faults:
    if not tables.title:
        yield "title", _("it is missing")
    for key, row in tables.attributes.items():
        if not row.min <= row.default <= row.max:
            yield f"attributes.{key}", _("its default must lie between its min and its max")
    if isinstance(tables.points.maximum, int) and tables.points.maximum < 1:
        yield "points.maximum", _("it must be at least {limit}").format(limit=1)
    if NO_ARMOUR in tables.armour.numbers:
        yield f"armour.numbers.{NO_ARMOUR}", _("that word is kept for damage that meets no armour")


def _test_faults(tables: Tables) -> Faults:
    tests = tables.tests
    die = amounts.die_or_pool(tests.dice)
    within_the_dice = _("it must be a result of the dice, from {low} to {high}").format(
        low=die.lowest, high=die.highest
    )
    if tests.roll == "over" and tests.target is None:
        yield "tests.target", _("a roll over needs the number to reach")
    if tests.roll == "pool" and die.count > 1:
        yield "tests.dice", _("a pool is made of one kind of die, such as d6")
    if tests.roll == "pool" and not die.gives(tests.target or 0):
        yield "tests.target", within_the_dice
    for key, roll in (("natural_success", tests.natural_success), ("natural_failure", tests.natural_failure)):
        if roll is not None and not die.gives(roll):
            yield f"tests.{key}", within_the_dice
    successes, failures = testing.natural_results(tests)
    if set(successes) & set(failures):
        yield "tests.natural_failure", _("the same roll would always succeed and always fail")


def _track_faults(tables: Tables) -> Faults:
    taken = {fold_key(key) for key in (*tables.attributes, *tables.anatomy, *SKILLS, "status", "cause", "money", "xp")}
    for key, row in tables.tracks.items():
        if fold_key(key) in taken:
            yield f"tracks.{key}", _("a sheet already uses that key: choose another, and keep this word as its name")
        if isinstance(row.maximum, int) and row.maximum < 1:
            yield f"tracks.{key}.maximum", _("it must be at least {limit}").format(limit=1)


def _care_faults(tables: Tables) -> Faults:
    first_test = next((row.test for row in tables.care.values() if row.test), None)
    for index, (key, row) in enumerate(tables.care.items()):
        if row.test and index == 0:
            yield f"care.{key}.test", _("the first level of care is everyone's, so it cannot need a doctor")
        if row.test and row.test != first_test:
            yield f"care.{key}.test", _("every level of care that has a test must have the same one")
        if row.failed_speed and not row.test:
            yield f"care.{key}.test", _("it is missing")


def _fault_if_refused(key: str, read: Callable[[Checked], object], value: Checked) -> Faults:
    """Yield a fault under that key if `read` refuses the value."""
    try:
        read(value)
    except (ValueError, Refused) as error:
        yield key, str(error).rstrip(".")


def _dice_faults(tables: Tables) -> Faults:
    for key, body in tables.bodies.items():
        yield from _fault_if_refused(f"bodies.{key}.dice", amounts.die_of, body.dice)
        die = amounts.die_of(body.dice)
        table, ranges = tables.ranges(key)
        for place, (low, high) in ranges.items():
            if not die.count <= low <= high <= die.highest:
                cause = _("it must be a lowest and a highest roll, from {low} to {high}")
                yield f"{table}.{place}", cause.format(low=die.count, high=die.highest)
    if tables.waking:
        yield from _fault_if_refused("waking.dice", amounts.die_of, tables.waking.dice)
    if tables.exposure:
        yield from _fault_if_refused("exposure.duration_dice", amounts.die_of, tables.exposure.duration_dice)
    for key, preset in tables.condition_presets.items():
        for name, duration in (("lasts", preset.lasts), ("every", preset.every)):
            if amounts.reads_as_dice(duration or ""):
                yield f"condition_presets.{key}.{name}", _("it must be a fixed time")


def _grade_faults(tables: Tables) -> Faults:
    steps = [(key, tables.amount(row.threshold)) for key, row in tables.grades.items() if row.threshold is not None]
    if tables.wounds.when == "threshold" and not steps:
        yield "grades", _("no grade has a threshold, so no hit would ever wound")
    for (_lower, low), (key, high) in pairwise(steps):
        if high.is_never_above(low):
            yield f"grades.{key}.threshold", _("it must be above that of the grade before")
    severed = {part for row in tables.sequelae.values() if row.role == "severed" for part in row.parts}
    for name, table in tables.injuries.items():
        for key, row in table.rows.items():
            if row.severs and not (row.part in LIMBS and row.part in severed):
                cause = _("it needs a limb as its part, and our sequelae of lost limbs")
                yield f"injuries.{name}.rows.{key}.severs", cause


def _effect_faults(tables: Tables) -> Faults:
    named = {f"effects.{key}": list(row) for key, row in tables.effects.items()}
    named |= {f"catalogue.prostheses.{key}": list(row.effects) for key, row in tables.catalogue.prostheses.items()}
    named |= {f"condition_presets.{key}": [*row.effects, row.resist] for key, row in tables.condition_presets.items()}
    known = (*tables.attributes, *SKILLS)
    for key, words in named.items():
        for word in words:
            if word and word not in known:
                yield key, with_suggestion(word, known, _("there is no attribute “{text}”"))
    for key in tables.effects:
        if key not in tables.sequelae:
            yield f"effects.{key}", _("there is no such sequela")


def _weapon_faults(game: FileRules) -> Faults:
    fields = {item.key: item for item in game.harm.weapon_fields}
    for name, weapon in game.tables.catalogue.weapons.items():
        key = f"catalogue.weapons.{name}"
        for option, value in weapon.options.items():
            if option not in fields:
                yield f"{key}.{option}", with_suggestion(option, fields, _("there is no such key"))
            yield from _fault_if_refused(f"{key}.{option}", fields[option].parse, value)
            if repr(fields[option].parse(value)) != repr(value):
                yield (
                    f"{key}.{option}",
                    _("it must be written like {example}").format(example=fields[option].parse(value)),
                )
        yield from _fault_if_refused(
            f"{key}.damage", game.harm.check_weapon, parse_values(game.harm.weapon_fields, weapon.options)
        )

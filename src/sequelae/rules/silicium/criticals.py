"""Tests, and critical wounds while they are unstable: their gravity, their delays and their checks."""

from typing import Any

from sequelae.rules import vitals, wounds
from sequelae.rules.clock import parse_duration
from sequelae.rules.dice import D6, D100, Roll
from sequelae.rules.game import Test
from sequelae.rules.scene import Scene
from sequelae.rules.silicium.fields import DEADLY
from sequelae.rules.silicium.tables import Critical, Tables
from sequelae.rules.state import Character

SPECIAL_EVERY = 10


def tables_of(scene: Scene) -> Tables:
    tables: Tables = scene.game.tables
    return tables


def test(scene: Scene, character: Character, purpose: str, chance: int) -> Test:
    chance = tables_of(scene).chance(chance)
    roll = scene.roll(character, purpose, D100, chance)
    return Test(roll, roll.value <= chance, special=roll.value % SPECIAL_EVERY == 0)


def happens(roll: Roll | None) -> bool:
    return roll is not None and roll.value <= (roll.target or 0)


def add(scene: Scene, character: Character, gravity: int, **values: Any) -> Critical:
    grade = tables_of(scene).grade(gravity)
    return wounds.add_wound(scene, character, Critical, grade, gravity=gravity, worst_gravity=gravity, **values)


def set_gravity(scene: Scene, wound: Critical, gravity: int) -> None:
    wound.gravity, wound.worst_gravity = gravity, max(gravity, wound.worst_gravity)
    wounds.set_grade(wound, tables_of(scene).grade(gravity))


def kills(scene: Scene, character: Character, wound: Critical) -> bool:
    """Gravity 10 is death at once, however it is reached."""
    if wound.gravity >= DEADLY and not character.dead:
        vitals.kill(scene, character, "wound", wound)
    return wound.gravity >= DEADLY


def roll_delay(scene: Scene, character: Character, wound: Critical) -> Roll:
    tables = tables_of(scene)
    roll = scene.roll(character, "delay", D6)
    wound.delay = roll.value * parse_duration(tables.row(wound.gravity).delay, tables.round_seconds)
    start_delay(scene, character, wound)
    return roll


def start_delay(scene: Scene, character: Character, wound: Critical) -> None:
    wound.due_at = scene.now + wound.delay
    wound.paused_with = wound.delay if character.treatment else None


def roll_unconscious(scene: Scene, character: Character, wound: Critical) -> Roll | None:
    if character.status != "conscious":
        return None
    return scene.roll(character, "unconscious", D100, tables_of(scene).row(wound.gravity).unconscious)


def suffer(scene: Scene, character: Character, wound: Critical, *, again: bool = False, stunned: bool = False) -> None:
    """What follows a critical that has just been taken, or that an exposure has made graver (`again`)."""
    details: dict[str, Any] = {"rule": "gravity", "gravity": wound.gravity, "again": again, "source": wound.source}
    details |= {"grade": wound.grade, "description": wound.description}
    if wound.gravity >= DEADLY:
        scene.record("critical", character, wound, seconds=None, **details)
        kills(scene, character, wound)
        return
    faint = None if stunned else roll_unconscious(scene, character, wound)
    delay = roll_delay(scene, character, wound)
    scene.record("critical", character, wound, rolls=[faint, delay], seconds=wound.delay, **details)
    if happens(faint):
        vitals.knock_out(scene, character)


def check(scene: Scene, character: Character, wound: Critical, *, gravity_changed: bool = False) -> None:
    tables, before = tables_of(scene), wound.gravity
    worsen = scene.roll(character, "worsen", D100, tables.row(before).worsen)
    if happens(worsen):
        set_gravity(scene, wound, before + 1)
    faint = death = delay = None
    if wound.gravity < DEADLY:
        faint = roll_unconscious(scene, character, wound)
        death = scene.roll(character, "death", D100, tables.row(wound.gravity).death)
    survives = wound.gravity < DEADLY and not happens(death)
    if survives and (gravity_changed or wound.gravity != before or tables.checks.always_roll_delay):
        delay = roll_delay(scene, character, wound)
    elif survives:
        start_delay(scene, character, wound)
    scene.record(
        "check",
        character,
        wound,
        rolls=[worsen, faint, death, delay],
        # That the later rolls use the new gravity is a ruling.
        rule="checks" if before < wound.gravity < DEADLY else "gravity",
        before=before,
        gravity=wound.gravity,
        seconds=wound.delay if survives else None,
    )
    if not survives:
        vitals.kill(scene, character, "wound" if wound.gravity >= DEADLY else "check", wound)
    elif happens(faint):
        vitals.knock_out(scene, character)


def paused_check(scene: Scene, character: Character, wound: Critical) -> None:
    """During first aid only the `unconscious` roll goes on."""
    wound.due_at = scene.now + wound.delay
    if faint := roll_unconscious(scene, character, wound):
        scene.record("paused-check", character, wound, rolls=[faint], rule="gravity")
        if happens(faint):
            vitals.knock_out(scene, character)

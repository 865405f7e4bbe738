"""Tests, and wounds while they cost points: the regular loss, stabilising, the surgeon and effort."""

from sequelae.rules import aid, vitals, wounds
from sequelae.rules.dice import Die
from sequelae.rules.fer_et_verbe import sheet
from sequelae.rules.fer_et_verbe.tables import Injury, Tables
from sequelae.rules.game import Terms, Test, total
from sequelae.rules.scene import Scene
from sequelae.rules.state import Character, Help


def tables_of(scene: Scene) -> Tables:
    tables: Tables = scene.game.tables
    return tables


def test(scene: Scene, character: Character, purpose: str, chance: int) -> Test:
    rules = tables_of(scene).tests
    target = max(chance, rules.always_succeeds)
    roll = scene.roll(character, purpose, Die.parse(rules.dice), target)
    return Test(roll, roll.value <= target)


def is_resting(character: Character) -> bool:
    return character.care.level == "rest" or character.status != "conscious"


def is_only_pain(wound: Injury) -> bool:
    return wound.type == "blunt" and wound.grade != "critical"


def coming_loss(tables: Tables, character: Character, wound: Injury) -> int:
    return 0 if is_only_pain(wound) and is_resting(character) else tables.grades[wound.level].loss


def start_loss(scene: Scene, wound: Injury) -> None:
    wound.due_at, wound.period = scene.now + tables_of(scene).grades[wound.level].loss_seconds, None


def reopen(scene: Scene, wound: Injury) -> None:
    """Put the loss back at its full level, keeping the healing time already served."""
    if wound.state == "stable":
        wound.served = wounds.share_served(wound, scene.now).as_integer_ratio()
    wound.state, wound.level = "unstable", wound.grade
    start_loss(scene, wound)


def stop_loss(scene: Scene, character: Character, wound: Injury, *, by_surgeon: bool = False) -> None:
    risk = scene.game.base_risk(wound)
    wound.aid_failed = False
    wounds.stabilise(scene, character, wound, risk // 2 if risk and by_surgeon else risk, wound.share_served)


def stabilising_terms(scene: Scene, character: Character, level: str) -> Terms | None:
    """None if a loss of that level gets no roll to ease."""
    if not is_resting(character) and level != "light":
        return None
    constitution = sheet.average(scene.game, character, {"re": 1, "sa": 1})
    return [("constitution", constitution), ("loss", tables_of(scene).grades[level].stabilising)]


def regular_loss(scene: Scene, character: Character, wound: Injury) -> None:
    tables, level, before = tables_of(scene), wound.level, character.points
    wound.aid_failed = False
    if is_only_pain(wound) and is_resting(character):
        scene.record("rested", character, wound, rule="rule.rest")
        stop_loss(scene, character, wound)
        return
    row = tables.grades[level]
    character.points = max(0, before - row.loss)
    rule = f"grades.{level}.loss"
    scene.record("loss", character, wound, rule=rule, loss=row.loss, before=before, after=character.points)
    if character.points == 0:
        vitals.kill(scene, character, "points", wound)
        return
    if terms := stabilising_terms(scene, character, level):
        result = test(scene, character, "stabilise", total(terms))
        lower = tables.grade_below(level) if result.success else level
        details = result.as_data()
        details |= {"terms": terms, "level": lower}
        rule = f"grades.{level}.stabilising" if is_resting(character) else "rule.stabilise_active"
        scene.record("stabilise", character, wound, rolls=[result.roll], rule=rule, **details)
        if lower == "minor":
            stop_loss(scene, character, wound)
            return
        wound.level = lower
    start_loss(scene, wound)


def aid_terms(scene: Scene, wound: Injury, help: Help) -> Terms:
    return [*aid.skill_terms(scene, help, "surgery"), ("loss", tables_of(scene).grades[wound.level].stabilising)]


def give_aid(scene: Scene, patient: Character, wound: Injury, help: Help) -> None:
    terms = aid_terms(scene, wound, help)
    result = test(scene, patient, "aid", total(terms))
    data = result.as_data() | vitals.helper_data(aid.helper_of(scene, help))
    scene.record("aid", patient, wound, rolls=[result.roll], rule="rule.aid", terms=terms, **data)
    if result.success:
        stop_loss(scene, patient, wound, by_surgeon=True)
    else:
        wound.aid_failed = True


def effort(scene: Scene, character: Character) -> None:
    scene.record("effort", character, rule="rule.effort")
    spared = tables_of(scene).thresholds.effort_spares_percent
    for wound in scene.game.wounds(character):
        nearly_healed = wound.state == "stable" and (1 - wounds.share_served(wound, scene.now)) * 100 <= spared
        if wound.state != "healed" and not wound.exposed and not nearly_healed:
            reopen(scene, wound)
            scene.record("reopened", character, wound, rule="rule.effort", level=wound.level)

"""A house rule or a ruling is never shown as the game's own."""

from fnmatch import fnmatch

import pytest

from sequelae.campaign import actions as a
from sequelae.rules.raw_tables import leaves
from tests.rules.bench import DAY, Fer, Silicium, shipped

# Whatever is not listed is a house rule. Rulings win over the patterns of printed rules.
MARKS = {
    "silicium": {
        "ruling": "tests.minimum_chance hit.gravity_at_least_one checks.always_roll_delay afflictions.scar_from "
        "healing.period_times_gravity healing.untreated_never_worsens",
        "printed": "locations.* attacks.*.armour attacks.unarmed.stunning hit.burst hit.stun_percent "
        "hit.gravity_modifiers.[hal]* hit.gravity_modifiers.trunk "
        "gravity.* aid.* conditions.* healing.days.* healing.*endurance* surgery.* "
        "turns.* to_hit.*",
    },
    "fer-et-verbe": {
        "ruling": "round_seconds sheet.default afflictions.scar_from grades.minor.up_to grades.light.up_to "
        "grades.severe.loss* thresholds.frozen_breaks_as thresholds.crushing_kills_from",
        "printed": "sheet.* blows.* fall.* exposure.duration_dice grades.minor.points grades.light.points "
        "grades.serious.loss* grades.*.days grades.[lsc]*.stabilising grades.moderate.stabilising "
        "heart.modifiers.[lsc]* heart.modifiers.minor catalogue.weapons.short-sword.* catalogue.weapons.fist.* "
        "catalogue.weapons.kick.* defence.*parry* condition_presets.underfed.* condition_presets.starving.*",
    },
}


@pytest.mark.parametrize("rules", MARKS)
def test_every_value_has_the_origin_that_the_rules_give_it(rules):
    game = shipped(rules)
    keys = [key for key, _value in leaves(game.base) if not key.startswith("origins.")]

    def marked(key):
        marks = MARKS[rules].items()
        return next((mark for mark, globs in marks if any(fnmatch(key, glob) for glob in globs.split())), "house")

    assert {key: game.origin(key) for key in keys if game.origin(key) != marked(key)} == {}


def layered(t):
    return t.do(a.AddArmour("Ada", "coat", "all", "1/1/1")).do(a.AddArmour("Ada", "vest", "all", "1/1/1"))


def operated(gravity):
    t = Silicium().do(a.AddSequela("Ada", "limp", "left-leg"))
    return t.do(a.Operate("Ada", 1, options={"skill": 99, "gravity": gravity}), "surgery=1")


@pytest.mark.parametrize(
    ("story", "kind", "origin"),
    [
        (lambda: Silicium().hit(3, "damage=1"), "hit", "printed"),
        (lambda: Silicium().hit(3, "damage=6", skill=40), "hit", "printed"),
        (lambda: Silicium().hit(3, "damage=6"), "hit", "printed"),
        (lambda: layered(Silicium()).hit(3, "damage=1"), "hit", "printed"),
        (lambda: Silicium().hit(10, "damage=1", "left-arm"), "hit", "printed"),
        (lambda: Silicium({"hit.burst": 3}).hit(3, "damage=1", burst=True), "hit", "table"),
        (lambda: Silicium().do(a.Fall("Ada", 3)), "hit", "house"),
        (lambda: Silicium().do(a.Expose("Ada", "fire", 3)), "exposed", "house"),
        (lambda: Silicium().hit(12, "damage=1", type="electric"), "heart", "house"),
        (lambda: Silicium().critical(2).aid("aid=1"), "aid", "printed"),
        (lambda: Silicium().critical(2).aid("aid=1", hygiene="bad"), "aid", "printed"),
        (lambda: Silicium().critical(2).aid("aid=1"), "complication", "ruling"),
        (lambda: Silicium().critical(2).aid("aid=100"), "worsened", "ruling"),
        (lambda: Silicium().stable(2).wait(10 * DAY), "healing", "printed"),
        (lambda: Silicium().stable(2).care("none", hygiene="bad").wait(10 * DAY), "healing", "printed"),
        (lambda: Silicium().set("Ada", points=1).wait(DAY), "recovered", "house"),
        (lambda: Silicium().critical(7, 1).wait(60, "worsen=99"), "check", "printed"),
        (lambda: Silicium().critical(7, 1).wait(60, "worsen=1"), "check", "printed"),
        (lambda: Silicium({"hit.stun_percent": 5}).hit(12, stun=True), "stun", "table"),
        (lambda: operated(9), "convalescence", "printed"),
        (lambda: operated(10), "convalescence", "ruling"),
        (lambda: Fer().hit(9), "hit", "printed"),
        (lambda: Fer().hit(9), "wounded", "ruling"),
        (lambda: Fer().hit(15), "hit", "printed"),
        (lambda: Fer().hit(31, "slashing", "left-leg", sever=True), "sequela", "house"),
        (lambda: layered(Fer()).hit(9), "hit", "printed"),
        (lambda: Fer().enter("light").wait(600), "loss", "house"),
        (lambda: Fer().enter("light").wait(600), "stabilise", "printed"),
        (lambda: Fer().active().enter("light").wait(600), "stabilise", "house"),
        (lambda: Fer().enter("severe").wait(60), "loss", "ruling"),
        (lambda: Fer().do(a.Expose("Ada", "fire", 3)), "exposed", "printed"),
        (lambda: Fer().do(a.Expose("Ada", "cold", 3)), "exposed", "house"),
        (lambda: Fer().hit(12, "electric"), "heart", "printed"),
        (lambda: Fer({"grades.moderate.enabled": True}).hit(12, "electric"), "heart", "house"),
        (lambda: Fer().do(a.RollTest("Ada", "re")), "test", "house"),
        (lambda: Fer().hit(25).aid("aid=2"), "will-wake", "house"),
    ],
)
def test_an_event_names_the_origin_of_the_rule_that_decided_it(story, kind, origin):
    assert story().event(kind).rule_origin == origin


def dodged(**sheet):
    table = Fer(**sheet).add("Bob", melee=10)
    return table.do(a.Attack(["Ada"], {"type": "blunt", "damage": 3}, "Bob", defend="dodge"), "attack=2")


@pytest.mark.parametrize(
    ("story", "kind", "marks"),
    [
        (lambda: Silicium().hit(3, "location=40 damage=1", None), "hit", []),
        (lambda: layered(Silicium()).hit(3, "damage=1"), "hit", ["[coat 1 + vest 1 (house rule)]"]),
        (lambda: Silicium().hit(3, "damage=6 confirm=99"), "hit", ["99 > 50 (house rule)"]),
        (lambda: Silicium().hit(10, "damage=1", "left-arm"), "hit", ["no critical (our ruling)"]),
        (lambda: Silicium(endurance_bonus=1).hit(3, "damage=1"), "hit", ["Endurance 4 (our ruling)"]),
        (lambda: Silicium().hit(0, "damage=6,1 confirm=1", double=True, skill=9), "hit", ["x2 (our ruling)"]),
        (lambda: Silicium(body="quadruped").hit(3, "location=40 damage=1", None), "hit", ["d100 (house rule)"]),
        (lambda: Silicium().critical(2).aid("aid=1", hygiene="bad"), "aid", ["hygiene 10 (our ruling)"]),
        (lambda: Silicium().critical(7, 1).wait(60, "worsen=99"), "check", []),
        (
            lambda: Silicium().critical(7, 1).wait(60, "worsen=1 unconscious=99 death=99"),
            "check",
            ["99 > 70 (our ruling)", "99 > 80 (our ruling)"],
        ),
        (lambda: Fer().hit(9), "hit", ["light (our ruling)"]),
        (lambda: layered(Fer()).hit(9), "hit", ["vest 1 (house rule)]", "light (our ruling)"]),
        (lambda: Fer().hit(9, location=None), "hit", ["light (our ruling)", "d100 (house rule)"]),
        (lambda: Fer({"grades.light.points": 3}).hit(9), "hit", ["light (our ruling)", "(changed by this table)"]),
        (lambda: dodged(), "defence", ["5 (house rule)"]),
        (lambda: dodged(dodge=6), "defence", []),
    ],
)
def test_only_the_term_that_is_ours_is_marked_in_a_printed_formula(story, kind, marks):
    table = story()
    event = table.event(kind)
    detail = event.describe(table.game).detail
    assert event.rule_origin == "printed"
    assert [mark for mark in marks if mark not in detail] == []
    assert sum(map(detail.count, ("house rule", "our ruling", "changed by"))) == len(marks)

"""Second doses, the sign of a penalty, and conditions that have nothing left to take."""

import pytest

from sequelae.campaign import actions as a
from tests.rules.bench import DAY, HOUR, MINUTE, Fer, Silicium


def venom(**figures):
    return a.AddCondition("Ada", "Venom", figures)


def test_a_second_dose_does_not_put_off_the_next_loss():
    table = Silicium()
    for _dose in range(3):
        table.do(venom(loses=1, every="1min")).wait(50)
    assert table.ada.points == 4


@pytest.mark.parametrize("step", [1, -1])
def test_two_doses_keep_the_stronger_of_each_figure_and_the_later_end(step):
    strong = venom(loses=4, every="1min", penalty=3, effects="melee=-2", resist="sa", virulence=-2, lasts="1h")
    weak = venom(loses=1, every="1h", penalty=1, effects="melee=-1,dodge=-1", resist="sa", no_recovery=True, lasts="2h")
    table = Fer()
    for dose in [strong, weak][::step]:
        table.do(dose)
    (condition,) = table.ada.conditions
    assert (condition.loses, condition.every, condition.penalty, condition.virulence) == (4, MINUTE, -3, -2)
    assert condition.effects == {"melee": -2, "dodge": -1}
    assert condition.no_recovery
    assert condition.ends_at == 2 * HOUR
    assert "a further dose" in table.event("condition").describe(table.game).text


def test_a_mild_dose_gives_neither_an_end_nor_a_test_to_a_condition_that_had_none():
    table = Fer().do(venom(loses=1, every="1h")).wait(5).do(venom(loses=1, every="1h", resist="sa", lasts="1min"))
    (condition,) = table.ada.conditions
    assert (condition.since, condition.ends_at, condition.resist) == (0, None, "")


@pytest.mark.parametrize(("typed", "modifier"), [("2", -2), (2, -2), ("-2", -2), ("+2", 2), (" +2", 2)])
def test_only_an_explicit_plus_makes_a_bonus(typed, modifier):
    table = Fer().do(venom(penalty=typed))
    assert table.game.sheet.penalty(table.ada) == modifier
    table = Fer({"condition_presets.drunk.penalty": str(typed).strip()}).do(a.AddCondition("Ada", "drunk"))
    assert table.game.sheet.penalty(table.ada) == modifier


def test_a_house_rule_for_a_wounds_penalty_is_taken_off():
    table = Silicium({"gravity.1.penalty": 8}).stable(1)
    assert table.game.sheet.penalty(table.ada) == -8
    table = Fer({"grades.light.penalty": 3}).enter("light")
    assert table.game.sheet.penalty(table.ada) == -3


def test_a_hopeless_test_is_not_rolled_once_no_point_is_left():
    table = Silicium(vol=30).do(venom(loses=2, every="1min", resist="vol", virulence=-30, no_recovery=True))
    table.wait(21 * DAY)
    assert table.kinds == ["waited", *["condition-loss", "resisted"] * 2, "condition-loss"]


def test_a_test_that_can_succeed_is_still_rolled_with_no_point_left():
    table = Silicium(vol=30).do(venom(loses=6, every="1min", resist="vol"))
    assert table.wait(HOUR, "resist=90,30").ada.conditions == []


def test_care_ends_with_the_last_condition_that_costs_points():
    table = Silicium().do(venom(loses=1, every="1h", lasts="1min")).care("normal", skill=60)
    assert table.wait(MINUTE).ada.care.level == "none"


def test_a_plan_for_someone_who_is_well_outlasts_a_harmless_condition():
    table = Silicium().do(a.AddCondition("Ada", "dazed")).care("normal", skill=60)
    assert table.wait(2 * DAY).ada.care.level == "normal"

import pytest

from sequelae.campaign import actions as a
from sequelae.errors import Refused
from tests.rules.bench import DAY, MINUTE, Fer, Silicium
from tests.support import facts


def test_penalties_add_up_and_effects_apply_to_tests():
    t = Silicium(dex=50).stable(1).do(a.AddCondition("Ada", "dazed")).do(a.AddCondition("Ada", "dazed"))
    t.do(a.AddCondition("Ada", "Drunk", {"penalty": -5, "effects": "dex=-10"}))
    assert t.do(a.RollTest("Ada", "dex")).target("test") == 50 - 5 - 10 - 5 - 10
    assert t.wait(9).do(a.EndCondition("Ada", "drunk")).do(a.RollTest("Ada", "dex")).target("test") == 45


def test_hunger_costs_the_games_example_and_stops_recovery():
    t = Fer().do(a.AddCondition("Ada", "underfed")).wait(5 * DAY).do(a.EndCondition("Ada", "underfed"))
    assert t.do(a.AddCondition("Ada", "starving")).wait(2 * DAY).ada.points == 50 - 11


def test_a_loss_that_has_nothing_left_to_take_cannot_make_a_wait_endless(monkeypatch):
    monkeypatch.setattr("sequelae.rules.limits.EVENTS", 100)
    t = Silicium().do(a.AddCondition("Ada", "Rot", {"loses": 6, "every": "1s"}))
    with pytest.raises(Refused, match="Wait in shorter steps"):
        t.wait(365 * DAY)


def test_a_resisted_loss_ends_with_the_first_success():
    t = Fer(sa=9).do(a.AddCondition("Ada", "Venom", {"loses": 2, "every": "1min", "resist": "SA", "virulence": -2}))
    t.wait(10 * MINUTE, "resist=8,7")
    assert (t.ada.points, t.ada.conditions, t.target("resist")) == (46, [], 7)


def test_the_last_points_kill_in_fer_et_verbe_only_and_a_wait_stops_first():
    poison = a.AddCondition("Ada", "Venom", {"loses": 30, "every": "1min"})
    t = Fer().do(poison).do(a.Advance("1h"))
    assert (t.danger.at, t.ada.points) == (2 * MINUTE, 20)
    assert facts(t.wait(1).event("died"))["label"] == "Venom"
    spared = Silicium().do(poison).do(a.Advance("1h"))
    assert (spared.danger, spared.ada.points, spared.ada.status) == (None, 0, "conscious")


def test_its_timers_stand_still_for_the_retired():
    t = Silicium().do(a.AddCondition("Ada", "dazed")).do(a.SetPresence("Ada", "retired")).wait(DAY)
    assert t.do(a.SetPresence("Ada", "in-play")).ada.conditions[0].ends_at == DAY + 9


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"loses": 1}, "how often"),
        ({"every": "1h"}, "how many points"),
        ({"loses": 1, "every": "1h", "resist": "luck"}, "no “luck”"),
        ({"effects": "endurance=-1"}, "Wounds depend on Endurance"),
        ({"lasts": "soon"}, "not a duration"),
    ],
)
def test_a_faulty_one_is_refused(values, cause):
    with pytest.raises(Refused, match=cause):
        Silicium().do(a.AddCondition("Ada", "Odd", values))

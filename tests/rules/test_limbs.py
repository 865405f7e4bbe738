"""Lost limbs, amputation and prostheses."""

import re

import pytest

from sequelae.campaign import actions as a
from sequelae.errors import Refused
from sequelae.rules import skills, wounds
from sequelae.rules.parts.harm import Blow
from sequelae.rules.terms import total
from sequelae.rules.wording.descriptions import sequela_name, sequelae_at
from tests.rules import tiny_game
from tests.rules.bench import DAY, Bench, Fer, Silicium
from tests.support import facts

SHOT = {"damage": 10, "with": "firearm"}


def maimed(bench):
    return bench.do(a.AddSequela("Ada", "severed-arm", "left-arm"))


def fitted(bench, **figures):
    return maimed(bench).do(a.FitProsthesis("Ada", 1, {"label": "Claw", **figures}))


def test_a_hit_rolled_on_a_missing_arm_lands_on_the_trunk_in_play_odds_and_words():
    t = maimed(Silicium()).do(a.AddArmour("Ada", "vest", "trunk", "20/20/20"))
    blow = Blow({"damage": 3, "with": "firearm", "skill": 0})
    assert t.game.odds.hit(t.ada, blow).mean_loss == pytest.approx(0.5 * 3.5)  # 40 % + 10 % meet the vest.
    assert "left arm: missing, so the blow lands on the trunk" in t.game.harm.explain_hit(t.ada, blow)
    t.do(a.Hit(["Ada"], SHOT), "location=25 damage=4")
    assert (facts(t.event("hit"))["location"], t.ada.points) == ("trunk", 6)


@pytest.mark.parametrize(
    "action",
    [
        a.Hit(["Ada"], {"damage": 9, "type": "slashing"}, location="left-arm"),
        a.Fall("Ada", 5, "left-arm"),
        a.Expose("Ada", "fire", 5, "left-arm"),
        a.EnterWound("Ada", "left-arm", "blunt", {"grade": "light"}),
        a.Amputate("Ada", "left-arm"),
        *(a.AddSequela("Ada", key, "left-arm") for key in ("severed-arm", "amputated-hand", "stiff-elbow")),
    ],
)
def test_a_missing_limb_cannot_be_aimed_at_wounded_or_lost_again(action):
    with pytest.raises(Refused, match="lost"):
        maimed(Fer()).do(action)


def test_what_is_lost_takes_its_sequelae_along_and_its_fire_with_it():
    t = Fer()
    for key in ("stiff-elbow", "amputated-fingers", "amputated-hand"):
        t.do(a.AddSequela("Ada", key, "left-arm"))
    assert [one.key for one in t.ada.lasting_sequelae] == ["stiff-elbow", "amputated-hand"]
    assert wounds.is_gone(t.game, t.ada, "amputated-fingers", "left-arm")
    maimed(t.do(a.Expose("Ada", "fire", 5, "left-arm", fed=True))).wait(2)
    assert ([one.key for one in t.ada.lasting_sequelae], t.ada.exposures, t.ada.points) == (["severed-arm"], [], 50)


def test_a_stump_draws_no_sequela_of_the_limb():
    t = maimed(Fer().enter("critical", "cold", "left-arm", state="stable", complication="infection"))
    t.wait(120 * DAY, "sequela=1")
    assert [one.key for one in t.ada.lasting_sequelae] == ["severed-arm", "phantom-pain"]


def test_a_lost_sword_arm_affects_the_sword_and_a_prosthesis_has_its_own_effect():
    t = Fer(sword=9).do(a.AddWeapon("Ada", "Blade", {"type": "slashing", "fixed": 4, "uses": "sword"}))
    assert total(skills.own_terms(t.game, maimed(t).ada, "sword")) == 9 - 3
    t.do(a.FitProsthesis("Ada", 1, {"label": "bras de fer"}))
    assert skills.own_terms(t.game, t.ada, "sword") == [("sword", 9), ("prostheses", -1)]


def test_in_silicium_a_critical_breaks_a_prosthesis_instead():
    t = fitted(Silicium(dex=40), protection="4/4/4").hit(6, "damage=4", "left-arm")
    assert (t.ada.points, t.game.sheet.value(t.ada, "dex")) == (3, 40)
    assert t.game.odds.hit(t.ada, Blow({"damage": 30, "with": "firearm"}, location="left-arm")).death == 0
    t.hit(30, "damage=1", "left-arm")
    assert (t.ada.points, t.ada.wounds, t.ada.status, t.game.sheet.value(t.ada, "dex")) == (0, [], "conscious", 10)
    assert t.wait(90 * DAY).ada.sequelae[0].prosthesis.broken
    assert t.game.sheet.value(t.do(a.RepairProsthesis("Ada", 1)).ada, "dex") == 40


@pytest.mark.parametrize("bench", [Silicium, Fer])
def test_a_broken_prosthesis_protects_nothing_until_it_is_repaired(bench):
    t = fitted(bench(), protection="4/4/4").do(a.BreakProsthesis("Ada", 1))
    column = next(iter(t.game.armour.columns))
    assert t.game.armour.protection(t.ada, "left-arm", column).total == 0
    t.do(a.RepairProsthesis("Ada", 1))
    assert t.game.armour.protection(t.ada, "left-arm", column).total == 4


@pytest.mark.parametrize(("damage", "cost", "broken"), [(10, 2, False), (11, 4, True), (31, 8, True)])
def test_in_fer_et_verbe_a_serious_wound_breaks_a_prosthesis_instead(damage, cost, broken):
    t = fitted(Fer()).hit(damage, location="left-arm")
    assert (t.ada.points, t.ada.wounds, t.ada.status) == (50 - cost, [], "conscious")
    assert t.ada.sequelae[0].prosthesis.broken is broken


def test_a_third_game_has_lost_limbs_and_prostheses(monkeypatch):
    tiny_game.install(monkeypatch)
    t = Bench("tiny").add("Ada", points=20).do(a.AddSequela("Ada", "severed-arm", "wing"))
    assert facts(t.do(a.Hit(["Ada"], {"force": 1}), "location=3").event("no-limb"))["location"] == "belly"
    t.do(a.FitProsthesis("Ada", 1, {"label": "Sail", "protection": "1"})).do(a.Hit(["Ada"], {"force": 5}), "location=3")
    assert (t.ada.points, t.ada.wounds, t.ada.sequelae[0].prosthesis.broken) == (15, [], True)


@pytest.mark.parametrize(("roll", "grafted"), [(41, True), (99, False)])
def test_a_graft_fits_a_prosthesis_only_if_it_succeeds(roll, grafted):
    graft = a.Operate("Ada", 1, options={"skill": 70, "gravity": 3}, prosthesis={"label": "chrome-arm"})
    t = maimed(Silicium()).do(graft, f"surgery={roll}")
    assert (t.game.anatomy.is_artificial(t.ada, "left-arm"), len(t.ada.wounds)) == (grafted, grafted)


def test_amputation_trades_the_wounds_of_a_limb_for_a_stump():
    t = Fer().enter("critical", "cold", "left-leg", state="stable").do(a.Amputate("Ada", "left-leg"), "complication=99")
    assert [(wound.state, wound.grade) for wound in t.ada.wounds] == [("healed", "critical"), ("stable", "serious")]
    assert (t.game.anatomy.missing_limbs(t.ada), t.ada.sequelae[0].key) == (["left-leg"], "amputated-leg")
    assert not t.attempt(a.Amputate("Ada", "head"))
    assert not t.enter("serious", location="left-arm").attempt(a.Amputate("Ada", "left-arm"))
    assert not t.attempt(a.FitProsthesis("Ada", 1, {"label": "hook"}))


def test_a_surgeon_takes_off_a_wounded_limb():
    t = Silicium().do(a.EnterWound("Ada", "left-leg", "slashing", {"gravity": 4}, state="stable"))
    t.do(a.Amputate("Ada", "left-leg", None, {"gravity": 3, "skill": 80}), "surgery=33 complication=99")
    assert [(wound.state, wound.worst_gravity) for wound in t.ada.wounds] == [("healed", 4), ("stable", 3)]
    assert t.game.anatomy.missing_limbs(t.ada) == ["left-leg"]


@pytest.mark.parametrize("location", ["left-wing", "tail", "right-foreleg"])
def test_no_sequela_of_a_wing_or_a_tail_speaks_of_an_arm_or_a_leg(location):
    human = (
        "arm|hand|finger|elbow|wrist|sleeve|leg|foot|toe|knee|ankle|thigh|boot|bras|main|doigt|coude|jambe|pied|genou"
    )
    entries = sequelae_at(Silicium().game, location).values()
    texts = [text for row in entries for words in (row.name, row.description) for text in (words.en, words.fr)]
    assert [text for text in texts if re.search(rf"\b({human})s?\b", text, re.IGNORECASE)] == []
    assert len({row.name.en for row in entries}) == len({row.name.fr for row in entries}) == len(entries) > 10


def test_a_foreleg_keeps_a_legs_effects_and_the_words_of_a_house_rule():
    t = Silicium().add("Dog", endurance=2, points=5, body="quadruped")
    t.do(a.AddSequela("Dog", "paralysed limb", "left-foreleg"))
    assert facts(t.event("sequela"))["effects"] == t.game.tables.effects["paralysed-leg"]
    t.do(a.ChangeRules({"sequelae.paralysed-leg.name.en": "palsy"}))
    assert sequela_name(t.game, "paralysed-leg", "", "left-foreleg") == "palsy"


@pytest.mark.parametrize(
    ("location", "lost", "wrong", "right"),
    [("left-wing", "amputated-wing", "hook", "canvas-wing"), ("tail", "amputated-tail", "wooden-leg", "leather-tail")],
)
def test_a_wing_and_a_tail_have_sequelae_and_prostheses_of_their_own(location, lost, wrong, right):
    t = Fer().add("Drake", body="winged").do(a.Amputate("Drake", location))
    (sequela,) = t["Drake"].sequelae
    assert sequela.key == lost
    assert "athletics" in sequela.effects
    assert sequela.effects.keys().isdisjoint({"archery", "riding", "crafts"})
    with pytest.raises(Refused, match="does not fit there"):
        t.do(a.FitProsthesis("Drake", 1, {"label": wrong}))
    t.do(a.FitProsthesis("Drake", 1, {"label": right}))
    assert t["Drake"].sequelae[0].prosthesis.key == right

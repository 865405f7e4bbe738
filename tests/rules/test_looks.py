"""Descriptions of wounds, against Fer et verbe's table of damage types."""

import re
from itertools import product

import pytest

from sequelae.campaign import actions as a
from sequelae.campaign.views.sheet_building import character_view
from sequelae.i18n import speaking
from sequelae.rules.wording.looks import wound_looks
from sequelae.value import replace
from tests.rules.bench import DAMAGE_TYPES, Fer, Silicium, shipped

GRADES = ("light", "serious", "severe", "critical")
CAUSES = (None, "melee", "thrown", "firearm", "grenade", "bow", "beam", "unarmed", "claws", "bite", "horns", "tail")
REACHED = re.compile(r"^(?!.*(misses|spar|short of|unharmed)).*organ")


def looks(location, kind, grade, cause=None):
    return wound_looks(shipped("fer-et-verbe"), location, kind, grade, cause)


def sheet(bench):
    return character_view(bench.game, bench.world, bench.ada)


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("slashing", ("shallow", "bleeds", "blood", "sever")),
        ("piercing", ("deeper", "blood|bleeds", "blood|bleeds", "blood")),
        ("blunt", ("pain", "sprain", "cracked|broken", "open fracture")),
        *((burn, ("outer", "middle", "innermost", "charred")) for burn in ("fire", "acid", "electric")),
        ("cold", ("numb", "chapped", "frostbite", "frozen")),
    ],
)
def test_every_phrasing_is_true_to_the_type_and_the_grade(kind, words):
    for (grade, wanted), cause in product(zip(GRADES, words, strict=True), CAUSES):
        assert all(re.search(wanted, look) for look in looks("left-arm", kind, grade, cause))


def test_every_wound_has_several_phrasings_that_fit_any_body():
    for case in product(("head", "trunk", "left-wing", "tail"), DAMAGE_TYPES, GRADES, CAUSES):
        english = looks(*case)
        with speaking("fr"):
            assert len(set(looks(*case)) - set(english)) == len(english) >= 4
        assert not re.search(r"\b(elbow|knee|hand|finger|foot|arm|leg|shoulder)s?\b", " ".join(english))
        assert case[0] in ("head", "trunk") or "organ" not in " ".join(english)
        assert case[1] == "slashing" or "sever" not in " ".join(english)


@pytest.mark.parametrize("location", ["head", "trunk"])
def test_a_point_often_reaches_organs_and_teeth_seldom(location):
    def share(kind, grade, cause):
        found = looks(location, kind, grade, cause)
        return sum(bool(REACHED.search(look)) for look in found) / len(found)

    for grade in GRADES[1:]:
        assert 0.5 < share("piercing", grade, "firearm") == share("piercing", grade, "horns") < 1
        assert 0 < share("piercing", grade, "bite") == share("piercing", grade, "claws") < 0.3
    assert share("slashing", "severe", "claws") < share("slashing", "severe", "melee") == 1


@pytest.mark.parametrize(("attack", "words"), [("firearm", "bullet|gunshot"), ("grenade", "shrapnel|fragment")])
def test_the_sheet_and_the_journal_tell_alike_what_dealt_it(attack, words):
    t = Silicium().hit(10, "damage=1", attack=attack)
    look, event = sheet(t).wounds[0].look, t.event("critical")
    assert re.search(words, look)
    assert event.describe(t.game).detail.startswith(look)
    older = replace(event, looks=replace(event.looks, dealt_by=None))
    assert older.describe(t.game).detail.startswith(tuple(looks("trunk", "piercing", "serious")))


def test_an_operation_is_no_battle_wound_and_a_burn_scar_is_heavy():
    t = Silicium().do(a.AddSequela("Ada", "burn-scar", "trunk"))
    assert "heavy, and hard to heal" in sheet(t).sequelae[0].description
    t.do(a.Operate("Ada", 1, options={"skill": 90, "gravity": 5}), "surgery=1 complication=99")
    assert re.search("surgeon|operation", sheet(t).wounds[0].look)
    assert "organ" not in sheet(t).wounds[0].look


@pytest.mark.parametrize(("location", "broken"), [("trunk", "spine"), ("head", "skull")])
def test_crushing_that_kills_breaks_the_spine_or_the_skull(location, broken):
    for t in (Fer(), Silicium()):
        t.do(a.Expose("Ada", "blunt", 40, location)).wait(3)
        assert broken in t.event("died").describe(t.game).text

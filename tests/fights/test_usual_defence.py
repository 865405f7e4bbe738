"""The usual defence, and the GM's choice of a defence after the hit."""

import pytest

from sequelae.campaign import actions, attack_preview
from sequelae.errors import Refused
from sequelae.rules.questions import Answers, DefenceNeeded
from sequelae.rules.rolling import parse_rolls
from tests.support import play

SHOT = actions.Attack(["Ada"], {"damage": 4, "with": "firearm", "skill": 50}, "Bo")


@pytest.fixture
def duel(silicium):
    sheet = {"endurance": 3, "points": 10, "i": 30, "dex": 40, "cc": 30}
    play(silicium, actions.AddCharacter("Ada", sheet | {"defence": "dodge"}))
    play(silicium, actions.AddCharacter("Bo", sheet))
    return silicium


def defences(outcome):
    return [event.defence for event in outcome.events if event.kind == "defence"]


def test_the_usual_defence_is_made_unless_it_is_overruled_or_impossible(duel):
    assert defences(play(duel, SHOT, "attack=50", "defence=40")) == ["dodge"]
    assert attack_preview(duel.views, SHOT).targets[0].odds.lands == pytest.approx(0.5 * 0.6)
    assert defences(play(duel, SHOT.amended({"defend": "none"}), "attack=50", "location=50", "damage=1")) == []
    play(duel, actions.EditCharacter("Ada", {"defence": "parry"}))
    assert defences(play(duel, SHOT, "attack=50", "location=50", "damage=1")) == []


def test_with_real_dice_the_gm_is_asked_after_the_hit(duel):
    blow = actions.Attack(["Ada"], {"damage": 4, "with": "melee", "skill": 50}, "Bo")
    answers = Answers(parse_rolls(["attack=50", "defence=30"]), ask_rolls=True, ask_decisions=True)
    with pytest.raises(DefenceNeeded) as needed:
        duel.perform(blow, answers)
    offers = [(offer.defence, offer.chance) for offer in needed.value.offers]
    assert offers == [("dodge", 0.4), ("parry", 0.3), ("none", None)]
    answers.defences[needed.value.defender] = "parry"
    assert defences(duel.perform(blow, answers)) == ["parry"]


def test_a_copy_keeps_the_usual_defence_and_a_number_is_still_a_skill(duel):
    play(duel, actions.EditCharacter("Ada", {"defence": "45"}))
    play(duel, actions.CopyCharacter("Ada", "Twin"))
    twin = duel.views.character("Twin")
    assert twin.usual_defence == "dodge"
    assert 45 in [skill.base for skill in twin.skills]
    play(duel, actions.EditCharacter("Twin", {"defence": "none"}))
    assert duel.views.character("Twin").usual_defence == ""
    with pytest.raises(Refused, match="dodge, parry"):
        play(duel, actions.EditCharacter("Twin", {"defence": "duck"}))

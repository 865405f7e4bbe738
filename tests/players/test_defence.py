"""The target's player chooses the defence once an attack has hit."""

import pytest

from sequelae.campaign import actions
from sequelae.errors import Refused
from sequelae.rules.questions import Answers
from sequelae.rules.rolling import parse_rolls
from tests.support import play
from tests.tui.driver import players_app, playing

SNIPER = actions.AddCharacter("Sniper", {"endurance": 3, "points": 5, "i": 90, "ct": 73, "npc": True, "hidden": True})


def shot(*targets, by="Ganger"):
    return actions.Attack(targets or ["Éloïse"], {"damage": 9, "with": "firearm", "skill": 73}, by)


def in_the_app(*rolls):
    return Answers(parse_rolls(rolls), ask_decisions=True)


def kinds(campaign):
    return [entry.event.kind for entry in campaign.views.journal()]


def test_the_player_is_asked_although_the_app_rolls_and_learns_no_secret(fight, gm, ana, ben):
    play(fight, SNIPER)
    gm.perform(shot(by="Sniper"), in_the_app("attack=21", "defence=39"))
    [asked] = ana.all()
    assert [(offer.defence, offer.chance) for offer in asked.roll.offers] == [("dodge", 0.4), ("none", None)]
    assert (asked.summary, asked.status) == ("Éloïse is attacked", "Éloïse to choose a defence")
    assert [secret for secret in ("Sniper", "73") if secret in repr(asked)] == []
    assert "attack" not in kinds(fight)
    with pytest.raises(Refused, match="no request"):
        ben.defend(asked.id, "none")
    with pytest.raises(Refused, match="dodge"):
        ana.defend(asked.id, "parry")
    with pytest.raises(Refused, match="not a die"):
        ana.roll(asked.id, 5)
    ana.defend(asked.id, "dodge", step=asked.roll.step)
    assert gm.carry_on()[0].outcome.entries[-1].text == "Éloïse dodges"


def test_a_miss_and_a_script_ask_nobody(fight, gm):
    assert [event.kind for event in gm.perform(shot(), in_the_app("attack=74")).events] == ["attack"]
    play(fight, actions.EditCharacter("Éloïse", {"defence": "dodge"}))
    assert gm.perform(shot(), Answers(parse_rolls(["attack=21", "defence=39"]))).entries[-1].text == "Éloïse dodges"


def test_the_choice_comes_before_the_players_own_die(fight, gm, ana):
    gm.set_switches({"own-dice": True, "real-dice": True})
    asked = gm.perform(shot(), in_the_app("attack=21"))
    ana.defend(asked.id, "dodge")
    gm.carry_on()
    roll = ana.all()[0].roll
    assert (roll.is_choice, roll.target) == (False, 40)
    with pytest.raises(Refused, match="already"):
        ana.roll(asked.id, step=asked.roll.step)
    ana.roll(asked.id, 39, step=roll.step)
    assert gm.carry_on()[0].outcome.entries[-1].text == "Éloïse dodges"


def test_the_gm_answers_for_a_player_and_a_reroll_and_a_void_keep_the_choice(fight, gm):
    earlier = play(fight, actions.EditCharacter("Noor", {"notes": "Tall"})).action_id
    asked = gm.perform(shot(), in_the_app("attack=21", "defence=39"))
    assert gm.defend_for_them(asked.id, "dodge").outcome.entries[-1].text == "Éloïse dodges"
    fight.reroll(Answers(parse_rolls(["attack=74"])))
    again = fight.reroll(Answers(parse_rolls(["attack=22", "defence=39"])))
    assert again.entries[1].text == "Éloïse dodges"
    play(fight, actions.StrikeOut(earlier))
    assert fight.views.character("Éloïse").points == 7


def test_a_player_sets_only_their_own_usual_defence_which_others_cannot_read(anas, bens):
    anas.perform(actions.EditCharacter("Éloïse", {"defence": "dodge"}))
    assert anas.views.character("Éloïse").usual_defence == "dodge"
    assert bens.views.character("Éloïse").usual_defence == ""
    for refused in (
        actions.EditCharacter("Noor", {"defence": "dodge"}),
        actions.EditCharacter("Éloïse", {"defence": 90}),
    ):
        with pytest.raises(Refused):
            anas.perform(refused)


def test_a_player_cannot_choose_for_their_target(fight, ana):
    with pytest.raises(Refused, match="Only the GM"):
        ana.propose(actions.Attack(["Noor"], attacker="Éloïse", chosen_defences=[(2, "none")]))


async def test_the_prompt_opens_by_itself_and_enter_takes_the_usual_defence(fight, gm):
    play(fight, actions.EditCharacter("Éloïse", {"defence": "dodge"}))
    gm.perform(shot(), in_the_app("attack=21", "defence=39"))
    async with playing(fight, (50, 24), players_app(fight, "ana", "Éloïse")) as table:
        table.app.main.notifier.check()
        await table.settle()
        await table.assert_dialog_fits()
        assert "Enter chooses: Dodge 40" in await table.text()
        await table.press("enter")
    assert gm.carry_on()[0].outcome.entries[-1].text == "Éloïse dodges"


def test_a_command_chooses_for_a_player(fight, gm, cli):
    asked = gm.perform(shot(), in_the_app("attack=21", "defence=39"))
    [listed] = cli(["requests", str(fight.path), "list", "--json"]).value
    assert listed["roll"]["defences"] == {"none": None, "dodge": 0.4}
    assert "Éloïse dodges" in cli(["requests", str(fight.path), "defend", str(asked.id), "dodge"]).out

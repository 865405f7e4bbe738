"""How each death is told, who dealt it, and what the memorial and the records keep."""

import pytest

import sequelae
from sequelae.campaign import actions as do
from sequelae.campaign.actions.epitaphs import WriteEpitaph
from sequelae.campaign.chronicle import Chronicle
from sequelae.errors import Refused
from sequelae.i18n import speaking
from sequelae.rules.questions import Answers
from tests.store.support import add, dice


@pytest.fixture
def run(silicium):
    add(silicium)
    silicium.perform(do.AddCharacter("Rat", {"endurance": 3, "points": 6, "npc": True}, 2))
    return silicium


def memorial(views):
    return [epitaph.text for epitaph in Chronicle(views).memorial()]


def shoot(campaign, by, target, damage, location="trunk"):
    hit = do.Hit([target], {"damage": damage, "with": "firearm"}, by, location=location)
    campaign.perform(hit, dice(damage=[1], unconscious=[100], delay=[6]))


def test_a_numbered_npc_is_in_the_memorial_and_players_read_who_killed_them(run):
    shoot(run, "Kira", "Rat 1", 40, "head")
    players = run.views.for_players()
    assert memorial(players) == ["Rat 1 dies of a mortal wound in the head, at the hands of Kira."]
    assert Chronicle(players).life(2).deeds == ["Rat 1 dies of a mortal wound in the head, at the hands of Kira"]


def test_a_late_death_names_a_killer_who_has_retired(run):
    shoot(run, "Rat 1", "Kira", 12)
    run.perform(do.SetPresence("Rat 1", "retired"))
    run.perform(do.Advance("2d", None), dice(death=[1]))
    assert memorial(run.views) == ["Kira dies of a wound that was never stabilised, at the hands of Rat 1."]


def test_players_never_read_of_a_killer_who_was_hidden(run):
    run.perform(do.AddCharacter("Vesper", {"endurance": 3, "points": 6, "npc": True, "hidden": True}))
    shoot(run, "Vesper", "Kira", 12)
    run.perform(do.Advance("2d", None), dice(death=[1]))
    assert "Vesper" in memorial(run.views)[0]
    assert memorial(run.views.for_players()) == ["Kira dies of a wound that was never stabilised."]


def test_a_reason_stays_private_for_an_npc_but_a_stated_cause_is_public(run):
    run.perform(do.CorrectCharacter("Kira", {"status": "dead"}, "Executed"))
    run.perform(do.CorrectCharacter("Rat 1", {"status": "dead"}, "Knew too much"))
    run.perform(do.CorrectCharacter("Rat 2", {"status": "dead", "cause": "Hanged"}, "A scapegoat"))
    assert memorial(run.views)[1] == "Rat 1 dies: Knew too much."
    expected = ["Kira dies: Executed.", "Rat 1 dies, by the GM's word.", "Rat 2 dies: Hanged."]
    assert memorial(run.views.for_players()) == expected


def test_an_epitaph_is_shown_until_its_character_comes_back(run):
    with pytest.raises(Refused, match="not dead"):
        run.perform(WriteEpitaph("Kira", "Too soon"))
    run.perform(do.CorrectCharacter("Kira", {"status": "dead"}, "Executed"))
    run.perform(WriteEpitaph("Kira", "She ran"))
    players = run.views.for_players()
    assert memorial(players) == ["Kira dies: Executed. “She ran”"]
    assert Chronicle(players).life(1).deeds[-1] == "Epitaph: “She ran”"
    run.perform(do.CorrectCharacter("Kira", {"status": "conscious"}, "A miracle"))
    journal = [entry.text for entry in run.views.journal()]
    assert "Kira comes back from the dead" in journal
    assert "The GM wakes Kira" not in journal
    assert memorial(run.views) == []


def test_the_new_wound_costs_the_limb_and_the_old_one_is_lost_with_it(run):
    add(run, "Noor")
    run.perform(do.AddSequela("Noor", None, location="left-arm", label="Numb fingers"))
    for _wound in range(2):
        run.perform(do.EnterWound("Kira", "left-leg", "slashing", {"gravity": 4}, state="stable"))
        run.perform(do.Advance("2h"))
    run.perform(do.Amputate("Kira", "left-leg", "Noor", {"gravity": 3, "skill": 80}), Answers({"surgery": [3]}))
    chronicle = Chronicle(run.views)
    briefs = {thread.wound.number: thread.brief for thread in chronicle.life(1).lifeline.threads}
    assert briefs[1].endswith("lost with the limb")
    assert briefs[2].endswith("limb lost after 2 hours")
    held = {record.title: record for record in chronicle.records()}
    assert held["The most scarred"].character == 1
    assert "Who saved whom" not in held


@pytest.mark.parametrize(
    ("commands", "english", "french"),
    [
        (["fall Bo 60 --location trunk"], "Bo dies of a fall.", "Bo meurt d'une chute."),
        (
            ["expose Bo --type fire --damage 40 --fed --location trunk --by Al", "advance 1h --through"],
            "Bo burns to death, at the hands of Al.",
            "Bo meurt dans les flammes",
        ),
        (
            ["expose Bo --type cold --damage 40 --location trunk", "advance 1d --through"],
            "Bo freezes to death.",
            "Bo meurt de froid.",
        ),
    ],
)
@pytest.mark.parametrize("game", ["silicium", "fer"])
def test_a_death_is_told_by_its_cause(request, game, commands, english, french):
    campaign = request.getfixturevalue(game)
    for name in ("Al", "Bo"):
        campaign.perform(do.AddCharacter(name, {"endurance": 3, "points": 6} if game == "silicium" else {"points": 6}))
    for command in commands:
        sequelae.run(campaign.path, *command.split())
    assert memorial(campaign.views) == [english]
    with speaking("fr"):
        assert memorial(campaign.views)[0].startswith(french)


def test_an_open_cut_bleeds_to_death(fer):
    fer.perform(do.AddCharacter("Bo", {"points": 1}))
    sequelae.run(fer.path, "wound", "Bo", "--location", "trunk", "--type", "slashing", "--grade", "severe")
    sequelae.run(fer.path, "advance", "1d", "--through")
    assert memorial(fer.views) == ["Bo bleeds to death."]

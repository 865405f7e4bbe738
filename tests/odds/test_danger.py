"""A whole character's danger. Each exact figure is worked out by hand, or held against play of the real rules."""

import pytest

from sequelae.campaign import Campaign, TimeDraft, actions, agenda, aid_odds, danger_of, dangers, next_patient
from sequelae.errors import Refused
from sequelae.rules import danger
from sequelae.rules.questions import Answers
from sequelae.rules.rolling import parse_rolls
from sequelae.rules.state import Medic
from tests.rules import tiny_game
from tests.support import as_player


def add(campaign, name, **values):
    sheet = {"endurance": 3, "points": 7} if campaign.game.id == "silicium" else {}
    campaign.perform(actions.AddCharacter(name, sheet | values))


def wound(campaign, name, delay=6, **values):
    rolls = parse_rolls([f"delay={delay}"] if "gravity" in values else [])
    campaign.perform(actions.EnterWound(name, "trunk", "piercing", values), Answers(rolls))


def crisis(campaign):
    draft = TimeDraft(campaign, actions.Advance("30d"))
    draft.preview()
    return draft.crisis


def test_a_critical_kills_untreated_and_the_best_ally_is_named(silicium):
    add(silicium, "Ana")
    wound(silicium, "Ana", delay=4, gravity=4)
    assert danger_of(silicium.views, "Ana").sentence == (
        "Dies if untreated, possibly in 4 h. No ally with the skill is free to give first aid."
    )
    add(silicium, "Ben", first_aid=30)
    add(silicium, "Foe", first_aid=99, npc=True)
    add(silicium, "Kessler", first_aid=75, npc=True, side="ally")
    found = danger_of(silicium.views, "Ana")
    assert found.treated.death == pytest.approx(0.296611, abs=1e-6)
    assert (found.treated_text, found.pending) == ("With Kessler (First aid 75): 30 % risk of death.", ())


def test_a_busy_helper_is_the_best_if_they_are_free_before_the_next_check(silicium):
    add(silicium, "Ben", first_aid=25)
    add(silicium, "Kessler", first_aid=75)
    for name, gravity, delay in (("Ana", 4, 4), ("Cleo", 4, 4), ("Dan", 9, 1)):
        add(silicium, name)
        wound(silicium, name, delay=delay, gravity=gravity)
    silicium.perform(actions.GiveAid("Cleo", "Kessler"))
    found = danger_of(silicium.views, "Ana")
    assert found.treated.death == pytest.approx(0.296611, abs=1e-6)
    assert found.treated_text == "With Kessler (First aid 75), who is busy for 4 min: 30 % risk of death."
    assert danger_of(silicium.views, "Dan").helper == "Ben"
    add(silicium, "Eve", first_aid=75)
    assert danger_of(silicium.views, "Ana").treated_text == "With Eve (First aid 75): 30 % risk of death."


def test_the_helper_has_the_equipment_of_the_partys_last_aid_for_the_gm_and_the_player_alike(silicium):
    add(silicium, "Kessler", first_aid=85)
    for name, npc in (("Ana", False), ("Cleo", False), ("Foe", True)):
        add(silicium, name, npc=npc)
        wound(silicium, name, delay=4, gravity=4)
    silicium.perform(actions.GiveAid("Cleo", None, {"skill": 50, "modifier": 30, "equipment": "kit"}))
    silicium.perform(actions.GiveAid("Foe", None, {"skill": 50, "equipment": "hospital"}))
    player = as_player(silicium, "ana", "Ana")
    for views in (silicium.views, player.views):  # A kit gives -10, so this is the figure for a skill of 75.
        for found in (danger_of(views, "Ana"), dangers(views)[views.character("Ana").id]):
            assert found.treated.death == pytest.approx(0.296611, abs=1e-6)
    player.close()


def test_a_busy_helper_who_cannot_fail_comes_after_the_one_check_that_falls_due(silicium):
    add(silicium, "Kessler", first_aid=200)
    for name, gravity, delay in (("Ana", 1, 1), ("Cleo", 4, 6)):
        add(silicium, name)
        wound(silicium, name, delay=delay, gravity=gravity)
    silicium.perform(actions.Advance("4h58min"))
    silicium.perform(actions.GiveAid("Cleo", "Kessler"))
    check = 0.7 * 0.1 + 0.3 * 0.2
    for skill, helper, death in ((None, "Kessler", check), (10, "Kessler", check), (190, "Doc 190", 0)):
        if skill:
            add(silicium, f"Doc {skill}", first_aid=skill)
        found = danger_of(silicium.views, "Ana", wait=True)
        assert (found.helper, found.treated.death) == (helper, pytest.approx(death, abs=0.04))


def test_plays_are_kept_until_something_happens_to_the_patient(fer):
    add(fer, "Ana", points=30)
    wound(fer, "Ana", grade="serious")
    wound(fer, "Ana", grade="light")
    first = danger_of(fer.views, "Ana").pending
    fer.perform(actions.Advance("59s"))
    assert danger_of(fer.views, "Ana").pending == first != ()
    fer.perform(actions.Advance("1s"))
    assert danger_of(fer.views, "Ana").pending != first


def test_the_remedy_is_to_wait_while_aid_cannot_be_tried_again(fer):
    add(fer, "Ana", re=3)
    add(fer, "Foe", npc=True)
    for name in ("Ana", "Foe"):
        wound(fer, name, grade="serious")

    def remedies():
        return [(harm.remedy, harm.must_wait) for harm in fer.views.character("Ana").ongoing]

    assert remedies() == [("treat", False)]
    fer.perform(actions.GiveAid("Ana", None, {"skill": 5}), Answers(parse_rolls(["aid=10"])))
    assert remedies() == [("wait", True)]
    with pytest.raises(Refused, match="Aid has failed on wound #1 of Ana"):
        next_patient(fer.views)
    assert next_patient(fer.views, fer.views.character("Foe")).name == "Foe"
    shock = actions.Hit(["Ana"], {"damage": 1, "type": "electric"}, location="trunk")
    fer.perform(shock, Answers(parse_rolls(["heart=10"])))
    assert remedies()[0] == ("revive", False)
    fer.perform(actions.GiveAid("Ana", None, {"skill": 5}), Answers(parse_rolls(["aid=10"])))
    assert remedies()[0] == ("wait", True)


@pytest.mark.parametrize(
    ("game", "sheet", "hurt", "helper"),
    [
        ("silicium", {"first_aid": 110}, {"gravity": 7, "delay": 4}, 1),
        ("fer", {"surgery": 7, "points": 14}, {"grade": "serious"}, 1),
        ("fer", {"re": 9, "sa": 9, "points": 13}, {"grade": "serious"}, None),
    ],
)
def test_the_exact_figure_is_what_play_gives(request, monkeypatch, game, sheet, hurt, helper):
    campaign = request.getfixturevalue(game)
    add(campaign, "Ana", **sheet)
    wound(campaign, "Ana", **hurt)
    with campaign.views.now() as context:
        arguments = context, context.character("Ana"), helper and Medic(helper=helper)
        exact = danger.estimate(*arguments).result
        monkeypatch.setattr(context.game.odds, "death", lambda *arguments: None)
        danger._without_simulation.cache_clear()
        danger.estimate(*arguments).pending.finish()
        played = danger.estimate(*arguments).result
    assert (exact.exact, played.exact) == (True, False)
    assert 0.05 < exact.death < 0.95
    assert played.death == pytest.approx(exact.death, abs=0.045)


def test_a_woman_on_fire_is_first_and_her_next_second_is_deadly(fer):
    for name in ("Ben", "Ana"):
        add(fer, name, points=3)
    wound(fer, "Ben", grade="serious")
    fer.perform(actions.Expose("Ana", "fire", 9, "trunk", fed=True))
    assert [found.untreated.soonest for found in dangers(fer.views).values()] == [1, 60]
    assert danger_of(fer.views, "Ana", wait=True).untreated_text == "Dies in 1 s if untreated."
    assert crisis(fer).risk_text == "If time goes on, Ana dies."


def test_two_wounds_are_played_only_when_asked_and_roll_none_of_the_campaigns_dice(silicium):
    add(silicium, "Ana")
    add(silicium, "Doc", first_aid=95)
    for _twice in range(2):
        wound(silicium, "Ana", gravity=1)
    version, first = silicium.version(), danger_of(silicium.views, "Ana")
    assert (first.untreated.death, first.treated.death) == (1, None)
    found = danger_of(silicium.views, "Ana", wait=True)
    assert "about" in found.treated_text
    assert 0.02 < found.treated.death < 0.2
    assert silicium.version() == version
    add(silicium, "Bystander")
    assert danger_of(silicium.views, "Ana") == found
    silicium.perform(actions.Advance("1h"))
    later = danger_of(silicium.views, "Ana")
    assert (later.pending, later.treated, later.untreated.soonest) == ((), found.treated, 29 * 3600)
    assert aid_odds(silicium.views, actions.GiveAid("Ana", None, {"skill": 5})).danger.pending


def test_the_roll_that_a_wait_stops_before_has_its_own_odds(silicium):
    add(silicium, "Ana")
    add(silicium, "Doc", first_aid=75)
    for _twice in range(2):
        wound(silicium, "Ana", gravity=4)
    check = 0.4 * 0.4 + 0.6 * 0.5
    assert crisis(silicium).risk.death == pytest.approx(1 - (1 - check) ** 2)
    silicium.perform(actions.GiveAid("Ana", "Doc"))
    botched = 0.3 * 0.5 + 0.7 * 0.6
    risk = crisis(silicium).risk
    assert risk.exact
    assert risk.death == pytest.approx(0.4 * (1 - (1 - check) ** 2) + 0.05 * (1 - (1 - check) * (1 - botched)))


def test_triage_takes_the_wounds_of_one_character_together(silicium):
    for name, gravities in {"Ana": [5], "Ben": [4, 4, 4]}.items():
        add(silicium, name)
        for gravity in gravities:
            wound(silicium, name, delay=3 if gravity == 5 else 1, gravity=gravity)
    assert next_patient(silicium.views).name == "Ben"


def test_a_player_gets_no_figure_that_tells_an_npcs_skill(silicium):
    add(silicium, "Ana")
    add(silicium, "Ben")
    add(silicium, "Kessler", first_aid=75, npc=True, side="ally")
    for name in ("Ana", "Ben"):
        wound(silicium, name, gravity=4)
    silicium.perform(actions.GiveAid("Ana", "Kessler"))
    with as_player(silicium) as own:
        (found,) = dangers(own.views).values()
    assert (found.treated, found.helper_skill, found.treated_text) == (None, "", "First aid is under way.")


def test_a_game_without_odds_has_danger_too(tmp_path, monkeypatch):
    tiny_game.install(monkeypatch)
    with Campaign.create(tmp_path / "tiny.sequelae", "tiny", seed=1) as campaign:
        add(campaign, "Ana", points=5, first_aid=5)
        campaign.perform(actions.EnterWound("Ana", "wing", "rending", {"depth": 3}))
        found = danger_of(campaign.views, "Ana", wait=True)
    assert (found.untreated_text, found.treated.death) == ("Dies in 5 h if untreated.", 0)


@pytest.mark.parametrize(("points", "on_time"), [(4, True), (5, False)])
def test_a_loss_that_takes_the_last_points_is_no_mere_possibility(fer, points, on_time):
    add(fer, "Ana", points=points)
    wound(fer, "Ana", grade="serious")  # It costs 4 points a minute.
    assert (danger_of(fer.views, "Ana", wait=True).untreated_text == "Dies in 1 min if untreated.") == on_time


def test_a_poison_that_takes_thousands_of_losses_to_kill_is_still_deadly(fer):
    add(fer, "Dragon", points=2500)
    fer.perform(actions.AddCondition("Dragon", "venom", {"loses": 1, "every": "1s"}))
    assert danger_of(fer.views, "Dragon", wait=True).untreated_text == "Dies in 41 min 40 s if untreated."


def test_the_agenda_names_the_roll_that_first_aid_may_prevent(silicium):
    add(silicium, "Kessler", first_aid=75)
    add(silicium, "Cleo")
    wound(silicium, "Cleo", delay=4, gravity=4)
    silicium.perform(actions.GiveAid("Cleo", "Kessler"))
    (item,) = [item for item in agenda(silicium.views) if item.kind == "wound"]
    assert item.text.startswith("Next roll, if first aid fails")

"""d100 hit locations: its odds, turns, questions and secrets. Its arithmetic is in `worked/d100.txt`."""

import icepool
import pytest

from sequelae import library
from sequelae.campaign import Campaign, actions
from sequelae.rules import aid, attacks
from sequelae.rules.games.d100 import GAME
from sequelae.rules.games.d100.sheet import damage_modifier
from sequelae.rules.questions import Answers, DecisionNeeded
from sequelae.rules.rolling import parse_rolls
from sequelae.rules.state import Care, Character

D100 = icepool.d(100)


@pytest.fixture
def ford(cli):
    script = """
        new --rules d100 --seed 1
        add Anath con=11 siz=13 endurance=40 melee=60
        add Bran str=16 siz=16 melee=70 --npc
        weapon Anath club
        weapon Bran axe
    """
    assert cli("run ford -", script).code == 0


@pytest.mark.parametrize(
    ("bulk", "dice"),
    [(5, "-d8"), (6, "-d6"), (25, "0"), (26, "d2"), (50, "d10"), (51, "d12"), (61, "2d6"), (111, "2d10 + d2")],
)
def test_the_damage_modifier(bulk, dice):
    character = Character(
        id=1, name="A", care=Care(level="rest"), body="humanoid", attributes={"str": bulk - 1, "siz": 1}
    )
    assert str(damage_modifier(GAME(), character)) == dice


def test_the_odds_of_an_attack_are_those_of_icepool(cli, ford):
    def resists(attack, endurance):
        return endurance <= 40 and (endurance <= 4, endurance) > (attack <= 7, attack)

    loses = icepool.map(lambda attack, endurance: attack <= 70 and not resists(attack, endurance), D100, D100)
    damage = icepool.d6 + 1 + icepool.d4
    odds = cli("odds ford anath --by bran --weapon axe --location head --attack-roll 30 --json").value
    major = damage.probability(">=", 10)
    assert odds["grades"]["major"] == pytest.approx(float(major))
    assert odds["grades"]["minor"] == pytest.approx(float(damage.probability("<=", 4)))
    assert odds["death"] == pytest.approx(float(major * D100.map(lambda roll: resists(30, roll)).probability(False)))
    assert odds["mean_loss"] == pytest.approx(float(damage.mean()))
    with Campaign.open(library.find("ford")) as campaign, campaign.views.now() as context:
        attack = actions.Attack(["anath"], attacker="bran", location="head")
        (target,), blow = attack.prepare(context)
        whole = attacks.odds(context.game, blow.attacker, target, blow, None)
    assert whole.hit.death == pytest.approx(float(major * loses.probability(True)))


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_serious_wound_forbids_attacks_for_so_many_turns(cli, ford, turns):
    script = f"""
        fight start --roll initiative=1,10
        hit anath --damage 4 --location left-arm --roll endurance=10 --roll reeling={turns}
        turn
    """
    assert cli("run ford -", script).code == 0
    for _turn in range(turns):
        assert "cannot attack now" in cli("attack ford bran --by anath").err
        assert cli("run ford -", "turn\nturn").code == 0
    assert cli("attack ford bran --by anath").code == 0


def test_first_aid_is_tried_once_unless_a_life_is_at_stake(cli, ford):
    cli("run ford -", "hit anath --damage 2 --location head\naid anath --skill 50 --roll aid=90")
    assert cli("aid ford anath --skill 50").code != 0
    cli("run ford -", "hit anath --damage 14 --location chest --roll endurance=20\naid anath --skill 50 --roll aid=90")
    assert "try again next round" in cli("aid ford anath --skill 50").err
    cli("advance ford 1r")
    assert "is stable" in cli("aid ford anath --skill 50 --roll aid=9").out


def test_the_gm_is_asked_about_luck_and_a_replay_keeps_each_answer(cli, ford):
    cli("hit ford bran --damage 1 --location chest")
    with Campaign.open(library.find("ford")) as campaign:
        for location, decisions in (("left-arm", [False, True]), ("head", [True])):
            hit = actions.Hit(["anath"], {"damage": "12"}, location=location)
            with pytest.raises(DecisionNeeded, match="luck point"):
                campaign.perform(hit, Answers(ask_decisions=True))
            campaign.perform(hit, Answers(parse_rolls(["endurance=10"]), decisions, ask_decisions=True))
    assert cli("void ford 6").code == 0
    sheet = cli("show ford anath --json").value
    assert [sheet["tracks"][key]["value"] for key in ("left-arm", "head", "luck")] == [-8, -4, 1]
    assert len(sheet["sequelae"]) == 1
    assert cli("show ford bran --json").value["wounds"] == []


def test_wounds_follow_a_corrected_track(cli, ford):
    cli("correct ford anath chest=0 --reason x")
    assert cli("show ford anath --json").value["wounds"][0]["grade"] == "serious"
    cli("correct ford anath chest=7 --reason x")
    assert cli("show ford anath --json").value["wounds"][0]["state"] == "healed"


def test_a_healed_stab_leaves_a_plain_scar_that_is_not_called_a_burn(cli, ford):
    script = """
        hit Anath --damage 10 --type piercing --location left-leg --roll endurance=20
        aid Anath --skill 70 --roll aid=30 --roll complication=99
        do healing Anath --skill 20 --roll healing=15
        advance 120d
    """
    assert cli("run ford -", script).code == 0
    assert "burn" not in cli("report ford --character Anath").out
    with Campaign.open(library.find("ford")) as campaign:
        anath = campaign.views.character("Anath")
        (wound,) = anath.wounds
        assert len(anath.sequelae) == 1
        assert wound.state == "healed"


@pytest.mark.parametrize(("roll", "word"), [(4, "(critical)"), (99, "(fumble)")])
def test_special_results_have_the_names_that_the_game_gives_them(cli, ford, roll, word):
    assert word in cli(f"test ford anath endurance --roll test={roll}").out


def test_nobody_is_fit_until_their_fatigue_has_gone(cli, ford):
    assert cli("correct ford anath fatigue=3 head=4 --reason test").code == 0
    assert "Fit on day 4, in 3 d" in cli("prognosis ford anath").out


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_roster_carries_the_points_of_each_location(cli, ford, tmp_path, language):
    roster = str(tmp_path / "roster.csv")
    assert cli("correct ford anath head=3 fatigue=2 luck=1 --reason test").code == 0
    assert cli("hit ford anath --damage 7 --location left-leg --roll endurance=10").code == 0
    assert cli(["--lang", language, "export", "ford", roster]).code == 0
    assert cli("new other --rules d100").code == 0
    assert cli(["import", "other", roster]).code == 0
    sheet = cli("show other anath --json").value
    values = {key: sheet["tracks"][key]["value"] for key in ("head", "left-leg", "chest", "fatigue", "luck")}
    assert values == {"head": 3, "left-leg": -2, "chest": 7, "fatigue": 2, "luck": 1}
    assert {wound["location"]: wound["grade"] for wound in sheet["wounds"]} == {"head": "minor", "left-leg": "serious"}


def test_an_old_roster_heals_no_later_wound(cli, ford, tmp_path):
    roster = str(tmp_path / "roster.csv")
    assert cli(["export", "ford", roster]).code == 0
    assert cli("correct ford anath head=3 --reason test").code == 0
    assert cli(["import", "ford", roster]).code == 0
    assert cli("show ford anath --json").value["tracks"]["head"]["value"] == 3


def test_the_journal_gives_the_points_that_luck_leaves(cli, ford):
    assert "Right arm -5 → -3" in cli("hit ford anath --damage 9 --location right-arm --luck").out


MAJOR_WOUND = "hit Anath --damage 10 --location left-leg --attack-roll 50 --roll endurance=90\n"
"""A leg of 5 points goes down to -5, and Endurance loses."""


def test_luck_that_is_spent_afterwards_leaves_all_that_a_serious_wound_does(cli, ford):
    assert cli("run ford -", f"{MAJOR_WOUND}do luck Anath").code == 0
    [sheet] = cli("show ford Anath --json").values
    assert (sheet["status"], sheet["wounds"][0]["grade"], sheet["wounds"][0]["useless"]) == (
        "conscious",
        "serious",
        True,
    )
    assert [condition["name"] for condition in sheet["conditions"]] == ["reeling"]


def test_a_wound_maims_only_once(cli, ford):
    script = "aid Anath --skill 90 --roll aid=20\nadvance 9d\ndo maim Anath --lost 1\ndo healing Anath --skill 60"
    assert cli("run ford -", f"{MAJOR_WOUND}{script} --roll healing=20").code == 0
    [sheet] = cli("show ford Anath --json").values
    assert [sequela["name"] for sequela in sheet["sequelae"]] == ["maimed"]


def test_someone_who_is_incapacitated_is_not_proposed_as_a_helper(cli, ford):
    cli("run ford -", MAJOR_WOUND.replace("endurance=90", "endurance=1"))
    with Campaign.open(library.find("ford")) as campaign, campaign.views.now() as context:
        assert context.world.characters[1].status == "conscious"
        assert [helper.name for _skill, helper in aid.skilled(context, "healing")] == ["Bran"]

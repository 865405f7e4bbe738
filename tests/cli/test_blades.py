"""Harm and stress: its words, its secrets and its odds. Its arithmetic is in `worked/blades.txt`."""

import re
from fractions import Fraction

import icepool
import pytest

from sequelae import library
from sequelae.campaign import Campaign, actions
from sequelae.campaign.house_rules.rule_names import RuleNames
from sequelae.cli import demos
from sequelae.rules.dice import Die, Pool
from sequelae.rules.games import pools
from sequelae.rules.games.blades import GAME
from sequelae.rules.questions import Answers, DecisionNeeded


@pytest.fixture
def crew(cli):
    script = "new --rules blades --seed 1\nadd Ada prowess=2 resolve=3\nadd Thug prowess=1 --npc"
    assert cli("run crew -", script).code == 0


def results(dice):
    """Return icepool's die for a pool, on which 7 is a critical."""
    if not dice:
        return icepool.d6.lowest(2)
    return icepool.d6.pool(dice).expand().map(lambda faces: 7 if faces.count(6) >= 2 else max(faces), star=False)


@pytest.mark.parametrize("dice", range(7))
def test_the_chances_of_a_pool_are_those_of_icepool(dice):
    die = results(dice)
    assert pools.chances(dice) == {result: Fraction(ways, die.denominator()) for result, ways in die.items()}


def test_the_odds_of_a_trauma_and_of_a_full_clock(cli, crew):
    cli("run crew -", "hit ada --level 2\ndo recover ada --dice 1 --roll recover=4\ncorrect ada stress=6 --reason x")
    odds = cli("odds crew ada --level 2 --resist prowess --json").value
    assert odds["tracks"]["trauma"] == pytest.approx(float(results(2).probability("<=", 3)))
    chances = cli("prognosis crew ada --json").value["cure"]["chances"]
    assert list(chances.values()) == pytest.approx([float(results(dice).probability(">=", 4)) for dice in range(5)])


@pytest.mark.parametrize(
    ("faces", "result"),
    [("1,3", "a bad outcome"), ("4,2", "a partial success"), ("6,5", "a full success"), ("6,6", "a critical success")],
)
def test_a_test_reads_as_the_game_reads_it(cli, crew, faces, result):
    cli("hit crew ada --level 2")  # It leaves two of her three dice.
    assert f"Ada rolls Resolve: {result}" in cli(f"test crew ada resolve --roll test={faces}").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hit crew ada --level 3 --ticks 2", "too few armour boxes"),
        ("do crew recover thug", "no harm to recover from"),
        ("wound crew ada --level 3", "no free slot at level 3"),
        ("downtime crew", "give a duration"),
    ],
)
def test_refusals(cli, crew, line, cause):
    cli("hit crew ada --level 3")
    assert cause in cli(line).err


def test_the_gm_is_asked_when_there_is_no_room_and_a_replay_keeps_the_answer(cli, crew):
    cli("hit crew ada --level 3")
    push = cli("do crew push thug --json").value["action"]
    hit = actions.Hit(["Ada"], {"level": 3})
    with Campaign.open(library.find("crew")) as campaign:
        with pytest.raises(DecisionNeeded):
            campaign.perform(hit, Answers(ask_decisions=True))
        campaign.perform(hit, Answers(decisions=[True]))
    assert cli(f"void crew {push}").code == 0
    assert cli("show crew ada --json").value["status"] == "dead"


def test_players_read_none_of_the_numbers_of_an_npc(cli, crew):
    script = "session start\nhit thug --by ada --level 3 --description Gored --resist prowess\ndo recover thug --dice 2"
    assert cli("run crew -", script).code == 0
    recap = cli("report crew --players").out
    assert "Ada hurts the thug: Gored." in recap
    assert not re.search("level|Stress|clock", recap)


def test_the_chronicle_names_harm_by_its_name(cli):
    assert cli(["run", "demo", str(demos.FOLDER / "the-drowned-bell.txt")]).code == 0
    story = cli("report demo --character Tallow").out
    assert "Tallow is badly hurt: Broken ankle." in story
    assert "Tallow is on the mend from “Broken ankle”." in story
    assert not re.search(r"\bbody\b|points|\(\)", story)


def test_our_own_rules_are_marked():
    keys = ("harm.slots", "healing.by_die", "rule.harm_avoided", "catalogue.weapons.knife")
    assert [GAME().origin(key) for key in keys] == ["printed", "printed", "ruling", "house"]


def test_a_sheet_says_what_harm_does_and_never_that_it_is_stable(cli, crew):
    cli("hit crew ada --level 3 --description Gutted")
    sheet = cli("show crew ada").out
    assert "needs help to act" in sheet.lower()
    assert "stable" not in sheet


def test_the_penalty_of_a_condition_is_counted_in_dice(cli, crew):
    given = cli("condition crew add Ada Drunk --penalty 1").out
    for text in (given, cli("show crew Ada").out):
        assert "-1d to actions" in text
        assert "all tests" not in text


def test_the_titles_in_the_schema_name_the_rules():
    assert RuleNames(GAME()).path("stress.pushing") == ("Stress", "cost of pushing oneself")


def test_a_huge_pool_is_cut_to_dice_that_can_be_stored_and_read_again():
    assert Die.parse(str(pools.pool(313))) == Pool(99, 6)


def test_waiting_says_what_heals_instead(cli, crew):
    cli("hit crew Ada --level 1")
    assert "Choose “Recover from harm” for Ada" in cli("downtime crew").err


def test_a_critical_is_named(cli, crew):
    assert "a critical success" in cli("hit crew Ada --level 2 --resist prowess --roll resist=6,6").out
    assert "a critical success" in cli("do crew recover Ada --dice 2 --roll recover=6,6").out

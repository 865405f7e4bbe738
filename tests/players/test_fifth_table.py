"""Fifth edition at the table: the secret of an armour class, nights in a downtime, and lists in a roster."""

from pathlib import Path

import pytest

from sequelae.campaign import Campaign, Requests, Viewer, actions
from sequelae.rules.questions import Answers, PlayerRollNeeded
from sequelae.rules.rolling import parse_rolls

SCRIPT = """new --rules fifth --seed 1
add Ada points=14 resistances=fire,cold
weapon Ada Sword --damage d8 --to-hit 4
add Orc points=15 ac=17 immunities=poison --npc
"""
ATTACK = actions.Attack(["Orc"], attacker="Ada")


@pytest.fixture
def path(cli):
    return Path(cli("run case - --json", SCRIPT).values[0]["path"])


def as_adas_player(path):
    return Campaign.open(path, author="ana", viewer=Viewer(characters=frozenset({1})))


def test_only_the_gm_reads_what_the_die_needed(path):
    with Campaign.open(path) as campaign:
        assert campaign.perform(ATTACK, Answers(parse_rolls(["attack=12"]))).events[0].needed == 13
    with as_adas_player(path) as campaign:
        [attack] = [entry.event for entry in campaign.views.journal() if entry.event.kind == "attack"]
        assert (attack.needed, attack.rolls[0].target, attack.success) == (None, None, False)
        assert Requests(campaign).preview(ATTACK).chance is None
        assert campaign.views.character(2).lists == {}


def test_a_player_is_asked_for_a_die_with_no_target(path):
    with Campaign.open(path) as campaign, pytest.raises(PlayerRollNeeded) as asked:
        campaign.perform(ATTACK, Answers(players=frozenset({1})))
    assert (asked.value.purpose, asked.value.roller, asked.value.target) == ("attack", 1, None)


def test_only_in_a_downtime_is_each_night_a_long_rest(path, cli):
    cli("run case -", "hit Ada --damage 9\ncorrect Ada exhaustion=3 --reason march\nadvance 2d\n")
    with Campaign.open(path) as campaign:
        assert campaign.views.character(1).points == 5
        campaign.perform(actions.Downtime("2d"))
    [sheet] = cli("show case Ada --json").values
    assert (sheet["points"], sheet["tracks"]["exhaustion"]["value"]) == (14, 1)


def test_a_roster_carries_the_lists(path, cli, tmp_path):
    roster = tmp_path / "roster.csv"
    cli("armour case Ada chain-mail")
    cli(f"export case {roster} --gm")
    roster.write_text(roster.read_text(encoding="utf-8").replace("cold, fire", "acid"), encoding="utf-8")
    cli(f"import case {roster}")
    [sheet] = cli("show case Ada --json").values
    assert (sheet["lists"], sheet["attributes"]["ac"]["effective"]) == ({"resistances": ["acid"]}, 16)

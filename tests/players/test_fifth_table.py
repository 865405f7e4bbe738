"""Fifth edition at the table: the secret of an armour class, nights in a downtime, and lists in a roster."""

from pathlib import Path

import pytest

from sequelae.campaign import (
    Campaign,
    Requests,
    TimeDraft,
    Viewer,
    actions,
    aid_odds,
    chance_of_test,
    dangers,
    expectations,
)
from sequelae.rules.questions import Answers, PlayerRollNeeded
from sequelae.rules.rolling import parse_rolls
from tests.tui.driver import playing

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


DYING = """add Bo points=9 str=16
item add Bo "Healer's kit" --count 3
fight start --roll initiative=20,10,1
hit Ada --damage 14
hit Ada --damage 1
"""


def test_the_gm_is_told_the_risk_of_a_save_that_comes_with_a_turn(path, cli):
    cli("run case -", DYING)
    with Campaign.open(path) as campaign:
        draft = TimeDraft(campaign, actions.NextRound())
        draft.preview()
        assert draft.crisis.risk.death == pytest.approx(1 / 20)  # With one failure, only a 1 kills.
        assert draft.table.actor.name == "Ada"


def test_striking_out_keeps_the_die_of_a_save_that_a_wait_stopped_before(path, cli):
    cli("run case -", DYING)
    [struck] = cli("hit case Orc --damage 1 --json").values
    cli("run case -", "round\nturn --through --roll death=20\n")
    cli(f"void case {struck['action']} --reason mistake")
    [sheet] = cli("show case Ada --json").values
    assert sheet["points"] == 1


def test_a_healers_kit_is_shown_as_needing_no_roll(path, cli):
    cli("run case -", DYING)
    with Campaign.open(path) as campaign:
        odds = aid_odds(campaign.views, actions.GiveAid("Ada", "Bo"))
    assert (odds.chance, odds.working, odds.danger.helper_skill) == (1, "no roll", "no roll, Healer's kit")
    with Campaign.open(path, author="bo", viewer=Viewer(characters=frozenset({1, 3}))) as campaign:
        assert Requests(campaign).preview(actions.GiveAid("Ada", "Bo")).working == "no roll"


def test_the_sheet_shows_a_score_with_its_modifier(path, cli):
    cli("run case -", DYING)
    assert "STR 16 (+3)" in cli("show case Bo").out
    assert "<b>16</b> +3" in cli("sheet case Bo").out


def test_the_earliest_death_in_a_fight_is_at_the_second_turn_of_the_dying(path, cli):
    def seconds_left():
        with Campaign.open(path) as campaign:
            return dangers(campaign.views)[1].untreated.soonest

    with Campaign.open(path) as campaign:
        campaign.perform(actions.StartFight(), Answers(parse_rolls(["initiative=20", "initiative=1"])))
    cli("run case -", "turn\nhit Ada --damage 14\n")
    assert seconds_left() == 12  # Ada has had her turn, so she saves in rounds 2 and 3, of 6 seconds each.
    cli("turn case --roll death=5")
    assert seconds_left() == 6  # She has one failure, and a 1 in round 3 would count as two more.


ONE_FAILURE = """add Bo points=10
fight start --roll initiative=10,15,5
hit Ada --damage 14
hit Ada --damage 1
"""
"""The orc acts, then Ada, who is dying with one failure, then Bo."""


def state(path):
    """Return whose turn it is, and the kinds of the last action's events with whom each is about."""
    with Campaign.open(path) as campaign:
        entries = campaign.views.journal()
        last = [(entry.event.kind, entry.event.name) for entry in entries if entry.action == entries[-1].action]
        return campaign.views.table().actor.name, last


@pytest.mark.parametrize(
    "command",
    ["hit Orc --damage 30", "correct Orc points=-15", "out Orc", "move Orc --places 2", "condition add Orc stunned"],
)
def test_a_turn_that_passes_by_itself_stops_before_a_deadly_save(path, cli, command):
    assert cli("run case -", f"{ONE_FAILURE}{command}\n").code == 0
    actor, events = state(path)
    assert (actor, events[-1]) == ("Ada", ("turn", "Ada"))
    assert ("death-save", "Ada") not in events
    with Campaign.open(path) as campaign:
        assert dangers(campaign.views)[1].untreated.soonest == 0


def test_a_fight_does_not_start_with_a_deadly_save(path, cli):
    cli("run case -", "hit Ada --damage 14\nhit Ada --damage 1\nfight start --roll initiative=20,1\n")
    assert state(path)[0] == "Ada"
    assert ("death-save", "Ada") not in state(path)[1]


@pytest.mark.parametrize(("die", "actor"), [(12, "Bo"), (20, "Ada")])
def test_a_save_is_in_the_journal_before_the_turn_that_follows_it(path, cli, die, actor):
    cli("run case -", f"{ONE_FAILURE}turn --through --roll death={die}\n")
    acting, events = state(path)
    assert (acting, events[0]) == (actor, ("death-save", "Ada"))
    assert [event for event in events if event[0] == "turn"] == [events[-1]] == [("turn", actor)]


def test_a_20_gives_no_turn_to_someone_who_is_stunned(path, cli):
    script = "fight start --roll initiative=1,15\nhit Ada --damage 14\ncondition add Ada stunned --for 3r\n"
    assert cli("run case -", f"{script}turn --roll death=20\n").code == 0
    with Campaign.open(path) as campaign:
        assert (campaign.views.table().round, campaign.views.character("Ada").points) == (2, 1)


TWO_DYING = """add Bo points=14
add Cy points=14
fight start --roll initiative=10,20,15,5
hit Ada Bo --damage 14
hit Ada --damage 1
"""
"""The orc acts, then Bo, who is dying, then Ada, who is dying with one failure, then Cy."""


def test_a_round_rolls_the_saves_in_the_order_of_turns(path, cli):
    cli("run case -", f"{TWO_DYING}round --through --roll death=12,15\n")
    assert [name for kind, name in state(path)[1] if kind == "death-save"][:2] == ["Bo", "Ada"]


def test_saves_are_rolled_in_the_order_of_turns(path, cli):
    cli("run case -", f"{TWO_DYING}turn --through --roll death=1,20\n")
    actor, events = state(path)
    assert (actor, events[:2]) == ("Ada", [("death-save", "Bo"), ("death-save", "Ada")])


@pytest.mark.parametrize("through", ["", "--through"])
def test_whoever_rolls_a_20_acts_before_the_next_save(path, cli, through):
    cli("run case -", TWO_DYING)
    assert "Stopped" not in cli(f"turn case {through} --roll death=20").out
    actor, events = state(path)
    assert actor == "Bo"
    assert [name for _kind, name in events if name != "Bo"] == []
    cli("turn case")
    assert state(path) == ("Ada", [("turn", "Ada")])


def test_striking_out_does_not_roll_the_save_that_a_turn_stopped_before(path, cli):
    cli("run case -", TWO_DYING)
    [struck] = cli("hit case Cy --damage 1 --json").values
    cli("turn case --roll death=12")
    assert state(path) == ("Ada", [("death-save", "Bo"), ("turn", "Ada")])
    cli(f"void case {struck['action']} --reason mistake")
    assert "Ada acts" not in cli("log case").out
    [sheet] = cli("show case Ada --json").values
    assert (state(path)[0], sheet["tracks"]["successes"]["value"], sheet["tracks"]["failures"]["value"]) == (
        "Ada",
        0,
        1,
    )


def test_a_test_has_a_difficulty_and_can_have_advantage(path, cli):
    cli("edit case Ada dex=14")
    with Campaign.open(path) as campaign:
        test = actions.RollTest("Ada", "dex", options={"dc": 15, "advantage": True})
        # With +2, the die needs 13. Both dice miss that 12 times in 20 each.
        assert chance_of_test(campaign.views, test) == pytest.approx(1 - (12 / 20) ** 2)
        assert campaign.perform(test, Answers(parse_rolls(["test=3,13"]))).events[0].success
        assert not campaign.perform(test, Answers(parse_rolls(["test=3,12"]))).events[0].success


@pytest.mark.parametrize(("die", "actor", "clock"), [(20, "Ada", 0), (12, "Orc", 6)])
def test_a_20_gives_its_turn_to_whoever_is_last_in_the_order(path, cli, die, actor, clock):
    cli("run case -", "fight start --roll initiative=1,15\nhit Ada --damage 14\nhit Ada --damage 1\nturn\n")
    assert state(path)[0] == "Ada"
    cli(f"turn case --through --roll death={die}")
    with Campaign.open(path) as campaign:
        assert (campaign.views.table().actor.name, campaign.views.table().clock) == (actor, clock)


def test_a_starter_weapon_is_written_with_its_wielders_bonuses(path, cli):
    cli("run case -", "add Bo points=30 level=5 str=8 dex=16\nweapon Bo dagger\nweapon Bo mace\n")
    with Campaign.open(path) as campaign:
        weapons = [weapon.options for weapon in campaign.views.character(3).weapons]
    # The proficiency of level 5 is +3. A dagger uses Dexterity, +3, and a mace Strength, -1.
    assert [(options["to_hit"], options["damage"].replace(" ", "")) for options in weapons] == [
        (6, "d4+3"),
        (2, "d6-1"),
    ]


def test_the_journal_compares_a_total_with_the_armour_class_or_the_difficulty(path, cli):
    cli("run case -", "edit Ada dex=14 str=8\nattack Orc --by Ada --roll attack=12\n")
    cli("run case -", "test Ada dex --dc 15 --roll test=13\ntest Ada str --roll test=10\n")
    log = cli("log case").out
    assert "attack: 12 on d20 · 16 against 17" in log
    assert "test 13 + 2 = 15 ≥ 15" in log
    assert "test 10 - 1 = 9 < 10" in log


async def test_the_menu_lists_an_action_whose_form_needs_a_value(path, cli):
    with Campaign.open(path) as campaign:
        async with playing(campaign) as gm:
            await gm.press(".", *"tempo", "enter")
            await gm.fill(**{"Ada.amount": "5"})
            await gm.press("enter")
    assert cli("show case Ada --json").values[0]["tracks"]["temporary"]["value"] == 5


def test_the_form_of_a_potion_says_whether_one_is_used_up(path):
    drink = actions.Do("potion", ["Ada"])
    with Campaign.open(path) as campaign:
        assert "none is used up" in expectations(campaign.views, drink)[0].text
        campaign.perform(actions.AddItem("Ada", "Healing potion", 2))
        assert expectations(campaign.views, drink)[0].text == "Ada: uses one of 2 (Healing potion)"


async def test_a_starter_weapon_has_its_wielders_bonuses_on_every_route(path, cli):
    cli("edit case Ada str=16")  # Her modifier is +3, and her proficiency at level 1 is +2.
    with Campaign.open(path) as campaign:
        async with playing(campaign) as gm:
            await gm.run("buy")
            await gm.type("Weapon")
            await gm.press("enter")
            await gm.fill(starter="long-sword")
            bought = gm.dialog.action().options
        assert (str(bought["to_hit"]), bought["damage"].replace(" ", "")) == ("5", "d8+3")
        attack = actions.Attack(["Orc"], attacker="Ada", weapon="long-sword")
        campaign.perform(attack, Answers(parse_rolls(["attack=12", "damage=1"])))
        assert campaign.views.character("Orc").points == 15 - 4


def test_the_end_of_a_fight_costs_the_dying_no_save(path, cli):
    cli("run case -", "fight start --roll initiative=10,20\nhit Ada --damage 14\nturn --roll death=12\nfight end\n")
    cli("run case -", "fight start --roll initiative=10,20\nturn --roll death=12\n")
    assert cli("show case Ada --json").values[0]["tracks"]["successes"]["value"] == 2


def test_the_sheet_counts_to_the_turn_that_brings_the_save(path, cli):
    cli("run case -", "fight start --roll initiative=20,10\nhit Ada --damage 14\n")
    assert "death save in 6 s" in cli("show case").out
    assert "00:00:06" in cli("agenda case").out


def test_a_turn_that_stops_says_that_a_save_is_due(path, cli):
    assert "It is Ada's turn: a death save is due" in cli("run case -", f"{ONE_FAILURE}out Orc\n").out

import pytest

from sequelae import i18n
from sequelae.campaign import Campaign, actions
from sequelae.tui.campaigns import CAMPAIGN_COMMANDS
from sequelae.tui.command_search import Candidate, search
from sequelae.tui.commands import Command
from sequelae.tui.flows.commands import FLOW_COMMANDS
from sequelae.tui.flows.game_actions import game_commands
from sequelae.tui.main import MAIN_COMMANDS
from sequelae.tui.shell import SHELL_COMMANDS
from sequelae.tui.tabs import TABS
from tests.support import play
from tests.tui.driver import players_app, playing
from tests.tui.palette_queries import QUERIES

GAMES = ("silicium", "fer-et-verbe", "fifth", "d100", "blades")


def found(driver, typed):
    """Return the ids of the commands that the open palette finds, the best first."""
    candidates = driver.dialog.candidates
    return [candidates[index].command.id for index in search(typed, candidates)]


async def choose(driver, typed):
    await driver.press(":", *typed, "enter")


def test_every_command_has_everyday_words_unless_it_stays_on_its_page(tmp_path):
    commands = [*FLOW_COMMANDS, *MAIN_COMMANDS, *SHELL_COMMANDS, *CAMPAIGN_COMMANDS]
    commands += [command for tab in TABS for command in tab.commands]
    for rules in GAMES:
        with Campaign.create(tmp_path / f"{rules}.sequelae", rules) as campaign:
            commands += game_commands(campaign.game.actions)
    assert {command.id for command in commands if not command.words and not command.own_page_only} == {"palette"}


@pytest.mark.parametrize("language", i18n.LANGUAGES)
async def test_everyday_words_of_both_languages_find_their_command_from_the_table(street, language):
    async with playing(street) as gm:
        await gm.press(":")
        with i18n.speaking(language):
            firsts = {typed: found(gm, typed)[:1] for typed in QUERIES}
        assert {typed: first for typed, first in firsts.items() if not set(first) & set(QUERIES[typed].split())} == {}
        assert len(gm.app.main.query("#pages > *")) == 1


def test_a_label_ranks_above_an_everyday_word_and_that_above_the_help():
    in_help = Command("other", "", "Other", "Make an invitation card", print)
    in_words = Command("guests", "", "Guests", "See who is connected", print, words="invitation")
    in_label = Command("another", "", "Old invitations", "List them", print)
    candidates = [Candidate(command) for command in (in_help, in_words, in_label)]
    assert search("INVÌT", candidates) == [2, 1, 0]
    assert search("[/]", candidates) == []


async def test_a_command_of_another_page_runs_there_on_the_only_piece_of_the_same_character(street):
    async with playing(street) as gm:
        gm.controller.select(street.views.character("Bastien").id)
        await gm.press(":", *"unequip")
        assert "→ Armour" in await gm.text()
        await gm.press("enter")
        assert gm.app.main.tab.id == "armour"
    assert [piece.worn for piece in street.views.character("Bastien").armour] == [False]
    assert [piece.worn for piece in street.views.character("Éloïse").armour] == [True]


async def test_the_user_picks_among_several_pieces_and_may_cancel(street):
    play(street, actions.AddArmour("Éloïse", "Helmet", "head", "1/1/1"))
    async with playing(street) as gm:
        await choose(gm, "unequip")
        await gm.press("escape", "t")
        await choose(gm, "unequip")
        await gm.press(*"helmet", "enter")
    worn = {piece.name: piece.worn for piece in street.views.character("Éloïse").armour}
    assert worn == {"Kevlar vest": True, "Helmet": False}


async def test_surgery_goes_to_the_sequela_or_says_that_there_is_none(street):
    play(street, actions.EnterWound("Noor", "trunk", "blunt", {"gravity": 1}), "delay=1")
    play(street, actions.AddSequela("Noor", location="head", label="Split lip"))
    async with playing(street) as gm:
        await choose(gm, "surgery")
        assert gm.message == "Éloïse has no sequela to operate on."
        await gm.press("t")
        gm.controller.select(street.views.character("Noor").id)
        await choose(gm, "chirurgie")
        assert "Surgery" in gm.dialog.heading
        assert gm.page.case.sequela.label == "Split lip"


async def test_a_topic_opens_the_rules_there_and_a_rule_is_never_picked_for_the_user(street):
    async with playing(street) as gm:
        await choose(gm, "toggle")
        assert gm.message == "Put the cursor on a rule, then choose “Flip” again."
        assert street.game.overrides == {}
        await choose(gm, "calendrier")
        assert gm.page.table == "calendar"
        await choose(gm, "currency")
        assert gm.page.rows.current.startswith("possessions.currency")


async def test_a_player_finds_only_what_a_player_may_do(street):
    async with playing(street, app=players_app(street)) as player:
        await player.press("escape", ":")
        assert {candidate.command.who for candidate in player.dialog.candidates} == {"player"}
        assert "sheet.give" in found(player, "trade")


async def test_a_game_offers_its_own_actions_everywhere_and_nothing_that_it_lacks(tmp_path):
    with Campaign.create(tmp_path / "crew.sequelae", "blades") as campaign:
        async with playing(campaign) as gm:
            await gm.press("j", ":")
            assert found(gm, "heist") == ["do.score"]
            lacking = {"armour.repair", "healing.surgery", "healing.complication", "table.spread", "topic.places"}
            assert lacking & set(found(gm, "")) == set()


async def test_surgery_finds_first_aid_in_the_game_that_rolls_it_under_that_skill(fer):
    async with playing(fer) as gm:
        await gm.press(":")
        assert found(gm, "chirurgie") == ["aid"]
        assert found(gm, "surgery") == ["aid"]

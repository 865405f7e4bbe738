"""Every action, on every kind of character, in every game, read by every reader for every viewer.

In each game, one viewer uses every reader in English and the other in French, and they swap from one game to the next.
Both also read the table, the sheets, the journal and the chapters in the other language.

CROSSING_SEEDS=0-9 plays more campaigns, and then reads every character of each with every reader in both languages.
"""

import asyncio
import os
import re
import sqlite3
from contextlib import closing
from itertools import chain

import pytest

from sequelae import i18n
from sequelae.campaign import Campaign
from sequelae.campaign.actions import ACTION_TYPES
from sequelae.campaign.chronicle import Chronicle
from sequelae.cli import demos
from sequelae.rules.events.harm import Died
from sequelae.rules.events.storage import event_types
from sequelae.rules.registry import games
from sequelae.store.journal import Selection
from sequelae.tui.app import SequelaeApp
from sequelae.tui.settings import Settings
from sequelae.tui.tabs import TABS
from tests.crossing import readers
from tests.crossing.moves import keep_a_cast, play_every_move, play_move, shuffled_moves
from tests.crossing.table import SECRET, SECRET_POINTS, SECRET_SKILL, RandomTable
from tests.tui.driver import playing

FIRST_SEED, LAST_SEED = map(int, os.environ.get("CROSSING_SEEDS", "0-0").split("-"))
IS_LONG = "CROSSING_SEEDS" in os.environ
ABOUT_ONE = ("table", "sheet", "healing")
MOST_SHEETS = 10_000 if IS_LONG else readers.MOST_SHEETS
MOST_ROUNDS = 10
GAMES = {name: name for name in games()} | {path.stem: path for path in sorted(demos.FOLDER.glob("*.toml"))}

NEW_KINDS = {"action do", "event track", "event initiative"}
NO_SURGERY = {"action surgery"}
NO_DOCTORS = {"action surgery", "action treat", "event care-lapsed", "event remedy", "event complication-grave"}
NO_HEARTS = {"event heart", "event revival"}
NO_TIMED_AID = {"action stop-aid", "event aid-stopped"}
NO_ROLLS = {"action attack", "event attack", "event defence", "action aid", "event aid", "event aid-started"}
NO_UNSTABLE_WOUNDS = {"event peril", "event survival", "event stable"}
NOT_IN_THE_RULES = {
    "silicium": {"action effort"},
    "fer-et-verbe": NO_SURGERY | NO_TIMED_AID,
    "any": {"action effort", "event recovered"} | NO_DOCTORS | NO_HEARTS | NO_TIMED_AID | NO_ROLLS | NO_UNSTABLE_WOUNDS,
    "last-shift": {"action effort", "event no-limb"} | NO_SURGERY | NO_HEARTS,
    "salt-and-iron": {"action effort"} | NO_SURGERY | NO_HEARTS,
}
"""The kinds of action and of event that each game has no rule for. Every other kind must be played."""

LEAK = re.compile(rf"{SECRET}|\b{SECRET_POINTS}\b|[a-zé] {SECRET_SKILL} [-+=]|[≤≥<>] {SECRET_SKILL}\b", re.IGNORECASE)


def declared_kinds(game):
    """List the kinds that the product declares, without those that other tests declare for themselves."""
    declared = {f"action {kind}": action_type for kind, action_type in ACTION_TYPES.items()}
    declared |= {f"event {kind}": event_type for kind, event_type in event_types(type(game)).items()}
    return {kind for kind, declaring in declared.items() if declaring.__module__.startswith("sequelae.")}


def played_kinds(table):
    query = "SELECT 'action ' || kind FROM actions UNION SELECT 'event ' || kind FROM events"
    with closing(sqlite3.connect(table.path)) as connection:
        return {kind for (kind,) in connection.execute(query)}


def play(table, game):
    """Play every move, then go on until each kind of action and event has happened."""
    wanted = declared_kinds(table.game) - NEW_KINDS - NOT_IN_THE_RULES.get(game, set())
    refused = play_every_move(table)
    later_rounds = (shuffled_moves(table) for _round in range(MOST_ROUNDS - 1))
    for moves in chain([refused], later_rounds):
        if wanted <= played_kinds(table):
            break
        for function in moves:
            play_move(table, function)
            if not IS_LONG and wanted <= played_kinds(table):
                break
    assert sorted(wanted - played_kinds(table)) == []
    keep_a_cast(table)


def deaths_without_a_cause(table):
    """List the deaths whose event lacks the fact that its kind of cause calls for."""
    with Campaign.open(table.path) as campaign:
        deaths = [entry.event for entry in campaign.views.story_entries(Selection(kinds=[Died.kind]))]
    assert deaths

    def has_its_cause(death):
        if death.cause == "gm":
            return death.reason
        if death.cause == "condition":
            return death.condition
        # The GM can also take a character's last point by hand, which no blow explains.
        by_hand = death.cause == "points" and death.wound is None and death.dealt_by is None
        return death.cause == "heart" or by_hand or death.wound or death.dealt_by

    return [death for death in deaths if not has_its_cause(death)]


def leaks(readings):
    """List the readers that gave away a planted secret, each with the words around it."""
    found = []
    for reader, result in readings:
        text = result if isinstance(result, str) else repr(result)
        if leak := LEAK.search(text):
            found.append((reader, text[max(0, leak.start() - 150) : leak.end() + 50]))
    return found


def check_the_cast_and_the_order(views):
    """Check that whoever acted in a chapter is in its cast, and that things are told in the order of the journal."""
    for chapter in Chronicle(views).chapters():
        entries = views.story_entries(Selection(session=chapter.number, downtime=chapter.downtime))
        events = [entry.event for entry in entries]
        acted = {event.by.id for event in events if event.by and event.group in ("hits", "care")}
        acted |= {event.character for event in events if event.kind in ("attack", "defence", "turn")}
        assert acted <= {actor.id for actor in chapter.cast}

        places = {entry.id: index for index, entry in enumerate(entries)}
        told = [
            [places[sentence.entry] for sentence in passage.sentences if sentence.entry] for passage in chapter.passages
        ]
        order = list(chain.from_iterable(told))
        assert order == sorted(order)


def each_kind(characters):
    """Keep one character of each kind, unless the run is a long one."""
    if IS_LONG:
        return characters
    return {(character.npc, character.hidden, character.able): character for character in characters}.values()


async def read_the_app(campaign, role):
    """Visit every page with each kind of character selected, then every list of the Archive, and return the screens."""
    screens = []
    app = SequelaeApp(Settings(), campaign, role=role)
    async with playing(None, (120, 40), app) as driver:

        async def look(place):
            await driver.rest()
            screens.append((place, await driver.text()))

        for tab in TABS:
            await driver.run(f"go.{tab.id}")
            assert driver.app.main.tab == tab
            await look(tab.id)
            for character in each_kind(driver.controller.table.characters) if tab.id in ABOUT_ONE else ():
                if character.known == "all" or tab.id == "table":
                    driver.controller.select(character.id)
                    screens.append((f"{tab.id}, on @{character.id}", await driver.text()))
        await driver.run("go.journal")
        for keys in (["down"], ["end"], ["right"], ["end"], ["right"], ["down"]):
            await driver.press(*keys)
            await driver.page.reader.wait_for_pane()
            await look(f"Archive, after {keys}")
        await driver.run("journal.context")
        await driver.press("pageup")
        await look("whole journal")
    return screens


def read_everything(campaign, role):
    """The app closes the campaign, so it reads last."""
    yield from readers.read_views(campaign, MOST_SHEETS)
    yield from readers.read_chronicle(campaign, MOST_SHEETS)
    yield from asyncio.run(read_the_app(campaign, role))


def check_as_a_player(table, own, *, in_full):
    """Check that no secret reaches the player who has the characters in `own`."""
    with closing(table.as_player(own)) as campaign:
        if in_full:
            assert leaks(read_everything(campaign, "player")) == []
            assert leaks(readers.read_shared_files(table)) == []
        else:
            assert leaks(readers.read_wording(campaign, MOST_SHEETS)) == []


def check_as_the_gm(table, *, in_full):
    """Check that the GM does read the secrets, which shows that a leak would be noticed."""
    with closing(Campaign.open(table.path)) as campaign:
        readings = read_everything(campaign, "owner") if in_full else readers.read_wording(campaign, MOST_SHEETS)
        assert {"table", "journal", "chapters"} <= dict(leaks(readings)).keys()
    if in_full:
        assert "roster" in dict(leaks(readers.read_shared_files(table, "--gm")))
        assert "log" in dict(leaks(readers.read_commands(table, MOST_SHEETS)))


@pytest.mark.parametrize("seed", range(FIRST_SEED, LAST_SEED + 1))
@pytest.mark.parametrize("game", GAMES)
def test_everything_that_is_played_can_be_read_and_no_secret_reaches_a_player(game, seed, tmp_path):
    with closing(RandomTable(tmp_path / "crossing.sequelae", GAMES[game], seed)) as table:
        play(table, game)
        assert deaths_without_a_cause(table) == []
        own = [character.id for character in table.characters() if not character.npc][-1:]
        with closing(Campaign.open(table.path)) as campaign:
            check_the_cast_and_the_order(campaign.views)
            check_the_cast_and_the_order(campaign.views.for_players())
        players_language = list(i18n.LANGUAGES)[list(GAMES).index(game) % len(i18n.LANGUAGES)]
        for language in i18n.LANGUAGES:
            i18n.set_language(language)
            check_as_a_player(table, own, in_full=IS_LONG or language == players_language)
            check_as_the_gm(table, in_full=IS_LONG or language != players_language)
        i18n.set_language("en")
        assert table.run("check") == {"ok": True, "faults": []}
        assert readers.restored_journal(table) == table.run("log")


def test_every_kind_of_action_and_event_is_played_in_some_game():
    assert set.intersection(*(NOT_IN_THE_RULES.get(game, set()) for game in GAMES)) == set()

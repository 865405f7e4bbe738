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
from sequelae.campaign.chronicle import Chronicle
from sequelae.cli import demos
from sequelae.exchange.rule_files import read_game
from sequelae.rules.events.harm import Died
from sequelae.rules.registry import games
from sequelae.store.journal import Selection
from sequelae.tui.app import SequelaeApp
from sequelae.tui.flows.week import WeekDialog
from sequelae.tui.settings import Settings
from sequelae.tui.tabs import TABS
from tests.crossing import readers
from tests.crossing.kinds import declared_kinds, wanted_kinds
from tests.crossing.moves import keep_a_cast, play_every_move, play_move, shuffled_moves
from tests.crossing.table import SECRET, SECRET_POINTS, SECRET_SKILL, RandomTable, secret_defences
from tests.tui.driver import playing

FIRST_SEED, LAST_SEED = map(int, os.environ.get("CROSSING_SEEDS", "0-0").split("-"))
IS_LONG = "CROSSING_SEEDS" in os.environ
ABOUT_ONE = ("table", "sheet", "healing")
MOST_SHEETS = 10_000 if IS_LONG else readers.MOST_SHEETS
MOST_ROUNDS = 10
GAMES = {name: name for name in games()} | {path.stem: path for path in sorted(demos.FOLDER.glob("*.toml"))}

LEAK = re.compile(rf"{SECRET}|\b{SECRET_POINTS}\b|[a-zé] {SECRET_SKILL} [-+=]|[≤≥<>] {SECRET_SKILL}\b", re.IGNORECASE)


def played_kinds(table):
    query = "SELECT 'action ' || kind FROM actions UNION SELECT 'event ' || kind FROM events"
    with closing(sqlite3.connect(table.path)) as connection:
        return {kind for (kind,) in connection.execute(query)}


def play(table, game):
    """Play every move, then go on until each kind of action and event has happened."""
    wanted = wanted_kinds(game, table.game)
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
        return death.cause == table.game.crisis.death_cause or by_hand or death.wound or death.dealt_by

    return [death for death in deaths if not has_its_cause(death)]


def leaks(readings):
    """List the readers that gave away a planted secret, each with the words around it."""
    found = []
    for reader, result in readings:
        text = result if isinstance(result, str) else repr(result)
        if leak := LEAK.search(text):
            found.append((reader, text[max(0, leak.start() - 150) : leak.end() + 50]))
    return found


def numbers_of_npcs(views, game, tracks):
    """List what a viewer reads of the tracks and the sheets of NPCs. These numbers are too small to plant."""
    npcs = [character for character in views.table().characters if character.npc]
    found = [character.name for character in npcs if character.tracks or character.attributes or character.skills]
    labels = "|".join(re.escape(track.label(game)) for track in tracks)
    track_value = re.compile(rf"\b({labels})\W{{1,3}}-?\d+ ?[→/]|PointsChange\(", re.IGNORECASE)
    entries = views.entries()
    found += [entry.text for entry in entries if entry.event.audience == "npc" and track_value.search(repr(entry))]

    # The target of an attack roll can be the armour class of whoever is attacked.
    attacks = [entry for entry in entries if entry.event.kind == "attack" and "Giant" in repr(entry)]
    for key, value in secret_defences(game).items():
        defence = re.compile(rf"({re.escape(game.sheet.label(key))} |[≥>] |target=){value}\b")
        found += [entry.text for entry in attacks if defence.search(repr(entry))]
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

        if isinstance(app.screen, WeekDialog):  # It greets a player when no fight is running.
            await look("week")
            await driver.press("enter")
        for tab in TABS:
            if not campaign.game.has(tab.needs):
                continue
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
    tracks = {shown.track for character in table.characters() for shown in character.tracks}
    with closing(table.as_player(own)) as campaign:
        assert numbers_of_npcs(campaign.views, campaign.game, tracks) == []
        if in_full:
            assert leaks(read_everything(campaign, "player")) == []
            assert leaks(readers.read_shared_files(table)) == []
        else:
            assert leaks(readers.read_wording(campaign, MOST_SHEETS)) == []


def check_as_the_gm(table, *, in_full):
    """Check that the GM does read the secrets, which shows that a leak would be noticed."""
    tracks = {shown.track for character in table.characters() for shown in character.tracks}
    with closing(Campaign.open(table.path)) as campaign:
        assert numbers_of_npcs(campaign.views, campaign.game, tracks)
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
    every_game = {name: games()[name]() if name in games() else read_game(rules) for name, rules in GAMES.items()}
    declared = set().union(*map(declared_kinds, every_game.values()))
    wanted = set().union(*(wanted_kinds(name, game) for name, game in every_game.items()))
    assert declared - wanted == set()

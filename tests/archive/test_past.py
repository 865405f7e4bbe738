from itertools import count, product

import pytest

from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign
from sequelae.errors import Refused
from sequelae.store import past, recorder
from tests.benchmarks import big_campaign
from tests.store.support import add, dice, shoot


def test_a_past_sheet_is_the_sheet_as_it_was(silicium):
    for name in ("Kira", "Noor", "Milo"):
        add(silicium, name, first_aid=60, medicine=50)
    steps = [
        lambda: (shoot(silicium, 7), silicium.perform(do.GiveAid("Kira", "Noor")), silicium.perform(do.StartFight())),
        lambda: (silicium.perform(do.SetCare("Kira", "normal", "Milo")), silicium.perform(do.Advance("1h", None))),
        lambda: (shoot(silicium, 1, "Milo"), silicium.undo(), silicium.perform(do.ChangeRules({"hit.burst": 3}))),
        lambda: silicium.perform(do.EditCharacter("Noor", {"name": "Sato"})),
        lambda: (silicium.perform(do.SetPresence("Milo", "retired")), add(silicium, "Milo")),
    ]
    tables = []
    for step in steps:
        silicium.perform(do.StartSession())
        step()
        tables.append(silicium.perform(do.EndSession()).table)
        silicium.perform(do.Advance("1s"), dice())
    assert tables[0].characters[1].treating == "Kira"
    for number, table in enumerate(tables, 1):
        assert silicium.views.table(number) == table
        for sheet in table.characters:
            assert silicium.views.character(sheet.id, number) == silicium.views.character(sheet.name, number) == sheet
    with pytest.raises(Refused, match="not there yet at the end of game session 1"):
        silicium.views.character(4, 1)


def test_a_past_sheet_reads_nobody_else(saga, monkeypatch):
    read, character_rows = set(), past.character_rows

    def spy(*arguments):
        read.update(rows := character_rows(*arguments))
        return rows

    monkeypatch.setattr(past, "character_rows", spy)
    assert saga.views.character(3, 1).points == 6
    assert read == {("characters", 3), ("weapons", 1)}


def test_the_last_change_of_each_shape_gives_what_a_whole_replay_does(saga):
    saga.perform(do.EditArmour("Kira", "Vest", {"worn": True}))
    shoot(saga, 1)
    saga.undo()
    saga.perform(do.RemoveGear("armour", "Kira", "Vest"))
    last = shoot(saga, 2).action_id
    saga.undo()
    with saga.views.now() as context:
        connection = context.loader.connection
        for action, character in product(range(1, last + 1), (1, 2, 3)):
            assert past.character_rows(connection, action, character) == recorder.replay(connection, action, character)


def test_a_long_life_does_not_make_a_past_sheet_dearer(silicium):
    add(silicium, points=99)
    costs = []
    for hits in (3, 30):
        last = [shoot(silicium, 1) for _hit in range(hits)][-1].action_id
        with silicium.views.now() as context:
            steps, driver = count(), context.loader.connection.connection.driver_connection
            driver.set_progress_handler(lambda steps=steps: next(steps) < 0, 1)
            past.character_rows(context.loader.connection, last, 1)
            driver.set_progress_handler(None, 1)
        costs.append(next(steps))
    assert costs[1] < 1.3 * costs[0]


def test_a_scars_story_goes_back_to_the_blow_and_the_armour_worn_then(saga):
    story = saga.views.story(1, sequela=1)
    assert (story.attacker, story.weapon, story.carers) == ("Ganger", "Heavy pistol", ["Noor"])
    assert [piece.name for piece in story.armour] == ["Vest"]
    assert [(roll.purpose, roll.value) for roll in story.blow.event.rolls] == [("location", 40), ("damage", 2)]
    steps = [entry.event.kind for entry in story.entries]
    assert steps[:3] == ["hit", "critical", "aid-started"]
    assert steps[-3:] == ["healing", "healed", "sequela"]


def test_hiding_an_npc_takes_nothing_from_the_players_past(saga):
    saga.perform(do.EditCharacter("Ganger", {"hidden": True}))
    public = saga.views.for_players()
    story = public.story(1, sequela=1)
    assert (story.attacker, story.weapon) == ("Ganger", "Heavy pistol")
    assert public.character(3, 1).known == "words"
    with pytest.raises(Refused, match="Nobody"):
        public.character(3)


def test_the_departed_are_paged_with_how_they_ended(saga):
    ganger, noor = saga.views.cast(gone=True)
    assert (ganger.ending.text, noor.ending.text) == ("Ganger dies of a mortal wound", "Noor retires")
    assert saga.views.cast(gone=True, limit=1) == [ganger]
    assert saga.views.cast(gone=True, before=3) == saga.views.cast(gone=True, name="NÖ") == [noor]
    assert [fate.character.name for fate in saga.views.cast(gone=False)] == ["Kira"]


def test_the_benchmarks_campaign_is_sound(tmp_path, monkeypatch):
    monkeypatch.setattr(big_campaign, "MOOKS", 1)
    big_campaign.generate(tmp_path / "big.sequelae", 3)
    with Campaign.open(tmp_path / "big.sequelae") as campaign:
        assert (campaign.check(), len(campaign.views.retired())) == ([], 3)

"""Requests that are under way survive an upgrade, and a damaged one is named.

`requests-2.sequelae` was made by the release of format 2. Ana's pistol shot at the ganger has hit (10) his trunk (40)
and awaits its damage die, Noor has been asked for a test of Initiative, and Ben's choice of care waits for the GM.
"""

import json

import pytest

from sequelae.campaign import FORMAT_VERSION, Campaign, Requests, Talk, Unsound, rebuild, tables_of
from sequelae.errors import Refused
from sequelae.store import requests
from sequelae.store.models import SwitchRow, session_on
from tests.store.formats.make import kept
from tests.store.support import sql


@pytest.fixture
def upgraded(tmp_path):
    with Campaign.open(kept("requests-{}", 2, tmp_path), author="gm") as campaign:
        yield campaign


def test_the_requests_switches_and_talk_of_format_2_are_read(upgraded):
    gm = Requests(upgraded)
    shot, test, care = gm.all()
    assert (shot.player, shot.state, shot.last_die) == ("ana", "rolling", "location 40: trunk")
    assert (shot.roll.roller, shot.roll.about, shot.roll.purpose, shot.roll.step) == ("Éloïse", "Ganger", "damage", 2)
    assert [entry.event.kind for entry in shot.roll.story] == ["attack"]
    assert (test.begun, test.roll.roller, test.roll.target) == (True, "Noor", 35)
    assert (care.player, care.state, care.begun, care.roll) == ("ben", "waiting", False, None)
    assert gm.switches()["own-dice"]
    assert [message.text for message in Talk(upgraded).messages(9)] == ["Roll up"]


def test_a_shot_that_format_2_left_in_mid_roll_is_finished_with_its_dice(upgraded):
    outcome = Requests(upgraded).roll_for_them(1, 2, rest=True).outcome
    assert outcome.events[0].rolls[0].value == 10
    ganger = upgraded.views.character("Ganger")
    assert ganger.points == 0  # He had 5 and loses 6 - Endurance 2 + 2. The point beyond 0 makes a wound.
    assert [wound.location for wound in ganger.wounds] == ["trunk"]


def test_a_request_that_is_saved_again_keeps_all_that_format_2_stored(upgraded):
    def stored():
        rows = sql(upgraded.path, "SELECT answers, roll FROM requests")
        return [(json.loads(answers), roll and json.loads(roll)) for answers, roll in rows]

    before = stored()
    with upgraded.storage.file.writing() as connection:
        loaded = requests.latest(connection, None)
        connection.exec_driver_sql("DELETE FROM requests")
        for request in loaded:
            requests.save(connection, request)
    assert len(before) == 3
    for answers, roll in before:  # Format 3 adds these keys, with their defaults.
        for die in answers.get("cast", ()):
            die.update(position=None, by_gm=False)
        for _character, rolled in answers.get("rolled", ()):
            rolled.update(faces=[])
        if roll:
            for rolled in (each for event in roll["story"] for each in event["rolls"]):
                rolled.update(faces=[])
            roll.update(given_by_gm=False, offers=[])
    assert stored() == before


def test_a_damaged_request_is_refused_by_name(upgraded):
    sql(upgraded.path, "UPDATE requests SET roll = json_set(roll, '$.roller', 'Noor') WHERE id = 2")
    with pytest.raises(Refused, match=r"is damaged \(AskedRoll: .*roller"):
        Requests(upgraded).all()


@pytest.mark.parametrize("forged", [{"answers": {}}, {"answers": {"rolled": 3}}, {"roll": None}, {"roll": {}}])
def test_an_export_with_a_request_that_could_not_go_on_is_refused(upgraded, tmp_path, forged):
    tables = tables_of(upgraded)
    tables["requests"][1] |= forged
    with pytest.raises(Unsound, match="request 2 is not valid"):
        rebuild(tmp_path / "forged.sequelae", tables, FORMAT_VERSION)


def test_what_a_session_writes_is_lost_with_its_transaction(silicium):
    def write_then_refuse():
        with silicium.storage.file.writing() as connection:
            with session_on(connection) as session:
                session.add(SwitchRow(name="attack", enabled=True))
            assert requests.read_switches(connection) == {"attack": True}
            raise Refused("Too late.")

    with pytest.raises(Refused, match="Too late"):
        write_then_refuse()
    assert sql(silicium.path, "SELECT * FROM switches") == []

"""Whispers keep their recipient, and a line of talk can be deleted."""

import pytest

from sequelae.campaign import Campaign, Invitations, Talk, actions, rebuild, tables_of
from sequelae.campaign.files.transfer import FORMAT_VERSION
from sequelae.errors import Refused
from sequelae.rules.clock import DAY
from tests.players.test_screens import PHONE, notice
from tests.support import play
from tests.tui.driver import players_app, playing


def read_by(campaign):
    return [message.text for message in Talk(campaign).messages(50)]


async def test_the_recipient_stays_until_it_is_changed_whoever_speaks_meanwhile(fight, anas, bens):
    async with playing(fight) as gm:
        await gm.press("M")
        assert "Everyone at the table will read this." in await gm.text()
        await gm.press(*"One", "tab", "right", "enter")
        Talk(bens).whisper_to_gm("Psst")
        for _line in range(12):
            Talk(bens).say("Chatter")
        await gm.notice()
        await gm.press("M")
        assert "Whisper: only ana will read this." in await gm.text()
        await gm.assert_dialog_fits()
        await gm.press(*"Two", "enter")
        await gm.press("M", *"Three", "tab", "left", "enter")
        await gm.press("M", *"Four", "enter")
    assert [text for text in read_by(anas) if text != "Chatter"] == ["One", "Two", "Three", "Four"]
    assert [text for text in read_by(bens) if text != "Chatter"] == ["Psst", "Three", "Four"]


def test_deleting_a_whisper_changes_neither_the_recipient_nor_the_numbering(fight, anas):
    talk = Talk(anas)
    first = talk.whisper_to_gm("Oops")
    talk.delete(first.id)
    assert talk.current_whisper() == "ana"
    assert talk.whisper_to_gm("Better").id > first.id


async def test_a_whisper_to_a_revoked_guest_is_refused_rather_than_said_aloud(fight, bens):
    async with playing(fight) as gm:
        await gm.press("M", *"One", "tab", "right", "enter")
        Invitations(fight).revoke("ana")
        await gm.press("M", *"Two", "enter")
        assert "No guest is called" in await gm.text()
    assert read_by(bens) == []


def test_only_its_sender_or_the_gm_deletes_a_line(fight, cli, anas, bens, tmp_path):
    aloud = Talk(anas).say("Aloud")
    whispered = Talk(anas).whisper_to_gm("Whispered")
    kept = Talk(bens).say("Kept")
    with pytest.raises(Refused, match="Only its sender or the GM"):
        Talk(bens).delete(aloud.id)
    with pytest.raises(Refused, match="There is no line"):
        Talk(bens).delete(whispered.id)
    Talk(anas).delete(aloud.id)
    assert cli(["unsay", str(fight.path), str(whispered.id), "--json"]).value["text"] == "Whispered"
    for number in (whispered.id, 99, "x", "9" * 30):
        assert cli(["unsay", str(fight.path), str(number)]).code == 2
    assert cli(["talk", str(fight.path)]).out == f"#{kept.id} ben: Kept\n"
    tables = tables_of(fight)
    assert "Whispered" not in repr(tables)
    rebuild(tmp_path / "copy.sequelae", tables, FORMAT_VERSION)
    with Campaign.open(tmp_path / "copy.sequelae") as copy:
        assert read_by(copy) == ["Kept"]


async def test_a_player_deletes_their_line_on_a_phone_and_it_leaves_other_screens(fight, anas, bens):
    async with playing(fight) as gm:
        Talk(anas).say("Blurted")
        await notice(gm)
        assert gm.message == "ana: Blurted"
        Talk(fight).say("Hush")
        async with playing(fight, PHONE, players_app(fight, "ana", "Éloïse")) as ana:
            await ana.press("M")
            await ana.assert_dialog_fits()
            await ana.press("ctrl+z", "enter", "y")
            assert "Blurted" not in await ana.text()
        assert read_by(bens) == ["Hush"]
        await notice(gm)
        assert "Blurted" not in await gm.text()


async def test_undo_just_after_a_line_asks_which_is_meant(fight):
    play(fight, actions.Downtime("30d"))
    async with playing(fight) as gm:
        await gm.press("M", *"One", "enter", "M", *"Two", "enter", "u", "u", "enter")
        assert "The last action is:" in await gm.text()
        await gm.press("d")
        assert (read_by(fight), fight.views.table().clock // DAY) == (["One"], 30)
        await gm.press("u", "a")
        assert (read_by(fight), fight.views.table().clock // DAY) == (["One"], 0)
        await gm.press("M", *"Three", "enter", "N", "u")
        assert gm.message.startswith("Undone")

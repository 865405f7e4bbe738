"""A note outlives the app that it was being typed in."""

import signal
import sys

import asyncssh
import pytest

from sequelae.campaign import Invitations, actions
from sequelae.tui.app import SequelaeApp
from sequelae.tui.settings import Settings
from sequelae.tui.unsent import UnsentForm, UnsentNotes
from tests.support import as_player, facts, play
from tests.terminal import Terminal
from tests.tui.driver import playing


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
async def test_a_gms_note_is_back_after_a_kill_and_still_secret(street, home):
    with Terminal([sys.executable, "-m", "sequelae", "play", str(street.path)]) as terminal:
        terminal.wait_for("Éloïse")
        terminal.send("m\t \x1b[ZThe butler\t")
        terminal.wait_for("The butler")
        terminal.send("\x1b")
        terminal.wait_for("not saved")
        terminal.process.send_signal(signal.SIGKILL)
    assert [path.stat().st_mode & 0o077 for path in home.glob("settings.unsent/*")] == [0]
    async with playing(street) as gm:
        assert gm.message.endswith("open it again: Note")
        await gm.press("m", *" did it", "enter")
        assert facts(street.views.latest(1)[-1].event)["text"] == "The butler did it"
        assert "butler" not in street.views.for_players().latest(1)[-1].text
        assert gm.controller.unsent.all() == []


async def test_a_players_note_comes_back_under_what_was_saved_meanwhile_until_discarded(street, tmp_path):
    def app():
        return SequelaeApp(Settings(path=tmp_path / "ana.json"), as_player(street, "ana", "Noor"), role="player")

    async with playing(None, app=app()) as ana:
        await ana.press("s", "e", *"Owes", "enter", *"me")
    play(street, actions.EditCharacter("Noor", {"notes": "From the GM"}))
    async with playing(None, app=app()) as ana:
        await ana.press(":", *"unfinished", "enter")
        assert "Owes" in await ana.text()
        await ana.press("escape", "s", "e", "!")
        assert ana.dialog["notes"] == "From the GM\n\nOwes\nme!"
        await ana.press("escape", "y", "e")
        assert ana.dialog["notes"] == "From the GM"


def test_it_goes_with_a_guests_invitation(street):
    invitations = Invitations(street)
    key = asyncssh.generate_private_key("ssh-ed25519").export_public_key().decode()
    unsent = UnsentNotes(invitations.settings_path(invitations.invite("ana", key, gm=True, characters=[])), street.path)
    unsent.keep(UnsentForm("Note", {"text": "Hello"}, {"text": ""}))
    assert unsent.all()
    invitations.revoke("ana")
    assert unsent.all() == []


def test_it_is_one_users_in_one_campaign_and_a_damaged_file_is_ignored(tmp_path):
    def unsent(user, campaign):
        return UnsentNotes(tmp_path / f"{user}.json", tmp_path / campaign)

    unsent("ana", "neon").keep(UnsentForm("Note", {"text": "Hello"}, {"text": ""}))
    found = [len(unsent(*whose).all()) for whose in (("ana", "neon"), ("ben", "neon"), ("ana", "iron"))]
    assert found == [1, 0, 0]
    next(tmp_path.glob("ana.unsent/*")).write_text("[1, 2")
    assert unsent("ana", "neon").find("Note") is None

import pytest
from textual import events

from sequelae import i18n
from sequelae.campaign import Invitations, Serving, is_passphrase
from tests.ssh.conftest import fingerprint
from tests.tui.driver import playing


async def paste(driver, text):
    await driver.app.on_event(events.Paste(text))
    await driver.settle()


async def test_a_gm_invites_changes_and_revokes(street, keys):
    invitations = Invitations(street)
    async with playing(street) as driver:
        await driver.press("G")
        assert "Nobody is invited yet" in await driver.text()
        await driver.press("i", *"Ana", "tab", "right", "tab", "tab", "tab", "tab")
        await paste(driver, (keys / "ana.pub").read_text())
        assert fingerprint(keys / "ana.pub") in await driver.text()
        await driver.press("enter", "n", "escape")
        ana = invitations.find("ana")
        assert (ana.gm, invitations.character_names(ana)) == (False, ["Éloïse"])

        await driver.press("i", *"ana", "enter")
        assert "Ana is already invited" in await driver.text()
        await driver.press("escape", "y", "enter", "tab", "space", "enter")
        changed = invitations.find("ana")
        assert (changed.gm, changed.characters, changed.keys) == (True, (), ana.keys)
        await driver.press("x", "y")
        assert invitations.all() == []

        await driver.press(
            "i", *"ben", "shift+tab", "shift+tab", "right", "enter", "n", "a", *"table.example", "enter", "enter"
        )
        message, first = driver.app.clipboard, invitations.find("ben").passphrase
        assert ("ssh -p 2222 ben@table.example" in message, is_passphrase(message.split()[-1], first)) == (True, True)
        await driver.press("escape", "m")
        assert message.split()[-1] not in await driver.text()
        await driver.press("escape", "p", "y", "enter")
        assert is_passphrase(driver.app.clipboard.split()[-1], invitations.find("ben").passphrase)
        assert invitations.find("ben").passphrase != first


@pytest.mark.parametrize("bracketed", [True, False])
async def test_a_private_key_is_neither_shown_nor_kept(street, keys, home, bracketed):
    lines = (keys / "stranger").read_text().splitlines()
    async with playing(street) as driver:
        await driver.press("G", "i", "shift+tab")
        if bracketed:
            await paste(driver, "\n".join(lines))
        else:
            await driver.press(*lines[0], "enter", *lines[1][:30])
        await driver.press("enter")
        shown = await driver.text()
    assert "That is a private key" in shown
    assert lines[1][:12] not in shown
    assert list(home.glob("ssh/*/guests/*")) == []


async def test_it_shows_who_is_connected_and_fits_in_french(party):
    i18n.set_language("fr")
    with Invitations(party).servers.announcing() as announce:
        announce(Serving("table.example", 2222, "SHA256:x", ["ben"]))
        async with playing(party) as driver:
            await driver.press("G")
            shown = await driver.text()
            assert ["ben" in line for line in shown.splitlines() if "en ligne" in line] == [True]
            assert "ssh -p 2222 nom@table.example" in shown
            await driver.assert_dialog_fits()
            await driver.press("i")
            await driver.assert_dialog_fits()

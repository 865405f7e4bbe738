import asyncio
import math
import re
import sys
from pathlib import Path

import asyncssh
import pytest

from sequelae.campaign import Invitations, Serving, add_keys, is_passphrase, network_address
from sequelae.campaign.access import credentials
from sequelae.errors import Refused
from sequelae.hosting import limits
from sequelae.hosting.seats import GuessChecker, origin_of
from tests.ssh.conftest import fingerprint
from tests.ssh.table import Server, assert_dismissed, refused
from tests.terminal import Terminal


def invite(cli, line):
    return cli(f"invite neon.sequelae {line} --json").value


def test_a_passphrase_is_strong_forgiving_and_kept_only_as_a_salted_hash(street, cli, home):
    assert math.prod(len(set(letters)) for letters in credentials.WORD) ** credentials.WORDS >= 2**64
    made = invite(cli, "eve --passphrase")["passphrase"]
    saved = Invitations(street).find("eve").passphrase
    assert re.fullmatch(r"([a-z]{5}-){3}[a-z]{5}", made)
    assert is_passphrase(f" {made.upper().replace('-', ' ', 1).replace('-', '–', 1).replace('-', '')}.", saved)
    assert [is_passphrase(*pair) for pair in [(made[:-1], saved), (saved, saved), ("", "")]] == [False] * 3
    assert credentials.hashed(made) != saved
    kept = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert made.encode() not in kept
    listed = cli("guests neon.sequelae --json")
    assert (listed.value[0]["has_passphrase"], saved[-64:] in listed.out) == (True, False)
    assert invite(cli, "eve --character noor")["passphrase"] is None
    assert Invitations(street).find("eve").passphrase == saved


def test_the_message_is_in_the_guests_language_with_the_best_known_address(street, cli, home):
    first = invite(cli, "Ève --passphrase --lang fr")
    assert f"ssh -p 2222 eve@{network_address()}\n" in first["message"]
    assert fingerprint(home / "ssh/host_key") in first["message"]
    again = cli("invite neon.sequelae eve --passphrase --lang en")
    assert ("Your passphrase" in again.out, "old passphrase no longer works" in again.out) == (True, True)
    invite(cli, "eve --lang fr")
    with Invitations(street).servers.announcing() as announce:
        announce(Serving("192.0.2.7", 2300, "SHA256:x"))
    for option, line in {
        "": "2300 eve@192.0.2.7",
        "--address table.example": "2300 eve@table.example",
        "--address [2001:db8::1]:22": "22 eve@2001:db8::1",
        " ": "22 eve@2001:db8::1",
        "--address ''": "2300 eve@192.0.2.7",
    }.items():
        message = invite(cli, f"eve {option}")["message"]
        assert f"tapez :\n\nssh -p {line}\n" in message


@pytest.mark.parametrize("change", ["--passphrase", "--gm --key {key}", "--no-passphrase --key {key}"])
def test_what_came_in_by_a_passphrase_goes_with_it(street, cli, keys, change):
    invitations, made = Invitations(street), invite(cli, "eve --passphrase")["passphrase"]
    own = invitations.own_keys_path(invitations.find("eve"))
    add_keys(own, (keys / "stranger.pub").read_text())
    assert invite(cli, "eve --character noor")["keys"] == [fingerprint(keys / "stranger.pub")]
    assert "A GM needs a public key" in cli("invite neon.sequelae eve --gm").err
    invite(cli, f"eve {change.format(key=keys / 'ana.pub')}")
    add_keys(own, (keys / "stranger.pub").read_text())  # From a connection that is about to be cut.
    assert fingerprint(keys / "stranger.pub") not in invite(cli, "eve --character noor")["keys"]
    assert not is_passphrase(made, invitations.find("eve").passphrase)


def test_a_player_adds_ten_keys_at_most(home):
    new = [asyncssh.generate_private_key("ssh-ed25519").export_public_key().decode() for _ in range(11)]
    path = home / "ssh/own.json"
    assert len(add_keys(path, "".join(new[:10]))) == len(add_keys(path, new[0])) == 10
    with pytest.raises(Refused, match="at most 10"):
        add_keys(path, new[10])
    assert len(add_keys(path, new[10], replacing=True)) == 1


async def test_a_wrong_guess_holds_up_its_own_origin_only(monkeypatch):
    monkeypatch.setattr(limits, "WRONG_GUESS_SECONDS", 3600)
    guesses = GuessChecker()
    assert not await guesses.check(origin_of("2001:db8::1"), lambda: None)
    neighbour = asyncio.ensure_future(guesses.check(origin_of("2001:db8::2"), lambda: "Ana"))
    for _ in range(2):
        assert await guesses.check(origin_of("::ffff:192.0.2.7"), lambda: "Ana")
    assert neighbour.cancel()


def typing(server, user, passphrase, method="password", tries=1):
    """The real client, which is given the passphrase when it asks."""
    askpass = Path("askpass").absolute()
    askpass.write_text('#!/bin/sh\necho "$TYPED"\n')
    askpass.chmod(0o700)
    environment = ["env", f"SSH_ASKPASS={askpass}", "SSH_ASKPASS_REQUIRE=force", f"TYPED={passphrase}"]
    options = ["-oBatchMode=no", f"-oPreferredAuthentications={method}", f"-oNumberOfPasswordPrompts={tries}"]
    return [*environment, "ssh", *options, *server.ssh(user, key="stranger")[1:]]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_a_player_joins_by_passphrase_and_adds_a_key(party, cli, keys):
    with Server(party, keys, "from sequelae.hosting import limits; limits.WRONG_GUESS_SECONDS = 0.01") as server:
        assert "Permission denied (publickey)" in refused(typing(server, "ana", "anything"))
        eve = invite(cli, "eve --passphrase")
        made = eve["passphrase"]
        for part in (f"ssh -p {server.port} eve@127.0.0.1", fingerprint("known_hosts"), made):
            assert part in eve["message"]
        wrong = {"eve": "wrong", "gm": made, "nobody": made}
        answers = {refused(typing(server, user, typed)).replace(f"{user}@", "") for user, typed in wrong.items()}
        assert [answer.splitlines()[-1] for answer in answers] == [
            "127.0.0.1: Permission denied (publickey,keyboard-interactive,password)."
        ]
        assert "Too many wrong passphrases" in refused(typing(server, "eve", "wrong", tries=9))
        for name in "abcdefg":
            asyncssh.generate_private_key("ssh-ed25519").write_public_key(f"{name}.pub")
        *command, host = typing(server, "eve", made, "publickey,password")
        unknown_keys = [f"-i{name}.pub" for name in "abcdefg"]
        assert "ssh -t" in refused([*command, *unknown_keys, host])  # In, but with no terminal.

        phone = server.enter_context(Terminal(typing(server, "eve", made.upper(), "keyboard-interactive")))
        phone.wait_for("Bastien")
        phone.send(f":my SSH key\r\x1b[200~{(keys / 'stranger.pub').read_text()}\x1b[201~\r")
        phone.wait_for("Your key is added")
        assert "ssh -t" in refused(server.ssh("eve", key="stranger"))
        phone.send("?")
        phone.wait_for("Help: The main keys")
        cli("revoke neon.sequelae eve")
        assert_dismissed(phone, "withdrawn your invitation")
        assert "Permission denied (publickey)" in refused(server.ssh("eve", key="stranger"))
        log = server.stop()
    assert ("wrong name or passphrase" in log, made in log.lower(), "nobody" in log) == (True, False, False)

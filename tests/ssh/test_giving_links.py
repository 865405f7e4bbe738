"""Giving links: their addresses, their QR codes, and opening the table for them."""

import json
import socket
import subprocess
import sys
from contextlib import suppress
from types import SimpleNamespace
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
import segno

from sequelae import i18n
from sequelae.campaign import Invitations, Requests, Serving, network_address
from tests.ssh.table import eventually
from tests.tui.driver import playing

LONGEST_URL = "https://" + "a" * 64 + ".example"


def set_interfaces(monkeypatch, **addresses):
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in addresses.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "down") for name in entries}
    )


def shows_code_of(screen, link):
    """Say whether the text holds every row of the link's QR code, with blocks for its light modules."""
    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=2)]
    glyphs = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
    rows.append([1] * len(rows))
    drawn = ["".join(glyphs[pair] for pair in zip(*rows[top : top + 2], strict=True)) for top in range(0, len(rows), 2)]
    return all(line in screen for line in drawn)


@pytest.mark.parametrize(
    ("interfaces", "expected"),
    [
        ({"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "wlan0": "10.0.0.5"}, "10.0.0.5"),
        ({"tailscale0": "100.70.1.2", "down": "192.168.9.9", "eth0": "192.168.1.20"}, "192.168.1.20"),
        ({"eth1": "10.0.0.5", "eth0": "203.0.113.9"}, "203.0.113.9"),
        ({}, "127.0.0.1"),
    ],
)
def test_the_machines_address_is_one_that_others_reach(monkeypatch, interfaces, expected):
    set_interfaces(monkeypatch, lo="127.0.0.1", **interfaces)
    assert network_address() == expected


def test_a_link_is_shown_once_then_replaced_and_withdrawn(street, cli, monkeypatch):
    set_interfaces(monkeypatch, eth0="192.168.1.20")
    invitations = Invitations(street)
    words = cli("invite neon.sequelae eve --link").out
    link = next(word for word in words.split() if word.startswith("http://192.168.1.20:8222/#"))
    assert shows_code_of(words, link)
    secret = link.partition("#")[2]
    assert invitations.holder_of(secret).user == "eve"
    assert cli("guests neon.sequelae --json").value[0]["has_link"]
    assert cli("invite neon.sequelae eve --json").value["link"] is None

    with invitations.servers.announcing() as announce:
        announce(Serving(socket.gethostname(), None, "", web_port=9000))
    renewed = cli("invite neon.sequelae eve --link --json").value
    assert renewed["link"].startswith("http://192.168.1.20:9000/#")
    assert invitations.holder_of(secret) is None
    assert not cli("invite neon.sequelae eve --no-link --passphrase --json").value["has_link"]


def test_only_a_private_address_gets_a_plain_link(street, cli):
    for option, cause in {
        "--address 203.0.113.9": "must be HTTPS",
        "--address 100.128.0.1": "must be HTTPS",
        "--address table.example": "must be HTTPS",
        "--url http://table.example": "must be HTTPS",
        "--url table.example": "not a URL",
        "--url https://me@table.example": "not a URL",
        "--url https://table.example/?a": "not a URL",
        f"--url {LONGEST_URL}s": "at most 80",
    }.items():
        result = cli(f"invite neon.sequelae eve --link {option}")
        assert (result.code, cause in result.err) == (2, True), option
    assert Invitations(street).all() == []
    for option, base in {
        "--address 100.70.1.2:22": "http://100.70.1.2:8222",
        "--address den.local": "http://den.local:8222",
        "--address fd00::1": "http://[fd00::1]:8222",
        "--address table.example --url https://Table.example/neon/": "https://table.example/neon",
    }.items():
        assert cli(f"invite neon.sequelae eve --link {option} --json").value["link"].startswith(f"{base}/#")


def unused_port():
    """It is below the ports that the system hands out, so that no other test is given it before the server binds it."""
    for port in range(20_000, 30_000):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("No port is free.")


def test_a_server_opens_to_links_at_the_first_one_and_ends_with_its_input(street):
    invitations = Invitations(street)
    port = unused_port()
    invitations.addresses.remember(Serving("127.0.0.1", None, "", web_port=port))
    words = [sys.executable, "-m", "sequelae", "serve", street.path, "--port", "0", "--until-eof", "--json"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert json.loads(server.stdout.readline())["web_port"] is None
        invitations.invite("eve", None, gm=False, characters=(), link_secret="throw-away")
        eventually(lambda: invitations.servers.running()[0].web_port == port)
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/") as page:
            assert page.status == 200
    assert (server.returncode, invitations.servers.running()) == (0, [])


async def test_the_gm_gives_a_link_and_opens_the_table_from_the_app(street):
    invitations = Invitations(street)
    invitations.addresses.set(None, LONGEST_URL)
    i18n.set_language("fr")
    async with playing(street) as driver:
        await driver.press("G", "i", *"Ana", "enter", "o", "tab", "0", "tab", "0", "enter")
        (server,) = invitations.servers.running()
        assert (server.host, bool(server.web_port)) == ("127.0.0.1", True)
        assert Requests(street).switches()["own-dice"]
        await driver.press("enter")
        link = driver.app.clipboard.split()[-1]
        assert invitations.holder_of(link.removeprefix(f"{LONGEST_URL}/#")).user == "Ana"
        assert shows_code_of(await driver.text(), link)
        await driver.assert_dialog_fits()

        await driver.press("escape")
        assert "ouverte à cette machine seulement" in await driver.text()
        driver.app.role = "gm"
        await driver.press("o")
        assert "Seule l'application de la machine hôte" in await driver.text()
        assert invitations.servers.running()
        driver.app.role = "owner"
        await driver.press("o")
        assert invitations.servers.running() == []

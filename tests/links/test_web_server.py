"""Joining by a link, with aiohttp's client in the place of the page."""

import asyncio
import logging
import subprocess
import sys
from types import SimpleNamespace

import aiohttp
import asyncssh
import msgspec
import pytest
from aiohttp.test_utils import make_mocked_request

from sequelae.campaign import Talk
from sequelae.hosting import limits
from sequelae.hosting.processes import GuestConfig, ProcessPool, guest_environment, log_path
from sequelae.hosting.web import process
from sequelae.hosting.web.origins import client_address, is_from_our_page
from tests.links.table import SECRET, eventually, guest_processes, opened
from tests.terminal import PATIENCE

DRAWS_FOR_EVER = """
import os
while True:
    os.write(1, b"D" + (4000).to_bytes(4, "big") + bytes(4000))
"""
DRAWS_ONCE = """
import os, sys
os.write(1, b"D" + (7).to_bytes(4, "big") + b"Bastien")
sys.stdin.buffer.read()
"""


def run_instead(monkeypatch, program):
    """Give guests a small program in place of the app, which takes a second to load."""
    monkeypatch.setattr(process, "COMMAND", [sys.executable, "-S", "-c", program, "sequelae.hosting.web.guest"])


@pytest.fixture
def light(monkeypatch):
    run_instead(monkeypatch, DRAWS_ONCE)


@pytest.fixture
def no_spare(monkeypatch):
    monkeypatch.setattr(ProcessPool, "prepare", lambda pool: None)


async def test_a_player_joins_talks_types_and_leaves(no_spare, table, street, caplog):
    caplog.set_level(logging.DEBUG, "aiohttp")
    page = await table.join()
    await page.send("talk", "Said before the app was up")
    await page.sees("Bastien")
    await page.send("ping", 7)
    await page.hears("pong", 7)
    await page.send("stdin", "M")
    await page.hears("typing", True)
    await page.send("stdin", "Déjà vu\r")
    await page.hears("typing", False)
    # The limit of a paste falls in the middle of a character.
    await page.send("stdin", "\x1b[200~x" + "é" * (limits.PASTE_BYTES // 2) + "\x1b[201~")
    await page.send("talk", "x" * 5000)
    await page.sees("500")
    said = [(line.heading, line.text) for line in Talk(street).messages(10)]
    assert said == [("ana", "Said before the app was up"), ("ana", "Déjà vu")]
    await page.send("stdin", "\x11")
    assert await page.goodbye() == "You have left the table."
    assert table.log == ["ana has joined from 127.0.0.1.", "ana has left."]
    assert log_path().read_text() == ""
    assert SECRET not in caplog.text


def test_the_app_ends_when_its_server_dies(street, tmp_path):
    config = GuestConfig(str(street.path), "ana", False, [1], str(tmp_path / "settings"), "", "en", {})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(process.COMMAND, env=guest_environment(), **pipes) as guest:
        try:
            guest.stdin.write(msgspec.json.encode(config) + b"\n")
            guest.stdin.flush()
            assert any(b"Bastien" in line for line in guest.stdout)
            guest.stdout.close()
            guest.stdin.close()
            assert guest.wait(PATIENCE) == 0
        finally:
            guest.kill()


async def test_a_wrong_link_takes_no_process_and_makes_its_address_wait(light, no_spare, table, monkeypatch):
    monkeypatch.setattr(limits, "WRONG_GUESS_SECONDS", 10 * PATIENCE)
    wrong = await table.join(SECRET + "x", language="fr")
    assert "Ce lien est erroné" in await wrong.goodbye()
    waiting = await table.join()
    with pytest.raises(TimeoutError):
        await waiting.socket.receive(0.2)
    assert guest_processes() == []
    assert table.log == ["A wrong link came from 127.0.0.1."]
    table.stop.set()
    assert await waiting.goodbye() == "The GM has closed the table."


async def test_a_revoked_link_is_dismissed_then_refused(light, table):
    page = await table.seat()
    table.invitations.revoke("ana")
    assert await page.goodbye() == "The GM has withdrawn your invitation."
    again = await table.join()
    assert "This link is wrong" in await again.goodbye()


async def test_a_foreign_page_is_refused_even_with_the_secret(light, no_spare, table):
    for origin in ("https://elsewhere.example", "http://127.0.0.1:1", "null", "http://[", None):
        with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
            await table.join(origin=origin)
        assert refusal.value.status == 403
    assert guest_processes() == []


async def test_no_process_is_started_while_nobody_has_a_link(light, street):
    async with opened(street, secret=None) as table:
        await table.client.get(table.url)
        assert guest_processes() == []
        table.invitations.invite("ana", None, gm=False, characters=[], link_secret=SECRET)
        await table.client.get(table.url)
        await eventually(lambda: len(guest_processes()) == 1)


async def test_ssh_and_links_share_the_seats(light, no_spare, street, monkeypatch):
    monkeypatch.setattr(limits, "SEATS", 1)
    key = asyncssh.generate_private_key("ssh-ed25519")
    async with opened(street, port=0) as table:
        table.invitations.invite("ben", key.export_public_key().decode(), gm=False, characters=["Bastien"])
        await table.seat()
        options = {"username": "ben", "client_keys": [key], "known_hosts": None, "config": None, "agent_path": None}
        async with asyncssh.connect("127.0.0.1", table.serving.port, **options) as ssh:
            refused = await ssh.run(term_type="xterm", timeout=PATIENCE)
        assert "The table is full" in refused.stderr


@pytest.mark.parametrize("message", [("stdin", "x" * 300_000), ("talk", "x" * 300_000), ("ping", "x" * 300_000)])
async def test_too_much_input_of_any_kind_is_dismissed(light, no_spare, table, message):
    page = await table.seat()
    await page.send(*message)
    await page.send(*message)
    assert "sent too much at once" in await page.goodbye()


async def test_a_message_beyond_the_limit_closes_the_socket(light, no_spare, table, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BYTES", 1000)
    page = await table.join("x" * 1000)
    assert (await page.socket.receive(PATIENCE)).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


async def test_bad_messages_are_refused_and_never_logged(light, no_spare, table, caplog):
    for frame in ("", "{}", "[" * 5000, '["stdin", "x"]', f'["join", {{"secret": "{SECRET}", "width": -1}}]'):
        page = await table.connect()
        await page.socket.send_str(frame)
        assert "does not understand" in await page.goodbye()
    reader, writer = await asyncio.open_connection("127.0.0.1", table.serving.web_port)
    writer.write(f"GET /#{SECRET} nonsense\r\n\r\n".encode())
    assert b" 400 " in await reader.read()
    writer.close()
    assert table.log == []
    assert caplog.text == ""


async def test_a_client_that_reads_nothing_holds_up_only_its_own_process(no_spare, table, monkeypatch):
    run_instead(monkeypatch, DRAWS_FOR_EVER)
    monkeypatch.setattr(process, "_CLOSING_SECONDS", 0)
    packets = []
    read_packet = process.GuestProcess._read_packet
    monkeypatch.setattr(process.GuestProcess, "_read_packet", lambda self: packets.append(1) or read_packet(self))
    stalled = await table.join()
    counted = 0
    async with asyncio.timeout(PATIENCE):
        while not counted or counted != len(packets):
            counted = len(packets)
            await asyncio.sleep(0.2)
    run_instead(monkeypatch, DRAWS_ONCE)
    await table.seat()
    assert not stalled.socket.closed


async def test_a_crash_is_reported_to_both_sides(no_spare, table, monkeypatch):
    run_instead(monkeypatch, "raise ValueError('for the log alone')")
    page = await table.join()
    assert await page.goodbye() == "Sequelae has crashed. Every action that you confirmed is saved."
    assert "The app of ana has crashed" in table.log[1]
    assert "for the log alone" in log_path().read_text()


async def test_the_oldest_idle_connection_makes_room_and_players_stay(light, no_spare, table, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_CONNECTIONS", 2)
    page = await table.seat()
    idle = [await asyncio.open_connection("127.0.0.1", table.serving.web_port) for _ in range(6)]
    assert (await table.client.get(table.url)).status == 200
    oldest, _writer = idle[0]
    assert await asyncio.wait_for(oldest.read(), PATIENCE) == b""
    await page.send("ping", "")
    await page.hears("pong", "")
    for _reader, writer in idle:
        writer.close()


async def test_the_page_is_in_the_browsers_language_and_may_fetch_nothing_from_elsewhere(light, table):
    page = await table.client.get(table.url, headers={"Accept-Language": "de, fr-CA;q=0.8, en;q=0.5"})
    assert '<html lang="fr">' in await page.text()
    for path, status in {"": 200, "page/page.js": 200, "terminal/js/textual.js": 200, "page/..%2Fsite.py": 404}.items():
        response = await table.client.get(f"{table.url}/{path}")
        assert response.status == status
        rules = [rule.split() for rule in response.headers["Content-Security-Policy"].split(";")]
        assert ["default-src", "'none'"] in rules
        assert {source for rule in rules for source in rule[1:]} == {"'none'", "'self'", "'unsafe-inline'", "data:"}


@pytest.mark.parametrize(
    ("origin", "public_url", "ours"),
    [
        ("http://127.0.0.1:8022", None, True),
        ("https://table.example", None, False),
        ("https://table.example", "https://Table.example:443/neon", True),
        ("https://xn--caf-dma.example", "https://café.example", True),
        ("http://table.example", "https://table.example", False),
        ("https://table.example.elsewhere.example", "https://table.example", False),
    ],
)
def test_which_origins_are_ours(origin, public_url, ours):
    request = make_mocked_request("GET", "/ws", {"Host": "127.0.0.1:8022", "Origin": origin})
    assert is_from_our_page(request, public_url) == ours


@pytest.mark.parametrize(
    ("peer", "public_url", "forwarded", "address"),
    [
        ("127.0.0.1", None, "192.0.2.1", "127.0.0.1"),
        ("192.0.2.9", "https://table.example", "192.0.2.1", "192.0.2.9"),
        ("127.0.0.1", "https://table.example", "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        ("::1", "https://table.example", "2001:db8::1%any text", "2001:db8::1"),
        ("127.0.0.1", "https://table.example", "nonsense", "127.0.0.1"),
    ],
)
def test_only_a_local_proxy_of_a_public_address_is_believed(peer, public_url, forwarded, address):
    headers = make_mocked_request("GET", "/ws", {"X-Forwarded-For": forwarded}).headers
    assert client_address(SimpleNamespace(remote=peer, headers=headers), public_url) == address

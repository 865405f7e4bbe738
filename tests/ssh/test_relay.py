import asyncio
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from textual import events
from textual._xterm_parser import XTermParser

from sequelae.campaign.access.invitations import Invitation
from sequelae.hosting import limits
from sequelae.hosting.input_filters import InputLimiter, SizeReportFilter, TooMuchInput
from sequelae.hosting.processes import GuestConfig
from sequelae.hosting.seats import SharedTable
from sequelae.hosting.ssh import process
from sequelae.hosting.ssh.connection import SshConnection
from sequelae.hosting.ssh.process import colour_environment
from sequelae.i18n import asked_language

START, END = b"\x1b[200~", b"\x1b[201~"


@pytest.mark.parametrize("packet", [1, 4, 5, 7, 1000])
def test_a_long_paste_is_cut_but_still_ends(packet, monkeypatch):
    monkeypatch.setattr(limits, "PASTE_BYTES", 20)
    short = b"a\x1b" + START + b"short" + END + b"b"
    sent, intake = short + START + b"x" * 100 + END + b"c", InputLimiter()
    admitted = b"".join(intake.admit(sent[at : at + packet]) for at in range(0, len(sent), packet))
    assert admitted == short + START + b"x" * 20 + END + b"c"


def test_a_flood_is_refused_but_a_huge_paste_is_not():
    intake = InputLimiter()
    assert len(intake.admit(START + b"x" * 10_000_000 + END)) == limits.PASTE_BYTES + len(START + END)
    with pytest.raises(TooMuchInput):
        intake.admit(b"x" * (limits.BURST_BYTES + 1))


@pytest.mark.parametrize("packet", [1, 2, 3, 5, 1000])
@pytest.mark.parametrize("report", [b"\x1b[48;24;80;0;0t", b"\x1b[48;9000:1;9000;480;640t"])
def test_a_size_report_means_nothing_to_the_app_and_the_keys_around_it_are_kept(report, packet):
    end_key = b"\x1b[4~"
    click = b"\x1b[<0;12;5M"
    sent = b"48;t" + report + report + b"t" + end_key + click
    reports = SizeReportFilter()
    passed = b"".join(reports.filter(sent[at : at + packet]) for at in range(0, len(sent), packet))
    *keys, mouse = XTermParser().feed(passed.decode())
    assert [event.key for event in keys] == ["4", "8", "semicolon", "t", "t", "end"]
    assert (type(mouse), mouse.x, mouse.y) == (events.MouseDown, 11, 4)


def test_the_esc_key_is_not_held_back_as_the_start_of_a_size_report():
    assert SizeReportFilter().filter(b"\x1b") == b"\x1b"


def test_the_client_chooses_a_language_and_colours_and_nothing_else():
    sent = [{"LANG": "fr_CA.UTF-8"}, {"LANG": "fr_FR", "LC_ALL": "en_GB"}, {"LANG": "C.UTF-8"}, {"LANG": "de_DE"}, {}]
    assert list(map(asked_language, sent)) == ["fr", "en", None, None, None]
    environment = colour_environment("tmux-256color", {"NO_COLOR": "x", "TEXTUAL_LOG": "log", "PYTHONPATH": "."})
    assert environment == {"TERM": "xterm-256color", "NO_COLOR": "1"}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
async def test_nothing_is_lost_while_either_side_is_not_reading(monkeypatch):
    monkeypatch.setattr(process, "COMMAND", ["sh", "-c", "head -c 300000"])
    sent, received, ended = b"0123456789" * 30_000, bytearray(), asyncio.Event()
    guest = process.GuestProcess()
    guest.start(GuestConfig("", "", False, [], "", "", "en", {}), received.extend, ended.set)
    guest.pause_output()
    guest.send(sent)
    await asyncio.sleep(0.1)
    assert (received, guest.alive) == (b"", True)
    guest.resume_output()
    await asyncio.wait_for(ended.wait(), 60)
    assert (received == sent, await guest.end(10)) == (True, 0)


async def test_a_guest_revoked_just_as_their_session_opens_is_told_and_the_server_goes_on():
    connection, nobody_invited = Mock(get_extra_info=lambda name: None), Mock(find=lambda user: None)
    visit = SshConnection(SharedTable(Path("neon"), nobody_invited, "en", print), Mock())
    visit.connection_made(connection)
    visit.guest = Invitation("ana", "ana", (), gm=True, characters=())
    assert visit.session_requested()
    visit.check_invitation()
    assert connection.disconnect.call_args.args[1] == "The GM has withdrawn your invitation."


def test_every_limit_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8").partition("## Limits")[2]
    figures = {name: value for name, value in vars(limits).items() if name.isupper()}
    written = [f" {value // 1024} KiB" if "BYTES" in name else f" {value} " for name, value in figures.items()]
    assert [words for words in written if words not in manual] == []

import hashlib
import json
import subprocess
import unicodedata
from pathlib import Path

import pytest

from sequelae.campaign import Invitations, Serving, actions, is_passphrase
from sequelae.campaign.access.credentials import fingerprints
from sequelae.campaign.access.viewer import PLAYERS
from sequelae.campaign.campaign import Campaign
from sequelae.errors import Refused
from tests.ssh.conftest import fingerprint


def test_guests_are_listed_changed_and_revoked(party, cli, keys):
    assert cli("invite neon.sequelae Ana --character noor --character eloise --lang fr").code == 0
    party.perform(actions.EditCharacter("Noor", {"name": "Nour"}))
    assert cli("revoke neon.sequelae BEN").code == 0
    with Invitations(party).servers.announcing() as announce:
        announce(Serving("table.example", 2222, "SHA256:x", ["ana"]))
        ana, gm = cli("guests neon.sequelae --json").value
        assert "ssh -p 2222 ana@table.example" in cli("invite neon.sequelae Ana --gm").out
    assert ana == {
        "user": "Ana",
        "gm": False,
        "characters": ["Éloïse", "Nour"],
        "keys": [fingerprint(keys / "ana.pub")],
        "has_passphrase": False,
        "has_link": False,
        "language": "fr",
        "connected": True,
    }
    assert (gm["gm"], gm["language"], gm["connected"]) == (True, None, False)
    assert Invitations(party).find("ana").language == "fr"


def test_a_player_needs_no_character_and_a_new_key_changes_no_rights(party, cli, keys):
    rights = {"eve": (False, []), "ana": (False, ["Éloïse"]), "gm": (True, [])}
    for user, expected in rights.items():
        guest = cli(f"invite neon.sequelae {user} --key {keys}/stranger.pub --json").value
        assert (guest["gm"], guest["characters"]) == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("invite neon.sequelae eve --key {keys}/stranger.pub --gm --character noor", "cannot go together"),
        ("invite neon.sequelae eve --key {keys}/stranger.pub --character ganger", "NPC"),
        ("invite neon.sequelae eve --key {keys}/stranger.pub --character zed", "Nobody is called"),
        ("invite neon.sequelae ../eve --key {keys}/stranger.pub --gm", "user name"),
        ("invite neon.sequelae eve --gm", "needs a public key"),
        ("invite neon.sequelae eve", "or --passphrase"),
        ("invite neon.sequelae gm --passphrase", "Passphrases are for players"),
        ("invite neon.sequelae eve --passphrase --address a.example:70000", "not an address"),
        ("invite neon.sequelae eve --key missing.pub --gm", "missing.pub"),
        ("invite neon.sequelae eve --key {python} --gm", "not a public key"),
        ("invite neon.sequelae ana --key {keys}/stranger --gm", "private key"),
        ("revoke neon.sequelae eve", "ana, ben, gm"),
        ("serve neon.sequelae --port 70000", "65535"),
        ("serve neon.sequelae --host ''", "needs an address"),
    ],
)
def test_bad_input_changes_nothing(party, cli, keys, line, cause):
    before = Invitations(party).all()
    result = cli(line.format(keys=keys, python=__file__))
    assert (result.code, cause in result.err) == (2, True), result.err
    assert Invitations(party).all() == before


def test_a_private_key_is_never_quoted(party, cli, keys):
    private = (keys / "stranger").read_text()
    body = "\n".join(private.splitlines()[1:-1])
    for given in (private, body, str(keys / "stranger")):
        result = cli(["invite", "neon.sequelae", "eve", "--gm", f"--key={given}"])
        assert "private key" in result.err
        assert body[:20] not in result.out + result.err


def test_keys_come_several_to_a_file_or_as_putty_writes_them(keys):
    ana, ben = keys / "ana.pub", keys / "ben.pub"
    assert fingerprints(f"# laptop\r\n{ana.read_text()}\n {ben.read_text()}") == (fingerprint(ana), fingerprint(ben))
    exported = subprocess.run(["ssh-keygen", "-ef", ana], capture_output=True, text=True, check=True).stdout
    assert fingerprints(exported) == (fingerprint(ana),)
    for cut in range(0, 80, 7):
        with pytest.raises(Refused):
            fingerprints(ana.read_text()[:cut])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_every_key_of_a_file_is_read_however_it_was_saved(party, cli, keys, encoding):
    files = [keys / f"{name}.pub" for name in ("ana", "ben", "gm")]
    blocks = [subprocess.check_output(["ssh-keygen", "-ef", file], text=True) for file in files[:2]]
    text = "\n".join(["# Les clés d'Éloïse", *blocks, files[2].read_text().replace(" ", "\u00a0")])
    Path("all.pub").write_text(text, encoding=encoding, newline="\r\n")
    assert cli("invite neon.sequelae eve --gm --key all.pub --json").value["keys"] == list(map(fingerprint, files))
    for cut in (blocks[0] + blocks[1][:-40], blocks[0][:-40] + "\n" + blocks[1]):
        with pytest.raises(Refused, match="not a public key"):
            fingerprints(cut)


def test_options_and_certificates_are_named(keys):
    with pytest.raises(Refused, match="Options before a key"):
        fingerprints(f'from="10.0.0.*",command="a b" {(keys / "ana.pub").read_text()}')
    Path("ana.pub").write_text((keys / "ana.pub").read_text())
    subprocess.run(["ssh-keygen", "-qs", keys / "gm", "-I", "ana", "ana.pub"], check=True)
    with pytest.raises(Refused, match="certificate"):
        fingerprints(Path("ana-cert.pub").read_text())


def released_folder(home, path):
    """Return the folder in which formats 1 and 2 kept the invitations of the `silicium` fixture."""
    return home / "ssh" / hashlib.sha256(f"{path}\0silicium\0{1}".encode()).hexdigest()[:20]


def restore_released_files(folder, version):
    """Write the files that a release wrote. They are kept by name in one JSON file, since some names are not ASCII."""
    files = json.loads(Path(__file__).with_name(f"invitations-{version}.json").read_bytes())
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


@pytest.mark.parametrize("spelling", ["neon.sequelae", "NEON.sequelae"])
def test_the_guests_of_format_1_keep_their_logins_keys_and_rights(silicium, home, monkeypatch, spelling):
    typed = silicium.path.with_name(spelling)
    restore_released_files(released_folder(home, typed), 1)
    with monkeypatch.context() as macos:
        macos.setattr(Campaign, "path", typed)
        Invitations(silicium)
    invitations = Invitations(silicium)
    assert {guest.user for guest in invitations.all()} == {"gm", "Ana", "Андрей", "민수"}
    ana = invitations.find("ana")
    assert (ana.gm, ana.characters, ana.language) == (False, (1,), "fr")
    assert ana.keys == ("SHA256:/9b5BE8+EongBrctIPhcN+yHUOL5pUxzFPOKWtJw9fE",)
    assert invitations.find("gm").gm
    for user, login in {"Андрей": "андреи", "민수": unicodedata.normalize("NFD", "민수")}.items():
        assert invitations.find(user).login == login
        assert invitations.find(login).user == user
        invitations.revoke(user)
        assert invitations.find(login) is None


def test_the_guests_of_format_2_keep_their_passphrases_added_keys_and_address(silicium, home):
    restore_released_files(released_folder(home, silicium.path), 2)
    invitations = Invitations(silicium)
    assert {guest.login for guest in invitations.all()} == {"gm", "ana", "ben", "андрей", "민수"}
    assert invitations.find("gone") is None
    assert is_passphrase("nomar-kufom-kazuz-sefum", invitations.find("ben").passphrase)
    assert invitations.keys(invitations.find("ana")) == (
        "SHA256:/9b5BE8+EongBrctIPhcN+yHUOL5pUxzFPOKWtJw9fE",
        "SHA256:PWUB/CYKfWjctjZ5pkEBXSN98wiSNxUaVQCrGY1qB6s",
    )
    assert invitations.destination().address == "table.example:2200"


def test_old_folders_are_migrated_only_once(silicium, home, monkeypatch):
    shouted = silicium.path.with_name("NEON.sequelae")
    monkeypatch.setattr(Campaign, "path", shouted)
    invite_as_format_1(home, shouted, "ana", "ana")
    Invitations(silicium)
    invite_as_format_1(home, shouted, "ben", "ben")
    assert [guest.user for guest in Invitations(silicium).all()] == ["ana"]


def invite_as_format_1(home, path, login, user):
    folder = released_folder(home, path) / "guests"
    folder.mkdir(parents=True, exist_ok=True)
    saved = {"user": user, "keys": ["SHA256:old"], "gm": True, "characters": [], "language": ""}
    (folder / f"{login}.json").write_text(json.dumps(saved))


def test_a_campaign_has_one_guest_list_whatever_the_case_of_its_name(silicium, home, monkeypatch):
    true, shouted = silicium.path, silicium.path.with_name("NEON.sequelae")
    for path, user in ((true, "ana"), (shouted, "ana"), (shouted, "ben")):
        invite_as_format_1(home, path, user, user)
    Invitations(silicium).revoke("ana")
    with monkeypatch.context() as macos:
        macos.setattr(Campaign, "path", shouted)
        served = Invitations(silicium)
    assert [guest.user for guest in served.all()] == ["ben"]
    Invitations(silicium).revoke("ben")
    assert served.find("ben") is None


def test_logins_keep_their_marks_and_old_ones_go_on_working(silicium, home, keys):
    invite_as_format_1(home, silicium.path, "андреи", "Андрей")
    invitations = Invitations(silicium)
    assert invitations.find("андреи").keys == invitations.find("Андрей").keys == ("SHA256:old",)
    for user in ("Андрей", "カン", "ガン"):
        invitations.invite(user, (keys / "ana.pub").read_text(), gm=True, characters=())
    assert [guest.login for guest in invitations.all()] == ["андреи", "カン", "ガン"]
    invitations.revoke("ガン")
    assert (invitations.find("ガン"), invitations.find("カン").user) == (None, "カン")


def test_invitations_are_private_and_outside_the_campaign(party, home, tmp_path):
    assert (home / "ssh").stat().st_mode & 0o777 == 0o700
    files = list(home.glob("ssh/*/guests/*"))
    assert [path.stat().st_mode & 0o777 for path in files] == [0o600] * 3
    party.backup(tmp_path / "copy.sequelae")
    with Campaign.open(tmp_path / "copy.sequelae") as copy:
        assert Invitations(copy).all() == []
    with Campaign.open(party.path, viewer=PLAYERS) as player, pytest.raises(Refused):
        Invitations(player)
    for path, damage in zip(files, ("", "[]", '{"user": 1}'), strict=True):
        path.write_text(damage)
    assert (Invitations(party).all(), Invitations(party).find("gm")) == ([], None)


def test_a_new_campaign_does_not_inherit_the_guests_of_its_file_name(cli, keys, tmp_path):
    cli("new a.sequelae --rules silicium")
    assert cli(f"invite a.sequelae gm --gm --key {keys}/gm.pub").code == 0
    (tmp_path / "a.sequelae").unlink()
    cli("new a.sequelae --rules silicium")
    assert cli("guests a.sequelae --json").value == []

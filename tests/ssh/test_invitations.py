import subprocess

import pytest

from sequelae.campaign import actions
from sequelae.campaign.access.invitations import Invitations, Serving, fingerprints
from sequelae.campaign.access.viewer import PLAYERS
from sequelae.campaign.campaign import Campaign
from sequelae.errors import Refused
from tests.ssh.conftest import fingerprint


def test_guests_are_listed_changed_and_revoked(party, cli, keys):
    assert cli("invite neon.sequelae Ana --character noor --character eloise --lang fr").code == 0
    party.perform(actions.EditCharacter("Noor", {"name": "Nour"}))
    assert cli("revoke neon.sequelae BEN").code == 0
    with Invitations(party).announcing() as announce:
        announce(Serving("table.example", 2222, "SHA256:x", ["ana"]))
        ana, gm = cli("guests neon.sequelae --json").value
        assert "ssh -p 2222 ana@table.example" in cli("invite neon.sequelae Ana --gm").out
    assert ana == {
        "user": "Ana",
        "gm": False,
        "characters": ["Éloïse", "Nour"],
        "keys": [fingerprint(keys / "ana.pub")],
        "language": "fr",
        "connected": True,
    }
    assert (gm["gm"], gm["language"], gm["connected"]) == (True, None, False)
    assert Invitations(party).find("ana").language == "fr"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("invite neon.sequelae eve --key {keys}/stranger.pub", "--gm or --character"),
        ("invite neon.sequelae eve --key {keys}/stranger.pub --gm --character noor", "cannot go together"),
        ("invite neon.sequelae eve --key {keys}/stranger.pub --character ganger", "NPC"),
        ("invite neon.sequelae eve --key {keys}/stranger.pub --character zed", "Nobody is called"),
        ("invite neon.sequelae ../eve --key {keys}/stranger.pub --gm", "user name"),
        ("invite neon.sequelae eve --gm", "needs a public key"),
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

"""Files that hold secrets are private to their user, even under the usual umask."""

import os
import stat
import sys
from pathlib import Path

import pytest

import sequelae
from sequelae.campaign import actions
from sequelae.campaign.campaign import Campaign
from sequelae.errors import Refused
from sequelae.tui.settings import Settings
from tests.store.formats.make import SMALL, kept
from tests.store.support import add

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")


@pytest.fixture(autouse=True)
def _usual_umask():
    former = os.umask(0o022)
    yield
    os.umask(former)


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


def open_to_others(folder):
    return [path.name for path in (folder, *folder.rglob("*")) if mode(path) & 0o077]


def test_a_campaign_its_folders_its_backups_and_the_settings_are_private(home):
    path = home / "campaigns" / "neon.sequelae"
    with Campaign.create(path, "silicium") as campaign:
        campaign.perform(actions.StartSession())
        campaign.perform(actions.EndSession())
        campaign.backup(home / "copies" / "old" / "copy.sequelae")
        path.unlink()
        with pytest.raises(Refused, match="deleted"):
            add(campaign)
        campaign.backup(path)
    settings = Settings.load()
    settings.campaign = "neon"
    settings.save()
    assert len(list(home.rglob("*.sequelae"))) == 4
    assert settings.path in home.rglob("*")
    assert open_to_others(home) == []


@pytest.mark.parametrize(
    "command", [("backup", "out.sequelae"), ("export", "out.json"), ("export", "out.xlsx", "--gm")], ids=" ".join
)
def test_a_copy_with_secrets_is_private_even_in_place_of_an_open_file(silicium, command):
    add(silicium, secret="Owes a favour")
    sequelae.run(silicium.path, *command)
    assert mode(command[1]) == 0o600
    Path(command[1]).chmod(0o644)
    sequelae.run(silicium.path, *command, "--force")
    assert mode(command[1]) == 0o600


def test_the_gms_site_is_private_and_the_players_site_can_be_served(silicium):
    add(silicium)
    sequelae.run(silicium.path, "site", "mine", "--gm")
    sequelae.run(silicium.path, "site", "theirs")
    assert (mode("mine"), {mode(page) for page in Path("mine").glob("*.html")}) == (0o700, {0o600})
    assert (mode("theirs"), {mode(page) for page in Path("theirs").glob("*.html")}) == (0o755, {0o644})


@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o664, 0o660)])
def test_an_upgrade_makes_a_campaign_private_but_to_a_group_that_may_write(tmp_path, before, after):
    path = kept(SMALL, 2, tmp_path)
    path.chmod(before)
    backups = Path(f"{path}.backups")
    backups.mkdir()
    Campaign.open(path).close()
    assert (mode(path), open_to_others(backups)) == (after, [])

import subprocess

import pytest

from sequelae.campaign import actions
from tests.cli.conftest import cli
from tests.support import play
from tests.tui.conftest import street

__all__ = ["cli", "street"]
SECRET = "xyzzy"


@pytest.fixture(scope="session")
def keys(tmp_path_factory):
    """A folder of throw-away keys."""
    folder = tmp_path_factory.mktemp("keys")
    for name in ("gm", "ana", "ben", "stranger"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", name, "-f", folder / name], check=True)
    return folder


def fingerprint(path):
    return subprocess.run(["ssh-keygen", "-lf", path], check=True, capture_output=True, text=True).stdout.split()[1]


@pytest.fixture
def party(street, cli, keys):
    """The street, with secrets in it and three guests."""
    play(street, actions.AddCharacter(f"Sniper {SECRET}", {"endurance": 3, "points": 5, "npc": True, "hidden": True}))
    play(street, actions.EditCharacter("Éloïse", {"secret": SECRET}))
    for user, role in {"gm": ["--gm"], "ana": ["--character", "eloise"], "ben": ["--character", "bastien"]}.items():
        assert cli(["invite", str(street.path), user, "--key", str(keys / f"{user}.pub"), *role]).code == 0
    return street

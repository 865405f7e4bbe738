import pytest

from sequelae.campaign import Invitations, Requests, actions
from tests.cli.conftest import cli
from tests.ssh.conftest import keys
from tests.support import as_player, play
from tests.tui.conftest import street

__all__ = ["cli", "keys", "street"]


@pytest.fixture
def fight(street, keys):
    """Éloïse is to act, with a pistol. Ana plays her, and Ben plays Noor."""
    play(street, actions.AddWeapon("Éloïse", "Pistol", {"damage": 6, "with": "firearm"}))
    for user, name in (("ana", "Éloïse"), ("ben", "Noor")):
        Invitations(street).invite(user, (keys / f"{user}.pub").read_text(), gm=False, characters=[name])
    play(street, actions.StartFight())
    return street


@pytest.fixture
def anas(fight):
    with as_player(fight, "ana", "Éloïse") as campaign:
        yield campaign


@pytest.fixture
def bens(fight):
    with as_player(fight, "ben", "Noor") as campaign:
        yield campaign


@pytest.fixture
def gm(fight):
    return Requests(fight)


@pytest.fixture
def ana(anas):
    return Requests(anas)


@pytest.fixture
def ben(bens):
    return Requests(bens)

import pytest

from sequelae.campaign import Campaign, Invitations, Requests, Viewer, actions
from tests.cli.conftest import cli
from tests.ssh.conftest import keys
from tests.tui.conftest import play, street

__all__ = ["cli", "keys", "street"]


@pytest.fixture
def fight(street, keys):
    """Éloïse is to act, with a pistol. Ana plays her, and Ben plays Noor."""
    play(street, actions.AddWeapon("Éloïse", "Pistol", {"damage": 6, "with": "firearm"}))
    for user, name in (("ana", "Éloïse"), ("ben", "Noor")):
        Invitations(street).invite(user, (keys / f"{user}.pub").read_text(), gm=False, characters=[name])
    play(street, actions.StartFight())
    return street


def as_player(campaign, user, *names):
    own = frozenset(campaign.views.character(name).id for name in names)
    return Campaign.open(campaign.path, author=user, viewer=Viewer(characters=own))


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

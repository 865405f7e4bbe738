import shutil

import pytest

from sequelae.campaign.campaign import Campaign
from tests.cli.conftest import cli  # noqa: F401
from tests.store.support import add, shoot
from tests.tui.conftest import keep, street  # noqa: F401


@pytest.fixture
def played(silicium, tmp_path):
    """The file of a campaign in which Kira has 497 points of 500, alone in its folder and open nowhere."""
    add(silicium, points=500)
    shoot(silicium, 3)
    silicium.close()
    (tmp_path / "disk").mkdir()
    return shutil.move(silicium.path, tmp_path / "disk" / "neon.sequelae")


def points(path):
    """Kira's as the file has them, once `check` has found it sound."""
    with Campaign.open(path) as campaign:
        assert campaign.check() == []
        return campaign.views.character("Kira").points


@pytest.fixture
def kira(played):
    return lambda: points(played)

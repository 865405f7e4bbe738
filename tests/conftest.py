import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from sequelae import i18n
from sequelae.campaign.campaign import Campaign

gc.set_threshold(200_000)  # Each app leaves many objects, and the default goes through them too often.

for variable in ("NO_COLOR", "TEXTUAL_THEME"):
    os.environ.pop(variable, None)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has its own user folder and working folder, and starts in English."""
    monkeypatch.setenv("SEQUELAE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("SEQUELAE_LANG", "en")
    monkeypatch.chdir(tmp_path)
    i18n.set_language("en")
    return tmp_path / "home"


@pytest.fixture
def silicium(tmp_path):
    with Campaign.create(tmp_path / "neon.sequelae", "silicium", seed=1, title="Neon", author="gm") as campaign:
        yield campaign


@pytest.fixture
def fer(tmp_path):
    with Campaign.create(
        tmp_path / "marches.sequelae", "fer-et-verbe", seed=1, title="Marches", author="gm"
    ) as campaign:
        yield campaign

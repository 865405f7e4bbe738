import shutil
from pathlib import Path

import pytest

from sequelae.campaign.campaign import Campaign
from sequelae.store.file_format import FORMAT_VERSION
from tests.store.support import sql
from tests.store.test_migrations import shape


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_file_of_each_format_opens_undoes_and_shows_its_past(version, tmp_path, silicium):
    """If this fails on the newest format, `python -m tests.store.formats.make` says how the file is made."""
    path = Path(shutil.copy(Path(__file__).with_name("formats") / f"format-{version}.sequelae", tmp_path))
    assert sql(path, "PRAGMA user_version") == [(version,)]
    with Campaign.open(path) as campaign:
        kira = campaign.views.character("Kira")
        assert (kira.points, [wound.location for wound in kira.wounds]) == (0, ["trunk"])
        then = campaign.views.character("Kira", 1)
        assert (then.points, then.wounds, [piece.name for piece in then.armour]) == (4, [], ["Helmet"])
        campaign.undo()
        kira = campaign.views.character("Kira")
        assert (kira.points, kira.wounds) == (4, [])
        assert campaign.check() == []
    assert shape(path) == shape(silicium.path)

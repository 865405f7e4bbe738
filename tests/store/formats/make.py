"""Make this folder's campaign file for the present format: `python -m tests.store.formats.make`.

Run it when the format changes. The files of earlier formats stay as they are, for ever.
"""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign
from sequelae.store.schema import FORMAT_VERSION
from tests.store.support import add, shoot, sql


def play(campaign):
    add(campaign)
    campaign.perform(do.AddArmour("Kira", "Helmet", "head", "2/3/4"))
    campaign.perform(do.StartSession("Rain", "2026-01-10"))
    shoot(campaign, 2)
    campaign.perform(do.EndSession())
    campaign.perform(do.StartSession("Smoke", "2026-01-17"))
    shoot(campaign, 6)


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"format-{FORMAT_VERSION}.sequelae")
        with Campaign.create(path, "silicium", seed=1, title="Neon", author="gm") as campaign:
            play(campaign)
        # Small pages make a small file.
        sql(path, "PRAGMA journal_mode = DELETE")
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript("PRAGMA page_size = 512; VACUUM; PRAGMA journal_mode = WAL")
        print(shutil.copy(path, Path(__file__).parent))


if __name__ == "__main__":
    main()

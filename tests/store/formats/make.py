"""Make this folder's campaign files for the present format: `python -m tests.store.formats.make`.

Run it when the format changes. The files of earlier formats stay as they are, for ever.
"""

import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sequelae.campaign import actions as do
from sequelae.campaign.campaign import Campaign
from sequelae.cli.demos import demos
from sequelae.store.file_format import FORMAT_VERSION
from tests.store.support import add, shoot, sql


def play(campaign):
    add(campaign)
    campaign.perform(do.AddArmour("Kira", "Helmet", "head", "2/3/4"))
    campaign.perform(do.StartSession("Rain", "2026-01-10"))
    shoot(campaign, 2)
    campaign.perform(do.EndSession())
    campaign.perform(do.StartSession("Smoke", "2026-01-17"))
    shoot(campaign, 6)


def keep(path, name):
    # Small pages make a small file.
    sql(path, "PRAGMA journal_mode = DELETE")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("UPDATE actions SET author = 'gm'; PRAGMA page_size = 512; VACUUM")
        connection.execute("PRAGMA journal_mode = WAL")
    print(shutil.copy(path, Path(__file__).with_name(name)))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEQUELAE_HOME"] = folder
        path = Path(folder, "small.sequelae")
        with Campaign.create(path, "silicium", seed=1, title="Neon", author="gm") as campaign:
            play(campaign)
        keep(path, f"format-{FORMAT_VERSION}.sequelae")
        # Between them, the demos hold both games and most kinds of event.
        for game, demo in zip(("silicium", "fer-et-verbe"), demos(), strict=True):
            keep(demo.create(), f"demo-{FORMAT_VERSION}-{game}.sequelae")


if __name__ == "__main__":
    main()

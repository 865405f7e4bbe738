"""Make this folder's campaign files for the present format: `python -m tests.store.formats.make`.

Run it just before that format is released. The files of earlier formats stay as they are, for ever.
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
from tests.store.support import add, shoot

FOLDER = Path(__file__).parent
SMALL = "format-{}"
DEMOS = ["demo-{}-silicium", "demo-{}-fer-et-verbe", "demo-{}-fifth", "demo-{}-d100", "demo-{}-blades"]
"""Between them, the demos hold every game and most kinds of event. Formats 1 and 2 have only the first two."""
NAMES = [SMALL, *DEMOS]


def play(campaign):
    add(campaign)
    campaign.perform(do.AddArmour("Kira", "Helmet", "head", "2/3/4"))
    campaign.perform(do.StartSession("Rain", "2026-01-10"))
    shoot(campaign, 2)
    campaign.perform(do.EndSession())
    campaign.perform(do.StartSession("Smoke", "2026-01-17"))
    shoot(campaign, 6)


def make(name, folder):
    """Play one of the `NAMES` into a new file of the present format."""
    path = folder / f"{name.format(FORMAT_VERSION)}.sequelae"
    if name == SMALL:
        with Campaign.create(path, "silicium", seed=1, title="Neon", author="gm") as campaign:
            play(campaign)
    else:
        shutil.move(demos()[DEMOS.index(name)].create(), path)
    return path


def kept(name, version, folder):
    """Put a copy of a kept file in a folder. Those of a format that is not released yet are made afresh."""
    source = FOLDER / f"{name.format(version)}.sequelae"
    if version == FORMAT_VERSION and not source.exists():
        return make(name, folder)
    return Path(shutil.copy(source, folder))


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEQUELAE_HOME"] = folder
        for name in NAMES:
            path = make(name, Path(folder))
            with closing(sqlite3.connect(path)) as connection:
                # Small pages make a small file.
                connection.executescript("UPDATE actions SET author = 'gm'; PRAGMA page_size = 512; VACUUM")
            print(shutil.copy(path, FOLDER))


if __name__ == "__main__":
    main()

"""Campaigns that many tests start from. Each is played once in a process, then copied."""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from functools import cache, wraps
from pathlib import Path

from sequelae import library
from sequelae.campaign.campaign import Campaign
from sequelae.cli import demos

_FOLDER = tempfile.TemporaryDirectory(prefix="sequelae-tests-")


@cache
def _empty(rules, title):
    path = Path(_FOLDER.name, f"{rules}.sequelae")
    Campaign.create(path, rules, seed=1, title=title, author="gm").close()
    return path


def empty(path, rules, title):
    return Campaign.open(shutil.copy(_empty(rules, title), path), author="gm")


@cache
def _demo(script):
    return shutil.move(demos.create(script), Path(_FOLDER.name, f"{script.file}.sequelae"))


def demo_path(file):
    """Copy a demo to the user's folder, and return the path of the copy."""
    script = next(script for script in demos.scripts() if script.file == file)
    kept = _demo(script)
    library.campaign_folder().mkdir(parents=True, exist_ok=True)
    return shutil.copy(kept, library.path_for_title(script.title))


def demo(file, author=""):
    return Campaign.open(demo_path(file), author=author)


def played_once(story):
    """For a function that plays on a campaign, which it always gets in the same state."""
    kept = Path(_FOLDER.name, f"{story.__module__}.{story.__name__}.sequelae")

    @wraps(story)
    def replayed(*arguments, **fixtures):
        (campaign,) = (*arguments, *fixtures.values())
        if not kept.exists():
            story(campaign).backup(kept)
            return campaign
        with closing(sqlite3.connect(kept)) as source, closing(sqlite3.connect(campaign.path)) as file:
            source.backup(file)
        campaign.storage.file._source.disconnect()  # Or it could take its file for written over.
        return campaign

    return replayed

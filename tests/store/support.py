"""What the tests of the store and of the campaign share."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from sequelae.campaign.actions import AddCharacter, Hit
from sequelae.errors import Refused
from sequelae.rules.questions import Answers
from sequelae.store.models import METADATA, RECORDED_TABLES
from sequelae.text import fold


def add(campaign, name="Kira", **values):
    """A Silicium character with Endurance 3 and 6 points, unless told otherwise. Returns their id."""
    return campaign.perform(AddCharacter(name, {"endurance": 3, "points": 6} | values)).events[0].character


def dice(**rolls):
    return Answers({purpose.replace("_", "-"): list(values) for purpose, values in rolls.items()})


def shot(target="Kira", damage=5, location="trunk"):
    return Hit([target], {"damage": damage, "with": "firearm"}, location=location)


def shoot(campaign, loss, target="Kira", location="trunk", **rolls):
    """A hit that costs `loss` to someone with Endurance 3 and no armour: damage - 3 + a die of 1."""
    answers = dice(**{"damage": [1], "unconscious": [100], "delay": [1]} | rolls)
    return campaign.perform(shot(target, loss + 2, location), answers)


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.create_function("fold", 1, fold)
        return connection.execute(statement, values).fetchall()


def state(campaign):
    return {name: sql(campaign.path, f"SELECT * FROM {name}") for name in RECORDED_TABLES}


def everything(path):
    return {name: sql(path, f"SELECT * FROM {name}") for name in METADATA.tables}


def refused(campaign, action, answers=None):
    """The refusal of an action, having checked that it left no trace."""
    version = campaign.version()
    with pytest.raises(Refused) as caught:
        campaign.perform(action, answers)
    assert campaign.version() == version
    return caught.value


def run_python(code, *arguments, **options):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, encoding="utf-8", timeout=120, **options).stdout

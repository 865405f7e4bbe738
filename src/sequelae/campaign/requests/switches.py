"""How much the GM leaves to the players. These are the table's settings: undo does not touch them."""

from sqlalchemy import Connection

from sequelae.i18n import N_
from sequelae.rules.fields import FlagField
from sequelae.store import requests

SWITCHES = (
    FlagField("own-dice", N_("Players roll their own dice"), default=False),
    FlagField("real-dice", N_("Players may type real dice"), default=False),
    FlagField("defend", N_("Targets defend against players"), default=False),
    FlagField("turn", N_("At once: ending a turn"), default=True),
    FlagField("attack", N_("At once: attacks"), default=False),
    FlagField("aid", N_("At once: first aid"), default=False),
    FlagField("release", N_("At once: fires and holds"), default=False),
    FlagField("armour", N_("At once: armour in a fight"), default=False),
    FlagField("care", N_("At once: rest and care"), default=False),
)
"""One that has the name of a kind of request lets that kind through without the GM."""


def read_switches(connection: Connection) -> dict[str, bool]:
    stored = requests.read_switches(connection)
    return {switch.key: stored.get(switch.key, bool(switch.default)) for switch in SWITCHES}

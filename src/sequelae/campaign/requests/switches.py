"""How much the GM leaves to the players. These are the table's settings: undo does not touch them."""

from sqlalchemy import Connection

from sequelae.i18n import N_
from sequelae.rules.fields import Field
from sequelae.store import requests

SWITCHES = (
    Field("own-dice", "flag", N_("Players roll their own dice"), default=False),
    Field("real-dice", "flag", N_("Players may type real dice"), default=False),
    Field("defend", "flag", N_("Targets defend against players"), default=False),
    Field("turn", "flag", N_("At once: ending a turn"), default=True),
    Field("attack", "flag", N_("At once: attacks"), default=False),
    Field("aid", "flag", N_("At once: first aid"), default=False),
    Field("release", "flag", N_("At once: fires and holds"), default=False),
    Field("armour", "flag", N_("At once: armour in a fight"), default=False),
    Field("care", "flag", N_("At once: rest and care"), default=False),
)
"""One that has the name of a kind of request lets that kind through without the GM."""


def read_switches(connection: Connection) -> dict[str, bool]:
    stored = requests.read_switches(connection)
    return {switch.key: stored.get(switch.key, switch.default) for switch in SWITCHES}

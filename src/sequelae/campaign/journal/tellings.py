"""Finding the tellings that the GM has written for fights."""

from sqlalchemy import Connection

from sequelae.campaign.journal.sightings import story_order
from sequelae.rules.events.fights import FightRetold
from sequelae.store import journal
from sequelae.store.journal import Selection


def present_tellings(connection: Connection) -> dict[int, str]:
    """Return the latest telling of each retold fight, by the number of the action that started the fight."""
    found = journal.read(connection, Selection(kinds=[FightRetold.kind], standing=True), newest=False)
    events = (recorded.event for recorded in sorted(found, key=story_order))
    latest = {event.fight: event.text for event in events if isinstance(event, FightRetold)}
    return {fight: text for fight, text in latest.items() if text}

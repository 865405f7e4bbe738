"""What a list of campaigns shows about a file, read without migrating it."""

import json
from contextlib import closing
from pathlib import Path

from sequelae.store import file_format
from sequelae.store.faults import damaged, explained_faults
from sequelae.store.file import CampaignFile, is_closed
from sequelae.value import Value

_MOST_LISTED = 10


class FileSummary(Value):
    """What a list of campaigns shows about a file."""

    title: str
    game: str
    clock: int
    calendar: dict[str, str]
    """The calendar's rule table, with the house rules applied."""
    closed: bool
    party: list[str]
    """The names of the player characters who are in play and alive."""
    sessions: list[tuple[int, str]]
    """The number and the title of the latest game sessions, newest first."""


def read_summary(path: Path) -> FileSummary:
    """Read a campaign's summary without migrating the file. Every format keeps the columns that this reads."""
    with explained_faults(path):
        file_format.check_header(path)
    with closing(CampaignFile(path)) as file, file.reading() as connection:
        row = connection.exec_driver_sql(
            "SELECT title, game, clock, json_patch(json_extract(tables, '$.calendar'),"
            " coalesce(json_extract(overrides, '$.calendar'), '{}')) AS calendar FROM campaign, rulebook"
        ).first()
        if row is None:
            raise damaged(path, "campaign")
        party = connection.exec_driver_sql(
            "SELECT name FROM characters WHERE NOT npc AND presence = 'in-play' AND status != 'dead'"
            " ORDER BY id LIMIT ?",
            (_MOST_LISTED,),
        )
        names = [str(character.name) for character in party]
        latest = connection.exec_driver_sql(
            "SELECT number, title FROM game_sessions ORDER BY number DESC LIMIT ?", (_MOST_LISTED,)
        )
        sessions = [(session.number, str(session.title)) for session in latest]
        calendar = json.loads(row.calendar or "{}")
        return FileSummary(row.title, row.game, row.clock, calendar, is_closed(connection), names, sessions)

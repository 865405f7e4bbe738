"""What a list of campaigns shows about a file, read without migrating it."""

import json
from contextlib import closing
from pathlib import Path

from sequelae.store import file_format
from sequelae.store.faults import damaged, explained_faults
from sequelae.store.file import CampaignFile, is_closed
from sequelae.value import Value


class FileSummary(Value):
    """What a list of campaigns shows about a file."""

    title: str
    game: str
    clock: int
    calendar: dict[str, str]
    """The calendar's rule table, with the house rules applied."""
    closed: bool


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
        return FileSummary(row.title, row.game, row.clock, json.loads(row.calendar or "{}"), is_closed(connection))

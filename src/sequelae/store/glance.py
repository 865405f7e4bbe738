"""Reading a campaign's title without opening it for play, and so without migrating it."""

import json
from contextlib import closing
from pathlib import Path

from sequelae.store.faults import damaged, explained_faults
from sequelae.store.file import CampaignFile
from sequelae.store.header import check_header


def glance(path: Path) -> tuple[str, str, int, dict[str, str]]:
    """The title, the game, the clock and the calendar's rules. Every format keeps these columns."""
    with explained_faults(path):
        check_header(path)
    with closing(CampaignFile(path)) as file, file.reading() as connection:
        row = connection.exec_driver_sql(
            "SELECT title, game, clock, json_patch(json_extract(tables, '$.calendar'),"
            " coalesce(json_extract(overrides, '$.calendar'), '{}')) AS calendar FROM campaign, rulebook"
        ).first()
    if row is None:
        raise damaged(path, "campaign")
    return row.title, row.game, row.clock, json.loads(row.calendar or "{}")


def is_sealed(path: Path) -> bool:
    """Whether a campaign that `glance` could read has been closed."""
    with closing(CampaignFile(path)) as file:
        return file.closed

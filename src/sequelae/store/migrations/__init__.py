"""Bringing an old file up to the present format. Revision 000N leads to format N.

A migration that changes a recorded table must rewrite `changes.before` and `changes.after` to match, or undo and
past sessions break.
"""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.store import backups, schema
from sequelae.store.faults import damaged, refusal
from sequelae.store.file import CampaignFile, format_version, revision
from sequelae.text import shortened

SCRIPTS = Path(__file__).parent


def upgrade(file: CampaignFile, version: int, *, back_up: bool = True) -> None:
    """Back the file up, then migrate it in one transaction."""
    if version < 1:
        raise damaged(file.path, f"user_version = {version}")
    if back_up:
        backups.back_up(file, "format", version)
    try:
        # SQLite alters a table by building it again, which foreign keys would forbid.
        with file.writing(foreign_keys=False, migrating=True) as connection:
            if format_version(connection) < schema.FORMAT_VERSION:
                run_migrations(connection, schema.FORMAT_VERSION)
            if orphan := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise ValueError(f"FOREIGN KEY: {orphan[0]}")
    except Refused:
        raise
    except Exception as error:
        message = _("{path} could not be brought to format {format} ({detail}). It is left as it was.")
        raise refusal(message, file.path, format=schema.FORMAT_VERSION, detail=shortened(str(error), 200)) from error


def run_migrations(connection: Connection, version: int) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, revision(version))
    connection.exec_driver_sql(f"PRAGMA user_version = {version}")

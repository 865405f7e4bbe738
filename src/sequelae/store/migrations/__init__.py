"""The migrations that bring an old file up to the present format. Revision 000N leads to format N.

A migration that changes a recorded table must rewrite `changes.before` and `changes.after` to match, or undo and
past sessions break. The helpers in `rewriting.py` do so.
"""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from sequelae.store.file_format import revision

SCRIPTS = Path(__file__).parent


def run_migrations(connection: Connection, version: int) -> None:
    """Migrate the database up to a format version, inside the caller's transaction."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, revision(version))
    connection.exec_driver_sql(f"PRAGMA user_version = {version}")

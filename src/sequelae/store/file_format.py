"""How a file says that it is a campaign, and of which format."""

from sqlalchemy import Connection

FORMAT_VERSION = 3
APPLICATION_ID = int.from_bytes(b"Sequ", "big")


def format_version(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


def revision(version: int) -> str:
    """The Alembic revision that leads to a format version."""
    return f"{version:04}"


def stamp(connection: Connection) -> None:
    """Mark a new file as Alembic would, without the cost of importing it."""
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {FORMAT_VERSION}")
    connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
    connection.exec_driver_sql("INSERT INTO alembic_version VALUES (?)", (revision(FORMAT_VERSION),))

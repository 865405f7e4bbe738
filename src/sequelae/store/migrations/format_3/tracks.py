"""A step of format 3: tracks, rolled initiative, and a crisis in place of a stopped heart."""

from alembic import op
from sqlalchemy import Integer

from sequelae.store.migrations.rewriting import JSON_COLUMN, add_recorded_column, rewrite_changes

_RENAMED = {"heart_fails_at": "crisis_due_at", "revival_from": "crisis_retry_from"}


def add_tracks_and_crises() -> None:
    for old, new in _RENAMED.items():
        op.alter_column("characters", old, new_column_name=new)
    rewrite_changes("characters", lambda _row_id, row: {_RENAMED.get(key, key): value for key, value in row.items()})
    add_recorded_column("characters", "lists", JSON_COLUMN, {})
    add_recorded_column("characters", "tracks", JSON_COLUMN, {})
    add_recorded_column("characters", "initiative", Integer(), None)

"""A step of format 3: the notes of earlier formats become kept notes, so that they can be edited."""

from collections import defaultdict

from alembic import op
from sqlalchemy import column, insert, select, table, update

from sequelae.store.migrations.rewriting import JSON_COLUMN, JsonObject

_actions = table("actions", column("id"), column("state"), column("struck_by"))
_events = table(
    "events", *map(column, ("id", "action_id", "kind", "at", "audience", "replayed_by")), column("data", JSON_COLUMN)
)
_changes = table("changes", *map(column, ("action_id", "table_name", "row_id")), column("after", JSON_COLUMN))
_notes = table("kept_notes", *map(column, ("id", "title", "text", "secret", "written_at", "due_at", "has_fallen_due")))


def keep_old_notes() -> None:
    """Keep each note that stands or can be redone, as if the action that wrote it had kept it."""
    connection = op.get_bind()
    others = _actions.alias()
    done = select(others.c.id).where(others.c.state == "done")
    query = (
        select(_events, _actions.c.state)
        .join(_actions, _actions.c.id == _events.c.action_id)
        .where(_events.c.kind == "note", _actions.c.state != "dropped")
        .where(_actions.c.struck_by.is_(None) | _actions.c.struck_by.not_in(done))
        .order_by(_events.c.id)
    )
    # An action that was played again has a copy of each of its events, which must name the same note.
    places: dict[tuple[int, int | None], int] = defaultdict(int)
    note_ids: dict[tuple[int, int], int] = {}
    for event in connection.execute(query).all():
        places[event.action_id, event.replayed_by] += 1
        key = (event.action_id, places[event.action_id, event.replayed_by])
        if key not in note_ids:
            note_ids[key] = len(note_ids) + 1
            row: JsonObject = {
                "title": "",
                "text": event.data["text"],
                "secret": event.audience == "gm",
                "written_at": event.at,
                "due_at": None,
                "has_fallen_due": False,
            }
            change = {"action_id": event.action_id, "table_name": "kept_notes", "row_id": note_ids[key], "after": row}
            connection.execute(insert(_changes).values(change))
            if event.state == "done":
                connection.execute(insert(_notes).values(id=note_ids[key], **row))
        data = event.data | {"note": note_ids[key]}
        connection.execute(update(_events).where(_events.c.id == event.id).values(data=data))

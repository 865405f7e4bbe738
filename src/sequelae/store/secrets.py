"""Finding where a campaign may hold secrets, without reading its whole journal."""

from sqlalchemy import Connection, func, or_, select, true
from sqlmodel import col

from sequelae.store.models import ActionRow, CharacterRow, EventRow, table


def sessions_with_secrets(connection: Connection) -> set[int]:
    """Return the game sessions in which, or after which, an event may be the GM's alone or name a hidden NPC.

    Any note counts, since it may have been made secret after it was written.
    """
    may_be_secret = or_(
        col(EventRow.audience) == "gm",
        col(EventRow.kind).in_(("note", "note-edited")),
        func.json_extract(table(EventRow).c.data, "$.by_hidden") == 1,
    )
    query = select(col(ActionRow.session)).select_from(table(EventRow)).join(table(ActionRow))
    return set(connection.scalars(query.where(may_be_secret).distinct()))


def characters_with_secrets(connection: Connection) -> set[int | None]:
    """Return the ids of the characters who are hidden or have GM-only notes."""
    has_secret = or_(col(CharacterRow.hidden) == true(), col(CharacterRow.secret) != "")
    return set(connection.scalars(select(col(CharacterRow.id)).where(has_secret)))

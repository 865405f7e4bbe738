"""Finding the characters who have secrets, without loading their sheets."""

from sqlalchemy import Connection, or_, select, true

from sequelae.store.models import CHARACTERS


def characters_with_secrets(connection: Connection) -> set[int | None]:
    """Return the ids of the characters who are hidden or have GM-only notes."""
    has_secret = or_(CHARACTERS.c.hidden == true(), CHARACTERS.c.secret != "")
    return set(connection.scalars(select(CHARACTERS.c.id).where(has_secret)))

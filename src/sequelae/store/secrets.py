"""Finding the characters who have secrets, without loading their sheets."""

from sqlalchemy import Connection, or_, select, true
from sqlmodel import col

from sequelae.store.models import CharacterRow


def characters_with_secrets(connection: Connection) -> set[int | None]:
    """Return the ids of the characters who are hidden or have GM-only notes."""
    has_secret = or_(col(CharacterRow.hidden) == true(), col(CharacterRow.secret) != "")
    return set(connection.scalars(select(col(CharacterRow.id)).where(has_secret)))

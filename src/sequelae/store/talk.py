"""Queries on the table talk, which is in neither the journal nor the undo history."""

from sqlalchemy import Connection
from sqlmodel import and_, col, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from sequelae.store.models import MessageRow, session_on


def _newest_first() -> SelectOfScalar[MessageRow]:
    return select(MessageRow).order_by(col(MessageRow.id).desc())


def _readable(logins: list[str] | None) -> SelectOfScalar[MessageRow]:
    """Select the messages that are not deleted. With `logins`, leave out the whispers of any other guest."""
    query = _newest_first().where(MessageRow.text != "")
    if logins is None:
        return query
    whisper = col(MessageRow.whisper)
    return query.where(or_(whisper.is_(None), whisper.in_(logins), col(MessageRow.listener).in_(logins)))


def _first(connection: Connection, query: SelectOfScalar[MessageRow]) -> MessageRow | None:
    with session_on(connection) as session:
        return session.exec(query.limit(1)).first()


def write_message(connection: Connection, message: MessageRow) -> None:
    """Store a message, which gives it its id."""
    with session_on(connection) as session:
        session.add(message)


def read_messages(connection: Connection, logins: list[str] | None, after: int, limit: int) -> list[MessageRow]:
    """Return the last messages after that id, oldest first. With `logins`, only those guests' whispers are included."""
    with session_on(connection) as session:
        newest = session.exec(_readable(logins).where(MessageRow.id > after).limit(limit)).all()
    return list(reversed(newest))


def find_message(connection: Connection, logins: list[str] | None, number: int) -> MessageRow | None:
    """Return a message by its id, or None if it is deleted or is a whisper involving none of `logins`."""
    return _first(connection, _readable(logins).where(MessageRow.id == number))


def last_sent(connection: Connection, author: str, *, gm: bool) -> MessageRow | None:
    """Return the author's last message, even if it has been deleted."""
    return _first(connection, _newest_first().where(MessageRow.author == author, MessageRow.from_gm == gm))


def last_whisper_to(connection: Connection, login: str | None) -> MessageRow | None:
    """Return the last whisper to that guest or, with None, to the GM, even if it has been deleted."""
    if login is None:
        query = _newest_first().where(~col(MessageRow.from_gm), col(MessageRow.whisper).is_not(None))
        query = query.where(col(MessageRow.listener).is_(None))
    else:
        from_the_gm = and_(col(MessageRow.from_gm), MessageRow.whisper == login)
        query = _newest_first().where(or_(from_the_gm, MessageRow.listener == login))
    return _first(connection, query)


def erase_message(connection: Connection, number: int) -> None:
    with session_on(connection) as session:
        session.get_one(MessageRow, number).text = ""

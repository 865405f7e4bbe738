"""Queries on players' requests and on the table's switches. Neither is in the undo history."""

from functools import cache

from sqlalchemy import Connection, exists
from sqlmodel import col, func, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.store.models import ACTIONS, MessageRow, RequestRow, RequestState, SwitchRow, session_on, timestamp

OPEN: tuple[RequestState, ...] = ("proposed", "waiting", "accepted", "rolling")
"""The states of a request that is not settled yet."""


def save(connection: Connection, request: RequestRow) -> None:
    """Store a new request, which gives it its id, or store every field of one that has changed."""
    with session_on(connection) as session:
        if request.id:
            session.merge(request)
        else:
            session.add(request)


def find(connection: Connection, number: int) -> RequestRow | None:
    with session_on(connection) as session:
        return session.get(RequestRow, number)


@cache
def _in_state_query(*states: RequestState) -> SelectOfScalar[RequestRow]:
    """Return the query of `in_state`. Every action runs it, and it takes longer to build than to run."""
    return select(RequestRow).where(col(RequestRow.state).in_(states)).order_by(col(RequestRow.id))


def in_state(connection: Connection, *states: RequestState) -> list[RequestRow]:
    """Return the requests that are in any of these states, oldest first."""
    with session_on(connection) as session:
        return list(session.exec(_in_state_query(*states)))


def any_made(connection: Connection) -> bool:
    """Tell whether any request has ever been made. Every redraw asks, and most campaigns have none."""
    with session_on(connection) as session:
        return session.exec(select(RequestRow.id).limit(1)).first() is not None


def latest(connection: Connection, limit: int | None) -> list[RequestRow]:
    """Return the last `limit` requests and any older one that is still open, oldest first."""
    recent = select(RequestRow.id).order_by(col(RequestRow.id).desc()).limit(limit)
    wanted = or_(col(RequestRow.id).in_(recent), col(RequestRow.state).in_(OPEN))
    with session_on(connection) as session:
        return sorted(session.exec(select(RequestRow).where(wanted)), key=lambda request: request.id)


def taken_back(connection: Connection, requests: list[RequestRow]) -> set[int]:
    """Return the ids of these requests' actions that are now undone or struck out."""
    ids = [request.action_id for request in requests if request.action_id]
    strikings = ACTIONS.alias()
    is_struck = exists().where(strikings.c.id == ACTIONS.c.struck_by, strikings.c.state == "done")
    is_undone = ACTIONS.c.state != "done"
    return set(connection.scalars(select(ACTIONS.c.id).where(ACTIONS.c.id.in_(ids), is_undone | is_struck)))


def last_action(connection: Connection) -> int:
    """Return the id of the last action to be recorded, whether or not it has been undone."""
    return connection.scalar(select(func.max(ACTIONS.c.id))) or 0


def lapse_after(connection: Connection, action_id: int) -> None:
    """Cancel the open requests that have asked for dice since action `action_id`, which is being taken back."""
    has_asked = or_(col(RequestRow.roll).is_not(None), RequestRow.kind == "test")
    query = select(RequestRow).where(col(RequestRow.state).in_(OPEN), has_asked, RequestRow.basis >= action_id)
    with session_on(connection) as session:
        for request in session.exec(query):
            request.lapse("undone")


def refuse_flood(connection: Connection, model: type[RequestRow | MessageRow], author: str) -> None:
    """Refuse an author who has made too many requests, or sent too many messages, in the last minute."""
    in_last_minute = col(model.made_at).between(timestamp(seconds_ago=60), timestamp())
    with session_on(connection) as session:
        count = session.exec(select(func.count()).where(model.author == author, in_last_minute)).one()
    if count >= limits.PER_MINUTE:
        raise Refused(_("That is more than {limit} in a minute. Wait a little.").format(limit=limits.PER_MINUTE))


def read_switches(connection: Connection) -> dict[str, bool]:
    """Return the switches that the GM has set, by name."""
    with session_on(connection) as session:
        return {switch.name: switch.enabled for switch in session.exec(select(SwitchRow))}


def write_switch(connection: Connection, name: str, enabled: bool) -> None:
    with session_on(connection) as session:
        if switch := session.exec(select(SwitchRow).where(SwitchRow.name == name)).first():
            switch.enabled = enabled
        else:
            session.add(SwitchRow(name=name, enabled=enabled))

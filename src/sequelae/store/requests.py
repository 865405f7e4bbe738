"""Players' requests, the table's switches and its talk. None of it is in the undo history."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

import msgspec
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Connection, and_, delete, func, insert, or_, select, update

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.store.models import ActionRow, MessageRow, RequestRow, SwitchRow, col, table
from sequelae.value import Value

State = Literal["proposed", "waiting", "accepted", "rolling", "done", "declined", "withdrawn", "lapsed"]
"""`proposed` until someone with the GM's authority has looked at the switches, then `waiting` for the GM or
`accepted`. It is `rolling` while a player's die is awaited, and `accepted` again once that is given."""
OPEN: tuple[State, ...] = ("proposed", "waiting", "accepted", "rolling")
Cause = Literal["", "refused", "moved-on", "rolls", "undone"]
_ANY = select(col(RequestRow.id)).limit(1)


def _timestamp(seconds_ago: int = 0) -> str:
    return (datetime.now(UTC) - timedelta(seconds=seconds_ago)).isoformat(timespec="seconds")


@dataclass(kw_only=True)
class Request:
    id: int = 0
    kind: str
    author: str
    character_id: int | None
    action_kind: str
    action: dict[str, Any]
    moment: str
    basis: int
    state: State
    answers: dict[str, Any] = field(default_factory=dict)
    roll: dict[str, Any] | None = None
    cause: Cause = ""
    reason: str = ""
    action_id: int | None = None
    made_at: str = field(default_factory=_timestamp)


def save(connection: Connection, request: Request) -> None:
    values = {column: value for column, value in vars(request).items() if column != "id"}
    if request.id:
        connection.execute(update(table(RequestRow)).where(col(RequestRow.id) == request.id), values)
    else:
        request.id = connection.execute(insert(table(RequestRow)), values).lastrowid


def _read(connection: Connection, *where: ColumnElement[bool], limit: int | None = None) -> list[Request]:
    query = select(table(RequestRow)).where(*where).order_by(col(RequestRow.id).desc()).limit(limit)
    return [Request(**row) for row in connection.execute(query).mappings()][::-1]


def find(connection: Connection, number: int) -> Request | None:
    return next(iter(_read(connection, col(RequestRow.id) == number)), None)


def in_state(connection: Connection, *states: State) -> list[Request]:
    """Oldest first."""
    return _read(connection, col(RequestRow.state).in_(states))


def any_made(connection: Connection) -> bool:
    """Every redraw asks, and most tables have none."""
    return connection.scalar(_ANY) is not None


def latest(connection: Connection, limit: int | None) -> list[Request]:
    """The last ones, and any older that is still open. Oldest first."""
    found = {one.id: one for one in (*in_state(connection, *OPEN), *_read(connection, limit=limit))}
    return [found[number] for number in sorted(found)]


def taken_back(connection: Connection, requests: list[Request]) -> set[int]:
    """Those of their actions that are now undone or struck out."""
    actions = [request.action_id for request in requests if request.action_id]
    done = select(col(ActionRow.id)).where(col(ActionRow.state) == "done")
    rows = select(col(ActionRow.id), col(ActionRow.state), col(ActionRow.struck_by))
    return {
        number
        for number, state, struck_by in connection.execute(rows.where(col(ActionRow.id).in_(actions))).all()
        if state != "done" or (struck_by and connection.scalar(done.where(col(ActionRow.id) == struck_by)))
    }


def last_action(connection: Connection) -> int:
    return connection.scalar(select(func.max(col(ActionRow.id)))) or 0


def lapse_after(connection: Connection, action_id: int) -> None:
    """An action is taken back, and with it the ground on which later dice were asked for."""
    begun = or_(col(RequestRow.roll).is_not(None), col(RequestRow.kind) == "test")
    later = (col(RequestRow.state).in_(OPEN), begun, col(RequestRow.basis) >= action_id)
    connection.execute(update(table(RequestRow)).where(*later).values(state="lapsed", cause="undone"))


def refuse_flood(connection: Connection, model: type[RequestRow | MessageRow], author: str) -> None:
    recent = (col(model.author) == author, col(model.made_at).between(_timestamp(60), _timestamp()))
    if (connection.scalar(select(func.count()).where(*recent)) or 0) >= limits.PER_MINUTE:
        raise Refused(_("That is more than {limit} in a minute. Wait a little.").format(limit=limits.PER_MINUTE))


def read_switches(connection: Connection) -> dict[str, bool]:
    return {row.name: row.enabled for row in connection.execute(select(table(SwitchRow)))}


def write_switch(connection: Connection, name: str, enabled: bool) -> None:
    connection.execute(delete(table(SwitchRow)).where(col(SwitchRow.name) == name))
    connection.execute(insert(table(SwitchRow)), {"name": name, "enabled": enabled})


class Message(Value, kw_only=True):
    id: int = 0
    author: str
    from_gm: bool
    whisper: str | None
    """For a whisper, the login of the guest who makes or gets it."""
    text: str
    """Empty once the line is deleted. Its row stays, so that its id is never used again and it counts as sent."""
    made_at: str = msgspec.field(default_factory=_timestamp)


def write_message(connection: Connection, message: Message) -> int:
    return connection.execute(insert(table(MessageRow)), asdict(message) | {"id": None}).lastrowid


def _messages(connection: Connection, *where: ColumnElement[bool], limit: int) -> list[Message]:
    query = select(table(MessageRow)).where(*where).order_by(col(MessageRow.id).desc()).limit(limit)
    return [Message(**row) for row in connection.execute(query).mappings()][::-1]


def _readable(logins: list[str] | None) -> list[ColumnElement[bool]]:
    whisper = col(MessageRow.whisper)
    heard = [] if logins is None else [or_(whisper.is_(None), whisper.in_(logins))]
    return [col(MessageRow.text) != "", *heard]


def read_messages(connection: Connection, logins: list[str] | None, after: int, limit: int) -> list[Message]:
    """The last ones, oldest first. With `logins`, no whispers but theirs."""
    return _messages(connection, *_readable(logins), col(MessageRow.id) > after, limit=limit)


def find_message(connection: Connection, logins: list[str] | None, number: int) -> Message | None:
    return next(iter(_messages(connection, *_readable(logins), col(MessageRow.id) == number, limit=1)), None)


def last_sent(connection: Connection, author: str, *, gm: bool) -> Message | None:
    """The author's last line, even if it has been deleted."""
    theirs = and_(col(MessageRow.author) == author, col(MessageRow.from_gm) == gm)
    return next(iter(_messages(connection, theirs, limit=1)), None)


def last_whisper_to(connection: Connection, login: str | None) -> Message | None:
    """The last whisper to that guest or, with None, to the GM, even if it has been deleted."""
    whisper = col(MessageRow.whisper)
    from_gm = col(MessageRow.from_gm)
    received = and_(~from_gm, whisper.is_not(None)) if login is None else and_(from_gm, whisper == login)
    return next(iter(_messages(connection, received, limit=1)), None)


def erase_message(connection: Connection, number: int) -> None:
    connection.execute(update(table(MessageRow)).where(col(MessageRow.id) == number).values(text=""))

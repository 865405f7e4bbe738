"""The world as it stood at the end of a game session, with only the characters who are asked for."""

from sqlalchemy import Connection

from sequelae.campaign import names
from sequelae.campaign.access.viewer import Viewer
from sequelae.campaign.actions.sessions import no_such_session
from sequelae.campaign.journal.filters import HIGHEST_ID
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.state import Wound
from sequelae.rules.world import World
from sequelae.store import journal, mapping, past
from sequelae.store.mapping import Rows
from sequelae.value import Value


class _Member(Value):
    id: int
    name: str
    retired: bool


class Past:
    """Reads the end of one game session. Players see the characters who were in sight then, even if hidden now."""

    def __init__(self, connection: Connection, session: int, viewer: Viewer, wound_type: type[Wound]) -> None:
        last = journal.last_action_of_session(connection, session) if 0 < session <= HIGHEST_ID else None
        if last is None:
            raise no_such_session(session)
        self._connection = connection
        self._session = session
        self._last = last
        self._viewer = viewer
        self._wound_type = wound_type

    def _cast(self) -> list[_Member]:
        return [
            _Member(key, row["name"], row["presence"] in ("retired", "template"))
            for key, row in sorted(past.cast(self._connection, self._last).items())
            if self._viewer.gm or not row["hidden"]
        ]

    def _rows(self, *character_ids: int | None) -> Rows:
        rows: Rows = {}
        for key in filter(None, character_ids):
            rows |= past.character_rows(self._connection, self._last, key) if 0 < key <= HIGHEST_ID else {}
        return self._viewer.censor(rows)

    def _world(self, rows: Rows) -> World:
        setting = past.campaign_row(self._connection, self._last)
        setting |= past.session_row(self._connection, self._last, self._session)
        return mapping.world_of(rows | self._viewer.censor(setting), self._wound_type)

    def table(self) -> World:
        """Return the world with everyone who was on the table."""
        present = (member.id for member in self._cast() if not member.retired)
        return self._world(self._rows(*present))

    def around(self, ref: Ref) -> tuple[World, int]:
        """Return a world with one character and everyone named on their sheet, and that character's id."""
        if isinstance(ref, str):
            everyone = self._cast()
            present = names.exact_matches(ref, [member for member in everyone if not member.retired])
            ref = names.find(ref, present or everyone, _("Nobody is called “{name}”."), "name").id
        rows = self._rows(ref)
        character = mapping.characters_of(rows, self._wound_type).get(ref)
        if character is None:
            message = _("This character was not there yet at the end of game session {number}.")
            raise Refused(message.format(number=self._session), field="name")
        others = {character.care.helper, character.treatment.helper if character.treatment else None}
        others.add(past.last_patient(self._connection, self._last, ref))
        return self._world(rows | self._rows(*others - {ref})), ref

"""Who is looking at a campaign, and which of its rows they may be given at all."""

from dataclasses import dataclass

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.state import Character
from sequelae.store.mapping import Rows, owner_of
from sequelae.store.models import ITEM_TABLES

_GM_ONLY_COLUMNS = {"characters": {"secret": ""}, "game_sessions": {"notes": ""}}


@dataclass(frozen=True)
class Viewer:
    gm: bool = False
    characters: frozenset[int] | None = None
    """The ids of a player's own characters. None stands for the players together, who own them all."""

    def owns(self, character: Character) -> bool:
        return self.gm or (not character.npc and (self.characters is None or character.id in self.characters))

    def require_gm(self) -> None:
        if not self.gm:
            raise Refused(_("Only the GM can do that."))

    def censor(self, rows: Rows, also_hidden: frozenset[int] = frozenset()) -> Rows:
        """For a player, the rows as if hidden NPCs, GM notes and the catalogue did not exist.

        All that is built on them afterwards, error messages included, has nothing to betray.
        """
        if self.gm:
            return rows
        hidden = also_hidden | {
            row_id for (name, row_id), row in rows.items() if name == "characters" and row["hidden"]
        }
        return {
            key: row | _GM_ONLY_COLUMNS.get(key[0], {})
            for key, row in rows.items()
            if owner_of(key, row) not in hidden and not (key[0] in ITEM_TABLES and owner_of(key, row) is None)
        }


GM = Viewer(gm=True)
PLAYERS = Viewer()

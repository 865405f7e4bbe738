"""Who is looking at a campaign, and which of its rows they may be given at all."""

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.state import Character
from sequelae.store.mapping import Rows, owner_of
from sequelae.store.models import ITEM_TABLES
from sequelae.value import Value

# The columns that a player's process is given. Any other table is left out, and any other column takes its default.
_PUBLIC = {
    name: columns.split()
    for name, columns in {
        "campaign": "title clock fight_started_at turns overrides",
        "game_sessions": "number title date summary started_at ended_at",
        "characters": "name body npc hidden away series presence status points shortfall notes attributes skills care "
        "money xp "
        "treatment exposures conditions frozen_at wakes_at heart_fails_at revival_from",
        "armour": "character_id name covers protection against worn wear",
        "items": "character_id name count note",
        "weapons": "character_id name options",
        "wounds": "character_id number location type grade worst_grade state taken_at due_at period healed_at risk "
        "complication complication_text source dealt_by description detail",
        "sequelae": "character_id number key location wound since removed_at effects label description prosthesis",
    }.items()
}


class Viewer(Value):
    """Someone who reads a campaign: the GM, one player, or the players together."""

    gm: bool = False
    characters: frozenset[int] | None = None
    """The ids of a player's own characters. None means the players as a group, who own every player character."""

    def owns(self, character: Character) -> bool:
        """Say whether this viewer may read the character's whole sheet."""
        return self.gm or (not character.npc and (self.characters is None or character.id in self.characters))

    def require_gm(self) -> None:
        if not self.gm:
            raise Refused(_("Only the GM can do that."))

    def censor(self, rows: Rows) -> Rows:
        """Return the rows that this viewer may read. A player gets no hidden NPC, GM's note or catalogue.

        Whatever is built from these rows, error messages included, therefore cannot reveal a secret.
        """
        if self.gm:
            return rows
        hidden = {row_id for (name, row_id), row in rows.items() if name == "characters" and row["hidden"]}
        return {
            key: {column: row[column] for column in _PUBLIC[key[0]]}
            for key, row in rows.items()
            if key[0] in _PUBLIC
            and owner_of(key, row) not in hidden
            and not (key[0] in ITEM_TABLES and owner_of(key, row) is None)
        }


GM = Viewer(gm=True)
PLAYERS = Viewer()

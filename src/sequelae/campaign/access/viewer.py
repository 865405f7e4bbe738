"""Who is looking at a campaign, and which of its rows they may be given at all."""

from dataclasses import asdict
from typing import cast

import msgspec
from pydantic import JsonValue

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.state import Character, Condition
from sequelae.store.json_columns import JsonObject
from sequelae.store.mapping import RowKey, Rows, owner_of
from sequelae.store.models import ITEM_TABLES
from sequelae.value import Value

# The columns that a player's process is given. Any other table is left out, and any other column takes its default.
_PUBLIC = {
    name: columns.split()
    for name, columns in {
        "campaign": "title clock fight_started_at turns overrides",
        "game_sessions": "number title date summary started_at ended_at",
        "characters": "name body npc hidden away series presence status points shortfall notes attributes skills care "
        "lists tracks initiative money xp pronouns epitaph introduction usual_defence "
        "treatment exposures conditions incubations frozen_at wakes_at crisis_due_at crisis_retry_from",
        "armour": "character_id name covers protection against worn wear",
        "items": "character_id name count note",
        "weapons": "character_id name options",
        "wounds": "character_id number location type grade worst_grade state taken_at due_at period healed_at risk "
        "complication complication_text complication_grave neglect neglected_since remedy_from source dealt_by "
        "description detail",
        "kept_notes": "title text secret written_at due_at has_fallen_due",
        "sequelae": "character_id number key location wound since removed_at effects label description prosthesis "
        "closed_wounds",
    }.items()
}


def _is_public(key: RowKey, row: JsonObject) -> bool:
    """Return whether players may be given a row. The catalogue and secret notes are the GM's."""
    name = key[0]
    if name == "kept_notes":
        return not row["secret"]
    return name in _PUBLIC and not (name in ITEM_TABLES and owner_of(key, row) is None)


def _without_secret_conditions(row: JsonObject) -> JsonObject:
    """Return a row in which nothing is left of a secret condition but what it does to tests, turns and defences."""
    if "conditions" not in row:
        return row
    conditions: list[JsonValue] = []
    held = msgspec.convert(row["conditions"], list[Condition])
    for condition, stored in zip(held, _objects(row["conditions"]), strict=True):
        penalty = condition.penalty_among(held)
        effects = condition.effects_among(held)
        if not condition.secret:
            conditions.append(stored)
        elif penalty or effects or condition.no_turn or condition.no_defence:
            nameless = Condition(since=0, secret=True, penalty=penalty, effects=effects)
            nameless.no_turn = condition.no_turn
            nameless.no_defence = condition.no_defence
            if condition.no_turn and condition.overdue:  # These say which turns of this round are lost.
                nameless.overdue = True
                nameless.ends_after = condition.ends_after
            # Every field is given, or a player's next action would see a change here, and save the nameless copy.
            conditions.append(asdict(nameless))
    incubations: list[JsonValue] = [
        incubation
        for incubation in _objects(row["incubations"])
        if not cast(JsonObject, incubation["condition"])["secret"]
    ]
    return row | {"conditions": conditions, "incubations": incubations}


def _objects(column: JsonValue) -> list[JsonObject]:
    return cast(list[JsonObject], column)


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
            key: _without_secret_conditions({column: row[column] for column in _PUBLIC[key[0]]})
            for key, row in rows.items()
            if _is_public(key, row) and owner_of(key, row) not in hidden
        }


GM = Viewer(gm=True)
PLAYERS = Viewer()

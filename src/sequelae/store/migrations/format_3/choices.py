"""A step of format 3: conditions that cost a turn or a defence, and whispers between two players."""

from alembic import op
from sqlalchemy import Column
from sqlmodel import AutoString

from sequelae.store.migrations.rewriting import add_json_keys


def add_lost_turns_and_defences() -> None:
    """Give every stored condition the two new flags, switched off. A preset that lacks them has them off too."""
    add_json_keys("characters", "conditions", {"no_turn": False, "no_defence": False})


def add_whispers_between_players() -> None:
    """Add the player to whom another player whispers. Older messages have none, so they keep their audience."""
    op.add_column("messages", Column("listener", AutoString))

"""Format 3. Its steps are in `migrations/format_3/`. Each carries its own data, and `upgrade` calls them in order."""

from alembic import op

from sequelae.store.migrations.format_3.choices import add_lost_turns_and_defences, add_whispers_between_players
from sequelae.store.migrations.format_3.chronicle import add_the_facts_of_the_chronicle
from sequelae.store.migrations.format_3.corrected_rules import (
    complete_the_state_of_fights,
    keep_the_meaning_of_penalties_and_durations,
)
from sequelae.store.migrations.format_3.doctors_tests import add_doctors_tests
from sequelae.store.migrations.format_3.old_notes import keep_old_notes
from sequelae.store.migrations.format_3.possessions import add_possessions
from sequelae.store.migrations.format_3.rounded_points import keep_lost_points
from sequelae.store.migrations.format_3.tracks import add_tracks_and_crises
from sequelae.store.migrations.format_3.usual_defence import add_the_usual_defence
from sequelae.store.migrations.format_3.weeks import add_the_weeks_between_sessions
from sequelae.store.migrations.format_3.wings_and_tails import add_wings_and_tails

revision = "0003"
down_revision = "0002"


def _drop_the_write_mark() -> None:
    """Drop the mark that tied a write-ahead log to its file. A file that was last written in format 1 has none."""
    op.execute("DROP TABLE IF EXISTS last_write")


def upgrade() -> None:
    complete_the_state_of_fights()
    keep_the_meaning_of_penalties_and_durations()
    _drop_the_write_mark()
    add_wings_and_tails()
    keep_lost_points()
    add_possessions()
    add_the_weeks_between_sessions()
    keep_old_notes()
    add_the_facts_of_the_chronicle()
    add_the_usual_defence()
    add_lost_turns_and_defences()
    add_whispers_between_players()
    add_tracks_and_crises()
    add_doctors_tests()

"""Export a whole campaign as plain database rows, and build a new campaign from such rows after checking them."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import get_args

from sqlalchemy import Connection

from sequelae.campaign.access import secrecy
from sequelae.campaign.access.viewer import GM
from sequelae.campaign.actions.base import load_action
from sequelae.campaign.campaign import Campaign
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.journal.entries import entry_of
from sequelae.campaign.requests.views import request_views
from sequelae.campaign.views.reading import sheet_for, table_view
from sequelae.i18n import N_, _
from sequelae.rules.events import Audience
from sequelae.rules.game import Game
from sequelae.rules.registry import game_type
from sequelae.rules.rolling import Dice
from sequelae.rules.vocabulary import ORIGINS
from sequelae.store import dump, integrity, journal, mapping, requests
from sequelae.store.dump import Dump, Unsound
from sequelae.store.file import CampaignFile
from sequelae.store.file_format import FORMAT_VERSION
from sequelae.store.loading import StateLoader, read_overrides, read_present, read_rulebook

__all__ = ["FORMAT_VERSION", "Dump", "Unsound", "rebuild", "tables_of"]

_ALLOWED_VALUES = {
    ("actions", "state"): ("done", "undone", "dropped"),
    ("events", "audience"): get_args(Audience),
    ("events", "origin"): (None, *ORIGINS),
}


def tables_of(campaign: Campaign) -> Dump:
    """Return every row of a campaign, secrets included, as it stands at one instant."""
    campaign.viewer.require_gm()
    with campaign.views.snapshot(), campaign.views.now() as context:
        return dump.read_all(context.loader.connection)


def rebuild(path: Path, tables: Dump, version: int) -> None:
    """Make a campaign file from rows in the format `version`. Invalid rows raise `Unsound`, and leave no file."""
    if version < FORMAT_VERSION:
        with _failing_as_unsound(N_("format {id} cannot be upgraded"), version):
            tables = dump.upgraded(tables, version)

    def fill(connection: Connection) -> None:
        dump.load(connection, tables)
        _check_ids_and_values(tables)
        game = _game_of(connection)
        _check_history(tables, game)
        _check_journal(connection, game)
        _check_requests(connection, game, dump.ids_of(tables["requests"]))
        if faults := integrity.faults(connection, game.wound_type):
            raise Unsound(faults[0])

    CampaignFile.create(path, fill)


@contextmanager
def _failing_as_unsound(message: str, number: int) -> Iterator[None]:
    """Turn any error into `Unsound`. The rules trust their data, so a forged value can make them fail in any way."""
    try:
        yield
    except Unsound:
        raise
    except Exception as error:
        raise Unsound(_(message).format(id=number)) from error


def _check_ids_and_values(tables: Dump) -> None:
    for name in ("rulebook", "campaign"):
        if (ids := dump.ids_of(tables[name])) != [1]:
            raise dump.wrong_value(f"{name}[].id", ids)
    if not tables["actions"] or tables["actions"][0]["undoable"] or tables["actions"][0]["state"] != "done":
        raise Unsound(_("the campaign's creation is not its first action"))
    for name, rows in tables.items():
        for index, (previous, row_id) in enumerate(pairwise(dump.ids_of(rows)), start=1):
            if row_id < previous:
                raise dump.wrong_value(f"{name}[{index}].id", row_id)
    for (name, column), allowed in _ALLOWED_VALUES.items():
        for index, row in enumerate(tables[name]):
            if row[column] not in allowed:
                raise dump.wrong_value(f"{name}[{index}].{column}", row[column])


def _game_of(connection: Connection) -> Game:
    rulebook = read_rulebook(connection)
    assert rulebook is not None
    with _failing_as_unsound(N_("its game or its rule tables are not valid"), 0):
        return game_type(rulebook.game)(rulebook.tables, read_overrides(connection))


def _check_history(tables: Dump, game: Game) -> None:
    """Check that every action is known, and that the state at the end of each period can be shown."""
    for action in dump.actions_of(tables):
        if action["undoable"]:
            with _failing_as_unsound(N_("action {id} is not one that Sequelae knows"), action["id"]):
                load_action(action["kind"], action["request"])
    shown: mapping.Rows = {}
    for action_id, rows in dump.states(tables):
        # An old campaign has thousands of characters, few of whom change from one game session to the next.
        changed = {None} | {mapping.owner_of(key, row) for key, row in rows.items() if shown.get(key) is not row}
        shown = dict(rows)
        changed |= {key[1] for key, row in rows.items() if key[0] == "characters" and row["presence"] != "retired"}
        with _failing_as_unsound(N_("the state after action {id} is not valid"), action_id):
            wanted = {key: row for key, row in rows.items() if mapping.owner_of(key, row) in changed}
            world = mapping.world_of(wanted, game.wound_type)
            then = game if world.overrides == game.overrides else type(game)(game.base, world.overrides)
            table_view(GM, then, world)
            for character in world.characters.values():
                if not character.on_table:
                    sheet_for(GM, then, world, character)


def _check_requests(connection: Connection, game: Game, numbers: list[int]) -> None:
    loader = StateLoader(connection, read_present(connection), game.wound_type, GM.censor)
    context = CampaignContext(loader.world, game, Dice(None), loader=loader, viewer=GM)
    for number in numbers:
        with _failing_as_unsound(N_("request {id} is not valid"), number):
            request = requests.find(connection, number)
            assert request is not None
            if (request.roll and not request.answers) or (request.state == "rolling" and not request.roll):
                raise ValueError("its state, its roll and its answers do not agree")
            request_views(context, [request], "")


def _check_journal(connection: Connection, game: Game) -> None:
    with _failing_as_unsound(N_("a roll in its journal is not valid"), 0):
        for recorded in journal.walk(connection, journal.Selection(), newest=True):
            with _failing_as_unsound(N_("event {id} cannot be put into words"), recorded.id):
                entry = entry_of(recorded, game)
                secrecy.public_entry(recorded, game)
                if not isinstance(entry.text, str) or not isinstance(entry.detail, str):
                    raise TypeError(entry)

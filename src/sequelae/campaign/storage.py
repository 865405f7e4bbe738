"""An open file together with its game: what both the read and the write side start from."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError
from sqlalchemy import Connection

from sequelae.campaign.access.viewer import Viewer
from sequelae.campaign.context import CampaignContext
from sequelae.rules.dice import Answers, Dice
from sequelae.rules.game import AnyGame
from sequelae.rules.registry import game_type
from sequelae.store.faults import damaged
from sequelae.store.file import CampaignFile
from sequelae.store.file_format import format_version
from sequelae.store.integrity import invalid_value
from sequelae.store.loading import StateLoader, read_overrides, read_present, read_rulebook
from sequelae.store.mapping import Rows


class Storage:
    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        with file.reading() as connection:
            rulebook, overrides = read_rulebook(connection), read_overrides(connection)
        if rulebook is None:
            raise damaged(file.path, "rulebook")
        self._seed = rulebook.seed
        self._last_read: tuple[int | None, Rows] = None, {}
        self.game: AnyGame = game_type(rulebook.game)(rulebook.tables, overrides)
        """With the tables as they stood at the last look."""

    def game_with(self, overrides: dict[str, Any]) -> AnyGame:
        game = self.game
        return game if overrides == game.overrides else type(game)(game.base, overrides)

    def context(
        self, connection: Connection, viewer: Viewer, answers: Answers | None = None, rerolls: int = 0
    ) -> CampaignContext:
        """The state for an action to work on."""
        dice = Dice(self._seed, answers, rerolls) if viewer.gm else Dice(None)
        context = self._context_of(connection, read_present(connection), viewer, dice)
        context.last_ids = context.loader.last_ids()
        return context

    @contextmanager
    def look(self, viewer: Viewer) -> Iterator[CampaignContext]:
        """The state for a view, not to be changed. A screen takes several, so they share one reading of the file."""
        before = self.file.data_version()
        with self.file.reading() as connection:
            format_version(connection)  # A transaction sees the file as it is at its first read.
            version, present = self._last_read
            if not version == before == self.file.data_version():
                present = read_present(connection)
                self._last_read = before, present
            yield self._context_of(connection, present, viewer, Dice(None))

    def _context_of(self, connection: Connection, present: Rows, viewer: Viewer, dice: Dice) -> CampaignContext:
        try:
            loader = StateLoader(connection, present, self.game.wound_type, viewer.censor)
        except (ValidationError, KeyError) as error:
            raise damaged(self.file.path, invalid_value(error)) from error
        self.game = game = self.game_with(loader.world.overrides)
        return CampaignContext(loader.world, game, dice, loader=loader, viewer=viewer)

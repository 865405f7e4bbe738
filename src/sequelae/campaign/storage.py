"""An open campaign file together with its game. Both views and actions get their state from here."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection

from sequelae.campaign.access.viewer import Viewer
from sequelae.campaign.context import CampaignContext
from sequelae.rules.game import Game
from sequelae.rules.questions import Answers
from sequelae.rules.registry import game_type
from sequelae.rules.rolling import Dice
from sequelae.store.connections import Write, last_write
from sequelae.store.faults import damaged
from sequelae.store.file import CampaignFile
from sequelae.store.integrity import invalid_value
from sequelae.store.json_columns import JsonObject
from sequelae.store.loading import StateLoader, read_overrides, read_present, read_rulebook
from sequelae.store.mapping import InvalidRow, Rows
from sequelae.store.sqlite import driver


class Storage:
    """Loads the state of a campaign file, censored for a viewer."""

    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        with file.reading() as connection:
            rulebook = read_rulebook(connection)
            overrides = read_overrides(connection)
        if rulebook is None:
            raise damaged(file.path, "rulebook")
        self._seed = rulebook.seed
        self._last_read: tuple[tuple[int, Write | None] | None, Rows] = None, {}
        self.game: Game = game_type(rulebook.game)(rulebook.tables, overrides)
        """The game, with the house rules as they were when the state was last loaded."""

    def game_with(self, overrides: JsonObject) -> Game:
        """Return the campaign's game with these house rules."""
        game = self.game
        return game if overrides == game.overrides else type(game)(game.base, overrides)

    def context(
        self, connection: Connection, viewer: Viewer, answers: Answers | None = None, rerolls: int = 0
    ) -> CampaignContext:
        """Load the state for an action to work on."""
        dice = Dice(self._seed, answers, rerolls) if viewer.gm else Dice(None)
        context = self._context_of(connection, read_present(connection), viewer, dice)
        context.last_ids = context.loader.last_ids()
        return context

    @contextmanager
    def look(self, viewer: Viewer) -> Iterator[CampaignContext]:
        """Lend the state to a view, which must not change it. The rows are read again only if the file has changed."""
        with self.file.reading() as connection:
            # The version was taken just before the transaction began, and a write may have come in between.
            version = self.file.data_version(), last_write(driver(connection))
            last_version, present = self._last_read
            if version != last_version:
                present = read_present(connection)
                self._last_read = version, present
            yield self._context_of(connection, present, viewer, Dice(None))

    def _context_of(self, connection: Connection, present: Rows, viewer: Viewer, dice: Dice) -> CampaignContext:
        try:
            loader = StateLoader(connection, present, self.game.wound_type, viewer.censor)
        except (InvalidRow, KeyError) as error:
            raise damaged(self.file.path, invalid_value(error)) from error
        self.game = game = self.game_with(loader.world.overrides)
        return CampaignContext(loader.world, game, dice, loader=loader, viewer=viewer)

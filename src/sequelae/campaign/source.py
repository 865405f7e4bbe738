"""An open file together with its game: what both the read and the write side start from."""

from typing import Any

from pydantic import ValidationError
from sqlalchemy import Connection

from sequelae.campaign.play import Play
from sequelae.campaign.viewer import Viewer
from sequelae.rules.dice import Answers, Dice
from sequelae.rules.game import AnyGame
from sequelae.rules.registry import game_type
from sequelae.store.file import CampaignFile, damaged
from sequelae.store.integrity import invalid_value
from sequelae.store.workspace import Workspace, read_overrides, read_rulebook


class Source:
    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        with file.reading() as connection:
            rulebook, overrides = read_rulebook(connection), read_overrides(connection)
        if rulebook is None:
            raise damaged(file.path, "rulebook")
        self._seed = rulebook.seed
        self.game: AnyGame = game_type(rulebook.game)(rulebook.tables, overrides)
        """With the tables as they stood at the last look."""

    def game_with(self, overrides: dict[str, Any]) -> AnyGame:
        game = self.game
        return game if overrides == game.overrides else type(game)(game.base, overrides)

    def play(self, connection: Connection, viewer: Viewer, answers: Answers | None = None, rerolls: int = 0) -> Play:
        try:
            workspace = Workspace(connection, self.game.wound_type, viewer.censor)
        except (ValidationError, KeyError) as error:
            raise damaged(self.file.path, invalid_value(error)) from error
        self.game = game = self.game_with(workspace.world.overrides)
        dice = Dice(self._seed, answers, rerolls) if viewer.gm else Dice(None)
        return Play(workspace.world, game, dice, workspace.last_ids(), workspace=workspace, viewer=viewer)

"""The `Game` class that interprets a game file."""

from functools import cached_property
from typing import ClassVar, Self

from sequelae.rules.fields import Field
from sequelae.rules.game import FILE_PREFIX, Game
from sequelae.rules.games.any_game import checks, fields, reading
from sequelae.rules.games.any_game.care import FileFirstAid, FileNursing
from sequelae.rules.games.any_game.combat import FileCombat
from sequelae.rules.games.any_game.events import EVENT_TYPES
from sequelae.rules.games.any_game.harm import FileArmour, FileExposures, FileFalls, FileHarm
from sequelae.rules.games.any_game.odds import FileOdds
from sequelae.rules.games.any_game.sheet import FileSheet, FileTurnOrder
from sequelae.rules.games.any_game.tables import FileWound, Tables
from sequelae.rules.games.any_game.words import FileWords
from sequelae.rules.games.any_game.wounds import FileWounds
from sequelae.rules.parts import Part
from sequelae.rules.places import check_places
from sequelae.rules.raw_tables import Data

_CORE_RULES = {
    "rule.test": "tests",
    "rule.attack": "combat",
    "rule.dodge": "combat.dodge",
    "rule.parry": "combat.parry",
}
"""The game file's key for each rule that the shared rules code applies."""


class FileGame(Game[FileWound, Tables]):
    """A game that a file describes. Each of its parts reads its own values from the tables."""

    id = "FILE"
    address = ""
    is_published = False
    folder = None
    event_types = EVENT_TYPES
    parts: ClassVar[tuple[type[Part], ...]] = (
        FileWords,
        FileSheet,
        FileArmour,
        FileHarm,
        FileFalls,
        FileExposures,
        FileWounds,
        FileFirstAid,
        FileNursing,
        FileTurnOrder,
        FileCombat,
        FileOdds,
    )

    def __init__(self, base: Data | None = None, overrides: Data | None = None) -> None:
        if base and overrides:
            checks.refuse_fixed(base, overrides)
        super().__init__(base, overrides)
        tables = self.tables
        if type(self) is FileGame:
            self.title = tables.title
            self.id = FILE_PREFIX + tables.title
        checks.check(self)
        check_places(self)

    @classmethod
    def read(cls, file: Data) -> Self:
        """Return the game in a file that a GM has written, or refuse the file with the faulty key and the cause."""
        return cls(reading.tables_of(file, origin="file"))

    def origin(self, key: str) -> str:
        """Return a rule's origin. A rule is attributed to the game file if the file sets any value under its key."""
        if key == "recovery":
            each = {self.origin(f"care.{level}.recovery") for level in self.care.levels}
            return next((origin for origin in ("table", "file") if origin in each), "house")
        key = _CORE_RULES.get(key, key)
        found = super().origin(key)
        return "file" if key in self._written and found != "table" else found

    @cached_property
    def _written(self) -> set[str]:
        """Return the key of every table in which the file sets a value."""
        paths = (key.split(".") for key, origin in self.tables.origins.items() if origin == "file")
        return {".".join(path[:end]) for path in paths for end in range(1, len(path))}

    @classmethod
    def wound_options(cls) -> tuple[Field, ...]:
        return (fields.GRADE, fields.INJURY, *fields.BY_HAND) if cls is FileGame else fields.BY_HAND

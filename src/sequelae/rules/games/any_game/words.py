"""The words of a game file."""

from sequelae.rules.games.any_game import fields, rule_names
from sequelae.rules.games.any_game.tables import FileRules, FileWound, Tables
from sequelae.rules.parts.words import Words


class FileWords(Words[FileWound, Tables]):
    """The names that a game file gives to its points and to its rules."""

    purposes = fields.PURPOSES
    terms = fields.TERMS
    rule_notes = rule_names.NOTES

    def __init__(self, game: FileRules) -> None:
        super().__init__(game)
        self.points = self.tables.points.name.message
        self.rule_names = rule_names.NAMES | self._own_names()

    def _own_names(self) -> dict[str, str]:
        """Return the name of each row of the file's own tables, by its rule key."""
        names: dict[str, str] = {
            f"injuries.{key.partition('.')[2]}": row.name.message for key, row in self.tables.every_injury()
        }
        names |= {f"attributes.{key}": row.name.message for key, row in self.tables.attributes.items()}
        names |= {f"tracks.{key}": row.name.message for key, row in self.tables.tracks.items()}
        names |= {f"types.{key}": row.name.message for key, row in self.tables.types.items()}
        names |= {f"grades.{key}": row.name.message for key, row in self.tables.grades.items()}
        names |= {f"care.{key}": row.name.message for key, row in self.tables.care.items()}
        return names

"""A game file's attacks: a test of the skill that it names, then a dodge or a parry."""

from sequelae.rules import skills
from sequelae.rules.fields import Values
from sequelae.rules.games.any_game.fields import BlowOptions
from sequelae.rules.games.any_game.tables import FileRules, FileWound, Tables
from sequelae.rules.parts.combat import DEFENCES, Combat
from sequelae.rules.state import Character
from sequelae.rules.terms import Terms


class FileCombat(Combat[FileWound, Tables]):
    """Rolls to hit, which a game has only if its file has rules for them and its hits are not worked out by hand."""

    def __init__(self, game: FileRules) -> None:
        super().__init__(game)
        self._rules = None if game.harm.is_by_hand else self.tables.combat
        if rules := self._rules:
            self.skills = (rules.melee, rules.ranged)
            self.defences = DEFENCES if rules.parry else {"dodge": DEFENCES["dodge"]}

    def __bool__(self) -> bool:
        return self._rules is not None

    def family(self, weapon: Values) -> str:
        if self._rules is None:
            return ""
        return self._rules.ranged if BlowOptions.of(weapon).ranged else self._rules.melee

    def dodge_terms(self, defender: Character) -> Terms:
        if self._rules is None:
            raise self.missing()
        return skills.own_terms(self.game, defender, self._rules.dodge)

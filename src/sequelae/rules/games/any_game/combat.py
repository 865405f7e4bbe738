"""A game file's attacks: a test of the skill that it names, then a dodge or a parry."""

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import attacks, skills
from sequelae.rules.combat import DEFENCES, Combat
from sequelae.rules.fields import Values
from sequelae.rules.games.any_game.fields import BlowOptions
from sequelae.rules.games.any_game.tables import CombatRules, FileRules, FileWound, Tables
from sequelae.rules.parts.harm import Blow
from sequelae.rules.state import Character
from sequelae.rules.terms import Terms


class FileCombat(Combat[FileWound, Tables]):
    def __init__(self, rules: CombatRules) -> None:
        self._rules = rules
        self.skills = (rules.melee, rules.ranged)
        self.defences = DEFENCES if rules.parry else {"dodge": DEFENCES["dodge"]}

    def family(self, weapon: Values) -> str:
        return self._rules.ranged if BlowOptions.of(weapon).ranged else self._rules.melee

    def defence_terms(self, game: FileRules, defender: Character, defence: str, blow: Blow) -> Terms:
        if defence == "dodge":
            return skills.own_terms(game, defender, self._rules.dodge)
        if BlowOptions.of(blow.options).ranged:
            raise Refused(_("What is shot or thrown cannot be parried."), field="defend")
        held = (weapon.options for weapon in defender.weapons if not BlowOptions.of(weapon.options).ranged)
        return attacks.weapon_terms(game, defender, next(held, {}), "defend")

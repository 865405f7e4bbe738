"""A game file's attacks: a test of the skill that it names, then a dodge or a parry."""

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import attacks, skills
from sequelae.rules.combat import DEFENCES, Combat, Options
from sequelae.rules.game import Blow, Terms
from sequelae.rules.games.any_game.tables import CombatRules, FileRules, FileWound, Tables
from sequelae.rules.state import Character


class FileCombat(Combat[FileWound, Tables]):
    def __init__(self, rules: CombatRules) -> None:
        self._rules, self.skills = rules, (rules.melee, rules.ranged)
        self.defences = DEFENCES if rules.parry else {"dodge": DEFENCES["dodge"]}

    def family(self, weapon: Options) -> str:
        return self._rules.ranged if weapon.get("ranged") else self._rules.melee

    def defence_terms(self, game: FileRules, defender: Character, defence: str, blow: Blow) -> Terms:
        if defence == "dodge":
            return skills.own_terms(game, defender, self._rules.dodge)
        if blow.options.get("ranged"):
            raise Refused(_("What is shot or thrown cannot be parried."), field="defend")
        weapon = next((one.options for one in defender.weapons if not one.options.get("ranged")), {})
        return attacks.weapon_terms(game, defender, weapon, "defend")

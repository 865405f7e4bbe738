"""Attacks against an armour class, and initiative."""

from sequelae.i18n import N_
from sequelae.rules import skills
from sequelae.rules.dice import Die, Test, TestRule
from sequelae.rules.fields import Values
from sequelae.rules.parts.combat import Combat
from sequelae.rules.parts.harm import Blow
from sequelae.rules.parts.turns import TurnOrder
from sequelae.rules.state import Character, Wound
from sequelae.rules.terms import Terms, total
from sequelae.value import replace

from .hits import BlowOptions
from .sheet import ADVANTAGE, D20, DISADVANTAGE, d20_with, modifier
from .tables import Tables


def _critical(blow: Blow) -> Blow:
    return replace(blow, options={**blow.options, "critical": True})


class Attacks(Combat[Wound, Tables]):
    depends_on_target = True
    fields = (ADVANTAGE, DISADVANTAGE)
    derived = ("critical", "dc", "save", "saved")
    roll_adds = N_("critical hit")

    def weapon_terms(self, attacker: Character, weapon: Values) -> Terms:
        """Return the weapon's own bonus or, if it has none, the modifier of the score that it is used with."""
        options = BlowOptions.of(weapon)
        score = max(options.scores, key=lambda key: modifier(attacker, key))
        terms = skills.own_terms(self.game, attacker, score, self.family(weapon))
        return terms if options.to_hit is None else [("to_hit", options.to_hit), *terms[1:]]

    def attack_rule(self, terms: Terms, target: Character, blow: Blow) -> TestRule:
        options = BlowOptions.of(blow.options)
        advantage = options.advantage or target.status == "unconscious"
        die = d20_with(advantage=advantage, disadvantage=options.disadvantage)
        needed = (self.game.sheet.value(target, "ac") or 0) - total(terms)
        return TestRule(die, needed, over=True, specials=(1, 20)).with_natural_results(succeeding=1, failing=1)

    def landed(self, blow: Blow, terms: Terms, attack: Test) -> Blow:
        return _critical(blow) if attack.special else blow

    def against(self, blow: Blow, target: Character) -> Blow:
        is_helpless = target.status == "unconscious" and not BlowOptions.of(blow.options).ranged
        return _critical(blow) if is_helpless else blow


class Initiative(TurnOrder[Wound, Tables]):
    def initiative_roll(self, character: Character) -> tuple[Die, Terms]:
        return D20, skills.own_terms(self.game, character, "dex")

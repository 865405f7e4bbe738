"""Fer et Verbe's attacks: the margin, the dodge, and the parry that only softens a powerful blow."""

from sequelae.i18n import N_
from sequelae.rules import skills
from sequelae.rules.dice import Test
from sequelae.rules.fields import Values
from sequelae.rules.games.fer_et_verbe import hits, sheet
from sequelae.rules.games.fer_et_verbe.fields import BlowOptions
from sequelae.rules.games.fer_et_verbe.tables import Injury, Tables
from sequelae.rules.parts.combat import DEFENCES, Combat
from sequelae.rules.parts.harm import Blow
from sequelae.rules.state import Character
from sequelae.rules.terms import Terms
from sequelae.value import replace


class FerEtVerbeCombat(Combat[Injury, Tables]):
    defences = DEFENCES
    skills = ("melee", "archery")
    derived = ("margin",)
    roll_adds = N_("margin")

    def exert(self, fighter: Character) -> None:
        for wound in self.game.wounds.of(fighter, "unstable"):
            wound.strained = True

    def landed(self, blow: Blow, terms: Terms, attack: Test) -> Blow:
        skill = sum(value for key, value in terms if key not in ("penalty", "modifier"))
        return replace(blow, options=blow.options | {"margin": skill - attack.roll.value})

    def close_weapons(self, defender: Character) -> list[Values]:
        return [weapon for weapon in super().close_weapons(defender) if not BlowOptions.of(weapon).unarmed]

    def dodge_terms(self, defender: Character) -> Terms:
        game = self.game
        key = skills.first_known(game, defender, "dodge")
        first, *others = skills.own_terms(game, defender, key or "dodge")
        return [first if key else ("dodge", game.tables.defence.default_dodge), *others]

    def defence_origins(self, defender: Character, defence: str) -> dict[str, str]:
        if defence == "dodge" and not skills.first_known(self.game, defender, "dodge"):
            return {"dodge": self.game.origin("defence.default_dodge")}
        return {}

    def past_defence(self, blow: Blow, defender: Character, defence: str, test: Test) -> Blow | None:
        game = self.game
        rules = game.tables.defence
        narrow = (test.roll.target or 0) - test.roll.value <= rules.narrow_parry
        if not (defence == "parry" and narrow):
            return None
        options = BlowOptions.of(blow.options)
        if options.blow != "powerful":
            return None
        held = sheet.number(game, defender, "power") * rules.parry_power_percent // 100
        if options.damage is None:
            softened = {"power": max(0, (hits.power_of(game, blow) or 0) - held)}
        else:
            softened = {"damage": max(0, options.damage - held)}
        return replace(blow, options=blow.options | softened | {"unparried": hits.raw_damage(game, blow)[0]})

"""Fights in the d100 game: two turns a round, the roll to hit, and the parry by size."""

import math

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.dice import Die, Test
from sequelae.rules.fields import Values
from sequelae.rules.parts.combat import DEFENCES, Combat
from sequelae.rules.parts.harm import Blow
from sequelae.rules.parts.turns import TurnOrder
from sequelae.rules.state import Character
from sequelae.rules.terms import Terms, total
from sequelae.rules.wording.descriptions import condition_name
from sequelae.value import replace

from .hits import SIZES, BlowOptions
from .sheet import DIFFICULTY
from .tables import Hurt, Tables

_NO_ATTACK = ("reeling", "incapacitated", "spent")


def _size(weapon: Values) -> int:
    return list(SIZES).index(BlowOptions.of(weapon).size)


class TwoTurns(TurnOrder[Hurt, Tables]):
    goes_in_passes = True

    def initiatives(self, character: Character) -> list[int]:
        return [character.initiative or 0] * 2

    def initiative_roll(self, character: Character) -> tuple[Die, Terms]:
        wits = sum(self.game.sheet.value(character, key) or 0 for key in ("dex", "int"))
        return Die(1, 10), [("reflexes", math.ceil(wits / 2))]


class PercentileCombat(Combat[Hurt, Tables]):
    defences = {"parry": DEFENCES["parry"]}  # noqa: RUF012
    usual_defence = "parry"
    skills = ("melee", "archery")
    fields = (DIFFICULTY,)
    derived = ("attack_roll", "attack_skill")

    def modifiers(self, blow: Blow) -> Terms:
        for condition in blow.attacker.conditions if blow.attacker else ():
            if blow.attacker and condition.key in _NO_ATTACK and not condition.secret:
                state = condition_name(self.game, condition.key, condition.label)
                message = _("{name} cannot attack now ({condition}).")
                raise Refused(message.format(name=blow.attacker.name, condition=state), field="attacker")
        return []

    def landed(self, blow: Blow, terms: Terms, attack: Test) -> Blow:
        return replace(blow, options=blow.options | {"attack_roll": attack.roll.value, "attack_skill": total(terms)})

    def parrying_weapon(self, defender: Character) -> Values:
        bare_hand: Values = {"size": "small"}
        return max(self.close_weapons(defender), key=_size, default=bare_hand)

    def past_defence(self, blow: Blow, defender: Character, defence: str, test: Test) -> Blow | None:
        sizes_smaller = _size(blow.options) - _size(self.parrying_weapon(defender))
        if sizes_smaller <= 0:
            return None
        return replace(blow, options=blow.options | {"halved": True}) if sizes_smaller == 1 else blow

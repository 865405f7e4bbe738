"""Silicium's attacks: what changes the chance to hit, the dodge and the parry."""

from collections.abc import Sequence

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import skills
from sequelae.rules.dice import Test
from sequelae.rules.fields import Values
from sequelae.rules.games.silicium import fields
from sequelae.rules.games.silicium.fields import BlowOptions
from sequelae.rules.games.silicium.tables import Critical, Tables
from sequelae.rules.parts.combat import DEFENCES, Aim, Combat
from sequelae.rules.parts.harm import Blow
from sequelae.rules.state import Character
from sequelae.rules.terms import Terms, total
from sequelae.value import replace


class SiliciumCombat(Combat[Critical, Tables]):
    defences = DEFENCES
    skills = ("cc", "ct")
    dodges = ("dodge", "dex")
    fields = fields.TO_HIT

    def family(self, weapon: Values) -> str:
        return "cc" if BlowOptions.of(weapon).is_close else "ct"

    def aims(self) -> Sequence[Aim]:
        rules = self.tables.to_hit
        bonuses = (
            Aim(_("{bonus} to hit").format(bonus=f"{actions * rules.aim:+}"), "aim", actions)
            for actions in range(1, rules.most_aim_actions + 1)
        )
        return [Aim(_("doubled die"), "double", True), *bonuses]

    def modifiers(self, blow: Blow) -> Terms:
        options = BlowOptions.of(blow.options)
        rules = self.tables.to_hit
        self._check(blow)
        choices = (
            ("range", options.range, rules.range),
            ("shooter_pace", options.shooter_pace, rules.shooter_pace),
            ("target_pace", options.target_pace, rules.melee_target_pace if options.is_close else rules.target_pace),
        )
        return [
            *((key, table[choice]) for key, choice, table in choices if choice),
            ("burst", rules.burst if options.burst else 0),
            ("aim", options.aim * rules.aim),
            ("cover", -options.cover),
            ("cramped", -options.cramped),
            *((key, rules.situation[key]) for key in options.situation),
        ]

    def _check(self, blow: Blow) -> None:
        """Refuse options that do not apply to this kind of attack, and more aiming than the rules allow."""
        options = BlowOptions.of(blow.options)
        rules = self.tables.to_hit
        allowed = {item.key: item for item in self.game.harm.applicable(self.fields, blow.options, rolled=True)}
        for item in self.fields:
            if blow.options.get(item.key) and item.key not in allowed:
                message = _("{field} does not apply to this attack: {attack}.")
                attack = _(fields.ATTACKS[options.with_])
                raise Refused(message.format(field=_(item.label), attack=attack), field=item.key)
            if item.key in allowed:
                allowed[item.key].parse(blow.options.get(item.key))
        if options.aim + bool(blow.location) + options.double > rules.most_aim_actions:
            message = _(
                "Aiming takes {limit} actions at most: one for the location, one for the die, one for each bonus."
            )
            raise Refused(message.format(limit=rules.most_aim_actions), field="aim")

    def ammunition_used(self, blow: Blow) -> int:
        return self.tables.hit.burst_ammunition if blow.options.get("burst") else 1

    def landed(self, blow: Blow, terms: Terms, attack: Test) -> Blow:
        return replace(blow, options=blow.options | {"skill": total(terms)})

    def check_parry(self, blow: Blow) -> None:
        if not BlowOptions.of(blow.options).is_close:
            raise Refused(_("Only a melee or an unarmed attack can be parried."), field="defend")

    def parrying_weapon(self, defender: Character) -> Values:
        held = (weapon.options for weapon in defender.weapons if BlowOptions.of(weapon.options).with_ == "melee")
        return next(held, {"with": "unarmed"})

    def dodge_terms(self, defender: Character) -> Terms:
        game = self.game
        if (key := skills.first_known(game, defender, *self.dodges)) is None:
            message = _("{name} has neither Dodge nor Dex on their sheet.")
            raise Refused(message.format(name=defender.name), field="defend")
        return skills.own_terms(game, defender, key)

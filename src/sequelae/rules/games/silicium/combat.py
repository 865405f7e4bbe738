"""Silicium's attacks: what changes the chance to hit, the dodge and the parry."""

from collections.abc import Sequence

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import attacks, skills
from sequelae.rules.combat import Combat, Options
from sequelae.rules.dice import Test
from sequelae.rules.fields import Field
from sequelae.rules.game import Blow, Terms, total
from sequelae.rules.games.silicium import fields
from sequelae.rules.games.silicium.fields import CLOSE_ATTACKS
from sequelae.rules.games.silicium.tables import Critical, SiliciumRules, Tables, ToHit
from sequelae.rules.state import Character
from sequelae.value import replace


def _is_close(weapon: Options) -> bool:
    return weapon.get("with") in CLOSE_ATTACKS


class SiliciumCombat(Combat[Critical, Tables]):
    skills = ("cc", "ct")
    dodges = ("dodge", "dex")
    fields = fields.TO_HIT

    def family(self, weapon: Options) -> str:
        return "cc" if _is_close(weapon) else "ct"

    def fields_for(self, weapon: Options) -> Sequence[Field]:
        return fields.MELEE if _is_close(weapon) else fields.SHOOTING

    def modifiers(self, game: SiliciumRules, blow: Blow) -> Terms:
        options, rules = blow.options, game.tables.to_hit
        self._check(rules, blow)
        close = _is_close(options)
        chosen = {"range": rules.range, "shooter_pace": rules.shooter_pace}
        chosen["target_pace"] = rules.melee_target_pace if close else rules.target_pace
        return [
            *((key, table[options[key]]) for key, table in chosen.items() if key in options),
            ("burst", rules.burst if options.get("burst") else 0),
            ("aim", options.get("aim", 0) * rules.aim),
            *((key, -options.get(key, 0)) for key in ("cover", "cramped")),
            *((key, rules.situation[key]) for key in options.get("situation", ())),
        ]

    def _check(self, rules: ToHit, blow: Blow) -> None:
        options, allowed = blow.options, {item.key: item for item in self.fields_for(blow.options)}
        for item in self.fields:
            if options.get(item.key) and item.key not in allowed:
                message = _("{field} does not apply to this attack: {attack}.")
                attack = _(fields.ATTACKS[options["with"]])
                raise Refused(message.format(field=_(item.label), attack=attack), field=item.key)
            if item.key in allowed:
                allowed[item.key].parse(options.get(item.key))
        if options.get("aim", 0) + bool(blow.location) + bool(options.get("double")) > rules.most_aim_actions:
            message = _(
                "Aiming takes {limit} actions at most: one for the location, one for the die, one for each bonus."
            )
            raise Refused(message.format(limit=rules.most_aim_actions), field="aim")

    def landed(self, blow: Blow, terms: Terms, attack: Test) -> Blow:
        return replace(blow, options=blow.options | {"skill": total(terms)})

    def defence_terms(self, game: SiliciumRules, defender: Character, defence: str, blow: Blow) -> Terms:
        if defence == "parry":
            if not _is_close(blow.options):
                raise Refused(_("Only a melee or an unarmed attack can be parried."), field="defend")
            held = (weapon.options for weapon in defender.weapons if weapon.options["with"] == "melee")
            return attacks.weapon_terms(game, defender, next(held, {"with": "unarmed"}), "defend")
        if (key := skills.first_known(game, defender, *self.dodges)) is None:
            message = _("{name} has neither Dodge nor Dex on their sheet.")
            raise Refused(message.format(name=defender.name), field="defend")
        return skills.own_terms(game, defender, key)

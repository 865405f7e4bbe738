"""The chances of attacks, and what one would do, before any die is rolled."""

from contextlib import suppress

from sequelae.campaign.actions import Attack
from sequelae.campaign.views.reading import Views
from sequelae.errors import Refused
from sequelae.i18n import _, format_number
from sequelae.rules import attacks
from sequelae.rules.attacks import AttackOdds
from sequelae.rules.odds import passing, probability
from sequelae.rules.terms import total
from sequelae.rules.wording.phrases import joined, sum_text, term_label
from sequelae.value import Value, replace


class TargetPreview(Value):
    id: int
    name: str
    defence: str
    """The arithmetic of the target's defence, or an empty string if the target does not defend."""
    odds: AttackOdds
    arithmetic: list[str]
    """The arithmetic of a hit, without what the attack's roll adds to it."""
    defends_by: str | None
    """The defence that the odds assume: the one decided in advance, or else the target's usual one."""


class AttackPreview(Value):
    chance: int
    succeeds: float
    """The chance that the attack's own roll succeeds against the first target, before any defence."""
    arithmetic: str
    targets: list[TargetPreview]


def attack_preview(views: Views, attack: Attack) -> AttackPreview:
    """Return the odds of an attack on each target. Refuse whatever the attack itself would refuse."""
    views.viewer.require_gm()
    with views.now() as context:
        game = context.game
        attacker = attack.wielded(context)[0]
        targets, blow = attack.prepare(context)
        decided = attack.defence(game)
        terms = attacks.attack_terms(game, attacker, blow)
        previews = []
        for target in targets:
            defence = attacks.expected_defence(game, target, blow, decided)
            guard = attacks.defence_terms(game, target, defence, blow)
            odds = attacks.odds(game, attacker, target, blow, defence)
            arithmetic = game.harm.explain_hit(target, blow)
            working = sum_text(guard, game) if guard else ""
            previews.append(TargetPreview(target.id, target.name, working, odds, arithmetic, defence))
        rule = game.combat.attack_rule(terms, targets[0], blow)
        return AttackPreview(total(terms), probability(passing(rule)), sum_text(terms, game), previews)


def ammunition_notice(views: Views, attack: Attack) -> str:
    """Say what an attack would use up and what is left, and what a choice such as a burst would use instead.

    The text is empty if the weapon uses nothing, or if the viewer may not read the attacker's sheet.
    """
    with views.now() as context:
        game = context.game
        attacker, weapon = attack.wielded(context)
        if not views.viewer.owns(attacker) or not (weapon or views.viewer.gm):
            return ""
        blow = attack.prepare(context)[1]
        used = attacks.ammunition(game, attacker, blow)
        if used is None:
            return ""
        item, count = used
        message = _("Uses {count} of {stock} ({item})")
        notices = [message.format(count=count, stock=format_number(item.count), item=item.name)]
        flags = (
            []
            if game.harm.is_used_up(blow.options)
            else [field for field in game.harm.attack_fields if field.kind == "flag"]
        )
        for flag in flags:
            flagged = replace(blow, options={**blow.options, flag.key: True})
            other = game.combat.ammunition_used(flagged)
            if other != count:
                notices.append(_("{choice} uses {count}").format(choice=_(flag.label), count=other))
        return joined(*notices)


class WeaponChance(Value):
    """A character's chance with one of their weapons, before range, cover and the like."""

    skill: str
    value: int
    is_bonus: bool = False
    """Whether the value is added to a die, and so is written with its sign."""

    @property
    def figure(self) -> str:
        return f"{self.value:+}" if self.is_bonus else str(self.value)


def weapon_chances(views: Views) -> dict[int, WeaponChance]:
    """Return the chances by weapon id, for the sheets that the viewer may read. Unskilled weapons are left out."""
    found = {}
    with views.now() as context:
        game = context.game
        for character in filter(views.viewer.owns, context.world.on_table):
            for weapon in character.weapons:
                with suppress(Refused):
                    terms = attacks.weapon_terms(game, character, weapon.options, "weapon")
                    skill = term_label(terms[0][0], game)
                    found[weapon.id] = WeaponChance(skill, total(terms), game.combat.depends_on_target)
    return found

"""What an attack would do, before any die is rolled."""

from sequelae.campaign.actions import Attack
from sequelae.campaign.views.reading import Views
from sequelae.rules import attacks
from sequelae.rules.attacks import AttackOdds
from sequelae.rules.game import total
from sequelae.rules.wording.phrases import sum_text
from sequelae.value import Value


class TargetPreview(Value):
    id: int
    name: str
    defence: str
    """The sum behind their defence; empty if they make none."""
    odds: AttackOdds
    arithmetic: list[str]
    """Of a hit, without what the attack's roll adds to it."""


class AttackPreview(Value):
    chance: int
    succeeds: float
    """The attack's own roll, before any defence."""
    arithmetic: str
    targets: list[TargetPreview]


def attack_preview(views: Views, attack: Attack) -> AttackPreview:
    """It refuses what the attack would."""
    views.viewer.require_gm()
    with views.now() as context:
        game, attacker = context.game, attack.wielded(context)[0]
        (targets, blow), defence = attack.prepare(context), attack.defence(game)
        terms, previews = attacks.attack_terms(game, attacker, blow), []
        for target in targets:
            guard = attacks.defence_terms(game, target, defence, blow)
            odds, arithmetic = attacks.odds(game, attacker, target, blow, defence), game.explain_hit(target, blow)
            previews.append(
                TargetPreview(target.id, target.name, sum_text(guard, game) if guard else "", odds, arithmetic)
            )
        return AttackPreview(total(terms), attacks.success(game, terms), sum_text(terms, game), previews)

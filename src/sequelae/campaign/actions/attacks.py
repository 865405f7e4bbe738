"""Blows: a hit that has landed, and a whole attack."""

from collections.abc import Sequence

import msgspec

from sequelae.campaign.actions.base import Action, Raw
from sequelae.campaign.actions.gear import find_gear
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import attacks, wounds
from sequelae.rules.fields import DESCRIPTION, ChoiceField, Field
from sequelae.rules.game import Blow, Game
from sequelae.rules.game_fields import location_field
from sequelae.rules.state import Character, Weapon, World


def hit_fields(game: Game) -> tuple[Field, ...]:
    return game.weapon_fields + game.attack_fields


def attack_fields(game: Game) -> tuple[Field, ...]:
    return game.combat.all_fields(game) if game.combat else ()


def defence_field(game: Game) -> ChoiceField:
    return ChoiceField("defend", N_("Defence"), choices=attacks.combat_of(game).defences, hint=N_("no defence"))


class Hit(Action):
    kind = "hit"
    targets: Sequence[Ref]
    options: Raw = msgspec.field(default_factory=dict)
    """The game's weapon and attack fields. They take the place of the weapon's own."""
    attacker: Ref | None = None
    weapon: Ref | None = None
    """The attacker's, or else from the catalogue."""
    location: str | None = None
    description: str = ""

    def fields(self, game: Game) -> tuple[Field, ...]:
        return hit_fields(game)

    def wielded(self, context: CampaignContext) -> tuple[Character | None, Weapon | None]:
        attacker = None if self.attacker is None else context.character(self.attacker, "attacker")
        if self.weapon is None:
            return attacker, None
        owners: list[Character | World] = [*filter(None, [attacker]), context.world]
        return attacker, find_gear(context, "weapons", self.weapon, *owners, starters=True)

    def aimed(self, context: CampaignContext) -> tuple[list[Character], str | None]:
        """The targets, and the location if it is not to be rolled."""
        game, targets = context.game, {one.id: one for one in (context.active(ref, "targets") for ref in self.targets)}
        if not targets:
            raise Refused(_("Choose at least one target."), field="targets")
        locations = [location_field(game, game.body(target)).parse(self.location) for target in targets.values()]
        for target in targets.values():
            wounds.require_present(game, target, locations[0])
        return list(targets.values()), locations[0]

    def prepare(self, context: CampaignContext) -> tuple[list[Character], Blow]:
        (targets, location), (attacker, weapon) = self.aimed(context), self.wielded(context)
        raw = (weapon.options if weapon else {}) | {key: val for key, val in self.options.items() if val is not None}
        options, description = context.options(self.fields, raw), DESCRIPTION.require(self.description)
        return targets, Blow(options, attacker, location, description, weapon.name if weapon else "")

    def apply(self, context: CampaignContext) -> None:
        targets, blow = self.prepare(context)
        for target in targets:
            attacks.hit(context, target, blow)


class Attack(Hit):
    """The roll to hit, each target's defence, then the hit. Given no weapon and no figures, they use their first."""

    kind = "attack"
    defend: str | None = None

    def fields(self, game: Game) -> tuple[Field, ...]:
        return attack_fields(game)

    def wielded(self, context: CampaignContext) -> tuple[Character, Weapon | None]:
        attacks.combat_of(context.game)
        attacker, weapon = super().wielded(context)
        if attacker is None:
            raise Refused(_("Say who attacks."), field="attacker")
        if not context.active(attacker.id, "attacker").able:
            raise Refused(_("{name} is unconscious.").format(name=attacker.name), field="attacker")
        figures = any(
            self.options.get(item.key) not in (None, "") for item in context.game.weapon_fields if item.is_figure
        )
        return attacker, weapon or (None if figures else next(iter(attacker.weapons), None))

    def prepare(self, context: CampaignContext) -> tuple[list[Character], Blow]:
        targets, blow = super().prepare(context)
        for target in targets:
            context.game.explain_hit(target, blow)  # A miss must not hide that the blow could not have been dealt.
        return targets, blow

    def defence(self, game: Game) -> str | None:
        defence: str | None = defence_field(game).parse(self.defend)
        return defence

    def apply(self, context: CampaignContext) -> None:
        targets, blow = self.prepare(context)
        attacks.attack(context, self.wielded(context)[0], targets, blow, self.defence(context.game))

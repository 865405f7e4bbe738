"""Blows: a hit that has landed, and a whole attack."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from sequelae.campaign.actions.base import Action, Proposal
from sequelae.campaign.actions.gear_lookup import as_wielded, find_gear
from sequelae.campaign.actions.inputs import LOCATION, CharacterOption, GameOptions, GameOrClass, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.actions.proposing import checked_options, left_to_the_gm, unless_unskilled
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import attacks, wounds
from sequelae.rules.fields import DESCRIPTION, MODIFIER, SKILL, ChoiceField, Field, RawValues, line_field
from sequelae.rules.game import Game
from sequelae.rules.game_fields import location_field
from sequelae.rules.parts.harm import Blow
from sequelae.rules.state import Character, Weapon
from sequelae.rules.vocabulary import NO_DEFENCE
from sequelae.rules.wording.descriptions import options_text
from sequelae.rules.wording.phrases import joined
from sequelae.rules.world import World
from sequelae.value import replace


def hit_fields(game: GameOrClass) -> tuple[Field, ...]:
    """Return the game's options for a hit."""
    return game.harm.weapon_fields + game.harm.attack_fields


def attack_fields(game: GameOrClass) -> tuple[Field, ...]:
    """Return the game's options for an attack. A game with no rolls to hit has none."""
    return game.combat.all_fields(game.harm)


def defence_field(game: Game) -> ChoiceField:
    """Return the field that chooses how the targets defend."""
    choices = {**game.combat.defences, NO_DEFENCE: N_("no defence")}
    return ChoiceField("defend", N_("Defence"), choices=choices, hint=N_("their choice"))


_ATTACKER = CharacterOption(N_("Attacker"), N_("The attacker, whose sheet and weapons count."), "--by")
_WEAPON = Option(
    line_field("weapon", N_("Weapon")),
    N_("The attacker's, or from the catalogue. Options override its figures."),
    "WEAPON",
)
_DEFENCE = Option(
    lambda game, subject: defence_field(game),
    N_("How each target who can defends. By default, each makes their usual defence."),
    "dodge|parry|none",
    gm_only=True,
)


class Hit(Action):
    """Resolve a blow that has landed on one or several characters."""

    kind = "hit"
    command = CommandLine("hit", Topic.HARM, N_("Resolve an attack that has hit one or several characters."))

    targets: Annotated[Sequence[Ref], Subject()]
    options: Annotated[RawValues, GameOptions(hit_fields)] = msgspec.field(default_factory=dict)
    """The values of the game's weapon and attack fields, which override the values stored on the weapon."""
    attacker: Annotated[Ref | None, _ATTACKER] = None
    weapon: Annotated[Ref | None, _WEAPON] = None
    location: Annotated[str | None, LOCATION] = None
    description: Annotated[str, Option(DESCRIPTION)] = ""

    def fields(self, game: Game) -> tuple[Field, ...]:
        """Return the game's options for this kind of blow."""
        return hit_fields(game)

    def wielded(self, context: CampaignContext) -> tuple[Character | None, Weapon | None]:
        """Return the attacker and the weapon, where they are given."""
        attacker = None if self.attacker is None else context.character(self.attacker, "attacker")
        if self.weapon is None:
            return attacker, None
        owners: list[Character | World] = [*filter(None, [attacker]), context.world]
        weapon = find_gear(context, "weapons", self.weapon, *owners, starters=True)
        return attacker, as_wielded(context.game, weapon, attacker)

    def aimed(self, context: CampaignContext) -> tuple[list[Character], str | None]:
        """Return the targets, and the location unless it is to be rolled."""
        game = context.game
        named = (context.active(ref, "targets") for ref in self.targets)
        targets = {target.id: target for target in named}
        if not targets:
            raise Refused(_("Choose at least one target."), field="targets")
        locations = [
            location_field(game, game.anatomy.body(target)).parse(self.location) for target in targets.values()
        ]
        for target in targets.values():
            wounds.require_present(game, target, locations[0])
        return list(targets.values()), locations[0]

    def prepare(self, context: CampaignContext) -> tuple[list[Character], Blow]:
        """Check every value, and return the targets and the blow."""
        targets, location = self.aimed(context)
        attacker, weapon = self.wielded(context)
        raw = (weapon.options if weapon else {}) | {
            key: value for key, value in self.options.items() if value is not None
        }
        options = context.options(self.fields, raw)
        description = DESCRIPTION.require(self.description)
        return targets, Blow(options, attacker, location, description, weapon.name if weapon else "")

    def apply(self, context: CampaignContext) -> None:
        targets, blow = self.prepare(context)
        attacks.hit_all(context, targets, blow)


class Attack(Hit):
    """Roll to hit, let each target defend, then resolve the hit.

    An attacker who is given no weapon and no figures uses the first weapon on their sheet.
    """

    kind = "attack"
    needs = "combat"
    command = CommandLine("attack", Topic.FIGHTS, N_("Roll an attack, any defence, then the hit, as one action."))
    players = "by request"

    options: Annotated[RawValues, GameOptions(attack_fields)] = msgspec.field(default_factory=dict)
    attacker: Annotated[Ref | None, replace(_ATTACKER, required=True)] = None
    defend: Annotated[str | None, _DEFENCE] = None
    chosen_defences: Sequence[tuple[int, str]] = ()
    """Each target's id with the defence that was settled after the hit, which a reroll or a replay keeps."""

    def fields(self, game: Game) -> tuple[Field, ...]:
        return attack_fields(game)

    def wielded(self, context: CampaignContext) -> tuple[Character, Weapon | None]:
        context.game.require("combat")
        attacker, weapon = super().wielded(context)
        if attacker is None:
            raise Refused(_("Say who attacks."), field="attacker")
        if not context.active(attacker.id, "attacker").able:
            raise Refused(_("{name} is unconscious.").format(name=attacker.name), field="attacker")
        figures = any(
            self.options.get(item.key) not in (None, "") for item in context.game.harm.weapon_fields if item.is_figure
        )
        return attacker, weapon or (None if figures else next(iter(attacker.weapons), None))

    def prepare(self, context: CampaignContext) -> tuple[list[Character], Blow]:
        targets, blow = super().prepare(context)
        attacks.ammunition(context.game, self.wielded(context)[0], blow)
        for target in targets:
            context.game.harm.explain_hit(target, blow)  # This refuses an impossible blow, which a miss would hide.
        return targets, blow

    def defence(self, game: Game) -> str | None:
        return defence_field(game).parse(self.defend)

    def apply(self, context: CampaignContext) -> None:
        targets, blow = self.prepare(context)
        context.dice.defences.update(self.chosen_defences)
        attacks.attack(context, self.wielded(context)[0], targets, blow, self.defence(context.game))

    def as_performed(self, context: CampaignContext) -> Action:
        return replace(self, chosen_defences=tuple(context.dice.defences.items()))

    @classmethod
    def player_options(cls, game: Game) -> list[Field]:
        """Return the attack options that a player may choose. Only the GM may set the numbers of the blow."""
        choices = [field for field in game.harm.attack_fields if field.kind != "number"]
        return [field for field in (*choices, *game.combat.fields) if field.key not in (SKILL.key, MODIFIER.key)]

    def propose(self, context: CampaignContext) -> Proposal:
        if self.attacker is None:
            raise Refused(_("Say who attacks."), field="attacker")
        game = context.game
        attacker = context.own_attacker(self.attacker)
        if self.defend or self.chosen_defences:
            raise left_to_the_gm("defend", _("Defence"))
        allowed = self.player_options(game)
        action = replace(self, attacker=attacker.id, description=DESCRIPTION.require(self.description), defend=None)
        if self.weapon is None and not attacker.weapons:  # The GM will say what they strike with.
            targets, location = self.aimed(context)
            action = replace(action, options=checked_options(game, allowed, self.options), location=location)
            return Proposal(attacker, replace(action, targets=[target.id for target in targets]))
        weapon = attacker.weapons[0] if self.weapon is None else find_gear(context, "weapons", self.weapon, attacker)
        not_the_weapons = {key: value for key, value in self.options.items() if value != weapon.options.get(key)}
        action = replace(action, weapon=weapon.id, options=checked_options(game, allowed, not_the_weapons))
        targets, blow = action.prepare(context)
        action = replace(action, targets=[target.id for target in targets], location=blow.location)
        if game.combat.depends_on_target:  # A chance to hit would give away the target's number.
            return Proposal(attacker, action)
        with unless_unskilled():
            return Proposal(attacker, action, attacks.attack_terms(game, attacker, blow))
        return Proposal(attacker, action)

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        game = context.game
        attacker = context.seen_character(proposer)
        targets = ", ".join(map(context.seen_name, self.targets))
        weapon = next(
            (weapon.name for weapon in (attacker.weapons if attacker else ()) if weapon.id == self.weapon), ""
        )
        aimed_at = game.anatomy.label(self.location) if self.location else ""
        options = options_text(self.player_options(game), self.options)
        summary = _("{name} attacks {targets}").format(name=context.seen_name(proposer), targets=targets)
        return summary, joined(weapon, aimed_at, options, self.description)

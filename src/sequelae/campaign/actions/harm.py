"""Every way of getting hurt."""

import math
from collections.abc import Sequence
from dataclasses import field, replace
from fractions import Fraction

from sequelae.campaign.actions.afflictions import set_complication
from sequelae.campaign.actions.base import Action, Number, Raw
from sequelae.campaign.actions.gear import find_gear
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import hazards, limits, wounds
from sequelae.rules.clock import format_duration, parse_duration
from sequelae.rules.fields import DAMAGE_TYPE, DESCRIPTION, LOCATION, SOURCE, Field, parse_values
from sequelae.rules.game import Blow
from sequelae.rules.state import Character, Weapon, Wound
from sequelae.rules.vocabulary import DAMAGE_TYPES, EXPOSURE_TYPES, WOUND_STATES, find_key

METRES = Field("metres", "number", N_("Metres"), required=True, maximum=limits.FALL_METRES, decimal=True)
EXPOSURE_TYPE = replace(DAMAGE_TYPE, required=True, choices={key: DAMAGE_TYPES[key] for key in EXPOSURE_TYPES})
EXPOSURE_DAMAGE = Field("damage", "number", N_("Damage"), required=True)
WOUND_LOCATION = replace(LOCATION, required=True, hint="")
WOUND_TYPE = replace(DAMAGE_TYPE, required=True)
WOUND_STATE = Field("state", "choice", N_("State"), default="unstable", choices=WOUND_STATES)


class Hit(Action):
    kind = "hit"
    targets: Sequence[Ref]
    options: Raw = field(default_factory=dict)
    """The game's weapon and attack fields. They take the place of the weapon's own."""
    attacker: Ref | None = None
    weapon: Ref | None = None
    """The attacker's, or else from the catalogue."""
    location: str | None = None
    description: str = ""

    def wielded(self, context: CampaignContext) -> tuple[Character | None, Weapon | None]:
        attacker = None if self.attacker is None else context.character(self.attacker, "attacker")
        if self.weapon is None:
            return attacker, None
        return attacker, find_gear(
            context, "weapons", self.weapon, *filter(None, [attacker]), context.world, starters=True
        )

    def prepare(self, context: CampaignContext) -> tuple[list[Character], Blow]:
        targets = {target.id: target for target in (context.active(ref, "targets") for ref in self.targets)}
        if not targets:
            raise Refused(_("Choose at least one target."), field="targets")
        attacker, weapon = self.wielded(context)
        raw = (weapon.options if weapon else {}) | {key: val for key, val in self.options.items() if val is not None}
        options = context.options(lambda game: game.weapon_fields + game.attack_fields, raw)
        location, description = LOCATION.parse(self.location), DESCRIPTION.parse(self.description)
        return list(targets.values()), Blow(options, attacker, location, description, weapon.name if weapon else "")

    def apply(self, context: CampaignContext) -> None:
        targets, blow = self.prepare(context)
        for target in targets:
            context.world.attacks += 1
            with context.dice.attack(context.world.attacks):
                context.game.hit(context, target, blow)


class Fall(Action):
    kind = "fall"
    character: Ref
    metres: Number
    location: str | None = None

    def apply(self, context: CampaignContext) -> None:
        metres = math.floor(METRES.parse(self.metres))
        hazards.fall(context, context.active(self.character), metres, LOCATION.parse(self.location))


class Expose(Action):
    kind = "expose"
    character: Ref
    type: str
    damage: Number
    location: str | None = None
    fed: bool = False
    every: str | None = None

    def apply(self, context: CampaignContext) -> None:
        character = context.active(self.character)
        if find_key(self.type or "", DAMAGE_TYPES) == "electric":
            raise Refused(_("Electricity is never ongoing: deal it as a hit."), field="type")
        damage_type = EXPOSURE_TYPE.parse(self.type)
        if self.fed and damage_type != "fire":
            raise Refused(_("Only a fire can be fed."), field="fed")
        every = parse_duration(self.every, context.game.tables.round_seconds, field="every") if self.every else None
        damage, location = EXPOSURE_DAMAGE.parse(self.damage), LOCATION.parse(self.location)
        hazards.expose(context, character, damage_type, damage, location, fed=self.fed, every=every)


class SpreadFire(Action):
    """A second exposure like the character's latest fire."""

    kind = "spread"
    character: Ref
    location: str

    def apply(self, context: CampaignContext) -> None:
        character, location = context.active(self.character), WOUND_LOCATION.parse(self.location)
        fires = [exposure for exposure in character.exposures if exposure.type == "fire"]
        if not fires:
            raise Refused(_("{name} is not burning.").format(name=character.name), field="name")
        if any(fire.location == location for fire in fires):
            raise Refused(_("That location is already burning."), field="location")
        fire = fires[-1]
        hazards.expose(context, character, "fire", fire.damage, location, fed=fire.fed, every=fire.every, spread=True)


class Release(Action):
    """End a character's exposures, or only those of one type or location."""

    kind = "release"
    character: Ref
    type: str | None = None
    location: str | None = None

    def apply(self, context: CampaignContext) -> None:
        character = context.active(self.character)
        wanted, location = replace(EXPOSURE_TYPE, required=False).parse(self.type), LOCATION.parse(self.location)
        ended = [
            item for item in character.exposures if wanted in (None, item.type) and location in (None, item.location)
        ]
        if not ended:
            raise Refused(_("{name} is under no such exposure.").format(name=character.name), field="name")
        for exposure in ended:
            hazards.end(context, character, exposure, "released")


class Effort(Action):
    kind = "effort"
    character: Ref

    def apply(self, context: CampaignContext) -> None:
        context.game.effort(context, context.active(self.character))


class EnterWound(Action):
    """A wound from a paper sheet. It takes no points and knocks nobody out."""

    kind = "wound"
    character: Ref
    location: str
    type: str
    options: Raw
    """The game's wound fields."""
    state: str = "unstable"
    complication: str | None = None
    since: str | None = None
    """Healing time already served."""
    source: str | None = None
    description: str = ""

    def apply(self, context: CampaignContext) -> None:
        game, character = context.game, context.active(self.character)
        common = parse_values((WOUND_LOCATION, WOUND_TYPE, WOUND_STATE, SOURCE, DESCRIPTION), vars(self))
        options = context.options(lambda game: game.wound_fields(), self.options)
        if common["state"] != "stable" and (self.complication or self.since):
            message = _("Only a stable wound has a complication or healing time already served.")
            raise Refused(message, field="complication" if self.complication else "since")
        mark = len(context.events)
        wound = game.enter_wound(context, character, common, options)
        if wound.state == "healed":
            wounds.close(context, wound)
        elif wound.state == "stable" and not character.dead:
            wound.risk = game.base_risk(wound) or 0
            if self.complication:
                set_complication(game, wound, self.complication)
            wounds.start_period(context, character, wound, self._served(context, character, wound))
        context.record("wound-entered", character, wound, options=options, state=wound.state, key=wound.complication)
        context.move_last_event(mark)

    def _served(self, context: CampaignContext, character: Character, wound: Wound) -> Fraction:
        seconds = parse_duration(self.since or "0s", context.game.tables.round_seconds, field="since", allow_zero=True)
        whole = wounds.period(context.game, character, wound)
        if seconds >= whole:
            message = _("The next step of this wound's healing takes {time}: the time served must be shorter.")
            raise Refused(message.format(time=format_duration(whole)), field="since")
        return Fraction(seconds, whole)

"""Every way of getting hurt."""

from fractions import Fraction
from typing import Any

from msgspec.structs import asdict

from sequelae.campaign.actions.afflictions import set_complication
from sequelae.campaign.actions.base import Action, Number, Raw
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import hazards, limits, wounds
from sequelae.rules.body import Body
from sequelae.rules.clock import format_duration
from sequelae.rules.events.harm import WoundEntered
from sequelae.rules.fields import DESCRIPTION, ChoiceField, DecimalField, Field, NumberField, parse_values
from sequelae.rules.game import Game
from sequelae.rules.game_fields import damage_type_field, location_field, source_field
from sequelae.rules.state import Character, Wound
from sequelae.rules.vocabulary import WOUND_STATES, find_key

METRES = DecimalField("metres", N_("Metres"), required=True, maximum=limits.FALL_METRES)
EXPOSURE_DAMAGE = NumberField("damage", N_("Damage"), required=True)
WOUND_STATE = ChoiceField("state", N_("State"), default="unstable", choices=WOUND_STATES)


def exposure_field(game: Game, *, required: bool = True) -> ChoiceField:
    return damage_type_field(game, game.exposure_types, required=required)


def wound_place_fields(game: Game, body: Body | None) -> tuple[Field, ...]:
    """What a wound has in every game, besides its state."""
    sources = [source_field(game)] if game.sources else []
    return (location_field(game, body, required=True), damage_type_field(game, required=True), *sources, DESCRIPTION)


def _location(context: CampaignContext, character: Character, raw: str | None, *, required: bool = False) -> Any:
    return location_field(context.game, context.game.body(character), required=required).parse(raw)


class Fall(Action):
    kind = "fall"
    character: Ref
    metres: Number
    location: str | None = None

    def apply(self, context: CampaignContext) -> None:
        metres = METRES.require(self.metres)
        character = context.active(self.character)
        hazards.fall(context, character, metres, _location(context, character, self.location))


class Expose(Action):
    kind = "expose"
    character: Ref
    type: str
    damage: Number
    location: str | None = None
    fed: bool = False
    every: str | None = None
    by: Ref | None = None
    """Who causes it."""

    def apply(self, context: CampaignContext) -> None:
        game, character = context.game, context.active(self.character)
        named = find_key(self.type or "", damage_type_field(game).choices)
        if named and named not in game.exposure_types:
            message = _("This damage is never ongoing ({type}): deal it as a hit.")
            raise Refused(message.format(type=game.type_label(named)), field="type")
        damage_type = exposure_field(game).require(self.type)
        if self.fed and game.exposure_types[damage_type].ends_alone != "unless fed":
            raise Refused(_("Only a fire can be fed."), field="fed")
        interval = context.duration(self.every, character, "every") if self.every else None
        every = interval.seconds if interval else None
        rolls = interval.rolls if interval else []
        damage, location = EXPOSURE_DAMAGE.require(self.damage), _location(context, character, self.location)
        by = None if self.by is None else context.character(self.by, "by")
        hazards.expose(context, character, damage_type, damage, location, fed=self.fed, every=every, by=by, rolls=rolls)


class SpreadFire(Action):
    """A second exposure like the character's latest fire."""

    kind = "spread"
    character: Ref
    location: str

    def apply(self, context: CampaignContext) -> None:
        character, types = context.active(self.character), context.game.exposure_types
        location = _location(context, character, self.location, required=True)
        fires = [exposure for exposure in character.exposures if types[exposure.type].spreads]
        if not fires:
            raise Refused(_("{name} is not burning.").format(name=character.name), field="name")
        if any(fire.location == location for fire in fires):
            raise Refused(_("That location is already burning."), field="location")
        fire = fires[-1]
        hazards.expose(
            context, character, fire.type, fire.damage, location, fed=fire.fed, every=fire.every, spread=True
        )


class Release(Action):
    """End a character's exposures, or only those of one type or location."""

    kind = "release"
    character: Ref
    type: str | None = None
    location: str | None = None

    def apply(self, context: CampaignContext) -> None:
        character = context.active(self.character)
        wanted = exposure_field(context.game, required=False).parse(self.type)
        location = _location(context, character, self.location)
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
    type: str | None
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
        common = parse_values((*wound_place_fields(game, game.body(character)), WOUND_STATE), asdict(self))
        options = context.options(lambda game: game.wound_fields(), self.options)
        if common["state"] != "stable" and (self.complication or self.since):
            message = _("Only a stable wound has a complication or healing time already served.")
            raise Refused(message, field="complication" if self.complication else "since")
        if common["state"] != "healed":
            wounds.require_flesh(game, character, common["location"])
        since = context.duration(self.since or "0s", character, "since", allow_zero=True)
        mark = len(context.events)
        wound = game.enter_wound(context, character, common, options)
        if wound.state == "healed":
            wounds.close(context, wound)
        elif wound.state == "stable" and not character.dead:
            wound.risk = game.base_risk(wound) or 0
            if self.complication:
                set_complication(game, wound, self.complication)
            wounds.start_period(context, character, wound, self._served(context, character, wound, since.seconds))
        context.record(WoundEntered(options, wound.state, wound.complication), character, wound, rolls=since.rolls)
        context.move_last_event(mark)

    def _served(self, context: CampaignContext, character: Character, wound: Wound, seconds: int) -> Fraction:
        whole = wounds.period(context.game, character, wound)
        if seconds >= whole:
            message = _("The next step of this wound's healing takes {time}: the time served must be shorter.")
            raise Refused(message.format(time=format_duration(whole)), field="since")
        return Fraction(seconds, whole)

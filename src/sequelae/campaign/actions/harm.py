"""Getting hurt other than by a blow or a fall: exposures, effort, and wounds from a paper sheet."""

from fractions import Fraction
from typing import Annotated, cast

from sequelae.campaign.actions.afflictions import set_complication
from sequelae.campaign.actions.base import Action, Number, Proposal
from sequelae.campaign.actions.inputs import LOCATION, CharacterOption, Option, Subject, location_of_subject
from sequelae.campaign.actions.offers import CommandLine, PaletteEntry, Topic
from sequelae.campaign.actions.proposing import left_to_the_gm
from sequelae.campaign.actions.skill_tests import RollTest
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _, labelled
from sequelae.rules import hazards, wounds
from sequelae.rules.body import Body
from sequelae.rules.clock import format_duration
from sequelae.rules.events.harm import WoundEntered
from sequelae.rules.fields import (
    DESCRIPTION,
    MODIFIER,
    ChoiceField,
    Field,
    FlagField,
    NumberField,
    RawValues,
    line_field,
)
from sequelae.rules.game import Game
from sequelae.rules.game_fields import damage_type_field, location_field, source_field
from sequelae.rules.skills import SKILL_NAME
from sequelae.rules.state import Character, Wound, WoundDetails, WoundState
from sequelae.rules.vocabulary import WOUND_STATES, find_key
from sequelae.value import replace

EXPOSURE_DAMAGE = NumberField("damage", N_("Damage"), required=True)
WOUND_STATE = ChoiceField("state", N_("State"), default="unstable", choices=WOUND_STATES)


def exposure_field(game: Game, *, required: bool = True) -> ChoiceField:
    """Return the field that chooses the damage type of an exposure, which is harm that repeats, such as fire."""
    return damage_type_field(game, game.exposures.types, required=required)


def wound_place_fields(game: Game, body: Body | None) -> tuple[Field, ...]:
    """Return the fields that a wound has in every game, besides its state."""
    sources = [source_field(game)] if game.harm.sources else []
    return (location_field(game, body, required=True), damage_type_field(game, required=True), *sources, DESCRIPTION)


def _location(context: CampaignContext, character: Character, raw: str | None) -> str | None:
    return location_field(context.game, context.game.anatomy.body(character)).parse(raw)


def _strike_damage(game: Game, subject: Character | None) -> Field:
    """Return the field for the damage of each strike, which is optional in a game that has its own dice for it."""
    field = replace(EXPOSURE_DAMAGE, label=game.words.damage)
    dice = [lingering.dice for lingering in game.exposures.types.values()]
    return replace(field, required=False, hint=dice[0]) if dice and all(dice) else field


def _unburnt_location(game: Game, subject: Character | None) -> Field:
    """Return the field for a location that the subject still has, and that is not burning yet."""
    if subject is None:
        return location_field(game, None, required=True)
    burning = [exposure.location for exposure in subject.exposures if game.exposures.types[exposure.type].spreads]
    return location_field(
        game, game.anatomy.body(subject), required=True, without=[*burning, *game.anatomy.missing_limbs(subject)]
    )


_EXPOSURE_TYPE = Option(
    lambda game, subject: exposure_field(game),
    N_("A damage type that can go on, like fire; blunt is crushing or strangling."),
    "T",
)
_FED = FlagField("fed", N_("Fed fire"))
_EVERY = line_field("every", N_("Every"), hint=N_("a round; longer for cold"))


class Expose(Action):
    """Start harm that strikes again and again until it is ended, such as fire."""

    kind = "expose"
    needs = "exposures"
    command = CommandLine("expose", Topic.HARM, N_("Start harm that goes on: fire, acid, cold, crushing."))
    palette = PaletteEntry(
        "table.expose",
        "",
        N_("Expose"),
        N_("Start fire, acid, cold, crushing or strangling"),
        page="table",
        title=N_("Exposure"),
        verb=N_("Start"),
        hint=N_("It strikes at each interval until it is ended. Crushing, strangling and locks are blunt."),
        suits="active",
        words=N_("fire, on fire, burn, acid, cold, freeze, crush"),
    )

    character: Annotated[Ref, Subject()]
    type: Annotated[str, _EXPOSURE_TYPE]
    damage: Annotated[Number | None, Option(_strike_damage, N_("The damage of each strike."), "N")] = None
    location: Annotated[str | None, LOCATION] = None
    fed: Annotated[bool, Option(_FED, N_("A fire that does not go out by itself."))] = False
    every: Annotated[str | None, Option(_EVERY, N_("The time from one strike to the next."), "DURATION")] = None
    by: Annotated[Ref | None, CharacterOption(N_("Caused by"), N_("Who causes it."), suggest_actor=True)] = None

    def apply(self, context: CampaignContext) -> None:
        game = context.game
        character = context.active(self.character)
        named = find_key(self.type or "", damage_type_field(game).choices)
        if named and named not in game.exposures.types:
            message = _("This damage is never ongoing ({type}): deal it as a hit.")
            raise Refused(message.format(type=game.harm.type_label(named)), field="type")
        damage_type = exposure_field(game).require(self.type)
        if self.fed and game.exposures.types[damage_type].ends_alone != "unless fed":
            raise Refused(_("Only a fire can be fed."), field="fed")
        interval = context.duration(self.every, character, "every") if self.every else None
        every = interval.seconds if interval else None
        rolls = interval.rolls if interval else []
        damage = replace(EXPOSURE_DAMAGE, required=not game.exposures.types[damage_type].dice).parse(self.damage) or 0
        location = _location(context, character, self.location)
        by = None if self.by is None else context.character(self.by, "by")
        hazards.expose(context, character, damage_type, damage, location, fed=self.fed, every=every, by=by, rolls=rolls)


class SpreadFire(Action):
    """Set another location on fire, in the same way as the character's latest fire."""

    kind = "spread"
    needs = "exposures"
    command = CommandLine("spread", Topic.HARM, N_("Spread a character's fire to another location."))

    character: Annotated[Ref, Subject()]
    location: Annotated[str, replace(LOCATION, field=_unburnt_location)]

    def apply(self, context: CampaignContext) -> None:
        character = context.active(self.character)
        types = context.game.exposures.types
        location = location_field(context.game, context.game.anatomy.body(character)).require(self.location)
        fires = [exposure for exposure in character.exposures if types[exposure.type].spreads]
        if not fires:
            raise Refused(_("{name} is not burning.").format(name=character.name), field="name")
        if any(fire.location == location for fire in fires):
            raise Refused(_("That location is already burning."), field="location")
        fire = fires[-1]
        hazards.expose(
            context, character, fire.type, fire.damage, location, fed=fire.fed, every=fire.every, spread=True
        )


def _any_exposure(game: Game, subject: Character | None) -> Field:
    return exposure_field(game, required=False)


def _any_location(game: Game, subject: Character | None) -> Field:
    return replace(location_of_subject(game, subject), hint=N_("anywhere"))


_ESCAPE_SKILL = Option(
    replace(SKILL_NAME, label=N_("Test"), required=False, hint=N_("an attribute or a skill")),
    N_("Breaking a hold takes a test of this attribute or skill. It is a house rule."),
    "SKILL",
    gm_only=True,
)
_RESCUER = CharacterOption(N_("Helper"), N_("Who makes the test, if it is not the one who is held."))


class Release(Action):
    """End a character's exposures, or only those of one type or location.

    With a skill, only holds are ended, and only if a test of that skill succeeds.
    """

    kind = "release"
    needs = "exposures"
    command = CommandLine(
        "release", Topic.HARM, N_("End a character's exposures. Options keep it to one type or location.")
    )
    palette = PaletteEntry(
        "table.break-free",
        "",
        N_("Break free"),
        N_("Roll a test to break a hold"),
        page="table",
        hint=N_("House rule: if a test is named and it fails, the hold goes on."),
        words=N_("escape, struggle"),
    )
    players = "by request"

    character: Annotated[Ref, Subject()]
    type: Annotated[str | None, replace(_EXPOSURE_TYPE, field=_any_exposure)] = None
    location: Annotated[str | None, replace(LOCATION, field=_any_location)] = None
    skill: Annotated[str | None, _ESCAPE_SKILL] = None
    modifier: Annotated[Number | None, Option(MODIFIER, gm_only=True)] = None
    by: Annotated[Ref | None, _RESCUER] = None

    def _wanted_types(self, game: Game) -> list[str]:
        """Return the types of the exposures to end. A test is only ever against holds."""
        wanted = exposure_field(game, required=False).parse(self.type)
        if not self.skill:
            if MODIFIER.parse(self.modifier):
                raise Refused(_("A modifier needs a test: name an attribute or a skill."), field="skill")
            return [wanted] if wanted else list(game.exposures.types)
        holds = game.holds.types
        if wanted and wanted not in holds:
            raise Refused(_("Only breaking a hold can take a test."), field="skill")
        return [wanted] if wanted else holds

    def apply(self, context: CampaignContext) -> None:
        character = context.active(self.character)
        wanted = self._wanted_types(context.game)
        location = _location(context, character, self.location)
        ended = [item for item in character.exposures if item.type in wanted and location in (None, item.location)]
        if not ended:
            raise Refused(_("{name} is under no such exposure.").format(name=character.name), field="name")
        if self.skill:
            roller = character if self.by is None else context.active(self.by, "by")
            terms = RollTest(roller.id, self.skill, self.modifier).terms(context)
            if not hazards.try_to_break_free(context, character, roller, terms):
                return
        for exposure in ended:
            hazards.end(context, character, exposure, "released")

    def propose(self, context: CampaignContext) -> Proposal:
        """Check a player's request to end anyone's exposure. One of the player's characters must be able to act."""
        if self.skill or MODIFIER.parse(self.modifier):
            raise left_to_the_gm("skill", _("Test"))
        victim = context.active(self.character)
        helper = context.any_own_character(preferred=victim)
        location = _location(context, victim, self.location)
        by = None if helper is victim else helper.id
        wanted = exposure_field(context.game, required=False).parse(self.type)
        action = Release(victim.id, wanted, location, by=by)
        action.apply(context)
        return Proposal(helper, action)

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        who = context.seen_name(proposer)
        if self.character != proposer:
            who = _("{name} helps {victim}").format(name=who, victim=context.seen_name(self.character))
        test = labelled(_("Test"), context.game.sheet.label(self.skill)) if self.skill else ""
        if harm := context.game.exposures.types.get(self.type or ""):
            return labelled(f"{who} ({_(harm.state)})", _(harm.remedy)), test
        return labelled(who, _("Release")), test


class Effort(Action):
    """Make an effort that reopens wounds, in a game that has that rule."""

    kind = "effort"
    needs = "effort"
    command = CommandLine("effort", Topic.HARM, N_("Make an effort that reopens wounds, in a game that has that rule."))
    palette = PaletteEntry(
        "table.effort",
        "",
        N_("Effort"),
        N_("An effort, which reopens their wounds"),
        page="table",
        suits="wounded",
        words=N_("run, climb, strain, exertion"),
    )

    character: Annotated[Ref, Subject()]

    def apply(self, context: CampaignContext) -> None:
        context.game.effort.apply(context, context.active(self.character))


class EnterWound(Action):
    """Record a wound from a paper sheet. The wound takes no points and knocks nobody out."""

    kind = "wound"
    character: Ref
    location: str | None
    type: str | None
    options: RawValues
    """The values of the game's own fields for a wound."""
    state: str = "unstable"
    complication: str | None = None
    since: str | None = None
    """How long a stable wound has already been healing."""
    source: str | None = None
    description: str = ""

    def apply(self, context: CampaignContext) -> None:
        game = context.game
        character = context.active(self.character)
        common = WoundDetails(
            location=location_field(game, game.anatomy.body(character), required=True).require(self.location),
            type=damage_type_field(game, required=True).require(self.type),
            source=source_field(game).parse(self.source) if game.harm.sources else None,
            description=DESCRIPTION.require(self.description),
            state=cast(WoundState, WOUND_STATE.require(self.state)),
        )
        options = context.options(lambda game: game.wounds.fields(), self.options)
        if common["state"] != "stable" and (self.complication or self.since):
            message = _("Only a stable wound has a complication or healing time already served.")
            raise Refused(message, field="complication" if self.complication else "since")
        if common["state"] != "healed":
            wounds.require_flesh(game, character, common["location"])
        since = context.duration(self.since or "0s", character, "since", allow_zero=True)
        mark = len(context.events)
        wound = game.wounds.enter(context, character, common, options)
        if wound.state == "healed":
            wounds.close(context, wound)
        elif wound.state == "stable" and not character.dead:
            wound.risk = game.wounds.base_risk(wound) or 0
            if self.complication:
                set_complication(game, wound, self.complication)
            wounds.start_period(context, character, wound, self._served(context, character, wound, since.seconds))
        event = WoundEntered(options, wound.state, wound.complication, game.wounds.own_name(wound))
        context.record(event, character, wound, rolls=since.rolls)
        context.move_last_event(mark)

    def _served(self, context: CampaignContext, character: Character, wound: Wound, seconds: int) -> Fraction:
        """Return the share of the wound's next healing period that has already passed."""
        if not seconds:
            return Fraction(0)  # The period is 0 too, if time does not heal the wound.
        whole = wounds.period(context.game, character, wound)
        if seconds >= whole:
            message = _("The next step of this wound's healing takes {time}: the time served must be shorter.")
            raise Refused(message.format(time=format_duration(whole)), field="since")
        return Fraction(seconds, whole)

"""Every way of getting hurt."""

from typing import Annotated

from sequelae.campaign import actions
from sequelae.cli.call import Call, refuse_together
from sequelae.cli.output.reply import Reply
from sequelae.cli.parameters import (
    Attacker,
    DamageType,
    Description,
    Location,
    Name,
    Names,
    RequiredLocation,
    Source,
    Text,
    WeaponName,
    argument,
    character_option,
    flag,
    from_campaign,
    hit_options,
    option,
)
from sequelae.cli.registry import Topic
from sequelae.i18n import N_

topic = Topic(N_("Getting hurt"))

_EXPOSURE = option(
    "--type",
    "T",
    N_("A damage type that can go on, like fire; blunt is crushing or strangling."),
    from_campaign(lambda campaign: campaign.game.exposure_types),
)


@topic.command("hit", N_("Resolve an attack that has hit one or several characters."), hit_options)
def hit(
    call: Call,
    names: Names,
    by: Attacker = None,
    weapon: WeaponName = None,
    location: Location = None,
    description: Description = None,
) -> Reply:
    return call.perform(actions.Hit(names, call.options, by, weapon, location, description or ""))


@topic.command(
    "wound",
    N_("Record a wound from a paper sheet. It takes no points and knocks nobody out."),
    lambda game: game.wound_options(),
)
def wound(
    call: Call,
    name: Name,
    location: RequiredLocation,
    type: DamageType = None,
    stable: Annotated[bool, flag("--stable", N_("It is already stable."))] = False,
    healed: Annotated[bool, flag("--healed", N_("It has already healed."))] = False,
    complication: Annotated[Text, option("--complication", "KEY", N_("A stable wound's complication."))] = None,
    since: Annotated[Text, option("--since", "DURATION", N_("A stable wound's healing time already served."))] = None,
    source: Source = None,
    description: Description = None,
) -> Reply:
    if stable and healed:
        raise refuse_together("--stable", "--healed")
    state = "stable" if stable else "healed" if healed else "unstable"
    return call.perform(
        actions.EnterWound(name, location, type, call.options, state, complication, since, source, description or "")
    )


@topic.command("fall", N_("Resolve a fall."))
def fall(
    call: Call, name: Name, metres: Annotated[str, argument("METRES", N_("Its height."))], location: Location = None
) -> Reply:
    return call.perform(actions.Fall(name, metres, location))


@topic.command("expose", N_("Start harm that goes on: fire, acid, cold, crushing."))
def expose(
    call: Call,
    name: Name,
    type: Annotated[str, _EXPOSURE],
    damage: Annotated[str, option("--damage", "N", N_("The damage of each strike."))],
    location: Location = None,
    fed: Annotated[bool, flag("--fed", N_("A fire that does not go out by itself."))] = False,
    every: Annotated[Text, option("--every", "DURATION", N_("The time from one strike to the next."))] = None,
    by: Annotated[Text, character_option("--by", N_("Who causes it."))] = None,
) -> Reply:
    return call.perform(actions.Expose(name, type, damage, location, fed, every, by))


@topic.command("spread", N_("Spread a character's fire to another location."))
def spread(call: Call, name: Name, location: RequiredLocation) -> Reply:
    return call.perform(actions.SpreadFire(name, location))


@topic.command("release", N_("End a character's exposures. Options keep it to one type or location."))
def release(call: Call, name: Name, type: Annotated[Text, _EXPOSURE] = None, location: Location = None) -> Reply:
    return call.perform(actions.Release(name, type, location))


@topic.command("effort", N_("Make an effort that reopens wounds, in a game that has that rule."))
def effort(call: Call, name: Name) -> Reply:
    return call.perform(actions.Effort(name))

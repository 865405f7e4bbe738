"""Fights: turns, attacks, conditions, the bestiary and encounters."""

from typing import Annotated

from sequelae.campaign import actions, sheet_json
from sequelae.cli.call import Call
from sequelae.cli.output.reply import Line, Reply, columns
from sequelae.cli.parameters import (
    Description,
    Location,
    Name,
    Names,
    Text,
    Through,
    WeaponName,
    Words,
    argument,
    attack_options,
    character_option,
    flag,
    from_campaign,
    option,
)
from sequelae.cli.registry import Topic
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.text import shortened

topic = Topic(N_("Fights"))

_templates = from_campaign(lambda campaign: (template.name for template in campaign.views.bestiary()))
_encounters = from_campaign(lambda campaign: (encounter.name for encounter in campaign.views.encounters()))
_presets = from_campaign(lambda campaign: campaign.game.tables.condition_presets)
Title = Annotated[str, argument("TITLE", N_("The encounter's title."), _encounters)]
Condition = Annotated[str, argument("CONDITION", N_("A preset's key, or your own words."), _presets)]

fight = topic.group("fight", N_("Start or end a fight."))


@fight.command("start", N_("Start a fight, at round 1."))
def start_fight(call: Call) -> Reply:
    return call.perform(actions.StartFight())


@fight.command("end", N_("End the fight. NPCs who are out or dead are retired."))
def end_fight(
    call: Call,
    retire: Annotated[Words, character_option("--retire", N_("Someone else who leaves with it. Repeatable."))] = None,
) -> Reply:
    return call.perform(actions.EndFight(retire or ()))


@topic.command("turn", N_("Go to the next turn, or to the next round after the last. It stops as advance does."))
def next_turn(call: Call, through: Through = False) -> Reply:
    return call.perform(actions.NextTurn(None if through else 0))


@topic.command("move", N_("Move someone in the order of turns, until the end of the fight."))
def move(
    call: Call,
    name: Name,
    places: Annotated[str, option("--places", "N", N_("How many places later; if negative, sooner."))],
) -> Reply:
    return call.perform(actions.MoveInOrder(name, places))


@topic.command("attack", N_("Roll an attack, any defence, then the hit, as one action."), attack_options)
def attack(
    call: Call,
    names: Names,
    by: Annotated[str, character_option("--by", N_("The attacker, whose sheet and weapons count."))],
    weapon: WeaponName = None,
    defend: Annotated[Text, option("--defend", "dodge|parry", N_("How each target who can defends."))] = None,
    location: Location = None,
    description: Description = None,
) -> Reply:
    return call.perform(actions.Attack(names, call.options, by, weapon, location, description or "", defend))


@topic.command("reveal", N_("Show hidden NPCs to the players; with no name, all who are not away."))
def reveal(
    call: Call, names: Annotated[Words, argument("NAME", N_("A character, whatever the case or accents."))] = None
) -> Reply:
    return call.perform(actions.Reveal(names or ()))


condition = topic.group("condition", N_("Give or end a condition: dazed, poisoned, starving…"))


@condition.command("add", N_("Give a condition. Options take the place of a preset's figures."))
def add_condition(
    call: Call,
    name: Name,
    condition: Condition,
    penalty: Annotated[
        Text, option("--penalty", "N", N_("Taken off all their tests. With a plus, it is a bonus."))
    ] = None,
    effects: Annotated[Text, option("--effects", "K=N,...", N_("On attributes and skills, like dex=-5."))] = None,
    lasts: Annotated[Text, option("--for", "DURATION", N_("It ends by itself after that time."))] = None,
    loses: Annotated[Text, option("--loses", "N", N_("The points that it takes each time."))] = None,
    every: Annotated[Text, option("--every", "DURATION", N_("The time from one loss to the next."))] = None,
    resist: Annotated[Text, option("--resist", "SKILL", N_("Tested after each loss; a success ends it."))] = None,
    virulence: Annotated[Text, option("--virulence", "N", N_("Added to that test, like -2."))] = None,
    no_recovery: Annotated[bool, flag("--no-recovery", N_("They regain no points while it lasts."))] = False,
) -> Reply:
    values = {"penalty": penalty, "effects": effects, "lasts": lasts, "no_recovery": no_recovery or None}
    values |= {"loses": loses, "every": every, "resist": resist, "virulence": virulence}
    return call.perform(actions.AddCondition(name, condition, values))


@condition.command("end", N_("End a condition."))
def end_condition(call: Call, name: Name, condition: Condition) -> Reply:
    return call.perform(actions.EndCondition(name, condition))


bestiary = topic.group("bestiary", N_("Keep templates of NPCs, off the table."))


@bestiary.command("save", N_("Keep an unhurt copy of a character, with their gear, as a template."))
def save_template(
    call: Call,
    name: Name,
    template: Annotated[Text, option("--as", "NAME", N_("The template's name; by default, theirs."))] = None,
) -> Reply:
    return call.perform(actions.SaveTemplate(name, template))


@bestiary.command("remove", N_("Remove a template."))
def remove_template(call: Call, name: Annotated[str, argument("TEMPLATE", N_("Its name."), _templates)]) -> Reply:
    return call.perform(actions.RemoveTemplate(name))


@bestiary.command("list", N_("List the templates. Other commands take one by its @id."), rolls=False)
def list_templates(call: Call) -> Reply:
    templates = call.campaign.views.bestiary()
    rows = (
        (f"@{one.id}", one.name, _(one.body.label), str(one.max_points), ", ".join(item.name for item in one.weapons))
        for one in templates
    )
    value = [sheet_json.character(one) for one in templates]
    return Reply(value, columns(rows, indent=0) or [Line(_("The bestiary is empty."))])


encounter = topic.group("encounter", N_("Prepare encounters in secret, and start them."))


def _member(word: str) -> tuple[str, str]:
    template, equals, count = word.rpartition("=")
    if not equals:
        message = _("“{text}” is not TEMPLATE=COUNT. Put quotes round a name that holds a space.")
        raise Refused(message.format(text=shortened(word)), field="members")
    return template, count


@encounter.command("save", N_("Prepare an encounter, in place of any of the same title."))
def save_encounter(
    call: Call,
    title: Title,
    members: Annotated[list[str], argument("TEMPLATE=COUNT", N_("Each template, and how many of it."))],
) -> Reply:
    return call.perform(actions.SaveEncounter(title, [_member(word) for word in members]))


@encounter.command("start", N_("Bring its NPCs in, numbered, and start the fight."))
def start_encounter(
    call: Call, title: Title, hidden: Annotated[bool, flag("--hidden", N_("The players do not see them."))] = False
) -> Reply:
    return call.perform(actions.StartEncounter(title, hidden))


@encounter.command("remove", N_("Remove an encounter. Its templates stay."))
def remove_encounter(call: Call, title: Title) -> Reply:
    return call.perform(actions.RemoveEncounter(title))


@encounter.command("list", N_("List the prepared encounters."), rolls=False)
def list_encounters(call: Call) -> Reply:
    found = call.campaign.views.encounters()
    value = [{"title": one.name, "members": {name: count for _id, name, count in one.members}} for one in found]
    lines = columns(((one.name, one.summary) for one in found), indent=0)
    return Reply(value, lines or [Line(_("No encounter is prepared."))])

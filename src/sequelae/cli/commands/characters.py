"""Characters: their sheets, their presence at the table and their tests."""

from typing import Annotated

from sequelae import library
from sequelae.campaign import actions, sheet_json
from sequelae.campaign import send as send_characters
from sequelae.cli.call import Call, assignments, refuse_together
from sequelae.cli.output import sheet_text
from sequelae.cli.output.reply import Line, Reply
from sequelae.cli.parameters import (
    Modifier,
    Name,
    Names,
    OptionalName,
    Text,
    Words,
    argument,
    campaign_names,
    flag,
    option,
)
from sequelae.cli.registry import Topic
from sequelae.i18n import N_, _
from sequelae.rules.fields import NumberField
from sequelae.text import capitalised
from sequelae.value import replace

topic = Topic(N_("Characters"))

_SESSION = NumberField("session", "--session", minimum=1)

Copies = Annotated[Text, option("--copies", "N", N_("Make that many, numbered."))]
Notes = Annotated[Text, option("--notes", "TEXT", N_("Notes on the sheet."))]
Secret = Annotated[Text, option("--secret", "TEXT", N_("A note for the GM only."))]


@topic.command("show", N_("Show the table, or one character's sheet."), rolls=False)
def show(
    call: Call,
    name: OptionalName = None,
    session: Annotated[Text, option("--session", "N", N_("As it stood at the end of that game session."))] = None,
    retired: Annotated[bool, flag("--retired", N_("List those who have left the table instead."))] = False,
) -> Reply:
    views, game, number = call.campaign.views, call.campaign.game, _SESSION.parse(session)
    if name is not None:
        character = views.character(name, number)
        past = [Line(capitalised(_("at the end of game session {number}").format(number=number)))] if number else []
        return Reply(sheet_json.character(character), [*past, *sheet_text.character(character, game)])
    if retired and number:
        raise refuse_together("--retired", "--session")
    table = views.table(number)
    if retired:
        table = replace(table, turns=[], characters=[views.character(gone.id) for gone in reversed(views.retired())])
    return Reply(sheet_json.table(table, game.id), sheet_text.table(table, game))


@topic.command("add", N_("Add a character."))
def add(
    call: Call,
    name: Annotated[str, argument("NAME", N_("The new character's name."))],
    values: Annotated[
        Words, argument("KEY=VALUE", N_("Attributes and skills, like endurance=3 points=7 first_aid=45."))
    ] = None,
    npc: Annotated[bool, flag("--npc", N_("A non-player character."))] = False,
    hidden: Annotated[bool, flag("--hidden", N_("An NPC that the players do not see."))] = False,
    template: Annotated[bool, flag("--template", N_("To the bestiary, and not on the table."))] = False,
    copies: Copies = None,
    notes: Notes = None,
    secret: Secret = None,
) -> Reply:
    sheet = assignments(values, npc=npc, hidden=hidden, notes=notes, secret=secret)
    return call.perform(actions.AddCharacter(name, sheet, copies, template))


@topic.command("edit", N_("Change a sheet. Wounds and lost points stay."))
def edit(
    call: Call,
    name: Name,
    values: Annotated[
        Words, argument("KEY=VALUE", N_("As for add, and name, npc and hidden. An empty value removes a skill."))
    ] = None,
    notes: Notes = None,
    secret: Secret = None,
) -> Reply:
    return call.perform(actions.EditCharacter(name, assignments(values, notes=notes, secret=secret)))


@topic.command("copy", N_("Make unhurt copies of a character, with their gear."))
def copy(
    call: Call,
    name: Name,
    new_name: Annotated[Text, argument("NEW_NAME", N_("By default, the same name with the next number."))] = None,
    copies: Copies = None,
) -> Reply:
    return call.perform(actions.CopyCharacter(name, new_name, copies))


@topic.command("test", N_("Roll a test, with the penalty applied."))
def roll_test(
    call: Call,
    name: Name,
    skill: Annotated[str, argument("SKILL", N_("A skill or an attribute on their sheet."))],
    modifier: Modifier = None,
) -> Reply:
    return call.perform(actions.RollTest(name, skill, modifier))


@topic.command("out", N_("Mark an NPC out of the fight. Their timers stand still."))
def out(call: Call, name: Name) -> Reply:
    return call.perform(actions.SetPresence(name, "out"))


@topic.command("retire", N_("Take a character off the table. Their history stays."))
def retire(call: Call, name: Name) -> Reply:
    return call.perform(actions.SetPresence(name, "retired"))


@topic.command("back", N_("Bring back a character who is out or retired."))
def back(call: Call, name: Name) -> Reply:
    return call.perform(actions.SetPresence(name, "in-play"))


@topic.command(
    "send", N_("Copy characters or templates, wounds and all, to another campaign of the game."), rolls=False
)
def send(
    call: Call,
    names: Names,
    to: Annotated[str, option("--to", "CAMPAIGN", N_("The campaign that they go to."), campaign_names)],
) -> Reply:

    outcome = send_characters(call.campaign, names, library.find(to))
    arrivals = [entry for entry in outcome.entries if entry.event.kind == "arrived"]
    value = {"action": outcome.action_id, "names": [entry.event.name for entry in arrivals]}
    text = _("Sent to {title}: {names}.").format(
        title=outcome.table.title, names=", ".join(entry.event.name for entry in arrivals)
    )
    return Reply(value, [Line(text)], outcome.warnings)

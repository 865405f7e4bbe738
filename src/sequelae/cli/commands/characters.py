"""Showing characters, changing their presence at the table, and sending them to another campaign."""

from typing import Annotated

from sequelae import library
from sequelae.campaign import actions, sheet_json
from sequelae.campaign import send as send_characters
from sequelae.cli.call import Call, refuse_together
from sequelae.cli.output import sheet_text
from sequelae.cli.output.reply import Line, Reply
from sequelae.cli.parameters import (
    Name,
    Names,
    OptionalName,
    Text,
    campaign_names,
    flag,
    option,
)
from sequelae.cli.registry import Topic
from sequelae.i18n import N_, _
from sequelae.rules.events.characters import Arrived
from sequelae.rules.fields import NumberField
from sequelae.text import capitalised
from sequelae.value import replace

topic = Topic(actions.Topic.CHARACTERS.value)

_SESSION = NumberField("session", "--session", minimum=1)


@topic.command("show", N_("Show the table, or one character's sheet."), rolls=False)
def show(
    call: Call,
    name: OptionalName = None,
    session: Annotated[Text, option("--session", "N", N_("As it stood at the end of that game session."))] = None,
    retired: Annotated[bool, flag("--retired", N_("List those who have left the table instead."))] = False,
) -> Reply:
    views = call.campaign.views
    game = call.campaign.game
    number = _SESSION.parse(session)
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


@topic.command("out", N_("Mark an NPC out of the fight. Their timers stand still."))
def out(
    call: Call,
    name: Name,
    reason: Annotated[str | None, option("--reason", "flees|surrenders|down", N_("Why they leave the fight."))] = None,
) -> Reply:
    return call.perform(actions.SetPresence(name, "out", reason))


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
    arrivals = [entry for entry in outcome.entries if isinstance(entry.event, Arrived)]
    value = {"action": outcome.action_id, "names": [entry.event.name for entry in arrivals]}
    text = _("Sent to {title}: {names}.").format(
        title=outcome.table.title, names=", ".join(entry.event.name for entry in arrivals)
    )
    return Reply(value, [Line(text)], outcome.warnings)

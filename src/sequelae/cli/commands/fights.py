"""The hand-written commands for the bestiary and for encounters."""

from typing import Annotated

from sequelae.campaign import actions, sheet_json
from sequelae.cli.call import Call
from sequelae.cli.output.reply import JsonObject, Line, Reply, columns
from sequelae.cli.parameters import (
    argument,
    from_campaign,
)
from sequelae.cli.registry import Topic
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.text import shortened

topic = Topic(actions.Topic.FIGHTS.value)

_encounters = from_campaign(lambda campaign: (encounter.name for encounter in campaign.views.encounters()))
Title = Annotated[str, argument("TITLE", N_("The encounter's title."), _encounters)]


bestiary = topic.group("bestiary", N_("Keep templates of NPCs, off the table."))


@bestiary.command("list", N_("List the templates. Other commands take one by its @id."), rolls=False)
def list_templates(call: Call) -> Reply:
    templates = call.campaign.views.bestiary()
    rows = (
        (
            f"@{template.id}",
            template.name,
            _(template.body.label),
            str(template.max_points or ""),
            ", ".join(item.name for item in template.weapons),
        )
        for template in templates
    )
    value = [sheet_json.character(template) for template in templates]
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


@encounter.command("list", N_("List the prepared encounters."), rolls=False)
def list_encounters(call: Call) -> Reply:
    found = call.campaign.views.encounters()
    value: list[JsonObject] = [
        {"title": prepared.name, "members": {name: count for _id, name, count in prepared.members}}
        for prepared in found
    ]
    lines = columns(((prepared.name, prepared.summary) for prepared in found), indent=0)
    return Reply(value, lines or [Line(_("No encounter is prepared."))])

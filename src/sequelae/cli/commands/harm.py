"""Recording a wound from a paper sheet."""

from typing import Annotated

from sequelae.campaign import actions
from sequelae.cli.call import Call, refuse_together
from sequelae.cli.output.reply import Reply
from sequelae.cli.parameters import (
    DamageType,
    Description,
    Location,
    Name,
    Source,
    Text,
    flag,
    option,
)
from sequelae.cli.registry import Topic
from sequelae.i18n import N_

topic = Topic(actions.Topic.HARM.value)


@topic.command(
    "wound",
    N_("Record a wound from a paper sheet. It takes no points and knocks nobody out."),
    lambda game: game.wound_options(),
)
def wound(
    call: Call,
    name: Name,
    location: Location = None,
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

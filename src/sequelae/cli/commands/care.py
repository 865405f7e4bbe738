"""First aid, care, waking and surgery."""

from typing import Annotated

from sequelae.campaign import actions
from sequelae.cli.call import Call
from sequelae.cli.output.reply import Reply
from sequelae.cli.parameters import AID, CARE, Helper, Name, Text, argument, flag, option
from sequelae.cli.registry import Topic
from sequelae.i18n import N_

topic = Topic(N_("Getting better"))


@topic.command("aid", N_("Treat an unstable wound, or restart a stopped heart."), AID)
def aid(
    call: Call,
    name: Name,
    by: Helper = None,
    wound: Annotated[Text, option("--wound", "N", N_("Which wound; by default the most urgent."))] = None,
    wait: Annotated[bool, flag("--wait", N_("Also advance to the end of the treatment, whatever the danger."))] = False,
) -> Reply:
    return call.perform(actions.GiveAid(name, by, call.options, wound, wait))


@topic.command("stop-aid", N_("Break off the treatment that a character is receiving."))
def stop_aid(call: Call, name: Name) -> Reply:
    return call.perform(actions.StopAid(name))


@topic.command("care", N_("Replace a character's whole care plan."), CARE)
def care(
    call: Call,
    name: Name,
    level: Annotated[str, argument("LEVEL", N_("One of the game's levels of care, like normal or rest."))],
    by: Helper = None,
) -> Reply:
    return call.perform(actions.SetCare(name, level, by, call.options))


@topic.command("wake", N_("Wake a character at once."))
def wake(call: Call, name: Name) -> Reply:
    return call.perform(actions.Wake(name))

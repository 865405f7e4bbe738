"""Setting and clearing a complication, which are two commands for one action."""

from typing import Annotated

from sequelae.campaign import actions
from sequelae.cli.call import Call
from sequelae.cli.output.reply import Reply
from sequelae.cli.parameters import Name, Text, argument, flag, option
from sequelae.cli.registry import Topic
from sequelae.errors import Refused
from sequelae.i18n import N_, _

topic = Topic(actions.Topic.AFFLICTIONS.value)

WoundNumber = Annotated[str, argument("WOUND", N_("The wound's number on the sheet."))]
Key = Annotated[Text, argument("KEY", N_("An entry of the table, by its key or its name."))]
Label = Annotated[Text, option("--label", "TEXT", N_("Its name, in your words."))]
Grave = Annotated[bool, flag("--grave", N_("Make it grave. Without KEY, the wound keeps its complication."))]
NotGrave = Annotated[bool, flag("--not-grave", N_("Make a grave complication an ordinary one again."))]

complication = topic.group("complication", N_("Set, roll or clear a wound's complication."))


@complication.command("set", N_("Give a wound a complication, from the table or in your words."))
def set_complication(
    call: Call,
    name: Name,
    wound: WoundNumber,
    key: Key = None,
    label: Label = None,
    grave: Grave = False,
    not_grave: NotGrave = False,
) -> Reply:
    if grave and not_grave:
        raise Refused(_("Give either --grave or --not-grave."), field="grave")
    gravity = grave if grave or not_grave else None
    if not key and not (label or "").strip() and gravity is None:
        raise Refused(_("Give the KEY of a complication, or your own words with --label."), field="key")
    return call.perform(actions.SetComplication(name, wound, key, label or "", gravity))


@complication.command("clear", N_("Clear a wound's complication."))
def clear_complication(call: Call, name: Name, wound: WoundNumber) -> Reply:
    return call.perform(actions.SetComplication(name, wound))

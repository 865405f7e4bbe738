"""Setting and clearing a complication, which are two commands for one action."""

from typing import Annotated

from sequelae.campaign import actions
from sequelae.cli.call import Call
from sequelae.cli.output.reply import Reply
from sequelae.cli.parameters import Name, Text, argument, option
from sequelae.cli.registry import Topic
from sequelae.errors import Refused
from sequelae.i18n import N_, _

topic = Topic(actions.Topic.AFFLICTIONS.value)

WoundNumber = Annotated[str, argument("WOUND", N_("The wound's number on the sheet."))]
Key = Annotated[Text, argument("KEY", N_("An entry of the table, by its key or its name."))]
Label = Annotated[Text, option("--label", "TEXT", N_("Its name, in your words."))]

complication = topic.group("complication", N_("Set, roll or clear a wound's complication."))


@complication.command("set", N_("Give a wound a complication, from the table or in your words."))
def set_complication(call: Call, name: Name, wound: WoundNumber, key: Key = None, label: Label = None) -> Reply:
    if not key and not (label or "").strip():
        raise Refused(_("Give the KEY of a complication, or your own words with --label."), field="key")
    return call.perform(actions.SetComplication(name, wound, key, label or ""))


@complication.command("clear", N_("Clear a wound's complication."))
def clear_complication(call: Call, name: Name, wound: WoundNumber) -> Reply:
    return call.perform(actions.SetComplication(name, wound))

"""The GM's hand on complications and sequelae."""

from typing import Annotated

from sequelae.campaign import actions
from sequelae.cli.call import Call, assignments
from sequelae.cli.output.reply import Reply
from sequelae.cli.parameters import Description, Location, Name, Text, argument, option
from sequelae.cli.registry import Topic
from sequelae.errors import Refused
from sequelae.i18n import N_, _

topic = Topic(N_("What wounds leave"))

WoundNumber = Annotated[str, argument("WOUND", N_("The wound's number on the sheet."))]
SequelaNumber = Annotated[str, argument("SEQUELA", N_("The sequela's number on the sheet."))]
Key = Annotated[Text, argument("KEY", N_("An entry of the table, by its key or its name."))]
Label = Annotated[Text, option("--label", "TEXT", N_("Its name, in your words."))]
Effects = Annotated[Text, option("--effects", "KEY=N,...", N_("What it changes, like dex=-5,movement=-1."))]

complication = topic.group("complication", N_("Set, roll or clear a wound's complication."))


@complication.command("set", N_("Give a wound a complication, from the table or in your words."))
def set_complication(call: Call, name: Name, wound: WoundNumber, key: Key = None, label: Label = None) -> Reply:
    if not key and not (label or "").strip():
        raise Refused(_("Give the KEY of a complication, or your own words with --label."), field="key")
    return call.perform(actions.SetComplication(name, wound, key, label or ""))


@complication.command("roll", N_("Roll on the table for a complication, or for another one."))
def roll_complication(call: Call, name: Name, wound: WoundNumber) -> Reply:
    return call.perform(actions.DrawComplication(name, wound))


@complication.command("clear", N_("Clear a wound's complication."))
def clear_complication(call: Call, name: Name, wound: WoundNumber) -> Reply:
    return call.perform(actions.SetComplication(name, wound))


sequela = topic.group("sequela", N_("Add, edit, reroll or clear a scar or another sequela."))


@sequela.command("add", N_("Add a sequela, from the table or in your words. With --wound alone, it is rolled."))
def add_sequela(
    call: Call,
    name: Name,
    key: Key = None,
    location: Location = None,
    wound: Annotated[Text, option("--wound", "N", N_("The wound that left it."))] = None,
    label: Label = None,
    description: Description = None,
    effects: Effects = None,
) -> Reply:
    return call.perform(actions.AddSequela(name, key, location, wound, label or "", description or "", effects))


@sequela.command("edit", N_("Reword a sequela, or change its effects."))
def edit_sequela(
    call: Call,
    name: Name,
    number: SequelaNumber,
    values: Annotated[list[str], argument("KEY=VALUE", N_("label, description, location or effects."))],
) -> Reply:
    return call.perform(actions.EditSequela(name, number, assignments(values)))


@sequela.command("roll", N_("Replace a sequela with another, rolled on the table."))
def roll_sequela(call: Call, name: Name, number: SequelaNumber) -> Reply:
    return call.perform(actions.RedrawSequela(name, number))


@sequela.command("clear", N_("Clear a sequela. It stays in the history."))
def clear_sequela(call: Call, name: Name, number: SequelaNumber) -> Reply:
    return call.perform(actions.ClearSequela(name, number))

"""Surgery, amputation and prostheses."""

from typing import Annotated

from sequelae.campaign import actions
from sequelae.cli.call import Call
from sequelae.cli.commands.afflictions import Effects, SequelaNumber
from sequelae.cli.commands.gear import Protection
from sequelae.cli.output.reply import Reply
from sequelae.cli.parameters import SURGERY, Helper, Location, Name, Text, argument, option
from sequelae.cli.registry import Topic
from sequelae.i18n import N_

topic = Topic(N_("Surgery and prostheses"))

Sequela = Annotated[str, option("--sequela", "N", N_("The sequela's number on the sheet."))]
_LABEL = N_("A prosthesis of the starter set, or your own name for one.")


def _prosthesis(label: Text, protection: Text, effects: Text) -> dict[str, str]:
    given = {"label": label, "protection": protection, "effects": effects}
    return {key: value for key, value in given.items() if value is not None}


@topic.command(
    "surgery", N_("Operate, to remove a sequela or to graft a prosthesis, in a game that has surgery."), SURGERY
)
def surgery(
    call: Call,
    name: Name,
    sequela: Sequela,
    by: Helper = None,
    label: Annotated[Text, option("--prosthesis", "LABEL", _LABEL)] = None,
    protection: Protection = None,
    effects: Effects = None,
) -> Reply:
    graft = _prosthesis(label, protection, effects) or None
    return call.perform(actions.Operate(name, sequela, by, call.options, graft))


@topic.command("amputate", N_("Take a limb off: by surgery if the game has it, or else with no roll."), SURGERY)
def amputate(call: Call, name: Name, location: Location = None, by: Helper = None) -> Reply:
    return call.perform(actions.Amputate(name, location or "", by, call.options))


prosthesis = topic.group("prosthesis", N_("Fit, repair, break or remove a prosthesis, with no roll."))


@prosthesis.command("fit", N_("Put a prosthesis in the place of what a sequela took."))
def fit(
    call: Call,
    name: Name,
    label: Annotated[str, argument("LABEL", _LABEL)],
    sequela: Sequela,
    protection: Protection = None,
    effects: Effects = None,
) -> Reply:
    return call.perform(actions.FitProsthesis(name, sequela, _prosthesis(label, protection, effects)))


@prosthesis.command("repair", N_("Mend a broken prosthesis."))
def repair(call: Call, name: Name, number: SequelaNumber) -> Reply:
    return call.perform(actions.RepairProsthesis(name, number))


@prosthesis.command("break", N_("Break a prosthesis. The sequela's effects are back until it is repaired."))
def break_(call: Call, name: Name, number: SequelaNumber) -> Reply:
    return call.perform(actions.BreakProsthesis(name, number))


@prosthesis.command("remove", N_("Take a prosthesis away."))
def remove(call: Call, name: Name, number: SequelaNumber) -> Reply:
    return call.perform(actions.RemoveProsthesis(name, number))

"""The commands for players' requests and dice, the shared table's settings, and chat."""

from typing import Annotated

from sequelae.campaign import SWITCHES, Progress, Requests, Talk
from sequelae.cli.call import Call, assignments
from sequelae.cli.output import journal
from sequelae.cli.output.reply import Line, Reply, columns
from sequelae.cli.output.requests import message_json, message_line, request_json, request_lines, requests_reply
from sequelae.cli.parameters import Modifier, Name, Text, Words, argument, flag, option
from sequelae.cli.registry import Topic
from sequelae.i18n import N_, _
from sequelae.rules.fields import NumberField
from sequelae.rules.rolling import parse_typed_roll

topic = Topic(N_("Players"))

_LAST = NumberField("last", N_("Last"), default=50, minimum=1)
_Number = Annotated[str, argument("REQUEST", N_("The request's number."))]


def _requests(call: Call) -> Requests:
    """Run any requests that are ready, then return the campaign's requests.

    No app or server may be there to run them.
    """

    requests = Requests(call.campaign)
    requests.carry_on()
    return requests


def _talk(call: Call) -> Talk:

    return Talk(call.campaign)


def _progress_reply(progress: Progress) -> Reply:
    request = request_json(progress.request)
    if progress.outcome is None:
        return Reply({"action": None, "request": request}, request_lines(progress.request))
    done = journal.outcome_reply(progress.outcome)
    return Reply(journal.outcome_json(progress.outcome) | {"request": request}, done.lines, done.warnings)


@topic.command("ask", N_("Ask a character's player for a test. The name * asks them all."), rolls=False)
def ask(
    call: Call,
    name: Name,
    skill: Annotated[str, argument("SKILL", N_("An attribute or a skill."))],
    modifier: Modifier = None,
) -> Reply:
    asked = requests_reply(_requests(call).ask(None if name == "*" else [name], skill, modifier))
    return Reply({"requests": asked.value}, asked.lines)


queue = topic.group("requests", N_("See and answer what players ask, and the dice that are awaited."))


@queue.command("list", N_("List the open requests."), rolls=False)
def list_requests(call: Call, everything: Annotated[bool, flag("--all", N_("The closed ones too."))] = False) -> Reply:
    return requests_reply(_requests(call).all(None if everything else 0))


@queue.command("accept", N_("Carry a request out. The options change it first."))
def accept(
    call: Call,
    number: _Number,
    defend: Annotated[Text, option("--defend", "dodge|parry|none", N_("How the targets defend."))] = None,
    more: Annotated[Words, option("--set", "KEY=VALUE", N_("An option of its action, like modifier=-10."))] = None,
) -> Reply:
    requests = _requests(call)
    changes = assignments(more, defend=defend)
    amended = requests.amended(number, changes) if changes else None
    progress = call.with_rolls(lambda answers: requests.accept(number, answers, amended))
    requests.carry_on()
    return _progress_reply(progress)


@queue.command("decline", N_("Decline a request, or call off one that awaits a die."), rolls=False)
def decline(
    call: Call,
    number: _Number,
    reason: Annotated[Text, option("--reason", "TEXT", N_("What the player reads."))] = None,
) -> Reply:
    requests = _requests(call)
    declined = requests.decline(number, reason or "")
    requests.carry_on()
    return Reply(request_json(declined), request_lines(declined))


@queue.command("roll", N_("Roll the awaited die for a player."), rolls=False)
def roll(
    call: Call,
    number: _Number,
    value: Annotated[
        Text, argument("VALUE", N_("A real roll: its result, or every face, like 6,3. By default the app rolls."))
    ] = None,
    rest: Annotated[bool, flag("--rest", N_("Let the app roll all its later dice too."))] = False,
) -> Reply:

    requests = _requests(call)
    progress = requests.roll_for_them(number, None if value is None else parse_typed_roll(value), rest=rest)
    requests.carry_on()
    return _progress_reply(progress)


@queue.command("defend", N_("Choose the awaited defence for a player."), rolls=False)
def defend_for_a_player(
    call: Call,
    number: _Number,
    defence: Annotated[Text, argument("DEFENCE", N_("dodge, parry or none. By default, their usual defence."))] = None,
) -> Reply:
    requests = _requests(call)
    progress = requests.defend_for_them(number, defence)
    requests.carry_on()
    return _progress_reply(progress)


@queue.command("back", N_("Step back the last typed die of a request, so that it is asked for again."), rolls=False)
def step_back(call: Call, number: _Number) -> Reply:
    requests = _requests(call)
    stepped = requests.step_back(number)
    moved = (progress for progress in requests.carry_on() if progress.request.id == stepped.id)
    return _progress_reply(next(moved, Progress(stepped, None)))


@topic.command("switches", N_("Show or set what players may do without the GM."), rolls=False)
def switches(
    call: Call, values: Annotated[Words, argument("KEY=yes|no", N_("A switch to set, like own-dice=yes."))] = None
) -> Reply:

    requests = _requests(call)
    if values:
        requests.set_switches(assignments(values))
    now = requests.switches()
    return Reply(now, columns([(item.key, item.show(now[item.key]), _(item.label)) for item in SWITCHES], indent=0))


@topic.command("say", N_("Speak to the table, or whisper to one guest."), rolls=False)
def say(
    call: Call,
    text: Annotated[str, argument("TEXT", N_("One line."))],
    to: Annotated[Text, option("--to", "USER", N_("The guest who alone reads it."))] = None,
) -> Reply:
    message = _talk(call).say(text, to)
    return Reply(message_json(message), [message_line(message)])


@topic.command("unsay", N_("Delete a line of talk, for everyone. It cannot be undone."), rolls=False)
def unsay(call: Call, number: Annotated[str, argument("LINE", N_("The number that talk shows after a #."))]) -> Reply:
    message = _talk(call).delete(number)
    return Reply(message_json(message), [Line(_("Line #{number} is deleted.").format(number=message.id))])


@topic.command("talk", N_("Show what was said at the table, with the whispers."), rolls=False)
def talk(
    call: Call, last: Annotated[Text, option("--last", "N", N_("How many messages; by default 50."))] = None
) -> Reply:
    messages = _talk(call).messages(_LAST.require(last))
    lines = [message_line(message) for message in messages] or [Line(_("Nothing has been said yet."))]
    return Reply([message_json(message) for message in messages], lines)

"""The clock and game sessions."""

from typing import Annotated

from sequelae.campaign import actions, sheet_json
from sequelae.cli.call import Call, assignments
from sequelae.cli.output.reply import Line, Reply
from sequelae.cli.parameters import Text, Through, argument, option
from sequelae.cli.registry import Topic
from sequelae.i18n import N_, _

topic = Topic(N_("Passing time"))

Notes = Annotated[Text, option("--notes", "TEXT", N_("The game session's notes."))]


@topic.command("advance", N_("Pass time. It stops a second before anything that could kill a player character."))
def advance(
    call: Call,
    duration: Annotated[str, argument("DURATION", N_("Like 3r (rounds), 45s, 20min, 5h, 21d, 3w, 1mo or 1h30min."))],
    through: Through = False,
) -> Reply:
    return call.perform(actions.Advance(duration, None if through else 0))


@topic.command("next", N_("Advance to the next thing due and resolve it, dangerous or not."))
def advance_to_next(call: Call) -> Reply:
    return call.perform(actions.AdvanceToNext())


@topic.command("downtime", N_("Pass time until the party is fit, or for a duration. It stops as advance does."))
def downtime(
    call: Call,
    duration: Annotated[
        Text, option("--for", "DURATION", N_("Like 3r (rounds), 45s, 20min, 5h, 21d, 3w, 1mo or 1h30min."))
    ] = None,
    through: Through = False,
) -> Reply:
    return call.perform(actions.Downtime(duration, through=through))


@topic.command("round", N_("Advance to the next round. It stops as advance does."))
def next_round(call: Call, through: Through = False) -> Reply:
    return call.perform(actions.NextRound(None if through else 0))


session = topic.group("session", N_("Start, end, edit or list game sessions."))


@session.command("start", N_("Start the next game session."))
def start_session(
    call: Call,
    title: Annotated[Text, argument("TITLE", N_("The game session's title."))] = None,
    date: Annotated[Text, option("--date", "YYYY-MM-DD", N_("The real day; by default, today."))] = None,
    notes: Notes = None,
) -> Reply:
    return call.perform(actions.StartSession(title or "", date, notes or ""))


@session.command("end", N_("End the game session. What follows is downtime."))
def end_session(
    call: Call,
    summary: Annotated[Text, option("--summary", "TEXT", N_("What happened, written for the players."))] = None,
    notes: Notes = None,
) -> Reply:
    return call.perform(actions.EndSession(notes, summary=summary))


@session.command("edit", N_("Change a game session's title, date, summary or notes."))
def edit_session(
    call: Call,
    number: Annotated[str, argument("NUMBER", N_("The game session's number."))],
    values: Annotated[list[str], argument("KEY=VALUE", N_("title, date, summary or notes."))],
) -> Reply:
    return call.perform(actions.EditSession(number, assignments(values)))


@session.command("list", N_("List the game sessions, with their notes."), rolls=False)
def list_sessions(call: Call) -> Reply:
    sessions = sorted(call.campaign.views.sessions(), key=lambda one: one.number)
    lines = []
    for one in sessions:
        facts = (f"{one.number}. {one.date}", one.title, _("still going on") if one.ended_at is None else "")
        lines.append(Line(" · ".join(filter(None, facts)), "heading"))
        lines += [Line(text, indent=3) for text in (one.summary, one.notes) if text]
    return Reply([sheet_json.session(one) for one in sessions], lines or [Line(_("No game session has started yet."))])

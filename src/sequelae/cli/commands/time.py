"""Listing game sessions."""

from sequelae.campaign import actions, sheet_json
from sequelae.cli.call import Call
from sequelae.cli.output.reply import Line, Reply
from sequelae.cli.registry import Topic
from sequelae.i18n import N_, _, format_date

topic = Topic(actions.Topic.TIME.value)


session = topic.group("session", N_("Start, end, edit or list game sessions."))


@session.command("list", N_("List the game sessions, with their notes."), rolls=False)
def list_sessions(call: Call) -> Reply:
    sessions = sorted(call.campaign.views.sessions(), key=lambda played: played.number)
    lines = []
    for played in sessions:
        facts = (
            f"{played.number}. {format_date(played.date)}",
            played.title,
            _("still going on") if played.ended_at is None else "",
        )
        lines.append(Line(" · ".join(filter(None, facts)), "heading"))
        lines += [Line(text, indent=3) for text in (played.summary, played.notes) if text]
    return Reply(
        [sheet_json.session(played) for played in sessions], lines or [Line(_("No game session has started yet."))]
    )

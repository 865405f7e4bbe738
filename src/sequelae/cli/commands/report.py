"""Recaps, on standard output."""

from typing import Annotated

from sequelae.cli.call import Call, refuse_together
from sequelae.cli.output import terminal
from sequelae.cli.output.reply import Line, Reply
from sequelae.cli.parameters import Text, among, character_option, flag, option
from sequelae.cli.registry import Topic
from sequelae.i18n import N_
from sequelae.rules.fields import Field

topic = Topic(N_("Recaps"))

_FORMAT = Field("format", "choice", "--format", default="md", choices={"md": "markdown", "html": "html"})
_SESSION = Field("session", "number", "--session", required=True, minimum=1)
_DOWNTIME = Field("downtime", "number", "--downtime", required=True)


@topic.command("report", N_("Write a recap: by default, of the party today and the last game session."), rolls=False)
def report(
    call: Call,
    form: Annotated[Text, option("--format", "FORMAT", N_("md (the default) or html."), among(_FORMAT.choices))] = None,
    players: Annotated[bool, flag("--players", N_("Leave out all that is secret."))] = False,
    session: Annotated[Text, option("--session", "N", N_("That game session, and the party at its end."))] = None,
    downtime: Annotated[Text, option("--downtime", "N", N_("The downtime after that game session."))] = None,
    character: Annotated[Text, character_option("--character", N_("One character, and their whole story."))] = None,
) -> Reply:
    from sequelae.campaign import Views
    from sequelae.campaign.chronicle import Recap, character_recap, left_out, party_recap, period_recap
    from sequelae.exchange.recap import WRITERS

    subjects = {"--session": session, "--downtime": downtime, "--character": character}
    if len(given := [name for name, value in subjects.items() if value is not None]) > 1:
        raise refuse_together(*given[:2])
    chosen = _FORMAT.parse(form)

    def recap_for(views: Views) -> Recap:
        if session is not None:
            return period_recap(views, _SESSION.parse(session))
        if downtime is not None:
            return period_recap(views, _DOWNTIME.parse(downtime), downtime=True)
        return party_recap(views) if character is None else character_recap(views, character)

    recap = recap_for(call.campaign.views.for_players() if players else call.campaign.views)
    if players:
        # By id, since a hidden NPC may make the name ambiguous for the GM.
        character = character and f"@{recap.patients[0].sheet.id}"
        if warning := left_out(recap_for(call.campaign.views)):
            terminal.complain(warning)
    text = WRITERS[chosen](recap)
    return Reply({"format": chosen, "title": recap.title, "text": text}, [Line(text.removesuffix("\n"), wraps=False)])

"""Recaps, on standard output."""

from typing import Annotated

from sequelae.cli.call import Call, refuse_together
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
    from sequelae.campaign import character_recap, party_recap, period_recap
    from sequelae.exchange.recap import WRITERS

    subjects = {"--session": session, "--downtime": downtime, "--character": character}
    if len(given := [name for name, value in subjects.items() if value is not None]) > 1:
        raise refuse_together(*given[:2])
    chosen = _FORMAT.parse(form)
    views = call.campaign.views.for_players() if players else call.campaign.views
    if session is not None:
        recap = period_recap(views, _SESSION.parse(session))
    elif downtime is not None:
        recap = period_recap(views, _DOWNTIME.parse(downtime), downtime=True)
    else:
        recap = party_recap(views) if character is None else character_recap(views, character)
    text = WRITERS[chosen](recap)
    return Reply({"format": chosen, "title": recap.title, "text": text}, [Line(text.removesuffix("\n"), wraps=False)])

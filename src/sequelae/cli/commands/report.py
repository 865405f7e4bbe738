"""Recaps and handouts, on standard output."""

from typing import Annotated

from sequelae import campaign, exchange
from sequelae.campaign import Views
from sequelae.cli.call import Call, refuse_together, wants_secrets
from sequelae.cli.output.reply import Line, Reply
from sequelae.cli.parameters import GmCopy, Name, PlayersCopy, Text, among, character_option, option
from sequelae.cli.registry import Topic
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.fields import ChoiceField, NumberField

topic = Topic(N_("Recaps"))

_FORMAT = ChoiceField("format", "--format", default="md", choices={"md": "markdown", "html": "html"})
_SHEET_FORMAT = ChoiceField("format", "--format", default="html", choices={"html": "html", "md": "markdown"})
_SESSION = NumberField("session", "--session", required=True, minimum=1)
_DOWNTIME = NumberField("downtime", "--downtime", required=True)


def _character_id(views: Views, name: str, *, secrets: bool) -> int:
    """Return the id of a character. For the players' copy, hidden NPCs are left out and so cause no ambiguity."""
    if secrets:
        return views.character(name).id
    try:
        return views.for_players().character(name).id
    except Refused:
        found = views.character(name)
    message = _("{name} is hidden from the players. Add --gm for the GM's copy.")
    raise Refused(message.format(name=found.name), field="name")


@topic.command("report", N_("Write a recap: by default, of the party today and the last game session."), rolls=False)
def report(
    call: Call,
    form: Annotated[Text, option("--format", "FORMAT", N_("md (the default) or html."), among(_FORMAT.choices))] = None,
    gm: GmCopy = False,
    players: PlayersCopy = False,
    session: Annotated[Text, option("--session", "N", N_("That game session, and the party at its end."))] = None,
    downtime: Annotated[Text, option("--downtime", "N", N_("The downtime after that game session."))] = None,
    character: Annotated[Text, character_option("--character", N_("One character, and their whole story."))] = None,
) -> Reply:
    subjects = {"--session": session, "--downtime": downtime, "--character": character}
    if len(given := [name for name, value in subjects.items() if value is not None]) > 1:
        raise refuse_together(*given[:2])
    chosen = _FORMAT.require(form)
    secrets = wants_secrets(gm=gm, players=players)
    whole = call.campaign.views
    hero = None if character is None else _character_id(whole, character, secrets=secrets)

    def recap_for(views: Views) -> campaign.chronicle.Recap:
        if session is not None:
            return campaign.chronicle.period_recap(views, _SESSION.require(session))
        if downtime is not None:
            return campaign.chronicle.period_recap(views, _DOWNTIME.require(downtime), downtime=True)
        return (
            campaign.chronicle.party_recap(views) if hero is None else campaign.chronicle.character_recap(views, hero)
        )

    with whole.snapshot():
        recap = recap_for(whole if secrets else whole.for_players())
        warning = "" if secrets else campaign.chronicle.left_out(recap_for(whole))
    text = exchange.recap.WRITERS[chosen](recap)
    return Reply(
        {"format": chosen, "title": recap.title, "text": text, "gm": secrets},
        [Line(text.removesuffix("\n"), wraps=False)],
        [warning] if warning else [],
    )


@topic.command("sheet", N_("Write a character's whole sheet, to print or hand out."), rolls=False)
def sheet(
    call: Call,
    name: Name,
    form: Annotated[
        Text, option("--format", "FORMAT", N_("html (the default) or md."), among(_SHEET_FORMAT.choices))
    ] = None,
    gm: GmCopy = False,
    players: PlayersCopy = False,
) -> Reply:
    chosen = _SHEET_FORMAT.require(form)
    secrets = wants_secrets(gm=gm, players=players)
    views = call.campaign.views
    document, warning = exchange.handout.make_handout(
        views, _character_id(views, name, secrets=secrets), secrets=secrets
    )
    text = exchange.handout.WRITERS[chosen](document)
    return Reply(
        {"format": chosen, "title": document.name, "text": text, "gm": secrets},
        [Line(text.removesuffix("\n"), wraps=False)],
        [warning] if warning else [],
    )

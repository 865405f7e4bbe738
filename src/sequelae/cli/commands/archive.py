"""Putting a finished campaign away, and taking it out again."""

from sequelae.cli.call import Call
from sequelae.cli.registry import Theme
from sequelae.cli.reply import Line, Reply
from sequelae.i18n import N_, _

theme = Theme(N_("The archive"))


@theme.command("close", N_("Make a finished campaign read-only."), rolls=False)
def close(call: Call) -> Reply:
    call.campaign.seal()
    text = _("{title} is closed: it can be read, but not changed.")
    return Reply({"closed": True}, [Line(text.format(title=call.campaign.views.table().title))])


@theme.command("reopen", N_("Make a closed campaign playable again."), rolls=False)
def reopen(call: Call) -> Reply:
    call.campaign.reopen()
    text = _("{title} can be played again.")
    return Reply({"closed": False}, [Line(text.format(title=call.campaign.views.table().title))])

"""The commands that close a finished campaign, which makes it read-only, and reopen it."""

from sequelae.cli.call import Call
from sequelae.cli.output.reply import Line, Reply
from sequelae.cli.registry import Topic
from sequelae.i18n import N_, _

topic = Topic(N_("The archive"))

LONG_INDEXING = 3_000
"""The number of journal entries from which the user is told about indexing. Indexing that many takes about a second."""


def announce_indexing(call: Call) -> None:
    if (count := call.campaign.views.unindexed()) >= LONG_INDEXING:
        message = _("Indexing {count} entries for searching. It is done once; if you stop it, it resumes next time.")
        call.invocation.show_progress(message.format(count=count))


@topic.command("close", N_("Make a finished campaign read-only."), rolls=False)
def close(call: Call) -> Reply:
    announce_indexing(call)
    call.campaign.seal()
    text = _("{title} is closed: it can be read, but not changed.")
    return Reply({"closed": True}, [Line(text.format(title=call.campaign.views.table().title))])


@topic.command("reopen", N_("Make a closed campaign playable again."), rolls=False)
def reopen(call: Call) -> Reply:
    call.campaign.reopen()
    text = _("{title} can be played again.")
    return Reply({"closed": False}, [Line(text.format(title=call.campaign.views.table().title))])

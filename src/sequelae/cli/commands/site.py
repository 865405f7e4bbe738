"""The chronicle as a static site."""

from time import monotonic
from typing import Annotated

from sequelae.cli.call import Call
from sequelae.cli.output import terminal
from sequelae.cli.output.reply import Line, Reply
from sequelae.cli.parameters import argument, flag
from sequelae.cli.registry import Topic
from sequelae.i18n import N_, _
from sequelae.library import path_of

topic = Topic(N_("The chronicle as a site"))

_PROGRESS_SECONDS = 2


@topic.command("site", N_("Write the chronicle as a site to keep or to publish."), rolls=False)
def site(
    call: Call,
    folder: Annotated[str, argument("FOLDER", N_("A new or empty folder. The site opens from its index.html."))],
    players: Annotated[bool, flag("--players", N_("Leave out all that is secret."))] = False,
    force: Annotated[bool, flag("--force", N_("Replace the site that this command wrote there before."))] = False,
) -> Reply:
    from sequelae.exchange.site import write_site

    last_told = monotonic()

    def progress(words: str) -> None:
        nonlocal last_told
        if monotonic() - last_told > _PROGRESS_SECONDS:
            last_told = monotonic()
            terminal.complain(words)

    path = path_of(folder).absolute()
    written = write_site(call.campaign.views, path, players=players, force=force, progress=progress)
    return Reply(
        {"path": str(written.front_page), "pages": written.pages},
        [Line(_("The site opens from {path}").format(path=written.front_page), wraps=False)],
        [written.warning] if written.warning else [],
    )

"""The chronicle as a static site."""

from time import monotonic
from typing import Annotated

from sequelae import exchange
from sequelae.cli.call import Call, wants_secrets
from sequelae.cli.output.reply import Line, Reply
from sequelae.cli.parameters import GmCopy, PlayersCopy, argument, flag
from sequelae.cli.registry import Topic
from sequelae.i18n import N_, _
from sequelae.library import path_of

topic = Topic(N_("The chronicle as a site"))

_PROGRESS_SECONDS = 2


@topic.command("site", N_("Write the chronicle as a site to keep or to publish."), rolls=False)
def site(
    call: Call,
    folder: Annotated[str, argument("FOLDER", N_("A new or empty folder. The site opens from its index.html."))],
    gm: GmCopy = False,
    players: PlayersCopy = False,
    force: Annotated[bool, flag("--force", N_("Replace the site that this command wrote there before."))] = False,
) -> Reply:
    secrets = wants_secrets(gm=gm, players=players)
    last_told = monotonic()

    def progress(words: str) -> None:
        nonlocal last_told
        if monotonic() - last_told > _PROGRESS_SECONDS:
            last_told = monotonic()
            call.invocation.show_progress(words)

    path = path_of(folder).absolute()
    written = exchange.site.write_site(call.campaign.views, path, players=not secrets, force=force, progress=progress)
    return Reply(
        {"path": str(written.front_page), "pages": written.pages, "gm": secrets},
        [Line(_("The site opens from {path}").format(path=written.front_page), wraps=False)],
        [written.warning] if written.warning else [],
    )

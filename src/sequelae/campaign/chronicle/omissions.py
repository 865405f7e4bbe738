"""What the players' copy of a whole chronicle leaves out."""

from collections.abc import Iterator

from sequelae.campaign.chronicle import chapters
from sequelae.campaign.chronicle.book import Chronicle
from sequelae.campaign.chronicle.chapters import Chapter
from sequelae.campaign.chronicle.recap import left_out_of
from sequelae.campaign.chronicle.sources import Sources
from sequelae.campaign.views.reading import Views
from sequelae.store import secrets


def left_out_of_the_chronicle(views: Views) -> str:
    """Return a warning of what the players' copy omits. Only the chapters and sheets that may hold secrets are read."""
    chronicle = Chronicle(views)
    sources = Sources(views)
    with views.now() as context:
        sessions = secrets.sessions_with_secrets(context.loader.connection)
        characters = secrets.characters_with_secrets(context.loader.connection)

    def told() -> Iterator[Chapter]:
        for heading in chronicle.contents():
            if heading.number in sessions:
                yield from chronicle.with_downtime(heading.number)
            else:
                yield chapters.chapter(sources, heading, [])

    actors = (actor for actor in chronicle.characters() if not actor.npc or actor.id in characters)
    return left_out_of(told(), filter(None, (chronicle.sheet(actor.id) for actor in actors)))

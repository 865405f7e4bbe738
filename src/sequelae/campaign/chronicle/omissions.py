"""What the players' copy of a whole chronicle leaves out."""

from sequelae.campaign.chronicle import chapters
from sequelae.campaign.chronicle.book import Chronicle
from sequelae.campaign.chronicle.recap import left_out_of
from sequelae.campaign.chronicle.sources import Sources
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.views.reading import Views
from sequelae.store import secrets
from sequelae.store.journal import Selection


def left_out_of_the_chronicle(views: Views) -> str:
    """Return a warning of what the players' copy omits. Only the entries and sheets that may hold secrets are read."""
    chronicle = Chronicle(views)
    sources = Sources(views)
    with views.now() as context:
        characters = secrets.characters_with_secrets(context.loader.connection)
    entries: dict[int | None, list[Entry]] = {}
    for entry in views.story_entries(Selection(maybe_secret=True)):
        entries.setdefault(entry.session, []).append(entry)
    told = (chapters.chapter(sources, heading, entries.get(heading.number, [])) for heading in chronicle.contents())
    actors = (actor for actor in chronicle.characters() if not actor.npc or actor.id in characters)
    return left_out_of(told, filter(None, (sources.sheet(actor.id) for actor in actors)))

"""Giving an article to the NPCs whom the prose calls by what they are, as in "Kira hits the night guard"."""

from collections.abc import Sequence

from sequelae.campaign.chronicle.sources import subject
from sequelae.campaign.journal.entries import Entry
from sequelae.rules.events import Event
from sequelae.rules.events.fights import Attacked
from sequelae.rules.game import Game
from sequelae.rules.wording.roles import with_article
from sequelae.value import replace


def _renamed(event: Event) -> Event:
    """Return an event in which each NPC has the name that a sentence gives them. It is a copy only if one differs."""
    if (name := with_article(event.name)) != event.name and (about := subject(event)) and about.npc:
        event = replace(event, name=name)
    if event.by and event.by.npc and (name := with_article(event.by.name)) != event.by.name:
        event = replace(event, by=replace(event.by, name=name))
    if isinstance(event, Attacked):
        targets = [
            target if target.side in ("party", None) else replace(target, name=with_article(target.name))
            for target in event.targets
        ]
        if targets != event.targets:
            event = replace(event, targets=targets)
    return event


def with_articles(entries: Sequence[Entry], game: Game) -> list[Entry]:
    """Return the entries as the prose tells them. Those that name no such NPC are unchanged."""
    told = []
    for entry in entries:
        event = _renamed(entry.event)
        told.append(entry if event is entry.event else replace(entry, event=event, text=event.describe(game).text))
    return told

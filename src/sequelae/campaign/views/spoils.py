"""The fallen who can be looted, and what they carry."""

from sequelae.campaign.actions.giving import Possession, lootable
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.views.reading import Views
from sequelae.rules.clock import HOUR
from sequelae.rules.events.characters import PresenceChanged
from sequelae.rules.events.fights import FightEnded
from sequelae.rules.game import Game
from sequelae.rules.state import Character, Item
from sequelae.rules.wording.descriptions import item_text, money_text
from sequelae.store import journal
from sequelae.value import Value

_AT_HAND = HOUR
"""How long after a fight the party is assumed to be still near its bodies."""


class Fallen(Value, kw_only=True):
    """A dead, unconscious or beaten character who carries something worth taking."""

    id: int
    name: str
    suggested: bool
    """Whether this is a foe who lies at hand, so that looting them is a likely next step."""


def _left_by_the_last_fight(context: CampaignContext, *, only_if_recent: bool) -> tuple[list[Character], bool]:
    """Return the fallen who were retired when the last fight ended, and whether it ended a short while ago.

    Those who left the fight on their feet took their things with them.
    """
    connection = context.loader.connection
    endings = journal.read(connection, journal.Selection(kinds=[FightEnded.kind], standing=True), newest=True, limit=1)
    if not endings:
        return [], False
    is_recent = context.now - endings[0].event.at <= _AT_HAND
    if only_if_recent and not is_recent:
        return [], False
    bodies = []
    for recorded in journal.events_of(connection, endings[0].action):
        event = recorded.event
        if not isinstance(event, PresenceChanged) or event.character is None:
            continue
        character = context.loader.character(event.character)
        if character is None or character.presence != "retired":
            continue
        if event.previous == "out" or character.status != "conscious":
            bodies.append(character)
    return bodies, is_recent


def fallen(views: Views, *, recent_only: bool = False) -> list[Fallen]:
    """Return those who can be looted, the likeliest first. They are on the table, or were left by the last fight.

    With `recent_only`, the bodies of a fight that ended long ago are not read. None of those is ever suggested.
    """
    views.viewer.require_gm()
    with views.now() as context:
        takers = [character for character in context.world.on_table if character.able]
        bodies = [(character, not character.away) for character in context.world.on_table if not character.able]
        retired, is_recent = _left_by_the_last_fight(context, only_if_recent=recent_only)
        bodies += [(character, is_recent) for character in retired]
        found = [
            Fallen(id=body.id, name=body.name, suggested=at_hand and body.npc and body.side == "foe")
            for body, at_hand in bodies
            if any(lootable(context.game, body, taker) for taker in takers)
        ]
    return sorted(found, key=lambda body: not body.suggested)


def _label(game: Game, thing: Possession | int) -> str:
    if isinstance(thing, int):
        return money_text(game, thing)
    return item_text(thing.name, thing.count) if isinstance(thing, Item) else thing.name


def spoils(views: Views, body: int, taker: int) -> dict[str, str]:
    """Return in words what one character can take from another, by the keys that `Loot.only` accepts."""
    views.viewer.require_gm()
    with views.now() as context:
        things = lootable(context.game, context.character(body), context.character(taker))
        return {key: _label(context.game, thing) for key, thing in things.items()}

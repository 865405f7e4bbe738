"""Striking out an action: which ones can be, and what would change."""

from sequelae.campaign.actions import StrikeOut
from sequelae.campaign.actions.striking import can_be_struck
from sequelae.campaign.campaign import Campaign, Outcome
from sequelae.campaign.journal.entries import Entry, entry_of
from sequelae.campaign.views.reading import Views
from sequelae.campaign.views.sheets import CharacterView
from sequelae.i18n import _
from sequelae.rules.game import Game
from sequelae.rules.wording.phrases import joined, with_asides
from sequelae.store import journal, striking
from sequelae.value import Value, replace

_MOST_OFFERED = 200


class Retold(Value):
    """A later action whose result would change if the chosen action were struck out."""

    action: int
    before: list[Entry]
    after: list[Entry]


class Altered(Value):
    """A character whom striking out would leave in another state."""

    name: str
    before: str
    after: str


class StrikePreview(Value):
    """What striking out an action would change. To save it, perform `action` with `expect=outcome`."""

    action: StrikeOut
    outcome: Outcome
    retold: list[Retold]
    altered: list[Altered]


def strikable(views: Views) -> list[list[Entry]]:
    """Return the entries of each of the last actions that can be struck out, newest first."""
    views.viewer.require_gm()
    with views.now() as context:
        connection = context.loader.connection
        actions = filter(can_be_struck, striking.period_actions(connection, context.world, limit=_MOST_OFFERED))
        told = (
            [entry_of(event, context.game) for event in journal.events_of(connection, action.id)] for action in actions
        )
        return list(filter(None, told))


def _standing(character: CharacterView | None) -> str:
    """Return a character's points, state, wounds and sequelae in one line."""
    if character is None:
        return _("not on the table")
    wounds = (
        with_asides(wound.location_label or _("wound"), wound.severity)
        for wound in character.wounds
        if wound.state != "healed"
    )
    labels = [*wounds, *(sequela.label for sequela in character.sequelae if sequela.marked_name != character.state)]
    return joined(character.figures_text, character.state, ", ".join(labels))


def _words(entries: list[Entry], game: Game) -> list[tuple[str, str]]:
    """Return the text of the entries without the marks that show where each rule comes from.

    A change to such a mark must not count as a different result.
    """
    unmarked = (replace(entry.event, term_origins=None) for entry in entries)
    return [(entry.text, entry.detail) for entry in (entry_of(event, game) for event in unmarked)]


def preview_strike(campaign: Campaign, action: StrikeOut) -> StrikePreview:
    """Return what striking out an action would change, without saving anything."""
    outcome = campaign.preview(action)
    retold = []
    with campaign.views.now() as context:
        for number, events in outcome.replayed.items():
            before = [entry_of(event, context.game) for event in journal.events_of(context.loader.connection, number)]
            after = [entry_of(event, context.game) for event in events]
            if _words(before, context.game) != _words(after, context.game):
                retold.append(Retold(number, before, after))
    old = campaign.views.table(healed=False)
    new = outcome.table
    names = {character.id: character.name for character in (*new.characters, *old.characters)}
    states = (
        Altered(name, _standing(old.character(key)), _standing(new.character(key))) for key, name in names.items()
    )
    return StrikePreview(action, outcome, retold, [state for state in states if state.before != state.after])

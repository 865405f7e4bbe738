"""The events that any game can use for its tracks, and for a hit whose arithmetic is a plain sum."""

from typing import Annotated

from sequelae.i18n import _
from sequelae.rules.events import Event, Mark, PartyOnly, PointsChange, Public, Wording
from sequelae.rules.events.harm import HitTaken
from sequelae.rules.events.statements import Statement
from sequelae.rules.game import Game
from sequelae.rules.terms import Terms
from sequelae.rules.tracks import POINTS
from sequelae.rules.wording.phrases import joined, rolls_text, sum_text
from sequelae.text import capitalised

Changes = dict[str, PointsChange]
"""The value of each track before and after an event."""


def track_text(game: Game, key: str, change: PointsChange) -> str:
    """Write a change of a track, as in `Stress 2 → 4`."""
    return f"{capitalised(game.sheet.label(key))} {change.before} → {change.after}"


def changes_text(game: Game, changes: Changes) -> str:
    """Write those of the tracks that have changed."""
    return joined(*(track_text(game, key, change) for key, change in changes.items() if change.before != change.after))


class TracksMoved(Statement):
    """The base class of something that a character does or undergoes, and that only moves their tracks."""

    shown = "of the party"

    changes: Public[Changes]

    def details(self, game: Game) -> list[str]:
        return [*super().details(game), changes_text(game, self.changes)]


class TrackChanged(Event):
    """A track has changed, for a reason that needs no event of its own."""

    kind = "track"
    group = "healing"
    shown = "of the party"
    told = "never"

    track: Public[str]
    change: Annotated[Public[PointsChange], Mark.INLINE]

    @property
    def points_after(self) -> int | None:
        return self.change.after if self.track == POINTS else None

    def describe(self, game: Game) -> Wording:
        text = _("{name}: {change}").format(name=self.name, change=track_text(game, self.track, self.change))
        return Wording(text, rolls_text(self.rolls, game))


class SummedHit(HitTaken, kw_only=True):
    """A hit whose loss is a sum of terms. A game that uses it lists it in its `event_types`."""

    kind = "hit"

    dealt: PartyOnly[Terms]
    """The attacker's own dice and figures."""
    stopped: PartyOnly[Terms]
    """What the target's armour and the like take off, as negative terms, or add."""
    track: Public[str] = POINTS
    """The track that `points` is about."""

    def damage_dealt(self) -> Terms:
        return self.dealt or []

    def did_harm(self) -> bool:
        return sum(value for _key, value in (*self.damage_dealt(), *(self.stopped or ()))) > 0

    def arithmetic(self, game: Game) -> str:
        if self.points is None:
            return ""
        loss = sum_text([*self.damage_dealt(), *(self.stopped or ())], game, self.term_origins)
        return joined(loss, track_text(game, self.track, self.points), rolls_text(self.rolls, game))

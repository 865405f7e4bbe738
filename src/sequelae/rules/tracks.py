"""Tracks: the named, bounded counters of a character, such as points or stress. They change only through here."""

from typing import TYPE_CHECKING

from sequelae.rules.events import PointsChange
from sequelae.rules.state import Character
from sequelae.value import Value

if TYPE_CHECKING:
    from sequelae.rules.game import Game

POINTS = "points"
"""The key of the track that is a character's one pool of points."""


class Track(Value):
    """A counter on one character's sheet."""

    key: str
    maximum: int
    minimum: int = 0
    starts_full: bool = False
    """Whether an unhurt character has the maximum, as for points. Otherwise they have 0, as for stress."""
    is_location: bool = False
    """Whether the key is that of a location, whose points these are."""
    shown_in_crisis: bool = False
    """Whether the track is shown beside the character's name throughout a crisis, even while it is at its start."""
    wears_off: bool = False
    """Whether nights of rest bring the track back to its start. Until they have, the character is convalescent."""
    sign: str = ""
    """One character that stands for the track where its label does not fit."""

    @property
    def is_health(self) -> bool:
        """Whether someone who is below the maximum is hurt. That is true of points, but not of spent luck."""
        return self.key == POINTS or self.is_location

    @property
    def start(self) -> int:
        return self.maximum if self.starts_full else 0

    def value_for(self, character: Character) -> int:
        """Return where the track stands.

        A character keeps its distance from the start, so that raising a maximum gives back nothing that was lost.
        """
        if self.key == POINTS:
            return character.points
        return max(self.minimum, min(self.maximum, self.start + character.tracks.get(self.key, 0)))

    def label(self, game: "Game") -> str:
        """Return the track's translated name."""
        return game.anatomy.label(self.key) if self.is_location else game.sheet.label(self.key)


def find(game: "Game", character: Character, key: str) -> Track:
    """Return the track that has this key. The character must have it."""
    return next(track for track in game.sheet.tracks(character) if track.key == key)


def value(game: "Game", character: Character, key: str) -> int:
    return find(game, character, key).value_for(character)


def is_hurt(game: "Game", character: Character) -> bool:
    """Return whether the character lacks any points, in their one pool or in a location."""
    health = (track for track in game.sheet.tracks(character) if track.is_health)
    return any(track.value_for(character) < track.maximum for track in health)


def change(game: "Game", character: Character, key: str, amount: int) -> PointsChange:
    """Add an amount to a track, which stops at its bounds, and return its value before and after."""
    track = find(game, character, key)
    before = track.value_for(character)
    after = max(track.minimum, before + amount) if amount < 0 else min(max(before, track.maximum), before + amount)
    if key == POINTS:
        character.points = after
    elif after == track.start:
        character.tracks.pop(key, None)
    else:
        character.tracks[key] = after - track.start
    return PointsChange(before, after)


def set_to(game: "Game", character: Character, key: str, wanted: int) -> PointsChange:
    """Set a track to a value, or to the nearest bound."""
    return change(game, character, key, wanted - value(game, character, key))


def reset(game: "Game", character: Character, key: str) -> PointsChange:
    """Set a track to the value that an unhurt character has."""
    return set_to(game, character, key, find(game, character, key).start)


def keep_lost_points(game: "Game", character: Character, old_maximum: int) -> None:
    """Adjust a character's points to their new maximum. This never heals, and never takes the last point."""
    growth = game.sheet.max_points(character) - old_maximum
    if growth and (character.points or not character.dead):
        left = character.points - character.shortfall + growth
        character.points = max(left, min(1, character.points))
        character.shortfall = character.points - left


def recall(character: Character, key: str) -> int | None:
    """Return a number that the game has kept with `remember`, or None."""
    return character.tracks.get(key)


def remember(character: Character, key: str, number: int | None) -> None:
    """Keep a number that no sheet shows, such as the time of the last rest, under a key that no track has.

    None forgets it.
    """
    if number is None:
        character.tracks.pop(key, None)
    else:
        character.tracks[key] = number

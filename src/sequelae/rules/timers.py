"""A character's timers: the one list that the scheduler, freezing and the screens all read."""

from collections.abc import Iterator
from typing import Any, Literal

from sequelae.rules.clock import next_midnight
from sequelae.rules.game import Game
from sequelae.rules.state import Character
from sequelae.value import Value

Kind = Literal["strike", "treatment", "wound", "condition-loss", "condition-end", "heart", "waking", "midnight"]


class Timer(Value):
    kind: Kind
    at: int
    subject: Any
    """The exposure, treatment, wound or condition that it times; or else the character."""
    attribute: str = ""
    """Where the subject keeps `at`. Midnight is kept nowhere."""

    def postpone(self, seconds: int, earliest: int) -> None:
        if self.attribute:
            setattr(self.subject, self.attribute, max(self.at + seconds, earliest))


def midnight_gain(game: Game, character: Character) -> int:
    if character.has_unstable_wound or any(condition.no_recovery for condition in character.conditions):
        return 0
    return max(0, min(game.recovery(character), game.max_points(character) - character.points))


def _kept(character: Character) -> Iterator[tuple[Kind, Any, str]]:
    yield from (("strike", exposure, "due_at") for exposure in list(character.exposures))
    if character.treatment:
        yield "treatment", character.treatment, "ends_at"
    yield from (("wound", wound, "due_at") for wound in character.open_wounds)
    for condition in list(character.conditions):
        yield "condition-loss", condition, "due_at"
        yield "condition-end", condition, "ends_at"
    yield "heart", character, "heart_fails_at"
    yield "waking", character, "wakes_at"


def timers(game: Game, character: Character, after: int) -> Iterator[Timer]:
    """In the order that the rules give to those of one second. Midnight is the first one `after` that moment.

    Each is read only when it is reached, so that it reflects what resolving the earlier ones has done.
    """
    for kind, subject, attribute in _kept(character):
        if (at := getattr(subject, attribute)) is not None:
            yield Timer(kind, at, subject, attribute)
    if midnight_gain(game, character):
        yield Timer("midnight", next_midnight(after), character)


def next_due(game: Game, character: Character, now: int) -> int | None:
    return min((timer.at for timer in timers(game, character, now)), default=None) if character.active else None

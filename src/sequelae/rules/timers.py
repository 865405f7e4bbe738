"""A character's timers, as the one list that the scheduler and the screens all read."""

from collections.abc import Iterator
from typing import Literal

from sequelae.rules.clock import DAY, next_midnight
from sequelae.rules.game import Game
from sequelae.rules.state import Character, Condition, Exposure, Incubation, Treatment, Wound
from sequelae.value import Value

Kind = Literal[
    "bill",
    "strike",
    "treatment",
    "wound",
    "condition-loss",
    "condition-end",
    "onset",
    "crisis",
    "waking",
    "remedy",
    "neglect",
    "midnight",
    "track",
]
Subject = Exposure | Treatment | Wound | Condition | Incubation | Character


class Timer(Value):
    """A moment at which something falls due for a character."""

    kind: Kind
    at: int
    subject: Subject
    """The exposure, treatment, wound, condition or incubation that is timed, or else the character."""
    attribute: str = ""
    """The name of the subject's field that stores `at`. It is empty for a time that is worked out."""

    def postpone(self, seconds: int, earliest: int) -> None:
        """Move the stored time later by so many seconds, and to no earlier than `earliest`."""
        if self.attribute:
            setattr(self.subject, self.attribute, max(self.at + seconds, earliest))


def midnight_gain(game: Game, character: Character) -> int:
    """Return the points that the character would regain at midnight."""
    if character.has_unstable_wound or any(condition.no_recovery for condition in character.conditions):
        return 0
    return max(0, min(game.care.recovery(character), game.sheet.max_points(character) - character.points))


def _stored_times(character: Character) -> Iterator[tuple[Kind, Subject, str]]:
    """Yield the kind, the subject and the field name of each place where a character can store a timer."""
    yield from (("strike", exposure, "due_at") for exposure in list(character.exposures))
    if character.treatment:
        yield "treatment", character.treatment, "ends_at"
    yield from (("wound", wound, "due_at") for wound in character.open_wounds)
    for condition in list(character.conditions):
        yield "condition-loss", condition, "due_at"
        yield "condition-end", condition, "ends_at"
    yield from (("onset", incubation, "starts_at") for incubation in list(character.incubations))
    yield "crisis", character, "crisis_due_at"
    yield "waking", character, "wakes_at"


def turns_grave_at(game: Game, character: Character, wound: Wound, after: int) -> int | None:
    """Return when a wound's complication will turn grave if no doctor takes charge, or None if it will not."""
    days = game.tables.afflictions.grave_after_days
    if not days or not wound.complication or wound.complication_grave or character.care.has_doctor:
        return None
    since = after - wound.neglect if wound.neglected_since is None else wound.neglected_since
    return max(since + days * DAY, after + 1)


def next_remedy_at(character: Character, wound: Wound, after: int) -> int | None:
    """Return when the doctor in charge will next try a wound's remedy, or None if they will not."""
    care = character.care
    if not care.treats or not wound.complication or wound.state != "stable":
        return None
    return max(wound.remedy_from or 0, care.doctor_away_until or 0, after + 1)


def timers(game: Game, character: Character, after: int) -> Iterator[Timer]:
    """Yield a character's timers, in the order in which the rules resolve timers that run out at the same second.

    A timer that is worked out, such as midnight's, is for the first such moment later than `after`. Timers are read
    lazily, so each one reflects any changes made by resolving the earlier ones.
    """
    if character.care.cost:
        yield Timer("bill", next_midnight(after), character)
    for kind, subject, attribute in _stored_times(character):
        if (at := getattr(subject, attribute)) is not None:
            yield Timer(kind, at, subject, attribute)
    for wound in character.wounds:
        if wound.complication is None or wound.state == "healed":
            continue
        if (at := next_remedy_at(character, wound, after)) is not None:
            yield Timer("remedy", at, wound)
        if (at := turns_grave_at(game, character, wound, after)) is not None:
            yield Timer("neglect", at, wound)
    if midnight_gain(game, character):
        yield Timer("midnight", next_midnight(after), character)
    if game.sheet.gain_at_midnight(character):
        yield Timer("track", next_midnight(after), character)


def next_due(game: Game, character: Character, now: int) -> int | None:
    """Return the time of the character's earliest timer, or None if there is none or their time does not pass."""
    return min((timer.at for timer in timers(game, character, now)), default=None) if character.active else None

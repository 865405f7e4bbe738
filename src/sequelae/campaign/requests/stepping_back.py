"""Stepping back a typed die of a request that is under way, so that it is asked for again.

The GM may step back any typed die, the latest first. A player may take back only the die that they typed last. The
request then says so for good, and can no longer be withdrawn. The app's own rolls are set aside and stand.
"""

from collections import Counter

from sequelae.campaign.context import CampaignContext
from sequelae.i18n import _
from sequelae.rules import limits
from sequelae.store.models import RequestRow
from sequelae.store.request_data import CastDie, KeptAnswers, SetAside, TakenBack
from sequelae.value import replace

_STATES = ("rolling", "waiting")
"""The states in which a request that has begun waits for a person."""


def _last_typed(answers: KeptAnswers) -> int | None:
    """Return the position of the last typed die among the request's rolls."""
    return max((index for index, (_about, roll) in enumerate(answers.rolled) if roll.typed), default=None)


def _cast_at(answers: KeptAnswers, position: int) -> CastDie | None:
    """Return the player's die at a position among the request's rolls, or None if that roll was the GM's."""
    return next((die for die in answers.cast if die.position == position), None)


def obstacle(context: CampaignContext, request: RequestRow) -> str:
    """Say why the viewer cannot step back a die of the request, or return an empty string if they can."""
    answers = request.answers
    position = _last_typed(answers) if answers and request.state in _STATES else None
    if context.viewer.gm and position is None:
        return _("This request has no typed die to step back.")
    if not context.viewer.gm:
        die = _cast_at(answers, position) if answers and position is not None else None
        roller = context.seen_character(die.roller) if die and not die.by_gm else None
        if not (roller and context.viewer.owns(roller)):
            return _("You can take back only the last die that was typed, if you typed it. Ask the GM.")
    assert answers is not None
    if answers.decisions:
        return _("The GM has made a ruling on these dice, so the request can only be called off.")
    if not context.viewer.gm and sum(not die.by_gm for die in answers.taken_back) >= limits.DICE_TAKEN_BACK:
        message = _("A player can take back at most {limit} dice of a request. Ask the GM.")
        return message.format(limit=limits.DICE_TAKEN_BACK)
    return ""


def _set_aside(answers: KeptAnswers, position: int) -> tuple[SetAside, ...]:
    """Return the app's rolls that come after a position, together with those that were set aside before."""
    made: Counter[tuple[int, str]] = Counter()
    later = []
    for index, (about, roll) in enumerate(answers.rolled):
        if index > position:
            later.append(SetAside(about=about, ordinal=made[about, roll.purpose], roll=roll))
        made[about, roll.purpose] += 1
    return (*answers.set_aside, *(aside for aside in later if aside not in answers.set_aside))


def step_back(request: RequestRow, *, by_gm: bool) -> None:
    """Remove the last typed die, and leave the request ready to be run again. `obstacle` must have found none."""
    answers = request.answers
    assert answers is not None
    position = _last_typed(answers)
    assert position is not None
    roll = answers.rolled[position][1]
    cast = _cast_at(answers, position)
    taken = TakenBack(roller=cast.roller if cast else None, purpose=roll.purpose, value=roll.value, by_gm=by_gm)
    request.answers = replace(
        answers,
        rolled=answers.rolled[:position],
        rolls={key: values for key, values in answers.rolls.items() if key != roll.purpose},
        ask_rolls=answers.ask_rolls or cast is None,
        cast=tuple(die for die in answers.cast if die.position is None or die.position < position),
        for_them=False,
        set_aside=_set_aside(answers, position),
        taken_back=(*answers.taken_back, taken),
        spent_steps=answers.spent_steps + len(answers.rolled) - position + 1,
    )
    request.roll = None
    request.state = "accepted"

"""Events about conditions, which are lasting states other than wounds."""

from typing import Annotated, Literal, Self

import msgspec

from sequelae.i18n import N_, _, ngettext, speaking
from sequelae.rules.clock import spell_duration
from sequelae.rules.events import Attempt, Event, Mark, PointsChange, Public, Wording
from sequelae.rules.game import Game
from sequelae.rules.state import Condition
from sequelae.rules.terms import Terms
from sequelae.rules.wording.descriptions import (
    condition_name,
    condition_text,
)
from sequelae.rules.wording.phrases import (
    counted_points,
    points_text,
    rolls_text,
    test_text,
)
from sequelae.value import Value, replace

_POISON = (N_("{name} is poisoned ({condition})"), N_("{name} is free of the poison ({condition})"))
_ILLNESS = (N_("{name} falls ill ({condition})"), N_("{name} is over the illness ({condition})"))
_DRUG = (N_("{name} is under a drug ({condition})"), N_("{name} is no longer under the drug ({condition})"))
# How each of our presets starts and ends, by its English name.
_STATES = {
    "dazed": (N_("{name} is dazed"), N_("{name} is no longer dazed")),
    "stunned": (N_("{name} is stunned"), N_("{name} is no longer stunned")),
    "on the ground": (N_("{name} is on the ground"), N_("{name} is no longer on the ground")),
    "blinded": (N_("{name} is blinded"), N_("{name} can see again")),
    "pinned down": (N_("{name} is pinned down"), N_("{name} is no longer pinned down")),
    "sedated": (N_("{name} is sedated"), N_("{name} is no longer sedated")),
    "underfed": (N_("{name} is underfed"), N_("{name} is no longer underfed")),
    "starving": (N_("{name} is starving"), N_("{name} is no longer starving")),
    "shock": (N_("{name} is reeling"), N_("{name} is no longer reeling")),
    "incapacity": (N_("{name} is incapacitated"), N_("{name} is no longer incapacitated")),
    "exhaustion": (N_("{name} is exhausted"), N_("{name} is no longer exhausted")),
    "drunk": (N_("{name} is drunk"), N_("{name} sobers up")),
    "withdrawal": (N_("{name} is in withdrawal"), N_("{name} is no longer in withdrawal")),
    **dict.fromkeys(("viper's venom", "hemlock", "neurotoxin"), _POISON),
    **dict.fromkeys(("marsh fever", "plague", "sprawl fever", "radiation sickness"), _ILLNESS),
    **dict.fromkeys(("poppy milk", "combat stim"), _DRUG),
}
_RID = N_("{name} is rid of the “{condition}” condition")
_PRESET = (N_("{name} is under the effect of {condition}"), _RID)
_OWN_WORDS = (N_("{name} has the “{condition}” condition"), _RID)


class ConditionName(Value):
    """The identity of one condition of a character. All the events about that condition hold an equal value."""

    key: str = msgspec.field(name="condition")
    """The key of the condition's preset. It is empty for a condition that the GM made up."""
    label: str
    since: int
    """The time at which the condition began."""

    @classmethod
    def of(cls, condition: Condition) -> Self:
        return cls(condition.key, condition.label, condition.since)

    def words(self, game: Game) -> str:
        return condition_name(game, self.key, self.label)


UNNAMED = ConditionName("", "", 0)
"""What players are given in place of the name of a secret condition."""


class ConditionEvent(Event):
    """An event in the story of one condition."""

    group = "conditions"
    shown = "of the party"

    condition: Annotated[Public[ConditionName], Mark.INLINE]

    def state_words(self, game: Game, *, ended: bool = False) -> str:
        """Say that the character has the condition, as in "Ada is dazed", or that they no longer have it."""
        with speaking("en"):
            english = self.condition.words(game)
        forms = _STATES.get(english, _OWN_WORDS if self.condition.label else _PRESET)
        return _(forms[ended]).format(name=self.name, condition=self.condition.words(game))


class ConditionCaught(ConditionEvent):
    """A character has caught a condition that starts later."""

    kind = "condition-caught"

    onset: Public[int]
    """The seconds until the condition starts."""

    def describe(self, game: Game) -> Wording:
        form = _("{name} has caught something ({condition}), which will show in {time}")
        text = form.format(name=self.name, condition=self.condition.words(game), time=spell_duration(self.onset))
        return Wording(text, rolls_text(self.rolls, game), "bad")


class ConditionRevealed(ConditionEvent):
    """The GM has let the players know of a condition that was secret."""

    kind = "condition-revealed"

    incubating: Public[bool]

    def describe(self, game: Game) -> Wording:
        state = self.state_words(game)
        if self.incubating:
            form = _("{name} has caught something ({condition})")
            state = form.format(name=self.name, condition=self.condition.words(game))
        return Wording(_("It comes to light: {state}").format(state=state), tone="bad")


class ConditionBegan(ConditionEvent):
    kind = "condition"

    penalty: Public[int]
    effects: Public[dict[str, int]]
    loses: Public[int]
    every: Public[int]
    resist: Public[str]
    no_recovery: Public[bool]
    lasts: Public[int | None]
    again: Public[bool] = False
    """Whether this is a further dose of a condition that the character already has."""
    no_turn: Public[bool] = False
    no_defence: Public[bool] = False
    turns: Public[int | None] = None
    """The number of the character's own turns through which it lasts, if the game counts it so."""

    def describe(self, game: Game) -> Wording:
        text = self.state_words(game)
        if self.turns:
            form = ngettext("{what} for {count} turn", "{what} for {count} turns", self.turns)
            text = form.format(what=text, count=self.turns)
        elif self.lasts:
            text = _("{what} for {time}").format(what=text, time=spell_duration(self.lasts))
        if self.again:
            text = _("{what} (a further dose: the stronger figures and the later end apply)").format(what=text)
        details = [condition_text(game, self), rolls_text(self.rolls, game)]
        harmful = self.loses or self.penalty < 0 or any(change < 0 for change in self.effects.values())
        return Wording(text, details, "bad" if harmful or self.no_turn or self.no_defence else "plain")


class ConditionTookPoints(ConditionEvent):
    kind = "condition-loss"
    told = "never"

    loss: Public[int]
    points: Annotated[Public[PointsChange], Mark.INLINE]
    secret: Public[bool] = False
    """Whether the condition is secret, so that players are told of the loss and not of its cause."""

    def redacted(self) -> Self:
        return replace(self, condition=UNNAMED) if self.secret else self

    @property
    def points_after(self) -> int | None:
        return self.points.after

    def describe(self, game: Game) -> Wording:
        form = _("{name} loses {points}") if self.condition == UNNAMED else _("{name} loses {points} ({condition})")
        text = form.format(name=self.name, points=counted_points(self.loss, game), condition=self.condition.words(game))
        return Wording(text, points_text(self.points, self, game), "bad")


class ConditionResisted(Attempt):
    """The test that follows a condition's loss of points, whether it succeeds or not."""

    kind = "resisted"
    group = "conditions"
    shown = "of the party"
    told = "never"

    condition: Annotated[Public[ConditionName], Mark.INLINE]
    terms: Public[Terms]

    def describe(self, game: Game) -> Wording:
        form = (
            _("{name} fights it off ({condition})") if self.success else _("{name} cannot fight it off ({condition})")
        )
        text = form.format(name=self.name, condition=self.condition.words(game))
        return Wording(text, test_text(self.terms, self, game), "good" if self.success else "plain")


ConditionEnd = Literal["elapsed", "resisted", "gm"]


class ConditionEnded(ConditionEvent):
    kind = "condition-ended"

    reason: Public[ConditionEnd]

    def describe(self, game: Game) -> Wording:
        return Wording(self.state_words(game, ended=True), tone="good")

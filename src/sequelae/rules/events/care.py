"""The events of first aid, care and healing."""

from typing import ClassVar, Self

from sequelae.i18n import N_, _
from sequelae.rules.clock import spell_duration
from sequelae.rules.events import Attempt, Event, Group, PartyDoerOnly, PartyOnly, Public, Shown, Tone, Wording
from sequelae.rules.events.statements import Statement
from sequelae.rules.fields import Values
from sequelae.rules.game import Game
from sequelae.rules.terms import Terms
from sequelae.rules.wording.descriptions import complication_name, money_text, options_text, place_name
from sequelae.rules.wording.phrases import counted_points, joined, rolls_text, test_text, with_result, wound_name
from sequelae.value import replace


class Treated(Attempt, kw_only=True):
    """A helper's test on a patient. The event is about the patient, and `by` is the helper."""

    group: ClassVar[Group] = "care"
    shown: ClassVar[Shown] = "of anyone"

    terms: PartyDoerOnly[Terms]

    @property
    def tone(self) -> Tone:
        return "good" if self.success else "bad"

    @property
    def is_untended(self) -> bool:
        """Whether the patient's own strength was tested, for want of a doctor."""
        return False

    def telling(self, game: Game) -> str:
        """Return the sentence for a story, which does not say whether the result was special."""
        return replace(self, special=False).describe(game).text


class AidStarted(Event):
    """The start of first aid that takes time, in the games that have it."""

    kind = "aid-started"
    group = "care"
    shown = "of the party"
    told = "never"

    seconds: Public[int]

    def describe(self, game: Game) -> Wording:
        if self.by is None:
            form = _("First aid starts on {name}'s {wound}, and takes {time}")
        elif self.by.id == self.character:
            form = _("{name} starts treating their own {wound}, which takes {time}")
        else:
            form = _("{by} starts first aid on {name}'s {wound}, which takes {time}")
        time = spell_duration(self.seconds)
        return Wording(form.format(by=self.doer_name, name=self.name, wound=wound_name(self, game), time=time))


class AidGiven(Treated):
    """The test at the end of first aid that takes time."""

    kind = "aid"

    def describe(self, game: Game) -> Wording:
        form = _("{by} gives {name} first aid") if self.by else _("{name} is given first aid")
        text = with_result(form.format(by=self.doer_name, name=self.name), self, game)
        return Wording(text, test_text(self.terms, self, game), self.tone)


class AidStopped(Statement):
    kind = "aid-stopped"
    group = "care"
    shown = "of the party"
    sentence = N_("First aid on {name} stops unfinished: the checks resume")
    tone = "bad"


class BecameStable(Statement):
    kind = "stable"
    group = "care"
    shown = "of the party"
    sentence = N_("{name}'s {wound} is stable")
    tone = "good"

    seconds: Public[int]
    """The time to the first step of the wound's healing."""


class ComplicationSet(Event):
    """A wound has been given a complication, by the dice or by the GM, or has been found to have none."""

    kind = "complication"
    group = "wounds"
    shown = "of the party"
    told = "unless plain"

    key: Public[str | None]
    label: Public[str] = ""
    by_gm: Public[bool] = False
    eased: Public[bool] = False
    """Whether the wound already had this complication, which is no longer grave."""

    def complication_words(self, game: Game) -> str:
        return complication_name(game, self.key or "", self.label)

    def describe(self, game: Game) -> Wording:
        wound = wound_name(self, game)
        details = [_("by the GM's hand") if self.by_gm else "", rolls_text(self.rolls, game)]
        if self.key is None:
            return Wording(_("{name}'s {wound} has no complication").format(name=self.name, wound=wound), details)
        if self.eased:
            form = _("The complication of {name}'s {wound} is no longer grave: {complication}")
        else:
            form = _("{name}'s {wound} has a complication: {complication}")
        text = form.format(name=self.name, wound=wound, complication=self.complication_words(game))
        return Wording(text, details, "good" if self.eased else "bad")


_CHANGES_OF_LEVEL = {
    "resting": N_("{name} settles down to rest"),
    "active": N_("{name} is up and about"),
    "no care": N_("{name} now goes without care"),
    "normal care": N_("{name} now receives normal care"),
    "intensive care": N_("{name} goes into intensive care"),
}
"""The sentence for a change to a level of care, by the level's English label."""


class CarePlanned(Event):
    kind = "care"
    group = "care"
    shown = "of the party"

    level: Public[str]
    options: Public[Values]
    place: Public[str] = ""
    cost: Public[int] = 0
    payer: Public[str] = ""
    """The name of the character who pays, if it is not the patient and the players can see them."""
    treats: Public[bool] = False
    changes_level: Public[bool] = True

    def redacted(self) -> Self:
        """Return a copy without the skill that the GM typed for the doctor, if the doctor is an NPC."""
        if self.by is None or not self.by.npc:
            return self
        return replace(self, options={key: value for key, value in self.options.items() if key != "skill"})

    def headline(self, game: Game) -> str:
        """Say which level of care the character now has."""
        if not self.changes_level:
            return _("New arrangements are made for {name}'s care").format(name=self.name)
        level = game.care.levels.get(self.level, self.level)
        form = _CHANGES_OF_LEVEL.get(level, N_("Care for {name} from now on: {level}"))
        return _(form).format(name=self.name, level=_(level))

    def describe(self, game: Game) -> Wording:
        text = self.headline(game)
        if self.place:
            text = joined(text, place_name(game, self.place))
        details = [
            self.doer_name,
            options_text(game.care.fields, self.options),
            _("{money} a day").format(money=money_text(game, self.cost)) if self.cost else "",
            _("paid by {name}").format(name=self.payer) if self.payer else "",
            _("the doctor treats complications") if self.treats else "",
        ]
        return Wording(text, details)


class CareLapsed(Statement):
    kind = "care-lapsed"
    group = "care"
    shown = "of the party"
    sentence = N_("{name} has lost their doctor, and is without care")
    tone = "bad"


class CareEnded(Statement):
    kind = "care-ended"
    group = "care"
    shown = "of the party"
    sentence = N_("{name} is well, and needs no more care")
    tone = "good"


class Healed(Statement):
    kind = "healed"
    group = "healing"
    shown = "of anyone"
    sentence = N_("{name}'s {wound} has healed")
    tone = "good"

    grade: PartyOnly[str] = None


class PointsRecovered(Event):
    kind = "recovered"
    group = "healing"
    shown = "of the party"
    told = "never"

    gain: Public[int]
    points: Public[int]
    maximum: Public[int]

    def describe(self, game: Game) -> Wording:
        text = _("{name} regains {points}").format(name=self.name, points=counted_points(self.gain, game))
        return Wording(f"{text} ({self.points}/{self.maximum})")

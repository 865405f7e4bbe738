"""The events that only the d100 game has."""

from typing import Annotated

from sequelae.i18n import _
from sequelae.rules.events import Arithmetic, Attempt, Event, Mark, PartyOnly, PointsChange, Public, Wording
from sequelae.rules.events.care import AidGiven, Treated
from sequelae.rules.events.harm import HitOutcome
from sequelae.rules.events.tracks import SummedHit, track_text
from sequelae.rules.game import Game
from sequelae.rules.terms import Terms
from sequelae.rules.wording.injuries import limb_words
from sequelae.rules.wording.looks import Looks, recorded_look
from sequelae.rules.wording.phrases import place, test_text, with_result, wound_name

from .tables import GRADES, MAJOR


class LocationHit(SummedHit, kw_only=True):
    """A blow that takes points from one location."""

    kind = "hit"

    grade: PartyOnly[str] = None
    """The grade of the location's wound after the blow, or None if the blow did not wound."""

    @property
    def points_after(self) -> int | None:
        return None  # The points of a location say nothing of how near its owner is to death.

    @property
    def outcome(self) -> HitOutcome:
        return "terrible" if self.grade == MAJOR else super().outcome


class WoundGraded(Event):
    """A blow has opened a wound, or has made it graver."""

    kind = "wound-graded"
    group = "wounds"
    shown = "of the party"

    looks: Public[Looks]

    def describe(self, game: Game) -> Wording:
        form = _("{name} takes a {grade} wound {where}")
        text = form.format(name=self.name, where=place(game, self.location), grade=_(GRADES[self.looks.grade]))
        return Wording(text, recorded_look(self, game, self.looks), "bad" if self.looks.grade == "minor" else "grave")


class EnduranceTested(Attempt, kw_only=True):
    """The test that a grave or bleeding wound calls for. It is a success only if it also beats the attack's roll."""

    kind = "endurance"
    group = "wounds"
    shown = "of the party"
    told = "never"

    terms: Public[Terms]
    attack_roll: int | None = None

    def describe(self, game: Game) -> Wording:
        form = _("{name} withstands the wound") if self.success else _("{name} does not withstand the wound")
        against = _("against an attack roll of {roll}").format(roll=self.attack_roll) if self.attack_roll else ""
        details = [test_text(self.terms, self, game), Arithmetic(against)]
        return Wording(form.format(name=self.name), details, "plain" if self.success else "bad")


class LimbDisabled(Event):
    kind = "limb-useless"
    group = "wounds"
    shown = "of anyone"
    tells_itself = True

    def describe(self, game: Game) -> Wording:
        text = _("{name} can no longer use {limb}")
        return Wording(text.format(name=self.name, limb=limb_words(game, self.location)), tone="bad")


class BleedingBegan(Event):
    kind = "bleeding-began"
    group = "wounds"
    shown = "of anyone"
    tells_itself = True

    def describe(self, game: Game) -> Wording:
        text = _("{name}'s {wound} bleeds heavily").format(name=self.name, wound=wound_name(self, game))
        return Wording(text, tone="grave")


class Bled(Event):
    kind = "blood-lost"
    group = "wounds"
    shown = "of the party"
    told = "never"

    fatigue: Annotated[Public[PointsChange], Mark.INLINE]

    def describe(self, game: Game) -> Wording:
        return Wording(_("{name} loses blood").format(name=self.name), track_text(game, "fatigue", self.fatigue), "bad")


class WoundEased(Event):
    kind = "wound-eased"
    group = "healing"
    shown = "of the party"

    grade: Public[str]

    def describe(self, game: Game) -> Wording:
        text = _("{name}'s {wound} is now only {grade}")
        return Wording(
            text.format(name=self.name, wound=wound_name(self, game), grade=_(GRADES[self.grade])), "", "good"
        )


class LuckSpent(Event):
    kind = "luck-spent"
    group = "wounds"
    shown = "of the party"
    tells_itself = True

    luck: Annotated[Public[PointsChange], Mark.INLINE]

    @property
    def gm_agreed(self) -> bool:
        return True

    def describe(self, game: Game) -> Wording:
        text = _("Luck spares {name} a major wound").format(name=self.name)
        return Wording(text, track_text(game, "luck", self.luck), "good")


class HealingTested(Treated):
    kind = "healing-test"
    tells_itself = True

    def telling(self, game: Game) -> str:
        if not self.success:
            form = _("{name}'s {wound} does not respond to treatment")
        elif self.by:
            form = _("Thanks to {by}, {name} begins to mend")
        else:
            form = _("{name} begins to mend")
        return form.format(by=self.doer_name, name=self.name, wound=wound_name(self, game))

    def describe(self, game: Game) -> Wording:
        form = _("{by} tends {name}'s {wound}") if self.by else _("A healer tends {name}'s {wound}")
        text = with_result(form.format(by=self.doer_name, name=self.name, wound=wound_name(self, game)), self, game)
        return Wording(text, test_text(self.terms, self, game), self.tone)


class TendedTooLate(Event):
    kind = "tended-too-late"
    group = "sequelae"
    shown = "of the party"
    tells_sequela = True

    def describe(self, game: Game) -> Wording:
        text = _("{name}'s {wound} has waited too long to mend fully").format(
            name=self.name, wound=wound_name(self, game)
        )
        return Wording(text, _("maimed: the GM lowers its maximum"), "grave")


EVENT_TYPES = (
    LocationHit,
    WoundGraded,
    AidGiven,
    EnduranceTested,
    LimbDisabled,
    BleedingBegan,
    Bled,
    WoundEased,
    LuckSpent,
    HealingTested,
    TendedTooLate,
)

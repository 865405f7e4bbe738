"""The events that only the d100 game has."""

from sequelae.i18n import N_, _
from sequelae.rules.events import Arithmetic, Attempt, Event, PartyOnly, Public, Wording
from sequelae.rules.events.care import Treated
from sequelae.rules.events.harm import HitOutcome
from sequelae.rules.events.statements import Statement, filled
from sequelae.rules.events.tracks import SummedHit, TracksMoved
from sequelae.rules.game import Game
from sequelae.rules.terms import Terms
from sequelae.rules.wording.phrases import test_text, with_result

from .tables import MAJOR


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


class LimbDisabled(Statement):
    kind = "limb-useless"
    group = "wounds"
    shown = "of anyone"
    tells_itself = True
    sentence = N_("{name} can no longer use {limb}")
    tone = "bad"


class BleedingBegan(Statement):
    kind = "bleeding-began"
    group = "wounds"
    shown = "of anyone"
    tells_itself = True
    sentence = N_("{name}'s {wound} bleeds heavily")
    tone = "grave"


class Bled(TracksMoved):
    kind = "blood-lost"
    group = "wounds"
    told = "never"
    sentence = N_("{name} loses blood")
    tone = "bad"


class WoundEased(Event):
    kind = "wound-eased"
    group = "healing"
    shown = "of the party"

    grade: Public[str]

    def describe(self, game: Game) -> Wording:
        grade = game.wounds.grade_name(self.grade)
        return Wording(filled(_("{name}'s {wound} is now only {grade}"), self, game, grade=grade), tone="good")


class LuckSpent(TracksMoved):
    kind = "luck-spent"
    group = "wounds"
    tells_itself = True
    sentence = N_("Luck spares {name} a major wound")
    tone = "good"

    @property
    def gm_agreed(self) -> bool:
        return True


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
        return filled(form, self, game)

    def describe(self, game: Game) -> Wording:
        form = _("{by} tends {name}'s {wound}") if self.by else _("A healer tends {name}'s {wound}")
        text = with_result(filled(form, self, game), self, game)
        return Wording(text, test_text(self.terms, self, game), self.tone)


class TendedTooLate(Statement):
    kind = "tended-too-late"
    group = "sequelae"
    shown = "of the party"
    tells_sequela = True
    sentence = N_("{name}'s {wound} has waited too long to mend fully")
    tone = "grave"

    def details(self, game: Game) -> list[str]:
        return [_("maimed: the GM lowers its maximum")]


EVENT_TYPES = (
    LocationHit,
    EnduranceTested,
    LimbDisabled,
    BleedingBegan,
    Bled,
    WoundEased,
    LuckSpent,
    HealingTested,
    TendedTooLate,
)

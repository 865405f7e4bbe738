"""The events that only Fifth edition has."""

from typing import Annotated, Literal

from sequelae.i18n import _
from sequelae.rules.events import (
    Arithmetic,
    Attempt,
    Event,
    Mark,
    PartyDoerOnly,
    PartyOnly,
    PointsChange,
    Public,
    Tone,
    Wording,
)
from sequelae.rules.events.care import Treated
from sequelae.rules.events.crises import CrisisOnset
from sequelae.rules.events.tracks import SummedHit
from sequelae.rules.events.wounds import WoundTaken
from sequelae.rules.game import Game
from sequelae.rules.terms import Terms
from sequelae.rules.wording.phrases import (
    points_text,
    rolls_text,
    test_text,
    unusual_type,
    with_asides,
    with_result,
)


class Struck(SummedHit, kw_only=True):
    """Damage that a character takes. It has a location only if it leaves a lasting wound."""

    kind = "hit"

    critical: Public[bool] = False

    def did_harm(self) -> bool:
        absorbed = any(key == "temporary" and value for key, value in self.stopped or ())
        return absorbed or super().did_harm()

    def headline(self, game: Game) -> str:
        forms = {
            "fall": _("{name} lands hard"),
            "exposure": _("{name} burns"),
            "attack": _("{by} hits {name}") if self.by else _("{name} takes a hit"),
        }
        return with_asides(forms[self.cause].format(by=self.doer_name, name=self.name), *self.asides(game))

    def asides(self, game: Game) -> list[str]:
        means = (self.weapon or unusual_type(self, game)) if self.cause == "attack" else ""
        return [means, _("critical hit") if self.critical else ""]


class SaveRolled(Attempt):
    kind = "save"
    group = "hits"
    shown = "of anyone"
    told = "never"

    terms: PartyOnly[Terms]

    def describe(self, game: Game) -> Wording:
        form = _("{name} makes the saving throw") if self.success else _("{name} fails the saving throw")
        return Wording(form.format(name=self.name), test_text(self.terms, self, game))


class Wounded(WoundTaken):
    kind = "wounded"

    left_over: Public[int]
    maximum: Public[int]

    def working(self) -> str:
        form = _("{left_over} left over, for a maximum of {maximum}")
        return Arithmetic(form.format(left_over=self.left_over, maximum=self.maximum))


class DyingChanged(CrisisOnset):
    """A character has begun to die, or is stable."""

    kind = "dying"
    group = "wounds"
    shown = "of the party"

    stable: Public[bool]

    @property
    def begins_crisis(self) -> bool:
        return not self.stable

    def telling(self, game: Game, dealer: str | None = None) -> str:
        return _("{name} pulls through").format(name=self.name) if self.stable else super().telling(game, dealer)

    def describe(self, game: Game) -> Wording:
        if self.stable:
            return Wording(_("{name} is no longer dying").format(name=self.name), tone="good")
        return Wording(_("{name} is dying").format(name=self.name), tone="grave")


class DeathSaveCounted(Attempt):
    """A death save, or the failure that damage at 0 points counts as."""

    kind = "death-save"
    group = "wounds"
    shown = "of the party"
    told = "never"

    successes: Public[int]
    failures: Public[int]

    def describe(self, game: Game) -> Wording:
        counts = _("successes {successes}/3, failures {failures}/3")
        detail = counts.format(successes=self.successes, failures=self.failures)
        if not self.rolls:
            form = _("{name} slips closer to death")
        elif self.success and self.special:
            form = _("{name} rolls a 20 on a death save, and regains 1 point")
            detail = ""
        else:
            form = _("{name} makes a death save") if self.success else _("{name} fails a death save")
        tone: Tone = "good" if self.success else "grave"
        return Wording(form.format(name=self.name), [rolls_text(self.rolls, game), detail], tone)


class StabilisingTried(Treated):
    kind = "stabilising"
    tells_itself = True

    kit: Public[bool] = False
    uses_left: PartyDoerOnly[int] = None

    @property
    def ends_crisis(self) -> bool:
        return self.success

    def telling(self, game: Game) -> str:
        if not self.success:
            return super().telling(game)
        form = _("{by} stabilises {name}") if self.by else _("Someone stabilises {name}")
        return form.format(by=self.doer_name, name=self.name)

    def describe(self, game: Game) -> Wording:
        form = _("{by} tries to stabilise {name}") if self.by else _("Someone tries to stabilise {name}")
        text = with_result(form.format(name=self.name, by=self.doer_name), self, game)
        left = "" if self.uses_left is None else _("uses left: {count}").format(count=self.uses_left)
        details = (_("healer's kit"), left) if self.kit else test_text(self.terms, self, game)
        return Wording(text, details, self.tone)


class Restored(Event):
    """A rest or some healing, with the points that it has given back."""

    kind = "restored"
    group = "healing"
    shown = "of the party"
    tells_itself = True

    means: Public[Literal["short-rest", "long-rest", "potion", "healing"]]
    points: Annotated[Public[PointsChange], Mark.INLINE]

    @property
    def points_after(self) -> int:
        return self.points.after

    def is_notable(self, tone: Tone) -> bool:
        """Return whether the healing has brought the character back from 0 points."""
        return self.points.before == 0 < self.points.after

    def telling(self, game: Game) -> str:
        if self.means == "potion" and not self.points.before:
            return _("{name} is given a healing potion").format(name=self.name)
        return super().telling(game)

    def describe(self, game: Game) -> Wording:
        forms = {
            "short-rest": _("{name} takes a short rest"),
            "long-rest": _("{name} takes a long rest"),
            "potion": _("{name} drinks a healing potion"),
            "healing": _("{name} receives healing"),
        }
        if not self.points.after and self.means.endswith("rest"):
            return Wording(_("{name} has no points left, and gains nothing from the rest").format(name=self.name))
        details = [points_text(self.points, self, game), rolls_text(self.rolls, game)]
        return Wording(forms[self.means].format(name=self.name), details, "good")


EVENT_TYPES = (Struck, SaveRolled, Wounded, DyingChanged, DeathSaveCounted, StabilisingTried, Restored)

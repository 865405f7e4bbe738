"""The events that only Fer et verbe has."""

from collections.abc import Mapping
from typing import Annotated

from sequelae.i18n import N_, _, format_decimal
from sequelae.rules.damage import Protection
from sequelae.rules.events import Attempt, Event, Mark, PartyDoerOnly, PartyOnly, PointsChange, Public, Wording
from sequelae.rules.events.care import Treated
from sequelae.rules.events.harm import HitTaken
from sequelae.rules.events.statements import Statement, filled
from sequelae.rules.game import Game
from sequelae.rules.terms import Terms
from sequelae.rules.vocabulary import grade_label
from sequelae.rules.wording.phrases import (
    costs_text,
    counted_points,
    joined,
    marked,
    points_text,
    protection_text,
    rolls_for,
    test_text,
    with_result,
    wound_name,
)
from sequelae.value import Value


class Impact(Value):
    """Raw damage against one location, and what comes of it."""

    location: str
    type: str
    raw: int
    protection: Protection
    factor: int
    """How many times the protection counts."""
    net: int
    total: int
    """The net damage, with that of the earlier strikes of the same exposure."""
    vigour: int
    grade: str | None
    """The grade of the wound, or None if nothing gets through."""
    frozen: bool
    cost: int

    def formula(self, game: Game, origins: Mapping[str, str]) -> str:
        """Write the sum, as in `19 - slashing 6 [hauberk] = 13, vigour 15 → light`."""
        factor = "" if self.factor == 1 else f" x{self.factor}"
        text = f"{self.raw} - {protection_text(self.protection, game, origins)}{factor} = {self.net}"
        if self.grade is None:
            return f"{text} → {_('no harm')}"
        if self.total != self.net:
            text += f", {_('total')} {self.total}"
        frozen = f" ({_('frozen')})" if self.frozen else ""
        grade = marked(grade_label(self.grade) + frozen, origins.get("grade"))
        return f"{text}, {_('vigour')} {self.vigour} → {grade}"


class Working(Value):
    """How the raw damage of a blow was worked out."""

    power: int
    percent: int
    """The share of the power that this kind of blow uses."""
    fixed: int
    variable: int | float
    margin: int
    charge: int

    def formula(self, raw: int) -> str:
        """Write the sum, as in `power 11 x 50 % + 4 + 3 x margin 2 = 16`."""
        power = f"{_('power')} {self.power}" + ("" if self.percent == 100 else f" x {self.percent} %")
        terms = [
            power if self.percent else "",
            str(self.fixed),
            f"{format_decimal(self.variable)} x {_('margin')} {self.margin}" if self.margin else "",
            f"{_('charge')} {self.charge}" if self.charge else "",
        ]
        return f"{' + '.join(filter(None, terms))} = {raw}"


class FerEtVerbeHit(HitTaken):
    kind = "hit"

    impact: Annotated[PartyOnly[Impact], Mark.INLINE]
    working: PartyDoerOnly[Working] = None
    costs: PartyOnly[list[int]] = None
    """The points lost to each strike so far, if the damage comes from an exposure such as fire."""
    unparried: int | None = None
    """The raw damage of an attack before any parry softened it. Hits from before format 3 do not have it."""

    def damage_dealt(self) -> Terms:
        if self.impact is None or self.unparried is None:
            return []
        working = self.working
        # The working of a softened blow would give away the power of whoever parried it.
        if working is None or self.unparried != self.impact.raw:
            return [("blow", self.unparried)]
        power = working.power * working.percent // 100
        margin = self.unparried - power - working.fixed - working.charge
        if not working.margin:  # All that is left is the rounding of the power.
            power += margin
            margin = 0
        return [("weapon", working.fixed), ("power", power), ("margin", margin), ("charge", working.charge)]

    def did_harm(self) -> bool:
        return bool(self.impact and self.impact.cost)

    def arithmetic(self, game: Game) -> str:
        if self.impact is None or self.points is None:
            return ""
        return joined(
            rolls_for("fall", self, game),
            self.working.formula(self.impact.raw) if self.working else "",
            self.impact.formula(game, self.term_origins or {}),
            points_text(self.points, self, game) if self.impact.cost else "",
            costs_text(self.costs, game) if self.costs and len(self.costs) > 1 else "",
            rolls_for("location", self, game),
        )


class RegularLoss(Event):
    kind = "loss"
    group = "wounds"
    shown = "of the party"
    told = "never"

    loss: Public[int]
    points: Annotated[Public[PointsChange], Mark.INLINE]

    @property
    def points_after(self) -> int | None:
        return self.points.after

    def describe(self, game: Game) -> Wording:
        form = _("{name} loses {points} to the {wound}")
        text = form.format(name=self.name, points=counted_points(self.loss, game), wound=wound_name(self, game))
        return Wording(text, points_text(self.points, self, game), "bad")


class Rested(Statement):
    kind = "rested"
    group = "wounds"
    shown = "of the party"
    told = "never"
    sentence = N_("{name} rests, and the {wound} costs nothing")

    def telling(self, game: Game) -> str:
        return filled(_("Lying still keeps {name}'s {wound} from worsening"), self, game)


class StabilisingRolled(Attempt):
    kind = "stabilise"
    group = "care"
    shown = "of the party"
    told = "never"

    terms: Public[Terms]
    level: Public[str]
    """The level of the regular loss after the roll."""

    def telling(self, game: Game) -> str:
        if not self.success:
            return self.describe(game).text
        return _("{name}'s {wound} eases").format(name=self.name, wound=wound_name(self, game))

    def describe(self, game: Game) -> Wording:
        if not self.success:
            form = _("{name} is still weakening from the {wound}")
        elif self.level == "minor":
            form = _("{name} stops weakening from the {wound}")
        else:
            form = _("{name}'s {wound} eases: its loss is now {grade}")
        text = form.format(name=self.name, wound=wound_name(self, game), grade=grade_label(self.level))
        return Wording(text, test_text(self.terms, self, game), "good" if self.success else "plain")


class SurgeonTried(Treated):
    kind = "aid"

    def describe(self, game: Game) -> Wording:
        form = _("{by} treats {name}'s {wound}") if self.by else _("{name}'s {wound} is treated")
        text = with_result(form.format(by=self.doer_name, name=self.name, wound=wound_name(self, game)), self, game)
        return Wording(text, test_text(self.terms, self, game), self.tone)


class EffortMade(Statement):
    kind = "effort"
    group = "wounds"
    shown = "of anyone"
    sentence = N_("{name} makes an effort")


class WoundReopened(Event):
    kind = "reopened"
    group = "wounds"
    shown = "of the party"
    tells_itself = True

    level: Public[str]

    def telling(self, game: Game) -> str:
        return _("{name}'s {wound} reopens").format(name=self.name, wound=wound_name(self, game))

    def describe(self, game: Game) -> Wording:
        form = _("{name}'s {wound} reopens: its loss is {grade} again")
        text = form.format(name=self.name, wound=wound_name(self, game), grade=grade_label(self.level))
        return Wording(text, tone="bad")


EVENT_TYPES = (FerEtVerbeHit, RegularLoss, Rested, StabilisingRolled, SurgeonTried, EffortMade, WoundReopened)

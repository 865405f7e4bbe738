"""The events that only Silicium has."""

from collections.abc import Mapping
from typing import Annotated

from sequelae.i18n import N_, _
from sequelae.rules.clock import format_duration, spell_duration
from sequelae.rules.damage import Protection
from sequelae.rules.events import Event, Mark, PartyOnly, PointsChange, Public, Wording
from sequelae.rules.events.care import Treated
from sequelae.rules.events.harm import HitTaken
from sequelae.rules.events.sequelae import prosthesis_words
from sequelae.rules.events.statements import Statement
from sequelae.rules.game import Game
from sequelae.rules.parts.surgery import SurgeryAim
from sequelae.rules.terms import Terms
from sequelae.rules.wording.descriptions import (
    sequela_name,
)
from sequelae.rules.wording.injuries import limb_words, prosthesis_phrase, sequela_words
from sequelae.rules.wording.looks import Looks, recorded_look, wound_words
from sequelae.rules.wording.phrases import (
    joined,
    marked,
    marked_rolls,
    place,
    points_text,
    protection_text,
    rolls_for,
    rolls_text,
    special_result,
    test_text,
    with_asides,
    with_result,
    wound_name,
)
from sequelae.value import Value


class Impact(Value):
    """All the values that determine a hit's damage, except the dice."""

    location: str
    type: str
    damage: int
    endurance: int
    protection: Protection
    burst: int = 0
    double: bool = False
    stunning: bool = False

    @property
    def base(self) -> int:
        return self.damage + self.burst - self.endurance - self.protection.total

    def loss(self, dice: list[int]) -> int:
        return max(0, self.base + sum(dice) + (dice[0] if self.double else 0))

    def formula(self, dice: list[int], game: Game, origins: Mapping[str, str]) -> str:
        """Write the sum, as in `10 - (Endurance 3 + ballistic 5 [vest]) + d6 4`. Before the roll, `dice` is empty."""
        endurance = marked(f"{_('Endurance')} {self.endurance}", origins.get("endurance"))
        text = f"{self.damage} - ({endurance} + {protection_text(self.protection, game, origins)}) + d6"
        text += f" {dice[0]}" if dice else ""
        text += marked(" x2" if self.double else "", origins.get("double"))
        text += "".join(f" + {die}" for die in dice[1:])
        return text + (f" + {_('burst')} {self.burst}" if self.burst else "")


class HitResult(Value):
    loss: int
    gravity: int
    """The gravity of the critical, or 0 if there is none."""
    location_modifier: int
    artificial: bool = False
    """Whether the blow fell on a prosthesis."""


class SiliciumHit(HitTaken):
    kind = "hit"

    impact: Annotated[PartyOnly[Impact], Mark.INLINE]
    result: Annotated[PartyOnly[HitResult], Mark.INLINE]
    attack: Public[str | None] = None
    """The kind of attack, such as `firearm`."""

    def did_harm(self) -> bool:
        return bool(self.result and self.result.loss)

    def damage_dealt(self) -> Terms:
        dice = [("die", roll.value) for roll in self.rolls if roll.purpose == "damage"]
        if self.impact is None or not dice:
            return []
        doubled = dice[0][1] if self.impact.double else 0
        return [("weapon", self.impact.damage), *dice, ("doubled", doubled), ("burst", self.impact.burst)]

    def arithmetic(self, game: Game) -> str:
        if self.impact is None or self.result is None or self.points is None:
            return ""
        dice = [roll.value for roll in self.rolls if roll.purpose == "damage"]
        return joined(
            f"{self.impact.formula(dice, game, self.term_origins or {})} = {self.result.loss}",
            rolls_for("confirm", self, game),
            points_text(self.points, self, game),
            self._excess(self.result, self.points, game),
            rolls_for("location", self, game),
        )

    def _excess(self, result: HitResult, points: PointsChange, game: Game) -> str:
        """Explain how the damage in excess of the target's remaining points determined the gravity."""
        if result.loss <= points.before:
            return ""
        excess = _("excess {excess}").format(excess=result.loss - points.before)
        if result.location_modifier:
            excess += f", {game.anatomy.label(self.location)} {result.location_modifier:+}"
        outcome = _("gravity {gravity}").format(gravity=result.gravity) if result.gravity else _("no critical")
        if result.gravity and result.artificial:
            outcome = _("enough to break a prosthesis")
        return f"{excess} → {marked(outcome, self.origin_of('gravity'))}"


class StunRolled(Event):
    kind = "stun"
    group = "hits"
    shown = "of anyone"
    told = "unless plain"

    gravity: PartyOnly[int]
    success: Public[bool]
    """Whether the blow stuns."""
    real: Public[bool]
    """Whether the stunning blow also causes a real critical wound."""

    def describe(self, game: Game) -> Wording:
        if self.real:
            form = _("{name} takes real harm from the stunning blow")
        elif self.success:
            form = _("{name} reels from the stunning blow")
        else:
            form = _("{name} shakes off the stunning blow")
        return Wording(form.format(name=self.name), rolls_text(self.rolls, game), "bad" if self.success else "plain")


def _next_check(seconds: int | None) -> str:
    return _("check in {time}").format(time=format_duration(seconds)) if seconds else ""


class CriticalTaken(Event):
    kind = "critical"
    group = "wounds"
    shown = "of the party"

    gravity: Public[int]
    again: Public[bool]
    """Whether an exposure has deepened a wound that it had already made."""
    looks: Annotated[Public[Looks], Mark.INLINE]
    seconds: Public[int | None]
    """The time to the first check, or None if the wound kills at once."""

    def telling(self, game: Game) -> str:
        """Return the sentence for a story, which says in words how grave a new wound is."""
        if self.again:
            return self.describe(game).text
        form = _("{name} takes {wound} {where}")
        return form.format(name=self.name, wound=wound_words(self.looks.grade), where=place(game, self.location))

    def describe(self, game: Game) -> Wording:
        if self.again:
            form = _("{name}'s wound {where} deepens to gravity {gravity}")
        else:
            form = _("{name} takes a critical wound {where}, of gravity {gravity}")
        text = form.format(name=self.name, where=place(game, self.location), gravity=self.gravity)
        details = [recorded_look(self, game, self.looks), rolls_text(self.rolls, game), _next_check(self.seconds)]
        return Wording(text, details, "grave")


class CriticalChecked(Event):
    kind = "check"
    group = "wounds"
    shown = "of the party"
    told = "unless plain"

    before: Public[int]
    gravity: Public[int]
    seconds: Public[int | None]
    """The time to the next check, or None if this one has killed."""

    @property
    def worsens_wound(self) -> bool:
        return self.gravity > self.before

    def describe(self, game: Game) -> Wording:
        if self.worsens_wound:
            form = _("{name}'s {wound} worsens to gravity {gravity}")
        else:
            form = _("{name}'s {wound} holds at gravity {gravity}")
        text = form.format(name=self.name, wound=wound_name(self, game), gravity=self.gravity)
        details = [marked_rolls(self.rolls, self, game), _next_check(self.seconds)]
        return Wording(text, details, "bad" if self.worsens_wound else "plain")


class DelayRolled(Event):
    kind = "delay"
    group = "wounds"
    shown = "of the party"
    told = "never"

    seconds: Public[int | None]

    def describe(self, game: Game) -> Wording:
        form = _("{name}'s {wound} will be checked in {time}")
        text = form.format(name=self.name, wound=wound_name(self, game), time=spell_duration(self.seconds or 0))
        return Wording(text, rolls_text(self.rolls, game))


class PainEndured(Statement):
    """The roll to stay conscious, which goes on while first aid pauses a wound's checks."""

    kind = "paused-check"
    group = "wounds"
    shown = "of the party"
    told = "never"
    sentence = N_("{name} fights the pain of the {wound} during first aid")


class CriticalWorsened(Event):
    kind = "worsened"
    group = "wounds"
    shown = "of the party"

    gravity: Public[int]

    @property
    def worsens_wound(self) -> bool:
        return True

    def describe(self, game: Game) -> Wording:
        form = _("{name}'s {wound} worsens to gravity {gravity}")
        return Wording(form.format(name=self.name, wound=wound_name(self, game), gravity=self.gravity), tone="bad")


class HealingRolled(Treated):
    kind = "healing"
    group = "healing"
    shown = "of the party"
    told = "unless plain"

    before: Public[int]
    gravity: Public[int]
    risk: Public[int | None]

    @property
    def is_untended(self) -> bool:
        return any(name == "untreated" for name, _value in self.terms or ())

    def describe(self, game: Game) -> Wording:
        mends = _("{name}'s {wound} mends, down to gravity {gravity}")
        form = mends if self.success else _("{name}'s {wound} is no better")
        text = form.format(name=self.name, wound=wound_name(self, game), gravity=self.gravity)
        halved = _("risk halved to {risk} %").format(risk=self.risk) if self.success and self.special else ""
        details = [self.doer_name, test_text(self.terms, self, game), halved]
        return Wording(with_asides(text, special_result(self, game)), details, "good" if self.success else "plain")


class Operated(Treated):
    kind = "surgery"
    shown = "of the party"
    can_wound = True

    gravity: Public[int]
    aim: Annotated[Public[SurgeryAim], Mark.INLINE]

    def telling(self, game: Game) -> str:
        """Return the sentence for a story, which says what the operation was for, who did it and how it ended."""
        surgeon = self.by.name if self.by and self.by.id != self.character else ""
        if self.aim.amputation and self.success:
            form = _("{by} operates on {name}, and amputates {limb}") if surgeon else _("{name} has {limb} amputated")
            return form.format(name=self.name, limb=limb_words(game, self.location), by=surgeon)
        if self.success:
            form = _("{surgery}, and {by} succeeds") if surgeon else _("{surgery}, and the operation succeeds")
        elif self.special and surgeon:
            form = _("{surgery}, but {by} botches the operation")
        elif self.special:
            form = _("{surgery}, but the operation goes wrong")
        else:
            form = _("{surgery}, but {by} fails") if surgeon else _("{surgery}, but the operation fails")
        return form.format(surgery=self._aim_words(game), by=surgeon)

    def _aim_words(self, game: Game) -> str:
        if self.aim.amputation:
            return _("{name} is to have {limb} amputated").format(name=self.name, limb=limb_words(game, self.location))
        if self.aim.prosthesis:
            form = _("{name} has surgery to graft {what}")
            what = prosthesis_phrase(game.anatomy.prosthesis_name(self.aim.prosthesis.key, self.aim.prosthesis.label))
        else:
            form = _("{name} has surgery for {what} {where}")
            what = sequela_words(sequela_name(game, self.aim.key, self.aim.label, self.location), self.aim.label)
        return form.format(name=self.name, where=place(game, self.location), what=what)

    def describe(self, game: Game) -> Wording:
        location = game.anatomy.label(self.location)
        if self.aim.amputation:
            form = _("{name} has surgery to amputate the {sequela}")
            aim = location
        elif self.aim.prosthesis:
            form = _("{name} has surgery to graft a prosthesis, {sequela}")
            aim = prosthesis_words(self.aim.prosthesis, self.location, game)
        else:
            form = _("{name} has surgery to remove a sequela, {sequela}")
            aim = f"{sequela_name(game, self.aim.key, self.aim.label, self.location)} ({location})"
        text = with_result(form.format(name=self.name, sequela=aim), self, game)
        return Wording(text, [self.doer_name, test_text(self.terms, self, game)], self.tone)


class ConvalescenceBegan(Event):
    kind = "convalescence"
    group = "healing"
    shown = "of the party"

    gravity: Public[int]
    incision: Public[Looks | None] = None

    def describe(self, game: Game) -> Wording:
        form = _("{name} comes out of surgery with a {wound}, of gravity {gravity}")
        text = form.format(name=self.name, wound=wound_name(self, game), gravity=self.gravity)
        return Wording(text, recorded_look(self, game, self.incision) if self.incision else "")


EVENT_TYPES = (
    SiliciumHit,
    StunRolled,
    CriticalTaken,
    CriticalChecked,
    DelayRolled,
    PainEndured,
    CriticalWorsened,
    HealingRolled,
    Operated,
    ConvalescenceBegan,
)

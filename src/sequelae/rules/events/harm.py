"""The events of getting hurt: hits, falls, exposures, fainting and death."""

from typing import Annotated, Literal, Self

import msgspec

from sequelae.i18n import N_, _, format_decimal, labelled
from sequelae.rules.clock import spell_duration
from sequelae.rules.events import Arithmetic, Event, Mark, PartyOnly, PointsChange, Public, Tone, Wording
from sequelae.rules.events.conditions import ConditionName
from sequelae.rules.events.statements import Statement
from sequelae.rules.fields import Values
from sequelae.rules.game import Game
from sequelae.rules.state import WoundState
from sequelae.rules.terms import Terms
from sequelae.rules.vocabulary import WOUND_STATES
from sequelae.rules.wording.descriptions import (
    complication_name,
    options_text,
)
from sequelae.rules.wording.phrases import (
    costs_text,
    damage_rate,
    joined,
    place,
    placed,
    rolls_text,
    sum_text,
    unusual_type,
    with_asides,
    wound_name,
)
from sequelae.value import replace

HitCause = Literal["attack", "fall", "exposure"]
HitOutcome = Literal["harmless", "harmful", "terrible"]
DeathCause = Literal["wound", "check", "points", "crushed", "crisis", "condition", "gm"]
ExposureEnd = Literal["released", "spent", "limit"]

_DEATHS: dict[str, str] = {
    "wound": N_("{name} dies of a mortal wound"),
    "check": N_("{name} dies of a wound that was never stabilised"),
    "points": N_("{name} dies, with no strength left"),
    "crushed": N_("{name} is crushed to death"),
    "condition": N_("{name} dies of {condition}"),
    "gm": N_("{name} dies, by the GM's word"),
}
_CRUSHED = {"trunk": N_("{name} dies of a crushed and broken spine"), "head": N_("{name} dies of a crushed skull")}
_DEATHS_WHILE_EXPOSED = {
    "fire": N_("{name} burns to death"),
    "acid": N_("{name} is eaten away by acid"),
    "cold": N_("{name} freezes to death"),
}
_DEATHS_BY_TYPE = {
    "fire": N_("{name} dies of burns"),
    "acid": N_("{name} dies of acid burns"),
    "cold": N_("{name} dies of the cold"),
    "electric": N_("{name} dies of an electric shock"),
}


class HitTaken(Event, kw_only=True):
    """A blow that has landed. Each game subclasses this with its own figures, under the kind `hit`."""

    group = "hits"
    shown = "of anyone"
    can_wound = True

    cause: Public[HitCause]
    weapon: Public[str] = ""
    described: Public[str] = ""
    """The GM's own words for the blow. A wound keeps them too, but a blow may leave no wound."""
    points: Annotated[PartyOnly[PointsChange], Mark.INLINE]
    seen_outcome: Annotated[Public[HitOutcome | None], Mark.NOT_STORED] = None
    """The outcome of the blow as onlookers see it. This is set in the players' copy, which has no numbers."""
    seen_damage: Annotated[Public[Terms | None], Mark.NOT_STORED] = None
    """The damage that a player character dealt. This is set in the players' copy."""

    def damage_dealt(self) -> Terms:
        """Return the attacker's own dice and figures, with nothing that depends on the target. There may be none."""
        return []

    def damage_text(self, game: Game) -> str:
        """Write the sum of the damage that a player character dealt, in the players' copy."""
        return labelled(_("damage dealt"), sum_text(self.seen_damage, game)) if self.seen_damage else ""

    def did_harm(self) -> bool:
        """Return whether the blow did any harm, judging by the fields that are specific to the game."""
        raise NotImplementedError

    def arithmetic(self, game: Game) -> str:
        """Explain the game's calculation of the hit, or return nothing if the numbers are hidden from the reader."""
        raise NotImplementedError

    @property
    def outcome(self) -> HitOutcome:
        if self.seen_outcome:
            return self.seen_outcome
        if not self.did_harm():
            return "harmless"
        return "terrible" if self.points_after == 0 else "harmful"

    @property
    def shows_outcome(self) -> bool:
        """Whether the outcome is given in words. Players see what their blows do to an NPC, but not in figures."""
        return self.points is None and self.by is not None and not self.by.npc

    @property
    def points_after(self) -> int | None:
        return self.points.after if self.points else None

    def redacted(self) -> Self:
        """Return a copy that keeps the outcome in words and the party's own damage, but no hidden attacker's weapon."""
        unseen = self.by is not None and self.by.hidden
        by_the_party = self.cause == "attack" and self.by is not None and not (self.by.npc or unseen)
        damage = self.damage_dealt() if by_the_party else None
        return replace(self, seen_outcome=self.outcome, seen_damage=damage, weapon="" if unseen else self.weapon)

    def is_notable(self, tone: Tone) -> bool:
        """Return whether a recap includes the hit.

        Hits from an exposure are left out, because they repeat many times.
        """
        return tone != "plain" and self.cause != "exposure"

    def headline(self, game: Game) -> str:
        """Say who hit whom, where and with what."""
        forms = {
            "fall": _("{name} is hit {where} on landing"),
            "exposure": _("{name} takes {damage} {where}"),
            "attack": _("{by} hits {name} {where}") if self.by else _("{name} takes a hit {where}"),
        }
        where = place(game, self.location)
        text = placed(forms[self.cause], by=self.doer_name, name=self.name, where=where, damage=_(game.words.damage))
        return with_asides(text, *self.asides(game))

    def asides(self, game: Game) -> list[str]:
        """Return what the headline gives in brackets."""
        return [self.weapon or unusual_type(self, game)]

    def describe(self, game: Game) -> Wording:
        text = self.headline(game)
        if self.shows_outcome:
            seen = {"harmless": _("it does no harm"), "harmful": _("it hurts"), "terrible": _("a terrible blow")}
            text = joined(text, seen[self.outcome], self.described)
        detail = Arithmetic(self.arithmetic(game) or self.damage_text(game))
        return Wording(text, detail, "plain" if self.outcome == "harmless" else "bad")


class MissingLimbRolled(Event):
    kind = "no-limb"
    group = "hits"
    shown = "of anyone"
    told = "never"

    missing: Public[str]

    def describe(self, game: Game) -> Wording:
        text = _("{name} has lost the limb that was rolled ({missing}), so it is the {location}")
        missing = game.anatomy.label(self.missing)
        return Wording(text.format(name=self.name, missing=missing, location=game.anatomy.label(self.location)))


class Fell(Event):
    kind = "fell"
    group = "hits"
    shown = "of anyone"

    metres: Public[int | float]
    harmless: Public[bool]

    def is_notable(self, tone: Tone) -> bool:
        return not self.harmless

    def describe(self, game: Game) -> Wording:
        form = _("{name} falls {metres} m, too little to hurt") if self.harmless else _("{name} falls {metres} m")
        whole = int(self.metres)
        rounding = "" if whole == self.metres else _("it counts as {metres} m").format(metres=whole)
        return Wording(form.format(name=self.name, metres=format_decimal(self.metres)), Arithmetic(rounding))


def _exposure_words(event: Event, game: Game) -> dict[str, str]:
    state = _(game.exposures.types[event.type].state)
    return {"name": event.name, "state": state, "location": game.anatomy.label(event.location)}


class Exposed(Event):
    kind = "exposed"
    group = "hits"
    shown = "of anyone"

    damage: PartyOnly[int]
    every: Public[int]
    spread: Public[bool]

    def summary(self, game: Game) -> str:
        """Say what befalls the character and who causes it, without the location."""
        if self.by is None and self.type == "blunt":
            form = _("{name} is caught in a crushing grip")
        elif self.by is None:
            form = _("{name} is {state}")
        elif self.type == "blunt":
            form = _("{by} gets {name} in a crushing grip")
        elif self.type == "fire":
            form = _("{by} sets {name} on fire")
        else:
            form = _("Because of {by}, {name} is {state}")
        return form.format(by=self.doer_name, **_exposure_words(self, game))

    def telling(self, game: Game) -> str:
        if self.by is None and self.type == "fire":
            return _("{name} catches fire").format(name=self.name)
        return self.summary(game)

    def describe(self, game: Game) -> Wording:
        rate = "" if self.damage is None else damage_rate(self.damage, self.every, game, self.type)
        if self.spread:
            text = _("The fire on {name} spreads: {location}").format(**_exposure_words(self, game))
        else:
            text = with_asides(self.summary(game), game.anatomy.label(self.location))
        return Wording(text, [rate, rolls_text(self.rolls, game)], "bad")


class ExposureEnded(Event):
    kind = "exposure-ended"
    group = "hits"
    shown = "of anyone"

    reason: Public[ExposureEnd]
    costs: PartyOnly[list[int]]
    """The points that each strike took."""
    seen_strikes: Annotated[Public[int], Mark.NOT_STORED] = 0
    """The number of strikes. This is set in the players' copy, from which `costs` has been removed."""

    def redacted(self) -> Self:
        return replace(self, seen_strikes=len(self.costs or ()))

    def describe(self, game: Game) -> Wording:
        forms = {
            "released": _("{name} is no longer {state} ({location})"),
            "spent": _("{name} is no longer {state} ({location}): it has run its course"),
            "limit": _("{name} is no longer {state} ({location}): it ends alone after {strikes} strikes"),
        }
        if self.type == "blunt":
            forms["released"] = _("The grip on {name} loosens ({location})")
        strikes = self.seen_strikes if self.costs is None else len(self.costs)
        text = forms[self.reason].format(strikes=strikes, **_exposure_words(self, game))
        costs = self.costs or []
        lost = costs_text(costs, game)
        return Wording(text, Arithmetic(lost) if len(costs) > 1 else lost, "good")


class WoundEntered(Event):
    """A wound that the GM has copied from a paper sheet."""

    kind = "wound-entered"
    group = "wounds"
    shown = "of the party"

    options: Public[Values]
    state: Public[WoundState]
    complication: Public[str | None] = msgspec.field(name="key")
    own_name: Public[str] = ""
    """The wound's own name at the time, in a game where wounds have one."""

    def describe(self, game: Game) -> Wording:
        text = _("{name} bears a {wound}").format(name=self.name, wound=wound_name(self, game, self.own_name))
        details = [
            unusual_type(self, game),
            options_text(game.wounds.fields(), self.options),
            _(WOUND_STATES[self.state]) if game.wounds.has_course or self.state == "healed" else "",
            complication_name(game, self.complication) if self.complication else "",
            rolls_text(self.rolls, game),
            _("entered by hand"),
        ]
        return Wording(text, details, "bad")


class KnockedOut(Statement):
    kind = "knocked-out"
    group = "wounds"
    shown = "of anyone"
    sentence = N_("{name} falls unconscious")
    tone = "bad"


class WillWake(Event):
    kind = "will-wake"
    group = "wounds"
    shown = "of the party"
    told = "never"

    seconds: Public[int]

    def describe(self, game: Game) -> Wording:
        text = _("{name} will wake in {time}").format(name=self.name, time=spell_duration(self.seconds))
        return Wording(text, rolls_text(self.rolls, game))


class Woke(Event):
    kind = "woke"
    group = "wounds"
    shown = "of anyone"

    by_gm: Public[bool]

    def describe(self, game: Game) -> Wording:
        form = _("The GM wakes {name}") if self.by_gm else _("{name} wakes")
        return Wording(form.format(name=self.name), tone="good")


class Resurrected(Statement):
    kind = "resurrected"
    group = "fates"
    shown = "of anyone"
    sentence = N_("{name} comes back from the dead")
    tone = "good"


class Died(Event):
    kind = "died"
    group = "fates"
    shown = "of anyone"

    cause: Public[str]
    """A `DeathCause`. A death in a crisis has the `death_cause` of the game's crisis."""
    dealt_by: Public[str | None] = None
    """The kind of attack or of accident that made the fatal wound."""
    condition: Annotated[PartyOnly[ConditionName], Mark.INLINE] = None
    secret: Public[bool] = False
    """Whether the fatal condition is secret, so that players are not told its name."""
    exposed: Public[bool] = False
    """Whether the fire, cold, acid or grip that killed the character was still at work."""
    drained: Public[bool] = False
    """Whether an open wound took the character's last points after the blow that made it."""
    reason: PartyOnly[str] = None
    """The GM's reason for correcting the character's status. Players never read it of an NPC."""
    stated_cause: Public[str] = ""
    """The cause of the death in the GM's words, which everyone may read."""

    def redacted(self) -> Self:
        return replace(self, condition=None) if self.secret else self

    def describe(self, game: Game) -> Wording:
        words = placed(
            self._form(game),
            name=self.name,
            condition=self.condition.words(game) if self.condition else "",
            where=place(game, self.location) if self.location else "",
            reason=self.stated_cause or self.reason,
        )
        return Wording(words, tone="grave")

    def telling(self, game: Game) -> str:
        """Say how the character died and, if the reader may know it, who dealt the death."""
        death = self.describe(game).text
        if self.location and self._form(game) == _(_DEATHS["wound"]):
            death = placed(_("{name} dies of a mortal wound {where}"), name=self.name, where=place(game, self.location))
        if self.by is None or self.by.id == self.character:
            return death
        if self.stated_cause:
            form = _("{name} dies at the hands of {by}: {reason}")
            return form.format(name=self.name, by=self.by.name, reason=self.stated_cause)
        if self._form(game) == _("{name} dies of a last blow"):
            return _("{name} dies at the hands of {by}").format(name=self.name, by=self.by.name)
        return _("{death}, at the hands of {by}").format(death=death, by=self.by.name)

    def _form(self, game: Game) -> str:
        """Return the translated sentence that the recorded facts support, with its placeholders still to fill."""
        if self.stated_cause or (self.cause == "gm" and self.reason):
            return _("{name} dies: {reason}")
        if self.cause == "condition" and self.condition is None:
            return _("{name} dies")  # A secret condition, or an NPC's, is the GM's to reveal.
        if self.cause not in _DEATHS:
            return _(game.crisis.death_sentence)
        if self.cause in ("gm", "condition"):
            return _(_DEATHS[self.cause])
        return self._injury_form(game)

    def _injury_form(self, game: Game) -> str:
        """Return the sentence for a death that came from a blow, a fall, an exposure or the wound that one left."""
        own_type = game.harm.types.get(self.type)
        damage_type = (own_type.like if own_type else None) or self.type
        squeezed = damage_type == "blunt" and self.dealt_by == "exposure"
        if self.cause == "crushed" or (squeezed and self.cause == "wound"):
            part = game.anatomy.part_of(self.location) if self.location else ""
            return _(_CRUSHED.get(part, _DEATHS["crushed"]))
        if squeezed and self.exposed:
            by_the_neck = self.by is not None and game.anatomy.part_of(self.location) == "head"
            return _("{name} is strangled") if by_the_neck else _("{name} is crushed or choked to death")
        if self.dealt_by == "fall":
            return _("{name} dies of a fall")
        if self.dealt_by in ("surgery", "botched-surgery"):
            return _("{name} dies of an operation")
        if self.exposed and damage_type in _DEATHS_WHILE_EXPOSED:
            return _(_DEATHS_WHILE_EXPOSED[damage_type])
        if damage_type in _DEATHS_BY_TYPE:
            return _(_DEATHS_BY_TYPE[damage_type])
        if self.drained and damage_type in ("slashing", "piercing"):
            return _("{name} bleeds to death")
        if self.cause == "points" and self.wound is not None:
            return _("{name} dies of a wound {where}")
        if self.cause == "points" and self.dealt_by == "attack":
            return _("{name} dies of a last blow")
        return _(_DEATHS[self.cause])

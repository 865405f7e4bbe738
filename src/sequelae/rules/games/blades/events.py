"""The events that only this game has."""

from typing import Literal

from sequelae.i18n import N_, _, labelled, ngettext
from sequelae.rules.events import Event, PartyOnly, Public, Tone, Wording
from sequelae.rules.events.statements import filled
from sequelae.rules.events.tracks import Changes, TracksMoved, changes_text
from sequelae.rules.game import Game
from sequelae.rules.games import pools
from sequelae.rules.terms import Terms
from sequelae.rules.wording.phrases import joined, rolls_text, sum_text, with_asides
from sequelae.rules.wording.weapons import with_weapon

Outcome = Literal["avoided", "taken", "fatal", "sequela", "death"]
"""What comes of harm. The last two are the GM's choices when the sheet has no room for it."""
Deed = Literal["push", "recover", "indulge", "overindulge", "abstain", "break", "score", "downtime"]

EXTRA_ACTIVITY = N_("an extra activity costs 1 coin")
_GRAVE_LEVEL = 3
_DEEDS: dict[Deed, tuple[str, Tone]] = {
    "push": (N_("{name} pushes to the limit"), "bad"),
    "recover": (N_("{name} spends time recovering"), "good"),
    "indulge": (N_("{name} indulges a vice"), "good"),
    "overindulge": (N_("{name} indulges a vice, and goes too far"), "bad"),
    "abstain": (N_("{name} has gone without a vice, and feels the strain"), "bad"),
    "break": (N_("{name} breaks under the stress"), "grave"),
    "score": (N_("{name} sets out on a score"), "plain"),
    "downtime": (N_("{name} begins a downtime"), "plain"),
}


def level_text(level: int) -> str:
    return _("level {level}").format(level=level)


def _critical(event: Event) -> str:
    return _("a critical success") if any(pools.result(roll) == pools.CRITICAL for roll in event.rolls) else ""


class Harmed(Event):
    """Harm has struck, and armour and resistance have had their say."""

    kind = "harm"
    group = "hits"
    shown = "of anyone"
    can_wound = True
    tells_itself = True

    label: Public[str]
    outcome: Public[Outcome]
    level: PartyOnly[int]
    terms: PartyOnly[Terms]
    changes: PartyOnly[Changes]
    weapon: Public[str] = ""

    @property
    def gm_agreed(self) -> bool:
        return self.outcome == "death"

    def telling(self, game: Game) -> str:
        """Say who deals the harm. Its name is left to the sentence of the death or the sequela, if one follows."""
        if self.outcome == "avoided":
            return self.describe(game).text
        is_grave = self.outcome != "taken" or (self.level or 0) >= _GRAVE_LEVEL
        if self.by:
            form = _("{by} badly hurts {name}") if is_grave else _("{by} hurts {name}")
        else:
            form = _("{name} is badly hurt") if is_grave else _("{name} is hurt")
        words = f"{filled(form, self, game)} {with_weapon(self.weapon)}".strip()
        if self.outcome != "taken":
            return words
        words = labelled(words, self.label) if self.label else words
        return _("{harm}. {name} resists the worst of it").format(harm=words, name=self.name) if self.rolls else words

    def describe(self, game: Game) -> Wording:
        if self.outcome == "avoided":
            form = _("{name} shrugs off harm from {by}") if self.by else _("{name} shrugs off harm")
        else:
            form = _("{by} harms {name}") if self.by else _("{name} suffers harm")
        text = filled(form, self, game)
        text = labelled(text, self.label) if self.label else text
        no_room = _("more than the body can bear") if self.outcome in ("sequela", "death") else ""
        text = with_asides(text, self.weapon, level_text(self.level) if self.level else "", no_room)
        arithmetic = sum_text(self.terms, game) if self.terms and len(self.terms) > 1 else ""
        resisted = joined(_("resisted") if self.rolls else "", _critical(self))
        details = [arithmetic, rolls_text(self.rolls, game), resisted, changes_text(game, self.changes or {})]
        return Wording(text, details, "good" if self.outcome == "avoided" else "bad")


class HarmEased(Event):
    """A full healing clock has brought one harm down to `level`. At 0 it has healed."""

    kind = "harm-eased"
    group = "healing"
    shown = "of the party"
    tells_itself = True

    label: Public[str]
    level: Public[int]

    def telling(self, game: Game) -> str:
        if self.label:
            form = _("{name} is on the mend from “{harm}”") if self.level else _("{name} recovers from “{harm}”")
        else:
            form = _("{name} is on the mend") if self.level else _("{name} recovers from a wound")
        return form.format(name=self.name, harm=self.label)

    def describe(self, game: Game) -> Wording:
        form = _("{name}'s harm eases to level {level}") if self.level else _("{name}'s harm heals")
        text = form.format(name=self.name, level=self.level)
        return Wording(labelled(text, self.label) if self.label else text, tone="good")


class DeedDone(TracksMoved):
    kind = "deed"
    group = "care"
    told = "unless plain"

    deed: Public[Deed]

    def form(self) -> tuple[str, Tone]:
        return _DEEDS[self.deed]

    def details(self, game: Game) -> list[str]:
        is_extra = "activities" in self.changes and self.changes["activities"].after < 0
        return [*super().details(game), _critical(self), _(EXTRA_ACTIVITY) if is_extra else ""]

    def joint_telling(self, count: int) -> str:
        forms = {
            "score": ngettext("{names} sets out on a score", "{names} set out on a score", count),
            "downtime": ngettext("{names} begins a downtime", "{names} begin a downtime", count),
        }
        return forms.get(self.deed, "")

"""Taking harm: armour and resistance bring its level down, and a full row sends it up."""

from typing import Literal

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import tracks, vitals, wounds
from sequelae.rules.damage import DamageType
from sequelae.rules.fields import ChoiceField, NumberField, Values
from sequelae.rules.games import pools
from sequelae.rules.options import Options
from sequelae.rules.parts.harm import Blow, Harm
from sequelae.rules.state import Character
from sequelae.rules.terms import Terms, total
from sequelae.rules.wording.phrases import sum_text

from . import healing
from .events import Harmed, Outcome, level_text
from .sheet import ATTRIBUTES, last_trauma_warning
from .tables import FATAL, Context, Injury, Rules, Tables

_TYPES = {"harm": DamageType(N_("harm"))}
_NO_ROOM = {"sequela": N_("a lasting sequela"), "death": N_("death")}


class Threat(Options):
    """The options of a hit."""

    level: int = 1
    ticks: int = 0
    resist: str = ""
    no_room: Literal["sequela", "death"] | None = None


def level_terms(game: Rules, target: Character, threat: Threat) -> Terms:
    """Return the terms whose sum is the level that a harm ends at. No die can change it."""
    armour = tracks.find(game, target, "armour")
    free = armour.maximum - armour.value_for(target)
    if threat.ticks > free:
        message = _("{name} has too few armour boxes left ({count}).")
        raise Refused(message.format(name=target.name, count=free), field="ticks")
    terms = [("harm", threat.level)]
    if threat.ticks:
        terms.append(("ticks", -min(threat.ticks, threat.level)))
    if threat.resist and total(terms):
        terms.append(("resistance", -1))
    level = reduced = total(terms)
    while 0 < level < FATAL and not healing.has_room(game, target, level):
        level += 1
    if level > reduced:
        terms.append(("full_rows", level - reduced))
    return terms


def overflows(terms: Terms) -> bool:
    """Return whether a harm is fatal only because the sheet has no room for it, so that the GM chooses."""
    return total(terms) == FATAL and "full_rows" in dict(terms)


def resistance_cost(result: int) -> int:
    """Return the stress that a resistance roll costs. A critical clears 1."""
    return -1 if result == pools.CRITICAL else 6 - result


class BladesHarm(Harm[Injury, Tables]):
    types = _TYPES
    usual_type = "harm"
    is_named = True
    weapon_fields = (NumberField("level", N_("Level"), required=True, minimum=1, maximum=FATAL, often=True),)
    attack_fields = (
        NumberField("ticks", N_("Armour boxes"), maximum=2, often=True, help=N_("The armour boxes to tick.")),
        ChoiceField("resist", N_("Resist with"), choices=ATTRIBUTES, often=True),
        ChoiceField("no_room", N_("If there is no room"), choices=_NO_ROOM, hint=N_("ask")),
    )

    def hit(self, context: Context, target: Character, blow: Blow) -> None:
        threat = Threat.of(blow.options)
        terms = level_terms(self.game, target, threat)
        level = total(terms)
        changes = {"armour": tracks.change(self.game, target, "armour", -dict(terms).get("ticks", 0))}
        roll = None
        if "resistance" in dict(terms):
            roll = context.roll(target, "resist", pools.pool(self.game.sheet.value(target, threat.resist) or 0))
            changes["stress"] = tracks.change(self.game, target, "stress", resistance_cost(pools.result(roll)))
        if level:
            changes["clock"] = tracks.reset(self.game, target, "clock")

        outcome = self._outcome(context, target, threat, terms)
        name = blow.description
        wound = None
        if outcome in ("taken", "fatal", "death"):
            wound = healing.add_harm(context, target, level, {"location": "body", "type": "harm", "description": name})
        weapon = "" if blow.attacker and blow.attacker.hidden else blow.weapon
        event = Harmed(name, outcome, None if outcome == "sequela" else level, terms, changes, weapon)
        rule = "harm" if level else "rule.harm_avoided"
        context.record(event, target, wound, by=blow.attacker, rolls=[roll], rule=rule)
        if outcome == "sequela":
            wounds.add_sequela(context, target, "lasting-harm", "body", None, label=name, rule="harm")
        elif level == FATAL:
            vitals.kill(context, target, "wound", wound, stated_cause=name)

    def _outcome(self, context: Context, target: Character, threat: Threat, terms: Terms) -> Outcome:
        if total(terms) < FATAL:
            return "taken" if total(terms) else "avoided"
        if not overflows(terms):
            return "fatal"
        if threat.no_room:
            return threat.no_room
        question = _("{name} has no room left for this harm. Does it kill? If not, it leaves a lasting sequela.")
        return "death" if context.dice.decide(target, question.format(name=target.name)) else "sequela"

    def explain_hit(self, target: Character, blow: Blow) -> list[str]:
        terms = level_terms(self.game, target, Threat.of(blow.options))
        lines: list[str] = [sum_text(terms, self.game)]
        if "resistance" in dict(terms) and (warning := last_trauma_warning(self.game, target)):
            lines.append(warning)
        if overflows(terms):
            lines.append(_("There is no room at level 3: the GM chooses death or a lasting sequela."))
        return lines

    def explain_weapon(self, options: Values) -> str:
        return level_text(Threat.of(options).level)

"""A whole character's recovery: how far along it is, the likely day when they are fit, and what to do next."""

import math
from collections.abc import Sequence
from typing import Literal

from sequelae.campaign.access.viewer import GM, Viewer
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.journal.entries import Entry
from sequelae.campaign.journal.filters import Filter
from sequelae.campaign.names import Ref
from sequelae.campaign.views.danger import NOTABLE_RISK, is_secret, risk_tone
from sequelae.campaign.views.fitness import Fitness, holds_back, likely_fit
from sequelae.campaign.views.odds_wording import percent
from sequelae.campaign.views.reading import Views
from sequelae.campaign.views.sheets import ConditionView
from sequelae.errors import Refused
from sequelae.i18n import _, labelled
from sequelae.rules import aid, threats, wounds
from sequelae.rules.clock import DAY, format_duration
from sequelae.rules.context import RulesContext
from sequelae.rules.events import Tone
from sequelae.rules.events.characters import condition_of
from sequelae.rules.events.conditions import ConditionName
from sequelae.rules.game import Game
from sequelae.rules.odds import EVEN_CHANCE, Cure, Recovery, passing, supposing
from sequelae.rules.recoveries import Offer
from sequelae.rules.recoveries import recovery as recovery_of
from sequelae.rules.state import Care, Character, Wound
from sequelae.rules.terms import total
from sequelae.rules.vocabulary import skill_label
from sequelae.rules.wording.phrases import joined, sum_text
from sequelae.value import Value, replace

Need = Literal["release", "aid", "care", "condition", "cure", "round", "roll", "time", ""]


class HealingStep(Value, kw_only=True):
    """The next step of a stable wound."""

    chance: float | None
    """The chance of the healing roll. None if the wound needs no roll, or if the viewer may not know."""
    working: list[str]

    @property
    def chance_text(self) -> str:
        """The chance as a phrase to append to the time of the roll, with its comma."""
        return "" if self.chance is None else ", " + _("{chance} to succeed").format(chance=percent(self.chance))


class Convalescence(Value, kw_only=True):
    """A forecast of a character's recovery under their present care, with all else staying as it is."""

    character: int
    name: str
    progress: float
    """The share of the likely recovery time that has passed, from 0 to 1."""
    fit_at: int | None
    """The time by which the character has a 50 % chance of being fit. None if that is unknown or never happens."""
    fit_in: int | None
    fit_text: str
    """The forecast in words, such as `Likely fit by day 23`, or what stands in the way."""
    kills: float
    """The chance that the character eventually dies of their stable wounds. It is 1 if a condition is sure to kill."""
    sequela: float
    """The chance that at least one stable wound leaves a sequela."""
    exact: bool
    """Whether the forecast is calculated throughout, with no part of it estimated."""
    bill: int | None
    """What the care will have cost from now until its likely end. None if it has a price and no likely end."""
    need: Need
    advice: str
    """What to do next."""
    wounds: dict[int, HealingStep]
    cure: Cure | None = None
    """What the patient needs in a game where time heals nothing."""

    @property
    def cure_text(self) -> str:
        """The chances of the cure in one line, or nothing if the patient needs none."""
        if self.cure is None:
            return ""
        chances = (f"{label} {percent(chance)}" for label, chance in self.cure.chances.items())
        return labelled(self.cure.heading, joined(*chances))

    @property
    def tone(self) -> Tone:
        return risk_tone(self.kills) if self.kills >= NOTABLE_RISK else "bad" if self.fit_at is None else "good"

    @property
    def likely_kills(self) -> bool:
        return self.kills >= EVEN_CHANCE

    @property
    def risk_text(self) -> str:
        """A sentence on the risk of death under this care, or nothing if there is no risk."""
        if self.likely_kills:
            return _("This plan is likely to kill {name}: {risk}.").format(name=self.name, risk=percent(self.kills))
        return _("{risk} risk of death under this care.").format(risk=percent(self.kills)) if self.kills else ""


def own_patient(context: CampaignContext, ref: Ref) -> Character:
    """Return a character whose forecasts the viewer may read, and refuse any other."""
    patient = context.character(ref)
    if not context.viewer.owns(patient):
        raise Refused(_("You can only see the prognosis of your own characters."), field="name")
    return patient


def recoveries_of(context: RulesContext, patient: Character, offers: Sequence[Offer] = ()) -> dict[int, Recovery]:
    """Return the future of each stable wound, by the wound's number, if these offered remedies are tried first."""
    offered = {offer.wound: offer for offer in offers if offer.patient == patient.id}
    return {
        wound.number: recovery_of(context, patient, wound, offer=offered.get(wound.number))
        for wound in context.game.wounds.of(patient, "stable")
    }


def _recoveries(context: RulesContext, patient: Character) -> list[Recovery]:
    return list(recoveries_of(context, patient).values())


def _kills(recoveries: list[Recovery]) -> float:
    """Return the chance that at least one of the wounds kills."""
    risks = [recovery.kills for recovery in recoveries]
    return max([1 - math.prod(1 - risk for risk in risks), *risks])


def better_care(context: RulesContext, patient: Character, viewer: Viewer = GM) -> Care | None:
    """Return a care plan that would serve the patient better than their own, if there is an obvious one."""
    return _allys_care(context, patient) or _rest(context.game, patient) or _allys_remedies(context, patient, viewer)


def _rest(game: Game, patient: Character) -> Care | None:
    """Return a plan of rest for a patient who has lost points and is not regaining them, or None.

    The plan uses the first level of care that needs no doctor and that restores points.
    """
    if (
        patient.points == game.sheet.max_points(patient)
        or game.care.recovery(patient)
        or patient.care.level in game.care.doctored_levels
    ):
        return None
    plans = (replace(patient.care, level=level) for level in game.care.levels if level not in game.care.doctored_levels)
    return next((plan for plan in plans if game.care.recovery(replace(patient, care=plan))), None)


def _allys_care(context: RulesContext, patient: Character) -> Care | None:
    """Return a plan with the best ally as doctor, for a wounded patient who has none, unless it would be riskier."""
    game = context.game
    care = patient.care
    level = game.care.doctored_level(care.level)
    if level is None or not patient.open_wounds:
        return None
    if care.level in game.care.doctored_levels and not aid.missing_skill(context, care, game.care.doctor_skill):
        return None
    if (doctor := next(iter(aid.allies(aid.skilled(context, game.care.doctor_skill), patient)), None)) is None:
        return None
    plan = replace(care, level=level, helper=doctor.id, treats=care.treats or not care.has_doctor)
    worse = _kills(_recoveries(*under(context, patient, plan))) > _kills(_recoveries(context, patient))
    return None if worse and not game.wounds.outlook(patient, patient.open_wounds[0]).warning else plan


def _allys_remedies(context: RulesContext, patient: Character, viewer: Viewer) -> Care | None:
    """Return a plan in which the best ally treats complications, in a game where that is all that a doctor does.

    There is none if the patient has a doctor or no complication, or if the ally would make a sequela more likely.
    A player is offered no NPC.
    """
    game = context.game
    complicated = any(wound.complication for wound in game.wounds.of(patient, "stable"))
    if not game.care.doctors_only_treat or patient.care.has_doctor or not complicated:
        return None
    allies = aid.at_hand(aid.skilled(context, game.care.doctor_skill), patient)
    if (doctor := next((ally for ally in allies if viewer.gm or not ally.npc), None)) is None:
        return None
    plan = replace(patient.care, helper=doctor.id, treats=True)
    with_doctor = sum(recovery.sequela or 0 for recovery in _recoveries(*under(context, patient, plan)))
    without = sum(recovery.sequela or 0 for recovery in _recoveries(context, patient))
    return plan if with_doctor <= without else None


def under(context: RulesContext, patient: Character, care: Care) -> tuple[RulesContext, Character]:
    """Return copies of the context and the patient, with the patient under this care."""
    supposed, supposed_patient = supposing(context, patient, care=care)
    wounds.retime(supposed, supposed_patient)
    return supposed, supposed_patient


def as_known(context: RulesContext, patient: Character, viewer: Viewer) -> tuple[RulesContext, Character]:
    """Return the context and the patient on which a viewer's forecasts may be based.

    For a player, a doctor of the usual skill replaces an NPC doctor, whose real skill the figures would give away.
    In a game that has no usual skill, that doctor's remedies are left out.
    """
    game = context.game
    care = patient.care
    doctor = aid.helper_of(context, care)
    skill_counts = care.treats or care.level in game.care.doctored_levels
    if not (doctor and doctor.able and is_secret(context, care, viewer) and skill_counts):
        return context, patient
    if game.odds.stand_in_skill:
        stand_in = replace(care, helper=None, options=care.options | {"skill": game.odds.stand_in_skill})
        return under(context, patient, stand_in)
    return under(context, patient, replace(care, treats=False))


def stand_in_text(context: RulesContext, patient: Character) -> str:
    """Return a phrase that says which doctor's skill `as_known` assumed in place of the real one."""
    if patient.care.helper is not None:
        return _("not counting remedies")
    skill = f"{skill_label(context.game.care.skill or '')} {patient.care.options['skill']}"
    return _("supposing {skill}").format(skill=skill)


def _bill(context: RulesContext, patient: Character, discharged_at: int | None) -> int | None:
    """Return the price of every midnight until the plan ends. A plan for someone who is well has no end."""
    if not patient.care.cost:
        return 0
    if discharged_at is None or discharged_at == context.now:
        return None
    return patient.care.cost * (discharged_at // DAY - context.now // DAY)


def _cure(game: Game, patient: Character) -> Cure | None:
    return game.odds.cure(patient) if patient.open_wounds else None


def _advice(
    context: RulesContext, patient: Character, fit_at: int | None, kills: float, viewer: Viewer
) -> tuple[Need, str]:
    """Return what the patient needs next, as a key and in words."""
    game = context.game
    if patient.exposures and patient.crisis_due_at is None:
        return "release", _(game.exposures.types[patient.exposures[0].type].remedy)
    if threats.can_be_helped(patient):
        blocked = all(game.aid.untreatable(patient, wound) for wound in game.wounds.of(patient, "unstable"))
        if patient.crisis_due_at is not None:
            must_wait = (patient.crisis_retry_from or 0) > context.now
            return ("round", _("wait")) if must_wait else ("aid", _(game.crisis.remedy))
        return ("roll", _("wait for the next roll")) if blocked else ("aid", _("give first aid"))
    if cure := _cure(game, patient):
        return "cure", next(_(declared.label) for declared in game.actions if declared.key == cure.action).lower()
    if plan := better_care(context, patient, viewer):
        doctor = aid.helper_of(context, plan)
        if doctor and (game.care.doctored_levels or plan.level == patient.care.level):
            form = _("nurse themselves") if doctor.id == patient.id else _("ask {name} for care")
            return "care", form.format(name=doctor.name)
        return "care", _("change to “{level}”").format(level=_(game.care.levels[plan.level]))
    if any(
        holds_back(condition) and condition.ends_at is None and not condition.resist for condition in patient.conditions
    ):
        return "condition", _("end the condition")
    passes = patient.incubations or any(condition.resist for condition in patient.conditions)
    if passes and risk_tone(kills) != "grave":
        return "time", _("let time pass")
    if (fit_at is None or risk_tone(kills) == "grave") and (len(game.care.levels) > 1 or game.care.doctored_levels):
        return "care", _("find better care")
    goes_on = fit_at > context.now if fit_at is not None else bool(game.wounds.of(patient, "stable"))
    return ("time", _("let time pass")) if goes_on else ("", "")


def _healing_step(context: RulesContext, patient: Character, wound: Wound, *, secret: bool) -> HealingStep:
    game = context.game
    terms = game.odds.healing_terms(context, patient, wound) if not secret else None
    working = [_("Healing roll: {sum}").format(sum=sum_text(terms, game))] if terms else []
    period = game.odds.explain_period(context, patient, wound)
    if period and wound.complication:
        period += ", " + _("× {times} for its complication").format(times=wounds.slowdown(game, wound))
    if period:
        time = format_duration(wound.period or 0, units=2)
        working.append(
            _("Time to a step: {sum}").format(sum=period if period.startswith(time) else f"{period} = {time}")
        )
    return HealingStep(chance=float(passing(game.sheet.test_rule(total(terms)))) if terms else None, working=working)


def convalescence_in(
    context: RulesContext, patient: Character, viewer: Viewer, offers: Sequence[Offer] = ()
) -> Convalescence:
    """Return the forecast of a patient's recovery, as this viewer may know it, if the `offers` are tried first."""
    game = context.game
    doctor = aid.helper_of(context, patient.care)
    unseen = patient.care.helper is not None and doctor is None
    secret = is_secret(context, patient.care, viewer)
    real = patient
    context, patient = as_known(context, patient, viewer)
    recoveries = [] if unseen else list(recoveries_of(context, patient, offers).values())
    fit_at, fit_text, discharged_at, fatal = (
        Fitness(None, _("Under care")) if unseen else likely_fit(context, patient, recoveries)
    )
    onsets = [wound.taken_at for wound in patient.open_wounds] + [
        condition.since for condition in patient.conditions if not condition.is_masked
    ]
    since = min(onsets, default=None)
    if fit_at is None:
        progress = 0.0
    elif since is None:
        is_fit = fit_at <= context.now
        progress = patient.points / game.sheet.max_points(patient) if game.sheet.has_points else float(is_fit)
    else:
        progress = (context.now - since) / (fit_at - since) if fit_at > context.now else 1.0
    need, advice = _advice(context, patient, fit_at, _kills(recoveries), viewer)
    return Convalescence(
        character=patient.id,
        name=patient.name,
        progress=progress,
        fit_at=fit_at,
        fit_in=None if fit_at is None else fit_at - context.now,
        fit_text=fit_text if patient is real or not recoveries else f"{fit_text} ({stand_in_text(context, patient)})",
        kills=1.0 if fatal else _kills(recoveries),
        sequela=1 - math.prod(1 - (recovery.sequela or 0) for recovery in recoveries),
        exact=all(recovery.exact for recovery in recoveries),
        bill=_bill(context, patient, discharged_at),
        need=need,
        advice=advice,
        cure=_cure(game, patient),
        wounds={
            wound.number: _healing_step(context, patient, wound, secret=secret)
            for wound in game.wounds.of(patient, "stable")
        },
    )


def convalescences(views: Views, wanted: list[int], offers: Sequence[Offer] = ()) -> dict[int, Convalescence]:
    """Return a forecast, by id, for each wanted character who is alive, in play and owned by the viewer."""
    with views.now() as context:
        found = filter(None, map(context.world.characters.get, wanted))
        return {
            patient.id: convalescence_in(context, patient, views.viewer, offers)
            for patient in found
            if patient.active and views.viewer.owns(patient)
        }


def suggested_care(views: Views, wanted: list[int]) -> dict[int, Care]:
    """Return a plan, by id, for each wanted character who would do better under an ally's care or at rest."""
    with views.now() as context:
        found = filter(None, map(context.world.characters.get, wanted))
        plans = {patient.id: better_care(context, patient, views.viewer) for patient in found}
        return {key: plan for key, plan in plans.items() if plan}


def risk_working(views: Views, ref: Ref, number: int) -> str:
    """Return the arithmetic of a wound's risk of a complication or a sequela, or nothing if it has no such risk."""
    with views.now() as context:
        game = context.game
        patient = own_patient(context, ref)
        wound = context.wound(patient, number)
    events = [entry.event for entry in views.wound_history(patient.id, number)]
    return game.odds.explain_risk(wound, events) if game.wounds.base_risk(wound) else ""


def condition_history(views: Views, character: int, condition: ConditionView) -> list[Entry]:
    """Return the journal's entries about one condition, from its onset, without those that were undone."""
    label = "" if condition.key else condition.name
    return [
        entry
        for entry in views.entries(Filter(character=character, kind="conditions"))
        if not entry.undone and condition_of(entry.event) == ConditionName(condition.key, label, condition.since)
    ]

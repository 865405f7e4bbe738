"""How near each character is to death, in a sentence. Nothing here is slow: what needs play is left `pending`."""

from collections.abc import Container
from dataclasses import dataclass, replace

from sequelae.campaign.access.viewer import Viewer
from sequelae.campaign.names import Ref
from sequelae.campaign.views.odds_wording import risk_text
from sequelae.campaign.views.reading import Views
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import aid, danger
from sequelae.rules.clock import format_duration
from sequelae.rules.context import RulesContext
from sequelae.rules.danger import Estimate, Mortality
from sequelae.rules.events import Tone
from sequelae.rules.state import Character, Medic
from sequelae.rules.timers import next_due
from sequelae.rules.vocabulary import skill_label

_GRAVE_FROM = 0.25


def risk_tone(chance: float | None) -> Tone:
    """Of a chance of death."""
    return "bad" if chance is None else "grave" if chance >= _GRAVE_FROM else "bad" if chance else "good"


@dataclass(frozen=True, kw_only=True)
class DangerView:
    character: int
    untreated: Mortality
    treated: Mortality | None
    """None with no helper, or with one whose skill the viewer may not know."""
    helper: str
    helper_id: int | None
    helper_skill: str
    """Such as `First aid 75`."""
    under_way: bool
    """That helper is treating them now."""
    busy_for: int
    """Seconds until that helper has finished with someone else."""
    exposed: bool
    can_be_helped: bool
    """If not, it is a condition that threatens them, which first aid does nothing for."""
    rank: tuple[float, ...]
    """For triage: higher is more urgent."""
    pending: tuple[Estimate, ...]
    """Work on these until they are done, then ask again."""

    @property
    def tone(self) -> Tone:
        return risk_tone(self.untreated.death)

    @property
    def treated_tone(self) -> Tone:
        return risk_tone(self.treated.death) if self.treated else "plain" if self.under_way else "bad"

    @property
    def untreated_text(self) -> str:
        found = self.untreated
        words = {"risk": risk_text(found), "time": format_duration(found.soonest or 0, units=2)}
        if found.death is None:
            form = _("Could die in {time} if untreated.") if found.soonest else _("Could die if untreated.")
        elif found.death == 0 and found.exact:
            form = _("Survives even if untreated.")
        elif found.on_time:
            form = _("Dies in {time} if untreated.")
        elif found.death == 1 and found.exact:
            form = _("Dies if untreated, possibly in {time}.") if found.soonest else _("Dies if untreated.")
        elif found.soonest:
            form = _("Untreated: {risk} risk of death, possibly in {time}.")
        else:
            form = _("Untreated: {risk} risk of death.")
        return form.format(**words)

    @property
    def treated_text(self) -> str:
        """Empty if aid would change nothing."""
        if not self.can_be_helped or (self.untreated.death == 0 and self.untreated.exact):
            return ""
        if self.treated is None:
            return _("First aid is under way.") if self.under_way else _("No ally is free to give first aid.")
        helper = self.helper or _("someone else")
        helper = f"{helper} ({self.helper_skill})"
        if self.busy_for:
            helper = _("{helper}, who is busy for {time}").format(helper=helper, time=format_duration(self.busy_for))
        words = {"helper": helper, "risk": risk_text(self.treated)}
        if self.treated.death is None:
            return _("With {helper}: working it out…").format(**words)
        if self.exposed:
            return _("If {helper} ends it, then treats: {risk} risk of death.").format(**words)
        if self.treated.death == 0 and self.treated.exact:
            return _("With {helper}: survives.").format(**words)
        return _("With {helper}: {risk} risk of death.").format(**words)

    @property
    def sentence(self) -> str:
        return f"{self.untreated_text} {self.treated_text}".strip()


Dangers = dict[int, DangerView]
"""By character, the most urgent first."""


def is_secret(context: RulesContext, medic: Medic, viewer: Viewer) -> bool:
    """Whether a figure that rests on their skill would give an NPC's away."""
    helper = aid.helper_of(context, medic)
    return not viewer.gm and medic.helper is not None and (helper is None or helper.npc)


def _once_free(context: RulesContext, patient: Character, medic: Medic) -> RulesContext:
    """At the moment when that helper can start. Nothing must fall due for the patient until then."""
    free_at = None if patient.treatment or medic.helper is None else aid.busy_until(context).get(medic.helper)
    return replace(context, world=replace(context.world, clock=free_at)) if free_at else context


def best_medic(
    context: RulesContext, patient: Character, skilled: list[tuple[int, Character]] | None = None
) -> Medic | None:
    """Whoever is treating them, or else the ally who gives the best chance, even one who has to finish first."""
    if treatment := patient.treatment:
        return Medic(helper=treatment.helper, options=treatment.options)
    game, busy = context.game, aid.busy_until(context)
    skilled = aid.skilled(context, game.aid_skill) if skilled is None else skilled
    due = context.now if patient.exposures else next_due(game, patient, context.now)
    in_time = [pair for pair in skilled if pair[1].id not in busy or due is None or busy[pair[1].id] < due]
    medics = []
    # The most skilled is the best, unless they start late or, being the patient, may faint at the task.
    for helper in aid.at_hand(sorted(in_time, key=lambda pair: busy.get(pair[1].id, 0)), patient):
        medics.append(Medic(helper=helper.id))
        if helper.id != patient.id and helper.id not in busy:
            break
    wound = max(game.wounds(patient, "unstable"), key=game.urgency, default=None)
    if len(medics) > 1 and game.odds and wound:
        deaths = [game.odds.death(_once_free(context, patient, one), patient, wound, one) for one in medics]
        known = [(round(death.chance, 9), one) for death, one in zip(deaths, medics, strict=True) if death]
        if len(known) == len(medics):
            return min(known, key=lambda pair: (pair[0], pair[1].helper in busy, pair[1].helper == patient.id))[1]
    return next(iter(medics), None)


def danger_in(
    context: RulesContext, patient: Character, viewer: Viewer, medic: Medic | None, wound: int | None = None
) -> DangerView:
    helper, skill = aid.helper_of(context, medic) if medic else None, context.game.aid_skill
    if medic and is_secret(context, medic, viewer):
        medic = None
    untreated = danger.estimate(context, patient, None)
    start = _once_free(context, patient, medic) if medic else context
    treated = danger.estimate(start, patient, medic, wound) if medic else None
    terms = aid.skill_terms(context, medic, skill) if medic else []
    found = untreated.result
    return DangerView(
        character=patient.id,
        untreated=found,
        treated=treated.result if treated else None,
        helper=helper.name if helper else "",
        helper_id=helper.id if helper else None,
        helper_skill=f"{skill_label(skill)} {sum(value for _key, value in terms)}" if terms else "",
        under_way=patient.treatment is not None,
        busy_for=start.now - context.now,
        exposed=bool(patient.exposures),
        can_be_helped=danger.can_be_helped(patient),
        rank=(
            not patient.npc,
            patient.heart_fails_at is not None,
            bool(patient.exposures) and found.death != 0,
            round(found.within_hour, 9),  # So that float noise does not order equals.
            round(found.within_hour if found.death is None else found.death, 9),
            -(found.soonest or float("inf")),
        ),
        pending=tuple(one for one in (treated, untreated) if one and not one.done),
    )


def dangers(views: Views, among: Container[int] | None = None) -> Dangers:
    """Of those whom the viewer owns, everyone who is in danger."""
    with views.now() as context:
        owned = (c for c in context.world.on_table if views.viewer.owns(c) and (among is None or c.id in among))
        patients = [c for c in owned if danger.in_danger(context.game, c)]
        skilled = aid.skilled(context, context.game.aid_skill) if patients else []
        found = [danger_in(context, c, views.viewer, best_medic(context, c, skilled)) for c in patients]
    return {view.character: view for view in sorted(found, key=lambda view: view.rank, reverse=True)}


def danger_of(views: Views, ref: Ref, *, wait: bool = False) -> DangerView:
    """Of one character, even a safe one. With `wait`, nothing is left pending, which may take a second or two."""
    with views.now() as context:
        patient = context.character(ref)
        if not views.viewer.owns(patient):
            raise Refused(_("You can only see the prognosis of your own characters."), field="name")
        medic = best_medic(context, patient)
        for estimate in danger_in(context, patient, views.viewer, medic).pending if wait else ():
            estimate.finished()
        return danger_in(context, patient, views.viewer, medic)


def roll_risk(views: Views, patient: Ref, moment: int) -> Mortality:
    """Of the very roll that a wait has stopped before."""
    with views.now() as context:
        return danger.death_at(context, context.character(patient), moment)

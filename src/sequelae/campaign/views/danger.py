"""Each character's risk of death.

These functions return quickly. Any slow simulation is left in `DangerView.pending` for the caller to run.
"""

from collections.abc import Container

from sequelae.campaign.access.viewer import Viewer
from sequelae.campaign.names import Ref
from sequelae.campaign.views.odds_wording import risk_text
from sequelae.campaign.views.reading import Views, aid_place_in
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import aid, danger, threats, turns
from sequelae.rules.clock import format_duration
from sequelae.rules.context import RulesContext
from sequelae.rules.danger import Mortality
from sequelae.rules.events import Tone
from sequelae.rules.fields import Values
from sequelae.rules.simulation import Sample
from sequelae.rules.state import Character, Medic
from sequelae.rules.terms import total
from sequelae.value import Value, replace

NOTABLE_RISK = 0.01
"""The lowest risk of dying during a recovery that is worth a warning."""
_GRAVE_FROM = 0.25
_NOISE = 0.03
"""How much lower a simulated risk must be before it is worth waiting for a busy helper."""
_Skilled = list[tuple[int, Character]]


def risk_tone(chance: float | None) -> Tone:
    """Return the tone in which to show a chance of death."""
    return "bad" if chance is None else "grave" if chance >= _GRAVE_FROM else "bad" if chance else "good"


def recovery_risk_tone(chance: float) -> Tone:
    """Return the tone in which to show a chance of dying during a recovery. A negligible one looks like none."""
    return risk_tone(chance if chance >= NOTABLE_RISK else 0)


class DangerView(Value, kw_only=True):
    """A character's risk of death, untreated and with first aid."""

    character: int
    untreated: Mortality
    treated: Mortality | None
    """The risk with first aid. None if there is no helper, or if the viewer may not know the helper's skill."""
    helper: str
    helper_id: int | None
    helper_skill: str
    """The helper's skill in words, such as `First aid 75`, then the name of any carried kit that lends it."""
    under_way: bool
    """Whether the helper is treating the character now."""
    busy_for: int
    """Seconds until that helper has finished with someone else."""
    counts_npcs: bool
    """Whether NPCs were considered as helpers. A player does not know which of them could help."""
    exposed: bool
    can_be_helped: bool
    """Whether first aid could help. It cannot when the only threat is a condition."""
    rank: tuple[float, ...]
    """The sort key for triage. Higher is more urgent."""
    pending: tuple[Sample, ...]
    """The simulations that are not finished. The caller runs them to the end, then asks for the view again."""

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
            form = _("No immediate danger, even untreated.")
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
        """A sentence on the risk with first aid, or nothing if aid would make no difference."""
        if not self.can_be_helped or (self.untreated.death == 0 and self.untreated.exact):
            return ""
        if self.treated is None:
            nobody = (
                _("No ally with the skill is free to give first aid.")
                if self.counts_npcs
                else _("No player character can give first aid.")
            )
            return _("First aid is under way.") if self.under_way else nobody
        helper = self.helper or _("someone else")
        helper = f"{helper} ({self.helper_skill})"
        if self.busy_for:
            helper = _("{helper}, who is busy for {time}").format(helper=helper, time=format_duration(self.busy_for))
        words = {"helper": helper, "risk": risk_text(self.treated)}
        if self.treated.death is None:
            return _("With {helper}: working it out…").format(**words)
        if self.exposed and not self.busy_for:
            return _("If {helper} ends it, then treats: {risk} risk of death.").format(**words)
        if self.treated.death == 0 and self.treated.exact:
            return _("With {helper}: survives.").format(**words)
        return _("With {helper}: {risk} risk of death.").format(**words)

    @property
    def sentence(self) -> str:
        return f"{self.untreated_text} {self.treated_text}".strip()


Dangers = dict[int, DangerView]
"""The danger of several characters, by id, the most urgent first."""


def is_secret(context: RulesContext, medic: Medic, viewer: Viewer) -> bool:
    """Tell whether odds that depend on this medic would give away an NPC's skill to the viewer."""
    helper = aid.helper_of(context, medic)
    return not viewer.gm and medic.helper is not None and (helper is None or helper.npc)


def _known_kit(context: RulesContext, viewer: Viewer, *holders: Character | None) -> aid.CarriedKit | None:
    """Return the best kit for first aid that the holders carry. Only the viewer's own sheets are looked at."""
    return aid.carried_kit(context.game, [holder for holder in holders if holder and viewer.owns(holder)])


def _useful_kit(
    context: RulesContext, viewer: Viewer, helper: Character, patient: Character | None
) -> aid.CarriedKit | None:
    """Return the best kit that the helper or the patient carries, if it is better than the helper's own skill."""
    game = context.game
    kit = _known_kit(context, viewer, helper, patient)
    if kit is None or game.aid.needs_no_roll(kit.options):
        return kit
    own = game.sheet.value(helper, game.aid.skill)
    return kit if own is None or total(game.aid.lent_skill(kit.options)) > own else None


def _first_aiders(context: RulesContext, viewer: Viewer, patient: Character | None = None) -> _Skilled:
    """Return everyone who can give first aid, by their own skill or with a kit, which may be the patient's."""
    game = context.game
    found = {helper.id: (skill, helper) for skill, helper in aid.skilled(context, game.aid.skill)}
    for helper in context.world.characters.values():
        is_known = viewer.gm or not helper.npc
        if helper.able and is_known and (kit := _useful_kit(context, viewer, helper, patient)):
            found[helper.id] = (total(game.aid.lent_skill(kit.options)) + game.sheet.penalty(helper), helper)
    return list(found.values())


def _candidates(
    context: RulesContext, patient: Character, viewer: Viewer, skilled: _Skilled, place: Values
) -> tuple[list[Medic], list[Medic]]:
    """Return two lists of possible helpers: the allies who can start in time, and those who would start too late.

    Allies are taken from the most skilled down, stopping at the first who is free and is not the patient. A more
    skilled ally is not always better: a busy one starts late, and the patient may faint while treating themselves.
    """
    busy = aid.busy_until(context)
    in_time: list[Medic] = []
    late: list[Medic] = []
    for helper in aid.at_hand(sorted(skilled, key=lambda pair: busy.get(pair[1].id, 0)), patient):
        kit = _useful_kit(context, viewer, helper, patient)
        medic = Medic(helper=helper.id, options=place | kit.options if kit else place)
        (late if threats.comes_late(context, patient, medic) else in_time).append(medic)
        if helper.id != patient.id and helper.id not in busy:
            break
    return in_time, late


def _best_for_gravest(context: RulesContext, patient: Character, medics: list[Medic]) -> Medic | None:
    """Return the medic who gives the patient's most urgent wound the best odds."""
    game = context.game
    ranked = []
    wound = max(
        game.wounds.of(patient, "unstable"), key=lambda wound: game.wounds.aid_urgency(patient, wound), default=None
    )
    for medic in medics if len(medics) > 1 else ():
        start = threats.free_at(context, patient, medic)
        then = replace(context, world=replace(context.world, clock=start))
        if not (wound and (death := game.odds.death(then, patient, wound, medic))):
            return medics[0]
        ranked.append(((round(death.chance, 9), start, medic.helper == patient.id), medic))
    return min(ranked, key=lambda pair: pair[0])[1] if ranked else next(iter(medics), None)


def best_danger(
    context: RulesContext,
    patient: Character,
    viewer: Viewer,
    skilled: _Skilled | None = None,
    place: Values | None = None,
) -> DangerView:
    """Return a patient's danger with their present helper, or else with the best ally, even a busy one.

    `place` holds the options of first aid that are the same whoever gives it, such as the equipment.
    """
    if treatment := patient.treatment:
        return danger_in(context, patient, viewer, Medic(helper=treatment.helper, options=treatment.options))
    if skilled is None or _known_kit(context, viewer, patient):
        skilled = _first_aiders(context, viewer, patient)
    in_time, late = _candidates(context, patient, viewer, skilled, place or {})
    best = danger_in(context, patient, viewer, _best_for_gravest(context, patient, in_time))
    pending = best.pending
    for rival in (danger_in(context, patient, viewer, medic) for medic in late):
        pending += rival.pending
        theirs = rival.treated.death if rival.treated else None
        ours = best.treated.death if best.treated else None
        if best.treated is None or (theirs is not None and ours is not None and theirs + _NOISE < ours):
            best = rival
    return replace(best, pending=tuple(dict.fromkeys(pending)))


def _at_their_turn(context: RulesContext, patient: Character, found: Mortality) -> Mortality:
    """Bring the earliest death forward by a round, if a fight makes the patient roll for their crisis at their turn.

    An estimate leaves the fight out, so it counts to the end of the round in which the roll is owed.
    """
    roll_at = turns.crisis_roll_at(context.game, context.world, patient)
    if roll_at is None or patient.crisis_due_at is None or found.soonest is None:
        return found
    return replace(found, soonest=max(0, found.soonest - (patient.crisis_due_at - roll_at)))


def danger_in(
    context: RulesContext, patient: Character, viewer: Viewer, medic: Medic | None, wound: int | None = None
) -> DangerView:
    """Return a patient's danger with this medic, who starts with the wound of that number if one is given."""
    helper = aid.helper_of(context, medic) if medic else None
    skill = context.game.aid.skill
    if medic and is_secret(context, medic, viewer):
        medic = None
    untreated = danger.estimate(context, patient, None)
    treated = danger.estimate(context, patient, medic, wound) if medic else None
    terms = aid.skill_terms(context, medic, skill) if medic else []
    helper_skill = f"{context.game.sheet.label(skill)} {total(terms)}" if terms else ""
    if medic and context.game.aid.needs_no_roll(medic.options):
        helper_skill = _("no roll")
    kit = _useful_kit(context, viewer, helper, patient) if helper else None
    if kit and medic and kit.options.items() <= medic.options.items():
        helper_skill += f", {kit.name}"
    found = _at_their_turn(context, patient, untreated.result)
    return DangerView(
        character=patient.id,
        untreated=found,
        treated=treated.result if treated else None,
        helper=helper.name if helper else "",
        helper_id=helper.id if helper else None,
        helper_skill=helper_skill,
        under_way=patient.treatment is not None,
        busy_for=threats.free_at(context, patient, medic) - context.now,
        counts_npcs=viewer.gm,
        exposed=bool(patient.exposures),
        can_be_helped=threats.can_be_helped(patient),
        rank=(
            not patient.npc,
            patient.crisis_due_at is not None,
            bool(patient.exposures) and found.death != 0,
            round(found.within_hour, 9),  # So that float noise does not order equals.
            round(found.within_hour if found.death is None else found.death, 9),
            -(float("inf") if found.soonest is None else found.soonest),
        ),
        pending=tuple(estimate.pending for estimate in (treated, untreated) if estimate and estimate.pending),
    )


def dangers(views: Views, among: Container[int] | None = None) -> Dangers:
    """Return the risk of death of each of the viewer's characters who is in danger, the most urgent first."""
    with views.now() as context:
        owned = filter(views.viewer.owns, context.world.on_table)
        wanted = (character for character in owned if among is None or character.id in among)
        patients = [patient for patient in wanted if threats.in_danger(context.game, patient)]
        skilled = _first_aiders(context, views.viewer) if patients else []
        place = aid_place_in(context) if patients else {}
        found = [best_danger(context, patient, views.viewer, skilled, place) for patient in patients]
    return {view.character: view for view in sorted(found, key=lambda view: view.rank, reverse=True)}


def danger_of(views: Views, ref: Ref, *, wait: bool = False, place: Values | None = None) -> DangerView:
    """Return a character's danger, even if they are safe. `wait` finishes the simulations, which may take a second."""
    with views.now() as context:
        place = aid_place_in(context) if place is None else place
        patient = context.character(ref)
        if not views.viewer.owns(patient):
            raise Refused(_("You can only see the prognosis of your own characters."), field="name")
        for sample in best_danger(context, patient, views.viewer, place=place).pending if wait else ():
            sample.finish()
        return best_danger(context, patient, views.viewer, place=place)


def roll_risk(views: Views, patient: Ref, moment: int) -> Mortality:
    """Return the patient's risk of death from the next roll, when a wait has stopped just before that roll."""
    with views.now() as context:
        return danger.death_at(context, context.character(patient), moment)

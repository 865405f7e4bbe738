"""What lies ahead for each of a patient's wounds, in one line that a recap can print."""

from collections.abc import Iterator

from sequelae.campaign.access.viewer import Viewer
from sequelae.campaign.views.convalescence import as_known, stand_in_text, under
from sequelae.campaign.views.danger import NOTABLE_RISK
from sequelae.campaign.views.odds import CareOdds, prognosis_in
from sequelae.campaign.views.odds_wording import percent
from sequelae.i18n import _
from sequelae.rules import aid, recoveries
from sequelae.rules.clock import format_day
from sequelae.rules.context import RulesContext
from sequelae.rules.odds import EVEN_CHANCE
from sequelae.rules.state import Care, Character
from sequelae.rules.vocabulary import skill_label
from sequelae.rules.wording.phrases import joined


def _doctors(context: RulesContext, patient: Character, viewer: Viewer) -> Iterator[tuple[str, Care]]:
    """Yield a name and a plan for the best ally, then for an outside doctor. A player is offered no NPC."""
    game = context.game
    level = game.care.doctored_level(patient.care.level)
    if level is None:
        return
    place = {key: value for key, value in patient.care.options.items() if key != "skill"}
    known = [
        (skill, doctor) for skill, doctor in aid.skilled(context, game.care.doctor_skill) if viewer.gm or not doctor.npc
    ]
    for doctor in aid.allies(known, patient)[:1]:
        yield doctor.name, Care(level=level, helper=doctor.id, options=place)
    if game.odds.stand_in_skill:
        name = f"{_('an outside doctor')} ({skill_label(game.care.doctor_skill)} {game.odds.stand_in_skill})"
        yield name, Care(level=level, options=place | {"skill": game.odds.stand_in_skill})


def _with_a_doctor(context: RulesContext, patient: Character, number: int, present: CareOdds, viewer: Viewer) -> str:
    """Return what a doctor would do for a stable wound that needs one, or nothing for any other wound."""
    game = context.game
    has_doctor = present.level in game.care.doctored_levels
    likely_heals = present.recovery.time_to(EVEN_CHANCE) is not None
    if likely_heals and (has_doctor or present.recovery.kills < NOTABLE_RISK):
        return ""
    need = _("Stable, needs a better doctor") if has_doctor else _("Stable, needs a doctor")
    for doctor, plan in _doctors(context, patient, viewer):
        supposed, supposed_patient = under(context, patient, plan)
        recovery = recoveries.recovery(supposed, supposed_patient, supposed.wound(supposed_patient, number))
        seconds = recovery.time_to(EVEN_CHANCE)
        if seconds is None or recovery.kills > present.recovery.kills:
            continue
        day = format_day(context.now + seconds, game.calendar)
        hope = _("with {doctor}, likely healed by {day}").format(doctor=doctor, day=day)
        risk = _("{risk} risk of death even so").format(risk=percent(recovery.kills))
        return joined(need, hope, risk if recovery.kills >= NOTABLE_RISK else "")
    return ""


def prospects(context: RulesContext, patient: Character, viewer: Viewer) -> dict[int, str]:
    """Return a line on what lies ahead for each wound that has odds, by the wound's number."""
    supposed, known = as_known(context, patient, viewer)
    supposing = "" if known is patient else stand_in_text(supposed, known)
    lines = {}
    for wound in prognosis_in(context, patient, viewer).wounds:
        if wound.present:
            advice = _with_a_doctor(context, patient, wound.number, wound.present, viewer)
            lines[wound.number] = advice or joined(wound.summary, supposing)
        elif wound.summary:
            lines[wound.number] = wound.summary
    return lines

"""What can be done about each of a patient's complications, by whom, and what it would gain."""

from sequelae.campaign.access.viewer import Viewer
from sequelae.campaign.actions import TreatComplication
from sequelae.campaign.actions.base import load_action
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.campaign.views.convalescence import as_known, own_patient, recoveries_of
from sequelae.campaign.views.danger import is_secret
from sequelae.campaign.views.fitness import likely_fit
from sequelae.campaign.views.odds_wording import percent
from sequelae.campaign.views.reading import Views
from sequelae.i18n import _, labelled, ngettext
from sequelae.rules import aid, recoveries, remedies, supplies
from sequelae.rules.clock import DAY, format_clock, format_day
from sequelae.rules.context import RulesContext
from sequelae.rules.odds import EVEN_CHANCE
from sequelae.rules.state import Character, Medic, Wound
from sequelae.rules.supplies import RemedyKind
from sequelae.rules.terms import total
from sequelae.rules.timers import turns_grave_at
from sequelae.rules.wording.descriptions import complication_name, remedy_name
from sequelae.rules.wording.phrases import joined
from sequelae.store import requests
from sequelae.value import Value


class Supply(Value):
    """An item that the patient or their helper carries, and that a remedy could use up."""

    name: str
    count: int
    holder: str


class RemedyView(Value, kw_only=True):
    """The remedy for one wound's complication. Every time is a reading of the campaign's clock."""

    wound: int
    complication: str
    grave: bool
    name: str
    """What the doctor does, such as `drain the abscess`."""
    kind: RemedyKind
    medic: Medic | None
    """The best helper at hand, or None if there is none. The doctor of a place of care has a skill and no id."""
    helper: str
    """The best helper's name, or nothing if there is none."""
    chance: float | None
    """The best helper's chance. It is None if there is no helper, or if the viewer may not know their skill."""
    chance_with_supply: float | None
    botch: float | None
    """The chance that an attempt with no supply makes the complication grave."""
    supplies: tuple[Supply, ...]
    """The medical items at hand, starting with the one that the care plan names."""
    fit_at: int | None
    """When the patient is likely to be fit as things stand, or None if that is unknown or unlikely."""
    fit_at_if_cured: int | None
    days_saved: int | None
    """The days that a success would take off the patient's likely recovery, or None if there is no likely day."""
    wound_days_saved: int | None
    """The same for this wound alone. It is the larger figure when something else keeps the patient unfit."""
    obstacle: str
    """Why the remedy cannot be tried now, or nothing if it can."""
    retry_at: int | None
    """When the remedy can be tried again, or None if there is no wait."""
    automatic: bool
    """Whether the doctor in charge tries the remedy without being asked."""
    grave_at: int | None
    """When neglect makes the complication grave, or None if it will not before the wound is sure to be healed."""
    retry_day: str
    grave_day: str
    offered_by: str
    """The name of the character whose player has offered to try the remedy, or nothing if no offer is waiting."""

    @property
    def chance_text(self) -> str:
        """The helper and their chance, as in `Mara 55 %, 75 % with a supply`."""
        if self.medic is None:
            return _("nobody at hand can try it")
        if self.chance is None:
            return self.helper
        text = f"{self.helper} {percent(self.chance)}"
        if self.supplies:
            text += ", " + _("{chance} with a supply").format(chance=percent(self.chance_with_supply))
        return text

    @property
    def gain_text(self) -> str:
        """What a success would gain, as in `would save 12 days`, or nothing if it would gain no time."""
        if self.days_saved:
            return ngettext("would save {n} day", "would save {n} days", self.days_saved).format(n=self.days_saved)
        if days := self.wound_days_saved:
            message = ngettext("would heal the wound {n} day sooner", "would heal the wound {n} days sooner", days)
            return message.format(n=days)
        return ""

    @property
    def dates_text(self) -> str:
        """When the remedy can be tried again and when the complication turns grave, if either applies."""
        return joined(
            _("next attempt on {day}").format(day=self.retry_day) if self.retry_day else "",
            _("turns grave on {day} without a doctor").format(day=self.grave_day) if self.grave_day else "",
        )

    @property
    def offer_text(self) -> str:
        """Who has offered to try the remedy, or nothing if nobody has."""
        return _("{name} offers to try it at the next downtime").format(name=self.offered_by) if self.offered_by else ""

    @property
    def summary(self) -> str:
        remedy = labelled(self.complication, self.name)
        return joined(remedy, self.chance_text, self.gain_text, self.offer_text, self.dates_text)


def _offers_to(context: CampaignContext, patient: Character) -> dict[object, str]:
    """Return who has offered to treat each of a patient's wounds, by the wound's number. The first offer counts."""
    found: dict[object, str] = {}
    for request in requests.in_state(context.loader.connection, "proposed", "waiting"):
        action = load_action(request.action_kind, request.action)
        if isinstance(action, TreatComplication) and action.character == patient.id:
            found.setdefault(action.wound, context.seen_name(action.by))
    return found


def _best_medic(context: RulesContext, patient: Character, wound: Wound, viewer: Viewer) -> Medic | None:
    """Return whoever has the best chance, of the doctor in charge and the allies at hand.

    A player is offered an NPC only if that NPC is in charge and nobody else can try.
    """
    care = patient.care
    allies = aid.at_hand(aid.skilled(context, remedies.doctors_skill(context.game)), patient)
    medics = [remedies.at_the_bedside(patient, Medic(helper=ally.id)) for ally in allies]
    doctor = aid.helper_of(context, care)
    in_charge = None
    if care.has_doctor and (care.helper is None or (doctor and doctor.able)):
        in_charge = Medic(helper=care.helper, options=dict(care.options))
        medics.insert(0, in_charge)
    known = [medic for medic in medics if not is_secret(context, medic, viewer)]
    return max(
        known, key=lambda medic: total(remedies.terms(context, wound, medic, with_supply=False)), default=in_charge
    )


def _supplies(patient: Character, helper: Character | None, viewer: Viewer, kind: RemedyKind) -> tuple[Supply, ...]:
    holders = [patient, helper] if helper and helper.id != patient.id and viewer.owns(helper) else [patient]
    planned = patient.care.supply
    found = [
        Supply(item.name, item.count, holder.name)
        for holder in holders
        for item in holder.items
        if item.count and supplies.is_expected(item.name, planned)
    ]
    return tuple(sorted(found, key=lambda supply: supplies.rank(supply.name, planned, kind)))


def _days_between(sooner: int | None, later: int | None) -> int | None:
    return None if sooner is None or later is None else max(0, later // DAY - sooner // DAY)


def _healed_at(context: RulesContext, seconds: int | None) -> int | None:
    return None if seconds is None else context.now + seconds


def _day_or_hour(context: RulesContext, moment: int) -> str:
    """Return the day of a moment to come, with its time if that day is today."""
    describe = format_clock if moment // DAY == context.now // DAY else format_day
    return describe(moment, context.game.calendar)


def _remedy(context: RulesContext, patient: Character, wound: Wound, viewer: Viewer, offered_by: str) -> RemedyView:
    game = context.game
    medic = _best_medic(context, patient, wound, viewer)
    helper = aid.helper_of(context, medic) if medic else None
    kind: RemedyKind = "operation" if remedies.is_operation(game, wound) else "medicine"
    bare = supplied = None
    if medic and not is_secret(context, medic, viewer):
        bare = recoveries.attempt(context, wound, total(remedies.terms(context, wound, medic, with_supply=False)))
        supplied = recoveries.attempt(context, wound, total(remedies.terms(context, wound, medic, with_supply=True)))
    retry_at = wound.remedy_from if (wound.remedy_from or 0) > context.now else None
    grave_at = turns_grave_at(game, patient, wound, context.now)
    fit_at = fit_at_if_cured = wound_days_saved = None
    doctor_is_hidden = patient.care.helper is not None and aid.helper_of(context, patient.care) is None
    if wound.state == "stable" and not doctor_is_hidden:
        supposed, known = as_known(context, patient, viewer)
        present = recoveries_of(supposed, known)
        cured = recoveries.recovery(
            supposed, known, supposed.wound(known, wound.number), cured_at=retry_at or context.now
        )
        fit_at = likely_fit(supposed, known, list(present.values())).at
        fit_at_if_cured = likely_fit(supposed, known, list((present | {wound.number: cured}).values())).at
        wound_days_saved = _days_between(
            _healed_at(context, cured.time_to(EVEN_CHANCE)),
            _healed_at(context, present[wound.number].time_to(EVEN_CHANCE)),
        )
        if grave_at is not None and present[wound.number].healed_by(grave_at - context.now) == 1:
            grave_at = None
    return RemedyView(
        wound=wound.number,
        complication=complication_name(game, wound.complication or "", wound.complication_text),
        grave=wound.complication_grave,
        name=remedy_name(game, wound.complication or "", wound.complication_text),
        kind=kind,
        medic=Medic(helper=medic.helper) if medic and bare is None else medic,
        helper=helper.name if helper else _("an outside doctor") if medic else "",
        chance=bare.cures if bare else None,
        chance_with_supply=supplied.cures if supplied else None,
        botch=(0.0 if wound.complication_grave else bare.botches) if bare else None,
        supplies=_supplies(patient, helper, viewer, kind),
        fit_at=fit_at,
        fit_at_if_cured=fit_at_if_cured,
        days_saved=_days_between(fit_at_if_cured, fit_at),
        wound_days_saved=wound_days_saved,
        obstacle=remedies.why_untreatable(patient, wound, context.now) or "",
        retry_at=retry_at,
        automatic=patient.care.treats,
        grave_at=grave_at,
        retry_day="" if retry_at is None else _day_or_hour(context, retry_at),
        grave_day="" if grave_at is None else _day_or_hour(context, grave_at),
        offered_by=offered_by,
    )


def remedy_views(views: Views, ref: Ref) -> dict[int, RemedyView]:
    """Return the remedy for each complicated wound, by the wound's number. Refuse another player's character."""
    with views.now() as context:
        patient = own_patient(context, ref)
        complicated = [wound for wound in patient.open_wounds if wound.complication and patient.active]
        offers = _offers_to(context, patient) if complicated else {}
        return {
            wound.number: _remedy(context, patient, wound, views.viewer, offers.get(wound.number, ""))
            for wound in complicated
        }

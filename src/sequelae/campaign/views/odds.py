"""The exact odds of a hit, and of each wound taken alone."""

from collections.abc import Iterator

from sequelae.campaign.access.viewer import GM, Viewer
from sequelae.campaign.actions import Hit
from sequelae.campaign.names import Ref
from sequelae.campaign.views.convalescence import as_known, own_patient, stand_in_text, under
from sequelae.campaign.views.odds_wording import by_day_text, days_text, percent
from sequelae.campaign.views.reading import Views
from sequelae.errors import Refused
from sequelae.i18n import _, labelled
from sequelae.rules import aid, recoveries, wounds
from sequelae.rules.context import RulesContext
from sequelae.rules.odds import NINE_IN_TEN, HitOdds, Recovery, supposing
from sequelae.rules.parts.odds import Odds
from sequelae.rules.state import Care, Character, Wound, WoundState
from sequelae.rules.vocabulary import skill_label, wound_number
from sequelae.rules.wording.descriptions import options_text
from sequelae.rules.wording.phrases import joined, with_commas
from sequelae.value import Value, replace


class CareOdds(Value, kw_only=True):
    """The odds of a stable wound under one level of care."""

    level: str
    label: str
    present: bool
    assumes: str
    """The doctor and the conditions; empty at a level that takes no doctor."""
    recovery: Recovery

    @property
    def nine_in_ten(self) -> int | None:
        """Seconds from now by which 9 in 10 have healed; None if fewer ever do."""
        return self.recovery.time_to(NINE_IN_TEN)

    @property
    def cells(self) -> list[str]:
        """The cells of this level's row in a table whose headings are `care_headings()`."""
        recovery = self.recovery
        chances = [percent(recovery.heals) if recovery.heals else _("never"), percent(recovery.kills)]
        days = [days_text(recovery.mean), by_day_text(self.nine_in_ten)]
        return [self.label, *chances, *days, percent(recovery.sequela)]

    @property
    def summary(self) -> str:
        recovery = self.recovery
        kills = _("kills {chance}").format(chance=percent(recovery.kills)) if recovery.kills else ""
        if recovery.mean is None:
            return joined(self.label, _("can never heal"), kills)
        heals = _("heals {chance}, in {days} on average")
        return joined(
            self.label,
            heals.format(chance=percent(recovery.heals), days=days_text(recovery.mean)),
            kills,
            _("sequela {chance}").format(chance=percent(recovery.sequela)) if recovery.sequela else "",
        )


class WoundPrognosis(Value, kw_only=True):
    """The odds of one wound taken alone. There are no figures for the dead."""

    number: int
    state: WoundState
    label: str
    death_next_check: float | None = None
    """The chance that an unstable wound kills at its next check. None for a stable wound."""
    cares: tuple[CareOdds, ...] = ()
    scars: bool = False
    """Whether the wound will leave a scar when it heals, besides any other sequela."""

    @property
    def present(self) -> CareOdds | None:
        return next((care for care in self.cares if care.present), None)

    @property
    def assumptions(self) -> list[str]:
        """The doctor and the conditions: one line, unless they differ from one level of care to another."""
        sharing: dict[str, list[str]] = {}
        for care in self.cares:
            if care.assumes:
                sharing.setdefault(care.assumes, []).append(care.label)
        if len(sharing) == 1:
            sharing = {words: [_("Doctor")] for words in sharing}
        return [labelled(", ".join(labels), words) for words, labels in sharing.items()]

    @property
    def summary(self) -> str:
        if self.death_next_check is not None:
            return _("{risk} risk of death at its next check").format(risk=percent(self.death_next_check))
        return self.present.summary if self.present else ""


class Prognosis(Value):
    """The odds of each of a character's open wounds."""

    name: str
    dead: bool
    wounds: list[WoundPrognosis]
    """The wounds that have not healed, in the order of their numbers."""


class _Supposition(Value):
    """A patient under one level of care. It is worked out once, and serves for all of their wounds."""

    level: str
    label: str
    present: bool
    assumes: str
    context: RulesContext
    patient: Character

    def odds_of(self, wound: Wound) -> CareOdds:
        """Return the odds of one of the patient's stable wounds under this care."""
        recovery = recoveries.recovery(self.context, self.patient, self.context.wound(self.patient, wound.number))
        return CareOdds(
            level=self.level, label=self.label, present=self.present, assumes=self.assumes, recovery=recovery
        )


def hit_odds(views: Views, hit: Hit, wearing: tuple[int, bool] | None = None) -> dict[str, HitOdds]:
    """Return the odds of a hit on each target, by the target's name.

    `wearing` is an armour piece's id and whether to count that piece as worn, to see what difference it makes.
    """
    views.viewer.require_gm()
    with views.now() as context:
        targets, blow = hit.prepare(context)
        return {target.name: context.game.odds.hit(_dressed(target, wearing), blow) for target in targets}


def blow_text(views: Views, hit: Hit) -> str:
    """Return a hit in words, as in `Heavy pistol · firearm 6, ballistic · Ganger · head`."""
    views.viewer.require_gm()
    with views.now() as context:
        blow = hit.prepare(context)[1]
        where = context.game.anatomy.label(blow.location) if blow.location else ""
        by = blow.attacker.name if blow.attacker else ""
        return joined(blow.weapon, context.game.harm.explain_weapon(blow.options), by, where)


def _dressed(target: Character, wearing: tuple[int, bool] | None) -> Character:
    if wearing is None:
        return target
    piece_id, worn = wearing
    return replace(
        target, armour=[replace(piece, worn=worn) if piece.id == piece_id else piece for piece in target.armour]
    )


def prognosis(views: Views, ref: Ref) -> Prognosis:
    """Return the odds of a character's open wounds. Refuse a character whom the viewer does not own."""
    with views.now() as context:
        return prognosis_in(context, own_patient(context, ref), views.viewer)


def prognosis_in(context: RulesContext, character: Character, viewer: Viewer = GM) -> Prognosis:
    context, character = supposing(context, character)
    game = context.game
    found = []
    suppositions: list[_Supposition] = []
    for wound in character.open_wounds:
        severity = game.wounds.outlook(character, wound).severity
        label = f"{wound_number(wound.number)} {with_commas(game.anatomy.label(wound.location), severity)}"
        view = WoundPrognosis(number=wound.number, state=wound.state, label=label)
        if not character.dead and wound.state == "unstable":
            view = replace(view, death_next_check=game.odds.death_next_check(context, character, wound))
        elif not character.dead and not game.odds.cure(character):
            suppositions = suppositions or list(_suppositions(context, game.odds, character, viewer))
            cares = tuple(supposition.odds_of(wound) for supposition in suppositions)
            view = replace(view, cares=cares, scars=wounds.scar_of(game, wound) is not None)
        found.append(view)
    return Prognosis(character.name, character.dead, found)


def _plan(context: RulesContext, odds: Odds, patient: Character, level: str) -> Care:
    """Return the patient's care plan, changed to another level of care.

    If only the new level needs a doctor, the plan uses the most skilled ally, or else a doctor of typical skill.
    """
    game = context.game
    care = patient.care
    if level == care.level:
        return care
    plan = replace(care, level=level, options=dict(care.options))
    if not game.care.allows_doctor(level):
        return Care(level=level, options={key: value for key, value in care.options.items() if key != "skill"})
    keeps_its_doctor = care.has_doctor and care.level in game.care.doctored_levels
    if level in game.care.doctored_levels and not keeps_its_doctor:
        if doctors := aid.allies(aid.skilled(context, game.care.doctor_skill), patient):
            plan.helper = doctors[0].id
        elif odds.stand_in_skill is not None:
            plan.options["skill"] = odds.stand_in_skill
    try:
        game.care.check(context, plan)
    except Refused as refusal:
        # The level needs a better place than the present one, which then no longer counts.
        plan.options.pop(refusal.field or "", None)
    return plan


def _assumed(context: RulesContext, patient: Character, viewer: Viewer) -> str:
    """Return the doctor and the conditions of the patient's care in words, or nothing if there is no doctor."""
    game = context.game
    care = patient.care
    conditions = options_text(game.care.fields, {key: value for key, value in care.options.items() if key != "skill"})
    if not care.has_doctor or game.care.skill is None:  # A house rule can ask for a doctor afterwards.
        return ""
    doctor = aid.helper_of(context, care)
    if doctor and not doctor.able:
        return joined(_("{name}, who cannot tend anyone now").format(name=doctor.name), conditions)
    who = doctor.name if doctor else _("an outside doctor")
    if care.helper is None or (doctor and viewer.owns(doctor)):
        skill = sum(value for key, value in aid.skill_terms(context, care, game.care.doctor_skill) if key != "modifier")
        who += f", {skill_label(game.care.doctor_skill)} {skill}"
    return joined(who, conditions, _("treats complications") if care.treats else "")


def _suppositions(context: RulesContext, odds: Odds, patient: Character, viewer: Viewer) -> Iterator[_Supposition]:
    """Yield the patient as they would be at each level of care."""
    if patient.care.helper is not None and aid.helper_of(context, patient.care) is None:
        return  # The doctor is hidden from this viewer, and the other levels alone would mislead.
    for level, label in context.game.care.levels.items():
        supposed, supposed_patient = under(context, patient, _plan(context, odds, patient, level))
        assumes = _assumed(supposed, supposed_patient, viewer)
        supposed, known = as_known(supposed, supposed_patient, viewer)
        if known is not supposed_patient:
            assumes = joined(assumes, stand_in_text(supposed, known))
        present = level == patient.care.level
        yield _Supposition(level, _(label), present, assumes, supposed, known)

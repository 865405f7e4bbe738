"""The `Game` class of Silicium, which connects its rules to the core."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from sequelae.errors import Refused
from sequelae.i18n import N_, Bilingual, _
from sequelae.rules import aid, possessions, wounds
from sequelae.rules.dice import D6, D100, TestRule
from sequelae.rules.fields import Field, RawValues, Values
from sequelae.rules.game import Game
from sequelae.rules.games import common, heart
from sequelae.rules.games.silicium import criticals, events, fields, hits, rule_names, treatment
from sequelae.rules.games.silicium.combat import SiliciumCombat
from sequelae.rules.games.silicium.events import DelayRolled
from sequelae.rules.games.silicium.fields import DEADLY, BlowOptions, MedicOptions, WoundOptions
from sequelae.rules.games.silicium.odds import SiliciumOdds
from sequelae.rules.games.silicium.tables import Critical, SiliciumContext, Tables
from sequelae.rules.parts.aid import FirstAid
from sequelae.rules.parts.armour import Armour
from sequelae.rules.parts.care import Nursing
from sequelae.rules.parts.harm import Blow, Harm
from sequelae.rules.parts.hazards import Exposures, Falls
from sequelae.rules.parts.sheet import Sheet
from sequelae.rules.parts.surgery import Operation, Surgery
from sequelae.rules.parts.turns import TurnOrder
from sequelae.rules.parts.words import Words
from sequelae.rules.parts.wounds import Outlook, Wounds
from sequelae.rules.state import Care, Character, Exposure, Medic, WoundDetails
from sequelae.rules.terms import Terms, total
from sequelae.rules.timers import timers
from sequelae.rules.wording.phrases import by_location, column_label, joined
from sequelae.text import fold

_MOST_ACTIONS = 20
_MEDIKIT = re.compile(r"\bmedi?[- ]?kits?\W*(?:(?:de )?(?:niveau|niv|level|lvl)\W*)?([1-9][0-9]?)\b")
"""The folded name of an item that is a medikit, such as `medikit 3` or `medikit (niveau 3)`, and its level."""
_COSMETIC_GRAVITY = 2


def _helper_may_be_disturbed(context: SiliciumContext, patient: Character, medic: Medic, at: int) -> bool:
    """Return whether something may happen to the helper earlier in that second, and change the patient's chance."""
    helper = aid.helper_of(context, medic)
    if helper is None or helper.id > patient.id or not helper.active:
        return False
    own_treatment = patient.treatment if helper is patient else None
    return any(timer.at == at and timer.subject is not own_treatment for timer in timers(context.game, helper, at))


class SiliciumWords(Words[Critical, Tables]):
    summary = N_("Cyberpunk: percentile skills, and critical wounds that kill in minutes.")
    purposes = heart.PURPOSES | fields.PURPOSES
    rule_notes = rule_names.NOTES
    rule_names = heart.RULE_NAMES | rule_names.NAMES
    points = N_("Wound points")
    points_unit = (Bilingual("point", "PB"), Bilingual("points", "PB"))
    damage = N_("damage")
    terms = heart.TERMS | fields.TERMS
    experience_advice = N_("The game gives 150 to 500 experience for a game session.")


class SiliciumSheet(Sheet[Critical, Tables]):
    vital_keys = ("endurance", "endurance_bonus", "points")
    test_keys = tuple(fields.PERCENTILES)
    fields = fields.SHEET

    def test_rule(self, chance: int) -> TestRule:
        return TestRule(D100, self.tables.chance(chance), specials=range(0, D100.sides + 1, criticals.SPECIAL_EVERY))


class SiliciumArmour(Armour[Critical, Tables]):
    columns = fields.ARMOUR_COLUMNS


class SiliciumHarm(Harm[Critical, Tables]):
    types = common.DAMAGE_TYPES
    sources = common.SOURCES
    roll_purposes = ("location", "damage", "confirm")
    weapon_fields = fields.WEAPON
    attack_fields = fields.ATTACK

    def hit(self, context: SiliciumContext, target: Character, blow: Blow) -> None:
        hits.attack(context, target, blow)

    def explain_hit(self, target: Character, blow: Blow) -> list[str]:
        formulas = {}
        for location in [blow.location] if blow.location else self.game.anatomy.body(target).locations:
            impact = hits.attack_impact(self.game, target, blow, location)
            span = f"{impact.loss([1])}-{impact.loss([D6.sides])}"
            formulas[location] = f"{impact.formula([], self.game, {})} = {span}"
        chance = self.tables.chance(hits.attack_chance(self.game, blow))
        six = _("a 6 adds a die on {chance} or less").format(chance=chance)
        return [*by_location(self.game, target, formulas), joined(six, _("stunning") if impact.stunning else "")]

    def applicable(self, among: Iterable[Field], weapon: RawValues, *, rolled: bool) -> list[Field]:
        options = BlowOptions.of(weapon)
        attack = self.tables.attacks.get(options.with_)
        to_hit = {item.key: item for item in (fields.MELEE if options.is_close else fields.SHOOTING)}
        applies = {item.key: item.key in to_hit for item in fields.TO_HIT} | {
            "burst": options.with_ in fields.BURST_ATTACKS,
            "source": options.is_close,
            "stun": not (attack and attack.stunning),
            "ammo": options.with_ != "unarmed",
        }
        return [to_hit.get(item.key, item) for item in among if applies.get(item.key, True)]

    def is_used_up(self, weapon: Mapping[str, object]) -> bool:
        return weapon.get("with") in ("grenade", "phosphorus", "thrown")

    def is_part_of_the_body(self, weapon: Mapping[str, object]) -> bool:
        return weapon.get("with") == "unarmed" or super().is_part_of_the_body(weapon)

    def explain_weapon(self, options: Values) -> str:
        weapon = BlowOptions.of(options)
        attack = self.tables.attacks[weapon.with_]
        effect = _("stunning") if weapon.stun or attack.stunning else column_label(attack.armour, self.game)
        return f"{_(fields.ATTACKS[weapon.with_])} {weapon.damage}, {effect}"


class SiliciumFalls(Falls[Critical, Tables]):
    def resolve(self, context: SiliciumContext, target: Character, metres: int, location: str | None) -> None:
        hits.fall(context, target, metres, location)


class SiliciumExposures(Exposures[Critical, Tables]):
    def strike(self, context: SiliciumContext, target: Character, exposure: Exposure) -> None:
        hits.strike(context, target, exposure)


class SiliciumWounds(Wounds[Critical, Tables]):
    looks = common.LOOKS

    def fields(self) -> tuple[Field, ...]:
        return fields.WOUND

    def values(self, wound: Critical) -> dict[str, int | str | None]:
        gravity = wound.gravity or wound.worst_gravity
        return {"gravity": gravity, "worst_gravity": wound.worst_gravity if wound.worst_gravity > gravity else None}

    def facts(self, wound: Critical) -> dict[str, object]:
        return {"gravity": wound.gravity, "worst_gravity": wound.worst_gravity}

    def penalty(self, wound: Critical) -> int:
        return self.tables.row(wound.gravity).penalty

    def urgency(self, wound: Critical) -> int:
        return wound.gravity

    def worst_severity(self, wound: Critical) -> str:
        return _("gravity {gravity}").format(gravity=wound.worst_gravity)

    def outlook(self, character: Character, wound: Critical) -> Outlook:
        if wound.state == "healed":
            return Outlook(self.worst_severity(wound))
        severity = _("gravity {gravity}").format(gravity=wound.gravity)
        if wound.state == "unstable":
            return Outlook(severity, "" if character.treatment else _("check"))
        doomed = character.care.level == "none" and wound.gravity > 1
        if doomed and not self.tables.healing.untreated_never_worsens:
            return Outlook(severity, _("healing roll"), warning=_("without a doctor this wound usually kills in time"))
        return Outlook(severity, _("healing roll"))

    def enter(self, context: SiliciumContext, character: Character, common: WoundDetails, options: Values) -> Critical:
        given = WoundOptions.of(options)
        wound = criticals.add(context, character, given.gravity, **common)
        self._set_worst(wound, given.worst_gravity)
        if wound.state == "unstable" and wound.gravity < DEADLY:
            self._start_checks(context, character, wound)
        if wound.state != "healed":
            criticals.kills(context, character, wound)
        else:
            wound.gravity = 0
        return wound

    def amend(
        self, context: SiliciumContext, character: Character, wound: Critical, state: str, options: Mapping[str, object]
    ) -> None:
        given = WoundOptions.of(options)
        new_row = wound.state != state or wound.gravity != given.gravity
        wound.gravity = wound.worst_gravity = given.gravity
        self._set_worst(wound, given.worst_gravity)
        if state != "unstable":
            wound.paused_with = None
        if state == "healed":
            wound.gravity = 0
        elif not criticals.kills(context, character, wound) and state == "unstable" and new_row:
            self._start_checks(context, character, wound)

    def _set_worst(self, wound: Critical, worst_gravity: int) -> None:
        wound.worst_gravity = max(wound.gravity, worst_gravity)
        wound.grade = self.tables.grade(wound.gravity)
        wound.worst_grade = self.tables.grade(wound.worst_gravity)

    def _start_checks(self, context: SiliciumContext, character: Character, wound: Critical) -> None:
        roll = criticals.roll_delay(context, character, wound)
        context.record(DelayRolled(wound.delay), character, wound, rolls=[roll], rule="gravity")

    def resurrect(self, context: SiliciumContext, character: Character) -> None:
        for wound in self.of(character):
            if mortal := wound.state != "healed" and wound.gravity >= DEADLY:
                criticals.set_gravity(context, wound, DEADLY - 1)
            if wound.state == "unstable":
                self._start_checks(context, character, wound)
            elif wound.state == "stable" and mortal:
                wound.risk = self.base_risk(wound) if wound.risk is None else wound.risk
                wounds.start_period(context, character, wound)

    def base_risk(self, wound: Critical) -> int:
        return self.tables.row(wound.worst_gravity).risk

    def healing_period(self, character: Character, wound: Critical) -> int:
        endurance = character.attributes["endurance"]
        return treatment.healing_period(self.tables, endurance, character.care.level, wound.gravity)

    def resolve(self, context: SiliciumContext, character: Character, wound: Critical) -> None:
        if wound.state == "stable":
            treatment.healing_roll(context, character, wound)
        elif character.treatment:
            criticals.paused_check(context, character, wound)
        else:
            criticals.check(context, character, wound)

    def danger(self, context: SiliciumContext, character: Character, at: int) -> str | None:
        if self._strikes_can_kill(character, at):
            return _("the next strike could be mortal")
        treating = character.treatment
        if treating and treating.ends_at == at:
            terms = treatment.aid_terms(context, self.numbered(character, treating.wound), treating)
            struck = any(exposure.due_at == at for exposure in character.exposures)
            if struck or self._can_fail(terms) or _helper_may_be_disturbed(context, character, treating, at):
                return _("first aid ends, and a failure calls for a check")
        for wound in self.of(character):
            names = {
                "number": wound.number,
                "location": self.game.anatomy.label(wound.location),
                "gravity": wound.gravity,
            }
            if wound.due_at != at:
                continue
            if wound.state == "unstable" and not treating:
                return _("check of wound #{number} ({location}), gravity {gravity}").format(**names)
            at_the_edge = wound.state == "stable" and wound.gravity == DEADLY - 1
            if at_the_edge and self._healing_can_worsen(context, character, wound, at):
                return _("healing roll of wound #{number} ({location}), gravity {gravity}").format(**names)
        return None

    def _healing_can_worsen(self, context: SiliciumContext, patient: Character, wound: Critical, at: int) -> bool:
        if _helper_may_be_disturbed(context, patient, patient.care, at):
            return True
        return treatment.can_worsen(context, patient) and self._can_fail(
            treatment.healing_terms(context, patient, wound)
        )

    def _can_fail(self, terms: Terms) -> bool:
        return self.tables.chance(total(terms)) < D100.sides

    def _strikes_can_kill(self, character: Character, at: int) -> bool:
        points = character.points
        for exposure in character.exposures:
            if exposure.due_at == at:
                impact = hits.exposure_impact(self.game, character, exposure)
                loss = impact.loss([D6.sides])
                gravity = hits.gravity_of(self.game, loss, points, exposure.location)
                wound = hits.exposure_wound(self.game, character, exposure)
                flesh = not self.game.anatomy.is_artificial(character, exposure.location)
                if flesh and gravity and (wound.gravity + 1 if wound else gravity) >= DEADLY:
                    return True
                points = max(0, points - loss)
                if loss:
                    character = possessions.with_wear(self.game, character, impact.location, impact.protection.column)
        return False


class SiliciumFirstAid(FirstAid[Critical, Tables]):
    skill = "first_aid"
    fields = fields.AID

    def from_item(self, name: str) -> Values:
        found = _MEDIKIT.search(fold(name))
        return {"medikit": int(found[1])} if found else {}

    def lent_skill(self, options: Values) -> Terms:
        level = MedicOptions.of(options).medikit
        return [] if level is None else [("medikit", level * self.tables.aid.medikit_step)]

    def give(self, context: SiliciumContext, patient: Character, wound: Critical, medic: Medic) -> None:
        treatment.start_aid(context, patient, wound, medic)

    def terms(self, context: SiliciumContext, wound: Critical, medic: Medic) -> Terms:
        return treatment.aid_terms(context, wound, medic)

    def end_treatment(self, context: SiliciumContext, patient: Character) -> None:
        if patient.treatment:
            treatment.end_aid(context, patient, patient.treatment)

    def resume(self, context: SiliciumContext, patient: Character) -> None:
        treatment.resume(context, patient)


class SiliciumNursing(Nursing[Critical, Tables]):
    levels = fields.CARE_LEVELS
    doctored_levels = ("normal", "intensive")
    skill = "medicine"
    fields = fields.CARE

    def recovery(self, character: Character) -> int:
        return self.tables.recovery[character.care.level]

    def place_terms(self, context: SiliciumContext, medic: Medic) -> Terms:
        return treatment.place_terms(context, medic)

    def check(self, context: SiliciumContext, care: Care) -> None:
        if care.level == "intensive" and MedicOptions.of(care.options).equipment in ("none", "kit"):
            message = _("Intensive care needs more than a kit: a light facility, a hospital or a clinic.")
            raise Refused(message, field="equipment")


class SiliciumSurgery(Surgery[Critical, Tables]):
    about = fields.SURGERY_ABOUT
    fields = fields.SURGERY

    def suggested(self, sequela: str, *, has_effects: bool) -> Values:
        """Suggest a slight operation for a mere scar, a critical one for the worst sequelae, or else a severe one."""
        entry = self.tables.sequelae.get(sequela)
        if self.game.anatomy.takes_limb(sequela) or (has_effects and entry and entry.min_grade == "critical"):
            return {"gravity": self.tables.grades.critical}
        return {"gravity": self.tables.grades.severe if has_effects else _COSMETIC_GRAVITY}

    def terms(self, context: SiliciumContext, medic: Medic) -> Terms:
        return treatment.surgery_terms(context, medic)

    def operate(self, context: SiliciumContext, patient: Character, operation: Operation, medic: Medic) -> None:
        treatment.operate(context, patient, operation, medic)


class SiliciumTurnOrder(TurnOrder[Critical, Tables]):
    def initiatives(self, character: Character) -> list[int]:
        first = self.game.sheet.value(character, "i") or 0
        step = self.tables.turns.initiative_per_action
        actions = min(max(1, self.game.sheet.value(character, "actions") or 1), _MOST_ACTIONS)
        return [first - action * step for action in range(actions)]


class Silicium(Game[Critical, Tables]):
    id = "silicium"
    title = "L'Age du Silicium"
    address = "agarwaen.net/silicium"
    folder = Path(__file__).parent
    tables_type = Tables
    wound_type = Critical
    event_types = (*events.EVENT_TYPES, *heart.EVENT_TYPES)
    parts = (
        SiliciumWords,
        SiliciumSheet,
        SiliciumArmour,
        SiliciumHarm,
        SiliciumFalls,
        SiliciumExposures,
        SiliciumWounds,
        SiliciumFirstAid,
        SiliciumNursing,
        SiliciumSurgery,
        SiliciumTurnOrder,
        heart.StoppedHeart,
    )
    combat = SiliciumCombat()
    odds = SiliciumOdds()

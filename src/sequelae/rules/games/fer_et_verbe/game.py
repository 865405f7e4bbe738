"""The `Game` class of Fer et Verbe, which connects its rules to the core."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from sequelae.i18n import N_, Bilingual, _, format_decimal
from sequelae.rules import tracks, wounds
from sequelae.rules.clock import DAY, format_every
from sequelae.rules.dice import Die, TestRule
from sequelae.rules.fields import ChoiceField, Field, RawValues, Values, is_given
from sequelae.rules.game import Game
from sequelae.rules.games import common, heart
from sequelae.rules.games.common import SOURCE_TYPES
from sequelae.rules.games.fer_et_verbe import bleeding, events, fields, hits, rule_names, sheet
from sequelae.rules.games.fer_et_verbe.combat import FerEtVerbeCombat
from sequelae.rules.games.fer_et_verbe.fields import BlowOptions, WoundOptions
from sequelae.rules.games.fer_et_verbe.odds import FerEtVerbeOdds
from sequelae.rules.games.fer_et_verbe.tables import FerEtVerbeContext, Injury, Tables
from sequelae.rules.parts.aid import FirstAid
from sequelae.rules.parts.armour import Armour
from sequelae.rules.parts.care import Nursing
from sequelae.rules.parts.harm import Blow, Harm
from sequelae.rules.parts.hazards import Effort, Exposures, Falls
from sequelae.rules.parts.sheet import Sheet
from sequelae.rules.parts.turns import TurnOrder
from sequelae.rules.parts.words import Words
from sequelae.rules.parts.wounds import Outlook, Wounds
from sequelae.rules.state import Character, Exposure, Medic, WoundDetails
from sequelae.rules.terms import Terms
from sequelae.rules.vocabulary import GRADES, grade_label, grade_rank
from sequelae.rules.wording.phrases import by_location, counted_points


class FerEtVerbeWords(Words[Injury, Tables]):
    summary = N_("Fantasy: every blow is a graded wound, which takes weeks to heal.")
    purposes = heart.PURPOSES | fields.PURPOSES
    rule_notes = rule_names.NOTES
    rule_names = heart.RULE_NAMES | rule_names.NAMES
    points = N_("Vitality points")
    points_unit = (Bilingual("point", "PV"), Bilingual("points", "PV"))
    terms = heart.TERMS | fields.TERMS


class FerEtVerbeSheet(Sheet[Injury, Tables]):
    vital_keys = ("re", "sa", "vo", "points", "vigour", "recovery")
    test_keys = tuple(fields.CHARACTERISTICS)
    dies_without_points = True
    fields = fields.SHEET

    def base_value(self, character: Character, key: str) -> int | None:
        written = super().base_value(character, key)
        return sheet.derived(self.game, character, key) if written is None else written

    def test_rule(self, chance: int) -> TestRule:
        return TestRule(Die.parse(self.tables.tests.dice), max(chance, self.tables.tests.always_succeeds))


class FerEtVerbeArmour(Armour[Injury, Tables]):
    columns = fields.ARMOUR_COLUMNS
    extras = fields.ARMOUR_EXTRAS


class FerEtVerbeHarm(Harm[Injury, Tables]):
    types = common.DAMAGE_TYPES
    sources = common.SOURCES
    weapon_fields = fields.WEAPON
    attack_fields = fields.ATTACK

    def hit(self, context: FerEtVerbeContext, target: Character, blow: Blow) -> None:
        hits.attack(context, target, blow)

    def explain_hit(self, target: Character, blow: Blow) -> list[str]:
        locations = [blow.location] if blow.location else self.game.anatomy.body(target).locations
        impacts = hits.blow_impacts(self.game, target, blow, locations)
        formulas = {location: impact.formula(self.game, {}) for location, impact in impacts.items()}
        raw, working = hits.raw_damage(self.game, blow)
        return [*([working.formula(raw)] if working else []), *by_location(self.game, target, formulas)]

    def applicable(self, among: Iterable[Field], weapon: RawValues, *, rolled: bool) -> list[Field]:
        options = BlowOptions.of(weapon)
        damage_type = options.type or SOURCE_TYPES.get(options.source or "")
        is_element = damage_type in fields.ARMOUR_EXTRAS
        is_raw = is_given(options.damage)
        # Fire, acid, cold and electricity are dealt by a blow only if a weapon's fixed part carries them.
        is_worked_out = not is_raw and (is_given(options.fixed) or not is_element)
        is_blow = is_worked_out or not is_element
        is_unarmed = is_blow and options.unarmed
        is_close = is_unarmed or not options.ranged
        applies = {
            "fixed": not is_raw,
            "variable": is_worked_out,
            "margin": is_worked_out,
            "power": is_worked_out,
            "blow": is_worked_out or (rolled and is_blow and is_close),  # A parry only softens a powerful blow.
            "charge": is_blow and is_close,
            "sever": damage_type in self.types and self.types[damage_type].severs,
            "source": is_blow and is_close,
            "unarmed": is_blow and is_close,
            "ranged": not is_unarmed and (rolled or is_blow),
            "uses": rolled,
            "ammo": not is_unarmed,
        }
        return [item for item in among if applies.get(item.key, True)]

    def is_part_of_the_body(self, weapon: Mapping[str, object]) -> bool:
        return bool(weapon.get("unarmed")) or super().is_part_of_the_body(weapon)

    def explain_weapon(self, options: Values) -> str:
        weapon = BlowOptions.of(options)
        harm = f"{weapon.fixed or 0}({format_decimal(weapon.variable)})" if weapon.damage is None else weapon.damage
        return f"{self.type_label(hits.damage_type_of(weapon))} {harm}"


class FerEtVerbeFalls(Falls[Injury, Tables]):
    def resolve(self, context: FerEtVerbeContext, target: Character, metres: int, location: str | None) -> None:
        hits.fall(context, target, metres, location)


class FerEtVerbeExposures(Exposures[Injury, Tables]):
    def strike(self, context: FerEtVerbeContext, target: Character, exposure: Exposure) -> None:
        hits.strike(context, target, exposure)

    def ended(self, context: FerEtVerbeContext, character: Character, exposure: Exposure) -> None:
        if exposure.wound and (wound := self.game.wounds.numbered(character, exposure.wound)).exposed:
            wound.exposed = False
            bleeding.start_loss(context, wound)


class FerEtVerbeWounds(Wounds[Injury, Tables]):
    looks = common.LOOKS

    def fields(self) -> tuple[Field, ...]:
        # A minor wound leaves no record.
        choices = {grade: GRADES[grade] for grade in self.tables.ladder()[1:]}
        return (ChoiceField("grade", N_("Grade"), required=True, choices=choices),)

    def facts(self, wound: Injury) -> dict[str, object]:
        return {"loss_level": wound.level if wound.state == "unstable" else None}

    def penalty(self, wound: Injury) -> int:
        return self.tables.grades[wound.grade].penalty

    def urgency(self, wound: Injury) -> int:
        return grade_rank(wound.grade)

    def outlook(self, character: Character, wound: Injury) -> Outlook:
        severity = grade_label(wound.grade)
        if wound.state != "unstable" or wound.exposed:
            return Outlook(severity, _("heals") if wound.state == "stable" else "")
        if not (loss := bleeding.coming_loss(self.tables, character, wound)):
            return Outlook(severity, _("settles"))
        bleeds = wound.type in self.game.armour.columns and not bleeding.is_only_pain(wound)
        form = _("bleeds {points} {every}") if bleeds else _("loses {points} {every}")
        every = format_every(self.tables.grades[wound.level].loss_seconds)
        rate = form.format(points=counted_points(loss, self.game), every=every)
        if wound.aid_failed:
            rate += ", " + _("aid must wait")
        stuck = not bleeding.is_rested(character, wound) and wound.level != "light"
        return Outlook(severity, _("loss"), rate, _("it cannot ease without rest") if stuck else "")

    def enter(self, context: FerEtVerbeContext, character: Character, common: WoundDetails, options: Values) -> Injury:
        wound = bleeding.add(context, character, WoundOptions.of(options).grade, **common)
        if wound.state == "unstable":
            bleeding.start_loss(context, wound)
        return wound

    def amend(
        self, context: FerEtVerbeContext, character: Character, wound: Injury, state: str, options: Mapping[str, object]
    ) -> None:
        grade = WoundOptions.of(options).grade
        changed = wound.state != state or wound.grade != grade
        wound.grade = wound.worst_grade = grade
        if wound.state == "healed":
            wound.served = (0, 1)
        if state != "unstable":
            wound.exposed = wound.aid_failed = wound.strained = False
            if (wound.state, state) == ("unstable", "stable"):
                wounds.start_period(context, character, wound, wound.share_served)
        elif wound.exposed:
            wound.level = wound.grade
        elif changed:
            bleeding.reopen(context, wound)

    def resurrect(self, context: FerEtVerbeContext, character: Character) -> None:
        tracks.set_to(self.game, character, tracks.POINTS, max(1, character.points))
        for wound in self.of(character, "unstable"):
            wound.exposed = False
            bleeding.start_loss(context, wound)

    def leave_stump(self, context: FerEtVerbeContext, patient: Character, location: str) -> None:
        if (grade := self.tables.thresholds.stump) != "minor":
            wound = bleeding.add(context, patient, grade, location=location, type="slashing", dealt_by="surgery")
            wounds.stabilise(context, patient, wound, self.base_risk(wound))

    def base_risk(self, wound: Injury) -> int | None:
        return self.tables.grades[wound.grade].risk

    def healing_period(self, character: Character, wound: Injury) -> int:
        return max(1, self.tables.grades[wound.grade].days * DAY)

    def resolve(self, context: FerEtVerbeContext, character: Character, wound: Injury) -> None:
        if wound.state == "stable":
            wounds.heal(context, character, wound)
        else:
            bleeding.regular_loss(context, character, wound)

    def danger(self, context: FerEtVerbeContext, character: Character, at: int) -> str | None:
        strikes, struck = hits.rehearse_strikes(context, character, at)
        if any(hits.crushes_to_death(self.game, impact) for impact in strikes):
            return _("the next strike crushes to death")
        due = [wound for wound in self.of(character, "unstable") if wound.due_at == at]
        loss = sum(impact.cost for impact in strikes)
        loss += sum(bleeding.coming_loss(self.tables, struck, wound) for wound in due)
        if loss and loss >= character.points:
            return _("the next loss is {loss}, with only {points} left").format(
                loss=counted_points(loss, self.game), points=character.points
            )
        return None


class FerEtVerbeFirstAid(FirstAid[Injury, Tables]):
    skill = "surgery"
    fields = fields.AID

    def give(self, context: FerEtVerbeContext, patient: Character, wound: Injury, medic: Medic) -> None:
        bleeding.give_aid(context, patient, wound, medic)

    def terms(self, context: FerEtVerbeContext, wound: Injury, medic: Medic) -> Terms:
        return bleeding.aid_terms(context, wound, medic)

    def untreatable(self, patient: Character, wound: Injury) -> str | None:
        names = {"name": patient.name, "number": wound.number}
        if wound.exposed:
            return _("Wound #{number} of {name} is still being made: end its cause first.").format(**names)
        if wound.aid_failed:
            return _("Aid has failed on wound #{number} of {name}: try again after its next loss.").format(**names)
        return None


class FerEtVerbeNursing(Nursing[Injury, Tables]):
    levels = fields.CARE_LEVELS
    skill = "surgery"
    fields = fields.AID

    def recovery(self, character: Character) -> int:
        return sheet.number(self.game, character, "recovery") if bleeding.is_resting(character) else 0


class FerEtVerbeEffort(Effort[Injury, Tables]):
    def apply(self, context: FerEtVerbeContext, character: Character) -> None:
        bleeding.effort(context, character)


class FerEtVerbeTurnOrder(TurnOrder[Injury, Tables]):
    """Characters act in the order in which they were added, unless the GM moves them."""


class FerEtVerbe(Game[Injury, Tables]):
    id = "fer-et-verbe"
    title = "Par le Fer et par le Verbe"
    address = "parleferetparleverbe.free.fr/Rules"
    folder = Path(__file__).parent
    tables_type = Tables
    wound_type = Injury
    event_types = (*events.EVENT_TYPES, *heart.EVENT_TYPES)
    parts = (
        FerEtVerbeWords,
        FerEtVerbeSheet,
        FerEtVerbeArmour,
        FerEtVerbeHarm,
        FerEtVerbeFalls,
        FerEtVerbeExposures,
        FerEtVerbeWounds,
        FerEtVerbeFirstAid,
        FerEtVerbeNursing,
        FerEtVerbeEffort,
        heart.StoppedHeart,
        FerEtVerbeTurnOrder,
    )
    combat = FerEtVerbeCombat()
    odds = FerEtVerbeOdds()

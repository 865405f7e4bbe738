"""Silicium's operations."""

from sequelae.rules import aid, wounds
from sequelae.rules.fields import Values
from sequelae.rules.games.silicium import criticals, fields, treatment
from sequelae.rules.games.silicium.events import ConvalescenceBegan, Operated
from sequelae.rules.games.silicium.fields import DEADLY, MedicOptions
from sequelae.rules.games.silicium.tables import Critical, SiliciumContext, Tables
from sequelae.rules.parts.surgery import Operation, Surgery
from sequelae.rules.state import Character, Medic
from sequelae.rules.terms import Terms, total
from sequelae.rules.wording.looks import Looks

_COSMETIC_GRAVITY = 2


def surgery_terms(context: SiliciumContext, medic: Medic) -> Terms:
    rules = context.game.tables.surgery
    options = MedicOptions.of(medic.options)
    terms = [*aid.skill_terms(context, medic, "medicine"), ("operation", rules.per_gravity * options.gravity)]
    return terms + treatment.place_terms(context, medic) + ([("alone", rules.alone)] if options.alone else [])


class SiliciumSurgery(Surgery[Critical, Tables]):
    """An operation is a test of medicine. A success leaves a wound to heal, and a botch leaves an unstable one."""

    about = fields.SURGERY_ABOUT
    fields = fields.SURGERY

    def suggested(self, sequela: str, *, has_effects: bool) -> Values:
        """Suggest a slight operation for a mere scar, a critical one for the worst sequelae, or else a severe one."""
        entry = self.tables.sequelae.get(sequela)
        if self.game.anatomy.takes_limb(sequela) or (has_effects and entry and entry.min_grade == "critical"):
            return {"gravity": self.tables.grades.critical}
        return {"gravity": self.tables.grades.severe if has_effects else _COSMETIC_GRAVITY}

    def terms(self, context: SiliciumContext, medic: Medic) -> Terms:
        return surgery_terms(context, medic)

    def operate(self, context: SiliciumContext, patient: Character, operation: Operation, medic: Medic) -> None:
        terms = surgery_terms(context, medic)
        gravity = MedicOptions.of(medic.options).gravity
        test = context.test(patient, "surgery", total(terms), by=aid.helper_of(context, medic))
        event = Operated(
            gravity,
            operation.aim,
            location=operation.location,
            sequela=operation.sequela,
            terms=terms,
            success=test.success,
            special=test.special,
        )
        context.record(event, patient, by=aid.helper_of(context, medic), rolls=[test.roll], rule="surgery")
        location = operation.location
        if test.success:
            operation.succeed()
            rule = "rule.longest_convalescence" if gravity - test.special >= DEADLY else "surgery"
            if gravity := min(DEADLY - 1, gravity - test.special):
                wound = criticals.add(context, patient, gravity, location=location, type="slashing", dealt_by="surgery")
                context.record(ConvalescenceBegan(gravity, Looks.of(wound)), patient, wound, rule=rule)
                wounds.stabilise(context, patient, wound, context.game.wounds.base_risk(wound))
        elif test.special:
            wound = criticals.add(
                context, patient, gravity, location=location, type="slashing", dealt_by="botched-surgery"
            )
            criticals.suffer(context, patient, wound)

"""First aid, care, waking and surgery."""

import msgspec

from sequelae.campaign.actions.base import Action, Number, Raw
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import aid, scheduler, vitals, wounds
from sequelae.rules.events.care import CarePlanned
from sequelae.rules.fields import ChoiceField, NumberField
from sequelae.rules.game import Game, Terms
from sequelae.rules.state import Care, Character, Medic, Sequela, Wound

WOUND_NUMBER = NumberField("wound", N_("Wound"), minimum=1)
SEQUELA_NUMBER = NumberField("sequela", N_("Sequela"), required=True, minimum=1)


def named_wound(context: CampaignContext, character: Character, number: Number) -> Wound:
    return context.wound(character, WOUND_NUMBER.require(context.number(WOUND_NUMBER, character, number)))


def named_sequela(context: CampaignContext, character: Character, number: Number) -> Sequela:
    return wounds.sequela_numbered(character, SEQUELA_NUMBER.require(context.number(SEQUELA_NUMBER, character, number)))


def care_level_field(game: Game) -> ChoiceField:
    return ChoiceField("level", N_("Care"), required=True, choices=game.care_levels)


class GiveAid(Action):
    """Treat an unstable wound or, if the heart has stopped, try to revive."""

    kind = "aid"
    character: Ref
    by: Ref | None = None
    options: Raw = msgspec.field(default_factory=dict)
    wound: Number | None = None
    wait: bool = False
    """Also advance to the end of the treatment, whatever the danger."""

    def arguments(self, context: CampaignContext) -> tuple[Character, int | None, Medic]:
        medic = context.medic(self.by, lambda game: game.aid_fields, self.options)
        patient = context.active(self.character)
        return patient, context.number(WOUND_NUMBER, patient, self.wound), medic

    def terms(self, context: CampaignContext) -> Terms:
        return aid.chance_terms(context, *self.arguments(context))

    def apply(self, context: CampaignContext) -> None:
        patient, number, medic = self.arguments(context)
        earlier = patient.treatment
        aid.give(context, patient, number, medic)
        if self.wait and patient.treatment and patient.treatment is not earlier:
            scheduler.advance(context, patient.treatment.ends_at)


class StopAid(Action):
    kind = "stop-aid"
    character: Ref

    def apply(self, context: CampaignContext) -> None:
        patient = context.active(self.character)
        if not patient.treatment:
            raise Refused(_("{name} is not being treated.").format(name=patient.name), field="name")
        vitals.stop_treatment(context, patient)


class SetCare(Action):
    """Replace a character's whole care plan."""

    kind = "care"
    character: Ref
    level: str
    by: Ref | None = None
    options: Raw = msgspec.field(default_factory=dict)

    def apply(self, context: CampaignContext) -> None:
        game, patient = context.game, context.active(self.character)
        level = care_level_field(game).require(self.level)
        care = Care(level=level, **vars(context.medic(self.by, lambda game: game.care_fields, self.options)))
        doctor = aid.helper_of(context, care)
        if level in game.doctored_levels and game.care_skill:
            if doctor:
                vitals.require_active(doctor, "by")
            aid.check_skill(context, care, game.care_skill)
        elif doctor or "skill" in care.options:
            message = _("“{level}” takes no doctor and no skill.")
            raise Refused(message.format(level=_(game.care_levels[level])), field="by" if doctor else "skill")
        game.check_care(context, care)
        patient.care = care
        context.record(CarePlanned(level, care.options), patient, by=doctor)


class Wake(Action):
    kind = "wake"
    character: Ref

    def apply(self, context: CampaignContext) -> None:
        character = context.active(self.character)
        if character.status == "conscious":
            raise Refused(_("{name} is already conscious.").format(name=character.name), field="name")
        vitals.wake(context, character, by_gm=True)

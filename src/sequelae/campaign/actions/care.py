"""First aid, care plans and waking."""

from typing import Annotated

import msgspec

from sequelae.campaign.actions.base import Action, Number, Proposal
from sequelae.campaign.actions.inputs import HELPER, Argument, GameOptions, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, PaletteEntry, Topic
from sequelae.campaign.actions.proposing import checked_options, unless_unskilled
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _, labelled
from sequelae.rules import aid, scheduler, vitals, wounds
from sequelae.rules.events.care import CarePlanned
from sequelae.rules.fields import ChoiceField, FlagField, NumberField, RawValues
from sequelae.rules.game import Game, Terms
from sequelae.rules.state import Care, Character, Medic, Sequela, Wound
from sequelae.rules.wording.descriptions import options_text
from sequelae.rules.wording.phrases import joined

WOUND_NUMBER = NumberField("wound", N_("Wound"), minimum=1)
SEQUELA_NUMBER = NumberField(
    "sequela", N_("Sequela"), required=True, minimum=1, help=N_("The sequela's number on the sheet.")
)


def named_wound(context: CampaignContext, character: Character, number: Number) -> Wound:
    """Return the wound that an action names by its number."""
    return context.wound(character, WOUND_NUMBER.require(context.number(WOUND_NUMBER, character, number)))


def named_sequela(context: CampaignContext, character: Character, number: Number) -> Sequela:
    """Return the sequela that an action names by its number."""
    return wounds.sequela_numbered(character, SEQUELA_NUMBER.require(context.number(SEQUELA_NUMBER, character, number)))


def care_level_field(game: Game) -> ChoiceField:
    """Return the field that chooses one of the game's levels of care."""
    return ChoiceField("level", N_("Care"), required=True, choices=game.care_levels)


_WAIT = FlagField("wait", N_("Wait"), help=N_("Also advance to the end of the treatment, whatever the danger."))
_LEVEL = Argument(
    lambda game, subject: care_level_field(game), N_("One of the game's levels of care, like normal or rest.")
)


class GiveAid(Action):
    """Treat an unstable wound or, if the heart has stopped, try to revive the patient."""

    kind = "aid"
    command = CommandLine("aid", Topic.CARE, N_("Treat an unstable wound, or restart a stopped heart."))
    players = "by request"

    character: Annotated[Ref, Subject()]
    by: Annotated[Ref | None, HELPER] = None
    options: Annotated[RawValues, GameOptions(lambda game: game.aid_fields)] = msgspec.field(default_factory=dict)
    wound: Annotated[Number | None, Option(WOUND_NUMBER, N_("Which wound; by default the most urgent."))] = None
    wait: Annotated[bool, Option(_WAIT)] = False

    def arguments(self, context: CampaignContext) -> tuple[Character, int | None, Medic]:
        """Return the patient, the number of the wound if one is named, and the medic."""
        medic = context.medic(self.by, lambda game: game.aid_fields, self.options)
        patient = context.active(self.character)
        return patient, context.number(WOUND_NUMBER, patient, self.wound), medic

    def terms(self, context: CampaignContext) -> Terms:
        """Return the terms whose sum is the chance of success."""
        return aid.chance_terms(context, *self.arguments(context))

    def apply(self, context: CampaignContext) -> None:
        patient, number, medic = self.arguments(context)
        earlier = patient.treatment
        aid.give(context, patient, number, medic)
        if self.wait and patient.treatment and patient.treatment is not earlier:
            scheduler.advance(context, patient.treatment.ends_at)

    def propose(self, context: CampaignContext) -> Proposal:
        """Check a player's request for first aid. The helper must be their own character, but anyone may be treated."""
        patient = context.active(self.character)
        helper = context.any_own_character() if self.by is None else context.own_character(self.by, able=True)
        options = checked_options(context.game, self.player_options(context.game), self.options)
        if patient.npc:  # The players do not know an NPC's wounds.
            return Proposal(helper, GiveAid(patient.id, helper.id, options))
        action = GiveAid(patient.id, helper.id, options, WOUND_NUMBER.parse(self.wound))
        with unless_unskilled():
            return Proposal(helper, action, action.terms(context))
        return Proposal(helper, action)

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        game = context.game
        patient = context.seen_character(self.character)
        treated = (wound for wound in (patient.open_wounds if patient else ()) if wound.number == self.wound)
        location = next((game.location_label(wound.location) for wound in treated), "")
        summary = _("{name} gives aid to {patient}").format(
            name=context.seen_name(proposer), patient=context.seen_name(self.character)
        )
        return summary, joined(location, options_text(self.player_options(game), self.options))


class StopAid(Action):
    """Break off the treatment that a character is receiving."""

    kind = "stop-aid"
    command = CommandLine("stop-aid", Topic.CARE, N_("Break off the treatment that a character is receiving."))

    character: Annotated[Ref, Subject()]

    def apply(self, context: CampaignContext) -> None:
        patient = context.active(self.character)
        if not patient.treatment:
            raise Refused(_("{name} is not being treated.").format(name=patient.name), field="name")
        vitals.stop_treatment(context, patient)


class SetCare(Action):
    """Replace a character's whole care plan."""

    kind = "care"
    command = CommandLine("care", Topic.CARE, N_("Replace a character's whole care plan."))
    players = "by request"

    character: Annotated[Ref, Subject()]
    level: Annotated[str, _LEVEL]
    by: Annotated[Ref | None, HELPER] = None
    options: Annotated[RawValues, GameOptions(lambda game: game.care_fields)] = msgspec.field(default_factory=dict)

    def apply(self, context: CampaignContext) -> None:
        game = context.game
        patient = context.active(self.character)
        level = care_level_field(game).require(self.level)
        medic = context.medic(self.by, lambda game: game.care_fields, self.options)
        care = Care(level=level, helper=medic.helper, options=medic.options)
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

    def propose(self, context: CampaignContext) -> Proposal:
        """Check a player's request for a care plan. The patient may be unconscious.

        The plan is tried out only if the player is allowed to know the doctor's skill.
        """
        game = context.game
        patient = context.active(context.own_character(self.character).id)
        doctor = None if self.by is None else context.active(self.by, "by")
        level = care_level_field(game).require(self.level)
        options = checked_options(game, self.player_options(game), self.options)
        action = SetCare(patient.id, level, doctor.id if doctor else None, options)
        if doctor is None or context.viewer.owns(doctor) or (doctor.id == patient.care.helper and not doctor.npc):
            with unless_unskilled():
                action.apply(context)
                return Proposal(patient, action, played=True)
        return Proposal(patient, action)

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        game = context.game
        summary = labelled(context.seen_name(proposer), _(game.care_levels.get(self.level, self.level)))
        doctor = "" if self.by is None else context.seen_name(self.by)
        return summary, joined(doctor, options_text(self.player_options(game), self.options))


class Wake(Action):
    """Wake an unconscious character at once."""

    kind = "wake"
    command = CommandLine("wake", Topic.CARE, N_("Wake a character at once."))
    palette = PaletteEntry("wake", "z", N_("Wake"), N_("Wake them at once"))

    character: Annotated[Ref, Subject()]

    def apply(self, context: CampaignContext) -> None:
        character = context.active(self.character)
        if character.status == "conscious":
            raise Refused(_("{name} is already conscious.").format(name=character.name), field="name")
        vitals.wake(context, character, by_gm=True)

"""Treating a complication."""

from typing import Annotated

import msgspec

from sequelae.campaign.actions.base import Action, Number, Proposal
from sequelae.campaign.actions.care import SUPPLY, WOUND_NUMBER, own_supplier
from sequelae.campaign.actions.inputs import HELPER, GameOptions, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.actions.proposing import checked_options, unless_unskilled
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _, labelled
from sequelae.rules import aid, possessions, remedies
from sequelae.rules.fields import RawValues
from sequelae.rules.state import Character, Medic, Wound
from sequelae.rules.terms import Terms
from sequelae.rules.wording.descriptions import complication_name, options_text
from sequelae.rules.wording.phrases import joined
from sequelae.text import shortened
from sequelae.value import Value, replace


class PlannedRemedy(Value):
    """A remedy that has been checked, and that only needs its roll."""

    patient: Character
    wound: Wound
    medic: Medic
    supplier: Character | None
    """Whoever has the supply, or None if no supply is used."""


class TreatComplication(Action):
    """Try the remedy for a wound's complication."""

    kind = "treat"
    command = CommandLine("treat", Topic.CARE, N_("Try the remedy for a complication."))
    players = "by request"

    character: Annotated[Ref, Subject()]
    by: Annotated[Ref | None, HELPER] = None
    options: Annotated[RawValues, GameOptions(lambda game: game.care.fields)] = msgspec.field(default_factory=dict)
    wound: Annotated[Number | None, Option(WOUND_NUMBER, N_("Which wound; by default the gravest."))] = None
    using: Annotated[str, Option(SUPPLY, metavar="ITEM")] = ""
    doctors_supply: bool = False
    """Whether the supply must be the doctor's. Otherwise the patient's is used first."""

    def planned(self, context: CampaignContext) -> PlannedRemedy:
        """Return who treats which wound, and with whose supply. Refuse a remedy that cannot be tried now."""
        patient = context.active(self.character)
        wound = remedies.choose_wound(context, patient, context.number(WOUND_NUMBER, patient, self.wound))
        medic = remedies.at_the_bedside(patient, context.medic(self.by, lambda game: game.care.fields, self.options))
        remedies.check_treater(context, patient, medic)
        supply = SUPPLY.require(self.using)
        doctor = aid.helper_of(context, medic)
        only_holder = doctor if self.doctors_supply and doctor is not patient else None
        holders = [only_holder] if only_holder else [patient, doctor]
        supplier = remedies.supplier(supply, *holders) if supply else None
        if supply and supplier is None and only_holder:
            message = _("{name} no longer has any “{item}”.")
            raise Refused(message.format(name=only_holder.name, item=shortened(supply)), field=SUPPLY.key)
        if supply and supplier is None:
            message = _("Neither {name} nor their doctor has any “{item}”.")
            raise Refused(message.format(name=patient.name, item=shortened(supply)), field=SUPPLY.key)
        return PlannedRemedy(patient, wound, medic, supplier)

    def terms(self, context: CampaignContext) -> Terms:
        """Return the terms whose sum is the chance of success."""
        plan = self.planned(context)
        return remedies.terms(context, plan.wound, plan.medic, with_supply=plan.supplier is not None)

    def apply(self, context: CampaignContext) -> None:
        plan = self.planned(context)
        supply = possessions.take_item(plan.supplier, SUPPLY.require(self.using), 1) if plan.supplier else None
        remedies.treat(context, plan.patient, plan.wound, plan.medic, supply)

    def propose(self, context: CampaignContext) -> Proposal:
        """Check a player's offer of a remedy. The doctor and the supply must be theirs, but anyone may be treated."""
        patient = context.active(self.character)
        doctor = context.any_own_character() if self.by is None else context.own_character(self.by, able=True)
        options = checked_options(context.game, self.player_options(context.game), self.options)
        supply = SUPPLY.require(self.using)
        if supply:
            own_supplier(context, supply, patient, doctor)
        action = TreatComplication(
            patient.id, doctor.id, options, using=supply, doctors_supply=not context.viewer.owns(patient)
        )
        if patient.npc:  # The players do not know an NPC's wounds.
            return Proposal(doctor, action)
        action = replace(action, wound=remedies.choose_wound(context, patient, WOUND_NUMBER.parse(self.wound)).number)
        with unless_unskilled():
            return Proposal(doctor, action, action.terms(context))
        return Proposal(doctor, action)

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        game = context.game
        patient = context.seen_character(self.character)
        complication = ""
        for wound in patient.open_wounds if patient else ():
            if wound.number == self.wound and wound.complication:
                complication = complication_name(game, wound.complication, wound.complication_text)
        is_own = patient is not None and patient == context.seen_character(proposer)
        form = _("{name} treats their own complication") if is_own else _("{name} treats {patient}")
        summary = form.format(name=context.seen_name(proposer), patient=context.seen_name(self.character))
        supply = labelled(_(SUPPLY.label), self.using) if self.using else ""
        return summary, joined(complication, supply, options_text(self.player_options(game), self.options))

"""Treating a complication."""

from typing import Annotated

import msgspec

from sequelae.campaign.actions.base import Action, Number
from sequelae.campaign.actions.care import SUPPLY, WOUND_NUMBER
from sequelae.campaign.actions.inputs import HELPER, GameOptions, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import possessions, remedies
from sequelae.rules.fields import RawValues
from sequelae.rules.game import Terms
from sequelae.rules.state import Character, Medic, Wound
from sequelae.text import shortened
from sequelae.value import Value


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

    character: Annotated[Ref, Subject()]
    by: Annotated[Ref | None, HELPER] = None
    options: Annotated[RawValues, GameOptions(lambda game: game.care_fields)] = msgspec.field(default_factory=dict)
    wound: Annotated[Number | None, Option(WOUND_NUMBER, N_("Which wound; by default the gravest."))] = None
    using: Annotated[str, Option(SUPPLY, metavar="ITEM")] = ""

    def planned(self, context: CampaignContext) -> PlannedRemedy:
        """Return who treats which wound, and with whose supply. Refuse a remedy that cannot be tried now."""
        patient = context.active(self.character)
        wound = remedies.choose_wound(context, patient, context.number(WOUND_NUMBER, patient, self.wound))
        medic = remedies.at_the_bedside(patient, context.medic(self.by, lambda game: game.care_fields, self.options))
        remedies.check_treater(context, patient, medic)
        supply = SUPPLY.require(self.using)
        supplier = remedies.supplier(context, patient, medic, supply) if supply else None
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

"""Surgery, amputation and prostheses."""

import msgspec

from sequelae.campaign.actions.afflictions import parse_effects
from sequelae.campaign.actions.base import Action, Number, Raw, refuse_others
from sequelae.campaign.actions.care import named_sequela
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import aid, limbs
from sequelae.rules.fields import NAME
from sequelae.rules.game import Operation, Terms
from sequelae.rules.game_fields import location_field, protection_field
from sequelae.rules.state import Character, Medic, Prosthesis, Sequela
from sequelae.text import fold_key
from sequelae.value import replace

PROSTHESIS_NAME = replace(NAME, key="label", label=N_("Prosthesis"))


def _prosthesis(context: CampaignContext, character: Character, sequela: Sequela, raw: Raw) -> Prosthesis:
    """From a `label`, which may name one of the starter set, and any `protection` and `effects` in place of its own."""
    game, protection = context.game, replace(protection_field(context.game), required=False)
    refuse_others(raw, (PROSTHESIS_NAME, protection), "effects")
    made = Prosthesis(label=PROSTHESIS_NAME.require(raw.get("label")), protection=[0] * len(game.armour_columns))
    for key, entry in game.tables.catalogue.prostheses.items():
        if fold_key(made.label) in map(fold_key, (key, entry.name.en, entry.name.fr)):
            if game.part_of(sequela.location) not in entry.parts:
                message = _("“{name}” does not fit there ({location}).")
                raise Refused(
                    message.format(name=entry.name, location=game.location_label(sequela.location)), field="label"
                )
            made = Prosthesis(key=key, protection=list(entry.protection), effects=dict(entry.effects))
            break
    made.protection = protection.parse(raw.get("protection")) or made.protection
    if raw.get("effects") is not None:
        made.effects = parse_effects(game, character, raw["effects"])
    return made


class FitProsthesis(Action):
    """With no roll."""

    kind = "fit-prosthesis"
    character: Ref
    sequela: Number
    prosthesis: Raw
    """`label`, and any of `protection` and `effects`."""

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        sequela = named_sequela(context, character, self.sequela)
        limbs.fit(context, character, sequela, _prosthesis(context, character, sequela, self.prosthesis))


class RepairProsthesis(Action):
    kind = "repair-prosthesis"
    character: Ref
    sequela: Number

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        limbs.set_broken(context, character, named_sequela(context, character, self.sequela), False)


class BreakProsthesis(Action):
    kind = "break-prosthesis"
    character: Ref
    sequela: Number

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        limbs.set_broken(context, character, named_sequela(context, character, self.sequela), True)


class RemoveProsthesis(Action):
    kind = "remove-prosthesis"
    character: Ref
    sequela: Number

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        limbs.remove(context, character, named_sequela(context, character, self.sequela))


def _surgeon(context: CampaignContext, patient: Character, by: Ref | None, options: Raw) -> Medic:
    game, medic = context.game, Medic()
    if game.surgery_fields and game.care_skill:
        medic = context.medic(by, lambda game: game.surgery_fields, options)
        aid.check_helper(context, medic, game.care_skill, patient)
    return medic


class Operate(Action):
    """Surgery, to remove a sequela or to fit a prosthesis in its place."""

    kind = "surgery"
    character: Ref
    sequela: Number
    by: Ref | None = None
    options: Raw = msgspec.field(default_factory=dict)
    prosthesis: Raw | None = None
    """As for `FitProsthesis`."""

    def arguments(self, context: CampaignContext) -> tuple[Character, Operation, Medic]:
        patient = context.active(self.character)
        sequela = named_sequela(context, patient, self.sequela)
        prosthesis = _prosthesis(context, patient, sequela, self.prosthesis) if self.prosthesis else None
        medic = _surgeon(context, patient, self.by, self.options)
        return patient, limbs.graft(context, patient, sequela, prosthesis), medic

    def terms(self, context: CampaignContext) -> Terms:
        return context.game.surgery_terms(context, self.arguments(context)[2])

    def apply(self, context: CampaignContext) -> None:
        context.game.operate(context, *self.arguments(context))


class Amputate(Action):
    """An operation like any other or, in a game that has no surgery, with no roll."""

    kind = "amputate"
    character: Ref
    location: str
    by: Ref | None = None
    options: Raw = msgspec.field(default_factory=dict)

    def arguments(self, context: CampaignContext) -> tuple[Character, Operation, Medic]:
        game, patient = context.game, context.active(self.character)
        location = location_field(game, game.body(patient), required=True).require(self.location)
        operation = limbs.amputation(context, patient, location)
        if not game.surgery_fields and (self.by is not None or self.options):
            raise Refused(
                _("In {game} an amputation has no roll: give only the limb.").format(game=game.title), field="by"
            )
        return patient, operation, _surgeon(context, patient, self.by, self.options)

    def terms(self, context: CampaignContext) -> Terms:
        return context.game.surgery_terms(context, self.arguments(context)[2])

    def apply(self, context: CampaignContext) -> None:
        patient, operation, medic = self.arguments(context)
        if context.game.surgery_fields:
            context.game.operate(context, patient, operation, medic)
        else:
            operation.succeed()
            context.game.leave_stump(context, patient, operation.location)

"""Surgery, amputation and prostheses."""

from typing import Annotated

import msgspec

from sequelae.campaign.actions.afflictions import EFFECTS_OPTION, SEQUELA_ARGUMENT, parse_effects
from sequelae.campaign.actions.base import Action, Number
from sequelae.campaign.actions.care import SEQUELA_NUMBER, named_sequela
from sequelae.campaign.actions.inputs import (
    HELPER,
    LOCATION,
    Argument,
    GameOptions,
    Group,
    Option,
    Subject,
    refuse_unknown_keys,
)
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import aid, limbs
from sequelae.rules.fields import NAME, RawValues, line_field
from sequelae.rules.game_fields import location_field, protection_field
from sequelae.rules.parts.surgery import Operation
from sequelae.rules.state import Character, Medic, Prosthesis, Sequela
from sequelae.rules.terms import Terms
from sequelae.text import fold_key
from sequelae.value import replace

PROSTHESIS_NAME = replace(
    NAME, key="label", label=N_("Prosthesis"), help=N_("A prosthesis of the starter set, or your own name for one.")
)
_PROTECTION = line_field(
    "protection", N_("Protection"), help=N_("A number for each of the game's armour columns, like 2/5/1.")
)
_FIGURES = (Option(_PROTECTION, metavar="A/B/C"), EFFECTS_OPTION)
_FITTED = Group((Argument(PROSTHESIS_NAME), *_FIGURES))
_GRAFTED = Group((Option(PROSTHESIS_NAME, metavar="LABEL", spelling="--prosthesis"), *_FIGURES))
_SURGERY = GameOptions(lambda game: game.surgery.fields)


def _prosthesis(context: CampaignContext, character: Character, sequela: Sequela, raw: RawValues) -> Prosthesis:
    """Return the prosthesis that raw values describe.

    The `label` may name one of the starter set, whose `protection` and `effects` apply unless others are given.
    """
    game = context.game
    protection = replace(protection_field(context.game), required=False)
    refuse_unknown_keys(raw, (PROSTHESIS_NAME, protection), "effects")
    made = Prosthesis(label=PROSTHESIS_NAME.require(raw.get("label")), protection=[0] * len(game.armour.columns))
    for key, entry in game.tables.catalogue.prostheses.items():
        if fold_key(made.label) in map(fold_key, (key, entry.name.en, entry.name.fr)):
            if game.anatomy.part_of(sequela.location) not in entry.parts:
                message = _("“{name}” does not fit there ({location}).")
                raise Refused(
                    message.format(name=entry.name, location=game.anatomy.label(sequela.location)), field="label"
                )
            made = Prosthesis(key=key, protection=list(entry.protection), effects=dict(entry.effects))
            break
    made.protection = protection.parse(raw.get("protection")) or made.protection
    if raw.get("effects") is not None:
        made.effects = parse_effects(game, character, raw["effects"])
    return made


class FitProsthesis(Action):
    """Fit a prosthesis to replace the body part that was lost to a sequela. No roll is needed."""

    kind = "fit-prosthesis"
    command = CommandLine(
        "prosthesis fit",
        Topic.LIMBS,
        N_("Put a prosthesis in the place of what a sequela took."),
        group_help=N_("Fit, repair, break or remove a prosthesis, with no roll."),
    )

    character: Annotated[Ref, Subject()]
    sequela: Annotated[Number, Option(SEQUELA_NUMBER)]
    prosthesis: Annotated[RawValues, _FITTED]

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        sequela = named_sequela(context, character, self.sequela)
        limbs.fit(context, character, sequela, _prosthesis(context, character, sequela, self.prosthesis))


class RepairProsthesis(Action):
    """Mend a broken prosthesis."""

    kind = "repair-prosthesis"
    command = CommandLine("prosthesis repair", Topic.LIMBS, N_("Mend a broken prosthesis."))

    character: Annotated[Ref, Subject()]
    sequela: Annotated[Number, SEQUELA_ARGUMENT]

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        limbs.set_broken(context, character, named_sequela(context, character, self.sequela), False)


class BreakProsthesis(Action):
    """Break a prosthesis, which brings back the effects of its sequela."""

    kind = "break-prosthesis"
    command = CommandLine(
        "prosthesis break", Topic.LIMBS, N_("Break a prosthesis. The sequela's effects are back until it is repaired.")
    )

    character: Annotated[Ref, Subject()]
    sequela: Annotated[Number, SEQUELA_ARGUMENT]

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        limbs.set_broken(context, character, named_sequela(context, character, self.sequela), True)


class RemoveProsthesis(Action):
    """Take a prosthesis away."""

    kind = "remove-prosthesis"
    command = CommandLine("prosthesis remove", Topic.LIMBS, N_("Take a prosthesis away."))

    character: Annotated[Ref, Subject()]
    sequela: Annotated[Number, SEQUELA_ARGUMENT]

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        limbs.remove(context, character, named_sequela(context, character, self.sequela))


def _surgeon(context: CampaignContext, patient: Character, by: Ref | None, options: RawValues) -> Medic:
    """Return the surgeon. A game without surgery rules needs no surgeon."""
    game = context.game
    medic = Medic()
    if game.surgery and game.care.skill:
        medic = context.medic(by, lambda game: game.surgery.fields, options)
        aid.check_helper(context, medic, game.care.skill, patient)
    return medic


class Operate(Action):
    """Operate, to remove a sequela or to fit a prosthesis in its place."""

    kind = "surgery"
    needs = "surgery"
    command = CommandLine(
        "surgery", Topic.LIMBS, N_("Operate, to remove a sequela or to graft a prosthesis, in a game that has surgery.")
    )

    character: Annotated[Ref, Subject()]
    sequela: Annotated[Number, Option(SEQUELA_NUMBER)]
    by: Annotated[Ref | None, HELPER] = None
    options: Annotated[RawValues, _SURGERY] = msgspec.field(default_factory=dict)
    prosthesis: Annotated[RawValues | None, _GRAFTED] = None

    def arguments(self, context: CampaignContext) -> tuple[Character, Operation, Medic]:
        """Check every value, and return the patient, the operation and the surgeon."""
        patient = context.active(self.character)
        sequela = named_sequela(context, patient, self.sequela)
        prosthesis = _prosthesis(context, patient, sequela, self.prosthesis) if self.prosthesis else None
        medic = _surgeon(context, patient, self.by, self.options)
        return patient, limbs.graft(context, patient, sequela, prosthesis), medic

    def terms(self, context: CampaignContext) -> Terms:
        """Return the terms whose sum is the chance of success."""
        return context.game.surgery.terms(context, self.arguments(context)[2])

    def apply(self, context: CampaignContext) -> None:
        context.game.surgery.operate(context, *self.arguments(context))


class Amputate(Action):
    """Take a limb off. This is an operation like any other or, in a game that has no surgery, needs no roll."""

    kind = "amputate"
    needs = "anatomy"
    command = CommandLine(
        "amputate", Topic.LIMBS, N_("Take a limb off: by surgery if the game has it, or else with no roll.")
    )

    character: Annotated[Ref, Subject()]
    location: Annotated[str, LOCATION] = ""
    by: Annotated[Ref | None, HELPER] = None
    options: Annotated[RawValues, _SURGERY] = msgspec.field(default_factory=dict)

    def arguments(self, context: CampaignContext) -> tuple[Character, Operation, Medic]:
        """Check every value, and return the patient, the operation and the surgeon."""
        game = context.game
        patient = context.active(self.character)
        location = location_field(game, game.anatomy.body(patient), required=True).require(self.location)
        operation = limbs.amputation(context, patient, location)
        if not game.surgery and (self.by is not None or self.options):
            raise Refused(
                _("In {game} an amputation has no roll: give only the limb.").format(game=game.title), field="by"
            )
        return patient, operation, _surgeon(context, patient, self.by, self.options)

    def terms(self, context: CampaignContext) -> Terms:
        """Return the terms whose sum is the chance of success."""
        return context.game.surgery.terms(context, self.arguments(context)[2])

    def apply(self, context: CampaignContext) -> None:
        patient, operation, medic = self.arguments(context)
        if context.game.surgery:
            context.game.surgery.operate(context, patient, operation, medic)
        else:
            operation.succeed()
            context.game.wounds.leave_stump(context, patient, operation.location)

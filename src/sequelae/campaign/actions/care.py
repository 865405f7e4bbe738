"""First aid, care plans and waking."""

from typing import Annotated

import msgspec

from sequelae.campaign.actions.base import Action, Number, Proposal
from sequelae.campaign.actions.inputs import HELPER, Argument, CharacterOption, GameOptions, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, PaletteEntry, Topic
from sequelae.campaign.actions.proposing import checked_options, left_to_the_gm, unless_unskilled
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _, labelled
from sequelae.rules import aid, remedies, scheduler, vitals, wounds
from sequelae.rules.events.care import CarePlanned
from sequelae.rules.fields import NAME, SKILL, ChoiceField, FlagField, NumberField, RawValues, line_field
from sequelae.rules.game import Game
from sequelae.rules.state import Care, Character, Medic, Sequela, Wound
from sequelae.rules.terms import Terms
from sequelae.rules.wording.descriptions import options_text
from sequelae.rules.wording.phrases import joined
from sequelae.text import shortened
from sequelae.value import replace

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
    return ChoiceField("level", N_("Care"), required=True, choices=game.care.levels)


def place_field(game: Game) -> ChoiceField:
    """Return the field that chooses one of the campaign's places of care."""
    return ChoiceField("place", N_("Place"), choices={key: row.name.message for key, row in game.tables.places.items()})


SUPPLY = replace(
    NAME,
    key="using",
    label=N_("Supply"),
    required=False,
    default="",
    help=N_("An item of the patient's or the doctor's. Each remedy uses one up, for a bonus."),
)
COST = NumberField("cost", N_("Cost of a day"), help=N_("The price of a day, which is paid at each midnight."))
TREATS = FlagField("treat", N_("Treats complications"), help=N_("The doctor tries each remedy as often as they may."))
_PLACE = Option(
    line_field("place", N_("Place")), N_("A place of care, which sets the level, the options and the cost.")
)
_PAYER = CharacterOption(N_("Paid by"), N_("Who pays; by default the patient."))
_WAIT = FlagField("wait", N_("Wait"), help=N_("Also advance to the end of the treatment, whatever the danger."))
_LEVEL = Argument(
    lambda game, subject: care_level_field(game), N_("One of the game's levels of care, like normal or rest.")
)


def own_supplier(context: CampaignContext, supply: str, *holders: Character | None) -> Character:
    """Return the first of the holders who is the viewer's own and has the supply. No other sheet is looked at."""
    owned = [holder for holder in holders if holder and context.viewer.owns(holder)]
    if supplier := remedies.supplier(supply, *owned):
        return supplier
    raise Refused(_("You have no “{item}” to use for this.").format(item=shortened(supply)), field=SUPPLY.key)


class GiveAid(Action):
    """Treat an unstable wound or, if the patient is in a crisis, try to end it."""

    kind = "aid"
    needs = "aid"
    command = CommandLine("aid", Topic.CARE, N_("Treat an unstable wound, or rescue someone who is about to die."))
    players = "by request"

    character: Annotated[Ref, Subject()]
    by: Annotated[Ref | None, HELPER] = None
    options: Annotated[RawValues, GameOptions(lambda game: game.aid.fields)] = msgspec.field(default_factory=dict)
    wound: Annotated[Number | None, Option(WOUND_NUMBER, N_("Which wound; by default the most urgent."))] = None
    wait: Annotated[bool, Option(_WAIT)] = False

    def arguments(self, context: CampaignContext) -> tuple[Character, int | None, Medic]:
        """Return the patient, the number of the wound if one is named, and the medic.

        Unless a skill or a kit is given, the medic uses the best kit that they or the patient carry.
        """
        medic = context.medic(self.by, lambda game: game.aid.fields, self.options)
        patient = context.active(self.character)
        helper = aid.helper_of(context, medic)
        if helper and SKILL.key not in medic.options and (kit := aid.carried_kit(context.game, [helper, patient])):
            medic.options = kit.options | medic.options
        return patient, context.number(WOUND_NUMBER, patient, self.wound), medic

    def terms(self, context: CampaignContext) -> Terms:
        """Return the terms whose sum is the chance of success."""
        return aid.chance_terms(context, *self.arguments(context))

    def needs_no_roll(self, context: CampaignContext) -> bool:
        _patient, _number, medic = self.arguments(context)
        return context.game.aid.needs_no_roll(medic.options)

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
        location = next((game.anatomy.label(wound.location) for wound in treated), "")
        is_own = patient is not None and patient == context.seen_character(proposer)
        form = _("{name} gives themselves aid") if is_own else _("{name} gives aid to {patient}")
        summary = form.format(name=context.seen_name(proposer), patient=context.seen_name(self.character))
        return summary, joined(location, options_text(self.player_options(game), self.options))


class StopAid(Action):
    """Break off the treatment that a character is receiving."""

    kind = "stop-aid"
    needs = "aid"
    command = CommandLine("stop-aid", Topic.CARE, N_("Break off the treatment that a character is receiving."))

    character: Annotated[Ref, Subject()]

    def apply(self, context: CampaignContext) -> None:
        patient = context.active(self.character)
        if not patient.treatment:
            raise Refused(_("{name} is not being treated.").format(name=patient.name), field="name")
        vitals.stop_treatment(context, patient)


def _check_doctor(context: CampaignContext, care: Care) -> None:
    """Refuse a plan that lacks the doctor whom it needs, or that has one whom its level does not allow."""
    game = context.game
    doctor = aid.helper_of(context, care)
    if care.has_doctor and not game.care.allows_doctor(care.level):
        message = _("“{level}” takes no doctor and no skill.")
        raise Refused(message.format(level=_(game.care.levels[care.level])), field="by" if doctor else "skill")
    if doctor:
        vitals.require_active(doctor, "by")
    if game.care.involves_doctor(care):
        aid.check_skill(context, care, game.care.doctor_skill)
    if care.treats and not care.has_doctor:
        raise Refused(_("Complications are treated only when a doctor is in charge."), field=TREATS.key)
    if care.supply and not care.treats:
        raise Refused(_("A supply is used only by a doctor who treats complications."), field=SUPPLY.key)


class SetCare(Action):
    """Replace a character's whole care plan."""

    kind = "care"
    needs = "care"
    command = CommandLine("care", Topic.CARE, N_("Replace a character's whole care plan."))
    players = "by request"

    character: Annotated[Ref, Subject()]
    level: Annotated[str, _LEVEL] = ""
    by: Annotated[Ref | None, HELPER] = None
    options: Annotated[RawValues, GameOptions(lambda game: game.care.fields)] = msgspec.field(default_factory=dict)
    place: Annotated[str, _PLACE] = ""
    """The place whose level, options and cost apply wherever this action gives none."""
    cost: Annotated[Number | None, Option(COST, gm_only=True)] = None
    paid_by: Annotated[Ref | None, _PAYER] = None
    treat: Annotated[bool, Option(TREATS)] = False
    using: Annotated[str, Option(SUPPLY, metavar="ITEM")] = ""

    def plan(self, context: CampaignContext) -> Care:
        """Return the care plan that this action describes, or refuse one that the game forbids."""
        game = context.game
        place_key = place_field(game).parse(self.place) or ""
        place = game.tables.places.get(place_key)
        level = care_level_field(game).require(self.level or (place.level if place else None))
        medic = context.medic(self.by, lambda game: game.care.fields, self.options)
        own_options = context.options(lambda game: game.care.fields, place.options) if place else {}
        if medic.helper is not None or not game.care.allows_doctor(level):
            own_options.pop("skill", None)
        cost = COST.parse(self.cost)
        payer = None if self.paid_by is None else context.active(self.paid_by, "paid_by")
        care = Care(
            level=level,
            helper=medic.helper,
            options=own_options | medic.options,
            place=place_key,
            cost=(place.cost if place else 0) if cost is None else cost,
            payer=payer.id if payer else None,
            treats=bool(TREATS.parse(self.treat)),
            supply=SUPPLY.require(self.using),
        )
        _check_doctor(context, care)
        game.care.check(context, care)
        return care

    def apply(self, context: CampaignContext) -> None:
        patient = context.active(self.character)
        care = self.plan(context)
        if care.payer == patient.id:
            care.payer = None
        changes_level = care.level != patient.care.level
        patient.care = care
        payer = context.world.characters.get(care.payer or 0)
        payers_name = payer.name if payer and not payer.hidden else ""
        event = CarePlanned(care.level, care.options, care.place, care.cost, payers_name, care.treats, changes_level)
        context.record(event, patient, by=aid.helper_of(context, care))

    def _as_a_player_may(self, context: CampaignContext) -> "SetCare":
        """Return the checked level, options and place of a player's request. A place is taken whole, at its price."""
        game = context.game
        allowed = self.player_options(game)
        options = checked_options(game, allowed, self.options)
        place_key = place_field(game).parse(self.place) or ""
        place = game.tables.places.get(place_key)
        if COST.parse(self.cost) not in (None, place.cost if place else 0):
            raise left_to_the_gm(COST.key, _(COST.label))
        if place is None:
            return SetCare(self.character, care_level_field(game).require(self.level), options=options)
        offered = context.options(lambda game: game.care.fields, place.options)
        level = care_level_field(game).require(self.level or place.level)
        if level != place.level or any(value != offered.get(key) for key, value in options.items() if value):
            raise Refused(_("Only the GM can change what a place of care offers."), field="place")
        return SetCare(self.character, level, place=place_key)

    def propose(self, context: CampaignContext) -> Proposal:
        """Check a player's request for a care plan. The patient may be unconscious.

        The payer and the owner of the supply must be the player's own characters. The plan is tried out only if the
        player is allowed to know the doctor's skill.
        """
        patient = context.active(context.own_character(self.character).id)
        doctor = None if self.by is None else context.active(self.by, "by")
        payer = patient if self.paid_by is None else context.active(self.paid_by, "paid_by")
        if not context.viewer.owns(payer):
            raise Refused(_("Only one of your own characters can pay for this."), field="paid_by")
        supply = SUPPLY.require(self.using)
        if supply:
            own_supplier(context, supply, patient, doctor)
        action = replace(
            self._as_a_player_may(context),
            character=patient.id,
            by=doctor.id if doctor else None,
            paid_by=None if payer is patient else payer.id,
            treat=self.treat,
            using=supply,
        )
        if doctor is None or context.viewer.owns(doctor) or (doctor.id == patient.care.helper and not doctor.npc):
            with unless_unskilled():
                action.apply(context)
                return Proposal(patient, action, played=True)
        return Proposal(patient, action)

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        game = context.game
        place = game.tables.places.get(self.place)
        care = _(place.name.message) if place else _(game.care.levels.get(self.level, self.level))
        cost = place.cost if place and self.cost is None else self.cost
        details = joined(
            "" if self.by is None else context.seen_name(self.by),
            options_text(self.player_options(game), self.options),
            _(TREATS.label) if self.treat else "",
            labelled(_(SUPPLY.label), self.using) if self.using else "",
            labelled(_(COST.label), str(cost)) if cost else "",
            "" if self.paid_by is None else labelled(_(_PAYER.label), context.seen_name(self.paid_by)),
        )
        return labelled(context.seen_name(proposer), care), details


class Wake(Action):
    """Wake an unconscious character at once."""

    kind = "wake"
    command = CommandLine("wake", Topic.CARE, N_("Wake a character at once."))
    palette = PaletteEntry(
        "wake",
        "z",
        N_("Wake"),
        N_("Wake them at once"),
        suits="unconscious",
        footer=22,
        words=N_("wake up, awaken, rouse, unconscious, revive"),
    )

    character: Annotated[Ref, Subject()]

    def apply(self, context: CampaignContext) -> None:
        character = context.active(self.character)
        if character.status == "conscious":
            raise Refused(_("{name} is already conscious.").format(name=character.name), field="name")
        vitals.wake(context, character, by_gm=True)

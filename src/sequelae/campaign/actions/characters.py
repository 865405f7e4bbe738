"""Adding, copying and editing characters."""

import re
from typing import Annotated, Self

import msgspec

from sequelae.campaign.actions.base import Action, NothingChanged, Number, Proposal
from sequelae.campaign.actions.edits import Edit
from sequelae.campaign.actions.enrolment import (
    COPIES,
    enrol,
    enrol_copies,
    enrol_template,
    require_free_name,
    unhurt_copy,
)
from sequelae.campaign.actions.inputs import Argument, Group, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.actions.proposing import left_to_the_gm
from sequelae.campaign.actions.purchases import payment_text
from sequelae.campaign.actions.sheet_values import (
    HIDDEN,
    INTRODUCTION,
    NOTES,
    NPC,
    PRONOUNS,
    SECRET,
    USUAL_DEFENCE,
    detail_fields,
    means_usual_defence,
    set_details,
    set_numbers,
    split_details_and_numbers,
    values_by_key,
    wealth_fields,
)
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _, labelled
from sequelae.rules import aid, limits, tracks, vitals
from sequelae.rules.dice_sums import DiceSum, names_dice
from sequelae.rules.events import Event, Public, Wording
from sequelae.rules.events.characters import Revealed
from sequelae.rules.events.possessions import Paid
from sequelae.rules.fields import (
    NAME,
    XP,
    FlagField,
    NumberField,
    RawValues,
    find_field,
    parse_values,
)
from sequelae.rules.game import Game
from sequelae.rules.state import Character
from sequelae.rules.tracks import POINTS
from sequelae.rules.wording.descriptions import Changes, changes_text, xp_text
from sequelae.rules.wording.phrases import joined
from sequelae.text import fold_key
from sequelae.value import replace

_NOTES_OPTIONS = (Option(NOTES, N_("Notes on the sheet.")), Option(SECRET, N_("A note for the GM only.")))
_NEW_SHEET = Group(
    (
        Option(NPC, N_("A non-player character.")),
        Option(HIDDEN, N_("An NPC that the players do not see.")),
        *_NOTES_OPTIONS,
    ),
    assignments=N_("Attributes and skills, like endurance=3 points=7 first_aid=45."),
)
_CHANGED_SHEET = Group(
    _NOTES_OPTIONS, assignments=N_("As for add, and name, npc, hidden and defence. An empty value removes a skill.")
)
XP_PRICE = NumberField(
    "price", N_("Price in XP"), maximum=limits.EXPERIENCE, help=N_("The experience that they spend on this change.")
)
_AS_TEMPLATE = FlagField("template", N_("Template"), help=N_("To the bestiary, and not on the table."))


class AddCharacter(Action):
    """Add a character, numbered copies of one, or a template."""

    kind = "add"
    command = CommandLine("add", Topic.CHARACTERS, N_("Add a character."))
    players = "by request"
    request_kind = "sheet"

    name: Annotated[str, Argument(NAME, N_("The new character's name."))]
    values: Annotated[RawValues, _NEW_SHEET] = msgspec.field(default_factory=dict)
    """The attributes, the skills, and any of `detail_fields`."""
    copies: Annotated[Number | None, Option(COPIES, gm_only=True)] = None
    template: Annotated[bool, Option(_AS_TEMPLATE, gm_only=True)] = False

    def apply(self, context: CampaignContext) -> None:
        game = context.game
        details, numbers = split_details_and_numbers(game, self.values, None)
        model = Character(id=0, name=NAME.require(self.name), care=game.care.default(), body=game.anatomy.body().key)
        set_details(game, model, details | {NAME.key: self.name} | ({NPC.key: True} if self.template else {}), {})
        points_dice = None
        if any(item.key == POINTS for item in game.sheet.fields) and names_dice(numbers.get(POINTS)):
            points_dice = DiceSum.parse(str(numbers[POINTS]), POINTS)
            numbers[POINTS] = max(1, points_dice.lowest)  # Each new character's own roll replaces this.
        set_numbers(game, model, numbers, {})
        parse_values(game.sheet.fields, numbers)
        if self.template and COPIES.parse(self.copies):
            raise Refused(_("A template has no copies until it is brought on."), field="copies")
        if self.template:
            enrol_template(context, model, model.name, points_dice)
        elif copies := COPIES.parse(self.copies):
            enrol_copies(context, model, model.name, copies, hidden=model.hidden, points_dice=points_dice)
        else:
            enrol(context, unhurt_copy(context, model, model.name), points_dice)

    def propose(self, context: CampaignContext) -> Proposal:
        """Check a player's request for a new character.

        The player must have no character yet, and may give only attributes, skills, a body, pronouns, an
        introduction, a usual defence, notes and wealth.
        """
        if any(character.active and context.viewer.owns(character) for character in context.world.on_table):
            raise Refused(_("You already have a character."))
        wealth = [field.key for field in wealth_fields(context.game)]
        for word, value in self.values.items():
            detail = find_field(word, detail_fields(context.game))
            if (
                detail
                and detail.key not in (NOTES.key, PRONOUNS.key, INTRODUCTION.key, USUAL_DEFENCE.key, "body", *wealth)
                and detail not in context.game.sheet.lists
                and value not in (None, "", False)
            ):
                raise left_to_the_gm(word, _(detail.label))
        known = set(context.world.characters)
        AddCharacter(self.name, self.values).apply(context)
        made = next(character for key, character in context.world.characters.items() if key not in known)
        values: dict[str, object] = {**made.attributes, **made.skills, **made.lists, NOTES.key: made.notes}
        values.setdefault("body", made.body)
        if made.pronouns:
            values[PRONOUNS.key] = made.pronouns
        if made.usual_defence:
            values[USUAL_DEFENCE.key] = made.usual_defence
        if made.introduction:
            values[INTRODUCTION.key] = made.introduction
        values |= {key: getattr(made, key) for key in wealth if getattr(made, key)}
        return Proposal(None, AddCharacter(made.name, values))

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        numbers = ((key, value) for key, value in self.values.items() if type(value) is int)
        labels = {field.key: _(field.label) for field in wealth_fields(context.game)}
        sheet = ", ".join(f"{labels.get(key) or context.game.sheet.label(key)} {value}" for key, value in numbers)
        summary = _("A new character: {name}").format(name=self.name)
        return summary, joined(sheet, NOTES.show(self.values.get(NOTES.key)))

    def amended(self, changes: RawValues) -> Action:
        """Return a copy with the GM's changes. The key `name` renames the character. Other keys set sheet values."""
        values = {key: value for key, value in changes.items() if key != NAME.key}
        return replace(self, name=str(changes.get(NAME.key, self.name)), values={**self.values, **values})


_NEW_NAME = replace(NAME, required=False, help=N_("By default, the same name with the next number."))


class CopyCharacter(Action):
    """Copy a character without their wounds, either under a new name or as several numbered copies.

    Copies of a template enter play, and are not hidden.
    """

    kind = "copy"
    command = CommandLine("copy", Topic.CHARACTERS, N_("Make unhurt copies of a character, with their gear."))

    character: Annotated[Ref, Subject()]
    name: Annotated[str | None, Argument(_NEW_NAME, metavar="NEW_NAME")] = None
    copies: Annotated[Number | None, Option(COPIES)] = None

    def apply(self, context: CampaignContext) -> None:
        model = context.character(self.character)
        name = _NEW_NAME.parse(self.name)
        copies = COPIES.parse(self.copies)
        hidden = model.hidden and model.presence != "template"
        if name and not copies:
            enrol(context, replace(unhurt_copy(context, model, name), hidden=hidden))
        else:
            # Someone whom the GM numbered by hand starts a series too.
            series = name or model.series or re.sub(r" H?[0-9]+$", "", model.name)
            if not name and series != model.name:
                model.series = series
            enrol_copies(context, model, series, copies or 1, hidden=hidden)


class SheetEdited(Event):
    kind = "edited"
    shown = "of the party"
    told = "never"

    changes: Public[Changes]

    def redacted(self) -> Self:
        """Return a copy without the text of the character's notes, which other players must not read in the journal."""
        return replace(self, changes=self.changes | {"notes": ["", ""]}) if "notes" in self.changes else self

    def describe(self, game: Game) -> Wording:
        text = _("{name}'s sheet changes").format(name=self.name)
        return Wording(text, changes_text(self.changes, detail_fields(game), game))


class EditCharacter(Edit):
    """Change a character's sheet. Their wounds and their lost points stay."""

    kind = "edit"
    command = CommandLine("edit", Topic.CHARACTERS, N_("Change a sheet. Wounds and lost points stay."))
    players = "by request"
    request_kind = "improvement"
    personal = True

    character: Annotated[Ref, Subject()]
    values: Annotated[RawValues, _CHANGED_SHEET]
    """Only the values that change. The keys are those of `AddCharacter.values`, and `name`."""
    price: Annotated[Number | None, Option(XP_PRICE)] = None

    def direct_actor(self, context: CampaignContext) -> Ref | None:
        """Return the character if only their notes, pronouns, introduction or usual defence change.

        Other edits need the GM.
        """
        personal = {NOTES.key, PRONOUNS.key, INTRODUCTION.key, USUAL_DEFENCE.key}
        for word, raw in self.values.items():
            if means_usual_defence(context.game, word, raw, context.character(self.character)):
                personal.add(word)
        is_personal = bool(self.values) and {*self.values, *self.expected} <= personal
        return self.character if is_personal and not self.price else None

    def propose(self, context: CampaignContext) -> Proposal:
        """Check a player's request for an improvement, which may change only attributes and skills."""
        game = context.game
        character = context.own_character(self.character)
        vitals.require_active(character)
        details, numbers = split_details_and_numbers(game, self.values, character)
        for field in detail_fields(game):
            if field.key in details:
                raise left_to_the_gm(field.key, _(field.label))
        changes = _number_changes(game, character, numbers)
        self.apply(context)
        values = {key: "" if new is None else new for key, (_old, new) in changes.items()}
        return Proposal(character, EditCharacter(character.id, values, XP_PRICE.parse(self.price)), played=True)

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        price = XP_PRICE.parse(self.price) or 0
        form = _("{name} improves for {price}") if price else _("{name} asks to change their sheet")
        values = (f"{context.game.sheet.label(key)} {'-' if new == '' else new}" for key, new in self.values.items())
        return form.format(name=context.seen_name(proposer), price=xp_text(price)), ", ".join(values)

    def difference(self, context: CampaignContext, proposer: Character) -> str:
        game = context.game
        try:
            _details, numbers = split_details_and_numbers(game, self.values, proposer)
            changes = _number_changes(game, proposer, numbers)
        except Refused as refusal:
            return str(refusal)
        payment = payment_text(_(XP.label), proposer.xp, XP_PRICE.parse(self.price) or 0)
        return joined(
            changes_text(changes, (*game.sheet.fields, *game.sheet.lists), game) or _("That changes nothing."), payment
        )

    def amended(self, changes: RawValues) -> Action:
        """Return a copy with the GM's changes. The key `price` sets the price. Other keys set sheet values."""
        values = {key: value for key, value in changes.items() if key != XP_PRICE.key}
        kept = {key: value for key, value in self.values.items() if fold_key(key) not in map(fold_key, values)}
        return EditCharacter(self.character, kept | values, XP_PRICE.parse(changes.get(XP_PRICE.key, self.price)))

    def _pay(self, context: CampaignContext, character: Character) -> None:
        """Take the price from the character's experience, and refuse if they have too little."""
        price = XP_PRICE.parse(self.price)
        if not price:
            return
        if price > character.xp:
            message = _("{name} has {money}, and this takes {amount}.")
            words = message.format(name=character.name, money=xp_text(character.xp), amount=xp_text(price))
            raise Refused(words, field=XP_PRICE.key)
        character.xp -= price
        context.record(Paid(money=0, xp=price), character)

    def apply(self, context: CampaignContext) -> None:
        game = context.game
        character = context.character(self.character)
        details, numbers = split_details_and_numbers(game, self.values, character)
        maximum = game.sheet.max_points(character)
        # Later entries win: `overwriting` adds what was seen last.
        expected = {
            key: old
            for word in self.expected
            for key, old in values_by_key(game, {word: self.expected[word]}, character).items()
        }
        changes = set_details(game, character, details, expected) | set_numbers(game, character, numbers, expected)
        if not changes:
            raise NothingChanged()
        if "name" in changes:
            character.series = ""  # Someone who has earned a name is no longer one of a crowd.
            if character.presence != "retired":
                require_free_name(context, character.name, but=character)
        tracks.keep_lost_points(game, character, maximum)
        if any(new is None for _old, new in changes.values()):
            _warn_of_lost_skill(context, character)
        secret: Changes = {key: changes.pop(key) for key in ("secret", "hidden", "side") if key in changes}
        if changes:
            context.record(SheetEdited(changes), character)
        if secret:
            context.record(SheetEdited(secret), character, secret=True)
        if "hidden" in secret and not character.hidden:
            context.record(Revealed(), character)
        self._pay(context, character)


def _number_changes(game: Game, character: Character, numbers: RawValues) -> Changes:
    """Return the changes that these attributes and skills would make, and leave the character as they are."""
    copy = replace(character, attributes=dict(character.attributes), skills=dict(character.skills))
    return set_numbers(game, copy, numbers, {})


def _warn_of_lost_skill(context: CampaignContext, helper: Character) -> None:
    """Warn the GM about each patient whose helper no longer has the skill that their treatment needs."""
    game = context.game
    for patient in context.world.on_table:
        for medic, skill in ((patient.care, game.care.skill), (patient.treatment, game.aid.skill)):
            if medic and skill and medic.helper == helper.id and (warning := aid.missing_skill(context, medic, skill)):
                context.warnings.append(labelled(patient.name, warning))

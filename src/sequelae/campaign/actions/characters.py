"""Making, editing, copying and retiring characters, and their tests."""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import count
from typing import Annotated, Literal, Self, cast

import msgspec

from sequelae.campaign.actions.base import Action, NothingChanged, Number, Proposal
from sequelae.campaign.actions.edits import Edit, check_unchanged, edit
from sequelae.campaign.actions.inputs import Argument, Group, Option, Subject
from sequelae.campaign.actions.offers import CommandLine, Topic
from sequelae.campaign.actions.proposing import left_to_the_gm
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Named, Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _, labelled
from sequelae.rules import aid, limits, vitals
from sequelae.rules.body import Body
from sequelae.rules.events import Event, Public, Wording
from sequelae.rules.events.characters import CharacterAdded, Revealed, SkillTested, TemplateSaved
from sequelae.rules.fields import (
    MODIFIER,
    NAME,
    SKILL,
    ChoiceField,
    Field,
    FlagField,
    NumberField,
    RawValues,
    find_field,
    notes_field,
    parse_values,
)
from sequelae.rules.game import Game, Terms, total
from sequelae.rules.game_fields import body_field
from sequelae.rules.registry import games
from sequelae.rules.skills import SKILL_NAME, own_terms, value_key
from sequelae.rules.state import Character, Exposure, Piece, Presence, Sequela, Wound
from sequelae.rules.vocabulary import SIDES, SKILLS, skill_label
from sequelae.rules.wording.descriptions import Changes, changes_text
from sequelae.rules.wording.phrases import joined
from sequelae.text import fold, fold_key, unmarked
from sequelae.value import replace

NPC = FlagField("npc", N_("NPC"), default=False)
HIDDEN = FlagField("hidden", N_("Hidden"), default=False)
NOTES = notes_field("notes", N_("Notes"))
SECRET = notes_field("secret", N_("GM-only notes"))
SIDE = ChoiceField("side", N_("Side"), default="foe", choices=SIDES)
AWAY = FlagField("away", N_("Away"), default=False)
DETAILS = (NAME, NPC, HIDDEN, NOTES, SECRET)
COPIES = NumberField("copies", N_("Copies"), minimum=1, maximum=limits.COPIES, help=N_("Make that many, numbered."))
PRESENCE = ChoiceField(
    "presence", N_("Status"), required=True, choices={key: key for key in ("in-play", "out", "retired")}
)


def detail_fields(game: Game) -> tuple[Field, ...]:
    """Return the fields of a sheet that are neither attributes nor skills."""
    return (*DETAILS, SIDE, AWAY, body_field(game))


def _is_score(raw: object) -> bool:
    """Return whether a typed value is a whole number or a percentage."""
    return bool(re.fullmatch(r"[0-9]+ ?%?", str(raw)))


def _values_by_key(game: Game, values: RawValues, character: Character | None) -> dict[str, object]:
    """Return the values under their keys, whether a key, a label or an alias named them."""
    keyed: dict[str, object] = {}
    details = detail_fields(game)
    for word, raw in values.items():
        known = next((item for item in (*details, *game.sheet_fields) if item.key == word), None)
        if known and known.kind == "choice" and _is_score(raw):  # A game may have an attribute called Body.
            known = find_field(word, game.sheet_fields) or known
        detail = None if known or word in SKILLS else find_field(word, details)
        if detail and detail.kind == "choice" and (_is_score(raw) or (character and word in character.skills)):
            detail = None
        key = known.key if known else detail.key if detail else value_key(game, word, character)
        if any(fold_key(key) == fold_key(other) for other in keyed):
            raise Refused(_("{field} is given twice.").format(field=game.value_label(key)), field=key)
        keyed[key] = raw
    return keyed


def _refuse_foreign(game: Game, key: str) -> None:
    """Refuse to take another published game's vital attribute for a skill, since that must be a mistake."""
    for other in games().values():
        if game.is_published and other.id != game.id and fold(key) in other.vital_keys:
            message = _("{option} belongs to {other}. This campaign plays {game}, which here takes {options}.")
            options = ", ".join(item.key for item in game.sheet_fields)
            raise Refused(message.format(option=key, other=other.title, game=game.title, options=options), field=key)


def _set_numbers(game: Game, character: Character, values: RawValues, expected: RawValues) -> Changes:
    """Set attributes and skills, and return the changes. An empty value removes the attribute or the skill."""
    attributes = {item.key: item for item in game.sheet_fields}
    changes: Changes = {}
    for key, raw in values.items():
        if key not in attributes:
            _refuse_foreign(game, key)
        numbers = character.attributes if key in attributes else character.skills
        item = attributes.get(key) or replace(SKILL, key=key, label=skill_label(key))
        old = numbers.get(key)
        new = item.parse(raw)
        assert new is None or isinstance(new, int)
        check_unchanged(item, expected, old)
        if new is None:
            numbers.pop(key, None)
        else:
            numbers[key] = new
        if new != old:
            changes[key] = [old, new]
    if len(character.skills) > limits.SKILLS:
        raise Refused(_("A sheet holds at most {limit} skills.").format(limit=limits.SKILLS), field="skills")
    return changes


def _details_and_numbers(
    game: Game, values: RawValues, character: Character | None
) -> tuple[dict[str, object], dict[str, object]]:
    """Split values into details and numbers. A number under `body` or `side` is a skill of that name."""
    keyed = _values_by_key(game, values, character)
    keys = {item.key for item in detail_fields(game)}
    keys -= {key for key in ("body", "side") if _is_score(keyed.get(key))}
    details = {key: raw for key, raw in keyed.items() if key in keys}
    return details, {key: raw for key, raw in keyed.items() if key not in keys}


def _set_details(game: Game, character: Character, values: RawValues, expected: RawValues) -> Changes:
    """Set the details of a sheet, and return the changes."""
    old_side = character.side
    old_body = game.body(character)
    check_unchanged(SIDE, expected, old_side)
    changes = edit(character, (*DETAILS, AWAY, body_field(game)), values, expected)
    if character.hidden and not character.npc:
        raise Refused(_("Only an NPC can be hidden."), field="hidden")
    if character.presence == "template" and not character.hidden:
        raise Refused(_("A template is always the GM's secret."), field="hidden")
    if values.get("side"):
        side = SIDE.require(values["side"])
        if character.npc == (side == "party"):
            raise Refused(_("A player character is of the party; an NPC is an ally, a foe or neutral."), field="side")
        character.npc_side = cast(Literal["ally", "foe", "neutral"], side) if character.npc else character.npc_side
        changes |= {"side": [old_side, side]} if side != old_side else {}
    if "body" in changes:
        _refit(game, character, old_body)
    return changes


def _refit(game: Game, character: Character, old: Body) -> None:
    """Fit a character's armour to their new body. Refuse a body that lacks a location where they are hurt."""
    body = game.body(character)
    marks: list[Wound | Sequela | Exposure] = [
        *character.open_wounds,
        *character.lasting_sequelae,
        *character.exposures,
    ]
    if stray := next((mark.location for mark in marks if mark.location not in body.locations), None):
        message = _("{name} has a wound or a sequela where that body has nothing: {location}.")
        raise Refused(message.format(name=character.name, location=game.location_label(stray)), field="body")
    for piece in character.armour:
        piece.covers = fitted_covers(piece, body, [old], "body")


def fitted_covers(piece: Piece, body: Body, others: Iterable[Body], field: str) -> list[str]:
    """Return what a piece covers on a body. A piece that covered all of another body covers all of this one."""
    if not (covers := body.fitted(piece.covers, others)):
        message = _("{item} covers nothing on this body: {body}.")
        raise Refused(message.format(item=piece.name, body=_(body.label)), field=field)
    return covers


def keep_lost_points(game: Game, character: Character, old_maximum: int) -> None:
    """Adjust a character's points to their new maximum. This never heals, and never takes the last point."""
    change = game.max_points(character) - old_maximum
    if change and (character.points or not character.dead):
        left = character.points - character.shortfall + change
        character.points = max(left, min(1, character.points))
        character.shortfall = character.points - left


def _require_free_name(context: CampaignContext, name: str, but: Character | None = None) -> None:
    """Refuse a name that someone else on the table has or, for a template, that another template has."""
    template = bool(but and but.presence == "template")
    if (template, fold(name)) not in context.names_seen:
        context.names_seen.add((template, fold(name)))
        return
    if but and template:
        if any(fold(other.name) == fold(name) and other.id != but.id for other in context.loader.absent("template")):
            raise Refused(_("The bestiary already has a “{name}”.").format(name=name), field="name")
        return
    folded = fold(name)
    for other in context.world.characters.values():
        if fold(other.name) == folded and other is not but and other.on_table:
            raise Refused(_("Someone in play is already called {name}.").format(name=other.name), field="name")


def _numbered_names(context: CampaignContext, series: str, copies: int, *, hidden: bool) -> list[str]:
    """Return the next names of a series. Hidden copies are numbered apart (`Ganger H1`), so no gap betrays them."""
    stem = f"{series} H" if hidden else f"{series} "
    pattern = re.compile(re.escape(fold(f"{stem}0")[:-1]) + "([0-9]{1,9})")
    others: list[Named] = [*context.world.on_table, *context.loader.absent("retired", series)]
    highest = max((int(found[1]) for other in others if (found := pattern.fullmatch(fold(other.name)))), default=0)
    return [NAME.require(f"{stem}{highest + number}") for number in range(1, copies + 1)]


def unhurt_copy(context: CampaignContext, model: Character, name: str) -> Character:
    """Return a new, unhurt character with the sheet and the gear of `model`. `enrol` adds them to the campaign."""
    return Character(
        id=context.new_id("characters"),
        name=name,
        care=context.game.default_care(),
        body=model.body,
        npc=model.npc,
        hidden=model.hidden,
        npc_side=model.npc_side,
        away=model.away,
        notes=model.notes,
        secret=model.secret,
        attributes=dict(model.attributes),
        skills=dict(model.skills),
        armour=[replace(deepcopy(piece), id=context.new_id("armour")) for piece in model.armour],
        weapons=[replace(deepcopy(weapon), id=context.new_id("weapons")) for weapon in model.weapons],
    )


def enrol(context: CampaignContext, character: Character) -> None:
    """Add a new character to the campaign, with full points and dice of their own."""
    _require_free_name(context, character.name, but=character)
    # The dice are keyed by name rather than by id, so that adding one character changes no other's dice.
    stem = unmarked(character.name) if character.on_table else f"template/{unmarked(character.name)}"
    dice_keys = (f"{stem}#{number}" for number in count(1))
    character.dice_key = next(key for key in dice_keys if context.loader.claim_dice_key(key))
    character.points = context.game.max_points(character)
    context.world.characters[character.id] = character
    event_type = CharacterAdded if character.on_table else TemplateSaved
    context.record(event_type(character.npc, character.points), character)


def enrol_template(context: CampaignContext, model: Character, name: str) -> Character:
    """Add an unhurt copy of `model` to the bestiary, and return it."""
    template = replace(unhurt_copy(context, model, name), npc=True, hidden=True, away=False, presence="template")
    enrol(context, template)
    return template


def enrol_copies(context: CampaignContext, model: Character, series: str, copies: int, *, hidden: bool) -> None:
    """Add numbered, unhurt copies of `model` to the campaign."""
    for name in _numbered_names(context, series, copies, hidden=hidden):
        enrol(context, replace(unhurt_copy(context, model, name), series=series, hidden=hidden))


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
    _NOTES_OPTIONS, assignments=N_("As for add, and name, npc and hidden. An empty value removes a skill.")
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
        details, numbers = _details_and_numbers(game, self.values, None)
        model = Character(id=0, name=NAME.require(self.name), care=game.default_care(), body=game.body().key)
        _set_details(game, model, details | {NAME.key: self.name} | ({NPC.key: True} if self.template else {}), {})
        _set_numbers(game, model, numbers, {})
        parse_values(game.sheet_fields, numbers)
        if self.template and COPIES.parse(self.copies):
            raise Refused(_("A template has no copies until it is brought on."), field="copies")
        if self.template:
            enrol_template(context, model, model.name)
        elif copies := COPIES.parse(self.copies):
            enrol_copies(context, model, model.name, copies, hidden=model.hidden)
        else:
            enrol(context, unhurt_copy(context, model, model.name))

    def propose(self, context: CampaignContext) -> Proposal:
        """Only a player who has no character may propose one, and only with numbers, a body and notes."""
        if any(character.active and context.viewer.owns(character) for character in context.world.on_table):
            raise Refused(_("You already have a character."))
        for word, value in self.values.items():
            detail = find_field(word, detail_fields(context.game))
            if detail and detail.key not in (NOTES.key, "body") and value not in (None, "", False):
                raise left_to_the_gm(word, _(detail.label))
        known = set(context.world.characters)
        AddCharacter(self.name, self.values).apply(context)
        made = next(character for key, character in context.world.characters.items() if key not in known)
        values: dict[str, object] = {**made.attributes, **made.skills, NOTES.key: made.notes}
        values.setdefault("body", made.body)
        return Proposal(None, AddCharacter(made.name, values))

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        numbers = ((key, value) for key, value in self.values.items() if type(value) is int)
        sheet = ", ".join(f"{context.game.value_label(key)} {value}" for key, value in numbers)
        summary = _("A new character: {name}").format(name=self.name)
        return summary, joined(sheet, NOTES.show(self.values.get(NOTES.key)))

    def amended(self, changes: RawValues) -> Action:
        """Any key but `name` changes a value on the sheet."""
        values = {key: value for key, value in changes.items() if key != NAME.key}
        return replace(self, name=str(changes.get(NAME.key, self.name)), values={**self.values, **values})


_NEW_NAME = replace(NAME, required=False, help=N_("By default, the same name with the next number."))


class CopyCharacter(Action):
    """Make an unhurt copy under a new name, or numbered copies. Copies of a template come on the table, unhidden."""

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
        """A character's notes are for their own player alone, and the journal is for all."""
        return replace(self, changes=self.changes | {"notes": ["", ""]}) if "notes" in self.changes else self

    def describe(self, game: Game) -> Wording:
        text = _("{name}'s sheet changes").format(name=self.name)
        return Wording(text, changes_text(self.changes, detail_fields(game), game))


class EditCharacter(Edit):
    """Change a character's sheet. Their wounds and their lost points stay."""

    kind = "edit"
    command = CommandLine("edit", Topic.CHARACTERS, N_("Change a sheet. Wounds and lost points stay."))
    players = "directly"
    personal = True

    character: Annotated[Ref, Subject()]
    values: Annotated[RawValues, _CHANGED_SHEET]
    """Only the values that change. The keys are those of `AddCharacter.values`, and `name`."""

    def direct_actor(self, context: CampaignContext) -> Ref | None:
        """A player may change their character's notes, and nothing else."""
        only_notes = set(self.values) == {NOTES.key} and set(self.expected) <= {NOTES.key}
        return self.character if only_notes else None

    def apply(self, context: CampaignContext) -> None:
        game = context.game
        character = context.character(self.character)
        details, numbers = _details_and_numbers(game, self.values, character)
        maximum = game.max_points(character)
        # Later entries win: `overwriting` adds what was seen last.
        expected = {
            key: old
            for word in self.expected
            for key, old in _values_by_key(game, {word: self.expected[word]}, character).items()
        }
        changes = _set_details(game, character, details, expected) | _set_numbers(game, character, numbers, expected)
        if not changes:
            raise NothingChanged()
        if "name" in changes:
            character.series = ""  # Someone who has earned a name is no longer one of a crowd.
            if character.presence != "retired":
                _require_free_name(context, character.name, but=character)
        keep_lost_points(game, character, maximum)
        if any(new is None for _old, new in changes.values()):
            _warn_of_lost_skill(context, character)
        secret: Changes = {key: changes.pop(key) for key in ("secret", "hidden", "side") if key in changes}
        if changes:
            context.record(SheetEdited(changes), character)
        if secret:
            context.record(SheetEdited(secret), character, secret=True)
        if "hidden" in secret and not character.hidden:
            context.record(Revealed(), character)


def _warn_of_lost_skill(context: CampaignContext, helper: Character) -> None:
    """Warn the GM about each patient whose helper no longer has the skill that their treatment needs."""
    game = context.game
    for patient in context.world.on_table:
        for medic, skill in ((patient.care, game.care_skill), (patient.treatment, game.aid_skill)):
            if medic and skill and medic.helper == helper.id and (warning := aid.missing_skill(context, medic, skill)):
                context.warnings.append(labelled(patient.name, warning))


class Reveal(Action):
    """Show hidden NPCs to the players."""

    kind = "reveal"
    command = CommandLine(
        "reveal", Topic.FIGHTS, N_("Show hidden NPCs to the players; with no name, all who are not away.")
    )

    characters: Annotated[Sequence[Ref], Subject()] = ()
    """An empty list stands for all the hidden NPCs who are on the table and not away."""

    def apply(self, context: CampaignContext) -> None:
        named = {character.id: character for character in map(context.character, self.characters)}
        hidden = [character for character in context.world.on_table if character.hidden and not character.away]
        found = list(named.values()) or hidden
        if not found:
            raise Refused(_("Nobody is hidden."))
        for character in found:
            if character.presence == "template":
                vitals.require_active(character)
            if not character.hidden:
                raise Refused(_("{name} is not hidden.").format(name=character.name), field="name")
            character.hidden = False
            if character.series and character.on_table:  # The H of their number would tell that they were hidden.
                character.name = _numbered_names(context, character.series, 1, hidden=False)[0]
                _require_free_name(context, character.name, but=character)
            context.record(Revealed(), character)


class SetPresence(Action):
    """Mark a character out, retire them, or bring them back. Their timers stand still while they are not in play."""

    kind = "presence"
    character: Ref
    presence: Presence

    def apply(self, context: CampaignContext) -> None:
        presence = cast(Presence, PRESENCE.require(self.presence))
        character = context.character(self.character, retired_first=presence == "in-play")
        if character.presence == "template":
            vitals.require_active(character)
        if character.presence == presence:
            raise NothingChanged()
        if presence == "out" and not character.npc:
            message = _("{name} is a player character: only an NPC can be marked out.")
            raise Refused(message.format(name=character.name), field="name")
        if character.presence == "retired":
            _require_free_name(context, character.name, but=character)
            # The rules may have lowered their maximum while they were away.
            character.points = min(character.points, context.game.max_points(character))
        vitals.set_presence(context, character, presence)


class RollTest(Action):
    """Roll a test of a skill or an attribute, with the character's penalty applied."""

    kind = "test"
    command = CommandLine("test", Topic.CHARACTERS, N_("Roll a test, with the penalty applied."))
    players = "directly"
    personal = True

    character: Annotated[Ref, Subject()]
    skill: Annotated[str, Argument(SKILL_NAME, N_("A skill or an attribute on their sheet."))]
    modifier: Annotated[Number | None, Option(MODIFIER)] = None

    def terms(self, context: CampaignContext) -> Terms:
        """Return the terms whose sum is the chance of success."""
        game = context.game
        character = context.active(self.character)
        if not character.able:
            raise Refused(_("{name} is unconscious.").format(name=character.name), field="name")
        key = value_key(game, self.skill, character)
        testable = [key for key in (*game.test_keys, *character.skills) if game.value(character, key) is not None]
        if key not in testable:
            message = _("{name} has no “{skill}” to test.").format(name=character.name, skill=game.value_label(key))
            hint = _("There are: {candidates}.").format(candidates=", ".join(map(game.value_label, testable)))
            raise Refused(f"{message} {hint}" if testable else message, field="skill")
        modifier = MODIFIER.parse(self.modifier)
        return own_terms(game, character, key) + ([("modifier", modifier)] if modifier else [])

    def apply(self, context: CampaignContext) -> None:
        character = context.character(self.character)
        terms = self.terms(context)
        context.narrate(character, context.game.value_label(terms[0][0]))
        test = context.test(character, "test", total(terms))
        event = SkillTested(terms, success=test.success, special=test.special)
        context.record(event, character, rolls=[test.roll], rule="rule.test")

    def describe(self, context: CampaignContext, proposer: Ref | None) -> tuple[str, str]:
        skill = context.game.value_label(self.skill)
        summary = _("{name} tests {skill}").format(name=context.seen_name(proposer), skill=skill)
        return summary, f"{_('Modifier')} {int(self.modifier):+}" if self.modifier else ""

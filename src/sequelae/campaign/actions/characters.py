"""Making, editing, copying and retiring characters, and their tests."""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import count
from typing import Any, Literal, Self, cast

import msgspec

from sequelae.campaign.actions.base import Action, NothingChanged, Number, Raw, check_unchanged, edit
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
    find_field,
    notes_field,
    parse_values,
)
from sequelae.rules.game import Game, Terms, total
from sequelae.rules.game_fields import body_field
from sequelae.rules.registry import games
from sequelae.rules.skills import own_terms, value_key
from sequelae.rules.state import Character, Exposure, Piece, Presence, Sequela, Wound
from sequelae.rules.vocabulary import SIDES, SKILLS, skill_label
from sequelae.rules.wording.descriptions import Changes, changes_text
from sequelae.text import fold, fold_key, unmarked
from sequelae.value import replace

NPC = FlagField("npc", N_("NPC"), default=False)
HIDDEN = FlagField("hidden", N_("Hidden"), default=False)
NOTES = notes_field("notes", N_("Notes"))
SECRET = notes_field("secret", N_("GM-only notes"))
SIDE = ChoiceField("side", N_("Side"), default="foe", choices=SIDES)
AWAY = FlagField("away", N_("Away"), default=False)
DETAILS = (NAME, NPC, HIDDEN, NOTES, SECRET)
COPIES = NumberField("copies", N_("Copies"), minimum=1, maximum=limits.COPIES)
PRESENCE = ChoiceField(
    "presence", N_("Status"), required=True, choices={key: key for key in ("in-play", "out", "retired")}
)


def detail_fields(game: Game) -> tuple[Field, ...]:
    """All of a sheet that is no attribute and no skill."""
    return (*DETAILS, SIDE, AWAY, body_field(game))


def _is_score(raw: Any) -> bool:
    return bool(re.fullmatch(r"[0-9]+ ?%?", str(raw)))


def _sorted_values(game: Game, values: Raw, character: Character | None) -> dict[str, Any]:
    """Values under their keys, whatever words named them."""
    keyed: dict[str, Any] = {}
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
    for other in games().values():
        if game.is_published and other.id != game.id and fold(key) in other.vital_keys:
            message = _("{option} belongs to {other}. This campaign plays {game}, which here takes {options}.")
            options = ", ".join(item.key for item in game.sheet_fields)
            raise Refused(message.format(option=key, other=other.title, game=game.title, options=options), field=key)


def _set_numbers(game: Game, character: Character, values: Raw, expected: Raw) -> dict[str, list[Any]]:
    """Set attributes and skills; an empty value removes one."""
    attributes, changes = {item.key: item for item in game.sheet_fields}, {}
    for key, raw in values.items():
        if key not in attributes:
            _refuse_foreign(game, key)
        numbers = character.attributes if key in attributes else character.skills
        item = attributes.get(key) or replace(SKILL, key=key, label=skill_label(key))
        old, new = numbers.get(key), item.parse(raw)
        check_unchanged(item, expected, old)
        if new is None:
            numbers.pop(key, None)
        else:
            assert isinstance(new, int)
            numbers[key] = new
        if new != old:
            changes[key] = [old, new]
    if len(character.skills) > limits.SKILLS:
        raise Refused(_("A sheet holds at most {limit} skills.").format(limit=limits.SKILLS), field="skills")
    return changes


def _parted(game: Game, values: Raw, character: Character | None) -> tuple[dict[str, Any], dict[str, Any]]:
    """The details, then the numbers. A sheet may have a skill called `body` or `side`, which a number tells apart."""
    keyed, keys = _sorted_values(game, values, character), {item.key for item in detail_fields(game)}
    keys -= {key for key in ("body", "side") if _is_score(keyed.get(key))}
    details = {key: raw for key, raw in keyed.items() if key in keys}
    return details, {key: raw for key, raw in keyed.items() if key not in keys}


def _set_details(game: Game, character: Character, values: Raw, expected: Raw) -> dict[str, list[Any]]:
    old_side, old_body = character.side, game.body(character)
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
    """After a change of body. Armour that covered all of the old one covers all of the new."""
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
    if not (covers := body.fitted(piece.covers, others)):
        message = _("{item} covers nothing on this body: {body}.")
        raise Refused(message.format(item=piece.name, body=_(body.label)), field=field)
    return covers


def keep_lost_points(game: Game, character: Character, old_maximum: int) -> None:
    """After the maximum has changed. An edit never takes someone's last point, and never heals."""
    change = game.max_points(character) - old_maximum
    if change and (character.points or not character.dead):
        left = character.points - character.shortfall + change
        character.points = max(left, min(1, character.points))
        character.shortfall = character.points - left


def _require_free_name(context: CampaignContext, name: str, but: Character | None = None) -> None:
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
    """Hidden copies are `Ganger H1`, numbered apart, so that no gap in the numbers betrays them."""
    stem = f"{series} H" if hidden else f"{series} "
    pattern = re.compile(re.escape(fold(f"{stem}0")[:-1]) + "([0-9]{1,9})")
    others: list[Named] = [*context.world.on_table, *context.loader.absent("retired", series)]
    highest = max((int(found[1]) for other in others if (found := pattern.fullmatch(fold(other.name)))), default=0)
    return [NAME.require(f"{stem}{highest + number}") for number in range(1, copies + 1)]


def enrol(context: CampaignContext, model: Character, name: str, **changes: Any) -> Character:
    """Add an unhurt character with the sheet and the gear of `model`."""
    kept = ("body", "npc", "hidden", "npc_side", "away", "notes", "secret", "attributes", "skills")
    character = Character(
        id=context.new_id("characters"),
        name=name,
        care=context.game.default_care(),
        armour=[replace(deepcopy(piece), id=context.new_id("armour")) for piece in model.armour],
        weapons=[replace(deepcopy(weapon), id=context.new_id("weapons")) for weapon in model.weapons],
        **{key: deepcopy(getattr(model, key)) for key in kept} | changes,
    )
    _require_free_name(context, name, but=character)
    # Keyed by name rather than id, so that adding one character changes no other's dice.
    stem = unmarked(name) if character.on_table else f"template/{unmarked(name)}"
    character.dice_key = next(key for n in count(1) if context.loader.claim_dice_key(key := f"{stem}#{n}"))
    character.points = context.game.max_points(character)
    context.world.characters[character.id] = character
    event_type = CharacterAdded if character.on_table else TemplateSaved
    context.record(event_type(character.npc, character.points), character)
    return character


def enrol_copies(context: CampaignContext, model: Character, series: str, copies: int, *, hidden: bool) -> None:
    for name in _numbered_names(context, series, copies, hidden=hidden):
        enrol(context, model, name, series=series, hidden=hidden)


TEMPLATE: Raw = {"npc": True, "hidden": True, "away": False, "presence": "template"}


class AddCharacter(Action):
    kind = "add"
    name: str
    values: Raw = msgspec.field(default_factory=dict)
    """Attributes, skills, and any of `detail_fields`."""
    copies: Number | None = None
    template: bool = False
    """They go to the bestiary, and not on the table."""

    def apply(self, context: CampaignContext) -> None:
        game = context.game
        details, numbers = _parted(game, self.values, None)
        model = Character(id=0, name=NAME.require(self.name), care=game.default_care(), body=game.body().key)
        _set_details(game, model, details | {"name": self.name} | ({"npc": True} if self.template else {}), {})
        _set_numbers(game, model, numbers, {})
        parse_values(game.sheet_fields, numbers)
        if self.template and COPIES.parse(self.copies):
            raise Refused(_("A template has no copies until it is brought on."), field="copies")
        if self.template:
            enrol(context, model, model.name, **TEMPLATE)
        elif copies := COPIES.parse(self.copies):
            enrol_copies(context, model, model.name, copies, hidden=model.hidden)
        else:
            enrol(context, model, model.name)


class CopyCharacter(Action):
    """Unhurt copies: one under a new name, or numbered ones. Those of a template come on the table, in plain sight."""

    kind = "copy"
    character: Ref
    name: str | None = None
    copies: Number | None = None

    def apply(self, context: CampaignContext) -> None:
        model = context.character(self.character)
        name, copies = replace(NAME, required=False).parse(self.name), COPIES.parse(self.copies)
        hidden = model.hidden and model.presence != "template"
        if name and not copies:
            enrol(context, model, name, hidden=hidden)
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


class EditCharacter(Action):
    kind = "edit"
    character: Ref
    values: Raw
    """The changed values only: as for `AddCharacter`, and `name`."""
    expected: Raw = msgspec.field(default_factory=dict)
    """What the form showed for them."""

    def apply(self, context: CampaignContext) -> None:
        game, character = context.game, context.character(self.character)
        (details, numbers), maximum = _parted(game, self.values, character), game.max_points(character)
        # Later entries win: `knowing` adds what was seen last.
        expected = {
            key: old
            for word in self.expected
            for key, old in _sorted_values(game, {word: self.expected[word]}, character).items()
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
    game = context.game
    for patient in context.world.on_table:
        for medic, skill in ((patient.care, game.care_skill), (patient.treatment, game.aid_skill)):
            if medic and skill and medic.helper == helper.id and (warning := aid.missing_skill(context, medic, skill)):
                context.warnings.append(labelled(patient.name, warning))


class Reveal(Action):
    kind = "reveal"
    characters: Sequence[Ref] = ()
    """With none, all the hidden who are on the table and not away."""

    def apply(self, context: CampaignContext) -> None:
        named = {character.id: character for character in map(context.character, self.characters)}
        if not (found := list(named.values()) or [c for c in context.world.on_table if c.hidden and not c.away]):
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
    """Mark a character out, retire them, or bring them back. Their timers stand still meanwhile."""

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
    kind = "test"
    character: Ref
    skill: str
    modifier: Number | None = None

    def terms(self, context: CampaignContext) -> Terms:
        game, character = context.game, context.active(self.character)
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
        character, terms = context.character(self.character), self.terms(context)
        context.narrate(character, context.game.value_label(terms[0][0]))
        test = context.test(character, "test", total(terms))
        event = SkillTested(terms, success=test.success, special=test.special)
        context.record(event, character, rolls=[test.roll], rule="rule.test")

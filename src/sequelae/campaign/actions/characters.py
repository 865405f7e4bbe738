"""Making, editing, copying and retiring characters, and their tests."""

import re
from copy import deepcopy
from dataclasses import field, replace
from itertools import count
from typing import Any, get_args

from sequelae.campaign.actions.base import Action, Number, Raw, check_unchanged, edit, nothing_changed
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits, vitals
from sequelae.rules.fields import MODIFIER, NAME, SKILL, Field, find_field, notes_field, parse_values
from sequelae.rules.game import AnyGame, Terms
from sequelae.rules.registry import games
from sequelae.rules.state import Character, Presence
from sequelae.rules.vocabulary import SKILLS, find_key, skill_label
from sequelae.text import fold, fold_key, unmarked

NPC = Field("npc", "flag", N_("NPC"), default=False)
HIDDEN = Field("hidden", "flag", N_("Hidden"), default=False)
NOTES = notes_field("notes", N_("Notes"))
SECRET = notes_field("secret", N_("GM-only notes"))
DETAILS = (NAME, NPC, HIDDEN, NOTES, SECRET)
COPIES = Field("copies", "number", N_("Copies"), minimum=1, maximum=limits.COPIES)
PRESENCE = Field("presence", "choice", N_("Status"), required=True, choices={key: key for key in get_args(Presence)})
SKILL_NAME = replace(NAME, key="skill", label=N_("Skill"))


def value_key(game: AnyGame, word: str, character: Character | None = None) -> str:
    """The key of the attribute or skill that a word means. Any other word names a skill of the GM's own."""
    if found := find_field(word, game.sheet_fields):
        return found.key
    name: str = SKILL_NAME.parse(word)
    if re.search("[,;]", name):
        raise Refused(_("The name of a skill holds no comma or semicolon: “{text}”.").format(text=name), field="skill")
    named = [*character.skills, *(key for item in character.sequelae for key in item.effects)] if character else []
    own = (key for key in named if fold_key(key) == fold_key(name))
    return next(own, None) or find_key(name, SKILLS) or name


def _sorted_values(game: AnyGame, values: Raw, character: Character | None) -> dict[str, Any]:
    """Values under their keys, whatever words named them."""
    keyed: dict[str, Any] = {}
    for word, raw in values.items():
        known = next((item for item in (*DETAILS, *game.sheet_fields) if item.key == word), None)
        detail = None if known or word in SKILLS else find_field(word, DETAILS)
        key = known.key if known else detail.key if detail else value_key(game, word, character)
        if any(fold_key(key) == fold_key(other) for other in keyed):
            raise Refused(_("{field} is given twice.").format(field=game.value_label(key)), field=key)
        keyed[key] = raw
    return keyed


def _refuse_foreign(game: AnyGame, key: str) -> None:
    for other in games().values():
        if other.id != game.id and fold(key) in other.vital_keys:
            message = _("{option} belongs to {other}. This campaign plays {game}, which here takes {options}.")
            options = ", ".join(item.key for item in game.sheet_fields)
            raise Refused(message.format(option=key, other=other.title, game=game.title, options=options), field=key)


def _set_numbers(game: AnyGame, character: Character, values: Raw, expected: Raw) -> dict[str, list[Any]]:
    """Set attributes and skills; an empty value removes one."""
    attributes, changes = {item.key: item for item in game.sheet_fields}, {}
    for key, raw in values.items():
        if any(detail.key == key for detail in DETAILS):
            continue
        if key not in attributes:
            _refuse_foreign(game, key)
        numbers = character.attributes if key in attributes else character.skills
        item = attributes.get(key) or replace(SKILL, key=key, label=skill_label(key))
        old, new = numbers.get(key), item.parse(raw)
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


def keep_lost_points(game: AnyGame, character: Character, old_maximum: int) -> None:
    """After the maximum has changed. An edit never takes someone's last point."""
    moved = character.points + game.max_points(character) - old_maximum
    character.points = (
        character.points if character.dead and not character.points else max(moved, min(1, character.points))
    )


def _require_free_name(context: CampaignContext, name: str, but: Character | None = None) -> None:
    for other in context.world.characters.values():
        if other is not but and other.presence != "retired" and fold(other.name) == fold(name):
            raise Refused(_("Someone in play is already called {name}.").format(name=other.name), field="name")


def _numbered_names(context: CampaignContext, stem: str, copies: int, *, hidden: bool) -> list[str]:
    """Hidden copies are `Ganger H1`, a series of their own, so that no gap in the numbers betrays them."""
    series = f"{stem} H" if hidden else f"{stem} "
    pattern = re.compile(re.escape(fold(f"{series}0")[:-1]) + "([0-9]{1,9})")
    present = (fold(other.name) for other in context.world.characters.values() if other.presence != "retired")
    highest = max((int(found[1]) for name in present if (found := pattern.fullmatch(name))), default=0)
    return [NAME.parse(f"{series}{highest + number}") for number in range(1, copies + 1)]


def name_stem(name: str) -> str:
    """`Ganger`, for `Ganger 3`."""
    return re.sub(r" H?[0-9]+$", "", name)


def _enrol(context: CampaignContext, model: Character, name: str) -> Character:
    """Add an unhurt character with the sheet and the gear of `model`."""
    _require_free_name(context, name)
    # Keyed by name rather than id, so that adding one character changes no other's dice.
    dice_key = next(key for n in count(1) if not context.loader.dice_key_taken(key := f"{unmarked(name)}#{n}"))
    character = Character(
        id=context.new_id("characters"),
        name=name,
        dice_key=dice_key,
        care=context.game.default_care(),
        npc=model.npc,
        hidden=model.hidden,
        notes=model.notes,
        secret=model.secret,
        attributes=dict(model.attributes),
        skills=dict(model.skills),
        armour=[replace(deepcopy(piece), id=context.new_id("armour")) for piece in model.armour],
        weapons=[replace(deepcopy(weapon), id=context.new_id("weapons")) for weapon in model.weapons],
    )
    character.points = context.game.max_points(character)
    context.world.characters[character.id] = character
    context.record("added", character, npc=character.npc, points=character.points)
    return character


def _check_hidden(character: Character) -> None:
    if character.hidden and not character.npc:
        raise Refused(_("Only an NPC can be hidden."), field="hidden")


class AddCharacter(Action):
    kind = "add"
    name: str
    values: Raw = field(default_factory=dict)
    """Attributes, skills, and `npc`, `hidden`, `notes`, `secret`."""
    copies: Number | None = None

    def apply(self, context: CampaignContext) -> None:
        game, values = context.game, _sorted_values(context.game, self.values, None)
        details = parse_values(DETAILS, values | {"name": self.name})
        model = Character(id=0, dice_key="", care=game.default_care(), **details)
        _set_numbers(game, model, values, {})
        parse_values(game.sheet_fields, values)
        _check_hidden(model)
        copies = COPIES.parse(self.copies)
        for name in _numbered_names(context, model.name, copies, hidden=model.hidden) if copies else [model.name]:
            _enrol(context, model, name)


class CopyCharacter(Action):
    """Unhurt copies: one under a new name, or numbered ones."""

    kind = "copy"
    character: Ref
    name: str | None = None
    copies: Number | None = None

    def apply(self, context: CampaignContext) -> None:
        model = context.character(self.character)
        name, copies = replace(NAME, required=False).parse(self.name), COPIES.parse(self.copies)
        stem = name or name_stem(model.name)
        for copy_name in (
            [name] if name and not copies else _numbered_names(context, stem, copies or 1, hidden=model.hidden)
        ):
            _enrol(context, model, copy_name)


class EditCharacter(Action):
    kind = "edit"
    character: Ref
    values: Raw
    """The changed values only: as for `AddCharacter`, and `name`."""
    expected: Raw = field(default_factory=dict)
    """What the form showed for them."""

    def apply(self, context: CampaignContext) -> None:
        game, character = context.game, context.character(self.character)
        values, maximum = _sorted_values(game, self.values, character), game.max_points(character)
        # Later entries win: `knowing` adds what was seen last.
        expected = {
            key: old
            for word in self.expected
            for key, old in _sorted_values(game, {word: self.expected[word]}, character).items()
        }
        changes = edit(character, DETAILS, values, expected) | _set_numbers(game, character, values, expected)
        if not changes:
            raise nothing_changed()
        if "name" in changes and character.presence != "retired":
            _require_free_name(context, character.name, but=character)
        _check_hidden(character)
        keep_lost_points(game, character, maximum)
        secret = {key: changes.pop(key) for key in ("secret", "hidden") if key in changes}
        if changes:
            context.record("edited", character, changes=changes)
        if secret:
            context.record("edited", character, secret=True, changes=secret)


class SetPresence(Action):
    """Mark a character out, retire them, or bring them back. Their timers stand still meanwhile."""

    kind = "presence"
    character: Ref
    presence: Presence

    def apply(self, context: CampaignContext) -> None:
        character, presence = context.character(self.character), PRESENCE.parse(self.presence)
        if character.presence == presence:
            raise nothing_changed()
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
        base = game.base_value(character, key) or 0
        extras = [
            ("sequelae", (game.value(character, key) or 0) - base),
            ("penalty", game.penalty(character)),
            ("modifier", MODIFIER.parse(self.modifier) or 0),
        ]
        return [(key, base), *(term for term in extras if term[1])]

    def apply(self, context: CampaignContext) -> None:
        character, terms = context.character(self.character), self.terms(context)
        test = context.game.test(context, character, "test", sum(value for _key, value in terms))
        context.record("test", character, rolls=[test.roll], rule="rule.test", terms=terms, **test.as_data())

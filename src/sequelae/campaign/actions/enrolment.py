"""Naming new characters and adding them to the campaign, for every action that creates one."""

import re
from copy import deepcopy
from itertools import count

from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Named
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import limits, tracks
from sequelae.rules.dice import Roll
from sequelae.rules.dice_sums import DiceSum
from sequelae.rules.events import PointsChange
from sequelae.rules.events.characters import CharacterAdded, TemplateSaved
from sequelae.rules.events.tracks import TrackChanged
from sequelae.rules.fields import (
    NAME,
    NumberField,
)
from sequelae.rules.state import Character
from sequelae.text import fold, unmarked
from sequelae.value import replace

COPIES = NumberField("copies", N_("Copies"), minimum=1, maximum=limits.COPIES, help=N_("Make that many, numbered."))


def require_free_name(context: CampaignContext, name: str, but: Character | None = None) -> None:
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


def numbered_names(context: CampaignContext, series: str, copies: int, *, hidden: bool) -> list[str]:
    """Return the next names in a numbered series.

    Hidden copies have their own numbering (`Ganger H1`), so players see no gap that would reveal a hidden copy.
    """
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
        care=context.game.care.default(),
        body=model.body,
        npc=model.npc,
        hidden=model.hidden,
        npc_side=model.npc_side,
        away=model.away,
        notes=model.notes,
        secret=model.secret,
        pronouns=model.pronouns,
        introduction=model.introduction,
        lists=dict(model.lists),
        usual_defence=model.usual_defence,
        attributes=dict(model.attributes),
        skills=dict(model.skills),
        money=model.money,
        xp=model.xp,
        items=[replace(item, id=context.new_id("items")) for item in model.items],
        armour=[replace(deepcopy(piece), id=context.new_id("armour")) for piece in model.armour],
        weapons=[replace(deepcopy(weapon), id=context.new_id("weapons")) for weapon in model.weapons],
    )


def _roll_points(context: CampaignContext, character: Character, dice: DiceSum) -> tuple[Roll, ...]:
    """Roll a new character's points, keep them within what the sheet allows, and return the rolls."""
    field = next(item for item in context.game.sheet.fields if item.key == tracks.POINTS)
    assert isinstance(field, NumberField)
    rolled = dice.roll(context, character, "dice")
    character.attributes[field.key] = max(field.minimum, min(field.maximum, rolled.total))
    return rolled.rolls


def enrol(context: CampaignContext, character: Character, points_dice: DiceSum | None = None) -> None:
    """Add a new character to the campaign, with full points and their own sequence of random dice rolls.

    With `points_dice`, their points are rolled.
    """
    require_free_name(context, character.name, but=character)
    # The dice are keyed by name rather than by id, so that adding one character changes no other's dice.
    stem = unmarked(character.name) if character.on_table else f"template/{unmarked(character.name)}"
    dice_keys = (f"{stem}#{number}" for number in count(1))
    character.dice_key = next(key for key in dice_keys if context.loader.claim_dice_key(key))
    rolls = _roll_points(context, character, points_dice) if points_dice else ()
    if context.game.sheet.has_points:
        tracks.reset(context.game, character, tracks.POINTS)
    context.world.characters[character.id] = character
    event_type = CharacterAdded if character.on_table else TemplateSaved
    context.record(event_type(character.npc, character.points), character)
    if rolls:  # They have an event of their own, because players read the arrival of an NPC.
        context.record(TrackChanged(tracks.POINTS, PointsChange(0, character.points)), character, rolls=rolls)


def enrol_template(
    context: CampaignContext, model: Character, name: str, points_dice: DiceSum | None = None
) -> Character:
    """Add an unhurt copy of `model` to the bestiary, and return it."""
    template = replace(unhurt_copy(context, model, name), npc=True, hidden=True, away=False, presence="template")
    enrol(context, template, points_dice)
    return template


def enrol_copies(
    context: CampaignContext,
    model: Character,
    series: str,
    copies: int,
    *,
    hidden: bool,
    points_dice: DiceSum | None = None,
) -> None:
    """Add numbered, unhurt copies of `model` to the campaign."""
    for name in numbered_names(context, series, copies, hidden=hidden):
        enrol(context, replace(unhurt_copy(context, model, name), series=series, hidden=hidden), points_dice)

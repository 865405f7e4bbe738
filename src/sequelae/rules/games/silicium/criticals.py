"""Critical wounds while they are unstable: their gravity, their delays and their checks."""

from typing import Unpack

from sequelae.i18n import _
from sequelae.rules import vitals, wounds
from sequelae.rules.dice import D6, D100, Roll
from sequelae.rules.games.silicium.events import CriticalChecked, CriticalTaken, PainEndured
from sequelae.rules.games.silicium.fields import DEADLY
from sequelae.rules.games.silicium.tables import Critical, SiliciumContext
from sequelae.rules.state import Character, WoundDetails
from sequelae.rules.wording.looks import Looks
from sequelae.value import replace

SPECIAL_EVERY = 10


def happens(roll: Roll | None) -> bool:
    """Return whether a roll was made and its result is at or under its target."""
    return roll is not None and roll.passes


def add(context: SiliciumContext, character: Character, gravity: int, **details: Unpack[WoundDetails]) -> Critical:
    """Give a character a new critical, with no timer yet."""
    basics = wounds.next_wound(context, character, context.game.tables.grade(gravity))
    wound = Critical(gravity=gravity, worst_gravity=gravity, **basics, **details)
    character.wounds.append(wound)
    return wound


def set_gravity(context: SiliciumContext, wound: Critical, gravity: int) -> None:
    wound.gravity = gravity
    wound.worst_gravity = max(gravity, wound.worst_gravity)
    wounds.set_grade(wound, context.game.tables.grade(gravity))


def kills(context: SiliciumContext, character: Character, wound: Critical) -> bool:
    """Kill the character if the wound has reached gravity 10, and return whether it has."""
    if wound.gravity >= DEADLY and not character.dead:
        vitals.kill(context, character, "wound", wound)
    return wound.gravity >= DEADLY


def roll_delay(context: SiliciumContext, character: Character, wound: Critical) -> Roll:
    tables = context.game.tables
    roll = context.roll(character, "delay", D6)
    wound.delay = roll.value * tables.delay_step(wound.gravity)
    start_delay(context, character, wound)
    return roll


def start_delay(context: SiliciumContext, character: Character, wound: Critical) -> None:
    wound.due_at = context.now + wound.delay
    wound.paused_with = wound.delay if character.treatment else None


def roll_unconscious(context: SiliciumContext, character: Character, wound: Critical) -> Roll | None:
    if character.status != "conscious":
        return None
    return context.roll(character, "unconscious", D100, context.game.tables.row(wound.gravity).unconscious)


def suffer(
    context: SiliciumContext, character: Character, wound: Critical, *, again: bool = False, stunned: bool = False
) -> None:
    """Apply the immediate effects of a critical wound: death, or the rolls for fainting and for the first delay.

    `again` is true when an exposure has made an existing critical worse.
    """
    event = CriticalTaken(wound.gravity, again, Looks.of(wound), seconds=None)
    if wound.gravity >= DEADLY:
        context.record(event, character, wound, rule="gravity")
        kills(context, character, wound)
        return
    context.narrate(character, _("gravity {gravity}").format(gravity=wound.gravity))
    faint = None if stunned else roll_unconscious(context, character, wound)
    delay = roll_delay(context, character, wound)
    context.record(replace(event, seconds=wound.delay), character, wound, rolls=[faint, delay], rule="gravity")
    if happens(faint):
        vitals.knock_out(context, character)


def check(context: SiliciumContext, character: Character, wound: Critical, *, gravity_changed: bool = False) -> None:
    """Make an unstable critical's check: roll for worsening, fainting and death, then start the next delay."""
    tables = context.game.tables
    before = wound.gravity
    worsen = context.roll(character, "worsen", D100, tables.row(before).worsen)
    if happens(worsen):
        set_gravity(context, wound, before + 1)
        context.narrate(character, _("gravity {before} → {after}").format(before=before, after=wound.gravity))
    faint = death = delay = None
    if wound.gravity < DEADLY:
        faint = roll_unconscious(context, character, wound)
        death = context.roll(character, "death", D100, tables.row(wound.gravity).death)
    survives = wound.gravity < DEADLY and not happens(death)
    if survives and (gravity_changed or wound.gravity != before or tables.checks.always_roll_delay):
        delay = roll_delay(context, character, wound)
    elif survives:
        start_delay(context, character, wound)
    context.record(
        CriticalChecked(before, wound.gravity, wound.delay if survives else None),
        character,
        wound,
        rolls=[worsen, faint, death, delay],
        rule="gravity",
        # That these rolls use the new gravity is a ruling.
        term_origins={roll.purpose: "ruling" for roll in (faint, death) if roll and wound.gravity > before},
    )
    if not survives:
        vitals.kill(context, character, "wound" if wound.gravity >= DEADLY else "check", wound)
    elif happens(faint):
        vitals.knock_out(context, character)


def paused_check(context: SiliciumContext, character: Character, wound: Critical) -> None:
    """Make a critical's check while first aid is under way. Only the roll for fainting is made."""
    wound.due_at = context.now + wound.delay
    if faint := roll_unconscious(context, character, wound):
        context.record(PainEndured(), character, wound, rolls=[faint], rule="gravity")
        if happens(faint):
            vitals.knock_out(context, character)

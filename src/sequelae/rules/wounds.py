"""The stages of a wound that all games share: being inflicted, stabilising, healing and leaving a sequela."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypedDict

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.body import LIMBS
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import D100, Roll
from sequelae.rules.events.care import BecameStable, ComplicationSet, Healed
from sequelae.rules.events.harm import MissingLimbRolled
from sequelae.rules.events.sequelae import SequelaAvoided, SequelaGained, SequelaRemoved
from sequelae.rules.game import Game
from sequelae.rules.state import Character, Dealer, Sequela, Wound
from sequelae.rules.tables import Affliction
from sequelae.rules.vocabulary import at_least, worse_grade
from sequelae.value import replace

CUSTOM = "custom"
"""The key of a complication or a sequela that is in no table."""
_IS_SEVERED = N_("{name} takes a critical cut ({location}). Is the limb severed?")


def require_present(game: Game, character: Character, location: str | None) -> None:
    """Refuse a location where the limb is missing. A prosthesis counts as present."""
    if location in game.anatomy.missing_limbs(character):
        require_flesh(game, character, location)


def require_flesh(game: Game, character: Character, location: str) -> None:
    """Refuse a location where the limb is lost, even if it has a prosthesis."""
    if location in game.anatomy.lost_limbs(character):
        message = _("{name} has lost that limb ({location}).")
        raise Refused(message.format(name=character.name, location=game.anatomy.label(location)), field="location")


def locate(context: RulesContext, character: Character, chosen: str | None) -> tuple[str, Roll | None]:
    """Return where a blow lands, and the roll that decided it if no location was chosen."""
    body = context.game.anatomy.body(character)
    roll = None if chosen or len(body.locations) == 1 else context.roll(character, "location", body.die)
    rolled = body.location_at(roll.value) if roll else chosen or next(iter(body.locations))
    require_present(context.game, character, chosen)
    if (location := body.landing(rolled, context.game.anatomy.missing_limbs(character))) != rolled:
        context.record(MissingLimbRolled(rolled, location=location), character, rule="rule.limbs")
    context.narrate(character, context.game.anatomy.label(location))
    return location, roll


def hit_origins(game: Game, target: Character, rolls: Iterable[Roll | None], *, layered: bool) -> dict[str, str]:
    """Return the origins of the terms that a hit has in every game: the rolled location, and layered armour."""
    origins = {"layers": game.origin("armour")} if layered else {}
    if any(roll and roll.purpose == "location" for roll in rolls):
        table_key, _ranges = game.tables.ranges(target.body)
        origins["location"] = game.origin(table_key)
    return origins


class WoundBasics(TypedDict):
    """The fields of a new wound that the core fills in."""

    id: int
    number: int
    grade: str
    worst_grade: str
    taken_at: int
    dealer: Dealer | None


def next_wound(context: RulesContext, character: Character, grade: str) -> WoundBasics:
    """Return the basic fields of a character's next wound. The game builds the wound, and adds it to their list."""
    number = character.wounds[-1].number + 1 if character.wounds else 1
    return WoundBasics(
        id=context.new_id("wounds"),
        number=number,
        grade=grade,
        worst_grade=grade,
        taken_at=context.now,
        dealer=context.dealer,
    )


def set_grade(wound: Wound, grade: str) -> None:
    wound.grade = grade
    wound.worst_grade = worse_grade(grade, wound.worst_grade)


def grave_slowdown(game: Game) -> int:
    """Return how many times longer a wound takes to heal with a grave complication."""
    rules = game.tables.afflictions
    return max(rules.slowdown, rules.grave_slowdown)


def slowdown(game: Game, wound: Wound) -> int:
    """Return how many times longer a wound takes to heal because of its complication, which is 1 if it has none."""
    if wound.complication is None:
        return 1
    return grave_slowdown(game) if wound.complication_grave else game.tables.afflictions.slowdown


def period(game: Game, character: Character, wound: Wound) -> int:
    """Return the seconds from one step of a wound's healing to the next, slowed by any complication."""
    return game.wounds.healing_period(character, wound) * slowdown(game, wound)


def start_period(context: RulesContext, character: Character, wound: Wound, served: Fraction = Fraction(0)) -> None:
    """Start the timer of a stable wound. `served` is the share of the period that has already passed."""
    wound.period = period(context.game, character, wound)
    wound.due_at = context.now + max(1, math.ceil(wound.period * (1 - served))) if wound.period else None


def share_served(wound: Wound, now: int) -> Fraction:
    """Return the share of a stable wound's present period that has passed."""
    if wound.due_at is None or not wound.period:
        return Fraction(0)
    return 1 - Fraction(wound.due_at - now, wound.period)


def retime(context: RulesContext, character: Character) -> None:
    """Rescale the timers of stable wounds after the character's care, sheet or complications have changed.

    Each wound keeps the fraction of its healing period that it has already completed.
    """
    count_neglect(context, character)
    for wound in context.game.wounds.of(character, "stable"):
        if wound.period != period(context.game, character, wound):
            start_period(context, character, wound, share_served(wound, context.now))


def count_neglect(context: RulesContext, character: Character) -> None:
    """Start or pause the neglect of each complication, according to whether a doctor is now in charge."""
    for wound in character.open_wounds:
        wound.count_neglect(context.now, has_doctor=character.care.has_doctor)


def stabilise(
    context: RulesContext, character: Character, wound: Wound, risk: int | None, served: Fraction = Fraction(0)
) -> None:
    """Make a wound stable. If it has never been stable before, store `risk` on it and roll for a complication."""
    wound.state = "stable"
    if wound.risk is None:
        added = context.game.tables.afflictions.grave_risk if wound.complication_grave else 0
        wound.risk = min(100, (risk or 0) + added) if added else risk or 0
        if risk is not None and wound.complication is None:
            _roll_complication(context, character, wound)
    start_period(context, character, wound, served)
    context.record(BecameStable((wound.due_at or context.now) - context.now), character, wound)


def _roll_complication(context: RulesContext, character: Character, wound: Wound) -> None:
    roll = context.roll(character, "complication", D100, wound.risk)
    draw = None
    if roll.value <= (wound.risk or 0):
        key, draw = draw_complication(context, character, wound)
        wound.set_complication(key)
    context.record(ComplicationSet(wound.complication), character, wound, rolls=[roll, draw], rule="rule.risk")


def heal(context: RulesContext, character: Character, wound: Wound) -> None:
    """Close a wound, and add the sequela or the scar that it leaves."""
    close(context, wound)
    context.record(Healed(wound.grade), character, wound)
    if wound.complication and context.game.tables.sequelae:
        roll = context.roll(character, "sequela", D100, wound.risk or 0)
        if roll.value <= (wound.risk or 0):
            key, draw = draw_sequela(context, character, wound.location, wound.type, wound.worst_grade)
            add_sequela(context, character, key, wound.location, wound, rolls=[roll, draw], rule="sequelae")
        else:
            context.record(SequelaAvoided(), character, wound, rolls=[roll], rule="rule.risk")
    if scar := scar_of(context.game, wound):
        add_sequela(context, character, scar, wound.location, wound, rule="afflictions.scar_from")


def scar_of(game: Game, wound: Wound) -> str | None:
    """Return the key of the scar that a wound is sure to leave, such as a deep burn's, or None."""
    deep = game.harm.types[wound.type].scars and at_least(wound.worst_grade, game.tables.afflictions.scar_from)
    return _by_role(game, wound, "scar") if deep else None


def close(context: RulesContext, wound: Wound) -> None:
    """Mark a wound as healed, without rolling for what it leaves."""
    wound.state = "healed"
    wound.grade = wound.worst_grade
    wound.healed_at = context.now
    wound.due_at = wound.period = None


def offer_severing(
    context: RulesContext, character: Character, wound: Wound, decided: bool | None = None, question: str = _IS_SEVERED
) -> None:
    """Ask the GM whether a critical cut severs the limb, unless that is already `decided`, and apply the answer."""
    game = context.game
    cuts = game.harm.types[wound.type].severs and wound.grade == "critical"
    if character.dead or not cuts or game.anatomy.part_of(wound.location) not in LIMBS:
        return
    if wound.location in game.anatomy.lost_limbs(character) or not (key := _by_role(game, wound, "severed")):
        return
    if decided is None:
        prompt = _(question)
        decided = context.dice.decide(
            character,
            prompt.format(name=character.name, location=game.anatomy.label(wound.location)),
            SequelaGained.kind,
        )
    if decided:
        # Its entry shows the effects, which are ours even where the severing is printed.
        rule = f"effects.{key}" if game.tables.effects.get(key) else "rule.severing"
        add_sequela(context, character, key, wound.location, wound, rule=rule)


def _by_role(game: Game, wound: Wound, role: str) -> str | None:
    """Return the key of the first sequela that has this role and suits the wound, or None."""
    for key, entry in game.tables.sequelae.items():
        if entry.role == role and wound.type in entry.types and game.anatomy.part_of(wound.location) in entry.parts:
            return key
    return None


def add_sequela(
    context: RulesContext,
    character: Character,
    key: str,
    location: str,
    wound: Wound | None,
    *,
    rolls: list[Roll | None] | None = None,
    rule: str | None = None,
    label: str = "",
    description: str = "",
    effects: dict[str, int] | None = None,
) -> Sequela:
    """Give a character a sequela. If it is an amputation, remove the sequelae of the body part that is lost."""
    changes = context.game.tables.effects.get(key, {}) if effects is None else effects
    sequela = Sequela(
        id=context.new_id("sequelae"),
        number=len(character.sequelae) + 1,
        key=key,
        location=location,
        wound=wound.number if wound else None,
        since=context.now,
        effects={name: change for name, change in changes.items() if change},
        label=label,
        description=description,
    )
    there = [other for other in character.lasting_sequelae if other.location == location]
    character.sequelae.append(sequela)
    context.record(SequelaGained.of(sequela), character, wound, rolls=rolls or [], rule=rule)
    for other in there:
        if context.game.anatomy.takes_limb(key) or 0 < _amputates(context.game, other.key) < _amputates(
            context.game, key
        ):
            remove_sequela(context, character, other, amputated=True)
    return sequela


def remove_sequela(context: RulesContext, character: Character, sequela: Sequela, *, amputated: bool = False) -> None:
    sequela.removed_at = context.now
    context.record(replace(SequelaRemoved.of(sequela), amputated=amputated), character)


def _amputates(game: Game, key: str) -> int:
    return game.tables.sequelae[key].amputates if key in game.tables.sequelae else 0


def is_gone(game: Game, character: Character, key: str, location: str) -> bool:
    """Return whether a sequela is impossible at a location, because the character has lost the body part it affects."""
    if location in game.anatomy.lost_limbs(character):
        return key in game.tables.sequelae and game.tables.sequelae[key].role not in ("stump", "scar")
    there = (sequela for sequela in character.lasting_sequelae if sequela.location == location)
    return any(0 < _amputates(game, key) <= _amputates(game, sequela.key) for sequela in there)


def sequela_numbered(character: Character, number: int) -> Sequela:
    for sequela in character.lasting_sequelae:
        if sequela.number == number:
            return sequela
    raise Refused(_("{name} has no sequela #{number}.").format(name=character.name, number=number), field="sequela")


def suited(table: Mapping[str, Affliction], part: str, damage_type: str, grade: str) -> list[str]:
    """Return the keys of the complications or sequelae in `table` that can be rolled for a wound.

    If none fits the wound's grade, return those that fit a serious wound.
    """
    for tried in (grade, "serious"):
        keys = [key for key, row in table.items() if row.role == "drawn" and row.suits(part, damage_type, tried)]
        if keys:
            return keys
    return []


def draw_complication(context: RulesContext, character: Character, wound: Wound) -> tuple[str, Roll | None]:
    keys = suited(
        context.game.tables.complications, context.game.anatomy.part_of(wound.location), wound.type, wound.worst_grade
    )
    return _draw(context, character, "complication-table", keys, {wound.complication})


def draw_sequela(
    context: RulesContext, character: Character, location: str, damage_type: str, grade: str
) -> tuple[str, Roll | None]:
    game = context.game
    table = context.game.tables.sequelae
    keys = suited(table, game.anatomy.part_of(location), damage_type, grade)
    keys = [key for key in keys if not is_gone(game, character, key, location)]
    if location in game.anatomy.lost_limbs(character):
        keys = [key for key, row in table.items() if row.role == "stump"]
    held = {sequela.key for sequela in character.lasting_sequelae if sequela.location == location}
    return _draw(context, character, "sequela-table", keys, set(held))


def _draw(
    context: RulesContext, character: Character, purpose: str, keys: list[str], held: set[str | None]
) -> tuple[str, Roll | None]:
    """Pick one of `keys` by a roll. Keys in `held` are skipped, unless no other key is left."""
    keys = [key for key in keys if key not in held] or keys
    if not keys:
        return CUSTOM, None
    roll = context.roll(character, purpose, D100)
    return keys[(roll.value - 1) * len(keys) // 100], roll

"""Harm that is on a sheet, and the healing clock that brings it down."""

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import tracks, wounds
from sequelae.rules.fields import Field, NumberField, RawValues, Values
from sequelae.rules.games import pools
from sequelae.rules.parts.wounds import Outlook, Wounds
from sequelae.rules.state import Character, WoundDetails

from .events import HarmEased, level_text
from .tables import FATAL, GRADES, Context, Injury, Rules, Tables

_LEVEL = NumberField("level", N_("Level"), required=True, minimum=1, maximum=FATAL - 1)
_EFFECTS = {1: N_("less effect"), 2: N_("one die fewer"), 3: N_("needs help to act"), FATAL: N_("fatal")}


def has_room(game: Rules, character: Character, level: int) -> bool:
    """Return whether the row of a level has a free slot."""
    taken = sum(wound.level == level for wound in game.wounds.of(character, "stable"))
    return taken < game.tables.harm.slots[level - 1]


def add_harm(context: Context, character: Character, level: int, details: WoundDetails) -> Injury:
    """Write a harm on a sheet. It is never unstable, and has no timer."""
    wound = Injury(level=level, **wounds.next_wound(context, character, GRADES[level]), **details)
    wound.state = "healed" if wound.state == "healed" else "stable"
    character.wounds.append(wound)
    return wound


def segments_for(tables: Tables, result: int) -> int:
    """Return the segments that the result of a recovery roll fills."""
    return tables.healing.by_critical if result == pools.CRITICAL else tables.healing.by_die[result - 1]


def segments_left(game: Rules, character: Character) -> int:
    return game.tables.healing.segments - tracks.value(game, character, "clock")


def filling_chance(game: Rules, character: Character, dice: int) -> float:
    """Return the chance that one recovery roll of so many dice fills the clock."""
    left = segments_left(game, character)
    chances = pools.chances(dice)
    return float(sum(chance for result, chance in chances.items() if segments_for(game.tables, result) >= left))


def advance_clock(context: Context, character: Character, segments: int) -> None:
    """Fill segments of the clock. Each time that it is full, all harm goes down a level."""
    filled = tracks.value(context.game, character, "clock") + segments
    times_full, spare = divmod(filled, context.game.tables.healing.segments)
    tracks.set_to(context.game, character, "clock", spare)
    for _time in range(times_full):
        for wound in context.game.wounds.of(character, "stable"):
            context.record(HarmEased(wound.description, wound.level - 1), character, wound, rule="healing")
            if wound.level == 1:
                wounds.close(context, wound)
            else:
                wound.level -= 1
                wounds.set_grade(wound, GRADES[wound.level])


class BladesWounds(Wounds[Injury, Tables]):
    has_course = False

    def fields(self) -> tuple[Field, ...]:
        return (_LEVEL,)

    def facts(self, wound: Injury) -> dict[str, object]:
        return {"level": wound.level}

    def penalty(self, wound: Injury) -> int:
        return -1 if wound.level == 2 else 0

    def outlook(self, character: Character, wound: Injury) -> Outlook:
        return Outlook(level_text(wound.level), warning=_(_EFFECTS[wound.level]) if wound.state == "stable" else "")

    def grade_name(self, grade: str) -> str:
        return next(level_text(level) for level in GRADES if GRADES[level] == grade)

    def enter(self, context: Context, character: Character, common: WoundDetails, options: Values) -> Injury:
        return add_harm(context, character, self._free_level(character, common.get("state"), options), common)

    def amend(self, context: Context, character: Character, wound: Injury, state: str, options: RawValues) -> None:
        if state == "unstable":
            raise Refused(_("Harm is never unstable in this game."), field="state")
        wound.level = self._free_level(character, state, options)
        wounds.set_grade(wound, GRADES[wound.level])

    def _free_level(self, character: Character, state: str | None, options: RawValues) -> int:
        """Return the level that the GM has typed, or refuse it if the harm is open and that row is full."""
        level = _LEVEL.require(options["level"])
        if state != "healed" and not has_room(self.game, character, level):
            message = _("{name} has no free slot at level {level}.")
            raise Refused(message.format(name=character.name, level=level), field="level")
        return level

    def resurrect(self, context: Context, character: Character) -> None:
        for wound in self.of(character, "stable"):
            if wound.level == FATAL:
                wounds.close(context, wound)

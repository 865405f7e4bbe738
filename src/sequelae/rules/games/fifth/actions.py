"""Rests, healing, temporary points, and tests against a difficulty."""

import re

from sequelae.errors import Refused
from sequelae.i18n import N_, Bilingual, _
from sequelae.rules import skills, tracks
from sequelae.rules.clock import DAY, HOUR, format_duration
from sequelae.rules.dice import Die, TestRule
from sequelae.rules.dice_sums import DiceSum, DiceSumField
from sequelae.rules.events import PointsChange
from sequelae.rules.events.characters import SkillTested
from sequelae.rules.events.tracks import TrackChanged
from sequelae.rules.fields import MODIFIER, SKILL, NumberField, Values
from sequelae.rules.games.fifth import sheet
from sequelae.rules.games.fifth.combat import ADVANTAGE, DISADVANTAGE
from sequelae.rules.games.fifth.events import Restored
from sequelae.rules.games.fifth.tables import Context, Tables
from sequelae.rules.options import Options
from sequelae.rules.parts.actions import GameAction
from sequelae.rules.parts.care import Nursing
from sequelae.rules.state import Character, Wound
from sequelae.rules.terms import total
from sequelae.rules.tracks import POINTS
from sequelae.text import fold
from sequelae.value import replace

RESTED_AT = "rested_at"
"""The key under which the end of a character's last long rest is remembered."""
POTION = DiceSum.parse("2d4+2")
_POTION_NAMES = re.compile(r"healing potion|potion of healing|potions? de (soins?|guerison)|^potions?$")
_AMOUNT = DiceSumField("amount", Bilingual("Amount", "Quantité"), required=True, hint="d8+3")


class ActionOptions(Options):
    """The values of the fields of the actions."""

    dice: int | None = None
    amount: str = "0"
    ability: str = ""
    dc: int = sheet.USUAL_TARGET
    modifier: int = 0
    advantage: bool = False
    disadvantage: bool = False


def _record_change(context: Context, character: Character, key: str, change: PointsChange) -> None:
    if change.before != change.after:
        context.record(TrackChanged(key, change), character, rule="rests")


def _require_a_point(character: Character) -> None:
    if not character.points:
        raise Refused(_("{name} needs at least 1 point to rest.").format(name=character.name), field="characters")


def _refresh(context: Context, character: Character, rests: int) -> None:
    """Apply what so many long rests give besides points."""
    game = context.game
    _record_change(context, character, "hit_dice", tracks.reset(game, character, "hit_dice"))
    _record_change(context, character, "temporary", tracks.reset(game, character, "temporary"))
    _record_change(context, character, "exhaustion", tracks.change(game, character, "exhaustion", -rests))


class ShortRest(GameAction[Wound, Tables]):
    key = "short-rest"
    label = N_("Short rest")
    help = N_("Rest for an hour, and spend hit dice to regain points.")
    words = N_("rest, hit dice, breather")
    fields = (NumberField("dice", N_("Hit dice"), maximum=50, hint=N_("1 if hurt"), help=N_("The hit dice to spend.")),)

    @property
    def seconds(self) -> int:
        return self.tables.rests.short_hours * HOUR

    def is_needed_by(self, character: Character) -> bool:
        return tracks.is_hurt(self.game, character) and tracks.value(self.game, character, "hit_dice") > 0

    def explain(self, context: Context, character: Character, options: Values) -> str:
        return _("{points} of {maximum} points; hit dice left: {count}, each d{sides}{modifier}").format(
            points=character.points,
            maximum=self.game.sheet.max_points(character),
            count=tracks.value(self.game, character, "hit_dice"),
            sides=self.game.sheet.test_value(character, "hit_die"),
            modifier=f"{sheet.modifier(character, 'con'):+}",
        )

    def check(self, context: Context, character: Character, options: Values) -> None:
        _require_a_point(character)
        left = tracks.value(self.game, character, "hit_dice")
        if (ActionOptions.of(options).dice or 0) > left:
            message = _("{name} does not have so many hit dice (left: {count}).")
            raise Refused(message.format(name=character.name, count=left), field="dice")

    def perform(self, context: Context, character: Character, options: Values) -> None:
        game = self.game
        wanted = ActionOptions.of(options).dice if character.points else 0
        if wanted is None:
            wanted = 1 if tracks.is_hurt(game, character) else 0
        spent = tracks.change(game, character, "hit_dice", -wanted)
        die = Die(1, game.sheet.test_value(character, "hit_die"))
        rolls = [context.roll(character, "hit-die", die) for _die in range(spent.before - spent.after)]
        gain = sum(max(1, roll.value + sheet.modifier(character, "con")) for roll in rolls)
        points = tracks.change(game, character, POINTS, gain)
        context.record(Restored("short-rest", points), character, rolls=rolls, rule="rests")
        _record_change(context, character, "hit_dice", spent)


class LongRest(GameAction[Wound, Tables]):
    key = "long-rest"
    label = N_("Long rest")
    help = N_("Rest for 8 hours, and regain all points and hit dice. It heals no lasting wound.")
    words = N_("rest, sleep, night, camp")

    @property
    def seconds(self) -> int:
        return self.tables.rests.long_hours * HOUR

    def is_needed_by(self, character: Character) -> bool:
        return tracks.is_hurt(self.game, character)

    def explain(self, context: Context, character: Character, options: Values) -> str:
        return f"{character.points} → {self.game.sheet.max_points(character)}"

    def check(self, context: Context, character: Character, options: Values) -> None:
        _require_a_point(character)
        last = tracks.recall(character, RESTED_AT)
        between = self.tables.rests.hours_between * HOUR
        if last is not None and last <= context.now < last + between:
            message = _("{name} can begin another long rest in {time}.")
            wait = format_duration(last + between - context.now)
            raise Refused(message.format(name=character.name, time=wait), field="characters")

    def perform(self, context: Context, character: Character, options: Values) -> None:
        if not character.points:
            context.record(Restored("long-rest", PointsChange(0, 0)), character, rule="rests")
            return
        context.record(Restored("long-rest", tracks.reset(self.game, character, POINTS)), character, rule="rests")
        _refresh(context, character, 1)
        tracks.remember(character, RESTED_AT, context.now)


class DrinkPotion(GameAction[Wound, Tables]):
    key = "potion"
    label = N_("Healing potion")
    help = N_("Regain 2d4 + 2 points. It uses up a healing potion, if the sheet has one.")
    words = N_("drink, elixir")

    def perform(self, context: Context, character: Character, options: Values) -> None:
        carried = (item for item in character.items if item.count and _POTION_NAMES.search(fold(item.name)))
        if potion := next(carried, None):
            potion.count -= 1
        rolled = POTION.roll(context, character, "healing")
        points = tracks.change(self.game, character, POINTS, rolled.total)
        context.record(Restored("potion", points), character, rolls=rolled.rolls, rule="rule.healing")


class Heal(GameAction[Wound, Tables]):
    key = "heal"
    label = Bilingual("Healing", "Soins")
    help = N_("Regain the points that a spell or a feature gives.")
    words = N_("heal, cure wounds, spell")
    fields = (_AMOUNT,)

    def perform(self, context: Context, character: Character, options: Values) -> None:
        rolled = DiceSum.parse(ActionOptions.of(options).amount).roll(context, character, "healing")
        points = tracks.change(self.game, character, POINTS, max(0, rolled.total))
        context.record(Restored("healing", points), character, rolls=rolled.rolls, rule="rule.healing")


class GainTemporaryPoints(GameAction[Wound, Tables]):
    key = "temporary"
    label = N_("Temporary points")
    help = N_("Gain temporary points, which replace the old ones if they are more.")
    words = N_("temp hp, buffer")
    fields = (_AMOUNT,)

    def perform(self, context: Context, character: Character, options: Values) -> None:
        rolled = DiceSum.parse(ActionOptions.of(options).amount).roll(context, character, "healing")
        best = max(rolled.total, tracks.value(self.game, character, "temporary"))
        change = tracks.set_to(self.game, character, "temporary", best)
        context.record(TrackChanged("temporary", change), character, rolls=rolled.rolls, rule="rule.healing")


class Check(GameAction[Wound, Tables]):
    key = "check"
    label = N_("Test against a DC")
    help = N_("Test a score or a skill against a difficulty, with or without advantage.")
    words = N_("skill check, saving throw, ability check")
    fields = (
        replace(skills.SKILL_NAME, key="ability", label=N_("Score or skill")),
        NumberField("dc", Bilingual("DC", "DD"), minimum=1, maximum=50, hint="10"),
        MODIFIER,
        ADVANTAGE,
        DISADVANTAGE,
    )
    for_players = False

    def perform(self, context: Context, character: Character, options: Values) -> None:
        given = ActionOptions.of(options)
        if not character.able:
            raise Refused(_("{name} is unconscious.").format(name=character.name), field="characters")
        key = skills.first_known(self.game, character, given.ability)
        if key is None or (key in sheet.DEFAULTS.keys() | {"ac", POINTS} and key not in sheet.SCORES):
            message = _("{name} has no “{skill}” to test.")
            raise Refused(message.format(name=character.name, skill=given.ability), field="ability")
        terms = [*skills.own_terms(self.game, character, key), ("modifier", given.modifier)]
        die = sheet.d20_with(advantage=given.advantage, disadvantage=given.disadvantage)
        test = context.test(character, "test", TestRule(die, given.dc - total(terms), over=True))
        context.record(SkillTested(terms, success=test.success), character, rolls=[test.roll], rule="rule.test")


class Nights(Nursing[Wound, Tables]):
    """In a downtime, each night is a long rest. A doctor only treats complications."""

    skill = "medicine"
    fields = (SKILL, MODIFIER)

    def recovery(self, character: Character) -> int:
        return self.game.sheet.max_points(character) if character.crisis_due_at is None else 0

    def recovers_tonight(self, context: Context, character: Character) -> bool:
        return context.is_routine and character.points > 0

    def after_downtime(self, context: Context, character: Character, seconds: int) -> None:
        nights = context.now // DAY - (context.now - seconds) // DAY
        if nights and character.points:
            _refresh(context, character, nights)

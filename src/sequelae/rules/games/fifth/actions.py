"""Rests, healing and temporary points."""

import re

from sequelae.errors import Refused
from sequelae.i18n import N_, Bilingual, _
from sequelae.rules import possessions, tracks, vitals
from sequelae.rules.clock import DAY, HOUR, format_duration
from sequelae.rules.dice import Die
from sequelae.rules.dice_sums import DiceSum, DiceSumField
from sequelae.rules.events import PointsChange
from sequelae.rules.events.tracks import TrackChanged
from sequelae.rules.fields import MODIFIER, SKILL, NumberField, Values
from sequelae.rules.parts.actions import GameAction
from sequelae.rules.parts.care import Nursing
from sequelae.rules.state import Character, Wound
from sequelae.rules.tracks import POINTS

from . import sheet
from .events import Restored
from .tables import Context, Tables

RESTED_AT = "rested_at"
"""The key under which the end of a character's last long rest is remembered."""
POTION = DiceSum.parse("2d4+2")
_POTION_NAMES = re.compile(r"healing potion|potion of healing|potions? de (soins?|guerison)|^potions?$")
_AMOUNT = DiceSumField("amount", Bilingual("Amount", "Quantité"), required=True, hint="d8+3")
_HIT_DICE = NumberField("dice", N_("Hit dice"), maximum=50, hint=N_("1 if hurt"), help=N_("The hit dice to spend."))


def _require_a_point(character: Character) -> None:
    if not character.points:
        raise Refused(_("{name} needs at least 1 point to rest.").format(name=character.name), field="characters")


def _refresh(context: Context, character: Character, rests: int) -> None:
    """Apply what so many long rests give besides points."""
    vitals.reset_track(context, character, "hit_dice", rule="rests")
    vitals.reset_track(context, character, "temporary", rule="rests")
    vitals.change_track(context, character, "exhaustion", -rests, rule="rests")


class ShortRest(GameAction[Wound, Tables]):
    key = "short-rest"
    label = N_("Short rest")
    help = N_("Rest for an hour, and spend hit dice to regain points.")
    words = N_("rest, hit dice, breather")
    fields = (_HIT_DICE,)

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
        if (_HIT_DICE.value_in(options) or 0) > left:
            message = _("{name} does not have so many hit dice (left: {count}).")
            raise Refused(message.format(name=character.name, count=left), field="dice")

    def perform(self, context: Context, character: Character, options: Values) -> None:
        game = self.game
        wanted = _HIT_DICE.value_in(options) if character.points else 0
        if wanted is None:
            wanted = 1 if tracks.is_hurt(game, character) else 0
        spent = min(wanted, tracks.value(game, character, "hit_dice"))
        die = Die(1, game.sheet.test_value(character, "hit_die"))
        rolls = [context.roll(character, "hit-die", die) for _die in range(spent)]
        gain = sum(max(1, roll.value + sheet.modifier(character, "con")) for roll in rolls)
        points = tracks.change(game, character, POINTS, gain)
        context.record(Restored("short-rest", points), character, rolls=rolls, rule="rests")
        vitals.change_track(context, character, "hit_dice", -spent, rule="rests")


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

    def explain(self, context: Context, character: Character, options: Values) -> str:
        if stock := possessions.first_in_stock([character], _POTION_NAMES):
            return _("uses one of {count} ({item})").format(item=stock.name, count=stock.count)
        return _("has no potion, so none is used up; a friend can give one first")

    def perform(self, context: Context, character: Character, options: Values) -> None:
        possessions.use_one([character], _POTION_NAMES)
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
        rolled = DiceSum.parse(_AMOUNT.require(options["amount"])).roll(context, character, "healing")
        points = tracks.change(self.game, character, POINTS, max(0, rolled.total))
        context.record(Restored("healing", points), character, rolls=rolled.rolls, rule="rule.healing")


class GainTemporaryPoints(GameAction[Wound, Tables]):
    key = "temporary"
    label = N_("Temporary points")
    help = N_("Gain temporary points, which replace the old ones if they are more.")
    words = N_("temp hp, buffer")
    fields = (_AMOUNT,)

    def perform(self, context: Context, character: Character, options: Values) -> None:
        rolled = DiceSum.parse(_AMOUNT.require(options["amount"])).roll(context, character, "healing")
        best = max(rolled.total, tracks.value(self.game, character, "temporary"))
        change = tracks.set_to(self.game, character, "temporary", best)
        context.record(TrackChanged("temporary", change), character, rolls=rolled.rolls, rule="rule.healing")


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

"""What characters do besides taking harm. Each class becomes a `do` command, a form and a player's request."""

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import tracks
from sequelae.rules.dice import Die
from sequelae.rules.events import PointsChange
from sequelae.rules.fields import NumberField, Values
from sequelae.rules.games import pools
from sequelae.rules.parts.actions import GameAction
from sequelae.rules.state import Character
from sequelae.rules.wording.phrases import joined

from . import healing
from .events import EXTRA_ACTIVITY, Deed, DeedDone
from .sheet import ATTRIBUTES, last_trauma_warning
from .tables import Context, Injury, Tables

_HEALER = NumberField("dice", N_("Healer's dice"), maximum=10, hint=N_("no healer"))


class Push(GameAction[Injury, Tables]):
    key = "push"
    label = N_("Push oneself")
    help = N_("Take stress for an extra effort")
    words = N_("extra die, take stress")

    def explain(self, context: Context, character: Character, options: Values) -> str:
        stress = tracks.value(self.game, character, "stress")
        cost = self.tables.stress.pushing
        warning = ""
        if stress + cost >= self.tables.stress.boxes:
            warning = joined(_("this gives a trauma"), last_trauma_warning(self.game, character))
        return joined(_("has {stress} stress, and takes {cost} more").format(stress=stress, cost=cost), warning)

    def perform(self, context: Context, character: Character, options: Values) -> None:
        stress = tracks.change(self.game, character, "stress", self.tables.stress.pushing)
        context.record(DeedDone({"stress": stress}, "push"), character, rule="stress")


class Recover(GameAction[Injury, Tables]):
    key = "recover"
    label = N_("Recover from harm")
    help = N_("Spend an activity to fill the healing clock")
    words = N_("heal, rest, healing clock")
    fields = (_HEALER,)

    def is_needed_by(self, character: Character) -> bool:
        return bool(character.open_wounds)

    def explain(self, context: Context, character: Character, options: Values) -> str:
        dice = _HEALER.value_in(options)
        chance = healing.filling_chance(self.game, character, dice or 0)
        filling = _("{chance} % to fill the clock").format(chance=round(100 * chance))
        cost = _("{count} stress").format(count=self.tables.healing.stress_alone) if dice is None else ""
        return joined(pools.pool(dice or 0).words, filling, cost, _coin(context, character))

    def check(self, context: Context, character: Character, options: Values) -> None:
        if not character.open_wounds:
            raise Refused(_("{name} has no harm to recover from.").format(name=character.name), field="characters")

    def perform(self, context: Context, character: Character, options: Values) -> None:
        dice = _HEALER.value_in(options)
        roll = context.roll(character, "recover", pools.pool(dice or 0))
        segments = healing.segments_for(self.tables, pools.result(roll))
        clock = tracks.value(self.game, character, "clock")
        changes = {"clock": PointsChange(clock, min(clock + segments, self.tables.healing.segments))}
        if dice is None:
            changes["stress"] = tracks.change(self.game, character, "stress", self.tables.healing.stress_alone)
        changes["activities"] = tracks.change(self.game, character, "activities", -1)
        context.record(DeedDone(changes, "recover"), character, rolls=[roll], rule="healing")
        healing.advance_clock(context, character, segments)


class Indulge(GameAction[Injury, Tables]):
    key = "indulge"
    label = N_("Indulge a vice")
    help = N_("Spend an activity to clear stress")
    words = N_("clear stress, relax")

    def _dice(self, character: Character) -> Die:
        return pools.pool(min(self.game.sheet.value(character, key) or 0 for key in ATTRIBUTES))

    def explain(self, context: Context, character: Character, options: Values) -> str:
        stress = tracks.value(self.game, character, "stress")
        words = _("has {stress} stress, and rolls {dice}").format(stress=stress, dice=self._dice(character).words)
        return joined(words, "" if stress else _("this is sure to be overindulgence"), _coin(context, character))

    def perform(self, context: Context, character: Character, options: Values) -> None:
        roll = context.roll(character, "indulge", self._dice(character))
        stress = tracks.change(self.game, character, "stress", -roll.value)
        activities = tracks.change(self.game, character, "activities", -1)
        tracks.reset(self.game, character, "vice")
        deed: Deed = "overindulge" if roll.value > stress.before else "indulge"
        event = DeedDone({"stress": stress, "activities": activities}, deed)
        context.record(event, character, rolls=[roll], rule="downtime")


class BeginScore(GameAction[Injury, Tables]):
    key = "score"
    label = N_("Begin a score")
    help = N_("End the downtime, and get the armour boxes back")
    words = N_("heist, job, mission")
    for_players = False
    for_the_party = True

    def explain(self, context: Context, character: Character, options: Values) -> str:
        stress = tracks.value(self.game, character, "vice") * tracks.value(self.game, character, "trauma")
        return _("has not indulged, and takes {count} stress").format(count=stress) if stress else ""

    def perform(self, context: Context, character: Character, options: Values) -> None:
        changes = {key: tracks.reset(self.game, character, key) for key in ("armour", "activities")}
        context.record(DeedDone(changes, "score"), character, rule="harm")
        _end_downtime(context, character)


class BeginDowntime(GameAction[Injury, Tables]):
    key = "downtime"
    label = N_("Begin a downtime")
    help = N_("Get the activities back, with a vice to indulge")
    words = N_("end the score, activities")
    for_players = False
    for_the_party = True

    def perform(self, context: Context, character: Character, options: Values) -> None:
        activities = tracks.reset(self.game, character, "activities")
        context.record(DeedDone({"activities": activities}, "downtime"), character, rule="downtime")
        _end_downtime(context, character)
        tracks.set_to(self.game, character, "vice", 1)


def _coin(context: Context, character: Character) -> str:
    return "" if tracks.value(context.game, character, "activities") > 0 else _(EXTRA_ACTIVITY)


def _end_downtime(context: Context, character: Character) -> None:
    """Give 1 stress for each trauma to a character whose last downtime went by without their vice."""
    has_abstained = tracks.reset(context.game, character, "vice").before > 0
    traumas = tracks.value(context.game, character, "trauma")
    if has_abstained and traumas:
        stress = tracks.change(context.game, character, "stress", traumas)
        context.record(DeedDone({"stress": stress}, "abstain"), character, rule="downtime")

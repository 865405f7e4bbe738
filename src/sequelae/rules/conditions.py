"""Conditions are lasting states other than wounds, such as being dazed, poisoned or starving."""

from collections.abc import Sequence
from contextlib import nullcontext

from sequelae.rules import skills, turns, vitals
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Roll
from sequelae.rules.events import PointsChange
from sequelae.rules.events.conditions import (
    ConditionBegan,
    ConditionCaught,
    ConditionEnd,
    ConditionEnded,
    ConditionName,
    ConditionResisted,
    ConditionRevealed,
    ConditionTookPoints,
)
from sequelae.rules.game import Game
from sequelae.rules.odds import passing
from sequelae.rules.state import Character, Condition, Incubation, stronger
from sequelae.rules.terms import Terms, total
from sequelae.value import replace


def _rule(condition: Condition) -> str:
    """Return the key of a condition's rule. A secret one has the general rule, since its origin could name it."""
    return f"condition_presets.{condition.key}" if condition.key and not condition.secret else "rule.conditions"


def catch(context: RulesContext, character: Character, incubation: Incubation, rolls: Sequence[Roll] = ()) -> None:
    """Give a character a condition that does nothing until it has incubated."""
    condition = incubation.condition
    character.incubations.append(incubation)
    event = ConditionCaught(ConditionName.of(condition), incubation.starts_at - context.now)
    context.record(event, character, rolls=rolls, rule=_rule(condition), secret=condition.secret)


def break_out(context: RulesContext, character: Character, incubation: Incubation) -> None:
    """Start a condition that has finished incubating. Its duration counts from now."""
    character.incubations = [other for other in character.incubations if other is not incubation]
    begin(context, character, incubation.condition, incubation.lasts)


def begin(
    context: RulesContext,
    character: Character,
    dose: Condition,
    lasts: int | None,
    *,
    in_rounds: bool = False,
    rolls: Sequence[Roll] = (),
) -> None:
    """Give a character a condition. If the character already has that condition, merge the new `dose` into it.

    A secret dose and a known one are kept apart until the secret is revealed, so that neither shows in the other.
    `rolls` are the dice that were rolled for the condition's durations.
    """
    dose.due_at = context.now + dose.every if dose.loses else None
    dose.ends_at = None if lasts is None else context.now + lasts
    dose.ends_after = turns.over(context.game, context.world) if in_rounds else []
    if dose.no_turn and in_rounds and dose.ends_at is not None:
        # Rounds are counted from the start of this one, or the seconds left over would cost a further turn.
        dose.ends_at -= turns.seconds_into_round(context.game, context.world)
    _add(context, character, dose, rolls)


def begin_for_turns(context: RulesContext, character: Character, dose: Condition, roll: Roll) -> None:
    """Give a character a condition that lasts through as many of their coming turns as a die has shown."""
    game = context.game
    world = context.world
    order = turns.order(game, world)
    own = [slot for slot in order if slot[0] == character.id]
    past = [*turns.over(game, world), *turns.to_come(game, world)[:1]]
    rounds, index = divmod(sum(slot in past for slot in own) + roll.value - 1, len(own))
    if world.fight_started_at is None:
        begin(context, character, dose, (rounds + 1) * game.tables.round_seconds, rolls=[roll])
        return
    dose.ends_after = order[: order.index(own[index]) + 1]
    dose.overdue = rounds == 0
    dose.ends_at = turns.next_round_at(game, world) + max(0, rounds - 1) * game.tables.round_seconds
    _add(context, character, dose, [roll], turn_count=roll.value)


def set_helpless(context: RulesContext, character: Character, key: str, *, is_helpless: bool) -> None:
    """Begin or end a condition in which a character can neither act nor defend."""
    held = next((condition for condition in character.conditions if condition.key == key), None)
    if is_helpless and not held:
        begin(context, character, Condition(key=key, since=context.now, no_turn=True, no_defence=True), None)
    elif held and not is_helpless:
        end(context, character, held, "elapsed")


def _add(
    context: RulesContext, character: Character, dose: Condition, rolls: Sequence[Roll], turn_count: int | None = None
) -> None:
    """Add a dose whose times are set, merging it with any like it, and record that."""
    earlier = next((other for other in character.conditions if other.merges_with(dose)), None)
    condition = _combined(context, character, earlier, dose) if earlier else dose
    character.conditions = [*(other for other in character.conditions if other is not earlier), condition]
    event = ConditionBegan(
        ConditionName.of(condition),
        penalty=condition.penalty,
        effects=dict(condition.effects),
        loses=condition.loses,
        every=condition.every,
        resist=condition.resist,
        no_recovery=condition.no_recovery,
        no_turn=condition.no_turn,
        no_defence=condition.no_defence,
        lasts=None if condition.ends_at is None else condition.ends_at - context.now,
        again=earlier is not None,
        turns=None if earlier else turn_count,
    )
    rule = "rule.second_dose" if earlier else _rule(condition)
    context.record(event, character, rolls=rolls, rule=rule, secret=dose.secret)


def _end_rank(condition: Condition) -> tuple[bool, int, int]:
    """Return a key that sorts conditions by when they end."""
    if condition.overdue:
        return False, 0, 0
    return condition.ends_at is None, condition.ends_at or 0, len(condition.ends_after)


def _combined(context: RulesContext, character: Character, earlier: Condition, dose: Condition) -> Condition:
    """Merge two doses of a condition, keeping the stronger of each value and the later end time.

    The time of the next loss of points does not change.
    """
    last = max(earlier, dose, key=_end_rank)
    combined = replace(
        earlier,
        penalty=stronger(earlier.penalty, dose.penalty),
        effects={
            key: stronger(earlier.effects.get(key, 0), dose.effects.get(key, 0))
            for key in earlier.effects | dose.effects
        },
        no_recovery=earlier.no_recovery or dose.no_recovery,
        no_turn=earlier.no_turn or dose.no_turn,
        no_defence=earlier.no_defence or dose.no_defence,
        ends_at=last.ends_at,
        ends_after=last.ends_after,
        overdue=last.overdue,
    )
    costly = [condition for condition in (earlier, dose) if condition.loses]
    if costly:
        combined.loses = max(condition.loses for condition in costly)
        combined.every = min(condition.every for condition in costly)
        combined.due_at = earlier.due_at or dose.due_at or context.now + combined.every
        hardest = min(costly, key=lambda condition: _chance_to_resist(context.game, character, condition))
        combined.resist = hardest.resist
        combined.virulence = hardest.virulence
    return combined


def _chance_to_resist(game: Game, character: Character, condition: Condition) -> tuple[bool, int]:
    """Return a sort key for how easy a condition is to resist. A condition with no test to resist it sorts first."""
    return bool(condition.resist), total(resist_terms(game, character, condition)) if condition.resist else 0


def _awaits_a_turn(context: RulesContext, condition: Condition) -> bool:
    """Return whether any turn in the condition's `ends_after` list is still to be played in this round."""
    if condition.no_turn:
        # The victim's own turn may be among them, and the condition must last until that turn has been skipped.
        return turns.any_not_over(context.game, context.world, condition.ends_after)
    return turns.any_to_come(context.game, context.world, condition.ends_after)


def run_out(context: RulesContext, character: Character, condition: Condition) -> None:
    """End a condition whose duration has passed.

    If the condition must last through more turns of this round, it stays until then but costs no more points.
    """
    if condition.overdue or not _awaits_a_turn(context, condition):
        end(context, character, condition, "elapsed")
        return
    condition.overdue = True
    condition.due_at = None
    condition.ends_at = turns.next_round_at(context.game, context.world)


def end_with_the_turn(context: RulesContext, character: Character) -> None:
    """End the conditions that are in their last round, once their last turn is over or the fight has ended."""
    for condition in list(character.conditions):
        if context.world.fight_started_at is None:
            condition.ends_after = []
        if _is_in_last_round(context, condition) and not _awaits_a_turn(context, condition):
            end(context, character, condition, "elapsed")


def _is_in_last_round(context: RulesContext, condition: Condition) -> bool:
    if condition.overdue:
        return True
    if not condition.ends_after or condition.ends_at is None:
        return False
    # A condition that began in the middle of a round may see its last turn end before its time is up.
    loses_again = condition.due_at is not None and condition.due_at <= condition.ends_at
    return not loses_again and condition.ends_at < turns.next_round_at(context.game, context.world)


def end(context: RulesContext, character: Character, condition: Condition, reason: ConditionEnd) -> None:
    character.conditions = [other for other in character.conditions if other is not condition]
    character.incubations = [other for other in character.incubations if other.condition is not condition]
    condition.due_at = condition.ends_at = None
    context.record(ConditionEnded(ConditionName.of(condition), reason), character, secret=condition.secret)


def reveal(context: RulesContext, character: Character, condition: Condition) -> None:
    """Let the players know of a secret condition. What the journal has already recorded of it stays secret."""
    known = condition.known_dose(character.conditions)
    condition.secret = False
    incubating = any(incubation.condition is condition for incubation in character.incubations)
    context.record(ConditionRevealed(ConditionName.of(condition), incubating), character)
    if known and not incubating:
        combined = _combined(context, character, known, condition)
        others = [other for other in character.conditions if other is not known and other is not condition]
        character.conditions = [*others, combined]


def prevents_defence(character: Character) -> bool:
    """Return whether a condition keeps a character from dodging and parrying."""
    return any(condition.no_defence for condition in character.conditions)


def resist_terms(game: Game, character: Character, condition: Condition) -> Terms:
    virulence = [("virulence", condition.virulence)] if condition.virulence else []
    return [*skills.own_terms(game, character, condition.resist), *virulence]


def take_loss(context: RulesContext, character: Character, condition: Condition) -> None:
    """Take a condition's regular loss of points, then roll to resist it if it has a test."""
    game = context.game
    before = character.points
    named = ConditionName.of(condition)
    is_fatal = game.sheet.lose(context, character, condition.loss_among(character.conditions))
    condition.due_at = context.now + condition.every
    if before > character.points:
        change = PointsChange(before, character.points)
        loss = ConditionTookPoints(named, before - character.points, change, condition.secret)
        context.record(loss, character, rule=_rule(condition))
    if is_fatal:
        vitals.kill(context, character, "condition", condition=condition)
    elif condition.resist:
        terms = resist_terms(game, character, condition)
        if not character.points and not passing(game.sheet.test_rule(total(terms))):
            return  # With nothing to lose and no chance to succeed, the test would only fill the journal.
        with context.dice.asking(frozenset()) if condition.secret else nullcontext():
            test = context.test(character, "resist", total(terms))
        resisted = ConditionResisted(named, terms, success=test.success, special=test.special)
        context.record(resisted, character, rolls=[test.roll], rule=_rule(condition), secret=condition.secret)
        if test.success:
            end(context, character, condition, "resisted")


def loss_at(character: Character, at: int) -> int:
    """Return the points that a character's conditions will take at that second."""
    due = (condition for condition in character.conditions if condition.due_at == at)
    return sum(condition.loss_among(character.conditions) for condition in due)

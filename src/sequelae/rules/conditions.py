"""Conditions: whatever lasts and is no wound, such as being dazed, poisoned or starving."""

from typing import Any

from sequelae.rules import skills, vitals
from sequelae.rules.context import RulesContext
from sequelae.rules.game import AnyGame, Terms, total
from sequelae.rules.state import Character, Condition


def condition_data(condition: Condition) -> dict[str, Any]:
    """How an event names a condition. With the moment at which it began, its events make one story."""
    return {"condition": condition.key, "label": condition.label, "since": condition.since}


def _rule(condition: Condition) -> str:
    return f"condition_presets.{condition.key}" if condition.key else "rule.conditions"


def begin(context: RulesContext, character: Character, condition: Condition, lasts: int | None) -> None:
    """It takes the place of one of the same name."""
    condition.due_at = context.now + condition.every if condition.loses else None
    condition.ends_at = None if lasts is None else context.now + lasts
    character.conditions = [*(other for other in character.conditions if not other.is_like(condition)), condition]
    figures = {key: getattr(condition, key) for key in ("penalty", "loses", "every", "resist", "no_recovery")}
    figures |= {"effects": dict(condition.effects), "lasts": lasts}
    context.record("condition", character, rule=_rule(condition), **condition_data(condition), **figures)


def end(context: RulesContext, character: Character, condition: Condition, reason: str) -> None:
    character.conditions = [other for other in character.conditions if other is not condition]
    condition.due_at = condition.ends_at = None
    context.record("condition-ended", character, reason=reason, **condition_data(condition))


def resist_terms(game: AnyGame, character: Character, condition: Condition) -> Terms:
    virulence = [("virulence", condition.virulence)] if condition.virulence else []
    return [*skills.own_terms(game, character, condition.resist), *virulence]


def take_loss(context: RulesContext, character: Character, condition: Condition) -> None:
    game, before, named = context.game, character.points, condition_data(condition)
    character.points = max(0, before - condition.loses)
    condition.due_at = context.now + condition.every
    if before:
        points: dict[str, Any] = {"loss": before - character.points, "before": before, "after": character.points}
        context.record("condition-loss", character, rule=_rule(condition), **points, **named)
    if game.dies_without_points and not character.points:
        vitals.kill(context, character, "condition", **named)
    elif condition.resist:
        terms = resist_terms(game, character, condition)
        test = context.test(character, "resist", total(terms))
        details = test.as_data() | named
        context.record("resisted", character, rolls=[test.roll], rule=_rule(condition), terms=terms, **details)
        if test.success:
            end(context, character, condition, "resisted")


def loss_at(character: Character, at: int) -> int:
    return sum(condition.loses for condition in character.conditions if condition.due_at == at)

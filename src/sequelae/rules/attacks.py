"""The steps of an attack that every game shares: the roll to hit, each target's defence, then the hit."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import conditions, possessions, skills
from sequelae.rules.context import RulesContext
from sequelae.rules.events.fights import Ammunition, Attacked, Defended, Target
from sequelae.rules.events.harm import HitTaken
from sequelae.rules.fields import Values
from sequelae.rules.game import Game
from sequelae.rules.odds import HitOdds, mixed, outcomes, probability
from sequelae.rules.options import RollOptions, WeaponOptions
from sequelae.rules.parts.harm import Blow
from sequelae.rules.questions import DefenceNeeded, DefenceOffer
from sequelae.rules.state import Character, Item
from sequelae.rules.terms import Terms, total
from sequelae.rules.vocabulary import NO_DEFENCE
from sequelae.rules.wording.phrases import joined
from sequelae.value import Value, replace


class AttackOdds(Value):
    """The odds of a whole attack, from the roll to hit onwards."""

    lands: float
    """The chance that the blow lands, after any defence."""
    hit: HitOdds
    """The odds of each result, with misses counted."""


def weapon_terms(game: Game, character: Character, weapon: Values, field: str) -> Terms:
    """Return the terms of a character's chance with a weapon, from the weapon's own skill or else the broad one."""
    if (own := game.combat.weapon_terms(character, weapon)) is not None:
        return own
    family = game.combat.family(weapon)
    uses = WeaponOptions.of(weapon).uses
    if (key := skills.first_known(game, character, uses, family)) is None:
        wanted = game.sheet.label(skills.value_key(game, uses or family))
        message = _("{name} has no {skill} on their sheet.").format(name=character.name, skill=wanted)
        raise Refused(f"{message} {_('Give the skill to use.')}" if field == "skill" else message, field=field)
    return skills.own_terms(game, character, key, family)


def attack_terms(game: Game, attacker: Character, blow: Blow) -> Terms:
    """Return the terms of the attacker's chance to hit."""
    options = RollOptions.of(blow.options)
    if options.skill is not None:
        own = [("skill", options.skill), ("penalty", game.sheet.penalty(attacker))]
    else:
        own = weapon_terms(game, attacker, blow.options, "skill")
    terms = [*own, *game.combat.modifiers(blow), ("modifier", options.modifier)]
    return game.sheet.scaled(attacker, terms[:1] + [term for term in terms[1:] if term[1]], blow.options)


def defence_terms(game: Game, defender: Character, defence: str | None, blow: Blow) -> Terms | None:
    """Return the terms of a defence, or None if none is made. Only a conscious character can defend."""
    if not (defence and defender.able) or conditions.prevents_defence(defender):
        return None
    if defence not in game.combat.defences:
        raise Refused(_("{game} has no rule for that.").format(game=game.title), field="defend")
    if defence == "dodge":
        return game.combat.dodge_terms(defender)
    game.combat.check_parry(blow)
    return weapon_terms(game, defender, game.combat.parrying_weapon(defender), "defend")


def possible_defences(game: Game, defender: Character, blow: Blow) -> dict[str, Terms]:
    """Return the terms of each defence that a character can make against a blow."""
    possible = {}
    for defence in game.combat.defences:
        with suppress(Refused):
            if terms := defence_terms(game, defender, defence, blow):
                possible[defence] = terms
    return possible


def expected_defence(game: Game, defender: Character, blow: Blow, decided: str | None) -> str | None:
    """Return the defence that was decided in advance, or else the usual one if it is possible. None means none."""
    if decided:
        return None if decided == NO_DEFENCE else decided
    return defender.usual_defence if defender.usual_defence in possible_defences(game, defender, blow) else None


def _choose_defence(context: RulesContext, attacker: Character, defender: Character, blow: Blow) -> str | None:
    """Return the defence that a target makes against a blow that has hit, or raise a `Question` to have it chosen.

    The usual defence is made if there is nobody to ask, or if an earlier choice has become impossible.
    """
    game = context.game
    possible = possible_defences(game, defender, blow)
    if not possible:
        return None
    default = expected_defence(game, defender, blow, None) or NO_DEFENCE
    if asked := context.dice.who_chooses_defence(defender):
        offers = [DefenceOffer(defence, success(game, terms)) for defence, terms in possible.items()]
        offers.append(DefenceOffer(NO_DEFENCE, None))
        if asked == "player" and default == NO_DEFENCE:  # A hasty Enter must not leave their character undefended.
            default = max(offers, key=lambda offer: offer.chance or 0).defence
        offers.sort(key=lambda offer: offer.defence != default)
        story = joined(_("{by} hits").format(by=attacker.name), blow.weapon)
        raise DefenceNeeded(
            defender.id, defender.name, tuple(offers), game.sheet.test_rule(0).die, asked == "player", story
        )
    if context.dice.defences.get(defender.id) not in (*possible, NO_DEFENCE):
        context.dice.defences[defender.id] = default
    return expected_defence(game, defender, blow, context.dice.defences[defender.id])


def hit(context: RulesContext, target: Character, blow: Blow) -> None:
    """Resolve a blow that has landed on a target."""
    mark = len(context.events)
    if blow.attacker:
        context.game.combat.exert(blow.attacker)
    with context.attack_by(blow.attacker):
        context.game.harm.hit(context, target, blow)
    for index, event in enumerate(context.events[mark:] if blow.description else (), mark):
        if isinstance(event, HitTaken):  # A wound keeps its description too, but a blow may leave none.
            context.events[index] = replace(event, described=blow.description)


def hit_all(context: RulesContext, targets: Sequence[Character], blow: Blow) -> None:
    """Resolve a blow that has landed on several targets at once. If it is a blast, they share one roll of damage."""
    if context.game.harm.is_blast(blow):
        blow = replace(blow, shared_rolls={})
    for target in targets:
        hit(context, target, blow)


def ammunition(game: Game, attacker: Character, blow: Blow) -> tuple[Item, int] | None:
    """Return the item that an attack uses up and how many of it, if any. Refuse if too few are left."""
    name = WeaponOptions.of(blow.options).ammo
    if not name:
        return None
    count = game.combat.ammunition_used(blow)
    return possessions.require_stock(attacker, name, count, "weapon"), count


def attack(
    context: RulesContext, attacker: Character, targets: Sequence[Character], blow: Blow, defence: str | None
) -> None:
    """Roll to hit, then let each target defend. Each target takes whatever damage their defence does not stop.

    One roll serves all the targets, unless the number to reach depends on the target.

    `defence` decides in advance for every target. If it is None, each target's defence is chosen once the attack hits.
    """
    game = context.game
    combat = context.game.combat
    if combat.depends_on_target and len(targets) > 1:
        for target in targets:
            attack(context, attacker, [target], blow, defence)
        return
    terms = attack_terms(game, attacker, blow)
    decided = None if defence == NO_DEFENCE else defence
    defences = [defence_terms(game, target, decided, blow) for target in targets]
    against = _("against {names}").format(names=", ".join(target.name for target in targets))
    context.narrate(attacker, f"{blow.weapon} {against}".strip(), afresh=True)
    combat.exert(attacker)
    left = None
    if used := ammunition(game, attacker, blow):
        item, count = used
        item.count -= count
        left = Ammunition(item.name, count, item.count)
    rule = combat.attack_rule(terms, targets[0], blow)
    if combat.depends_on_target:  # The roll that players are asked for, and that they read, has no target number.
        roll = context.roll(attacker, "attack", rule.die)
        test = rule.judge(replace(roll, target=rule.target, over=rule.over))
    else:
        test = context.test(attacker, "attack", rule)
        roll = test.roll
    fighting = context.world.fight_started_at is not None
    named = [Target(target.id, target.name, target.hidden, target.side if fighting else None) for target in targets]
    side = attacker.side if fighting else None
    event = Attacked(terms, blow.weapon, named, left, success=test.success, special=test.special, side=side)
    if combat.depends_on_target:
        event = replace(event, needed=rule.target)
    context.record(event, attacker, rolls=[roll], rule="rule.attack")
    if not test.success:
        return
    blow = combat.landed(blow, terms, test)
    for target, decided_terms in zip(targets, defences, strict=True):
        made = decided if defence else _choose_defence(context, attacker, target, blow)
        chance = decided_terms if defence else defence_terms(game, target, made, blow)
        context.narrate(target, _("{by} hits").format(by=attacker.name), afresh=True)
        if landed := _defend(context, target, blow, made, chance) if made and chance else blow:
            hit(context, target, combat.against(landed, target))


def _defend(context: RulesContext, defender: Character, blow: Blow, defence: str, terms: Terms) -> Blow | None:
    """Roll a defence, and return what is left of the blow, or None if it is stopped."""
    game = context.game
    game.combat.exert(defender)
    test = context.test(defender, "defence", total(terms))
    left = game.combat.past_defence(blow, defender, defence, test) if test.success else blow
    event = Defended(defence, stopped=left is None, chance=terms, success=test.success, special=test.special)
    origins = game.combat.defence_origins(defender, defence)
    rule = f"rule.{defence}"
    context.record(event, defender, by=blow.attacker, rolls=[test.roll], rule=rule, term_origins=origins)
    return left


def _landing_blows(
    game: Game, attacker: Character, target: Character, blow: Blow, defence: str | None
) -> Iterator[tuple[Fraction, Blow]]:
    """Yield each different blow that can land, with its chance."""
    combat = game.combat
    terms = attack_terms(game, attacker, blow)
    attacks = outcomes(combat.attack_rule(terms, target, blow))
    hits = ((chance, combat.landed(blow, terms, test)) for chance, test in attacks if test.success)
    landed = _merged((chance, combat.against(landed_blow, target)) for chance, landed_blow in hits)
    if not defence or (guard := defence_terms(game, target, defence, blow)) is None:
        yield from landed
        return
    defences = list(outcomes(game.sheet.test_rule(total(guard))))
    yield from _merged(
        (chance * then, combat.past_defence(landed_blow, target, defence, test) if test.success else landed_blow)
        for chance, landed_blow in landed
        for then, test in defences
    )


def _merged(blows: Iterator[tuple[Fraction, Blow | None]]) -> list[tuple[Fraction, Blow]]:
    """Add up the chances of blows that have the same options, and drop those that were stopped."""
    found: dict[str, tuple[Fraction, Blow]] = {}
    for chance, blow in blows:
        if blow:
            key = repr(blow.options)
            found[key] = (found[key][0] + chance if key in found else chance, blow)
    return list(found.values())


def success(game: Game, terms: Terms) -> float:
    """Return the chance of passing a test whose chance is the sum of these terms."""
    tests = outcomes(game.sheet.test_rule(total(terms)))
    return probability(sum((chance for chance, test in tests if test.success), Fraction(0)))


def odds(game: Game, attacker: Character, target: Character, blow: Blow, defence: str | None) -> AttackOdds:
    """Return the exact odds of an attack on one target."""
    blows = list(_landing_blows(game, attacker, target, blow, defence))
    lands = probability(sum((chance for chance, _blow in blows), Fraction(0)))
    return AttackOdds(lands, mixed([(chance, game.odds.hit(target, landed_blow)) for chance, landed_blow in blows]))

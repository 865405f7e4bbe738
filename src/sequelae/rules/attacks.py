"""An attack, in every game: a test, each target's defence, then the hit."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import skills
from sequelae.rules.combat import Combat, Options
from sequelae.rules.context import RulesContext
from sequelae.rules.events.fights import Attacked, Defended, Target
from sequelae.rules.events.harm import HitTaken
from sequelae.rules.game import Blow, Game, Terms, total
from sequelae.rules.odds import HitOdds, mixed, outcomes, probability
from sequelae.rules.state import Character
from sequelae.value import Value, replace


class AttackOdds(Value):
    lands: float
    """Past any defence."""
    hit: HitOdds | None
    """Of the whole attack, misses included. None in a game without odds."""


def combat_of(game: Game) -> Combat:
    if game.combat is None:
        raise Refused(_("{game} has no rule for attacks: resolve a hit that has landed.").format(game=game.title))
    return game.combat


def weapon_terms(game: Game, character: Character, weapon: Options, field: str) -> Terms:
    """Their own chance with a weapon: the skill that it uses if they have it, or else the broad one."""
    family = combat_of(game).family(weapon)
    if (key := skills.first_known(game, character, weapon.get("uses", ""), family)) is None:
        wanted = game.value_label(skills.value_key(game, weapon.get("uses") or family))
        message = _("{name} has no {skill} on their sheet.").format(name=character.name, skill=wanted)
        raise Refused(f"{message} {_('Give the skill to use.')}" if field == "skill" else message, field=field)
    return skills.own_terms(game, character, key, family)


def attack_terms(game: Game, attacker: Character, blow: Blow) -> Terms:
    options = blow.options
    if "skill" in options:
        own = [("skill", options["skill"]), ("penalty", game.penalty(attacker))]
    else:
        own = weapon_terms(game, attacker, options, "skill")
    terms = [*own, *combat_of(game).modifiers(game, blow), ("modifier", options.get("modifier", 0))]
    return terms[:1] + [term for term in terms[1:] if term[1]]


def defence_terms(game: Game, defender: Character, defence: str | None, blow: Blow) -> Terms | None:
    """None if they make no defence: only the conscious can."""
    return combat_of(game).defence_terms(game, defender, defence, blow) if defence and defender.able else None


def hit(context: RulesContext, target: Character, blow: Blow) -> None:
    mark = len(context.events)
    if blow.attacker and context.game.combat:
        context.game.combat.exert(context.game, blow.attacker)
    with context.attack_by(blow.attacker):
        context.game.hit(context, target, blow)
    for index, event in enumerate(context.events[mark:] if blow.description else (), mark):
        if isinstance(event, HitTaken):  # A wound keeps its description too, but a blow may leave none.
            context.events[index] = replace(event, described=blow.description)


def attack(
    context: RulesContext, attacker: Character, targets: Sequence[Character], blow: Blow, defence: str | None
) -> None:
    game, combat = context.game, combat_of(context.game)
    terms = attack_terms(game, attacker, blow)
    defences = [defence_terms(game, target, defence, blow) for target in targets]
    against = _("against {names}").format(names=", ".join(target.name for target in targets))
    context.narrate(attacker, f"{blow.weapon} {against}".strip(), afresh=True)
    combat.exert(game, attacker)
    test = context.test(attacker, "attack", total(terms))
    named = [Target(target.id, target.name, target.hidden) for target in targets]
    event = Attacked(terms, blow.weapon, named, success=test.success, special=test.special)
    context.record(event, attacker, rolls=[test.roll], rule="rule.attack")
    if not test.success:
        return
    blow = combat.landed(blow, terms, test)
    for target, chance in zip(targets, defences, strict=True):
        context.narrate(target, _("{by} hits").format(by=attacker.name), afresh=True)
        if left := _defend(context, target, blow, defence, chance) if defence and chance else blow:
            hit(context, target, left)


def _defend(context: RulesContext, defender: Character, blow: Blow, defence: str, terms: Terms) -> Blow | None:
    game = context.game
    combat_of(game).exert(game, defender)
    test = context.test(defender, "defence", total(terms))
    left = combat_of(game).past_defence(game, blow, defender, defence, test) if test.success else blow
    event = Defended(defence, stopped=left is None, chance=terms, success=test.success, special=test.special)
    origins = combat_of(game).defence_origins(game, defender, defence)
    rule = f"rule.{defence}"
    context.record(event, defender, by=blow.attacker, rolls=[test.roll], rule=rule, term_origins=origins)
    return left


def _blows(
    game: Game, attacker: Character, target: Character, blow: Blow, defence: str | None
) -> Iterator[tuple[Fraction, Blow]]:
    """Each different blow that can land, with its chance."""
    combat, terms = combat_of(game), attack_terms(game, attacker, blow)
    attacks = outcomes(game.test_rule(total(terms)))
    landed = _merged((chance, combat.landed(blow, terms, test)) for chance, test in attacks if test.success)
    if not defence or (guard := defence_terms(game, target, defence, blow)) is None:
        yield from landed
        return
    defences = list(outcomes(game.test_rule(total(guard))))
    yield from _merged(
        (chance * then, combat.past_defence(game, one, target, defence, test) if test.success else one)
        for chance, one in landed
        for then, test in defences
    )


def _merged(blows: Iterator[tuple[Fraction, Blow | None]]) -> list[tuple[Fraction, Blow]]:
    found: dict[str, tuple[Fraction, Blow]] = {}
    for chance, blow in blows:
        if blow:
            key = repr(blow.options)
            found[key] = (found[key][0] + chance if key in found else chance, blow)
    return list(found.values())


def success(game: Game, terms: Terms) -> float:
    """The chance to pass a test of that sum."""
    tests = outcomes(game.test_rule(total(terms)))
    return probability(sum((chance for chance, test in tests if test.success), Fraction(0)))


def odds(game: Game, attacker: Character, target: Character, blow: Blow, defence: str | None) -> AttackOdds:
    blows = list(_blows(game, attacker, target, blow, defence))
    lands = probability(sum((chance for chance, _blow in blows), Fraction(0)))
    if game.odds is None:
        return AttackOdds(lands, None)
    return AttackOdds(lands, mixed([(chance, game.odds.hit(game, target, one)) for chance, one in blows]))

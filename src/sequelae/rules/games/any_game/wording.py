"""Explaining a hit of a game file before any die is rolled."""

from sequelae.i18n import _
from sequelae.rules.clock import format_duration
from sequelae.rules.games.any_game import course
from sequelae.rules.games.any_game.events import harm_name
from sequelae.rules.games.any_game.hits import Threat
from sequelae.rules.terms import total
from sequelae.rules.wording.phrases import (
    by_location,
    joined,
)


def explained(threat: Threat) -> list[str]:
    """Return the lines that say what a threat will do."""
    if threat.game.harm.is_by_hand:
        return [joined(_typed_loss(threat), _typed_wound(threat))]
    return [*_damage_lines(threat), _thresholds(threat)]


def _raw_damage(threat: Threat) -> str:
    """Write the damage before armour, as in `2d6+1`."""
    added = total(threat.terms)
    if not threat.dice:
        return str(added)
    return "+".join(map(str, threat.dice)) + (f"{added:+}" if added else "")


def _typed_loss(threat: Threat) -> str:
    if threat.dice:
        return _raw_damage(threat)
    before = threat.target.points
    return _("points {before} → {after}").format(before=before, after=max(0, before - total(threat.terms)))


def _typed_wound(threat: Threat) -> str:
    if not threat.has_typed_wound:
        return _("no wound")
    game = threat.game
    time = threat.options.heals_in or next(iter(game.tables.grades.values())).heals
    amount, _unit = game.tables.time(time)
    if not amount.dice:
        time = format_duration(course.seconds_for(game, threat.target, time))
    return _("heals in {time}").format(time=time)


def _damage_lines(threat: Threat) -> list[str]:
    """Write the damage less what stops it, for each location that can be hit."""
    game = threat.game
    raw = _raw_damage(threat)
    if not threat.is_located:
        return [threat.guard(threat.trunk).formula(raw, game, {})]
    places = [threat.blow.location] if threat.blow.location else game.anatomy.body(threat.target).locations
    return by_location(game, threat.target, {place: threat.guard(place).formula(raw, game, {}) for place in places})


def _thresholds(threat: Threat) -> str:
    """Write the net damage from which the target takes each grade of wound."""
    game = threat.game
    steps = threat.thresholds()
    if game.tables.wounds.when == "no-points":
        steps = {next(iter(game.tables.grades)): 0} | {key: max(0, step) for key, step in steps.items()}
        steps = {key: max(1, step + threat.target.points) for key, step in steps.items()}
    form = _("{grade} from {damage}")
    return joined(*(form.format(grade=harm_name(game, key, None), damage=step) for key, step in steps.items()))

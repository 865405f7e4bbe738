"""Explaining a hit of a game file before any die is rolled."""

from sequelae.i18n import _
from sequelae.rules.clock import format_duration
from sequelae.rules.games.any_game.events import harm_name
from sequelae.rules.games.any_game.fields import WoundOptions
from sequelae.rules.games.any_game.hits import Threat
from sequelae.rules.games.any_game.tables import FileRules
from sequelae.rules.terms import total
from sequelae.rules.wording.phrases import (
    by_location,
    joined,
)


def explained(threat: Threat) -> list[str]:
    game = threat.game
    target = threat.target
    added = total(threat.terms)
    raw = "+".join(map(str, threat.dice)) + (f"{added:+}" if added else "") if threat.dice else str(added)
    if game.harm.is_by_hand:
        loss = _("points {before} → {after}").format(before=target.points, after=max(0, target.points - added))
        heals = WoundOptions.of(threat.blow.options).heals_in or next(iter(game.tables.grades.values())).heals
        wound = _("heals in {time}").format(
            time=heals if threat.game.tables.time(heals)[0].dice else _time(game, heals)
        )
        return [joined(raw if threat.dice else loss, wound if threat.has_typed_wound else _("no wound"))]
    if threat.is_located:
        places = [threat.blow.location] if threat.blow.location else game.anatomy.body(target).locations
        lines = by_location(game, target, {place: threat.guard(place).formula(raw, game, {}) for place in places})
    else:
        lines = [threat.guard(threat.trunk).formula(raw, game, {})]
    steps = threat.thresholds()
    if game.tables.wounds.when == "no-points":
        steps = {next(iter(game.tables.grades)): 0} | {key: max(0, step) for key, step in steps.items()}
        steps = {key: max(1, step + target.points) for key, step in steps.items()}
    form = _("{grade} from {damage}")
    return [
        *lines,
        joined(*(form.format(grade=harm_name(game, key, None), damage=step) for key, step in steps.items())),
    ]


def _time(game: FileRules, fixed_time: str) -> str:
    return format_duration(game.tables.seconds(fixed_time))

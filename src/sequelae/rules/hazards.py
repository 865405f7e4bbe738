"""Falls, and harm that goes on: crushing, fire, acid and cold."""

from sequelae.rules.dice import Die
from sequelae.rules.scene import Scene
from sequelae.rules.state import Character, Exposure
from sequelae.rules.wounds import locate

HARMLESS_METRES = 1


def fall(scene: Scene, character: Character, metres: int, location: str | None) -> None:
    scene.record("fell", character, rule="fall", metres=metres, harmless=metres <= HARMLESS_METRES)
    if metres > HARMLESS_METRES:
        scene.game.fall(scene, character, metres, location)


def expose(
    scene: Scene,
    character: Character,
    damage_type: str,
    damage: int,
    location: str | None = None,
    *,
    fed: bool = False,
    every: int | None = None,
    spread: bool = False,
) -> None:
    rules = scene.game.tables.exposure
    location, where = locate(scene, character, location)
    rule = "exposure.cold_seconds" if damage_type == "cold" and not every else "rule.exposure"
    every = every or (rules.cold_seconds if damage_type == "cold" else scene.game.tables.round_seconds)
    lasts = None
    if _burns_out(damage_type, fed):
        lasts = scene.roll(character, "duration", Die.parse(rules.duration_dice))
    limit = lasts.value if lasts else rules.most_strikes
    character.exposures.append(
        Exposure(
            type=damage_type,
            damage=damage,
            location=location,
            fed=fed,
            every=every,
            due_at=scene.now + every,
            limit=limit,
        )
    )
    scene.record(
        "exposed",
        character,
        rolls=[where, lasts],
        rule=rule,
        type=damage_type,
        location=location,
        damage=damage,
        every=every,
        spread=spread,
    )


def _burns_out(damage_type: str, fed: bool) -> bool:
    return damage_type == "acid" or (damage_type == "fire" and not fed)


def strike(scene: Scene, character: Character, exposure: Exposure) -> None:
    exposure.strikes += 1
    exposure.due_at += exposure.every
    before = character.points
    scene.game.strike(scene, character, exposure)
    exposure.costs.append(before - character.points)
    if not character.dead and exposure.strikes >= exposure.limit:
        end(scene, character, exposure, "spent" if _burns_out(exposure.type, exposure.fed) else "limit")


def end(scene: Scene, character: Character, exposure: Exposure, reason: str) -> None:
    character.exposures = [other for other in character.exposures if other is not exposure]
    scene.record(
        "exposure-ended",
        character,
        rule="exposure.most_strikes" if reason == "limit" else None,
        type=exposure.type,
        location=exposure.location,
        reason=reason,
        costs=list(exposure.costs),
    )
    scene.game.after_exposure(scene, character, exposure)

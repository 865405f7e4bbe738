"""Taking damage: attacks, falls and the strikes of an exposure."""

from collections.abc import Iterable, Mapping

from sequelae.i18n import _
from sequelae.rules import limbs, possessions, skills, tracks, vitals, wounds
from sequelae.rules.dice import D6, D100, Roll
from sequelae.rules.events import PointsChange
from sequelae.rules.events.harm import HitCause
from sequelae.rules.fields import Field, RawValues, Values
from sequelae.rules.games import common
from sequelae.rules.games.common import SOURCE_TYPES
from sequelae.rules.games.heart import shock
from sequelae.rules.games.silicium import criticals, fields
from sequelae.rules.games.silicium.criticals import SPECIAL_EVERY, happens
from sequelae.rules.games.silicium.events import HitResult, Impact, SiliciumHit, StunRolled
from sequelae.rules.games.silicium.fields import DEADLY, BlowOptions
from sequelae.rules.games.silicium.tables import Critical, SiliciumContext, SiliciumRules, Tables
from sequelae.rules.parts.harm import Blow, Harm
from sequelae.rules.parts.hazards import Exposures, Falls
from sequelae.rules.state import Character, Exposure
from sequelae.rules.terms import Terms, total
from sequelae.rules.wording.phrases import by_location, column_label, joined
from sequelae.value import replace


def _impact(
    game: SiliciumRules, target: Character, location: str, damage_type: str, damage: int, column: str
) -> Impact:
    endurance = target.attributes["endurance"] + target.attributes.get("endurance_bonus", 0)
    return Impact(location, damage_type, damage, endurance, game.armour.protection(target, location, column))


def attack_impact(game: SiliciumRules, target: Character, blow: Blow, location: str) -> Impact:
    """Return everything about a blow on that location, except its dice."""
    options = BlowOptions.of(blow.options)
    attack = game.tables.attacks[options.with_]
    damage_type = options.type or SOURCE_TYPES.get(options.source or "") or attack.type
    return replace(
        _impact(game, target, location, damage_type, options.damage, attack.armour),
        burst=game.tables.hit.burst if options.burst else 0,
        double=options.double,
        stunning=options.stun or attack.stunning,
    )


def exposure_impact(game: SiliciumRules, target: Character, exposure: Exposure) -> Impact:
    column = "impact" if exposure.type == "blunt" else "energy"
    return _impact(game, target, exposure.location, exposure.type, exposure.damage, column)


def attack_chance(game: SiliciumRules, blow: Blow) -> int:
    """Return the attacker's chance to hit, or the default chance. A six on the damage die is confirmed against it."""
    stated = _stated_chance(game, blow)
    return game.tables.hit.default_chance if stated is None else stated


def _stated_chance(game: SiliciumRules, blow: Blow) -> int | None:
    """Return the chance that was typed or that the attacker's sheet gives, or None if there is neither."""
    options = BlowOptions.of(blow.options)
    if options.skill is not None:
        return options.skill
    if blow.attacker:
        family = "cc" if options.is_close else "ct"
        if key := skills.first_known(game, blow.attacker, options.uses, family):
            return total(skills.own_terms(game, blow.attacker, key, family))
    return None


def gravity_of(game: SiliciumRules, loss: int, points: int, location: str) -> int:
    """Return the gravity of the critical that a loss causes, or 0 if it causes none."""
    if loss <= points:
        return 0
    rules = game.tables.hit
    gravity = loss - points + rules.gravity_modifiers[game.anatomy.part_of(location)]
    return min(DEADLY, max(gravity, 1 if rules.gravity_at_least_one else 0))


def attack(context: SiliciumContext, target: Character, blow: Blow) -> None:
    location, where = wounds.locate(context, target, blow.location)
    impact = attack_impact(context.game, target, blow, location)
    dice = [context.roll(target, "damage", D6)]
    confirm = None
    if dice[0].value == D6.sides:
        confirm = context.test(target, "confirm", attack_chance(context.game, blow))
        while confirm.success and dice[-1].value == D6.sides:
            dice.append(context.roll(target, "damage", D6))
    rolls = [where, dice[0], confirm.roll if confirm else None, *dice[1:]]
    guessed = confirm is not None and _stated_chance(context.game, blow) is None
    origins = {"confirm": context.game.origin("hit.default_chance")} if guessed else {}
    gravity = _lose_points(context, target, impact, rolls, origins, cause="attack", rule="hit", blow=blow)
    if gravity and (not impact.stunning or _stun_is_real(context, target, gravity)):
        options = BlowOptions.of(blow.options)
        wound = _take_critical(
            context, target, impact, gravity, options.with_, source=options.source, description=blow.description
        )
        if wound and options.with_ in ("melee", "thrown"):
            wounds.offer_severing(context, target, wound)


def _term_origins(game: SiliciumRules, target: Character, impact: Impact, rolls: list[Roll | None]) -> dict[str, str]:
    """Return the origins of a hit's terms that rest on a ruling or a house rule. The formula itself is printed."""
    origins = wounds.hit_origins(game, target, rolls, layered=impact.protection.is_stacked)
    dice = [roll.value for roll in rolls if roll and roll.purpose == "damage"]
    if target.attributes.get("endurance_bonus"):
        origins["endurance"] = "ruling"  # A cybernetic bonus counts.
    if impact.double and len(dice) > 1:
        origins["double"] = "ruling"  # Only the first die is doubled.
    excess = impact.loss(dice) - target.points
    if 0 < excess <= -game.tables.hit.gravity_modifiers[game.anatomy.part_of(impact.location)]:
        origins["gravity"] = game.origin("hit.gravity_at_least_one")
    return origins


def exposure_wound(game: SiliciumRules, target: Character, exposure: Exposure) -> Critical | None:
    """Return the wound that an exposure made, if that wound is still unstable."""
    wound = game.wounds.numbered(target, exposure.wound) if exposure.wound else None
    return wound if wound and wound.state == "unstable" else None


def _lose_points(
    context: SiliciumContext,
    target: Character,
    impact: Impact,
    rolls: list[Roll | None],
    origins: dict[str, str],
    *,
    cause: HitCause,
    rule: str,
    blow: Blow | None = None,
) -> int:
    """Take the points, and return the gravity of the critical, or 0. `origins` marks the caller's own terms."""
    origins = origins | _term_origins(context.game, target, impact, rolls)
    dice = [roll.value for roll in rolls if roll and roll.purpose == "damage"]
    loss = impact.loss(dice)
    before = target.points
    gravity = gravity_of(context.game, loss, before, impact.location)
    tracks.change(context.game, target, tracks.POINTS, -loss)
    modifier = context.game.tables.hit.gravity_modifiers[context.game.anatomy.part_of(impact.location)]
    event = SiliciumHit(
        impact,
        HitResult(loss, gravity, modifier, context.game.anatomy.is_artificial(target, impact.location)),
        attack=BlowOptions.of(blow.options).with_ if blow else None,
        cause=cause,
        weapon=blow.weapon if blow else "",
        points=PointsChange(before, target.points),
        location=impact.location,
        type=impact.type,
    )
    context.record(event, target, by=blow.attacker if blow else None, rolls=rolls, rule=rule, term_origins=origins)
    if loss:
        possessions.wear_armour(context, target, impact.location, impact.protection.column)
    return gravity


def _stun_is_real(context: SiliciumContext, target: Character, gravity: int) -> bool:
    """Roll for a stunning critical, and return whether it does real harm as well as knocking out."""
    roll = context.roll(target, "unconscious", D100, gravity * context.game.tables.hit.stun_percent)
    real = happens(roll) and roll.value % SPECIAL_EVERY == 0
    context.record(StunRolled(gravity, happens(roll), real), target, rolls=[roll], rule="hit.stun_percent")
    if happens(roll):
        vitals.knock_out(context, target)
    return real


def _take_critical(
    context: SiliciumContext,
    target: Character,
    impact: Impact,
    gravity: int,
    dealt_by: str,
    *,
    source: str | None = None,
    description: str = "",
) -> Critical | None:
    """Give the target a critical and return it. On an artificial limb, break the prosthesis and return None."""
    if context.game.anatomy.is_artificial(target, impact.location):
        limbs.break_prosthesis(context, target, impact.location)
        return None
    wound = criticals.add(
        context,
        target,
        gravity,
        location=impact.location,
        type=impact.type,
        dealt_by=dealt_by,
        source=source,
        description=description,
    )
    criticals.suffer(context, target, wound, stunned=impact.stunning)
    if wound.type == "electric":
        shock(context, target, heart_terms(context.game.tables, target, wound.grade))
    return wound


def heart_terms(tables: Tables, target: Character, grade: str) -> Terms:
    return [
        ("constitution", target.attributes["endurance"] * tables.heart.per_endurance),
        ("heart", tables.heart.modifiers[grade] * tables.heart.per_modifier),
    ]


class SiliciumHarm(Harm[Critical, Tables]):
    """A blow costs wound points, and what it deals beyond the last point becomes a critical wound."""

    types = common.DAMAGE_TYPES
    sources = common.SOURCES
    roll_purposes = ("location", "damage", "confirm")
    weapon_fields = fields.WEAPON
    attack_fields = fields.ATTACK

    def hit(self, context: SiliciumContext, target: Character, blow: Blow) -> None:
        attack(context, target, blow)

    def explain_hit(self, target: Character, blow: Blow) -> list[str]:
        formulas = {}
        for location in [blow.location] if blow.location else self.game.anatomy.body(target).locations:
            impact = attack_impact(self.game, target, blow, location)
            span = f"{impact.loss([1])}-{impact.loss([D6.sides])}"
            formulas[location] = f"{impact.formula([], self.game, {})} = {span}"
        chance = self.tables.chance(attack_chance(self.game, blow))
        six = _("a 6 adds a die on {chance} or less").format(chance=chance)
        return [*by_location(self.game, target, formulas), joined(six, _("stunning") if impact.stunning else "")]

    def applicable(self, among: Iterable[Field], weapon: RawValues, *, rolled: bool) -> list[Field]:
        options = BlowOptions.of(weapon)
        attack = self.tables.attacks.get(options.with_)
        to_hit = {item.key: item for item in (fields.MELEE if options.is_close else fields.SHOOTING)}
        applies = {item.key: item.key in to_hit for item in fields.TO_HIT} | {
            "burst": options.with_ in fields.BURST_ATTACKS,
            "source": options.is_close,
            "stun": not (attack and attack.stunning),
            "ammo": options.with_ != "unarmed",
        }
        return [to_hit.get(item.key, item) for item in among if applies.get(item.key, True)]

    def is_used_up(self, weapon: Mapping[str, object]) -> bool:
        return weapon.get("with") in ("grenade", "phosphorus", "thrown")

    def is_part_of_the_body(self, weapon: Mapping[str, object]) -> bool:
        return weapon.get("with") == "unarmed" or super().is_part_of_the_body(weapon)

    def explain_weapon(self, options: Values) -> str:
        weapon = BlowOptions.of(options)
        attack = self.tables.attacks[weapon.with_]
        effect = _("stunning") if weapon.stun or attack.stunning else column_label(attack.armour, self.game)
        return f"{_(fields.ATTACKS[weapon.with_])} {weapon.damage}, {effect}"


class SiliciumFalls(Falls[Critical, Tables]):
    """A fall is an impact whose damage grows with each metre after the first."""

    def resolve(self, context: SiliciumContext, target: Character, metres: int, location: str | None) -> None:
        location, where = wounds.locate(context, target, location)
        damage = (metres - 1) * context.game.tables.fall.damage_per_metre
        impact = _impact(context.game, target, location, "blunt", damage, "impact")
        rolls = [where, context.roll(target, "damage", D6)]
        if gravity := _lose_points(context, target, impact, rolls, {}, cause="fall", rule="fall"):
            _take_critical(context, target, impact, gravity, dealt_by="fall")


class SiliciumExposures(Exposures[Critical, Tables]):
    """Each strike of an exposure is a hit, which deepens the exposure's critical wound if it already has one."""

    def strike(self, context: SiliciumContext, target: Character, exposure: Exposure) -> None:
        impact = exposure_impact(context.game, target, exposure)
        rolls: list[Roll | None] = [context.roll(target, "damage", D6)]
        if not (gravity := _lose_points(context, target, impact, rolls, {}, cause="exposure", rule="rule.exposure")):
            return
        if wound := exposure_wound(context.game, target, exposure):
            criticals.set_gravity(context, wound, wound.gravity + 1)
            criticals.suffer(context, target, wound, again=True)
        elif wound := _take_critical(context, target, impact, gravity, dealt_by="exposure"):
            exposure.wound = wound.number

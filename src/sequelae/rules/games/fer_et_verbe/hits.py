"""Taking damage: blows, falls and the strikes of an exposure."""

import math
from collections.abc import Iterable
from copy import deepcopy
from fractions import Fraction

from sequelae.errors import Refused
from sequelae.i18n import _, format_decimal
from sequelae.rules import limbs, possessions, tracks, vitals, wounds
from sequelae.rules.body import LIMBS
from sequelae.rules.context import RulesContext
from sequelae.rules.dice import Die, Roll
from sequelae.rules.events import PointsChange
from sequelae.rules.events.harm import HitCause
from sequelae.rules.events.wounds import WoundTaken
from sequelae.rules.fields import Field, RawValues, Values, is_given
from sequelae.rules.games import common
from sequelae.rules.games.common import DAMAGE_TYPE, SOURCE_TYPES
from sequelae.rules.games.fer_et_verbe import bleeding, fields, sheet
from sequelae.rules.games.fer_et_verbe.events import FerEtVerbeHit, Impact, Working
from sequelae.rules.games.fer_et_verbe.fields import BlowOptions
from sequelae.rules.games.fer_et_verbe.tables import FerEtVerbeContext, FerEtVerbeRules, Injury, Tables
from sequelae.rules.games.heart import shock
from sequelae.rules.parts.harm import Blow, Harm
from sequelae.rules.parts.hazards import Exposures, Falls
from sequelae.rules.rolling import Dice
from sequelae.rules.state import Character, Exposure
from sequelae.rules.terms import Terms
from sequelae.rules.vocabulary import at_least, grade_label, worse_grade
from sequelae.rules.wording.looks import Looks
from sequelae.rules.wording.phrases import by_location
from sequelae.rules.world import World
from sequelae.value import replace


def impact_of(
    game: FerEtVerbeRules,
    target: Character,
    location: str,
    damage_type: str,
    raw: int,
    *,
    factor: int = 1,
    earlier: int = 0,
) -> Impact:
    """Work out what raw damage does to a location.

    `factor` multiplies the protection, and `earlier` is the net damage that the same exposure has already done.
    """
    tables = game.tables
    vigour = sheet.number(game, target, "vigour")
    protection = game.armour.protection(target, location, damage_type)
    net = max(0, raw - protection.total * factor)
    grade = graded = tables.grade(earlier + net, vigour) if net else None
    if graded and damage_type == "blunt" and at_least(graded, "light") and _is_frozen(target, location):
        grade = worse_grade(graded, tables.thresholds.frozen_breaks_as)
    cost = tables.grades[grade].points if grade else 0
    return Impact(
        location, damage_type, raw, protection, factor, net, earlier + net, vigour, grade, grade != graded, cost
    )


def _is_frozen(target: Character, location: str) -> bool:
    return any(
        (wound.location, wound.type, wound.grade) == (location, "cold", "critical") for wound in target.open_wounds
    )


def _shatters(game: FerEtVerbeRules, target: Character, impact: Impact) -> bool:
    """Return whether the blow breaks a frozen part."""
    breaks = impact.grade is not None and at_least(impact.grade, game.tables.thresholds.frozen_breaks_as)
    return breaks and impact.type == "blunt" and _is_frozen(target, impact.location)


def damage_type_of(options: BlowOptions) -> str:
    """Return the damage type that was given or that the source implies, or refuse."""
    return DAMAGE_TYPE.require(options.type or SOURCE_TYPES.get(options.source or ""))


def power_of(game: FerEtVerbeRules, blow: Blow) -> int | None:
    """Return the power that was typed, or else the attacker's, or None if there is neither."""
    if (typed := BlowOptions.of(blow.options).power) is not None:
        return typed
    return sheet.number(game, blow.attacker, "power") if blow.attacker else None


def raw_damage(game: FerEtVerbeRules, blow: Blow) -> tuple[int, Working | None]:
    """Return the raw damage and, unless it was typed in, how it was worked out."""
    options = BlowOptions.of(blow.options)
    if options.damage is not None:
        return options.damage + options.charge, None
    if options.fixed is None:
        raise Refused(_("Give the raw damage, or a weapon's fixed part to work it out."), field="damage")
    percent = game.tables.blows.power_percent[options.blow]
    power = power_of(game, blow)
    if power is None and percent:
        raise Refused(_("Say who strikes, or give their power."), field="power")
    working = Working(
        power=power or 0,
        percent=percent,
        fixed=options.fixed,
        variable=options.variable,
        margin=max(0, options.margin),
        charge=options.charge,
    )
    exact = Fraction(working.power * percent, 100) + Fraction(str(working.variable)) * working.margin
    return math.ceil(exact) + working.fixed + working.charge, working


def blow_impacts(game: FerEtVerbeRules, target: Character, blow: Blow, locations: Iterable[str]) -> dict[str, Impact]:
    """Return what a blow would do at each of these locations."""
    options = BlowOptions.of(blow.options)
    damage_type = damage_type_of(options)
    raw, _working = raw_damage(game, blow)
    factor = game.tables.blows.protection_against_hands if options.unarmed else 1
    return {location: impact_of(game, target, location, damage_type, raw, factor=factor) for location in locations}


def exposure_impact(game: FerEtVerbeRules, target: Character, exposure: Exposure) -> Impact:
    return impact_of(game, target, exposure.location, exposure.type, exposure.damage, earlier=exposure.total)


def crushes_to_death(game: FerEtVerbeRules, impact: Impact) -> bool:
    deadly = impact.grade is not None and at_least(impact.grade, game.tables.thresholds.crushing_kills_from)
    return deadly and impact.type == "blunt" and game.anatomy.part_of(impact.location) not in LIMBS


def attack(context: FerEtVerbeContext, target: Character, blow: Blow) -> None:
    options = BlowOptions.of(blow.options)
    damage_type_of(options)  # A blow with no type is refused before any die is asked for.
    working = raw_damage(context.game, blow)[1]
    location, where = wounds.locate(context, target, blow.location)
    impact = blow_impacts(context.game, target, blow, [location])[location]
    wound = _add_wound(context, target, impact, options.manner, source=options.source, description=blow.description)
    unparried = impact.raw if options.unparried is None else options.unparried
    event = replace(_hit_event(target, impact, "attack"), weapon=blow.weapon, working=working, unparried=unparried)
    _suffer(context, target, impact, event, wound, [where], by=blow.attacker)
    if wound:
        wounds.offer_severing(context, target, wound, options.sever or None)
    if impact.grade and impact.type == "electric":
        shock(context, target, heart_terms(context.game, target, impact.grade), f"heart.modifiers.{impact.grade}")


def heart_terms(game: FerEtVerbeRules, target: Character, grade: str) -> Terms:
    return [("re", sheet.number(game, target, "re")), ("heart", game.tables.heart.modifiers[grade])]


def rehearse_strikes(context: FerEtVerbeContext, target: Character, at: int) -> tuple[list[Impact], Character]:
    """Simulate the exposure damage that is due at time `at`, on a copy of the target.

    Return the impacts and the copy, which the damage may have frozen or knocked out.
    """
    if all(exposure.due_at != at for exposure in target.exposures):
        return [], target
    copied = deepcopy(target)
    impacts = []
    rehearsal = RulesContext(World(title="", clock=at), context.game, Dice(0))
    for exposure in [item for item in copied.exposures if item.due_at == at]:
        if not copied.dead:
            impacts.append(exposure_impact(context.game, copied, exposure))
            rehearsal.game.exposures.strike(rehearsal, copied, exposure)
    return impacts, copied


def _add_wound(
    context: FerEtVerbeContext,
    target: Character,
    impact: Impact,
    dealt_by: str,
    *,
    source: str | None = None,
    description: str = "",
    exposed: bool = False,
) -> Injury | None:
    """Add and return the wound that an impact causes.

    Return None if the impact is harmless, minor or on a prosthesis.
    """
    if impact.grade is None or impact.grade == "minor" or context.game.anatomy.is_artificial(target, impact.location):
        return None
    wound = bleeding.add(
        context,
        target,
        impact.grade,
        location=impact.location,
        type=impact.type,
        dealt_by=dealt_by,
        source=source,
        description=description,
    )
    wound.exposed = exposed
    wound.shattered = _shatters(context.game, target, impact)
    if not wound.exposed:
        bleeding.start_loss(context, wound)
    return wound


def _term_origins(game: FerEtVerbeRules, target: Character, impact: Impact, rolls: list[Roll | None]) -> dict[str, str]:
    """Return the rule origins of a hit's terms.

    The formula is printed in the game, but several thresholds and costs are this program's own additions.
    """
    origins = wounds.hit_origins(game, target, rolls, layered=impact.protection.is_stacked)
    if impact.grade:
        threshold = "thresholds.frozen_breaks_as" if impact.frozen else f"grades.{impact.grade}.up_to"
        origins["grade"] = game.origin(threshold)
        origins["points"] = game.origin(f"grades.{impact.grade}.points")
    return origins


def _hit_event(target: Character, impact: Impact, cause: HitCause) -> FerEtVerbeHit:
    points = PointsChange(target.points, max(0, target.points - impact.cost))
    return FerEtVerbeHit(impact, cause=cause, points=points, location=impact.location, type=impact.type)


def _suffer(
    context: FerEtVerbeContext,
    target: Character,
    impact: Impact,
    event: FerEtVerbeHit,
    wound: Injury | None,
    rolls: list[Roll | None],
    *,
    worse: bool = True,
    by: Character | None = None,
) -> None:
    """Take a hit's points, record it, and apply what follows. `worse` says whether the wound is new or graver."""
    tracks.change(context.game, target, tracks.POINTS, -impact.cost)
    origins = _term_origins(context.game, target, impact, rolls)
    context.record(event, target, wound, by=by, rolls=rolls, rule="blows", term_origins=origins)
    if impact.cost:
        possessions.wear_armour(context, target, impact.location, impact.protection.column)
    if wound and worse:
        context.narrate(target, grade_label(wound.grade))
        context.record(WoundTaken(Looks.of(wound, wound.look_cause)), target, wound, rule=f"grades.{wound.grade}.up_to")
    breaks = impact.grade and at_least(impact.grade, context.game.tables.thresholds.breaks_prosthesis_from)
    if breaks and context.game.anatomy.is_artificial(target, impact.location):
        limbs.break_prosthesis(context, target, impact.location)
    if impact.cost and target.points == 0:
        vitals.kill(context, target, "points", wound, hit=event)
    elif wound and worse and at_least(wound.grade, context.game.tables.thresholds.knocks_out_from):
        vitals.knock_out(context, target)


class FerEtVerbeHarm(Harm[Injury, Tables]):
    """A blow's damage, less the armour, is compared with the target's vigour to give the grade of a wound."""

    types = common.DAMAGE_TYPES
    sources = common.SOURCES
    weapon_fields = fields.WEAPON
    attack_fields = fields.ATTACK

    def hit(self, context: FerEtVerbeContext, target: Character, blow: Blow) -> None:
        attack(context, target, blow)

    def explain_hit(self, target: Character, blow: Blow) -> list[str]:
        locations = [blow.location] if blow.location else self.game.anatomy.body(target).locations
        impacts = blow_impacts(self.game, target, blow, locations)
        formulas = {location: impact.formula(self.game, {}) for location, impact in impacts.items()}
        raw, working = raw_damage(self.game, blow)
        return [*([working.formula(raw)] if working else []), *by_location(self.game, target, formulas)]

    def applicable(self, among: Iterable[Field], weapon: RawValues, *, rolled: bool) -> list[Field]:
        options = BlowOptions.of(weapon)
        damage_type = options.type or SOURCE_TYPES.get(options.source or "")
        is_element = damage_type in fields.ARMOUR_EXTRAS
        is_raw = is_given(options.damage)
        # Fire, acid, cold and electricity are dealt by a blow only if a weapon's fixed part carries them.
        is_worked_out = not is_raw and (is_given(options.fixed) or not is_element)
        is_blow = is_worked_out or not is_element
        is_unarmed = is_blow and options.unarmed
        is_close = is_unarmed or not options.ranged
        applies = {
            "fixed": not is_raw,
            "variable": is_worked_out,
            "margin": is_worked_out,
            "power": is_worked_out,
            "blow": is_worked_out or (rolled and is_blow and is_close),  # A parry only softens a powerful blow.
            "charge": is_blow and is_close,
            "sever": damage_type in self.types and self.types[damage_type].severs,
            "source": is_blow and is_close,
            "unarmed": is_blow and is_close,
            "ranged": not is_unarmed and (rolled or is_blow),
            "uses": rolled,
            "ammo": not is_unarmed,
        }
        return [item for item in among if applies.get(item.key, True)]

    def explain_weapon(self, options: Values) -> str:
        weapon = BlowOptions.of(options)
        harm = f"{weapon.fixed or 0}({format_decimal(weapon.variable)})" if weapon.damage is None else weapon.damage
        return f"{self.type_label(damage_type_of(weapon))} {harm}"


class FerEtVerbeFalls(Falls[Injury, Tables]):
    """A fall deals dice of blunt damage for each metre after the first."""

    def resolve(self, context: FerEtVerbeContext, target: Character, metres: int, location: str | None) -> None:
        location, where = wounds.locate(context, target, location)
        die = Die.parse(context.game.tables.fall.dice_per_metre)
        roll = context.roll(target, "fall", Die(die.count * (metres - 1), die.sides))
        impact = impact_of(context.game, target, location, "blunt", roll.value)
        wound = _add_wound(context, target, impact, dealt_by="fall")
        _suffer(context, target, impact, _hit_event(target, impact, "fall"), wound, [where, roll])


class FerEtVerbeExposures(Exposures[Injury, Tables]):
    """The strikes of an exposure add up into one wound, which starts to cost points when the exposure ends."""

    def strike(self, context: FerEtVerbeContext, target: Character, exposure: Exposure) -> None:
        impact = exposure_impact(context.game, target, exposure)
        exposure.total = impact.total
        wound: Injury | None = context.game.wounds.numbered(target, exposure.wound) if exposure.wound else None
        if wound is None or not wound.exposed:
            wound = _add_wound(context, target, impact, exposed=True, dealt_by="exposure")
            exposure.wound = wound.number if wound else None
            worse = True
        elif worse := impact.grade is not None and not at_least(wound.grade, impact.grade):
            wounds.set_grade(wound, impact.grade or wound.grade)
            wound.level = wound.grade
            wound.shattered |= _shatters(context.game, target, impact)
        event = replace(_hit_event(target, impact, "exposure"), costs=[*exposure.costs, impact.cost])
        _suffer(context, target, impact, event, wound, [], worse=worse)
        if not target.dead and crushes_to_death(context.game, impact):
            vitals.kill(context, target, "crushed", wound)

    def ended(self, context: FerEtVerbeContext, character: Character, exposure: Exposure) -> None:
        if exposure.wound and (wound := self.game.wounds.numbered(character, exposure.wound)).exposed:
            wound.exposed = False
            bleeding.start_loss(context, wound)

"""Taking damage: what gets through, the wound that it makes, and its injury."""

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import limbs, possessions, tracks, vitals, wounds
from sequelae.rules.damage import Protection
from sequelae.rules.dice import Die, Pool, Roll
from sequelae.rules.dice_sums import DiceSum, SignedDice
from sequelae.rules.events.harm import HitCause
from sequelae.rules.games.any_game import amounts, course
from sequelae.rules.games.any_game.events import FileHit, FileWounded, Guard
from sequelae.rules.games.any_game.fields import BlowOptions
from sequelae.rules.games.any_game.tables import NO_ARMOUR, FileContext, FileRules, FileWound, Injury
from sequelae.rules.parts.harm import Blow
from sequelae.rules.state import Character, Exposure
from sequelae.rules.terms import Terms, total
from sequelae.rules.vocabulary import at_least
from sequelae.rules.wording.looks import Looks
from sequelae.value import Value

MOST_INJURY_ROLLS = 50
"""The limit on rerolling injuries to body parts that the victim lacks. After that, the wound has no specific injury."""


def damage_of(game: FileRules, options: BlowOptions) -> amounts.Amount:
    """Parse a blow's damage, or refuse it."""
    if options.damage is None and not game.harm.is_by_hand:
        raise Refused(_("Give the damage, as a number or as dice."), field="damage")
    try:
        amount = game.tables.amount(options.damage or 0)
    except ValueError as error:
        raise Refused(_("Damage: {cause}.").format(cause=error), field="damage") from None
    if amount.number < 0 and not (amount.dice or amount.attributes):
        raise Refused(
            _("Damage: {cause}.").format(cause=_("it must be at least {limit}").format(limit=0)), field="damage"
        )
    return amount


def _repeated(die: Die, times: int) -> list[Die]:
    """Return the rolls that make a roll so many times over. Dice that are added up become one roll."""
    return [die] * times if isinstance(die, Pool) else [Die(die.count * times, die.sides)]


class Threat(Value):
    """A blow, a fall or a strike against one character, before any die is rolled."""

    game: FileRules
    target: Character
    blow: Blow
    options: BlowOptions
    dice: tuple[Die, ...]
    terms: Terms
    """The terms that are added to the dice."""
    exposure: Exposure | None = None

    @classmethod
    def of_blow(cls, game: FileRules, target: Character, blow: Blow) -> "Threat":
        options = BlowOptions.of(blow.options)
        amount = damage_of(game, options)
        attacker = blow.attacker
        if amount.attributes and attacker is None:
            message = _("Say who strikes: the damage counts their {attribute}.")
            raise Refused(message.format(attribute=game.sheet.label(amount.attributes[0])), field="attacker")
        course.check_time(game, options.heals_in)
        terms = amount.terms(lambda key: game.sheet.value(attacker, key) if attacker else 0)
        bonus = [("bonus", options.bonus)] if options.bonus else []
        threat = cls(game, target, blow, options, amount.dice, terms + bonus)
        if options.damage is None and not threat.has_typed_wound:
            raise Refused(_("Give the points lost, or a wound, or both."), field="damage")
        return threat

    @classmethod
    def of_fall(cls, game: FileRules, target: Character, metres: int, location: str | None) -> "Threat":
        tables = game.tables
        amount = tables.amount(tables.fall.damage)
        times = max(1, metres // tables.fall.metres)
        kind = next((key for key, row in tables.types.items() if row.like == "blunt"), game.harm.usual_type)
        terms = [(key, value * times) for key, value in amount.terms(lambda key: game.sheet.base_value(target, key))]
        dice = tuple(rolled for die in amount.dice for rolled in _repeated(die, times))
        return cls(game, target, Blow({}, location=location), BlowOptions(type=kind), dice, terms)

    @classmethod
    def of_strike(cls, game: FileRules, target: Character, exposure: Exposure) -> "Threat":
        blow = Blow({}, location=exposure.location)
        return cls(game, target, blow, BlowOptions(type=exposure.type), (), [("fixed", exposure.damage)], exposure)

    @property
    def type(self) -> str:
        return str(self.options.type or self.game.harm.usual_type)

    @property
    def has_typed_wound(self) -> bool:
        """Return whether the GM, in a game where they resolve hits by hand, has described a wound."""
        said = self.blow.description or self.options.penalty is not None or self.options.heals_in is not None
        return self.game.harm.is_by_hand and bool(said)

    @property
    def is_located(self) -> bool:
        """Return whether the hit has a location.

        A hit without one uses the trunk's armour, and a location is chosen only if it causes a wound.
        """
        return bool(self.blow.location or self.game.tables.damage.by_location)

    @property
    def locates_before_injury(self) -> bool:
        """Return whether a hit with no location must get one before its injury is rolled.

        This is needed when some table of injuries applies only to certain body parts.
        """
        return not self.is_located and any(table.parts for table in self.game.tables.injuries.values())

    @property
    def trunk(self) -> str:
        places = self.game.anatomy.body(self.target).locations
        return next((key for key, place in places.items() if place.part == "trunk"), next(iter(places)))

    def worn(self, location: str) -> Protection:
        """Return the armour at a location that counts against this type of damage."""
        column = self.game.tables.types[self.type].armour
        return (
            Protection(column, [])
            if column == NO_ARMOUR
            else self.game.armour.protection(self.target, location, column)
        )

    def guard(self, location: str) -> Guard:
        """Return what is taken off the damage at a location."""
        game = self.game
        column = self.game.tables.types[self.type].armour
        worn = self.worn(location)
        pierced = min(worn.total, self.options.pierce)
        less = course.figure(game, self.target, game.tables.damage.less)
        protection = None if column == NO_ARMOUR else worn
        return Guard(protection, pierced, less, stops=worn.total - pierced + less)

    def thresholds(self) -> dict[str, int]:
        """Return the damage that this target needs for each grade."""
        rows = self.game.tables.grades.items()
        return {
            key: course.figure(self.game, self.target, row.threshold) for key, row in rows if row.threshold is not None
        }

    def grade(self, net: int, thresholds: dict[str, int]) -> str | None:
        """Return the grade of the wound that this net damage makes, or None if it makes no wound.

        An exposure makes a new wound only when its total reaches a new grade.
        """

        def reached(damage: int) -> str | None:
            return next((key for key in reversed(thresholds) if damage >= thresholds[key]), None)

        lowest = str(next(iter(self.game.tables.grades)))
        exposure = self.exposure
        if self.game.harm.is_by_hand:
            return lowest if self.has_typed_wound else None
        if not net:
            return None
        if self.game.tables.wounds.when == "no-points":
            spared = net < self.target.points or (exposure and exposure.wound)
            return None if spared else reached(net - self.target.points) or lowest
        earlier = exposure.total if exposure else 0
        return None if earlier and reached(earlier) == reached(earlier + net) else reached(earlier + net)

    def table(self, grade: str, location: str) -> str | None:
        """Return the key of the first table of injuries that fits the grade and the location.

        No table is used for a wound that the GM has described.
        """
        if self.has_typed_wound:
            return None
        part = self.game.anatomy.part_of(location)
        for key, table in self.game.tables.injuries.items():
            filters = ((grade, table.grades), (self.type, table.types), (part, table.parts))
            suits = all(not allowed or value in allowed for value, allowed in filters)
            if suits and any(map(self.can_take, table.rows.values())):
                return key
        return None

    def _locations_of(self, part: str) -> list[str]:
        """Return the target's locations of that part, without the limbs that are missing."""
        missing = self.game.anatomy.missing_limbs(self.target)
        locations = self.game.anatomy.body(self.target).locations
        return [key for key, place in locations.items() if place.part == part and key not in missing]

    def can_take(self, row: Injury) -> bool:
        """Return whether the target has the part that an injury needs."""
        return row.part is None or bool(self._locations_of(row.part))

    def places(self, row: Injury | None, location: str) -> list[str] | None:
        """Return the equally likely locations of the wound, or None if the location die decides."""
        hit = [location] if self.is_located or self.locates_before_injury else None
        if not (row and row.part) or (hit and self.game.anatomy.part_of(location) == row.part):
            return hit
        return self._locations_of(row.part)


def _roll_injury(context: FileContext, threat: Threat, grade: str, location: str) -> tuple[str | None, list[Roll]]:
    """Roll an injury on the matching table, rerolling any injury to a body part that the target lacks."""
    name = threat.table(grade, location)
    if name is None:
        return None, []
    table = context.game.tables.injuries[name]
    rolls: list[Roll] = []
    while len(rolls) < MOST_INJURY_ROLLS:
        rolls.append(context.roll(threat.target, "injury", amounts.table_die(table.dice)))
        key = table.row_at(rolls[-1].value)
        if threat.can_take(table.rows[key]):
            return f"{name}.{key}", rolls
    return None, rolls


def _place(context: FileContext, target: Character, places: list[str] | None) -> tuple[str, Roll | None]:
    if places is None:
        return wounds.locate(context, target, None)
    roll = context.roll(target, "limb", Die(1, len(places))) if len(places) > 1 else None
    return places[roll.value - 1 if roll else 0], roll


def suffer(context: FileContext, threat: Threat, cause: HitCause) -> None:
    """Roll a threat's damage, take the points, and add the wound that it makes."""
    game = context.game
    target = threat.target
    blow = threat.blow
    location, location_roll = (
        wounds.locate(context, target, blow.location) if threat.is_located else (threat.trunk, None)
    )
    rolls = blow.roll_damage(context, target, DiceSum(tuple(SignedDice(1, die) for die in threat.dice))).rolls
    working = [("dice", sum(roll.value for roll in rolls)), *threat.terms] if rolls else list(threat.terms)
    guard = threat.guard(location)
    net = max(0, total(working) - guard.stops)
    grade = threat.grade(net, threat.thresholds())
    injury = None
    wound = None
    place = location
    wound_rolls: list[Roll | None] = []
    if grade:
        if threat.locates_before_injury:
            place, location_roll = wounds.locate(context, target, None)
        injury, injury_rolls = _roll_injury(context, threat, grade, place)
        wound_rolls += injury_rolls
        row = game.tables.injury(injury)
        grade = (row and row.grade) or grade
        place, limb_roll = _place(context, target, threat.places(row, place))
        if not game.anatomy.is_artificial(target, place):
            context.narrate(target, str(game.tables.harm(grade, injury).name), afresh=True)
            wound, healing = course.add(
                context,
                target,
                grade,
                injury,
                threat.options,
                location=place,
                type=threat.type,
                description=blow.description,
                dealt_by=None if cause == "attack" else cause,
            )
            wound_rolls += [limb_roll, *healing]
    points = tracks.change(game, target, tracks.POINTS, -net)
    event = FileHit(
        located=threat.is_located or bool(grade),
        guard=guard,
        raw=total(working),
        net=net,
        working=working,
        cause=cause,
        weapon=blow.weapon,
        points=points,
        location=location if threat.is_located else place,
        type=threat.type,
    )
    rule = "fall" if cause == "fall" else "damage.less" if guard.less else None
    origins = wounds.hit_origins(game, target, [location_roll], layered=threat.worn(location).is_stacked)
    context.record(
        event, target, wound, by=blow.attacker, rolls=[location_roll, *rolls], rule=rule, term_origins=origins
    )
    if net and guard.protection:
        possessions.wear_armour(context, target, location, guard.protection.column)
    if exposure := threat.exposure:
        exposure.total += net
        exposure.wound = wound.number if wound else exposure.wound
    if grade and not wound and at_least(game.tables.grades[grade].like, "serious"):
        limbs.break_prosthesis(context, target, place)
    _apply_harm(context, threat, event, wound, wound_rolls, emptied=bool(net) and not target.points)


def _apply_harm(
    context: FileContext,
    threat: Threat,
    hit: FileHit,
    wound: FileWound | None,
    rolls: list[Roll | None],
    *,
    emptied: bool,
) -> None:
    """Record the wound of a hit, then kill or knock out. `emptied` says whether the hit took the last point."""
    game = context.game
    target = threat.target
    harm = course.harm_of(game, wound) if wound else None
    if wound and harm:
        event = FileWounded(
            wound.own_grade,
            wound.injury,
            Looks.of(wound),
            penalty=game.wounds.penalty(wound),
            effects=dict(wound.effects),
            seconds=0 if harm.kills else wound.heals_in,
        )
        rule = None if threat.has_typed_wound else course.rule_of(wound)
        context.record(event, target, wound, rolls=rolls, rule=rule)
    if harm and harm.kills:
        vitals.kill(context, target, "wound", wound, hit=hit)
    elif emptied and game.sheet.dies_without_points:
        vitals.kill(context, target, "points", wound, hit=hit)
    else:
        if (harm and harm.knocks_out) or (emptied and game.tables.points.at_zero in ("unconscious", "down")):
            vitals.knock_out(context, target)
        if wound:
            maim(context, target, wound)
            course.begin(context, target, wound)


def maim(context: FileContext, target: Character, wound: FileWound) -> None:
    """Add the sequela of an injury that is permanent or that severs a limb.

    A wound with no specific injury follows the rule for severing that all games share.
    """
    game = context.game
    rule = course.rule_of(wound)
    if (row := game.tables.injury(wound.injury)) is None:
        wounds.offer_severing(context, target, wound)
    elif row.permanent or row.severs:
        part = game.anatomy.part_of(wound.location)
        lost = (key for key, entry in game.tables.sequelae.items() if entry.role == "severed" and part in entry.parts)
        key = next(lost, wounds.CUSTOM) if row.severs and part == row.part else wounds.CUSTOM
        stump = "" if key == wounds.CUSTOM else _("Only a stump is left.")  # Our own words tell of a blade.
        wounds.add_sequela(
            context,
            target,
            key,
            wound.location,
            wound,
            rule=rule,
            effects=row.effects,
            label=str(row.name),
            description=str(row.description or stump),
        )

"""Blows and falls in the d100 game: damage, armour, the Endurance test, and what a grave wound does."""

import math
from collections.abc import Iterable

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import conditions, limbs, skills, tracks, vitals, wounds
from sequelae.rules.clock import MINUTE
from sequelae.rules.dice import D100, Die, Roll, Test
from sequelae.rules.dice_sums import DiceSum, DiceSumField
from sequelae.rules.events.wounds import WoundTaken
from sequelae.rules.fields import AMMO, USES, ChoiceField, Field, FlagField, NumberField, RawValues, Values
from sequelae.rules.games import common
from sequelae.rules.options import Options
from sequelae.rules.parts.harm import Blow, Harm
from sequelae.rules.parts.hazards import Falls
from sequelae.rules.state import Character, Condition, WoundDetails
from sequelae.rules.terms import total
from sequelae.rules.wording.looks import Looks
from sequelae.rules.wording.phrases import by_location, joined, protection_text
from sequelae.value import replace

from . import course, events
from .sheet import damage_modifier
from .tables import MAJOR, Context, Hurt, Rules, Tables

ARMOUR = "armour"
SIZES = {"small": N_("small"), "medium": N_("medium"), "large": N_("large"), "huge": N_("huge")}
_IS_SEVERED = N_("{name} takes a major cut ({location}). Is the limb severed?")
_TURNS_REELING = Die(1, 3)


class BlowOptions(Options):
    """The values of the fields of a weapon and of an attack."""

    damage: str = ""
    type: str | None = None
    size: str = "medium"
    source: str | None = None
    unarmed: bool = False
    ranged: bool = False
    firearm: bool = False
    attack_roll: int | None = None
    attack_skill: int | None = None
    bleed: bool = False
    luck: bool = False
    sever: bool = False
    halved: bool = False
    """Whether a parry with a weapon one size smaller has stopped half of the damage."""

    @property
    def damage_type(self) -> str:
        return self.type or common.SOURCE_TYPES.get(self.source or "", "slashing")

    @property
    def dice(self) -> DiceSum:
        if not self.damage:
            raise Refused(_("Give the damage: dice like d8+1, or a number."), field="damage")
        return DiceSum.parse(self.damage, "damage")

    def attack_test(self, game: Rules) -> Test | None:
        """Return the roll that Endurance must beat, if there was one. With no skill, it is an ordinary success."""
        if self.attack_roll is None:
            return None
        if self.attack_skill is None:
            return Test(Roll("attack", str(D100), self.attack_roll, self.attack_roll))
        rule = game.sheet.test_rule(self.attack_skill)
        return rule.judge(Roll("attack", str(D100), self.attack_roll, rule.target))


def modifier_of(game: Rules, blow: Blow) -> DiceSum:
    """Return the damage modifier of a blow. A firearm has none, and a plain number is taken to include it."""
    options = BlowOptions.of(blow.options)
    if blow.attacker is None or options.firearm or not options.dice.dice:
        return DiceSum()
    return damage_modifier(game, blow.attacker)


def _whole_damage(game: Rules, blow: Blow) -> DiceSum:
    weapon = BlowOptions.of(blow.options).dice
    return replace(weapon, dice=weapon.dice + modifier_of(game, blow).dice)


def withstands(endurance: Test, attack: Test | None) -> bool:
    return endurance.success if attack is None else endurance.beats(attack)


def spend_luck(context: Context, character: Character, location: str) -> events.LuckSpent:
    """Spend a luck point to leave a location 1 short of a major wound, and return the event to record."""
    game = context.game
    points = tracks.set_to(game, character, location, 1 - tracks.find(game, character, location).maximum)
    return events.LuckSpent({course.LUCK: tracks.change(game, character, course.LUCK, -1), location: points})


def suffer_serious(context: Context, victim: Character, wound: Hurt, taken: int) -> None:
    """Apply what a serious wound does, once Endurance has been tested. `taken` is the points that its blow took."""
    if not wound.withstood and not course.is_limb(context.game, wound.location):
        wound.out_until = max(wound.out_until, context.now + taken * MINUTE)
        vitals.knock_out(context, victim)
    elif not (wound.withstood or wound.useless):
        wound.useless = True
        context.record(events.LimbDisabled(), victim, wound, rule="rule.endurance")
    if victim.able:
        roll = context.roll(victim, "reeling", _TURNS_REELING)
        conditions.begin_for_turns(context, victim, Condition(key="reeling", since=context.now), roll)


def _suffer(context: Context, victim: Character, wound: Hurt, options: BlowOptions, hit: events.LocationHit) -> None:
    """Test Endurance against a serious, major or bleeding wound, and apply what the wound does."""
    game = context.game
    terms = skills.own_terms(game, victim, "endurance")
    test = context.test(victim, "endurance", total(terms))
    holds = withstands(test, options.attack_test(game))
    event = events.EnduranceTested(terms=terms, attack_roll=options.attack_roll, success=holds)
    rule = "rule.endurance" if options.attack_roll else "rule.unopposed"
    context.record(event, victim, wound, rolls=[test.roll], rule=rule)
    wound.withstood = holds
    on_limb = course.is_limb(game, wound.location)
    if wound.grade == MAJOR:
        if not (holds or on_limb):
            vitals.kill(context, victim, "wound", wound, hit=hit)
            return
        course.start_deadline(context, victim, wound)
        if on_limb:
            wounds.offer_severing(context, victim, wound, options.sever or None, _IS_SEVERED)
            conditions.set_helpless(context, victim, "incapacitated", is_helpless=True)
        if not (holds and on_limb):
            vitals.knock_out(context, victim)
    elif wound.grade == "serious":
        suffer_serious(context, victim, wound, total([*hit.damage_dealt(), *(hit.stopped or ())]))
    if options.bleed and not (holds or wound.bleeding):
        wound.bleeding = True
        course.schedule(context, wound, course.deadline_of(wound))
        context.record(events.BleedingBegan(), victim, wound, rule="rule.bleeding")


def _uses_luck(context: Context, victim: Character, location: str, options: BlowOptions) -> bool:
    """Return whether a luck point is spent on a wound that has just become major. The GM is asked for the party."""
    if not tracks.value(context.game, victim, course.LUCK):
        return False
    prompt = _("{name} takes a major wound ({location}). Do they spend a luck point to make it serious?")
    words = prompt.format(name=victim.name, location=context.game.anatomy.label(location))
    return options.luck or (not victim.npc and context.dice.decide(victim, words, events.LuckSpent.kind))


def _land(context: Context, victim: Character, blow: Blow, hit: events.LocationHit, rolls: list[Roll | None]) -> None:
    """Take a hit's damage from its location, then record the hit and apply its wound."""
    game = context.game
    options = BlowOptions.of(blow.options)
    location = hit.location
    loss = max(0, total([*hit.damage_dealt(), *(hit.stopped or ())]))
    maximum = tracks.find(game, victim, location).maximum
    is_flesh = not game.anatomy.is_artificial(victim, location)
    change = tracks.change(game, victim, location, -loss if is_flesh else 0)
    hit = replace(hit, points=change, track=location)
    if not (loss and is_flesh):
        context.record(hit, victim, by=blow.attacker, rolls=rolls, rule="rule.hit")
        if loss >= maximum:
            limbs.break_prosthesis(context, victim, location)
        return
    turns_major = change.after <= -maximum < change.before
    is_lucky = turns_major and _uses_luck(context, victim, location, options)
    luck = spend_luck(context, victim, location) if is_lucky else None
    manner = "unarmed" if options.unarmed else "ranged" if options.ranged else "melee"
    details = WoundDetails(location=location, type=hit.type, source=options.source, description=blow.description)
    details["dealt_by"] = "fall" if hit.cause == "fall" else manner
    earlier = course.wound_at(game, victim, location)
    wound = earlier or course.add_wound(context, victim, details)
    wound.aided = False
    is_graver = course.regrade(context, victim, wound) or earlier is None
    if is_graver:  # The blow that makes a wound graver gives it its look.
        wound.type = hit.type
        wound.source = options.source
        wound.dealt_by = details["dealt_by"]
        wound.description = blow.description or wound.description
        wound.dealer = context.dealer
    if wound.grade == MAJOR and wound.waiting_since is None:
        wound.waiting_since = context.now
    hit = replace(hit, grade=wound.grade)
    context.record(hit, victim, wound, by=blow.attacker, rolls=rolls, rule="rule.hit")
    if luck:
        context.record(luck, victim, wound, rule="rule.luck")
    if is_graver:
        context.record(WoundTaken(Looks.of(wound)), victim, wound)
    if wound.grade != "minor" or options.bleed:
        _suffer(context, victim, wound, options, hit)


class LocationHarm(Harm[Hurt, Tables]):
    types = {key: replace(kind, scars=True, lingers=None) for key, kind in common.DAMAGE_TYPES.items()}  # noqa: RUF012
    usual_type = "slashing"
    sources = common.SOURCES
    weapon_fields = (
        DiceSumField(
            "damage", N_("Damage"), hint="d8+1", help=N_("The weapon's dice, or the whole damage as a number.")
        ),
        replace(common.DAMAGE_TYPE, hint=N_("slashing")),
        ChoiceField("size", N_("Size"), choices=SIZES, hint=N_("medium")),
        common.SOURCE,
        FlagField("unarmed", N_("Bare hands")),
        FlagField("ranged", N_("Ranged"), help=N_("It is shot or thrown, with archery.")),
        FlagField("firearm", N_("Firearm"), help=N_("The attacker's damage modifier is not added.")),
        USES,
        AMMO,
    )
    attack_fields = (
        NumberField(
            "attack_roll",
            N_("Attack's roll"),
            minimum=1,
            maximum=100,
            hint=N_("unopposed"),
            help=N_("The roll to hit, which Endurance must beat."),
            often=True,
        ),
        NumberField("attack_skill", N_("Attack's skill"), help=N_("The skill of that roll, to tell a critical.")),
        FlagField("bleed", N_("Bleed"), help=N_("The wound bleeds unless Endurance wins."), often=True),
        FlagField("luck", N_("Target's luck"), help=N_("The target spends a luck point if the wound is major.")),
        FlagField("sever", N_("Severs"), help=N_("A major slashing wound severs the limb.")),
    )

    def applicable(self, among: Iterable[Field], weapon: RawValues, *, rolled: bool) -> list[Field]:
        options = BlowOptions.of(weapon)
        applies = {"size": not options.ranged, "firearm": options.ranged, "sever": options.damage_type == "slashing"}
        return [item for item in among if applies.get(item.key, True)]

    def hit(self, context: Context, target: Character, blow: Blow) -> None:
        options = BlowOptions.of(blow.options)
        dice = options.dice
        location, where = wounds.locate(context, target, blow.location)
        weapon = dice.roll(context, target, "damage")
        modifier = modifier_of(self.game, blow).roll(context, target, "damage")
        damage = max(0, weapon.total + modifier.total)
        parried = damage // 2 if options.halved else 0
        armour = min(damage - parried, self.game.armour.protection(target, location, ARMOUR).total)
        hit = events.LocationHit(
            cause="attack",
            weapon=blow.weapon,
            points=None,
            dealt=[("damage", weapon.total), ("damage_modifier", damage - weapon.total)],
            stopped=[("parry", -parried), (ARMOUR, -armour)],
            location=location,
            type=options.damage_type,
        )
        _land(context, target, blow, hit, [where, *weapon.rolls, *modifier.rolls])

    def explain_hit(self, target: Character, blow: Blow) -> list[str]:
        damage = _whole_damage(self.game, blow)
        formulas = {}
        for location in [blow.location] if blow.location else self.game.anatomy.body(target).locations:
            protection = self.game.armour.protection(target, location, ARMOUR)
            formulas[location] = f"{damage} - {protection_text(protection, self.game, {})}"
        return by_location(self.game, target, formulas)

    def explain_weapon(self, options: Values) -> str:
        weapon = BlowOptions.of(options)
        size = "" if weapon.ranged else _(SIZES[weapon.size])
        return joined(f"{self.type_label(weapon.damage_type)} {weapon.dice}", size)

    def explain_held(self, options: Values, owner: Character) -> str:
        return self.explain_weapon(options | {"damage": str(_whole_damage(self.game, Blow(options, owner)))})


class LocationFalls(Falls[Hurt, Tables]):
    def resolve(self, context: Context, target: Character, metres: int, location: str | None) -> None:
        """Roll all the dice again for each location. A location that is given is the first one."""
        count = math.ceil(metres / self.tables.fall.metres)
        die = Die.parse(self.tables.fall.dice)
        dice = Die(min(99, count * die.count), die.sides)
        for index in range(count):
            if target.dead:
                return
            landing, where = wounds.locate(context, target, None if index else location)
            roll = context.roll(target, "damage", dice)
            dealt = [("damage", roll.value)]
            hit = events.LocationHit(cause="fall", points=None, dealt=dealt, stopped=[], location=landing, type="blunt")
            _land(context, target, Blow({}), hit, [where, roll])

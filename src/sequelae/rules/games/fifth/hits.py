"""Damage: its dice, what takes some of it off, what it does at 0 points, and its exact odds."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import Literal

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import skills, tracks, vitals, wounds
from sequelae.rules.dice import TestRule
from sequelae.rules.dice_sums import DiceSum, DiceSumField
from sequelae.rules.events.harm import HitCause
from sequelae.rules.fields import AMMO, ChoiceField, Field, FlagField, NumberField, RawValues, Values, modifier_field
from sequelae.rules.odds import Death, HitOdds, passing, probability
from sequelae.rules.options import Options
from sequelae.rules.parts.harm import Blow, Harm
from sequelae.rules.parts.hazards import Exposures, Falls
from sequelae.rules.parts.odds import Odds
from sequelae.rules.state import Character, Exposure, Medic, Wound
from sequelae.rules.terms import Terms, total
from sequelae.rules.tracks import POINTS
from sequelae.rules.wording.looks import Looks
from sequelae.rules.wording.phrases import joined, sum_text
from sequelae.value import replace

from . import dying
from .events import SaveRolled, Struck, Wounded
from .sheet import D20, LISTS, SAVES_NEEDED, SCORES, TYPE_LABELS, modifier
from .tables import DAMAGE_TYPES, WOUND_GRADES, Context, Rules, Tables

USUAL_TYPE = "bludgeoning"
"""The type of the wound that damage of no stated type leaves. No resistance applies to such damage."""
_NO_WOUND = N_("damage")
"""The word for harm that leaves no lasting wound, in the odds of a hit."""
Fate = Literal["stands", "drops", "slips", "dies"]


class BlowOptions(Options):
    """The values of the fields of a weapon, a hit and an attack."""

    damage: str = "0"
    type: str | None = None
    to_hit: int | None = None
    ranged: bool = False
    finesse: bool = False
    critical: bool = False
    save: str = "dex"
    dc: int | None = None
    saved: bool = False
    spare: bool = False
    advantage: bool = False
    disadvantage: bool = False

    @property
    def scores(self) -> tuple[str, ...]:
        """The scores that the weapon can be used with. The best counts."""
        if self.finesse:
            return ("str", "dex")
        return ("dex",) if self.ranged else ("str",)

    @property
    def dice(self) -> DiceSum:
        dice = DiceSum.parse(self.damage, "damage")
        return dice.doubled_dice() if self.critical else dice


def _save(game: Rules, target: Character, options: BlowOptions) -> tuple[Terms, TestRule]:
    """Return the terms and the rule of a saving throw. A skill such as `dex_save` replaces the score's modifier."""
    key = skills.first_known(game, target, f"{options.save}_save") or options.save
    terms = skills.own_terms(game, target, key)
    return terms, TestRule(D20, (options.dc or 0) - total(terms), over=True)


def _rolls_a_save(target: Character, options: BlowOptions) -> bool:
    """Return whether a target rolls a saving throw. The unconscious fail those of Strength and Dexterity."""
    is_helpless = target.status == "unconscious" and options.save in ("str", "dex")
    return options.dc is not None and not options.saved and not is_helpless


def _adjustments(game: Rules, target: Character, damage: int, damage_type: str | None, *, saved: bool) -> Terms:
    """Return what a save and the target's sheet change in some damage, in the order in which the rules apply them."""
    terms = [("save", damage // 2 - damage)] if saved else []
    for key, factor in (("resistances", Fraction(1, 2)), ("vulnerabilities", 2), ("immunities", 0)):
        if damage_type in target.lists.get(key, ()):
            so_far = damage + total(terms)
            terms.append((key, int(so_far * factor) - so_far))
    return terms


def _fate(game: Rules, target: Character, damage: int, options: BlowOptions) -> tuple[Fate, int]:
    """Return what damage does to a character, before their temporary points, and how much of it is left over."""
    left_over = damage - tracks.value(game, target, "temporary") - target.points
    if not damage or (target.points and left_over < 0):
        return "stands", 0
    maximum = game.sheet.max_points(target)
    if not target.points:
        failures = tracks.value(game, target, "failures") + 1 + options.critical
        return ("dies" if left_over >= maximum or failures >= SAVES_NEEDED else "slips"), left_over
    dies = not options.spare if target.npc else left_over >= maximum
    return ("dies" if dies else "drops"), left_over


def _leaves_a_wound(game: Rules, target: Character, fate: Fate) -> bool:
    return fate == "drops" and not target.npc and game.tables.lasting_wounds.enabled


def _deal(context: Context, target: Character, blow: Blow, cause: HitCause, *, saved: bool = False) -> None:
    """Roll a blow's damage, take it off the target's points, and apply what follows."""
    game = context.game
    options = BlowOptions.of(blow.options)
    dice = options.dice
    rolled = blow.roll_damage(context, target, dice)
    dealt = [("dice", rolled.total - dice.constant), ("bonus", dice.constant)] if dice.dice else []
    if not dealt or rolled.total < 0:
        dealt = [("damage", max(0, rolled.total))]
    stopped = _adjustments(game, target, total(dealt), options.type, saved=saved)
    damage = total(dealt) + total(stopped)
    fate, left_over = _fate(game, target, damage, options)
    temporary = tracks.change(game, target, "temporary", -damage)
    if absorbed := temporary.before - temporary.after:
        stopped.append(("temporary", -absorbed))
    points = tracks.change(game, target, POINTS, absorbed - damage)
    hit = Struck(dealt=dealt, stopped=stopped, cause=cause, points=points, critical=options.critical)
    hit = replace(hit, weapon=blow.weapon, type=options.type or USUAL_TYPE)
    wound = None
    if _leaves_a_wound(game, target, fate):
        maximum = game.sheet.max_points(target)
        location, where = wounds.locate(context, target, blow.location)
        if not game.anatomy.is_artificial(target, location):
            basics = wounds.next_wound(context, target, game.tables.grade_for(left_over, maximum))
            wound = Wound(location=location, type=hit.type, dealt_by=cause, description=blow.description, **basics)
            target.wounds.append(wound)
    context.record(hit, target, wound, by=blow.attacker, rolls=rolled.rolls, rule="rule.damage")
    if wound:
        context.record(Wounded(Looks.of(wound), left_over, maximum), target, wound, rolls=[where], rule="grades")
    if fate == "drops":
        dying.begin(context, target)
    elif fate == "slips":
        dying.take_damage(context, target, 1 + options.critical)
    elif fate == "dies":
        vitals.kill(context, target, "points", hit=hit)


class Damage(Harm[Wound, Tables]):
    types = DAMAGE_TYPES
    usual_type = USUAL_TYPE
    weapon_fields = (
        DiceSumField("damage", N_("Damage"), required=True, hint="d8+3"),
        ChoiceField("type", N_("Type"), choices=TYPE_LABELS),
        modifier_field("to_hit", N_("To hit"), help=N_("What is added to the d20 of an attack.")),
        FlagField("ranged", N_("Ranged")),
        FlagField("finesse", N_("Finesse"), help=N_("It is used with the better of Strength and Dexterity.")),
        AMMO,
    )
    attack_fields = (
        FlagField("critical", N_("Critical hit"), help=N_("The hit is critical, which doubles its dice.")),
        NumberField("dc", N_("Save DC"), minimum=1, maximum=50, help=N_("Each target rolls a save for half damage.")),
        ChoiceField("save", N_("Save with"), choices=SCORES, hint=SCORES["dex"]),
        FlagField("saved", N_("Saved"), help=N_("The targets have made their save, and take half damage.")),
        FlagField("spare", N_("Spare"), help=N_("An NPC who drops to 0 points is dying, and not dead.")),
    )

    def applicable(self, among: Iterable[Field], weapon: RawValues, *, rolled: bool) -> list[Field]:
        return [field for field in among if rolled or field.key not in ("to_hit", "ranged", "finesse")]

    def fitted(self, options: Values, owner: Character) -> Values:
        """Add the owner's modifier to the damage, and their proficiency too to the roll to hit."""
        weapon = BlowOptions.of(options)
        bonus = max(modifier(owner, score) for score in weapon.scores)
        proficiency = 2 + (self.game.sheet.test_value(owner, "level") - 1) // 4
        damage = replace(weapon.dice, constant=weapon.dice.constant + bonus)
        return {"to_hit": bonus + proficiency, **options, "damage": str(damage)}

    def is_blast(self, blow: Blow) -> bool:
        return True

    def hit(self, context: Context, target: Character, blow: Blow) -> None:
        options = BlowOptions.of(blow.options)
        if "save" in blow.options and options.dc is None and not options.saved:
            raise Refused(_("Give the DC of the save."), field="dc")
        saved = options.saved
        if _rolls_a_save(target, options):
            terms, rule = _save(self.game, target, options)
            test = context.test(target, "save", rule)
            saved = test.success
            context.record(SaveRolled(terms, success=saved), target, rolls=[test.roll], rule="rule.damage")
        _deal(context, target, blow, "attack", saved=saved)

    def explain_hit(self, target: Character, blow: Blow) -> list[str]:
        options = BlowOptions.of(blow.options)
        listed = [field for field in LISTS if options.type in target.lists.get(field.key, ())]
        temporary = tracks.value(self.game, target, "temporary")
        return [
            joined(
                str(options.dice),
                _("half on a save") if options.saved or _rolls_a_save(target, options) else "",
                *(_(field.label) for field in listed),
                sum_text([("temporary", temporary)], self.game) if temporary else "",
            )
        ]

    def explain_weapon(self, options: Values) -> str:
        weapon = BlowOptions.of(options)
        damage = f"{weapon.dice} {self.type_label(weapon.type or '')}".strip()
        return damage if weapon.to_hit is None else f"{weapon.to_hit:+}, {damage}"


class Falling(Falls[Wound, Tables]):
    def resolve(self, context: Context, target: Character, metres: int, location: str | None) -> None:
        rules = self.tables.fall
        if count := min(metres // rules.metres_per_die, rules.most_dice):
            _deal(context, target, Blow({"damage": f"{count}d6", "type": "bludgeoning"}, location=location), "fall")


def strike_of(exposure: Exposure) -> Blow:
    """Return one strike of burning, as a blow."""
    lingering = DAMAGE_TYPES[exposure.type].lingers
    damage = str(exposure.damage) if exposure.damage or lingering is None else lingering.dice
    return Blow({"damage": damage, "type": exposure.type}, location=exposure.location)


class Burning(Exposures[Wound, Tables]):
    def strike(self, context: Context, target: Character, exposure: Exposure) -> None:
        _deal(context, target, strike_of(exposure), "exposure")


def worst_damage(game: Rules, target: Character, blow: Blow) -> int:
    """Return the most that a blow can deal to a target who makes no save."""
    options = BlowOptions.of(blow.options)
    return options.dice.highest + total(_adjustments(game, target, options.dice.highest, options.type, saved=False))


class FifthOdds(Odds[Wound, Tables]):
    stand_in_skill = 3
    aid_can_wait = True

    def hit(self, target: Character, blow: Blow) -> HitOdds:
        game = self.game
        options = BlowOptions.of(blow.options)
        saves = Fraction(options.saved)
        if _rolls_a_save(target, options):
            saves = passing(_save(game, target, options)[1])
        fates: dict[Fate, Fraction] = defaultdict(Fraction)
        grades = dict.fromkeys([_NO_WOUND, *WOUND_GRADES], Fraction(0))
        mean = Fraction(0)
        for rolled, chance in options.dice.distribution().items():
            for saved, share in ((True, saves), (False, 1 - saves)):
                dealt = max(0, rolled)
                damage = dealt + total(_adjustments(game, target, dealt, options.type, saved=saved))
                fate, left_over = _fate(game, target, damage, options)
                fates[fate] += chance * share
                if _leaves_a_wound(game, target, fate):
                    grades[game.tables.grade_for(left_over, game.sheet.max_points(target))] += chance * share
                elif damage:
                    grades[_NO_WOUND] += chance * share
                mean += chance * share * max(0, damage - tracks.value(game, target, "temporary"))
        return HitOdds(
            critical=0.0,
            grades={grade: probability(chance) for grade, chance in grades.items()},
            death=probability(fates["dies"]),
            mean_loss=float(mean),
            knock_out=probability(fates["drops"]),
            crisis=probability(fates["drops"] + (fates["slips"] if target.crisis_due_at is None else 0)),
        )

    def death(self, context: Context, patient: Character, wound: Wound, medic: Medic | None) -> Death:
        """Return no chance of death, since it is the dying that kills and not the wound."""
        return Death(0.0, None)

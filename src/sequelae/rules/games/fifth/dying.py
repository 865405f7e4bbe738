"""Life at 0 points: dying, death saves, being stable, and first aid."""

import re
from fractions import Fraction
from functools import cache

from sequelae.i18n import N_, _
from sequelae.rules import aid, possessions, tracks, turns, vitals, wounds
from sequelae.rules.dice import TestRule
from sequelae.rules.fields import MODIFIER, SKILL, FlagField, Values
from sequelae.rules.odds import Death, outcomes, passing, probability
from sequelae.rules.parts.aid import FirstAid
from sequelae.rules.parts.crisis import Crisis
from sequelae.rules.state import Character, Medic, Wound
from sequelae.rules.terms import Terms, total
from sequelae.rules.tracks import POINTS
from sequelae.text import fold

from .events import DeathSaveCounted, DyingChanged, StabilisingTried
from .sheet import D20, DEADLY_EXHAUSTION, SAVES_NEEDED, USUAL_TARGET, exhaustion_penalty
from .tables import Context, Rules, Tables

DOWN = "down"
"""The mark that is remembered for a character who has dropped to 0 points, until they regain one."""
_KIT_NAMES = re.compile(r"healer.?s? kit|trousse de (soins|guerisseur)")


def begin(context: Context, character: Character) -> None:
    """Start the death saves of a character who is at 0 points. In a fight, the first comes at their next turn."""
    tracks.remember(character, DOWN, 1)
    vitals.begin_crisis(context, character, turns.seconds_to_crisis_roll(context.game, context.world, character))
    context.record(DyingChanged(stable=False), character, rule="dying")


def end(game: Rules, character: Character) -> None:
    vitals.end_crisis(character)
    tracks.reset(game, character, "successes")
    tracks.reset(game, character, "failures")


def make_stable(context: Context, character: Character) -> None:
    end(context.game, character)
    context.record(DyingChanged(stable=True), character, rule="dying")


def _counted(game: Rules, character: Character, *, success: bool, special: bool = False) -> DeathSaveCounted:
    successes = tracks.value(game, character, "successes")
    return DeathSaveCounted(successes, tracks.value(game, character, "failures"), success=success, special=special)


def take_damage(context: Context, character: Character, failures: int) -> None:
    """Count damage at 0 points as failed death saves. It ends being stable."""
    if character.crisis_due_at is None:
        begin(context, character)
    tracks.change(context.game, character, "failures", failures)
    context.record(_counted(context.game, character, success=False), character, rule="dying")


def settle(context: Context, character: Character) -> None:
    """Apply what follows from a character's points, death saves and exhaustion, whatever has changed them."""
    game = context.game
    is_down = tracks.recall(character, DOWN) is not None
    if tracks.value(game, character, "exhaustion") >= DEADLY_EXHAUSTION:
        vitals.kill(context, character, "points")
    elif character.points:
        tracks.remember(character, DOWN, None)
        end(game, character)
        if is_down and character.status == "unconscious":
            vitals.wake(context, character)
    elif not is_down and character.npc:
        vitals.kill(context, character, "points")
    elif not is_down:
        begin(context, character)
    elif tracks.value(game, character, "failures") >= SAVES_NEEDED:
        vitals.kill(context, character, "crisis")
    elif tracks.value(game, character, "successes") >= SAVES_NEEDED:
        make_stable(context, character)
    if character.active and character.crisis_due_at is None:
        for wound in game.wounds.of(character, "unstable"):
            wounds.stabilise(context, character, wound, game.wounds.base_risk(wound))


def _save_rule(game: Rules, character: Character) -> TestRule:
    target = game.tables.dying.save_target - exhaustion_penalty(game, character)
    return TestRule(D20, target, over=True, specials=(1, 20)).with_natural_results(succeeding=1, failing=1)


@cache
def death_chance(rule: TestRule, successes: int, failures: int, aid_fails: Fraction) -> Fraction:
    """Return the chance of reaching three failures, if aid that fails with that chance is tried before each save."""
    if failures >= SAVES_NEEDED or successes >= SAVES_NEEDED:
        return Fraction(failures >= SAVES_NEEDED)
    death = Fraction(0)
    for chance, test in outcomes(rule):
        if not test.success:
            death += chance * death_chance(rule, successes, failures + 1 + test.special, aid_fails)
        elif not test.special:
            death += chance * death_chance(rule, successes + 1, failures, aid_fails)
    return aid_fails * death


class Stabilising(FirstAid[Wound, Tables]):
    """First aid goes only to the dying. A wound is stable as soon as its bearer is."""

    skill = "medicine"
    fields = (SKILL, MODIFIER, FlagField("kit", N_("Healer's kit"), help=N_("Use a healer's kit, with no roll.")))

    def from_item(self, name: str) -> Values:
        return {"kit": True} if _KIT_NAMES.search(fold(name)) else {}

    def needs_no_roll(self, options: Values) -> bool:
        return bool(options.get("kit"))

    def lent_skill(self, options: Values) -> Terms:
        return [("kit", USUAL_TARGET)] if options.get("kit") else []


class Dying(Crisis[Wound, Tables]):
    """The timer runs out at the end of the round in which a save is owed, unless their turn has brought it sooner."""

    key = "dying"
    state = N_("dying")
    remedy = N_("stabilise")
    next_step = N_("death save")
    death_sentence = N_("{name} dies after three failed death saves")
    comes_with_the_turn = True

    def describe(self, character: Character, seconds: int) -> str:
        return _("dying, with a death save each round")

    def threat(self, context: Context, character: Character) -> str | None:
        can_kill = tracks.value(self.game, character, "failures") + 2 >= SAVES_NEEDED
        return _("the next death save could be the last") if can_kill else None

    def resolve(self, context: Context, character: Character) -> None:
        game = self.game
        test = context.test(character, "death", _save_rule(game, character))
        if test.success:
            tracks.change(game, character, POINTS if test.special else "successes", 1)
        else:
            tracks.change(game, character, "failures", 2 if test.special else 1)
        event = _counted(game, character, success=test.success, special=test.special)
        context.record(event, character, rolls=[test.roll], rule="dying")
        settle(context, character)

    def death(self, context: Context, patient: Character, medic: Medic | None) -> Death:
        aid_fails = Fraction(1)
        if medic:
            aid_fails -= passing(self.game.sheet.test_rule(total(self.aid_terms(context, patient, medic))))
        successes = tracks.value(self.game, patient, "successes")
        failures = tracks.value(self.game, patient, "failures")
        chance = death_chance(_save_rule(self.game, patient), successes, failures, aid_fails)
        next_save = (patient.crisis_due_at or context.now) - context.now
        return Death(probability(chance), next_save + (0 if failures else self.tables.round_seconds))

    def aid_terms(self, context: Context, patient: Character, medic: Medic) -> Terms:
        if with_kit := self.game.aid.lent_skill(medic.options):
            return with_kit
        terms = aid.skill_terms(context, medic, self.game.aid.skill)
        harder = USUAL_TARGET - self.tables.dying.aid_target
        return [*terms, ("difficulty", harder)] if harder else terms

    def give_aid(self, context: Context, patient: Character, medic: Medic) -> None:
        helper = aid.helper_of(context, medic)
        if medic.options.get("kit"):
            kit = possessions.use_one([helper, patient], _KIT_NAMES)
            event = StabilisingTried(kit=True, uses_left=kit.count if kit else None, terms=None, success=True)
            context.record(event, patient, by=helper, rule="dying")
        else:
            terms = self.aid_terms(context, patient, medic)
            test = context.test(patient, "aid", total(terms), by=helper)
            event = StabilisingTried(terms=terms, success=test.success)
            context.record(event, patient, by=helper, rolls=[test.roll], rule="dying")
        if event.success:
            make_stable(context, patient)
            settle(context, patient)

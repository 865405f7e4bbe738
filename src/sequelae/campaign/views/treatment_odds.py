"""The odds of a test, first aid, a remedy or an operation, before it is attempted. They never reveal a future roll."""

from collections import defaultdict
from copy import copy, deepcopy

from sequelae.campaign.access import rights
from sequelae.campaign.actions import Amputate, GiveAid, Operate, RollTest, TreatComplication
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.views.convalescence import Convalescence, better_care, convalescence_in, under
from sequelae.campaign.views.danger import DangerView, best_danger, danger_in
from sequelae.campaign.views.reading import Views
from sequelae.i18n import _
from sequelae.rules import aid
from sequelae.rules.dice import D100, TypedRoll
from sequelae.rules.odds import outcomes, passing
from sequelae.rules.questions import Answers
from sequelae.rules.rolling import Dice
from sequelae.rules.state import Character
from sequelae.rules.terms import total
from sequelae.rules.wording.phrases import joined, sum_text
from sequelae.value import Value, replace


def chance_of_test(views: Views, test: RollTest) -> float:
    """Return the chance that a test of a skill succeeds. Refuse whatever the test itself would refuse."""
    with views.now() as context:
        rights.authorise(context, test)
        return float(passing(test.rule(context)))


class AidOdds(Value, kw_only=True):
    chance: float
    working: str
    seconds: int
    danger: DangerView
    """The patient's risk of death if the helper treats this wound first, then continues until the danger is over."""
    complication: str
    """The arithmetic of the risk of a complication if the aid succeeds, or nothing if none is rolled for."""


def aid_odds(views: Views, given: GiveAid) -> AidOdds:
    """Return the odds of an attempt at first aid. Refuse whatever the aid itself would refuse."""
    working = views.explain_chance(given)
    with views.now() as context:
        game = context.game
        patient, number, medic = given.arguments(context)
        wound = aid.choose_wound(context, patient, number) if patient.crisis_due_at is None else None
        odds = game.odds
        rolled = wound and wound.risk is None and not wound.complication and game.wounds.base_risk(wound)
        rule = game.sheet.test_rule(total(given.terms(context)))
        return AidOdds(
            chance=float(passing(rule)),
            working=working if given.needs_no_roll(context) else f"{working} ({rule.die})",
            seconds=odds.aid_seconds(wound) if wound else 0,
            danger=danger_in(context, patient, views.viewer, medic, number),
            complication=odds.explain_risk(wound, []) if wound and rolled else "",
        )


class RemedyOdds(Value, kw_only=True):
    chance: float
    working: str


def remedy_odds(views: Views, action: TreatComplication) -> RemedyOdds:
    """Return the odds of a remedy. Refuse whatever the remedy itself would refuse."""
    views.viewer.require_gm()
    with views.now() as context:
        game = context.game
        terms = action.terms(context)
        rule = game.sheet.test_rule(total(terms))
        return RemedyOdds(chance=float(passing(rule)), working=f"{sum_text(terms, game)} ({rule.die})")


class SurgeryOdds(Value, kw_only=True):
    chance: float
    working: str
    after: Convalescence | None
    """The recovery after an ordinary success with no complication. None if the operation cannot succeed."""
    care: str
    """The care that `after` assumes: the patient's own plan or, if they have none, the best ally's care."""
    botch: float
    """The chance that the operation leaves the patient dead or in danger."""
    death: float
    """The whole chance of death: during the operation, after a botch despite first aid, or while healing."""


def _operated(context: CampaignContext, action: Amputate | Operate, roll: int) -> tuple[CampaignContext, Character]:
    """Return copies of the context and the patient after the operation, if the surgeon rolls this."""
    patient = deepcopy(context.active(action.character))
    world = replace(context.world, characters=context.world.characters | {patient.id: patient})
    rolls: dict[str, list[TypedRoll | None]] = {
        "surgery": [roll],
        "complication": [D100.sides],
        "unconscious": [D100.sides],
    }
    loader = copy(context.loader)
    loader.world = world
    supposed = replace(context, world=world, loader=loader, dice=Dice(0, Answers(rolls)), events=[])
    action.apply(supposed)
    return supposed, patient


def surgery_odds(views: Views, action: Amputate | Operate) -> SurgeryOdds:
    """Return the odds of an operation. Refuse whatever the operation itself would refuse."""
    working = views.explain_chance(action)
    after = None
    care = ""
    botch = death = 0.0
    with views.now() as context:
        game = context.game
        rule = game.sheet.test_rule(total(action.terms(context)))
        # Rolls that have the same kind of result have the same outcome, so only the first of them is played.
        first_rolls: dict[tuple[bool, bool], int] = {}
        chances: dict[tuple[bool, bool], float] = defaultdict(float)
        for odds, test in outcomes(rule):
            first_rolls.setdefault((test.success, test.special), test.roll.value)
            chances[test.success, test.special] += float(odds)
        for (success, special), chance in chances.items():
            if not success and not special:
                continue
            operated, patient = _operated(context, action, first_rolls[success, special])
            if success and not patient.dead:
                supposed, patient = under(operated, patient, better_care(operated, patient) or patient.care)
                found = convalescence_in(supposed, patient, views.viewer)
                death += chance * found.kills
                if not special:
                    doctor = aid.helper_of(supposed, patient.care)
                    after = found
                    care = joined(_(game.care.levels[patient.care.level]), doctor.name if doctor else "")
                continue
            danger = best_danger(operated, patient, views.viewer)
            dies = 1.0 if patient.dead else (danger.treated or danger.untreated).death
            botch += chance
            death += chance * (1.0 if dies is None else dies)
    working = f"{working} ({rule.die})"
    return SurgeryOdds(chance=float(passing(rule)), working=working, after=after, care=care, botch=botch, death=death)

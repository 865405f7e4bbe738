"""The heart that an electric shock stops. It is the crisis of Silicium and of Fer et Verbe."""

from sequelae.i18n import N_, _
from sequelae.rules import aid, vitals
from sequelae.rules.clock import format_duration
from sequelae.rules.context import RulesContext
from sequelae.rules.events.care import RevivalTried
from sequelae.rules.events.harm import HeartTested
from sequelae.rules.odds import Death
from sequelae.rules.parts.crisis import Crisis
from sequelae.rules.state import Character, Medic
from sequelae.rules.terms import Terms, total


def shock(context: RulesContext, character: Character, terms: Terms, rule: str = "rule.shock") -> None:
    """Roll to see whether an electric wound stops a character's heart.

    Do nothing if the character is dead or their heart has already stopped.
    """
    if character.dead or character.crisis_due_at is not None:
        return
    test = context.test(character, "heart", total(terms))
    seconds = context.game.tables.heart.seconds_to_death
    context.record(HeartTested(terms, not test.success, seconds), character, rolls=[test.roll], rule=rule)
    if not test.success:
        vitals.begin_crisis(context, character, seconds)


class StoppedHeart(Crisis):
    """A stopped heart kills at a set time, unless first aid starts it again."""

    key = "heart"
    state = N_("heart stopped")
    remedy = N_("revive")
    next_step = N_("death")

    def describe(self, character: Character, seconds: int) -> str:
        return _("heart stopped, dead in {time}").format(time=format_duration(seconds))

    def threat(self, context: RulesContext, character: Character) -> str:
        return _("the heart has been stopped too long")

    def resolve(self, context: RulesContext, character: Character) -> None:
        vitals.kill(context, character, "heart")

    def death(self, context: RulesContext, patient: Character, medic: Medic | None) -> Death | None:
        return None if medic else Death(1.0, (patient.crisis_due_at or 0) - context.now, on_time=True)

    def aid_terms(self, context: RulesContext, patient: Character, medic: Medic) -> Terms:
        return aid.skill_terms(context, medic, self.game.aid.skill)

    def give_aid(self, context: RulesContext, patient: Character, medic: Medic) -> None:
        helper = aid.helper_of(context, medic)
        terms = self.aid_terms(context, patient, medic)
        test = context.test(patient, "aid", total(terms), by=helper)
        event = RevivalTried(terms=terms, success=test.success)
        context.record(event, patient, by=helper, rolls=[test.roll], rule="rule.revival")
        if test.success:
            vitals.end_crisis(patient)
        else:
            patient.crisis_retry_from = context.now + self.tables.heart.retry_seconds

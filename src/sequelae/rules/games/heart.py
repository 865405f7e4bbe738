"""The heart that an electric shock stops. It is the crisis of Silicium and of Fer et Verbe."""

from typing import Annotated

from sequelae.i18n import N_, _
from sequelae.rules import aid, vitals
from sequelae.rules.clock import format_duration, spell_duration
from sequelae.rules.context import RulesContext
from sequelae.rules.events import Public, Wording
from sequelae.rules.events.care import Treated
from sequelae.rules.events.crises import CrisisOnset
from sequelae.rules.game import Game
from sequelae.rules.odds import Death
from sequelae.rules.parts.crisis import Crisis
from sequelae.rules.state import Character, Medic, Wound
from sequelae.rules.tables import CoreTables, Count, Modifier, Positive, RuleTable, every_key
from sequelae.rules.terms import Terms, total
from sequelae.rules.vocabulary import GRADES
from sequelae.rules.wording.phrases import test_text, with_result

PURPOSES = {"heart": N_("heart")}
TERMS = {"heart": N_("heart modifier")}
RULE_NAMES = {
    "heart": N_("heart"),
    "seconds_to_death": N_("seconds from stopping to death"),
    "retry_seconds": N_("seconds between two revivals"),
}


class HeartRules(RuleTable):
    """The `[heart]` table."""

    seconds_to_death: Positive
    retry_seconds: Count
    modifiers: Annotated[dict[str, Modifier], every_key(GRADES)]


class HeartTables(CoreTables):
    """The tables of a game in which a heart can stop."""

    heart: HeartRules


HeartContext = RulesContext[Wound, HeartTables]


class HeartTested(CrisisOnset):
    """The roll that says whether a shock stops a heart."""

    kind = "heart"
    group = "wounds"
    shown = "of the party"
    told = "unless plain"

    terms: Public[Terms]
    stopped: Public[bool]
    seconds: Public[int]
    """How long a stopped heart takes to kill."""

    def describe(self, game: Game) -> Wording:
        detail = test_text(self.terms, self, game)
        if not self.stopped:
            return Wording(_("{name}'s heart holds").format(name=self.name), detail)
        text = _("{name}'s heart stops, and death is {time} away")
        return Wording(text.format(name=self.name, time=spell_duration(self.seconds)), detail, "grave")

    @property
    def begins_crisis(self) -> bool:
        return self.stopped

    def telling(self, game: Game, dealer: str | None = None) -> str:
        if dealer:
            return _("The electric shock from {by} stops {name}'s heart").format(by=dealer, name=self.name)
        return _("An electric shock stops {name}'s heart").format(name=self.name)


class RevivalTried(Treated):
    """An attempt to start a stopped heart again."""

    kind = "revival"

    def describe(self, game: Game) -> Wording:
        form = _("{by} tries to revive {name}") if self.by else _("Someone tries to revive {name}")
        text = with_result(form.format(name=self.name, by=self.doer_name), self, game)
        return Wording(text, test_text(self.terms, self, game), "good" if self.success else "grave")

    @property
    def ends_crisis(self) -> bool:
        return self.success


EVENT_TYPES = (HeartTested, RevivalTried)


def shock(context: HeartContext, character: Character, terms: Terms, rule: str = "rule.shock") -> None:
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


class StoppedHeart(Crisis[Wound, HeartTables]):
    """A stopped heart kills at a set time, unless first aid starts it again."""

    key = "heart"
    state = N_("heart stopped")
    remedy = N_("revive")
    next_step = N_("death")
    agenda_line = N_("Dies unless revived")
    aid_target = N_("the stopped heart")
    too_soon = N_("An attempt to revive {name} has just failed: the next can be made in {time}.")
    survival_sentence = N_("{name} comes back from a stopped heart")
    death_sentence = N_("{name} dies of a heart stopped by an electric shock")
    death_cause = "heart"

    def describe(self, character: Character, seconds: int) -> str:
        return _("heart stopped, dead in {time}").format(time=format_duration(seconds))

    def threat(self, context: HeartContext, character: Character) -> str:
        return _("the heart has been stopped too long")

    def resolve(self, context: HeartContext, character: Character) -> None:
        vitals.kill(context, character, "crisis")

    def death(self, context: HeartContext, patient: Character, medic: Medic | None) -> Death | None:
        return None if medic else Death(1.0, (patient.crisis_due_at or 0) - context.now, on_time=True)

    def aid_terms(self, context: HeartContext, patient: Character, medic: Medic) -> Terms:
        return aid.skill_terms(context, medic, self.game.aid.skill)

    def give_aid(self, context: HeartContext, patient: Character, medic: Medic) -> None:
        helper = aid.helper_of(context, medic)
        terms = self.aid_terms(context, patient, medic)
        test = context.test(patient, "aid", total(terms), by=helper)
        event = RevivalTried(terms=terms, success=test.success)
        context.record(event, patient, by=helper, rolls=[test.roll], rule="rule.revival")
        if test.success:
            vitals.end_crisis(patient)
        else:
            patient.crisis_retry_from = context.now + self.tables.heart.retry_seconds

"""What can be done about a d100 wound: First Aid, the Healing test, a luck point, and maiming."""

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import aid, tracks, vitals, wounds
from sequelae.rules.clock import format_duration
from sequelae.rules.dice import Die
from sequelae.rules.fields import MODIFIER, SKILL, NumberField, Values
from sequelae.rules.parts.actions import WOUND, WoundAction
from sequelae.rules.parts.aid import FirstAid
from sequelae.rules.parts.care import Nursing
from sequelae.rules.state import Character, Medic
from sequelae.rules.terms import Terms
from sequelae.rules.wording.phrases import joined, sum_text

from . import course, hits
from .sheet import DIFFICULTY
from .tables import MAJOR, Context, Hurt, Tables

POINTS_LOST = NumberField("lost", N_("Points lost"), required=True, minimum=1, maximum=99)


class PercentileFirstAid(FirstAid[Hurt, Tables]):
    fields = (SKILL, DIFFICULTY, MODIFIER)

    def helps_stable(self, wound: Hurt) -> bool:
        return wound.grade != MAJOR and not wound.aided

    def terms(self, context: Context, wound: Hurt, medic: Medic) -> Terms:
        return aid.skill_terms(context, medic, self.skill)

    def untreatable(self, patient: Character, wound: Hurt) -> str | None:
        if not wound.aid_failed:
            return None
        message = _("First Aid has failed on wound #{number} of {name}: try again next round.")
        return message.format(number=wound.number, name=patient.name)

    def give(self, context: Context, patient: Character, wound: Hurt, medic: Medic) -> None:
        test = aid.attempt(context, patient, wound, medic, self.terms(context, wound, medic), rule="rule.aid")
        if test.success and self.helps_stable(wound):
            helper = aid.helper_of(context, medic)
            roll = context.roll(patient, "regained", Die.parse(self.tables.healing.aid_dice), by=helper)
            rule = "healing.aid_dice"
            vitals.change_track(context, patient, wound.location, roll.value, wound, rolls=[roll], rule=rule)
        if wound.state == "unstable" and not test.success:
            wound.aid_failed = True
            course.schedule(context, wound, course.deadline_of(wound))
            return
        wound.aided = True
        if wound.state == "unstable":
            course.stabilise(context, patient, wound)


class Healers(Nursing[Hurt, Tables]):
    skill = course.HEALING
    fields = (SKILL, MODIFIER)


class SpendLuck(WoundAction[Hurt, Tables]):
    key = "luck"
    label = N_("Spend a luck point")
    help = N_("Turn a major wound that has not been treated yet into a serious one.")
    words = N_("fortune, fate")
    no_wound = N_("{name} has no untreated major wound.")

    def suits(self, wound: Hurt) -> bool:
        return wound.state != "healed" and wound.grace is not None

    def check(self, context: Context, character: Character, options: Values) -> None:
        wound = self.wound(context, character, options)
        if not tracks.value(self.game, character, course.LUCK):
            raise Refused(_("{name} has no luck point left.").format(name=character.name), field="name")
        wounds.require_flesh(self.game, character, wound.location)

    def perform(self, context: Context, character: Character, options: Values) -> None:
        wound = self.wound(context, character, options)
        context.record(hits.spend_luck(context, character, wound.location), character, wound, rule="rule.luck")
        wound.worst_grade = "serious"
        course.follow_tracks(context, character)
        # Whoever is alive with a major wound to the head or body has won their Endurance test.
        only_cause = all(other.grade != MAJOR and not other.out_until for other in self.game.wounds.of(character))
        if character.status == "unconscious" and only_cause:
            vitals.wake(context, character)
        hits.suffer_serious(context, character, wound, wound.lost)


class HealingTest(WoundAction[Hurt, Tables]):
    key = "healing"
    label = N_("Healing test")
    help = N_("Start a major wound healing. The doctor in charge rolls, or else the best healer at hand.")
    words = N_("heal, medicine")
    fields = (SKILL, DIFFICULTY, WOUND)
    no_wound = N_("{name} has no major wound that is waiting for a Healing test.")

    def suits(self, wound: Hurt) -> bool:
        return wound.state != "healed" and wound.waiting_since is not None

    def is_needed_by(self, character: Character) -> bool:
        return any(wound.waiting_since is not None for wound in self.game.wounds.of(character, "stable"))

    def _healer(self, context: Context, patient: Character, options: Values) -> Medic:
        if SKILL.key in options:
            return Medic(options=options)
        if patient.care.has_doctor:
            return Medic(helper=patient.care.helper, options=patient.care.options | options)
        at_hand = aid.at_hand(aid.skilled(context, course.HEALING), patient)
        healer = next((other for other in at_hand if other is not patient and not other.hidden), None)
        return Medic(helper=healer.id if healer else None, options=options)

    def check(self, context: Context, character: Character, options: Values) -> None:
        wound = self.wound(context, character, options)
        if (wait := wound.healing_test_from - context.now) > 0:
            message = _("Wound #{number} of {name} was treated recently. It can be tried again in {time}.")
            raise Refused(message.format(number=wound.number, name=character.name, time=format_duration(wait)))
        aid.check_helper(context, self._healer(context, character, options), course.HEALING, character)

    def explain(self, context: Context, character: Character, options: Values) -> str:
        medic = self._healer(context, character, options)
        healer = aid.helper_of(context, medic)
        if healer and healer.npc:  # A player may be reading, and must not learn an NPC's skill.
            return healer.name
        terms = aid.skill_terms(context, medic, course.HEALING)
        left = course.maimed_at(self.wound(context, character, options), terms) - context.now
        form = _("maimed unless it succeeds within {time}") if left > 0 else _("too late to prevent maiming")
        maiming = form.format(time=format_duration(max(0, left)))
        return joined(healer.name if healer else "", sum_text(terms, self.game), maiming)

    def perform(self, context: Context, character: Character, options: Values) -> None:
        wound = self.wound(context, character, options)
        medic = self._healer(context, character, options)
        course.test_healing(context, character, wound, medic, "rule.healing_test")
        if wound.state == "stable":
            wounds.start_period(context, character, wound)


class Maim(WoundAction[Hurt, Tables]):
    key = "maim"
    label = N_("Maim")
    help = N_("Lower for good the maximum of a location whose major wound has waited too long.")
    words = N_("cripple, sever")
    fields = (POINTS_LOST, WOUND)
    for_players = False
    no_wound = N_("{name} has no major wound.")

    def suits(self, wound: Hurt) -> bool:
        return wound.worst_grade == MAJOR

    def rank(self, character: Character, wound: Hurt) -> tuple[bool, float]:
        return wound.maimed, wound.number

    def perform(self, context: Context, character: Character, options: Values) -> None:
        wound = self.wound(context, character, options)
        track = tracks.find(self.game, character, wound.location)
        points = track.value_for(character)
        lost = POINTS_LOST.require(options[POINTS_LOST.key])
        if lost >= track.maximum:
            message = _("A location keeps at least 1 point, and this one has a maximum of {maximum}.")
            raise Refused(message.format(maximum=track.maximum), field=POINTS_LOST.key)
        effects = {wound.location: -lost}
        wounds.add_sequela(context, character, "maimed", wound.location, wound, rule="rule.maiming", effects=effects)
        wound.maimed = False
        for sequela in character.lasting_sequelae:
            if sequela.key == course.TO_MAIM and sequela.wound == wound.number:
                sequela.removed_at = context.now
        # A lower maximum takes no further points, and does not make a mending wound major again.
        floor = points if points <= -track.maximum else 1 - (track.maximum - lost)
        tracks.set_to(self.game, character, wound.location, max(points, floor))

"""The course of a d100 wound: its grade, its deadline, its bleeding and its healing."""

import math
from collections.abc import Mapping

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import aid, conditions, tracks, vitals, wounds
from sequelae.rules.body import LIMBS
from sequelae.rules.clock import DAY, MINUTE
from sequelae.rules.events.harm import WillWake
from sequelae.rules.events.sequelae import StumpLeft
from sequelae.rules.fields import Field, NumberField, Values
from sequelae.rules.games import common
from sequelae.rules.parts.wounds import Outlook, Wounds
from sequelae.rules.state import Character, Medic, WoundDetails
from sequelae.rules.terms import Terms
from sequelae.rules.vocabulary import grade_rank
from sequelae.rules.wording.looks import Looks
from sequelae.rules.wording.phrases import joined

from .events import Bled, HealingTested, TendedTooLate, WoundEased
from .tables import GRADES, MAJOR, Context, Hurt, Rules, Tables

LUCK = "luck"
FATIGUE = "fatigue"
HEALING = "healing"
HEALING_RATE = "healing_rate"
TO_MAIM = "to-maim"
"""The sequela that reminds the GM of a maimed location, until they lower its maximum."""
HELPLESS_FATIGUE = 7
DEADLY_FATIGUE = 9
LOST = NumberField("lost", N_("Points lost"), required=True, minimum=1, maximum=999)


def grade_of(points: int, maximum: int) -> str:
    """Return the grade of the wound of a location that has so many points left."""
    if points > 0:
        return "minor"
    return "serious" if points > -maximum else MAJOR


def healing_rate(game: Rules, character: Character) -> int:
    return game.sheet.base_value(character, HEALING_RATE) or 1


def is_limb(game: Rules, location: str) -> bool:
    return game.anatomy.part_of(location) in LIMBS


def wound_at(game: Rules, character: Character, location: str) -> Hurt | None:
    """Return the open wound of a location, if it has one."""
    there = (wound for wound in game.wounds.of(character) if wound.location == location)
    return next((wound for wound in there if wound.state != "healed"), None)


def add_wound(context: Context, character: Character, details: WoundDetails) -> Hurt:
    """Add a stable minor wound. `regrade` then gives it the grade of its location."""
    stable: WoundDetails = {**details, "state": "stable"}
    wound = Hurt(site=details["location"], **wounds.next_wound(context, character, "minor"), **stable)
    character.wounds.append(wound)
    return wound


def regrade(context: Context, character: Character, wound: Hurt) -> bool:
    """Bring a wound into step with its location's points, and return whether its grade has changed."""
    track = tracks.find(context.game, character, wound.location)
    points = track.value_for(character)
    grade = grade_of(points, track.maximum)
    wound.lost = track.maximum - points
    wound.useless = wound.useless and points <= 0
    has_changed = grade != wound.grade
    if has_changed:
        wounds.set_grade(wound, grade)
        wound.waiting_since = context.now if grade == MAJOR else None
    if wound.state == "stable" and (has_changed or wound.period is None):
        wounds.start_period(context, character, wound)
    return has_changed


def deadline_of(wound: Hurt) -> int | None:
    """Return the time at which an untreated major wound kills, or None if it has no deadline."""
    return None if wound.grace is None or wound.due_at is None else wound.due_at + wound.grace


def schedule(context: Context, wound: Hurt, deadline: int | None) -> None:
    """Make a wound unstable, and set its timer for its deadline, or for the next round if that matters to it."""
    next_round = context.now + context.game.tables.round_seconds
    if wound.state == "unstable" and wound.due_at is not None and wound.due_at > context.now:
        next_round = min(next_round, wound.due_at)
    moments = [deadline, next_round if wound.bleeding or wound.aid_failed else None]
    wound.state = "unstable"
    wound.period = None
    wound.due_at = min(moment for moment in moments if moment is not None)
    wound.grace = None if deadline is None else deadline - wound.due_at


def start_deadline(context: Context, character: Character, wound: Hurt) -> None:
    """Start the time within which a major wound must be treated, unless that time is already running."""
    game = context.game
    rules = game.tables.deadlines
    on_limb = is_limb(game, wound.location)
    unit = rules.limb_minutes * MINUTE if on_limb else rules.body_rounds * game.tables.round_seconds
    schedule(context, wound, deadline_of(wound) or context.now + unit * healing_rate(game, character))
    if wound.complication is None:
        wound.risk = None  # A complication is rolled for when the wound is next stable.


def remove_danger(wound: Hurt) -> None:
    wound.bleeding = False
    wound.aid_failed = False
    wound.grace = None


def stabilise(context: Context, character: Character, wound: Hurt) -> None:
    """Meet a wound's deadline, and stop its bleeding."""
    remove_danger(wound)
    wounds.stabilise(context, character, wound, context.game.wounds.base_risk(wound))


def maimed_at(wound: Hurt, terms: Terms) -> int:
    """Return the time from which a Healing test with these terms comes too late to prevent maiming."""
    _key, skill = terms[0]
    return (wound.waiting_since or 0) + max(1, math.ceil(skill / 20)) * DAY


def test_healing(context: Context, patient: Character, wound: Hurt, medic: Medic, rule: str) -> None:
    """Roll the Healing test that a major wound is waiting for. A success that comes too late leaves it maimed."""
    terms = aid.skill_terms(context, medic, HEALING)
    test = aid.attempt(context, patient, wound, medic, terms, rule=rule, purpose=HEALING, event_type=HealingTested)
    if not test.success:
        wound.healing_test_from = context.now + DAY
        return
    is_late = context.now >= maimed_at(wound, terms)
    wound.waiting_since = None
    if wound.state == "unstable":
        stabilise(context, patient, wound)
    is_maimed = any(sequela.key == "maimed" and sequela.wound == wound.number for sequela in patient.sequelae)
    if is_late and not is_maimed and wound.location not in context.game.anatomy.lost_limbs(patient):
        wound.maimed = True
        context.record(TendedTooLate(), patient, wound, rule="rule.healing_test")
        wounds.add_sequela(context, patient, TO_MAIM, wound.location, wound, rule="rule.maiming")


def is_tried_at_once(context: Context, patient: Character, wound: Hurt) -> bool:
    """Return whether a doctor has just taken charge of a waiting wound, and can roll its Healing test now."""
    if wound.state != "stable" or wound.waiting_since is None or not patient.care.has_doctor:
        return False
    is_new = not wounds.share_served(wound, context.now)
    return is_new and wound.healing_test_from <= context.now and aid.can_act(context, patient.care)


def try_new_cases(context: Context, patient: Character) -> None:
    """Roll the first Healing test of each wound that a doctor has just taken in charge."""
    for wound in context.game.wounds.of(patient, "stable"):
        if is_tried_at_once(context, patient, wound):
            test_healing(context, patient, wound, patient.care, "rule.daily_healing_test")
            wounds.start_period(context, patient, wound)


def _follow_location(context: Context, character: Character, track: tracks.Track) -> None:
    """Open, regrade or heal the wound of one location."""
    game = context.game
    wound = wound_at(game, character, track.key)
    if track.value_for(character) == track.maximum:
        if wound:
            remove_danger(wound)
            wounds.heal(context, character, wound)
        return
    wound = wound or add_wound(context, character, {"location": track.key, "type": "blunt"})
    earlier = wound.grade
    if regrade(context, character, wound) and grade_rank(wound.grade) < grade_rank(earlier):
        context.record(WoundEased(wound.grade), character, wound, rule="healing.days")
    if wound.grace is not None and wound.grade != MAJOR:
        if wound.bleeding:
            schedule(context, wound, None)
        else:
            stabilise(context, character, wound)


def follow_tracks(context: Context, character: Character) -> None:
    """Apply what follows from the points of each location and from fatigue, whatever has changed them."""
    game = context.game
    for track in game.sheet.tracks(character):
        if track.is_location:
            _follow_location(context, character, track)
    if all(wound.grade != MAJOR for wound in character.open_wounds):
        conditions.set_helpless(context, character, "incapacitated", is_helpless=False)
    fatigue = tracks.value(game, character, FATIGUE)
    if fatigue >= DEADLY_FATIGUE:
        vitals.kill(context, character, "points")
        return
    conditions.set_helpless(context, character, "spent", is_helpless=fatigue >= HELPLESS_FATIGUE)
    out_until = max((wound.out_until for wound in game.wounds.of(character)), default=0)
    may_wake = character.status == "unconscious" and not character.has_unstable_wound
    if may_wake and out_until > max(context.now, character.wakes_at or 0):
        character.wakes_at = out_until
        context.record(WillWake(out_until - context.now), character, rule="rule.endurance")


class LocationWounds(Wounds[Hurt, Tables]):
    looks = common.LOOKS

    def fields(self) -> tuple[Field, ...]:
        return (LOST,)

    def grade_name(self, grade: str) -> str:
        return _(GRADES[grade])

    def check_location(self, wound: Hurt) -> None:
        if wound.location != wound.site and wound.state != "healed":
            message = _("A wound follows the points of its location. Correct the points of both locations instead.")
            raise Refused(message, field="location")

    def facts(self, wound: Hurt) -> dict[str, object]:
        awaits_healing = wound.state != "healed" and wound.waiting_since is not None
        return {
            "grade": str(GRADES[wound.grade]),
            "worst_grade": str(GRADES[wound.worst_grade]),
            "lost": wound.lost,
            "bleeding": wound.bleeding,
            "useless": wound.useless,
            "awaits_healing": awaits_healing,
        }

    def aid_urgency(self, character: Character, wound: Hurt) -> float:
        return -(wound.due_at or 0) if wound.state == "unstable" else self.urgency(wound)

    def outlook(self, character: Character, wound: Hurt) -> Outlook:
        severity = _(GRADES[wound.grade])
        if wound.state == "healed":
            return Outlook(severity)
        if wound.state == "stable" and wound.waiting_since is not None:
            return Outlook(severity, _("Healing test") if wound.due_at else "", "", _("it needs a Healing test"))
        useless = _("limb useless") if wound.useless else ""
        if wound.state == "stable":
            gain = min(wound.lost, healing_rate(self.game, character))
            warning = joined(useless, _("maimed: the GM lowers its maximum") if wound.maimed else "")
            return Outlook(severity, _("heals") if gain == wound.lost else f"+{gain}", "", warning)
        ongoing = joined(_("bleeding") if wound.bleeding else "", _("fatal unless treated"))
        if wound.grace == 0:
            return Outlook(severity, _("death"), ongoing, useless)
        return Outlook(severity, _("fatigue") if wound.bleeding else _("next try"), ongoing, useless)

    def _set_lost(self, context: Context, character: Character, wound: Hurt, lost: int) -> None:
        if wound_at(self.game, character, wound.location) not in (None, wound):
            raise Refused(_("That location already has an open wound: correct that one."), field="location")
        maximum = tracks.find(self.game, character, wound.location).maximum
        tracks.set_to(self.game, character, wound.location, maximum - lost)
        regrade(context, character, wound)

    def enter(self, context: Context, character: Character, common: WoundDetails, options: Values) -> Hurt:
        lost = LOST.require(options[LOST.key])
        wound = add_wound(context, character, common)
        if common.get("state") == "healed":
            maximum = tracks.find(self.game, character, wound.location).maximum
            wounds.set_grade(wound, grade_of(maximum - lost, maximum))
            wound.lost = lost
            wound.state = "healed"
            return wound
        self._set_lost(context, character, wound, lost)
        if common.get("state") == "stable":
            wound.waiting_since = None
        elif wound.grade == MAJOR:
            start_deadline(context, character, wound)
        return wound

    def amend(
        self, context: Context, character: Character, wound: Hurt, state: str, options: Mapping[str, object]
    ) -> None:
        if state != "healed":
            self.check_location(wound)
            wound.site = wound.location
            self._set_lost(context, character, wound, LOST.require(options[LOST.key]))
        elif wound.state != "healed":
            tracks.reset(self.game, character, wound.site)
            wound.useless = False
        if state != "unstable":
            remove_danger(wound)
        elif wound.grade == MAJOR:
            start_deadline(context, character, wound)
        else:
            wound.bleeding = True  # Nothing else makes a lesser wound unstable.
            schedule(context, wound, None)

    def base_risk(self, wound: Hurt) -> int | None:
        return self.tables.healing.risk if wound.grade == MAJOR else None

    def healing_period(self, character: Character, wound: Hurt) -> int:
        if wound.waiting_since is not None:
            return DAY if character.care.has_doctor else 0
        if any(condition.no_recovery for condition in character.conditions):
            return 0
        return self.tables.healing.days[GRADES[wound.grade]] * DAY

    def resolve(self, context: Context, character: Character, wound: Hurt) -> None:
        if wound.state == "stable" and wound.waiting_since is not None:
            if aid.can_act(context, character.care):
                test_healing(context, character, wound, character.care, "rule.daily_healing_test")
            wounds.start_period(context, character, wound)
            return
        if wound.state == "stable":
            rate = healing_rate(self.game, character)
            vitals.change_track(context, character, wound.location, rate, wound, rule="healing.days")
            wounds.start_period(context, character, wound)
            _follow_location(context, character, tracks.find(self.game, character, wound.location))
            return
        if wound.grace == 0:
            vitals.kill(context, character, "check", wound)
            return
        wound.aid_failed = False
        schedule(context, wound, deadline_of(wound))
        if wound.bleeding:
            change = tracks.change(self.game, character, FATIGUE, 1)
            context.record(Bled({FATIGUE: change}), character, wound, rule="rule.bleeding")
            if change.after >= DEADLY_FATIGUE:
                vitals.kill(context, character, "points", wound)

    def danger(self, context: Context, character: Character, at: int) -> str | None:
        due = [wound for wound in self.of(character, "unstable") if wound.due_at == at]
        if any(wound.grace == 0 for wound in due):
            return _("a major wound has not been treated in time")
        levels = sum(wound.bleeding for wound in due)
        if levels and tracks.value(self.game, character, FATIGUE) + levels >= DEADLY_FATIGUE:
            return _("the next loss of blood is fatal")
        return None

    def resurrect(self, context: Context, character: Character) -> None:
        if tracks.value(self.game, character, FATIGUE) >= DEADLY_FATIGUE:
            tracks.set_to(self.game, character, FATIGUE, DEADLY_FATIGUE - 1)
        for wound in self.of(character, "unstable"):
            remove_danger(wound)
            wounds.stabilise(context, character, wound, None)

    def leave_stump(self, context: Context, patient: Character, location: str) -> None:
        tracks.set_to(self.game, patient, location, 0)
        wound = add_wound(context, patient, {"location": location, "type": "slashing", "dealt_by": "surgery"})
        regrade(context, patient, wound)
        context.record(StumpLeft(Looks.of(wound)), patient, wound, rule="rule.limbs")
        stabilise(context, patient, wound)

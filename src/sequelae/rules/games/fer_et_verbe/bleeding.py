"""Wounds that are still costing points: periodic losses, stabilising, the surgeon's aid, and effort."""

from typing import Unpack

from sequelae.i18n import _
from sequelae.rules import aid, tracks, vitals, wounds
from sequelae.rules.events import PointsChange
from sequelae.rules.games.fer_et_verbe import fields, sheet
from sequelae.rules.games.fer_et_verbe.events import (
    EffortMade,
    RegularLoss,
    Rested,
    StabilisingRolled,
    SurgeonTried,
    WoundReopened,
)
from sequelae.rules.games.fer_et_verbe.tables import FerEtVerbeContext, Injury, Tables
from sequelae.rules.parts.aid import FirstAid
from sequelae.rules.parts.hazards import Effort
from sequelae.rules.state import Character, Medic, WoundDetails
from sequelae.rules.terms import Terms, total


def is_resting(character: Character) -> bool:
    return character.care.level == "rest" or character.status != "conscious"


def is_rested(character: Character, wound: Injury) -> bool:
    """Return whether the character counts as resting for that wound's next loss. Fighting is not resting."""
    return is_resting(character) and not (wound.strained and character.status == "conscious")


def is_only_pain(wound: Injury) -> bool:
    """Return whether the wound is a bruise, which costs no points to someone who rests."""
    return wound.type == "blunt" and wound.grade != "critical"


def coming_loss(tables: Tables, character: Character, wound: Injury) -> int:
    """Return the points that the wound's next loss would take."""
    return 0 if is_only_pain(wound) and is_rested(character, wound) else tables.grades[wound.level].loss


def add(context: FerEtVerbeContext, character: Character, grade: str, **details: Unpack[WoundDetails]) -> Injury:
    """Give a character a new wound, with no timer yet."""
    wound = Injury(level=grade, **wounds.next_wound(context, character, grade), **details)
    character.wounds.append(wound)
    return wound


def start_loss(context: FerEtVerbeContext, wound: Injury) -> None:
    wound.due_at = context.now + context.game.tables.grades[wound.level].loss_seconds
    wound.period = None


def reopen(context: FerEtVerbeContext, wound: Injury) -> None:
    """Reopen a wound so that it costs points at its full rate again. The healing time already completed is kept."""
    if wound.state == "stable":
        wound.served = wounds.share_served(wound, context.now).as_integer_ratio()
    wound.state = "unstable"
    wound.level = wound.grade
    start_loss(context, wound)


def stop_loss(context: FerEtVerbeContext, character: Character, wound: Injury, *, by_surgeon: bool = False) -> None:
    risk = context.game.wounds.base_risk(wound)
    wound.aid_failed = wound.strained = False
    wounds.stabilise(context, character, wound, risk // 2 if risk and by_surgeon else risk, wound.share_served)


def stabilising_terms(context: FerEtVerbeContext, character: Character, wound: Injury) -> Terms | None:
    """Return the terms of the roll to ease a wound after its next loss, or None if there is no such roll."""
    level = wound.level
    if not is_rested(character, wound) and level != "light":
        return None
    constitution = sheet.average(context.game, character, {"re": 1, "sa": 1})
    return [("constitution", constitution), ("loss", context.game.tables.grades[level].stabilising)]


def regular_loss(context: FerEtVerbeContext, character: Character, wound: Injury) -> None:
    """Take a wound's regular loss of points, then roll to ease it."""
    tables = context.game.tables
    level = wound.level
    before = character.points
    rested = is_rested(character, wound)
    terms = stabilising_terms(context, character, wound)
    wound.aid_failed = wound.strained = False
    if is_only_pain(wound) and rested:
        context.record(Rested(), character, wound, rule="rule.rest")
        stop_loss(context, character, wound)
        return
    row = tables.grades[level]
    tracks.change(context.game, character, tracks.POINTS, -row.loss)
    rule = f"grades.{level}.loss"
    context.record(RegularLoss(row.loss, PointsChange(before, character.points)), character, wound, rule=rule)
    if character.points == 0:
        vitals.kill(context, character, "points", wound)
        return
    if terms:
        result = context.test(character, "stabilise", total(terms))
        lower = tables.grade_below(level) if result.success else level
        event = StabilisingRolled(terms, lower, success=result.success, special=result.special)
        rule = f"grades.{level}.stabilising" if rested else "rule.stabilise_active"
        context.record(event, character, wound, rolls=[result.roll], rule=rule)
        if lower == "minor":
            stop_loss(context, character, wound)
            return
        wound.level = lower
    start_loss(context, wound)


def aid_terms(context: FerEtVerbeContext, wound: Injury, medic: Medic) -> Terms:
    return [*aid.skill_terms(context, medic, "surgery"), ("loss", context.game.tables.grades[wound.level].stabilising)]


class FerEtVerbeFirstAid(FirstAid[Injury, Tables]):
    """First aid is an instant test of surgery. After a failure, another must wait for the wound's next loss."""

    skill = "surgery"
    fields = fields.AID

    def give(self, context: FerEtVerbeContext, patient: Character, wound: Injury, medic: Medic) -> None:
        terms = aid_terms(context, wound, medic)
        result = aid.attempt(context, patient, wound, medic, terms, rule="rule.aid", event_type=SurgeonTried)
        if result.success:
            stop_loss(context, patient, wound, by_surgeon=True)
        else:
            wound.aid_failed = True

    def terms(self, context: FerEtVerbeContext, wound: Injury, medic: Medic) -> Terms:
        return aid_terms(context, wound, medic)

    def untreatable(self, patient: Character, wound: Injury) -> str | None:
        names = {"name": patient.name, "number": wound.number}
        if wound.exposed:
            return _("Wound #{number} of {name} is still being made: end its cause first.").format(**names)
        if wound.aid_failed:
            return _("Aid has failed on wound #{number} of {name}: try again after its next loss.").format(**names)
        return None


class FerEtVerbeEffort(Effort[Injury, Tables]):
    """A strenuous effort can make a wound bleed again."""

    def apply(self, context: FerEtVerbeContext, character: Character) -> None:
        """Reopen the wounds of a character who makes an effort, except those that have nearly healed."""
        context.record(EffortMade(), character, rule="rule.effort")
        spared = context.game.tables.thresholds.effort_spares_percent
        for wound in context.game.wounds.of(character):
            nearly_healed = wound.state == "stable" and (1 - wounds.share_served(wound, context.now)) * 100 <= spared
            if wound.state != "healed" and not wound.exposed and not nearly_healed:
                reopen(context, wound)
                context.record(WoundReopened(wound.level), character, wound, rule="rule.effort")

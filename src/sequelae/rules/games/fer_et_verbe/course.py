"""The course of a wound in Fer et Verbe: how it is entered, what its timer does, and the rest that heals it."""

from collections.abc import Mapping

from sequelae.i18n import _
from sequelae.rules import wounds
from sequelae.rules.clock import format_every
from sequelae.rules.events.sequelae import StumpLeft
from sequelae.rules.fields import Values
from sequelae.rules.games.fer_et_verbe import bleeding, fields, hits, sheet
from sequelae.rules.games.fer_et_verbe.fields import WoundOptions
from sequelae.rules.games.fer_et_verbe.tables import FerEtVerbeContext, Injury, Tables
from sequelae.rules.games.graded import GradedWounds, GradeRules
from sequelae.rules.parts.care import Nursing
from sequelae.rules.parts.wounds import Outlook
from sequelae.rules.state import Character, WoundDetails
from sequelae.rules.vocabulary import grade_label
from sequelae.rules.wording.looks import Looks
from sequelae.rules.wording.phrases import counted_points


class FerEtVerbeWounds(GradedWounds[Injury, Tables]):
    """A wound costs points at intervals while it is unstable, and then heals in the days that its grade sets."""

    @property
    def grades(self) -> Mapping[str, GradeRules]:
        return self.tables.grades

    def grades_in_use(self) -> list[str]:
        return self.tables.ladder()[1:]  # A minor wound leaves no record.

    def facts(self, wound: Injury) -> dict[str, object]:
        return {"loss_level": wound.level if wound.state == "unstable" else None}

    def outlook(self, character: Character, wound: Injury) -> Outlook:
        if wound.state != "unstable" or wound.exposed:
            return super().outlook(character, wound)
        severity = grade_label(wound.grade)
        if not (loss := bleeding.coming_loss(self.tables, character, wound)):
            return Outlook(severity, _("settles"))
        bleeds = wound.type in self.game.armour.columns and not bleeding.is_only_pain(wound)
        form = _("bleeds {points} {every}") if bleeds else _("loses {points} {every}")
        every = format_every(self.tables.grades[wound.level].loss_seconds)
        rate = form.format(points=counted_points(loss, self.game), every=every)
        if wound.aid_failed:
            rate += ", " + _("aid must wait")
        stuck = not bleeding.is_rested(character, wound) and wound.level != "light"
        return Outlook(severity, _("loss"), rate, _("it cannot ease without rest") if stuck else "")

    def enter(self, context: FerEtVerbeContext, character: Character, common: WoundDetails, options: Values) -> Injury:
        wound = bleeding.add(context, character, WoundOptions.of(options).grade, **common)
        if wound.state == "unstable":
            bleeding.start_loss(context, wound)
        return wound

    def amend(
        self, context: FerEtVerbeContext, character: Character, wound: Injury, state: str, options: Mapping[str, object]
    ) -> None:
        grade = WoundOptions.of(options).grade
        changed = wound.state != state or wound.grade != grade
        wound.grade = wound.worst_grade = grade
        if wound.state == "healed":
            wound.served = (0, 1)
        if state != "unstable":
            wound.exposed = wound.aid_failed = wound.strained = False
            if (wound.state, state) == ("unstable", "stable"):
                wounds.start_period(context, character, wound, wound.share_served)
        elif wound.exposed:
            wound.level = wound.grade
        elif changed:
            bleeding.reopen(context, wound)

    def resurrect(self, context: FerEtVerbeContext, character: Character) -> None:
        super().resurrect(context, character)
        for wound in self.of(character, "unstable"):
            wound.exposed = False
            bleeding.start_loss(context, wound)

    def leave_stump(self, context: FerEtVerbeContext, patient: Character, location: str) -> None:
        if (grade := self.tables.thresholds.stump) != "minor":
            wound = bleeding.add(context, patient, grade, location=location, type="slashing", dealt_by="surgery")
            context.record(StumpLeft(Looks.of(wound, wound.look_cause)), patient, wound, rule="rule.limbs")
            wounds.stabilise(context, patient, wound, self.base_risk(wound))

    def resolve(self, context: FerEtVerbeContext, character: Character, wound: Injury) -> None:
        if wound.state == "stable":
            wounds.heal(context, character, wound)
        else:
            bleeding.regular_loss(context, character, wound)

    def danger(self, context: FerEtVerbeContext, character: Character, at: int) -> str | None:
        strikes, struck = hits.rehearse_strikes(context, character, at)
        if any(hits.crushes_to_death(self.game, impact) for impact in strikes):
            return _("the next strike crushes to death")
        due = [wound for wound in self.of(character, "unstable") if wound.due_at == at]
        loss = sum(impact.cost for impact in strikes)
        loss += sum(bleeding.coming_loss(self.tables, struck, wound) for wound in due)
        if loss and loss >= character.points:
            return _("the next loss is {loss}, with only {points} left").format(
                loss=counted_points(loss, self.game), points=character.points
            )
        return None


class FerEtVerbeNursing(Nursing[Injury, Tables]):
    """A character regains points only while they rest."""

    levels = fields.CARE_LEVELS
    skill = "surgery"
    fields = fields.AID

    def recovery(self, character: Character) -> int:
        return sheet.number(self.game, character, "recovery") if bleeding.is_resting(character) else 0

"""Wounds whose grade sets their penalty, their risk and their days of healing. Several games have them."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Protocol, TypeVar

from sequelae.i18n import N_, _
from sequelae.rules import tracks, wounds
from sequelae.rules.clock import DAY
from sequelae.rules.context import RulesContext
from sequelae.rules.fields import ChoiceField, Field, Values
from sequelae.rules.games import common
from sequelae.rules.parts.wounds import Outlook, Wounds
from sequelae.rules.state import Character, Wound, WoundDetails
from sequelae.rules.type_variables import T
from sequelae.rules.vocabulary import GRADES, grade_label

Graded = TypeVar("Graded", bound=Wound)


class GradeRules(Protocol):
    """The row of a rule table that says what a grade of wound costs."""

    @property
    def penalty(self) -> int: ...

    @property
    def days(self) -> int: ...

    @property
    def risk(self) -> int | None: ...


class GradedWounds(Wounds[Graded, T]):
    """Wounds that heal in one step, and that have no timer while they are unstable unless the game gives them one."""

    looks = common.LOOKS

    @property
    @abstractmethod
    def grades(self) -> Mapping[str, GradeRules]:
        """The rules of each grade, from the mildest up."""

    def grades_in_use(self) -> list[str]:
        """Return the grades that the GM can give a wound."""
        return list(self.grades)

    def fields(self) -> tuple[Field, ...]:
        choices = {grade: GRADES[grade] for grade in self.grades_in_use()}
        return (ChoiceField("grade", N_("Grade"), required=True, choices=choices),)

    def penalty(self, wound: Graded) -> int:
        return self.grades[wound.grade].penalty

    def base_risk(self, wound: Graded) -> int | None:
        return self.grades[wound.grade].risk

    def healing_period(self, character: Character, wound: Graded) -> int:
        return max(1, self.grades[wound.grade].days * DAY)

    def outlook(self, character: Character, wound: Graded) -> Outlook:
        return Outlook(grade_label(wound.grade), _("heals") if wound.state == "stable" else "")

    def enter(
        self, context: RulesContext[Graded, T], character: Character, common: WoundDetails, options: Values
    ) -> Graded:
        wound = self.game.wound_type(**wounds.next_wound(context, character, str(options["grade"])), **common)
        character.wounds.append(wound)
        return wound

    def amend(
        self,
        context: RulesContext[Graded, T],
        character: Character,
        wound: Graded,
        state: str,
        options: Mapping[str, object],
    ) -> None:
        wound.grade = wound.worst_grade = str(options["grade"])
        if state == "unstable":
            wound.due_at = None

    def resolve(self, context: RulesContext[Graded, T], character: Character, wound: Graded) -> None:
        if wound.state == "stable":
            wounds.heal(context, character, wound)
        else:
            wound.due_at = None

    def resurrect(self, context: RulesContext[Graded, T], character: Character) -> None:
        tracks.set_to(self.game, character, tracks.POINTS, max(1, character.points))

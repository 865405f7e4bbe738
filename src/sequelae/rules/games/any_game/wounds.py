"""How the wounds of a game file are named, ranked, entered and corrected. `course.py` plays them over time."""

import math
from collections.abc import Mapping

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import possessions, tracks
from sequelae.rules.body import PARTS
from sequelae.rules.clock import format_duration
from sequelae.rules.fields import Field, Values
from sequelae.rules.games import common
from sequelae.rules.games.any_game import course, fields, hits
from sequelae.rules.games.any_game.events import harm_name
from sequelae.rules.games.any_game.fields import WoundOptions
from sequelae.rules.games.any_game.hits import Threat
from sequelae.rules.games.any_game.odds import failing, threat_odds
from sequelae.rules.games.any_game.tables import (
    FileContext,
    FileRules,
    FileWound,
    Tables,
)
from sequelae.rules.parts.wounds import Outlook, Wounds
from sequelae.rules.state import Character, WoundDetails
from sequelae.rules.wounds import require_flesh
from sequelae.text import shortened
from sequelae.value import replace


class FileWounds(Wounds[FileWound, Tables]):
    """Wounds that have a grade of the file, and perhaps an injury from its tables."""

    def __init__(self, game: FileRules) -> None:
        super().__init__(game)
        self.looks = None if game.harm.is_by_hand or self.tables.injuries else common.LOOKS

    def fields(self) -> tuple[Field, ...]:
        is_graded = len(self.tables.grades) > 1 or fields.GRADE in self.game.wound_options()
        return fields.wound(self.tables, is_graded=is_graded)

    def values(self, wound: FileWound) -> dict[str, int | str | None]:
        values: dict[str, int | str | None] = {
            "grade": wound.own_grade,
            "injury": wound.injury,
            "penalty": wound.penalty,
        }
        values["heals_in"] = format_duration(wound.heals_in)
        return {item.key: values[item.key] for item in self.fields()}

    def facts(self, wound: FileWound) -> dict[str, object]:
        return {
            "own_grade": wound.own_grade,
            "injury": wound.injury,
            "heals_in": wound.heals_in,
            "effects": wound.effects,
            "label": self.worst_severity(wound),
        }

    def penalty(self, wound: FileWound) -> int:
        return course.harm_of(self.game, wound).penalty if wound.penalty is None else wound.penalty

    def urgency(self, wound: FileWound) -> int:
        return list(self.tables.grades).index(wound.own_grade)

    def aid_urgency(self, character: Character, wound: FileWound) -> float:
        """Rank an unstable wound by how soon it would kill on average, whatever its grade."""
        if wound.state != "unstable" or wound.due_at is None:
            return self.urgency(wound)
        check = course.harm_of(self.game, wound).check
        if check is None:
            return -wound.due_at
        fatal = failing(self.game, character, wound)
        checks_survived = (1 - fatal) / fatal if fatal else math.inf
        return -(wound.due_at + checks_survived * self.tables.seconds(check.every))

    def worst_severity(self, wound: FileWound) -> str:
        own_words = shortened(wound.description, 30) if self.game.harm.is_by_hand else ""
        return own_words or harm_name(self.game, wound.own_grade, wound.injury)

    def own_look(self, wound: FileWound) -> str:
        return "" if self.looks or self.game.harm.is_by_hand else harm_name(self.game, wound.own_grade, wound.injury)

    def outlook(self, character: Character, wound: FileWound) -> Outlook:
        danger = _("check") if course.harm_of(self.game, wound).check else _("death")
        return Outlook(self.worst_severity(wound), {"unstable": danger, "stable": _("heals")}.get(wound.state, ""))

    def _graded(self, given: WoundOptions) -> tuple[str, str | None]:
        """Return the grade and the injury that the GM chose. An injury given without a grade gets its mildest grade."""
        injury = given.injury
        grades = self.tables.grades_of(injury) if injury else list(self.tables.grades)
        if not given.grade and not injury and len(grades) > 1:
            replace(self.fields()[0], required=True).parse(None)
        return given.grade or grades[0], injury

    def check_location(self, wound: FileWound) -> None:
        parts = self.tables.parts_of(wound.injury) if wound.injury else PARTS
        if self.game.anatomy.part_of(wound.location) not in parts:
            message = _("“{injury}” cannot be there ({location}). It needs one of these parts: {parts}.")
            words = message.format(
                injury=harm_name(self.game, wound.own_grade, wound.injury),
                location=self.game.anatomy.label(wound.location),
                parts=", ".join(_(PARTS[part]) for part in parts),
            )
            raise Refused(words, field="location")

    def enter(self, context: FileContext, character: Character, common: WoundDetails, options: Values) -> FileWound:
        """Add a wound from a paper sheet. A wound that is not deadly starts stable, whatever the GM said."""
        given = WoundOptions.of(options)
        wound, _rolls = course.add(context, character, *self._graded(given), given, **common)
        self.check_location(wound)
        if row := self.tables.injury(wound.injury):
            if row.severs:
                require_flesh(self.game, character, wound.location)
            hits.maim(context, character, wound)
        if wound.state == "unstable" and course.harm_of(self.game, wound).deadly:
            course.endanger(context, character, wound)
        elif wound.state == "unstable":
            wound.state = "stable"
        return wound

    def amend(
        self, context: FileContext, character: Character, wound: FileWound, state: str, options: Mapping[str, object]
    ) -> None:
        given = WoundOptions.of(options)
        injury = given.injury
        only_the_injury_changes = injury != wound.injury and given.grade == wound.own_grade
        if injury and only_the_injury_changes and wound.own_grade not in self.tables.grades_of(injury):
            given = replace(given, grade=None)
        graded = self._graded(given)
        harm = self.tables.harm(*graded)
        regraded = graded != (wound.own_grade, wound.injury)
        if state == "unstable" and not harm.deadly:
            raise Refused(_("Only a wound with a deadline or a check can be unstable."), field="state")
        wound.own_grade, wound.injury = graded
        wound.grade = wound.worst_grade = harm.like
        wound.penalty = given.signed_penalty
        wound.ends_after = []
        wound.overdue = False
        wound.heals_in, _rolls = course.roll_time(context, character, "healing", given.heals_in or harm.heals)
        if regraded:
            wound.effects = course.lasting_effects(self.game, *graded)
        if state == "unstable" and (regraded or wound.state != state):
            course.endanger(context, character, wound)

    def resurrect(self, context: FileContext, character: Character) -> None:
        if self.tables.points.at_zero in ("dead", "down") and not character.points:
            tracks.set_to(self.game, character, tracks.POINTS, 1)
        for wound in self.of(character, "unstable"):
            course.begin(context, character, wound)

    def base_risk(self, wound: FileWound) -> int | None:
        return (course.harm_of(self.game, wound).risk or None) if self.tables.complications else None

    def healing_period(self, character: Character, wound: FileWound) -> int:
        return max(1, wound.heals_in * 100 // self.tables.care[character.care.level].speed_for(wound))

    def resolve(self, context: FileContext, character: Character, wound: FileWound) -> None:
        course.run_out(context, character, wound)

    def heal_with_the_turn(self, context: FileContext, character: Character) -> None:
        course.heal_with_the_turn(context, character)

    def danger(self, context: FileContext, character: Character, at: int) -> str | None:
        for wound in self.of(character, "unstable"):
            if wound.due_at == at and failing(self.game, character, wound):
                where = self.game.anatomy.label(wound.location)
                sure = not course.harm_of(self.game, wound).check
                form = (
                    _("the time to treat a wound runs out ({where})") if sure else _("a failed check kills ({where})")
                )
                return form.format(where=where)
        for exposure in (item for item in character.exposures if item.due_at == at):
            strike = Threat.of_strike(self.game, character, exposure)
            odds = threat_odds(strike)
            if odds.death:
                return _("the next strike can kill")
            character = replace(character, points=max(0, character.points - int(odds.mean_loss)))
            if odds.mean_loss and (protection := strike.guard(exposure.location).protection):
                character = possessions.with_wear(self.game, character, exposure.location, protection.column)
        return None

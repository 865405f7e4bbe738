"""First aid and lasting care in a game file."""

from sequelae.rules.fields import Field
from sequelae.rules.games.any_game import course, fields
from sequelae.rules.games.any_game.tables import FileContext, FileRules, FileWound, Tables
from sequelae.rules.parts.aid import FirstAid
from sequelae.rules.parts.care import Nursing
from sequelae.rules.state import Character, Medic
from sequelae.rules.terms import Terms


class FileFirstAid(FirstAid[FileWound, Tables]):
    """First aid, which a game file has only if one of its wounds can be deadly."""

    fields: tuple[Field, ...] = fields.AID

    def __init__(self, game: FileRules) -> None:
        super().__init__(game)
        tables = self.tables
        self.skill = tables.aid.test
        self.fields = fields.AID if any(harm.deadly for harm in tables.every_harm()) else ()

    def terms(self, context: FileContext, wound: FileWound, medic: Medic) -> Terms:
        return course.aid_terms(context, wound, medic)

    def give(self, context: FileContext, patient: Character, wound: FileWound, medic: Medic) -> None:
        course.start_aid(context, patient, wound, medic)

    def end_treatment(self, context: FileContext, patient: Character) -> None:
        if patient.treatment:
            course.end_aid(context, patient, patient.treatment)


class FileNursing(Nursing[FileWound, Tables]):
    """A game file's levels of care. It has doctors only if they have something to do."""

    fields: tuple[Field, ...] = fields.AID

    def __init__(self, game: FileRules) -> None:
        super().__init__(game)
        tables = self.tables
        self.levels = {key: row.name.message for key, row in tables.care.items()}
        tests = {key: row.test for key, row in tables.care.items() if row.test}
        self.doctored_levels = tuple(tests)
        self.skill = next(iter(tests.values()), tables.aid.test if tables.complications else None)
        self.fields = fields.AID if self.skill else ()

    def recovery(self, character: Character) -> int:
        return course.figure(self.game, character, self.tables.care[character.care.level].recovery)

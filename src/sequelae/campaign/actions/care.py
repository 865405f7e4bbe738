"""First aid, care, waking and surgery."""

from dataclasses import field

from sequelae.campaign.actions.base import Action, Number, Raw
from sequelae.campaign.names import Ref
from sequelae.campaign.play import Play
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import aid, scheduler, vitals, wounds
from sequelae.rules.fields import Field
from sequelae.rules.game import AnyGame, Terms
from sequelae.rules.state import Care, Character, Help, Sequela

WOUND_NUMBER = Field("wound", "number", N_("Wound"), minimum=1)
SEQUELA_NUMBER = Field("sequela", "number", N_("Sequela"), required=True, minimum=1)


def care_level_field(game: AnyGame) -> Field:
    return Field("level", "choice", N_("Care"), required=True, choices=game.care_levels)


class GiveAid(Action):
    """Treat an unstable wound or, if the heart has stopped, try to revive."""

    kind = "aid"
    character: Ref
    by: Ref | None = None
    options: Raw = field(default_factory=dict)
    wound: Number | None = None
    wait: bool = False
    """Also advance to the end of the treatment, whatever the danger."""

    def _arguments(self, play: Play) -> tuple[Character, int | None, Help]:
        help = play.help(self.by, lambda game: game.aid_fields, self.options)
        return play.active(self.character), WOUND_NUMBER.parse(self.wound), help

    def terms(self, play: Play) -> Terms:
        return aid.chance_terms(play, *self._arguments(play))

    def apply(self, play: Play) -> None:
        patient, number, help = self._arguments(play)
        earlier = patient.treatment
        aid.give(play, patient, number, help)
        if self.wait and patient.treatment and patient.treatment is not earlier:
            scheduler.advance(play, patient.treatment.ends_at)


class StopAid(Action):
    kind = "stop-aid"
    character: Ref

    def apply(self, play: Play) -> None:
        patient = play.active(self.character)
        if not patient.treatment:
            raise Refused(_("{name} is not being treated.").format(name=patient.name), field="name")
        vitals.stop_treatment(play, patient)


class SetCare(Action):
    """Replace a character's whole care plan."""

    kind = "care"
    character: Ref
    level: str
    by: Ref | None = None
    options: Raw = field(default_factory=dict)

    def apply(self, play: Play) -> None:
        game, patient = play.game, play.active(self.character)
        level = care_level_field(game).parse(self.level)
        care = Care(level=level, **vars(play.help(self.by, lambda game: game.care_fields, self.options)))
        doctor = aid.helper_of(play, care)
        if level in game.doctored_levels and game.care_skill:
            if doctor:
                vitals.require_active(doctor, "by")
            aid.check_skill(play, care, game.care_skill)
        elif doctor or "skill" in care.options:
            message = _("“{level}” takes no doctor and no skill.")
            raise Refused(message.format(level=_(game.care_levels[level])), field="by" if doctor else "skill")
        game.check_care(play, care)
        patient.care = care
        play.record("care", patient, level=level, options=care.options, **vitals.helper_data(doctor))


class Wake(Action):
    kind = "wake"
    character: Ref

    def apply(self, play: Play) -> None:
        character = play.active(self.character)
        if character.status == "conscious":
            raise Refused(_("{name} is already conscious.").format(name=character.name), field="name")
        vitals.wake(play, character, by_gm=True)


class Operate(Action):
    """Surgery, to remove or replace a sequela."""

    kind = "surgery"
    character: Ref
    sequela: Number
    by: Ref | None = None
    options: Raw = field(default_factory=dict)

    def _arguments(self, play: Play) -> tuple[Character, Sequela, Help]:
        game, patient = play.game, play.active(self.character)
        sequela = wounds.sequela_numbered(patient, SEQUELA_NUMBER.parse(self.sequela))
        help = Help()
        if game.surgery_fields and game.care_skill:
            help = play.help(self.by, lambda game: game.surgery_fields, self.options)
            aid.check_helper(play, help, game.care_skill, patient)
        return patient, sequela, help

    def terms(self, play: Play) -> Terms:
        return play.game.surgery_terms(play, self._arguments(play)[2])

    def apply(self, play: Play) -> None:
        play.game.operate(play, *self._arguments(play))

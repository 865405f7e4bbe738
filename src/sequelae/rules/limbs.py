"""Lost limbs, and the prostheses that replace them.

A game that picks locations with `wounds.locate` never hits a missing limb. Before recording a wound, a game must check
`game.is_artificial`. On an artificial limb it calls `break_prosthesis` instead of adding a grave wound.
"""

from copy import deepcopy

from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import wounds
from sequelae.rules.body import LIMBS
from sequelae.rules.context import RulesContext
from sequelae.rules.events.sequelae import Amputated, ProsthesisChange, ProsthesisChanged
from sequelae.rules.parts.surgery import Operation, SurgeryAim
from sequelae.rules.state import Character, Prosthesis, Sequela
from sequelae.rules.vocabulary import grade_rank


def _record(context: RulesContext, change: ProsthesisChange, character: Character, sequela: Sequela) -> None:
    prosthesis = deepcopy(_fitted(character, sequela))
    event = ProsthesisChanged(change, prosthesis, sequela=sequela.number, location=sequela.location)
    context.record(event, character, rule="rule.limbs")


def fit(context: RulesContext, character: Character, sequela: Sequela, prosthesis: Prosthesis) -> None:
    """Fit a prosthesis to a sequela, in place of any that was there."""
    sequela.prosthesis = prosthesis
    _record(context, "fitted", character, sequela)


def _fitted(character: Character, sequela: Sequela) -> Prosthesis:
    """Return a sequela's prosthesis, or refuse if it has none."""
    if sequela.prosthesis is None:
        message = _("{name} has no prosthesis for sequela #{number}.")
        raise Refused(message.format(name=character.name, number=sequela.number), field="sequela")
    return sequela.prosthesis


def set_broken(context: RulesContext, character: Character, sequela: Sequela, broken: bool) -> None:
    prosthesis = _fitted(character, sequela)
    if prosthesis.broken == broken:
        message = _("That prosthesis is already broken.") if broken else _("That prosthesis is not broken.")
        raise Refused(message, field="sequela")
    prosthesis.broken = broken
    _record(context, "broken" if broken else "repaired", character, sequela)


def remove(context: RulesContext, character: Character, sequela: Sequela) -> None:
    _fitted(character, sequela)
    _record(context, "removed", character, sequela)
    sequela.prosthesis = None


def break_prosthesis(context: RulesContext, character: Character, location: str) -> None:
    """Break the prosthesis at a location. This happens in place of a grave wound to an artificial limb."""
    sequela = context.game.anatomy.lost_limbs(character)[location]
    if not _fitted(character, sequela).broken:
        set_broken(context, character, sequela, True)


def graft(context: RulesContext, patient: Character, sequela: Sequela, prosthesis: Prosthesis | None) -> Operation:
    """Return the operation that removes a sequela or, if a prosthesis is given, fits it to the sequela."""

    def succeed() -> None:
        if prosthesis is None:
            wounds.remove_sequela(context, patient, sequela)
        else:
            fit(context, patient, sequela, prosthesis)

    aim = SurgeryAim(sequela.key, sequela.label, dict(sequela.effects), deepcopy(prosthesis))
    return Operation(sequela.location, sequela.number, aim, succeed)


def amputation(context: RulesContext, patient: Character, location: str) -> Operation:
    """Return the operation that takes off a limb and closes its wounds, or refuse."""
    game = context.game
    names = {"name": patient.name, "location": context.game.anatomy.label(location)}
    wounds.require_flesh(game, patient, location)
    if game.anatomy.part_of(location) not in LIMBS or (key := game.anatomy.amputated(location)) is None:
        raise Refused(_("Only a limb can be amputated."), field="location")
    hurt = [wound for wound in patient.open_wounds if wound.location == location]
    if any(wound.state == "unstable" for wound in hurt) or any(
        exposure.location == location for exposure in patient.exposures
    ):
        raise Refused(_("{name} must first be out of danger there ({location}).").format(**names), field="location")

    def take_off() -> None:
        numbers = [wound.number for wound in hurt]
        # The gravest open wound costs the limb. Between equals, it is the newest.
        culprit = max(hurt, key=lambda wound: (grade_rank(wound.grade), wound.number), default=None)
        context.record(Amputated(numbers, location=location), patient, culprit, rule="rule.limbs")
        for wound in hurt:
            game.wounds.amend(context, patient, wound, "healed", game.wounds.values(wound))
            wounds.close(context, wound)
        sequela = wounds.add_sequela(context, patient, key, location, culprit)
        sequela.closed_wounds = list(numbers)

    return Operation(location, None, SurgeryAim(key, "", amputation=True), take_off)

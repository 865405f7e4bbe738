"""What a game's own actions would do, and which of them a patient needs."""

from contextlib import suppress

from sequelae.campaign.actions import Do
from sequelae.campaign.views.reading import Views
from sequelae.errors import Refused
from sequelae.i18n import labelled
from sequelae.rules.parts.actions import GameAction
from sequelae.value import Value


class Expectation(Value):
    """What one of the game's actions would do for one character, or why they cannot begin it."""

    character: int
    text: str
    is_refused: bool


def expectations(views: Views, action: Do) -> list[Expectation]:
    """Return what to expect for each of the viewer's characters who takes part in an action. No die is rolled."""
    found = []
    with views.now() as context:
        declared = action.declared(context.game)
        for character in map(context.own_character, action.characters):
            try:
                options = action.options_of(context, character)
                declared.check(context, character, options)
            except Refused as refusal:
                found.append(Expectation(character.id, str(refusal), is_refused=True))
                continue
            words = declared.explain(context, character, options)
            found.append(Expectation(character.id, words and labelled(character.name, words), is_refused=False))
    return found


def needed_action(views: Views, patient_id: int) -> type[GameAction] | None:
    """Return the first of the game's actions that a patient needs and can begin, and that the viewer may ask for."""
    with views.now() as context:
        patient = context.own_character(patient_id)
        for action_type in context.game.actions:
            declared = action_type(context.game)
            if (views.viewer.gm or declared.for_players) and declared.is_needed_by(patient):
                with suppress(Refused):
                    declared.check(context, patient, Do(declared.key, [patient.id]).options_of(context, patient))
                    return action_type
    return None

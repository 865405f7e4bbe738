"""What a game's own actions would do, and which of them a patient needs."""

from sequelae.campaign.actions import Do
from sequelae.campaign.views.reading import Views
from sequelae.errors import Refused
from sequelae.i18n import labelled
from sequelae.rules.context import RulesContext
from sequelae.rules.parts.actions import GameAction
from sequelae.rules.state import Character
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


def can_begin(views: Views, action_type: type[GameAction], character_id: int) -> bool:
    """Return whether one of the viewer's characters could begin an action, before its form is filled in."""
    with views.now() as context:
        return _passes_check(context, action_type(context.game), context.own_character(character_id))


def _passes_check(context: RulesContext, declared: GameAction, character: Character) -> bool:
    try:
        declared.check(context, character, {})
    except Refused:
        return False
    return True


def needed_action(views: Views, patient_id: int) -> type[GameAction] | None:
    """Return the first of the game's actions that a patient needs and can begin, and that the viewer may ask for."""
    with views.now() as context:
        patient = context.own_character(patient_id)
        for action_type in context.game.actions:
            declared = action_type(context.game)
            is_allowed = views.viewer.gm or declared.for_players
            if is_allowed and declared.is_needed_by(patient) and _passes_check(context, declared, patient):
                return action_type
    return None

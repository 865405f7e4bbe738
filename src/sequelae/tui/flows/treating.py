"""The one command that opens whatever a patient needs: first aid, a remedy, care, surgery or a rest."""

from sequelae.campaign import CharacterView, SequelaView, needed_action, wound_to_remedy
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.game import Game
from sequelae.tui.controller import Controller
from sequelae.tui.flows import proposing
from sequelae.tui.flows.aid import aid_target, give_aid
from sequelae.tui.flows.care import CareForm
from sequelae.tui.flows.game_actions import do_game_action
from sequelae.tui.flows.remedy import RemedyForm
from sequelae.tui.flows.surgery import SurgeryForm


def is_operable(game: Game, sequela: SequelaView) -> bool:
    """Return whether the game has surgery that could remove this sequela."""
    return bool(game.surgery) and not sequela.takes_limb and sequela.prosthesis is None


def _first_aid_comes_first(controller: Controller, patient: CharacterView) -> bool:
    """Return whether the patient is in danger, or whether someone who is no foe needs first aid.

    Another's stable wound waits for the game's own healing action, if the patient needs that.
    """
    if patient.crisis_due_in is not None or any(wound.state == "unstable" for wound in patient.wounds):
        return True
    other = aid_target(controller)
    if other is None:
        return False
    can_wait = other.crisis_due_in is None and all(wound.state != "unstable" for wound in other.wounds)
    is_calm = can_wait and not controller.table.round
    if is_calm and other.id != patient.id and needed_action(controller.views, patient.id):
        return False
    return not other.npc if proposing.proposes(controller) else other.side != "foe"


async def _treat_out_of_danger(controller: Controller, patient: CharacterView) -> bool:
    """Open what a patient who is out of danger needs next. Return False if the user can do nothing for them.

    A remedy comes first, then the game's own healing action, then care, then surgery. Only a remedy is offered during a
    fight, or for a foe.
    """
    if not patient.active or patient.known == "words":
        return False
    operable = [sequela for sequela in patient.sequelae if is_operable(controller.game, sequela)]
    if number := wound_to_remedy(controller.views, patient.id):
        await RemedyForm(controller, patient, number).ask()
    elif controller.table.round or patient.side == "foe" or patient.known != "all":
        return False
    elif game_action := needed_action(controller.views, patient.id):
        await do_game_action(controller, game_action, patient)
    elif patient.is_hurt or any(wound.state == "stable" for wound in patient.wounds):
        await CareForm(controller, patient).ask()
    elif operable and not proposing.proposes(controller):
        await SurgeryForm(controller, patient, max(operable, key=lambda sequela: bool(sequela.effects))).ask()
    else:
        return False
    return True


def _remedy_for_a_friend(controller: Controller) -> RemedyForm | None:
    """Return the remedy form for the first player character whose complication can be treated now, if there is one."""
    for friend in controller.table.characters:
        if friend.active and not friend.npc and (number := wound_to_remedy(controller.views, friend.id)):
            return RemedyForm(controller, friend, number)
    return None


async def treat_selected(controller: Controller) -> None:
    """Open first aid while a friend needs it, and otherwise the treatment that the selected character needs next.

    If that character needs nothing, a player is offered the remedy that a friend needs.
    """
    controller.require_someone()
    patient = controller.selected
    if patient and not _first_aid_comes_first(controller, patient):
        if await _treat_out_of_danger(controller, patient):
            return
        if proposing.proposes(controller) and (form := _remedy_for_a_friend(controller)):
            await form.ask()
            return
    if not controller.game.aid:
        raise Refused(_("Select a friend who has harm to treat."))
    await give_aid(controller)

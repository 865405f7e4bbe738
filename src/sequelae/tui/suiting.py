"""Tests of whether a command suits the selected character, for `Command.suits`."""

from collections.abc import Callable, Mapping

from sequelae.campaign import CharacterView, RequestView, needs_aid
from sequelae.campaign.actions import CharacterState
from sequelae.tui.controller import Controller
from sequelae.tui.page import Page

CharacterTest = Callable[[CharacterView], object]

STATES: Mapping[CharacterState, CharacterTest] = {
    "anyone": lambda character: True,
    "player-character": lambda character: not character.npc,
    "active": lambda character: character.active,
    "unconscious": lambda character: character.active and not character.able,
    "wounded": lambda character: character.able and character.wounds,
    "dead": lambda character: character.status == "dead",
}
"""The test for each state that a `PaletteEntry` can name."""


def controller_of(target: Controller | Page) -> Controller:
    return target if isinstance(target, Controller) else target.controller


def selected_who(test: CharacterTest) -> Callable[[Controller | Page], bool]:
    """Return a test that the selected character passes `test`, and that the user may act for them."""

    def suits(target: Controller | Page) -> bool:
        controller = controller_of(target)
        selected = controller.selected
        if selected is None or not test(selected):
            return False
        return controller.views.viewer.gm or selected in controller.own_characters()

    return suits


is_anyone = selected_who(STATES["anyone"])
is_active = selected_who(STATES["active"])


def is_patient(character: CharacterView) -> bool:
    """Return whether a character in play has anything left to heal."""
    return character.active and (character.is_hurt or any(wound.state != "healed" for wound in character.wounds))


def can_be_raised(character: CharacterView) -> bool:
    """Return whether a character is in play, with a track that is below its maximum."""
    return character.active and any(shown.value < shown.track.maximum for shown in character.tracks)


def _can_act(controller: Controller) -> bool:
    """Return whether the user has a character who can act."""
    characters = controller.table.characters if controller.views.viewer.gm else controller.own_characters()
    return any(character.able for character in characters)


def can_fight(target: Controller | Page) -> bool:
    """Return whether the selected character is standing, and the user has a character who can attack."""
    controller = controller_of(target)
    return bool(controller.selected and controller.selected.able) and _can_act(controller)


def can_treat(target: Controller | Page) -> bool:
    """Return whether the selected character needs first aid, or a later treatment that can be given now."""
    controller = controller_of(target)
    patient = controller.selected
    if patient is None or not patient.active:
        return False
    if needs_aid(patient):
        return _can_act(controller)
    if any(wound.complication and wound.state == "stable" for wound in patient.wounds):
        return True
    if patient.treatment_ends_in is not None or any(wound.state == "unstable" for wound in patient.wounds):
        return False
    return is_patient(patient) and patient.known == "all" and patient.side != "foe" and not controller.table.round


def can_release(target: Controller | Page) -> bool:
    """Return whether the selected character suffers an exposure that the user could end."""
    controller = controller_of(target)
    is_exposed = controller.selected is not None and any(harm.is_exposure for harm in controller.selected.ongoing)
    return is_exposed and (controller.views.viewer.gm or _can_act(controller))


def requests_due(controller: Controller) -> list[RequestView]:
    """Return the requests that wait for this user: those for a GM to accept, then those that await a die."""
    gm = controller.views.viewer.gm
    due = [request for request in controller.queue if gm and request.state == "waiting"]
    return due + [request for request in controller.queue if request.roll and (gm or request.roll.mine)]


def is_in_turn_order(target: Controller | Page) -> bool:
    """Return whether the selected character has a place in a fight's order of turns."""
    controller = controller_of(target)
    return bool(controller.table.round and controller.selected and controller.selected.able)

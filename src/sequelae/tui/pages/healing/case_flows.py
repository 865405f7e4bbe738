"""What the Healing page's commands do to one case. Each of them refuses a case that it does not suit."""

from collections.abc import Sequence

from sequelae.campaign import (
    CharacterView,
    Outcome,
    WoundView,
    complicated_wounds,
    require_treatable,
    wound_to_remedy,
)
from sequelae.campaign.actions import ClearSequela, DrawComplication, EndCondition, RedrawSequela, SetComplication
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.flows import hazards
from sequelae.tui.flows.aid import AidForm
from sequelae.tui.flows.history import correct_wound
from sequelae.tui.flows.remedy import RemedyForm
from sequelae.tui.flows.surgery import SurgeryForm
from sequelae.tui.flows.treating import is_operable, treat_selected
from sequelae.tui.pages.healing.cases import Case
from sequelae.tui.pages.healing.sequela_forms import reword_sequela
from sequelae.tui.pages.healing.wound_forms import ComplicationForm, describe_wound


def _wound(case: Case) -> WoundView:
    if case.wound is None:
        raise Refused(_("Put the cursor on a wound first."))
    return case.wound


def _open_wound(case: Case) -> WoundView:
    wound = _wound(case)
    if wound.state == "healed":
        raise Refused(_("Wound #{number} of {name} has healed.").format(number=wound.number, name=case.character.name))
    return wound


def _require_wound_or_sequela(case: Case) -> None:
    if not case.wound and not case.sequela:
        raise Refused(_("Put the cursor on a wound or a sequela first."))


async def treat(controller: Controller, case: Case) -> None:
    """Open the treatment that a case needs, or else whatever its character needs."""
    patient = case.character
    number = case.wound.number if case.wound else None
    is_urgent = any(wound.treatable and wound.state == "unstable" for wound in patient.wounds)
    is_safe = patient.active and patient.crisis_due_in is None and not is_urgent
    if case.kind == "crisis" or (case.wound and case.wound.state == "unstable"):
        if patient.crisis_due_in is None:
            require_treatable(controller.views, patient.id, number)
        await AidForm(controller, patient, number).ask()
    elif is_safe and case.wound in complicated_wounds(patient) and wound_to_remedy(controller.views, patient.id):
        await RemedyForm(controller, patient, number).ask()
    elif is_safe and case.wound and case.wound.treatable:
        await AidForm(controller, patient, number).ask()
    elif is_safe and case.sequela and is_operable(controller.game, case.sequela):
        await SurgeryForm(controller, patient, case.sequela).ask()
    else:
        await treat_selected(controller)


async def correct(controller: Controller, case: Case) -> None:
    await correct_wound(controller, case.character, _wound(case))


async def set_complication(controller: Controller, case: Case) -> None:
    await ComplicationForm(controller, case.character, _open_wound(case)).ask()


async def reword(controller: Controller, case: Case) -> None:
    _require_wound_or_sequela(case)
    if case.sequela:
        await reword_sequela(controller, case.character, case.sequela)
    else:
        await describe_wound(controller, case.character, _wound(case))


async def clear(controller: Controller, case: Case, exposed: Sequence[CharacterView]) -> None:
    """End a case's condition or exposure, or clear its sequela or complication.

    A card's foot offers this command for an exposure wherever the cursor is. So if the case has nothing to clear, one
    of the `exposed` characters is released instead.
    """
    character = case.character
    if case.condition:
        await controller.perform(EndCondition(character.id, case.condition.name))
    elif case.sequela:
        await controller.perform(ClearSequela(character.id, case.sequela.number))
    elif case.wound and case.wound.complication:
        await controller.perform(SetComplication(character.id, _open_wound(case).number))
    elif exposed:
        await hazards.release(controller, character if character in exposed else exposed[0])
    else:
        _require_wound_or_sequela(case)
        _open_wound(case)
        raise Refused(_("This wound has no complication."))


async def redraw(controller: Controller, case: Case) -> Outcome | None:
    """Roll again for a case's sequela or complication."""
    _require_wound_or_sequela(case)
    if case.sequela:
        return await controller.perform(RedrawSequela(case.character.id, case.sequela.number))
    return await controller.perform(DrawComplication(case.character.id, _open_wound(case).number))


async def operate(controller: Controller, case: Case) -> None:
    if case.sequela is None:
        raise Refused(_("Put the cursor on a sequela first."))
    await SurgeryForm(controller, case.character, case.sequela).ask()

"""Starting holds, ending exposures and spreading fires."""

from collections.abc import Collection

from sequelae.campaign import CharacterView, first_to_release
from sequelae.campaign.actions import Hold, Release, SpreadFire
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.danger import table_dangers
from sequelae.tui.flows import proposing
from sequelae.tui.flows.declared import declared_form
from sequelae.tui.widgets.pickers import Picker


def _suffering(controller: Controller, kinds: Collection[str], nobody: str) -> list[CharacterView]:
    """Return the selected character if they suffer one of these kinds of harm, or else everyone who does."""
    everyone = [
        character
        for character in controller.table.acting_order
        if any(harm.kind in kinds for harm in character.ongoing)
    ]
    if not everyone:
        raise Refused(nobody)
    return [character for character in everyone if character.id == controller.selected_id] or everyone


def release_target(controller: Controller) -> CharacterView | None:
    """Return the character whose exposure `release` would end."""
    return first_to_release(controller.table, controller.selected, table_dangers(controller))


async def release(controller: Controller, patient: CharacterView | None = None) -> None:
    patient = patient or release_target(controller)
    if patient is None:
        raise Refused(_("Nobody is burning, freezing or held."))
    choices = {(patient.id, harm.kind): [patient.name, harm.remedy] for harm in patient.ongoing if harm.is_exposure}
    chosen = next(iter(choices)) if len(choices) == 1 else await Picker(_("Release"), choices).ask()
    if chosen:
        await controller.perform(Release(*chosen))


async def break_free(controller: Controller) -> None:
    """Open the GM's form for a test to break a hold."""
    victim = _suffering(controller, controller.game.holds.types, _("Nobody is held."))[0]
    needed = {"skill": _("Name the attribute or skill to test.")}
    await declared_form(controller, Release, victim, _("Break free"), verb=_("Roll"), needed=needed).ask()


async def hold(controller: Controller) -> None:
    """Open the form for a hold by the player's character or, for the GM, by whoever acts now or is selected."""
    if proposing.proposes(controller):
        holder = proposing.own(controller)[0]
    else:
        holder = controller.table.actor or controller.subject()
    others = [
        character for character in controller.table.acting_order if character.active and character.id != holder.id
    ]
    if not others:
        raise Refused(_("There is nobody to hold."))
    target = min(others, key=lambda other: (other.id != controller.selected_id, other.npc == holder.npc))
    verb = proposing.verb(controller, _("Start"))
    await declared_form(controller, Hold, holder, _("Hold"), verb=verb, shown={"target": target.id}).ask()


async def spread(controller: Controller) -> None:
    fires = [key for key, lingering in controller.game.exposures.types.items() if lingering.spreads]
    character = _suffering(controller, fires, _("Nobody is burning."))[0]
    await declared_form(controller, SpreadFire, character, _("Spread fire"), verb=_("Spread fire")).ask()

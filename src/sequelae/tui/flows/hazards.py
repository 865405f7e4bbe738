"""Falls, exposures and effort."""

from collections.abc import Collection

from sequelae.campaign import CharacterView, first_to_release
from sequelae.campaign.actions import EXPOSURE_DAMAGE, METRES, Effort, Expose, Fall, Release, SpreadFire, exposure_field
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.controller import Controller, QuickForm
from sequelae.tui.danger import table_dangers
from sequelae.tui.flows.hit import location_control, places
from sequelae.tui.widgets.controls import ChoiceControl, FlagControl, TextControl, control
from sequelae.tui.widgets.dialogs import Picker
from sequelae.value import replace


def _title(what: str, character: CharacterView) -> str:
    return f"{what} · {character.name}"


async def fall(controller: Controller) -> None:
    character = controller.subject()
    await QuickForm(
        controller,
        _title(_("Fall"), character),
        [control(METRES), location_control(controller.game, character)],
        lambda form: Fall(character.id, form["metres"], form["location"]),
        verb=_("Fall"),
    ).ask()


async def expose(controller: Controller) -> None:
    character, actor = controller.subject(), controller.table.actor
    cause = actor.id if actor and actor.id != character.id else None
    controls = [
        control(exposure_field(controller.game)),
        control(replace(EXPOSURE_DAMAGE, label=controller.game.damage_label)),
        location_control(controller.game, character),
        FlagControl("fed", _("Fed fire")),
        TextControl("every", _("Every"), hint=_("a round; longer for cold")),
        ChoiceControl("by", _("Caused by"), controller.names(), cause, none=_("nobody")),
    ]
    await QuickForm(
        controller,
        _title(_("Exposure"), character),
        controls,
        lambda form: Expose(character.id, **{control.key: form[control.key] for control in controls}),
        verb=_("Start"),
        hint=_("It strikes at each interval until it is ended. Crushing, strangling and locks are blunt."),
    ).ask()


def _suffering(controller: Controller, kinds: Collection[str], nobody: str) -> list[CharacterView]:
    """The selected character if they suffer from one of these, or else everyone who does."""
    everyone = [c for c in controller.table.acting_order if any(harm.kind in kinds for harm in c.ongoing)]
    if not everyone:
        raise Refused(nobody)
    return [character for character in everyone if character.id == controller.selected_id] or everyone


def release_target(controller: Controller) -> CharacterView | None:
    """The character whose exposure `release` would end."""
    return first_to_release(controller.table, controller.selected, table_dangers(controller))


async def release(controller: Controller, patient: CharacterView | None = None) -> None:
    patient = patient or release_target(controller)
    if patient is None:
        raise Refused(_("Nobody is burning, freezing or held."))
    choices = {(patient.id, harm.kind): [patient.name, harm.remedy] for harm in patient.ongoing if harm.is_exposure}
    chosen = next(iter(choices)) if len(choices) == 1 else await Picker(_("Release"), choices).ask()
    if chosen:
        await controller.perform(Release(*chosen))


async def spread(controller: Controller) -> None:
    fires = [key for key, lingering in controller.game.exposure_types.items() if lingering.spreads]
    character = _suffering(controller, fires, _("Nobody is burning."))[0]
    burning = {harm.location for harm in character.ongoing if harm.kind in fires}
    spared = {key: label for key, label in places(character).items() if key not in burning}
    await QuickForm(
        controller,
        _title(_("Spread fire"), character),
        [ChoiceControl("location", _("Location"), spared)],
        lambda form: SpreadFire(character.id, form["location"]),
        verb=_("Spread fire"),
    ).ask()


async def effort(controller: Controller) -> None:
    await controller.perform(Effort(controller.subject().id))

"""Forms to amputate a limb, and to fit, repair or remove a prosthesis."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from textual.app import ComposeResult

from sequelae.campaign import CharacterView, SequelaView
from sequelae.campaign.actions import (
    Amputate,
    BreakProsthesis,
    FitProsthesis,
    Operate,
    RemoveProsthesis,
    RepairProsthesis,
)
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.body import LIMBS
from sequelae.rules.game_fields import protection_field
from sequelae.rules.wording.descriptions import effects_text, is_other_limb
from sequelae.rules.wording.phrases import joined, with_asides
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller
from sequelae.tui.flows.surgery import OperationForm
from sequelae.tui.page import Page
from sequelae.tui.widgets.controls import ChoiceControl, TextControl, control
from sequelae.tui.widgets.pickers import Picker
from sequelae.tui.widgets.styled_text import TextPart, lines
from sequelae.value import replace

_OWN_GRAVITY = N_("You set the gravity: the higher it is, the harder the operation and the longer the recovery.")


class ProsthesisForm(OperationForm):
    """A form for a prosthesis, which is grafted by an operation if `surgery` is true, or else simply fitted."""

    def __init__(self, controller: Controller, patient: CharacterView, sequela: SequelaView, *, surgery: bool) -> None:
        title = joined(_("Prosthesis"), patient.name, sequela.location_label)
        super().__init__(controller, patient, title, _("Operate") if surgery else _("Fit it"), rolled=surgery)
        game = controller.game
        self._sequela = sequela
        part: str | None = game.anatomy.part_of(sequela.location)
        if part in ("arm", "leg") and is_other_limb(game, sequela.location):
            part = None  # The models of arms and legs are made for people.
        self._models = {key: row for key, row in game.tables.catalogue.prostheses.items() if part in row.parts}

    def controls(self) -> ComposeResult:
        game = self.controller.game
        names = {key: str(row.name) for key, row in self._models.items()}
        yield ChoiceControl("model", _("Model"), names, next(iter(names), None), none=_("of your own"))
        label, protection, effects = self._figures(next(iter(names), None)).values()
        yield TextControl("label", _("Name"), label, _("required"))
        yield control(replace(protection_field(game), hint="/".join(map(_, game.armour.columns.values()))), protection)
        yield TextControl("effects", _("Effects"), effects, _("a name and a number, like Stealth -5"))
        yield from super().controls()

    def _figures(self, model: str | None) -> dict[str, object]:
        row = self._models.get(model or "")
        effects = effects_text(self.controller.game, row.effects) if row else ""
        return {"label": str(row.name) if row else "", "protection": row and row.protection, "effects": effects}

    def changed(self, key: str) -> None:
        if key == "model":
            for name, value in self._figures(self["model"]).items():
                self.control(name).set(value)

    def action(self) -> FitProsthesis | Operate:
        prosthesis = {key: self[key] for key in ("label", "protection", "effects")}
        if self.rolled:
            return Operate(self.patient.id, self._sequela.number, *self.surgeon(), prosthesis)
        return FitProsthesis(self.patient.id, self._sequela.number, prosthesis)

    def about(self) -> TextPart:
        suspended = _("While it is sound, it suspends: {effects}.").format(effects=self._sequela.effects_text)
        ours = _("The models are ours, not the game's.")
        ours += f" {_(_OWN_GRAVITY)}" if self.rolled else ""
        return lines(*([suspended] if self._sequela.effects else []), (ours, "aside"))


def _limbs(patient: CharacterView) -> dict[str, str]:
    """Return the labels of the limbs that a patient still has, by location."""
    lost = {sequela.location for sequela in patient.sequelae if sequela.takes_limb}
    return {
        key: _(place.label) for key, place in patient.body.locations.items() if place.part in LIMBS and key not in lost
    }


class AmputationForm(OperationForm):
    def __init__(self, controller: Controller, patient: CharacterView) -> None:
        rolled = bool(controller.game.surgery)
        super().__init__(controller, patient, joined(_("Amputation"), patient.name), _("Amputate"), rolled=rolled)

    def controls(self) -> ComposeResult:
        limbs = _limbs(self.patient)
        hurt = [wound for wound in self.patient.wounds if wound.state != "healed" and wound.location in limbs]
        worst = max(hurt, key=lambda wound: wound.urgency, default=None)
        yield ChoiceControl("location", _("Limb"), limbs, worst and worst.location)
        yield from super().controls()

    def action(self) -> Amputate:
        return Amputate(self.patient.id, self["location"], *self.surgeon())

    def about(self) -> TextPart:
        game = self.controller.game
        cost = effects_text(game, game.tables.effects.get(game.anatomy.amputated(self["location"]) or "", {}))
        words = _("The limb goes for good, and its wounds with it. The stump is a new wound to heal.")
        how = _(_OWN_GRAVITY) if self.rolled else _("There is no roll (house rule).")
        return lines(words, (cost, "bad"), (how, "aside"))


def _offers(
    controller: Controller, patient: CharacterView
) -> Iterator[tuple[str, str, Callable[[], Awaitable[object]]]]:
    """Yield (verb, subject, flow) for each thing that can be done to a patient's limbs, the likeliest first."""
    sequelae = (sequela for sequela in patient.sequelae if sequela.effects or sequela.prosthesis or sequela.takes_limb)
    for sequela in sorted(sequelae, key=lambda sequela: (bool(sequela.sound_prosthesis), not sequela.takes_limb)):
        fitted = sequela.prosthesis
        which = (patient.id, sequela.number)
        subject = with_asides((fitted or sequela).label, sequela.location_label)
        if fitted and fitted.broken:
            yield _("Repair"), subject, partial(controller.perform, RepairProsthesis(*which))
        fit = partial(_fit_prosthesis, controller, patient, sequela)
        if controller.game.surgery and patient.active:
            yield _("Graft a prosthesis, by surgery"), subject, partial(fit, surgery=True)
        yield _("Fit a prosthesis, with no roll"), subject, partial(fit, surgery=False)
        if fitted and not fitted.broken:
            yield _("Break"), subject, partial(controller.perform, BreakProsthesis(*which))
        if fitted:
            yield _("Remove"), subject, partial(controller.perform, RemoveProsthesis(*which))
    if patient.active and _limbs(patient):
        yield _("Amputate a limb"), "", lambda: AmputationForm(controller, patient).ask()


async def _fit_prosthesis(
    controller: Controller, patient: CharacterView, sequela: SequelaView, *, surgery: bool
) -> None:
    await ProsthesisForm(controller, patient, sequela, surgery=surgery).ask()


async def tend_limbs(controller: Controller) -> None:
    """List what can be done to the selected character's limbs, and do what the user picks."""
    patient = controller.subject()
    if not (offers := list(_offers(controller, patient))):
        raise Refused(_("{name} has no limb to amputate and nothing to replace.").format(name=patient.name))
    rows: dict[int, list[TextPart]] = {
        index: [verb, (subject, "dim")] for index, (verb, subject, _flow) in enumerate(offers)
    }
    if (chosen := await Picker(joined(_("Limbs and prostheses"), patient.name), rows).ask()) is not None:
        await offers[chosen][2]()


def _has_limbs_to_tend(page: Page) -> bool:
    patient = page.controller.selected
    return patient is not None and any(_offers(page.controller, patient))


def limbs_command(page_id: str) -> Command[Page]:
    about = N_("Fit, repair or remove a prosthesis, or amputate a limb")
    return Command(
        f"{page_id}.limbs",
        "",
        N_("Limbs"),
        about,
        lambda page: tend_limbs(page.controller),
        needs="anatomy",
        about="character",
        suits=_has_limbs_to_tend,
        words=N_("amputate, amputation, prosthesis, prosthetic, cut off, implant, arm, leg"),
    )

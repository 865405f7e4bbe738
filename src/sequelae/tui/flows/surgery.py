"""The forms of operations, which show their odds."""

from textual.app import ComposeResult

from sequelae.campaign import (
    CharacterView,
    Outcome,
    SequelaView,
    percent,
    risk_text,
    risk_tone,
    suggested_care,
    surgeons,
    surgery_odds,
)
from sequelae.campaign.actions import Amputate, Operate
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.danger import Mortality
from sequelae.rules.events.care import BecameStable
from sequelae.rules.fields import Values
from sequelae.rules.wording.descriptions import options_text
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.flows.aid import chance_line
from sequelae.tui.flows.care import CareForm
from sequelae.tui.widgets.controls import ChoiceControl, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.styled_text import TextPart, lines


def _surgery_preview(form: ActionForm, action: Amputate | Operate) -> TextPart:
    """Return an operation's odds in words. It raises `Refused` whenever the operation itself would."""
    odds = surgery_odds(form.controller.views, action)
    drawn = [form.with_sum(chance_line(odds.chance), odds.working)]
    if after := odds.after:
        assumed = _("If it succeeds, and care follows ({care}):").format(care=odds.care)
        drawn += [(assumed, "dim"), (f"  {after.fit_text}", after.tone)]
    if odds.botch:
        botch = _("{chance} risk of a botch, which leaves a wound that can kill.")
        drawn.append((botch.format(chance=percent(odds.botch)), "dim"))
    death = _("Risk of death in all, recovery included: {risk}.") if odds.death else _("No risk of death.")
    risk = risk_text(Mortality(death=odds.death, exact=False))
    return lines(*drawn, (death.format(risk=risk), risk_tone(odds.death)))


class OperationForm(ActionForm):
    """The base of forms that operate on a patient. If `rolled`, it asks for the surgeon and shows the odds."""

    WIDTH = 74
    HAS_ARITHMETIC = True

    def __init__(self, controller: Controller, patient: CharacterView, title: str, verb: str, *, rolled: bool) -> None:
        super().__init__(controller, title, verb)
        self.patient = patient
        self.rolled = rolled

    def controls(self) -> ComposeResult:
        if self.rolled:
            game = self.controller.game
            helpers = surgeons(game, self.controller.table, self.patient)
            suggested = self.suggested()
            fields = (control(item, suggested.get(item.key)) for item in game.surgery.fields)
            asked = [ChoiceControl("by", _("Doctor"), helpers.choices, helpers.best, none=_("someone else")), *fields]
            yield columns(asked[: (len(asked) + 1) // 2], asked[(len(asked) + 1) // 2 :])

    def suggested(self) -> Values:
        """Return the values with which the game's surgery fields start."""
        return {}

    def surgeon(self) -> tuple[int | None, dict[str, object]]:
        """Return the surgeon's id, and the values of the game's surgery fields."""
        return (self["by"], self.values(self.controller.game.surgery.fields)) if self.rolled else (None, {})

    async def ask(self) -> Outcome | None:
        """Show the form, then offer care to a patient who lacks it, because the odds shown count on care."""
        outcome = await super().ask()
        key = self.patient.id
        if outcome and any(isinstance(event, BecameStable) for event in outcome.events):
            patient = self.controller.table.character(key)
            if patient and suggested_care(self.controller.views, [key]):
                await CareForm(self.controller, patient).ask()
        return outcome

    def about(self) -> TextPart:
        """Return what the operation is for, to show above its odds."""
        raise NotImplementedError

    def preview(self) -> TextPart:
        about = self.about()
        action = self.action()
        if not (self.rolled and isinstance(action, Operate | Amputate)):
            return about
        try:
            return lines(about, _surgery_preview(self, action))
        except Refused as refusal:
            return lines(about, (str(refusal), "accent"))


class SurgeryForm(OperationForm):
    def __init__(self, controller: Controller, patient: CharacterView, sequela: SequelaView) -> None:
        title = joined(_("Surgery"), patient.name, sequela.label)
        super().__init__(controller, patient, title, _("Operate"), rolled=True)
        self._sequela = sequela

    def first_key(self) -> str:
        return self.controller.game.surgery.fields[0].key

    def suggested(self) -> Values:
        return self.controller.game.surgery.suggested(self._sequela.key, has_effects=bool(self._sequela.effects))

    def action(self) -> Operate:
        return Operate(self.patient.id, self._sequela.number, *self.surgeon())

    def about(self) -> TextPart:
        game = self.controller.game
        drawn: list[TextPart] = [(self._sequela.description, "aside"), (_(game.surgery.about), "dim")]
        if suggested := options_text(game.surgery.fields, self.suggested()):
            drawn.append((_("House suggestion for this sequela: {values}.").format(values=suggested), "aside"))
        return lines(*drawn)

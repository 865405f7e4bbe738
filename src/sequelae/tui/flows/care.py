"""The form that sets a care plan."""

from collections.abc import Iterator, Mapping, Sequence

from textual.app import ComposeResult

from sequelae.campaign import (
    CharacterView,
    Convalescence,
    Draft,
    convalescences,
    doctors,
    suggested_care,
)
from sequelae.campaign.actions import Action, Batch, SetCare, care_level_field
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.clock import format_due
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.flows import proposing
from sequelae.tui.flows.aid import wound_label
from sequelae.tui.widgets.controls import ChoiceControl, MultiControl, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.styled_text import TextPart, lines, text


class CareForm(ActionForm):
    """Sets the care plan of one or several patients, and previews their recovery."""

    def __init__(
        self, controller: Controller, patient: CharacterView, together: Sequence[int] = (), draft: Draft | None = None
    ) -> None:
        verb = proposing.verb(controller, _("Add to the plan") if draft else _("Save"))
        super().__init__(controller, _("Care plan"), verb, draft)
        self._proposes = proposing.proposes(controller)
        self._fields = proposing.settable(controller, SetCare, controller.game.care_fields)
        self._patient = patient
        self._together = together or [patient.id]
        self._shows_arithmetic = False

    def buttons(self) -> Mapping[str, str]:
        return {"enter": self._verb, "tab": _("Next field"), "=": _("Arithmetic"), "escape": _("Cancel")}

    def press(self, key: str) -> bool:
        if key == "=":
            self._shows_arithmetic = not self._shows_arithmetic
            self.refresh_preview()
        return key == "=" or super().press(key)

    def controls(self) -> ComposeResult:
        controller = self.controller
        game = self.controller.game
        patient = self._patient
        suggested = {} if self._draft or self._proposes else suggested_care(controller.views, [patient.id])
        care = suggested.get(patient.id, patient.care)
        patients = proposing.own_names(controller, able=False) if self._proposes else controller.names()
        left = [
            MultiControl("name", _("Patients"), patients, self._together),
            control(care_level_field(game), care.level),
        ]
        if game.care_skill:
            helpers = doctors(game, self.basis.table, self._patient)
            left.append(ChoiceControl("by", _("Doctor"), helpers.choices, helpers.best, none=_("someone else")))
        right = [control(item, care.options.get(item.key)) for item in self._fields]
        yield columns(*filter(None, [left, right]))

    def first_key(self) -> str:
        return "level"

    def _plan(self, patient: int) -> SetCare:
        options = self.values(self._fields)
        if self["level"] in self.controller.game.doctored_levels:
            return SetCare(patient, self["level"], self.get_id("by"), options)
        return SetCare(patient, self["level"], None, options | {"skill": None})

    def action(self) -> Action:
        if not self["name"]:
            raise Refused(_("Choose at least one patient."), field="name")
        plans = [self._plan(patient) for patient in self["name"]]
        return plans[0] if len(plans) == 1 else Batch(plans)

    def _consequences(self, patient: CharacterView, ahead: Convalescence) -> Iterator[TextPart]:
        yield text((patient.name, "strong"), "  ", (ahead.fit_text, "plain" if ahead.fit_at else "bad"))
        if ahead.risk_text:
            sign = "▲ " if ahead.tone == "grave" else ""
            yield f"  {sign}{ahead.risk_text}", ahead.tone
        for wound in patient.wounds:
            if (healing := ahead.wounds.get(wound.number)) and wound.next_in is not None:
                step = format_due(wound.next_step, wound.next_in) + healing.chance_text
                yield f"  {wound_label(wound)} · {step}", "dim"
                yield from ((f"    {line}", "aside") for line in healing.working if self._shows_arithmetic)
            elif wound.state == "unstable":
                yield f"  ▲ {wound_label(wound)} · {_('needs first aid, which care does not give')}", "grave"

    def preview(self) -> TextPart:
        controller = self.controller
        action = self.action()
        after = (
            controller.requests.preview(action).after if self._proposes else controller.campaign.preview(action).views
        )
        if after is None:
            return _("You will have a forecast once the GM has accepted."), "dim"
        ahead = convalescences(after, self["name"])
        patients = (patient for patient in after.table(healed=False).characters if patient.id in ahead)
        return lines(*(line for patient in patients for line in self._consequences(patient, ahead[patient.id])))


async def set_care(controller: Controller) -> None:
    own = proposing.own(controller, able=False) if proposing.proposes(controller) else []
    await CareForm(controller, own[0] if own else controller.subject()).ask()

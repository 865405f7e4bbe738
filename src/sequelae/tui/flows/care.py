"""The form that sets a care plan."""

from collections.abc import Iterator, Mapping, Sequence

from textual.app import ComposeResult

from sequelae.campaign import (
    CareDraft,
    CharacterView,
    Convalescence,
    RequestView,
    TableView,
    carried_supplies,
    convalescences,
    doctors,
    suggested_care,
)
from sequelae.campaign.actions import COST, SUPPLY, Action, Batch, SetCare, care_level_field
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.clock import format_due
from sequelae.rules.game import Game
from sequelae.rules.tables import Place
from sequelae.rules.wording.descriptions import item_text, money_text, purse_text
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.flows import proposing
from sequelae.tui.flows.aid import wound_label
from sequelae.tui.widgets.controls import ChoiceControl, Control, FlagControl, MultiControl, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.styled_text import TextPart, lines, text


def _place_label(game: Game, place: Place) -> str:
    """Return the name of a place of care, with the price of a day there if it has one."""
    price = _("{money} a day").format(money=money_text(game, place.cost)) if place.cost else ""
    return joined(str(place.name), price)


def _other_figures(patient: CharacterView, ahead: Convalescence) -> Iterator[TextPart]:
    """Yield the next step of each stable wound with its arithmetic, and why the patient may be fit on another day."""
    for wound in patient.wounds:
        if (healing := ahead.wounds.get(wound.number)) and wound.next_in is not None:
            step = format_due(wound.next_step, wound.next_in) + healing.chance_text
            yield f"  {wound_label(wound)} · {step}", "dim"
            yield from ((f"    {line}", "aside") for line in healing.working)
            if wound.complication and patient.care.treats:
                yield "    " + _("A remedy would shorten this, and the likely day allows for that."), "aside"
    if ahead.wounds and ahead.fit_at is not None:
        yield "  " + _("Fit: wounds healed, all points back and conditions over."), "aside"


class CareForm(ActionForm):
    """Sets the care plan of one or several patients, and previews their recovery."""

    HAS_ARITHMETIC = True

    def __init__(
        self,
        controller: Controller,
        patient: CharacterView,
        together: Sequence[int] = (),
        draft: CareDraft | None = None,
    ) -> None:
        verb = proposing.verb(controller, _("Add to the plan") if draft else _("Save"))
        super().__init__(controller, _("Care plan"), verb, draft)
        self._proposes = proposing.proposes(controller)
        self._fields = proposing.settable(controller, SetCare, controller.game.care.fields)
        self._patient = patient
        self._together = together or [patient.id]
        self._offers = draft.offers if draft else []
        self._named_supply = ""
        self._proposed_supply = ""

    def controls(self) -> ComposeResult:
        controller = self.controller
        game = controller.game
        patient = self._patient
        suggested = {} if self._draft or self._proposes else suggested_care(controller.views, [patient.id])
        care = suggested.get(patient.id, patient.care)
        patients = proposing.own_names(controller, able=False) if self._proposes else controller.names()
        left: list[Control] = [MultiControl("name", _("Patients"), patients, self._together)]
        if game.tables.places:
            places = {key: _place_label(game, place) for key, place in game.tables.places.items()}
            left.append(ChoiceControl("place", _("Place"), places, care.place, none=_("elsewhere")))
        left.append(control(care_level_field(game), care.level))
        right = [control(item, care.options.get(item.key)) for item in self._fields]
        below: list[Control] = []
        if game.care.skill:
            helpers = doctors(game, self.basis.table, patient)
            doctor = care.helper if care.has_doctor and not patient.care_warning else helpers.best
            other = _("someone else") if game.care.doctored_levels else _("none, or someone else")
            left.append(ChoiceControl("by", _("Doctor"), helpers.choices, doctor, none=other))
            self._named_supply = care.supply
            treats = care.treats or not patient.care.has_doctor
            below.append(FlagControl("treat", _("Remedies"), treats, meaning=_("the doctor treats complications")))
            supplies = self._supplies(self._together, doctor)
            below.append(ChoiceControl("using", _(SUPPLY.label), supplies, care.supply, none="-"))
        if not self._proposes:
            right.append(control(COST, care.cost or None))
        left.append(ChoiceControl("paid_by", _("Paid by"), patients, care.payer, none=_("the patient")))
        yield columns(*filter(None, [left, right]), below=below)

    def opened(self) -> None:
        super().opened()
        self._show_what_applies()

    def first_key(self) -> str:
        return "place" if self.controller.game.tables.places else "level"

    def number_key(self) -> str | None:
        """Send a number that is typed on a list to the doctor's skill, unless the list is the payer's."""
        if "skill" in self.initial and not self.control("paid_by").has_focus:
            return "skill"
        return COST.key

    async def amend(self, request: RequestView, values: Mapping[str, object]) -> None:
        self._proposed_supply = str(values.get("using") or "")
        await super().amend(request, values)

    def _supplies(self, patients: Sequence[int], doctor: int | None) -> dict[str, str]:
        """Return the items of the patients and the doctor, by name, and any other that the plan already names."""
        found = {name: name for name in (self._named_supply, self._proposed_supply) if name}
        holders = filter(None, map(self.basis.table.character, (*patients, doctor)))
        carried = carried_supplies(holders, self._named_supply)
        return found | {supply.name: item_text(supply.name, supply.count) for supply in carried}

    @property
    def _place(self) -> Place | None:
        key = self.get_choice("place") if "place" in self.initial else None
        return self.controller.game.tables.places.get(key or "")

    @property
    def _doctor(self) -> int | None:
        """The id of the doctor, if they have a sheet and the level of care allows one."""
        return self.get_id("by") if self.controller.game.care.allows_doctor(self["level"]) else None

    @property
    def _has_doctor(self) -> bool:
        if not self.controller.game.care.allows_doctor(self["level"]):
            return False
        has_skill = "skill" in self.initial and bool(self.get_text("skill").strip())
        return self._doctor is not None or has_skill or bool(self._place and "skill" in self._place.options)

    def _show_what_applies(self) -> None:
        """Show the tick for treating complications only when there is a doctor, and the supply only when it is on."""
        if "treat" in self.initial:
            self.control("treat").display = self._has_doctor
            self.control("using").display = self._has_doctor and self.get_flag("treat")

    def _take_place(self, place: Place | None) -> None:
        """Fill in all that a place sets. With no place, empty its options and its price."""
        options = place.options if place else {}
        for item in self._fields:
            self.control(item.key).set(options.get(item.key, item.default))
        if COST.key in self.initial:
            self.control(COST.key).set(place.cost if place and place.cost else None)
        if place:
            self.control("level").set(place.level)
        if "by" in self.initial:
            ally = doctors(self.controller.game, self.basis.table, self._patient).best
            self.control("by").set(None if "skill" in options else self.initial["by"] or ally)

    def changed(self, key: str) -> None:
        place = self._place
        if key == "place":
            self._take_place(place)
        elif key == "by" and place and "skill" in self.initial:
            self.control("skill").set(place.options.get("skill") if self.get_id("by") is None else None)
        if key in ("name", "place", "by") and "using" in self.initial:
            self.offer("using", self._supplies(self["name"], self.get_id("by")), self["using"])
        self._show_what_applies()

    def _plan(self, patient: int) -> SetCare:
        options = self.values(self._fields)
        if not self.controller.game.care.allows_doctor(self["level"]):
            options.pop("skill", None)
        treats = self._has_doctor and self.get_flag("treat")
        return SetCare(
            patient,
            self["level"],
            self._doctor,
            options,
            place=self["place"] if self._place else "",
            cost=None if self._proposes else self.get_text(COST.key).strip() or 0,
            paid_by=self.get_id("paid_by"),
            treat=treats,
            using=self["using"] or "" if treats else "",
        )

    def action(self) -> Action:
        if not self["name"]:
            raise Refused(_("Choose at least one patient."), field="name")
        plans = [self._plan(patient) for patient in self["name"]]
        return plans[0] if len(plans) == 1 else Batch(plans)

    def _bill(self, patient: CharacterView, ahead: Convalescence, table: TableView) -> Iterator[TextPart]:
        """Yield the price of a patient's care, then the payer's money, with a warning if the bill leads to debt."""
        game = self.controller.game
        price = _("{money} a day").format(money=money_text(game, patient.care.cost))
        bill = "" if ahead.bill is None else _("likely bill {money}").format(money=money_text(game, ahead.bill))
        yield f"  {joined(price, bill)}", "plain"
        payer = table.character(patient.care.payer) or patient
        purse = purse_text(game, payer.name, payer.money)
        if ahead.bill and ahead.bill > payer.money:
            debt = _("would owe {money}").format(money=money_text(game, ahead.bill - payer.money))
            yield f"  {joined(purse, debt)}", "bad"
        else:
            yield f"  {purse}", "dim"

    def _consequences(self, patient: CharacterView, ahead: Convalescence, table: TableView) -> Iterator[TextPart]:
        yield text((patient.name, "strong"), "  ", (ahead.fit_text, "plain" if ahead.fit_at else "bad"))
        if ahead.risk_text:
            sign = "▲ " if ahead.tone == "grave" else ""
            yield f"  {sign}{ahead.risk_text}", ahead.tone
        if any(offer.patient == patient.id for offer in self._offers):
            yield "  " + _("This counts the remedy that a player has offered."), "aside"
        if patient.care.cost:
            yield from self._bill(patient, ahead, table)
        for wound in patient.wounds:
            if wound.state == "unstable":
                yield f"  ▲ {wound_label(wound)} · {_('needs first aid, which care does not give')}", "grave"
        if self.shows_arithmetic:
            yield from _other_figures(patient, ahead)

    def preview(self) -> TextPart:
        controller = self.controller
        action = self.action()
        after = (
            controller.requests.preview(action).after if self._proposes else controller.campaign.preview(action).views
        )
        if after is None:
            return _("You will have a forecast once the GM has accepted."), "dim"
        ahead = convalescences(after, self["name"], self._offers)
        table = after.table(healed=False)
        patients = (patient for patient in table.characters if patient.id in ahead)
        return lines(*(line for patient in patients for line in self._consequences(patient, ahead[patient.id], table)))


def proposed_values(action: SetCare) -> dict[str, object]:
    """Return the form's values for a player's request, in the order in which they must be set."""
    values: dict[str, object] = {"place": action.place or None}
    if action.level:
        values["level"] = action.level
    values["by"] = action.by
    values |= action.options
    if action.cost is not None:
        values[COST.key] = action.cost
    return values | {"paid_by": action.paid_by, "treat": action.treat, "using": action.using or None}


async def set_care(controller: Controller) -> None:
    own = proposing.own(controller, able=False) if proposing.proposes(controller) else []
    await CareForm(controller, own[0] if own else controller.subject()).ask()

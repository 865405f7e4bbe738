"""First aid."""

from textual.app import ComposeResult

from sequelae.campaign import (
    CarriedKit,
    CharacterView,
    Draft,
    Helpers,
    WoundView,
    aid_odds,
    carried_kit,
    danger_of,
    first_aiders,
    first_to_treat,
    needs_aid,
    next_patient,
    percent,
    wounds_by_urgency,
)
from sequelae.campaign.actions import GiveAid, StopAid
from sequelae.errors import Refused
from sequelae.i18n import _, pgettext
from sequelae.rules.clock import format_due, format_duration
from sequelae.rules.vocabulary import wound_number
from sequelae.rules.wording.phrases import with_commas
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.danger import compute_in_background, danger_text, table_dangers
from sequelae.tui.flows import proposing
from sequelae.tui.widgets.controls import ChoiceControl, Control, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.styled_text import TextPart, lines


def wound_label(wound: WoundView) -> str:
    return f"{wound_number(wound.number)} {with_commas(wound.location_label or wound.description, wound.severity)}"


def chance_line(chance: float) -> TextPart:
    return _("{chance} to succeed").format(chance=percent(chance)), "strong"


def _may_need_aid(character: CharacterView) -> bool:
    """Return whether to offer this character as a patient.

    A player is offered every NPC, because players cannot know which NPCs need aid.
    """
    return character.active and not character.away if character.known == "words" else needs_aid(character)


class AidForm(ActionForm):
    """Gives first aid, and previews its chance and the patient's danger."""

    HAS_ARITHMETIC = True

    def __init__(
        self, controller: Controller, patient: CharacterView, wound: int | None = None, draft: Draft | None = None
    ) -> None:
        super().__init__(controller, pgettext("title", "First aid"), proposing.verb(controller, _("Treat")), draft)
        self._patient = patient
        self._wound = wound
        self._proposes = proposing.proposes(controller)
        self._fields = proposing.settable(controller, GiveAid, controller.game.aid.fields)
        self._own = proposing.own_names(controller) if self._proposes else {}
        self._kit: CarriedKit | None = None

    def _wounds(self, patient: CharacterView) -> dict[int | None, str]:
        if patient.crisis_due_in is not None:
            crisis = self.controller.game.crisis
            return {None: _(crisis.aid_target or crisis.state)}
        if patient.known == "words":
            return {None: _("the most urgent")}
        return {wound.number: wound_label(wound) for wound in wounds_by_urgency(patient)}

    def _helpers(self) -> Helpers:
        if self._proposes:
            return Helpers(self._own, next(iter(self._own)))
        danger = danger_of(self.basis.views, self._patient.id)
        return first_aiders(self.controller.game, self.basis.table, self._patient, danger)

    def _carried_kit(self, helper_id: int | None) -> CarriedKit | None:
        helper = None if helper_id is None else self.basis.table.character(helper_id)
        return carried_kit(self.controller.game, filter(None, [helper, self._patient]))

    def _kit_is_used(self) -> bool:
        """Return whether the form still holds the values that the carried kit filled in."""
        options = self._kit.options if self._kit else {}
        return bool(options) and all(str(self.values().get(key)) == str(value) for key, value in options.items())

    def _fill_in_kit(self) -> None:
        """Replace the values of the last kit with those of the present helper's or patient's. Typed values stay."""
        if self._kit and self._kit_is_used():
            for key in self._kit.options:
                self.control(key).set(None)
        self._kit = self._carried_kit(self.get_id("by"))
        for key, value in self._kit.options.items() if self._kit else ():
            if not self[key]:
                self.control(key).set(value)

    def controls(self) -> ComposeResult:
        controller = self.controller
        patient = self._patient
        table = self.basis.table
        patients = {character.id: character.name for character in table.acting_order if _may_need_aid(character)}
        helpers = self._helpers()
        other = None if self._proposes else _("someone else")
        self._kit = None if self._request else self._carried_kit(helpers.best)
        kept = {**controller.views.aid_place(), **(self._kit.options if self._kit else {})}
        left: list[Control] = [
            ChoiceControl("name", _("Patient"), patients, patient.id),
            ChoiceControl("wound", _("Wound"), self._wounds(patient), self._wound),
            ChoiceControl("by", _("Helper"), helpers.choices, helpers.best, none=other),
        ]
        yield columns(*filter(None, [left, [control(item, kept.get(item.key)) for item in self._fields]]))

    def first_key(self) -> str:
        return "name" if self._proposes else "by" if self.get_id("by") else "skill"

    def changed(self, key: str) -> None:
        if key == "name" and (patient := self.basis.table.character(self["name"])):
            self._patient = patient
            self.offer("wound", self._wounds(patient))
            helpers = self._helpers()
            self.offer("by", helpers.choices, helpers.best)
        if key in ("name", "by") and not self._request:
            self._fill_in_kit()

    def action(self) -> GiveAid:
        return GiveAid(self["name"], self.get_id("by"), self.values(self._fields), self.get_id("wound"))

    def preview(self) -> TextPart:
        wound = next((wound for wound in self._patient.wounds if wound.number == self.get_id("wound")), None)
        drawn: list[TextPart] = []
        if wound and wound.next_in is not None:
            drawn.append((f"{wound.description or wound.look} · {format_due(wound.next_step, wound.next_in)}", "dim"))
        if self._kit and self._kit_is_used():
            drawn.append(
                (_("With {item}, from {name}'s sheet.").format(item=self._kit.name, name=self._kit.holder), "dim")
            )
        if self._proposes:
            own = self.controller.requests.preview(self.action())
            if own.chance is None:
                return lines(*drawn, proposing.gms_chance())
            return lines(*drawn, self.with_sum(chance_line(own.chance), own.working))
        odds = aid_odds(self.basis.views, self.action())
        drawn.append(self.with_sum(chance_line(odds.chance), odds.working))
        drawn.append(_("Takes {time}.").format(time=format_duration(odds.seconds)) if odds.seconds else _("Instant."))
        drawn.append(danger_text(odds.danger, "\n"))
        place = {item.key: self[item.key] for item in self._fields if item.kind == "choice" and self[item.key]}
        if (best := danger_of(self.basis.views, self._patient.id, place=place)).busy_for:
            drawn.append((_("It may be better to wait. {chance}").format(chance=best.treated_text), "accent"))
        compute_in_background(self, [odds.danger, best], self.refresh_preview)
        if odds.danger.exposed:
            drawn.append((_("First aid does not end what is harming them: end that first."), "grave"))
        if odds.complication and self.shows_arithmetic:
            drawn.append((_("Risk of a complication once it is stable: {sum}").format(sum=odds.complication), "dim"))
        return lines(*drawn)


def aid_target(controller: Controller) -> CharacterView | None:
    """Return the patient on whom the aid form opens. For a player, the party comes before an NPC who looks hurt."""
    selected = controller.selected
    if not proposing.proposes(controller):
        return first_to_treat(controller.table, selected, table_dangers(controller))

    def urgency(character: CharacterView) -> tuple[int, ...]:
        gravest = max((wound.urgency for wound in character.wounds if wound.treatable), default=0)
        is_in_crisis = character.crisis_due_in is not None
        is_own = character.known == "all"
        return not character.npc, is_in_crisis, character is selected, is_own, gravest, not character.able

    likely = [other for other in controller.table.acting_order if _may_need_aid(other) and other.tone != "good"]
    return max(likely, key=urgency, default=None)


async def give_aid(controller: Controller) -> None:
    controller.require_someone()
    patient = aid_target(controller)
    if patient is None and proposing.proposes(controller):
        raise Refused(_("Nobody needs first aid."))
    await AidForm(controller, patient or next_patient(controller.views, controller.selected)).ask()


async def stop_aid(controller: Controller) -> None:
    selected = controller.subject()
    await controller.perform(StopAid(selected.treating or selected.id))

"""What a player proposes. Their forms have only their fields, and preview only their own chance."""

from collections.abc import Sequence
from typing import Any

from textual.app import ComposeResult

from sequelae.campaign import CharacterView, needs_aid, player_fields
from sequelae.campaign.actions import NOTES, Attack, GiveAid, NextTurn, SetCare, care_level_field
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.fields import DESCRIPTION, NAME, Field
from sequelae.rules.game_fields import location_field
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.flows.aid import wound_label
from sequelae.tui.flows.roster import CharacterForm
from sequelae.tui.widgets.controls import ChoiceControl, Control, MultiControl, TextControl, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.ink import Part, text


def _own(controller: Controller, *, able: bool = True) -> list[CharacterView]:
    """The one whose turn it is comes first, then the selected one."""
    own = [one for one in controller.own_characters() if one.active]
    if not own:
        raise Refused(_("You have no character in play."))
    if able and not any(one.able for one in own):
        raise Refused(_("{name} is in no state to do that.").format(name=own[0].name))
    actor = controller.table.actor
    own = [one for one in own if one.able or not able]
    return sorted(own, key=lambda one: (one is not actor, one.id != controller.selected_id))


def _names(characters: Sequence[CharacterView]) -> dict[int, str]:
    return {character.id: character.name for character in characters}


class ProposalForm(ActionForm):
    def __init__(self, controller: Controller, title: str, kind: str, own: list[CharacterView]) -> None:
        super().__init__(controller, title, _("Propose"))
        self._own, self._fields = own, player_fields(controller.game, kind)

    def own_control(self, key: str, label: str) -> Control:
        chosen = ChoiceControl(key, label, _names(self._own), self._own[0].id)
        chosen.display = len(self._own) > 1
        return chosen

    def preview(self) -> Part:
        chance = self.controller.requests.chance(self.action())
        return text((_("Your chance"), "accent"), f"  {chance}") if chance else ""


class AttackProposal(ProposalForm):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("Attack"), "attack", _own(controller))
        self._table = controller.table

    def _weapons(self, attacker: int) -> dict[int, Any]:
        return {weapon.id: weapon for one in self._own if one.id == attacker for weapon in one.weapons}

    def _in_use(self, attacker: int, weapon: int | None) -> dict[str, Field]:
        combat, held = self.controller.game.combat, self._weapons(attacker).get(weapon or 0)
        assert combat is not None
        always = [item for item in self._fields if item not in combat.fields]
        return {item.key: item for item in (*combat.fields_for(held.options if held else {}), *always)}

    def controls(self) -> ComposeResult:
        attacker, selected = self._own[0], self.controller.selected
        others = [one for one in self._table.acting_order if one.active and not one.away and one is not attacker]
        # A key too many must never turn on a friend.
        likely = sorted((one for one in others if one.npc), key=lambda one: (one is not selected, not one.able))[:1]
        weapons = {key: weapon.name for key, weapon in self._weapons(attacker.id).items()}
        in_use = self._in_use(attacker.id, next(iter(weapons), None))
        options = [control(in_use.get(item.key, item)) for item in self._fields]
        for one in options:
            one.display = one.key in in_use
        left = [
            MultiControl("targets", _("Targets"), _names(others), [one.id for one in likely]),
            self.own_control("attacker", _("Attacker")),
            ChoiceControl("weapon", _("Weapon"), weapons, next(iter(weapons), None)),
            control(location_field(self.controller.game, likely[0].body if likely else None)),
        ]
        yield columns(*filter(None, [left, options]))
        yield control(DESCRIPTION)

    def changed(self, key: str) -> None:
        if key == "attacker":
            self.control("weapon").offer({key: one.name for key, one in self._weapons(self["attacker"]).items()})
        if key == "targets" and (target := self._table.character(next(iter(self["targets"]), None))):
            places = {place: _(location.label) for place, location in target.body.locations.items()}
            self.control("location").offer(places, self["location"])
        in_use = self._in_use(self["attacker"], self["weapon"])
        for item in self._fields if key in ("attacker", "weapon") else ():
            one = self.control(item.key)
            one.display = item.key in in_use
            if one.display and item.choices:
                one.offer({choice: _(words) for choice, words in in_use[item.key].choices.items()}, one.value)

    def action(self) -> Attack:
        options = self.values(self._in_use(self["attacker"], self["weapon"]).values())
        return Attack(self["targets"], options, self["attacker"], self["weapon"], self["location"], self["description"])


class AidProposal(ProposalForm):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("First aid"), "aid", _own(controller))
        here = [one for one in controller.table.acting_order if one.active and not one.away]
        # Whether an NPC needs it is not the players' to know.
        patients = sorted((one for one in here if one.npc or needs_aid(one)), key=lambda one: (one.npc, one.able))
        self._patients = {one.id: one for one in patients}
        if not patients:
            raise Refused(_("Nobody needs first aid."))

    def _wounds(self, patient: int) -> dict[int, str]:
        return {one.number: wound_label(one) for one in self._patients[patient].wounds if one.state == "unstable"}

    def controls(self) -> ComposeResult:
        selected = self.controller.selected
        first = selected.id if selected and needs_aid(selected) else next(iter(self._patients))
        left = [
            ChoiceControl("name", _("Patient"), _names(list(self._patients.values())), first),
            ChoiceControl("wound", _("Wound"), self._wounds(first), none=_("the gravest")),
            self.own_control("by", _("Helper")),
        ]
        yield columns(*filter(None, [left, [control(item) for item in self._fields]]))

    def changed(self, key: str) -> None:
        if key == "name":
            self.control("wound").offer(self._wounds(self["name"]))

    def action(self) -> GiveAid:
        return GiveAid(self["name"], self["by"], self.values(self._fields), self["wound"])


class CareProposal(ProposalForm):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("Care plan"), "care", _own(controller, able=False))

    def controls(self) -> ComposeResult:
        game, care = self.controller.game, self._own[0].care
        left = [control(care_level_field(game), care.level), self.own_control("name", _("Patient"))]
        if game.care_skill:
            left.append(ChoiceControl("by", _("Doctor"), self.controller.names(), care.helper, none=_("nobody")))
        yield columns(*filter(None, [left, [control(item, care.options.get(item.key)) for item in self._fields]]))

    def action(self) -> SetCare:
        doctor = self.values().get("by") if self["level"] in self.controller.game.doctored_levels else None
        return SetCare(self["name"], self["level"], doctor, self.values(self._fields))


class SheetProposal(CharacterForm):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.heading, self._verb = _("Your character"), _("Propose")

    def controls(self) -> ComposeResult:
        numbers = [control(item) for item in self.controller.game.sheet_fields]
        half = -(-len(numbers) // 2)
        yield control(NAME)
        yield columns(*filter(None, [numbers[:half], numbers[half:]]))
        yield TextControl("skills", _("Skills"), hint=_("a name and a number, with commas between"))
        yield control(NOTES)


async def attack(controller: Controller) -> None:
    await AttackProposal(controller).ask()


async def give_aid(controller: Controller) -> None:
    await AidProposal(controller).ask()


async def set_care(controller: Controller) -> None:
    await CareProposal(controller).ask()


async def end_turn(controller: Controller) -> None:
    await controller.perform(NextTurn())


async def fill_in_sheet(controller: Controller) -> None:
    if any(character.active for character in controller.own_characters()):
        raise Refused(_("You already have a character."))
    await SheetProposal(controller).ask()

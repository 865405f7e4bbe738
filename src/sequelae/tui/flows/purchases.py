"""The forms in which a character gets gear or improves, for a price. A player's form goes to the GM as a request."""

from collections.abc import Mapping
from typing import ClassVar

from textual.app import ComposeResult

from sequelae.campaign import CharacterView
from sequelae.campaign.actions import (
    ITEM,
    ITEM_NOTE,
    NEW_COUNT,
    PRICE,
    XP_PRICE,
    Action,
    AddArmour,
    AddItem,
    AddWeapon,
    EditCharacter,
    starter_armour,
    starter_weapons,
)
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.fields import NAME, Field
from sequelae.rules.game_fields import protection_field
from sequelae.rules.wording.descriptions import money_text, xp_text
from sequelae.rules.wording.phrases import column_label
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.flows import proposing
from sequelae.tui.flows.weapon_figures import WeaponFigures
from sequelae.tui.widgets.controls import ChoiceControl, Control, MultiControl, TextControl, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.pickers import Picker
from sequelae.tui.widgets.styled_text import TextPart
from sequelae.value import replace

_STARTER = "starter"
"""The key of the list that fills a form in from the starter set."""


class PricedForm(ActionForm):
    """A form that changes one sheet for a price, and shows the difference that it would make."""

    WIDTH = 70
    TITLE: ClassVar[str]

    def __init__(self, controller: Controller, character: CharacterView) -> None:
        super().__init__(controller, f"{_(self.TITLE)} · {character.name}", proposing.verb(controller, _("Save")))
        self.character = character

    def price_control(self, field: Field, stock: str) -> Control:
        return TextControl(field.key, _(field.label), hint=_("none; they have {amount}").format(amount=stock))

    def money_control(self) -> Control:
        return self.price_control(PRICE, money_text(self.controller.game, self.character.money))

    def preview(self) -> TextPart:
        try:
            return self.controller.requests.difference(self.action(), self.character.id)
        except Refused:
            return ""  # The form is not filled in yet. Submitting it says what is wrong.


class ItemPurchaseForm(PricedForm):
    TITLE = N_("Item")

    def controls(self) -> ComposeResult:
        yield control(ITEM)
        yield control(NEW_COUNT, 1)
        yield self.money_control()
        yield control(ITEM_NOTE)

    def action(self) -> Action:
        return AddItem(self.character.id, self[ITEM.key], self["count"], self["note"], price=self["price"])


class _GearPurchaseForm(PricedForm):
    """A form for a weapon or a piece of armour, whose figures are typed or come from the starter set."""

    def starters(self) -> Mapping[str, Mapping[str, object]]:
        """Return the values of the controls for each entry of the starter set, by its key."""
        raise NotImplementedError

    def figure_controls(self) -> ComposeResult:
        raise NotImplementedError

    def controls(self) -> ComposeResult:
        names = {key: str(values[NAME.key]) for key, values in self.starters().items()}
        if names and not self._request:
            yield ChoiceControl(_STARTER, _("Starter set"), names, none=_("own figures"))
        yield control(NAME)
        yield self.money_control()
        yield from self.figure_controls()

    def changed(self, key: str) -> None:
        chosen = self.get_choice(key) if key == _STARTER else None
        if chosen is None:
            return
        values = self.starters()[chosen]
        for other, blank in self.initial.items():
            if other not in (_STARTER, PRICE.key):
                self.control(other).set(values.get(other, blank))


def _armour_values(name: str, covers: object, protection: object, against: object) -> dict[str, object]:
    """Return the values of the controls of `ArmourPurchaseForm`."""
    numbers = "/".join(map(str, protection)) if isinstance(protection, list | tuple) else protection
    extras = against if isinstance(against, Mapping) else {}
    return {NAME.key: name, "covers": covers, "protection": numbers, **extras}


class ArmourPurchaseForm(_GearPurchaseForm):
    TITLE = N_("Armour")

    def starters(self) -> Mapping[str, Mapping[str, object]]:
        game = self.controller.game
        found = {}
        for key, piece in starter_armour(game).items():
            if covers := self.character.body.fitted(piece.covers, game.anatomy.bodies.values()):
                found[key] = _armour_values(piece.name, covers, piece.protection, piece.against)
        return found

    def figure_controls(self) -> ComposeResult:
        game = self.controller.game
        places = {key: game.anatomy.label(key) for key in self.character.body.locations}
        yield MultiControl("covers", _("Covers"), places)
        order = "/".join(column_label(key, game) for key in game.armour.columns)
        yield control(replace(protection_field(game), hint=order))
        if game.armour.extras:
            yield columns(*([TextControl(key, column_label(key, game), hint="0")] for key in game.armour.extras))

    def action(self) -> Action:
        against = {key: self[key] for key in self.controller.game.armour.extras}
        name = self[NAME.key]
        return AddArmour(self.character.id, name, self["covers"], self["protection"], against, price=self["price"])


class WeaponPurchaseForm(_GearPurchaseForm):
    TITLE = N_("Weapon")

    def starters(self) -> Mapping[str, Mapping[str, object]]:
        weapons = starter_weapons(self.controller.game)
        figures = {held.id: held.options for held in self.controller.views.catalogue(self.character.id).weapons}
        return {key: {NAME.key: weapon.name, **figures[weapon.id]} for key, weapon in weapons.items()}

    def figure_controls(self) -> ComposeResult:
        return [control(field) for field in self.controller.game.harm.weapon_fields]

    def _figures(self) -> WeaponFigures:
        game = self.controller.game
        return WeaponFigures(game, game.harm.weapon_fields, self._proposed)

    def refresh_preview(self) -> None:
        figures = self._figures()
        self.show_only(figures.in_use(self.values()), figures.fields)
        super().refresh_preview()

    def action(self) -> Action:
        options = self._figures().sent(self.values())
        return AddWeapon(self.character.id, self[NAME.key], options, price=self["price"])


class ImprovementForm(PricedForm):
    """A form that raises one attribute or skill, or adds a skill."""

    TITLE = N_("Improvement")

    def controls(self) -> ComposeResult:
        stats = (*self.character.attributes, *self.character.skills)
        known = {stat.key: f"{stat.label} {'-' if stat.written is None else stat.written}" for stat in stats}
        yield ChoiceControl("known", _("Improve"), known)
        yield TextControl("value", _("New value"))
        yield self.price_control(XP_PRICE, xp_text(self.character.xp))
        yield TextControl("new", _("Or learn"), hint=_("the name of a new skill"))

    def action(self) -> Action:
        key = self.get_text("new").strip() or self.get_choice("known")
        if not key:
            raise Refused(_("Say which skill they learn."), field="new")
        if not self.get_text("value").strip():
            raise Refused(_("Give the new value."), field="value")
        return EditCharacter(self.character.id, {key: self["value"]}, self["price"])


class _ProposedImprovementForm(PricedForm):
    """The GM's form for an improvement that a player has proposed, which has a control for each of its values."""

    TITLE = N_("Improvement")

    def __init__(self, controller: Controller, character: CharacterView, proposed: EditCharacter) -> None:
        super().__init__(controller, character)
        self._values = proposed.values

    def controls(self) -> ComposeResult:
        for key, value in self._values.items():
            yield TextControl(f"value {key}", self.controller.game.sheet.label(key), value)
        yield self.price_control(XP_PRICE, xp_text(self.character.xp))

    def action(self) -> Action:
        values = {key: self[f"value {key}"] for key in self._values}
        return EditCharacter(self.character.id, values, self["price"])


def form_for_purchase(
    controller: Controller, action: AddItem | AddArmour | AddWeapon | EditCharacter, character: CharacterView
) -> tuple[ActionForm, dict[str, object]]:
    """Return the form in which the GM amends a proposed purchase or improvement, and the values of its controls."""
    price: dict[str, object] = {PRICE.key: action.price}
    match action:
        case AddItem():
            values = {ITEM.key: action.item, "count": action.count, "note": action.note}
            return ItemPurchaseForm(controller, character), price | values
        case AddArmour():
            figures = _armour_values(action.name, action.covers, action.protection, action.against)
            return ArmourPurchaseForm(controller, character), price | figures
        case AddWeapon():
            return WeaponPurchaseForm(controller, character), price | {NAME.key: action.name, **action.options}
        case EditCharacter():
            return _ProposedImprovementForm(controller, character, action), price


def _customer(controller: Controller) -> CharacterView:
    return proposing.own(controller, able=False)[0] if proposing.proposes(controller) else controller.subject()


async def buy(controller: Controller) -> None:
    """Ask whether it is an item, a weapon or armour, and open the form for it."""
    character = _customer(controller)
    forms: list[type[PricedForm]] = [ItemPurchaseForm, WeaponPurchaseForm]
    if controller.game.armour:
        forms.append(ArmourPurchaseForm)
    rows: dict[int, list[TextPart]] = {number: [_(form.TITLE)] for number, form in enumerate(forms)}
    chosen = await Picker(f"{_('Buy or ask for gear')} · {character.name}", rows).ask()
    if chosen is not None:
        await forms[chosen](controller, character).ask()


async def improve(controller: Controller) -> None:
    await ImprovementForm(controller, _customer(controller)).ask()

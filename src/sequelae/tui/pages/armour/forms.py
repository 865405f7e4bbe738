"""The forms for a piece of armour and for a weapon. A form without an owner edits the catalogue."""

from typing import ClassVar

from msgspec.structs import asdict
from textual.app import ComposeResult

from sequelae.campaign import CharacterView, PieceView, WeaponView
from sequelae.campaign.actions import AddArmour, AddWeapon, EditArmour, EditWeapon
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.fields import NAME, USES, is_given, parse_values
from sequelae.rules.game_fields import (
    protection_field,
)
from sequelae.rules.options import WeaponOptions
from sequelae.rules.wording.phrases import column_label
from sequelae.text import fold
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.flows.weapon_figures import WeaponFigures
from sequelae.tui.pages.armour.totals import totals_table
from sequelae.tui.widgets.controls import ChoiceControl, MultiControl, TextControl, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.styled_text import TextPart, lines
from sequelae.value import replace


class GearForm(ActionForm):
    """A form that adds or edits an item. Editing a built-in item adds a modified copy and leaves the original."""

    TITLES: ClassVar[tuple[str, str]]
    """The form's title for a new item, then for an edited one."""

    def __init__(
        self, controller: Controller, owner: CharacterView | None, item: PieceView | WeaponView | None = None
    ) -> None:
        self._edited = item if item and not item.origin else None
        title = _(self.TITLES[self._edited is not None])
        super().__init__(controller, f"{title} · {owner.name if owner else _('Catalogue')}")
        self._owner = owner
        self._owner_id = owner.id if owner else None
        self._item = item
        self._shown: dict[str, object] = asdict(item) if item else {}
        """The item's values when the form opened. They are used to detect an edit made from another terminal."""
        if isinstance(item, WeaponView):
            self._shown.update(item.options)


class ArmourForm(GearForm):
    TITLES = N_("New armour"), N_("Edit armour")

    def controls(self) -> ComposeResult:
        game = self.controller.game
        shown = self._shown
        piece = self._item if isinstance(self._item, PieceView) else None
        yield control(NAME, shown.get("name"))
        places = {
            key: game.anatomy.label(key)
            for key in (self._owner.body.locations if self._owner else game.anatomy.locations)
        }
        usual = () if game.armour.protects_locations else tuple(places)
        covers = MultiControl("covers", _("Covers"), places, piece.covers if piece else usual)
        covers.display = game.armour.protects_locations
        yield covers
        order = "/".join(column_label(key, game) for key in game.armour.columns)
        yield control(replace(protection_field(game), hint=order), shown.get("protection"))
        if game.armour.extras:
            against = piece.against if piece else {}
            extras = [TextControl(key, column_label(key, game), against.get(key), "0") for key in game.armour.extras]
            yield columns(*([extra] for extra in extras))

    def action(self) -> AddArmour | EditArmour:
        against = {key: self[key] for key in self.controller.game.armour.extras}
        if not self._edited:
            return AddArmour(self._owner_id, self["name"], self["covers"], self["protection"], against)
        edits = self.edits()
        values = {key: value for key, value in edits.items() if key not in against}
        values |= {"against": against} if edits.keys() & against.keys() else {}
        return EditArmour(self._owner_id, self._edited.id, values, expected={key: self._shown[key] for key in values})

    def preview(self) -> TextPart:
        owner = self.controller.table.character(self._owner_id)
        if owner is None:
            return ""
        totals = owner.totals
        note = _("Totals once it is saved.")
        if self._edited and not self._shown["worn"]:
            note = _("It is not worn, so the totals stay as they are.")
        elif self["covers"] and self["protection"].strip() and self.edits():
            action = self.action()
            try:
                # The totals need no name, so they do not wait for one.
                outcome = self.controller.campaign.preview(
                    replace(action, name="-") if isinstance(action, AddArmour) else action
                )
                totals = (outcome.table.character(owner.id) or owner).totals
            except Refused as refusal:
                note = str(refusal)
        table = totals_table(self.controller.game, totals, self.WIDTH - 5, before=owner.totals, lit=self["covers"])
        return lines(table, (note, "aside"))


class WeaponForm(GearForm):
    TITLES = N_("New weapon"), N_("Edit weapon")
    WIDTH = 64

    def controls(self) -> ComposeResult:
        for item in (NAME, *self.controller.game.harm.weapon_fields):
            shown = self._shown.get(item.key)
            if item is USES and self._owner:
                skills = {stat.key: stat.label for stat in self._owner.skills if stat.testable}
                if isinstance(shown, str) and shown:
                    skills.setdefault(shown, shown)
                yield ChoiceControl(item.key, _(item.label), skills, shown, none=_(item.hint))
            else:
                yield control(item, shown)

    def _figures(self) -> WeaponFigures:
        game = self.controller.game
        return WeaponFigures(game, game.harm.weapon_fields, self._shown)

    def refresh_preview(self) -> None:
        figures = self._figures()
        self.show_only(figures.in_use(self.values()), figures.fields)
        super().refresh_preview()

    def action(self) -> AddWeapon | EditWeapon:
        figures = self._figures()
        values = {NAME.key: self[NAME.key], **figures.sent(self.values())}
        if not self._edited:
            return AddWeapon(self._owner_id, self[NAME.key], figures.sent(values))
        edits = {
            key: value
            for key, value in values.items()
            if value != self.initial[key] and (is_given(value) or is_given(self.initial[key]))
        }
        return EditWeapon(
            self._owner_id,
            self._edited.id,
            edits,
            expected={key: self._shown.get(key, False if edits[key] is True else None) for key in edits},
        )

    def preview(self) -> TextPart:
        game = self.controller.game
        values = parse_values(game.harm.weapon_fields, self._figures().sent(self.values()))
        summary = game.harm.explain_weapon(values)
        ammunition = WeaponOptions.of(values).ammo
        if not (ammunition and self._owner):
            return summary
        stock = next((item.count for item in self._owner.items if fold(item.name) == fold(ammunition)), 0)
        message = _("{name} has {stock} of “{item}”.").format(name=self._owner.name, stock=stock, item=ammunition)
        return lines(summary, (message, "dim" if stock else "bad"))


def gear_form(controller: Controller, owner: CharacterView | None, item: PieceView | WeaponView) -> ActionForm:
    """Return the form that edits this item."""
    return ArmourForm(controller, owner, item) if isinstance(item, PieceView) else WeaponForm(controller, owner, item)

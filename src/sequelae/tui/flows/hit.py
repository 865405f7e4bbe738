"""The form of a hit that has landed. The form of a whole attack extends it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from textwrap import fill

from textual.app import ComposeResult

from sequelae.campaign import CharacterView, Habits, Outcome, WeaponView, hit_odds, hit_text, options_text
from sequelae.campaign.actions import Hit, Reveal
from sequelae.errors import Refused
from sequelae.i18n import _, pgettext
from sequelae.rules.fields import AMMO, DESCRIPTION, Field, RawValues, parse_values
from sequelae.rules.game import Game
from sequelae.rules.game_fields import location_field
from sequelae.rules.odds import HitOdds
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.flows.loss import LossForm
from sequelae.tui.flows.weapon_figures import WeaponFigures
from sequelae.tui.widgets.controls import ChoiceControl, Control, MultiControl, control
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.fold import Fold
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.styled_text import TextPart, lines, text
from sequelae.tui.widgets.theme import StyleName
from sequelae.value import replace


def odds_style(odds: HitOdds | None) -> StyleName:
    """Return the warning style if the hit can be critical or fatal."""
    return "bad" if odds and (odds.critical or odds.death) else "plain"


def places(target: CharacterView) -> dict[str, str]:
    """Return the labels of the target's locations that can be aimed at, by key."""
    return {key: _(place.label) for key, place in target.body.locations.items() if key not in target.missing_limbs}


def location_control(game: Game, target: CharacterView | None) -> Control:
    """Return a list of locations that leaves out the target's missing limbs."""
    place = location_field(game, None)
    return control(replace(place, choices=places(target)) if target else place)


class HitForm(ActionForm):
    """Resolves a hit. The acting character and their last weapon are preselected, so Enter alone often suffices."""

    ROLLS_TO_HIT = False
    HAS_ARITHMETIC = True

    def __init__(self, controller: Controller, title: str = "", verb: str = "") -> None:
        super().__init__(controller, title or _("Hit"), verb or pgettext("verb", "Hit"))
        self._table = controller.table
        self._game = controller.game  # The choices stay those that it opened with.
        self._gm = gm = controller.views.viewer.gm
        recent = controller.recent_hits() if gm else []
        self._habits = Habits(self._game, self._table, recent, self._catalogue_for if gm else None)
        self._weapon_fields = self.weapon_fields() if gm else ()
        """The weapon's fields that can be edited. A player has none, and uses the weapon as it is on their sheet."""
        self._chosen_weapon_values: RawValues = {}
        """The values that the chosen weapon put in the controls, before any edit."""

    def _catalogue_for(self, attacker: int | None) -> list[WeaponView]:
        controller = self.controller
        return controller.cached(("catalogue", attacker), lambda: controller.views.catalogue(attacker)).weapons

    def attackers(self) -> dict[int, str]:
        return self.controller.names(lambda character: character.able)

    def first_attacker(self) -> int | None:
        if self._table.actor:
            return self._table.actor.id
        if self._game.harm.is_named:
            return None  # Such harm often comes from nobody, and the form starts past this control.
        last = self._habits.attacker_of(self._habits.recent[0]) if self._habits.recent else None
        return None if last == self.controller.selected_id else last

    def first_targets(self, attacker: int | None) -> list[int]:
        """Return the selected character, or else the attacker's likely target.

        For a player, a selected player character does not count, so that a stray key never attacks a friend.
        """
        selected = self.controller.selected
        if selected and selected.active and selected.id != attacker and (self._gm or selected.npc):
            return [selected.id]
        likely = self._habits.target(attacker)
        return [] if likely is None else [likely]

    def weapon_fields(self) -> Sequence[Field]:
        """Return the weapon's fields that bear on this action. A hit uses no ammunition."""
        return [item for item in self._game.harm.weapon_fields if item is not AMMO]

    def blow_fields(self) -> Sequence[Field]:
        """Return the fields that the form asks for, apart from the weapon's."""
        return self._game.harm.attack_fields

    def fields_in_use(self, weapon: RawValues) -> Sequence[Field]:
        """Return the `blow_fields` that apply to this weapon."""
        return self._game.harm.applicable(self.blow_fields(), weapon, rolled=self.ROLLS_TO_HIT)

    def _figures(self) -> WeaponFigures:
        return WeaponFigures(self._game, self._weapon_fields, self._chosen_weapon_values, self.ROLLS_TO_HIT)

    def blow_controls(self, seen: list[Control], target: CharacterView | None) -> list[Control]:
        """Return the form's second column, given the controls of the blow's fields that are not folded away."""
        return [*seen, location_control(self._game, target)]

    def offer_locations(self, target: CharacterView | None) -> None:
        """List the locations of the first target."""
        if target:
            self.offer("location", places(target), self.get_choice("location"))

    def location(self) -> str | None:
        """Return the chosen location, or None if it is to be rolled."""
        return self.get_choice("location")

    def is_unfolded(self, item: Field) -> bool:
        """Return whether the field is always shown, rather than hidden in the form's collapsible section."""
        return item.often

    def _weapon_of(self, attacker: int | None) -> tuple[int | None, RawValues]:
        return self._habits.weapon(attacker, borrow=True)

    def _weapon_names(self, attacker: int | None) -> dict[int, str]:
        ours = _("{name} (starter set)")
        weapons = self._habits.weapons(attacker).items()
        return {key: ours.format(name=held.name) if held.origin == "house" else held.name for key, held in weapons}

    def character_controls(self, attacker: int | None, targets: list[int]) -> list[Control]:
        chosen = [MultiControl("targets", _("Targets"), self.controller.names(), targets)] if self.SAVES else []
        return [*chosen, ChoiceControl("attacker", _("Attacker"), self.attackers(), attacker, none=_("nobody"))]

    def controls(self) -> ComposeResult:
        attackers = self.attackers()
        attacker = self.first_attacker() if self.first_attacker() in attackers else None
        targets = self.first_targets(attacker)
        weapon, options = self._weapon_of(attacker)
        target = self._table.character(next(iter(targets), None)) if self.SAVES else self.controller.selected
        seen: list[Control] = []
        folded: list[Control] = []
        for item in self.blow_fields():
            (seen if self.is_unfolded(item) else folded).append(control(item))
        typed = _("typed in") if self._gm else _("the GM will say") if weapon is None else None
        wielded = ChoiceControl("weapon", _("Weapon"), self._weapon_names(attacker), weapon, none=typed)
        figures = [control(item, options.get(item.key)) for item in self._weapon_fields]
        self._chosen_weapon_values = {item.key: item.value for item in figures}
        figures += [control(DESCRIPTION)] if self.SAVES else []
        is_open = (weapon is None and self._gm) or not self.SAVES
        if self._game.harm.is_named:
            seen = [*figures, *seen]
            figures = []
            is_open = False
        yield columns([*self.character_controls(attacker, targets), wielded], self.blow_controls(seen, target))
        more = pgettext("fields", "More").ljust(wielded.label_width - 1)
        yield Fold(more, *filter(None, (folded, figures)), is_open=is_open)

    def first_key(self) -> str:
        if self._game.harm.is_named and self._weapon_fields and self.SAVES and self.get_ids("targets"):
            return self._weapon_fields[0].key
        return "targets" if self.SAVES and (self._table.actor or not self.get_ids("targets")) else "attacker"

    def number_key(self) -> str | None:
        """Return the damage field or, if a weapon is chosen, the first visible field that takes a number."""
        unfolded = filter(self.is_unfolded, self.fields_in_use(self.weapon_values()))
        fields = self._game.harm.weapon_fields if self.get_id("weapon") is None else unfolded
        return min((item.key for item in fields if item.is_figure), key=lambda key: key != "damage", default=None)

    def changed(self, key: str) -> None:
        if key == "attacker":
            weapon, options = self._weapon_of(self.get_id("attacker"))
            self.offer("weapon", self._weapon_names(self.get_id("attacker")), weapon)
            self._fill_in_weapon(options)
            if self.SAVES and self._table.actor and "targets" not in self.edits():
                self.control("targets").set(self.first_targets(self.get_id("attacker")))
                self.initial["targets"] = self.get_ids("targets")
        elif key == "weapon" and (weapon := self.get_id("weapon")) is not None:
            self._fill_in_weapon(self._habits.weapons(self.get_id("attacker"))[weapon].options)
        if key in ("attacker", "weapon") and self.get_id("weapon") is None:
            self.unfold()
        self._show_fields_in_use()

    def _show_fields_in_use(self) -> None:
        """Show only the fields and the choices that apply to the weapon and to the target."""
        self.show_only(self._figures().in_use(self.values(self._weapon_fields)), self._weapon_fields)
        self.show_only(self.fields_in_use(self.weapon_values()), self.blow_fields())
        if self.SAVES:
            self.offer_locations(self._table.character(next(iter(self.get_ids("targets")), None)))

    def _fill_in_weapon(self, options: RawValues) -> None:
        for item in self._weapon_fields:
            self.control(item.key).set(options.get(item.key, item.default))
        self._chosen_weapon_values = self.values(self._weapon_fields)

    def weapon_values(self) -> RawValues:
        """Return the weapon's values, with any changes that the GM has typed."""
        if self._gm:
            return self._figures().sent(self.values(self._weapon_fields))
        weapon = self.get_id("weapon")
        held = None if weapon is None else self._habits.weapons(self.get_id("attacker")).get(weapon)
        return held.options if held else {}

    def options(self) -> RawValues:
        """Return the action's options: the blow's fields, and the weapon's values that were changed."""
        figures = self._figures().sent(self.values(self._weapon_fields))
        own = {} if self.get_id("weapon") is None else self._figures().sent(self._chosen_weapon_values)
        # An emptied or hidden control must cancel the weapon's own value, which None would keep.
        changed = {key: "" if value is None else value for key, value in figures.items() if value != own.get(key)}
        return changed | self.values(self.fields_in_use(self.weapon_values()))

    def action(self) -> Hit:
        targets = self.get_ids("targets") if self.SAVES else [self.controller.subject().id]
        description = self.get_text("description") if self.SAVES else ""
        return Hit(
            targets,
            self.options(),
            self.get_id("attacker"),
            self.get_id("weapon"),
            self.location(),
            description,
        )

    def refresh_preview(self) -> None:
        """Refresh the preview, and summarise the collapsed controls so that every value in use stays visible."""
        assert self._fold
        self._show_fields_in_use()
        figures = self.weapon_values()
        summary = ""
        with suppress(Refused):
            folded = tuple(item for item in self.fields_in_use(figures) if not self.is_unfolded(item))
            given = {key: value for key, value in parse_values(folded, self.values(folded)).items() if value}
            weapon = self._game.harm.explain_weapon(parse_values(self._game.harm.weapon_fields, figures))
            summary = joined("" if self._game.harm.is_named else weapon, options_text(folded, given))
        self._fold.sum_up(summary)
        super().refresh_preview()

    def indented(self, line: str, style_name: StyleName = "plain") -> TextPart:
        """Indent and wrap a line, keeping a sum with its result and a chance with its name."""
        whole = re.sub(r"[^·\s][^·]* %| = ", lambda found: found[0].replace(" ", "\xa0"), line)
        width = self.inner_width - 1  # For the scrollbar.
        wrapped = fill(whole, width, initial_indent="  ", subsequent_indent="    ")
        return (wrapped.replace("\xa0", " "), style_name)

    def heading_of(self, target: CharacterView) -> TextPart:
        """Return the target's name and state, with a warning if they are on the attacker's side."""
        attacker = self._table.character(self.get_id("attacker"))
        friend: list[TextPart] = (
            [(f"  ▲ {_('same side')}", "grave")] if attacker and attacker.sides_with(target) else []
        )
        return text((target.name, "strong"), (f"  {joined(target.figures_text, target.state)}", "dim"), *friend)

    def preview(self) -> TextPart:
        views = self.controller.views
        hit = self.action()
        explained = views.explain_hit(hit)
        odds = hit_odds(views, hit)
        targets = [target for target in self.controller.table.acting_order if target.name in explained]
        drawn: list[TextPart] = []
        for target in targets:
            drawn.append(self.heading_of(target))
            if found := odds.get(target.name):
                drawn.append(self.indented(hit_text(found, self.controller.game), odds_style(found)))
            # If there are no odds, or the GM judges the harm, the sum is all that says what the hit would do.
            if self.shows_arithmetic or not found or self._game.harm.is_named:
                drawn += [self.indented(line, "dim") for line in explained[target.name]]
        return lines(*drawn)

    async def submit(self) -> Outcome | None:
        """Offer to reveal a hidden attacker first, so that the players read their name in the journal."""
        attacker = self.controller.table.character(self.get_id("attacker"))
        if attacker and attacker.hidden:
            self.preview()  # Nobody is revealed for a blow that is then refused.
            question = _("The players cannot see {name}, who is attacking.").format(name=attacker.name)
            keys = {"r": _("Reveal"), "enter": _("Keep hidden"), "escape": _("Cancel")}
            if (key := await Choice(self.heading, question, keys).ask()) is None:
                return None
            if key == "r":
                await self.controller.perform(Reveal([attacker.id]))
        return await super().submit()


async def open_form(controller: Controller) -> None:
    if not controller.names():
        raise Refused(_("There is nobody to hit: add a character first."))
    await (LossForm if controller.game.harm.is_by_hand else HitForm)(controller).ask()

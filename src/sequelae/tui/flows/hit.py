"""The form of a hit that has landed, on which that of a whole attack is built."""

import re
from collections.abc import Sequence
from contextlib import suppress
from textwrap import fill
from typing import Any

from textual.app import ComposeResult

from sequelae.campaign import CharacterView, Habits, Outcome, hit_odds, hit_text, options_text
from sequelae.campaign.actions import Hit, Reveal
from sequelae.errors import Refused
from sequelae.i18n import _, pgettext
from sequelae.rules.fields import DESCRIPTION, Field, parse_values
from sequelae.rules.game import Game
from sequelae.rules.game_fields import location_field
from sequelae.rules.odds import HitOdds
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.flows.loss import LossForm
from sequelae.tui.widgets.controls import ChoiceControl, Control, Fold, MultiControl, control
from sequelae.tui.widgets.dialogs import Choice
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.styled_text import TextPart, lines, text
from sequelae.tui.widgets.theme import StyleName
from sequelae.value import replace

_LEAST_PREVIEW_LINES = 6
_FORM_LINES = 10


def odds_ink(odds: HitOdds | None) -> StyleName:
    return "bad" if odds and (odds.critical or odds.death) else "plain"


def places(target: CharacterView) -> dict[str, str]:
    """Those that can be aimed at."""
    return {key: _(place.label) for key, place in target.body.locations.items() if key not in target.missing_limbs}


def location_control(game: Game, target: CharacterView | None) -> Control:
    """It offers no missing limb."""
    place = location_field(game, None)
    return control(replace(place, choices=places(target)) if target else place)


class HitForm(ActionForm):
    """It opens on whoever acts, with their last weapon, so that Enter alone deals the likely blow."""

    def __init__(self, controller: Controller, title: str = "", verb: str = "") -> None:
        super().__init__(controller, title or _("Hit"), verb or pgettext("verb", "Hit"))
        self._table, self._game = controller.table, controller.game  # The choices stay those that it opened with.
        self._gm = gm = controller.views.viewer.gm
        catalogue = controller.cached("catalogue", controller.views.catalogue).weapons if gm else []
        self._habits = Habits(self._game, self._table, controller.recent_hits() if gm else [], catalogue)
        self._weapon_fields = self._game.weapon_fields if gm else ()
        """A player takes a weapon as it is on their sheet."""
        self._figures: dict[str, Any] = {}
        """The chosen weapon's own, as the controls hold them."""

    def attackers(self) -> dict[int, str]:
        return self.controller.names(lambda character: character.able)

    def first_attacker(self) -> int | None:
        if self._table.actor:
            return self._table.actor.id
        last = self._habits.attacker_of(self._habits.recent[0]) if self._habits.recent else None
        return None if last == self.controller.selected_id else last

    def first_targets(self, attacker: int | None) -> list[int]:
        """The selected row, unless that is the attacker's own. A player's key too many never turns on a friend."""
        selected = self.controller.selected
        if selected and selected.active and selected.id != attacker and (self._gm or selected.npc):
            return [selected.id]
        likely = self._habits.target(attacker)
        return [] if likely is None else [likely]

    def blow_fields(self) -> Sequence[Field]:
        """All that is asked besides the weapon's figures."""
        return self._game.attack_fields

    def fields_in_use(self, weapon: dict[str, Any]) -> Sequence[Field]:
        return self.blow_fields()

    def in_sight(self, item: Field) -> bool:
        return item.often

    def _weapon_of(self, attacker: int | None) -> tuple[int | None, dict[str, Any]]:
        return self._habits.weapon(attacker, borrow=True)

    def _weapon_names(self, attacker: int | None) -> dict[int, str]:
        ours = _("{name} (starter set)")
        weapons = self._habits.weapons(attacker).items()
        return {key: ours.format(name=one.name) if one.origin == "house" else one.name for key, one in weapons}

    def people(self, attacker: int | None, targets: list[int]) -> list[Control]:
        chosen = [MultiControl("targets", _("Targets"), self.controller.names(), targets)] if self.SAVES else []
        return [*chosen, ChoiceControl("attacker", _("Attacker"), self.attackers(), attacker, none=_("nobody"))]

    def controls(self) -> ComposeResult:
        attackers = self.attackers()
        attacker = self.first_attacker() if self.first_attacker() in attackers else None
        targets, (weapon, options) = self.first_targets(attacker), self._weapon_of(attacker)
        target = self._table.character(next(iter(targets), None)) if self.SAVES else self.controller.selected
        in_use = {item.key: item for item in self.fields_in_use(options)}
        seen: list[Control] = []
        folded: list[Control] = []
        for item in self.blow_fields():
            (seen if self.in_sight(item) else folded).append(one := control(in_use.get(item.key, item)))
            one.display = item.key in in_use
        typed = _("typed in") if self._gm else _("the GM will say") if weapon is None else None
        wielded = ChoiceControl("weapon", _("Weapon"), self._weapon_names(attacker), weapon, none=typed)
        yield columns([*self.people(attacker, targets), wielded], [*seen, location_control(self._game, target)])
        figures = [control(item, options.get(item.key)) for item in self._weapon_fields]
        figures += [control(DESCRIPTION)] if self.SAVES else []
        more = pgettext("fields", "More").ljust(wielded.label_width - 1)
        yield Fold(more, *filter(None, (folded, figures)), is_open=(weapon is None and self._gm) or not self.SAVES)

    def opened(self) -> None:
        super().opened()
        self._figures = self.values(self._weapon_fields)

    def first_key(self) -> str:
        return "targets" if self.SAVES and (self._table.actor or not self["targets"]) else "attacker"

    def number_key(self) -> str | None:
        """The blow's own number: its damage or, with a weapon, the first in sight."""
        fields = self._game.weapon_fields if self["weapon"] is None else filter(self.in_sight, self.blow_fields())
        return min((item.key for item in fields if item.is_figure), key=lambda key: key != "damage", default=None)

    def changed(self, key: str) -> None:
        if key == "attacker":
            weapon, options = self._weapon_of(self["attacker"])
            self.offer("weapon", self._weapon_names(self["attacker"]), weapon)
            self._wield(options)
            if self.SAVES and self._table.actor and "targets" not in self.edits():
                self.control("targets").set(self.first_targets(self["attacker"]))
                self.initial["targets"] = self["targets"]
        elif key == "weapon" and self["weapon"] is not None:
            self._wield(self._habits.weapons(self["attacker"])[self["weapon"]].options)
        if key in ("attacker", "weapon") and self["weapon"] is None:
            self.unfold()
        if self.SAVES and (target := self._table.character(next(iter(self["targets"]), None))):
            self.offer("location", places(target), self["location"])

    def _wield(self, options: dict[str, Any]) -> None:
        for item in self._weapon_fields:
            self.control(item.key).set(options.get(item.key, item.default))
        self._figures = self.values(self._weapon_fields)

    def figures(self) -> dict[str, Any]:
        """Of the weapon, as it is to be used."""
        if self._gm:
            return self.values(self._weapon_fields)
        held = self._habits.weapons(self["attacker"]).get(self["weapon"])
        return held.options if held else {}

    def options(self) -> dict[str, Any]:
        figures = self.values(self._weapon_fields)
        own = {} if self["weapon"] is None else self._figures
        # An emptied control must cancel the weapon's own value, which None would keep.
        changed = {key: "" if value is None else value for key, value in figures.items() if value != own.get(key)}
        return changed | self.values(self.fields_in_use(self.figures()))

    def action(self) -> Hit:
        targets, description = (
            (self["targets"], self["description"]) if self.SAVES else ([self.controller.subject().id], "")
        )
        return Hit(targets, self.options(), self["attacker"], self["weapon"], self["location"], description)

    def refresh_preview(self) -> None:
        """Nothing that counts is out of sight: the folded line tells what it holds."""
        assert self._fold
        figures, summary = self.figures(), ""
        with suppress(Refused):
            folded = tuple(item for item in self.fields_in_use(figures) if not self.in_sight(item))
            given = {key: value for key, value in parse_values(folded, self.values(folded)).items() if value}
            weapon = self._game.explain_weapon(parse_values(self._game.weapon_fields, figures))
            summary = joined(weapon, options_text(folded, given))
        self._fold.sum_up(summary)
        super().refresh_preview()

    def indented(self, line: str, style_name: StyleName = "plain") -> TextPart:
        """A sum never parts from its result, nor a chance from its name."""
        whole = re.sub(r"[^·\s][^·]* %| = ", lambda found: found[0].replace(" ", "\xa0"), line)
        width = self.inner_width - 1  # For the scrollbar.
        wrapped = fill(whole, width, initial_indent="  ", subsequent_indent="    ")
        return (wrapped.replace("\xa0", " "), style_name)

    def heading_of(self, target: CharacterView) -> TextPart:
        attacker = self._table.character(self["attacker"])
        friend: list[TextPart] = (
            [(f"  ▲ {_('same side')}", "grave")] if attacker and attacker.sides_with(target) else []
        )
        points = "" if target.known == "words" else f"{target.points}/{target.max_points}"
        return text((target.name, "strong"), (f"  {joined(points, target.state)}", "dim"), *friend)

    def preview(self) -> TextPart:
        views, hit = self.controller.views, self.action()
        explained, odds = views.explain_hit(hit), hit_odds(views, hit) if self._game.odds else {}
        targets = [target for target in self.controller.table.acting_order if target.name in explained]
        # Every target's odds come before anyone's arithmetic.
        room = max(_LEAST_PREVIEW_LINES, self.app.size.height - _FORM_LINES) - len(targets) - len(odds)
        drawn: list[TextPart] = []
        for target in targets:
            drawn.append(self.heading_of(target))
            if found := odds.get(target.name):
                drawn.append(self.indented(hit_text(found), odds_ink(found)))
            if len(explained[target.name]) <= room or len(targets) == 1:
                drawn += [self.indented(line, "dim") for line in explained[target.name]]
                room -= len(explained[target.name])
        return lines(*drawn)

    async def submit(self) -> Outcome | None:
        """Someone who is revealed first is named in what the players read of the blow."""
        attacker = self.controller.table.character(self["attacker"])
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
    await (LossForm if controller.game.gm_resolves_hits else HitForm)(controller).ask()

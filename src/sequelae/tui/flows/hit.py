"""The hit dialog."""

from textwrap import fill

from textual.app import ComposeResult

from sequelae.campaign import WeaponView, exact_matches, hit_odds, hit_text, partial_matches
from sequelae.campaign.actions import Hit
from sequelae.errors import Refused
from sequelae.i18n import _, pgettext
from sequelae.rules.fields import DESCRIPTION
from sequelae.rules.game_fields import location_field
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.widgets.controls import ChoiceControl, MultiControl, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.ink import Part, lines, text

_LEAST_PREVIEW_LINES = 8
_FORM_LINES = 16
_MARGINS = 5


def _indented(line: str, width: int) -> str:
    """A sum never parts from its result."""
    wrapped = fill(line.replace(" = ", "\xa0=\xa0"), width, initial_indent="  ", subsequent_indent="    ")
    return wrapped.replace("\xa0=\xa0", " = ")


class HitForm(ActionForm):
    """It opens on the last attacker and weapon, so that Enter alone repeats the blow on the selected row."""

    def __init__(self, controller: Controller, title: str = "", verb: str = "") -> None:
        super().__init__(controller, title or _("Hit"), verb or pgettext("verb", "Hit"))
        self._table = controller.table  # The choices stay those that the form opened with.
        self._recent = controller.recent_hits()
        self._catalogue = controller.views.catalogue().weapons
        self._attackers = controller.names(lambda character: character.able)
        last = self._attacker_of(self._recent[0]) if self._recent else None
        self._first_attacker = last if last in self._attackers and last != controller.selected_id else None

    def _attacker_of(self, hit: Hit) -> int | None:
        """Hits from the command line name their attacker in words."""
        ref, everyone = hit.attacker, self._table.characters
        matches = [] if ref is None else exact_matches(ref, everyone) or partial_matches(ref, everyone)
        return matches[0].id if matches else None

    def _weapons(self, attacker: object) -> dict[int, WeaponView]:
        own = self._table.character(attacker) if isinstance(attacker, int) else None
        return {weapon.id: weapon for weapon in [*(own.weapons if own else []), *self._catalogue]}

    def _remembered(self, attacker: object) -> tuple[int | None, dict[str, object]]:
        """The weapon that an attacker used last, with its numbers; or else their first."""
        weapons = self._weapons(attacker)
        own = self._table.character(attacker) if isinstance(attacker, int) else None
        armed = bool(own and own.weapons)
        mine = [hit for hit in self._recent if self._attacker_of(hit) == attacker]
        for hit in mine or ([] if armed else self._recent):
            if hit.weapon is None:
                return None, dict(hit.options)
            if isinstance(hit.weapon, int) and hit.weapon in weapons:
                return hit.weapon, weapons[hit.weapon].options
        return (own.weapons[0].id, own.weapons[0].options) if own and armed else (None, {})

    def _weapon_names(self, attacker: object) -> dict[int, str]:
        ours = _("{name} (starter set)")
        return {
            key: ours.format(name=w.name) if w.origin == "house" else w.name
            for key, w in self._weapons(attacker).items()
        }

    def controls(self) -> ComposeResult:
        controller, game, attacker = self.controller, self.controller.game, self._first_attacker
        weapon, options = self._remembered(attacker)
        target = controller.selected
        targets = (
            [MultiControl("targets", _("Targets"), controller.names(), [controller.selected_id])] if self.SAVES else []
        )
        description = [control(DESCRIPTION)] if self.SAVES else []
        yield columns(
            [
                *targets,
                ChoiceControl("attacker", _("Attacker"), self._attackers, attacker, none=_("nobody")),
                ChoiceControl("weapon", _("Weapon"), self._weapon_names(attacker), weapon, none=_("typed in")),
                control(location_field(game, target.body if target else None)),
                *(control(item) for item in game.attack_fields),
            ],
            [*(control(item, options.get(item.key)) for item in game.weapon_fields), *description],
        )

    def first_key(self) -> str:
        return "targets" if self.SAVES and not self["targets"] else "attacker"

    def number_key(self) -> str | None:
        """The blow's own number: its damage or, with a weapon, its first."""
        game = self.controller.game
        fields = game.weapon_fields if self["weapon"] is None else game.attack_fields
        return min(
            (item.key for item in fields if item.kind == "number"), key=lambda key: key != "damage", default=None
        )

    def changed(self, key: str) -> None:
        if key == "targets" and (target := self._table.character(next(iter(self["targets"]), None))):
            places = {place: _(location.label) for place, location in target.body.locations.items()}
            self.control("location").offer(places, self["location"])
        if key == "attacker":
            weapon, options = self._remembered(self["attacker"])
            self.control("weapon").offer(self._weapon_names(self["attacker"]), weapon)
        elif key == "weapon" and self["weapon"] is not None:
            options = self._weapons(self["attacker"])[self["weapon"]].options
        else:
            return
        for item in self.controller.game.weapon_fields:
            self.control(item.key).set(options.get(item.key))

    def action(self) -> Hit:
        game = self.controller.game
        # An emptied control must cancel the weapon's own value, which None would keep.
        options = {key: "" if value is None else value for key, value in self.values(game.weapon_fields).items()}
        options |= self.values(game.attack_fields)
        targets, description = (
            (self["targets"], self["description"]) if self.SAVES else ([self.controller.subject().id], "")
        )
        return Hit(targets, options, self["attacker"], self["weapon"], self["location"], description)

    def preview(self) -> Part:
        views, hit = self.controller.views, self.action()
        explained, odds = views.explain_hit(hit), hit_odds(views, hit) if self.controller.game.odds else {}
        targets = [target for target in self.controller.table.acting_order if target.name in explained]
        # Every target's odds come before anyone's arithmetic.
        most = max(_LEAST_PREVIEW_LINES, self.app.size.height - _FORM_LINES)
        room = most - len(targets) - len(odds)
        drawn: list[Part] = []
        for target in targets:
            state = f"  {target.points}/{target.max_points} · {target.state}"
            drawn.append(text((target.name, "strong"), (state, "dim")))
            if found := odds.get(target.name):
                drawn.append((f"  {hit_text(found)}", "bad" if found.critical or found.death else "plain"))
            if len(explained[target.name]) <= room or len(targets) == 1:
                width = min(self.WIDTH, self.app.size.width) - _MARGINS
                drawn += [_indented(line, width) for line in explained[target.name]]
                room -= len(explained[target.name])
        return lines(*drawn[:most], *["…"] * (len(drawn) > most))


async def open_form(controller: Controller) -> None:
    if not controller.names():
        raise Refused(_("There is nobody to hit: add a character first."))
    await HitForm(controller).ask()

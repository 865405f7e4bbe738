"""The form of a whole attack: the roll to hit, the defence and the hit."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict

from sequelae.campaign import CharacterView, RequestView, ammunition_notice, attack_preview, hit_text, percent
from sequelae.campaign.actions import Attack, attack_fields, defence_field
from sequelae.errors import Refused
from sequelae.i18n import _, labelled, pgettext
from sequelae.rules.fields import MODIFIER, Field, RawValues, parse_values
from sequelae.tui.controller import Controller
from sequelae.tui.flows import proposing
from sequelae.tui.flows.hit import HitForm, odds_style, places
from sequelae.tui.widgets.aim_control import LOCATION, AimControl
from sequelae.tui.widgets.controls import ChoiceControl, Control, MultiControl, control
from sequelae.tui.widgets.styled_text import TextPart, lines, text


def _to_hit(chance: float) -> TextPart:
    return _("{chance} to hit").format(chance=percent(chance)), "accent"


class AttackForm(HitForm):
    """The hit form, extended with the roll to hit and the targets' defence."""

    ROLLS_TO_HIT = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("Attack"), proposing.verb(controller, pgettext("verb", "Attack")))
        self._combat = self._game.combat
        self._asks_defence = self._gm and bool(self._combat.defences)
        besides = (item for item in attack_fields(self._game) if item not in self._game.harm.weapon_fields)
        settable = proposing.settable(controller, Attack, besides)
        self._aims = self._combat.aims()
        aim_keys = {aim.key for aim in self._aims}
        self._aim_fields = [item for item in settable if item.key in aim_keys]
        self._blow_fields = [item for item in settable if item.key not in aim_keys]
        self._aim = AimControl()
        self._own = {} if self._gm else proposing.own_names(controller)

    def attackers(self) -> dict[int, str]:
        return super().attackers() if self._gm else self._own

    def first_attacker(self) -> int | None:
        """Return the character whose turn it is or, outside a fight, the selected one."""
        attackers = self.attackers()
        likely = (self._table.actor.id if self._table.actor else None, self.controller.selected_id, *attackers)
        return next((key for key in likely if key in attackers), None)

    def weapon_fields(self) -> Sequence[Field]:
        return self._game.harm.weapon_fields

    def _weapon_names(self, attacker: int | None) -> dict[int, str]:
        """Return the names of the weapons, each with how much of its ammunition is left."""
        names = super()._weapon_names(attacker)
        for key, weapon in self._habits.weapons(attacker).items():
            if weapon.stock is not None:
                names[key] = f"{names[key]} ({weapon.stock})"
        return names

    def blow_fields(self) -> Sequence[Field]:
        return self._blow_fields

    def fields_in_use(self, weapon: RawValues) -> Sequence[Field]:
        return super().fields_in_use(weapon) if weapon or self._gm else []

    def blow_controls(self, seen: list[Control], target: CharacterView | None) -> list[Control]:
        return [self._aim, *seen]

    def offer_locations(self, target: CharacterView | None) -> None:
        """List the locations of the first target, and whatever else can be aimed for with this weapon."""
        keys = {item.key for item in self._game.harm.applicable(self._aim_fields, self.weapon_values(), rolled=True)}
        anywhere = {key: _(place.label) for key, place in self._game.anatomy.locations.items()}
        self._aim.offer_aims(places(target) if target else anywhere, [aim for aim in self._aims if aim.key in keys])

    def location(self) -> str | None:
        location = self._aim.aimed().get(LOCATION)
        return None if location is None else str(location)

    def options(self) -> RawValues:
        aimed = {key: value for key, value in self._aim.aimed().items() if key != LOCATION}
        return {**super().options(), **aimed}

    def focus_control(self, key: str | None) -> None:
        super().focus_control(LOCATION if any(key == item.key for item in self._aim_fields) else key)

    async def amend(self, request: RequestView, values: Mapping[str, object]) -> None:
        """Show a player's proposal, with all that they aim for ticked in the one control."""
        aimed = {LOCATION: values.get(LOCATION), **parse_values(self._aim_fields, values)}
        others = {key: value for key, value in values.items() if key not in aimed}
        await super().amend(request, {**others, LOCATION: aimed})

    def is_unfolded(self, item: Field) -> bool:
        return item.often or item is MODIFIER

    def _weapon_of(self, attacker: int | None) -> tuple[int | None, RawValues]:
        return self._habits.weapon(attacker, borrow=False)

    def character_controls(self, attacker: int | None, targets: list[int]) -> list[Control]:
        return [
            MultiControl("targets", _("Targets"), self.controller.names(), targets),
            *([control(defence_field(self._game))] if self._asks_defence else []),
            ChoiceControl("attacker", _("Attacker"), self.attackers(), attacker),
        ]

    def first_key(self) -> str:
        return "targets"

    def number_key(self) -> str | None:
        return super().number_key() if self.get_id("weapon") is None else MODIFIER.key

    def holds_work(self) -> bool:
        """Ask for confirmation on leaving only if a description was typed. The other choices are quick to redo."""
        return bool(self.get_text("description"))

    def action(self) -> Attack:
        return Attack(**asdict(super().action()), defend=self["defend"] if self._asks_defence else None)

    def _without_skill(self, refusal: Refused) -> TextPart:
        """Return advice for an attacker whose sheet lacks the skill."""
        lasting: TextPart = (_("To keep it for next time, edit their sheet."), "dim")
        if self._refusal:
            return lasting
        return lines((str(refusal), "bad"), _("Press Enter, then type its value for this attack."), lasting)

    def _players_preview(self) -> TextPart:
        """Return a player's chance to hit, and nothing that depends on a target's numbers."""
        found = self.controller.requests.preview(self.action())
        targets = filter(None, map(self.controller.table.character, self.get_ids("targets")))
        own = proposing.gms_chance() if found.chance is None else self.with_sum(_to_hit(found.chance), found.working)
        return lines(own, *self._ammunition(), *map(self.heading_of, targets))

    def _ammunition(self) -> list[TextPart]:
        """Return a line on the ammunition that the attack uses, if it uses any."""
        notice = ammunition_notice(self.controller.views, self.action())
        return [notice] if notice else []

    def preview(self) -> TextPart:
        """Return the chances of the attack. A lack of ammunition is shown as a warning, before it is confirmed."""
        try:
            return self._gms_preview() if self._gm else self._players_preview()
        except Refused as refusal:
            if refusal.field != "weapon":
                raise
            return str(refusal), "bad"

    def _gms_preview(self) -> TextPart:
        frame = self.query_one("#frame")
        frame.border_subtitle = None
        try:
            found = attack_preview(self.controller.views, self.action())
        except Refused as refusal:
            if refusal.field != "skill" or self.get_text("skill").strip():
                raise
            return self._without_skill(refusal)
        if self._fold and self._fold.is_open:  # The preview may then be scrolled out of sight.
            frame.border_subtitle = text(_to_hit(found.succeeds))
        drawn: list[TextPart] = [self.with_sum(_to_hit(found.succeeds), found.arithmetic)]
        drawn += self._ammunition()
        for target in found.targets:
            if view := self.controller.table.character(target.id):
                drawn.append(self.heading_of(view))
            if target.defence:
                lands = _("lands {chance}").format(chance=percent(target.odds.lands))
                defence = defence_field(self._game).show(target.defends_by)
                guard = labelled(defence, target.defence) if self.shows_arithmetic else defence
                drawn.append(text("  ", (lands, "strong"), (f"  {guard}", "dim")))
            after = target.odds.hit
            drawn.append(self.indented(hit_text(after, self.controller.game), odds_style(after)))
            if self.shows_arithmetic:
                drawn += [self.indented(line, "dim") for line in (*self._left_out(), *target.arithmetic)]
        return lines(*drawn)

    def _left_out(self) -> list[str]:
        """Return a notice of what the roll to hit adds to the damage, if anything.

        The odds include it, but the arithmetic in the preview leaves it out.
        """
        added = self._combat.roll_adds
        return [_("Without what the roll adds ({value}):").format(value=_(added))] if added else []


async def open_form(controller: Controller) -> None:
    controller.require_someone()
    if not proposing.proposes(controller) and not controller.names(lambda character: character.able):
        raise Refused(_("Nobody is in a state to attack."))
    await AttackForm(controller).ask()

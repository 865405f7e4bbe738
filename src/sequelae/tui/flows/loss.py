"""The form of a hit that the GM has resolved by their own book: the points lost, and the wound if there is one."""

from textual.app import ComposeResult

from sequelae.campaign.actions import Hit, hit_fields
from sequelae.i18n import N_, _, pgettext
from sequelae.rules.fields import AMMO, DESCRIPTION
from sequelae.rules.game_fields import location_field
from sequelae.tui.controller import ActionForm, Controller
from sequelae.tui.widgets.controls import ChoiceControl, MultiControl, control
from sequelae.tui.widgets.form import columns
from sequelae.tui.widgets.styled_text import TextPart, lines, text
from sequelae.value import replace


class LossForm(ActionForm):
    """Records a hit that the GM has resolved. The fields are in the order in which a GM would describe a wound."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, _("Hit"), pgettext("verb", "Hit"))

    def controls(self) -> ComposeResult:
        game = self.controller.game
        target = self.controller.selected
        actor = self.controller.table.actor
        loss, *others = (
            item for item in game.harm.applicable(game.harm.weapon_fields, {}, rolled=False) if item is not AMMO
        )
        chosen = [target.id] if target and target.active else []
        attackers = self.controller.names(lambda character: character.able)
        attacker = actor.id if actor and actor.id not in chosen else None
        yield columns(
            [
                MultiControl("targets", _("Targets"), self.controller.names(), chosen),
                control(replace(loss, label=N_("Points lost"), hint="0")),
                control(replace(location_field(game, target.body if target else None), label=N_("Where"))),
                control(replace(DESCRIPTION, label=N_("What wound"), hint=N_("no wound"))),
                *map(control, game.harm.attack_fields),
            ],
            [*map(control, others), ChoiceControl("attacker", _("Attacker"), attackers, attacker, none=_("nobody"))],
        )

    def first_key(self) -> str:
        """Return the key of the control to focus first, which is normally the points lost.

        The list of targets comes first instead if no target is chosen, or if the only target is the acting character.
        """
        actor = self.controller.table.actor
        return (
            "targets"
            if self.get_ids("targets") in ([], [actor.id] if actor else [])
            else self.controller.game.harm.weapon_fields[0].key
        )

    def changed(self, key: str) -> None:
        if key != "targets":
            return
        if target := self.controller.table.character(next(iter(self.get_ids("targets")), None)):
            places = {place: _(location.label) for place, location in target.body.locations.items()}
            self.offer("location", places, self.get_choice("location"))
        if (actor := self.controller.table.actor) and actor.able:
            self.control("attacker").set(None if actor.id in self.get_ids("targets") else actor.id)

    def action(self) -> Hit:
        options = self.values(hit_fields(self.controller.game))
        return Hit(
            self.get_ids("targets"),
            options,
            self.get_id("attacker"),
            None,
            self.get_choice("location"),
            self.get_text("description"),
        )

    def preview(self) -> TextPart:
        explained = self.controller.views.explain_hit(self.action())
        return lines(*(text((name, "strong"), "  ", *words) for name, words in explained.items()))

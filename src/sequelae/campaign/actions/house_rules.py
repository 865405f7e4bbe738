"""This table's changes to the rule tables."""

from dataclasses import dataclass

from sequelae.campaign.actions.base import Action, Raw, nothing_changed
from sequelae.campaign.actions.characters import keep_lost_points
from sequelae.campaign.actions.gear import weapon_options
from sequelae.campaign.play import Play
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import wounds
from sequelae.rules.fields import Field
from sequelae.rules.tables import leaves, nested

_RULE_KEY = Field("rule", "text", N_("Rule key"), required=True, maximum=200)


def _check_starter(play: Play, options: Raw) -> None:
    """The tables hold a weapon's options unread, so each must already be the value that a form would make of it."""
    read = weapon_options(play, options)
    for key, value in options.items():
        if value is not False and read.get(key) != value:
            raise Refused(_("Rule {key}: {cause}.").format(key=key, cause=_("it has the wrong form")), field=key)


@dataclass(frozen=True)
class ChangeRules(Action):
    """It holds from now on, and never rewrites the past."""

    kind = "rules"
    values: Raw
    """By dotted key. None brings back the campaign's original value."""

    def apply(self, play: Play) -> None:
        old_game, base = play.game, dict(leaves(play.game.base))
        old = dict(leaves(play.world.overrides))
        asked = dict(leaves(self.request()["values"]))  # As it will be stored: cleaned.
        for key in asked:
            _RULE_KEY.parse(key)
        new = {key: value for key, value in (old | asked).items() if value not in (None, base.get(key))}
        changes = {
            key: [(base | old).get(key), (base | new).get(key)] for key in old | new if old.get(key) != new.get(key)
        }
        if not changes:
            raise nothing_changed()
        play.world.overrides = nested(new)
        play.game = type(old_game)(old_game.base, play.world.overrides)
        for weapon in play.game.tables.catalogue.weapons.values():
            _check_starter(play, weapon.options)
        play.record("rules-changed", changes=changes)
        for character in play.world.characters.values():
            keep_lost_points(play.game, character, old_game.max_points(character))
            if character.active:
                wounds.retime(play, character)

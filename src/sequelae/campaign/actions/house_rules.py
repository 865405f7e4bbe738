"""This table's changes to the rule tables."""

from dataclasses import dataclass

from sequelae.campaign.actions.base import Action, Raw, nothing_changed
from sequelae.campaign.actions.characters import keep_lost_points
from sequelae.campaign.play import Play
from sequelae.rules import wounds
from sequelae.rules.tables import leaves, nested


@dataclass(frozen=True)
class ChangeRules(Action):
    """It holds from now on, and never rewrites the past."""

    kind = "rules"
    values: Raw
    """By dotted key. None brings back the campaign's original value."""

    def apply(self, play: Play) -> None:
        old_game, base = play.game, dict(leaves(play.game.base))
        old = dict(leaves(play.world.overrides))
        new = {key: value for key, value in (old | dict(self.values)).items() if value not in (None, base.get(key))}
        changes = {
            key: [(base | old).get(key), (base | new).get(key)] for key in old | new if old.get(key) != new.get(key)
        }
        if not changes:
            raise nothing_changed()
        play.world.overrides = nested(new)
        play.game = type(old_game)(old_game.base, play.world.overrides)
        play.record("rules-changed", changes=changes)
        for character in play.world.characters.values():
            keep_lost_points(play.game, character, old_game.max_points(character))
            if character.active:
                wounds.retime(play, character)

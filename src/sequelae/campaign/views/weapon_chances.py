"""Everyone's chance with their own weapons, before range, cover and the like."""

from contextlib import suppress

from sequelae.campaign.views.reading import Views
from sequelae.errors import Refused
from sequelae.rules import attacks
from sequelae.rules.game import total
from sequelae.rules.wording.phrases import sum_text
from sequelae.value import Value


class WeaponChance(Value):
    skill: str
    value: int
    arithmetic: str


def weapon_chances(views: Views) -> dict[int, WeaponChance]:
    """By weapon id, for the sheets that the viewer may read. A weapon whose skill they lack is left out."""
    found = {}
    with views.now() as context:
        game, viewer = context.game, views.viewer
        for character in (one for one in context.world.on_table if viewer.gm or viewer.owns(one)):
            for weapon in character.weapons:
                with suppress(Refused):
                    terms = attacks.weapon_terms(game, character, weapon.options, "weapon")
                    found[weapon.id] = WeaponChance(game.value_label(terms[0][0]), total(terms), sum_text(terms, game))
    return found

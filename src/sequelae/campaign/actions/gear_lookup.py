"""Finding a piece of armour or a weapon on a character, in the catalogue or in the game's starter set."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Literal, cast, overload

from sequelae.campaign import names
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref, exact_gear_matches, partial_gear_matches
from sequelae.i18n import N_, _
from sequelae.rules.fields import Values
from sequelae.rules.game import Game
from sequelae.rules.state import Character, Piece, Weapon
from sequelae.rules.world import World
from sequelae.value import replace

Gear = Literal["armour", "weapons"]
_MISSING = {"armour": N_("There is no armour called “{name}”."), "weapons": N_("There is no weapon called “{name}”.")}


def starter_armour(game: Game) -> dict[str, Piece]:
    """Return the game's starter armour by key, named in the reader's language. The pieces have negative ids."""
    return {
        key: Piece(
            id=-number,
            name=str(entry.name),
            covers=list(entry.covers),
            protection=list(entry.protection),
            against=dict(entry.against),
        )
        for number, (key, entry) in enumerate(game.tables.catalogue.armour.items(), start=1)
    }


def starter_weapons(game: Game) -> dict[str, Weapon]:
    """Return the game's starter weapons by key, named in the reader's language. The weapons have negative ids."""
    return {
        key: Weapon(id=-number, name=str(entry.name), options=cast(Values, dict(entry.options)))
        for number, (key, entry) in enumerate(game.tables.catalogue.weapons.items(), start=1)
    }


def as_wielded(game: Game, weapon: Weapon, wielder: Character | None) -> Weapon:
    """Return a starter weapon with the figures that it has for its wielder. Any other weapon is as it was written."""
    if weapon.id >= 0 or wielder is None:
        return weapon
    return replace(weapon, options=game.harm.fitted(weapon.options, wielder))


@overload
def find_gear(
    context: CampaignContext, gear: Literal["armour"], ref: Ref, *owners: Character | World, starters: bool = False
) -> Piece: ...
@overload
def find_gear(
    context: CampaignContext, gear: Literal["weapons"], ref: Ref, *owners: Character | World, starters: bool = False
) -> Weapon: ...


def find_gear(
    context: CampaignContext, gear: Gear, ref: Ref, *owners: Character | World, starters: bool = False
) -> Piece | Weapon:
    """Return the item that a name or an id means, from the first of the owners who has it.

    With `starters`, the game's starter set is searched last. Its entries answer to their names in either language.
    """
    shelves: list[Sequence[Piece | Weapon]] = [owner.armour if gear == "armour" else owner.weapons for owner in owners]
    # Shelves are in the order of their ids, and an import may edit thousands of items.
    for shelf in shelves if isinstance(ref, int) else ():
        if (at := bisect_left(shelf, ref, key=lambda item: item.id)) < len(shelf) and shelf[at].id == ref:
            return shelf[at]
    game = context.game
    matches = next(filter(None, (exact_gear_matches(game, ref, shelf) for shelf in shelves)), [])
    if starters:
        if matches and not names.exact_matches(ref, matches):
            matches = matches[:1]  # Of several copies of a starter entry, its other names mean the first.
        starter: Mapping[str, Piece | Weapon] = starter_armour(game) if gear == "armour" else starter_weapons(game)
        shelves.append(list(starter.values()))
        if not matches and ref in starter:
            matches = [starter[str(ref)]]
        matches = matches or exact_gear_matches(game, ref, shelves[-1])[:1]
    matches = matches or next(filter(None, (partial_gear_matches(game, ref, shelf) for shelf in shelves)), [])
    return names.only_match(ref, matches, [item for shelf in shelves for item in shelf], _(_MISSING[gear]), "item")

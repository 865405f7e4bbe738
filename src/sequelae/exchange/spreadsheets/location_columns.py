"""Plan the armour that a character's row gives in columns for body locations."""

from sequelae.errors import Refused
from sequelae.exchange.spreadsheets.columns import LOCATION_PIECE
from sequelae.exchange.spreadsheets.gear_rows import GearRows
from sequelae.i18n import _, in_every_language
from sequelae.rules.game import Game
from sequelae.rules.game_fields import covers_field, parse_covers
from sequelae.rules.state import Character, Piece
from sequelae.value import replace


def _locations_to_redo(
    game: Game, character: Character, pieces: list[Piece], wanted: dict[str, list[int]], covers: dict[str, list[str]]
) -> set[str]:
    """Return the keys of the location columns whose values differ from the armour that the character wears.

    A location is also included if its armour will be removed to match another column.
    """
    unmet = set[str]()
    for _round in wanted:
        wearer = replace(character, armour=pieces)
        for key, numbers in wanted.items():
            for location in covers[key]:
                worn = [game.armour.protection(wearer, location, column) for column in game.armour.columns]
                if [protection.total for protection in worn] != numbers:
                    unmet.add(key)
        redone = {location for key in unmet for location in covers[key]}
        pieces = [piece for piece in pieces if not redone & set(piece.covers)]
    return unmet


def match_locations(game: Game, gear: GearRows, character: Character, wanted: dict[str, list[int]]) -> None:
    """Change a character's worn armour to match the columns for body locations, such as `trunk`.

    Pieces of armour that have their own row in the file are not changed.
    """
    if not wanted:
        return
    body = game.anatomy.body(character)
    labels = covers_field(game, body).choices
    wanted = {key: numbers for key, numbers in wanted.items() if key in labels or any(numbers)}
    if absent := next((key for key in wanted if key not in labels), None):
        raise Refused(_("this body has no such location: {body}.").format(body=_(body.label)), field=absent)
    covers = {key: parse_covers(game, body, key) for key in wanted}
    for key in wanted:
        if any(other != key and set(covers[key]) <= set(covers[other]) for other in wanted):
            raise Refused(_("another column gives the armour of the same location."), field=key)
    to_redo = _locations_to_redo(game, character, gear.unmatched_armour(character), wanted, covers)
    for key in sorted(to_redo, key=lambda key: list(body.locations).index(covers[key][0])):
        label = labels[key]
        names = [
            form.format(location=word)
            for form, word in zip(in_every_language(LOCATION_PIECE), in_every_language(label), strict=True)
        ]
        pieces = gear.unmatched_armour(character)
        own = next((piece for piece in pieces if piece.name in names), None) if any(wanted[key]) else None
        for piece in pieces:
            if piece is not own and piece.worn and set(piece.covers) & set(covers[key]):
                gear.set_piece(character, piece, replace(piece, worn=False))
        if any(wanted[key]):
            model = own or Piece(id=0, name=_(LOCATION_PIECE).format(location=_(label)), covers=[], protection=[])
            gear.match_piece(character, own, replace(model, covers=covers[key], protection=wanted[key], worn=True))

"""Plan what the row of a piece of armour or of a weapon changes."""

from dataclasses import asdict

from sequelae.campaign import actions, options_text, piece_text
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets.records import Record
from sequelae.exchange.spreadsheets.steps import Steps, difference, owner_id
from sequelae.i18n import _
from sequelae.rules.fields import AMMO, PIECE_WEAR, Values
from sequelae.rules.game_fields import parse_covers, protection_field
from sequelae.rules.state import Character, Piece, Weapon
from sequelae.rules.world import World
from sequelae.text import fold


class GearRows:
    """Matches each row of gear to the gear that exists, and plans the actions that make them agree."""

    def __init__(self, steps: Steps) -> None:
        self._steps = steps
        self._game = steps.scratch.game
        self._protection = protection_field(self._game)
        self._matched: set[tuple[str, int]] = set()
        """The kind and id of each item that has already been matched to a row."""
        self._gear_by_name: dict[tuple[str, int | None], dict[str, list[Piece | Weapon]]] = {}
        """The gear that existed before the import, by kind and owner, then by folded name."""

    def namesakes(self, record: Record, owner: Character | World) -> list[Piece | Weapon]:
        """Return the owner's items that have the row's name, and that no other row has matched.

        Two rows with the same name are two items, as with a pair of daggers.
        """
        key = (record.kind, owner_id(owner))
        if key not in self._gear_by_name:
            self._gear_by_name[key] = {}
            for item in owner.armour if record.kind == "armour" else owner.weapons:
                self._gear_by_name[key].setdefault(fold(item.name), []).append(item)
        items = self._gear_by_name[key].get(fold(record.name), [])
        return [item for item in items if (record.kind, item.id) not in self._matched]

    def armour(self, record: Record) -> None:
        """Add the piece in a row, or update the owner's piece of that name."""
        owner = self._steps.owner(record)
        candidates = [item for item in self.namesakes(record, owner) if isinstance(item, Piece)]
        old = min(candidates, key=lambda piece: self._piece(owner, record, piece) != piece, default=None)
        self.match_piece(owner, old, self._piece(owner, record, old))

    def unmatched_armour(self, character: Character) -> list[Piece]:
        """Return the character's pieces that the file has not described so far."""
        return [piece for piece in character.armour if ("armour", piece.id) not in self._matched]

    def match_piece(self, owner: Character | World, old: Piece | None, new: Piece) -> None:
        """Set a piece as the file describes it, and keep any later row or column from matching it."""
        self.set_piece(owner, old, new)
        self._matched.add(("armour", (old or owner.armour[-1]).id))

    def _piece(self, owner: Character | World, record: Record, old: Piece | None) -> Piece:
        """Return the piece as the row describes it. What the file has no column for is kept from the old piece."""
        values = record.values
        columns = self._game.armour.columns
        body = self._game.anatomy.body(owner) if isinstance(owner, Character) else None
        protection = values.get(self._protection.key)
        if any(key in values for key in columns):
            if protection:
                raise Refused(
                    _("{field} is given twice.").format(field=_(self._protection.label)), field=self._protection.key
                )
            kept = old.protection if old else [0] * len(columns)
            protection = [
                values.get(key, 0 if key in record.headers else number)
                for key, number in zip(columns, kept, strict=True)
            ]
        against = {key: points for key, points in (old.against if old else {}).items() if key not in record.headers}
        for key in self._game.armour.extras:
            if isinstance(number := values.get(key), int) and number:
                against[key] = number
        kept_wear = old.wear if old and not record.has_gear_column(PIECE_WEAR.key) else 0
        wear = PIECE_WEAR.require(values.get(PIECE_WEAR.key, kept_wear))
        if wear and isinstance(owner, World):
            raise Refused(_("Armour in the catalogue has no wear."), field=PIECE_WEAR.key)
        return Piece(
            id=old.id if old else 0,
            name=old.name if old else record.name,
            covers=parse_covers(self._game, body, record.covers or (old.covers if old else [])),
            protection=self._protection.require(protection or (old.protection if old else None)),
            against=against,
            worn=bool(values.get("worn", old.worn if old else True)),
            wear=wear,
        )

    def set_piece(self, owner: Character | World, old: Piece | None, new: Piece) -> None:
        """Add the new piece or, if there is an old one, change that to match it."""

        def words(piece: Piece) -> str:
            return piece_text(self._game, piece) + ("" if piece.worn else f" ({_('not worn')})")

        if old is None:
            action = actions.AddArmour(
                owner_id(owner),
                name=new.name,
                covers=new.covers,
                protection=new.protection,
                against=new.against,
                worn=new.worn,
                wear=new.wear,
            )
            wear = f" ({_('wear {wear}').format(wear=new.wear)})" if new.wear else ""
            self._steps.do(owner, action, f"+ {new.name}  {words(new)}{wear}")
            return
        if isinstance(owner, Character) and new.wear != old.wear:
            self._set_wear(owner, old, new.wear)
        if new != old:
            before = asdict(old)
            values = {key: value for key, value in asdict(new).items() if value != before[key]}
            detail = f"{old.name}  {difference(words(old), words(new))}"
            self._steps.do(owner, actions.EditArmour(owner_id(owner), old.id, values), detail)

    def _set_wear(self, owner: Character, piece: Piece, wear: int) -> None:
        self._steps.change(owner).details.append(f"{piece.name}  {_(PIECE_WEAR.label)} {piece.wear} → {wear}")
        if wear < piece.wear:
            self._steps.do(owner, actions.RepairArmour(owner.id, piece.id))
        if wear > piece.wear:
            self._steps.do(owner, actions.DamageArmour(owner.id, piece.id, wear - piece.wear))

    def weapon(self, record: Record) -> None:
        """Add the weapon in a row, or update the owner's weapon of that name."""
        owner = self._steps.owner(record)
        fields = self._game.harm.weapon_fields
        values = {item.key: record.values.get(item.key) for item in fields if record.has_gear_column(item.key)}

        def changes(old: Weapon | None) -> dict[str, object]:
            """Return the row's values. An empty cell does not stop a grenade from being its own ammunition."""
            if old and old.options.get(AMMO.key) == old.name and not values.get(AMMO.key):
                return {key: value for key, value in values.items() if key != AMMO.key}
            return values

        def options(old: Weapon | None) -> Values:
            return self._steps.scratch.weapon_options((old.options if old else {}) | changes(old))

        candidates = [item for item in self.namesakes(record, owner) if isinstance(item, Weapon)]
        old = min(candidates, key=lambda item: options(item) != item.options, default=None)
        wanted = options(old)
        words = options_text(fields, wanted)
        if old is None:
            self._steps.do(owner, actions.AddWeapon(owner_id(owner), record.name, wanted), f"+ {record.name}  {words}")
        elif wanted != old.options:
            detail = f"{old.name}  {difference(options_text(fields, old.options), words)}"
            self._steps.do(owner, actions.EditWeapon(owner_id(owner), old.id, changes(old)), detail)
        self._matched.add((record.kind, (old or owner.weapons[-1]).id))

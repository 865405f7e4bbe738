"""Work out what an import would change, as one batch of actions with a preview."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Literal

from sequelae.campaign import Campaign, Outcome, Outdated, ScratchCopy, actions, options_text, piece_text
from sequelae.campaign.actions import (
    AWAY,
    HIDDEN,
    ITEM_NOTE,
    NEW_COUNT,
    NOTES,
    NPC,
    detail_fields,
    wealth_fields,
)
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets import defaults
from sequelae.exchange.spreadsheets.block import Block
from sequelae.exchange.spreadsheets.columns import BESTIARY, LOCATION_PIECE
from sequelae.exchange.spreadsheets.reading import Spreadsheet
from sequelae.exchange.spreadsheets.records import Record
from sequelae.i18n import _, in_every_language, ngettext
from sequelae.rules.fields import AMMO, PIECE_WEAR, Field, Values
from sequelae.rules.game_fields import covers_field, parse_covers, protection_field
from sequelae.rules.skills import value_key
from sequelae.rules.state import Character, Piece, Weapon
from sequelae.rules.world import World
from sequelae.text import fold, fold_key, shortened
from sequelae.value import Value, replace

CHARACTERS = 2_000
_CONTEXT = 10
"""How many characters of a long text are shown before the first difference."""


@dataclass
class Change:
    """What an import does to one character, or to the catalogue."""

    name: str
    status: Literal["new", "changed", "unchanged"] = "unchanged"
    details: list[str] = field(default_factory=list)
    template: bool = False

    @property
    def heading(self) -> str:
        sign = {"new": "+", "changed": "~", "unchanged": "="}[self.status]
        return f"{sign} {self.name}" + (f" ({_(BESTIARY.label).lower()})" if self.template else "")


class Plan(Value):
    """An import that has been previewed, and is not saved yet."""

    changes: list[Change]
    warnings: list[str]
    batch: actions.Batch
    preview: Outcome | None
    """The outcome that the batch would have, or None if there is nothing to do."""

    @property
    def summary(self) -> str:
        new, changed, same = (
            sum(change.status == status for change in self.changes) for status in ("new", "changed", "unchanged")
        )
        parts = (
            (new, ngettext("{count} addition", "{count} additions", new)),
            (changed, ngettext("{count} update", "{count} updates", changed)),
            (same, ngettext("{count} already up to date", "{count} already up to date", same)),
        )
        return ", ".join(form.format(count=count) for count, form in parts if count)

    def apply(self, campaign: Campaign) -> Outcome | None:
        """Perform the import. Raise `Stale` if the result would differ from the preview."""
        try:
            return campaign.perform(self.batch, expect=self.preview) if self.preview else None
        except Outdated as error:
            raise Stale(_("The campaign changed meanwhile. Nothing was imported.")) from error


class Stale(Refused):
    """The import would no longer do what its preview showed."""


def plan(campaign: Campaign, spreadsheet: Spreadsheet) -> Plan:
    """Return what importing the spreadsheet would do, without changing the campaign."""
    with campaign.scratch_copy() as scratch:
        planner = _Planner(scratch, spreadsheet)
        planner.run()
    # The first event is what undo and the journal call the whole step.
    headline = actions.WriteNote(_("Import of {file}").format(file=spreadsheet.name), secret=True)
    batch = actions.Batch([headline, *planner.actions])
    with campaign.views.snapshot():
        preview = campaign.preview(batch) if planner.actions else None
    return Plan(list(planner.changes.values()), planner.warnings, batch, preview)


def _difference(old: str, new: str) -> str:
    return f"{old or '-'} → {new or '-'}"


def _where_they_differ(old: object, new: object) -> tuple[object, object]:
    """Cut the start that two long texts share, so that shortening them does not hide their difference."""
    if not (isinstance(old, str) and isinstance(new, str)):
        return old, new
    pairs = list(zip(old, new, strict=False))
    shared = next((index for index, (first, second) in enumerate(pairs) if first != second), len(pairs))
    if shared <= _CONTEXT * 2:
        return old, new
    return f"…{old[shared - _CONTEXT :]}", f"…{new[shared - _CONTEXT :]}"


def _character_key(record: Record) -> tuple[bool, str]:
    """Identify the character whom a row is about, by whether they are a template and by their folded name."""
    return record.template, fold(record.name if record.kind == "character" else record.owner)


def _owner_id(owner: Character | World) -> int | None:
    """Return the id by which an action names the owner of gear. None stands for the catalogue."""
    return owner.id if isinstance(owner, Character) else None


@contextmanager
def _naming_the_row(record: Record) -> Iterator[None]:
    """Add the record's row and column to any refusal that is raised inside the block."""
    try:
        yield
    except Refused as refusal:
        raise record.refusal(refusal.field, refusal) from refusal


class _Planner:
    """Builds an import's actions, trying each on an unsaved copy of the state so that a refusal can name its row."""

    def __init__(self, scratch: ScratchCopy, spreadsheet: Spreadsheet) -> None:
        self.warnings: list[str] = []
        self._scratch = scratch
        self._game = scratch.game
        self._records = spreadsheet.records(self.warnings)
        self._present = {(False, fold(character.name)): character for character in scratch.world.on_table}
        """The existing characters, by `_character_key`."""
        if any(record.template for record in self._records):
            self._present |= {(True, fold(template.name)): template for template in scratch.templates()}
        self._details = {item.key: item for item in detail_fields(self._game)}
        self._wealth = {item.key for item in wealth_fields(self._game)}
        self._retired = {fold(name) for name in scratch.retired_names()}
        self._protection = protection_field(self._game)
        self._claimed: set[tuple[str, int]] = set()
        """The kind and id of each item that has already been matched to a row."""
        self._gear_by_name: dict[tuple[str, int | None], dict[str, list[Piece | Weapon]]] = {}
        """The gear that existed before the import, by kind and owner, then by folded name."""
        self._actions_by_newcomer: dict[int, list[actions.Action]] = {}
        """The actions that add each new character and their gear, by the character's id."""
        self._checked: set[tuple[Block, str]] = set()
        """The kinds of row in each block that have passed `_check_defaults`."""
        self._item_rows: dict[tuple[int, str], int] = {}
        """The number of the row that gave each item, by its owner's id and its folded name."""
        self.actions: list[actions.Action] = []
        self.changes: dict[int | None, Change] = {}

    def run(self) -> None:
        characters = [record for record in self._records if record.kind == "character"]
        if len(characters) > CHARACTERS:
            message = _("The file is too large: the limit is {limit} characters.")
            raise Refused(message.format(limit=CHARACTERS), field="file")
        seen: dict[tuple[bool, str], Record] = {}
        for record in characters:
            if (first := seen.setdefault(_character_key(record), record)) is not record:
                raise record.refusal("name", _("{name} is also in row {row}.").format(name=record.name, row=first.row))
        for record in characters:
            self._drop_unchanged_tracks(record)
        steps = {"character": self._character, "armour": self._armour, "weapon": self._weapon}
        for record in [*characters, *(record for record in self._records if record.kind in ("armour", "weapon"))]:
            self._check_defaults(record)
            with _naming_the_row(record):
                steps[record.kind](record)
        # Items come after weapons, so that a row's count replaces the one grenade that a new weapon brings.
        for record in self._records:
            if record.kind == "item":
                with _naming_the_row(record):
                    self._item(record)
        for record in characters:
            with _naming_the_row(record):
                self._locations(self._present[_character_key(record)], record.locations)
                self._tracks(self._present[_character_key(record)], record)

    def _drop_unchanged_tracks(self, record: Record) -> None:
        """Forget the tracks that a row gives as they stand, so that they follow a maximum which the row changes."""
        if character := self._present.get(_character_key(record)):
            for track in self._game.sheet.tracks(character):
                if record.tracks.get(track.key) == track.value_for(character):
                    del record.tracks[track.key]

    def _tracks(self, character: Character, record: Record) -> None:
        """Set the tracks that a row gives. This comes last, since a maximum may depend on the sheet and the gear."""
        present = {track.key: track.value_for(character) for track in self._game.sheet.tracks(character)}
        values = {key: value for key, value in record.tracks.items() if value != present.get(key, 0)}
        if not values:
            return
        if record.template:
            raise Refused(_("A template's tracks cannot be set: its copies start afresh."), field=next(iter(values)))
        action = actions.CorrectCharacter(character.id, values, _("imported from a spreadsheet"))
        self._scratch.apply(action)
        self.actions.append(action)
        change = self._change(character)
        change.status = "new" if change.status == "new" else "changed"
        for key, value in values.items():
            change.details.append(f"{self._game.sheet.label(key)} {_difference(str(present[key]), str(value))}")

    def _check_defaults(self, record: Record) -> None:
        """Refuse a new character or item that would get a default value which an unrecognised column may hold.

        The check runs once for each kind of row in each block.
        """
        if (record.block, record.kind) in self._checked:
            return
        owner = self._present.get(_character_key(record))
        if record.kind == "character":
            is_new = owner is None
        else:
            is_new = not self._namesakes(record, owner or self._scratch.world)
        if is_new:
            defaults.CHECKS[record.kind](record, self._game)
            self._checked.add((record.block, record.kind))

    def _change(self, owner: Character | World) -> Change:
        """Return the entry of the preview for that owner, adding it if there is none yet."""
        if isinstance(owner, World):
            return self.changes.setdefault(None, Change(_("Catalogue")))
        return self.changes.setdefault(owner.id, Change(owner.name, template=not owner.on_table))

    def _do(self, owner: Character | World, action: actions.Action, *details: str) -> None:
        """Try an action on the scratch copy, add it to the batch and describe it in the preview."""
        self._scratch.apply(action)
        self._actions_by_newcomer.get(_owner_id(owner) or 0, self.actions).append(action)
        change = self._change(owner)
        change.status = "new" if change.status == "new" else "changed"
        change.details += details

    def _detail(self, key: str, value: object) -> Field | None:
        """Return the sheet's detail field for a key, or None if the key and value are an attribute or a skill.

        Apart from money and experience, a whole number is an attribute or a skill, even under a key such as `body`.
        """
        return None if type(value) is int and key not in self._wealth else self._details.get(key)

    def _worded(self, key: str, value: object) -> tuple[str, str]:
        """Return the label and the text of a value, for the preview."""
        if detail := self._detail(key, value):
            words = shortened(detail.show(value))
            return _(detail.label), _("“{excerpt}”").format(excerpt=words) if detail.multiline and words else words
        return self._game.sheet.label(key), "" if value is None else str(value)

    def _character(self, record: Record) -> None:
        """Add the character in a row, or update the one who has that name."""
        for item in (NPC, HIDDEN, AWAY) if record.template else ():
            record.values.pop(item.key, None)
        if (character := self._present.get(_character_key(record))) is None:
            self._newcomer(record)
            return
        self._change(character)
        numbers = character.attributes | character.skills
        values = {}
        details = []
        given = set()
        for word, value in record.values.items():
            detail = self._detail(word, value)
            key = word if detail or word in numbers else value_key(self._game, word, character)
            present: object = numbers.get(key)
            if detail in self._game.sheet.lists:
                present = character.lists.get(key)
            elif detail:
                present = getattr(character, key)
            if fold_key(key) in given:
                raise Refused(_("{field} is given twice.").format(field=self._game.sheet.label(key)), field=word)
            given.add(fold_key(key))
            if value != present:
                values[key] = value
                (label, old), (_label, new) = (self._worded(key, part) for part in _where_they_differ(present, value))
                details.append(f"{label} {_difference(old, new)}")
        if values:
            self._do(character, actions.EditCharacter(character.id, values), *details)

    def _newcomer(self, record: Record) -> None:
        if record.seems_an_npc and not record.template:
            record.values.setdefault(NPC.key, True)
        action = actions.AddCharacter(record.name, record.values, template=record.template)
        self._scratch.apply(action)
        character = self._present[_character_key(record)] = next(reversed(self._scratch.world.characters.values()))
        self._actions_by_newcomer[character.id] = [action]
        self.actions.append(actions.AddEquipped(self._actions_by_newcomer[character.id]))
        order = [item.key for item in self._game.sheet.fields] + sorted(character.skills) + list(self._details)
        keys = sorted(record.values, key=lambda key: order.index(key) if key in order else len(order))
        keys = [key for key in keys if key not in self._wealth or record.values[key]]
        sheet = [" ".join(self._worded(key, record.values[key])) for key in keys if record.values[key] is not False]
        self.changes[character.id] = Change(character.name, "new", [", ".join(sheet)] if sheet else [], record.template)
        if not (record.values or record.locations or record.tracks):
            self.warnings.append(_("Row {row} holds only a name: check that it is a character.").format(row=record.row))
        if not record.template and fold(record.name) in self._retired:
            self.warnings.append(
                _("A retired character is also called {name}, and is left alone.").format(name=record.name)
            )

    def _owner(self, record: Record) -> Character | World:
        owner = self._present.get(_character_key(record)) if record.owner else self._scratch.world
        if owner is None:
            message = _("The bestiary has no “{name}”.") if record.template else _("Nobody is called “{name}”.")
            raise Refused(message.format(name=record.owner), field="owner")
        self._change(owner)
        return owner

    def _namesakes(self, record: Record, owner: Character | World) -> list[Piece | Weapon]:
        """Return the owner's items that have the row's name, and that no other row has matched.

        Two rows with the same name are two items, as with a pair of daggers.
        """
        key = (record.kind, _owner_id(owner))
        if key not in self._gear_by_name:
            self._gear_by_name[key] = {}
            for item in owner.armour if record.kind == "armour" else owner.weapons:
                self._gear_by_name[key].setdefault(fold(item.name), []).append(item)
        items = self._gear_by_name[key].get(fold(record.name), [])
        return [item for item in items if (record.kind, item.id) not in self._claimed]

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

    def _armour(self, record: Record) -> None:
        owner = self._owner(record)
        candidates = [item for item in self._namesakes(record, owner) if isinstance(item, Piece)]
        old = min(candidates, key=lambda piece: self._piece(owner, record, piece) != piece, default=None)
        self._set_piece(owner, old, self._piece(owner, record, old))
        self._claimed.add((record.kind, (old or owner.armour[-1]).id))

    def _set_piece(self, owner: Character | World, old: Piece | None, new: Piece) -> None:
        def words(piece: Piece) -> str:
            return piece_text(self._game, piece) + ("" if piece.worn else f" ({_('not worn')})")

        if old is None:
            action = actions.AddArmour(
                _owner_id(owner),
                name=new.name,
                covers=new.covers,
                protection=new.protection,
                against=new.against,
                worn=new.worn,
                wear=new.wear,
            )
            wear = f" ({_('wear {wear}').format(wear=new.wear)})" if new.wear else ""
            self._do(owner, action, f"+ {new.name}  {words(new)}{wear}")
            return
        if isinstance(owner, Character) and new.wear != old.wear:
            self._set_wear(owner, old, new.wear)
        if new != old:
            before = asdict(old)
            values = {key: value for key, value in asdict(new).items() if value != before[key]}
            detail = f"{old.name}  {_difference(words(old), words(new))}"
            self._do(owner, actions.EditArmour(_owner_id(owner), old.id, values), detail)

    def _set_wear(self, owner: Character, piece: Piece, wear: int) -> None:
        self._change(owner).details.append(f"{piece.name}  {_(PIECE_WEAR.label)} {piece.wear} → {wear}")
        if wear < piece.wear:
            self._do(owner, actions.RepairArmour(owner.id, piece.id))
        if wear > piece.wear:
            self._do(owner, actions.DamageArmour(owner.id, piece.id, wear - piece.wear))

    def _item(self, record: Record) -> None:
        """Give the owner the item in a row, or set the count and the note of the one that they have."""
        if not record.owner:
            raise Refused(_("An item needs an owner."), field="owner")
        owner = self._owner(record)
        assert isinstance(owner, Character)
        key = (owner.id, fold(record.name))
        if key in self._item_rows:
            message = _("{name} is also in row {row}.")
            raise Refused(message.format(name=record.name, row=self._item_rows[key]), field="name")
        self._item_rows[key] = record.row
        note = replace(ITEM_NOTE, key=NOTES.key).require(record.values.get(NOTES.key, ""))
        item = owner.item(record.name)
        count = NEW_COUNT.require(record.values.get(NEW_COUNT.key, item.count if item else None))
        if item is None:
            detail = f"+ {record.name} × {count}  {shortened(note)}".rstrip()
            self._do(owner, actions.AddItem(owner.id, record.name, count, note), detail)
            return
        detail = f"{item.name}  × {item.count} → × {count}"
        if count > item.count:
            self._do(owner, actions.AddItem(owner.id, item.name, count - item.count), detail)
        elif count < item.count:
            self._do(owner, actions.UseItem(owner.id, item.name, item.count - count), detail)
        if note and note != item.note:
            detail = f"{item.name}  {_difference(shortened(item.note), shortened(note))}"
            self._do(owner, actions.AddItem(owner.id, item.name, 0, note), detail)

    def _weapon(self, record: Record) -> None:
        owner = self._owner(record)
        fields = self._game.harm.weapon_fields
        values = {item.key: record.values.get(item.key) for item in fields if record.has_gear_column(item.key)}

        def changes(old: Weapon | None) -> dict[str, object]:
            """Return the row's values. An empty cell does not stop a grenade from being its own ammunition."""
            if old and old.options.get(AMMO.key) == old.name and not values.get(AMMO.key):
                return {key: value for key, value in values.items() if key != AMMO.key}
            return values

        def options(old: Weapon | None) -> Values:
            return self._scratch.weapon_options((old.options if old else {}) | changes(old))

        candidates = [item for item in self._namesakes(record, owner) if isinstance(item, Weapon)]
        old = min(candidates, key=lambda item: options(item) != item.options, default=None)
        words = options_text(fields, options(old))
        if old is None:
            self._do(owner, actions.AddWeapon(_owner_id(owner), record.name, options(old)), f"+ {record.name}  {words}")
        elif options(old) != old.options:
            detail = f"{old.name}  {_difference(options_text(fields, old.options), words)}"
            self._do(owner, actions.EditWeapon(_owner_id(owner), old.id, changes(old)), detail)
        self._claimed.add((record.kind, (old or owner.weapons[-1]).id))

    def _locations(self, character: Character, wanted: dict[str, list[int]]) -> None:
        """Change a character's worn armour to match the columns for body locations, such as `trunk`.

        Pieces of armour that have their own row in the file are not changed.
        """
        body = self._game.anatomy.body(character)
        labels = covers_field(self._game, body).choices
        wanted = {key: numbers for key, numbers in wanted.items() if key in labels or any(numbers)}
        if absent := next((key for key in wanted if key not in labels), None):
            raise Refused(_("this body has no such location: {body}.").format(body=_(body.label)), field=absent)
        covers = {key: parse_covers(self._game, body, key) for key in wanted}
        for key in wanted:
            if any(other != key and set(covers[key]) <= set(covers[other]) for other in wanted):
                raise Refused(_("another column gives the armour of the same location."), field=key)
        for key in sorted(
            self._locations_to_redo(character, wanted, covers),
            key=lambda key: list(body.locations).index(covers[key][0]),
        ):
            label = labels[key]
            names = [
                form.format(location=word)
                for form, word in zip(in_every_language(LOCATION_PIECE), in_every_language(label), strict=True)
            ]
            pieces = self._unclaimed(character)
            own = next((piece for piece in pieces if piece.name in names), None) if any(wanted[key]) else None
            for piece in pieces:
                if piece is not own and piece.worn and set(piece.covers) & set(covers[key]):
                    self._set_piece(character, piece, replace(piece, worn=False))
            if any(wanted[key]):
                model = own or Piece(id=0, name=_(LOCATION_PIECE).format(location=_(label)), covers=[], protection=[])
                self._set_piece(character, own, replace(model, covers=covers[key], protection=wanted[key], worn=True))
                self._claimed.add(("armour", (own or character.armour[-1]).id))

    def _unclaimed(self, character: Character) -> list[Piece]:
        return [piece for piece in character.armour if ("armour", piece.id) not in self._claimed]

    def _locations_to_redo(
        self, character: Character, wanted: dict[str, list[int]], covers: dict[str, list[str]]
    ) -> set[str]:
        """Return the keys of the location columns whose values differ from the armour that the character wears.

        A location is also included if its armour will be removed to match another column.
        """
        pieces = self._unclaimed(character)
        unmet = set[str]()
        for _round in wanted:
            wearer = replace(character, armour=pieces)
            for key, numbers in wanted.items():
                for location in covers[key]:
                    worn = [
                        self._game.armour.protection(wearer, location, column) for column in self._game.armour.columns
                    ]
                    if [protection.total for protection in worn] != numbers:
                        unmet.add(key)
            redone = {location for key in unmet for location in covers[key]}
            pieces = [piece for piece in pieces if not redone & set(piece.covers)]
        return unmet

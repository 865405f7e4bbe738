"""What importing would change, as one batch of actions."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

from sequelae.campaign import Campaign, Outcome, Outdated, ScratchCopy, actions, options_text, piece_text
from sequelae.campaign.actions import AWAY, HIDDEN, NPC, detail_fields
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets import defaults
from sequelae.exchange.spreadsheets.block import Block
from sequelae.exchange.spreadsheets.columns import BESTIARY, LOCATION_PIECE
from sequelae.exchange.spreadsheets.reading import Spreadsheet
from sequelae.exchange.spreadsheets.records import Record
from sequelae.i18n import _, in_every_language, ngettext
from sequelae.rules.fields import Field
from sequelae.rules.game_fields import covers_field, parse_covers, protection_field
from sequelae.rules.skills import value_key
from sequelae.rules.state import Character, Piece, World
from sequelae.text import fold, fold_key, shortened
from sequelae.value import Value, replace

CHARACTERS = 2_000
_CONTEXT = 10


@dataclass
class Change:
    """What happens to one character, or to the catalogue."""

    name: str
    status: Literal["new", "changed", "unchanged"] = "unchanged"
    details: list[str] = field(default_factory=list)
    template: bool = False

    @property
    def heading(self) -> str:
        sign = {"new": "+", "changed": "~", "unchanged": "="}[self.status]
        return f"{sign} {self.name}" + (f" ({_(BESTIARY.label).lower()})" if self.template else "")


class Plan(Value):
    changes: list[Change]
    warnings: list[str]
    batch: actions.Batch
    preview: Outcome | None
    """None if there is nothing to do."""

    @property
    def summary(self) -> str:
        new, changed, same = (
            sum(c.status == status for c in self.changes) for status in ("new", "changed", "unchanged")
        )
        parts = (
            (new, ngettext("{count} addition", "{count} additions", new)),
            (changed, ngettext("{count} update", "{count} updates", changed)),
            (same, ngettext("{count} already up to date", "{count} already up to date", same)),
        )
        return ", ".join(form.format(count=count) for count, form in parts if count)

    def apply(self, campaign: Campaign) -> Outcome | None:
        """Exactly what was previewed, or `Stale`."""
        try:
            return campaign.perform(self.batch, expect=self.preview) if self.preview else None
        except Outdated as error:
            raise Stale(_("The campaign changed meanwhile. Nothing was imported.")) from error


class Stale(Refused):
    """The import would no longer do what its preview showed."""


def plan(campaign: Campaign, spreadsheet: Spreadsheet) -> Plan:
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


def _where_they_differ(old: Any, new: Any) -> tuple[Any, Any]:
    """Long notes are shortened, which must not hide the difference."""
    pairs = list(zip(old, new, strict=False)) if isinstance(old, str) and isinstance(new, str) else []
    shared = next((index for index, (first, second) in enumerate(pairs) if first != second), len(pairs))
    if shared <= _CONTEXT * 2:
        return old, new
    return f"…{old[shared - _CONTEXT :]}", f"…{new[shared - _CONTEXT :]}"


def _key(record: Record) -> tuple[bool, str]:
    """Of the character whom a row is about."""
    return record.template, fold(record.name if record.kind == "character" else record.owner)


def _ref(owner: Character | World) -> int | None:
    return owner.id if isinstance(owner, Character) else None


@contextmanager
def _blaming(record: Record) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise record.refusal(refusal.field, refusal) from refusal


class _Planner:
    """Tries each action on a copy of the state that is never saved, so that a refusal can name its row."""

    def __init__(self, scratch: ScratchCopy, spreadsheet: Spreadsheet) -> None:
        self.warnings: list[str] = []
        self._scratch, self._game, self._records = scratch, scratch.game, spreadsheet.records(self.warnings)
        self._present = {(False, fold(character.name)): character for character in scratch.world.on_table}
        """By whether they are a template, and their name."""
        if any(record.template for record in self._records):
            self._present |= {(True, fold(template.name)): template for template in scratch.templates()}
        self._details = {item.key: item for item in detail_fields(self._game)}
        self._retired = {fold(name) for name in scratch.retired_names()}
        self._protection = protection_field(self._game)
        self._claimed: set[tuple[str, int]] = set()
        """The items that a row already stands for."""
        self._shelves: dict[tuple[str, int | None], dict[str, list[Any]]] = {}
        """The items that were there before, by kind and owner, then by name."""
        self._arrivals: dict[int, list[actions.Action]] = {}
        """What makes each newcomer and their gear."""
        self._checked: set[tuple[Block, str]] = set()
        """The kinds of row, in each block, whose defaults are known to be no guess."""
        self.actions: list[actions.Action] = []
        self.changes: dict[int | None, Change] = {}

    def run(self) -> None:
        characters = [record for record in self._records if record.kind == "character"]
        if len(characters) > CHARACTERS:
            message = _("The file is too large: the limit is {limit} characters.")
            raise Refused(message.format(limit=CHARACTERS), field="file")
        seen: dict[tuple[bool, str], Record] = {}
        for record in characters:
            if (first := seen.setdefault(_key(record), record)) is not record:
                raise record.refusal("name", _("{name} is also in row {row}.").format(name=record.name, row=first.row))
        steps = {"character": self._character, "armour": self._armour, "weapon": self._weapon}
        for record in [*characters, *(record for record in self._records if record.kind != "character")]:
            self._check_defaults(record)
            with _blaming(record):
                steps[record.kind](record)
        for record in characters:
            with _blaming(record):
                self._locations(self._present[_key(record)], record.locations)

    def _check_defaults(self, record: Record) -> None:
        """Only what is new takes defaults, and the rows of one kind in a block all lack the same columns."""
        if (record.block, record.kind) in self._checked:
            return
        owner = self._present.get(_key(record))
        if record.kind == "character":
            is_new = owner is None
        else:
            is_new = not self._namesakes(record, owner or self._scratch.world)
        if is_new:
            defaults.CHECKS[record.kind](record, self._game)
            self._checked.add((record.block, record.kind))

    def _change(self, owner: Character | World) -> Change:
        if isinstance(owner, World):
            return self.changes.setdefault(None, Change(_("Catalogue")))
        return self.changes.setdefault(owner.id, Change(owner.name, template=not owner.on_table))

    def _do(self, owner: Character | World, action: actions.Action, *details: str) -> None:
        self._scratch.apply(action)
        self._arrivals.get(_ref(owner) or 0, self.actions).append(action)
        change = self._change(owner)
        change.status = "new" if change.status == "new" else "changed"
        change.details += details

    def _detail(self, key: str, value: Any) -> Field | None:
        """A number under `body` or `side` is a skill."""
        return None if type(value) is int else self._details.get(key)

    def _worded(self, key: str, value: Any) -> tuple[str, str]:
        if detail := self._detail(key, value):
            words = shortened(detail.show(value))
            return _(detail.label), _("“{excerpt}”").format(excerpt=words) if detail.multiline and words else words
        return self._game.value_label(key), "" if value is None else str(value)

    def _character(self, record: Record) -> None:
        for item in (NPC, HIDDEN, AWAY) if record.template else ():
            record.values.pop(item.key, None)
        if (character := self._present.get(_key(record))) is None:
            self._newcomer(record)
            return
        self._change(character)
        numbers = character.attributes | character.skills
        values, details, given = {}, [], set()
        for word, value in record.values.items():
            detail = self._detail(word, value)
            key = word if detail or word in numbers else value_key(self._game, word, character)
            present = getattr(character, key) if detail else numbers.get(key)
            if fold_key(key) in given:
                raise Refused(_("{field} is given twice.").format(field=self._game.value_label(key)), field=word)
            given.add(fold_key(key))
            if value != present:
                values[key] = value
                (label, old), (_label, new) = (self._worded(key, v) for v in _where_they_differ(present, value))
                details.append(f"{label} {_difference(old, new)}")
        if values:
            self._do(character, actions.EditCharacter(character.id, values), *details)

    def _newcomer(self, record: Record) -> None:
        if record.seems_an_npc and not record.template:
            record.values.setdefault(NPC.key, True)
        action = actions.AddCharacter(record.name, record.values, template=record.template)
        self._scratch.apply(action)
        character = self._present[_key(record)] = next(reversed(self._scratch.world.characters.values()))
        self._arrivals[character.id] = [action]
        self.actions.append(actions.AddEquipped(self._arrivals[character.id]))
        order = [item.key for item in self._game.sheet_fields] + sorted(character.skills) + list(self._details)
        keys = sorted(record.values, key=lambda key: order.index(key) if key in order else len(order))
        sheet = [" ".join(self._worded(key, record.values[key])) for key in keys if record.values[key] is not False]
        self.changes[character.id] = Change(character.name, "new", [", ".join(sheet)] if sheet else [], record.template)
        if not record.values and not record.locations:
            self.warnings.append(_("Row {row} holds only a name: check that it is a character.").format(row=record.row))
        if not record.template and fold(record.name) in self._retired:
            self.warnings.append(
                _("A retired character is also called {name}, and is left alone.").format(name=record.name)
            )

    def _owner(self, record: Record) -> Character | World:
        owner = self._present.get(_key(record)) if record.owner else self._scratch.world
        if owner is None:
            message = _("The bestiary has no “{name}”.") if record.template else _("Nobody is called “{name}”.")
            raise Refused(message.format(name=record.owner), field="owner")
        self._change(owner)
        return owner

    def _namesakes(self, record: Record, owner: Character | World) -> list[Any]:
        """Two rows with one name are two items, as with a pair of daggers."""
        if (shelf := self._shelves.get((record.kind, _ref(owner)))) is None:
            shelf = self._shelves[record.kind, _ref(owner)] = {}
            for item in owner.armour if record.kind == "armour" else owner.weapons:
                shelf.setdefault(fold(item.name), []).append(item)
        return [item for item in shelf.get(fold(record.name), []) if (record.kind, item.id) not in self._claimed]

    def _piece(self, owner: Character | World, record: Record, old: Piece | None) -> Piece:
        """The piece as the row describes it. A column that the file lacks changes nothing."""
        values, columns = record.values, self._game.armour_columns
        body = self._game.body(owner) if isinstance(owner, Character) else None
        protection = values.get(self._protection.key)
        if any(key in values for key in columns):
            if protection:
                raise Refused(
                    _("{field} is given twice.").format(field=_(self._protection.label)), field=self._protection.key
                )
            kept = old.protection if old else [0] * len(columns)
            protection = [values.get(k, 0 if k in record.headers else n) for k, n in zip(columns, kept, strict=True)]
        against = {key: number for key, number in (old.against if old else {}).items() if key not in record.headers}
        return Piece(
            id=old.id if old else 0,
            name=old.name if old else record.name,
            covers=parse_covers(self._game, body, values.get("covers") or (old.covers if old else [])),
            protection=self._protection.require(protection or (old.protection if old else None)),
            against=against | {key: values[key] for key in self._game.armour_extras if values.get(key)},
            worn=values.get("worn", old.worn if old else True),
        )

    def _armour(self, record: Record) -> None:
        owner = self._owner(record)
        namesakes = self._namesakes(record, owner)
        old = min(namesakes, key=lambda piece: self._piece(owner, record, piece) != piece, default=None)
        self._set_piece(owner, old, self._piece(owner, record, old))
        self._claimed.add((record.kind, (old or owner.armour[-1]).id))

    def _set_piece(self, owner: Character | World, old: Piece | None, new: Piece) -> None:
        def words(piece: Piece) -> str:
            return piece_text(self._game, vars(piece)) + ("" if piece.worn else f" ({_('not worn')})")

        values = {key: value for key, value in vars(new).items() if key != "id"}
        if old is None:
            self._do(owner, actions.AddArmour(_ref(owner), **values), f"+ {new.name}  {words(new)}")
        elif new != old:
            values = {key: value for key, value in values.items() if value != getattr(old, key)}
            detail = f"{old.name}  {_difference(words(old), words(new))}"
            self._do(owner, actions.EditArmour(_ref(owner), old.id, values), detail)

    def _weapon(self, record: Record) -> None:
        owner, fields = self._owner(record), self._game.weapon_fields
        values = {item.key: record.values.get(item.key) for item in fields if item.key in record.headers}

        def options(old: Any) -> dict[str, Any]:
            return self._scratch.weapon_options((old.options if old else {}) | values)

        old = min(self._namesakes(record, owner), key=lambda item: options(item) != item.options, default=None)
        words = options_text(fields, options(old))
        if old is None:
            self._do(owner, actions.AddWeapon(_ref(owner), record.name, options(old)), f"+ {record.name}  {words}")
        elif options(old) != old.options:
            detail = f"{old.name}  {_difference(options_text(fields, old.options), words)}"
            self._do(owner, actions.EditWeapon(_ref(owner), old.id, values), detail)
        self._claimed.add((record.kind, (old or owner.weapons[-1]).id))

    def _locations(self, character: Character, wanted: dict[str, list[int]]) -> None:
        """A cell such as `trunk` says all that is worn there, apart from the pieces that have a row of their own."""
        body = self._game.body(character)
        labels = covers_field(self._game, body).choices
        wanted = {key: numbers for key, numbers in wanted.items() if key in labels or any(numbers)}
        if absent := next((key for key in wanted if key not in labels), None):
            raise Refused(_("this body has no such location: {body}.").format(body=_(body.label)), field=absent)
        covers = {key: parse_covers(self._game, body, key) for key in wanted}
        for key in wanted:
            if any(other != key and set(covers[key]) <= set(covers[other]) for other in wanted):
                raise Refused(_("another column gives the armour of the same location."), field=key)
        for key in sorted(
            self._unmet(character, wanted, covers), key=lambda key: list(body.locations).index(covers[key][0])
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

    def _unmet(self, character: Character, wanted: dict[str, list[int]], covers: dict[str, list[str]]) -> set[str]:
        """The cells that what is worn does not already add up to, or will not once other cells have displaced it."""
        pieces, unmet = self._unclaimed(character), set[str]()
        for _round in wanted:
            wearer = replace(character, armour=pieces)
            for key, numbers in wanted.items():
                for location in covers[key]:
                    if [self._game.protection(wearer, location, c).total for c in self._game.armour_columns] != numbers:
                        unmet.add(key)
            redone = {location for key in unmet for location in covers[key]}
            pieces = [piece for piece in pieces if not redone & set(piece.covers)]
        return unmet

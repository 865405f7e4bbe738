"""Work out what an import would change, as one batch of actions with a preview."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from sequelae.campaign import Campaign, Outcome, Outdated, actions
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets import defaults
from sequelae.exchange.spreadsheets.block import Block
from sequelae.exchange.spreadsheets.character_rows import CharacterRows
from sequelae.exchange.spreadsheets.gear_rows import GearRows
from sequelae.exchange.spreadsheets.item_rows import ItemRows
from sequelae.exchange.spreadsheets.location_columns import match_locations
from sequelae.exchange.spreadsheets.reading import Spreadsheet
from sequelae.exchange.spreadsheets.records import Record
from sequelae.exchange.spreadsheets.steps import Change, Steps, character_key
from sequelae.i18n import _, ngettext
from sequelae.value import Value

CHARACTERS = 2_000


class Plan(Value):
    """An import that has been previewed, and is not saved yet."""

    changes: list[Change]
    warnings: list[str]
    batch: actions.Batch
    preview: Outcome | None
    """The outcome that the batch would have, or None if there is nothing to do."""

    @property
    def summary(self) -> str:
        counts = Counter(change.status for change in self.changes)
        new = counts["new"]
        changed = counts["changed"]
        same = counts["unchanged"]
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
    warnings: list[str] = []
    records = spreadsheet.records(warnings)
    with campaign.scratch_copy() as scratch:
        steps = Steps(scratch, with_templates=any(record.template for record in records))
        _Planner(steps).run(records)
    # The first event is what undo and the journal call the whole step.
    headline = actions.WriteNote(_("Import of {file}").format(file=spreadsheet.name), secret=True)
    batch = actions.Batch([headline, *steps.actions])
    with campaign.views.snapshot():
        preview = campaign.preview(batch) if steps.actions else None
    return Plan(list(steps.changes.values()), warnings + steps.warnings, batch, preview)


@contextmanager
def _naming_the_row(record: Record) -> Iterator[None]:
    """Add the record's row and column to any refusal that is raised inside the block."""
    try:
        yield
    except Refused as refusal:
        raise record.refusal(refusal.field, refusal) from refusal


def _check_characters(characters: list[Record]) -> None:
    """Refuse a file that has too many characters, or the same one twice."""
    if len(characters) > CHARACTERS:
        message = _("The file is too large: the limit is {limit} characters.")
        raise Refused(message.format(limit=CHARACTERS), field="file")
    seen: dict[tuple[bool, str], Record] = {}
    for record in characters:
        if (first := seen.setdefault(character_key(record), record)) is not record:
            raise record.refusal("name", _("{name} is also in row {row}.").format(name=record.name, row=first.row))


class _Planner:
    """Takes the rows of a file in the order in which they depend on one another."""

    def __init__(self, steps: Steps) -> None:
        self._steps = steps
        self._characters = CharacterRows(steps)
        self._gear = GearRows(steps)
        self._items = ItemRows(steps)
        self._checked: set[tuple[Block, str]] = set()
        """The kinds of row in each block that have passed `_check_defaults`."""

    def run(self, records: list[Record]) -> None:
        characters = [record for record in records if record.kind == "character"]
        _check_characters(characters)
        for record in characters:
            self._characters.drop_unchanged_tracks(record)
        planners = {
            "character": self._characters.add_or_update,
            "armour": self._gear.armour,
            "weapon": self._gear.weapon,
        }
        for record in [*characters, *(record for record in records if record.kind in ("armour", "weapon"))]:
            self._check_defaults(record)
            with _naming_the_row(record):
                planners[record.kind](record)
        # Items come after weapons, so that a row's count replaces the one grenade that a new weapon brings.
        for record in records:
            if record.kind == "item":
                with _naming_the_row(record):
                    self._items.add_or_update(record)
        for record in characters:
            character = self._steps.characters[character_key(record)]
            with _naming_the_row(record):
                match_locations(self._steps.scratch.game, self._gear, character, record.locations)
                self._characters.set_tracks(record)

    def _check_defaults(self, record: Record) -> None:
        """Refuse a new character or item that would get a default value which an unrecognised column may hold.

        The check runs once for each kind of row in each block.
        """
        if (record.block, record.kind) in self._checked:
            return
        owner = self._steps.characters.get(character_key(record))
        if record.kind == "character":
            is_new = owner is None
        else:
            is_new = not self._gear.namesakes(record, owner or self._steps.scratch.world)
        if is_new:
            defaults.CHECKS[record.kind](record, self._steps.scratch.game)
            self._checked.add((record.block, record.kind))

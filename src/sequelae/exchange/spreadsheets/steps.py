"""The actions that an import has planned so far, and the words in which its preview shows them."""

from dataclasses import dataclass, field
from typing import Literal

from sequelae.campaign import ScratchCopy, actions
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets.columns import BESTIARY
from sequelae.exchange.spreadsheets.records import Record
from sequelae.i18n import _
from sequelae.rules.state import Character
from sequelae.rules.world import World
from sequelae.text import fold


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


def difference(old: str, new: str) -> str:
    """Put the change of a value into words, with a dash for a value that is missing."""
    return f"{old or '-'} → {new or '-'}"


def character_key(record: Record) -> tuple[bool, str]:
    """Identify the character whom a row is about, by whether they are a template and by their folded name."""
    return record.template, fold(record.name if record.kind == "character" else record.owner)


def owner_id(owner: Character | World) -> int | None:
    """Return the id by which an action names the owner of gear. None stands for the catalogue."""
    return owner.id if isinstance(owner, Character) else None


class Steps:
    """Collects an import's actions, trying each on an unsaved copy of the state so that a refusal can name its row."""

    def __init__(self, scratch: ScratchCopy, *, with_templates: bool) -> None:
        self.scratch = scratch
        self.characters = {(False, fold(character.name)): character for character in scratch.world.on_table}
        """The characters who exist at this point of the import, by `character_key`."""
        if with_templates:
            self.characters |= {(True, fold(template.name)): template for template in scratch.templates()}
        self.actions: list[actions.Action] = []
        self.changes: dict[int | None, Change] = {}
        """The entries of the preview, by `owner_id`."""
        self.warnings: list[str] = []
        self._actions_by_newcomer: dict[int | None, list[actions.Action]] = {}
        """The actions that add each new character and their gear, by the character's id."""

    def owner(self, record: Record) -> Character | World:
        """Return who owns the gear or the item in a row, and list them in the preview."""
        owner = self.characters.get(character_key(record)) if record.owner else self.scratch.world
        if owner is None:
            message = _("The bestiary has no “{name}”.") if record.template else _("Nobody is called “{name}”.")
            raise Refused(message.format(name=record.owner), field="owner")
        self.change(owner)
        return owner

    def change(self, owner: Character | World) -> Change:
        """Return the entry of the preview for that owner, adding it if there is none yet."""
        if isinstance(owner, World):
            return self.changes.setdefault(None, Change(_("Catalogue")))
        return self.changes.setdefault(owner.id, Change(owner.name, template=not owner.on_table))

    def add_character(self, record: Record) -> Character:
        """Plan to add the character in a row, and return them."""
        action = actions.AddCharacter(record.name, record.values, template=record.template)
        self.scratch.apply(action)
        character = next(reversed(self.scratch.world.characters.values()))
        self.characters[character_key(record)] = character
        self._actions_by_newcomer[character.id] = [action]
        self.actions.append(actions.AddEquipped(self._actions_by_newcomer[character.id]))
        self.changes[character.id] = Change(character.name, "new", template=record.template)
        return character

    def do(self, owner: Character | World, action: actions.Action, *details: str, apart: bool = False) -> None:
        """Plan an action, and describe it in the preview.

        An action on a new character becomes part of the one that adds them, unless it is kept `apart`.
        """
        self.scratch.apply(action)
        planned = self.actions if apart else self._actions_by_newcomer.get(owner_id(owner), self.actions)
        planned.append(action)
        change = self.change(owner)
        if change.status == "unchanged":
            change.status = "changed"
        change.details += details

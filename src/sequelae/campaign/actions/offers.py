"""Where an action is offered: as a command of the command line, and as an entry of the app's palette.

Every label and help here is a message to translate.
"""

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Literal

from sequelae.i18n import N_
from sequelae.rules.game import Game
from sequelae.value import Value

PageId = Literal["table", "sheet", "armour", "healing", "journal", "rules"]


class Topic(StrEnum):
    """The headings under which the command line's help lists actions."""

    CHARACTERS = N_("Characters")
    GEAR = N_("Armour and weapons")
    FIGHTS = N_("Fights")
    HARM = N_("Getting hurt")
    CARE = N_("Getting better")
    AFFLICTIONS = N_("What wounds leave")
    LIMBS = N_("Surgery and prostheses")
    TIME = N_("Passing time")
    JOURNAL = N_("Journal and corrections")


class CommandLine(Value):
    """The command that performs an action. Its parameters are the action's inputs."""

    name: str
    """One word such as "fall", or a group and a verb such as "fight start". Scripts use it, so it is permanent."""
    topic: Topic
    help: str
    group_help: str = ""
    """The help of the command's group. Only one command of a group has to give it."""
    variants: Callable[[type[Game]], Iterable[tuple[str, str]]] | None = None
    """A function that lists the forms that the command takes in a game: how each is typed, and its help."""


CharacterState = Literal["anyone", "player-character", "active", "unconscious", "wounded", "dead"]
"""The characters whom an action suits."""


class PaletteEntry(Value):
    """The entry that offers an action in the app. It opens a form of the action's inputs, if there are any to give."""

    id: str
    """Users' settings name the entry by this id, so it is permanent."""
    key: str
    """The default key, or an empty string for an entry that is chosen by its name."""
    label: str
    help: str
    page: PageId | None = None
    """The page that offers the entry. With None, every page does."""
    title: str = ""
    """The title of the form, if it is not the label."""
    verb: str = ""
    """The word on the form's button, if it is not "Save"."""
    hint: str = ""
    """A sentence that the form shows under its controls."""
    opens_with: tuple[tuple[str, str], ...] = ()
    """The controls that open filled in: the key of each, and the attribute of the subject's view that it shows."""
    suits: CharacterState | None = None
    """The characters whose menu lists the entry. With None, the entry is not about a character."""
    footer: int = 0
    """The entry's rank in the footer and the menu, as in `Command.footer`."""
    words: str = ""
    """The everyday words by which the palette also finds the entry, as in `Command.words`."""

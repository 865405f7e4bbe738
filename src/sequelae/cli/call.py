"""What a command is given: its campaign, and the options that commands share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self, TypeVar

from sequelae import library
from sequelae.campaign import Campaign, Outcome, Requests
from sequelae.campaign.actions import Action
from sequelae.cli.output import journal
from sequelae.cli.output.reply import Reply
from sequelae.cli.output.requests import awaiting_reply
from sequelae.cli.registry import Command
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.dice import Answers, parse_rolls, with_totals_or_faces
from sequelae.rules.game import Game
from sequelae.rules.registry import purposes_of
from sequelae.text import fold_key, shortened

T = TypeVar("T")


@dataclass
class Invocation:
    """What lasts from one line of a script to the next: the campaign is opened once, when first needed."""

    commands: Sequence[Command]
    name: str = ""
    scripted: bool = False
    """The campaign is settled, so that commands do not name it."""
    lasting: bool = False
    """It waits for its commands, perhaps for hours."""
    show_progress: Callable[[str], None] = field(default=lambda words: None)
    """Tells how a long command is getting on. Only the command line shows it, and the Python API stays silent."""
    found: Path | None = None
    """The file that the name led to, once it has been looked for."""
    _campaign: Campaign | None = None

    def _check_name(self) -> None:
        library.path_of(self.name if library.is_path(self.name) else str(library.path_for_new(self.name)))

    def path(self) -> Path:
        self._check_name()
        self.found = library.find(self.name)
        return self.found

    def open(self) -> Campaign:

        self._campaign = self._campaign or Campaign.open(self.path())
        if self.lasting:
            self._campaign.keep_spare()
        return self._campaign

    def create(self, game: Game, seed: str | None, title: str | None) -> Campaign:

        if self._campaign:
            raise Refused(_("Only the first command of a script can be “new”."))
        self._check_name()
        path = library.path_for_new(self.name)
        if not library.is_path(self.name) and path.stem != self.name:
            title = title or self.name  # It holds what the name of a file cannot.
        self._campaign = Campaign.create(path, game, seed=seed, title=title)
        return self._campaign

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._campaign:
            self._campaign.close()


@dataclass
class Call:
    """One command line."""

    invocation: Invocation
    as_json: bool = False
    language: str | None = None
    """That of `--lang`, if it was given."""
    rolls: list[str] = field(default_factory=list)
    options: dict[str, str | bool] = field(default_factory=dict)
    """The game's own options that were given, as typed. The action checks them."""

    @property
    def campaign(self) -> Campaign:
        return self.invocation.open()

    def with_rolls(self, act: Callable[[Answers], T]) -> T:
        """Do something with the real dice of `--roll`."""

        rolls = parse_rolls(self.rolls, purposes_of(self.campaign.game)) if self.rolls else {}
        return with_totals_or_faces(Answers(rolls=rolls), act)

    def perform(self, action: Action) -> Reply:

        done = self.with_rolls(lambda answers: Requests(self.campaign).perform(action, answers))
        if isinstance(done, Outcome):
            return journal.outcome_reply(done)
        return awaiting_reply(done, self.campaign.views.table())


def assignments(words: Iterable[str] | None, **more: str | bool | None) -> dict[str, str | bool]:
    """Values written `KEY=VALUE`, together with those of `more` that were given."""
    values: dict[str, str | bool] = {
        key: value for key, value in more.items() if value is not None and value is not False
    }
    for word in words or ():
        key, equals, value = word.partition("=")
        if not equals or not key.strip():
            message = _("“{text}” is not KEY=VALUE. Put quotes round anything that holds a space.")
            raise Refused(message.format(text=shortened(word)))
        if fold_key(key) in map(fold_key, values):
            raise Refused(_("{field} is given twice.").format(field=shortened(key)), field=key)
        values[key.strip()] = value
    return values


def refuse_together(first: str, second: str) -> Refused:
    return Refused(_("{first} and {second} cannot go together.").format(first=first, second=second))


def wants_secrets(*, gm: bool, players: bool) -> bool:
    """Whether `--gm` and `--players` ask for the GM's copy. With neither, the copy is the players'."""
    if gm and players:
        raise refuse_together("--gm", "--players")
    return gm

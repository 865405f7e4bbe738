"""What a command receives: its campaign, and the options that all commands share."""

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
from sequelae.rules.game import Game
from sequelae.rules.questions import Answers
from sequelae.rules.registry import purposes_of
from sequelae.rules.rolling import parse_rolls, with_totals_or_faces
from sequelae.text import fold_key, shortened

T = TypeVar("T")


@dataclass
class Invocation:
    """The state that lasts from one line of a script to the next. The campaign is opened once, when first needed."""

    commands: Sequence[Command]
    name: str = ""
    scripted: bool = False
    """Whether the campaign is already known, so that commands leave out CAMPAIGN."""
    long_lived: bool = False
    """Whether commands come from standard input, which may stay open for hours."""
    show_progress: Callable[[str], None] = field(default=lambda words: None)
    """The function that reports the progress of a long command. The Python API passes none, and stays silent."""
    found: Path | None = None
    """The campaign's file, once it has been looked for."""
    _campaign: Campaign | None = None

    def _check_name(self) -> None:
        library.path_of(self.name if library.is_path(self.name) else str(library.path_for_new(self.name)))

    def path(self) -> Path:
        """Return the campaign's file, or refuse its name."""
        self._check_name()
        self.found = library.find(self.name)
        return self.found

    def open(self) -> Campaign:
        """Return the campaign, and open it on the first call."""

        self._campaign = self._campaign or Campaign.open(self.path())
        if self.long_lived:
            self._campaign.keep_spare()
        return self._campaign

    def create(self, game: Game, seed: str | None, title: str | None) -> Campaign:
        """Create the campaign, and keep it open for the later lines of a script."""

        if self._campaign:
            raise Refused(_("Only the first command of a script can be “new”."))
        self._check_name()
        path = library.path_for_new(self.name)
        if not library.is_path(self.name) and path.stem != self.name:
            title = title or self.name  # The name holds characters that a file name cannot.
        self._campaign = Campaign.create(path, game, seed=seed, title=title)
        return self._campaign

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._campaign:
            self._campaign.close()


@dataclass
class Call:
    """One command line that is being run, with the options that all commands share."""

    invocation: Invocation
    as_json: bool = False
    language: str | None = None
    """The language that `--lang` asked for, if it was given."""
    rolls: list[str] = field(default_factory=list)
    options: dict[str, str | bool] = field(default_factory=dict)
    """The game's own options that were given, as typed. The action checks them."""

    @property
    def campaign(self) -> Campaign:
        return self.invocation.open()

    def with_rolls(self, act: Callable[[Answers], T]) -> T:
        """Call a function with the real dice that `--roll` gave, and return its result."""

        named = (text.partition("=")[0] for text in self.rolls)
        rolls = parse_rolls(self.rolls, purposes_of(self.campaign.game, named)) if self.rolls else {}
        return with_totals_or_faces(Answers(rolls=rolls), act)

    def perform(self, action: Action) -> Reply:
        """Perform an action and return its outcome. If the action must wait for a player's die, return its request."""

        done = self.with_rolls(lambda answers: Requests(self.campaign).perform(action, answers))
        if isinstance(done, Outcome):
            return journal.outcome_reply(done)
        return awaiting_reply(done, self.campaign.views.table())


def assignments(words: Iterable[str] | None, **more: str | bool | None) -> dict[str, str | bool]:
    """Read words of the form `KEY=VALUE`, and add the keyword arguments that are neither None nor False."""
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
    """Return the refusal of two options that exclude each other."""
    return Refused(_("{first} and {second} cannot go together.").format(first=first, second=second))


def wants_secrets(*, gm: bool, players: bool) -> bool:
    """Return whether `--gm` asks for the GM's copy rather than the players'. Refuse `--gm` with `--players`."""
    if gm and players:
        raise refuse_together("--gm", "--players")
    return gm

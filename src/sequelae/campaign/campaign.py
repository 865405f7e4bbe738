"""A campaign: each action is one transaction, saved as it happens, and one undo step."""

import getpass
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from sqlalchemy import Connection

from sequelae.campaign.access import rights, secrecy
from sequelae.campaign.access.viewer import GM, Viewer
from sequelae.campaign.actions import Action
from sequelae.campaign.actions.base import load_action
from sequelae.campaign.actions.downtime import Downtime
from sequelae.campaign.actions.game_actions import Do
from sequelae.campaign.actions.striking import Impossible
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.journal import search
from sequelae.campaign.journal.entries import Entry, entry_of
from sequelae.campaign.storage import Storage
from sequelae.campaign.views.reading import Step, TableView, Views, step_of, table_view
from sequelae.campaign.views.supposed import SupposedViews
from sequelae.campaign.workflows.scratch import ScratchCopy
from sequelae.errors import Refused
from sequelae.i18n import LANGUAGES, N_, _, speaking
from sequelae.rules import limits, scheduler
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import CampaignCreated, Rerolled, SessionEnded
from sequelae.rules.events.storage import to_stored
from sequelae.rules.fields import NAME, NumberField, line_field
from sequelae.rules.game import Game
from sequelae.rules.questions import Answers
from sequelae.rules.registry import game_type
from sequelae.rules.scheduler import Danger
from sequelae.rules.world import World
from sequelae.store import integrity, journal, recorder
from sequelae.store.file import CampaignFile
from sequelae.store.loading import write_rulebook
from sequelae.store.models import RulebookRow
from sequelae.store.recorder import ActionDetails
from sequelae.text import clean, shortened
from sequelae.value import replace

SEED = NumberField("seed", N_("Seed"), minimum=-limits.SEED, maximum=limits.SEED, hint=N_("random"))
CAMPAIGN_TITLE = replace(NAME, key="title", label=N_("Title"))
_ACTIONS_BETWEEN_INDEXING = 25


class Outcome:
    """What an action did, or would do."""

    def __init__(self, storage: Storage, context: CampaignContext, started_at: int) -> None:
        self._context = context
        self.views: Views = SupposedViews(storage, context)
        """Views of the world as it is after the action."""
        self.action_id: int | None = None
        self.events: list[Event] = context.events
        self.clock = context.now
        self.elapsed = context.now - started_at
        self.replayed = context.striking.replayed if context.striking else {}
        """The new events of the actions that a striking-out has played again, by the id of the action."""
        self.danger: Danger | None = context.danger
        self.stopped_by_note = context.stopped_by_note
        self.unused_rolls = context.dice.unused()
        self.warnings = context.warnings
        """The action's warnings, and anything that went wrong once it was saved, such as its backup."""

    @cached_property
    def entries(self) -> list[Entry]:
        return [entry_of(event, self._context.game) for event in self.events]

    @cached_property
    def table(self) -> TableView:
        """Return the table as the action leaves it, without healed wounds."""
        return table_view(self._context.viewer, self._context.game, self._context.world, healed=False)


@dataclass
class Outdated(Exception):
    """The error raised when an action's result differs from the expected one. Nothing has been saved.

    This happens, for example, when the campaign has changed since the action was previewed.
    """

    preview: Outcome


def local_author() -> str:
    """Return the name of the account that runs this program."""
    try:
        return clean(getpass.getuser())
    except (KeyError, OSError):
        return "gm"


class Campaign:
    """An open campaign. `author` is the name under which actions are saved, and `viewer` sets what is allowed."""

    def __init__(self, storage: Storage, author: str, viewer: Viewer) -> None:
        self.storage = storage
        """The campaign's file and game. Front ends must not use this, nor call `run`, `save` or `after_saving`."""
        self.author = clean(author)
        self.viewer = viewer
        self._running: CampaignContext | None = None
        self.views = Views(storage, viewer)

    @classmethod
    def create(
        cls,
        path: Path,
        rules: str | Game,
        *,
        seed: int | str | None = None,
        title: str | None = None,
        author: str = "",
    ) -> Self:
        """Make a campaign file, and open it. Refuse if the file already exists."""
        game = game_type(rules)() if isinstance(rules, str) else rules
        chosen = SEED.parse(seed)
        rulebook = RulebookRow(game=game.id, seed=secrets.randbits(62) if chosen is None else chosen, tables=game.base)
        world = World(title=CAMPAIGN_TITLE.require(title or path.stem[: limits.NAME_LENGTH]))

        def fill(connection: Connection) -> None:
            write_rulebook(connection, rulebook)
            created = CampaignCreated(world.title)
            details = ActionDetails("new", {}, clean(author) or local_author(), undoable=False)
            recorder.record(connection, details, {}, world, [created])

        CampaignFile.create(path, fill)
        return cls.open(path, author=author)

    @classmethod
    def open(cls, path: Path, *, author: str = "", viewer: Viewer = GM) -> Self:
        file = CampaignFile.open(path)
        try:
            return cls(Storage(file), author or local_author(), viewer)
        except BaseException:
            file.close()
            raise

    def keep_spare(self) -> None:
        """Keep a private copy of the file, so that the open campaign can be rescued if its file is overwritten."""
        if self.viewer.gm:
            self.storage.file.keep_safety_copy()

    def tell_of_loss(self) -> None:
        """Raise a refusal, only once, if the campaign's file has been lost. Call this while polling for changes.

        The message says where the rescue copy is.
        """
        self.storage.file.report_loss()

    def close(self) -> None:
        self.storage.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self.storage.file.path

    @property
    def game(self) -> Game:
        """Return the game, which declares the fields, the armour columns and the rule tables."""
        return self.storage.game

    @property
    def read_only(self) -> bool:
        """Tell whether the campaign is closed, or its file cannot be written."""
        return self.storage.file.read_only

    def require_writable(self) -> None:
        self.storage.file.require_open()

    def seal(self) -> None:
        """Close a finished campaign: it refuses every action until it is reopened."""
        self.viewer.require_gm()
        while search.index_more(self.storage):
            pass
        self.storage.file.seal()

    def reopen(self) -> None:
        self.viewer.require_gm()
        self.storage.file.unseal()

    def version(self) -> int:
        """Return a number that changes whenever anyone changes the campaign."""
        return self.storage.file.data_version()

    def preview(self, action: Action, answers: Answers | None = None) -> Outcome:
        """Return what `perform` would do, dice included, without writing anything."""
        with self.storage.file.reading() as connection:
            return self.run(self.storage.context(connection, self.viewer, answers), action)

    @contextmanager
    def scratch_copy(self) -> Iterator[ScratchCopy]:
        """Lend the GM a copy of the world, on which actions can be tried without being saved."""
        self.viewer.require_gm()
        with self.views.snapshot(), self.storage.file.reading() as connection:
            yield ScratchCopy(self.storage.context(connection, self.viewer))

    def perform(
        self,
        action: Action,
        answers: Answers | None = None,
        *,
        expect: Outcome | None = None,
        unless_danger: bool = False,
    ) -> Outcome:
        """Perform an action and save it. Nothing is saved if an exception is raised.

        Raise `Refused` if the action is not allowed, or a `Question` if `answers` asks to be consulted. Raise
        `Outdated` if the events differ from those of `expect`, or if `unless_danger` is set and the clock stops at a
        danger.
        """
        with self.storage.file.writing() as connection:
            context = self.storage.context(connection, self.viewer, answers)
            outcome = self.run(context, action)
            if (expect and outcome.events != expect.events) or (unless_danger and outcome.danger):
                raise Outdated(outcome)
            outcome.action_id = self.save(context, action)
        self.after_saving(outcome)
        return outcome

    def run(self, context: CampaignContext, action: Action) -> Outcome:
        """Check the viewer's right to an action, and apply it to the context. Nothing is saved."""
        started_at = context.now
        self._running = context
        try:
            rights.authorise(context, action)
            scheduler.settle(context)  # A fight that was stored in format 2 does not yet say who has the turn.
            action.apply(context)
            scheduler.settle(context)
            context.dice.check_totals(time_passed=context.now > started_at)
        except Impossible as refusal:
            message = _(
                "Without it, action #{number} could not be done ({summary}): {reason} Strike that one out first."
            )
            summary = refusal.headline.describe(context.game).text
            raise Refused(
                message.format(number=refusal.action, summary=summary, reason=refusal), field="action"
            ) from refusal
        finally:
            self._running = None
        return Outcome(self.storage, context, started_at)

    @property
    def progress(self) -> int | None:
        """Return the time that an action has reached, while another thread is playing it."""
        running = self._running
        return running.now if running else None

    def after_saving(self, outcome: Outcome) -> None:
        """Make any backup and indexing that is due. The action is already saved, so a failure is only a warning."""
        if ended := [event.number for event in outcome.events if isinstance(event, SessionEnded)]:
            try:
                self.storage.file.automatic_backup("session", ended[-1])
            except Refused as refusal:
                message = _("The game session has ended and is saved, but its backup failed: {reason}")
                outcome.warnings.append(message.format(reason=refusal))
        if (outcome.action_id or 0) % _ACTIONS_BETWEEN_INDEXING == 0:
            search.index_more(self.storage)

    def save(self, context: CampaignContext, action: Action, rerolls: int = 0, *, player: str = "") -> int:
        """Record an action that has been run, and return its id. If it was a request, `player` is who made it."""
        undoable = rights.is_undoable(context, action)
        by_gm = context.viewer.gm and not player
        stored = action.as_performed(context).as_stored()
        details = ActionDetails(action.kind, stored, player or self.author, undoable, rerolls, by_gm)
        connection = context.loader.connection
        action_id = recorder.record(
            connection, details, context.loader.loaded, context.world, context.events, context.striking
        )
        if isinstance(action, Downtime):
            action.close_requests(connection, action_id)
        elif isinstance(action, Do):
            action.close_requests(context, action_id)
        return action_id

    def undo(self, expected: int | None = None) -> Step:
        """Take back the last action. With `expected`, refuse unless the action has that id."""
        with self.storage.file.writing() as connection:
            _action, step = self._next_step(connection, expected, redo=False)
            recorder.undo(connection, step.id, self.author)
        return step

    def redo(self, expected: int | None = None) -> Step:
        """Bring back the last action that was undone. With `expected`, refuse unless the action has that id."""
        with self.storage.file.writing() as connection:
            _action, step = self._next_step(connection, expected, redo=True)
            recorder.redo(connection, step.id)
        return step

    def reroll(self, answers: Answers | None = None, *, reason: str = "", expected: int | None = None) -> Outcome:
        """Take back the last action and do it again with new dice. The journal keeps both."""
        with self.storage.file.writing() as connection:
            recorded, step = self._next_step(connection, expected, redo=False)
            if not step.has_rolls:
                raise Refused(_("The last action rolled no dice: {summary}.").format(summary=step.summary))
            recorder.undo(connection, step.id, self.author)
            action = load_action(recorded.kind, recorded.request).rerolled()
            context = self.storage.context(connection, self.viewer, answers, recorded.rerolls + 1)
            outcome = self.run(context, action)
            secret = not any(secrecy.public_entry(event, context.game) for event in context.events)
            context.record(Rerolled(line_field("reason", N_("Reason")).parse(reason)), secret=secret)
            outcome.action_id = self.save(context, action, recorded.rerolls + 1)
        return outcome

    def _next_step(
        self, connection: Connection, expected: int | None, *, redo: bool
    ) -> tuple[journal.RecordedAction, Step]:
        """Return the action that undo or redo would take. Refuse if there is none, or if it is not `expected`."""
        self.viewer.require_gm()
        action = journal.next_on_stack(connection, redo=redo)
        if action is None:
            raise Refused(_("There is nothing to redo.") if redo else _("There is nothing to undo."))
        step = step_of(action, journal.events_of(connection, action.id), self.game)
        if expected not in (None, action.id):
            message = _("The campaign has changed meanwhile, so nothing was done. Next in line: {summary} ({author}).")
            raise Refused(message.format(summary=step.summary, author=step.author))
        return action, step

    def check(self) -> list[str]:
        """List the faults in the campaign file. The list is empty if the file is intact and matches its journal."""
        self.viewer.require_gm()
        with self.views.snapshot(), self.storage.file.reading() as connection:
            return integrity.faults(connection, self.game.wound_type) + _wording_faults(connection, self.game)

    def backup(self, destination: Path, *, overwrite: bool = False) -> None:
        self.viewer.require_gm()
        self.storage.file.backup(destination, overwrite=overwrite)


def _wording_faults(connection: Connection, game: Game) -> list[str]:
    """List the events that cannot be put into words in every language."""
    faults = []
    for recorded in journal.walk(connection, journal.Selection(), newest=False):
        try:
            for code in LANGUAGES:
                with speaking(code):
                    recorded.event.describe(game)
        except search.UNWORDABLE as error:
            message = _("event {id} ({kind}) cannot be put into words: {detail}")
            kind = shortened(to_stored(recorded.event).kind)
            faults.append(message.format(id=recorded.id, kind=kind, detail=ascii(error)))
    return faults

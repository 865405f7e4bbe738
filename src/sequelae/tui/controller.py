"""The controller, through which screens read and change the open campaign, and base classes for action forms."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from typing import Protocol, TypeVar, cast

from textual.app import ComposeResult
from textual.widget import Widget

from sequelae.campaign import Campaign, CharacterView, Draft, Outcome, Progress, Requests, RequestView, Talk
from sequelae.campaign.actions import Action, Conflict, Hit
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.game import Game
from sequelae.rules.questions import Answers, DecisionNeeded, DefenceNeeded, RollNeeded
from sequelae.tui.defence_prompt import ask_defence
from sequelae.tui.real_dice import RealDice
from sequelae.tui.unsent import UnsentForm, UnsentNotes
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import Control
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.dialogs import Choice, Dialog, confirm, tell
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.styled_text import TextPart
from sequelae.tui.widgets.theme import StyleName

T = TypeVar("T")
_PROGRESS_SECONDS = 0.25
_RECENT_MESSAGES = 8


class CampaignScreen(Protocol):
    """The screen that shows the open campaign."""

    message: str
    """The message that `say` last showed."""

    def selection(self, browsed: int | None) -> int | None: ...

    async def go(self, page: str) -> object: ...

    def redraw(self) -> None: ...

    def say(self, message: str, style_name: StyleName = "plain") -> None: ...

    def announce(self, outcome: Outcome) -> None: ...


class Controller:
    """Holds the open campaign's current views and the selected character, and performs actions."""

    def __init__(self, campaign: Campaign, screen: CampaignScreen, selected_id: int | None = None) -> None:
        self.campaign = campaign
        self.views = campaign.views
        self.screen = screen
        self.browsed_id = selected_id
        """The id of the character that the Table's cursor or a sheet was last on."""
        self.unsent = UnsentNotes(current_app().settings.path, campaign.path)
        self.last_visit = copy(current_app().settings)
        """The user's settings as they were when this screen opened, which say what a player had seen by then."""
        self.requests = Requests(campaign)
        self.online: list[str] = []
        self.rolls_shown: set[tuple[int, int]] = set()
        """The dice for which a prompt has already opened automatically, as (request id, step)."""
        self.mourned: set[int | None] = set()
        """The ids of the characters whose death this screen has shown, or who died before it opened."""
        self.lines_just_said: set[int] = set()
        """The ids of the chat messages that were sent from this screen since it last performed an action."""
        self._read()

    def _read(self) -> None:
        self._version = self.campaign.version()
        with suppress(Refused):  # The file cannot be written now, which the next action will explain.
            self.requests.carry_on()
        self.queue = self.requests.all()
        self.messages = Talk(self.campaign).messages(_RECENT_MESSAGES)
        self.table = self.views.table(healed=False)
        """The characters in play, without their healed wounds. `with_healed_wounds` adds those."""
        current_app().calendar = self.table.calendar
        current_app().game = self.game
        self.to_undo, self.to_redo = self.views.next_ids()
        """The ids of the next actions to undo and to redo, as of this screen's last refresh.

        Keeping these ids prevents the user from undoing a newer action that they have not seen.
        """
        self._cache: dict[Hashable, object] = {}
        self._retired: CharacterView | None = None
        if self.browsed_id is None or not self._find(self.browsed_id):
            self.browsed_id = self._first_sheet()

    def _find(self, character_id: int) -> CharacterView | None:
        if present := self.table.character(character_id):
            return present
        if self._retired is None or self._retired.id != character_id:
            try:
                self._retired = self.views.character(character_id)
            except Refused:  # Their creation has been undone.
                return None
        return self._retired

    def cached(self, key: Hashable, read: Callable[[], T], stale: Callable[[T], bool] = lambda value: False) -> T:
        """Return the result of `read`, cached until the campaign changes or `stale` returns true for that result."""
        if key not in self._cache or stale(cast(T, self._cache[key])):
            self._cache[key] = read()
        return cast(T, self._cache[key])

    def with_healed_wounds(self, character: CharacterView) -> CharacterView:
        """Return the character's view with their healed wounds included."""
        if character.presence == "retired":
            return character
        return self.cached("whole table", self.views.table).character(character.id) or character

    def recent_hits(self) -> list[Hit]:
        return self.cached("recent hits", self.views.recent_hits)

    @property
    def game(self) -> Game:
        return self.campaign.game

    @property
    def selected_id(self) -> int | None:
        """The id of the character who is selected on the current page."""
        return self.screen.selection(self.browsed_id)

    @selected_id.setter
    def selected_id(self, character_id: int | None) -> None:
        self.browsed_id = character_id

    @property
    def selected(self) -> CharacterView | None:
        """The character that commands apply to. On the Sheet page, this can be a retired character."""
        return None if self.selected_id is None else self._find(self.selected_id)

    def require_someone(self) -> None:
        if not self.table.characters:
            raise Refused(_("There is nobody here yet: add a character first."))

    def subject(self) -> CharacterView:
        """Return the selected character, or refuse if there is none."""
        if (selected := self.selected) is None:
            self.require_someone()
            raise Refused(_("Nobody is selected here: put the cursor on a character first."))
        return selected

    def select(self, character_id: int) -> None:
        self.selected_id = character_id
        self.screen.redraw()

    def known_sheets(self) -> list[int]:
        """Return, in acting order, the ids of the characters whose whole sheet the user may read."""
        return [character.id for character in self.table.acting_order if character.known == "all"]

    def _first_sheet(self) -> int | None:
        """Choose whom to select when nobody is. The living come before the dead."""
        known = self.known_sheets()
        dead = {character.id for character in self.table.characters if character.status == "dead"}
        return min(known, key=lambda character_id: character_id in dead, default=None)

    def own_characters(self) -> list[CharacterView]:
        return [character for character in self.table.acting_order if character.known == "all" and not character.npc]

    def select_a_known_sheet(self) -> None:
        if self.selected is None or self.selected.known != "all":
            self.selected_id = self._first_sheet()

    def step_selection(self, step: int) -> None:
        """Go to the next or the previous character in acting order."""
        if ids := self.known_sheets():
            self.select(ids[(ids.index(self.selected_id) + step) % len(ids)] if self.selected_id in ids else ids[0])

    def names(self, keep: Callable[[CharacterView], bool] = lambda character: character.active) -> dict[int, str]:
        """Return the names of the characters that pass `keep`, by id and in acting order, as choices for a form."""
        return {character.id: character.name for character in self.table.acting_order if keep(character)}

    def reload(self) -> None:
        self._read()
        self.screen.redraw()

    def reload_if_changed(self) -> None:
        if self.campaign.version() != self._version:
            self.reload()
            for screen in current_app().screen_stack:
                if isinstance(screen, Dialog):
                    screen.follow()

    def start(self, flow: Callable[[], Awaitable[object]]) -> None:
        """Run a flow that was not started by a key press, and show any refusal above the footer."""

        async def guarded() -> None:
            try:
                await flow()
            except Refused as refusal:
                self.screen.say(str(refusal), "grave")

        current_app().key_queue.start(guarded)

    def new_answers(self) -> Answers:
        return Answers(ask_rolls=current_app().settings.real_dice, ask_decisions=True)

    async def _with_progress(self, attempt: Callable[[], T]) -> T:
        """Run `attempt` in a thread, and show its progress if it is slow."""
        work = asyncio.ensure_future(asyncio.to_thread(attempt))
        slow = False
        while not (await asyncio.wait([work], timeout=_PROGRESS_SECONDS))[0]:
            clock = self.campaign.progress
            slow = True
            passing = clock is not None and clock > self.table.clock
            self.screen.say(
                _("Time is passing: {day}…").format(day=format_day(clock or 0)) if passing else _("Working…")
            )
        if slow:
            self.screen.say("")
        return work.result()

    async def run_with_prompts(self, attempt: Callable[[], T], answers: Answers) -> T | None:
        """Run `attempt` in a thread. Ask the user each question that it raises, and run it again with the answer.

        Return None if the user cancels.
        """
        real_dice = RealDice(answers)
        while True:
            try:
                return await self._with_progress(attempt)
            except RollNeeded as question:
                if not await real_dice.ask(question):
                    return None
            except DefenceNeeded as question:
                if not await ask_defence(question, answers):
                    return None
            except DecisionNeeded as question:
                keys = {_("y"): _("Yes"), "n": _("No"), "escape": _("Cancel")}
                if (key := await Choice(_("Your call"), question.prompt, keys).ask()) is None:
                    return None
                answers.decisions.append(key != "n")

    async def perform(self, action: Action) -> Outcome | None:
        """Do an action and return its outcome. Return None if the user cancels, or if it becomes a request."""
        result = await self.attempt(action)
        return result if isinstance(result, Outcome) else None

    async def attempt(self, action: Action, answers: Answers | None = None) -> Outcome | RequestView | None:
        """Do an action, asking for real dice if the table rolls its own. Return None if the user cancels.

        The action becomes a request if a player may only propose it, or if it needs a player's own roll.
        """
        answers = answers or self.new_answers()
        if self.requests.is_needed(action):
            result: Outcome | RequestView | None = self.requests.propose(action)
        else:
            result = await self.run_with_prompts(partial(self.requests.perform, action, answers), answers)
        if isinstance(result, Outcome):
            self.done(result)
        elif result:
            self.report(Progress(result, None))
        return result

    async def accept(self, request: int, edited: Action | None = None) -> Progress | None:
        """Accept a request, or an edited version of its action. Return None if the user cancels."""
        answers = self.new_answers()
        if progress := await self.run_with_prompts(partial(self.requests.accept, request, answers, edited), answers):
            self.report(progress)
        return progress

    def report(self, progress: Progress) -> None:
        """Show how far a request has got."""
        if progress.outcome:
            self.done(progress.outcome)
        else:
            self.reload()
            self.screen.say(progress.request.news, "plain" if progress.request.open else "bad")

    def done(self, outcome: Outcome) -> None:
        """Reload the campaign after an action, and show its outcome and warnings."""
        self.lines_just_said.clear()
        self.reload()
        self.screen.announce(outcome)
        if outcome.warnings:
            self.screen.say(" ".join(outcome.warnings), "grave")


class ActionForm(Form[Outcome]):
    """A form that builds and performs one action. A subclass implements `controls` and `action`."""

    SAVES = True
    """Whether submitting performs the action. If not, the form only explores what it would do."""

    def __init__(self, controller: Controller, title: str, verb: str | None = None, draft: Draft | None = None) -> None:
        """If a draft is given, submitting adds the action to it instead of saving it."""
        super().__init__(title, verb or _("Save"))
        self.controller = controller
        self._draft = draft
        self.basis = draft or controller
        """The source of the `views` and `table` that the form reads: the draft if any, or else the controller."""
        self._request: RequestView | None = None
        self._proposed: Mapping[str, object] = {}

    def action(self) -> Action:
        raise NotImplementedError

    @property
    def _has_notes(self) -> bool:
        return any(self.control(key).NOTE for key in self.initial)

    def opened(self) -> None:
        super().opened()
        if self._has_notes and (unsent := self.controller.unsent.find(self.heading)):
            self.resume(unsent.edits, unsent.shown)
        for key, value in self._proposed.items():
            if key in self.initial:
                self.control(key).set(value)
                self.changed(key)
        if self._proposed:
            self.refresh_preview()

    async def amend(self, request: RequestView, values: Mapping[str, object]) -> None:
        """Show the form filled in with what a player has proposed. Submitting accepts the request, with any edits."""
        self.heading = request.headline
        self._verb = _("Accept")
        self._request = request
        self._proposed = values
        await self.ask()

    def on_control_changed(self, event: Control.Changed) -> None:
        """Save an edited note to disk. The form's other edits are saved too, as they may set who can read the note."""
        edits = self.edits()
        if any(self.control(key).NOTE for key in edits):
            self.controller.unsent.keep(UnsentForm(self.heading, edits, {key: self.initial[key] for key in edits}))
        elif self._has_notes:
            self.controller.unsent.drop(self.heading)

    def finish(self, answer: Outcome | None) -> None:
        if self._has_notes:
            self.controller.unsent.drop(self.heading)
        super().finish(answer)

    async def ask(self) -> Outcome | None:
        """Show the form, unless the campaign is read-only and the form could not be saved."""
        try:
            if self.SAVES:
                self.controller.campaign.require_writable()
        except Refused as refusal:
            await tell(self.heading, str(refusal))
            return None
        return await super().ask()

    async def submit(self) -> Outcome | None:
        action = self.action()
        if self._draft:
            return self._draft.add(action)
        if self._request:
            if progress := await self.controller.accept(self._request.id, action):
                self.finish(progress.outcome)
            return None
        while True:
            try:
                if isinstance(result := await self.controller.attempt(action), RequestView):
                    self.finish(None)
                    return None
                return result
            except Conflict as conflict:
                if not await confirm(self.heading, str(conflict), _("Replace it with mine"), _("Keep editing")):
                    raise
                action = action.overwriting(conflict.present)


class QuickForm(ActionForm):
    """An action form for a few controls that do not depend on each other."""

    WIDTH = 70

    def __init__(
        self,
        controller: Controller,
        title: str,
        controls: Sequence[Widget],
        action: Callable[[ActionForm], Action],
        *,
        verb: str | None = None,
        hint: str = "",
    ) -> None:
        super().__init__(controller, title, verb)
        self._controls = controls
        self._action = action
        self._hint = hint

    def controls(self) -> ComposeResult:
        return self._controls

    def preview(self) -> TextPart:
        return (self._hint, "dim")

    def action(self) -> Action:
        return self._action(self)

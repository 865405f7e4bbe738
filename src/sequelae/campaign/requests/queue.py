"""The queue of requests, as one viewer may use it. Each method checks who is asking, and makes one transaction.

No transaction ever waits for a person.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from sqlalchemy import Connection

from sequelae.campaign.access.invitations import Invitations
from sequelae.campaign.access.viewer import GM
from sequelae.campaign.actions import REASON, Action, Attack
from sequelae.campaign.actions.care import GiveAid
from sequelae.campaign.actions.inputs import refuse_unknown_keys
from sequelae.campaign.campaign import Campaign, Outcome
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.campaign.requests import stepping_back, timing
from sequelae.campaign.requests.answering import give_defence, give_die
from sequelae.campaign.requests.asked_tests import tests_to_ask
from sequelae.campaign.requests.proposals import ProposalPreview, as_edited, proposal, refuse_excess, withdraw_replaced
from sequelae.campaign.requests.rows import find_request, new_request
from sequelae.campaign.requests.runner import RequestRunner, action_of, rest_of, rolls_so_far, set_action
from sequelae.campaign.requests.switches import SWITCHES, as_accepted, goes_through, read_switches
from sequelae.campaign.requests.views import RequestView, is_authors, request_views
from sequelae.campaign.views.reading import Views
from sequelae.campaign.views.supposed import SupposedViews
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules import attacks, scheduler
from sequelae.rules.dice import TypedRoll
from sequelae.rules.fields import RawValues
from sequelae.rules.questions import Answers
from sequelae.rules.wording.phrases import joined, sum_text
from sequelae.store import requests
from sequelae.store.models import RequestRow
from sequelae.store.requests import OPEN
from sequelae.value import Value, replace

_RECENT = 30
_LASTING_KINDS = ("sheet", "gear", "improvement", "care", "treat")
"""The kinds of request that stay open when the rules refuse them. The GM can change them, or accept them later."""


class Progress(Value):
    """Where a request stands after a step, with what it did if it is now done."""

    request: RequestView
    outcome: Outcome | None


class Awaited(Refused):
    """The refusal to pass time while requests are under way, since those requests would then happen after the wait."""

    def __init__(self, found: list[RequestView]) -> None:
        named = "; ".join(f"#{request.id} {joined(request.summary, request.status)}" for request in found)
        message = _("Time cannot pass before this is settled: {requests}. Roll for them, or call it off.")
        super().__init__(message.format(requests=named))


class Requests:
    """A campaign's requests. A player writes only their own requests and dice; the rest takes the GM's authority."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._storage = campaign.storage
        self._user = campaign.author

    def all(self, recent: int | None = _RECENT) -> list[RequestView]:
        """Return the open requests and the most recent ones, oldest first."""
        with self._storage.file.reading() as connection:
            if not requests.any_made(connection):
                return []
        with self._campaign.views.now() as context:
            return request_views(context, requests.latest(context.loader.connection, recent), self._user)

    def switches(self) -> dict[str, bool]:
        with self._storage.file.reading() as connection:
            return read_switches(connection)

    def set_switches(self, values: Mapping[str, object]) -> None:
        self._campaign.viewer.require_gm()
        refuse_unknown_keys(values, SWITCHES)
        with self._storage.file.writing() as connection:
            for switch in SWITCHES:
                if switch.key in values:
                    requests.write_switch(connection, switch.key, switch.require(values[switch.key]))

    @contextmanager
    def _writing_as_viewer(self) -> Iterator[CampaignContext]:
        with self._storage.file.writing() as connection:
            yield self._storage.context(connection, self._campaign.viewer)

    def _view(self, context: CampaignContext, request: RequestRow) -> RequestView:
        return request_views(context, [request], self._user)[0]

    # What players do.

    def is_needed(self, action: Action) -> bool:
        """Tell whether this viewer has to propose that action, rather than do it."""
        if self._campaign.viewer.gm:
            return False
        with self._campaign.views.now() as context:
            return action.direct_actor(context) is None

    def preview(self, action: Action) -> ProposalPreview:
        """Show a player what they are about to propose. Refuse whatever `propose` would refuse."""
        with self._storage.file.reading() as connection:
            context = self._storage.context(connection, self._campaign.viewer)
            checked = proposal(context, action, timing.actor_of(self._storage.context(connection, GM)))
            scheduler.settle(context)
        game = context.game
        terms = checked.chance
        working = sum_text(terms, game) if terms else ""
        if terms and isinstance(checked.action, GiveAid) and checked.action.needs_no_roll(context):
            working = _("no roll")
        return ProposalPreview(
            attacks.success(game, terms) if terms else None,
            working,
            SupposedViews(self._storage, context) if checked.played else None,
        )

    def if_accepted(self, number: int) -> Views | None:
        """Return the player's world as their open request would leave it.

        It is None if the player may not know that, or if the request cannot be carried out now.
        """
        try:
            with self._campaign.views.now() as context:
                action = action_of(find_request(context, number, self._user, *OPEN))
            return self.preview(action).after
        except Refused:
            return None

    def difference(self, action: Action, proposer: Ref) -> str:
        """Return what an action would change on one of the viewer's sheets, before and after."""
        with self._campaign.views.now() as context:
            return action.difference(context, context.own_character(proposer))

    def propose(self, action: Action) -> RequestView:
        """Check a player's action, and store it as a request. A choice of care replaces one that is still waiting."""
        with self._writing_as_viewer() as context:
            connection = context.loader.connection
            whole = self._storage.context(connection, GM)
            checked = proposal(self._storage.context(connection, context.viewer), action, timing.actor_of(whole))
            character = checked.character.id if checked.character else None
            request = new_request(checked.kind, self._user, character, checked.action, whole)
            refuse_excess(context, request)
            withdraw_replaced(context, request)
            requests.save(connection, request)
            return self._view(context, request)

    def withdraw(self, number: int) -> RequestView:
        """Withdraw the viewer's own request. Refuse once a die has been rolled, so that a bad roll cannot be undone."""
        with self._writing_as_viewer() as context:
            request = find_request(context, number, self._user, *OPEN)
            is_die_cast = rolls_so_far(request) or (request.roll and request.roll.given)
            was_taken_back = request.answers and request.answers.taken_back
            if is_die_cast or was_taken_back or not is_authors(context, request, self._user):
                raise Refused(_("Only the GM can call this off now."))
            request.state = "withdrawn"
            requests.save(context.loader.connection, request)
            return self._view(context, request)

    def defend(self, number: int, defence: str | None = None, *, step: int | None = None) -> RequestView:
        """Choose the defence that a request is waiting for. If `defence` is None, the default is chosen."""
        with self._writing_as_viewer() as context:
            request = find_request(context, number, self._user, "rolling")
            give_defence(context, request, defence, step)
            requests.save(context.loader.connection, request)
            return self._view(context, request)

    def roll(self, number: int, value: TypedRoll | None = None, *, step: int | None = None) -> RequestView:
        """Supply the die that a request is waiting for. If `value` is None, the app rolls the die.

        `step` identifies the roll that the player was shown. The call is refused if that roll has already been made.
        """
        with self._writing_as_viewer() as context:
            request = find_request(context, number, self._user, "rolling")
            give_die(context, request, value, step)
            requests.save(context.loader.connection, request)
            return self._view(context, request)

    def step_back(self, number: int | str) -> RequestView:
        """Step back the last typed die of a request that is under way. `carry_on` then asks for it again."""
        with self._writing_as_viewer() as context:
            request = find_request(context, number, self._user, *OPEN)
            if obstacle := stepping_back.obstacle(context, request):
                raise Refused(obstacle, field="request")
            stepping_back.step_back(request, by_gm=context.viewer.gm)
            requests.save(context.loader.connection, request)
            return self._view(context, request)

    # What takes the GM's authority.

    def played(self) -> frozenset[int]:
        """Return the ids of the characters whose rolls are asked of their players."""
        return self._invited() if self._campaign.viewer.gm and self.switches()["own-dice"] else frozenset()

    def _invited(self) -> frozenset[int]:
        """Return the ids of the characters who have an invited player. Only the GM is told."""
        if not self._campaign.viewer.gm:
            return frozenset()
        return frozenset(key for guest in Invitations(self._campaign).all() for key in guest.characters)

    def _awaited(self, connection: Connection) -> list[RequestView]:
        if not (found := timing.under_way(connection)):
            return []
        return request_views(self._storage.context(connection, self._campaign.viewer), found, self._user)

    def awaited(self) -> list[RequestView]:
        """Return the requests that are under way, which must be settled before time passes."""
        with self._storage.file.reading() as connection:
            return self._awaited(connection)

    @contextmanager
    def _runner(self, given: Answers | None) -> Iterator[RequestRunner]:
        self._campaign.viewer.require_gm()
        invited = self._invited()
        played = invited if self.switches()["own-dice"] else frozenset()
        with self._storage.file.writing() as connection:
            yield RequestRunner(self._campaign, connection, played, invited, given)

    def _run(self, runner: RequestRunner, request: RequestRow) -> Progress:
        if timing.under_way(runner.connection) and timing.would_move_the_clock(runner.gm_context(), request):
            raise Awaited(self._awaited(runner.connection))
        outcome = runner.run(request)
        return Progress(self._view(runner.gm_context(), request), outcome)

    def accept(self, number: int | str, answers: Answers | None = None, edited: Action | None = None) -> Progress:
        """Run a request's action, or `edited` in its place. Raise a `Question` if `answers` lacks something."""
        with self._runner(answers or Answers()) as runner:
            whole = runner.gm_context()
            request = find_request(whole, number, self._user, "proposed", "waiting", "accepted")
            if edited and (request.answers or edited.kind != request.action_kind):
                raise Refused(_("A request keeps its kind, and cannot be edited once a die is cast."))
            if not request.answers:
                set_action(request, as_edited(request, edited) if edited else as_accepted(whole, request))
            progress = self._run(runner, request)
            if request.cause == "refused" and (edited or request.kind in _LASTING_KINDS):
                raise Refused(request.reason)  # The GM can put it right.
            if progress.outcome and request.kind == "sheet":
                self._give_character_to_author(runner, request, progress.outcome)
        return progress

    def _give_character_to_author(self, runner: RequestRunner, request: RequestRow, outcome: Outcome) -> None:
        character = outcome.table.character(outcome.events[0].character)
        if character is None or character.npc:
            raise Refused(_("{name} is an NPC, whom no player can have.").format(name=outcome.events[0].name))
        request.character_id = character.id
        requests.save(runner.connection, request)
        Invitations(self._campaign).give_character(request.author, character.id)

    def amended(self, number: int | str, changes: Mapping[str, object]) -> Action:
        """Return a request's action with these changes, to its own fields or else to the game's options."""
        self._campaign.viewer.require_gm()
        with self._campaign.views.now() as context:
            action = as_accepted(context, find_request(context, number, self._user, "proposed", "waiting"))
        return action.amended(changes)

    def roll_for_them(
        self, number: int | str, value: TypedRoll | None = None, *, step: int | None = None, rest: bool = False
    ) -> Progress:
        """Supply a player's die on their behalf, as the GM, and continue the request.

        With `rest`, players are not asked for any of the request's remaining dice.
        """
        with self._runner(None) as runner:
            whole = runner.gm_context()
            request = find_request(whole, number, self._user, "rolling")
            give_die(whole, request, value, step)
            request.answers = request.answers and replace(request.answers, for_them=rest)
            return self._run(runner, request)

    def defend_for_them(self, number: int | str, defence: str | None = None, *, step: int | None = None) -> Progress:
        """Choose a player's defence on their behalf, as the GM, and continue the request."""
        with self._runner(None) as runner:
            whole = runner.gm_context()
            request = find_request(whole, number, self._user, "rolling")
            give_defence(whole, request, defence, step)
            return self._run(runner, request)

    def decline(self, number: int | str, reason: str = "") -> RequestView:
        """Decline a proposal, or call off a request that awaits a die."""
        self._campaign.viewer.require_gm()
        with self._writing_as_viewer() as context:
            request = find_request(context, number, self._user, *OPEN)
            request.state = "declined"
            request.reason = replace(REASON, required=False).require(reason)
            requests.save(context.loader.connection, request)
            return self._view(context, request)

    def ask(
        self,
        characters: list[Ref] | None,
        skill: str,
        modifier: int | str | None = None,
        options: RawValues | None = None,
    ) -> list[RequestView]:
        """Ask these characters' players for a test. With None, ask every player character who can make it.

        `options` are the values of the game's own fields of a test, such as its difficulty.
        """
        with self._runner(Answers()) as runner:
            whole = runner.gm_context()
            tests = tests_to_ask(whole, characters, skill, modifier, options or {})
            asked = (new_request("test", self._user, key, test, whole) for key, test in tests.items())
            return [self._run(runner, request).request for request in asked]

    def perform(self, action: Action, answers: Answers) -> Outcome | RequestView:
        """Perform the GM's own action. If it meets a player's roll or defence, it becomes a request for that."""
        awaited = self.awaited()
        if any(request.state == "accepted" for request in awaited):
            self.carry_on()  # A player has given their die, and no app or server has taken it up.
            awaited = self.awaited()
        may_ask_defence = isinstance(action, Attack) and self._invited()
        if not (may_ask_defence or self.played() or (self._campaign.viewer.gm and awaited)):
            return self._campaign.perform(action, answers)
        with self._runner(answers) as runner:
            whole = runner.gm_context()
            kind = "time" if timing.is_a_wait(action, whole) else "action"
            started_at = whole.now
            request = new_request(kind, self._user, None, action, whole)
            others = requests.in_state(runner.connection, "accepted", "rolling")
            found = self._awaited(runner.connection)
            outcome = runner.run(request)
            if found and timing.has_passed_time(request, outcome, started_at):
                raise Awaited(found)  # Nothing of this transaction is kept.
            if not outcome and kind == "time" and any(other.kind in timing.PASSING_KINDS for other in others):
                raise Refused(_("Time is already waiting for a player's die. Roll it for them, or call it off."))
            if not outcome:
                return self._view(runner.gm_context(), request)
        self._campaign.after_saving(outcome)
        return outcome

    def rest_of(self, number: int) -> Action | None:
        """Return an action for the remaining time, if this request was a wait that has just stopped at a danger."""
        self._campaign.viewer.require_gm()
        with self._campaign.views.now() as whole:
            return rest_of(whole, find_request(whole, number, self._user, "done"))

    def _anything_due(self) -> bool:
        with self._storage.file.reading() as connection:
            if not (requests.any_made(connection) and requests.in_state(connection, *OPEN)):
                return False
        with self._campaign.views.now() as whole:
            return timing.next_due(whole) is not None

    def carry_on(self) -> list[Progress]:
        """Run every request that needs no input from the GM or a player.

        The GM's app, the server and commands all call this method, but each request is run only once.
        """
        steps = []
        while self._campaign.viewer.gm and self._anything_due() and not self._campaign.read_only:
            with self._runner(None) as runner:
                whole = runner.gm_context()
                if (request := timing.next_due(whole)) is None:
                    break
                if request.state == "proposed" and not timing.is_outdated(whole, request):
                    if not goes_through(whole, request):
                        request.state = "waiting"
                        requests.save(runner.connection, request)
                        continue
                    set_action(request, as_accepted(whole, request))
                steps.append(self._run(runner, request))
        return steps

"""The queue of requests: proposing, deciding and rolling. No transaction ever waits for a person."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from sqlalchemy import Connection

from sequelae.campaign.access.invitations import Invitations
from sequelae.campaign.access.viewer import GM
from sequelae.campaign.actions import REASON, Action, Attack, Do, Downtime, RollTest, TreatComplication, defence_field
from sequelae.campaign.actions.inputs import refuse_unknown_keys
from sequelae.campaign.actions.time import Wait
from sequelae.campaign.campaign import Campaign, Outcome
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.names import Ref
from sequelae.campaign.requests import stepping_back, timing
from sequelae.campaign.requests.proposals import proposal
from sequelae.campaign.requests.runner import RequestRunner, action_of, rest_of, rolls_so_far, set_action, step_of
from sequelae.campaign.requests.switches import SWITCHES, as_accepted, goes_through, read_switches
from sequelae.campaign.requests.views import STATES, RequestView, is_authors, owns, request_views
from sequelae.campaign.views.reading import Views
from sequelae.campaign.views.supposed import SupposedViews
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules import attacks, limits, scheduler
from sequelae.rules.dice import Die, TypedRoll
from sequelae.rules.fields import MODIFIER, NumberField
from sequelae.rules.questions import Answers
from sequelae.rules.wording.phrases import joined, sum_text
from sequelae.store import requests
from sequelae.store.models import RequestRow, RequestState
from sequelae.store.requests import OPEN
from sequelae.value import Value, replace

REQUEST_NUMBER = NumberField("request", N_("Request"), required=True, minimum=1, maximum=limits.SEED)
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


class ProposalPreview(Value):
    """The preview of an action that a player is about to propose, limited to what the player may know."""

    chance: float | None
    """The chance of success. None if there is no roll, or if the chance rests on something that only the GM knows."""
    working: str
    """The sum that gives the chance, in words."""
    after: Views | None
    """The player's world as the action would leave it, if they may know that."""


def _new_request(kind: str, author: str, character: int | None, action: Action, whole: CampaignContext) -> RequestRow:
    return RequestRow(
        kind=kind,
        author=author,
        character_id=character,
        action_kind=action.kind,
        action=action.as_stored(),
        moment=timing.moment_of(whole),
        basis=requests.last_action(whole.loader.connection),
        state="proposed",
    )


def _as_edited(request: RequestRow, edited: Action) -> Action:
    """Return the GM's version of a request. A supply that a player has offered still comes from their own character."""
    match action_of(request), edited:
        case TreatComplication() as offer, TreatComplication() as remedy if offer.using == remedy.using:
            return replace(remedy, doctors_supply=offer.doctors_supply and offer.by == remedy.by)
    return edited


def _find(context: CampaignContext, number: int | str, user: str, *states: RequestState) -> RequestRow:
    """Return a request. Refuse if the viewer may not see it, or if it is in none of these states."""
    request = requests.find(context.loader.connection, REQUEST_NUMBER.require(number))
    if not (request and (seen := request_views(context, [request], user))):
        raise Refused(_("There is no request #{number}.").format(number=number), field="request")
    if request.state not in states:
        message = _("Nothing was done: request #{number} is “{state}”.")
        raise Refused(message.format(number=request.id, state=_(STATES[seen[0].state])), field="request")
    return request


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
        return ProposalPreview(
            attacks.success(game, terms) if terms else None,
            sum_text(terms, game) if terms else "",
            SupposedViews(self._storage, context) if checked.played else None,
        )

    def difference(self, action: Action, proposer: Ref) -> str:
        """Return what an action would change on one of the viewer's sheets, before and after."""
        with self._campaign.views.now() as context:
            return action.difference(context, context.own_character(proposer))

    def propose(self, action: Action) -> RequestView:
        """Check a player's action, and store it as a request."""
        with self._writing_as_viewer() as context:
            connection = context.loader.connection
            whole = self._storage.context(connection, GM)
            checked = proposal(self._storage.context(connection, context.viewer), action, timing.actor_of(whole))
            character = checked.character.id if checked.character else None
            request = _new_request(checked.kind, self._user, character, checked.action, whole)
            own = [other for other in requests.in_state(connection, *OPEN) if is_authors(context, other, self._user)]
            if any(other.kind == request.kind and (other.action == request.action or not character) for other in own):
                raise Refused(_("You have already asked for that."))
            if len(own) >= limits.OPEN_REQUESTS:
                message = _("You have {limit} requests open, which is the limit. Withdraw one, or wait for the GM.")
                raise Refused(message.format(limit=limits.OPEN_REQUESTS))
            requests.refuse_flood(connection, RequestRow, self._user)
            requests.save(connection, request)
            return self._view(context, request)

    def withdraw(self, number: int) -> RequestView:
        """Withdraw the viewer's own request. Refuse once a die has been rolled, so that a bad roll cannot be undone."""
        with self._writing_as_viewer() as context:
            request = _find(context, number, self._user, *OPEN)
            is_die_cast = rolls_so_far(request) or (request.roll and request.roll.given)
            was_taken_back = request.answers and request.answers.taken_back
            if is_die_cast or was_taken_back or not is_authors(context, request, self._user):
                raise Refused(_("Only the GM can call this off now."))
            request.state = "withdrawn"
            requests.save(context.loader.connection, request)
            return self._view(context, request)

    def _asking(self, context: CampaignContext, number: int | str, step: int | None) -> RequestRow:
        """Return a request that awaits an answer. Refuse unless the viewer may give it, and it is still that step's."""
        request = _find(context, number, self._user, "rolling")
        viewer = context.viewer
        assert request.roll is not None
        if not viewer.gm and (viewer.characters is None or not owns(context, request.roll.roller)):
            raise Refused(_("That roll is not yours."))
        if step not in (None, step_of(request)):
            raise Refused(_("That roll has already been made."))
        return request

    def _give_defence(
        self, context: CampaignContext, number: int | str, defence: str | None, step: int | None
    ) -> RequestRow:
        """Fill in the defence that a request is waiting for, or its default. The caller must save or run it."""
        request = self._asking(context, number, step)
        roll = request.roll
        answers = request.answers
        assert roll is not None
        assert answers is not None
        if not roll.offers:
            raise Refused(_("This request awaits a die, not a choice of defence."), field="request")
        field = defence_field(context.game)
        offered = replace(field, choices={offer.defence: field.choices[offer.defence] for offer in roll.offers})
        chosen = offered.parse(defence) or roll.offers[0].defence
        request.answers = replace(answers, defences=(*answers.defences, (roll.roller, chosen)))
        request.state = "accepted"
        return request

    def defend(self, number: int, defence: str | None = None, *, step: int | None = None) -> RequestView:
        """Choose the defence that a request is waiting for. If `defence` is None, the default is chosen."""
        with self._writing_as_viewer() as context:
            request = self._give_defence(context, number, defence, step)
            requests.save(context.loader.connection, request)
            return self._view(context, request)

    def _give_die(
        self, context: CampaignContext, number: int | str, value: TypedRoll | None, step: int | None
    ) -> RequestRow:
        """Fill in the die that a request is waiting for, and return the request. The caller must save or run it.

        If the request awaits a choice of defence, leaving it to the app chooses the default.
        """
        request = self._asking(context, number, step)
        roll = request.roll
        answers = request.answers
        assert roll is not None
        assert answers is not None
        if roll.offers and value is not None:
            raise Refused(_("This request awaits a choice of defence, not a die."), field="roll")
        if roll.offers:
            return self._give_defence(context, number, None, step)
        if value is not None:
            if not (context.viewer.gm or read_switches(context.loader.connection)["real-dice"]):
                raise Refused(_("This table does not take players' real dice."), field="roll")
            value = Die.parse(roll.dice).checked(value, context.game.words.purpose(roll.purpose))
        request.answers = replace(answers, rolls=answers.rolls | {roll.purpose: [value]})
        request.roll = replace(roll, given=True, given_by_gm=context.viewer.gm)
        request.state = "accepted"
        return request

    def roll(self, number: int, value: TypedRoll | None = None, *, step: int | None = None) -> RequestView:
        """Supply the die that a request is waiting for. If `value` is None, the app rolls the die.

        `step` identifies the roll that the player was shown. The call is refused if that roll has already been made.
        """
        with self._writing_as_viewer() as context:
            request = self._give_die(context, number, value, step)
            requests.save(context.loader.connection, request)
            return self._view(context, request)

    def step_back(self, number: int | str) -> RequestView:
        """Step back the last typed die of a request that is under way. `carry_on` then asks for it again."""
        with self._writing_as_viewer() as context:
            request = _find(context, number, self._user, *OPEN)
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
        found = timing.under_way(connection)
        return (
            request_views(self._storage.context(connection, self._campaign.viewer), found, self._user) if found else []
        )

    def awaited(self) -> list[RequestView]:
        """Return the requests that are under way, which must be settled before time passes."""
        with self._storage.file.reading() as connection:
            return self._awaited(connection)

    @contextmanager
    def _runner(self, given: Answers | None) -> Iterator[RequestRunner]:
        self._campaign.viewer.require_gm()
        played = self.played()
        invited = self._invited()
        with self._storage.file.writing() as connection:
            yield RequestRunner(self._campaign, connection, played, invited, given)

    def _run(self, runner: RequestRunner, request: RequestRow) -> Progress:
        found = self._awaited(runner.connection)
        if found and timing.would_move_the_clock(runner.gm_context(), request):
            raise Awaited(found)
        outcome = runner.run(request)
        return Progress(self._view(runner.gm_context(), request), outcome)

    def accept(self, number: int | str, answers: Answers | None = None, edited: Action | None = None) -> Progress:
        """Run a request's action, or `edited` in its place. Raise a `Question` if `answers` lacks something."""
        with self._runner(answers or Answers()) as runner:
            whole = runner.gm_context()
            request = _find(whole, number, self._user, "proposed", "waiting", "accepted")
            if edited and (request.answers or edited.kind != request.action_kind):
                raise Refused(_("A request keeps its kind, and cannot be edited once a die is cast."))
            if not request.answers:
                set_action(request, _as_edited(request, edited) if edited else as_accepted(whole, request))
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
            action = as_accepted(context, _find(context, number, self._user, "proposed", "waiting"))
        return action.amended(changes)

    def roll_for_them(
        self, number: int | str, value: TypedRoll | None = None, *, step: int | None = None, rest: bool = False
    ) -> Progress:
        """Supply a player's die on their behalf, as the GM, and continue the request.

        With `rest`, players are not asked for any of the request's remaining dice.
        """
        with self._runner(None) as runner:
            request = self._give_die(runner.gm_context(), number, value, step)
            request.answers = request.answers and replace(request.answers, for_them=rest)
            return self._run(runner, request)

    def defend_for_them(self, number: int | str, defence: str | None = None, *, step: int | None = None) -> Progress:
        """Choose a player's defence on their behalf, as the GM, and continue the request."""
        with self._runner(None) as runner:
            return self._run(runner, self._give_defence(runner.gm_context(), number, defence, step))

    def decline(self, number: int | str, reason: str = "") -> RequestView:
        """Decline a proposal, or call off a request that awaits a die."""
        self._campaign.viewer.require_gm()
        with self._writing_as_viewer() as context:
            request = _find(context, number, self._user, *OPEN)
            request.state = "declined"
            request.reason = replace(REASON, required=False).require(reason)
            requests.save(context.loader.connection, request)
            return self._view(context, request)

    def ask(self, characters: list[Ref] | None, skill: str, modifier: int | str | None = None) -> list[RequestView]:
        """Ask these characters' players for a test. With None, ask every player character who can make it."""
        with self._runner(Answers()) as runner:
            whole = runner.gm_context()
            tests = {}
            refusal = Refused(_("Nobody is there to be asked."))
            party = [member for member in whole.world.on_table if not member.npc and not member.away]
            for character in party if characters is None else map(whole.character, characters):
                if character.npc:
                    raise Refused(_("{name} is an NPC: roll their test yourself.").format(name=character.name))
                try:
                    key = RollTest(character.id, skill, modifier).terms(whole)[0][0]
                    tests[character.id] = RollTest(character.id, key, MODIFIER.parse(modifier))
                except Refused as error:
                    if characters is not None:
                        raise
                    refusal = error
            if not tests:
                raise refusal
            asked = (_new_request("test", self._user, key, test, whole) for key, test in tests.items())
            return [self._run(runner, request).request for request in asked]

    def perform(self, action: Action, answers: Answers) -> Outcome | RequestView:
        """Perform the GM's own action. If it meets a player's roll or defence, it becomes a request for that."""
        if any(request.state == "accepted" for request in self.awaited()):
            self.carry_on()  # A player has given their die, and no app or server has taken it up.
        may_ask_defence = isinstance(action, Attack) and self._invited()
        if not (may_ask_defence or self.played() or (self._campaign.viewer.gm and self.awaited())):
            return self._campaign.perform(action, answers)
        with self._runner(answers) as runner:
            whole = runner.gm_context()
            kind = "time" if _is_a_wait(action, whole) else "action"
            started_at = whole.now
            request = _new_request(kind, self._user, None, action, whole)
            others = requests.in_state(runner.connection, "accepted", "rolling")
            found = self._awaited(runner.connection)
            outcome = runner.run(request)
            if found and _has_passed_time(request, outcome, started_at):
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
            return rest_of(whole, _find(whole, number, self._user, "done"))

    def _is_due(self, whole: CampaignContext, request: RequestRow, others: list[RequestRow]) -> bool:
        """Tell whether an open request can be processed now, without input from the GM or a player."""
        if timing.would_move_the_clock(whole, request) and timing.under_way(whole.loader.connection):
            return False
        follows_another = any(other.id < request.id and timing.in_same_turn(other, request) for other in others)
        if request.kind == "turn" and request.state == "proposed" and follows_another:
            return timing.is_outdated(whole, request)  # A turn ends only after what was proposed in it.
        return request.state in ("proposed", "accepted") or timing.is_outdated(whole, request)

    def _next_due(self, whole: CampaignContext) -> RequestRow | None:
        found = requests.in_state(whole.loader.connection, *OPEN)
        return next((request for request in found if self._is_due(whole, request, found)), None)

    def _anything_due(self) -> bool:
        with self._storage.file.reading() as connection:
            if not (requests.any_made(connection) and requests.in_state(connection, *OPEN)):
                return False
        with self._campaign.views.now() as whole:
            return self._next_due(whole) is not None

    def carry_on(self) -> list[Progress]:
        """Run every request that needs no input from the GM or a player.

        The GM's app, the server and commands all call this method, but each request is run only once.
        """
        steps = []
        while self._campaign.viewer.gm and self._anything_due() and not self._campaign.read_only:
            with self._runner(None) as runner:
                whole = runner.gm_context()
                if (request := self._next_due(whole)) is None:
                    break
                if request.state == "proposed" and not timing.is_outdated(whole, request):
                    if not goes_through(whole, request):
                        request.state = "waiting"
                        requests.save(runner.connection, request)
                        continue
                    set_action(request, as_accepted(whole, request))
                steps.append(self._run(runner, request))
        return steps


def _is_a_wait(action: Action, whole: CampaignContext) -> bool:
    """Tell whether an action is meant to pass time or a turn. Some of a game's own actions take no time."""
    return action.takes_time(whole.game) if isinstance(action, Do) else isinstance(action, Wait | Downtime)


def _has_passed_time(request: RequestRow, outcome: Outcome | None, started_at: int) -> bool:
    """Tell whether an action has moved the clock, whether it is done or has stopped at a player's die."""
    if outcome:
        return outcome.elapsed > 0
    return request.roll is not None and request.roll.at > started_at

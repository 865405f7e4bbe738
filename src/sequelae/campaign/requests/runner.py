"""Running a request's action with the GM's rights, on the uncensored world.

The action is saved in the same transaction that closes the request.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from sequelae.campaign.access.viewer import GM
from sequelae.campaign.actions import Action, Advance, Attack, Do, Downtime, Hold
from sequelae.campaign.actions.base import load_action
from sequelae.campaign.actions.fights import NextTurn
from sequelae.campaign.actions.time import Wait, time_taken
from sequelae.campaign.campaign import Campaign, Outcome
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.requests import timing
from sequelae.errors import Refused
from sequelae.rules.dice import Roll
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.events.fights import Attacked
from sequelae.rules.events.storage import StoredEvent, to_stored
from sequelae.rules.fields import SKILL
from sequelae.rules.game import Game
from sequelae.rules.moments import parse_moment, parse_wait
from sequelae.rules.questions import Answers, DefenceNeeded, PlayerRollNeeded, Question
from sequelae.rules.turns import paused_at
from sequelae.store import journal, requests
from sequelae.store.models import RequestRow
from sequelae.store.request_data import AskedRoll, CastDie, KeptAnswers
from sequelae.value import replace

GMS_KINDS = ("test", "time", "action")
"""The kinds of request that the GM makes: a test, or a wait or an action that needs a player's roll."""
_STORY_EVENTS = 3
_NO_ANSWERS = KeptAnswers(rolled=[], rolls={}, decisions=[], ask_rolls=False)


def action_of(request: RequestRow) -> Action:
    return load_action(request.action_kind, request.action)


def set_action(request: RequestRow, action: Action) -> None:
    request.action_kind = action.kind
    request.action = action.as_stored()


def rest_of(whole: CampaignContext, request: RequestRow) -> Action | None:
    """Return an action for the remaining time, if this request's wait was the last action and stopped at a danger."""
    connection = whole.loader.connection
    action = action_of(request)
    if request.kind not in timing.WAITING_KINDS or request.action_id != requests.last_action(connection):
        return None
    events = [recorded.event for recorded in journal.events_of(connection, request.action_id) if not recorded.undone]
    if not any(isinstance(event, TimePassed) and event.stopped for event in events):
        return None
    if paused_at(whole.game, whole.world):
        return NextTurn()
    return remainder(action, events, whole.game, whole.now)


def remainder(action: Action, events: Sequence[Event], game: Game, now: int) -> Action:
    """Return the action that passes the rest of a wait's time. `events` are those of the part that has passed."""
    if isinstance(action, Do):
        return replace(action, risks=0, spent=action.spent + time_taken(events))
    if not isinstance(action, Advance | Downtime) or not (action.duration or action.to):
        if isinstance(action, Downtime):
            return Downtime()
        return action.with_risks(0) if isinstance(action, Wait) else action
    taken = time_taken(events)
    scale = game.tables.time_scale(now - taken)
    if not action.duration:
        return type(action)(f"{parse_moment(action.to, scale) - now}s")
    duration = parse_wait(action.duration, scale)
    rolls = (roll.value for event in events if isinstance(event, TimePassed) for roll in event.rolls)
    return type(action)(f"{duration.seconds(rolls) - taken}s")


def _is_incomplete(request: RequestRow, action: Action, refusal: Refused) -> bool:
    """Tell whether a player's proposal was refused only for lack of a figure or a weapon, which the GM can give."""
    if request.kind in GMS_KINDS or request.answers:
        return False
    if isinstance(action, Hold):
        return action.damage is None and refusal.field == "damage"
    unarmed = isinstance(action, Attack) and action.weapon is None and refusal.field not in ("attacker", "targets")
    return unarmed or refusal.field == SKILL.key


def rolls_so_far(request: RequestRow) -> list[tuple[int, Roll]]:
    """Return the rolls that a request has kept, in order, each with the id of the character whom it was about."""
    return request.answers.rolled if request.answers else []


def step_of(request: RequestRow) -> int:
    """Return the number of the question that a request is asking. No two share one, even after a step back."""
    kept = request.answers or _NO_ANSWERS
    return len(kept.rolled) + len(kept.defences) + kept.spent_steps


def answers_of(request: RequestRow, given: Answers | None, played: frozenset[int], invited: frozenset[int]) -> Answers:
    """Return the answers to run a request with: those that it has kept, followed by those that the GM has given."""
    kept = request.answers or _NO_ANSWERS
    given = given or Answers(ask_rolls=kept.ask_rolls, ask_decisions=True)
    answers = replace(given, rolls={}, earlier={}, decisions=[*kept.decisions, *given.decisions])
    for purpose, values in (*kept.rolls.items(), *given.rolls.items()):
        answers.rolls.setdefault(purpose, []).extend(values)
    for character, roll in kept.rolled:
        answers.earlier.setdefault((character, roll.purpose), []).append(roll)
    answers.defences = given.defences | dict(kept.defences)
    if given.ask_decisions and not kept.for_them:  # A script waits for nobody's choice.
        answers.defenders = invited
    answers.set_aside = {(aside.about, aside.roll.purpose, aside.ordinal): aside.roll for aside in kept.set_aside}
    asked = played | {request.character_id or 0} if request.kind == "test" else played
    return replace(answers, players=frozenset() if kept.for_them else asked)


def _rolls_still_apply(request: RequestRow, context: CampaignContext) -> bool:
    """Tell whether running the action again made the same rolls, followed by any that a player just entered."""
    earlier = rolls_so_far(request)
    if context.rolled[: len(earlier)] != earlier:
        return False
    asked = request.roll
    if asked is None or not asked.given:
        return True
    following = [(about, roll.purpose, roll.dice) for about, roll in context.rolled[len(earlier) :]]
    return following[:1] == [(asked.about, asked.purpose, asked.dice)]


def _keep_players_die(request: RequestRow, context: CampaignContext) -> None:
    """Keep the die that a player has just given, so that they can be shown what it gave."""
    if not (request.answers and request.roll and request.roll.given):
        return
    position = len(request.answers.rolled)
    about, roll = context.rolled[position]
    happens = roll.passes if request.roll.risk else None
    die = CastDie(
        roller=request.roll.roller,
        about=about,
        purpose=roll.purpose,
        value=roll.value,
        happens=happens,
        position=position,
        by_gm=request.roll.given_by_gm,
    )
    request.answers = replace(request.answers, cast=(*request.answers.cast, die))


def _story(context: CampaignContext, involved: set[int]) -> list[StoredEvent]:
    """Return what led to a roll. It is kept as events, so that each reader gets their own language and no secret."""
    return [
        to_stored(event)
        for event in context.events
        if event.at == context.now
        and involved
        & {event.character, *(target.id for target in (event.targets if isinstance(event, Attacked) else ()))}
    ][-_STORY_EVENTS:]


def _asked_roll(context: CampaignContext, needed: PlayerRollNeeded) -> AskedRoll:
    return AskedRoll(
        purpose=needed.purpose,
        dice=needed.dice,
        about=needed.about,
        roller=needed.roller,
        target=needed.target,
        over=needed.over,
        risk=needed.risk,
        deadly=needed.deadly,
        story=_story(context, {needed.about, needed.roller}),
        at=context.now,
        given=False,
    )


def _asked_defence(context: CampaignContext, needed: DefenceNeeded) -> AskedRoll:
    return AskedRoll(
        purpose="defence",
        dice=str(needed.die),
        about=needed.defender,
        roller=needed.defender,
        target=None,
        over=False,
        risk=False,
        story=_story(context, {needed.defender}),
        at=context.now,
        given=False,
        offers=needed.offers,
    )


@dataclass
class RequestRunner:
    """Runs requests inside one write transaction of a program that has the GM's authority."""

    campaign: Campaign
    connection: Connection
    played: frozenset[int]
    """The characters whose rolls are asked of their players."""
    invited: frozenset[int]
    """The characters who have a player, and whose defence that player chooses."""
    given: Answers | None
    """The GM's answers. None means that the GM is not there, so a question sends the request to their queue."""

    def gm_context(self, answers: Answers | None = None) -> CampaignContext:
        """Load the whole world, as it stands in this transaction."""
        return self.campaign.storage.context(self.connection, GM, answers)

    def run(self, request: RequestRow) -> Outcome | None:
        """Run a request as far as possible, and return its outcome if it finishes.

        Until the request finishes, only the request is saved, and the world is unchanged. If the rules refuse the
        action, the request lapses. The refusal is raised instead in two cases: the action is the GM's own and is not
        stored yet, or the proposal lacks only a figure or a weapon and the GM is present to supply it.
        """
        action = action_of(request)
        answers = answers_of(request, self.given, self.played, self.invited)
        context = self.gm_context(answers)
        context.is_routine = timing.is_between_sessions(context)
        outcome = None
        if timing.is_outdated(context, request):
            request.lapse("moved-on")
        else:
            try:
                outcome = self._play(request, action, context, answers)
            except Refused as refusal:
                incomplete = _is_incomplete(request, action, refusal)
                if not request.id or (incomplete and self.given):
                    raise
                if incomplete:
                    request.state = "waiting"
                else:
                    request.lapse("refused", str(refusal))
        if outcome:
            player = "" if request.kind in GMS_KINDS else request.author
            outcome.action_id = self.campaign.save(context, action, player=player)
            request.action_id = outcome.action_id
            request.state = "done"
        if request.id or not outcome:
            requests.save(self.connection, request)
        return outcome

    def _play(self, request: RequestRow, action: Action, context: CampaignContext, answers: Answers) -> Outcome | None:
        outcome = None
        question = None
        try:
            outcome = self.campaign.run(context, action)
        except Question as raised:
            question = raised
        if not _rolls_still_apply(request, context):
            request.lapse("rolls")
            return None
        _keep_players_die(request, context)
        if isinstance(question, PlayerRollNeeded):
            self._keep_answers(request, context, answers)
            request.state = "rolling"
            request.roll = _asked_roll(context, question)
        elif isinstance(question, DefenceNeeded) and question.of_player:
            self._keep_answers(request, context, answers)
            request.state = "rolling"
            request.roll = _asked_defence(context, question)
        elif question and self.given:
            raise question
        elif question or (context.danger and request.kind == "turn" and not self.given):
            self._keep_answers(request, context, answers)
            request.state = "waiting"
        else:
            return outcome
        return None

    def _keep_answers(self, request: RequestRow, context: CampaignContext, answers: Answers) -> None:
        """Store the rolls and decisions so far in the request, so that they are reused when the action is run again."""
        if not request.answers:
            request.basis = requests.last_action(self.connection)
        request.answers = replace(
            request.answers or _NO_ANSWERS,
            rolled=list(context.rolled),
            rolls={purpose: list(values) for purpose, values in context.dice.unused().items()},
            decisions=answers.decisions,
            ask_rolls=answers.ask_rolls,
            defences=tuple(context.dice.defences.items()),
        )
        request.roll = None

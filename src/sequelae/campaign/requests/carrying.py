"""Carrying a request out: on the whole world, under the GM's authority, in the transaction that closes it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import Connection

from sequelae.campaign.access.viewer import GM
from sequelae.campaign.actions import Action, Advance, Attack, Downtime, GiveAid, SetCare
from sequelae.campaign.actions.base import load_action
from sequelae.campaign.actions.time import time_taken
from sequelae.campaign.campaign import Campaign, Outcome
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.requests.switches import read_switches
from sequelae.errors import Refused
from sequelae.rules import attacks, turns
from sequelae.rules.dice import Answers, PlayerRollNeeded, Question, Roll
from sequelae.rules.durations import parse_duration
from sequelae.rules.fields import SKILL
from sequelae.store import journal, requests
from sequelae.store.requests import OPEN, Cause, Request
from sequelae.value import replace

GMS_KINDS = ("test", "time", "action")
"""Those that the GM makes: a test that is asked for, or a wait or another action that has met a player's roll."""
_STORY_EVENTS = 3
_TURN_ACTS = ("attack", "aid", "release", "armour")
_RECENT = 100


def actor_of(whole: CampaignContext) -> int | None:
    return next((slot[0] for slot in turns.to_come(whole.game, whole.world)), None)


def moment_of(whole: CampaignContext) -> str:
    """The same for as long as no time and no turn passes."""
    slot = next(iter(turns.to_come(whole.game, whole.world)), ())
    return "/".join(map(str, (whole.now, *slot)))


def action_of(request: Request) -> Action:
    return load_action(request.action_kind, request.action)


def set_action(request: Request, action: Action) -> None:
    request.action_kind, request.action = action.kind, action.request()


def goes_through(whole: CampaignContext, request: Request, switches: dict[str, bool]) -> bool:
    """Whether it needs no word from the GM. A switch only covers plain play: one act, on one's own turn."""
    action, connection = action_of(request), whole.loader.connection
    if not switches.get(request.kind):
        return False
    if isinstance(action, GiveAid | SetCare) and action.options:
        return False  # Only the GM knows whether there is such a medikit, or such a clinic.
    if isinstance(action, SetCare) and action.by not in (None, request.character_id):
        return False
    if isinstance(action, Attack):
        targets = [whole.world.characters.get(int(target)) for target in action.targets]
        if whole.world.fight_started_at is None or len(targets) > 1 or not (targets[0] and targets[0].npc):
            return False
    if whole.world.fight_started_at is None or request.kind not in _TURN_ACTS:
        return True
    acts = [one for one in requests.latest(connection, _RECENT) if one.kind in _TURN_ACTS and one.id < request.id]
    undone = requests.taken_back(connection, acts)
    return (actor_of(whole), moment_of(whole)) == (request.character_id, request.moment) and not any(
        (one.character_id, one.moment) == (request.character_id, request.moment)
        and one.state in ("accepted", "rolling", "done")
        and one.action_id not in undone
        for one in acts
    )


def as_accepted(whole: CampaignContext, request: Request) -> Action:
    """What is proposed. By a switch, an attack meets the first of the game's defences that its targets can make."""
    action = action_of(request)
    if isinstance(action, Attack) and not action.defend and read_switches(whole.loader.connection)["defend"]:
        for defence in attacks.combat_of(whole.game).defences:
            with suppress(Refused):
                targets, blow = action.prepare(whole)
                for target in targets:
                    attacks.defence_terms(whole.game, target, defence, blow)
                return replace(action, defend=defence)
    return action


def outdated(whole: CampaignContext, request: Request) -> bool:
    """Time and turns pass once: a request to pass them is only good for the moment at which it was made."""
    return request.kind in ("turn", "time") and request.moment != moment_of(whole)


def awaited(connection: Connection) -> list[Request]:
    """The requests that are under way, and belong to the present moment: the clock waits until they are done."""
    under_way = (
        request for request in requests.in_state(connection, *OPEN) if request.state == "accepted" or request.answers
    )
    return [request for request in under_way if request.kind not in ("turn", "time")]


def moves_the_clock(whole: CampaignContext, request: Request) -> bool:
    """True of a wait, and of the end of the last turn of a round."""
    if request.kind == "turn":
        return len(turns.to_come(whole.game, whole.world)) < 2
    return request.kind == "time"


def rest_of(whole: CampaignContext, request: Request) -> Action | None:
    connection, action = whole.loader.connection, action_of(request)
    if request.kind != "time" or request.action_id != requests.last_action(connection):
        return None
    events = [one.event for one in journal.events_of(connection, request.action_id) if not one.undone]
    if not any(event.kind == "waited" and event["stopped"] for event in events):
        return None
    if not isinstance(action, Advance | Downtime):
        return action.changed(risks=0)
    if not action.duration:
        return Downtime()
    taken = time_taken(events)
    duration = parse_duration(action.duration, whole.game.tables.time_scale(whole.now - taken))
    rolls = (roll.value for event in events if event.kind == "waited" for roll in event.rolls)
    return type(action)(f"{duration.seconds(rolls) - taken}s")


def lapse(request: Request, cause: Cause, reason: str = "") -> None:
    request.state, request.cause, request.reason = "lapsed", cause, reason


def _is_incomplete(request: Request, action: Action, refusal: Refused) -> bool:
    if request.kind in GMS_KINDS or request.answers:
        return False
    unarmed = isinstance(action, Attack) and action.weapon is None and refusal.field not in ("attacker", "targets")
    return unarmed or refusal.field == SKILL.key


def _rolled(request: Request) -> list[tuple[int, Roll]]:
    return [(character, Roll(**roll)) for character, roll in request.answers.get("rolled", ())]


def answers_of(request: Request, given: Answers | None, played: frozenset[int]) -> Answers:
    """Those that it has gathered, then those that the GM adds."""
    kept = request.answers
    given = given or Answers(ask_rolls=kept.get("ask_rolls", False), ask_decisions=True)
    answers = replace(given, rolls={}, earlier={}, decisions=[*kept.get("decisions", ()), *given.decisions])
    for purpose, values in (*kept.get("rolls", {}).items(), *given.rolls.items()):
        answers.rolls.setdefault(purpose, []).extend(values)
    for character, roll in _rolled(request):
        answers.earlier.setdefault((character, roll.purpose), []).append(roll)
    asked = played | {request.character_id or 0} if request.kind == "test" else played
    return replace(answers, players=frozenset() if kept.get("for_them") else asked)


def _still_apply(request: Request, context: CampaignContext) -> bool:
    """Whether the action has met the rolls that it had, and then the one that was awaited."""
    earlier, awaited = _rolled(request), request.roll
    if context.rolled[: len(earlier)] != earlier:
        return False
    if awaited is None or not awaited["given"]:
        return True
    following = [(key, roll.purpose, roll.dice) for key, roll in context.rolled[len(earlier) :]]
    return following[:1] == [(awaited["about"], awaited["purpose"], awaited["dice"])]


def _note_die(request: Request, context: CampaignContext) -> None:
    """The die that a player has just given, which no event may tell of yet."""
    if request.roll and request.roll["given"]:
        about, roll = context.rolled[len(_rolled(request))]
        die = {"roller": request.roll["roller"], "about": about, "purpose": roll.purpose, "value": roll.value}
        die["happens"] = roll.passes if request.roll["risk"] else None
        request.answers = request.answers | {"cast": [*request.answers.get("cast", ()), die]}


def _story(context: CampaignContext, needed: PlayerRollNeeded) -> list[dict[str, Any]]:
    """What led to a roll. As events, so that each reader gets their own language and no secret."""
    involved = {needed.about, needed.roller}
    return [
        event.as_data()
        for event in context.events
        if event.at == context.now
        and involved & {event.character, *(target["id"] for target in event.data.get("targets", ()))}
    ][-_STORY_EVENTS:]


@dataclass
class Carrier:
    """One write transaction of someone who has the GM's authority."""

    campaign: Campaign
    connection: Connection
    played: frozenset[int]
    """The characters whose rolls are asked of their players."""
    given: Answers | None
    """What the GM adds. None if nobody is there to be asked, so that a question sends the request to their queue."""

    def whole(self, answers: Answers | None = None) -> CampaignContext:
        return self.campaign.storage.context(self.connection, GM, answers)

    def _keep(self, request: Request, context: CampaignContext, answers: Answers) -> None:
        """The dice so far are kept as they fell, whatever else is rolled before the action is run again."""
        if not request.answers:
            request.basis = requests.last_action(self.connection)
        request.answers = request.answers | {
            "rolled": [[character, asdict(roll)] for character, roll in context.rolled],
            "rolls": context.dice.unused(),
            "decisions": answers.decisions,
            "ask_rolls": answers.ask_rolls,
        }
        request.roll = None

    def carry_out(self, request: Request) -> Outcome | None:
        """Play it as far as it goes. Until it is done, nothing of it is written but the request.

        A request that is not stored yet is the GM's own action: it is refused rather than left to lapse. So is a
        proposal that only lacks a skill or a weapon, which the GM can give.
        """
        action, answers = action_of(request), answers_of(request, self.given, self.played)
        context, outcome = self.whole(answers), None
        if outdated(context, request):
            lapse(request, "moved-on")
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
                    lapse(request, "refused", str(refusal))
        if outcome:
            player = "" if request.kind in GMS_KINDS else request.author
            outcome.action_id = request.action_id = self.campaign.save(context, action, player=player)
            request.state = "done"
        if request.id or not outcome:
            requests.save(self.connection, request)
        return outcome

    def _play(self, request: Request, action: Action, context: CampaignContext, answers: Answers) -> Outcome | None:
        outcome, question = None, None
        try:
            outcome = self.campaign.run(context, action)
        except Question as raised:
            question = raised
        if not _still_apply(request, context):
            lapse(request, "rolls")
            return None
        _note_die(request, context)
        if isinstance(question, PlayerRollNeeded):
            self._keep(request, context, answers)
            request.state = "rolling"
            request.roll = vars(question) | {"story": _story(context, question), "at": context.now, "given": False}
        elif question and self.given:
            raise question
        elif question or (context.danger and request.kind == "turn" and not self.given):
            self._keep(request, context, answers)
            request.state = "waiting"
        else:
            return outcome
        return None

"""Requests as one viewer may read them."""

from sequelae.campaign.access import secrecy
from sequelae.campaign.actions import (
    Action,
    Attack,
    Do,
    GiveAid,
    Hit,
    RollTest,
    StartFight,
)
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.journal.entries import Entry, entry_of
from sequelae.campaign.requests import stepping_back
from sequelae.campaign.requests.runner import GMS_KINDS, action_of, step_of
from sequelae.campaign.requests.switches import as_accepted
from sequelae.campaign.requests.timing import WAITING_KINDS
from sequelae.i18n import N_, _, labelled
from sequelae.rules.dice import Die
from sequelae.rules.events.harm import HitTaken
from sequelae.rules.events.storage import from_stored
from sequelae.rules.questions import DefenceOffer
from sequelae.rules.wording.phrases import joined
from sequelae.store import journal, requests
from sequelae.store.models import RequestRow
from sequelae.store.request_data import AskedRoll, CastDie, TakenBack
from sequelae.store.requests import OPEN
from sequelae.value import Value, replace

STATES = {
    "waiting": N_("waiting for the GM"),
    "accepted": N_("accepted"),
    "rolling": N_("waiting for a die"),
    "done": N_("done"),
    "undone": N_("undone"),
    "declined": N_("declined"),
    "withdrawn": N_("withdrawn"),
    "lapsed": N_("lapsed"),
}
CAUSES = {
    "": "",
    "refused": N_("It can no longer be done."),
    "moved-on": N_("The game has moved on."),
    "rolls": N_("Things have changed, and its dice no longer apply."),
    "undone": N_("What led to it was undone."),
}


class AwaitedRoll(Value, kw_only=True):
    """The roll that a request is waiting for, as one viewer may read it."""

    step: int
    """The number of this roll within the request. A late answer is thus never mistaken for the next roll's."""
    roller_id: int
    roller: str
    purpose: str
    label: str
    about: str
    """The target or the patient, if that is someone else."""
    die: Die
    target: int | None
    """The number to roll against. None if there is none, or if it would tell of an NPC's numbers."""
    over: bool
    risk: bool
    """Whether a successful roll is the bad result, as in a check for a wound getting worse."""
    could_die: str
    """The name of whoever could die of this roll, or of the rolls that it leads to."""
    at: int
    """The time of the roll, which during a wait is ahead of the campaign's clock."""
    story: list[Entry]
    mine: bool
    is_choice: bool
    """Whether the roller must first choose a defence, so that no die is asked for yet."""
    offers: tuple[DefenceOffer, ...]
    """The defences to choose from, with the default first. Only the defender's player and the GM are given them."""

    @property
    def stakes(self) -> str:
        if self.target is None:
            return ""
        if self.risk:
            return _("it happens on {target} or less").format(target=self.target)
        if self.target > self.die.highest if self.over else self.target < self.die.lowest:
            return _("it cannot succeed")
        form = _("succeeds on {target} or more") if self.over else _("succeeds on {target} or less")
        return form.format(target=self.target)


class RequestView(Value, kw_only=True):
    """A request in the reader's language, with only what the viewer may know of it."""

    id: int
    kind: str
    player: str | None
    """The player who made the request, or None for the GM."""
    character_id: int | None
    summary: str
    details: str
    state: str
    """One of `STATES`."""
    reason: str
    roll: AwaitedRoll | None
    begun: bool
    """Whether the request has been played in part, so that the GM can carry it on but not edit it."""
    last_die: str
    """The result of a player's last die, such as `location 40: trunk`. A player sees only their own dice."""
    taken_back: tuple[str, ...]
    """The dice that were stepped back, in words. A player sees only their own."""
    can_step_back: bool
    """Whether the viewer may step back a typed die."""
    damage: str
    """The damage that a player's finished attack rolled. It is empty for the GM, who reads the whole hit."""
    action: Action | None
    """The action, for the GM to edit. None for players, and once the request is closed or a die is cast."""
    action_id: int | None

    @property
    def open(self) -> bool:
        return self.state in OPEN

    @property
    def is_wait(self) -> bool:
        """Whether the request passes a length of time, which a danger may cut short."""
        return self.kind in WAITING_KINDS

    @property
    def headline(self) -> str:
        return labelled(self.player or _("GM"), self.summary)

    @property
    def news(self) -> str:
        if (self.kind, self.state) == ("test", "done"):
            return joined(self.summary, self.details)
        return joined(self.summary, self.last_die if self.open else "", self.status, self.damage, *self.taken_back)

    @property
    def status(self) -> str:
        if self.roll and self.roll.is_choice:
            return _("{name} to choose a defence").format(name=self.roll.roller)
        if self.roll:
            return _("{name} to roll: {purpose}").format(name=self.roll.roller, purpose=self.roll.label)
        return joined(_(STATES[self.state]), self.reason)


def owns(context: CampaignContext, character_id: int | None) -> bool:
    found = context.seen_character(character_id)
    return found is not None and context.viewer.owns(found)


def is_authors(context: CampaignContext, request: RequestRow, user: str) -> bool:
    """Tell whether the viewer is the player who made this request."""
    return request.kind not in GMS_KINDS and request.author == user and context.viewer.characters is not None


def _test_result(context: CampaignContext, request: RequestRow) -> Entry | None:
    """Return the entry that says how an asked test came out. Anyone may read the test of a player character."""
    recorded = journal.events_of(context.loader.connection, request.action_id) if request.action_id else []
    return secrecy.public_entry(recorded[0], context.game) if recorded else None


def _summary_and_details(context: CampaignContext, request: RequestRow) -> tuple[str, str]:
    """Word what a request asks for, and its details."""
    action = action_of(request)
    if request.kind in GMS_KINDS and isinstance(action, Do):
        return _(action.declared(context.game).label), ""
    if isinstance(action, StartFight):
        return _("A fight starts"), ""
    if request.kind == "time":
        return _("Time passes"), ""
    if request.kind == "action":
        if context.viewer.gm and isinstance(action, Hit):
            return _("A blow at {targets}").format(targets=", ".join(map(context.seen_name, action.targets))), ""
        if context.viewer.gm and isinstance(action, GiveAid) and action.by is not None:
            return replace(action, options={}).describe(context, action.by)
        return _("The GM's action"), ""  # Players are told what has led to their roll, and no more.
    if isinstance(action, RollTest) and (result := _test_result(context, request)):
        return result.text, result.detail
    summary, details = action.describe(context, request.character_id)
    proposer = context.seen_character(request.character_id)
    if request.state in OPEN and proposer and context.viewer.owns(proposer):
        details = action.difference(context, proposer) or details
    return summary, details


def _own_dice(context: CampaignContext, request: RequestRow) -> list[CastDie]:
    """Return the dice that the viewer has given for a request. The GM gets every player's."""
    cast = request.answers.cast if request.answers else ()
    return [die for die in cast if context.viewer.gm or owns(context, die.roller)]


def _taken_back(context: CampaignContext, request: RequestRow) -> list[TakenBack]:
    """Return the viewer's dice that were stepped back. The GM gets everyone's."""
    dice = request.answers.taken_back if request.answers else ()
    return [die for die in dice if context.viewer.gm or owns(context, die.roller)]


def _taken_back_text(context: CampaignContext, die: TakenBack) -> str:
    form = _("the GM stepped back {purpose} {value}") if die.by_gm else _("{name} took back {purpose} {value}")
    purpose = _(context.game.words.purpose(die.purpose))
    return form.format(name=context.seen_name(die.roller), purpose=purpose, value=die.value)


def _damage(context: CampaignContext, request: RequestRow) -> str:
    """Word the damage that the viewer's own characters dealt in a request that is done."""
    if context.viewer.gm or request.action_id is None or request.kind not in (Attack.kind, "action"):
        return ""
    sums = []
    for recorded in journal.events_of(context.loader.connection, request.action_id):
        hit = None if recorded.undone else secrecy.public_event(recorded.event)
        if isinstance(hit, HitTaken) and hit.by and owns(context, hit.by.id):
            sums.append(hit.damage_text(context.game))
    return joined(*sums)


def _last_die(context: CampaignContext, request: RequestRow) -> str:
    if not (dice := _own_dice(context, request)):
        return ""
    game = context.game
    roll = dice[-1]
    subject = context.seen_character(roll.about)
    die = f"{_(game.words.purpose(roll.purpose))} {roll.value}"
    result = ""
    if roll.happens is not None:
        result = _("it happens") if roll.happens else _("it does not happen")
    elif subject and roll.purpose == "location":
        body = game.anatomy.body(subject)
        result = game.anatomy.label(body.landing(body.location_at(roll.value), game.anatomy.missing_limbs(subject)))
    return labelled(die, result) if result else die


def _awaited(context: CampaignContext, request: RequestRow, roll: AskedRoll) -> AwaitedRoll:
    game = context.game
    gm = context.viewer.gm
    mine = owns(context, roll.roller)
    events = [from_stored(stored, type(game)) for stored in roll.story]
    story = [entry_of(event, game) if gm else secrecy.public_entry(event, game) for event in events]
    subject = context.seen_character(roll.about)
    test = action_of(request)
    known = gm or (mine and (roll.purpose in game.harm.roll_purposes or bool(subject and not subject.npc)))
    return AwaitedRoll(
        step=step_of(request),
        roller_id=roll.roller,
        roller=context.seen_name(roll.roller),
        purpose=roll.purpose,
        label=game.sheet.label(test.skill) if isinstance(test, RollTest) else _(game.words.purpose(roll.purpose)),
        about=subject.name if subject and roll.about != roll.roller else "",
        die=Die.parse(roll.dice),
        target=roll.target if known else None,
        over=roll.over,
        risk=roll.risk,
        could_die=subject.name if subject and roll.deadly else "",
        at=roll.at,
        story=list(filter(None, story)),
        mine=mine and not gm,
        is_choice=bool(roll.offers),
        offers=roll.offers if gm or mine else (),
    )


def _concerns(context: CampaignContext, request: RequestRow, user: str) -> bool:
    """Tell whether the viewer may see a request."""
    if context.viewer.gm or is_authors(context, request, user) or _own_dice(context, request):
        return True
    if _taken_back(context, request):
        return True
    if request.kind in GMS_KINDS and owns(context, request.character_id):
        return True
    return request.roll is not None and owns(context, request.roll.roller)


def request_views(context: CampaignContext, found: list[RequestRow], user: str) -> list[RequestView]:
    """Word these requests for the viewer. A player gets only their own, and those that have asked for their dice."""
    gm = context.viewer.gm
    views = []
    found = [request for request in found if _concerns(context, request, user)]
    undone = requests.taken_back(context.loader.connection, found)
    for request in found:
        summary, details = _summary_and_details(context, request)
        roll = _awaited(context, request, request.roll) if request.roll else None
        if roll and roll.story and (request.kind == "action" or (request.kind, request.state) == ("time", "rolling")):
            summary = roll.story[0].text
        elif roll and request.kind == "action" and roll.purpose == "defence":  # By someone unseen.
            summary = _("{name} is attacked").format(name=roll.roller)
        trusted = gm or is_authors(context, request, user) or request.kind == "test"
        # The words of a refusal were written for the GM, and may hold an NPC's numbers.
        reason = request.reason if trusted and (gm or not request.cause) else ""
        state = "undone" if request.action_id in undone else "waiting" if request.state == "proposed" else request.state
        views.append(
            RequestView(
                id=request.id,
                kind=request.kind,
                player=None if request.kind in GMS_KINDS else request.author,
                character_id=request.character_id,
                summary=summary,
                details=details if trusted else "",
                state=state,
                reason=f"{_(CAUSES[request.cause])} {reason}".strip() if request.cause else reason,
                roll=roll if state == "rolling" else None,
                begun=bool(request.answers),
                last_die=_last_die(context, request),
                taken_back=tuple(_taken_back_text(context, die) for die in _taken_back(context, request)),
                can_step_back=request.state in OPEN and not stepping_back.obstacle(context, request),
                damage=_damage(context, request),
                action=as_accepted(context, request) if gm and state == "waiting" and not request.answers else None,
                action_id=request.action_id,
            )
        )
    return views

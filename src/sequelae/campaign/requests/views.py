"""Requests as one viewer may read them."""

from typing import Any

from sequelae.campaign.access import secrecy
from sequelae.campaign.actions import (
    Action,
    AddCharacter,
    Attack,
    EditArmour,
    GiveAid,
    Hit,
    Release,
    RollTest,
    SetCare,
)
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.journal.wording import Entry, entry_of, options_text
from sequelae.campaign.names import Ref
from sequelae.campaign.requests.carrying import GMS_KINDS, action_of, as_accepted
from sequelae.campaign.requests.proposals import player_fields
from sequelae.errors import Refused
from sequelae.i18n import N_, _, labelled
from sequelae.rules.dice import Die, Roll
from sequelae.rules.events import Event
from sequelae.rules.state import Character
from sequelae.rules.wording.phrases import joined
from sequelae.store import journal, requests
from sequelae.store.requests import OPEN, Request
from sequelae.value import Value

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
    step: int
    """Which of the request's rolls it is, so that a late answer is never taken for the next one."""
    roller_id: int
    roller: str
    purpose: str
    label: str
    about: str
    """The target or the patient, if that is someone else."""
    die: Die
    target: int | None
    """None too if it would tell of an NPC's numbers."""
    over: bool
    risk: bool
    """Making the target is the bad result, as in a check for worsening."""
    could_die: str
    """The name of whoever could die of it, or of the rolls that it leads to."""
    at: int
    """When it falls, which in a wait is ahead of the table's clock."""
    story: list[Entry]
    mine: bool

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
    id: int
    kind: str
    player: str | None
    """Who made it; None for the GM."""
    character_id: int | None
    summary: str
    details: str
    state: str
    """One of `STATES`."""
    reason: str
    roll: AwaitedRoll | None
    begun: bool
    """It has been played in part, so that the GM can carry it on but not edit it."""
    last_die: str
    """What a player's last die gave, such as `location 40: trunk`. A player reads their own."""
    action: Action | None
    """For the GM to edit; None for players, and once it is closed or a die is cast."""
    action_id: int | None

    @property
    def open(self) -> bool:
        return self.state in OPEN

    @property
    def headline(self) -> str:
        return labelled(self.player or _("GM"), self.summary)

    @property
    def news(self) -> str:
        if (self.kind, self.state) == ("test", "done"):
            return joined(self.summary, self.details)
        return joined(self.summary, self.last_die if self.open else "", self.status)

    @property
    def status(self) -> str:
        if self.roll:
            return _("{name} to roll: {purpose}").format(name=self.roll.roller, purpose=self.roll.label)
        return joined(_(STATES[self.state]), self.reason)


def _character(context: CampaignContext, ref: Ref | None) -> Character | None:
    try:
        return None if ref is None else context.character(ref)
    except Refused:  # Hidden from this viewer, or their creation has been undone.
        return None


def _name(context: CampaignContext, ref: Ref | None) -> str:
    return found.name if (found := _character(context, ref)) else _("someone unseen")


def owns(context: CampaignContext, character_id: int | None) -> bool:
    found = _character(context, character_id)
    return found is not None and context.viewer.owns(found)


def is_authors(context: CampaignContext, request: Request, user: str) -> bool:
    return request.kind not in GMS_KINDS and request.author == user and context.viewer.characters is not None


def _result(context: CampaignContext, request: Request) -> Entry | None:
    """How a test that was asked for came out, unless it has been undone. Anyone may read a player character's."""
    recorded = journal.events_of(context.loader.connection, request.action_id) if request.action_id else []
    return secrecy.public_entry(recorded[0], context.game) if recorded else None


def _words(context: CampaignContext, request: Request) -> tuple[str, str]:
    """What is asked, and its particulars."""
    game, action, actor = context.game, action_of(request), _character(context, request.character_id)
    name, given = _name(context, request.character_id), request.action.get("options", {})
    options = options_text(tuple(player_fields(game, request.kind)), given)
    if request.kind == "action" and context.viewer.gm and isinstance(action, Hit):
        return _("A blow at {targets}").format(targets=", ".join(_name(context, one) for one in action.targets)), ""
    if request.kind == "action" and context.viewer.gm and isinstance(action, GiveAid) and action.by is not None:
        name = _name(context, action.by)
    elif request.kind in ("time", "action"):  # Players are told what has led to their roll, and no more.
        return _("Time passes") if request.kind == "time" else _("The GM's action"), ""
    match action:
        case Attack():
            targets = ", ".join(_name(context, target) for target in action.targets)
            weapon = next((one.name for one in (actor.weapons if actor else ()) if one.id == action.weapon), "")
            aimed = game.location_label(action.location) if action.location else ""
            words = _("{name} attacks {targets}").format(name=name, targets=targets)
            return words, joined(weapon, aimed, options, action.description)
        case GiveAid():
            patient = _character(context, action.character)
            meant = (one for one in (patient.open_wounds if patient else ()) if one.number == action.wound)
            wound = next((game.location_label(one.location) for one in meant), "")
            words = _("{name} gives aid to {patient}").format(name=name, patient=_name(context, action.character))
            return words, joined(wound, options)
        case Release():
            harm = game.exposure_types.get(action.type or "")
            if action.character != request.character_id:
                name = _("{name} helps {victim}").format(name=name, victim=_name(context, action.character))
            label, remedy = (f"{name} ({_(harm.state)})", _(harm.remedy)) if harm else (name, _("Release"))
            return labelled(label, remedy), ""
        case SetCare():
            words = labelled(name, _(game.care_levels.get(action.level, action.level)))
            return words, joined("" if action.by is None else _name(context, action.by), options)
        case EditArmour():
            piece = next((one.name for one in (actor.armour if actor else ()) if one.id == action.item), "")
            form = _("{name} puts on armour") if action.values.get("worn") else _("{name} takes off armour")
            return form.format(name=name), piece
        case AddCharacter():
            numbers = ((key, value) for key, value in action.values.items() if type(value) is int)
            sheet = ", ".join(f"{game.value_label(key)} {value}" for key, value in numbers)
            return _("A new character: {name}").format(name=action.name), joined(sheet, action.values.get("notes", ""))
        case RollTest() if result := _result(context, request):
            return result.text, result.detail
        case RollTest():
            words = _("{name} tests {skill}").format(name=name, skill=game.value_label(action.skill))
            return words, f"{_('Modifier')} {int(action.modifier):+}" if action.modifier else ""
    return _("{name} ends their turn").format(name=name), ""


def _own_dice(context: CampaignContext, request: Request) -> list[dict[str, Any]]:
    return [die for die in request.answers.get("cast", ()) if context.viewer.gm or owns(context, die["roller"])]


def _last_die(context: CampaignContext, request: Request) -> str:
    if not (dice := _own_dice(context, request)):
        return ""
    game, roll, subject = context.game, dice[-1], _character(context, dice[-1]["about"])
    die, result = f"{_(game.purpose_label(roll['purpose']))} {roll['value']}", ""
    if roll["happens"] is not None:
        result = _("it happens") if roll["happens"] else _("it does not happen")
    elif subject and roll["purpose"] == "location":
        body = game.body(subject)
        result = game.location_label(body.landing(body.location_at(roll["value"]), game.missing_limbs(subject)))
    return labelled(die, result) if result else die


def _awaited(context: CampaignContext, request: Request, roll: dict[str, Any]) -> AwaitedRoll:
    game, gm, mine = context.game, context.viewer.gm, owns(context, roll["roller"])
    events = [Event(**data | {"rolls": tuple(Roll(**one) for one in data["rolls"])}) for data in roll["story"]]
    story = [entry_of(event, game) if gm else secrecy.public_entry(event, game) for event in events]
    subject, test = _character(context, roll["about"]), action_of(request)
    known = gm or (mine and (roll["purpose"] in game.attack_purposes or bool(subject and not subject.npc)))
    return AwaitedRoll(
        step=len(request.answers["rolled"]),
        roller_id=roll["roller"],
        roller=_name(context, roll["roller"]),
        purpose=roll["purpose"],
        label=game.value_label(test.skill) if isinstance(test, RollTest) else _(game.purpose_label(roll["purpose"])),
        about=subject.name if subject and roll["about"] != roll["roller"] else "",
        die=Die.parse(roll["dice"]),
        target=roll["target"] if known else None,
        over=roll["over"],
        risk=roll["risk"],
        could_die=subject.name if subject and roll.get("deadly") else "",
        at=int(roll.get("at", context.now)),
        story=list(filter(None, story)),
        mine=mine and not gm,
    )


def _concerns(context: CampaignContext, request: Request, user: str) -> bool:
    rollers = (request.character_id if request.kind in GMS_KINDS else None, request.roll and request.roll["roller"])
    if context.viewer.gm or is_authors(context, request, user) or _own_dice(context, request):
        return True
    return any(owns(context, key) for key in rollers if key)


def request_views(context: CampaignContext, found: list[Request], user: str) -> list[RequestView]:
    """A player gets their own requests, and those that have asked for their dice."""
    gm, views = context.viewer.gm, []
    found = [request for request in found if _concerns(context, request, user)]
    undone = requests.taken_back(context.loader.connection, found)
    for request in found:
        summary, details = _words(context, request)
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
                action=as_accepted(context, request) if gm and state == "waiting" and not request.answers else None,
                action_id=request.action_id,
            )
        )
    return views

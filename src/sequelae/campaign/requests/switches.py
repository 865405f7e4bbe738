"""The switches with which the GM has some requests accepted automatically. Undo does not change the switches."""

from contextlib import suppress

from sqlalchemy import Connection

from sequelae.campaign.actions import Action, Attack, Do, GiveAid, SetCare
from sequelae.campaign.context import CampaignContext
from sequelae.campaign.requests import timing
from sequelae.campaign.requests.runner import action_of
from sequelae.errors import Refused
from sequelae.i18n import N_
from sequelae.rules import attacks, supplies
from sequelae.rules.fields import FlagField
from sequelae.store import requests
from sequelae.store.models import RequestRow
from sequelae.value import replace

SWITCHES = (
    FlagField("own-dice", N_("Players roll their own dice"), default=False),
    FlagField("real-dice", N_("Players may type real dice"), default=False),
    FlagField("defend", N_("Targets defend against players"), default=False),
    FlagField("turn", N_("At once: ending a turn"), default=True),
    FlagField("attack", N_("At once: attacks"), default=False),
    FlagField("aid", N_("At once: first aid"), default=False),
    FlagField("release", N_("At once: fires and holds"), default=False),
    FlagField("armour", N_("At once: armour in a fight"), default=False),
    FlagField("care", N_("At once: rest and care"), default=False),
)
"""The GM's switches. When a switch that is named after a kind of request is on, that kind needs no approval."""
_TURN_ACTS = ("attack", "hold", "aid", "release", "armour")
"""The kinds of request that use up a character's turn in a fight."""
_RECENT = 100


def read_switches(connection: Connection) -> dict[str, bool]:
    """Return every switch by name, with its default if the GM has not set it."""
    stored = requests.read_switches(connection)
    return {switch.key: stored.get(switch.key, bool(switch.default)) for switch in SWITCHES}


def goes_through(whole: CampaignContext, request: RequestRow) -> bool:
    """Tell whether a request is accepted automatically, without asking the GM.

    The switch for its kind must be on, and the request must be routine. In a fight, that means one act on the
    character's own turn.
    """
    if not read_switches(whole.loader.connection).get(request.kind):
        return False
    action = action_of(request)
    in_fight = whole.world.fight_started_at is not None
    if isinstance(action, GiveAid | SetCare) and action.options and not _uses_carried_kit(whole, action):
        return False  # Only the GM knows whether there is such a medikit, or such a clinic.
    if isinstance(action, SetCare) and (action.place or action.by not in (None, request.character_id)):
        return False
    if isinstance(action, SetCare) and action.using and not supplies.is_medical(action.using):
        return False  # Only the GM can say that such an item helps a remedy.
    if isinstance(action, Attack):
        targets = [whole.world.characters.get(int(target)) for target in action.targets]
        if not in_fight or len(targets) > 1 or not (targets[0] and targets[0].npc):
            return False
    if not in_fight or request.kind not in _TURN_ACTS:
        return True
    is_their_turn = timing.actor_of(whole) == request.character_id and timing.moment_of(whole) == request.moment
    return is_their_turn and not _has_already_acted(whole.loader.connection, request)


def _uses_carried_kit(whole: CampaignContext, action: GiveAid | SetCare) -> bool:
    """Tell whether the action is first aid whose only options come from an item on a player character's sheet."""
    if not isinstance(action, GiveAid):
        return False
    holders = (whole.world.characters.get(int(ref)) for ref in (action.by, action.character) if ref is not None)
    items = (item for holder in holders if holder and not holder.npc for item in holder.items if item.count)
    return any(whole.game.aid.from_item(item.name) == action.options for item in items)


def _has_already_acted(connection: Connection, request: RequestRow) -> bool:
    """Tell whether an earlier request, which still stands, has used the turn in which this one was made."""
    acts = [
        earlier
        for earlier in requests.latest(connection, _RECENT)
        if earlier.id < request.id
        and earlier.kind in _TURN_ACTS
        and timing.in_same_turn(earlier, request)
        and earlier.state in ("accepted", "rolling", "done")
    ]
    undone = requests.taken_back(connection, acts)
    return any(act.action_id not in undone for act in acts)


def as_accepted(whole: CampaignContext, request: RequestRow) -> Action:
    """Return the action to run for an accepted request.

    If the `defend` switch is on and an attack names no defence, the first defence that all its targets have is used.
    The switch does not overrule a usual defence, or the choice of a player character. An action of the game that takes
    time is shared by everyone who has asked for it.
    """
    action = action_of(request)
    if isinstance(action, Do):
        return action.with_fellows(whole)
    if isinstance(action, Attack) and not action.defend and read_switches(whole.loader.connection)["defend"]:
        for defence in whole.game.combat.defences:
            with suppress(Refused):
                targets, blow = action.prepare(whole)
                if any(target.usual_defence or not target.npc for target in targets):
                    return action
                for target in targets:
                    attacks.defence_terms(whole.game, target, defence, blow)
                return replace(action, defend=defence)
    return action

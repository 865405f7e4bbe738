"""The kinds of action and of event that the crossing test must play in a game. They follow from the game's parts."""

import sys

from sequelae.campaign.actions import ACTION_TYPES
from sequelae.rules.events.storage import event_types
from sequelae.rules.parts.aid import FirstAid
from sequelae.rules.parts.care import Nursing
from sequelae.rules.parts.sheet import Sheet
from sequelae.rules.parts.turns import TurnOrder
from sequelae.rules.parts.wounds import Wounds


def overrides(part, method):
    """Say whether a game's part replaces a method of its base class."""
    return getattr(type(part), method.__name__) is not method


def imports(game, name):
    """Say whether a module in the game's folder imports a name, such as that of an event that the core only offers."""
    package = type(game).__module__.rpartition(".")[0]
    return any(hasattr(module, name) for key, module in list(sys.modules.items()) if key.startswith(f"{package}."))


def lists_event(game, kind):
    return any(event_type.kind == kind for event_type in game.event_types)


def can_lose_points(game):
    return game.sheet.has_points or overrides(game.sheet, Sheet.lose)


def can_lose_a_limb(game):
    return any(game.anatomy.takes_limb(key) for key in game.tables.sequelae)


def has_doctors(game):
    return game.care.skill is not None


def has_timed_aid(game):
    return game.aid and overrides(game.aid, FirstAid.end_treatment)


CONDITIONS = {
    "action do": lambda game: game.actions,
    "action attack, event attack": lambda game: game.combat,
    "event defence": lambda game: game.combat and game.combat.defences,
    "action aid, event stable, event peril, event survival": lambda game: game.aid,
    "event aid": lambda game: game.aid and overrides(game.aid, FirstAid.give),
    "event wounded": lambda game: imports(game, "WoundTaken") or lists_event(game, "wounded"),
    "event hit": lambda game: lists_event(game, "hit"),
    "action stop-aid, event aid-started, event aid-stopped": has_timed_aid,
    "event armour, event armour-wear": lambda game: game.armour,
    "event fell": lambda game: game.falls,
    "event exposed, event exposure-ended": lambda game: game.exposures,
    "action spread": lambda game: any(lingering.spreads for lingering in game.exposures.types.values()),
    "event escape": lambda game: game.holds,
    "action end-fight, action retell-fight, event fight-started, event fight-ended, event fight-retold,"
    " event turn, event moved": lambda game: game.turns,
    "event initiative": lambda game: overrides(game.turns, TurnOrder.initiative_roll),
    "event stump": lambda game: overrides(game.wounds, Wounds.leave_stump),
    "event track": lambda game: imports(game, "TrackChanged"),
    "event condition-loss, event resisted": can_lose_points,
    "event recovered": lambda game: overrides(game.care, Nursing.recovery),
    "event healed, event no-sequela": lambda game: overrides(game.wounds, Wounds.healing_period),
    "action care, event care, event care-paid, event care-ended": lambda game: game.care,
    "event doctor": lambda game: len(game.care.levels) > 1,
    "event care-lapsed": has_doctors,
    "action complication, action draw-complication, event complication": lambda game: game.tables.complications,
    "action treat, event remedy, event complication-grave": lambda game: (
        has_doctors(game) and game.tables.complications
    ),
    "action amputate, action fit-prosthesis, action repair-prosthesis, action break-prosthesis,"
    " action remove-prosthesis, event amputated, event prosthesis, event no-limb": can_lose_a_limb,
}
"""What a game must have for some kinds to happen in it. An action's own `needs` is not repeated here."""

EXCEPTIONS = {
    "any": {"event recovered"},  # The GM gives points back by hand.
    "fifth": {"event no-limb"},  # A location is rolled only at a drop to 0 points, which makes this too rare.
    "last-shift": {"event no-limb"},
}
"""The kinds that a game cannot play although it has the parts for them."""


def declared_kinds(game):
    """List the kinds that the product declares, without those that other tests declare for themselves."""
    declared = {f"action {kind}": action_type for kind, action_type in ACTION_TYPES.items()}
    declared |= {f"event {kind}": event_type for kind, event_type in event_types(type(game)).items()}
    return {kind for kind, declaring in declared.items() if declaring.__module__.startswith("sequelae.")}


def wanted_kinds(name, game):
    """List the kinds that must be played in a game."""
    lacking = {f"action {kind}" for kind, action_type in ACTION_TYPES.items() if not game.has(action_type.needs)}
    for kinds, condition in CONDITIONS.items():
        if not condition(game):
            lacking.update(kinds.split(", "))
    return declared_kinds(game) - lacking - EXCEPTIONS.get(name, set())

"""The commands. `COMMANDS` lists them all, in the order of the help.

Most commands that perform an action follow from its declaration, in `declared.py`. The others are written by hand,
with one module for each topic: those that only read, and those that choose between several actions.
"""

from sequelae.cli.commands import (
    afflictions,
    archive,
    campaigns,
    characters,
    dates,
    declared,
    downtime,
    exchange,
    fights,
    gear,
    harm,
    odds,
    record,
    report,
    requests,
    sharing,
    site,
    time,
)
from sequelae.cli.registry import Command

_WRITTEN = (
    downtime,
    campaigns,
    characters,
    gear,
    fights,
    harm,
    afflictions,
    time,
    odds,
    record,
    dates,
    report,
    site,
    archive,
    exchange,
    sharing,
    requests,
)
_ORDER = """
    play, new, run, check, backup, rules,
    show, add, edit, copy, test, out, retire, back, send,
    armour, weapon, wear, gear, catalogue,
    fight, turn, move, attack, reveal, condition, bestiary save, bestiary remove, bestiary list,
    encounter save, encounter start, encounter remove, encounter list,
    hit, wound, fall, expose, spread, release, effort,
    aid, stop-aid, care, wake,
    complication set, complication roll, complication clear, sequela add, sequela edit, sequela roll, sequela clear,
    surgery, amputate, prosthesis,
    advance, next, downtime, round, session start, session end, session edit, session list,
    odds, prognosis,
    log, note, notes list, notes show, notes edit, notes remove, agenda, undo, redo, reroll, void, correct
"""
"""The order of the help, by command or by group. A command that is not named here comes last in its topic."""


def _in_order(commands: list[Command]) -> tuple[Command, ...]:
    places = {name.strip(): place for place, name in enumerate(_ORDER.split(","))}
    ordered = sorted(
        commands, key=lambda command: places.get(" ".join(command.words), places.get(command.words[0], len(places)))
    )
    topics = list(dict.fromkeys(command.topic for command in ordered))
    return tuple(sorted(ordered, key=lambda command: topics.index(command.topic)))


COMMANDS = _in_order([*(command for module in _WRITTEN for command in module.topic.commands), *declared.commands()])

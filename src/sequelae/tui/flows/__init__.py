"""What the GM can do from any page."""

from collections.abc import Awaitable, Callable
from functools import partial
from pkgutil import resolve_name

from sequelae.i18n import N_
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller
from sequelae.tui.flows import (
    aid,
    attack,
    conditions,
    history,
    hit,
    own_dice,
    requests,
    roster,
    sessions,
    talk,
    turns,
    waiting,
)
from sequelae.tui.widgets.base_app import current_app


def _later(flow: str) -> Callable[[Controller], Awaitable[object] | None]:
    """A flow that a fight does not need, and so is imported when it is first run."""
    return lambda controller: resolve_name(f"{__name__}.{flow}")(controller)


FLOW_COMMANDS: tuple[Command[Controller], ...] = (
    Command(
        "attack",
        "a",
        N_("Attack"),
        N_("Roll to hit, let the targets dodge or parry, and resolve the hit"),
        attack.open_form,
        20,
        who="player",
        when=lambda controller: controller.game.combat is not None,
    ),
    Command("hit", "h", N_("Hit"), N_("Resolve a hit on them, or on several targets"), hit.open_form, 21),
    Command(
        "aid",
        "f",
        N_("Give aid"),
        N_("Treat an unstable wound, or revive a stopped heart"),
        aid.give_aid,
        22,
        when=lambda controller: bool(controller.game.aid_fields),
        who="player",
    ),
    Command(
        "stop-aid",
        "F",
        N_("Stop first aid"),
        N_("Break off the treatment that they give or get"),
        aid.stop_aid,
        when=lambda controller: bool(controller.game.aid_fields),
    ),
    Command("care", "p", N_("Care"), N_("Set their care plan"), aid.set_care, 29, who="player"),
    Command("wake", "z", N_("Wake"), N_("Wake them at once"), aid.wake),
    Command(
        "turn",
        "n",
        N_("Next turn"),
        N_("Go to the next turn; outside a fight, let one round pass"),
        waiting.next_turn,
        23,
        who="player",
    ),
    Command("round", "N", N_("Round"), N_("Go to the next round"), waiting.next_round),
    Command(
        "wait", "w", N_("Wait"), N_("Let time pass; it stops before a player character could die"), waiting.wait, 24
    ),
    Command("next", "W", N_("Next event"), N_("Wait until the next thing due"), waiting.next_event),
    Command("undo", "u", N_("Undo"), N_("Undo the last action"), history.undo, 25),
    Command("redo", "U", N_("Redo"), N_("Redo the action last undone"), history.redo),
    Command(
        "void",
        "V",
        N_("Strike out"),
        N_("Strike out one old action, and keep those that came after"),
        _later("striking:strike_out"),
    ),
    Command(
        "condition",
        "C",
        N_("Condition"),
        N_("Give them a condition, such as dazed or poisoned, or end one"),
        conditions.choose_condition,
    ),
    Command(
        "give-points",
        "+",
        N_("Give points"),
        N_("Give them back some points"),
        partial(conditions.change_points, sign="+"),
    ),
    Command(
        "take-points",
        "-",
        N_("Take points"),
        N_("Take some points from them, with no wound"),
        partial(conditions.change_points, sign="-"),
    ),
    Command("reveal", "r", N_("Reveal"), N_("Show this hidden NPC to the players"), turns.reveal),
    Command(
        "reveal-all",
        "ctrl+r",
        N_("Reveal all"),
        N_("Show all the hidden NPCs to the players, or some of them"),
        turns.reveal_several,
    ),
    Command("reroll", "R", N_("Reroll"), N_("Do the last action again with new dice"), history.reroll),
    Command(
        "correct",
        "k",
        N_("Correct"),
        N_("Correct their points, their status or a wound, with a reason"),
        history.correct,
    ),
    Command("dice", "d", N_("Dice"), N_("Switch between the app's dice and real dice"), history.switch_dice, 34),
    Command(
        "add",
        "i",
        N_("New character"),
        N_("Add a player character or an NPC"),
        roster.add_character,
        30,
        who="player",
    ),
    Command(
        "add-foe", "$", N_("New foe"), N_("Add an NPC who fights the party"), partial(roster.add_character, foe=True)
    ),
    Command(
        "bestiary",
        "B",
        N_("Bestiary"),
        N_("Keep templates of NPCs, and bring copies on"),
        _later("bestiary:show_bestiary"),
    ),
    Command(
        "encounters",
        "E",
        N_("Encounters"),
        N_("Prepare an encounter, or start one"),
        _later("bestiary:show_encounters"),
    ),
    Command("session", "S", N_("Game session"), N_("Start a game session, or end it"), sessions.start_or_end),
    Command("note", "m", N_("Note"), N_("Write a note in the journal"), sessions.write_note),
    Command(
        "unsent",
        "",
        N_("Unfinished notes"),
        N_("Read or discard what you were typing when the link dropped"),
        sessions.show_unsent,
        who="player",
    ),
    Command(
        "downtime",
        "D",
        N_("Downtime"),
        N_("Plan weeks of healing for the party, with a preview"),
        _later("planner:plan"),
        28,
    ),
    Command(
        "recap",
        "P",
        N_("Recap"),
        N_("Copy or save a recap of the party, a game session, a downtime or a character"),
        _later("recap:make_recap"),
        40,
        who="player",
    ),
    Command(
        "import",
        "",
        N_("Import a spreadsheet"),
        N_("Add or update characters, armour and weapons from a spreadsheet."),
        _later("importing:import_sheet"),
        who="owner",
    ),
    Command(
        "export",
        "",
        N_("Export the campaign or its roster"),
        N_("Write the whole campaign as JSON, or its roster as a spreadsheet."),
        _later("exchange:export_campaign"),
        who="owner",
    ),
    Command(
        "site",
        "",
        N_("The chronicle as a site"),
        N_("Write the chronicle as a site to keep or to publish."),
        _later("site:save_site"),
        who="owner",
    ),
    Command(
        "send",
        "ctrl+t",
        N_("Send to another campaign"),
        N_("Copy characters or templates, wounds and all, to another campaign of the game."),
        _later("sending:send_characters"),
        who="owner",
    ),
    Command(
        "backup",
        "",
        N_("Save a copy"),
        N_("Make a whole copy, safely while others play."),
        _later("exchange:save_copy"),
        who="owner",
    ),
    Command(
        "template",
        "",
        N_("Template for importing"),
        N_("Write a spreadsheet to fill in and import."),
        _later("exchange:write_template"),
        who="owner",
    ),
    Command(
        "accept",
        "y",
        N_("Accept"),
        N_("Accept the oldest request of a player, or give the die that is awaited"),
        requests.answer_next,
        who="player",
    ),
    Command(
        "requests",
        "Q",
        N_("Requests"),
        N_("See the players' requests, and the dice that are awaited"),
        requests.show_queue,
        who="player",
    ),
    Command("ask", "", N_("Ask for a test"), N_("Ask one player, or all, to roll a test"), own_dice.ask_test),
    Command(
        "switches",
        "",
        N_("What players may do"),
        N_("Let players roll their own dice, and let some requests through at once"),
        requests.set_switches,
    ),
    Command("talk", "M", N_("Talk"), N_("Speak to the table, or whisper"), talk.talk, who="player"),
    Command(
        "guests",
        "G",
        N_("Guests"),
        N_("Invite people to the shared table, and see who is connected"),
        _later("guests:show_guests"),
    ),
    Command(
        "add_key",
        "",
        N_("Add my SSH key"),
        N_("Paste a public key, to log in with no passphrase"),
        _later("guests:add_own_key"),
        when=lambda controller: current_app().own_keys is not None,
        who="player",
    ),
)


def command(command_id: str) -> Command[Controller]:
    return next(command for command in FLOW_COMMANDS if command.id == command_id)

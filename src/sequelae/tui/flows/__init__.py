"""What the GM can do from any page."""

from sequelae.i18n import N_
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller
from sequelae.tui.flows import (
    aid,
    attack,
    bestiary,
    exchange,
    guests,
    history,
    hit,
    importing,
    planner,
    recap,
    roster,
    sessions,
    waiting,
)

FLOW_COMMANDS: tuple[Command[Controller], ...] = (
    Command(
        "attack",
        "a",
        N_("Attack"),
        N_("Roll to hit, let the targets dodge or parry, and resolve the hit"),
        attack.open_form,
        20,
        when=lambda controller: controller.game.combat is not None,
    ),
    Command("hit", "h", N_("Hit"), N_("Resolve a hit on them, or on several targets"), hit.open_form, 21),
    Command("aid", "f", N_("Give aid"), N_("Treat an unstable wound, or revive a stopped heart"), aid.give_aid, 22),
    Command("stop-aid", "F", N_("Stop first aid"), N_("Break off the treatment that they give or get"), aid.stop_aid),
    Command("care", "p", N_("Care"), N_("Set their care plan"), aid.set_care, 29),
    Command("wake", "z", N_("Wake"), N_("Wake them at once"), aid.wake),
    Command(
        "turn",
        "n",
        N_("Next turn"),
        N_("Go to the next turn; outside a fight, let one round pass"),
        waiting.next_turn,
        23,
    ),
    Command("round", "N", N_("Round"), N_("Go to the next round"), waiting.next_round),
    Command(
        "wait", "w", N_("Wait"), N_("Let time pass; it stops before a player character could die"), waiting.wait, 24
    ),
    Command("next", "W", N_("Next event"), N_("Wait until the next thing due"), waiting.next_event),
    Command("undo", "u", N_("Undo"), N_("Undo the last action"), history.undo, 25),
    Command("redo", "U", N_("Redo"), N_("Redo the action last undone"), history.redo),
    Command("reroll", "R", N_("Reroll"), N_("Do the last action again with new dice"), history.reroll),
    Command(
        "correct",
        "k",
        N_("Correct"),
        N_("Correct their points, their status or a wound, with a reason"),
        history.correct,
    ),
    Command("dice", "d", N_("Dice"), N_("Switch between the app's dice and real dice"), history.switch_dice, 34),
    Command("add", "i", N_("New character"), N_("Add a player character or an NPC"), roster.add_character, 30),
    Command("bestiary", "B", N_("Bestiary"), N_("Keep templates of NPCs, and bring copies on"), bestiary.show_bestiary),
    Command("encounters", "E", N_("Encounters"), N_("Prepare an encounter, or start one"), bestiary.show_encounters),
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
        planner.plan,
        28,
    ),
    Command(
        "recap",
        "P",
        N_("Recap"),
        N_("Copy or save a recap of the party, a game session, a downtime or a character"),
        recap.make_recap,
        40,
        who="player",
    ),
    Command(
        "import",
        "",
        N_("Import a spreadsheet"),
        N_("Add or update characters, armour and weapons from a spreadsheet."),
        importing.import_sheet,
        who="owner",
    ),
    Command(
        "export",
        "",
        N_("Export the campaign or its roster"),
        N_("Write the whole campaign as JSON, or its roster as a spreadsheet."),
        exchange.export_campaign,
        who="owner",
    ),
    Command(
        "backup",
        "",
        N_("Save a copy"),
        N_("Make a whole copy, safely while others play."),
        exchange.save_copy,
        who="owner",
    ),
    Command(
        "template",
        "",
        N_("Template for importing"),
        N_("Write a spreadsheet to fill in and import."),
        exchange.write_template,
        who="owner",
    ),
    Command(
        "guests",
        "G",
        N_("Guests"),
        N_("Invite people to the shared table, and see who is connected"),
        guests.show_guests,
    ),
)


def command(command_id: str) -> Command[Controller]:
    return next(command for command in FLOW_COMMANDS if command.id == command_id)

"""The commands, on every page, that write or read a file."""

from sequelae.i18n import N_
from sequelae.tui import flows, suiting
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller

FILE_COMMANDS: tuple[Command[Controller], ...] = (
    Command(
        "recap",
        "P",
        N_("Recap"),
        N_("Copy or save a recap of the party, a game session, a downtime or a character"),
        lambda controller: flows.recap.make_recap(controller),
        40,
        who="player",
        words=N_("summary, report, previously, share, discord"),
    ),
    Command(
        "handout",
        "",
        N_("Handout"),
        N_("Copy or save a character's whole sheet, to print or hand out"),
        lambda controller: flows.handout.hand_out(controller),
        who="player",
        when=lambda controller: any(character.known == "all" for character in controller.table.characters),
        about="character",
        suits=suiting.is_anyone,
        words=N_("print, pdf, paper, print a sheet"),
    ),
    Command(
        "import",
        "",
        N_("Import a spreadsheet"),
        N_("Add or update characters and their gear from a spreadsheet."),
        lambda controller: flows.importing.import_sheet(controller),
        who="owner",
        words=N_("excel, csv, load characters"),
    ),
    Command(
        "export",
        "",
        N_("Export the campaign or its roster"),
        N_("Write the whole campaign as JSON, or its roster as a spreadsheet."),
        lambda controller: flows.exchange.export_campaign(controller),
        who="owner",
        words=N_("excel, csv, json, download"),
    ),
    Command(
        "site",
        "",
        N_("The chronicle as a site"),
        N_("Write the chronicle as a site to keep or to publish."),
        lambda controller: flows.site.save_site(controller),
        who="owner",
        words=N_("website, publish, html, web, blog, wiki"),
    ),
    Command(
        "send",
        "",
        N_("Send to another campaign"),
        N_("Copy characters or templates, wounds and all, to another campaign of the game."),
        lambda controller: flows.sending.send_characters(controller),
        who="owner",
        words=N_("transfer, move a character"),
    ),
    Command(
        "backup",
        "",
        N_("Save a copy"),
        N_("Make a whole copy, safely while others play."),
        lambda controller: flows.exchange.save_copy(controller),
        who="owner",
        words=N_("backup, back up, save, snapshot, save game"),
    ),
    Command(
        "template",
        "",
        N_("Template for importing"),
        N_("Write a spreadsheet to fill in and import."),
        lambda controller: flows.exchange.write_template(controller),
        who="owner",
        words=N_("blank spreadsheet, example file"),
    ),
)

"""Every way of reading a campaign, outside the app. A new view or a new shared file needs a line here.

Each function yields pairs of a reader's name and what it gave, so that a leak can be traced to its reader.
"""

import shutil
from contextlib import suppress

import sequelae
from sequelae.campaign import (
    Filter,
    Requests,
    Talk,
    can_begin,
    condition_history,
    convalescences,
    dangers,
    expectations,
    prognosis,
)
from sequelae.campaign.actions import Do
from sequelae.campaign.chronicle import Chronicle, character_recap, news_since, party_recap, period_recap
from sequelae.campaign.views.agenda import agenda
from sequelae.campaign.views.care_plans import place_forecasts
from sequelae.campaign.views.growth import growth
from sequelae.campaign.views.payers import daily_bills
from sequelae.campaign.views.remedy_odds import remedy_views
from sequelae.campaign.views.spoils import fallen
from sequelae.errors import Refused
from sequelae.exchange import handout
from sequelae.exchange.handout.document import make_handout
from sequelae.exchange.recap import WRITERS
from tests.crossing.table import SECRET, ref

MOST_SHEETS = 8
"""Readers that take one character at a time get the last of them, unless the run is a long one."""


def everyone(views):
    """List every character whom the viewer knows of, with the dead and the retired."""
    return [fate.character for gone in (False, True) for fate in views.cast(gone=gone)]


def read_views(campaign, most_sheets):
    """Read all that the app's pages are built from."""
    views = campaign.views
    table = views.table()
    yield "table", table
    yield "journal", views.entries()
    yield "latest entries", views.latest(200)
    yield "catalogue", views.catalogue()
    yield "sessions", views.sessions()
    yield "notes", [views.notes(), views.notes(whole=False)]
    yield "agenda", agenda(views)
    yield "cast", [views.cast(gone=False), views.cast(gone=True), views.retired()]
    yield "requests", Requests(campaign).all(None)
    yield "talk", Talk(campaign).messages(100)
    yield "dangers", dangers(views)
    if views.viewer.gm:
        yield "fallen", fallen(views)
    known = [character.id for character in table.characters if character.known == "all"]
    yield "convalescences", convalescences(views, known)
    for word in (SECRET, "wound", "blessure", "Guard"):
        yield f"search for {word}", views.entries(Filter(search=word))
    for session in views.sessions():
        yield f"table after session {session.number}", views.table(session.number)
    for character in everyone(views)[:most_sheets]:
        yield from read_character(views, character.id)


def read_wording(campaign, most_sheets):
    """Read the views that put a game's events and sheets into words."""
    views = campaign.views
    yield "table", views.table()
    yield "journal", views.entries()
    yield "chapters", list(Chronicle(views).chapters())
    for character in everyone(views)[:most_sheets]:
        yield f"sheet of @{character.id}", views.character(character.id)
        document, _warning = make_handout(views, character.id, secrets=views.viewer.gm)
        yield f"handout of @{character.id}", document


def read_character(views, number):
    sheet = views.character(number)
    yield f"sheet of @{number}", sheet
    document, _warning = make_handout(views, number, secrets=views.viewer.gm)
    for name, write in handout.WRITERS.items():
        yield f"{name} handout of @{number}", write(document)
    yield f"journal of @{number}", views.entries(Filter(character=number))
    yield f"growth of @{number}", growth(views, number)
    yield f"crisis of @{number}", views.crisis_history(number)
    for wound in sheet.wounds:
        yield f"wound {wound.number} of @{number}", views.story(number, wound=wound.number)
    for sequela in sheet.sequelae + sheet.former_sequelae:
        yield f"sequela {sequela.number} of @{number}", views.story(number, sequela=sequela.number)
    for condition in sheet.conditions:
        yield f"condition of @{number}", condition_history(views, number, condition)
    if sheet.known == "all":
        yield f"prognosis of @{number}", prognosis(views, number)
        yield f"remedies of @{number}", remedy_views(views, number)
        yield f"places for @{number}", place_forecasts(views, number)
    if sheet.known == "all" and sheet.active:
        yield f"catalogue for @{number}", views.catalogue(number)
        for declared in views.game().actions:
            if views.viewer.gm or declared.for_players:
                expected = expectations(views, Do(declared.key, [number]))
                yield f"{declared.key} for @{number}", [can_begin(views, declared, number), expected]
    for session in views.sessions()[-2:]:
        with suppress(Refused):  # They may have arrived later.
            yield f"sheet of @{number} after session {session.number}", views.character(number, session.number)


def read_chronicle(campaign, most_sheets):
    views = campaign.views
    chronicle = Chronicle(views)
    yield "chapters", list(chronicle.chapters())
    yield "news", news_since(views, 0, [actor.id for actor in chronicle.characters()])
    yield "daily bills", daily_bills(views)
    yield "memorial", chronicle.memorial()
    yield "records", chronicle.records()
    for actor in chronicle.characters()[-most_sheets:]:
        yield f"life of @{actor.id}", chronicle.life(actor.id)
    recaps = [party_recap(views), period_recap(views, 0, downtime=True)]
    recaps += [period_recap(views, session.number) for session in views.sessions()]
    recaps += [character_recap(views, character.id) for character in views.table().characters[-most_sheets:]]
    for recap in recaps:
        for name, write in WRITERS.items():
            yield f"{name} recap “{recap.title}”", write(recap)


def read_shared_files(table, *options):
    """Make all that is meant to be handed out. With no option, these must be the players' copies."""
    for subject in ([], ["--session", 1], ["--downtime", 0]):
        yield f"report {subject}", table.run("report", *subject, *options)
    for character in table.characters()[-MOST_SHEETS:]:
        if not character.hidden:
            yield f"handout of {character.name}", table.run("sheet", ref(character), *options)
    site = table.path.with_name("site")
    shutil.rmtree(site, ignore_errors=True)
    table.run("site", site, *options)
    for page in sorted(site.rglob("*.html")):
        yield f"site page {page.name}", page.name + page.read_text(encoding="utf-8")
    roster = table.path.with_name("roster.csv")
    table.run("export", roster, "--force", *options)
    yield "roster", roster.read_text(encoding="utf-8")


def read_commands(table, most_sheets):
    """Run the GM's commands that change nothing, which give both text and JSON."""
    for words in (["show"], ["show", "--retired"], ["show", "--session", 1], ["log"], ["log", "--search", "wound"]):
        yield " ".join(map(str, words)), table.run(*words)
    for word in ("agenda", "notes"):
        yield word, table.run(word)
    for word in ("bestiary", "encounter", "catalogue", "session", "rules", "requests", "talk", "guests", "switches"):
        yield word, table.run(word)
    for character in table.characters()[-most_sheets:]:
        yield f"show {character.name}", table.run("show", ref(character))
        yield f"log of {character.name}", table.run("log", "--character", ref(character))
        with suppress(Refused):  # The freeform game has no odds, and the dead cannot be hit.
            yield f"prognosis of {character.name}", table.run("prognosis", ref(character))
            weapon = next(iter(table.game.tables.catalogue.weapons), "none")
            yield f"odds on {character.name}", table.run("odds", ref(character), "--weapon", weapon)


def restored_journal(table):
    """Export the campaign, restore it, and return the journal of the copy."""
    document = table.path.with_name("export.json")
    copy = table.path.with_name("restored.sequelae")
    table.run("export", document)
    sequelae.run(copy, "restore", document)
    return sequelae.run(copy, "log")

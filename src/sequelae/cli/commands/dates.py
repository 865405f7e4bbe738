"""The agenda, and the commands that list, change and remove the notes."""

from typing import Annotated

from sequelae.campaign import Views, actions, agenda
from sequelae.cli.call import Call, refuse_together
from sequelae.cli.output.reply import JsonObject, Line, Reply
from sequelae.cli.parameters import Text, argument, flag, option
from sequelae.cli.registry import Topic
from sequelae.i18n import N_, _
from sequelae.rules.clock import format_clock
from sequelae.rules.notes import due_text
from sequelae.rules.wording.phrases import joined
from sequelae.rules.world import KeptNote

topic = Topic(actions.Topic.JOURNAL.value)

_Note = Annotated[str, argument("NOTE", N_("The note's number or its title."))]
_Players = Annotated[bool, flag("--players", N_("Only what the players may know."))]


def _views(call: Call, *, players: bool) -> Views:
    return call.campaign.views.for_players() if players else call.campaign.views


@topic.command("agenda", N_("List what is coming: healing rolls, recoveries, conditions and notes."), rolls=False)
def show_agenda(call: Call, players: _Players = False) -> Reply:
    views = _views(call, players=players)
    calendar = views.game().calendar
    values: list[JsonObject] = []
    lines = []
    for item in agenda(views):
        when = format_clock(item.at, calendar)
        values.append(
            {
                "at": item.at,
                "when": when,
                "kind": item.kind,
                "text": item.text,
                "character": item.character,
                "name": item.name,
                "wound": item.wound,
                "note": item.note,
                "secret": item.secret,
            }
        )
        lines.append(Line(joined(when, item.name, item.text, _("GM only") if item.secret else "")))
    return Reply(values, lines or [Line(_("Nothing is coming."))])


def _note_json(note: KeptNote) -> JsonObject:
    return {
        "id": note.id,
        "title": note.title,
        "text": note.text,
        "secret": note.secret,
        "written_at": note.written_at,
        "due_at": note.due_at,
        "has_fallen_due": note.has_fallen_due,
    }


def _headline(views: Views, note: KeptNote, heading: str) -> str:
    due = due_text(note, views.game().calendar)
    return joined(f"{note.id}. {heading}".strip(), due, _("GM only") if note.secret else "")


notes = topic.group("notes", N_("List, read, change or remove the notes."))


@notes.command("list", N_("List the notes."), rolls=False)
def list_notes(call: Call, players: _Players = False) -> Reply:
    views = _views(call, players=players)
    found = views.notes()
    lines = [Line(_headline(views, note, note.heading)) for note in found]
    return Reply([_note_json(note) for note in found], lines or [Line(_("There are no notes."))])


@notes.command("show", N_("Read a note."), rolls=False)
def show_note(call: Call, note: _Note) -> Reply:
    views = call.campaign.views
    found = views.note(note)
    lines = [Line(_headline(views, found, found.title), "heading"), *map(Line, found.text.splitlines())]
    return Reply(_note_json(found), lines)


@notes.command("edit", N_("Change a note's title, text, secrecy or date."))
def edit_note(
    call: Call,
    note: _Note,
    title: Annotated[Text, option("--title", "TEXT", N_("The new title."))] = None,
    text: Annotated[Text, option("--text", "TEXT", N_("The new text."))] = None,
    due: Annotated[Text, option("--due", "DURATION|DATE", N_("When it now falls due. Empty means never."))] = None,
    secret: Annotated[bool, flag("--secret", N_("Hide the note from the players."))] = False,
    public: Annotated[bool, flag("--public", N_("Let the players read the note."))] = False,
) -> Reply:
    if secret and public:
        raise refuse_together("--secret", "--public")
    given = {"title": title, "text": text, "due": due, "secret": secret if secret or public else None}
    values = {key: value for key, value in given.items() if value is not None}
    return call.perform(actions.EditNote(call.campaign.views.note(note).id, values))


@notes.command("remove", N_("Remove a note. Only the GM's journal keeps what it said."))
def remove_note(call: Call, note: _Note) -> Reply:
    return call.perform(actions.RemoveNote(call.campaign.views.note(note).id))

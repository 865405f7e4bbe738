"""Changing and removing a note."""

from sequelae.campaign.actions import NOTE_FIELDS, EditNote, RemoveNote, shown_values
from sequelae.i18n import _
from sequelae.tui.controller import Controller, QuickForm
from sequelae.tui.widgets.controls import control
from sequelae.tui.widgets.dialogs import confirm


async def edit_note(controller: Controller, note_id: int) -> None:
    shown = shown_values(controller.views.note(note_id), controller.game.calendar)
    await QuickForm(
        controller,
        _("Edit the note"),
        [control(field, shown[field.key]) for field in NOTE_FIELDS],
        lambda form: EditNote(note_id, form.edits(), expected=shown),
    ).ask()


async def remove_note(controller: Controller, note_id: int) -> None:
    note = controller.views.note(note_id)
    question = _("Remove “{title}”? Only the GM's journal will keep what it said.").format(title=note.heading)
    if await confirm(_("Remove the note"), question, _("Remove"), _("Cancel")):
        await controller.perform(RemoveNote(note_id, expected=shown_values(note, controller.game.calendar)))

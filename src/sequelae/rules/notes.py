"""Notes that fall due on the campaign's clock."""

from sequelae.i18n import _
from sequelae.rules.calendar import Calendar
from sequelae.rules.clock import format_clock
from sequelae.rules.context import RulesContext
from sequelae.rules.events.campaign import NoteFellDue
from sequelae.rules.world import KeptNote, World


def coming(world: World) -> list[KeptNote]:
    """Return the notes that have still to fall due, the soonest first."""
    waiting = (note for note in world.kept_notes if note.due_at is not None and not note.has_fallen_due)
    return sorted(waiting, key=lambda note: (note.due_at, note.id))


def next_due(world: World) -> int | None:
    """Return the time at which the next note falls due, or None if none will."""
    return next((note.due_at for note in coming(world)), None)


def fall_due(context: RulesContext, note: KeptNote) -> None:
    """Move the clock to a note's time, and report the note."""
    context.world.clock = max(context.now, note.due_at or 0)
    note.has_fallen_due = True
    context.record(NoteFellDue(note.id, note.title, note.text), secret=note.secret)


def due_text(note: KeptNote, calendar: Calendar) -> str:
    """Return when a note falls due or fell due, in words, or nothing if it has no date."""
    if note.due_at is None:
        return ""
    form = _("fell due on {clock}") if note.has_fallen_due else _("due on {clock}")
    return form.format(clock=format_clock(note.due_at, calendar))

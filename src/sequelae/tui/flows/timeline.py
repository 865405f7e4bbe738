"""The summary shown when time passes: each character's final state, followed by the events in order."""

from collections.abc import Sequence

from textual.containers import Vertical
from textual.widget import Widget

from sequelae.campaign import CharacterView, Convalescence, Entry, Outcome, TableView, convalescences, folded, listed
from sequelae.i18n import _, ngettext
from sequelae.rules.clock import format_duration
from sequelae.rules.events import Event
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.events.conditions import ConditionResisted
from sequelae.tui.widgets.dates import format_clock
from sequelae.tui.widgets.entries import EntriesInWords
from sequelae.tui.widgets.labels import Heading, TextLabel
from sequelae.tui.widgets.styled_text import TextPart, lines, text

_MOST_ENTRIES = 400


def _result(
    before: CharacterView | None, after: CharacterView, events: Sequence[Event], ahead: Convalescence | None
) -> TextPart:
    """Return one line on how a character has fared: points, state, new sequelae and forecast."""
    held = {sequela.number for sequela in before.sequelae} if before else set()
    gained = [sequela.marked_name for sequela in after.sequelae if sequela.number not in held]
    new = [f", {name}" for name in gained if name != after.state]
    points = f" {after.figures_text} " if after.figures_text else " "
    points_left = [event.points_after for event in events if event.character == after.id]
    lowest = min((left for left in points_left if left is not None), default=after.points)
    if after.max_points and lowest < after.points:
        new.append(", " + _("down to {points} on the way").format(points=f"{lowest}/{after.max_points}"))
    fit: TextPart = (f" · {ahead.fit_text}", "dim") if ahead and ahead.need else ""
    return text((after.name, "strong"), (points, "dim"), (after.state, after.tone), ("".join(new), "bad"), fit)


def steps(outcome: Outcome) -> list[Entry]:
    """Return the entries to show in the timeline, without those about beaten foes or failed rolls to resist."""
    beaten = {character.id for character in outcome.table.characters if character.beaten}

    def is_told(event: Event) -> bool:
        resisting = isinstance(event, ConditionResisted) and not event.success
        return not isinstance(event, TimePassed) and event.character not in beaten and not resisting

    return folded((entry for entry in outcome.entries if is_told(entry.event)), outcome.views.game())


def timeline(before: TableView, outcome: Outcome, notice: str = "") -> Widget:
    """Return a widget that shows what an outcome changed. `before` is the table before the action."""
    time = format_duration(outcome.elapsed, units=2)
    clock = format_clock(outcome.clock)
    span = _("{time}, until {clock}").format(time=time, clock=clock)
    summary: list[TextPart] = [(notice, "grave")] if notice else []
    stop = ""
    if outcome.danger:
        stop = f" · {_('stopped before a danger')}"
    elif outcome.stopped_by_note:
        stop = f" · {_('stopped because a note is due')}"
    summary.append(text((span, "accent"), (stop, "bad")))
    touched = {event.character for event in outcome.events}
    touched |= {
        character.id
        for character in outcome.table.characters
        if not character.npc and character.active and character.is_hurt
    }
    everyone = [character for character in outcome.table.characters if character.id in touched]
    told = sorted(
        (character for character in everyone if not character.beaten),
        key=lambda character: (character.npc, character.side == "foe", character.active),
    )
    ahead = convalescences(outcome.views, [character.id for character in told if character.side != "foe"])
    summary += [
        _result(before.character(character.id), character, outcome.events, ahead.get(character.id))
        for character in told
    ]
    if dead := [character.name for character in everyone if character.beaten and character.status == "dead"]:
        deaths = ngettext("A foe dies: {names}", "{count} foes die: {names}", len(dead))
        summary.append((deaths.format(count=len(dead), names=listed(dead)), "bad"))
    entries = steps(outcome)
    if (left_out := len(entries) - _MOST_ENTRIES) > 0:
        summary.append((_("The first {count} entries are left out here.").format(count=left_out), "dim"))
    stack = Vertical(TextLabel(lines(*summary)), Heading(_("Timeline")), EntriesInWords(entries[-_MOST_ENTRIES:]))
    stack.styles.height = "auto"
    return stack

"""Journal entries and the outcomes of actions, as JSON and as text."""

from collections.abc import Iterator, Sequence
from typing import cast

from msgspec.structs import asdict

from sequelae.campaign import Entry, Outcome, StrikePreview, folded, with_bills_summed
from sequelae.cli.output.reply import Json, JsonObject, Line, Reply, section
from sequelae.i18n import _
from sequelae.rules.clock import format_clock, format_day, format_duration, format_time
from sequelae.rules.events.storage import to_stored
from sequelae.rules.game import Game
from sequelae.rules.vocabulary import ORIGINS
from sequelae.value import replace

_UNDER_TEXT = len("00:00:00  ")


def _event_json(entry: Entry) -> JsonObject:
    event = entry.event
    stored = to_stored(event)
    return {
        "kind": stored.kind,
        "clock": event.at,
        "name": event.name or None,
        "wound": event.wound,
        "text": entry.text,
        "detail": entry.detail,
        "origin": event.rule_origin,
        "rolls": [asdict(roll) for roll in event.rolls],
        "secret": event.audience == "gm",
        "data": cast(Json, stored.data),
    }


def _entry_json(entry: Entry) -> JsonObject:
    return _event_json(entry) | {
        "id": entry.id,
        "action": entry.action,
        "author": entry.author,
        "recorded_at": entry.recorded_at,
        "session": entry.session,
        "downtime": entry.downtime,
        "struck": entry.struck,
        "undone": entry.undone and not entry.struck,
    }


def _entry_lines(entry: Entry, *, timed: bool) -> Iterator[Line]:
    time = f"{format_time(entry.event.at)}  " if timed else ""
    mark = _("(struck out) {text}") if entry.struck else _("(undone) {text}")
    text = mark.format(text=entry.text) if entry.undone else entry.text
    indent = _UNDER_TEXT if timed else 0
    origin = f"[{_(ORIGINS[entry.event.rule_origin])}]" if entry.event.rule_origin else ""
    first, *others = (text if entry.detail else f"{text} {origin}".strip()).split("\n")
    yield Line(time + first, "faint" if entry.undone else entry.tone, hang=indent)
    yield from (Line(other, indent=indent) for other in others)
    if entry.detail:
        yield Line(f"{entry.detail} {origin}".strip(), "faint", indent + 2)


def _period(entry: Entry) -> str:
    if not entry.session:
        return ""
    form = _("downtime after game session {number}") if entry.downtime else _("game session {number}")
    return form.format(number=entry.session)


def _dated_lines(entries: Sequence[Entry]) -> list[Line]:
    lines: list[Line] = []
    last_heading = None
    last_action = None
    for entry in entries:
        heading = " · ".join(filter(None, (format_day(entry.event.at, entry.calendar), _period(entry))))
        if heading != last_heading:
            if lines:
                lines.append(Line())
            lines.append(Line(f"── {heading}", "heading"))
            last_heading = heading
        first, *others = _entry_lines(entry, timed=True)
        if entry.action and entry.action != last_action:  # Show the number that `void` takes.
            last_action = entry.action
            first = replace(first, text=f"{first.text}  #{entry.action}")
        lines += [first, *others]
    return lines


def log_reply(entries: Sequence[Entry], game: Game) -> Reply:
    """Return the reply of `log`. Its text sums up the daily bills, and its JSON keeps each of them."""
    lines = _dated_lines(with_bills_summed(entries, game)) or [Line(_("Nothing in the journal matches."))]
    return Reply([_entry_json(entry) for entry in entries], lines)


def outcome_json(outcome: Outcome) -> JsonObject:
    """Return the JSON of an action that has been performed."""
    danger = outcome.danger
    return {
        "action": outcome.action_id,
        "clock": outcome.clock,
        "elapsed": outcome.elapsed,
        "stopped": danger is not None or outcome.stopped_by_note,
        "danger": None
        if danger is None
        else {"name": danger.name, "in": danger.at - outcome.clock, "text": danger.reason},
        "entries": [_event_json(entry) for entry in outcome.entries],
        "unused_rolls": outcome.unused_rolls,
        "warnings": outcome.warnings,
    }


def outcome_reply(outcome: Outcome) -> Reply:
    """Return the reply to an action: what happened, how much time passed, and why it stopped early."""
    danger = outcome.danger
    entries = outcome.entries
    if outcome.elapsed and len(entries) > 1:
        lines = _dated_lines(folded(entries, outcome.views.game()))
    else:
        lines = [line for entry in entries for line in _entry_lines(entry, timed=False)]
    if outcome.elapsed:
        lines.append(Line(_("It is now {clock}.").format(clock=format_clock(outcome.clock, entries[0].calendar))))
    if danger and danger.at == outcome.clock:
        why = _("Stopped at the turn of {name}, who could die: {reason}.")
        lines.append(Line(why.format(name=danger.name, reason=danger.reason), "grave"))
        lines.append(Line(_("Give “aid”, or face it with “turn --through”.")))
    elif danger:
        why = _("Stopped {time} before {name} could die: {reason}.")
        time = format_duration(danger.at - outcome.clock)
        lines.append(Line(why.format(time=time, name=danger.name, reason=danger.reason.rstrip(".")), "grave"))
        lines.append(Line(_("Give “aid”, or face it with “next”; “--through” never stops.")))
    elif outcome.stopped_by_note:
        lines.append(Line(_("Stopped because a note is due. “--through” never stops.")))
    unused = " ".join(f"{purpose}={','.join(map(str, values))}" for purpose, values in outcome.unused_rolls.items())
    warnings = [_("Warning: these rolls were not used: {rolls}").format(rolls=unused)] if unused else []
    return Reply(outcome_json(outcome), lines, warnings + outcome.warnings)


def strike_reply(preview: StrikePreview, outcome: Outcome) -> Reply:
    """Return the reply of `void`: its outcome, the later actions that changed, and the characters affected."""
    lines = list(outcome_reply(outcome).lines)
    for retold in preview.retold:
        lines += [Line(), Line(_("Action #{number} now goes this way:").format(number=retold.action), "heading")]
        lines += [line for entry in retold.after for line in _entry_lines(entry, timed=False)]
    lines += section(
        _("Characters"),
        [Line(f"{change.name}: {change.before} → {change.after}", indent=2) for change in preview.altered],
    )
    if outcome.action_id is None:
        lines += [Line(), Line(_("Nothing was changed."))]
    retold_json: list[JsonObject] = [
        {
            "action": retold.action,
            "before": list(map(_event_json, retold.before)),
            "after": list(map(_event_json, retold.after)),
        }
        for retold in preview.retold
    ]
    return Reply(
        outcome_json(outcome) | {"retold": retold_json, "characters": list(map(asdict, preview.altered))}, lines
    )

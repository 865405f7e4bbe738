"""Striking out one old action, after seeing what would change."""

import asyncio

from sequelae.campaign import Entry, Outdated, StrikePreview, preview_strike, strikable
from sequelae.campaign.actions import StrikeOut
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.clock import format_time
from sequelae.rules.events.fights import Attacked
from sequelae.rules.events.harm import HitTaken
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.dialogs import confirm, tell
from sequelae.tui.widgets.entries import only_advances_turns, text_with_cost
from sequelae.tui.widgets.pickers import Picker
from sequelae.tui.widgets.styled_text import TextPart, lines, text


def _summary(entries: list[Entry]) -> str:
    """Summarise an action's entries on one line. A successful attack roll is left out, since the hit implies it."""
    lands = any(isinstance(entry.event, HitTaken) for entry in entries)
    return " · ".join(text_with_cost(entry) for entry in entries if not (lands and isinstance(entry.event, Attacked)))


def _changes(struck: list[Entry], preview: StrikePreview) -> TextPart:
    """Return what striking out these entries would change, for the GM to confirm."""
    drawn: list[TextPart] = [*((text_with_cost(entry), "strong") for entry in struck), ""]
    for character in preview.altered:
        drawn.append(text((character.name, "accent"), (f"  {character.before}", "dim"), f"  →  {character.after}"))
    if not preview.altered:
        drawn.append(_("Everyone stays as they are now."))
    drawn += ["", (_("With the same dice, these would go another way:"), "bad")] if preview.retold else []
    for action in preview.retold:
        drawn += [(f"- {_summary(action.before)}", "dim"), f"+ {_summary(action.after) or _('nothing happens')}"]
    if not preview.retold:
        drawn += ["", (_("All that came after it stays as it was told."), "dim")]
    return lines(*drawn)


async def strike_out(controller: Controller) -> None:
    controller.campaign.require_writable()
    actions = {
        entries[0].action or 0: entries for entries in strikable(controller.views) if not only_advances_turns(entries)
    }
    if not actions:
        raise Refused(_("Nothing can be struck out in the running game session or downtime."))
    rows: dict[int, list[TextPart]] = {
        number: [(f"#{number} {format_time(entries[0].event.at)}", "dim"), _summary(entries[:3])]
        for number, entries in actions.items()
    }
    number = None
    while number := await Picker(_("Strike out an action"), rows, number).ask():
        title = _("Strike out action #{number}").format(number=number)
        try:
            preview = await asyncio.to_thread(preview_strike, controller.campaign, StrikeOut(number))
        except Refused as refusal:
            await tell(title, (str(refusal), "grave"))
            continue
        if await confirm(title, _changes(actions[number], preview), _("Strike it out"), _("Keep it")):
            try:
                controller.done(
                    await asyncio.to_thread(controller.campaign.perform, preview.action, expect=preview.outcome)
                )
            except Outdated:
                raise Refused(_("The campaign changed while you were deciding: nothing is struck out.")) from None
            return

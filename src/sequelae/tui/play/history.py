"""Taking things back: undo, redo, reroll and corrections. And whose dice are rolled."""

import asyncio
from functools import partial

from sequelae.campaign.actions import CorrectCharacter, CorrectWound
from sequelae.campaign.actions.corrections import POINTS, REASON, STATUS, wound_correction_fields
from sequelae.campaign.sheets import CharacterView, WoundView
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.vocabulary import WOUND_STATES
from sequelae.tui.desk import ActionForm, Desk, QuickForm
from sequelae.tui.kit.controls import control
from sequelae.tui.kit.dialogs import Picker
from sequelae.tui.kit.host import host
from sequelae.tui.kit.ink import Part
from sequelae.tui.play.aid import wound_label


async def undo(desk: Desk) -> None:
    step = await asyncio.to_thread(desk.campaign.undo, desk.to_undo)
    desk.reload()
    desk.stage.say(_("Undone: {summary} ({author})").format(summary=step.summary, author=step.author))


async def redo(desk: Desk) -> None:
    step = await asyncio.to_thread(desk.campaign.redo, desk.to_redo)
    desk.reload()
    desk.stage.say(_("Redone: {summary} ({author})").format(summary=step.summary, author=step.author))


async def reroll(desk: Desk) -> None:
    answers = desk.new_answers()
    if outcome := await desk.answered(partial(desk.campaign.reroll, answers, expected=desk.to_undo), answers):
        desk.done(outcome)


def switch_dice(desk: Desk) -> None:
    settings = host().settings
    settings.real_dice = not settings.real_dice
    settings.save()
    desk.stage.redraw()
    desk.stage.say(
        _("The table rolls real dice: each roll will be asked for.")
        if settings.real_dice
        else _("The app rolls the dice.")
    )


def _corrected(form: ActionForm) -> dict[str, object]:
    values = {key: value for key, value in form.edits().items() if key != "reason"}
    if not values:
        raise Refused(_("Change at least one value."))
    return values


async def correct_character(desk: Desk, character: CharacterView) -> None:
    shown = {"points": character.points, "status": character.status}
    await QuickForm(
        desk,
        f"{_('Correct')} · {character.name}",
        [control(POINTS, character.points), control(STATUS, character.status), control(REASON)],
        lambda form: CorrectCharacter(character.id, _corrected(form), form["reason"], shown),
    ).ask()


async def correct_wound(desk: Desk, character: CharacterView, wound: WoundView) -> None:
    shown = {key: getattr(wound, key) for key in ("location", "type", "source", "description", "state", "risk")}
    shown |= wound.values
    absent = {"risk": wound.risk is None, "next_in": wound.next_in is None}
    fields = [item for item in wound_correction_fields(desk.game) if not absent.get(item.key)]
    await QuickForm(
        desk,
        f"{_('Correct')} · {character.name} · {wound_label(wound)}",
        [*(control(item, shown.get(item.key)) for item in fields), control(REASON)],
        lambda form: CorrectWound(character.id, wound.number, _corrected(form), form["reason"], shown),
    ).ask()


async def correct(desk: Desk) -> None:
    character, number = desk.subject(), 0
    if character.wounds and character.active:
        rows: dict[int, list[Part]] = {
            0: [_("Points and status"), (f"{character.points}/{character.max_points}", "dim")]
        }
        rows |= {w.number: [wound_label(w), (_(WOUND_STATES[w.state]), "dim")] for w in reversed(character.wounds)}
        if (picked := await Picker(f"{_('Correct')} · {character.name}", rows).ask()) is None:
            return
        number = picked
    if number:
        await correct_wound(desk, character, character.wounds[number - 1])
    else:
        await correct_character(desk, character)

"""Undoing, redoing, rerolling and correcting actions, and choosing between real dice and the app's dice."""

import asyncio
from functools import partial

from sequelae.campaign import CharacterView, TrackView, WoundView
from sequelae.campaign.actions import (
    CAUSE,
    REASON,
    STATUS,
    CorrectCharacter,
    CorrectWound,
    track_field,
    wound_correction_fields,
)
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.rules.vocabulary import WOUND_STATES
from sequelae.text import capitalised
from sequelae.tui.controller import ActionForm, Controller, QuickForm
from sequelae.tui.flows.aid import wound_label
from sequelae.tui.flows.talk import undo_is_meant
from sequelae.tui.flows.tracks import has_only_points
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import Control, control
from sequelae.tui.widgets.pickers import Picker
from sequelae.tui.widgets.styled_text import TextPart
from sequelae.value import replace


async def undo(controller: Controller) -> None:
    expected = controller.to_undo
    if not await undo_is_meant(controller):
        return
    step = await asyncio.to_thread(controller.campaign.undo, expected)
    controller.reload()
    controller.screen.say(_("Undone: {summary} ({author})").format(summary=step.summary, author=step.author))


async def redo(controller: Controller) -> None:
    step = await asyncio.to_thread(controller.campaign.redo, controller.to_redo)
    controller.reload()
    controller.screen.say(_("Redone: {summary} ({author})").format(summary=step.summary, author=step.author))


async def reroll(controller: Controller) -> None:
    answers = controller.new_answers()
    if outcome := await controller.run_with_prompts(
        partial(controller.campaign.reroll, answers, expected=controller.to_undo), answers
    ):
        controller.done(outcome)


def switch_dice(controller: Controller) -> None:
    settings = current_app().settings
    settings.real_dice = not settings.real_dice
    settings.save()
    controller.screen.redraw()
    controller.screen.say(
        _("The table rolls real dice: each roll will be asked for.")
        if settings.real_dice
        else _("The app rolls the dice.")
    )


def _corrected(form: ActionForm) -> dict[str, object]:
    values = {key: value for key, value in form.edits().items() if key != "reason"}
    if not values:
        raise Refused(_("Change at least one value."))
    return values


def _track_control(controller: Controller, shown: TrackView) -> Control:
    field = track_field(controller.game, shown.track)
    if shown.track.is_location:
        field = replace(field, label=capitalised(shown.label))
    return control(field, shown.value)


async def correct_character(controller: Controller, character: CharacterView) -> None:
    shown: dict[str, object] = {each.track.key: each.value for each in character.tracks}
    shown["status"] = character.status
    signed = {each.track.key for each in character.tracks if each.track.minimum < 0}

    def action(form: ActionForm) -> CorrectCharacter:
        values = _corrected(form)
        for key in signed & values.keys():
            if not str(values[key]).strip().startswith(("+", "=")):
                values[key] = f"={values[key]}"  # The form shows values below zero, so a minus does not subtract.
        return CorrectCharacter(character.id, values, form["reason"], expected=shown)

    controls = [_track_control(controller, each) for each in character.tracks]
    controls += [control(STATUS, character.status), control(REASON)]
    if signed:
        hint = _("A number is the new value, even below zero. With a plus, it is added.")
    elif has_only_points(controller):
        hint = _("With a sign, such as +2, points are added or taken, and need no reason.")
    else:
        hint = _("With a sign, such as +2, a number is added or taken, and needs no reason.")
    if character.status != "dead":
        controls.append(control(CAUSE))
    await QuickForm(
        controller,
        f"{_('Correct')} · {character.name}",
        controls,
        action,
        hint=hint,
    ).ask()


async def correct_wound(controller: Controller, character: CharacterView, wound: WoundView) -> None:
    shown = {key: getattr(wound, key) for key in ("location", "type", "source", "description", "state", "risk")}
    shown |= wound.values
    absent = {"risk": wound.risk is None, "next_in": wound.next_in is None}
    fields = [item for item in wound_correction_fields(controller.game) if not absent.get(item.key)]
    await QuickForm(
        controller,
        f"{_('Correct')} · {character.name} · {wound_label(wound)}",
        [*(control(item, shown.get(item.key)) for item in fields), control(REASON)],
        lambda form: CorrectWound(character.id, wound.number, _corrected(form), form["reason"], expected=shown),
    ).ask()


async def correct(controller: Controller) -> None:
    character = controller.with_healed_wounds(controller.subject())
    number = 0
    if character.wounds and character.active:
        title = _("Points and status") if has_only_points(controller) else _("Tracks and status")
        rows: dict[int, list[TextPart]] = {0: [title, (character.figures_text, "dim")]}
        for wound in reversed(character.wounds):
            state = _("lost with the limb") if wound.lost_with_limb else _(WOUND_STATES[wound.state])
            rows[wound.number] = [wound_label(wound), (state, "dim")]
        if (picked := await Picker(f"{_('Correct')} · {character.name}", rows).ask()) is None:
            return
        number = picked
    if number:
        await correct_wound(controller, character, character.wounds[number - 1])
    else:
        await correct_character(controller, character)

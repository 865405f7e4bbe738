"""Giving a character a condition or ending one."""

from sequelae.campaign import CharacterView, form_fields
from sequelae.campaign.actions import (
    CONDITION,
    LASTS,
    NO_DEFENCE,
    NO_TURN,
    ONSET,
    PENALTY,
    SECRET_CONDITION,
    Action,
    AddCondition,
    EndCondition,
    RevealCondition,
)
from sequelae.i18n import _
from sequelae.rules.fields import Field
from sequelae.rules.game import Game
from sequelae.rules.wording.descriptions import condition_name
from sequelae.tui.controller import ActionForm, Controller, QuickForm
from sequelae.tui.widgets.controls import control
from sequelae.tui.widgets.entries import detail_lines, without_arithmetic
from sequelae.tui.widgets.pickers import Picker
from sequelae.tui.widgets.styled_text import TextPart, lines
from sequelae.value import replace


class _ConditionForm(QuickForm):
    HAS_ARITHMETIC = True

    def preview(self) -> TextPart:
        """Return what the condition will do. Its dice and the origin of its rule are shown only on demand."""
        entry = self.controller.campaign.preview(self.action()).entries[0]
        entry = entry if self.shows_arithmetic else without_arithmetic(entry)
        return lines((entry.text, entry.tone), *detail_lines(entry, self.WIDTH - 5))


def _penalty_field(game: Game) -> Field:
    """Return the field of a condition's penalty, with a hint that says what a penalty does in this game."""
    effect = _(game.words.penalty).format(penalty=-1)
    return replace(PENALTY, hint=_("1 is {effect}; +1 is a bonus").format(effect=effect))


async def _add_preset(controller: Controller, character: CharacterView, key: str) -> None:
    preset = controller.game.tables.condition_presets[key]
    penalty = f"{preset.penalty:+}" if preset.penalty else None
    await _ConditionForm(
        controller,
        f"{character.name} · {condition_name(controller.game, key)}",
        [
            control(LASTS, preset.lasts),
            control(_penalty_field(controller.game), penalty),
            control(ONSET, preset.onset),
            control(NO_TURN, preset.no_turn),
            control(NO_DEFENCE, preset.no_defence),
            control(SECRET_CONDITION),
        ],
        lambda form: AddCondition(character.id, key, form.edits()),
        verb=_("Start"),
    ).ask()


async def _add_own(controller: Controller, character: CharacterView) -> None:
    def action(form: ActionForm) -> Action:
        figures = {key: value for key, value in form.edits().items() if key != CONDITION.key}
        return AddCondition(character.id, form.get_text(CONDITION.key), figures)

    fields = form_fields(controller.views, AddCondition, character.id)
    penalty = _penalty_field(controller.game)
    controls = [control(penalty if field.key == penalty.key else field) for group in fields.values() for field in group]
    await _ConditionForm(controller, f"{_('Condition')} · {character.name}", controls, action, verb=_("Start")).ask()


async def choose_condition(controller: Controller) -> None:
    """Offer to end or reveal each condition that the selected character has, and then to give them a new one."""
    character = controller.subject()
    game = controller.game
    rows: dict[tuple[str, str], list[TextPart]] = {
        ("end", held.name): [
            (_("End: {condition}").format(condition=held.label), "good"),
            (held.summary, "dim"),
        ]
        for held in character.conditions
    }
    for held in character.conditions:
        if held.secret:
            title = _("Reveal: {condition}").format(condition=held.label)
            rows["reveal", held.name] = [title, (_("Let the players know of a secret condition."), "dim")]
    for key, preset in game.tables.condition_presets.items():
        rows["preset", key] = [condition_name(game, key), (str(preset.description or ""), "dim")]
    rows["own", ""] = [_("Another…"), (_("In your own words, with your own figures."), "dim")]
    match await Picker(f"{_('Condition')} · {character.name}", rows).ask():
        case ("end", name):
            await controller.perform(EndCondition(character.id, name))
        case ("reveal", name):
            await controller.perform(RevealCondition(character.id, name))
        case ("preset", key):
            await _add_preset(controller, character, key)
        case ("own", _name):
            await _add_own(controller, character)

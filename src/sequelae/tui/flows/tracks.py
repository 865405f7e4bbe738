"""The quick forms that add to a character's points or other tracks, or take from them."""

from sequelae.campaign.actions import POINTS, REASON, Action, CorrectCharacter
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.dice_sums import DiceSumField, names_dice
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import ActionForm, Controller, QuickForm
from sequelae.tui.widgets.controls import ChoiceControl, control
from sequelae.tui.widgets.styled_text import TextPart, lines
from sequelae.value import replace

_POINTS = DiceSumField(POINTS.key, POINTS.label, required=True, hint=N_("like 5 or 2d6+1"))
_AMOUNT = replace(_POINTS, key="amount", label=N_("Amount"))
_OPTIONAL_REASON = replace(REASON, required=False)


def has_only_points(controller: Controller) -> bool:
    """Return whether the one pool of points is the game's only track."""
    sheet = controller.game.sheet
    return sheet.has_points and not sheet.track_labels


async def change(controller: Controller, sign: str) -> None:
    """Ask how much to add to the selected character's points or to another track, or to take from it."""
    await (_change_points if has_only_points(controller) else _change_track)(controller, sign)


async def _change_points(controller: Controller, sign: str) -> None:
    character = controller.subject()
    title = _("Give points") if sign == "+" else _("Take points")
    await QuickForm(
        controller,
        joined(title, character.name, character.points_text),
        [control(_POINTS, 1), control(_OPTIONAL_REASON)],
        lambda form: CorrectCharacter(
            character.id, {POINTS.key: f"{sign}{_POINTS.require(form[POINTS.key])}"}, form[REASON.key]
        ),
        verb=title,
    ).ask()


class _TrackForm(QuickForm):
    def preview(self) -> TextPart:
        """Return the change, and whatever the game makes follow from it. Dice are not rolled ahead of time."""
        if names_dice(self[_AMOUNT.key]):
            return ""
        entries = self.controller.campaign.preview(self.action()).entries
        return lines(*((entry.text, entry.tone) for entry in entries))


async def _change_track(controller: Controller, sign: str) -> None:
    character = controller.subject()
    if not character.tracks:
        raise Refused(_("{name} has no track to change.").format(name=character.name))

    def action(form: ActionForm) -> Action:
        amount = _AMOUNT.require(form[_AMOUNT.key])
        return CorrectCharacter(character.id, {form.get_text("track"): f"{sign}{amount}"}, form[REASON.key])

    title = _("Raise a track") if sign == "+" else _("Lower a track")
    choices = {shown.track.key: shown.text for shown in character.tracks}
    track = ChoiceControl("track", _("Track"), choices, next(iter(choices)))
    controls = [control(_AMOUNT, 1), track, control(_OPTIONAL_REASON)]
    await _TrackForm(controller, joined(title, character.name), controls, action).ask()

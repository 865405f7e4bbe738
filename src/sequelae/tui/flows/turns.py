"""Running a fight: starting and ending it, the order of turns, and who is in it."""

from sequelae.campaign import CharacterView
from sequelae.campaign.actions import (
    AWAY,
    OUT_REASON,
    Action,
    Batch,
    EditCharacter,
    EndFight,
    MoveInOrder,
    Reveal,
    SetPresence,
    StartFight,
)
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.pickers import MultiPicker, Picker
from sequelae.tui.widgets.styled_text import TextPart, text


async def _choose_characters(title: str, among: list[CharacterView], ticked: list[CharacterView]) -> list[int] | None:
    """Ask the GM to tick some of these characters, and return their ids. Ask nothing if the list is empty."""
    labels: dict[int, TextPart] = {
        character.id: text(character.name, (f"  {_('away') if character.away else character.state}", "dim"))
        for character in among
    }
    return await MultiPicker(title, labels, [character.id for character in ticked]).ask() if among else []


async def end_fight(controller: Controller) -> bool:
    """End the fight, after asking which NPCs to retire and which to reveal. Return whether it has ended.

    The GM must say, because a fallen NPC may be a prisoner, a standing foe may flee, and a hidden one may stay unseen.
    """
    here = [character for character in controller.table.acting_order if not character.away]
    down = [
        character
        for character in here
        if character.npc and character.active and (not character.able or character.side == "foe")
    ]
    leaving = await _choose_characters(
        _("End the fight, and retire these NPCs too"), down, [character for character in down if character.beaten]
    )
    if leaving is None:
        return False
    hidden = [character for character in here if character.hidden]
    seen = await _choose_characters(
        _("End the fight, and reveal these NPCs"), hidden, [character for character in hidden if character.beaten]
    )
    if seen is None:
        return False
    action: Action = Batch([Reveal(seen), EndFight(leaving)]) if seen else EndFight(leaving)
    return await controller.perform(action) is not None


async def start_or_end_fight(controller: Controller) -> None:
    await (end_fight(controller) if controller.table.round else controller.perform(StartFight()))


async def move(controller: Controller, places: int) -> None:
    character = controller.subject()
    await controller.perform(MoveInOrder(character.id, places))
    controller.select(character.id)  # It stays on them, even if the turn has passed to another.


async def toggle_out(controller: Controller) -> None:
    character = controller.subject()
    if character.presence == "out":
        await controller.perform(SetPresence(character.id, "in-play"))
    else:
        reason = "down" if character.status == "unconscious" else None
        await controller.perform(SetPresence(character.id, "out", reason))


async def mark_out_with_reason(controller: Controller) -> None:
    """Ask why the selected NPC leaves the fight, and mark them out."""
    character = controller.subject()
    title = _("Why does {name} leave the fight?").format(name=character.name)
    rows: dict[str, list[TextPart]] = {key: [_(label)] for key, label in OUT_REASON.choices.items()}
    if reason := await Picker(title, rows).ask():
        await controller.perform(SetPresence(character.id, "out", reason))


async def toggle_away(controller: Controller) -> None:
    character = controller.subject()
    await controller.perform(EditCharacter(character.id, {AWAY.key: not character.away}))


async def reveal_several(controller: Controller) -> None:
    if not (hidden := [character for character in controller.table.acting_order if character.hidden]):
        raise Refused(_("Nobody is hidden."))
    if seen := await _choose_characters(
        _("Reveal to the players"), hidden, [character for character in hidden if not character.away]
    ):
        await controller.perform(Reveal(seen))


async def reveal(controller: Controller) -> None:
    selected = controller.selected
    await (controller.perform(Reveal([selected.id])) if selected and selected.hidden else reveal_several(controller))

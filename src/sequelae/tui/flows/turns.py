"""Running a fight: starting and ending it, the order of turns, and who is in it."""

from sequelae.campaign import CharacterView
from sequelae.campaign.actions import (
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
from sequelae.tui.widgets.dialogs import MultiPicker
from sequelae.tui.widgets.styled_text import TextPart, text


async def _tick(title: str, among: list[CharacterView], ticked: list[CharacterView]) -> list[int] | None:
    """With nobody to choose among, nothing is asked."""
    labels: dict[int, TextPart] = {c.id: text(c.name, (f"  {_('away') if c.away else c.state}", "dim")) for c in among}
    return await MultiPicker(title, labels, [c.id for c in ticked]).ask() if among else []


async def end_fight(controller: Controller) -> bool:
    """A fallen NPC may be a prisoner, a standing foe may flee, and a hidden one may stay unseen, so the GM says."""
    here = [c for c in controller.table.acting_order if not c.away]
    down = [c for c in here if c.npc and c.active and (not c.able or c.side == "foe")]
    leaving = await _tick(_("End the fight, and retire these NPCs too"), down, [c for c in down if c.beaten])
    if leaving is None:
        return False
    hidden = [c for c in here if c.hidden]
    seen = await _tick(_("End the fight, and reveal these NPCs"), hidden, [c for c in hidden if c.beaten])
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
    await controller.perform(SetPresence(character.id, "in-play" if character.presence == "out" else "out"))


async def toggle_away(controller: Controller) -> None:
    character = controller.subject()
    await controller.perform(EditCharacter(character.id, {"away": not character.away}))


async def reveal_several(controller: Controller) -> None:
    if not (hidden := [c for c in controller.table.acting_order if c.hidden]):
        raise Refused(_("Nobody is hidden."))
    if seen := await _tick(_("Reveal to the players"), hidden, [c for c in hidden if not c.away]):
        await controller.perform(Reveal(seen))


async def reveal(controller: Controller) -> None:
    selected = controller.selected
    await (controller.perform(Reveal([selected.id])) if selected and selected.hidden else reveal_several(controller))

"""The palette, in which the user finds a command by typing."""

from collections.abc import Mapping, Sequence

from sequelae.i18n import _
from sequelae.tui.commands import BoundCommand
from sequelae.tui.widgets.dialogs import Picker
from sequelae.tui.widgets.styled_text import TextPart


async def pick_command(
    title: str, here: Sequence[BoundCommand], keys: Mapping[str, str], elsewhere: Sequence[BoundCommand] = ()
) -> BoundCommand | None:
    """Ask the user for a command. `keys` gives the name of each key to show, by command id."""
    available = [*here, *elsewhere]
    rows: dict[int, list[TextPart]] = {
        index: [_(command.label), (keys.get(command.id, ""), "accent"), (_(command.help), "dim")]
        for index, command in enumerate(bound.command for bound in available)
    }
    index = await Picker(title, rows).ask()
    return None if index is None else available[index]

"""The palette, in which the user finds a command by typing."""

from collections.abc import Mapping, Sequence

from sequelae.i18n import _
from sequelae.text import capitalised
from sequelae.tui.command_search import Candidate, search
from sequelae.tui.commands import BoundCommand
from sequelae.tui.widgets.pickers import Picker
from sequelae.tui.widgets.styled_text import TextPart


class Palette(Picker[int]):
    """A list of commands that puts the best matches of the typed text first. Its answer is a candidate's index."""

    # The help of the chosen command is repeated in full under the list, so it gives way to the names.
    NAME_WIDTH = 34
    DETAIL_WIDTH = 20

    def __init__(self, title: str, candidates: Sequence[Candidate], keys: Mapping[str, str]) -> None:
        super().__init__(title, {index: _cells(candidate, keys) for index, candidate in enumerate(candidates)})
        self.candidates = candidates

    def _narrow(self, cursor: int | None) -> None:
        found = search(self._filter.value, self.candidates)
        self._show_matches({index: self._all[index] for index in found})


def _cells(candidate: Candidate, keys: Mapping[str, str]) -> list[TextPart]:
    """Return a command's row: its label, then its key or the page that it goes to, then its help."""
    command = candidate.command
    way: TextPart = f"→ {candidate.page}" if candidate.page else (keys.get(command.id, ""), "accent")
    return [capitalised(_(command.label)), way, (_(command.help), "dim")]


async def pick_command(
    title: str, here: Sequence[BoundCommand], keys: Mapping[str, str], elsewhere: Sequence[BoundCommand] = ()
) -> BoundCommand | None:
    """Ask the user for a command.

    `keys` gives the name of each key to show, by command id. The group of a command in `elsewhere` is its page's name.
    """
    candidates = [Candidate(bound.command) for bound in here]
    candidates += [Candidate(bound.command, bound.group) for bound in elsewhere]
    index = await Palette(title, candidates, keys).ask()
    return None if index is None else [*here, *elsewhere][index]

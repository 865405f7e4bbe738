"""The base class of the pages of an open campaign."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from textual.widget import Widget

from sequelae.errors import Refused
from sequelae.i18n import N_
from sequelae.rules.parts import OptionalPart
from sequelae.tui.commands import Command, ListedCommand
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.boxes import Box

UNSTABLE_SIGN = N_("▲ marks a wound that is unstable.")
"""A sentence for the help of each page that shows wounds."""


class Page(Box):
    """The content of one tab. A subclass lays out its widgets, and fills them in `show`."""

    about: ClassVar[str]
    """A paragraph that describes the page in the help. It is a message to translate."""
    about_parts: ClassVar[Mapping[OptionalPart, str]] = {}
    """The sentences that the help adds to `about`, each only in a game that has that part."""
    commands: ClassVar[tuple[Command[Any], ...]] = ()
    """The page's own commands. A command may reuse a global key only if it has the same meaning as the global one."""
    shows_journal: ClassVar[bool] = False
    """Whether the page shows the result of the last action. If false, the result appears above the footer."""
    shows_one_character: ClassVar[bool] = False
    """Whether the page shows the selected character's whole sheet. A player has only their own characters' sheets."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller

    def show(self) -> None:
        """Draw the campaign as it is now, without moving a cursor. This is called after any change, by anyone."""
        raise NotImplementedError

    def own_command(self, command_id: str) -> ListedCommand:
        """Return one of the page's `commands`, for a hint to name."""
        return next(command for command in self.commands if command.id == command_id)

    def read_ahead(self) -> Iterator[object]:
        """Do the slow reading of a first `show` beforehand, and yield after each short step. Nothing is drawn.

        Keys are answered between the steps, so the campaign may change from one step to the next.
        """
        return iter(())

    def selection(self, browsed: int | None) -> int | None:
        """Return the id of the character that commands apply to. On most pages, it is the one last browsed."""
        return browsed

    def row_title(self) -> str:
        """Return the name of the selected character's wound, item or other row under the cursor, for the menu."""
        return ""

    def offers(self) -> Mapping[str, str] | None:
        """Return the commands that the footer should suggest now, in place of those with a `ROUTINE` rank.

        The menu also puts them before its other commands of the same kind.

        The keys are command ids, in order. A value replaces the command's label, unless it is empty. Return None to
        leave the footer in its usual order.
        """
        return None

    def refit(self) -> None:
        """Draw the page again after a resize, and show any refusal, since no command is running that could show it."""
        try:
            self.show()
        except Refused as refusal:
            self.controller.screen.say(str(refusal), "grave")

    def first_focus(self) -> Widget | None:
        """Return the widget that takes the focus when the page is shown."""
        return next((widget for widget in self.query("*") if widget.focusable and widget.display), None)

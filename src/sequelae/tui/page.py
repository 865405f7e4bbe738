"""One tab of an open campaign."""

from collections.abc import Mapping
from typing import Any, ClassVar

from textual.containers import Vertical
from textual.widget import Widget

from sequelae.errors import Refused
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller


class Page(Vertical):
    about: ClassVar[str]
    """A paragraph for the help, to translate."""
    commands: ClassVar[tuple[Command[Any], ...]] = ()
    """They run on the page. A key that works on every page is theirs only for the same meaning."""
    shows_journal: ClassVar[bool] = False
    """If not, what an action did is told above the footer."""
    shows_one_character: ClassVar[bool] = False
    """It shows the selected character's whole sheet, which a player has only of their own."""

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller

    def show(self) -> None:
        """Draw the campaign as it is now, moving no cursor. Called after any change, by anyone."""
        raise NotImplementedError

    def selection(self, browsed: int | None) -> int | None:
        """Whom it shows selected, and so whom commands are about. Most pages follow the character last browsed."""
        return browsed

    def offers(self) -> Mapping[str, str] | None:
        """The commands that the moment calls for, by id and in order, each with a label if not its own.

        In the footer they take the place of the `ROUTINE` ones. With None, each has its rank.
        """
        return None

    def refit(self) -> None:
        """`show` after a resize, where no command is running to report a file that cannot be read."""
        try:
            self.show()
        except Refused as refusal:
            self.controller.screen.say(str(refusal), "grave")

    def first_focus(self) -> Widget | None:
        return next((widget for widget in self.query("*") if widget.focusable and widget.display), None)

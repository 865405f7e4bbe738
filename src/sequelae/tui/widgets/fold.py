"""The section of a form that hides the controls which are seldom needed."""

from collections.abc import Sequence

from rich.text import Text
from textual.message import Message

from sequelae.i18n import _
from sequelae.tui.widgets.controls import Control, DrawnControl
from sequelae.tui.widgets.dialogs import MENU_KEY, key_name
from sequelae.tui.widgets.styled_text import fitted, text


class Fold(DrawnControl):
    """A collapsible section for controls that are seldom needed, which takes one line while it is closed.

    The hidden controls hold their values from the start, but are mounted only when the section opens.
    """

    class Opening(Message):
        pass

    def __init__(
        self, label: str, *groups: Sequence[Control], below: Sequence[Control] = (), is_open: bool = False
    ) -> None:
        """Each of the `groups` is a column. The controls in `below` come under them, and take the whole width."""
        super().__init__("", label, None)
        self.groups = groups
        self.below = below
        self.is_open = is_open
        self._summary = ""
        self.inside = [item for group in (*groups, below) for item in group]

    def sum_up(self, summary: str) -> None:
        """Show this summary of the hidden controls' values."""
        self._summary = summary
        self.refresh()

    def drawn(self, width: int) -> Text:
        if self.is_open:
            return fitted(self._summary, width)
        key = f" {key_name('right')} {_('Open')}"
        return text(fitted(self._summary, width - len(key)), (key, "dim"))

    def press(self, key: str, character: str | None) -> bool:
        if opens := key in ("space", "right") or character == MENU_KEY:
            self.post_message(self.Opening())
        return opens

"""The base class of the Table's framed text panels, and the panels for requests and for chat."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Self

from rich.style import Style
from rich.text import Text
from textual.geometry import Region, Size
from textual.strip import Strip

from sequelae.campaign import RequestView
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.flows.commands import command
from sequelae.tui.flows.talk import message_text
from sequelae.tui.widgets.dialogs import key_name
from sequelae.tui.widgets.labels import Panel
from sequelae.tui.widgets.styled_text import TextPart, first_lines, text, wrapped

FRAME = Size(4, 2)
"""The room that a panel's border and margins take."""


class TextPanel(Panel):
    """Lines of text in a frame. After any change, the page sets `room` to the space inside, then calls `show`."""

    _is_relabelling = False

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller = controller
        self.room = Size(0, 0)
        self._lines: Sequence[Text] = ()
        self._base_style = Style()
        """The panel's style at its last paint."""

    def render_lines(self, crop: Region) -> list[Strip]:
        self._base_style = self.rich_style  # Working this out for each line would be too slow.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        segments = self._lines[y].render(self.app.console) if y < len(self._lines) else ()
        return Strip(segments).adjust_cell_length(self.size.width, Style()).apply_style(self._base_style)

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """Repaint only the top and the bottom of the frame for a new title, where Textual would repaint it all."""
        if self._is_relabelling and self.size:
            left = -self.gutter.left
            width = self.outer_size.width
            regions = (Region(left, -1, width, 1), Region(left, self.size.height, width, 1))
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def lines_wanted(self) -> int:
        """Return how many lines the panel asks for. It may get fewer, and an extra panel is hidden if it asks for 0."""
        return 0

    def show(self) -> None:
        raise NotImplementedError

    def fill(self, title: TextPart, drawn: Sequence[Text], note: TextPart = "") -> None:
        """Set the title, the note and the lines, dropping the lines that do not fit."""
        self._is_relabelling = True
        self.label(title, note)
        self._is_relabelling = False
        self._show_lines(first_lines(drawn, *self.room))

    def _show_lines(self, drawn: Sequence[Text]) -> None:
        """Replace the lines, and repaint only those that change."""
        changed = [
            Region(0, y, max(old.cell_len, new.cell_len), 1)
            for y, (old, new) in enumerate(zip_longest(self._lines, drawn, fillvalue=Text()))
            if old != new
        ]
        self._lines = drawn
        if changed:
            self.refresh(*changed)


_TALK_LINES = 8
_TALK_LINES_ON_A_PHONE = 2


def _hint(command_id: str, words: str) -> Text:
    return text((key_name(command(command_id).key), "accent"), f" {words}")


class _WrappingPanel(TextPanel):
    """A panel that asks for as many lines as its wrapped text takes."""

    def content_lines(self) -> list[Text]:
        raise NotImplementedError

    def wrapped(self, *parts: TextPart) -> list[Text]:
        return [line for part in parts for line in wrapped(part, self.room.width)]

    def lines_wanted(self) -> int:
        return len(self.content_lines())


class RequestsPanel(_WrappingPanel):
    """The open requests, and the dice that are awaited."""

    def _open_requests(self) -> list[RequestView]:
        """Return the open requests, starting with the one that the accept key would answer."""
        gm = self.controller.views.viewer.gm
        found = (request for request in self.controller.queue if request.open)
        return sorted(
            found, key=lambda request: request.state != "waiting" if gm else not (request.roll and request.roll.mine)
        )

    def content_lines(self) -> list[Text]:
        gm = self.controller.views.viewer.gm
        parts = list[TextPart]()
        for request in self._open_requests():
            if request.roll:
                parts.append((f"… {request.status}", "accent" if request.roll.mine else "bad"))
            elif gm:
                parts.append(
                    text(
                        ("▸ ", "accent"), request.headline, (f" · {request.details}" if request.details else "", "dim")
                    )
                )
            else:
                parts.append(text(request.summary, (f" · {request.status}", "dim")))
        return self.wrapped(*parts)

    def show(self) -> None:
        first, *others = self._open_requests()
        count = f" ({len(others) + 1})" if others else ""
        gm = self.controller.views.viewer.gm
        is_choice = first.roll is not None and first.roll.is_choice
        if gm and first.state == "waiting":
            verb = _("carry on") if first.begun else _("accept")
            title = _("Waiting for you")
            note = text(_hint("accept", verb), " · ", _hint("requests", _("more")))
        elif gm:
            title = _("Awaited")
            note = _hint("accept", _("choose for them") if is_choice else _("roll for them"))
        elif first.roll and first.roll.mine:
            title = _("Waiting for you")
            note = _hint("accept", _("defend") if is_choice else _("roll"))
        else:
            title = _("Your requests") if first.player else _("Awaited")
            note = _hint("requests", _("more"))
        self.fill(title + count, self.content_lines(), note)


class TalkPanel(_WrappingPanel):
    """Shows the latest chat messages, with the names of those online as its title.

    While there are no messages, the names are shown inside the panel instead.
    """

    def _online(self) -> Text:
        names = ", ".join(self.controller.online)
        return text(("● ", "good"), _("Online: {names}").format(names=names)) if names else Text()

    def _latest(self, height: int) -> list[Text]:
        """Return the lines of the latest messages that fit in this height. The newest message is always included."""
        drawn: list[Text] = []
        for message in reversed(self.controller.messages):
            block = self.wrapped(message_text(message))
            if drawn and len(drawn) + len(block) > height:
                break
            drawn[:0] = block
        return drawn

    def content_lines(self) -> list[Text]:
        most = _TALK_LINES_ON_A_PHONE if self.room.width + FRAME.width >= self.app.size.width else _TALK_LINES
        return self._latest(most) or (self.wrapped(self._online()) if self.controller.online else [])

    def show(self) -> None:
        said = self._latest(self.room.height)
        title = self._online() if said and self.controller.online else _("Table talk")
        self.fill(title, said or self.content_lines(), _hint("talk", _("speak")))

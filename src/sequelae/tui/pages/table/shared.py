"""The panels of a shared table: requests and awaited dice, then talk and who is online."""

from rich.text import Text

from sequelae.campaign import RequestView
from sequelae.i18n import _
from sequelae.tui.flows import command
from sequelae.tui.flows.talk import message_text
from sequelae.tui.pages.table.panels import FRAME, TextPanel
from sequelae.tui.widgets.dialogs import key_name
from sequelae.tui.widgets.styled_text import TextPart, text, wrapped

_TALK_LINES, _TALK_LINES_ON_A_PHONE = 8, 2


def _hint(command_id: str, words: str) -> Text:
    return text((key_name(command(command_id).key), "accent"), f" {words}")


class _WrappingPanel(TextPanel):
    def drawn(self) -> list[Text]:
        raise NotImplementedError

    def wrapped(self, *parts: TextPart) -> list[Text]:
        return [line for part in parts for line in wrapped(part, self.room.width)]

    def lines_wanted(self) -> int:
        return len(self.drawn())


class RequestsPanel(_WrappingPanel):
    def _open(self) -> list[RequestView]:
        """What the key would answer comes first."""
        gm = self.controller.views.viewer.gm
        found = (request for request in self.controller.queue if request.open)
        return sorted(found, key=lambda one: one.state != "waiting" if gm else not (one.roll and one.roll.mine))

    def drawn(self) -> list[Text]:
        gm, parts = self.controller.views.viewer.gm, list[TextPart]()
        for request in self._open():
            if request.roll:
                parts.append((f"… {request.status}", "accent" if request.roll.mine else "bad"))
            elif gm:
                parts.append(
                    text(("▸ ", "accent"), request.headline, (f" · {request.details}" * bool(request.details), "dim"))
                )
            else:
                parts.append(text(request.summary, (f" · {request.status}", "dim")))
        return self.wrapped(*parts)

    def show(self) -> None:
        first, *others = self._open()
        count, gm = f" ({len(others) + 1})" * bool(others), self.controller.views.viewer.gm
        if gm and first.state == "waiting":
            verb = _("carry on") if first.begun else _("accept")
            title, note = _("Waiting for you"), text(_hint("accept", verb), " · ", _hint("requests", _("more")))
        elif gm:
            title, note = _("Awaited"), _hint("accept", _("roll for them"))
        elif first.roll and first.roll.mine:
            title, note = _("Waiting for you"), _hint("accept", _("roll"))
        else:
            title, note = _("Your requests") if first.player else _("Awaited"), _hint("requests", _("more"))
        self.fill(title + count, self.drawn(), note)


class TalkPanel(_WrappingPanel):
    """Who is online is its title or, until something is said, its text."""

    def _online(self) -> Text:
        names = ", ".join(self.controller.online)
        return text(("● ", "good"), _("Online: {names}").format(names=names)) if names else Text()

    def _latest(self, height: int) -> list[Text]:
        """Whole messages only, but for the last."""
        drawn: list[Text] = []
        for message in reversed(self.controller.messages):
            block = self.wrapped(message_text(message))
            if drawn and len(drawn) + len(block) > height:
                break
            drawn[:0] = block
        return drawn

    def drawn(self) -> list[Text]:
        most = _TALK_LINES_ON_A_PHONE if self.room.width + FRAME.width >= self.app.size.width else _TALK_LINES
        return self._latest(most) or (self.wrapped(self._online()) if self.controller.online else [])

    def show(self) -> None:
        said = self._latest(self.room.height)
        title = self._online() if said and self.controller.online else _("Table talk")
        self.fill(title, said or self.drawn(), _hint("talk", _("speak")))

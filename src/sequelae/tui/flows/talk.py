"""Speaking to the table, and whispering."""

from rich.text import Text
from textual.app import ComposeResult

from sequelae.campaign import Invitations, MessageView, Talk
from sequelae.i18n import _, labelled
from sequelae.text import fold
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.controls import ChoiceControl, TextControl
from sequelae.tui.widgets.dialogs import Scroller
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.ink import Words, lines, text

_HISTORY = 200
_AROUND_THE_HISTORY = 10


def message_text(message: MessageView) -> Text:
    whispered = message.whisper is not None
    heading = labelled(message.heading, "")
    return text((heading, "bad" if whispered else "accent"), (message.text, "aside" if whispered else "plain"))


class TalkForm(Form[bool]):
    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Table talk"), _("Say"))
        self._controller, self._talk, self._said = controller, Talk(controller.campaign), Words()
        self._history = Scroller(self._said)
        self._history.can_focus = False

    def body(self) -> ComposeResult:
        yield self._history
        yield from super().body()

    def _whisperer(self) -> str | None:
        """Who has whispered since the viewer last spoke: an answer must not reach the table by mistake."""
        last = next((one for one in reversed(self._controller.messages) if one.mine or one.whisper), None)
        if last is None or last.mine:
            return None
        return last.whisper if self._controller.views.viewer.gm else "gm"

    def controls(self) -> ComposeResult:
        campaign = self._controller.campaign
        guests = [guest.user for guest in Invitations(campaign).all() if not guest.gm] if campaign.viewer.gm else []
        listeners = {user: user for user in guests} if campaign.viewer.gm else {"gm": _("the GM")}
        reply = next((key for key in listeners if fold(key) == self._whisperer()), None)
        yield TextControl("text", _("Message"))
        yield ChoiceControl("to", _("Whisper to"), listeners, reply, none=_("nobody: all can read it"))

    def fit(self, reserved: int = 0) -> None:
        super().fit(reserved)
        self._history.styles.max_height = max(1, self.app.size.height - _AROUND_THE_HISTORY - reserved)

    def opened(self) -> None:
        super().opened()
        self._history.anchor()
        self.follow()

    def follow(self) -> None:
        messages = self._talk.messages(_HISTORY)
        self._said.show(lines(*map(message_text, messages)) if messages else (_("Nothing has been said yet."), "dim"))

    def press(self, key: str) -> bool:
        if key in ("pageup", "pagedown"):
            (self._history.scroll_page_up if key == "pageup" else self._history.scroll_page_down)(animate=False)
        return key in ("pageup", "pagedown") or super().press(key)

    async def submit(self) -> bool:
        if self["to"] and not self._controller.views.viewer.gm:
            self._talk.whisper_to_gm(self["text"])
        else:
            self._talk.say(self["text"], self["to"])
        self._controller.reload()
        return True


async def talk(controller: Controller) -> None:
    await TalkForm(controller).ask()

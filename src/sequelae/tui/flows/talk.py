"""Speaking to the table, and whispering."""

from collections.abc import Mapping

from rich.text import Text
from textual.app import ComposeResult

from sequelae.campaign import MessageView, Talk
from sequelae.errors import Refused
from sequelae.i18n import _, labelled
from sequelae.text import fold
from sequelae.tui.controller import Controller
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import ChoiceControl, TextControl
from sequelae.tui.widgets.dialogs import Choice, Scroller, confirm
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.pickers import Picker
from sequelae.tui.widgets.styled_text import TextPart, lines, text

_HISTORY = 200
_AROUND_THE_HISTORY = 13
_DELETE_KEY = "ctrl+z"


def message_text(message: MessageView) -> Text:
    whispered = message.whisper is not None
    heading = labelled(message.heading, "")
    return text((heading, "bad" if whispered else "accent"), (message.text, "aside" if whispered else "plain"))


class TalkForm(Form[bool]):
    """Shows what has been said, and sends a message or a whisper."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(_("Table talk"), _("Say"))
        self._controller = controller
        self._talk = Talk(controller.campaign)
        self._said = TextLabel()
        self._names: dict[str, str] = {}
        self._history = Scroller(self._said)
        self._history.can_focus = False

    def body(self) -> ComposeResult:
        yield self._history
        yield from super().body()

    def controls(self) -> ComposeResult:
        current = self._talk.current_whisper()
        self._names = self._talk.listeners()
        if current:
            # A guest who has been revoked stays chosen: the line is then refused, rather than sent to everyone.
            self._names.setdefault(current, current)
        yield TextControl("text", _("Message"))
        yield ChoiceControl("to", _("Whisper to"), self._names, current, none=_("nobody: all can read it"))

    def preview(self) -> TextPart:
        listener = self.get_choice("to")
        if listener is None:
            return _("Everyone at the table will read this."), "accent"
        campaign = self._controller.campaign
        if campaign.viewer.gm or listener == fold(campaign.author):
            form = _("Whisper: only {name} will read this.")
        else:
            form = _("Whisper: only {name} and the GM will read this.")
        return f" {form.format(name=self._names[listener])} ", "alarm"

    def buttons(self) -> Mapping[str, str]:
        return {**super().buttons(), _DELETE_KEY: _("Delete a line")}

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
        elif key == _DELETE_KEY:
            current_app().key_queue.start(self._delete_a_line)
        else:
            return super().press(key)
        return True

    async def _delete_a_line(self) -> None:
        found = {line.id: line for line in reversed(self._talk.messages(_HISTORY)) if self._talk.may_delete(line)}
        if not found:
            self.show_error(_("There is no line that you can delete."))
            return
        number = await Picker(_("Delete a line"), {key: [message_text(line)] for key, line in found.items()}).ask()
        if number is None:
            return
        question = lines(message_text(found[number]), "", (_("It goes from every screen, for good."), "dim"))
        if await confirm(_("Delete a line"), question, _("Delete the line"), _("Keep it")):
            try:
                _delete(self._controller, number)
            except Refused as refusal:
                self.show_error(str(refusal))
            self.follow()

    async def submit(self) -> bool:
        message = self._talk.say(self.get_text("text"), self.get_choice("to"))
        self._controller.lines_just_said.add(message.id)
        self._controller.reload()
        return True


def _delete(controller: Controller, number: int) -> None:
    Talk(controller.campaign).delete(number)
    controller.reload()
    controller.screen.say(_("The line is deleted."))


async def talk(controller: Controller) -> None:
    await TalkForm(controller).ask()


async def undo_is_meant(controller: Controller) -> bool:
    """Return whether to undo the last action.

    If the GM has just sent a message, ask first, because they may be trying to delete that message.
    """
    recent = Talk(controller.campaign).messages(_HISTORY) if controller.lines_just_said else []
    line = next((message for message in reversed(recent) if message.id in controller.lines_just_said), None)
    if line is None:
        return True
    question: list[TextPart] = [(_("You have just said:"), "dim"), message_text(line)]
    keys = {"d": _("Delete the line")}
    if step := controller.views.next_undo():
        question += ["", (_("The last action is:"), "dim"), step.summary]
        keys["a"] = _("Undo that action")
    choice = await Choice(_("Take back what?"), lines(*question), keys | {"escape": _("Cancel")}).ask()
    if choice == "d":
        _delete(controller, line.id)
    elif choice == "a":
        controller.lines_just_said.clear()
    return choice == "a"

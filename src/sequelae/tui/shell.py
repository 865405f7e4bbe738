"""What every full screen has: commands on keys, a line for messages, a footer, help and the palette."""

import inspect
from collections.abc import Mapping
from functools import cache, partial
from textwrap import wrap
from typing import Any, ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widget import Widget

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.tui.commands import Command, Offer, offers
from sequelae.tui.kit.dialogs import Dialog, Picker, key_name, key_of, tell
from sequelae.tui.kit.host import focus_without_repaint, host
from sequelae.tui.kit.ink import Ink, Part, Words, fitted, lines, text

WIDE = 110
_KEY_WIDTH, _HELP_WIDTH = 7, 66
_ALIASES = {"ctrl+p": "palette", "ctrl+q": "quit", "ctrl+c": "quit", "f1": "help"}
_RESERVED = ("up", "down", "pageup", "pagedown", "home", "end", "tab", "shift+tab", *_ALIASES)


@cache
def _link_to(command_id: str) -> Style:
    return Style(meta={"command": command_id})


def clickable(command: Command[Any], *parts: Part) -> Text:
    label = text(*parts)
    label.stylize(_link_to(command.id))
    return label


class Bar(Widget):
    """Most actions leave it as it is, so it is drawn again only when what it shows has changed."""

    _shown: object = None

    def facts(self) -> object:
        raise NotImplementedError

    def update(self) -> None:
        settings = host().settings
        if (facts := (self.facts(), settings.dark, dict(settings.keys))) != self._shown:
            self._shown = facts
            self.refresh()


class Footer(Bar):
    """As many keys as fit, help always among them."""

    def facts(self) -> list[Command[Any]]:
        assert isinstance(self.screen, Shell)
        return [offer.command for offer in self.screen.offers() if offer.command.footer and offer.command.key]

    def render(self) -> Text:
        *others, last = (
            clickable(command, " ", (key_name(command.key), "accent"), f" {_(command.label)} ")
            for command in sorted(self.facts(), key=lambda command: command.footer)
        )
        line = Text()
        for hint in others:
            if line.cell_len + hint.cell_len + last.cell_len <= self.size.width:
                line += hint
        return fitted(line, self.size.width - last.cell_len) + last


class KeyCatcher(Dialog[str]):
    WIDTH = 60

    def body(self) -> ComposeResult:
        yield Words(_("Press the new key."))

    def buttons(self) -> Mapping[str, str]:
        return {"backspace": _("Default key"), "escape": _("Cancel")}

    def press(self, key: str) -> bool:
        self.finish(None if key == "escape" else key)
        return True


class Shell(Screen[None]):
    HORIZONTAL_BREAKPOINTS: ClassVar = [(0, "-narrow"), (WIDE, "-wide")]  # type: ignore[misc]
    AUTO_FOCUS = ""
    focused = focus_without_repaint()

    def __init__(self) -> None:
        # Textual sets this class after the first paint, which would make the screen jump.
        super().__init__(classes="-wide" if host().size.width >= WIDE else "-narrow")
        self._message = Words(id="message")
        self.footer = Footer()
        self.message = ""

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def about(self) -> tuple[str, str]:
        """The name of what is on screen, and a paragraph on it, for the help."""
        raise NotImplementedError

    def redraw(self) -> None:
        raise NotImplementedError

    def offers(self) -> list[Offer]:
        return offers(SHELL_COMMANDS, self, _("Everywhere"))

    def own_commands(self) -> list[Command[Any]]:
        """This screen's commands that the user has a right to, on offer or not."""
        return []

    def rivals(self, command: Command[Any]) -> list[Command[Any]]:
        """The commands that can be on offer together with that one."""
        return [offer.command for offer in self.offers()]

    def compose(self) -> ComposeResult:
        yield from self.content()
        yield self._message
        yield self.footer

    def say(self, message: str, ink: Ink = "plain") -> None:
        """Show a line above the footer, until the next command."""
        if message or self.message:
            self.message = message
            self._message.show((f"✗ {message}" if ink == "grave" else message, ink))
            self._message.display = bool(message)

    def on_key(self, event: events.Key) -> None:
        if host().pace.busy or not self.is_active:
            return  # A click in the same burst got there first.
        key = key_of(event)
        for offer in self.offers():
            if offer.command.key == key or offer.command.id == _ALIASES.get(key):
                event.stop()
                event.prevent_default()
                host().pace.start(partial(self._run, offer))
                return
        if event.is_printable and (idle := next((c for c in self.own_commands() if c.key == key), None)):
            self.say(_("“{command}” does not apply here.").format(command=_(idle.label)), "dim")

    def on_click(self, event: events.Click) -> None:
        self.invoke(event.style.meta.get("command", ""))

    def invoke(self, command_id: str) -> None:
        """Run a command for the mouse."""
        offer = next((offer for offer in self.offers() if offer.command.id == command_id), None)
        if offer and not host().pace.busy:
            host().pace.start(partial(self._run, offer))

    async def _run(self, offer: Offer) -> None:
        self.say("")
        try:
            if inspect.isawaitable(result := offer.command.run(offer.subject)):
                await result
        except Refused as refusal:
            self.say(str(refusal), "grave")

    async def _pick_command(self, title: str) -> Offer | None:
        available = self.offers()
        rows: dict[int, list[Part]] = {
            index: [_(offer.command.label), (key_name(offer.command.key), "accent"), (_(offer.command.help), "dim")]
            for index, offer in enumerate(available)
        }
        index = await Picker(title, rows).ask()
        return None if index is None else available[index]

    async def open_palette(self) -> None:
        if offer := await self._pick_command(_("Commands")):
            await self._run(offer)

    async def open_help(self) -> None:
        title, paragraph = self.about()
        drawn: list[Part] = [paragraph]
        group = None
        for offer in self.offers():
            if offer.group != group:
                drawn += ["", (offer.group, "strong")]
            group, command = offer.group, offer.command
            words = "\n".join(wrap(_(command.help), _HELP_WIDTH)).replace("\n", "\n" + " " * _KEY_WIDTH)
            key: Part = (key_name(command.key), "accent") if command.key else (_PALETTE.key, "dim")
            drawn.append(text(fitted(key, _KEY_WIDTH), words))
        drawn += ["", (_("In a form"), "strong"), _(FORM_HELP)]
        await tell(_("Help: {page}").format(page=title), lines(*drawn))

    async def change_key(self) -> None:
        offer = await self._pick_command(_("Change a key"))
        key = offer and await KeyCatcher(_(offer.command.label)).ask()
        if not offer or not key:
            return
        command, settings = offer.command, host().settings
        key = command.default_key if key == "backspace" else key
        if key in _RESERVED:
            raise Refused(_("{key} moves around the screen, or has a fixed use.").format(key=key_name(key)))
        if taken := next(
            (other for other in self.rivals(command) if key and other.key == key and other != command), None
        ):
            raise Refused(
                _("{key} is already the key of “{command}”.").format(key=key_name(key), command=_(taken.label))
            )
        settings.keys[command.id] = key
        settings.save()
        self.redraw()
        self.say(_("“{command}” is now on {key}.").format(command=_(command.label), key=key_name(key) or "-"))

    def switch_theme(self) -> None:
        app = host()
        app.settings.dark = not app.settings.dark
        app.settings.save()
        app.apply_theme()
        self.redraw()


FORM_HELP = N_(
    "Enter confirms and Esc leaves. Tab, ↑ and ↓ go from field to field. In a list (▾), ← and → step, letters jump "
    "and Space opens it. Space ticks a box. In notes, Enter is a new line and ^s confirms."
)

SHELL_COMMANDS: tuple[Command[Shell], ...] = (
    Command("help", "?", N_("Help"), N_("Show the keys of this screen"), Shell.open_help, footer=99, who="player"),
    Command(
        "palette",
        ":",
        N_("Commands"),
        N_("Find any command by its name (also ^p)"),
        Shell.open_palette,
        footer=60,
        who="player",
    ),
    Command(
        "theme", "T", N_("Theme"), N_("Switch between the dark and the light theme"), Shell.switch_theme, who="player"
    ),
    Command("keys", "K", N_("Change a key"), N_("Put a command on another key"), Shell.change_key, who="player"),
    Command(
        "quit",
        "q",
        N_("Quit"),
        N_("Quit; everything is already saved"),
        lambda shell: host().exit(),
        footer=70,
        who="player",
    ),
)
_PALETTE = next(command for command in SHELL_COMMANDS if command.id == "palette")

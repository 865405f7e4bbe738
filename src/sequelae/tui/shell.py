"""What every full screen has: commands on keys, a line for messages, a footer, the menu, the help and the palette."""

import inspect
from collections.abc import Iterable, Mapping
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.tui.bars import Footer, Hint
from sequelae.tui.commands import (
    MENU_ID,
    PALETTE_ID,
    PALETTE_KEY,
    ROUTINE,
    BoundCommand,
    Command,
    ListedCommand,
    bound_commands,
)
from sequelae.tui.help import HelpDialog, topics
from sequelae.tui.menu import Menu, menu_entries
from sequelae.tui.palette import pick_command
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import MENU_KEY, Dialog, key_name, key_of
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.theme import StyleName

WIDE = 110
_FIXED_KEYS = {"ctrl+p": "palette", "ctrl+q": "quit", "ctrl+c": "quit", "f1": "help"}
_MOVEMENT_KEYS = ("up", "down", "pageup", "pagedown", "home", "end", "tab", "shift+tab")


def _key_shown(command: ListedCommand, keyed: Mapping[str, BoundCommand]) -> str:
    """Return the name of the command's key, or nothing if it has none or another command has taken it."""
    return key_name(command.key) if command.key and keyed[command.key].command == command else ""


def _by_key(available: Iterable[BoundCommand]) -> dict[str, BoundCommand]:
    """Return the command that each key runs.

    If commands share a key, one that the user assigned wins over a default. After that, the page's command wins.
    """
    chosen = current_app().settings.keys
    keyed = dict[str, BoundCommand]()
    for bound in sorted(available, key=lambda bound: bound.command.id not in chosen):
        if key := bound.command.key:
            keyed.setdefault(key, bound)
    return keyed


class KeyCatcher(Dialog[str]):
    """Asks the user to press a key, and returns it."""

    WIDTH = 60

    def body(self) -> ComposeResult:
        yield TextLabel(_("Press the new key."))

    def buttons(self) -> Mapping[str, str]:
        return {"backspace": _("Default key"), "escape": _("Cancel")}

    def press(self, key: str) -> bool:
        if key == "tab":
            return False  # Tab cannot be given to a command, so it leads to the buttons.
        self.finish(None if key == "escape" else key)
        return True


class Shell(Screen[None]):
    """The base class of full screens. A subclass implements `content`, `about` and `redraw`."""

    HORIZONTAL_BREAKPOINTS: ClassVar = [(0, "-narrow"), (WIDE, "-wide")]  # type: ignore[misc]
    AUTO_FOCUS = ""
    BLANK = True

    def __init__(self) -> None:
        # Textual sets this class after the first paint, which would make the screen jump.
        super().__init__(classes="-wide" if current_app().size.width >= WIDE else "-narrow")
        self._message = TextLabel(id="message")
        self.footer = Footer(self._footer_hints)
        self.message = ""

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def about(self) -> tuple[str, str]:
        """Return the name of what is on screen and a paragraph that describes it, for the help."""
        raise NotImplementedError

    def abbreviations(self) -> Mapping[str, str]:
        """Return the meaning of each abbreviation that the open game uses, for the help."""
        return {}

    def redraw(self) -> None:
        raise NotImplementedError

    def bound_commands(self) -> list[BoundCommand]:
        """Return the commands that can be run now."""
        return bound_commands(SHELL_COMMANDS, self, _("The app"))

    def offers(self) -> Mapping[str, str] | None:
        """Return the commands that the footer should suggest now, as `Page.offers` does."""
        return None

    def by_key(self) -> dict[str, BoundCommand]:
        return _by_key(self.bound_commands())

    def _footer_hints(self) -> list[Hint]:
        """Return the commands that the footer should show, in order."""
        available = {bound.command.id: bound for bound in self.bound_commands()}
        keys = {bound.command.id: key_name(key) for key, bound in _by_key(available.values()).items()}
        offers = self.offers()
        ranked = [bound for bound in available.values() if bound.command.footer and bound.command.id in keys]
        ranked.sort(key=lambda bound: bound.command.footer)
        labels = offers or {}
        if offers is not None:
            first = [
                bound for bound in ranked if bound.command.footer < ROUTINE.start and bound.command.id not in offers
            ]
            last = [bound for bound in ranked if bound.command.footer >= ROUTINE.stop]
            ranked = [*first, *(available[name] for name in offers if name in available), *last]
        hints = []
        for bound in ranked:
            command = bound.command
            is_for_another = command.id in labels and command.finds_target
            has_lost_its_key = bool(command.key) and command.id not in keys
            if not has_lost_its_key and self.is_relevant(bound) and (is_for_another or bound.suits()):
                hints.append(Hint(command, keys.get(command.id, ""), labels.get(command.id) or _(command.label)))
        return hints + [Hint(command, keys.get(command.id, ""), _(command.label)) for command in _ALWAYS_SHOWN]

    def is_relevant(self, bound: BoundCommand) -> bool:
        """Return whether the screen shows what the command acts on, so that the menu and the footer may offer it."""
        return True

    def menu_title(self) -> str:
        """Return the name of the selection."""
        return self.about()[0]

    def menu_commands(self) -> list[BoundCommand]:
        """Return the commands that the menu lists if they suit the selection. Moving the selection is not one."""
        return [
            bound
            for bound in self.bound_commands()
            if self.is_relevant(bound)
            and bound.command not in SHELL_COMMANDS
            and bound.command.default_key not in ("left", "right")
        ]

    def own_commands(self) -> list[ListedCommand]:
        """Return all of this screen's commands, including those that do not apply now."""
        return []

    def competing_commands(self, command: ListedCommand) -> list[ListedCommand]:
        """Return the commands that can be available at the same time as this command, and so cannot share its key."""
        return [bound.command for bound in self.bound_commands()]

    def compose(self) -> ComposeResult:
        yield from self.content()
        yield self._message
        yield self.footer

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Spare a screen that is shown for the first time from having the styles of all its widgets applied again."""
        if not self.outer_size:
            event.refresh_styles = False

    def say(self, message: str, style_name: StyleName = "plain") -> None:
        """Show a line above the footer, until the next command."""
        if message or self.message:
            self.message = message
            self._message.show((f"✗ {message}" if style_name == "grave" else message, style_name))
            self._message.set_class(style_name == "grave", "-grave").display = bool(message)

    def on_key(self, event: events.Key) -> None:
        if current_app().key_queue.busy or not self.is_active:
            return  # A click in the same burst got there first.
        if (key := key_of(event)) in _MOVEMENT_KEYS:
            return
        if bound := self._find(_FIXED_KEYS[key]) if key in _FIXED_KEYS else self.by_key().get(key):
            event.stop()
            event.prevent_default()
            current_app().key_queue.start(partial(self._run, bound))
        elif event.is_printable and (idle := self._idle_command(key)):
            whose = _("“{command}” is for the GM.") if idle.who == "gm" else _("“{command}” is for the host.")
            why = _("“{command}” does not apply here.") if current_app().may(idle.who) else whose
            self.say(why.format(command=_(idle.label)), "dim")

    def _idle_command(self, key: str) -> ListedCommand | None:
        """Return the command of this game that has the key, although it cannot be run now."""
        return next((command for command in self.own_commands() if command.key == key and command.is_in_game), None)

    def on_click(self, event: events.Click) -> None:
        self.invoke(event.style.meta.get("command", ""))

    def on_rows_menu_wanted(self) -> None:
        self.invoke(MENU_ID)

    def on_rows_highlighted(self) -> None:
        self.call_after_refresh(self.footer.update)  # The cursor is drawn first.

    def on_descendant_focus(self) -> None:
        self.footer.update()

    def _find(self, command_id: str) -> BoundCommand | None:
        return next((bound for bound in self.bound_commands() if bound.command.id == command_id), None)

    def invoke(self, command_id: str) -> None:
        """Start a command because of a click. Do nothing if another command is running."""
        if (bound := self._find(command_id)) and not current_app().key_queue.busy:
            current_app().key_queue.start(partial(self._run, bound))

    async def perform(self, command_id: str) -> None:
        """Run a command from within another."""
        if bound := self._find(command_id):
            await self._run(bound)

    async def _run(self, bound: BoundCommand) -> None:
        self.say("")
        try:
            if inspect.isawaitable(result := bound.run()):
                await result
        except Refused as refusal:
            self.say(str(refusal), "grave")

    def commands_elsewhere(self) -> list[BoundCommand]:
        """Return the commands that only the palette offers, because they first go to another page."""
        return []

    def _keys_shown(self) -> dict[str, str]:
        """Return the name of the key that runs each command now, by command id."""
        return {bound.command.id: key_name(key) for key, bound in self.by_key().items()}

    async def open_menu(self) -> None:
        keyed = self.by_key()
        entries = menu_entries(self.menu_commands(), self.offers() or {}, keyed)
        if not entries:
            raise Refused(_("There is nothing to do here."))
        if bound := await Menu(self.menu_title(), entries, keyed.get("enter")).ask():
            await self._run(bound)

    async def open_palette(self) -> None:
        elsewhere = self.commands_elsewhere()
        if bound := await pick_command(_("Commands"), self.bound_commands(), self._keys_shown(), elsewhere):
            await self._run(bound)

    async def open_help(self) -> None:
        keyed = self.by_key()
        keys = [(bound, _key_shown(bound.command, keyed)) for bound in self.bound_commands()]
        await HelpDialog(topics(self.about(), keys, key_name(_PALETTE.key), self.abbreviations())).ask()

    async def change_key(self) -> None:
        """Ask for a command and a key, and put the command on that key unless it is taken."""
        bound = await pick_command(_("Change a key"), self.bound_commands(), self._keys_shown())
        key = bound and await KeyCatcher(_(bound.command.label)).ask()
        if not bound or not key:
            return
        command = bound.command
        settings = current_app().settings
        key = command.default_key if key == "backspace" else key
        if key in _MOVEMENT_KEYS or key in _FIXED_KEYS:
            raise Refused(_("{key} moves around the screen, or has a fixed use.").format(key=key_name(key)))
        others = (other for other in self.competing_commands(command) if key and other.key == key and other != command)
        # Two defaults share a key only if it means the same in both.
        if taken := next((other for other in others if not key == command.default_key == other.default_key), None):
            raise Refused(
                _("{key} is already the key of “{command}”.").format(key=key_name(key), command=_(taken.label))
            )
        settings.keys[command.id] = key
        if key == command.default_key:
            del settings.keys[command.id]
        settings.save()
        self.redraw()
        self.say(_("“{command}” is now on {key}.").format(command=_(command.label), key=key_name(key) or "-"))

    def switch_theme(self) -> None:
        app = current_app()
        app.settings.dark = not app.settings.dark
        app.settings.save()
        app.apply_theme()
        self.redraw()


SHELL_COMMANDS: tuple[Command[Shell], ...] = (
    Command(
        MENU_ID,
        MENU_KEY,
        N_("Menu"),
        N_("List what can be done with the selection"),
        Shell.open_menu,
        who="player",
        words=N_("context menu, what can I do, actions"),
    ),
    Command(
        "help",
        "?",
        N_("Help"),
        N_("Show the keys of this screen"),
        Shell.open_help,
        who="player",
        words=N_("shortcuts, manual, how to"),
    ),
    Command(
        PALETTE_ID,
        PALETTE_KEY,
        N_("Commands"),
        N_("Find any command by its name (also ^p)"),
        Shell.open_palette,
        footer=60,
        who="player",
    ),
    Command(
        "theme",
        "",
        N_("Theme"),
        N_("Switch between the dark and the light theme"),
        Shell.switch_theme,
        who="player",
        words=N_("dark mode, light mode, colours, colors"),
    ),
    Command(
        "keys",
        "",
        N_("Change a key"),
        N_("Put a command on another key"),
        Shell.change_key,
        who="player",
        words=N_("remap, rebind, keyboard, shortcut"),
    ),
    Command(
        "quit",
        "q",
        N_("Quit"),
        N_("Quit; everything is already saved"),
        lambda shell: current_app().exit(),
        footer=70,
        who="player",
        words=N_("exit, leave, close, log out"),
    ),
)
_ALWAYS_SHOWN = tuple(command for command in SHELL_COMMANDS if command.id in (MENU_ID, "help"))
_PALETTE = next(command for command in SHELL_COMMANDS if command.id == "palette")

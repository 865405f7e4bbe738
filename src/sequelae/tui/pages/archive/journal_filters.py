"""The search box and the filters."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from sequelae.campaign import GROUPS, SESSION, Filter
from sequelae.i18n import _
from sequelae.rules.game import Game
from sequelae.rules.game_fields import (
    damage_type_field,
    location_field,
)
from sequelae.rules.wording.phrases import joined
from sequelae.tui.widgets.controls import ChoiceControl, TextControl
from sequelae.tui.widgets.dialogs import line_input
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.labels import TextLabel
from sequelae.value import replace


class SearchBar(Horizontal):
    """The box in which a search is typed. While it has the focus, no key runs a command."""

    DEFAULT_CSS = """
    SearchBar { height: 1; display: none; background: $secondary; }
    SearchBar TextLabel { width: auto; padding: 0 1; }
    SearchBar Input, SearchBar Input:focus { width: 1fr; background: $secondary; background-tint: transparent; }
    SearchBar Input > .input--placeholder { color: $dim; }
    """
    SCOPED_CSS = False

    def __init__(self, leave: Callable[[str], None]) -> None:
        """`leave` is called with the key that ended the typing."""
        super().__init__()
        self._leave = leave
        self.box = line_input(hint=_("the start of any words, in English or in French"))

    def compose(self) -> ComposeResult:
        yield TextLabel(("/", "accent"))
        yield self.box

    def on_key(self, event: events.Key) -> None:
        if event.key in ("enter", "escape", "up", "down", "pageup", "pagedown", "tab"):
            event.stop()
            event.prevent_default()
            self._leave(event.key)


def _period_text(only: Filter) -> str:
    if only.session is None:
        return {None: "", True: _("downtime"), False: _("game sessions")}[only.downtime]
    if not only.session:
        return _("Before the first game session")
    forms = {
        None: _("game session {number} and its downtime"),
        True: _("downtime after game session {number}"),
        False: _("game session {number}"),
    }
    return forms[only.downtime].format(number=only.session)


def filter_text(game: Game, only: Filter, name: str) -> str:
    """Return a filter in words. `name` is the name of the character that it selects, if any."""
    return joined(
        _("“{text}”").format(text=only.search) if only.search else "",
        name,
        game.anatomy.label(only.location) if only.location else "",
        game.harm.type_label(only.type) if only.type else "",
        _(GROUPS[only.kind]) if only.kind else "",
        _period_text(only),
    )


class FilterForm(Form[Filter]):
    WIDTH = 64

    def __init__(self, game: Game, only: Filter) -> None:
        super().__init__(_("Filter the journal"), _("Filter"))
        self._game = game
        self._only = only

    def controls(self) -> ComposeResult:
        only = self._only
        for key, label, choices, chosen in (
            ("kind", _("Kind"), GROUPS, only.kind),
            ("location", _("Location"), location_field(self._game, None).choices, only.location),
            ("type", _("Type"), damage_type_field(self._game).choices, only.type),
        ):
            labels = {choice: _(words) for choice, words in choices.items()}
            choice = ChoiceControl(key, label, labels, chosen, none=_("any"))
            choice.display = len(choices) > 1
            yield choice
        yield TextControl("session", _("Session"), only.session, _("any, or its number"))
        periods = {False: _("game sessions"), True: _("downtime")}
        yield ChoiceControl("downtime", _("During"), periods, only.downtime, none=_("game sessions and downtime"))

    def edits(self) -> dict[str, object]:
        """Report no edits, so that Esc closes the form without asking for confirmation."""
        return {}

    async def submit(self) -> Filter:
        return replace(
            self._only,
            kind=self.get_choice("kind"),
            location=self.get_choice("location"),
            type=self.get_choice("type"),
            session=SESSION.parse(self.get_text("session")),
            downtime=None if self["downtime"] is None else self.get_flag("downtime"),
        )

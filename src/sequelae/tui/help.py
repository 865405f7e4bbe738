"""The help, which lists the keys by task and explains each sign and abbreviation."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll

from sequelae.i18n import N_, _
from sequelae.rules.game import Game
from sequelae.tui.commands import BoundCommand
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import Dialog
from sequelae.tui.widgets.labels import TextLabel
from sequelae.tui.widgets.rows import MARGINS, Column, Rows
from sequelae.tui.widgets.styled_text import TextPart, fitted, lines, text, wrapped
from sequelae.tui.widgets.theme import StyleName
from sequelae.value import Value

_WIDEST = 120
_TALLEST = 26
_SIDE_BY_SIDE = 76
_AROUND_THE_TEXT = 6
_FRAME_LINES = 3
_ROOM_FOR_LABELS = 80

TASKS = {
    N_("Fighting"): ("attack hit turn round condition give-points take-points reveal reveal-all dice"),
    N_("Aid and time"): "aid stop-aid care wake wait next downtime",
    N_("Characters"): "add add-foe bestiary encounters",
    N_("Mistakes"): "undo redo reroll void correct",
    N_("The story"): "session note diary unsent recap handout",
    N_("Players"): "week guests accept requests ask switches talk add_key",
    N_("Files"): "import template export site send backup",
}
"""The ids of the commands that each task's topic lists. Any other command is listed under its own group."""

MAIN_KEYS = (
    (N_("Arrows"), "", N_("Move the cursor")),
    (N_("Enter"), "", N_("Open what is under the cursor, or confirm")),
    (N_("Esc"), "", N_("Go back, or cancel")),
    (N_("Tab"), "", N_("Go to the next panel or field")),
    (".", "menu", N_("What can I do with this? A right click asks too")),
    (":", "palette", N_("Find any command by its name")),
    ("?", "help", N_("Open this help")),
    ("a", "attack", N_("Attack, with a roll to hit")),
    ("h", "hit", N_("Deal a hit that has landed")),
    ("f", "healing.treat aid", N_("Give the treatment that is needed")),
    ("n", "turn", N_("Go to the next turn")),
    ("w", "wait", N_("Let time pass")),
    ("u", "undo", N_("Undo the last action")),
    ("=", "table.arithmetic healing.arithmetic rules.origins", N_("Show the dice and the sums")),
    ("q", "quit", N_("Quit; everything is already saved")),
)
"""The fifteen keys that a newcomer needs: the default key, the ids of its commands if it has any, and its meaning."""

_SIGNS: tuple[tuple[str, StyleName, str], ...] = (
    ("▸", "accent", N_("The cursor: commands are about this row")),
    ("▶ ✓", "accent", N_("Acts now; has acted, or has healed")),
    ("▆▆▆▁", "good", N_("Points left, out of the most that they can have")),
    ("■■□□", "plain", N_("The boxes of a track, some of them ticked")),
    ("▲", "grave", N_("An unstable wound, which can worsen")),
    ("●", "bad", N_("A wound that is healing")),
    ("!", "bad", N_("Harm that goes on, such as fire")),
    ("▲ ! +", "plain", N_("In the journal: grave news, bad news and good news")),
    ("+", "good", N_("On the Table, a line that unfolds")),
    ("(+2)", "bad", N_("Two more wounds than the one that is named")),
    ("#1", "plain", N_("The number of a wound on its sheet, or of an action")),
    ("‡", "accent", N_("A sequela: what a healed wound leaves, such as a scar or a limp")),
    ("╳", "grave", N_("A lost limb")),
    ("■ □", "accent", N_("A prosthesis; a broken one")),
    ("◆", "bad", N_("Under Healing, a condition; in the Archive, what players are not told")),
    ("█▓░", "bad", N_("In a lifeline, a wound as it heals")),
    ("†", "grave", N_("A death")),
    ("↶", "dim", N_("An action that was undone or struck out")),
    ("*", "plain", N_("What the app has filled in or proposed for you")),
    ("[x]", "plain", N_("Ticked, switched on, or worn")),
    ("▾ ›", "dim", N_("A list, or a table, that opens")),
)
_ABBREVIATIONS = {
    N_("GM"): N_("Game master"),
    N_("PC"): N_("Player character"),
    N_("NPC"): N_("Non-player character, whom the GM plays"),
    N_("Init."): N_("Initiative: the highest acts first"),
    N_("KO"): N_("Unconscious"),
    "2d6": N_("Two dice of six faces, added up"),
    N_("s min h d"): N_("Seconds, minutes, hours and days, in the game's world"),
    N_("3r 3w"): N_("In a duration that you type, three rounds and three weeks"),
    "^s": N_("Hold Ctrl and press s"),
}
_NEEDS: dict[str, Callable[[Game], object]] = {
    "▶ ✓": lambda game: game.turns,
    "▆▆▆▁": lambda game: game.sheet.has_points,
    "■■□□": lambda game: game.sheet.track_labels,
    "▲": lambda game: game.aid,
    "!": lambda game: game.exposures,
    "╳": lambda game: game.anatomy,
    "■ □": lambda game: game.anatomy,
    "Init.": lambda game: game.turns,
    "3r 3w": lambda game: game.turns,
}
"""What a game must have in order to use a sign or an abbreviation."""
_IN_A_FORM = {
    N_("Enter"): N_("Confirm; in notes it is a new line, and ^s confirms"),
    N_("Esc"): N_("Leave the form"),
    "Tab ↑ ↓": N_("Go from field to field"),
    "← →": N_("Step through a list (▾); a letter jumps in it"),
    N_("Space"): N_("Open a list, tick a box, or unfold more fields"),
}


class Line(Value):
    """A key, a sign or an abbreviation, with its meaning."""

    term: TextPart
    meaning: str
    label: str = ""
    """The command's name, if the line describes a command."""
    keyless: bool = False
    """Whether the command has no key, and so is chosen by its name."""


class Topic(Value):
    """One page of the help."""

    title: str
    entries: Sequence[Line]
    paragraph: str = ""

    def drawn(self, width: int) -> Iterator[Text]:
        """Yield the topic's lines, laid out for this width."""
        if self.paragraph:
            yield from (*wrapped(self.paragraph, width), Text())
        terms = max((text(line.term).cell_len for line in self.entries), default=0) + 2
        labels = max((len(line.label) for line in self.entries), default=0) if width >= _ROOM_FOR_LABELS else 0
        for line in self.entries:
            start = fitted(line.term, terms) + (fitted((line.label, "strong"), labels + 2) if labels else "")
            name = f"{line.label} · " if line.keyless and not labels else ""  # The palette finds it by that.
            first, *rest = wrapped(text((name, "strong"), line.meaning), width - start.cell_len)
            yield from (start + first, *(text(" " * start.cell_len, row) for row in rest))


def _is_used(term: str) -> bool:
    game = current_app().game
    return game is None or term not in _NEEDS or bool(_NEEDS[term](game))


def _glossary(meanings: Mapping[str, str]) -> list[Line]:
    return [Line((_(term), "accent"), _(meaning)) for term, meaning in meanings.items() if _is_used(term)]


def _main_keys(keys: Sequence[tuple[BoundCommand, str]]) -> Topic:
    """Return the topic of the main keys, without those that this user, game or screen does not have."""
    shown = {bound.command.id: key for bound, key in keys if key}
    entries = []
    for name, command_ids, meaning in MAIN_KEYS:
        key = next((shown[known] for known in command_ids.split() if known in shown), "") if command_ids else _(name)
        if key:
            entries.append(Line((key, "accent"), _(meaning)))
    return Topic(_("The main keys"), entries, _("These are all that you need. The top bar shows each page's key."))


def topics(
    about: tuple[str, str], keys: Sequence[tuple[BoundCommand, str]], palette: str, abbreviations: Mapping[str, str]
) -> list[Topic]:
    """Return the topics of the help, starting with the main keys and then the current screen's.

    `about` is that screen's name and description. `keys` pairs each command with its key, which is empty if it has
    none. `palette` is the palette's key.
    """
    task_of = {name: _(task) for task, names in TASKS.items() for name in names.split()}
    groups: dict[str, list[Line]] = {title: [] for title in (about[0], *map(_, TASKS))}
    for bound, key in keys:
        command = bound.command
        line = Line((key, "accent") if key else (palette, "dim"), _(command.help), _(command.label), not key)
        groups.setdefault(task_of.get(command.id, bound.group), []).append(line)
    own = [Line((short, "accent"), meaning) for short, meaning in abbreviations.items()]
    return [
        _main_keys(keys),
        Topic(about[0], groups.pop(about[0]), about[1]),
        *(Topic(title, entries) for title, entries in groups.items() if entries),
        Topic(_("In a form"), _glossary(_IN_A_FORM)),
        Topic(
            _("Signs"), [Line((sign, style_name), _(meaning)) for sign, style_name, meaning in _SIGNS if _is_used(sign)]
        ),
        Topic(_("Abbreviations"), [*_glossary(_ABBREVIATIONS), *own]),
    ]


class HelpDialog(Dialog[None]):
    """Shows the list of topics beside the current one. On a narrow screen, the list is hidden."""

    DEFAULT_CSS = """
    HelpDialog #topics { border-right: solid $rule; margin-right: 1; height: 100%; }
    HelpDialog #reading { width: 1fr; }
    """

    def __init__(self, all_topics: Sequence[Topic]) -> None:
        super().__init__(_("Help"))
        self._topics = all_topics
        self._text = TextLabel()
        self._rows: Rows[int] = Rows(Column(), id="topics")
        self._rows.steer_from_outside()
        self._rows.styles.width = self._list_width = max(len(topic.title) for topic in all_topics) + MARGINS + 1
        self._reading = VerticalScroll(self._text, id="reading", can_focus=False)
        self._list_and_text = Horizontal(self._rows, self._reading)

    def body(self) -> ComposeResult:
        yield self._list_and_text

    def buttons(self) -> Mapping[str, str]:
        return {"down": _("Next topic"), "right": _("Read on"), "escape": _("Close")}

    def fit(self, reserved: int = 0) -> None:
        width, height = self.app.size
        self.query_one("#frame").styles.width = min(width, _WIDEST)
        room = height - _FRAME_LINES - self.button_bar.height
        self._list_and_text.styles.height = self._reading.styles.max_height = max(1, min(_TALLEST, room))
        self._rows.display = width >= _SIDE_BY_SIDE
        self._rows.show({index: [topic.title] for index, topic in enumerate(self._topics)})
        self.on_rows_highlighted()

    def on_rows_highlighted(self) -> None:
        index = self._rows.current or 0
        topic = self._topics[index]
        frame = self.query_one("#frame")
        room = min(self.app.size.width, _WIDEST) - _AROUND_THE_TEXT - (self._list_width if self._rows.display else 0)
        frame.border_title = Text(_("Help: {page}").format(page=topic.title))
        frame.border_subtitle = f"{index + 1}/{len(self._topics)}"
        self._text.show(lines(*topic.drawn(room)))
        self._reading.scroll_home(animate=False)

    def press(self, key: str) -> bool:
        steps = {"up": -1, "left": -1, "shift+tab": -1, "down": 1, "right": 1, "tab": 1, "space": 1, "pagedown": 1}
        if key in ("right", "space", "pagedown") and self._reading.scroll_y < self._reading.max_scroll_y:
            self._reading.scroll_page_down(animate=False)
        elif key == "pageup":
            self._reading.scroll_page_up(animate=False)
        elif key in steps:
            self._rows.move_cursor((self._rows.cursor_row + steps[key]) % len(self._topics))
        else:
            return super().press("escape" if key in ("enter", "?", "q") else key)
        return True

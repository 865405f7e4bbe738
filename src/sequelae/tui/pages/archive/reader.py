"""The Archive as a story: lists of chapters and lives, and a pane that follows their cursor."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from sequelae.campaign.chronicle import Chronicle, Heading, Passage
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.tui.controller import Controller
from sequelae.tui.pages.archive import paragraphs
from sequelae.tui.pages.archive.pane import Pane, Paragraph
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.labels import Panel
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart

Subject = tuple[Literal["chapter", "life", "memorial", "records"], int]
Writer = Callable[[int], Iterable[Paragraph]]

FIRST_ROWS = 40
"""Of each list. The rest is read once the cursor is halfway through them."""
_SIDE_BY_SIDE = 72


def _chapter_row(heading: Heading) -> list[TextPart]:
    if not heading.number:
        return ["", (_("Prologue"), "dim")]
    return [(str(heading.number), "dim"), heading.name or heading.date]


class Reader(Container):
    DEFAULT_CSS = """
    Reader { layout: horizontal; }
    Reader #lists { width: 30%; min-width: 26; max-width: 40; }
    Reader Rows { height: 1fr; }
    Reader #reading { width: 1fr; }
    Reader.-stacked { layout: vertical; }
    Reader.-stacked #lists { width: 100%; max-width: 100%; height: 5; }
    """

    def __init__(self, controller: Controller, edit_key: Callable[[], str]) -> None:
        super().__init__()
        self._controller, self._edit_key = controller, edit_key
        self.lists: list[Rows[Subject]] = [
            Rows(Column(), Column(least=8)),
            Rows(Column(least=8), Column()),
            Rows(Column(least=8)),
        ]
        self._panels = [
            Panel(_("Chapters"), self.lists[0], classes="-flush"),
            Panel(_("Lives"), self.lists[1], classes="-flush"),
            Panel(_("Remembered"), self.lists[2], classes="-flush"),
        ]
        self.pane = Pane()
        self._frame = Panel("", self.pane, id="reading", classes="-flush")
        self._section, self._most = 0, FIRST_ROWS
        self._titles: dict[Subject, str] = {}
        self._opened: set[int | None] = set()
        """The passages that show their blows, by their first entry."""
        self._shown: tuple[Chronicle, Subject] | None = None
        self._reading: asyncio.Task[None] | None = None

    def compose(self) -> ComposeResult:
        yield from (Vertical(*self._panels, id="lists"), self._frame)

    @property
    def _chronicle(self) -> Chronicle:
        return self._controller.cached("chronicle", partial(Chronicle, self._controller.views))

    @property
    def list(self) -> Rows[Subject]:
        return self.lists[self._section]

    @property
    def subject(self) -> Subject | None:
        return self.list.current

    @property
    def in_pane(self) -> bool:
        return self.screen.focused is self.pane

    def show(self) -> None:
        self._arrange()
        self._list()
        self.follow()
        self.pane.lay_out()  # The theme may have changed.

    def on_resize(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """On a narrow screen, only the list in use is shown, above the pane."""
        stacked = self.app.size.width < _SIDE_BY_SIDE
        self.set_class(stacked, "-stacked")
        for index, panel in enumerate(self._panels):
            panel.display = not stacked or index == self._section
            # The app's style sheet, which sizes a panel by its content, would beat this widget's.
            panel.styles.height = 4 if panel is self._panels[-1] and not stacked else "1fr"
        self._frame.styles.height = "1fr"

    def _list(self) -> None:
        chronicle = self._chronicle
        contents, actors = self._controller.cached(
            ("contents", self._most), lambda: (chronicle.contents(self._most)[::-1], chronicle.characters(self._most))
        )
        self._titles = {("chapter", one.number): one.title for one in contents}
        self._titles |= {("life", actor.id): actor.name for actor in actors}
        honours: dict[Subject, str] = {("memorial", 0): _("Memorial"), ("records", 0): _("Records")}
        self._titles |= honours
        self.lists[0].show({("chapter", one.number): _chapter_row(one) for one in contents})
        self.lists[1].show({("life", one.id): [one.name, (_("NPC") if one.npc else "", "dim")] for one in actors})
        self.lists[2].show({key: [title] for key, title in honours.items()})

    def _list_all(self) -> None:
        if self._most == FIRST_ROWS:
            self._most = 2**31
            self._list()

    def go_to(self, subject: Subject) -> None:
        if subject not in self._titles:
            self._list_all()
        for section, rows in enumerate(self.lists):
            if subject in rows.keys:
                rows.move_cursor(rows.keys.index(subject))
                self.turn_to(section)

    def turn_to(self, section: int) -> None:
        self._section = section
        self._arrange()
        self.screen.set_focus(self.list)
        self.follow()

    def step(self, step: int) -> None:
        self.turn_to((self._section + step) % len(self.lists))

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if self.screen.focused is not self.list and self.screen.focused in self.lists:
            self._section = self.lists.index(self.screen.focused)
        self._moved()

    def on_rows_highlighted(self) -> None:
        self._moved()

    def _moved(self) -> None:
        try:
            if self.list.cursor_row >= FIRST_ROWS // 2:
                self._list_all()
            self.follow()
        except Refused as refusal:
            self._controller.screen.say(str(refusal), "grave")
        self.post_message(Pane.Moved())

    def _read(self, chronicle: Chronicle, subject: Subject) -> Writer:
        match subject:
            case "chapter", number:
                told = chronicle.with_downtime(number)
                return lambda width: paragraphs.chapters(told, self._edit_key(), self._opened, width)
            case "life", character:
                return partial(paragraphs.life, chronicle.life(character), self._opened)
            case "memorial", _number:
                return partial(paragraphs.memorial, chronicle.memorial())
        return partial(paragraphs.records, chronicle.records())

    def _read_or_explain(self, chronicle: Chronicle, subject: Subject) -> Writer:
        """If the subject cannot be read, the reason takes its place in the pane."""
        try:
            return self._read(chronicle, subject)
        except Refused as refusal:
            reason = str(refusal)
            return lambda width: [paragraphs.plain((reason, "grave"), width)]

    def _write(self, subject: Subject, write: Writer) -> None:
        """A title that the frame cuts short is given in full."""
        title = self._titles[subject]

        def titled(width: int) -> Iterable[Paragraph]:
            cut = [paragraphs.plain((title, "strong"), width)] if cell_len(title) > width else []
            return [*cut, *write(width)]

        self.pane.show(subject, titled)

    def follow(self) -> None:
        """A chapter is read at once. What spans the whole campaign is read beside the screen, which stays alive."""
        subject, before = self.subject, self._shown
        self._shown = None if subject is None else (self._chronicle, subject)
        self._frame.label(self._titles[subject] if subject else "")
        if self._shown == before:
            return
        if subject is None:
            self.pane.show(None, lambda width: [paragraphs.plain((_("There is nobody here yet."), "dim"), width)])
        elif subject[0] == "chapter":
            self._write(subject, self._read(self._chronicle, subject))
        else:
            if before is None or before[1] != subject:
                self.pane.show(None, lambda width: [paragraphs.plain((_("Working…"), "dim"), width)])
            self._reading = self._reading or current_app().start_task(self._read_beside())

    async def _read_beside(self) -> None:
        """One thing at a time: what the cursor only passed over is never read."""
        done = None
        try:
            while (wanted := self._shown) and wanted != done and wanted[1][0] != "chapter":
                write, done = await asyncio.to_thread(self._read_or_explain, *wanted), wanted
                if self._shown == wanted:
                    self._write(wanted[1], write)
                    self.post_message(Pane.Moved())
        finally:
            self._reading = None

    def on_unmount(self) -> None:
        self._shown = None

    async def settled(self) -> None:
        """The pane has caught up with the cursor."""
        self.follow()
        if self._reading:
            await self._reading

    def fold(self, passage: Passage) -> None:
        self._opened ^= {paragraphs.first_entry(passage)} - {None}
        self.pane.lay_out()
        self.pane.reveal()

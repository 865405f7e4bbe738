"""The Archive's story view: lists of chapters and characters' lives, and a pane that shows the selected item."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Literal

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.message import Message

from sequelae.campaign.chronicle import Actor, Chapter, Chronicle, Heading, Passage
from sequelae.errors import Refused
from sequelae.i18n import _
from sequelae.text import fold
from sequelae.tui.controller import Controller
from sequelae.tui.pages.archive import paragraphs
from sequelae.tui.pages.archive.prose import Paragraph, ProsePane, Writer
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.boxes import Box
from sequelae.tui.widgets.labels import Panel
from sequelae.tui.widgets.passages import SECRET
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart

Subject = tuple[Literal["chapter", "life", "note", "memorial", "records"], int]
"""What the pane can show: its kind, then the number of a game session or the id of a character or of a note."""

FIRST_ROWS = 40
"""How many rows of each list are read at first. The rest are read once the cursor is halfway through these."""
_SIDE_BY_SIDE_FROM = 72
_TALL_FROM = 36
_CHAPTERS, _LIVES, _NOTES, _REMEMBERED = range(4)
"""The place of each list. The list of notes is shown only if there is a note to read."""


def _chapter_row(heading: Heading) -> list[TextPart]:
    if not heading.number:
        return ["", (_("Prologue"), "dim")]
    return [(str(heading.number), "dim"), heading.name or heading.date]


def _chapters_before(chronicle: Chronicle, number: int) -> list[Chapter]:
    """Return the previous game session and its downtime. One that cannot be read is reported when it is selected."""
    try:
        return chronicle.with_downtime(number - 1) if number > 1 else []
    except Refused:
        return []


class Reader(Box):
    """The lists of chapters, lives, notes and records, beside a pane that shows the text of the selected item."""

    DEFAULT_CSS = """
    Reader { layout: horizontal; }
    Reader #lists { width: 30%; min-width: 26; max-width: 40; }
    Reader Rows { height: 1fr; }
    Reader #reading { width: 1fr; }
    Reader.-stacked { layout: vertical; }
    Reader.-stacked #lists { width: 100%; max-width: 100%; height: 5; }
    """

    class Changed(Message):
        """Posted when the subject, the focus or the paragraph under the cursor may have changed."""

    def __init__(self, controller: Controller, edit_key: Callable[[], str]) -> None:
        super().__init__()
        self._controller = controller
        self._edit_key = edit_key
        self.lists: list[Rows[Subject]] = [
            Rows(Column(), Column(least=8)),
            Rows(Column(least=8), Column()),
            Rows(Column(least=8), Column()),
            Rows(Column(least=8)),
        ]
        self._panels = [
            Panel(_("Chapters"), self.lists[_CHAPTERS], classes="-flush"),
            Panel(_("Lives"), self.lists[_LIVES], classes="-flush"),
            Panel(_("Notes"), self.lists[_NOTES], classes="-flush"),
            Panel(_("Remembered"), self.lists[_REMEMBERED], classes="-flush"),
        ]
        self.pane = ProsePane()
        self._frame = Panel("", self.pane, id="reading", classes="-flush")
        self._section = _CHAPTERS
        self._row_limit = FIRST_ROWS
        self._titles: dict[Subject, str] = {}
        self._opened: set[int | None] = set()
        """The id of the first entry of each passage that the user has unfolded, or folded if it started unfolded."""
        self._shown: tuple[Chronicle, Subject] | None = None
        self._reading: asyncio.Task[None] | None = None

    def compose(self) -> ComposeResult:
        yield from (Box(*self._panels, id="lists"), self._frame)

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
        self._fill_lists()
        if not self._is_listed(self._section):
            self.focus_list(_CHAPTERS)
        self._arrange()
        self.pane.lay_out()  # The theme may have changed. A new text is laid out when it is shown.
        self.update_pane()

    def on_resize(self) -> None:
        self._arrange()

    def _is_listed(self, section: int) -> bool:
        return section != _NOTES or bool(self.lists[_NOTES].keys)

    def _arrange(self) -> None:
        """Size the panels. A narrow screen shows only the list in use, above the pane."""
        stacked = self.app.size.width < _SIDE_BY_SIDE_FROM
        self.set_class(stacked, "-stacked")
        for index, panel in enumerate(self._panels):
            panel.display = index == self._section if stacked else self._is_listed(index)
            # The app's style sheet, which sizes a panel by its content, would beat this widget's.
            panel.styles.height = 4 if index == _REMEMBERED and not stacked else f"{self._share(index)}fr"
        self._frame.styles.height = "1fr"

    def _share(self, section: int) -> int:
        """Return a list's share of the height. On a tall screen, a longer list has more of it."""
        if self.app.size.height < _TALL_FROM:
            return 1
        return min(max(len(self.lists[section].keys), 4), 20) + 2

    def _contents(self) -> tuple[Sequence[Heading], Sequence[Actor]]:
        """Return the chapters, newest first, and the characters who have a life to read."""
        chronicle = self._chronicle
        return self._controller.cached(
            ("contents", self._row_limit),
            lambda: (chronicle.contents(self._row_limit)[::-1], chronicle.characters(self._row_limit)),
        )

    def read_ahead(self) -> Iterator[object]:
        """Read the lists, and then what the newest chapter needs, a step at a time."""
        contents, _actors = self._contents()
        yield contents
        yield from self._chronicle.read_ahead(contents[0].number)

    def _fill_lists(self) -> None:
        contents, actors = self._contents()
        self._titles = {("chapter", heading.number): heading.title for heading in contents}
        self._titles |= {("life", actor.id): actor.name for actor in actors}
        remembered: dict[Subject, str] = {("memorial", 0): _("Memorial"), ("records", 0): _("Records")}
        self._titles |= remembered
        self.lists[_CHAPTERS].show({("chapter", heading.number): _chapter_row(heading) for heading in contents})
        self.lists[_LIVES].show(
            {("life", actor.id): [actor.name, (_("NPC") if actor.npc else "", "dim")] for actor in actors}
        )
        self.lists[_REMEMBERED].show({key: [title] for key, title in remembered.items()})
        notes = self._controller.cached("notes", partial(self._controller.views.notes, whole=False))
        notes = sorted(notes, key=lambda note: fold(note.heading))
        self._titles |= {("note", note.id): note.heading for note in notes}
        self.lists[_NOTES].show(
            {("note", note.id): [note.heading, SECRET.strip() if note.secret else ""] for note in notes}
        )

    def _load_all_rows(self) -> None:
        if self._row_limit == FIRST_ROWS:
            self._row_limit = 2**31
            self._fill_lists()

    def go_to(self, subject: Subject) -> None:
        """Put the cursor on a subject, in whichever list has it."""
        if subject not in self._titles:
            self._load_all_rows()
        for section, rows in enumerate(self.lists):
            if subject in rows.keys:
                rows.move_cursor(rows.keys.index(subject))
                self.focus_list(section)

    def focus_list(self, section: int) -> None:
        self._section = section
        self._arrange()
        self.screen.set_focus(self.list)
        self.update_pane()

    def focus_next_list(self, direction: int) -> None:
        sections = list(filter(self._is_listed, range(len(self.lists))))
        self.focus_list(sections[(sections.index(self._section) + direction) % len(sections)])

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if self.screen.focused is not self.list and self.screen.focused in self.lists:
            self._section = self.lists.index(self.screen.focused)
        self._moved()

    def on_rows_highlighted(self) -> None:
        self._moved()

    def _moved(self) -> None:
        try:
            if self.list.cursor_row >= FIRST_ROWS // 2:
                self._load_all_rows()
            self.update_pane()
        except Refused as refusal:
            self._controller.screen.say(str(refusal), "grave")
        self.post_message(self.Changed())

    def _read(self, chronicle: Chronicle, subject: Subject) -> Writer:
        match subject:
            case "chapter", number:
                chapters = chronicle.with_downtime(number)
                previous = cache(partial(_chapters_before, chronicle, number))
                return lambda width: paragraphs.chapters(chapters, previous, self._edit_key(), self._opened, width)
            case "life", character:
                return partial(paragraphs.life, chronicle.game, chronicle.life(character), self._opened)
            case "note", note:
                return partial(paragraphs.note, self._controller.views.note(note))
            case "memorial", _number:
                return partial(paragraphs.memorial, chronicle.memorial())
        return partial(paragraphs.records, chronicle.records())

    def _read_or_explain(self, chronicle: Chronicle, subject: Subject) -> Writer:
        """Load a subject's text. If loading is refused, return a `Writer` that shows the reason instead."""
        try:
            return self._read(chronicle, subject)
        except Refused as refusal:
            reason = str(refusal)
            return lambda width: [paragraphs.plain_paragraph((reason, "grave"), width)]

    def _write(self, subject: Subject, write: Writer) -> None:
        """Show a subject in the pane. If its title does not fit in the frame, the text starts with the full title."""
        title = self._titles[subject]

        def titled(width: int) -> Iterable[Paragraph]:
            cut = [paragraphs.plain_paragraph((title, "strong"), width)] if cell_len(title) > width else []
            return [*cut, *write(width)]

        self.pane.show(subject, titled)

    def update_pane(self) -> None:
        """Show the subject under the cursor. A chapter is read at once, and anything longer in a thread."""
        subject = self.subject
        before = self._shown
        self._shown = None if subject is None else (self._chronicle, subject)
        self._frame.label(self._titles[subject] if subject else "")
        if self._shown == before:
            return
        if subject is None:
            self.pane.show(
                None, lambda width: [paragraphs.plain_paragraph((_("There is nobody here yet."), "dim"), width)]
            )
        elif subject[0] == "chapter":
            self._write(subject, self._read(self._chronicle, subject))
        else:
            if before is None or before[1] != subject:
                self.pane.show(None, lambda width: [paragraphs.plain_paragraph((_("Working…"), "dim"), width)])
            self._reading = self._reading or current_app().start_task(self._read_in_background())

    async def _read_in_background(self) -> None:
        """Read one subject at a time until the pane has caught up, skipping those that the cursor only passed over."""
        done = None
        try:
            while (wanted := self._shown) and wanted != done and wanted[1][0] != "chapter":
                write = await asyncio.to_thread(self._read_or_explain, *wanted)
                done = wanted
                if self._shown == wanted:
                    self._write(wanted[1], write)
                    self.post_message(self.Changed())
        finally:
            self._reading = None

    def on_unmount(self) -> None:
        self._shown = None

    async def wait_for_pane(self) -> None:
        """Wait until the pane shows the subject under the cursor."""
        self.update_pane()
        if self._reading:
            await self._reading

    def toggle_fold(self, passage: Passage) -> None:
        """Show or hide the blows of a passage."""
        self._opened ^= {paragraphs.first_entry_id(passage)} - {None}
        self.pane.lay_out()
        self.pane.reveal_cursor()

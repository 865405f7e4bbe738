"""The Archive page, which switches between the campaign told as a story and the full journal."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget

from sequelae.campaign import Entry
from sequelae.i18n import N_, _
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller
from sequelae.tui.flows import notes
from sequelae.tui.page import Page
from sequelae.tui.pages.archive.cast import CastPicker
from sequelae.tui.pages.archive.journal import JournalPanel
from sequelae.tui.pages.archive.past_sheet import PastSheet
from sequelae.tui.pages.archive.prose import Paragraph
from sequelae.tui.pages.archive.reader import Reader
from sequelae.tui.pages.archive.retelling import retell_fight
from sequelae.tui.pages.archive.sessions import browse_sessions, edit_session
from sequelae.tui.pages.archive.story import tell_story
from sequelae.tui.pages.subjects import left_to_the_user
from sequelae.tui.shell import Shell
from sequelae.tui.widgets.dialogs import key_name


class ArchivePage(Page):
    about = N_(
        "The campaign as a story: its chapters, each character's life, the memorial and the records. ← and → change "
        "list, and Enter goes into the text, where it opens a fight to its blows, or a wound to its story. ◆ marks "
        "what players are not told. The whole journal has every roll, where each rule comes from and who did what; "
        "there, ↶ marks an action that was undone or struck out, and End follows the game."
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.reader = Reader(controller, lambda: key_name(EDIT.key))
        self._journal: JournalPanel | None = None

    def compose(self) -> ComposeResult:
        yield self.reader

    @property
    def journal(self) -> JournalPanel | None:
        """The journal's panel, or None while the story is shown in its place."""
        return None if self.reader.display else self._journal

    def first_focus(self) -> Widget:
        return self.journal.list if self.journal else self.reader.list

    @property
    def shows_journal(self) -> bool:  # type: ignore[override]
        """Whether new journal entries are visible on this page. If not, an action's result appears above the footer."""
        return self.journal is not None and self.journal.list.at_end and not self.journal.filtered

    def show(self) -> None:
        (self.journal or self.reader).show()

    def read_ahead(self) -> Iterator[object]:
        return self.reader.read_ahead()

    @property
    def _entry(self) -> Entry | None:
        return self.journal.entry if self.journal else None

    @property
    def _paragraph(self) -> Paragraph | None:
        return self.reader.pane.current if not self.journal and self.reader.in_pane else None

    @property
    def _fight(self) -> int | None:
        """The number of the action that started the fight under the cursor, if the cursor is on a fight."""
        passage = self._paragraph.passage if self._paragraph else None
        return passage.fight if passage and passage.kind == "fight" else None

    def _subject_number(self, kind: str) -> int | None:
        """Return the number of the chapter, life or note that is being read, if it is of this kind."""
        subject = None if self.journal else self.reader.subject
        return subject[1] if subject and subject[0] == kind else None

    def selection(self, browsed: int | None) -> int | None:
        """Return the character of the entry, the name in the memorial, the record or the life under the cursor."""
        if entry := self._entry:
            return entry.event.character
        if (paragraph := self._paragraph) and paragraph.character:
            return paragraph.character
        return self._subject_number("life")

    def on_reader_changed(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.footer.update()

    def on_rows_selected(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke("journal.entry")

    on_journal_list_changed = on_reader_changed

    async def _open_journal(self) -> JournalPanel:
        """Show the journal in place of the story, building its panel on first use."""
        with self.app.batch_update():
            if self._journal is None:
                self._journal = JournalPanel(self.controller, lambda: key_name(BACK.key))
                await self.mount(self._journal)
            self.reader.display = False
            self._journal.display = True
            self.screen.set_focus(self._journal.list)
            self.controller.screen.redraw()
        return self._journal

    async def in_journal(self, act: Callable[[JournalPanel], Awaitable[None] | None]) -> None:
        """Open the journal, then call `act` on its panel."""
        if waiting := act(await self._open_journal()):
            await waiting

    async def _go_to(self, entry_id: int | None) -> None:
        if entry_id is not None:
            (await self._open_journal()).go_to(entry_id)

    async def show_in_journal(self) -> None:
        passage = self._paragraph.passage if self._paragraph else None
        entry = self._entry or (passage.entries[0] if passage and passage.entries else None)
        journal = await self._open_journal()
        if entry and entry.id is not None:
            journal.go_to(entry.id)

    async def back(self) -> None:
        """Drop the journal's filter if it has one. Otherwise go back to the story's list."""
        if self.journal and self.journal.filtered:
            await self.journal.show_whole()
            return
        if self.journal:
            self.journal.display = False
            self.reader.display = True
        self.screen.set_focus(self.reader.list)
        self.controller.screen.redraw()

    async def enter(self) -> None:
        """Open the item under the cursor, or move the focus from a list to the text pane."""
        if self.journal:
            await self.journal.open_entry()
            return
        await self.reader.wait_for_pane()
        if not self.reader.in_pane:
            self.screen.set_focus(self.reader.pane)
            self.reader.pane.reveal_cursor()
        elif self.has_story:
            await self.open_story()
        elif (paragraph := self._paragraph) and paragraph.passage:
            self.reader.toggle_fold(paragraph.passage)
        elif paragraph and paragraph.character:
            self.reader.go_to(("life", paragraph.character))

    async def edit(self) -> None:
        """Edit the fight, the note or the game session that is being read."""
        if fight := self._fight:
            await retell_fight(self.controller, self._subject_number("chapter") or 0, fight)
            return
        if note := self._subject_number("note"):
            await notes.edit_note(self.controller, note)
            return
        number = self._subject_number("chapter") or 0
        for session in self.controller.views.sessions(number, number):
            await edit_session(self.controller, session)

    async def remove_note(self) -> None:
        await notes.remove_note(self.controller, self._subject_number("note") or 0)

    async def open_sessions(self) -> None:
        current = self._entry.session if self._entry else self._subject_number("chapter")
        if answer := await browse_sessions(self.controller, current):
            key, session = answer
            if key != "enter":
                await self.open_sheet(session.number)
            elif self.journal:
                await self._go_to(self.controller.views.session_start(session.number))
            else:
                self.reader.go_to(("chapter", session.number))

    async def open_sheet(self, session: int | None = None, character: int | None = None) -> None:
        likeliest = self.controller.selected_id or self.controller.browsed_id
        if character is None and (fate := await CastPicker(self.controller.views, _("Whose sheet?"), likeliest).ask()):
            character = fate.character.id
        if character is not None:
            await self._go_to(await PastSheet(self.controller, character, session).ask())

    async def open_sheet_then(self) -> None:
        """Open a sheet as it stood at the end of the game session under the cursor."""
        if self.journal:
            entry = self.journal.chosen_entry()
            await self.open_sheet(max(1, entry.session + entry.downtime), entry.event.character)
        else:
            await self.open_sheet(self._subject_number("chapter"), self._subject_number("life"))

    @property
    def _story_subject(self) -> tuple[int, int | None, int | None] | None:
        """The character, the wound and the sequela under the cursor, if it is on a wound or a sequela."""
        if (entry := self._entry) and not entry.undone:
            character = entry.event.character
            wound = entry.event.wound
            sequela = entry.event.sequela
        elif paragraph := self._paragraph:
            character = paragraph.character
            wound = paragraph.wound
            sequela = paragraph.sequela
        else:
            return None
        return (character, wound, sequela) if character and (wound or sequela) else None

    @property
    def has_story(self) -> bool:
        return self._story_subject is not None

    async def open_story(self) -> None:
        if subject := self._story_subject:
            character, wound, sequela = subject
            await self._go_to(await tell_story(self.controller.views, character, wound=wound, sequela=sequela))


def _in_story(page: ArchivePage) -> bool:
    return page.journal is None


def _on_a_note(page: ArchivePage) -> bool:
    return page._subject_number("note") is not None


_player_command: Callable[..., Command[ArchivePage]] = partial(Command, who="player")
BACK = _player_command(
    "journal.whole",
    "escape",
    N_("Back"),
    N_("End the search and the filter; go back to the story, or to its list"),
    ArchivePage.back,
    1,
    when=lambda page: page.journal is not None or page.reader.in_pane,
    own_page_only=True,
)
EDIT: Command[ArchivePage] = Command(
    "journal.edit",
    "e",
    N_("Edit"),
    N_("Edit this fight's telling, this note, or this game session's summary, title, date and notes"),
    ArchivePage.edit,
    11,
    when=lambda page: bool(page._subject_number("chapter") or page._fight) or _on_a_note(page),
    about="row",
    prepare=left_to_the_user(N_("Put the cursor on a fight, a note or a game session, then choose “{command}” again.")),
    words=N_("rewrite, edit a note, edit a summary"),
)
ArchivePage.commands = (
    _player_command(
        "journal.entry",
        "enter",
        N_("Open"),
        N_("Go into the text, and open what is there; in the journal, show an entry's dice, author and real date"),
        ArchivePage.enter,
        2,
        about="row",
        own_page_only=True,
    ),
    _player_command(
        "journal.next-list",
        "right",
        N_("Next list"),
        N_("Go to the next list: chapters, lives, notes, memorial and records"),
        lambda page: page.reader.focus_next_list(1),
        2,
        when=_in_story,
        own_page_only=True,
    ),
    _player_command(
        "journal.previous-list",
        "left",
        N_("Previous list"),
        N_("Go to the previous list"),
        lambda page: page.reader.focus_next_list(-1),
        when=_in_story,
        own_page_only=True,
    ),
    _player_command(
        "journal.context",
        "J",
        N_("Whole journal"),
        N_("Open the whole journal, at what is under the cursor"),
        ArchivePage.show_in_journal,
        3,
        when=lambda page: page.journal is None or page.journal.filtered,
        words=N_("full log, every event"),
    ),
    _player_command(
        "journal.search",
        "/",
        N_("Search"),
        N_("Search the journal"),
        lambda page: page.in_journal(JournalPanel.search),
        4,
        words=N_("find, look up"),
    ),
    _player_command(
        "journal.filter",
        "",
        N_("Filter"),
        N_("Filter by kind of event, game session or another detail"),
        lambda page: page.in_journal(JournalPanel.choose_filters),
        12,
        words=N_("kind of event, narrow down"),
    ),
    _player_command(
        "journal.character",
        "",
        N_("Character"),
        N_("Show one character's entries"),
        lambda page: page.in_journal(partial(JournalPanel.choose_character, likeliest=page.controller.selected_id)),
        14,
        words=N_("one character's log"),
    ),
    _player_command(
        "journal.sessions",
        "g",
        N_("Sessions"),
        N_("List the game sessions, to go to one or to edit it"),
        ArchivePage.open_sessions,
        13,
        words=N_("past sessions, last session"),
    ),
    _player_command(
        "journal.sheets",
        "l",
        N_("Sheets"),
        N_("Read anyone's sheet, scars and past, the dead and the retired included"),
        ArchivePage.open_sheet,
        12,
        words=N_("cast, graveyard, everyone"),
    ),
    _player_command(
        "journal.then",
        "",
        N_("Back then"),
        N_("Read a sheet as it stood at the end of this game session"),
        ArchivePage.open_sheet_then,
        15,
        prepare=left_to_the_user(N_("Put the cursor on a game session, then choose “{command}” again.")),
        words=N_("old sheet, earlier version"),
    ),
    _player_command(
        "journal.story",
        "v",
        N_("Story"),
        N_("Tell the story of this wound or sequela"),
        ArchivePage.open_story,
        3,
        when=lambda page: page.has_story,
        about="row",
        prepare=left_to_the_user(N_("Put the cursor on a wound or a sequela, then choose “{command}” again.")),
        words=N_("tale of a wound"),
    ),
    EDIT,
    Command(
        "journal.remove-note",
        "x",
        N_("Remove"),
        N_("Remove this note"),
        ArchivePage.remove_note,
        12,
        when=_on_a_note,
        about="row",
        prepare=left_to_the_user(N_("Put the cursor on a note, then choose “{command}” again.")),
        words=N_("delete a note"),
    ),
    BACK,
)


PAGE = ArchivePage

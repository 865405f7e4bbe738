"""The Archive: the campaign as a story and, a key away, its whole journal."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual.app import ComposeResult
from textual.widget import Widget

from sequelae.campaign import Entry
from sequelae.i18n import N_, _
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller
from sequelae.tui.page import Page
from sequelae.tui.pages.archive.cast import CastPicker
from sequelae.tui.pages.archive.ledger import Ledger
from sequelae.tui.pages.archive.pane import Paragraph
from sequelae.tui.pages.archive.past_sheet import PastSheet
from sequelae.tui.pages.archive.reader import Reader
from sequelae.tui.pages.archive.sessions import browse_sessions, edit_session
from sequelae.tui.pages.archive.story import tell_story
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
        self._ledger: Ledger | None = None

    def compose(self) -> ComposeResult:
        yield self.reader

    @property
    def ledger(self) -> Ledger | None:
        """None while the story is in sight."""
        return None if self.reader.display else self._ledger

    def first_focus(self) -> Widget:
        return self.ledger.list if self.ledger else self.reader.list

    @property
    def shows_journal(self) -> bool:  # type: ignore[override]
        """What an action did is told above the footer unless it comes into sight."""
        return self.ledger is not None and self.ledger.list.at_end and not self.ledger.filtered

    def show(self) -> None:
        (self.ledger or self.reader).show()

    @property
    def _entry(self) -> Entry | None:
        return self.ledger.entry if self.ledger else None

    @property
    def _paragraph(self) -> Paragraph | None:
        return self.reader.pane.current if not self.ledger and self.reader.in_pane else None

    def _reading(self, kind: str) -> int | None:
        subject = None if self.ledger else self.reader.subject
        return subject[1] if subject and subject[0] == kind else None

    def selection(self, browsed: int | None) -> int | None:
        return self._entry.event.character if self._entry else self._reading("life")

    def on_pane_moved(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.footer.update()

    def on_pane_chosen(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke("journal.entry")

    on_entry_list_moved = on_pane_moved
    on_entry_list_chosen = on_rows_selected = on_pane_chosen

    async def _open_ledger(self) -> Ledger:
        """It is built when it is first asked for."""
        with self.app.batch_update():
            if self._ledger is None:
                self._ledger = Ledger(self.controller, lambda: key_name(BACK.key))
                await self.mount(self._ledger)
            self.reader.display, self._ledger.display = False, True
            self.screen.set_focus(self._ledger.list)
            self.controller.screen.redraw()
        return self._ledger

    async def in_ledger(self, act: Callable[[Ledger], Awaitable[None] | None]) -> None:
        if waiting := act(await self._open_ledger()):
            await waiting

    async def _go_to(self, entry_id: int | None) -> None:
        if entry_id is not None:
            (await self._open_ledger()).go_to(entry_id)

    async def show_in_journal(self) -> None:
        passage = self._paragraph.passage if self._paragraph else None
        entry = self._entry or (passage.entries[0] if passage and passage.entries else None)
        await self._open_ledger()
        await self._go_to(entry.id if entry else None)

    async def back(self) -> None:
        if self.ledger and self.ledger.filtered:
            await self.ledger.show_whole()
            return
        if self.ledger:
            self.ledger.display, self.reader.display = False, True
        self.screen.set_focus(self.reader.list)
        self.controller.screen.redraw()

    async def enter(self) -> None:
        if self.ledger:
            await self.ledger.open_entry()
            return
        await self.reader.settled()
        if not self.reader.in_pane:
            self.screen.set_focus(self.reader.pane)
            self.reader.pane.reveal()
        elif self.has_story:
            await self.open_story()
        elif (paragraph := self._paragraph) and paragraph.passage:
            self.reader.fold(paragraph.passage)
        elif paragraph and paragraph.character:
            self.reader.go_to(("life", paragraph.character))

    async def edit(self) -> None:
        number = self._reading("chapter") or 0
        for session in self.controller.views.sessions(number, number):
            await edit_session(self.controller, session)

    async def open_sessions(self) -> None:
        current = self._entry.session if self._entry else self._reading("chapter")
        if answer := await browse_sessions(self.controller, current):
            key, session = answer
            if key != "enter":
                await self.open_sheet(session.number)
            elif self.ledger:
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
        if self.ledger:
            entry = self.ledger.chosen_entry()
            await self.open_sheet(max(1, entry.session + entry.downtime), entry.event.character)
        else:
            await self.open_sheet(self._reading("chapter"), self._reading("life"))

    @property
    def _mark(self) -> tuple[int, int | None, int | None] | None:
        """The character, the wound and the sequela under the cursor."""
        if (entry := self._entry) and not entry.undone:
            found = entry.event.character, entry.event.wound, entry.event.sequela
        elif paragraph := self._paragraph:
            found = paragraph.character, paragraph.wound, paragraph.sequela
        else:
            return None
        return (found[0], found[1], found[2]) if found[0] and any(found[1:]) else None

    @property
    def has_story(self) -> bool:
        return self._mark is not None

    async def open_story(self) -> None:
        if mark := self._mark:
            character, wound, sequela = mark
            await self._go_to(await tell_story(self.controller.views, character, wound=wound, sequela=sequela))


def _in_story(page: ArchivePage) -> bool:
    return page.ledger is None


_for_all: Callable[..., Command[ArchivePage]] = partial(Command, who="player")
BACK = _for_all(
    "journal.whole",
    "escape",
    N_("Back"),
    N_("End the search and the filter; go back to the story, or to its list"),
    ArchivePage.back,
    1,
    when=lambda page: page.ledger is not None or page.reader.in_pane,
)
EDIT: Command[ArchivePage] = Command(
    "journal.edit",
    "e",
    N_("Summary"),
    N_("Write this game session's summary, or change its title, date or notes"),
    ArchivePage.edit,
    11,
    when=lambda page: bool(page._reading("chapter")),
)
ArchivePage.commands = (
    _for_all(
        "journal.entry",
        "enter",
        N_("Open"),
        N_("Go into the text, and open what is there; in the journal, show an entry's dice, author and real date"),
        ArchivePage.enter,
        2,
    ),
    _for_all(
        "journal.next-list",
        "right",
        N_("Next list"),
        N_("Go to the next list: chapters, lives, memorial and records"),
        lambda page: page.reader.step(1),
        2,
        when=_in_story,
    ),
    _for_all(
        "journal.previous-list",
        "left",
        N_("Previous list"),
        N_("Go to the previous list"),
        lambda page: page.reader.step(-1),
        when=_in_story,
    ),
    _for_all(
        "journal.context",
        "J",
        N_("Whole journal"),
        N_("Open the whole journal, at what is under the cursor"),
        ArchivePage.show_in_journal,
        3,
        when=lambda page: page.ledger is None or page.ledger.filtered,
    ),
    _for_all(
        "journal.search", "/", N_("Search"), N_("Search the journal"), lambda page: page.in_ledger(Ledger.search), 4
    ),
    _for_all(
        "journal.filter",
        "&",
        N_("Filter"),
        N_("Filter by kind of event, location, damage type or game session"),
        lambda page: page.in_ledger(Ledger.choose_filters),
        12,
    ),
    _for_all(
        "journal.character",
        ".",
        N_("Character"),
        N_("Show one character's entries"),
        lambda page: page.in_ledger(partial(Ledger.choose_character, likeliest=page.controller.selected_id)),
        14,
    ),
    _for_all(
        "journal.sessions",
        "g",
        N_("Sessions"),
        N_("List the game sessions, to go to one or to edit it"),
        ArchivePage.open_sessions,
        13,
    ),
    _for_all(
        "journal.sheets",
        "l",
        N_("Sheets"),
        N_("Read anyone's sheet, scars and past, the dead and the retired included"),
        ArchivePage.open_sheet,
        12,
    ),
    _for_all(
        "journal.then",
        "@",
        N_("Back then"),
        N_("Read a sheet as it stood at the end of this game session"),
        ArchivePage.open_sheet_then,
        15,
    ),
    _for_all(
        "journal.story",
        "v",
        N_("Story"),
        N_("Tell the story of this wound or sequela"),
        ArchivePage.open_story,
        3,
        when=lambda page: page.has_story,
    ),
    EDIT,
    BACK,
)

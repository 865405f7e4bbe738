"""The Archive: the whole journal, its search and filters, and the way to game sessions, old sheets and stories."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widget import Widget
from textual.widgets import Input

from sequelae.campaign import EVERYTHING, Entry, Filter
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.wording.phrases import joined, rolls_text, wound_name
from sequelae.text import clean
from sequelae.tui.commands import Command
from sequelae.tui.controller import Controller
from sequelae.tui.page import Page
from sequelae.tui.pages.archive.blocks import period_of
from sequelae.tui.pages.archive.cast import CastPicker
from sequelae.tui.pages.archive.entry_list import EntryList
from sequelae.tui.pages.archive.feed import Feed
from sequelae.tui.pages.archive.narrowing import FilterForm, SearchBar, filter_text
from sequelae.tui.pages.archive.past_sheet import PastSheet
from sequelae.tui.pages.archive.sessions import browse_sessions
from sequelae.tui.pages.archive.story import tell_story
from sequelae.tui.shell import Shell
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import key_name, tell
from sequelae.tui.widgets.entries import Entries
from sequelae.tui.widgets.ink import Heading, Ink, Part, Words, lines

_PATIENCE_SECONDS = 2
"""How long keys that were typed ahead wait for the results."""


def _nothing_matches() -> str:
    return _("Nothing matches. Press {key} to see the whole journal.").format(key=key_name(WHOLE.key))


class JournalPage(Page):
    DEFAULT_CSS = "JournalPage #empty { padding: 1 2; }"
    about = N_(
        "All that has happened, the newest at the bottom, with the rolls, where each rule comes from and who did "
        "it. ↶ marks an undone action, which counts for nothing. ↑, PgUp, Home and the wheel go back; End returns "
        "to the newest entry, and the list then follows the game."
    )

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._version = controller.campaign.version()
        self.only = EVERYTHING
        """What is asked for. The list shows it once it has been read."""
        self.list = EntryList(Feed(controller.views))
        self._bar, self._filters, self._empty = SearchBar(self._end_typing), Heading(), Words(id="empty")
        self._character_name = ""
        self._reading: asyncio.Task[None] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._filters, self._empty, self.list)

    def first_focus(self) -> Widget:
        return self.list

    @property
    def shows_journal(self) -> bool:  # type: ignore[override]
        """What an action did is told above the footer unless it comes into sight."""
        return self.list.at_end and not self.filtered

    @property
    def filtered(self) -> bool:
        return self.only != EVERYTHING

    @property
    def entry(self) -> Entry | None:
        return self.list.current.entries[0] if self.list.current else None

    def selection(self, browsed: int | None) -> int | None:
        return self.entry.event.character if self.entry else None

    def show(self) -> None:
        if self._reading is None:
            seen, self._version = self._version, self.controller.campaign.version()
            if seen != self._version and self.only.search and self.controller.views.search_backlog():
                self._narrow(self.only)
            else:
                self.list.show(reread=seen != self._version)
        self._show_filters()

    def _show_filters(self) -> None:
        self._show_heading()
        self._empty.show(_nothing_matches())
        self._empty.display = not self.list.feed.entries

    def _show_heading(self) -> None:
        share = self.controller.views.search_backlog() if self._reading and self.only.search else 0
        progress = _("indexing, {percent} %").format(percent=int(100 - 100 * share)) if share else _("searching…")
        about = filter_text(self.controller.game, self.only, self._character_name)
        note: tuple[str, Ink] = (progress, "bad") if self._reading else (self.list.whereabouts, "dim")
        about = about or ("" if note[0] else _("Whole journal"))
        self._filters.show((about, "accent"), "  " if about and note[0] else "", note)

    def on_unmount(self) -> None:
        self._reading = None

    def on_entry_list_chosen(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke("journal.entry")

    def on_entry_list_unreadable(self, event: EntryList.Unreadable) -> None:
        self.controller.screen.say(str(event.refusal), "grave")

    def on_entry_list_moved(self) -> None:
        self._show_heading()
        if isinstance(self.screen, Shell):
            self.screen.footer.update()

    def _narrow(self, only: Filter) -> None:
        """Read beside the screen, which stays alive. A newer question ends the reading of an older one."""
        self.only, self._reading = only, asyncio.create_task(self._read(only))
        self._show_filters()

    async def _read(self, only: Filter) -> None:
        task = asyncio.current_task()
        try:
            self._version = self.controller.campaign.version()
            feed = await asyncio.to_thread(Feed, self.controller.views, only, wanted=lambda: self._reading is task)
        except Refused as refusal:
            feed = None
            self.controller.screen.say(str(refusal), "grave")
        if self._reading is task:
            self._reading = None
            if feed:
                self.list.open(feed)
            self.controller.screen.redraw()

    async def _await_results(self) -> None:
        if self._reading:
            await asyncio.wait([self._reading], timeout=_PATIENCE_SECONDS)

    async def _open(self, only: Filter) -> None:
        self._narrow(only)
        await self._await_results()

    def _go_to(self, entry_id: int | None) -> None:
        """Show an entry in the whole journal."""
        if entry_id is not None:
            self.only, self._reading, self._character_name = EVERYTHING, None, ""
            self.list.go_to(Feed(self.controller.views, around=entry_id), entry_id)
            self.controller.screen.redraw()

    def search(self) -> None:
        self._bar.display = True
        with self._bar.box.prevent(Input.Changed):
            self._bar.box.value = self.only.search
        self.screen.set_focus(self._bar.box)

    def on_input_changed(self, event: Input.Changed) -> None:
        if self._bar.display and clean(event.value) != self.only.search:
            self._narrow(replace(self.only, search=clean(event.value)))

    def on_descendant_blur(self) -> None:
        if self.screen.focused is not self._bar.box:
            self._bar.display = False

    def _end_typing(self, key: str) -> None:
        self.screen.set_focus(self.list)
        self._bar.display = False
        dropped = key == "escape" and self.only.search
        current_app().key_queue.start(
            partial(self._open, replace(self.only, search="")) if dropped else self._await_results
        )

    async def choose_filters(self) -> None:
        if only := await FilterForm(self.controller.game, self.only).ask():
            await self._open(only)

    @property
    def _likeliest(self) -> int | None:
        """Where a list of characters opens."""
        return self.controller.selected_id or self.controller.browsed_id

    async def choose_character(self) -> None:
        current = self.only.character or self._likeliest
        if fate := await CastPicker(self.controller.views, _("Whose journal?"), current).ask():
            self._character_name = fate.character.name
            await self._open(replace(self.only, character=fate.character.id))

    async def show_whole(self) -> None:
        self._character_name = ""
        await self._open(EVERYTHING)

    def show_in_context(self) -> None:
        self._go_to(self.entry.id if self.entry else None)

    async def open_sessions(self) -> None:
        if answer := await browse_sessions(self.controller, self.entry.session if self.entry else None):
            key, session = answer
            if key == "enter":
                self._go_to(self.controller.views.session_start(session.number))
            else:
                await self.open_sheet(session.number)

    async def open_sheet(self, session: int | None = None) -> None:
        if fate := await CastPicker(self.controller.views, _("Whose sheet?"), self._likeliest).ask():
            self._go_to(await PastSheet(self.controller, fate.character.id, session).ask())

    async def open_sheet_then(self) -> None:
        entry = self._subject()
        session = max(1, entry.session + entry.downtime)
        if entry.event.character is None:
            await self.open_sheet(session)
        else:
            self._go_to(await PastSheet(self.controller, entry.event.character, session).ask())

    @property
    def has_story(self) -> bool:
        entry = self.entry
        return entry is not None and not entry.undone and bool(entry.event.wound or entry.event.data.get("sequela"))

    async def open_story(self) -> None:
        event = self._subject().event
        title = joined(event.name, wound_name(event, self.controller.game) if event.wound else _("Sequela"))
        sequela = event.data.get("sequela")
        self._go_to(
            await tell_story(self.controller.views, title, event.character or 0, wound=event.wound, sequela=sequela)
        )

    def _subject(self) -> Entry:
        if self.entry is None:
            raise Refused(_nothing_matches())
        return self.entry

    async def open_entry(self) -> None:
        entry = self._subject()
        entries = self.list.current.entries if self.list.current else []
        moment = datetime.fromisoformat(entry.recorded_at).astimezone().strftime("%Y-%m-%d %H:%M")
        facts: list[Part] = ["", (_("By {author}, on {date}").format(author=entry.author, date=moment), "dim")]
        if rolls := rolls_text((roll for each in entries for roll in each.event.rolls), self.controller.game):
            facts.append((_("{label}: {value}").format(label=_("Dice"), value=rolls), "dim"))
        if entry.undone:
            facts.append((f"↶ {_('This action was undone, and counts for nothing.')}", "bad"))
        content = VerticalGroup(Entries([replace(each, undone=False) for each in entries]), Words(lines(*facts)))
        await tell(period_of(entry, self.list.feed.sessions), content)


_for_all: Callable[..., Command[JournalPage]] = partial(Command, who="player")
WHOLE = _for_all(
    "journal.whole",
    "escape",
    N_("Whole journal"),
    N_("End the search and the filter"),
    JournalPage.show_whole,
    1,
    when=lambda page: page.filtered,
)
JournalPage.commands = (
    _for_all("journal.search", "/", N_("Search"), N_("Search the journal"), JournalPage.search, 4),
    _for_all(
        "journal.filter",
        "&",
        N_("Filter"),
        N_("Filter by kind of event, location, damage type or game session"),
        JournalPage.choose_filters,
        5,
    ),
    _for_all(
        "journal.character", ".", N_("Character"), N_("Show one character's entries"), JournalPage.choose_character, 8
    ),
    _for_all(
        "journal.sessions",
        "g",
        N_("Sessions"),
        N_("List the game sessions, to go to one or to edit it"),
        JournalPage.open_sessions,
        6,
    ),
    _for_all(
        "journal.sheets",
        "l",
        N_("Sheets"),
        N_("Read anyone's sheet, scars and past, the dead and the retired included"),
        JournalPage.open_sheet,
        7,
    ),
    _for_all(
        "journal.then",
        "@",
        N_("Back then"),
        N_("Read the sheet at the end of this entry's game session"),
        JournalPage.open_sheet_then,
        9,
    ),
    _for_all(
        "journal.story",
        "v",
        N_("Story"),
        N_("Tell the story of this entry's wound or sequela"),
        JournalPage.open_story,
        3,
        when=lambda page: page.has_story,
    ),
    _for_all(
        "journal.entry",
        "enter",
        N_("Details"),
        N_("Show this entry's dice, author and real date"),
        JournalPage.open_entry,
        10,
    ),
    _for_all(
        "journal.context",
        "J",
        N_("In context"),
        N_("Show this entry in the whole journal"),
        JournalPage.show_in_context,
        2,
        when=lambda page: page.filtered,
    ),
    WHOLE,
)

"""The whole journal, with its search and its filters."""

import asyncio
from collections.abc import Callable
from datetime import datetime
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalGroup
from textual.widgets import Input

from sequelae.campaign import EVERYTHING, Entry, Filter
from sequelae.errors import Refused
from sequelae.i18n import _, format_date_and_time, labelled
from sequelae.rules.wording.phrases import rolls_text
from sequelae.text import clean
from sequelae.tui.controller import Controller
from sequelae.tui.pages.archive.cast import CastPicker
from sequelae.tui.pages.archive.journal_entries import Feed, period_of
from sequelae.tui.pages.archive.journal_filters import FilterForm, SearchBar, filter_text
from sequelae.tui.pages.archive.journal_list import JournalList
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dialogs import tell
from sequelae.tui.widgets.entries import Entries
from sequelae.tui.widgets.labels import Heading, TextLabel
from sequelae.tui.widgets.styled_text import TextPart, lines
from sequelae.tui.widgets.theme import StyleName
from sequelae.value import replace

_WAIT_SECONDS = 2
"""The longest time for which key presses are held back while search results load."""


class JournalPanel(Vertical):
    """The list of journal entries, under a search box and a heading that names the filter."""

    DEFAULT_CSS = "JournalPanel #empty { padding: 1 2; }"

    def __init__(self, controller: Controller, back_key: Callable[[], str]) -> None:
        super().__init__()
        self.controller = controller
        self._back_key = back_key
        self._version = controller.campaign.version()
        self.only = EVERYTHING
        """The filter that the user asked for. The list shows its entries once they have been read."""
        self.list = JournalList(Feed(controller.views))
        self._bar = SearchBar(self._end_typing)
        self._filters = Heading()
        self._empty = TextLabel(id="empty")
        self._character_name = ""
        self._reading: asyncio.Task[None] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._bar, self._filters, self._empty, self.list)

    def _nothing_matches(self) -> str:
        return _("Nothing matches. Press {key} to see the whole journal.").format(key=self._back_key())

    @property
    def filtered(self) -> bool:
        return self.only != EVERYTHING

    @property
    def entry(self) -> Entry | None:
        return self.list.current.entries[0] if self.list.current else None

    def show(self) -> None:
        if self._reading is None:
            seen = self._version
            self._version = self.controller.campaign.version()
            if seen != self._version and self.only.search and self.controller.views.search_backlog():
                self._start_reading(self.only)
            else:
                self.list.show(reread=seen != self._version)
        self._show_filters()

    def _show_filters(self) -> None:
        self._show_heading()
        self._empty.show(self._nothing_matches())
        self._empty.display = not self.list.feed.entries

    def _show_heading(self) -> None:
        share = self.controller.views.search_backlog() if self._reading and self.only.search else 0
        progress = _("indexing, {percent} %").format(percent=int(100 - 100 * share)) if share else _("searching…")
        about = filter_text(self.controller.game, self.only, self._character_name)
        note: tuple[str, StyleName] = (progress, "bad") if self._reading else (self.list.hidden_headings, "dim")
        about = about or ("" if note[0] else _("Whole journal"))
        self._filters.show((about, "accent"), "  " if about and note[0] else "", note)

    def on_unmount(self) -> None:
        self._reading = None

    def on_journal_list_unreadable(self, event: JournalList.Unreadable) -> None:
        self.controller.screen.say(str(event.refusal), "grave")

    def on_journal_list_changed(self) -> None:
        self._show_heading()

    def _start_reading(self, only: Filter) -> None:
        """Start reading a filter's entries in a thread, so that the screen stays alive. This ends any earlier read."""
        self.only = only
        self._reading = current_app().start_task(self._read(only))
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
            await asyncio.wait([self._reading], timeout=_WAIT_SECONDS)

    async def _apply_filter(self, only: Filter) -> None:
        self._start_reading(only)
        await self._await_results()

    def go_to(self, entry_id: int) -> None:
        """Show an entry in the whole journal."""
        self.only = EVERYTHING
        self._reading = None
        self._character_name = ""
        self.list.go_to(Feed(self.controller.views, around=entry_id), entry_id)
        self.controller.screen.redraw()

    def search(self) -> None:
        self._bar.display = True
        with self._bar.box.prevent(Input.Changed):
            self._bar.box.value = self.only.search
        self.screen.set_focus(self._bar.box)

    def on_input_changed(self, event: Input.Changed) -> None:
        if self._bar.display and clean(event.value) != self.only.search:
            self._start_reading(replace(self.only, search=clean(event.value)))

    def on_descendant_blur(self) -> None:
        if self.screen.focused is not self._bar.box:
            self._bar.display = False

    def _end_typing(self, key: str) -> None:
        self.screen.set_focus(self.list)
        self._bar.display = False
        dropped = key == "escape" and self.only.search
        current_app().key_queue.start(
            partial(self._apply_filter, replace(self.only, search="")) if dropped else self._await_results
        )

    async def choose_filters(self) -> None:
        if only := await FilterForm(self.controller.game, self.only).ask():
            await self._apply_filter(only)

    async def choose_character(self, likeliest: int | None) -> None:
        current = self.only.character or likeliest or self.controller.browsed_id
        if fate := await CastPicker(self.controller.views, _("Whose journal?"), current).ask():
            self._character_name = fate.character.name
            await self._apply_filter(replace(self.only, character=fate.character.id))

    async def show_whole(self) -> None:
        """Drop the search and the filter."""
        self._character_name = ""
        await self._apply_filter(EVERYTHING)

    def chosen_entry(self) -> Entry:
        """Return the entry under the cursor, or refuse if the list is empty."""
        if self.entry is None:
            raise Refused(self._nothing_matches())
        return self.entry

    async def open_entry(self) -> None:
        """Show the entry under the cursor in a dialog, with its dice, its author and its real date."""
        entry = self.chosen_entry()
        entries = self.list.current.entries if self.list.current else []
        moment = format_date_and_time(datetime.fromisoformat(entry.recorded_at).astimezone())
        facts: list[TextPart] = ["", (_("By {author}, on {date}").format(author=entry.author, date=moment), "dim")]
        if rolls := rolls_text((roll for each in entries for roll in each.event.rolls), self.controller.game):
            facts.append((labelled(_("Dice"), rolls), "dim"))
        if entry.undone:
            struck = _("This action was struck out, and counts for nothing.")
            facts.append(
                (f"↶ {struck if entry.struck else _('This action was undone, and counts for nothing.')}", "bad")
            )
        content = VerticalGroup(Entries([replace(each, undone=False) for each in entries]), TextLabel(lines(*facts)))
        await tell(period_of(entry, self.list.feed.sessions), content)

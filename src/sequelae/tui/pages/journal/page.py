"""The whole journal: reading back, searching, and the game sessions."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.phrases import joined, rolls_text
from sequelae.rules.state import GameSession
from sequelae.text import clean
from sequelae.tui.commands import Command
from sequelae.tui.desk import Desk
from sequelae.tui.kit.controls import TextControl
from sequelae.tui.kit.dialogs import Picker, key_name, tell
from sequelae.tui.kit.entries import Entries
from sequelae.tui.kit.form import Form
from sequelae.tui.kit.ink import Heading, Part, Words, lines
from sequelae.tui.page import Page
from sequelae.tui.pages.journal.blocks import period_of
from sequelae.tui.pages.journal.entry_list import EntryList
from sequelae.tui.pages.journal.feed import Feed
from sequelae.tui.pages.journal.sessions import browse_sessions
from sequelae.tui.shell import Shell

_EVERYONE = 0


class SearchForm(Form[str]):
    WIDTH = 70

    def __init__(self, words: str) -> None:
        super().__init__(_("Search the journal"), _("Search"))
        self._words = words

    def controls(self) -> ComposeResult:
        yield TextControl("words", _("Words"), self._words)

    def preview(self) -> Part:
        return _("Entries with all these words, in English or in French, whatever the accents."), "dim"

    def edits(self) -> dict[str, object]:
        """A search is not work to be saved, so Esc leaves at once."""
        return {}

    async def submit(self) -> str:
        return clean(self["words"])


class JournalPage(Page):
    DEFAULT_CSS = "JournalPage #empty { padding: 1 2; }"
    name_id, key, title = "journal", "j", N_("Journal")
    about = N_(
        "All that has happened, the newest at the bottom, with the rolls, where each rule comes from and who did "
        "it. ↶ marks an undone action, which counts for nothing. ↑, PgUp, Home and the wheel go back; End returns "
        "to the newest entry, and the list then follows the game."
    )

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._version = desk.campaign.version()
        self.list = EntryList(Feed(desk.views))
        self._filters, self._empty = Heading(), Words(id="empty")
        self._sessions: dict[int, GameSession] = {}
        self._character_name = ""

    def compose(self) -> ComposeResult:
        yield self._filters
        yield self._empty
        yield self.list

    @property
    def shows_journal(self) -> bool:  # type: ignore[override]
        """What an action did is told above the footer unless it comes into sight."""
        return self.list.at_end and not self.filtered

    @property
    def filtered(self) -> bool:
        return bool(self.list.feed.search) or self.list.feed.character is not None

    def show(self) -> None:
        seen, self._version = self._version, self.desk.campaign.version()
        self._sessions = {session.number: session for session in self.desk.views.sessions()}
        self.list.show(self._sessions, reread=seen != self._version)
        feed = self.list.feed
        about = joined(self._character_name, _("“{text}”").format(text=feed.search) if feed.search else "")
        self._filters.show((about, "accent"))
        self._filters.display = self.filtered
        self._empty.show(_("Nothing matches. Press {key} to see the whole journal.").format(key=key_name(WHOLE.key)))
        self._empty.display = not feed.entries

    def on_entry_list_chosen(self) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke("journal.entry")

    async def _open(self, character: int | None = None, name: str = "", search: str = "") -> None:
        self.list.open(await asyncio.to_thread(Feed, self.desk.views, character=character, search=search))
        self._character_name = name
        self.desk.stage.redraw()

    async def search(self) -> None:
        if (words := await SearchForm(self.list.feed.search).ask()) is not None:
            await self._open(self.list.feed.character, self._character_name, words)

    async def choose_character(self) -> None:
        present = self.desk.names(lambda character: True)
        retired = {character.id: character.name for character in self.desk.views.retired()}
        rows: dict[int, list[Part]] = {_EVERYONE: [_("Everyone"), ""]}
        rows |= {
            key: [name, (_("retired") if key in retired else "", "dim")] for key, name in (present | retired).items()
        }
        chosen = await Picker(_("Whose journal?"), rows, self.list.feed.character or self.desk.selected_id).ask()
        if chosen is not None:
            await self._open(chosen or None, (present | retired).get(chosen, ""), self.list.feed.search)

    async def show_whole(self) -> None:
        await self._open()

    async def open_sessions(self) -> None:
        block = self.list.current
        if session := await browse_sessions(self.desk, block.entries[0].session if block else None):
            feed = Feed(self.desk.views)
            await asyncio.to_thread(
                feed.load_until, lambda oldest: not oldest.undone and oldest.session < session.number
            )
            self._show_from(feed, (e.id for e in feed.entries if not e.undone and e.session == session.number))

    async def show_in_context(self) -> None:
        if block := self.list.current:
            feed = Feed(self.desk.views)
            await asyncio.to_thread(feed.load_until, lambda oldest: (oldest.id or 0) <= block.id)
            self._show_from(feed, [block.id])

    def _show_from(self, feed: Feed, entry_ids: Iterable[int | None]) -> None:
        self.list.open(feed)
        self._character_name = ""
        self.desk.stage.redraw()
        if first := next(iter(entry_ids), None):
            self.list.go_to(first)

    async def open_entry(self) -> None:
        if (block := self.list.current) is None:
            raise Refused(_("Nothing matches. Press {key} to see the whole journal.").format(key=key_name(WHOLE.key)))
        entry = block.entries[0]
        moment = datetime.fromisoformat(entry.recorded_at).astimezone().strftime("%Y-%m-%d %H:%M")
        facts: list[Part] = ["", (_("By {author}, on {date}").format(author=entry.author, date=moment), "dim")]
        if rolls := rolls_text(roll for each in block.entries for roll in each.event.rolls):
            facts.append((_("{label}: {value}").format(label=_("Dice"), value=rolls), "dim"))
        if entry.undone:
            facts.append((f"↶ {_('This action was undone, and counts for nothing.')}", "bad"))
        content = VerticalGroup(Entries([replace(each, undone=False) for each in block.entries]), Words(lines(*facts)))
        await tell(period_of(entry, self._sessions), content)


WHOLE: Command[JournalPage] = Command(
    "journal.whole",
    "escape",
    N_("Whole journal"),
    N_("End the search and the filter"),
    JournalPage.show_whole,
    1,
    when=lambda page: page.filtered,
)
JournalPage.commands = (
    Command("journal.search", "/", N_("Search"), N_("Search the journal"), JournalPage.search, 3),
    Command(
        "journal.character", "o", N_("Character"), N_("Show one character's entries"), JournalPage.choose_character, 4
    ),
    Command(
        "journal.sessions",
        "g",
        N_("Game sessions"),
        N_("List the game sessions, to go to one or to edit it"),
        JournalPage.open_sessions,
        5,
    ),
    Command(
        "journal.entry",
        "enter",
        N_("Details"),
        N_("Show this entry's dice, author and real date"),
        JournalPage.open_entry,
        6,
    ),
    Command(
        "journal.context",
        "v",
        N_("In context"),
        N_("Show this entry in the whole journal"),
        JournalPage.show_in_context,
        2,
        when=lambda page: page.filtered,
    ),
    WHOLE,
)

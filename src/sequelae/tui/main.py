"""The screen of an open campaign, which holds the top bar and the pages and keeps them up to date."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from sequelae.campaign import Campaign, Outcome, TableView, folded
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.game import Game
from sequelae.rules.wording.phrases import joined
from sequelae.text import capitalised
from sequelae.tui import pages
from sequelae.tui.bars import Bar, clickable
from sequelae.tui.commands import ROUTINE, BoundCommand, Command, ListedCommand, bound_commands
from sequelae.tui.controller import Controller
from sequelae.tui.flows import proposing
from sequelae.tui.flows.commands import FLOW_COMMANDS
from sequelae.tui.notifier import Notifier
from sequelae.tui.page import Page
from sequelae.tui.page_holder import PageHolder
from sequelae.tui.shell import SHELL_COMMANDS, Shell
from sequelae.tui.tabs import TABS, Tab
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dates import format_clock
from sequelae.tui.widgets.styled_text import fitted, text

POLL_SECONDS = 0.15
_PREPARING_DELAY = 0.6
"""The seconds after which the other pages are built. By then, the app has started to import them."""


def _moment(table: TableView, game: Game) -> str:
    """Return the session, the time and the round, for the top bar."""
    running = table.session is not None and table.session.ended_at is None
    period = "" if table.round else _(game.words.downtime)
    if table.session and running:
        period = _("session {number}").format(number=table.session.number)
    fight = _("round {number}").format(number=table.round) if table.round else ""
    return " · ".join(filter(None, [period, format_clock(table.clock), fight]))


class TopBar(Bar):
    """The campaign's title, its clock and the tabs. They take one line on a wide terminal, and two on a narrow one."""

    def __init__(self, main: "MainScreen") -> None:
        super().__init__()
        self._main = main

    def state(self) -> object:
        controller = self._main.controller
        return (
            self._main.tab,
            self._main.tabs,
            controller.table.title,
            _moment(controller.table, controller.game),
            controller.campaign.read_only,
            current_app().settings.real_dice,
        )

    def _tabs(self, *, keys: bool) -> Text:
        tabs = Text()
        for tab in self._main.tabs:
            command = GO_COMMANDS[tab]
            key = f"{command.key} " if keys else ""
            title = _(tab.title)
            if tab == self._main.tab:
                tabs += clickable(command, (f"[{key}{title}]" if keys else f" [{title}]", "accent"))
            else:
                tabs += clickable(command, (f" {key}", "dim"), f"{title} " if keys else title)
        return tabs

    def render(self) -> Text:
        main = self._main
        width = self.size.width
        if (tabs := self._tabs(keys=True)).cell_len > width:
            tabs = self._tabs(keys=False)
        dice = text((f"{_('real dice')} ", "bad")) if current_app().settings.real_dice else Text()
        if main.controller.campaign.read_only:
            dice = text((f" {_('read-only')} ", "alarm"))
        moment = text(f" · {_moment(main.controller.table, main.controller.game)}")
        title = text((f" {main.controller.table.title}", "strong"))
        room = width if self.size.height > 1 else width - tabs.cell_len - dice.cell_len - 1
        title.truncate(max(4, room - moment.cell_len - 1), overflow="ellipsis")
        if self.size.height > 1:
            return text(fitted(title + moment, width), "\n", fitted(tabs, width - dice.cell_len), dice)
        return text(fitted(title + moment, room), dice, tabs)


class MainScreen(Shell):
    """Shows one page at a time, and polls the campaign for changes made by others."""

    def __init__(
        self, campaign: Campaign, leave: Callable[[], Awaitable[object]], tab_id: str, selected: int | None
    ) -> None:
        super().__init__()
        self.page: Page | None = None
        self.controller = Controller(campaign, self, selected)
        self.notifier = Notifier(self.controller)
        self.leave = leave
        self.tab = next((tab for tab in self.tabs if tab.id == tab_id), TABS[0])
        self._bar = TopBar(self)
        self._holder = PageHolder(self.controller, self.tab)

    @property
    def tabs(self) -> list[Tab]:
        """The tabs that the campaign's game has."""
        return [tab for tab, command in GO_COMMANDS.items() if command.is_in_game]

    def content(self) -> ComposeResult:
        yield self._bar
        yield self._holder

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._poll)
        if not self.app.is_headless:  # Nobody waits for the pages of an app that has no terminal.
            self.set_timer(_PREPARING_DELAY, lambda: self.run_worker(self.prepare_pages()))
        if forms := [form.heading for form in self.controller.unsent.all()]:
            reminder = _("What you were typing is kept. To go on, open it again: {forms}")
            self.say(reminder.format(forms=", ".join(forms)), "bad")
        try:
            self._turn_to(self.tab)
            self.notifier.greet()
        except Refused as refusal:
            self.say(str(refusal), "grave")

    async def prepare_pages(self) -> None:
        """Get the other pages ready while the user is idle, so that the first visit to each is quick."""
        await self._holder.prepare(self.tabs)

    def _poll(self) -> None:
        try:
            if self.page and not current_app().key_queue.busy:
                self.controller.reload_if_changed()
                self.controller.campaign.tell_of_loss()
                self.notifier.check()
        except Refused as refusal:
            self.say(str(refusal), "grave")

    async def go(self, page: str) -> Page:
        """Show the page with this tab id. A page keeps its cursors from one visit to the next."""
        tab = next(tab for tab in TABS if tab.id == page)
        with self.app.batch_update():
            built = await self._holder.build(tab)
            self._turn_to(tab)
        return built

    def _turn_to(self, tab: Tab) -> None:
        self.tab = tab
        self.page = self._holder.turn_to(tab)
        if self.page.shows_one_character:
            self.controller.select_a_known_sheet()
        try:
            self.redraw()
        finally:
            self.set_focus(self.page.first_focus(), scroll_visible=False)

    def selection(self, browsed: int | None) -> int | None:
        return self.page.selection(browsed) if self.page else browsed

    def redraw(self) -> None:
        if not self.footer.is_attached:
            return  # The screen is being taken apart, and a forecast has just ended.
        if self.page:
            self.page.show()
        self._bar.update()
        self.footer.update()

    def announce(self, outcome: Outcome) -> None:
        """Show an action's result above the footer, unless the current page already shows that result."""
        if self.page and not self.page.shows_journal:
            headline, *others = folded(outcome.entries, self.controller.game)
            # The last things to happen, and those that are good or bad news, are the ones that matter.
            news = [entry for entry in others if entry.tone != "plain"] or others
            self.say(" · ".join(entry.text for entry in [headline, *news[-2:]]))

    def about(self) -> tuple[str, str]:
        page = self.tab.page
        added = (words for part, words in page.about_parts.items() if self.controller.game.has(part))
        return _(self.tab.title), " ".join(map(_, (page.about, *added)))

    def abbreviations(self) -> Mapping[str, str]:
        game = self.controller.game
        found = {_(item.label): capitalised(_(item.in_full)) for item in game.sheet.fields if item.in_full}
        if len(columns := game.armour.columns) > 1:
            example = "/".join(str(number + 1) for number in range(len(columns)))
            found[example] = _("Armour: {columns}").format(columns=" / ".join(map(_, columns.values())))
        return found

    def bound_commands(self) -> list[BoundCommand]:
        commands = self.tab.commands_in(self.controller.game)
        own = bound_commands(commands, self.page, _(self.tab.title)) if self.page else []
        playing = bound_commands(FLOW_COMMANDS, self.controller, _("On every page"))
        return own + playing + bound_commands(MAIN_COMMANDS, self, _("Pages")) + super().bound_commands()

    def commands_elsewhere(self) -> list[BoundCommand]:
        return pages.elsewhere.commands_elsewhere(self.controller, self.tabs, self.tab)

    def offers(self) -> Mapping[str, str] | None:
        offers = self.page.offers() if self.page else None
        if offers is not None or not proposing.proposes(self.controller):
            return offers
        own = [command for command in self.tab.commands if command.key and 0 < command.footer < ROUTINE.stop]
        own.sort(key=lambda command: command.footer)
        suggested = proposing.offers(self.controller)
        awaited_die = {"accept": ""} if "accept" in suggested else {}  # It comes first, so that a phone shows it.
        return awaited_die | {command.id: "" for command in own} | suggested

    def is_relevant(self, bound: BoundCommand) -> bool:
        return self.tab.selects_character or bound.command.about != "character"

    def menu_title(self) -> str:
        selected = self.controller.selected if self.tab.selects_character else None
        return joined(selected.name, self.page.row_title()) if selected and self.page else _(self.tab.title)

    def menu_commands(self) -> list[BoundCommand]:
        """Return the page's own and suggested commands, those about its character, and any that is awaited."""
        wanted = {*(command.id for command in self.tab.commands_in(self.controller.game)), *(self.offers() or {})}
        return [
            bound
            for bound in super().menu_commands()
            if bound.command.id in wanted or bound.command.about == "character" or bound.command.is_awaited
        ]

    def own_commands(self) -> list[ListedCommand]:
        return [*self.tab.commands_in(self.controller.game), *FLOW_COMMANDS, *MAIN_COMMANDS]

    def competing_commands(self, command: ListedCommand) -> list[ListedCommand]:
        return competing_commands_in_campaign(command)


def competing_commands_in_campaign(command: ListedCommand) -> list[ListedCommand]:
    """Return the commands of an open campaign that can be available at the same time as this command."""
    tabs = [tab for tab in TABS if command in tab.commands] or TABS
    return [*(other for tab in tabs for other in tab.commands), *FLOW_COMMANDS, *MAIN_COMMANDS, *SHELL_COMMANDS]


GO_COMMANDS: dict[Tab, Command[MainScreen]] = {
    tab: Command(
        f"go.{tab.id}",
        tab.key,
        tab.title,
        tab.title,
        partial(MainScreen.go, page=tab.id),
        who="player",
        needs=tab.needs,
        words=tab.words,
    )
    for tab in TABS
}
MAIN_COMMANDS: tuple[Command[MainScreen], ...] = (
    *GO_COMMANDS.values(),
    Command(
        "campaigns",
        "L",
        N_("Campaigns"),
        N_("Go to the list of campaigns"),
        lambda main: main.leave(),
        who="owner",
        words=N_("switch campaign, another game, load"),
    ),
)

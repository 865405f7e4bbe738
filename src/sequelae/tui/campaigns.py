"""The screen that lists the user's campaigns and the demos."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime
from functools import cache
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container, Vertical

from sequelae import library
from sequelae.campaign import CAMPAIGN_TITLE, Campaign, Summary, summarise
from sequelae.campaign.actions import ChangeRules
from sequelae.exchange.files import typed_path
from sequelae.exchange.rule_files import read_game
from sequelae.i18n import N_, _, format_date, format_date_and_time, pgettext
from sequelae.library import Demo
from sequelae.rules.clock import format_day
from sequelae.rules.fields import FlagField
from sequelae.rules.game import Game
from sequelae.rules.registry import games
from sequelae.rules.wording.phrases import joined
from sequelae.tui.commands import BoundCommand, Command, ListedCommand, bound_commands
from sequelae.tui.flows.commands import command
from sequelae.tui.help import MAIN_KEYS
from sequelae.tui.main import MainScreen, competing_commands_in_campaign
from sequelae.tui.shell import SHELL_COMMANDS, WIDE, Shell
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.controls import ChoiceControl, TextControl, control
from sequelae.tui.widgets.dialogs import key_name
from sequelae.tui.widgets.form import Form
from sequelae.tui.widgets.labels import Panel, TextLabel
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart, fitted, labelled_value, lines, text
from sequelae.value import Value

ABOUT = N_(
    "Each campaign is one file, saved after every action. This list shows those in your own folder and in "
    "./campaigns. Opening a demo makes a new campaign of it, which is yours to play."
)
_OWN_GAME_FILE = "file"
_KEY_WIDTH = 8
_TALL = 40


class _HouseRule(Value):
    """A house rule that a new campaign can turn on with a tick."""

    tick: FlagField
    """The tick box, whose key is the key of the rule."""
    value: bool | int
    """The value that the tick gives to the rule."""
    applies: Callable[[Game], bool] = lambda game: True


_HOUSE_RULES = (
    _HouseRule(
        FlagField(
            "armour.wears",
            N_("Armour wears"),
            help=N_("House rule: a hit that takes points lowers the numbers of the piece that it struck by 1."),
        ),
        True,
        lambda game: game.armour.can_wear,
    ),
    _HouseRule(
        FlagField(
            "afflictions.grave_after_days",
            N_("Neglect is grave"),
            help=N_("House rule: a complication turns grave after 10 days with no doctor in charge."),
        ),
        10,
        lambda game: bool(game.tables.complications),
    ),
)


@cache
def _rules_for(game_id: str) -> list[_HouseRule]:
    """Return the house rules that apply to a built-in game."""
    game = games()[game_id]()
    return [rule for rule in _HOUSE_RULES if rule.applies(game)]


def _create(path: Path, game: str | Game, title: str, house_rules: Sequence[_HouseRule]) -> Campaign:
    """Make a campaign, and turn on those of these house rules that apply to its game and are not on already."""
    campaign = Campaign.create(path, game, title=title)
    already_on = {rule.key for rule in campaign.views.rules() if rule.value} if house_rules else set()
    wanted = [rule for rule in house_rules if rule.applies(campaign.game) and rule.tick.key not in already_on]
    if wanted:
        campaign.perform(ChangeRules({rule.tick.key: rule.value for rule in wanted}))
    return campaign


class NewCampaignForm(Form[Campaign]):
    WIDTH = 70

    def __init__(self) -> None:
        super().__init__(_("New campaign"), _("Create"))

    def controls(self) -> ComposeResult:
        yield control(CAMPAIGN_TITLE)
        titles = {key: game.title for key, game in games().items()} | {_OWN_GAME_FILE: _("Your own game file")}
        yield ChoiceControl("rules", _("Game"), titles)
        yield TextControl("file", _("Game file"), hint=_("only for your own game, like ~/mine.toml"))
        yield from (control(rule.tick) for rule in _HOUSE_RULES)

    def _offered_rules(self) -> list[_HouseRule]:
        """Return the house rules that apply to the chosen game. A game file is not read yet, so it is offered all."""
        return list(_HOUSE_RULES) if self["rules"] == _OWN_GAME_FILE else _rules_for(self["rules"])

    def changed(self, key: str) -> None:
        if key == "file" and self.get_text("file").strip():
            self.control("rules").set(_OWN_GAME_FILE)
        offered = self._offered_rules()
        for rule in _HOUSE_RULES:
            self.control(rule.tick.key).display = rule in offered

    def opened(self) -> None:
        super().opened()
        self.changed("rules")

    def preview(self) -> TextPart:
        own = _("A TOML file of twenty lines is enough. The campaign keeps its own copy.")
        about_game: list[TextPart] = [own]
        if game := games().get(self["rules"]):
            about_game = [(_(words), "plain") for words in (game.words.summary, game.address) if words]
        return lines(*about_game, *((_(rule.tick.help), "dim") for rule in self._offered_rules()))

    async def submit(self) -> Campaign | None:
        title = CAMPAIGN_TITLE.require(self.get_text("title"))
        game = self["rules"]
        if game == _OWN_GAME_FILE:
            game = await asyncio.to_thread(read_game, typed_path(self.get_text("file")))
        path = library.path_for_title(title, numbered=True)
        ticked = [rule for rule in _HOUSE_RULES if self.get_flag(rule.tick.key)]
        return await asyncio.to_thread(_create, path, game, title, ticked)


def _summary_lines(summary: Summary) -> list[TextPart]:
    if summary.fault:
        return [(summary.fault, "grave")]
    day = format_day(summary.clock, summary.calendar)
    played = datetime.fromtimestamp(summary.modified)
    return [
        labelled_value(_("Game"), summary.game),
        labelled_value(_("In the story"), joined(day, pgettext("campaign", "closed") if summary.closed else "")),
        labelled_value(_("Last played"), format_date_and_time(played)),
    ]


def _story_lines(summary: Summary) -> list[TextPart]:
    """Return the party and the latest game sessions, each under a heading."""
    drawn: list[TextPart] = []
    if summary.party:
        drawn += ["", (_("The party"), "strong"), ", ".join(summary.party)]
    if summary.sessions:
        drawn += ["", (_("Latest game sessions"), "strong")]
        drawn += [text(fitted((str(number), "dim"), _KEY_WIDTH // 2), title) for number, title in summary.sessions]
    return drawn


def _keys_in_a_campaign() -> TextPart:
    """Return the keys that a newcomer needs, as the user has set them."""
    chosen = current_app().settings.keys
    drawn: list[TextPart] = [(_("The main keys, once a campaign is open"), "strong")]
    for name, command_ids, meaning in MAIN_KEYS:
        key = next((chosen[known] for known in command_ids.split() if known in chosen), name)
        drawn.append(text(fitted((key_name(key) if command_ids else _(name), "accent"), _KEY_WIDTH), _(meaning)))
    return lines(*drawn)


def _getting_started() -> TextPart:
    opening, new = CAMPAIGN_COMMANDS[:2]
    ways = {opening: _("On a demo: try a fight that is under way"), new: _("Start a campaign of your own")}
    return lines(*(text(fitted((key_name(way.key), "accent"), _KEY_WIDTH), words) for way, words in ways.items()))


class CampaignsScreen(Shell):
    def __init__(self, demos: Sequence[Demo], open_campaign: Callable[[Campaign], Awaitable[None]]) -> None:
        super().__init__()
        self._demos = demos
        self._open_campaign = open_campaign
        self._summaries: dict[Path, Summary] = {path: summarise(path) for path in library.campaign_paths()}
        self.rows: Rows[Path | Demo] = Rows(
            Column(_("Campaign"), least=16), Column(_("Game"), least=12), Column(_("Last played"), least=10)
        )
        self._banner = TextLabel(id="banner")
        self._detail = TextLabel()
        self._pane = Panel("", self._detail, classes="pane")
        self._start = TextLabel()

    def content(self) -> ComposeResult:
        yield self._banner
        with Container(classes="list-and-pane"):
            yield Panel(_("Campaigns"), self.rows, classes="-flush listing")
            yield Vertical(self._pane, Panel(_("Getting started"), self._start, id="start"), classes="beside")

    @property
    def _is_roomy(self) -> bool:
        """Whether there is room for the story of a campaign, and for the main keys."""
        return self.app.size.width >= WIDE and self.app.size.height >= _TALL

    def on_resize(self) -> None:
        if self._is_roomy != self.has_class("-roomy"):
            self.redraw()

    def redraw(self) -> None:
        self.set_class(self._is_roomy, "-roomy")
        motto = _("A campaign manager for games in which wounds last")
        self._banner.show(lines(("S E Q U E L A E", "accent"), (motto, "dim")))
        self._start.show(lines(_getting_started(), "", _keys_in_a_campaign()) if self._is_roomy else _getting_started())
        rows: dict[Path | Demo, list[TextPart]] = {}
        for path, summary in self._summaries.items():
            when = pgettext("campaign", "closed") if summary.closed else format_day(summary.clock, summary.calendar)
            played = f"{format_date(datetime.fromtimestamp(summary.modified).date())} · {when}"
            rows[path] = [
                (summary.title, "strong"),
                summary.game,
                (_("cannot be opened"), "grave") if summary.fault else played,
            ]
        for demo in self._demos:
            rows[demo] = [
                demo.title,
                demo.game,
                (_("demo"), "accent"),
            ]
        self.rows.show(rows)
        self.set_focus(self.rows)
        self.footer.update()
        self._describe()

    def _describe(self) -> None:
        row = self.rows.current
        if isinstance(row, Demo):
            self._pane.label(text(row.title, (f" · {_('demo')}", "aside")))
            hint = _("Enter makes a campaign of this demo, for you to play.")
            self._detail.show(lines(row.summary, labelled_value(_("Game"), row.game), (hint, "dim")))
        elif row:
            self._pane.label(self._summaries[row].title)
            story = _story_lines(self._summaries[row]) if self._is_roomy else []
            self._detail.show(lines(*_summary_lines(self._summaries[row]), (str(row), "dim"), *story))
        else:
            self._detail.show((_(ABOUT), "dim"))

    def on_rows_highlighted(self) -> None:
        self._describe()
        self.footer.update()

    def on_rows_selected(self) -> None:
        self.invoke("campaigns.open")

    def competing_commands(self, command: ListedCommand) -> list[ListedCommand]:
        """Return the commands that cannot share this command's key.

        If the command also works in an open campaign, the result includes the commands of an open campaign.
        """
        return [
            *super().competing_commands(command),
            *(competing_commands_in_campaign(command) if command in SHELL_COMMANDS else ()),
        ]

    def about(self) -> tuple[str, str]:
        return _("Campaigns"), _(ABOUT)

    def bound_commands(self) -> list[BoundCommand]:
        return bound_commands(CAMPAIGN_COMMANDS, self, _("Campaigns")) + super().bound_commands()

    async def open_current(self) -> None:
        row = self.rows.current
        if isinstance(row, Demo):
            self.say(_("Setting up {title}…").format(title=row.title))
            path = await asyncio.to_thread(row.create)
            await self._open_campaign(await asyncio.to_thread(Campaign.open, path))
            if isinstance(opened := current_app().screen, MainScreen) and opened.controller.table.round:
                hint = _("A fight is on. Press {attack} to attack, {turn} for the next turn, {undo} to undo.")
                opened.say(hint.format(**{name: command(name).key for name in ("attack", "turn", "undo")}), "accent")
        elif row:
            await self._open_campaign(await asyncio.to_thread(Campaign.open, row))

    @property
    def summary(self) -> Summary | None:
        """The summary of the campaign under the cursor, or None if it is a demo or cannot be opened."""
        row = self.rows.current
        return self._summaries[row] if isinstance(row, Path) and not self._summaries[row].fault else None

    async def _change_current(self, change: Callable[[Campaign], None], done: str) -> None:
        """Apply a change to the campaign under the cursor, then show the message `done`."""

        def work(path: Path) -> Summary:
            with Campaign.open(path) as campaign:
                change(campaign)
            return summarise(path)

        if isinstance(row := self.rows.current, Path):
            self.say(_("One moment…"))
            self._summaries[row] = await asyncio.to_thread(work, row)
            self.redraw()
            self.say(done.format(title=self._summaries[row].title))

    async def close_current(self) -> None:
        await self._change_current(Campaign.seal, _("{title} is closed: it can be read, but not changed."))

    async def reopen_current(self) -> None:
        await self._change_current(Campaign.reopen, _("{title} can be played again."))

    async def create(self) -> None:
        if campaign := await NewCampaignForm().ask():
            await self._open_campaign(campaign)


CAMPAIGN_COMMANDS: tuple[Command[CampaignsScreen], ...] = (
    Command(
        "campaigns.open",
        "enter",
        N_("Open"),
        N_("Open the campaign or the demo"),
        CampaignsScreen.open_current,
        1,
        words=N_("play, load, continue"),
    ),
    Command(
        "campaigns.new",
        "n",
        N_("New campaign"),
        N_("Create an empty campaign"),
        CampaignsScreen.create,
        2,
        words=N_("create, start a game"),
    ),
    Command(
        "campaigns.close",
        "c",
        N_("Close as finished"),
        N_("Make a finished campaign read-only; it can be reopened"),
        CampaignsScreen.close_current,
        3,
        when=lambda screen: screen.summary is not None and not screen.summary.closed,
        who="owner",
        words=N_("archive, lock"),
    ),
    Command(
        "campaigns.reopen",
        "r",
        N_("Reopen"),
        N_("Make a closed campaign playable again"),
        CampaignsScreen.reopen_current,
        3,
        when=lambda screen: screen.summary is not None and screen.summary.closed,
        who="owner",
        words=N_("unlock, resume"),
    ),
)

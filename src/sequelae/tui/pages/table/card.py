"""The card of the last action: what happened, in words. Its sums and the origins of its rules are behind `=`."""

from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from sequelae.campaign import Entry
from sequelae.errors import Refused
from sequelae.i18n import N_, _
from sequelae.rules.clock import format_time
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.events.characters import CharacterAdded
from sequelae.rules.events.fights import Attacked, EncounterStarted
from sequelae.rules.events.harm import Died, HitTaken
from sequelae.rules.events.remedies import CarePaid, RemedyTried
from sequelae.rules.events.sequelae import SequelaGained
from sequelae.tui.bars import clickable
from sequelae.tui.commands import Command, for_gm
from sequelae.tui.controller import Controller
from sequelae.tui.flows.commands import command
from sequelae.tui.page import Page
from sequelae.tui.pages.table.panels import TextPanel
from sequelae.tui.widgets.dates import format_clock
from sequelae.tui.widgets.dialogs import key_name, tell
from sequelae.tui.widgets.entries import (
    HOUSE_MARK,
    SIGNS,
    Entries,
    headline_of,
    house_legend,
    house_mark,
    only_advances_turns,
    passes_a_round,
    text_with_cost,
)
from sequelae.tui.widgets.styled_text import TextPart, first_lines, fitted, text, wrapped
from sequelae.value import replace

_GRAVITY = list(SIGNS)
_TOLD_FIRST = (Died, SequelaGained, HitTaken)
_MOST_ENTRIES = 60
_LONGEST_NAME = 16
_LONGEST_STORY = 7
_MOST_EARLIER = 6
"""The most lines that the card gives to earlier actions during a fight."""


def recent_actions(controller: Controller, least: int = _MOST_ENTRIES) -> list[list[Entry]]:
    """Return the entries of the latest actions, oldest first, leaving out actions that only pass the turn.

    It reads back until it has `least` entries, and two actions that were not undone.
    """

    def enough(actions: list[list[Entry]]) -> bool:
        told = [entries for entries in actions if not only_advances_turns(entries)]
        return sum(map(len, told)) >= least and sum(not entries[0].undone for entries in told) > 1

    def read() -> list[list[Entry]]:
        try:
            latest = controller.views.latest(_MOST_ENTRIES, enough)
        except Refused as refusal:  # A damaged entry must not take the order of turns with it.
            controller.screen.say(str(refusal), "grave")
            return []
        actions = (list(entries) for _action, entries in groupby(latest, lambda entry: entry.action))
        return [entries for entries in actions if not only_advances_turns(entries)]

    return controller.cached(("recent actions", least), read)


async def show_arithmetic(controller: Controller) -> None:
    entries = [entry for action in reversed(recent_actions(controller)) for entry in action]
    await tell(_("The arithmetic, newest action first"), Entries(entries))


ARITHMETIC: Command[Page] = Command(
    "table.arithmetic",
    "=",
    N_("Arithmetic"),
    N_("Show the dice and sums of the last actions, and where each rule comes from"),
    lambda page: show_arithmetic(page.controller),
    10,
    who="player",
    words=N_("sums, maths, why, explain, details"),
)


def _sentence(entry: Entry, width: int) -> list[Text]:
    first, *rest = wrapped((text_with_cost(entry) + house_mark(entry), entry.tone), width - 2)
    return [text((f"{SIGNS[entry.tone]} ", entry.tone), first), *(text("  ", line) for line in rest)]


def _in_full(entries: Sequence[Entry], width: int, height: int, *, titled: bool) -> list[Text] | None:
    """Return every entry in words, or None if they do not fit. Spare lines go to consequences, gravest first."""
    blocks = [[] if titled and not index else _sentence(entry, width) for index, entry in enumerate(entries)]
    if (spare := height - sum(map(len, blocks))) < 0:
        return None
    for index in sorted(range(len(entries)), key=lambda index: -_GRAVITY.index(entries[index].tone)):
        if words := entries[index].consequences:
            shown = first_lines(wrapped((words, "dim"), width, "  "), width, spare)
            blocks[index] += shown
            spare -= len(shown)
    return [line for block in blocks for line in block]


def _briefly(entry: Entry, controller: Controller) -> TextPart:
    """Return an entry in few words, without the name that it starts with."""
    if isinstance(entry.event, HitTaken) and (entry.event.location or entry.cost):
        where = controller.game.anatomy.label(entry.event.location) if entry.event.location else ""
        return (", ".join(filter(None, [where, entry.cost])), entry.tone)
    name = entry.event.name
    return (
        entry.text.removeprefix(name).removeprefix("'s").lstrip(" :") if entry.text.startswith(name) else entry.text,
        entry.tone,
    )


def _without_earlier_remedies(entries: list[Entry]) -> list[Entry]:
    """Return one character's entries with only the last attempt at each wound's remedy."""
    last_attempts = {entry.event.wound: entry for entry in entries if isinstance(entry.event, RemedyTried)}
    return [
        entry
        for entry in entries
        if not isinstance(entry.event, RemedyTried) or entry is last_attempts[entry.event.wound]
    ]


def _outcome(entries: list[Entry], controller: Controller) -> Text:
    """Return a summary of what happened to one character, with lasting effects first.

    If there are many entries, as after a wait, only the last two notable ones are kept, after any bill for care.
    """
    entries = _without_earlier_remedies(entries)
    long = len(entries) > _LONGEST_STORY
    bills = [entry for entry in entries if isinstance(entry.event, CarePaid)]
    story = [entry for entry in entries if not isinstance(entry.event, CarePaid)]
    kept = ([entry for entry in story if entry.tone != "plain"] or story)[-2:] if long else story
    ranked = sorted(
        kept, key=lambda entry: (*(not isinstance(entry.event, kind) for kind in _TOLD_FIRST), entry.tone == "plain")
    )
    return text(("… " if long else "", "dim")) + text((" · ", "dim")).join(
        text(_briefly(entry, controller), house_mark(entry)) for entry in [*bills, *ranked]
    )


def _by_character(entries: Sequence[Entry], controller: Controller, width: int, height: int) -> list[Text]:
    """Return a line for each character, and further lines while there is room."""
    groups: dict[str, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.event.name, []).append(entry)
    unnamed = groups.pop("", [])
    groups = groups or {"": unnamed}
    gravest = {name: max((entry.tone for entry in group), key=_GRAVITY.index) for name, group in groups.items()}
    names = list(groups)
    if len(names) > height:
        names = sorted(names, key=lambda name: -_GRAVITY.index(gravest[name]))[: max(1, height - 1)]
    margin = min(_LONGEST_NAME, max(map(len, names)))
    drawn = []
    spare = height - len(names) - (len(names) < len(groups))
    for name in names:
        rows = wrapped(_outcome(groups[name], controller), width - margin - 4)
        if len(rows) > spare + 1:
            rows = [*rows[:spare], fitted(Text(" ").join(rows[spare:]), width - margin - 4)]
        spare -= len(rows) - 1
        start = text((f"{SIGNS[gravest[name]]} ", gravest[name]), fitted((name, "strong"), margin), "  ")
        drawn += [start + rows[0], *(text(" " * start.cell_len, row) for row in rows[1:])]
    if rest := [name for name in groups if name not in names]:
        drawn.append(fitted((f"  +{len(rest)}  {', '.join(rest)}", "dim"), width))
    return drawn


def _earlier(actions: Sequence[list[Entry]], width: int, height: int) -> list[Text]:
    """Return a line for each thing that mattered in earlier actions, newest first."""
    drawn = []
    for first, *others in map(_arrivals_together, reversed(actions)):
        news = [entry for entry in others if entry.tone != "plain" or isinstance(entry.event, HitTaken)]
        landed = isinstance(first.event, Attacked) and any(isinstance(entry.event, HitTaken) for entry in news)
        for index, entry in enumerate(news if landed else [first, *news]):
            time = "" if index else format_time(first.event.at)
            words = headline_of(entry) if entry.undone else text_with_cost(entry) + house_mark(entry)
            sign: TextPart = ("↶", "dim") if entry.undone else (SIGNS[entry.tone], entry.tone)
            drawn.append(fitted(text((f"{time:8} ", "dim"), sign, (f" {words}", "dim")), width))
        if len(drawn) >= height:
            break
    heading = f"─ {_('Earlier')} "
    return [text((heading.ljust(width, "─"), "dim")), *drawn[: height - 1]] if drawn and height > 1 else []


def _arrivals_together(entries: list[Entry]) -> list[Entry]:
    """Replace the entries of several characters' arrivals with one that names them all."""
    if len(arrivals := [entry for entry in entries if isinstance(entry.event, CharacterAdded)]) < 2:
        return entries
    names = _("They arrive: {names}").format(names=", ".join(entry.event.name for entry in arrivals))
    together = replace(arrivals[0], text=names, event=replace(arrivals[0].event, character=None, name=""))
    return [together if entry is arrivals[0] else entry for entry in entries if entry not in arrivals[1:]]


class LastActionCard(TextPanel):
    """The panel that describes the last action. It keeps showing that action when the GM passes the turn or round."""

    def _split(self) -> tuple[list[Entry], list[list[Entry]]]:
        """Return the entries that the card describes in detail, and the other recent actions."""
        actions = recent_actions(self.controller, self.app.size.height // 2)
        standing = [entries for entries in actions if not entries[0].undone]
        shown = standing[-1:]
        if len(standing) > 1 and passes_a_round(standing[-1]) and not passes_a_round(standing[-2]):
            shown = standing[-2:]
        news = _arrivals_together([entry for entries in shown for entry in entries])
        return news, [action for action in actions if action not in shown]

    @property
    def deaths(self) -> list[Entry]:
        """The deaths of player characters among the entries that the card describes."""
        dead = {
            character.id
            for character in self.controller.table.characters
            if not character.npc and character.status == "dead"
        }
        return (
            [entry for entry in self._split()[0] if isinstance(entry.event, Died) and entry.event.character in dead]
            if dead
            else []
        )

    def lines_wanted(self) -> int:
        """Ask for a line for each character whom the last action touched, and two more for a death."""
        touched = {entry.event.character for entry in self._split()[0] if not isinstance(entry.event, Attacked)}
        return len(touched - {None}) + (2 if self.deaths else 0)

    def show(self) -> None:
        entries, others = self._split()
        width, height = self.room
        deaths = self.deaths
        self.set_class(bool(deaths), "-grave", "-death")
        if deaths:
            self.controller.mourned |= {entry.event.character for entry in deaths}
            drawn = self._death_notice(deaths)
            rest = [entry for entry in entries if entry not in deaths]
            title = "† " + _("Death of {name}").format(name=", ".join(entry.event.name for entry in deaths))
            self._fill_with_note(title, drawn + self._account(rest, height - len(drawn), titled=False))
            return
        titled = len(entries) > 1 and isinstance(entries[0].event, Attacked | TimePassed | EncounterStarted)
        drawn = self._account(entries, height, titled=titled)
        gap = [Text()] if height - len(drawn) > 3 else []
        spare = height - len(drawn) - len(gap)
        earlier = _earlier(others, width, min(_MOST_EARLIER + 1, spare) if self.controller.table.round else spare)
        title = entries[0].text + house_mark(entries[0]) if titled else _("Last action")
        self._fill_with_note(title, [*drawn, *gap, *earlier])

    def _fill_with_note(self, title: str, drawn: list[Text]) -> None:
        """Show the lines, with the key of the arithmetic and, if a house rule's sign is among them, its meaning."""
        note = clickable(ARITHMETIC, (key_name(ARITHMETIC.key), "accent"), f" {_(ARITHMETIC.label)}")
        if any(HOUSE_MARK in words for words in (title, *(line.plain for line in drawn))):
            note = text((f"{house_legend()} · ", "aside"), note)
        self.fill(title, drawn, note)

    def _account(self, entries: list[Entry], height: int, *, titled: bool) -> list[Text]:
        if not entries or height < 1:
            return []
        width = self.room.width
        return _in_full(entries, width, height, titled=titled) or _by_character(
            entries[titled:], self.controller, width, height
        )

    def _death_notice(self, deaths: list[Entry]) -> list[Text]:
        width, height = self.room
        add = command("add")
        offer = for_gm(f"{key_name(add.key)}  {_('Create a replacement')}")
        words = [line.plain for entry in deaths for line in wrapped(f"† {entry.text}{house_mark(entry)}", width)]
        words = ["", *words, format_clock(deaths[-1].event.at), ""] if height > 9 else words
        band = [text((fitted(line.center(width), width).plain, "alarm")) for line in words]
        return [*band, clickable(add, (offer.center(width), "accent"))] if offer else band

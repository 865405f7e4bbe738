"""The card of the last action: what happened, in words, then as much of the arithmetic as fits."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from sequelae.campaign import Entry
from sequelae.i18n import _
from sequelae.rules.clock import format_time
from sequelae.rules.events.campaign import TimePassed
from sequelae.rules.events.characters import CharacterAdded
from sequelae.rules.events.fights import Attacked, EncounterStarted
from sequelae.rules.events.harm import Died, HitTaken
from sequelae.tui.commands import for_gm
from sequelae.tui.controller import Controller
from sequelae.tui.flows import command
from sequelae.tui.pages.table.commands import ARITHMETIC
from sequelae.tui.pages.table.panels import TextPanel
from sequelae.tui.pages.table.recent import recent_actions
from sequelae.tui.shell import clickable
from sequelae.tui.widgets.dates import format_clock
from sequelae.tui.widgets.dialogs import key_name
from sequelae.tui.widgets.entries import SIGNS, detail_lines, headline_of, passes_a_round, text_with_cost
from sequelae.tui.widgets.styled_text import TextPart, fitted, text, wrapped
from sequelae.value import replace

_GRAVITY = list(SIGNS)
_TOLD_FIRST = ("died", "sequela", "hit")
_LONGEST_NAME = 16
_LONGEST_STORY = 7
_ABOVE = 12
"""The fewest lines of the screen that are not the card's."""


def _sentence(entry: Entry, width: int) -> list[Text]:
    first, *rest = wrapped((text_with_cost(entry), entry.tone), width - 2)
    return [text((f"{SIGNS[entry.tone]} ", entry.tone), first), *(text("  ", line) for line in rest)]


def _in_full(entries: Sequence[Entry], width: int, height: int, *, titled: bool) -> list[Text] | None:
    """None if the words alone do not fit. The room left goes to a line of arithmetic each, hits first, then to more."""
    blocks = [[] if titled and not index else _sentence(entry, width) for index, entry in enumerate(entries)]
    if (spare := height - sum(map(len, blocks))) < 0:
        return None
    details = [detail_lines(entry, width - 2) for entry in entries]
    ranks = [(not isinstance(entry.event, HitTaken), -_GRAVITY.index(entry.tone)) for entry in entries]
    # A wound's detail opens on its description, which is read aloud: it gets a second line.
    wanted = sorted(
        (row > (entries[index].tone == "grave"), ranks[index], index, row)
        for index, rows in enumerate(details)
        for row in range(len(rows))
    )
    granted = Counter(index for *_rank, index, _row in wanted[:spare])
    for index, count in granted.items():
        blocks[index] += [text("  ", line) for line in detail_lines(entries[index], width - 2, count)]
    return [line for block in blocks for line in block]


def _briefly(entry: Entry, controller: Controller) -> TextPart:
    """Without the name that its line starts with."""
    if isinstance(entry.event, HitTaken) and entry.event.location:
        where = controller.game.location_label(entry.event.location)
        return (", ".join(filter(None, [where, entry.cost])), entry.tone)
    name = entry.event.name
    return (
        entry.text.removeprefix(name).removeprefix("'s").lstrip(" :") if entry.text.startswith(name) else entry.text,
        entry.tone,
    )


def _outcome(entries: list[Entry], controller: Controller) -> Text:
    """What lasts comes first, and small things last. Of a long story, such as a wait's, it tells the end."""
    long = len(entries) > _LONGEST_STORY
    kept = ([entry for entry in entries if entry.tone != "plain"] or entries)[-2:] if long else entries
    ranked = sorted(kept, key=lambda e: (*(e.event.kind != kind for kind in _TOLD_FIRST), e.tone == "plain"))
    return text(("… " if long else "", "dim")) + text((" · ", "dim")).join(
        text(_briefly(e, controller)) for e in ranked
    )


def _by_character(entries: Sequence[Entry], controller: Controller, width: int, height: int) -> list[Text]:
    """A line for each; then second lines, and each hit's sum, while there is room."""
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
    drawn, spare = [], height - len(names) - (len(names) < len(groups))
    for name in names:
        rows = wrapped(_outcome(groups[name], controller), width - margin - 4)
        if len(rows) > spare + 1:
            rows = [*rows[:spare], fitted(Text(" ").join(rows[spare:]), width - margin - 4)]
        spare -= len(rows) - 1
        start = text((f"{SIGNS[gravest[name]]} ", gravest[name]), fitted((name, "strong"), margin), "  ")
        drawn += [start + rows[0], *(text(" " * start.cell_len, row) for row in rows[1:])]
    if rest := [name for name in groups if name not in names]:
        drawn.append(fitted((f"  +{len(rest)}  {', '.join(rest)}", "dim"), width))
    for hit in [entry for entry in entries if isinstance(entry.event, HitTaken) and entry.detail][: max(0, spare)]:
        whose = fitted((hit.event.name, "dim"), margin)
        drawn += [text("  ", whose, "  ", line) for line in detail_lines(hit, width - margin - 4, 1)]
    return drawn


def _earlier(actions: Sequence[list[Entry]], width: int, height: int) -> list[Text]:
    """Newest first, a line for each thing that mattered."""
    drawn = []
    for first, *others in map(_arrivals_together, reversed(actions)):
        news = [entry for entry in others if entry.tone != "plain" or isinstance(entry.event, HitTaken)]
        landed = isinstance(first.event, Attacked) and any(isinstance(entry.event, HitTaken) for entry in news)
        for index, entry in enumerate(news if landed else [first, *news]):
            time = "" if index else format_time(first.event.at)
            words = headline_of(entry) if entry.undone else text_with_cost(entry)
            sign: TextPart = ("↶", "dim") if entry.undone else (SIGNS[entry.tone], entry.tone)
            drawn.append(fitted(text((f"{time:8} ", "dim"), sign, (f" {words}", "dim")), width))
        if len(drawn) >= height:
            break
    heading = f"─ {_('Earlier')} "
    return [text((heading.ljust(width, "─"), "dim")), *drawn[: height - 1]] if drawn and height > 1 else []


def _arrivals_together(entries: list[Entry]) -> list[Entry]:
    if len(arrivals := [entry for entry in entries if isinstance(entry.event, CharacterAdded)]) < 2:
        return entries
    names = _("They arrive: {names}").format(names=", ".join(entry.event.name for entry in arrivals))
    together = replace(arrivals[0], text=names, event=replace(arrivals[0].event, character=None, name=""))
    return [together if one is arrivals[0] else one for one in entries if one not in arrivals[1:]]


class Card(TextPanel):
    """Going to the next turn or round leaves the blow that the GM is still narrating."""

    def _split(self) -> tuple[list[Entry], list[list[Entry]]]:
        """The card's entries, and the other actions."""
        actions = recent_actions(self.controller, self.app.size.height - _ABOVE)
        standing = [entries for entries in actions if not entries[0].undone]
        shown = standing[-1:]
        if len(standing) > 1 and passes_a_round(standing[-1]) and not passes_a_round(standing[-2]):
            shown = standing[-2:]
        news = _arrivals_together([entry for entries in shown for entry in entries])
        return news, [one for one in actions if one not in shown]

    @property
    def deaths(self) -> list[Entry]:
        """Those of player characters, while they are the news."""
        dead = {c.id for c in self.controller.table.characters if not c.npc and c.status == "dead"}
        return [e for e in self._split()[0] if isinstance(e.event, Died) and e.event.character in dead] if dead else []

    def lines_wanted(self) -> int:
        """One for each character whom it is about."""
        touched = {entry.event.character for entry in self._split()[0] if not isinstance(entry.event, Attacked)}
        return len(touched - {None}) + 2 * bool(self.deaths)

    def show(self) -> None:
        (entries, others), (width, height), deaths = self._split(), self.room, self.deaths
        self.set_class(bool(deaths), "-grave", "-death")
        note = clickable(ARITHMETIC, (key_name(ARITHMETIC.key), "accent"), f" {_(ARITHMETIC.label)}")
        if deaths:
            self.controller.mourned |= {entry.event.character for entry in deaths}
            drawn = self._death_notice(deaths)
            rest = [entry for entry in entries if entry not in deaths]
            title = "† " + _("Death of {name}").format(name=", ".join(entry.event.name for entry in deaths))
            self.fill(title, drawn + self._account(rest, height - len(drawn), titled=False), note)
            return
        titled = len(entries) > 1 and isinstance(entries[0].event, Attacked | TimePassed | EncounterStarted)
        drawn = self._account(entries, height, titled=titled)
        gap = [Text()] if height - len(drawn) > 3 else []
        earlier = _earlier(others, width, height - len(drawn) - len(gap))
        self.fill(entries[0].text if titled else _("Last action"), [*drawn, *gap, *earlier], note)

    def _account(self, entries: list[Entry], height: int, *, titled: bool) -> list[Text]:
        if not entries or height < 1:
            return []
        width = self.room.width
        return _in_full(entries, width, height, titled=titled) or _by_character(
            entries[titled:], self.controller, width, height
        )

    def _death_notice(self, deaths: list[Entry]) -> list[Text]:
        (width, height), add = self.room, command("add")
        offer = for_gm(f"{key_name(add.key)}  {_('Create a replacement')}")
        words = [line.plain for entry in deaths for line in wrapped(f"† {entry.text}", width)]
        words = ["", *words, format_clock(deaths[-1].event.at), ""] if height > 9 else words
        band = [text((fitted(line.center(width), width).plain, "alarm")) for line in words]
        return [*band, clickable(add, (offer.center(width), "accent"))] if offer else band

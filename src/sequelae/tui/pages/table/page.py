"""The Table: everyone in play, what cannot wait, and the live journal."""

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import DataTable

from sequelae.campaign import CharacterView, Ongoing, Peril, Perils, WoundView, percent, perils, triage
from sequelae.campaign.actions import EndFight, SetPresence, StartFight
from sequelae.i18n import N_, _
from sequelae.rules.clock import format_briefly, format_due
from sequelae.rules.vocabulary import wound_number
from sequelae.tui.browsing import nobody_here
from sequelae.tui.commands import Command, for_gm
from sequelae.tui.controller import Controller
from sequelae.tui.flows import command, hazards
from sequelae.tui.flows.roster import add_copies
from sequelae.tui.page import Page
from sequelae.tui.pages.healing.outlook import peril_ink
from sequelae.tui.shell import WIDE, Shell, clickable
from sequelae.tui.widgets.dialogs import MultiPicker, key_name
from sequelae.tui.widgets.entries import LatestEntries
from sequelae.tui.widgets.ink import Heading, Ink, Part, Words, fitted, lines, points_bar, text
from sequelae.tui.widgets.rows import Column, Rows

_BARS = 3
_HEADINGS = 2
_MOST_ALARMS = 4
_LEAST_JOURNAL_LINES = 8
_MOST_ROWS_PERCENT = 55
_WIDEST_WOUND = 44


def _row(character: CharacterView, digits: int, wide: bool) -> list[Part]:
    ink: Ink = "dim" if not character.active else "plain" if character.npc else "strong"
    hidden = f"{_('hidden')}, " if character.hidden else ""
    bar = points_bar(character.points, character.max_points, 12 if wide else 6)
    points = text(
        bar if character.active else (bar.plain, "dim"), f" {character.points:>{digits}}/{character.max_points}"
    )
    deadline = ""
    if due := character.deadline:
        deadline = format_due(due.label, due.seconds) if wide else f"{due.label} {format_briefly(due.seconds)}"
    return [
        (character.name, ink),
        "" if character.known == "words" else points,
        (f"{character.penalty:>4}", "bad") if character.penalty and character.active else "",
        text((hidden, "aside"), (character.state, character.tone if character.presence == "in-play" else "dim")),
        (deadline, "bad" if character.tone == "grave" else "dim"),
    ]


def _alarm(character: CharacterView, harm: Ongoing, width: int) -> Text:
    remedy = command("aid") if harm.kind in ("heart", "loss") else RELEASE
    hint = clickable(remedy, for_gm(f" {key_name(remedy.key)} {harm.remedy} "))
    name = fitted(character.name, min(len(character.name), max(10, width - hint.cell_len - len(harm.text) - 7)))
    words = _("{label}: {value}").format(label=name.plain, value=harm.text)
    return text((fitted(f" ▲ {words}", width - hint.cell_len).plain, "alarm"), hint)


def _peril_line(character: CharacterView, wound: WoundView, peril: Peril, widths: list[int]) -> Text:
    def figure(chance: float | None, note: str = "") -> Text:
        return text((f"{percent(chance):>5}", peril_ink(chance)), (f" {note}", "dim"))

    name = text("  ", (character.name, "plain" if character.npc else "strong"))
    place = f" {wound_number(wound.number)} {wound.location_label}"
    name = fitted(name, min(name.cell_len, max(10, widths[0] - len(place) - 1)))
    helper = _("under way") if peril.under_way else peril.helper or _("nobody")
    cells = [text(name, place), figure(peril.next_check), figure(peril.unaided), figure(peril.aided, helper)]
    return text(*(text(fitted(cell, width - 1), " ") for cell, width in zip(cells, widths, strict=True)))


def _triage(everyone: list[CharacterView], found: Perils, most: int, width: int) -> Text:
    """The `most` urgent unstable wounds, under a heading that says what their figures are."""
    cases = [(c, wound) for c in everyone for wound in c.wounds if (c.id, wound.number) in found]
    cases.sort(key=lambda case: (not case[0].npc, triage(found, *case)), reverse=True)
    titles = [_("next check"), _("1 h unaided"), _("1 h, one try at aid")]
    widths = [len(title) + 2 for title in titles]
    widths.insert(0, min(_WIDEST_WOUND, width - sum(widths)))
    widths[-1] += width - sum(widths)
    counted = f" (+{len(cases) - most})" if len(cases) > most else ""
    title = text(("─ ", "dim"), (_("Death"), "accent"), (f", {_('wound alone')}{counted}", "dim"))
    heading = [fitted(title, widths[0]), *(fitted((t, "dim"), w) for t, w in zip(titles, widths[1:], strict=True))]
    return lines(text(*heading), *(_peril_line(c, w, found[c.id, w.number], widths) for c, w in cases[:most]))


class TablePage(Page):
    DEFAULT_CSS = """
    TablePage Rows { height: auto; max-height: 55%; }
    TablePage #empty { padding: 1 2; }
    TablePage #alarms { text-style: bold; text-wrap: nowrap; }
    TablePage #triage { text-wrap: nowrap; }
    TablePage LatestEntries { padding: 0 1; }
    """
    about = N_(
        "Everyone in play, in acting order; player characters are in bold. Commands are about the row under the "
        "cursor. ▲ marks an unstable wound and ● a stable one. Harm that goes on is on a red line, with the key "
        "that ends it. Under “Death” are the chances of dying of the gravest wounds: at the next check, whenever that "
        "is, then within an hour, unaided or treated now. Aid that fails can bring a check forward."
    )
    shows_journal = True

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.rows: Rows[int] = Rows(
            Column(_("Name"), most=32, least=10),
            Column(_("Points")),
            Column(_("Pen.")),
            Column(_("State"), least=24),
            Column(_("Next"), least=16),
        )
        self._empty, self.alarms = Words(id="empty"), Words(id="alarms")
        self.triage = Words(id="triage")
        self.journal = LatestEntries()

    def compose(self) -> ComposeResult:
        yield self.rows
        yield self._empty
        yield self.alarms
        yield self.triage
        yield Heading(_("Journal"))
        yield self.journal

    def show(self) -> None:
        controller, everyone = self.controller, self.controller.table.acting_order
        wide = self.app.size.width >= WIDE
        digits = max((len(str(character.points)) for character in everyone), default=1)
        self.rows.show({character.id: _row(character, digits, wide) for character in everyone}, controller.selected_id)
        controller.selected_id = self.rows.current
        self._empty.display = not everyone
        self._empty.show(nobody_here())
        height = self.size.height or self.app.size.height - _BARS
        spare = height - min(len(everyone) + 1, height * _MOST_ROWS_PERCENT // 100) - _LEAST_JOURNAL_LINES - _HEADINGS
        self._show_triage(spare - self._show_alarms(spare))
        most = self.app.size.height
        self.journal.show(controller.remembered(("latest", most), lambda: controller.views.latest(most)))

    def _show_alarms(self, spare: int) -> int:
        """How many lines they take. Those of NPCs share one, if the journal cannot spare more."""
        harms = [(character, harm) for character in self.controller.table.acting_order for harm in character.ongoing]
        harms.sort(key=lambda pair: (pair[1].kind != "heart", pair[0].npc, pair[1].kind == "loss"))
        pressing = sum(harm.kind == "heart" or not character.npc for character, harm in harms)
        most = min(_MOST_ALARMS, max(spare, pressing + 1, 2))
        shown = harms if len(harms) <= most else harms[: most - 1]
        drawn: list[Part] = [_alarm(character, harm, self.app.size.width) for character, harm in shown]
        if rest := harms[len(shown) :]:
            names = ", ".join(dict.fromkeys(character.name for character, _harm in rest))
            others = _("{label}: {value}").format(label=f" ▲ +{len(rest)}", value=names)
            drawn.append((fitted(others, self.app.size.width).plain, "alarm"))
        self.alarms.display = bool(drawn)
        self.alarms.show(lines(*drawn))
        return len(drawn)

    def _show_triage(self, spare: int) -> None:
        """It takes the lines that the journal can spare, and always one for the most urgent wound."""
        everyone = self.controller.table.acting_order
        unstable = any(wound.state == "unstable" for character in everyone for wound in character.wounds)
        found = self.controller.remembered("perils", lambda: perils(self.controller.views)) if unstable else {}
        self.triage.display = bool(found)
        if found:
            self.triage.show(_triage(everyone, found, max(1, spare), self.app.size.width))

    def on_resize(self) -> None:
        self.refit()

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        self.controller.selected_id = self.rows.current

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        if isinstance(self.screen, Shell):
            self.screen.invoke("go.sheet")

    async def toggle_out(self) -> None:
        character = self.controller.subject()
        await self.controller.perform(SetPresence(character.id, "in-play" if character.presence == "out" else "out"))

    async def toggle_fight(self) -> None:
        await (self._end_fight() if self.controller.table.round else self.controller.perform(StartFight()))

    async def _end_fight(self) -> None:
        """An unconscious NPC may be a beaten mook or a friend, so the GM says which."""
        down = [c for c in self.controller.table.acting_order if c.npc and c.active and c.status == "unconscious"]
        leaving: list[int] | None = []
        if down:
            labels: dict[int, Part] = {c.id: text(c.name, (f"  {c.state}", "dim")) for c in down}
            mooks = [c.id for c in down if c.series and c.beaten]
            leaving = await MultiPicker(_("End the fight, and retire these NPCs too"), labels, mooks).ask()
        if leaving is not None:
            await self.controller.perform(EndFight(leaving))


RELEASE: Command[TablePage] = Command(
    "table.release",
    "x",
    N_("Release"),
    N_("End an exposure: put out, wash, warm up or break free"),
    lambda page: hazards.release(page.controller),
)
TablePage.commands = (
    Command(
        "table.out",
        "o",
        N_("Out"),
        N_("Mark an NPC out, which stops their checks, or bring them back"),
        TablePage.toggle_out,
        26,
    ),
    Command(
        "table.fight",
        "b",
        N_("Fight"),
        N_("Start a fight, or end it and retire the NPCs who are out or dead"),
        TablePage.toggle_fight,
        27,
    ),
    Command(
        "table.copies",
        "Y",
        N_("Copies"),
        N_("Add numbered copies of an NPC"),
        lambda page: add_copies(page.controller),
        31,
    ),
    Command("table.fall", "", N_("Fall"), N_("Resolve a fall"), lambda page: hazards.fall(page.controller), 33),
    Command(
        "table.expose",
        "X",
        N_("Expose"),
        N_("Start fire, acid, cold, crushing or strangling"),
        lambda page: hazards.expose(page.controller),
        32,
    ),
    RELEASE,
    Command(
        "table.spread",
        "",
        N_("Spread fire"),
        N_("Spread a fire to another location"),
        lambda page: hazards.spread(page.controller),
    ),
    Command(
        "table.effort",
        "",
        N_("Effort"),
        N_("An effort, which reopens their wounds"),
        lambda page: hazards.effort(page.controller),
        when=lambda page: page.controller.game.has_effort,
    ),
)

"""A sheet to read: as it is now, or as it stood at the end of a game session."""

from collections.abc import Iterator, Mapping
from typing import Literal

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup, VerticalScroll

from sequelae.campaign import CharacterView, Section, SectionKey, SheetDescription, describe_injuries, describe_sheet
from sequelae.errors import Refused
from sequelae.i18n import _, format_date
from sequelae.rules.game import Game
from sequelae.rules.wording.phrases import joined
from sequelae.tui.controller import Controller
from sequelae.tui.pages.archive.cast import CastPicker
from sequelae.tui.pages.archive.story import tell_story
from sequelae.tui.pages.armour.totals import totals_table
from sequelae.tui.pages.sheet import skills
from sequelae.tui.pages.sheet.chart import (
    injury_lines,
    labelled_body,
    section_lines,
    section_title,
    sign_style,
    state_phrases,
)
from sequelae.tui.widgets.base_app import current_app
from sequelae.tui.widgets.dates import format_day
from sequelae.tui.widgets.dialogs import Dialog
from sequelae.tui.widgets.labels import Heading, ReflowingText, TextLabel
from sequelae.tui.widgets.rows import Column, Rows
from sequelae.tui.widgets.styled_text import TextPart, fitted, lines, text

InjuryKey = tuple[Literal["wound", "sequela"], int]
_SIDE_BY_SIDE = 72
_LINES_AROUND_BODY = 11
_LEFT_OUT: tuple[SectionKey, ...] = ("losses", "timers", "care")
_PLACED: tuple[SectionKey, ...] = (
    "location_points",
    "wounds",
    "sequelae",
    "healed",
    "attributes",
    "skills",
    "armour",
    "protection",
    "weapons",
)
"""The sections that have a fixed place in the layout. All other sections are listed under the body figure."""


def _history_cells(character: CharacterView, game: Game) -> dict[InjuryKey, list[TextPart]]:
    """Return the cells of the list of scars and wounds. Choosing a row opens the story of that scar or wound."""
    return {
        (row.subject, row.number): [
            text((f"{row.sign} ", sign_style(row)), row.title),
            joined(*row.facts),
            (row.since, "dim"),
        ]
        for row in describe_injuries(character, game)
    }


def _figure(character: CharacterView, width: int) -> list[Text]:
    if len(character.body.locations) == 1:
        return []
    return labelled_body(character, width, current_app().size.height - _LINES_AROUND_BODY)


def _titled(section: Section, width: int) -> Iterator[Text]:
    """Draw a section under its title, after an empty line."""
    if section.title:
        title = section_title(section)
        yield Text()
        yield text((title, "accent")) if isinstance(title, str) else text(("◆ ", "bad"), title)
    yield from section_lines(section, width)


def _under_figure(sheet: SheetDescription, width: int) -> Iterator[Text]:
    yield from injury_lines(sheet, width)
    for section in sheet.without(*_LEFT_OUT, *_PLACED):
        yield from _titled(section, width)


def _numbers(game: Game, sheet: SheetDescription, width: int) -> Iterator[TextPart]:
    """Draw the second column: the protection, the armour, the attributes and skills, and the weapons."""
    if sheet.character.known != "all":
        yield _("The rest of this sheet is not yours to read."), "dim"
        return
    sections = {section.key: section for section in sheet.sections}
    if armour := sections.get("armour"):
        yield totals_table(game, sheet.character.totals, width)
        yield from section_lines(armour, width)
        yield ""
    yield _("Attributes and skills"), "accent"
    yield skills.untested_values(sheet, width)
    if stats := skills.tested_stats(sheet):
        headings: list[TextPart] = [(column.title, "dim") for column in skills.stat_columns()]
        for label, *values in [headings, *map(skills.stat_cells, stats)]:
            yield text(fitted(label, min(24, width - 7 * len(values))), *(fitted(value, 7) for value in values))
    if weapons := sections.get("weapons"):
        yield from _titled(weapons, width)


class PastSheet(Dialog[int]):
    """A read-only sheet that steps through the game sessions. It returns the id of a journal entry to go to."""

    ROW_KEY = "enter"
    WIDTH = 124
    DEFAULT_CSS = """
    PastSheet #when { background: $warning; color: $background; text-style: bold; padding: 0 1; }
    PastSheet #who { max-height: 2; }
    PastSheet #when { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    PastSheet #sheet { scrollbar-gutter: stable; }
    PastSheet #sheet Horizontal { height: auto; }
    PastSheet #body { width: 1fr; margin-right: 1; }
    PastSheet #values { width: 1fr; }
    PastSheet.-stacked #sheet Horizontal { layout: vertical; }
    """
    SCOPED_CSS = False

    def __init__(self, controller: Controller, character: int, session: int | None) -> None:
        super().__init__(_("Archive"))
        self._controller = controller
        self._character = character
        self.session = session
        last = controller.table.session
        self._last_ended = 0 if last is None else last.number - (last.ended_at is None)
        if session is not None and not 0 < session <= self._last_ended:
            self.session = None
        self._when = TextLabel(id="when")
        self._who = TextLabel(id="who")
        self._values = TextLabel(id="values")
        self.chart = ReflowingText(_figure)
        self._sections = ReflowingText(_under_figure)
        self._heading = Heading()
        columns = Horizontal(VerticalGroup(self.chart, self._sections, id="body"), self._values)
        self._sheet = VerticalScroll(columns, id="sheet", can_focus=False)
        self.rows: Rows[InjuryKey] = Rows(Column(least=14), Column(least=10), Column())
        self.rows.steer_from_outside()

    def body(self) -> ComposeResult:
        yield from (self._when, self._who, self._sheet, self._heading, self.rows)

    def buttons(self) -> Mapping[str, str]:
        steps = {"left": _("Earlier"), "right": _("Later")}
        return {"enter": _("Story"), **steps, "tab": _("Who"), "space": _("More"), "escape": _("Close")}

    def on_mount(self) -> None:
        """Make this dialog fill the screen, overriding the size limit that the app's style sheet sets for dialogs."""
        self.query_one("#frame").styles.height = "100%"
        self.button_bar.styles.margin = 0
        self._sheet.styles.height = "1fr"

    def fit(self, reserved: int = 0) -> None:
        self._show()

    def opened(self) -> None:
        self._show()

    def _moment(self) -> str:
        if self.session is None:
            return _("as it is now")
        words = _("at the end of game session {number}").format(number=self.session)
        found = self._controller.views.sessions(self.session, self.session)
        return joined(
            words,
            *(
                part
                for ended in found
                for part in (format_day(ended.ended_at or 0), ended.title, format_date(ended.date))
            ),
        )

    def _show(self) -> None:
        self._when.show(joined(_("READ-ONLY"), self._moment()))
        character = None
        try:
            character = self._controller.views.character(self._character, self.session)
        except Refused as refusal:
            self._who.show((str(refusal), "dim"))
        self.chart.show(character)
        game = self._controller.game
        sheet = describe_sheet(character, game) if character else None
        self._sections.show(sheet)
        marks = _history_cells(character, game) if character else {}
        self._sheet.visible = sheet is not None
        if sheet:
            stacked = self.app.size.width < _SIDE_BY_SIDE
            self.set_class(stacked, "-stacked")
            width = (self.inner_width - 4) // (1 if stacked else 2)
            phrases = [text((sheet.heading.name, "strong")), *state_phrases(sheet.heading)]
            self._who.show(text((" · ", "dim")).join(phrases))
            self._values.show(lines(*_numbers(game, sheet, width)))
        self._heading.show((_("Scars and wounds") if marks else _("No scar and no wound"), "accent"))
        self._heading.display = character is not None and character.known != "words"
        self.rows.display = bool(marks)
        self.rows.styles.height = max(1, min(len(marks), self.app.size.height // 6))
        self.rows.show(marks)

    async def _tell_story(self) -> None:
        if (mark := self.rows.current) is None or (character := self.chart.subject) is None:
            return
        try:
            if entry_id := await tell_story(self._controller.views, character.id, **{mark[0]: mark[1]}):
                self.finish(entry_id)
        except Refused as refusal:
            self._heading.show((f"✗ {refusal}", "grave"))

    async def _choose_character(self) -> None:
        if fate := await CastPicker(self._controller.views, _("Whose sheet?"), self._character).ask():
            self._character = fate.character.id
            self._show()

    def press(self, key: str) -> bool:
        now = self._last_ended + 1
        here = self.session or now
        if key in (moves := {"left": here - 1, "right": here + 1, "home": 1, "end": now}):
            self.session = None if max(1, moves[key]) >= now else max(1, moves[key])
            self._show()
        elif key in ("up", "down"):
            self.rows.move_cursor(self.rows.cursor_row + (1 if key == "down" else -1))
        elif key == "pageup" or (key == "space" and self._sheet.scroll_y >= self._sheet.max_scroll_y):
            self._sheet.scroll_home(animate=False)
        elif key in ("space", "pagedown"):
            self._sheet.scroll_page_down(animate=False)
        elif key in ("enter", "tab"):
            current_app().key_queue.start(self._tell_story if key == "enter" else self._choose_character)
        else:
            return super().press(key)
        return True

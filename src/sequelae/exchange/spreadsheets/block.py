"""One worksheet's block of cells: where its header is, and what each column means."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice, zip_longest

from sequelae.campaign.actions import HIDDEN, NOTES, NPC, SECRET
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets import cells, hints
from sequelae.exchange.spreadsheets.columns import (
    BESTIARY,
    ITEM,
    KIND,
    KINDS,
    LEFT_OUT,
    OPPOSITES,
    OWNER,
    ROW_NUMBERS,
    SKILL_PREFIX,
    Column,
    Columns,
    own_skill,
    squashed,
)
from sequelae.exchange.spreadsheets.grid import HEADER_WITHIN, Grid
from sequelae.exchange.spreadsheets.guard import is_summary, unguarded
from sequelae.i18n import N_, _
from sequelae.rules.fields import NAME, SKILL
from sequelae.text import clean, fold, shortened

UNRELATED = N_("It has none of the game's columns.")
EVERY_OTHER = "*"
"""The address of all the columns that are not recognised."""
_MAXIMUM = re.compile(r"^max(?:imum)?|max(?:i|imum|imaux)?$")
_PRESENT = re.compile(r"^current|(?:current|left|actuel(?:le)?s?|restants?)$")


@dataclass
class Heading:
    """A column of the file."""

    sheet: str
    index: int
    header: str
    filled: dict[int, str]
    """Its cells, by row."""
    column: Column | None = None
    """What it is read as, if it is."""
    chosen: bool = False
    """The GM has said what it means."""
    guessed: bool = False
    """It is a skill for no better reason than its numbers."""
    inferred: bool = False
    """Its meaning comes from its cells or from a loose name, and not from one of the game's own."""
    cause: str = ""
    """Why it is left out, if that deserves a warning."""

    @property
    def title(self) -> str:
        return shortened(self.header) or str(self.index + 1)

    @property
    def addresses(self) -> list[str]:
        """What the GM may call it, the most exact first."""
        bare = [f"@{self.index + 1}", self.header]
        return [f"{self.sheet}!{name}" for name in bare if self.sheet] + bare

    @property
    def meaning(self) -> str:
        """As the GM would give it."""
        key = self.column.key if self.column else LEFT_OUT
        return SKILL.key if key.startswith(SKILL_PREFIX) else key

    @property
    def numbers_the_rows(self) -> bool:
        return squashed(self.header) in ROW_NUMBERS and bool(self.header or self.index == 0)

    def option(self, meaning: str) -> str:
        """The option that gives this column a meaning, as it is typed in any shell."""
        is_plain = re.fullmatch(r"\w[\w ]{0,30}", self.header)
        address = self.header if is_plain else f"@{self.index + 1}"
        if self.sheet:
            return f"--column '{self.sheet}!{address}={meaning}'"
        return f'--column "{address}={meaning}"'

    def leave_out(self, cause: str) -> None:
        self.column, self.cause = None, cause if self.filled else ""


class Block:
    def __init__(self, grid: Grid, known: Columns, meanings: Mapping[str, str]) -> None:
        self.grid, self.sheet, self.known = grid, grid.title, known
        self.header_row, self.header = _header(grid, known)
        if self._has_no_header(meanings):
            first = next(number for number, row in grid.rows.items() if len(row) > 1)
            self.header_row = first - 1
            self.header = [""] * max(map(len, grid.rows.values()))
        self.npc_rows: set[int] = set()
        """The rows that stand under a title such as “NPCs”."""
        self.rows: dict[int, list[str]] = {}
        self.summaries: list[int] = []
        """Rows of totals or averages, and titles across the columns."""
        self._sort_rows()
        self.headings = self._headings()
        for heading in self.headings:
            self._recognise(heading, meanings)
        self._infer(weapons_too=True)
        self.kind = _kind_of_block(self.columns)
        """None if each row says its own."""
        self._settle()
        self._infer(weapons_too=False)  # Settling may have left out a column that marks NPCs.
        self._settle_the_others(meanings)
        self._check_header(meanings)

    @property
    def columns(self) -> list[Column]:
        return [heading.column for heading in self.headings if heading.column]

    @property
    def left_over(self) -> list[Heading]:
        """The columns that may hold a value under a name that we do not know."""
        return [heading for heading in self.headings if heading.cause or heading.guessed]

    @property
    def is_about_the_game(self) -> bool:
        return any(h.column and (h.chosen or (h.column.is_telling and not h.guessed)) for h in self.headings)

    @property
    def obstacle(self) -> str:
        """Why no row can be read; empty if they can."""
        labels = (self.known.find(row[0]) for row in islice(self.rows.values(), HEADER_WITHIN))
        if not self.is_about_the_game and sum(bool(label and label.is_telling) for label in labels) > 1:
            return _("The characters are in columns. Give each a row: copy them, then Paste Special, Transpose.")
        if not any(column.field is NAME for column in self.columns):
            if self.sheet and not self.is_about_the_game:
                return _(UNRELATED)
            return _("No header was found: one row must name the columns, “name” among them, as in the template.")
        return ""

    def _names_by_position(self, meanings: Mapping[str, str]) -> bool:
        """Whether the GM has said by its number, as in `@1=name`, which column holds the names."""
        position = re.compile(rf"(?:{re.escape(fold(self.sheet))}!)?@\d+")
        columns = (self.known.find(meaning) for address, meaning in meanings.items() if position.fullmatch(address))
        return any(column and column.field is NAME for column in columns) and not _has_name(self.header, self.known)

    def _has_no_header(self, meanings: Mapping[str, str]) -> bool:
        first = next((row for row in self.grid.rows.values() if len(row) > 1), [])
        return self._names_by_position(meanings) and any(map(cells.is_figure, first))

    def _check_header(self, meanings: Mapping[str, str]) -> None:
        """Refuse a header that could just as well be the first character. Words over numbers are a header."""
        if not any(self.header) or not self._names_by_position(meanings) or self.known.likeness(self.header)[1]:
            return
        for heading in self.headings:
            if not cells.is_blank(heading.header) and any(map(cells.is_figure, heading.filled.values())):
                return
        names = next((heading for heading in self.headings if heading.meaning == NAME.key), None)
        if names and fold(names.header) not in meanings:
            message = _("Row {row} may be a header or a character. If it is a header, add {option}. If not, add one.")
            raise Refused(message.format(row=self.header_row, option=names.option(NAME.key)), field="file")

    def _sort_rows(self) -> None:
        header = self.grid.rows.get(self.header_row) if any(self.header) else None
        under_npcs = bool(hints.announces_npcs(self.grid.name))
        for number, row in self.grid.rows.items():
            texts = set(row) - {""}
            if len(texts) == 1 and row != header and (announced := hints.announces_npcs(*texts)) is not None:
                under_npcs = announced
                continue
            if under_npcs:
                self.npc_rows.add(number)
            remark = len(row) == 1 and row[0].startswith(("#", "```"))
            if number <= self.header_row or row == header or remark or all(map(cells.is_blank, row)):
                continue
            if number in self.grid.banners or is_summary(next(filter(None, row))):
                self.summaries.append(number)
            else:
                self.rows[number] = row

    def _headings(self) -> list[Heading]:
        headings: list[Heading] = []
        for index, (header, *below) in enumerate(zip_longest(self.header, *self.rows.values(), fillvalue="")):
            filled = {number: cell for number, cell in zip(self.rows, below, strict=True) if not cells.is_blank(cell)}
            heading = Heading(self.sheet, index, clean(unguarded(header)), filled)
            # Two columns that are merged all the way down are one.
            merged = headings and (headings[-1].header, headings[-1].filled) == (heading.header, filled)
            if (header or filled) and not merged:
                headings.append(heading)
        return headings

    def _recognise(self, heading: Heading, meanings: Mapping[str, str]) -> None:
        said = next((meanings[name] for name in map(fold, heading.addresses) if name in meanings), None)
        if said is not None:
            heading.column, heading.chosen = self.known.meant(said, _skill_name(heading)), True
            return
        heading.column = column = self.known.find(heading.header)
        word = squashed(heading.header)
        if column is None:
            if self.known.attribute(_PRESENT.sub("", word)):
                heading.leave_out(_("An import sets the maximum, not what is left of it."))
            heading.column = self.known.attribute(_MAXIMUM.sub("", word))
        elif column.field is NOTES and any(map(hints.is_for_the_gm, self._titles_over(heading))):
            heading.column = self.known.find(SECRET.key)
        elif self._says_who_is_an_npc(column, heading):
            heading.column = None
        # A roster may have a “kind” of its own, such as elf, or a skill called Body or Bestiary.
        elif column.field is BESTIARY or (column.field.kind == "choice" and column.role != "weapon"):
            texts = heading.filled.values()
            if (texts or column.field is KIND) and not any(cells.reads_as(column.field, cell) for cell in texts):
                heading.column = None
                if column.field is not KIND and not any(map(cells.is_number, texts)):
                    heading.leave_out(_("It takes {accepted}.").format(accepted=column.field.accepted()))

    def _says_who_is_an_npc(self, column: Column, heading: Heading) -> bool:
        """Whether a column called “Type” holds PC and NPC, or one called “Secret” holds yes and no."""
        texts = heading.filled.values()
        if column.field is SECRET:
            return hints.are_flags(texts) and self.known.find(HIDDEN.key) not in map(self.known.find, self.header)
        return column.key == "type" and any(squashed(text) in cells.NPC_WORDS for text in texts)

    def _titles_over(self, heading: Heading) -> list[str]:
        """Its header, and the title of its group of columns, which a CSV file has only over the first of them."""
        above = self.grid.rows.get(self.header_row - 1, [])
        if self.header_row - 1 in self.grid.banners:
            return [heading.header]
        return [heading.header, *list(filter(None, above[1 : heading.index + 1]))[-1:]]

    def _infer(self, *, weapons_too: bool) -> None:
        """Give each unknown column its likely meaning, unless another column has that meaning."""
        taken = {OPPOSITES.get(column.key, column.key) for column in self.columns}
        is_gear = _kind_of_block(self.columns) in ("armour", "weapon")
        for heading in self.headings:
            if heading.column or heading.chosen or not heading.filled:
                continue
            likely = hints.likely_column(heading.header, heading.filled.values(), self.known)
            if likely is None or (is_gear if likely.kind == "character" else not weapons_too):
                continue
            key = OPPOSITES.get(likely.key, likely.key)
            if key not in taken:
                heading.column = likely
                heading.inferred = True
                heading.cause = ""
                # Two columns that both seem to mark NPCs are refused later, since neither can be left out safely.
                taken |= {key} - {NPC.key, HIDDEN.key}

    def _settle_the_others(self, meanings: Mapping[str, str]) -> None:
        """Follow what the GM has said of all the columns that are not recognised."""
        if (said := meanings.get(EVERY_OTHER)) is None:
            return
        column = self.known.meant(said, "")
        if column and column.key != SKILL_PREFIX:
            raise Refused(_("“*” can mean only skill or none."), field="file")
        for heading in self.left_over:
            if column is None:
                heading.column = None
            heading.guessed = False
            heading.chosen = True
            heading.cause = ""

    def _settle(self) -> None:
        keys = {column.key for column in self.columns}
        # In a list of gear, “name, weapon” and “character, name” both mean an owner and an item.
        if self.kind == "character":
            renamed = {ITEM.key: None, OWNER.key: None if NAME.key in keys else NAME}
        elif ITEM.key in keys and not {NAME.key, OWNER.key} <= keys:
            renamed = {ITEM.key: NAME, NAME.key: OWNER}
        else:
            renamed = {ITEM.key: None}
        for heading in self.headings:
            column = heading.column
            if heading.chosen or heading.cause:
                continue
            if column and column.key in renamed:
                column = Column("frame", meant) if (meant := renamed[column.key]) else None
            if column and (column.role == "frame" or self.kind in (None, column.kind)):
                heading.column = column
            else:
                self._guess(heading)
        self._prefer([h for h in self.headings if h.chosen])
        self._prefer([h for h in self.headings if not h.guessed and _MAXIMUM.search(squashed(h.header))])

    def _guess(self, heading: Heading) -> None:
        """A column that means nothing to these rows is a skill if it holds a skill's numbers."""
        numbers = {row: cell for row, cell in heading.filled.items() if cells.is_number(cell)}
        fractions = [cell for cell in heading.filled.values() if cells.is_figure(cell) and not cells.is_number(cell)]
        unfit = next((cell for cell in [*numbers.values(), *fractions] if not cells.reads_as(SKILL, cell)), None)
        if not numbers or self.kind not in (None, "character") or squashed(heading.header) in ROW_NUMBERS:
            heading.leave_out(_("It is not one that Sequelae reads."))
        elif self.known.names_armour(heading.header):
            heading.leave_out(self.known.armour_advice())
        elif unfit:
            heading.leave_out(_("“{text}” cannot be a skill's value.").format(text=shortened(unfit)))
        else:
            heading.column, heading.guessed = own_skill(_skill_name(heading)), True

    def _prefer(self, better: list[Heading]) -> None:
        """Over any other column of the same meaning."""
        titles, indexes = {h.meaning: h.title for h in better if h.column}, {h.index for h in better}
        for heading in self.headings:
            if heading.column and heading.column.key in titles and not heading.chosen and heading.index not in indexes:
                heading.leave_out(_("Column “{other}” is read instead.").format(other=titles[heading.column.key]))


def _skill_name(heading: Heading) -> str:
    return re.sub(rf"(?i)^{SKILL_PREFIX}\s*|\s*(\(%\)|%)$", "", heading.header)


def _has_name(row: list[str], known: Columns) -> bool:
    return any(column and column.field is NAME for column in map(known.find, row))


def _header(grid: Grid, known: Columns) -> tuple[int, list[str]]:
    """The number of its last row, and its cells. It has two rows where a title stands over a group of columns."""

    def likeness(number: int) -> tuple[int, ...]:
        named, *counts = known.likeness(grid.rows[number])
        return named, named or not any(map(cells.is_figure, grid.rows[number])), *counts

    number = max(islice(grid.rows, HEADER_WITHIN), key=likeness)
    upper, lower = grid.rows[number], grid.rows.get(number + 1, [])
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    names = [(above, below) for above, below in pairs if (column := known.find(above)) and column.field is NAME]
    if names and not any(map(cells.is_figure, lower)):
        above, below = names[0]
        if below == above or (not below and any(cell and not over for over, cell in pairs)):
            return number + 1, [below or above for above, below in pairs]
    return number, upper


def _kind_of_block(columns: list[Column]) -> str | None:
    if any(column.field is KIND for column in columns):
        return None
    kinds = {column.kind for column in columns if column.is_telling}
    return next((kind for kind in KINDS if kind in kinds), "character")

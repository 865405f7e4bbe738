"""Find the header of a worksheet, and work out what each of its columns means."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice, zip_longest

from sequelae.campaign.actions import HIDDEN, NOTES, NPC, SECRET
from sequelae.errors import Refused
from sequelae.exchange.spreadsheets import cells, hints
from sequelae.exchange.spreadsheets.cells import is_summary, unescaped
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
    normalised,
    own_skill,
)
from sequelae.exchange.spreadsheets.grid import HEADER_WITHIN, Grid
from sequelae.i18n import N_, _
from sequelae.rules.fields import AMMO, MONEY, NAME, SKILL, XP
from sequelae.rules.game_fields import skill_field
from sequelae.text import clean, fold, shortened

UNRELATED = N_("It has none of the game's columns.")
EVERY_OTHER = "*"
"""The column name that, given to `--column`, stands for all the columns that were not recognised."""
_MAXIMUM = re.compile(r"^max(?:imum)?|max(?:i|imum|imaux)?$")
_PRESENT = re.compile(r"^current|(?:current|left|actuel(?:le)?s?|restants?)$")


@dataclass
class Heading:
    """One column of the file: its header, its cells and what it is read as."""

    sheet: str
    index: int
    header: str
    filled: dict[int, str]
    """The text of the column's filled cells, by row number."""
    column: Column | None = None
    """What the column is read as, or None if it is left out."""
    chosen: bool = False
    """Whether the GM has said what the column means."""
    guessed: bool = False
    """Whether the column is read as a skill only because it holds numbers."""
    inferred: bool = False
    """Whether the meaning comes from the cells or from a loose synonym, and not from one of the game's own names."""
    cause: str = ""
    """Why the column is left out, if that deserves a warning."""

    @property
    def title(self) -> str:
        """Return the header for a message, or the column's number if it has no header."""
        return shortened(self.header) or str(self.index + 1)

    @property
    def addresses(self) -> list[str]:
        """Return the names by which `--column` can refer to this column, the most precise first."""
        bare = [f"@{self.index + 1}", self.header]
        return [f"{self.sheet}!{name}" for name in bare if self.sheet] + bare

    @property
    def meaning(self) -> str:
        """Return what the column is read as, in the word that `--column` would take."""
        key = self.column.key if self.column else LEFT_OUT
        return SKILL.key if key.startswith(SKILL_PREFIX) else key

    @property
    def holds_row_numbers(self) -> bool:
        return normalised(self.header) in ROW_NUMBERS and bool(self.header or self.index == 0)

    def option(self, meaning: str) -> str:
        """Return the `--column` option that gives this column a meaning, quoted so that any shell accepts it."""
        is_plain = re.fullmatch(r"\w[\w ]{0,30}", self.header)
        address = self.header if is_plain else f"@{self.index + 1}"
        if self.sheet:
            return f"--column '{self.sheet}!{address}={meaning}'"
        return f'--column "{address}={meaning}"'

    def leave_out(self, cause: str) -> None:
        """Stop reading this column. The cause becomes a warning unless the column is empty."""
        self.column = None
        self.cause = cause if self.filled else ""


class Block:
    """The rows of one worksheet under their header, with the meaning of each column.

    `meanings` holds what the GM has said about columns, by their folded address.
    """

    def __init__(self, grid: Grid, known: Columns, meanings: Mapping[str, str]) -> None:
        self.grid = grid
        self.sheet = grid.title
        self.known = known
        self.header_row, self.header = _header(grid, known)
        if self._has_no_header(meanings):
            first = next(number for number, row in grid.rows.items() if len(row) > 1)
            self.header_row = first - 1
            self.header = [""] * max(map(len, grid.rows.values()))
        self.npc_rows: set[int] = set()
        """The numbers of the rows that stand under a title such as “NPCs”."""
        self.rows: dict[int, list[str]] = {}
        self.summaries: list[int] = []
        """The numbers of the rows that hold totals, averages or a title across the columns."""
        self._sort_rows()
        self.headings = self._headings()
        for heading in self.headings:
            self._recognise(heading, meanings)
        self._infer(weapons_too=True)
        self.kind = _kind_of_block(self.columns)
        """The kind of every row, or None if a “kind” column gives each row its own."""
        self._fit_columns_to_kind()
        self._infer(weapons_too=False)  # That may have left out a column that marks NPCs.
        self._apply_wildcard_meaning(meanings)
        self._check_header(meanings)

    @property
    def columns(self) -> list[Column]:
        return [heading.column for heading in self.headings if heading.column]

    @property
    def left_over(self) -> list[Heading]:
        """Return the columns that were not recognised, and so may hold a needed value under another name."""
        return [heading for heading in self.headings if heading.cause or heading.guessed]

    @property
    def is_about_the_game(self) -> bool:
        """Return whether any column is specific to the game, or has been given a meaning by the GM."""
        return any(
            heading.column and (heading.chosen or (heading.column.shows_row_kind and not heading.guessed))
            for heading in self.headings
        )

    @property
    def unreadable_reason(self) -> str:
        """Return why no row can be read, or an empty string if the rows can be read."""
        labels = (self.known.find(row[0]) for row in islice(self.rows.values(), HEADER_WITHIN))
        if not self.is_about_the_game and sum(bool(label and label.shows_row_kind) for label in labels) > 1:
            return _("The characters are in columns. Give each a row: copy them, then Paste Special, Transpose.")
        if not any(column.field is NAME for column in self.columns):
            if self.sheet and not self.is_about_the_game:
                return _(UNRELATED)
            return _("No header was found: one row must name the columns, “name” among them, as in the template.")
        return ""

    def _names_by_position(self, meanings: Mapping[str, str]) -> bool:
        """Return whether the column of names is known only by its number, as in `--column @1=name`."""
        position = re.compile(rf"(?:{re.escape(fold(self.sheet))}!)?@\d+")
        columns = (self.known.find(meaning) for address, meaning in meanings.items() if position.fullmatch(address))
        return any(column and column.field is NAME for column in columns) and not _has_name(self.header, self.known)

    def _has_no_header(self, meanings: Mapping[str, str]) -> bool:
        first = next((row for row in self.grid.rows.values() if len(row) > 1), [])
        return self._names_by_position(meanings) and any(map(cells.is_figure, first))

    def _check_header(self, meanings: Mapping[str, str]) -> None:
        """Refuse a first row that could be either a header or a character. Words above numbers are a header."""
        if not any(self.header) or not self._names_by_position(meanings) or self.known.header_score(self.header)[1]:
            return
        for heading in self.headings:
            if not cells.is_blank(heading.header) and any(map(cells.is_figure, heading.filled.values())):
                return
        names = next((heading for heading in self.headings if heading.meaning == NAME.key), None)
        if names and fold(names.header) not in meanings:
            message = _("Row {row} may be a header or a character. If it is a header, add {option}. If not, add one.")
            raise Refused(message.format(row=self.header_row, option=names.option(NAME.key)), field="file")

    def _sort_rows(self) -> None:
        """Divide the rows under the header into data and summaries, and note which ones stand under a title of NPCs."""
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
            heading = Heading(self.sheet, index, clean(unescaped(header)), filled)
            # Two columns that are merged all the way down are one.
            merged = headings and (headings[-1].header, headings[-1].filled) == (heading.header, filled)
            if (header or filled) and not merged:
                headings.append(heading)
        return headings

    def _recognise(self, heading: Heading, meanings: Mapping[str, str]) -> None:
        """Give a column the meaning that the GM chose, or else the one that its header names."""
        said = next((meanings[name] for name in map(fold, heading.addresses) if name in meanings), None)
        if said is not None:
            heading.column = self.known.chosen_column(said, _skill_name(heading))
            heading.chosen = True
            return
        heading.column = column = self.known.find(heading.header)
        word = normalised(heading.header)
        if column is None:
            if self.known.attribute(_PRESENT.sub("", word)):
                heading.leave_out(_("An import sets the maximum, not what is left of it."))
            heading.column = self.known.attribute(_MAXIMUM.sub("", word))
        elif column.field is NOTES and any(map(hints.is_for_the_gm, self._titles_over(heading))):
            heading.column = self.known.find(SECRET.key)
        elif self._says_who_is_an_npc(column, heading) or self._is_not_stock(column, heading):
            heading.column = None
        # A roster may have a “kind” of its own, such as elf, or a skill called Body or Bestiary.
        elif column.field is BESTIARY or (column.field.kind == "choice" and column.role != "weapon"):
            texts = heading.filled.values()
            if (texts or column.field is KIND) and not any(cells.reads_as(column.field, cell) for cell in texts):
                heading.column = None
                if column.field is not KIND and not any(map(cells.is_number, texts)):
                    heading.leave_out(_("It takes {accepted}.").format(accepted=column.field.accepted()))

    def _says_who_is_an_npc(self, column: Column, heading: Heading) -> bool:
        """Return whether a column called “Type” holds PC and NPC, or one called “Secret” holds yes and no."""
        texts = heading.filled.values()
        if column.field is SECRET:
            return hints.are_flags(texts) and self.known.find(HIDDEN.key) not in map(self.known.find, self.header)
        return column.key == "type" and any(normalised(text) in cells.NPC_WORDS for text in texts)

    def _is_not_stock(self, column: Column, heading: Heading) -> bool:
        """Return whether a column with a header such as “Ammo” or “Count” holds something else, such as a skill.

        A weapon's ammunition is the name of an item, and not a number. Characters' rows have no stock of their own.
        """
        if not (column.is_about_stock and heading.filled):
            return False
        texts = heading.filled.values()
        if column.key == AMMO.key and all(cells.is_number(text) and text == unescaped(text) for text in texts):
            return True
        kinds = next(
            (other for other in self.headings if self.known.find(other.header) == Column("identity", KIND)), None
        )
        if kinds is None:
            return False
        words = {kinds.filled.get(row, "character") for row in heading.filled}
        return all(cells.reads_as(KIND, word) and cells.value_of(KIND, word) == "character" for word in words)

    def _titles_over(self, heading: Heading) -> list[str]:
        """Return a column's header, and the title of its group of columns if it has one.

        A CSV file has the title of a group only above the first column of that group.
        """
        above = self.grid.rows.get(self.header_row - 1, [])
        if self.header_row - 1 in self.grid.banners:
            return [heading.header]
        return [heading.header, *list(filter(None, above[1 : heading.index + 1]))[-1:]]

    def _infer(self, *, weapons_too: bool) -> None:
        """Give each unknown column its likely meaning, unless another column has that meaning."""
        taken = {OPPOSITES.get(column.key, column.key) for column in self.columns}
        is_gear = _kind_of_block(self.columns) in ("armour", "weapon", "item")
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

    def _apply_wildcard_meaning(self, meanings: Mapping[str, str]) -> None:
        """Apply what the GM has said about all the columns that are not recognised, as in `--column "*=skill"`."""
        if (said := meanings.get(EVERY_OTHER)) is None:
            return
        column = self.known.chosen_column(said, "")
        if column and column.key != SKILL_PREFIX:
            raise Refused(_("“*” can mean only skill or none."), field="file")
        for heading in self.left_over:
            if column is None:
                heading.column = None
            heading.guessed = False
            heading.chosen = True
            heading.cause = ""

    def _fit_columns_to_kind(self) -> None:
        """Reinterpret or leave out the columns that do not suit the kind of the rows, then resolve duplicates."""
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
                column = Column("identity", meant) if (meant := renamed[column.key]) else None
            if column and (column.role == "identity" or self.kind is None or column.suits(self.kind)):
                heading.column = column
            else:
                self._read_as_skill_or_leave_out(heading)
        self._prefer([heading for heading in self.headings if heading.chosen])
        recognised = [heading for heading in self.headings if not heading.guessed]
        self._prefer([heading for heading in recognised if _MAXIMUM.search(normalised(heading.header))])

    def _read_as_skill_or_leave_out(self, heading: Heading) -> None:
        """Read an unknown column as a skill if its numbers could be a skill's, and leave it out otherwise."""
        numbers = {row: cell for row, cell in heading.filled.items() if cells.is_number(cell)}
        fractions = [cell for cell in heading.filled.values() if cells.is_figure(cell) and not cells.is_number(cell)]
        skill = skill_field(self.known.game)
        unfit = next((cell for cell in [*numbers.values(), *fractions] if not cells.reads_as(skill, cell)), None)
        if not numbers or self.kind not in (None, "character") or normalised(heading.header) in ROW_NUMBERS:
            heading.leave_out(_("It is not one that Sequelae reads."))
        elif self.known.names_armour(heading.header):
            heading.leave_out(self.known.armour_advice())
        elif unfit:
            heading.leave_out(_("“{text}” cannot be a skill's value.").format(text=shortened(unfit)))
        else:
            heading.column = own_skill(self.known.game, _skill_name(heading))
            heading.guessed = True

    def _prefer(self, better: list[Heading]) -> None:
        """Leave out every other column that has the same meaning as one of these, unless the GM chose it."""
        titles = {heading.meaning: heading.title for heading in better if heading.column}
        indexes = {heading.index for heading in better}
        for heading in self.headings:
            if heading.column and heading.column.key in titles and not heading.chosen and heading.index not in indexes:
                heading.leave_out(_("Column “{other}” is read instead.").format(other=titles[heading.column.key]))


def _skill_name(heading: Heading) -> str:
    return re.sub(rf"(?i)^{SKILL_PREFIX}\s*|\s*(\(%\)|%)$", "", heading.header)


def _has_name(row: list[str], known: Columns) -> bool:
    return any(column and column.field is NAME for column in map(known.find, row))


def _header(grid: Grid, known: Columns) -> tuple[int, list[str]]:
    """Return the number of the header's last row, and the header's cells.

    A header has two rows when a title stands above a group of columns.
    """

    def header_score(number: int) -> tuple[int, ...]:
        named, *counts = known.header_score(grid.rows[number])
        return named, named or not any(map(cells.is_figure, grid.rows[number])), *counts

    number = max(islice(grid.rows, HEADER_WITHIN), key=header_score)
    upper = grid.rows[number]
    lower = grid.rows.get(number + 1, [])
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    names = [(above, below) for above, below in pairs if (column := known.find(above)) and column.field is NAME]
    if names and not any(map(cells.is_figure, lower)):
        above, below = names[0]
        if below == above or (not below and any(cell and not over for over, cell in pairs)):
            return number + 1, [below or above for above, below in pairs]
    return number, upper


def _kind_of_block(columns: list[Column]) -> str | None:
    """Return the kind of row that these columns describe, or None if one of them is a “kind” column."""
    if any(column.field is KIND for column in columns):
        return None
    # A list of gear may have prices, and a list of characters may count their ammunition.
    telling = [column for column in columns if column.shows_row_kind and column.field not in (MONEY, XP)]
    names_owners = len({NAME.key, OWNER.key, ITEM.key} & {column.key for column in columns}) > 1
    kinds = {column.kind for column in telling if names_owners or not column.is_about_stock}
    return next((kind for kind in KINDS if kind in kinds), "character")

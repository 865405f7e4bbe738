"""Read an .xlsx file as grids of text. openpyxl is slow to import, so it is imported only when it is used."""

import datetime
import io
import re
import warnings
import zipfile
from contextlib import closing
from typing import TYPE_CHECKING

from sequelae.errors import Refused
from sequelae.exchange.files import MEGABYTE
from sequelae.exchange.spreadsheets.grid import DateText, FaultyText, Grid, tidy, too_many_cells
from sequelae.i18n import _

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.cell.cell import Cell, MergedCell

UNPACKED_MEGABYTES = 20
_CELLS = 3_000_000  # Empty ones included: a few bytes can stand for a million empty rows.
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
# openpyxl gives merged ranges only if it builds every cell of them, and takes this flag for set when it is absent.
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([A-Z0-9:]+)""")
_NOT_COMPUTED = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")
"""The flag that is set by programs which write formulas without working them out, and store 0 as each result."""


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(content: bytes) -> list[Grid]:
    """Return a grid for each visible worksheet."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            # zipfile never unpacks more than the size that a member declares.
            if sum(member.file_size for member in archive.infolist()) > UNPACKED_MEGABYTES * MEGABYTE:
                message = _("The workbook is too large: the limit is {limit} MB once unpacked.")
                raise Refused(message.format(limit=UNPACKED_MEGABYTES), field="file")
            with warnings.catch_warnings(action="ignore"):  # They are about styles and extensions, which are not read.
                return _grids(content, archive)
    except Refused:
        raise
    except Exception as error:  # openpyxl passes on whatever a broken archive or broken XML raises.
        message = _("This workbook cannot be read. Save it as .xlsx, without a password, or as CSV.")
        raise Refused(message, field="file") from error


def _grids(content: bytes, archive: zipfile.ZipFile) -> list[Grid]:
    from openpyxl import load_workbook

    def opened(*, results: bool) -> "Workbook":
        return load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)

    books = (name for name in archive.namelist() if name.endswith("workbook.xml"))
    grids = []
    cells = 0
    computed = not any(_NOT_COMPUTED.search(archive.read(name)) for name in books)
    with closing(opened(results=True)) as results, closing(opened(results=False)) as formulas:
        visible = [sheet for sheet in results.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible:
            name = tidy(sheet.title)
            grid = Grid(name if len(visible) > 1 else "", name)
            typed = formulas[sheet.title]
            sheet.reset_dimensions()  # Some programs declare a wrong size.
            typed.reset_dimensions()
            for number, (row, typed_row) in enumerate(zip(sheet.rows, typed.rows, strict=True), start=1):
                if (cells := cells + len(row) + 1) > _CELLS:
                    raise too_many_cells()
                if row:
                    grid.add(number, [_text(*pair, computed=computed) for pair in zip(row, typed_row, strict=True)])
            xml = archive.read(sheet._worksheet_path)  # type: ignore[attr-defined]
            cells += _fill_merged_cells(grid, _MERGED.findall(xml), _CELLS - cells)
            grids.append(grid)
    return grids


def _fill_merged_cells(grid: Grid, ranges: list[bytes], most: int) -> int:
    """Copy each merged cell's value to its whole range, in the rows that are not empty. Return the cells visited.

    Refuse the workbook after `most` cells.
    """
    from openpyxl.worksheet.cell_range import CellRange

    height = max(grid.rows, default=0)
    width = max(map(len, grid.rows.values()), default=0)
    count = 0
    for area in (CellRange(text.decode()) for text in ranges):
        first = grid.rows.get(area.min_row, [])
        left = area.min_col - 1
        right = min(area.max_col, width)
        if left >= len(first) or not (value := first[left]):
            continue
        if right - left > max(1, width // 2) and set(first) <= {"", value}:
            grid.banners.add(area.min_row)
        for number in range(area.min_row, min(area.max_row, height) + 1):
            if (count := count + right - left) > most:
                raise too_many_cells()
            if row := grid.rows.get(number):
                row += [""] * (right - len(row))
                row[left:right] = [value] * (right - left)
    return count


def _text(cell: "Cell | MergedCell", typed: "Cell | MergedCell", *, computed: bool) -> str:
    """Return the text of a cell. `cell` holds its result, and `typed` holds the formula or value that was typed."""
    value = cell.value
    if typed.data_type == "f" and not value and (not computed or (value is None and cell.data_type != "str")):
        return FaultyText(tidy(str(typed.value)))
    if value is None:
        return ""
    if cell.data_type == "e":
        return FaultyText(tidy(str(value)))
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DateText(str(value).removesuffix(" 00:00:00"))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        percent = "%" in cell.number_format and not any(mark in cell.number_format for mark in ('"%', "\\%", '%"'))
        return number_text(value * 100 if percent else value)
    from openpyxl.utils.escape import unescape

    return tidy(unescape(str(value)))


def number_text(number: float) -> str:
    """Return a number as text. It never has exactly three decimals, which could be taken for thousands."""
    whole, _point, decimals = f"{number:.6f}".rstrip("0").partition(".")
    if len(decimals) == 3:
        decimals += "0"
    return f"{whole}.{decimals}" if decimals else whole

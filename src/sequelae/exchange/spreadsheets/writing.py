"""Rows of cells as the bytes of a spreadsheet file."""

import csv
import io
from typing import Any

from sequelae.exchange.spreadsheets.roster import Cell
from sequelae.i18n import language

SUFFIXES = (".csv", ".tsv", ".xlsx")
_WIDEST = 40


def render(rows: list[list[Cell]], suffix: str) -> bytes:
    if suffix == ".xlsx":
        return _workbook(rows)
    # What Excel needs to open the file with a double click: a byte-order mark, and semicolons in French.
    separator = "\t" if suffix == ".tsv" else ";" if language() == "fr" else ","
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode("utf-8-sig")


def _workbook(rows: list[list[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    workbook, content = Workbook(), io.BytesIO()
    sheet: Any = workbook.worksheets[0]
    for row in rows:
        # A workbook reads _x0041_ as A, unless its underscore is itself escaped.
        sheet.append([(cell.replace("_x", "_x005F_x") or None) if isinstance(cell, str) else cell for cell in row])
    for header, cells in zip(sheet[1], zip(*rows, strict=True), strict=True):
        header.font = Font(bold=True)
        sheet.column_dimensions[header.column_letter].width = min(_WIDEST, max(len(str(cell)) for cell in cells) + 2)
    sheet.freeze_panes = "C2"
    workbook.save(content)
    return content.getvalue()

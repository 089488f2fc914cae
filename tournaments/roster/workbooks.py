"""An xlsx workbook as rows, and which of them are hidden, struck out or not calculated."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from tournaments.roster.errors import RosterError
from tournaments.roster.rows import MAX_COLUMNS, Row, row_of

# In all its sheets, counting cells that have only a format, and each row as one more.
MAX_CELLS = 100_000
MAX_SHEETS = 50
_MAX_UNPACKED_BYTES = 20_000_000
_CELL_OR_ROW = re.compile(rb"<(?:\w{1,20}:)?(?:c|row)[\s>/]")


class _Parser(WorkSheetParser):
    """openpyxl's public readers give a formula or its value, and the quick one no hidden rows."""

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        formula = element.find(FORMULA_TAG)
        # Programs that cannot calculate store nothing, or 0. A formula that gave "" has a type.
        is_missing = not cell["value"] and element.get("t", "n") == "n"
        return cell | {
            "formula": f"={formula.text or ''}" if formula is not None and is_missing else ""
        }


def sheets_of(content: bytes) -> tuple[dict[str, list[Row]], list[str]]:
    """The sheets that have something in them, and the titles of those that are hidden."""
    try:
        _check_size(content)
        # It warns of styles and extensions that it does not support, none of which is a value.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, keep_links=False)
            if len(book.worksheets) > MAX_SHEETS:
                raise _too_large()
            budget = iter(range(MAX_CELLS))
            sheets = {sheet.title: list(_rows(sheet, budget)) for sheet in book.worksheets}
            hidden = [sheet.title for sheet in book.worksheets if sheet.sheet_state != "visible"]
    except RosterError:
        raise
    except Exception as error:  # A damaged workbook can fail in a dozen ways inside openpyxl.
        raise RosterError(_("The file is not an xlsx workbook, or is damaged.")) from error
    return {title: rows for title, rows in sheets.items() if rows}, hidden


def _too_large() -> RosterError:
    wording = _(
        "A workbook has at most %(sheets)d sheets and %(cells)d cells, counting empty ones with a "
        "format. Copy the list into a new workbook, or save it as CSV."
    )
    return RosterError(wording % {"sheets": MAX_SHEETS, "cells": MAX_CELLS})


def _check_size(content: bytes) -> None:
    """Counting tags is far quicker than parsing them."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED_BYTES:
            wording = _("The workbook unpacks to over %(limit)d MB.")
            raise RosterError(wording % {"limit": _MAX_UNPACKED_BYTES // 1_000_000})
        cells = 0
        for part in archive.infolist():
            if "worksheets/" in part.filename:
                cells += len(_CELL_OR_ROW.findall(archive.read(part)))
                if cells > MAX_CELLS:
                    raise _too_large()


def _rows(sheet: Any, budget: Iterator[int]) -> Iterator[Row]:
    book = sheet.parent
    with sheet._get_source() as source:
        parser = _Parser(source, sheet._shared_strings, True, book.epoch, book._date_formats)
        for number, cells in parser.parse():
            if any(next(budget, None) is None for _each in range(len(cells) + 1)):
                raise _too_large()
            filled = {
                min(cell["column"] - 1, MAX_COLUMNS): cell
                for cell in cells
                if cell["formula"] or cell["value"] is not None
            }
            values: list[object] = [None] * (max(filled, default=-1) + 1)
            for column, cell in filled.items():
                values[column] = cell["formula"] or cell["value"]
            if (row := row_of(number, values)).cells:
                look = parser.row_dimensions.get(str(number), {})
                yield replace(
                    row,
                    is_hidden=look.get("hidden") in ("1", "true") or look.get("ht") == "0",
                    uncalculated=frozenset(c for c, cell in filled.items() if cell["formula"]),
                    struck=frozenset(c for c, cell in filled.items() if _is_struck(sheet, cell)),
                )


def _is_struck(sheet: Any, cell: dict[str, Any]) -> bool:
    style = cell["style_id"]
    return bool(style and ReadOnlyCell(sheet, 1, 1, None, style_id=style).font.strike)

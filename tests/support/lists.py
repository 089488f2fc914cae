"""Workbooks for the tests of entrant lists."""

import io

import openpyxl


def workbook(change=None, **sheets):
    """`change` is given the first sheet before it is saved."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if change:
        change(book.worksheets[1])
    book.save(file)
    return file.getvalue()

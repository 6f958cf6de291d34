"""Load an .xls or .ods workbook in a process of its own, and print its sheets' sizes. It may well die.

The library loads these formats whole, so one stray cell far away could otherwise end the server.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetVisibleEnum

MOST_MEMORY = 200_000_000

if __name__ == "__main__":
    with suppress(ImportError, ValueError):  # Only Linux is sure to hold a process to a limit.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = sorted(book.sheets_metadata, key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    print(json.dumps({sheet.name: book.get_sheet_by_name(sheet.name).end or (-1, -1) for sheet in sheets}))

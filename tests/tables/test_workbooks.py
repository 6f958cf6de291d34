"""Workbooks: sheets, kinds of cell, and files that are far larger than they look."""

import datetime
import io
import re
import sys
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlwt

from forest_core import InputError, read_table
from forest_core.tables.limits import MAX_UNPACKED_BYTES, MEGABYTE
from forest_core.tables.read.reading import Overrides, sheets_in, understand

SHEET = "xl/worksheets/sheet1.xml"
ROWS = [
    ["town", "rain", "people", "day"],
    ["Köln", 1.234, 1200, datetime.datetime(2024, 2, 1)],
    ["Leeds", 2.5, 35000, datetime.datetime(2024, 3, 2, 10, 30)],
    ["Málaga", 1e-7, 7, datetime.datetime(2024, 4, 3)],
]
EXPECTED = pd.DataFrame(ROWS[1:], columns=ROWS[0])


def workbook(edit=None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    book.save(file)
    return file.getvalue()


def rewritten(content, part, change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return file.getvalue()


def test_cells_keep_their_values():
    pd.testing.assert_frame_equal(read_table(io.BytesIO(workbook(Data=ROWS))), EXPECTED)


def test_a_title_and_empty_rows_and_columns():
    rows = [[], [None, "Rainfall"], [], *([None, *row[:2], None, *row[2:]] for row in ROWS)]
    content = workbook(Data=rows)
    assert understand(content).header == 4
    for overrides in (Overrides(), Overrides(header=4)):
        pd.testing.assert_frame_equal(understand(content, overrides).table, EXPECTED)


def test_the_first_sheet_with_a_table_is_read_unless_another_is_chosen():
    content = workbook(Blank=[], Notes=[["Read me"], ["first"]], Data=ROWS, More=ROWS[:3])
    reading = understand(content)
    assert (reading.sheet, reading.sheets) == ("Data", ("Blank", "Notes", "Data", "More"))
    assert sheets_in(content) == reading.sheets
    assert len(read_table(io.BytesIO(content), sheet="More")) == 2
    for sheet, cause in [("Blank", "is empty"), ("Absent", "no sheet “Absent”"), ("Notes", "one column")]:
        with pytest.raises(InputError, match=cause):
            understand(content, Overrides(sheet=sheet))


def test_a_hidden_sheet_is_not_the_default():
    content = workbook(lambda book: setattr(book["Old"], "sheet_state", "hidden"), Old=ROWS, New=ROWS)
    assert understand(content).sheet == "New"


@pytest.mark.parametrize("decimal", [None, ","])
def test_true_numbers_are_safe_beside_text_with_decimal_commas(decimal):
    content = workbook(Data=[["a", "b", "c"], [1.234, "1,5", "2,5"], [2.345, "2,25", 1.125]])
    table = understand(content, Overrides(decimal=decimal)).table
    assert table.to_numpy().tolist() == [[1.234, 1.5, 2.5], [2.345, 2.25, 1.125]]


@pytest.mark.parametrize(
    ("cell", "limit"),
    [("XFD1048576", "200,000 rows"), ("XFD2", "500 columns"), ("SF199999", "2,500,000 cells")],
)
def test_a_lone_far_cell_is_refused_by_name(cell, limit):
    content = workbook(lambda book: book["Data"].__setitem__(cell, 1), Data=ROWS)
    with pytest.raises(InputError, match=f"cell {cell}, past the limit of {limit}"):
        understand(content)


def test_a_far_cell_that_is_only_formatted_does_no_harm():
    content = workbook(lambda book: setattr(book["Data"]["XFD1048576"], "number_format", "0.0"), Data=ROWS)
    pd.testing.assert_frame_equal(understand(content).table, EXPECTED)


def test_cells_need_no_addresses():
    content = rewritten(workbook(Data=ROWS), SHEET, lambda xml: re.sub(rb' r="[A-Z]+\d+"', b"", xml))
    pd.testing.assert_frame_equal(understand(content).table, EXPECTED)
    far = rewritten(content, SHEET, lambda xml: xml.replace(b'<row r="4"', b'<row r="900000"'))
    with pytest.raises(InputError, match="row 900,000"):
        understand(far)


def test_a_small_workbook_that_unpacks_to_a_huge_one():
    file = io.BytesIO(workbook(Data=ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("xl/worksheets/sheet2.xml", "w") as part:
            for _ in range(MAX_UNPACKED_BYTES // MEGABYTE + 1):
                part.write(b" " * MEGABYTE)
        assert len(file.getvalue()) < MEGABYTE
    with pytest.raises(InputError, match="unpacks to 151 MB"):
        understand(file.getvalue())


def with_shared_text(text, n_rows, stated_count=1):
    """Excel stores each text once and has the cells refer to it. Here the first column all refers to one."""
    content = workbook(Data=[[1, 2], *[[777, 5]] * n_rows])
    content = rewritten(content, SHEET, lambda xml: xml.replace(b't="n"><v>777<', b't="s"><v>0<'))
    file = io.BytesIO(content)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "xl/sharedStrings.xml", f'<sst uniqueCount="{stated_count}"><si><t>{text}</t></si></sst>'
        )
    return file.getvalue()


def test_shared_text_counts_once_for_each_cell_that_uses_it():
    assert understand(with_shared_text("oak", 3), Overrides(header=1)).table["1"].tolist() == ["oak"] * 3
    for content in (with_shared_text("oak" * 10_000, 1_000), with_shared_text("oak", 3, stated_count=10**14)):
        with pytest.raises(InputError, match="20 MB of text"):
            understand(content)


def test_other_unusable_files_name_the_cause():
    content, archive = workbook(Data=ROWS), io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr("table.csv", "a,b\n1,2\n")
    for broken, cause in [
        (content[: len(content) // 2], "damaged"),
        (rewritten(content, SHEET, lambda xml: xml[:-200]), "damaged"),
        (archive.getvalue(), "archive"),
        (workbook(Data=[]), "empty"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
    ]:
        with pytest.raises(InputError, match=cause):
            understand(broken)


def xls(sheets, hidden=()):
    book, file = xlwt.Workbook(), io.BytesIO()
    for name, cells in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = name in hidden
        for (row, column), value in cells.items():
            is_date = isinstance(value, datetime.datetime)
            sheet.write(
                row, column, value, xlwt.easyxf(num_format_str="yyyy-mm-dd" if is_date else "General")
            )
    book.save(file)
    return file.getvalue()


def ods(sheets, hidden=()):
    def cell(value):
        if isinstance(value, str):
            return f'office:value-type="string"><text:p>{value}</text:p>'
        if isinstance(value, datetime.datetime):
            return f'office:value-type="date" office:date-value="{value.isoformat()}">'
        return f'office:value-type="float" office:value="{value}">'

    def empty(tag, unit, count):
        inside = "<table:table-cell/>" * (tag == "row")
        opening = f'<table:table-{tag} table:number-{unit}-repeated="{count}">'
        return f"{opening}{inside}</table:table-{tag}>" * (count > 0)

    xml = (
        '<office:document-content><style:style style:name="hidden" style:family="table">'
        '<style:table-properties table:display="false"/></style:style>'
    )
    for name, cells in sheets.items():
        style, last_row = "hidden" if name in hidden else "shown", -1
        xml += f'<table:table table:name="{name}" table:style-name="{style}">'
        for row in sorted({row for row, _ in cells}):
            xml += empty("row", "rows", row - last_row - 1) + "<table:table-row>"
            last_row, last_column = row, -1
            for column in sorted(column for each, column in cells if each == row):
                xml += empty("cell", "columns", column - last_column - 1)
                xml += f"<table:table-cell {cell(cells[row, column])}</table:table-cell>"
                last_column = column
            xml += "</table:table-row>"
        xml += empty("row", "rows", 1_000_000 - last_row) + "</table:table>"  # As LibreOffice pads a sheet.
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest></manifest:manifest>")
        archive.writestr("content.xml", xml + "</office:document-content>")
    return file.getvalue()


CELLS = {(row + 2, column + 1): value for row, line in enumerate(ROWS) for column, value in enumerate(line)}


@pytest.mark.parametrize("save", [xls, ods])
def test_older_and_open_workbooks_are_read_in_the_same_way(save):
    content = save({"Old": CELLS, "Blank": {}, "Data": CELLS | {(0, 1): "Rainfall"}}, hidden=["Old"])
    reading = understand(content)
    assert (reading.sheet, reading.sheets, reading.header) == ("Data", ("Blank", "Data", "Old"), 3)
    pd.testing.assert_frame_equal(reading.table, EXPECTED)
    for broken, sheet, cause in (content, "Blank", "is empty"), (content[:700], None, "damaged"):
        with pytest.raises(InputError, match=cause):
            understand(broken, Overrides(sheet=sheet))


@pytest.mark.parametrize("save", [xls, ods])
@pytest.mark.parametrize("cell", [(12_000, 255), (65_535, 255)])
def test_their_stray_cells_are_refused_without_loading_them_here(save, cell, monkeypatch):
    if sys.platform != "linux" and cell[0] > 12_000:
        pytest.skip("Only Linux limits the memory of a process.")
    monkeypatch.delattr("forest_core.tables.read.workbook.CalamineWorkbook")
    with pytest.raises(InputError, match=r"past the limit.*stray cells"):
        understand(save({"Data": CELLS | {cell: 1}}))

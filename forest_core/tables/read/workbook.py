"""The rows of one sheet of an .xlsx, .xls or .ods workbook, as text."""

import inspect
import io
import json
import subprocess
import sys
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from xml.etree import ElementTree
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook

from forest_core.errors import InputError
from forest_core.tables.limits import MAX_UNPACKED_BYTES, MEGABYTE
from forest_core.tables.read import trial_load
from forest_core.tables.read.rows import Row
from forest_core.tables.read.sheet_size import limit_passed, measure_shared_texts, measure_sheet
from forest_core.wording import listed, quoted

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
LARGEST_INDEX = 4 * MEGABYTE
TRIAL_SECONDS = 60
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, subprocess.TimeoutExpired),
    *(ElementTree.ParseError, expat.ExpatError, CalamineError, LookupError, ValueError),
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP_SIGNATURE, OLD_OFFICE_SIGNATURE))


class Workbook:
    """A workbook that is small enough to open. `sheets` holds the names, with hidden sheets last."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        with _explaining_damage():
            is_xlsx = content.startswith(ZIP_SIGNATURE) and self._open_archive()
            self._parts = self._find_sheets() if is_xlsx else {}
            self._shapes = {} if is_xlsx else _shapes_by_trial(content)
        self._sizes = {name: part.file_size for name, part in self._parts.items()}
        self._sizes |= {name: prod(shape) for name, shape in self._shapes.items()}
        self.sheets = tuple(self._sizes)

    def _open_archive(self) -> bool:
        """Whether it is an .xlsx workbook."""
        self._archive = zipfile.ZipFile(io.BytesIO(self._content))
        unpacked = sum(part.file_size for part in self._archive.infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            raise InputError(
                f"The workbook unpacks to {unpacked / MEGABYTE:,.0f} MB, and the limit is "
                f"{MAX_UNPACKED_BYTES // MEGABYTE} MB. Save the sheet that you need as CSV."
            )
        if self._archive.testzip():  # The stated sizes count only if the checksums agree.
            raise zipfile.BadZipFile
        return "xl/workbook.xml" in self._archive.namelist()

    def _find_sheets(self) -> dict[str, zipfile.ZipInfo]:
        links = self._read_index("xl/_rels/workbook.xml.rels")
        paths = {
            link.get("Id"): link.attrib["Target"].removeprefix("/").removeprefix("xl/") for link in links
        }
        sheets = self._read_index("xl/workbook.xml").findall(".//{*}sheet")
        return {
            sheet.attrib["name"]: self._archive.getinfo(f"xl/{paths[link]}")
            for sheet in sorted(sheets, key=lambda sheet: sheet.get("state", "visible") != "visible")
            for attribute, link in sheet.items()
            if attribute.endswith("}id") and not paths[link].startswith("chartsheets/")
        }

    def _read_index(self, path: str) -> ElementTree.Element:
        """A list of the workbook's parts. Reading stops early, so one of absurd length counts as damaged."""
        return ElementTree.fromstring(self._archive.open(path).read(LARGEST_INDEX))

    def _shared_sizes(self) -> list[int]:
        paths = [path for path in self._archive.namelist() if path.lower().endswith("sharedstrings.xml")]
        return measure_shared_texts(self._archive.open(paths[0])) if paths else []

    def choose(self, sheet: str | None) -> str:
        """The sheet asked for, or else the first that is more than a page of notes. Refuses a huge one."""
        if sheet is not None and sheet not in self.sheets:
            raise InputError(f"The workbook has no sheet {quoted(sheet)}. It has {listed(self.sheets)}.")
        largest = max(self._sizes.values(), default=0)
        substantial = [name for name, size in self._sizes.items() if size >= largest / 10]
        cells = {}
        with _explaining_damage():
            shared_sizes = self._shared_sizes() if self._parts else []
            for name in substantial if sheet is None else [sheet]:
                rows, columns = self._shapes.get(name) or measure_sheet(
                    self._archive.open(self._parts[name]), name, shared_sizes
                )
                if rows >= 3 and columns >= 2:
                    return name
                cells[name] = rows * columns
        if not any(cells.values()):
            raise InputError(
                "The workbook is empty." if sheet is None else f"Sheet {quoted(sheet)} is empty."
            )
        return max(cells, key=cells.__getitem__)

    def rows_of(self, sheet: str, decimal: str) -> Iterator[Row]:
        """The rows of a sheet that `choose` returned, with numbers written with the given decimal mark."""
        with _explaining_damage():
            with CalamineWorkbook.from_filelike(io.BytesIO(self._content)) as book:
                cells = book.get_sheet_by_name(sheet, load_merged_cells=False)
            for number, values in enumerate(cells.iter_rows(), start=1):
                yield Row(number, [_as_text(value, decimal) for value in values])


def _shapes_by_trial(content: bytes) -> dict[str, tuple[int, int]]:
    command = [sys.executable, "-P", "-c", inspect.getsource(trial_load)]
    trial = subprocess.run(command, input=content, capture_output=True, timeout=TRIAL_SECONDS)
    if b"alloc" in trial.stderr or b"MemoryError" in trial.stderr:
        raise InputError("The workbook is past the limit on memory. Delete any stray cells, or save as CSV.")
    if trial.returncode:
        raise InputError("This is an archive, a document, or a workbook that is damaged or has a password.")
    shapes = {name: (row + 1, column + 1) for name, (row, column) in json.loads(trial.stdout).items()}
    n_cells = sum(map(prod, shapes.values()))
    for rows, columns in shapes.values():
        if limit := limit_passed(rows, columns, n_cells):
            raise InputError(f"The workbook is past the limit of {limit}. Delete any stray cells.")
    return shapes


def _as_text(value: object, decimal: str) -> str:
    if not isinstance(value, float):
        return str(value).replace("\0", "")
    if value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    text = repr(value)
    # The extra zero keeps a true 1.234 from being taken for a thousand and more.
    return (text + "0" if text[-4:-3] == "." and "e" not in text else text).replace(".", decimal)


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError("The workbook is damaged. Open it in a spreadsheet and save it again.") from error

"""From a file and the visitor's choices to an Upload, or to the reason why there is none."""

import pickle
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from weakref import finalize

import numpy as np
import pandas as pd
import pyarrow as pa

from forest_core.data import real
from forest_core.data.dataset import Rows
from forest_core.errors import InputError
from forest_core.runtime import heap
from forest_core.runtime.memory import BUDGET, NoRoomError
from forest_core.runtime.uploads.files import ROWS_IN_USE, File
from forest_core.runtime.uploads.table import NewRows, UnfitRows, Upload
from forest_core.tables.limits import MAX_NEW_CELLS
from forest_core.tables.prepare.default_target import suggest_target
from forest_core.tables.prepare.preparing import Prepared, prepare
from forest_core.tables.prepare.recipe import Recipe
from forest_core.tables.prepare.targets import Task
from forest_core.tables.read.layout import NO_HEADER
from forest_core.tables.read.reading import Overrides, Reading, understand
from forest_core.theory.axes import telling_axes

Report = Callable[[str], None]
Code = tuple[str, float]
"""A column, and a number that stands for no value in it."""

PREVIEW_ROWS = 30
PREVIEW_CELLS = 3000
_PREVIEW_BYTES = 200_000


@dataclass(frozen=True)
class Request:
    """A file and every choice about it. None leaves a choice to be guessed."""

    file: File
    overrides: Overrides = field(default_factory=Overrides)
    target: str | None = None
    task: Task | None = None
    keep: frozenset[str] = frozenset()
    drop: frozenset[str] = frozenset()
    missing: frozenset[Code] = frozenset()


@dataclass(frozen=True, eq=False)
class Loaded:
    request: Request
    reading: Reading
    """Its table holds only the rows of the preview."""
    upload: Upload
    recipe: Recipe
    set_aside: dict[str, str]
    suspected: list[Code]
    changes: list[str]

    def __post_init__(self) -> None:
        # The keys in an upload's store refer back to it, so it could never be freed while they were there.
        finalize(self, self.upload.store.close)


@dataclass(frozen=True, eq=False)
class Refusal:
    cause: str
    request: Request | None = None
    """What to amend, where another choice could help."""
    reading: Reading | None = None
    """None if it was the reading that failed."""


def load(request: Request, report: Report = lambda status: None, *, insist: bool = False) -> Loaded | Refusal:
    """`report` hears what is being done. A target that is no column is guessed anew, unless we `insist`."""
    reading = None
    try:
        table, reading = _read(request, report)
        report("Preparing the columns")
        columns = set(table.columns)
        if request.target not in {None, *columns} and not insist:
            request = replace(request, target=None, task=None)
        request = replace(
            request,
            keep=request.keep & columns,
            drop=request.drop & columns,
            missing=frozenset(code for code in request.missing if code[0] in columns),
        )
        guess = None if request.target else suggest_target(table)
        missing: defaultdict[Hashable, list[float]] = defaultdict(list)
        for name, code in request.missing:
            missing[name].append(code)
        prepared = prepare(
            table,
            guess.name if guess else request.target,
            task=request.task,
            keep=request.keep,
            drop=request.drop,
            missing=missing,
            max_rows=ROWS_IN_USE,
        )
        del table
        heap.trim()
        report("Growing the first trees")
        upload = _as_upload(prepared, reading, guess.reason if guess and not guess.sure else "")
        arrays = upload.table.rows.X, upload.table.gaps, reading.row_numbers
        size = sum(each.nbytes for each in arrays if each is not None) + _PREVIEW_BYTES
        BUDGET.transfer(request.file.table_to_come, upload.table, size)
    except NoRoomError as error:
        return Refusal(str(error))
    except InputError as error:
        return Refusal(str(error), request, reading)
    suspected = [(name, code) for name, codes in prepared.suspected_codes.items() for code in codes]
    changes = reading.notes + prepared.notes
    return Loaded(request, reading, upload, prepared.recipe, prepared.set_aside, suspected, changes)


def with_new_rows(
    loaded: Loaded, file: File, report: Report = lambda status: None, *, is_kept: bool = False
) -> Loaded | Refusal:
    """The same table, with a second file's rows to predict.

    A file that `is_kept` from before a change may no longer fit. That must not stop the change.
    """
    recipe = loaded.recipe
    try:
        reading = understand(file.content(), on_row=_counting(report), like=recipe.notation)
        if len(reading.table) > (most := MAX_NEW_CELLS // len(recipe.features)):
            raise InputError(f"It has more than {most:,} rows, the limit with this many features. Split it.")
        X = recipe.transform(reading.table)
        rows = NewRows(file.name, X.to_numpy(float), reading.row_numbers, reading.notes + X.attrs["notes"])
        BUDGET.claim(rows, rows.X.nbytes + rows.numbers.nbytes)
    except InputError as error:
        if not is_kept:
            return Refusal(str(error))
        return replace(loaded, upload=loaded.upload.but(new_rows=UnfitRows(file.name, str(error))))
    return replace(loaded, upload=loaded.upload.but(new_rows=rows))


def _read(request: Request, report: Report) -> tuple[pd.DataFrame, Reading]:
    """The table is cached compressed: in the open it can take eight times the file."""
    if known := request.file.readings.peek(request.overrides):
        with pa.CompressedInputStream(pa.py_buffer(known[0]), "zstd") as stream:
            return pickle.load(stream), known[1]  # Only ever what is written below.
    report("Opening the file")
    reading = understand(request.file.content(), request.overrides, _counting(report))
    table, sink = reading.table, pa.BufferOutputStream()
    with pa.CompressedOutputStream(sink, "zstd") as stream:
        pickle.dump(table, stream, protocol=5)
    # `take` copies, where a slice of text would keep the whole column alive.
    preview = table.take(np.arange(min(len(table), PREVIEW_ROWS, PREVIEW_CELLS // table.shape[1]))).copy()
    reading = replace(reading, table=preview)
    request.file.readings.put(request.overrides, (sink.getvalue().to_pybytes(), reading))
    return table, reading


def _counting(report: Report) -> Callable[[int], None]:
    return lambda row: report(f"Read {row:,} rows")


def _as_upload(prepared: Prepared, reading: Reading, doubt: str) -> Upload:
    y, classes = prepared.y.to_numpy(copy=True), np.array([])
    if prepared.task == "classification":
        classes, y = np.unique(y, return_inverse=True)
    X, numbers = np.ascontiguousarray(prepared.X.to_numpy(float)), reading.row_numbers[prepared.y.index]
    rows, gaps = Rows(X, y, numbers, prepared.groups), prepared.gaps
    table = real.Table(
        rows,
        tuple(prepared.X.columns),
        tuple(map(str, classes)),
        str(prepared.y.name),
        telling_axes(rows, len(classes)),
        features=tuple(prepared.features),
        gaps=None if gaps.empty else gaps.reindex(columns=prepared.X.columns, fill_value=False).to_numpy(),
    )
    origins = [prepared.origins[feature] for feature in table.feature_names]
    columns = tuple(dict.fromkeys(origins))
    return Upload(
        table,
        columns,
        tuple(map(columns.index, origins)),
        rows_in_file=len(reading.row_numbers),
        usable_rows=prepared.usable_rows,
        has_header=reading.header != NO_HEADER,
        doubt=doubt,
        warnings=tuple(prepared.warnings),
    )

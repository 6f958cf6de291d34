"""The form of /your_data as JSON: the choices that the browser sends, and each guess to overrule."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from forest_core.classroom.course import first_step_with
from forest_core.errors import InputError
from forest_core.runtime.uploads.files import File
from forest_core.runtime.uploads.loading import Loaded, Refusal, Request
from forest_core.tables.limits import MAX_ROWS
from forest_core.tables.prepare import screening
from forest_core.tables.prepare.targets import TASKS
from forest_core.tables.read import reading
from forest_core.tables.read.code_pages import ENCODINGS
from forest_core.tables.read.layout import HEAD_ROWS
from forest_core.tables.read.reading import Overrides, Reading
from forest_core.tables.read.text_file import SEPARATORS
from forest_core.ui.preview import preview
from forest_core.ui.typesetting import phrase
from forest_core.ui.wire import Json
from forest_core.wording import counted, quoted

DECIMAL_MARKS = {".": "point: 1,234.5", ",": "comma: 1.234,5"}


def request_from(file: File, choices: Any) -> Request:
    """The inverse of `_choices`. Whatever is left out is guessed."""
    match _choices(Request(file)) | choices if isinstance(choices, dict) else None:
        case {
            "sheet": str() | None as sheet,
            "encoding": str() | None as encoding,
            "separator": str() | None as separator,
            "header": int() | None as header,
            "decimal": str() | None as decimal,
            "date_order": str() | None as date_order,
            "types": [*types],
            "target": str() | None as target,
            "task": str() | None as task,
            "keep": [*keep],
            "drop": [*drop],
            "missing": [*missing],
        } if (
            encoding in (None, *ENCODINGS)
            and task in (None, *TASKS)
            and (header or 0) <= MAX_ROWS
            and all(isinstance(name, str) for name in keep + drop)
            and _are_pairs(types, str)
            and _are_pairs(missing, int | float)
        ):
            kinds = tuple((name, kind) for name, kind in types)
            overrides = Overrides(sheet, encoding, separator, header, decimal, date_order, kinds)
            codes = frozenset((name, float(code)) for name, code in missing)
            return Request(file, overrides, target, task, frozenset(keep), frozenset(drop), codes)
    raise InputError("The choices about this table cannot be read. Reload the page.")


def _are_pairs(items: list[Any], second: Any) -> bool:
    return all(
        isinstance(item, list) and len(item) == 2 and isinstance(item[0], str) and isinstance(item[1], second)
        for item in items
    )


def _choices(request: Request) -> Json:
    sets = {name: sorted(getattr(request, name)) for name in ("keep", "drop", "missing")}
    return asdict(request.overrides) | {"target": request.target, "task": request.task} | sets


def review(loaded: Loaded) -> Json:
    """What was understood of a file, and what was changed in it."""
    request, found, upload = loaded.request, loaded.reading, loaded.upload
    target = upload.table.target_name
    empty = {name for name, reason in loaded.set_aside.items() if reason == screening.EMPTY}
    return {
        "name": request.file.name,
        "shape": f"{counted(len(found.row_numbers), 'row')} × {len(found.types)} columns",
        "credit": request.file.credit and phrase(request.file.credit),
        "choices": _choices(request),
        "columns": list(found.types.items()),
        "target": target,
        "doubt": upload.doubt and f"{quoted(target)} is only a guess, made because {upload.doubt}.",
        "task": "classification" if upload.table.class_names else "regression",
        "leftOut": [name for name in loaded.set_aside if name not in empty],
        "droppable": [name for name in found.types if name not in {*empty, target}],
        "codes": sorted({*request.missing, *loaded.suspected}),
        "menus": _layout_menus(request, found) + _notation_menus(request, found),
        "warnings": upload.warnings,
        "changes": loaded.changes,
        "preview": preview(loaded),
        "firstStep": first_step_with(upload).name,
    }


def repairs(refusal: Refusal) -> Json | None:
    """The choices that could get a refused file read, if any could."""
    request, found = refusal.request, refusal.reading
    if request is None or not request.file.size:
        return None
    columns = list(found.types.items()) if found else []
    return {"choices": _choices(request), "columns": columns, "menus": _layout_menus(request, found)}


def _layout_menus(request: Request, found: Reading | None) -> list[Json]:
    """Where the table is in the file."""
    values, menus = found or request.overrides, []
    if not request.file.is_workbook:
        # Each encoding comes with a few of the file's words as it would spell them.
        words, marks = found.spellings if found else {}, SEPARATORS
        label = "Encoding: which spelling is right?" if words else "Encoding"
        names = list(dict.fromkeys([*words, *ENCODINGS]))
        menus = [
            _menu(
                values,
                "encoding",
                label,
                names,
                lambda name: f"{words[name]} ({name})" if name in words else name,
            ),
            _menu(values, "separator", "Separator", list(marks), lambda mark: marks.get(mark, mark)),
        ]
    elif len(sheets := found.sheets if found else _sheets_in(request.file)) > 1:
        menus = [_menu(values, "sheet", "Sheet", sheets)]
    rows = range(HEAD_ROWS + 1)
    return [*menus, _menu(values, "header", "Header", rows, lambda row: f"row {row}" if row else "none")]


def _notation_menus(request: Request, found: Reading) -> list[Json]:
    menus = [_menu(found, "decimal", "Decimal mark", reading.DECIMALS, DECIMAL_MARKS.__getitem__)]
    if "date" in found.types.values() or request.overrides.date_order:
        menus.append(_menu(found, "date_order", "Dates", reading.DATE_ORDERS))
    return menus


def _sheets_in(file: File) -> tuple[str, ...]:
    with suppress(InputError):
        return reading.sheets_in(file.content())
    return ()


def _menu(
    values: Reading | Overrides,
    key: str,
    label: str,
    options: Sequence[Any],
    spell: Callable[[Any], str] = str,
) -> Json:
    value = getattr(values, key)
    options = [*options, *([] if value is None or value in options else [value])]
    return {"key": key, "label": label, "value": value, "options": [[each, spell(each)] for each in options]}

"""A table's first rows as HTML, with each column's type and part. Every text from the file is escaped."""

from html import escape

import pandas as pd

from forest_core.runtime.uploads.loading import Loaded
from forest_core.tables.read.reading import Reading
from forest_core.wording import shortened

LONGEST_CELL = 40


def preview(loaded: Loaded) -> str:
    found = loaded.reading
    parts = dict.fromkeys(found.types, "feature") | dict.fromkeys(loaded.set_aside, "left out")
    # The target leads, so that it is in view however wide the table is.
    target = loaded.upload.table.target_name
    parts = {target: "target"} | {name: part for name, part in parts.items() if name != target}
    head = "".join(
        f'<th scope="col" {_classes(found, name, part)}>{_text(name)}'
        f"<small>{found.types[name]}{'' if part == 'feature' else f', {part}'}</small></th>"
        for name, part in parts.items()
    )
    columns = [
        [f"<td {_classes(found, name, part)}>{_cell(value)}</td>" for value in found.table[name]]
        for name, part in parts.items()
    ]
    body = "".join(
        f'<tr><th scope="row">{number}</th>{"".join(cells)}</tr>'
        for number, *cells in zip(found.row_numbers, *columns, strict=False)
    )
    return (
        '<div class="preview" role="region" tabindex="0" aria-label="The first rows of your table"><table>'
        f'<thead><tr><th scope="col">Row<small>in file</small></th>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )


def _classes(found: Reading, name: str, part: str) -> str:
    return f'class="of-{found.types[name]} {part.replace(" ", "-")}"'


def _cell(value: object) -> str:
    if pd.isna(value):
        return "<i>missing</i>"
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    return f"{value:.12g}" if isinstance(value, float) else _text(str(value))


def _text(text: str) -> str:
    return f"<bdi>{escape(shortened(text, LONGEST_CELL))}</bdi>"

"""The class's own data: tables that this server offers to every visitor, under slugs that links can use."""

import logging
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from forest_core.errors import InputError

if TYPE_CHECKING:
    from forest_core.runtime.uploads.loading import Loaded

PREFIX = "class_"
FOLDER = Path(__file__).parents[3] / "class_data"
TARGETS = "targets.toml"

_tables: dict[str, "Loaded"] = {}


def tables() -> dict[str, "Loaded"]:
    """A hosted app has no command to stop, so a bad file in its folder is logged and left out."""
    folder_faults()
    return _tables


def offer(path: Path, target: str | None = None) -> None:
    """Raises InputError, with the file's name and the cause."""
    # No step waits for pandas until there is a table.
    from forest_core.runtime.uploads.files import File
    from forest_core.runtime.uploads.loading import Refusal, Request, load
    from forest_core.tables.read.reading import content_of

    slug = PREFIX + re.sub(r"\W+", "_", path.stem.lower())
    try:
        if slug in _tables:
            raise InputError(f"Links could not tell it from {_tables[slug].request.file.name}. Rename one.")
        outcome = load(Request(File(path.name, content_of(path)), target=target), insist=True)
        if isinstance(outcome, Refusal):
            raise InputError(outcome.cause)
    except InputError as error:
        raise InputError(f"{path.name} cannot be offered. {error}") from None
    _tables[slug] = outcome


@cache
def folder_faults() -> list[str]:
    """Offer every file in FOLDER, and say what was wrong with any of them."""
    faults, targets = [], {}
    if (FOLDER / TARGETS).exists():
        try:
            targets = tomllib.loads((FOLDER / TARGETS).read_text("utf-8-sig"))
        except ValueError as error:
            faults.append(f"{TARGETS} cannot be read. {error}")
    names = {path.name for path in FOLDER.glob("[!.~]*") if path.suffix.lower() not in (".md", ".toml")}
    for name in sorted(names | targets.keys()) if not faults else ():
        try:
            if not isinstance(targets.get(name, ""), str):
                raise InputError(f'Each line of {TARGETS} needs its quotation marks: "file.csv" = "column".')
            offer(FOLDER / name, targets.get(name))
        except InputError as error:
            faults.append(str(error))
    for fault in faults:
        logging.getLogger(__name__).error(fault)
    return faults

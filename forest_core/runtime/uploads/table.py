"""A visitor's table, as a step sees it."""

from dataclasses import dataclass, field, replace
from typing import Any

from forest_core.arrays import Floats, Ints
from forest_core.data import real
from forest_core.runtime.cache import MEGABYTE, Store


@dataclass(frozen=True, eq=False)
class NewRows:
    """A second file, coded like the table, for the forest to predict."""

    name: str
    X: Floats
    numbers: Ints
    notes: list[str]


@dataclass(frozen=True)
class UnfitRows:
    """A second file that waits, because it does not suit the present choices about the table."""

    name: str
    cause: str


def _own_store() -> Store:
    return Store(96 * MEGABYTE)


@dataclass(frozen=True, eq=False)
class Upload:
    """A visitor's prepared table. Everything that is computed from it stays in its own store."""

    table: real.Table
    column_names: tuple[str, ...]
    """The columns of the file that the features were made from."""
    column_of_feature: tuple[int, ...]
    store: Store = field(default_factory=_own_store)
    rows_in_file: int = 0
    usable_rows: int = 0
    """Those that have a target, before any sample is taken."""
    has_header: bool = True
    doubt: str = ""
    """Why the target was chosen, if it is only a guess."""
    warnings: tuple[str, ...] = ()
    new_rows: NewRows | UnfitRows | None = None

    def but(self, **changes: Any) -> "Upload":
        return replace(self, store=_own_store(), **changes)

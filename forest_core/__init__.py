"""Forests, their theory and the tables that they learn from.

The names in `__all__` are the public interface; every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from forest_core.diagnosis.measuring import diagnose
    from forest_core.errors import InputError
    from forest_core.model.bagging import bag
    from forest_core.model.estimators import ForestClassifier, ForestRegressor
    from forest_core.tables.prepare.preparing import prepare
    from forest_core.tables.read.reading import read_table
    from forest_core.theory.ambiguity import ambiguity_decomposition
    from forest_core.theory.variance import variance_decomposition

__all__ = [
    "ForestClassifier",
    "ForestRegressor",
    "InputError",
    "ambiguity_decomposition",
    "bag",
    "diagnose",
    "prepare",
    "read_table",
    "variance_decomposition",
]

# Names load on first use: most pages need neither scikit-learn nor pandas, the two slowest imports.
_HOMES = {
    "ForestClassifier": "model.estimators",
    "ForestRegressor": "model.estimators",
    "InputError": "errors",
    "ambiguity_decomposition": "theory.ambiguity",
    "bag": "model.bagging",
    "diagnose": "diagnosis.measuring",
    "prepare": "tables.prepare.preparing",
    "read_table": "tables.read.reading",
    "variance_decomposition": "theory.variance",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

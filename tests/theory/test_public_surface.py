"""What `import forest_core` offers, and what it leaves unloaded."""

import subprocess
import sys
from pathlib import Path

import pytest

import forest_core

PROMISED = [
    "ForestClassifier",
    "ForestRegressor",
    "InputError",
    "ambiguity_decomposition",
    "diagnose",
    "prepare",
    "read_table",
    "variance_decomposition",
]


def test_the_promised_names_are_public():
    assert set(PROMISED) <= set(forest_core.__all__) <= set(dir(forest_core))
    assert all(getattr(forest_core, name).__name__ == name for name in forest_core.__all__)
    assert issubclass(forest_core.InputError, ValueError)
    with pytest.raises(AttributeError, match="no_such_name"):
        forest_core.no_such_name  # noqa: B018


def test_a_notebook_loads_neither_streamlit_nor_plotly():
    script = "import sys; from forest_core import *; print(*sys.modules)"
    root = Path(forest_core.__file__).parents[1]
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True).split()
    assert "forest_core.theory.variance" in loaded
    assert not {"streamlit", "plotly"} & set(loaded)

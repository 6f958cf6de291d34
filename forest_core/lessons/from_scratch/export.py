"""An experiment as a script or a notebook that needs nothing of ours, zipped together with its rows."""

import io
import json
from collections.abc import Sequence
from inspect import getsource
from textwrap import fill, indent
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from forest_core.data.dataset import Dataset
from forest_core.lab.experiment import Experiment
from forest_core.lab.notebooks import Cell, as_notebook
from forest_core.model import plain

_SETTINGS = (
    "estimator",
    "n_estimators",
    "max_features",
    "max_samples",
    "bootstrap",
    "max_depth",
    "min_samples_leaf",
    "random_state",
)

_LOAD = """\
from pathlib import Path

rows = np.loadtxt({path}, delimiter=",", skiprows=1, encoding="utf-8")
is_test, y, X = rows[:, 0] == 1, rows[:, 1]{cast}, rows[:, 2:]
X_train, y_train, X_test, y_test = X[~is_test], y[~is_test], X[is_test], y[is_test]"""

_FEWER_ROWS = """
# To stay quick, the page used only these. Delete this line to train on them all.
X_train, y_train = X_train[:{0}], y_train[:{0}]"""

_PLAIN_VALUES = """\
forest = grow_forest(X_train, y_train[:, None], {settings})
print(f"plain forest: mean squared error {{np.mean((predict(forest, X_test)[:, 0] - y_test) ** 2):.6g}}")"""

_PLAIN_CLASSES = """\
forest = grow_forest(X_train, np.eye(len(class_names))[y_train], {settings})
votes = predict(forest, X_test)
winners = np.isclose(votes, votes.max(axis=1, keepdims=True))
right = winners[np.arange(len(y_test)), y_test] / winners.sum(axis=1)  # tied classes share the credit
print(f"plain forest: accuracy {{right.mean():.1%}}, error rate {{1 - right.mean():.1%}}")"""

_FIT = """\
for name, model in models.items():
    start = perf_counter()
    model.fit(X_train, y_train)
    print(f"{name}: fitted in {perf_counter() - start:.3f} s")"""

_SCORE_VALUES = """\
for name, model in models.items():
    print(f"{name}: mean squared error {metrics.mean_squared_error(y_test, model.predict(X_test)):.6g}")"""

_SCORE_CLASSES = """\
for name, model in models.items():
    predicted = model.predict(X_test)
    print(f"\\n{name}: accuracy {metrics.accuracy_score(y_test, predicted):.1%}")
    for code, votes in zip(model.classes_, model.predict_proba(X_test).T):
        if 0 < np.mean(y_test == code) < 1:
            print(f"AUC {metrics.roc_auc_score(y_test == code, votes):.3f} for {class_names[code]!r}")
    print(metrics.confusion_matrix(y_test, predicted, labels=range(len(class_names))))"""

_ANY_ALPHABET = """\
import sys

sys.stdout.reconfigure(encoding="utf-8")  # so that a class's name prints in any alphabet"""


def library_cells(data: Dataset, models: dict[str, Any], caveats: Sequence[str]) -> list[Cell]:
    kinds = sorted((type(model).__module__.split("._")[0], type(model).__name__) for model in models.values())
    imports = "from time import perf_counter\n\nfrom sklearn import metrics"
    imports += "".join(f"\nfrom {module} import {name}" for module, name in kinds)
    listed = "".join(f"    {json.dumps(name)}: {_call(model)},\n" for name, model in models.items())
    return [
        Cell("The rest needs scikit-learn 1.9 or later.", imports),
        Cell(" ".join(["The page's settings.", *caveats]), f"models = {{\n{listed}}}"),
        Cell("Fit to the training rows.", _FIT),
        Cell("Score on the test rows.", _SCORE_CLASSES if data.n_classes else _SCORE_VALUES),
    ]


def script(experiment: Experiment, more: Sequence[Cell] = ()) -> str:
    cells = [*_plain_cells(experiment, 'Path(__file__).with_name("rows.csv")'), *more]
    if more and not "".join(experiment.data.class_names).isascii():
        cells.insert(
            -1, Cell("Windows would otherwise write to a file in its local encoding.", _ANY_ALPHABET)
        )
    return "\n\n".join(f"{indent(fill(words, 100), '# ')}\n{code}\n" for words, code in cells)


def notebook(experiment: Experiment, more: Sequence[Cell] = ()) -> str:
    return as_notebook([*_plain_cells(experiment, 'Path("rows.csv")'), *more])


def zipped(file_name: str, text: str, data: Dataset) -> bytes:
    """The text under this name, beside rows.csv. Its numbers read back exactly."""
    import pandas as pd

    from forest_core.tables.exporting import safe_csv

    names = [" ".join(name.split()) for name in ("is test", data.target_name, *data.feature_names)]
    archive = io.BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=1) as files:
        files.writestr(file_name, text)
        with files.open("rows.csv", "w") as table:
            table.write(safe_csv(pd.DataFrame(columns=names)))
            for is_test, rows in enumerate((data.train, data.test)):
                for features, target in zip(rows.X, rows.y.tolist(), strict=True):
                    table.write(f"{','.join(map(repr, [is_test, target, *features.tolist()]))}\r\n".encode())
    return archive.getvalue()


def _plain_cells(experiment: Experiment, path: str) -> list[Cell]:
    data, recipe = experiment.data, experiment.recipe
    load = _LOAD.format(path=path, cast=".astype(int)" if data.n_classes else "")
    if experiment.source.most_rows:
        load += _FEWER_ROWS.format(data.n_rows)
    if data.n_classes:
        load += f"\nclass_names = {list(data.class_names)!r}"
    settings = (
        f"n_trees={experiment.n_trees}, m={recipe.max_features}, rng=np.random.default_rng({recipe.seed})"
    )
    run = (_PLAIN_CLASSES if data.n_classes else _PLAIN_VALUES).format(settings=settings)
    return [
        Cell("From Forest Lab. The forest itself needs only NumPy.", getsource(plain).rstrip()),
        Cell("Keep rows.csv in the same folder. It holds the page's own training and test rows.", load),
        Cell("Grow the forest on the training rows, and score it on the test rows.", run),
    ]


def _call(model: Any) -> str:
    """The code that makes this model. Unlike its repr, it spells out settings that equal the defaults."""
    given = model.get_params(deep=False)
    lines = [f"        {key}={' '.join(repr(given[key]).split())},\n" for key in _SETTINGS if key in given]
    return f"{type(model).__name__}(\n{''.join(lines)}    )" if lines else repr(model)

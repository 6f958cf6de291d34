"""What `diagnose` adds to the time of its own fits, with mlxtend's `bias_variance_decomp` beside it.

    python -m benchmarks.diagnose

Times are CPU seconds, the median of three rounds after compiling. mlxtend gets the same model, a 70/30
split and as many training sets. It refits the whole ensemble on each, and gives bias and variance.
"""

from statistics import median
from time import process_time
from typing import Any
from unittest.mock import patch

from mlxtend.evaluate import bias_variance_decomp
from sklearn.base import is_classifier
from sklearn.datasets import load_digits, make_friedman1
from sklearn.ensemble import BaggingRegressor, RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import train_test_split

from forest_core import ForestClassifier, ForestRegressor, diagnose

N_SETS = 30
TABLES = {
    "digits": load_digits(return_X_y=True),
    "Friedman #1": make_friedman1(1000, noise=1, random_state=0),
}
CASES = [
    (RandomForestClassifier(), "digits"),
    (RandomForestRegressor(), "Friedman #1"),
    (BaggingRegressor(), "Friedman #1"),
    (ForestClassifier(), "digits"),
    (ForestRegressor(), "Friedman #1"),
]


def fits_and_rest(model: Any, X: Any, y: Any) -> tuple[float, float]:
    fit, fitting = type(model).fit, []

    def timed(*arguments: Any) -> Any:
        start, fitted = process_time(), fit(*arguments)
        fitting.append(process_time() - start)
        return fitted

    with patch.object(type(model), "fit", timed):
        start = process_time()
        str(diagnose(model, X, y, n_sets=N_SETS, progress=False))
        return sum(fitting), process_time() - start - sum(fitting)


def peer_seconds(model: Any, X: Any, y: Any) -> float:
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=0)
    loss, start = "0-1_loss" if is_classifier(model) else "mse", process_time()
    bias_variance_decomp(model, X_train, y_train, X_test, y_test, loss=loss, num_rounds=N_SETS, random_seed=0)
    return process_time() - start


def main() -> None:
    print("| Model | Table | Fits, s | Own work, s | Adds | mlxtend, s |\n|---|---|---|---|---|---|")
    for model, name in CASES:
        diagnose(model, *TABLES[name], n_sets=3, progress=False)
        rounds = [
            (*fits_and_rest(model, *TABLES[name]), peer_seconds(model, *TABLES[name])) for _ in range(3)
        ]
        fits, own, peer = map(median, zip(*rounds, strict=True))
        print(
            f"| `{type(model).__name__}` | {name} | {fits:.2f} | {own:.2f} | {own / fits:.0%} | {peer:.2f} |"
        )


if __name__ == "__main__":
    main()

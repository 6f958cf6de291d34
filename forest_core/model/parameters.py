"""scikit-learn's ways of stating a forest's parameters, turned into the whole numbers of a Recipe."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from joblib import effective_n_jobs
from sklearn.utils import check_random_state

from forest_core.arrays import Floats
from forest_core.errors import InputError
from forest_core.model import checks
from forest_core.wording import counted


def features_per_split(max_features: Any, n_features: int) -> int:
    if max_features is None:
        return n_features
    if isinstance(max_features, Integral):
        return min(checks.whole_number("max_features", max_features), n_features)
    if _is_share(max_features) and max_features <= 1:
        return max(1, int(max_features * n_features))
    if isinstance(max_features, str) and max_features in ("sqrt", "log2"):
        return max(1, int(math.sqrt(n_features) if max_features == "sqrt" else math.log2(n_features)))
    raise InputError(
        "max_features must be a count, a share above 0.0 and up to 1.0, 'sqrt', 'log2' or None, "
        f"not {max_features!r}."
    )


def rows_per_tree(max_samples: Any, n_rows: int, bootstrap: bool, weights: Floats | None) -> int:
    """In a weighted bootstrap, a share is a share of the total weight, as if rows had been repeated."""
    whole = weights.sum() if bootstrap and weights is not None else n_rows
    if max_samples is None:
        return n_rows
    if isinstance(max_samples, Integral):
        draws = checks.whole_number("max_samples", max_samples)
    elif _is_share(max_samples) and max_samples * whole <= checks.LARGEST_COUNT:
        draws = max(1, int(max_samples * whole))
        if bootstrap and weights is not None:
            _check_scale(weights, max_samples, draws)
    else:
        raise InputError(
            "max_samples must be None, a count, or a share of the rows above 0.0 that comes to at most "
            f"{checks.LARGEST_COUNT:,} draws, not {max_samples!r}."
        )
    if draws > n_rows and not bootstrap:
        raise InputError(
            f"max_samples asks for {draws} of {n_rows} rows, but bootstrap=False draws without replacement."
        )
    return draws


def _check_scale(weights: Floats, share: float, draws: int) -> None:
    """Weights that were scaled to sum to 1, or to 100, leave a tree next to none of the rows meant."""
    meant = int(share * np.count_nonzero(weights))
    if draws < max(meant / 20, min(10, meant / 2)):
        raise InputError(
            f"max_samples={share:g} is a share of the total weight, and the weights sum to only "
            f"{weights.sum():.3g}, so each tree would draw {counted(draws, 'row')} of {len(weights):,}. "
            f"Scale sample_weight and class_weight to average 1, or give a count: max_samples={meant}."
        )


def rows_per_leaf(min_samples_leaf: Any, n_rows: int) -> int:
    if isinstance(min_samples_leaf, Integral):
        return checks.whole_number("min_samples_leaf", min_samples_leaf)
    if _is_share(min_samples_leaf) and min_samples_leaf < 1:
        return math.ceil(min_samples_leaf * n_rows)
    raise InputError(
        f"min_samples_leaf must be a count, or a share between 0.0 and 1.0, not {min_samples_leaf!r}."
    )


def rows_per_split(min_samples_split: Any, n_rows: int) -> int:
    if isinstance(min_samples_split, Integral):
        return checks.whole_number("min_samples_split", min_samples_split, 2)
    if _is_share(min_samples_split) and min_samples_split <= 1:
        return max(2, math.ceil(min_samples_split * n_rows))
    raise InputError(
        f"min_samples_split must be a count, or a share above 0.0 and up to 1.0, not {min_samples_split!r}."
    )


def threads(n_jobs: Any) -> int:
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise InputError(f"n_jobs must be None, a number of threads, or -1 for every core, not {n_jobs!r}.")
    return int(effective_n_jobs(n_jobs))


def seed_from(random_state: Any) -> int:
    """An integer is the seed itself. A RandomState, or NumPy's global one for None, draws a seed."""
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int(check_random_state(random_state).randint(checks.LARGEST_SEED, dtype=np.int64))
    return checks.whole_number("random_state", random_state, 0, checks.LARGEST_SEED)


def _is_share(value: Any) -> bool:
    return isinstance(value, Real) and float(value) > 0

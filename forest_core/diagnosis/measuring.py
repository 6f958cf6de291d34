"""Fit clones of a model, and put the course's questions to them."""

import sys
from collections.abc import Iterator
from functools import partial
from time import monotonic
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from forest_core.arrays import Flags, Floats, Ints
from forest_core.data.sampling import MOST_TEST_ROWS, hold_out, redraw
from forest_core.diagnosis.ensembles import Ensemble, Fitted
from forest_core.diagnosis.examples import Examples, checked_examples
from forest_core.diagnosis.report import Diagnosis, OutOfBag, Predictions
from forest_core.model import checks
from forest_core.model.bagging import combine, take_rows
from forest_core.model.weights import judged_fairly
from forest_core.theory.ambiguity import ambiguity_decomposition
from forest_core.theory.losses import by_unit, loss
from forest_core.theory.measured import Measured
from forest_core.theory.out_of_bag import out_of_bag_predictions
from forest_core.theory.variance import VarianceDecomposition, decompose, summarise
from forest_core.theory.votes import vote_account
from forest_core.wording import counted

MEMBERS_PER_SET = 25
"""ρ does not depend on the number of members, so a few will measure it."""
POINTS = 200
QUIET_SECONDS = 1.0

BRIER_NOTE = "For classes, the squared error is the Brier score."
RHO_NOTE = "rho is over {} training sets, drawn with replacement from the training rows."
NO_JURY = "No out-of-bag error: {}."


def diagnose(
    model: Any,
    X: Any,
    y: ArrayLike,
    *,
    seed: int = 0,
    groups: ArrayLike | None = None,
    n_sets: int = 30,
    progress: bool = True,
) -> Diagnosis:
    """Why a bagged ensemble beats its members, on your own table. Print the result, or see its `figures()`.

    model: a random forest, extra trees or bagging, alone or at the end of a Pipeline. It is left as it is.
    X, y: all the rows. Clones are fitted to 70% of them, and tested on the rest.
    seed: fixes the split, and replaces every random_state in the model.
    groups: the same value for rows that belong together. By default, a recurring id or copies of a row.
    n_sets: the training sets that ρ is measured over. Its standard error falls with more.
    progress: whether work that takes over a second says how far it has come.
    """
    ensemble, n_sets = Ensemble(model), checks.whole_number("n_sets", n_sets, 3)
    data = checked_examples(X, y, groups, ensemble.is_classifier)
    rng = np.random.default_rng(checks.whole_number("seed", seed, 0, checks.LARGEST_SEED))
    (train, test), (own_rng, sets_rng) = hold_out(data.units, rng), rng.spawn(2)
    variance = _variance(ensemble, data, train, test, sets_rng.spawn(n_sets), progress)

    fitted = _fit(ensemble, data, train, ensemble.n_members, own_rng)
    members, truth = fitted.predict(take_rows(data.X, test)), data.y[test]
    test_error = _error(members.mean(axis=0), data, test)
    jury, obstacle = _jury(ensemble, fitted, data, train)
    training = out_of_bag = None
    if not obstacle:
        scored = train[:MOST_TEST_ROWS]
        training = Predictions(fitted.predict(take_rows(data.X, scored)), data.y[scored], jury)
        error = _error(out_of_bag_predictions(training.members, np.where(jury, 0, 1)), data, scored)
        out_of_bag = OutOfBag(error.value, test_error.value, error.standard_error, test_error.standard_error)

    notes = [
        BRIER_NOTE * ensemble.is_classifier,
        RHO_NOTE.format(n_sets),
        data.grouping and f"Rows {data.grouping} are held out together.",
        obstacle and NO_JURY.format(obstacle),
    ]
    return Diagnosis(
        title=f"{ensemble.name} of {counted(len(members), 'member')}, "
        f"fitted to {len(train):,} rows and tested on {len(test):,} others",
        ambiguity=ambiguity_decomposition(members, truth),
        variance=variance,
        votes=vote_account(len(members) * combine(members, "hard"), truth)
        if ensemble.is_classifier
        else None,
        out_of_bag=out_of_bag,
        notes=[note for note in notes if note],
        _test_error=test_error,
        _test=Predictions(members, truth),
        _training=training,
    )


def _fit(ensemble: Ensemble, data: Examples, rows: Ints, n_members: int, rng: np.random.Generator) -> Fitted:
    with checks.input_errors():
        return ensemble.fit(take_rows(data.X, rows), data.labels[rows], data.classes, n_members, rng)


def _variance(
    ensemble: Ensemble,
    data: Examples,
    train: Ints,
    test: Ints,
    rngs: list[np.random.Generator],
    progress: bool,
) -> VarianceDecomposition:
    """A table cannot tell bias from noise, so there is no bias² here."""
    n_members = int(np.clip(checks.whole_number("n_estimators", ensemble.n_members), 2, MEMBERS_PER_SET))
    # One row from each group, so that the points are independent.
    firsts = np.sort(np.unique(data.units[test], return_index=True)[1])
    points = take_rows(data.X, test[firsts[:POINTS]])
    units, summaries = np.unique(data.units[train], return_inverse=True)[1], []
    for rng in _with_progress(rngs) if progress else rngs:
        fitted = _fit(ensemble, data, train[redraw(units, rng)[0]], n_members, rng)
        with checks.input_errors():
            summaries.append(summarise(fitted.predict(points)[None]))
    means, within = map(np.concatenate, zip(*summaries, strict=True))
    return decompose(means, within, n_trees=n_members, truth=None)


def _with_progress(rngs: list[np.random.Generator]) -> Iterator[np.random.Generator]:
    due, say = monotonic() + QUIET_SECONDS, partial(print, file=sys.stderr, flush=True)
    for done, rng in enumerate(rngs, 1):
        yield rng
        if monotonic() > due:
            last = done == len(rngs)
            say(f"\rFitted {done} of {len(rngs)} small clones", end=". Now the whole one.\n" if last else "")


def _jury(ensemble: Ensemble, fitted: Fitted, data: Examples, train: Ints) -> tuple[Flags, str]:
    """(members, rows): who saw neither a row nor its relatives. And why they give no fair error, if so."""
    counts, units = fitted.inbag_counts(), data.units[train]
    jury = left_out = counts[:, :MOST_TEST_ROWS] == 0
    if data.grouping:
        jury = np.array([np.bincount(units, each)[units[:MOST_TEST_ROWS]] == 0 for each in counts])
    if not left_out.any():
        return jury, "every member saw every row"
    if ensemble.steps_see_targets:
        return jury, "a step of the pipeline learnt from the targets of all the training rows"
    if jury.mean() < left_out.mean() / 2:
        return jury, "most members that left a row out saw others of its group"
    if data.classes is not None:
        codes = data.y[train[:MOST_TEST_ROWS]]
        chances = (np.bincount(codes, left_out.mean(axis=0)) / np.maximum(np.bincount(codes), 1))[codes]
        has_weights = getattr(ensemble.last, "class_weight", None) not in (None, "balanced_subsample")
        if has_weights and not judged_fairly(chances, len(counts), codes):
            return jury, 'class_weight keeps rare rows in nearly every bag, as "balanced_subsample" does not'
    return jury, ""


def _error(predictions: Floats, data: Examples, rows: Ints) -> Measured:
    """Over the rows that have a prediction."""
    judged = ~np.isnan(predictions[:, 0])
    return Measured.mean(by_unit(loss(predictions[judged], data.y[rows[judged]]), data.units[rows[judged]]))

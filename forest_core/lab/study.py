"""An experiment, repeated: its seeds, its budget, its progress and its small print."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from forest_core.lab.budget import BUDGET_SECONDS, affordable, cut_rows, cut_trees
from forest_core.lab.common import REPEATS
from forest_core.lab.experiment import Experiment
from forest_core.lab.stage import Stage
from forest_core.runtime.progress import sharpening

Result = TypeVar("Result")

STUDY_POINTS = 200
FEWEST_RUNS = 3
"""A jackknife error needs three."""
_ENOUGH_SETS = 8
"""Training sets are given up down to this many, and only then trees."""

STAND_IN_NOTE = (
    "A real table has no fresh training sets, so each is drawn from its training rows, with replacement."
)
REDUCED_NOTE = "These settings are slow, so this uses fewer repetitions than usual."


def affordable_runs(wanted: int, seconds_each: float, seconds: float) -> int:
    return affordable(wanted, seconds_each, least=FEWEST_RUNS, seconds=seconds)


def offer_repetitions(stage: Stage) -> int:
    """A button that buys more runs. Returns how many times the usual number the visitor has asked for."""
    repeats = stage.read(REPEATS)
    label = "More repetitions" if repeats == 1 else f"More repetitions (now ×{repeats})"
    stage.button("more_repetitions", label, adds=(REPEATS, 1))
    return repeats


def repeated(
    stage: Stage,
    run: Callable[[int], Result],
    wanted: int,
    *,
    seconds_each: float,
    text: str,
    seconds: float = BUDGET_SECONDS,
) -> Iterator[list[Result]]:
    """The results of run(0), run(1), ..., ever more of them, with a button that buys more."""
    n_runs = affordable_runs(wanted, seconds_each, seconds)
    if n_runs < wanted:
        stage.caption(REDUCED_NOTE)
    return sharpening(run, range(n_runs * offer_repetitions(stage)), text, least=FEWEST_RUNS)


def seconds_per_set(forests: Sequence[Experiment], points: int = STUDY_POINTS) -> float:
    return sum(
        5e-4
        + 1e-7 * forest.data.n_rows * forest.data.n_features
        + forest.n_trees * forest.seconds_per_tree(points)
        for forest in forests
    )


def shrunk_to_fit(
    forests: Sequence[Experiment], sets: int, seconds: float, points: int = STUDY_POINTS
) -> list[Experiment]:
    """With fewer trees, and then fewer rows, until there is time to regrow them on enough training sets."""
    n_trees = max(forest.n_trees for forest in forests)
    while n_trees > 2 and min(sets, _ENOUGH_SETS) * seconds_per_set(forests, points) > seconds:
        n_trees = max(2, int(0.8 * n_trees))
        forests = [forest.but(n_trees=min(forest.n_trees, n_trees)) for forest in forests]
    while (
        FEWEST_RUNS * seconds_per_set(forests, points) > seconds
        and (rows := forests[0].data.n_rows // 2) > 20
    ):
        forests = [forest.on(replace(forest.source, most_rows=rows)) for forest in forests]
    return list(forests)


class Study:
    """Some forests, regrown on fresh training sets. Over budget, it gives up sets, then trees, then rows.

    All the forests get the same sets, so that their differences are precise, unless they are kept `apart`.
    `points` is how many predictions the measurement asks of each tree. With `by_formula`, the step carries
    its result to the visitor's number of trees, so growing fewer cuts no setting.
    """

    def __init__(
        self,
        stage: Stage,
        forests: Sequence[Experiment],
        *,
        sets: int,
        points: int = STUDY_POINTS,
        apart: bool = False,
        by_formula: bool = False,
        seconds: float = BUDGET_SECONDS,
    ) -> None:
        self._stage, self._sets, self._points = stage, sets, points
        self._apart, self._seconds = apart, seconds
        self.forests = shrunk_to_fit(forests, sets, seconds, points)
        wanted, n_trees = (max(forest.n_trees for forest in each) for each in (forests, self.forests))
        if n_trees < wanted and not by_formula:
            cut_trees(stage, n_trees)
        if (n_rows := self.forests[0].data.n_rows) < forests[0].data.n_rows:
            cut_rows(stage, n_rows)
        if not forests[0].source.simulated:
            stage.note(STAND_IN_NOTE, about="sets")

    def run(self, measure: Callable[..., Result]) -> Iterator[list[Result]]:
        """measure(*forests) on ever more training sets. The last list has them all."""

        def one_set(index: int) -> Result:
            count = len(self.forests)
            sets = range(index * count, (index + 1) * count) if self._apart else [index] * count
            return measure(*map(Experiment.on_fresh_set, self.forests, sets))

        cost, text = seconds_per_set(self.forests, self._points), "Drawing fresh training sets"
        return repeated(self._stage, one_set, self._sets, seconds_each=cost, text=text, seconds=self._seconds)

"""An experiment, repeated: its seeds, its budget, its progress and its small print."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from forest_core.lab.budget import BUDGET_SECONDS, affordable
from forest_core.lab.common import REPEATS
from forest_core.lab.experiment import Experiment
from forest_core.lab.stage import Stage
from forest_core.runtime.progress import sharpening
from forest_core.wording import counted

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
    repeats = stage.read(REPEATS)
    label = "More repetitions" if repeats == 1 else f"More repetitions (now ×{repeats})"
    stage.button("more_repetitions", label, adds=(REPEATS, 1))
    n_runs = affordable(wanted, seconds_each, least=FEWEST_RUNS, seconds=seconds)
    if n_runs < wanted:
        stage.note(REDUCED_NOTE, about="repetitions")
    return sharpening(run, range(n_runs * repeats), text, least=FEWEST_RUNS)


class Study:
    """Some forests, regrown on fresh training sets. Over budget, it gives up sets, then trees, then rows.

    All the forests get the same sets, so that their differences are precise, unless they are kept `apart`.
    `points` is how many predictions the measurement asks of each tree.
    """

    def __init__(
        self,
        stage: Stage,
        forests: Sequence[Experiment],
        *,
        sets: int,
        points: int = STUDY_POINTS,
        apart: bool = False,
        seconds: float = BUDGET_SECONDS,
    ) -> None:
        self._stage, self._sets, self._points, self._apart, self._seconds = (
            stage,
            sets,
            points,
            apart,
            seconds,
        )
        wanted = n_trees = max(forest.n_trees for forest in forests)
        self.forests = list(forests)
        while n_trees > 2 and min(sets, _ENOUGH_SETS) * self._seconds_per_set() > seconds:
            n_trees = max(2, int(0.8 * n_trees))
            self.forests = [forest.but(n_trees=min(forest.n_trees, n_trees)) for forest in forests]
        if n_trees < wanted:
            stage.note(
                f"To stay quick, each forest here has at most {counted(n_trees, 'tree')}.", about="trees"
            )
        while (
            FEWEST_RUNS * self._seconds_per_set() > seconds
            and (rows := self.forests[0].data.n_rows // 2) > 20
        ):
            self.forests = [forest.on(replace(forest.source, most_rows=rows)) for forest in self.forests]
            stage.note(f"Each training set has only {rows:,} rows.", about="rows")
        if not forests[0].source.simulated:
            stage.note(STAND_IN_NOTE, about="sets")

    def run(self, measure: Callable[..., Result]) -> Iterator[list[Result]]:
        """measure(*forests) on ever more training sets. The last list has them all."""

        def one_set(index: int) -> Result:
            count = len(self.forests)
            sets = range(index * count, (index + 1) * count) if self._apart else [index] * count
            return measure(*map(Experiment.on_fresh_set, self.forests, sets))

        cost, text = self._seconds_per_set(), "Drawing fresh training sets"
        return repeated(self._stage, one_set, self._sets, seconds_each=cost, text=text, seconds=self._seconds)

    def _seconds_per_set(self) -> float:
        return sum(
            5e-4
            + 1e-7 * forest.data.n_rows * forest.data.n_features
            + forest.n_trees * forest.seconds_per_tree(self._points)
            for forest in self.forests
        )

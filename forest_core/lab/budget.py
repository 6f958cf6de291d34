"""How much work a step may do. Costs are formulas and not timings, so a link is the same on any machine."""

from collections.abc import Callable, Sequence

from forest_core.lab.common import ROWS, TREES
from forest_core.lab.experiment import Experiment
from forest_core.lab.stage import Stage
from forest_core.wording import counted

BUDGET_SECONDS = 3.0
"""For a simulation, or for several forests together."""
FOREST_SECONDS = 8.0
"""For the one forest that the visitor's sliders describe."""


def affordable(wanted: int, seconds_each: float, *, least: int = 1, seconds: float = BUDGET_SECONDS) -> int:
    """How many of the wanted repetitions fit the budget."""
    return min(wanted, max(least, int(seconds / seconds_each)))


def grown_and_tested(forest: Experiment) -> float:
    return forest.seconds_per_tree(len(forest.data.test))


def library_seconds(forest: Experiment) -> float:
    """A rough cost of fitting and testing one scikit-learn tree, which is handed repeated rows one by one."""
    repeats = max(1, forest.recipe.draws / forest.data.n_rows)
    return 1.5e-3 + 4 * repeats * grown_and_tested(forest) + 3e-9 * forest.data.train.X.size


def cut_trees(stage: Stage, n_trees: int, done: str = "grown") -> None:
    stage.cut(TREES, n_trees, f"only {counted(n_trees, 'tree')} {'is' if n_trees == 1 else 'are'} {done}")


def cut_rows(stage: Stage, n_rows: int) -> None:
    stage.cut(ROWS, n_rows, f"only {n_rows:,} rows are used")


def within_budget(
    stage: Stage,
    forests: Sequence[Experiment],
    *,
    seconds_per_tree: Callable[[Experiment], float] = grown_and_tested,
    seconds: float = BUDGET_SECONDS,
) -> list[Experiment]:
    """The forests, cut to as many trees as they have time and memory for together. The slider shows it."""
    wanted = max(forest.n_trees for forest in forests)
    n_trees = affordable(wanted, sum(map(seconds_per_tree, forests)), least=2, seconds=seconds)
    n_trees = min(n_trees, *(max(2, forest.trees_that_fit()) for forest in forests))
    if n_trees < wanted:
        cut_trees(stage, n_trees)
    return [forest.but(n_trees=min(forest.n_trees, n_trees)) for forest in forests]

"""Extra trees, placed beside bagging and the forest by correlation and by one tree's error."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

import numpy as np

from forest_core.arrays import Floats
from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart, Spec
from forest_core.errors import InputError
from forest_core.lab.experiment import Experiment
from forest_core.lab.measures import yardstick
from forest_core.lab.stage import Stage
from forest_core.lab.study import Study
from forest_core.lab.variances import Summary, decomposition, study_points
from forest_core.lessons.beyond.forests import full_forest
from forest_core.numbers import number, score
from forest_core.runtime.cache import cached
from forest_core.theory.losses import loss
from forest_core.theory.measured import Measured
from forest_core.theory.variance import VarianceDecomposition, jackknife_error, summarise

_KIND_COLOURS = style.TREE, style.FOREST, style.CORRELATION, style.VARIANCE


def extra_trees(stage: Stage) -> None:
    stage.ask(
        "Can the trees be more random still?",
        "A forest's tree finds the best cut on each of its m features. Let it try just one random cut on "
        "each instead. Then also give it all the rows, with no resample: those are **extra trees**. Each "
        "point is one kind of tree. Move m.",
    )
    reveal = stage.guess(
        "With random cuts, the correlation of two trees, ρ, will…",
        {"lower": "Fall", "same": "Stay within 0.005", "higher": "Rise"},
        usually="lower",
    )
    forest = full_forest(stage, "max_features", offer=lambda entry: entry.n_features > 1, trees=10)
    recipes, n_classes = four_kinds(forest), forest.data.n_classes
    study = Study(stage, list(recipes.values()), sets=24)
    for sets in study.run(lambda *forests: [trial(each) for each in forests]):
        kinds = dict(zip(recipes, map(Kind.of, study.forests, zip(*sets, strict=True)), strict=True))
        stage.show(kinds_chart(kinds, yardstick(forest.source).error, n_classes))
    _, usual, cuts, extra = kinds.values()
    first, second, third = (score(kind.tree_error.value, n_classes) for kind in (usual, cuts, extra))
    stage.say(
        f"Random cuts take ρ from **{number(usual.rho.value, 2)}** to **{number(cuts.rho.value, 2)}**, and "
        f"one tree's error from **{first}** to **{second}**. With all the rows too, that error is "
        f"**{third}**."
    )
    stage.note(f"From {len(sets)} training sets. The thin line joins kinds that differ in one thing.")
    change = cuts.rho_above(usual)
    if change.sign or change.is_within(0.005):
        reveal(change.direction, f"ρ changed by {change}.")
    stage.claim(
        "random_cuts_lower_rho_and_all_the_rows_make_better_trees",
        "On the moons among noise, random cuts act like a smaller m: the trees are less alike, and worse. "
        "Using all the rows makes them better again.",
    )
    stage.claim(
        "extra_trees_beat_the_forest_on_digits_and_not_everywhere",
        "Whether it pays depends on the data. On Friedman #1, with m = 1, extra trees lose to a random "
        "forest. On the digits, with m = 8, they win: they are wrong a little less often, and they "
        "[share fewer mistakes](step:random_forest/mistakes). ρ belongs to squared error, not to a vote.",
    )
    stage.source(four_kinds, trial)


def four_kinds(forest: Experiment) -> dict[str, Experiment]:
    """Each differs from the one before it in one thing."""
    return {
        "bagging": forest.but(max_features=forest.data.n_features),
        "random forest": forest,
        "random cuts": forest.but(random_cuts=True),
        "extra trees": forest.but(random_cuts=True, replace=False),
    }


class Trial(NamedTuple):
    """One forest on one training set, with its average tree's loss at each of the study's points."""

    summary: Summary
    tree_losses: Floats


@cached
def trial(forest: Experiment) -> Trial:
    trees = forest.grow_once().predict(study_points(forest.source))
    (mean,), (within,), y = *summarise(trees[None]), forest.data.test.y[: trees.shape[1]]
    return Trial(Summary(mean, within), loss(trees, y).mean(axis=0))


@dataclass(frozen=True)
class Kind:
    parts: VarianceDecomposition
    tree_error: Measured

    @classmethod
    def of(cls, forest: Experiment, trials: Sequence[Trial]) -> "Kind":
        summaries, tree_losses = zip(*trials, strict=True)
        parts = decomposition(forest, summaries)
        if not np.isfinite(parts.rho):
            raise InputError("These trees never vary, so they have no correlation.")
        return cls(parts, Measured.mean(np.array(tree_losses)))

    @property
    def rho(self) -> Measured:
        return self.parts.measured(lambda each: each.rho)

    def rho_above(self, other: "Kind") -> Measured:
        """Both saw the same training sets and points, so much of their luck cancels."""
        pairs = zip(self.parts.jackknives, other.parts.jackknives, strict=True)
        error = hypot(*(jackknife_error(own.rho - others.rho) for own, others in pairs))
        return Measured(self.rho.value - other.rho.value, error)


def kinds_chart(kinds: Mapping[str, Kind], usual: float, n_classes: int) -> Chart:
    rho = [kind.rho.value for kind in kinds.values()]
    errors = [kind.tree_error.value for kind in kinds.values()]
    x = Axis("correlation of two trees, ρ", min(0, 1.2 * min(rho)), style.steady_top(1.2 * max(rho), 0.2))
    top = style.steady_top(1.1 * max(errors), 2.2 * usual)
    listed = "; ".join(
        f"{name}: ρ = {kind.rho}, error {score(kind.tree_error.value, n_classes)}"
        for name, kind in kinds.items()
    )
    chart = Chart(
        "Four kinds of tree",
        x,
        Axis("one tree's test error", 0, top, percent=n_classes > 0),
        f"A dot for each kind: {listed}.",
    )
    chart.add(x=rho, y=errors, mode="lines", line={"color": style.FADED_INK, "width": 1}, hoverinfo="skip")
    # Each name takes a side of its own, as the points can coincide.
    places = (40, 30), (-50, 45), (10, -45), (60, -20)
    for (name, kind), colour, (right, down) in zip(kinds.items(), _KIND_COLOURS, places, strict=True):
        point = kind.rho.value, kind.tree_error.value
        chart.dots(*point, name, colour, error=kind.tree_error.standard_error, size=13, label=False)
        chart.traces[-1]["error_x"] = chart.traces[-1]["error_y"] | {"array": [kind.rho.standard_error]}
        arrow: Spec = {
            "showarrow": True,
            "arrowhead": 0,
            "arrowwidth": 1,
            "arrowcolor": colour,
            "standoff": 8,
        }
        chart.note(name, *point, colour, ax=right, ay=down, **arrow)
    return chart

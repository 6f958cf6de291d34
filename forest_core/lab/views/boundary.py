"""One tree's picture beside the forest's."""

import numpy as np

from forest_core.charts import digits, maps, style
from forest_core.charts.chart import Chart
from forest_core.lab import measures
from forest_core.lab.choosing import held_features
from forest_core.lab.experiment import Experiment
from forest_core.lab.stage import Stage
from forest_core.numbers import score
from forest_core.theory.planes import cell_centres, plane_of
from forest_core.wording import counted


def show_boundary(stage: Stage, experiment: Experiment, axes: tuple[int, int] | None) -> None:
    """`axes` is None when there is only one feature."""
    titles = {forest_title(experiment): experiment, "The first tree": experiment.but(n_trees=1)}
    stage.say(tree_against_forest(experiment))
    stage.show(*(predictions_chart(stage, model, axes, title) for title, model in titles.items()))


def forest_title(experiment: Experiment) -> str:
    return f"The forest of {counted(experiment.n_trees, 'tree')}"


def predictions_chart(
    stage: Stage, experiment: Experiment, axes: tuple[int, int] | None, title: str
) -> Chart:
    """What the model says, in the form that suits its data, with any small print."""
    data = experiment.data
    if data.is_digits:
        return read_digits(experiment, title)
    notes = [held_features(data, axes)] if axes else []
    if data.n_rows > maps.MOST_POINTS:
        notes.append(f"{maps.MOST_POINTS} of the {data.n_rows:,} training rows are drawn.")
    if any(notes):
        stage.note(" ".join(notes))
    return picture(experiment, axes, title)


def tree_against_forest(experiment: Experiment) -> str:
    data, models = experiment.data, (experiment.but(n_trees=1), experiment)
    alone, together = (score(measures.held_out_error(model).value, data.n_classes) for model in models)
    result = f"gets **{alone}** wrong" if data.n_classes else f"has a mean squared error of **{alone}**"
    opening = f"On {counted(len(data.test), 'test row')}, the first tree {result}"
    if experiment.n_trees == 1:
        return f"{opening}. It is the whole forest so far: add more trees."
    return f"{opening}, against **{together}** for the forest of {experiment.n_trees} trees."


def picture(experiment: Experiment, axes: tuple[int, int] | None, title: str) -> Chart:
    """A decision map or a fitted surface, or the fitted curve if there are no axes to choose."""
    data = experiment.data
    error = score(measures.held_out_error(experiment).value, data.n_classes)
    alt = f"Its predictions, with the training rows on top. Its test error is {error}."
    if axes is None:
        return _curves(experiment, title, alt)
    plane = plane_of(data, axes)
    chart = maps.decision_map(data, plane, measures.forest_map(experiment, axes), title=title, alt=alt)
    maps.add_rows(chart, data, plane)
    if (boundary := measures.true_boundary(experiment.source, axes)) is not None:
        maps.add_true_boundary(chart, boundary)
    return chart


def read_digits(experiment: Experiment, title: str) -> Chart:
    """The same test digits for every model, each over what the model reads it as."""
    test, shown = experiment.data.test, np.arange(30)
    return digits.readings(test, shown, experiment.predict(test.X[shown]), title=title, columns=6)


def _curves(experiment: Experiment, title: str, alt: str) -> Chart:
    xs = cell_centres(experiment.data, 0, 300)
    chart = maps.curve_chart(experiment.data, title=title, alt=alt)
    shown = experiment.but(n_trees=min(experiment.n_trees, maps.MOST_MEMBERS))
    members = shown.all_predictions(xs[:, None])[..., -1]
    if experiment.n_trees == 1:
        chart.line(xs, members[0], "tree", style.TREE)
    else:
        chart.members(xs, members, "tree")
        chart.ensemble(xs, experiment.predict(xs[:, None])[:, -1], "forest")
    return chart

"""The forest viewer, with a sentence that sets the forest against its first tree."""

from functools import partial

from forest_core.lab.budget import cut_trees
from forest_core.lab.choosing import held_features
from forest_core.lab.common import EDITS
from forest_core.lab.experiment import Experiment
from forest_core.lab.scene import Viewer
from forest_core.lab.stage import Stage
from forest_core.lab.viewer.payload import payload
from forest_core.lab.views.boundary import forest_title, picture, tree_against_forest


def show_growth(stage: Stage, experiment: Experiment, axes: tuple[int, int] | None) -> None:
    """Points can be edited if the experiment was chosen with `edits=True` and the map shows x1 and x2."""
    data = experiment.data
    editable = EDITS.key in stage.scene.link and axes == (0, 1)
    packed, n_trees = payload(experiment, axes or data.axes, editable)
    if n_trees < experiment.n_trees:
        cut_trees(stage, n_trees, "drawn")
    drawn = experiment.but(n_trees=n_trees)
    stage.show(Viewer(packed, partial(picture, drawn, axes, forest_title(drawn))))
    stage.say(tree_against_forest(drawn))
    if axes and (held := held_features(data, axes)):
        stage.note(held)

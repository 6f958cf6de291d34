"""Everything that the browser needs to draw a forest and each of its trees."""

import json
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from forest_core.arrays import Floats
from forest_core.charts import style
from forest_core.data.edits import FEWEST_ROWS, MOST_EDITS, kept_rows
from forest_core.lab import measures
from forest_core.lab.experiment import Experiment
from forest_core.lab.source import Source
from forest_core.lab.viewer import look
from forest_core.lab.viewer.tiles import FULL_VALUE, grid_shape, tiles_within, value_range
from forest_core.runtime.cache import MEGABYTE
from forest_core.theory.planes import cell_centres

MOST_TREE_BYTES = MEGABYTE


class Scale(NamedTuple):
    name: str
    low: float
    high: float
    ticked: bool = True


def payload(experiment: Experiment, axes: tuple[int, int], editable: bool) -> tuple[bytes, int]:
    """Also returns how many of the trees there was room for."""
    data = experiment.data
    tiles = tiles_within(experiment, axes, MOST_TREE_BYTES)
    n_trees, (ny, nx) = len(tiles.counts), grid_shape(data)
    across, up, points, truth = _scene(experiment, axes)
    markers, labels = look.markers(data, experiment.train.y)
    is_curve = ny == 1 and not data.n_classes
    header = {
        # Forests that differ only in their size share it, so a drag repaints only the trees that change.
        "identity": str(hash((experiment.but(n_trees=0), axes))),
        "trees": n_trees,
        "nx": nx,
        "ny": ny,
        "outputs": data.n_outputs,
        "fullValue": FULL_VALUE,
        "isCurve": is_curve,
        "classes": [look.label(name, data.class_names) for name in data.class_names],
        "across": across._asdict(),
        "up": up._asdict(),
        "target": Scale(look.label(data.target_name), *value_range(data))._asdict(),
        "markers": markers,
        "colours": {"forest": style.FOREST, "tree": style.TREE},
        "editing": _editing(experiment.source) if editable else None,
    }
    packed = _pack(
        header,
        starts=np.append(0, tiles.counts.cumsum()).astype(np.uint32),
        cells=tiles.cells,
        output=tiles.output,
        value=tiles.value,
        inbag=tiles.inbag,
        palette=look.palette(data.n_classes),
        labels=labels,
        points=_places(points, across, up),
        truth=_places(truth, across, up),
    )
    return packed, n_trees


def _editing(source: Source) -> dict[str, Any]:
    """What the editing tools need. `points` names each row as the link's `edits` would."""
    edits = source.edits
    added = str(edits).split("~")[1 : 1 + len(edits.added)]
    points = [*(f"r{row}" for row in kept_rows(source.n_rows, edits)), *added]
    return {
        "dataset": source.slug,
        "most": MOST_EDITS,
        "removable": source.n_rows - FEWEST_ROWS,
        "points": points,
    }


def _scene(experiment: Experiment, axes: tuple[int, int]) -> tuple[Scale, Scale, Floats, Floats]:
    """The two axes, then the training rows and the truth on them, both as (points, 2)."""
    data, train, unknown = experiment.data, experiment.train, np.empty((0, 2))

    def feature(column: int) -> Scale:
        return Scale(
            look.label(data.feature_names[column], data.feature_names), *data.bounds[column].tolist()
        )

    if data.n_features > 1:
        boundary = measures.true_boundary(experiment.source, axes)
        return feature(axes[0]), feature(axes[1]), train.X[:, axes], unknown if boundary is None else boundary
    points, name = np.column_stack([train.X, train.y]), look.label(data.target_name)
    if data.n_classes:
        # Each class has a lane of its own.
        return feature(0), Scale(name, -0.5, data.n_classes - 0.5, ticked=False), points, unknown
    xs = cell_centres(data, 0, 300)[:, None]
    truth = unknown if data.truth is None else np.hstack([xs, data.truth(xs)])
    return feature(0), Scale(name, *data.target_range), points, truth


def _places(points: Floats, across: Scale, up: Scale) -> Floats:
    """From 0 to 1 along both axes, which single precision can hold whatever the data's offset."""
    low, high = np.array([[across.low, up.low], [across.high, up.high]])
    return ((points - low) / (high - low)).astype(np.float32)


def _pack(header: dict[str, Any], **arrays: NDArray[Any]) -> bytes:
    """One line of JSON, then the arrays that it lists. assets/viewer/forest.js reads it."""
    listing = [(name, array.dtype.name, array.nbytes) for name, array in arrays.items()]
    line = json.dumps(header | {"arrays": listing}) + "\n"
    return b"".join([line.encode(), *(array.tobytes() for array in arrays.values())])

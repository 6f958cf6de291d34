"""What the viewer is sent, read back independently and held against the trees' own predictions."""

import json

import numpy as np
import pytest

from forest_core.charts import style
from forest_core.data.dataset import Rows
from forest_core.data.edits import Edits
from forest_core.data.real import Table
from forest_core.lab.experiment import Experiment
from forest_core.lab.source import Source
from forest_core.lab.viewer import look
from forest_core.lab.viewer.payload import MOST_TREE_BYTES, payload
from forest_core.model.recipe import Recipe
from forest_core.runtime.uploads.table import Upload
from forest_core.theory.planes import cell_centres, plane_of


def forest_on(source, hard=False, **recipe):
    return Experiment(source, Recipe(1, source.data.n_rows, **recipe), n_trees=7, hard=hard)


def uploaded(n_rows, n_features, n_classes, offset=0.0):
    generator = np.random.default_rng(0)
    X = offset + generator.normal(size=(n_rows, n_features))
    y = generator.integers(n_classes, size=n_rows) if n_classes else offset + generator.normal(size=n_rows)
    names = tuple(f"<b>{column}" for column in range(n_features))
    table = Table(Rows(X, y), names, tuple(map(str, range(n_classes))), "y")
    return Source("upload", upload=Upload(table, names, tuple(range(n_features))))


def unpacked(sent):
    packed, _ = sent
    line, _, rest = packed.partition(b"\n")
    sent = json.loads(line)
    for name, kind, size in sent["arrays"]:
        sent[name], rest = np.frombuffer(rest[:size], kind), rest[size:]
    assert not rest
    return sent


def mean_of_tiles(sent, n_trees):
    totals = np.zeros((sent["ny"], sent["nx"], sent["outputs"]))
    tiles = zip(
        sent["cells"].reshape(-1, 4), sent["output"], sent["value"][: sent["starts"][n_trees]], strict=False
    )
    for (x0, x1, y0, y1), output, value in tiles:
        totals[y0:y1, x0:x1, output] += value
    return totals.reshape(-1, sent["outputs"]) / (n_trees * sent["fullValue"])


@pytest.mark.parametrize(
    ("source", "axes", "settings"),
    [
        (Source("hidden_moons"), (0, 1), {}),
        (Source("blobs"), (1, 0), {"max_depth": 3}),
        (Source("blobs"), (0, 1), {"max_depth": 3, "hard": True}),
        (Source("friedman1"), (3, 0), {}),
        (Source("sine"), (0, 1), {}),
        (uploaded(150, 3, 30), (2, 1), {"min_samples_leaf": 5}),
        (uploaded(80, 1, 3), (0, 1), {"min_samples_leaf": 3}),
        (uploaded(80, 2, 0, offset=1e9), (0, 1), {}),
    ],
)
def test_the_tiles_add_up_to_the_forests_predictions(source, axes, settings):
    forest, data = forest_on(source, **settings), source.data
    sent = unpacked(payload(forest, axes, False))
    if data.n_features == 1:
        points = cell_centres(data, 0, sent["nx"])[:, None]
    else:
        points = plane_of(data, axes, sent["nx"]).points()
    low, high = sent["target"]["low"], sent["target"]["high"]
    expected = (forest.predict(points) - low) / (high - low)
    np.testing.assert_allclose(mean_of_tiles(sent, forest.n_trees), expected, atol=1 / sent["fullValue"])

    across = sent["across"]
    places = (data.train.X[:, axes[0]] - across["low"]) / (across["high"] - across["low"])
    np.testing.assert_allclose(sent["points"][::2], places, atol=1e-6)


def test_the_bits_say_which_rows_each_tree_drew():
    forest = forest_on(Source("moons", n_rows=37)).but(n_trees=500)
    sent = unpacked(payload(forest, (0, 1), False))
    bits = np.unpackbits(sent["inbag"].reshape(500, -1), axis=1, count=37, bitorder="little")
    np.testing.assert_array_equal(bits, forest.inbag_counts() > 0)


def test_a_larger_forest_begins_with_the_smaller_one_and_says_so():
    forest = forest_on(Source("hidden_moons"))
    few, many = (unpacked(payload(forest.but(n_trees=size), (0, 1), True)) for size in (7, 300))
    assert few["identity"] == many["identity"] != unpacked(payload(forest, (1, 0), True))["identity"]
    np.testing.assert_array_equal(mean_of_tiles(few, 7), mean_of_tiles(many, 7))


def test_large_trees_are_cut_off():
    packed, n_trees = payload(forest_on(uploaded(4000, 2, 0)).but(n_trees=500), (0, 1), False)
    sent = unpacked((packed, n_trees))
    assert 0.9 * MOST_TREE_BYTES < len(packed) < 1.1 * MOST_TREE_BYTES
    assert sent["trees"] == n_trees < 500
    assert sent["starts"][sent["trees"]] == len(sent["value"])


def test_a_class_has_the_charts_colour_and_deepens_with_its_lead():
    table = look.palette(30)
    assert [f"#{colour[:3].tobytes().hex()}" for colour in table[:, -1]] == [
        *map(style.class_colour, range(30))
    ]
    opacity = table[0, :, 3].astype(int)
    assert (np.diff(opacity) >= 0).all() and opacity[0] < opacity[-1]


def test_each_point_is_named_as_the_link_would_name_it():
    source = Source("moons", edits=Edits.parse("moons~a0.50_-0.25_1~r17"))
    *kept, added = unpacked(payload(forest_on(source), (0, 1), True))["editing"]["points"]
    rows = [int(name.removeprefix("r")) for name in kept]
    np.testing.assert_array_equal(Source("moons").data.train.X[rows], source.data.train.X[:-1])
    assert added == "a0.50_-0.25_1"

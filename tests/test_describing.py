"""Charts in words: the courses of lines, the regions of maps, short tables, and trees as lists."""

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from forest_core.charts import style
from forest_core.charts.axis import Axis
from forest_core.charts.chart import Chart
from forest_core.charts.describing import described, ends_of, regions
from forest_core.charts.export import short_table
from forest_core.lab.source import Source
from forest_core.ui import wire
from tests.orchards import loaded_from, orchard
from tests.scenes import Visit, at_preset

X = np.linspace(0, 10, 101)


def line_chart(y):
    chart = Chart("Title", Axis("x", 0, 10), Axis("y", -2, 2), "")
    chart.line(X, y, "it", style.INK)
    return chart


@pytest.mark.parametrize(
    ("y", "words"),
    [
        (X / 10, "starts at 0, rises to 1 at 10"),
        (np.exp(-2 * X), "starts at 1, falls to 0 at 10, levelling off"),
        (np.abs(X - 4) / 4, "starts at 1, falls to 0 at 4, then rises to 1.50 at 10"),
        (np.full(101, 0.25), "stays level at 0.250"),
        (1 + X / 1000, "stays near 1.01"),
        (np.cos(np.pi * X), "zigzags between −1 and 1, and ends at 1"),
        (X / 10 + np.arange(101) % 2 / 4, "is bumpy, but on the whole it starts at 0, rises to 1 at 10"),
        (np.where(X < 5, np.nan, -X / 5), "starts at −1, falls to −2 at 10"),
    ],
)
def test_the_course_of_a_line(y, words):
    assert described(line_chart(y)) == f"Title. Across: x. Up: y. “it” {words}."


def test_the_regions_of_a_map():
    up, across = np.mgrid[0:1:90j, 0:1:90j]
    second = np.where((up > 2 / 3) & (across < 1 / 3), 0.6, 0)
    assert regions("AB", np.dstack([1 - second, second])) == (
        "A leads at the lower left, bottom, lower right, left, middle, right, top and upper right. B leads "
        "at the upper left. The borders are 0.7 times as long as a side of the map. On 11.1% of it, the "
        "winner has under two thirds of the vote."
    )
    assert ends_of(across - up).endswith("lowest at the upper left and highest at the lower right.")


def test_a_short_table_is_whole_or_an_even_sample_from_end_to_end():
    table = short_table(line_chart(X / 10))
    assert (table.rows[0], table.rows[-1], len(table.rows), table.total) == (
        ("it", "0", "0"),
        ("it", "10", "1"),
        12,
        101,
    )
    page = at_preset("out_of_bag/matrix")
    assert np.array_equal(
        np.array(short_table(page.charts[0]).rows)[:, 1:].astype(int), page.table().iloc[:, 1:]
    )


def test_a_tree_as_a_list_has_scikit_learns_nodes():
    train = Source("penguins_two").data.train
    oracle = DecisionTreeClassifier(max_depth=2, random_state=0).fit(train.X, train.y).tree_

    def check(branch, node):
        assert f"({oracle.n_node_samples[node]} rows; " in branch.text
        assert ("Leaf: " in branch.text) == (oracle.feature[node] < 0) == (not branch.children)
        sides = ("Yes. ", oracle.children_left[node]), ("No. ", oracle.children_right[node])
        for child, (reply, place) in zip(branch.children, sides, strict=False):
            assert child.text.startswith(reply)
            check(child, place)

    check(*at_preset("tree/grow").charts[1].outline, 0)


@pytest.mark.parametrize("step", ["tree/cut", "tree/grow", "importance/measures", "importance/dropping"])
def test_a_visitors_names_stay_text_in_the_words(step):
    table = orchard()
    table.columns = [f"a<b>&{place}" for place in range(table.shape[1])]
    address, view = step.split("/")
    loaded = loaded_from(table)
    for chart in Visit(address, upload=loaded.upload, view=view, dataset="upload").charts:
        sent = wire.chart_json(chart)
        assert "<b>&" in sent["alt"] and "&amp;" not in wire.dumps([sent["alt"], sent["numbers"]]).decode()

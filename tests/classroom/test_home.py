"""The home page's puzzle."""

import numpy as np
import pytest

from forest_core import ForestClassifier
from forest_core.lab.source import Source
from forest_core.lab.views.puzzle import ON_SHOW
from tests.scenes import Visit, at_preset


@pytest.mark.parametrize("seed", range(5))
def test_a_hundred_worse_trees_beat_the_good_one(seed):
    page = at_preset("/puzzle", seed=seed)
    good, worse, vote = page.readings
    assert worse > good + 3 and vote < good / 3
    on_show = [len(page.trace(f"{who} misreads")["x"]) for who in ("good tree", "the vote")]
    assert on_show == pytest.approx([ON_SHOW * good / 100, ON_SHOW * vote / 100], abs=1)


def test_the_numbers_are_the_estimators():
    data = Source("digits").data
    forest = ForestClassifier(n_estimators=100, max_features=8, random_state=0).fit(
        data.train.X, data.train.y
    )
    assert Visit("").readings[2] == pytest.approx(100 * (1 - forest.score(data.test.X, data.test.y)), abs=0.2)


@pytest.mark.parametrize("trees", [1, 2, 100])
def test_the_same_digits_stay_on_show_and_red_marks_each_misreading(trees):
    page, data = at_preset("/puzzle", trees=trees), Source("digits").data
    np.testing.assert_array_equal(page.charts[0].traces[0]["z"], Visit("").charts[0].traces[0]["z"])
    saved = page.table()
    np.testing.assert_array_equal(saved.filter(like="pixel"), data.test.X[saved["test row"] - 1])
    truth = data.test.y[saved["test row"] - 1].astype(str)
    for who in ("good tree", "the vote"):
        read = page.trace(who)
        wrong = np.array(read["text"]) != truth
        np.testing.assert_array_equal(read["x"][wrong], page.trace(f"{who} misreads")["x"])
    assert ("?" in page.trace("the vote")["text"]) == (trees == 2)
    bars = 100 * page.table(1)["error rate"]
    assert [bars[0], bars[2]] == pytest.approx([page.readings[0], page.readings[-1]], abs=0.051)

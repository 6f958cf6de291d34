"""Pin and compare."""

import re

import numpy as np
import plotly.graph_objects as go
import pytest
from scipy.stats import sem

from forest_core import ForestRegressor
from forest_core.data.catalogue import CATALOGUE, load
from forest_core.numbers import number, with_error
from tests.lessons.test_contract import check_whole
from tests.scenes import Visit

MARKS = {"out_of_bag": "test", "ambiguity": "E", "variance": "real forests"}
every_view = pytest.mark.parametrize("view", ["boundary", *MARKS])
with_the_overview = pytest.mark.parametrize("view", ["overview", "boundary", *MARKS])


def visit(view, **settings):
    return Visit("playground", view=view, **{"trees": 6, "rows": 60} | settings)


def buttons(page):
    return {button.key for button in page.scene.buttons} & {"pin", "unpin"}


@with_the_overview
def test_a_pin_changes_nothing_until_a_setting_moves_and_unpin_undoes_it(view):
    page = visit(view)
    pinned = page.press("pin")
    moved = pinned.move(trees=9)
    assert [buttons(each) for each in (page, pinned, moved)] == [{"pin"}, {"unpin"}, {"pin", "unpin"}]
    assert pinned.sentence == page.sentence != moved.sentence
    assert moved.scene.captions == ["In the pin: Trees, B = **6**."]
    assert moved.press("unpin").sentence == page.move(trees=9).sentence
    assert moved.press("pin").link == page.move(trees=9).press("pin").link


@pytest.mark.parametrize(("view", "mark"), MARKS.items())
@pytest.mark.parametrize("change", [{"max_features": 5}, {"seed": 1, "trees": 1}, {"dataset": "penguins"}])
def test_the_ghost_is_the_pinned_result_on_axes_that_hold_both(view, mark, change):
    then = visit(view, max_features=1, noise=250, splitter="random")
    now, both = then.move(**change), then.press("pin").move(**change)
    assert np.array_equal(both.series(f"{mark}, pinned").y, then.series(mark).y)
    assert np.array_equal(both.series(mark).y, now.series(mark).y)
    ghost, present = both.trace(f"{mark}, pinned"), both.trace(mark)
    assert ghost["opacity"] <= 0.55
    assert ghost["marker"].get("pattern") or ghost["marker"]["symbol"] != present["marker"].get("symbol")
    assert "lines" not in present.get("mode", "") or ghost["line"]["dash"] != present["line"].get("dash")
    for shared, *own in zip(both.charts, then.charts, now.charts, strict=True):
        assert shared.y.high == max(chart.y.high for chart in own)
        assert "pinned" in shared.annotations[-1]["text"]
        go.Figure(shared.traces, shared.figure()["layout"])


def test_maps_stand_side_by_side_and_curves_share_axes():
    then = visit("boundary", dataset="moons", edits="moons~a0.5_0.5_0", max_depth=2)
    present, pinned = then.press("pin").move(max_depth="none", edits="none").charts
    assert present.title.startswith("Now") and pinned.title.startswith("Pinned")
    assert np.array_equal(pinned.series[0].value, then.charts[0].series[0].value)
    assert not np.array_equal(pinned.series[0].value, present.series[0].value)
    curve = visit("boundary", dataset="sine")
    assert np.array_equal(
        curve.press("pin").move(trees=9).series("forest, pinned").y, curve.series("forest").y
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_sentence_gives_the_paired_difference_of_the_public_estimators(seed):
    data = load("friedman1", n_rows=60, seed=seed)
    forests = (ForestRegressor(n_estimators=6, max_features=m, random_state=seed) for m in (1, 10))
    before, after = (
        (f.fit(data.train.X, data.train.y).predict(data.test.X) - data.test.y) ** 2 for f in forests
    )
    change = with_error(np.mean(after - before), sem(after - before))
    for view in ("boundary", "out_of_bag", "ambiguity"):
        page = visit(view, dataset="friedman1", max_features=1, seed=seed).press("pin").move(max_features=10)
        assert f"from {number(before.mean())} to **{number(after.mean())}** ({change})" in page.sentence


def test_the_compared_ambiguity_variance_and_bias_are_those_of_the_charts():
    page = visit("ambiguity").press("pin").move(max_features=1)
    assert page.readings == pytest.approx([page.series(name).y[0] for name in "EA"], rel=0.006)
    page = visit("variance").press("pin").move(max_features=1)
    assert page.readings == pytest.approx([page.series(n).y[0] for n in ("variance", "bias²")], rel=0.006)


@every_view
@pytest.mark.parametrize(("first", "second"), [("moons", "sine"), ("diabetes", "friedman1")])
def test_data_in_different_units_share_no_axes_and_get_no_difference(view, first, second):
    page = visit(view, dataset=first).press("pin").move(dataset=second)
    assert "different units" in page.sentence and "±" not in page.sentence
    titles = [f"Now: {CATALOGUE[second].title}", f"Pinned: {CATALOGUE[first].title}"]
    assert [chart.title.split("<br>")[0] for chart in page.charts] == titles


def test_on_the_overview_only_shares_get_a_ghost_from_data_in_other_units():
    page = visit("overview", dataset="moons").press("pin").move(dataset="friedman1")
    keys = [[note["text"] for note in chart.annotations if "pinned" in note["text"]] for chart in page.charts]
    assert keys == [[], ["pinned, on Moons: the same"], [], ["hollow: pinned, on Moons"]]


@with_the_overview
@pytest.mark.parametrize(
    "change",
    [
        {"replace": False},
        {"trees": 1},
        {"dataset": "digits", "trees": 2},
        {"dataset": "sine", "replace": False},
        {"voting": "hard"},
        {"rows": 20, "bootstrap_size": 1},
    ],
)
def test_any_two_results_compare_either_way_round(view, change):
    page = visit(view)
    there, back = page.press("pin").move(**change), page.move(**change).press("pin")
    for compared in there, page.move(pin=back.link["pin"]):
        check_whole(compared)
        assert len(compared.readings) >= 1 and not re.search(r": \.", " ".join(compared.scene.captions))


@pytest.mark.parametrize("pin", ["trees", "a:b:c", "trees:<b>", "trees:5," * 200 + "rows:20"])
def test_a_malformed_pin_is_no_pin(pin):
    assert visit("ambiguity", pin=pin).link["pin"] == "none"


def test_a_pin_takes_defaults_for_nonsense_and_cannot_hold_another():
    plain = visit("ambiguity", pin="dataset:moons")
    assert visit("ambiguity", pin="dataset:moons,trees:-4,pin:x,unknown:1").sentence == plain.sentence


def test_a_pin_of_a_table_that_is_not_there_says_so():
    page = visit("ambiguity", pin="dataset:upload")
    assert "uploaded table" in page.text and page.sentence == visit("ambiguity").sentence

"""The claims of /tree, and its readings against its charts."""

import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, export_graphviz

from forest_core.charts import style
from forest_core.charts.tree import MOST_ANSWERS, path_to_leaf, tree_chart
from forest_core.data.dataset import Rows
from forest_core.lab.source import Source
from forest_core.lab.views.averaging import curve_points
from forest_core.lessons.tree import measure
from forest_core.lessons.tree.cut_charts import boxes_chart
from forest_core.lessons.tree.steps import LESSON
from forest_core.model.trees import Tree
from forest_core.numbers import number
from forest_core.tables.limits import MOST_INDICATORS
from forest_core.theory import nodes
from forest_core.theory.gini import gini, split_impurity
from forest_core.theory.losses import targets
from forest_core.theory.planes import plane_of
from tests.lessons.forests import awkward_uploads, bagged
from tests.orchards import loaded_from
from tests.scenes import Visit, at_preset

each_seed = pytest.mark.parametrize("seed", range(3))
CURVES = ["sine", "bumps", "stairs", "ramp"]


def batters(seed=0, n=322):
    """Made up in the shape of ISL's Hitters: 16 counts, 3 categories, and a salary that is often missing."""
    rng = np.random.default_rng(seed)
    years, season = rng.integers(1, 20, n), ["AtBat", "Hits", "HmRun", "Runs", "RBI", "Walks"]
    counts = {name: rng.integers(1, 240, n) for name in [*season, "PutOuts", "Assists", "Errors"]}
    careers = {f"C{name}": years * rng.integers(20, 200, n) for name in season}
    sides = {"League": "AN", "Division": "EW", "NewLeague": "AN"}
    labels = {name: rng.choice(list(letters), n) for name, letters in sides.items()}
    salary = np.where(years < 5, 150, 400 + 3 * counts["Hits"]) + 150 * (labels["Division"] == "E")
    salary = np.where(rng.random(n) < 0.18, np.nan, (salary * rng.lognormal(0, 0.2, n)).round(1))
    return pd.DataFrame({**counts, "Years": years, **careers, **labels, "Salary": salary})


@pytest.mark.parametrize("dataset", ["moons", "blobs", "penguins", "digits"])
@pytest.mark.parametrize("feature", ["across", "up"])
@pytest.mark.parametrize("criterion", measure.CRITERIA)
def test_a_cut_is_scored_by_the_rows_on_its_two_sides_and_lies_on_the_curve(criterion, dataset, feature):
    settings = {"dataset": dataset, "cut_feature": feature, "criterion": criterion, "best_cut": True}
    for place in (0, 35, 60, 100):
        page = at_preset("tree/cut", cut=place, **settings)
        plane, scores = page.charts
        axis = "x" if feature == "across" else "y"
        threshold = getattr(page.series("your cut"), axis)[0]
        classes = [getattr(each, axis) for each in plane.series if each.name.startswith("row of class")]
        left, right = np.transpose(
            [[np.sum(each <= threshold), np.sum(each > threshold)] for each in classes]
        )
        yours, best = page.readings
        if dataset != "digits":  # Only some of its rows are drawn.
            assert yours == pytest.approx(split_impurity(left, right, measure.CRITERIA[criterion]), abs=5e-4)
        curve = page.series(getattr(plane, axis).title)
        assert curve.y[np.searchsorted(curve.x, place / 100, "right") - 1] == pytest.approx(yours, abs=5e-4)
        assert min(np.min(each.y) for each in scores.series) == pytest.approx(best, abs=5e-4)
        assert getattr(plane.pointer, feature) == "cut"


def test_the_best_cut_stays_hidden_until_it_is_asked_for():
    page = at_preset("tree/cut")
    assert len(page.readings) == 1 and "best cut" not in str(page.charts)
    assert "The best cut" in page.press("best_cut").sentence
    assert page.press("best_cut").press("best_cut").sentence == page.sentence


@each_seed
@pytest.mark.parametrize("dataset", ["moons", "spirals", "blobs"])
def test_a_tree_opens_with_the_best_cut(dataset, seed):
    source = Source(dataset, seed=seed)
    ours, data = bagged(source).plain_tree().tree(0).tree(0), source.data
    theirs = DecisionTreeClassifier(max_depth=1).fit(data.train.X, data.train.y).tree_
    for tree in (ours, theirs):
        opening = measure.cut_at(data, tree.feature[0], tree.threshold[0])
        assert opening.impurity == pytest.approx(measure.best_cut(data).impurity)


def test_gini_sees_progress_that_the_error_rate_misses():
    whole, left, right = np.array([[80, 20], [40, 0], [40, 20]])
    assert left.min() + right.min() == whole.min() == 20
    assert f"from {gini(whole):.3f} to {split_impurity(left, right):.3f}" in at_preset("tree/cut").text


@pytest.mark.parametrize("feature", ["across", "up"])
def test_the_counts_of_the_two_sides_stand_clear_of_the_points(feature):
    page = at_preset("tree/cut", cut=50, cut_feature=feature)
    notes = page.charts[0].annotations
    assert [(note["yref"], note["y"], note["yanchor"]) for note in notes] == [("paper", 1, "bottom")] * 2
    assert sum(int(count) for note in notes for count in re.findall(r"</span>(\d+)", note["text"])) == 239


@pytest.mark.parametrize("dataset", ["moons", "blobs", "penguins"])
def test_entropy_and_gini_grow_about_equally_good_trees(dataset):
    gaps = []
    for seed in range(10):
        data = Source(dataset, seed=seed).data
        trees = [DecisionTreeClassifier(criterion=name, random_state=0) for name in measure.CRITERIA]
        scores = [tree.fit(data.train.X, data.train.y).score(data.test.X, data.test.y) for tree in trees]
        gaps.append(np.subtract(*scores))
        pages = (
            at_preset("tree/cut", dataset=dataset, seed=seed, criterion=name) for name in measure.CRITERIA
        )
        assert np.corrcoef([page.series(page.charts[0].x.title).y for page in pages])[0, 1] > 0.95
    assert abs(np.mean(gaps)) < 0.01


@each_seed
def test_only_the_order_of_a_feature_matters(seed):
    data = Source("penguins", seed=seed).data
    X, y = data.train.X, data.train.y
    usual = measure.best_cut(data)
    for changed in (X * 1000 - 7, np.log(X), np.where(X.max(axis=0) == X, 1e6 * X, X)):
        best = measure.best_cut(replace(data, train=Rows(changed, y)))
        assert (best.feature, best.left.tolist()) == (usual.feature, usual.left.tolist())

    rows = Source("sine", seed=seed).data.train
    wild = np.where(rows.X[:, 0] == rows.X.max(), 1e6, rows.y)
    before, after = (DecisionTreeRegressor(max_depth=1).fit(rows.X, each) for each in (rows.y, wild))
    assert after.tree_.threshold[0] > before.tree_.threshold[0] + 1


@pytest.mark.parametrize("dataset", ["moons", "blobs", "penguins_two"])
@pytest.mark.parametrize("depth", [1, 3, 8])
def test_the_map_the_tree_and_the_sentence_agree_on_the_followed_row(dataset, depth):
    for row in (1, 17, 90):
        page = at_preset("tree/grow", dataset=dataset, depth=depth, followed_row=row)
        boxes, tree = page.charts
        said = page.sentence.split(f"row {row} “")[1].split("”")[0]
        assert f"it says {said} " in tree.alt
        hidden = sum(int(text.split()[0]) for text in page.series("folded branch").value)
        assert page.readings[0] == hidden + len(page.series("leaf").x)
        x, y = (page.trace("chosen row")[axis][0] for axis in "xy")
        (own,) = {each.name for each in boxes.series[1:] if np.any((each.x == x) & (each.y == y))}
        assert page.sentence.endswith("right.") == (own == f"row of class {said}")
        n_cuts, n_bold = (np.isnan(trace["x"]).sum() for trace in boxes.traces[-3:-1])
        assert n_cuts == page.readings[0] - 1 and f"After {n_bold} question" in page.sentence
        assert not page.scene.captions


@each_seed
@pytest.mark.parametrize("view", ["grow", "stop"])
def test_the_penguins_tree_asks_only_about_the_two_features_on_the_map(view, seed):
    page = at_preset(f"tree/{view}", dataset="penguins_two", depth=8, seed=seed)
    assert not re.search("bill depth|body mass|slice", page.text + str(page.charts))
    assert (page.charts[0].x.title, page.charts[0].y.title) == ("bill length (mm)", "flipper length (mm)")


@pytest.mark.parametrize("dataset", ["moons", "wine", "friedman1"])
@pytest.mark.parametrize("depth", [1, 4, 8])
def test_the_map_is_what_the_tree_predicts_on_a_slice_through_the_followed_row(dataset, depth):
    model = bagged(Source(dataset)).plain_tree()
    data, whole = model.data, model.tree(0).tree(0)
    tree = nodes.cut_back(whole, data.train, nodes.depths(whole) >= depth)
    data = replace(data, axes=measure.first_features(whole, data))
    points = replace(plane_of(data, data.axes), origin=data.train.X[7]).points()
    expected, drawn = nodes.predict(tree, points), boxes_chart(tree, data, 7).series[0].value.ravel()
    expected = np.array(data.class_names)[expected.argmax(axis=1)] if data.n_classes > 2 else expected[:, -1]
    assert drawn.tolist() == expected.tolist()


@pytest.mark.parametrize("row", [1, 60, 128])
@pytest.mark.parametrize("depth", [3, 4, 8])
def test_yes_is_to_the_left_at_every_depth(depth, row):
    page = at_preset("tree/grow", dataset="moons", depth=depth, followed_row=row)
    chart, point = page.charts[1], Source("moons").data.train.X[row - 1]
    words = " ".join(note["text"] for note in chart.annotations).replace("−", "-")
    (bold,) = (trace["x"] for trace in chart.traces if trace.get("line", {}).get("color") == style.INK)
    edges = [edge[np.isfinite(edge)] for edge in np.split(bold, np.flatnonzero(np.isnan(bold)))[:-1]]
    assert re.findall("<b>(yes|no)</b>", words) == ["yes" if edge[-1] < edge[0] else "no" for edge in edges]
    listed = re.findall(r"x(\d) ≤ (\S+)\? <b>(yes|no)", words)
    assert len(listed) == (len(edges) if depth > 3 else 0) and " > " not in words
    assert all((point[int(name) - 1] <= float(at)) == (reply == "yes") for name, at, reply in listed)


@pytest.mark.parametrize("length", [14, MOST_ANSWERS + 1])
def test_a_long_path_lists_every_question_or_says_how_many(length):
    x = np.arange(length + 1.0)
    data = replace(Source("sine").data, train=Rows(x[:, None], 10**x))
    tree = DecisionTreeRegressor().fit(data.train.X, data.train.y).tree_
    ours = Tree(tree.feature, tree.threshold, tree.children_left, tree.children_right, tree.value[:, 0])
    words = str(tree_chart(ours, data, title="", point=np.zeros(1)).annotations)
    n_listed = words.count("<b>yes</b>")
    assert n_listed == 14 if length == 14 else f"{n_listed} of its {length} questions" in words


@each_seed
@pytest.mark.parametrize("dataset", ["blobs", "friedman1", "sine"])
def test_a_node_holds_what_scikit_learn_prints(dataset, seed):
    data = Source(dataset, seed=seed).data
    kind = DecisionTreeClassifier if data.n_classes else DecisionTreeRegressor
    theirs = kind(max_depth=2).fit(data.train.X, data.train.y)
    page = at_preset("tree/grow", dataset=dataset, seed=seed, rows=200)
    labels = [note["text"] for note in page.charts[1].annotations]
    printed = re.findall(
        r"(gini|squared_error) = (\S+)\\nsamples = (\d+)\\nvalue = ([^\"]+)",
        export_graphviz(theirs, precision=9),
    )
    ours = bagged(Source(dataset, seed=seed), max_depth=2).plain_tree().tree(0).tree(0)
    tally = nodes.tally(ours, data.train)
    assert len(printed) == len(tally.n_rows)
    for name, impurity, samples, value in printed:
        if data.n_classes:
            counts = np.rint(json.loads(value)).astype(int)
            assert (
                name == "gini"
                and float(impurity) == pytest.approx(gini(counts))
                and sum(counts) == int(samples)
            )
            assert [*map(str, counts[counts > 0])] in [re.findall(r"</span>(\d+)", text) for text in labels]
        else:
            node = np.abs(tally.means[:, 0] - float(value)).argmin()
            assert name == "squared_error" and tally.n_rows[node] == int(samples)
            assert tally.losses[node] == pytest.approx(int(samples) * float(impurity), abs=1e-5)
            assert any(f"{samples} row" in text and number(float(value)) in text for text in labels)


@each_seed
def test_one_hot_coding_separates_one_category_at_a_time(seed):
    rng = np.random.default_rng(seed)

    def loaded(n_soils):
        soil = rng.integers(n_soils, size=400)
        frame = pd.DataFrame(
            {"soil": [f"soil {code}" for code in soil], "crop": np.where(soil % 2, "a", "b")}
        )
        return loaded_from(frame, target="crop")

    eight = loaded(8)
    pages = [at_preset("tree/grow", upload=eight.upload, dataset="upload", depth=depth) for depth in (3, 4)]
    assert [page.readings[1] == 280 for page in pages] == [False, True]
    assert all(text.startswith("soil is not soil ") for text in pages[1].series("split").value)

    tables = [loaded(n_soils).upload.table for n_soils in (2, MOST_INDICATORS, MOST_INDICATORS + 1)]
    assert [len(table.features) for table in tables] == [1, MOST_INDICATORS, 1]
    assert np.all(np.diff(np.bincount(tables[2].rows.X[:, 0].astype(int))) <= 0)


@each_seed
def test_a_table_of_ones_own_uses_all_its_features_and_the_map_shows_the_first_two(seed):
    loaded = loaded_from(batters(seed), target="Salary")
    pages = [
        at_preset("tree/grow", upload=loaded.upload, dataset="upload", depth=depth, seed=seed)
        for depth in (1, 2, 6)
    ]
    (axes,) = {(page.charts[0].x.title, page.charts[0].y.title) for page in pages}
    asked = [{re.split(" ≤| is ", text)[0] for text in page.series("split").value} for page in pages]
    assert len(loaded.upload.table.feature_names) == 19 and asked[0] < set(axes) <= asked[1]
    assert not pages[0].scene.captions and f"uses {len(asked[2]) - 2} more" in pages[2].scene.captions[0]
    pruned = at_preset("tree/prune", upload=loaded.upload, dataset="upload", seed=seed).press(
        "cross_validate"
    )
    assert 1 < pruned.readings[0] == pruned.readings[-1]


@pytest.mark.parametrize("depth", [1, 3, 8])
def test_the_steps_the_tree_and_the_sentence_agree_on_a_curve(depth):
    page = at_preset("tree/grow", dataset="sine", depth=depth, followed_row=5)
    rows, steps = page.series("training row"), page.series("tree")
    fitted = DecisionTreeRegressor(max_depth=depth).fit(rows.x[:, None], rows.y).predict(rows.x[:, None])
    np.testing.assert_allclose(np.interp(rows.x, steps.x, steps.y), fitted)
    expected = [len(steps.x) / 2, np.mean((fitted - rows.y) ** 2), fitted[4]]
    assert page.readings == pytest.approx(expected, rel=0.005)
    assert f"it says {number(fitted[4])} " in page.charts[1].alt


def test_a_digit_shows_the_pixels_that_the_tree_asks_about():
    page = at_preset("tree/grow", dataset="digits", depth=3)
    marks, questions = page.trace("asked"), str(page.charts[1].annotations)
    assert sorted(marks["text"]) == ["1", "2", "3"]
    assert all(f"pixel ({y + 1}, {x + 1})" in questions for x, y in zip(marks["x"], marks["y"], strict=True))


@each_seed
def test_a_path_ends_in_the_leaf_that_the_kernel_finds_and_is_always_drawn_whole(seed):
    forest = bagged(Source("friedman1", seed=seed))
    tree = forest.tree(0).tree(0)
    for point in forest.data.test.X[:10]:
        path = path_to_leaf(tree, point)
        assert tree.value[path[-1]] == forest.predict(point[None])[0]
        chart = tree_chart(tree, forest.data, title="", depth=2, point=point)
        assert max(next(each.y for each in chart.series if each.name == "leaf")) >= len(path) - 1


@each_seed
@pytest.mark.parametrize("dataset", ["moons", "xor", "blobs", "sine"])
def test_splitting_goes_on_until_every_row_is_right(dataset, seed):
    tree = bagged(Source(dataset, seed=seed)).plain_tree()
    X, y = tree.train.X, tree.train.y
    assert np.array_equal(tree.predict(X), targets(y, tree.data.n_outputs))
    assert np.unique(tree.tree(0).leaves(X), return_counts=True)[1].min() == 1


@pytest.mark.parametrize("dataset", ["moons", "sine", "wine"])
@pytest.mark.parametrize("depth", [1, 12])
def test_the_errors_read_out_are_the_bold_means_of_the_pale_runs(dataset, depth):
    page = at_preset("tree/stop", dataset=dataset, depth=depth)
    training, test = (page.series(name).y for name in ("training", "test"))
    runs = [each.y for each in page.charts[-1].series if each.name.startswith("test error of tree")]
    np.testing.assert_allclose(np.mean(runs, axis=0), test)
    scale = 1 if dataset == "sine" else 100
    shown = scale * np.array([training[depth - 1], test[depth - 1], test.min()])
    assert page.readings == pytest.approx(shown, rel=0.005, abs=0.0005 * scale)
    assert page.sentence.endswith(f"at depth {test.argmin() + 1}.")


@each_seed
@pytest.mark.parametrize("dataset", ["moons", "sine"])
def test_deep_trees_overfit_noisy_rows(dataset, seed):
    noisy, clean = (
        at_preset("tree/stop", dataset=dataset, seed=seed, rows=200, noise=noise) for noise in (130, 0)
    )
    harm, clean_harm = (page.series("test").y[-1] - page.series("test").y.min() for page in (noisy, clean))
    assert noisy.scene.guess.outcome == "turn" and np.all(np.diff(noisy.series("training").y) <= 0)
    assert clean.scene.guess.outcome != "turn" and clean_harm < harm / 10


@each_seed
@pytest.mark.parametrize("dataset", CURVES)
def test_shallow_trees_have_bias_and_deep_ones_variance(dataset, seed):
    shallow, deep = (
        at_preset("tree/other_rows", dataset=dataset, seed=seed, depth=depth) for depth in (1, 12)
    )
    assert deep.readings[0] > 4 * deep.readings[1] and deep.readings[1] < shallow.readings[1] / 8
    assert dataset == "bumps" or deep.move(noise=0).readings[0] < deep.readings[0] / 3


@each_seed
def test_the_bias_is_not_the_luck_of_the_sets_on_show(seed):
    tree = bagged(Source("sine", n_rows=50, seed=99), max_depth=10).plain_tree()
    xs = curve_points(tree.data)
    # Two independent means: the product of their gaps has no share of the variance.
    halves = [measure.mean_tree(tree.on(replace(tree.source, seed=other))).curve for other in range(100, 104)]
    first, second = np.reshape(halves, (2, 2, -1)).mean(axis=1) - np.sin(xs[:, 0])
    pages = [at_preset("tree/other_rows", depth=10, seed=seed, drawn_sets=n_sets) for n_sets in (2, 20)]
    (reported,) = {page.readings[1] for page in pages}
    value, error = map(float, re.search(r"leaves (\S+) ± ([\d.]+),", pages[0].text).groups())
    assert reported < 0.001 and value == pytest.approx(np.mean(first * second), abs=3 * error)


@pytest.mark.parametrize("n_sets", [1, 2, 40])
def test_spread_and_miss_are_those_of_the_curves_on_show(n_sets):
    page = at_preset("tree/other_rows", drawn_sets=n_sets)
    curves = np.array([each.y for each in page.charts[0].series if " tree" in each.name])
    mean = page.series(f"mean of {measure.MANY_SETS}")
    assert len(curves) == n_sets
    assert page.readings[0] == pytest.approx(np.mean((curves - mean.y) ** 2), rel=0.01)
    # It is printed to two digits, and is less by the share of the variance that stays in the mean.
    shaded, luck = np.mean((mean.y - np.sin(mean.x)) ** 2), page.readings[0] / measure.MANY_SETS
    assert page.readings[1] == pytest.approx(shaded - luck, abs=0.0005)
    rows, latest = page.series("training row"), page.series("latest tree")
    refitted = DecisionTreeRegressor(max_depth=2).fit(rows.x[:, None], rows.y)
    np.testing.assert_allclose(refitted.predict(latest.x[:, None]), latest.y)


@pytest.mark.parametrize(
    ("dataset", "seed"), [("sine", 0), ("sine", 1), ("sine", 2), ("stairs", 0), ("ramp", 1)]
)
def test_averaging_divides_the_variance_by_b(dataset, seed):
    page = at_preset("tree/average", dataset=dataset, seed=seed, trees=7)
    sizes, variances = page.series("measured")[1:3]
    np.testing.assert_allclose(variances * sizes, variances[0], rtol=0.3)
    assert page.readings == pytest.approx([variances[0], variances[sizes == 7][0]], rel=0.01)
    curves = [page.series(f"tree {b}").y for b in range(1, 8)]
    np.testing.assert_allclose(page.series("average").y, np.mean(curves, axis=0))


@each_seed
@pytest.mark.parametrize("price", [1, 7, 20, 150, 1000])
def test_the_price_is_scikit_learns_ccp_alpha(price, seed):
    data = Source("sine", seed=seed).data
    theirs = DecisionTreeRegressor(ccp_alpha=price / 1000 * data.train.y.var()).fit(
        data.train.X, data.train.y
    )
    errors = [np.mean((theirs.predict(rows.X) - rows.y) ** 2) for rows in (data.train, data.test)]
    leaves, training, _, test, _ = at_preset(
        "tree/prune", dataset="sine", seed=seed, leaf_price=price
    ).readings
    assert [leaves, training, test] == pytest.approx([theirs.get_n_leaves(), *errors], rel=0.005)


@pytest.mark.parametrize("dataset", ["diabetes", "penguins", "moons"])
@pytest.mark.parametrize("price", [1, 20, 1000])
def test_the_pruned_tree_its_errors_and_the_sentence_agree(dataset, price):
    page = at_preset("tree/prune", dataset=dataset, leaf_price=price)
    marks = [page.series(f"{name} here") for name in ("training", "cross-validated", "test")]
    hidden = sum(int(text.split()[0]) for text in page.series("folded branch").value)
    assert page.readings[0] == marks[0].x[0] == hidden + len(page.series("leaf").x)
    scale = 1 if dataset == "diabetes" else 100
    assert page.readings[1:4] == pytest.approx([scale * mark.y[0] for mark in marks], rel=0.005, abs=0.05)
    assert np.all(np.diff(page.series("training").y) < 0)
    assert page.press("cross_validate").readings[0] == page.readings[4] == page.series("lowest").x[0]


@pytest.mark.parametrize(("dataset", "noise"), [("diabetes", 100), ("sine", 100), ("moons", 200)])
def test_on_noisy_rows_the_chosen_tree_beats_the_largest(dataset, noise):
    pages = [at_preset("tree/prune", dataset=dataset, noise=noise, seed=seed) for seed in range(10)]
    wins = [
        page.series("test").y[page.series("cross-validated").y.argmin()] < page.series("test").y[-1]
        for page in pages
    ]
    assert sum(wins) >= 8


@each_seed
def test_pruning_keeps_a_poor_split_that_leads_to_good_ones(seed):
    data = Source("xor", seed=seed).data
    gain = gini(np.bincount(data.train.y)) - measure.best_cut(data).impurity
    chosen = at_preset("tree/prune", dataset="xor", seed=seed).press("cross_validate")
    assert gain < 0.05 and chosen.readings[0] >= 4 and chosen.readings[3] < 25


@each_seed
def test_a_few_rows_move_a_deep_tree_far_more_than_a_line(seed):
    source = Source("friedman1", seed=seed)
    both, X = [source, source.twisted(measure.WithoutSomeRows(10, 0))], source.data.test.X
    lines = [LinearRegression().fit(each.data.train.X, each.data.train.y).predict(X) for each in both]
    (shift,) = Visit("tree", view="remove_rows", dataset="friedman1", seed=seed).readings
    assert shift > 4 * np.sqrt(np.mean(np.subtract(*lines) ** 2))


def test_the_button_removes_other_rows():
    page = Visit("tree", view="remove_rows")
    first = page.series("removed").x
    assert len(first) == 20 and "Without 20 rows" in page.sentence
    assert set(page.press("other_rows").series("removed").x) != set(first)


@pytest.mark.parametrize("view", [view for view in LESSON.steps if view != "check"])
def test_every_step_takes_a_tiny_upload_with_awkward_names(view):
    for upload in awkward_uploads():
        page = Visit("tree", upload=upload, dataset="upload", view=view, best_cut=True)
        assert page.sentence and "](x)" not in page.text and "nan" not in page.text
        assert "<a>" not in str([chart.figure() for chart in page.charts])


@pytest.mark.parametrize("dataset", ["penguins_two", "moons", "diagonal"])
@pytest.mark.parametrize("seed", range(5))
def test_some_place_of_the_slider_is_the_best_cut(dataset, seed):
    page = at_preset("tree/cut", dataset=dataset, seed=seed, best_cut=True)
    best, chart = page.series("best cut"), page.charts[0]
    feature, share = (
        ("across", chart.x.share(best.x[0])) if np.ptp(best.x) == 0 else ("up", chart.y.share(best.y[0]))
    )
    yours, lowest = page.move(cut_feature=feature, cut=round(100 * share)).readings
    assert yours == lowest

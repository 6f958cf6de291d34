"""A visitor's table on /your_data and through the course: its numbers, its rows and its names."""

import csv
import io
import json
import re
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.metrics import roc_auc_score

from forest_core import ForestClassifier
from forest_core.classroom.course import core_path, first_step_with, pages
from forest_core.data.dataset import Rows
from forest_core.lab.source import Source
from forest_core.lessons.your_data.scores import verdict
from forest_core.numbers import score
from forest_core.runtime import cache
from forest_core.runtime.uploads.files import File
from forest_core.runtime.uploads.loading import with_new_rows
from forest_core.theory.axes import telling_axes
from forest_core.theory.measured import Measured
from forest_core.theory.planes import plane_of
from forest_core.wording import shortened
from tests.orchards import as_csv, clinic, loaded_from, orchard
from tests.scenes import Visit, at_preset

VIEWS = list(pages()["your_data"].steps)


def visit(loaded, view, **settings):
    return Visit("your_data", upload=loaded.upload, view=view, **{"trees": 20} | settings)


def lesson(loaded, name, **settings):
    return at_preset(name, upload=loaded.upload, dataset="upload", **{"trees": 4} | settings)


def data_of(loaded, seed=0):
    return Source("upload", seed=seed, upload=loaded.upload).data


def chart_text(page):
    figures = [(chart.traces, chart.figure()["layout"]) for chart in page.charts]
    return json.dumps(figures, default=str, ensure_ascii=False).replace("<br>", " ")


@pytest.fixture(scope="module")
def loaded():
    return loaded_from(orchard())


def test_a_link_waits_for_its_table_with_its_settings():
    page = Visit("your_data", view="decision_map", dataset="upload", trees=7, x_axis=4)
    assert "Bring the file" in page.text
    assert page.link == {"view": "decision_map", "dataset": "upload", "trees": "7", "x_axis": "4"}


def test_the_scores_are_those_of_the_librarys_forest_with_m_at_the_root_of_p(loaded):
    data = data_of(loaded)
    forest = ForestClassifier(20, max_features=3, random_state=0).fit(data.train.X, data.train.y)
    nothing = DummyClassifier().fit(data.train.X, data.train.y)
    test, lazy = (100 - 100 * model.score(data.test.X, data.test.y) for model in (forest, nothing))
    for_the_truth = forest.oob_prediction_[np.arange(data.n_rows), data.train.y]
    out_of_bag = 100 * np.mean((for_the_truth < 0.5) + (for_the_truth == 0.5) / 2)  # A tie is half wrong.
    assert visit(loaded, "table").readings == pytest.approx([test, out_of_bag, lazy], abs=0.05)
    assert visit(loaded, "errors").readings == pytest.approx([out_of_bag, test, lazy], abs=0.05)


def test_regression_is_held_against_the_mean():
    loaded = loaded_from(orchard(), target="height")
    data, page = data_of(loaded), visit(loaded, "errors")
    misses = DummyRegressor().fit(data.train.X, data.train.y).predict(data.test.X) - data.test.y
    assert f"the training mean, every time gives **{score(np.mean(misses**2), 0)}**" in page.sentence


def test_a_guessed_target_is_owned_up_to(loaded):
    assert "“fruit” is only a guess" in visit(loaded, "errors").text
    assert "guess" not in visit(loaded_from(orchard(), target="fruit"), "errors").text


def test_importance_counts_a_column_of_categories_once(loaded):
    assert list(visit(loaded, "importance").charts[0].y.ticks.values()).count("soil") == 1


@pytest.mark.parametrize("shape", [(3, 2), (4, 3), (31, 2)])
def test_the_smallest_tables_get_every_step(shape):
    frame = orchard(31).iloc[: shape[0], 5 - shape[1] : 5]
    loaded = with_new_rows(loaded_from(frame), File("new.csv", as_csv(frame)))
    for view in VIEWS:
        page = visit(loaded, view, trees=1)
        assert page.sentence and not re.search(r"\b(nan|inf)\b", page.text)


def test_the_verdict_allows_for_chance():
    half, none = np.arange(40) % 2.0, np.zeros(40)
    pairs = (none, half), (half, none), (half, half), (half, 1 - half), (none[:3], half[:3])
    for pair, said in zip(pairs, ("better", "worse", "cannot tell", "cannot tell", "too few"), strict=True):
        assert said in verdict(Measured.gap(*pair))


@pytest.mark.parametrize("seed", range(3))
def test_a_rare_class_that_is_ranked_well_is_not_called_doing_nothing(seed):
    rng = np.random.default_rng(seed)
    sick = rng.random(2000) < 0.06
    frame = pd.DataFrame(rng.normal(size=(2000, 4)) + 0.8 * sick[:, None], columns=[*"abcd"]).assign(
        sick=sick
    )
    loaded = loaded_from(frame)
    data, page = data_of(loaded), visit(loaded, "errors", trees=60)
    forest = ForestClassifier(60, max_features=2, random_state=0).fit(data.train.X, data.train.y)
    area = roc_auc_score(data.test.y, forest.predict_proba(data.test.X)[:, 1])
    how = "well" if area >= 0.75 else "better than chance"
    assert f"**ranks them {how}**: its AUC is **{area:.2f}**" in page.sentence
    assert "cannot tell" not in page.sentence and "(step:beyond/rare_class)" in page.sentence
    assert "rare_class" in pages()["beyond"].steps
    assert "ranks" not in visit(loaded_from(frame.assign(sick=rng.permutation(sick))), "errors").sentence


@pytest.mark.parametrize("seed", [0, 3])
def test_the_download_has_the_files_own_rows_and_labels(seed):
    frame = orchard()
    frame.loc[[4, 50], "fruit"] = None
    lines = ["The orchard", "", *frame.to_csv(index=False).splitlines()]
    lines.insert(20, "")
    loaded = loaded_from("\n".join(lines).encode())
    rows = pd.read_csv(io.BytesIO(visit(loaded, "errors", trees=3, seed=seed).download("predictions")))
    assert len(rows) == len(frame) - 2
    assert [lines[number - 1].split(",")[-1] for number in rows["row in file"]] == list(rows["actual fruit"])

    unjudged = rows["predicted fruit"].isna()
    assert unjudged.any() and unjudged.equals(rows["trees that never saw it"] == 0)
    train = data_of(loaded, seed).train
    forest = ForestClassifier(3, max_features=3, random_state=seed).fit(train.X, train.y)
    judged = rows[~unjudged & (rows["used for"] == "training")]
    assert np.mean(judged["actual fruit"] != judged["predicted fruit"]) == pytest.approx(forest.oob_error_)


@pytest.mark.parametrize("copies", [False, True], ids=["visits", "copies"])
def test_labels_that_are_noise_score_as_noise_when_each_patient_has_five_rows(copies):
    errors, verdicts = [], []
    for seed in range(12):
        frame = clinic(seed=seed)
        if copies:
            frame = frame.groupby("patient_id").transform("first")
        loaded = loaded_from(frame)
        data, page = data_of(loaded, seed), visit(loaded, "errors", trees=40, seed=seed)
        patients = clinic(seed=seed)["patient_id"].to_numpy()
        assert not {*patients[data.train.numbers - 2]} & {*patients[data.test.numbers - 2]}
        assert "56 groups and 24 groups" in page.text
        assert ("Set aside “patient_id”" in " ".join(loaded.changes)) != copies
        errors.append(page.readings[:2])
        verdicts.append("cannot tell" in page.sentence)
    assert np.mean(errors, axis=0) == pytest.approx([50, 50], abs=3 * 50 / np.sqrt(24 * 12))
    assert sum(verdicts) >= 10


def test_a_table_of_groups_gets_every_step_with_no_leak():
    loaded = loaded_from(clinic(20))
    for step in (step for lesson_ in pages().values() for step in lesson_.steps.values()):
        if step.address in ("playground", "out_of_bag", "importance", "variance"):
            assert not re.search(r"\b(nan|inf)\b", lesson(loaded, step.name).text)
    page = lesson(loaded_from(clinic(200)), "out_of_bag/errors", trees=30, max_features=2)
    assert min(reading for reading in page.readings if reading) > 35


@pytest.mark.parametrize("seed", range(3))
def test_gaps_take_the_median_of_the_training_rows(seed):
    frame = orchard()
    frame.loc[::4, "girth"] = np.nan
    loaded = loaded_from(frame)
    data = data_of(loaded, seed)
    median = frame["girth"].iloc[data.train.numbers - 2].median()
    assert median != frame["girth"].median()
    for rows in data.train, data.test:
        expected = frame["girth"].iloc[rows.numbers - 2].fillna(median)
        assert rows.X[:, data.feature_names.index("girth")].tolist() == expected.tolist()


@pytest.mark.parametrize(("n_rows", "said"), [(90, "all 90 rows"), (6000, "5,000 of the 6,000 rows")])
def test_new_rows_are_predicted_from_every_row_that_may_be_used(n_rows, said):
    frame = orchard(n_rows).assign(fruit=np.random.default_rng(0).permutation(n_rows) ** 2 / 7)
    loaded = with_new_rows(loaded_from(frame), File("same.csv", as_csv(frame)))
    page = visit(loaded, "new_rows", trees=1, replace=False)
    predicted = pd.read_csv(io.BytesIO(page.download("predictions")))["predicted fruit"]
    # A full tree repeats the target of exactly the rows that it grew on.
    assert np.isclose(predicted, frame["fruit"], 1e-12).sum() == min(n_rows, 5000) and said in page.text


def test_the_formula_says_when_it_counts_groups(loaded):
    assert "n is the number of groups" in lesson(loaded_from(clinic()), "playground/out_of_bag").text
    assert "groups" not in lesson(loaded, "playground/out_of_bag").text


@pytest.mark.parametrize("header", [True, False])
def test_new_rows_are_asked_for_in_order_only_if_the_table_had_no_header(header):
    loaded = loaded_from(as_csv(orchard().add_prefix("Column "), header=header))
    assert ("has no header" in visit(loaded, "new_rows").text) != header


def test_new_rows_keep_the_first_tables_codes_in_whatever_order_and_number_they_come():
    rng, kinds = np.random.default_rng(0), [f"kind {letter}" for letter in "abcdefghijklmn"]
    codes = rng.integers(14, size=500)
    first = pd.DataFrame({"kind": np.take(kinds, codes), "noise": rng.random(500), "price": 10.5 * codes})
    second = pd.DataFrame({"noise": 0.5, "kind": [kinds[9], kinds[2], kinds[2], "unheard of"]})
    page = visit(with_new_rows(loaded_from(first), File("new.csv", as_csv(second, sep=";"))), "new_rows")
    rows = pd.read_csv(io.BytesIO(page.download("predictions")))
    assert list(rows["row in file"]) == [2, 3, 4, 5]
    assert list(rows["predicted price"][:3]) == pytest.approx([94.5, 21, 21])
    assert "never saw “unheard of”" in page.text


@pytest.mark.parametrize(
    ("n_rows", "train", "test"), [(6001, 4200, 1800), (7001, 5000, 2000), (9000, 5000, 2000)]
)
def test_the_page_is_exact_about_the_rows_in_use(n_rows, train, test):
    frame = orchard(n_rows)
    frame.loc[0, "fruit"] = None
    loaded = loaded_from(frame)
    data, text = data_of(loaded), visit(loaded, "table", trees=1).text
    assert (data.n_rows, len(data.test)) == (train, test)
    assert f"{n_rows:,} rows, the seed picks {train:,} to train on and {test:,} to test" in text
    assert "missing in 1 row" in text and ("sample of 7,000" in text) == (n_rows > 7001)
    girth = data.train.X[:, data.feature_names.index("girth")]
    assert np.array_equal(girth, frame["girth"].to_numpy()[data.train.numbers - 2])


@pytest.mark.parametrize("seed", range(3))
def test_the_map_opens_on_two_different_features_that_matter(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(400, 8))
    X[:, 0], X[:, 1], X[:, 6] = X[:, 0] > 0, 1, X[:, 3]
    y = 3 * X[:, 3] + 1.5 * X[:, 5] + 4 * X[:, 0]
    assert telling_axes(Rows(X, y), 0) in [(3, 5), (6, 5)]


@pytest.mark.parametrize("across", ["girth", "soil = clay", "soil = loam", "soil = sand"])
def test_every_cell_of_the_map_is_a_row_with_one_category(loaded, across):
    data = data_of(loaded)
    soils = [data.feature_names.index(f"soil = {name}") for name in ("clay", "loam", "sand")]
    assert not np.median(data.train.X[:, soils], axis=0).any(), "The medians would make a possible row."
    axes = data.feature_names.index(across), data.feature_names.index("height")
    page = visit(loaded, "decision_map", x_axis=axes[0] + 1, y_axis=axes[1] + 1)

    points, by_size = plane_of(data, axes).points(), sorted(soils, key=lambda c: -data.train.X[:, c].sum())
    turned_on = (points[:, axes[0]] > 0.5) & (axes[0] in soils)
    soil = np.where(turned_on, axes[0], next(column for column in by_size if column != axes[0]))
    points[:, soils] = soil[:, None] == soils
    forest = ForestClassifier(20, max_features=3, random_state=0).fit(data.train.X, data.train.y)
    votes = page.series("vote for quince").value
    np.testing.assert_allclose(votes.ravel(), forest.predict_proba(points)[:, 1], atol=1e-9)
    assert ("soil is " in page.text) == (across == "girth")


def test_a_tree_asks_about_categories_in_words():
    frame = orchard().assign(fruit=lambda rows: np.where(rows["soil"] == "loam", "quince", "medlar"))
    loaded = loaded_from(frame)
    for name in ("importance/reading", "tree/grow"):
        text = chart_text(lesson(loaded, name, max_features=6))
        assert "soil is not loam" in text and "≤ 0.5" not in text


@pytest.mark.parametrize("name", ["out_of_bag/jury", "importance/reading", "from_scratch/vote"])
def test_a_lessons_row_is_the_files_own(name):
    frame = orchard().assign(note="two\nlines", fruit=[f"t{row % 15}x" for row in range(90)])
    loaded = loaded_from(frame, target="fruit")
    for seed in range(3):
        page = lesson(loaded, name, seed=seed, trees=30)
        if "is tied" not in page.sentence:
            text = f"{page.sentence} {page.charts[0].title}"
            number, label = re.search(r"[Rr]ow (\d+)", text)[1], re.search(r"t\d+x", text)[0]
            assert frame["fruit"][int(number) - 2] == label
        for control, value, _ in page.scene.widgets:
            assert control.key not in ("jury_row", "test_row") or control.options[value] in chart_text(page)


@pytest.mark.parametrize("target", ["fruit", "height"])
def test_the_table_follows_along_the_core_path_and_stays_out_of_the_shared_cache(target):
    loaded = loaded_from(orchard(40), target=target)
    scenes = {step: lesson(loaded, step.name) for step in core_path()}
    using = [step for step, page in scenes.items() if page.link.get("dataset") == "upload"]
    assert (
        first_step_with(loaded.upload) is using[0]
        and len(using) > sum(step.slug != "check" for step in scenes) / 3
    )
    cache.SHARED.clear()
    for page in [*(scenes[step].move(seed=1) for step in using), *(visit(loaded, view) for view in VIEWS)]:
        assert not re.search("moon|digit|pixel", f"{page.scene.question} {page.scene.lead} {page.sentence}")
        assert not re.search("soil|girth|fruit|clay", str(page.link))
    assert cache.SHARED.used_bytes == 0 < loaded.upload.store.used_bytes


@pytest.mark.parametrize("longest", [12, 18, 24])
def test_long_names_stay_apart_wherever_they_differ(longest):
    frames = "How satisfied were you with the {}", "Please rate the {} that you had during your last visit"
    names = [frame.format(part) for frame in frames for part in ("food", "fish", "wine", "wind", "wine list")]
    labels = [shortened(name, longest, names) for name in names]
    assert len(set(labels)) == len(names) and max(map(len, labels)) <= longest


def test_charts_tell_long_names_apart_and_keep_right_to_left_names_in_order():
    question = "Please rate the {} that you had during your last visit".format
    frame = (
        orchard().drop(columns="id").rename(columns={"girth": question("food"), "height": question("wine")})
    )
    frame = frame.rename(columns={"grade": "דרגה"}).assign(fruit=[question(row % 5) for row in range(90)])
    loaded = loaded_from(frame, target="fruit")
    ticks = list(visit(loaded, "importance").charts[0].y.ticks.values())
    assert len(set(ticks)) == 4 and "\u2068דרגה\u2069" in ticks
    legend = [trace["name"] for trace in visit(loaded, "decision_map").charts[0].traces if "name" in trace]
    assert len(set(legend)) == 5


def test_exported_code_spells_names_in_their_own_alphabet():
    loaded = loaded_from(orchard().replace({"quince": "айва", "medlar": "枇杷"}))
    downloads = lesson(loaded, "from_scratch/code").scene.downloads
    for archive in (ZipFile(io.BytesIO(download.content())) for download in downloads):
        assert "['айва', '枇杷']" in archive.read(archive.namelist()[0]).decode()
    assert downloads


def test_hostile_names_stay_text():
    names = ["[x](http://a.example)", "<a href='b'>x</a>", "**x** $y$", "%{x} :red[x]", "=1+1"]
    frame = orchard().drop(columns="id").set_axis(names, axis="columns")
    frame["=1+1"] = frame["=1+1"].map({"quince": "@SUM(A1)", "medlar": "<img src=x>"})
    loaded = with_new_rows(loaded_from(frame), File("<b>[f](g).csv", as_csv(frame)))
    for page in [*(visit(loaded, view) for view in VIEWS), lesson(loaded, "importance/reading")]:
        assert not re.search(r"\]\((?!step:)|<img|<a |<b>|\$y|\*\*x\*\*", re.sub(r"\\.", "", page.text))
        assert not re.search(r"<img|<a |\$y|%\{x\} :", chart_text(page))
    for view in ("errors", "new_rows"):
        text = visit(loaded, view).download("predictions").decode("utf-8-sig")
        cells = {cell for row in csv.reader(io.StringIO(text)) for cell in row}
        assert "'@SUM(A1)" in cells and not any(cell.startswith(tuple("=+-@")) for cell in cells)

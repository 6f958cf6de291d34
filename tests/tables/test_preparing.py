"""`prepare` gives a forest clean numbers, lists every change and warns as a teacher would."""

import io
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_diabetes, load_iris, load_wine

from forest_core import InputError, prepare, read_table
from forest_core.tables.limits import MAX_CLASSES, MAX_COLUMNS, MAX_ROWS
from forest_core.tables.prepare.default_target import suggest_target

N = 120


def table(seed=0, **columns):
    rng = np.random.default_rng(seed)
    return pd.DataFrame({"x": rng.normal(size=N), "y": rng.choice(["yes", "no"], N), **columns})


def cycle(*values):
    return [values[row % len(values)] for row in range(N)]


def said(sentences, *words):
    return any(all(word in sentence for word in words) for sentence in sentences)


def test_a_clean_table_passes_unchanged():
    data = table()
    prepared = prepare(data, "y")
    pd.testing.assert_frame_equal(prepared.X, data[["x"]])
    pd.testing.assert_series_equal(prepared.y, data["y"])
    assert (prepared.task, prepared.notes, prepared.warnings) == ("classification", [], [])


def test_rows_with_no_target_go_and_the_index_gives_the_place_of_the_rest():
    data = table(y=cycle("a", None, "b")).set_axis(["same"] * N)
    prepared = prepare(data, "y")
    assert prepared.X.index.tolist() == prepared.y.index.tolist() == [row for row in range(N) if row % 3 != 1]
    assert prepared.X["x"].tolist() == data["x"].iloc[prepared.X.index].tolist()
    assert said(prepared.notes, "Dropped 40 rows")


def test_gaps_are_filled():
    prepared = prepare(table(a=cycle(1, 2, 9, np.nan, np.inf), tick=cycle("x", None)), "y")
    assert prepared.X["a"][:5].tolist() == [1, 2, 9, 2, 2]
    assert prepared.X["tick = x"][:2].tolist() == [1, 0]
    assert said(prepared.notes, "median", "48 in “a”")
    assert said(prepared.notes, "Infinite", "“a”")
    assert prepared.X_with_gaps.isna().sum().to_dict() == {"x": 0, "a": 48, "tick = x": 0}


def test_labels_that_differ_in_case_or_spaces_are_one():
    data = table(
        town=cycle("New York", "new  york ", "New York", "Rome", "Oslo"), y=cycle("Yes", "YES ", "no", "No.")
    )
    prepared = prepare(data, "y")
    assert prepared.origins == {"x": "x"} | {
        f"town = {name}": "town" for name in ("New York", "Oslo", "Rome")
    }
    assert prepared.X["town = New York"][:5].tolist() == [1, 1, 1, 0, 0]
    assert prepared.y.nunique() == 2
    assert said(prepared.notes, "differ only in case", "“town”")


def test_many_categories_become_one_column_that_loses_none():
    data = table(state=cycle(*[f"state {number}" for number in range(40)]))
    assert pd.factorize(prepare(data, "y").X["state"])[0].tolist() == pd.factorize(data["state"])[0].tolist()


def test_ordered_categories_keep_their_order():
    size = pd.Categorical(cycle("large", "small", "medium"), ["small", "medium", "large"], ordered=True)
    assert prepare(table(size=size), "y").X["size"][:3].tolist() == [2, 0, 1]


def test_a_wide_table_of_categories_does_not_grow():
    data = pd.DataFrame(np.random.default_rng(0).choice(list("abcdef"), (40, MAX_COLUMNS)))
    assert prepare(data, 0).X.shape == (40, MAX_COLUMNS - 1)


def test_dates_become_usable():
    prepared = prepare(table(day=cycle("1970-01-11", "1970-02-02", "1970-03-01", None)), "y")
    assert prepared.X["day (days since 1970)"][:4].tolist() == [10, 32, 59, 32]
    assert prepared.X.loc[1, ["day (month)", "day (weekday)"]].tolist() == [2, 0]
    assert set(prepared.origins.values()) == {"x", "day"}


def test_useless_columns_are_set_aside_and_can_come_back():
    useless = {
        "count": range(1, N + 1),
        "customerId": np.random.default_rng(0).permutation(10 * N)[:N],
        "name": [f"person {row}" for row in range(N)],
        "same": 3,
        "blank": np.nan,
    }
    data = table(**useless, year=range(1900, 1900 + N), paid=np.arange(N) ** 2)
    prepared = prepare(data, "y")
    assert list(prepared.set_aside) == list(useless)
    assert list(prepared.X) == ["x", "year", "paid"]
    assert all(said(prepared.notes, name, reason) for name, reason in prepared.set_aside.items())
    changed = prepare(data, "y", keep=["count", "name", "same"], drop=["x"])
    assert list(changed.X) == ["count", "name", "same", "year", "paid"]


def test_any_kind_of_frame_gives_finite_numbers_and_is_left_alone():
    data = table(
        flag=cycle(True, False),
        maybe=pd.array(cycle(True, None, False), "boolean"),
        nullable=pd.array(cycle(1, None, 3), "Int64"),
        mixed=cycle(1, "a", 2.5, None),
        text=cycle("1.5", "?", "4"),
        money=cycle(Decimal("1.5"), Decimal(2)),
        zoned=pd.date_range("2020-01-01", periods=N, freq="7h", tz="Europe/Paris"),
        span=pd.to_timedelta(cycle(1, 5), unit="h"),
        lists=cycle([1], [2, 3]),
        bins=pd.cut(np.arange(N), 3),
        nothing=None,
    )
    data.columns = ["x", "y", 7, 7, ("a", "b"), *data.columns[5:]]
    before = data.copy(deep=True)
    prepared = prepare(data, "y")
    assert np.isfinite(prepared.X.to_numpy(dtype=float)).all()
    assert list(prepared.set_aside) == ["nothing"]
    assert prepared.X["text"][:3].tolist() == [1.5, 2.75, 4]
    prepared.X.iloc[0, 0] = 99
    pd.testing.assert_frame_equal(data, before)


def test_numbers_read_as_text_on_purpose_stay_categories():
    data = read_table(
        io.BytesIO(table(code=cycle(1, 2, 3)).to_csv(index=False).encode()), types={"code": "text"}
    )
    assert list(prepare(data, "y").X) == ["x", "code = 1", "code = 2", "code = 3"]


@pytest.mark.parametrize(
    ("values", "task"),
    [
        (cycle(0, 1), "classification"),
        (cycle(0.5, 1.5), "classification"),
        (cycle(True, False), "classification"),
        (cycle(3.0, 4.0, 5.0), "classification"),
        (cycle(0.1, 0.2, 0.3), "regression"),
        (cycle(*range(20)), "regression"),
    ],
)
def test_the_task_is_guessed(values, task):
    assert prepare(table(y=values), "y").task == task


def test_the_task_can_be_set():
    assert prepare(table(y=cycle(3, 4, 5)), "y", task="regression").y.dtype == float
    assert prepare(table(y=cycle(*range(MAX_CLASSES))), "y", task="classification").y.nunique() == MAX_CLASSES


def test_the_sample_depends_on_the_seed_and_keeps_rows_together():
    data = table(row=range(N), count=range(1, N + 1))
    first, again, other = (prepare(data, "y", max_rows=50, seed=seed) for seed in (1, 1, 2))
    assert first.X.index.tolist() == again.X.index.tolist() != other.X.index.tolist()
    assert first.X.join(first.y).equals(data.loc[first.X.index, ["x", "y"]])
    assert said(first.notes, "sample of 50 of the 120")


def test_duplicates_are_alike_in_every_column_even_one_that_is_left_out():
    twice = pd.concat([table(), table()[:17]])
    assert said(prepare(twice.assign(same=1), "y").warnings, "17 duplicate rows")
    for column in (range(N + 17), [f"person {row}" for row in range(N + 17)]):
        assert prepare(twice.assign(who=column), "y").warnings == []
    assert prepare(twice.assign(visit=[1] * N + [2] * 17), "y", drop=["visit"]).warnings == []


@pytest.mark.parametrize("values", [[7.5], [7.5] * 9, list("abcdefgh")])
def test_a_mostly_empty_column_is_called_that(values):
    prepared = prepare(table(rare=values + [None] * (N - len(values))), "y")
    assert prepared.notes == ["Set aside “rare” because it is mostly empty."]


def test_a_mostly_empty_column_that_stays_gets_a_caution():
    assert said(
        prepare(table(rare=cycle(1, None, None, 2, None, None)), "y").warnings, "“rare” is mostly empty"
    )


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        ([20.5, 31, 44, -999], [-999]),
        ([20.5, 31, 44, -99.9], [-99.9]),
        ([110.25, 122.5, 147, 220.5], []),
        ([1, 2, 3, 4, 5, 98, 99], [98, 99]),
        ([1, 2, 3, 4, 5, 9], [9]),
        ([*range(0, 400, 7), -200], [-200]),
        ([*range(20, 60), 250, -777.7], [-777.7, 250]),
        ([*range(N - 1), 400], []),
        ([*range(N - 1), 9999], [9999]),
        ([1, 2, 4, 8, 16, 32], []),
        ([1, 2, 3, 4, 5, 7, -1], [-1]),
        ([-1, 0, 1, 2], []),
        ([-1, 1], []),
        ([7, 8, 9], []),
        ([20, 60, 85, 99], []),
        ([-1200, -999, 40, 800], []),
    ],
)
def test_a_code_for_missing_is_suspected_only_where_it_lies_apart(values, codes):
    prepared = prepare(table(a=cycle(*values)), "y")
    assert prepared.suspected_codes.get("a", []) == codes
    assert said(prepared.warnings, "code for a missing one") == bool(codes)


def test_a_declared_code_is_missing_in_features_targets_and_new_rows():
    data = table(a=cycle(1, 2, 6, -999), b=cycle("5", "-999", "?", "7"), y=cycle(0, 1, 1, 0, -999))
    assert list(prepare(data, "y").suspected_codes) == ["a", "b", "y"]
    prepared = prepare(data, "y", missing=[-999])
    assert (prepared.X["a"][3], prepared.X["b"][1], set(prepared.y), prepared.warnings[1:]) == (
        2,
        6,
        {0, 1},
        [],
    )
    assert said(prepared.notes, "“-999” as missing in “a” and “b”")
    assert prepared.transform(data)["a"][3] == 2
    assert list(prepare(data, "y", missing={"a": [-999]}).suspected_codes) == ["b", "y"]


GAPS = np.random.default_rng(0).integers(1, 9, N).cumsum()


@pytest.mark.parametrize(
    ("name", "values", "aside"),
    [
        ("Baum", GAPS, True),
        ("Baum", range(5001, 5001 + N), True),
        ("Subject No.", GAPS[::-1], True),
        ("Column 1", np.random.default_rng(0).permutation(GAPS), True),
        ("year", GAPS // 2 + np.arange(N) + 1550, False),
        ("age", range(18, 18 + N), False),
        ("dose", range(200, 200 + 5 * N, 5), False),
        ("price", GAPS**2, False),
    ],
)
def test_a_leading_counter_is_set_aside_but_a_sorted_measurement_is_not(name, values, aside):
    assert (name in prepare(table(**{name: values})[[name, "x", "y"]], "y").set_aside) == aside


@pytest.mark.parametrize("seed", range(5))
def test_a_column_that_gives_the_target_away(seed):
    data = table(seed).assign(shout=lambda t: t.y + "!", score=lambda t: t.x + 9 * (t.y == "no"))
    assert said(prepare(data, "y").warnings, "“shout” and “score” each give the target away")
    assert said(prepare(table(seed).assign(y=lambda t: np.exp(3 * t.x)), "y").warnings, "“x” gives")
    assert prepare(table(seed, coin=cycle(0, 1)).sort_values("y"), "y").warnings == []


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer, load_diabetes])
def test_honest_strong_features_are_no_giveaway(load):
    assert not said(prepare(load(as_frame=True).frame, "target").warnings, "away")


def test_rare_classes():
    assert said(prepare(table(y=["c"] * 3 + cycle("a", "b")[3:]), "y").warnings, "too rare", "“c” has 3 rows")


@pytest.mark.parametrize(
    "last",
    [
        {"train": cycle("T", "F")},
        {"isTest": cycle(0, 1)},
        {"kfold": cycle(0, 1, 2)},
        {"label": cycle("Train", "val", "TEST")},
        {"store_id": cycle(11, 12, 13)},
        {"Field notes": cycle("wet", "dry")},
        {"extra": cycle("late", None, None, "torn", None)},
        {
            "extra": cycle(
                "a long sentence that someone typed about a row",
                "and another, which is even longer than that",
            )
        },
        {"who": [f"n{row}" for row in range(N)], "when": pd.date_range("2020", periods=N)},
    ],
)
def test_the_default_target_passes_over_bookkeeping_and_is_only_a_guess(last):
    guess = suggest_target(table(**last).rename(columns={"y": "won"}))
    assert (guess.name, guess.sure) == ("won", False)


@pytest.mark.parametrize(
    ("names", "name", "sure"),
    [
        ("a Target b", "Target", True),
        ("id Survived a b", "Survived", True),
        ("a x y", "y", True),
        ("x y colour", "colour", False),
        ("x y label", "label", True),
        ("a class b", "class", False),
        ("survived class a", "survived", False),
        ("X1 Y1 Y2", "Y1", False),
        ("a class_id b", "class_id", False),
        ("a b test", "test", False),
    ],
)
def test_a_name_can_settle_the_target(names, name, sure):
    guess = suggest_target(pd.DataFrame({column: cycle(1, 2, 3) for column in names.split()}))
    assert (guess.name, guess.sure) == (name, sure)


@pytest.mark.parametrize("name", ["label", "kind"])
def test_a_target_with_one_class_is_not_passed_over_in_silence(name):
    data = table(**{name: "cat"}).rename(columns={"y": "colour"})
    with pytest.raises(InputError, match="only one class"):
        prepare(data, suggest_target(data).name)


@pytest.mark.parametrize(
    ("data", "settings", "cause"),
    [
        (table(y=cycle("a", "A ")), {}, "only one class"),
        (table(y=np.nan), {}, "no values"),
        (table(y=cycle(*[f"c{number}" for number in range(MAX_CLASSES + 1)])), {}, "31 classes.*limit is 30"),
        (table(y=pd.date_range("2020", periods=N)), {}, "dates"),
        (table(), {"task": "regression"}, "needs numbers"),
        (table(), {"task": "clustering"}, "not a task"),
        (table(), {"drop": ["x"]}, "No column is left"),
        (table(), {"keep": ["absent"]}, "no column “absent”"),
        (table(), {"missing": ["none"]}, "must list numbers"),
        (table(), {"missing": {"absent": [9]}}, "no column “absent”"),
        (table()[["y"]], {}, "one column"),
        (table()[:0], {}, "empty"),
        (table().rename(columns={"y": "z"}), {}, "no column “y”"),
        (pd.DataFrame(0, range(MAX_ROWS + 1), ["x", "y"]), {}, "200,000 rows"),
        (pd.DataFrame(0, range(2), range(MAX_COLUMNS + 1)), {}, "500 columns"),
    ],
)
def test_refusals_name_the_cause(data, settings, cause):
    with pytest.raises(InputError, match=cause):
        prepare(data, "y", **settings)

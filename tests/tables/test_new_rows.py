"""New rows get the columns and codes of the first table, and each feature can say what it stands for."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeRegressor

from forest_core import InputError, prepare, read_table
from forest_core.data.slices import slice_rows, typical_row


def shops(seed, n=150):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "town": rng.choice([f"town {number}" for number in range(14)], n),
            "soil": rng.choice(["clay", "loam", "sand"], n, p=[0.3, 0.45, 0.25]),
            "open": rng.choice(["no", "yes"], n),
            "size": np.where(rng.random(n) < 0.2, np.nan, rng.normal(size=n)),
            "day": pd.Timestamp("2020") + pd.to_timedelta(rng.integers(0, 20_000, n), unit="h"),
        }
    )
    return table.assign(sales=table.town.str[5:].astype(float) * 10.5)


def read(text, encoding="utf-8", **settings):
    return read_table(io.BytesIO(text.encode(encoding)), **settings)


def file_of(values, target=True):
    rows = [f"{value}\t{row % 3}" + f"\t{row % 2}" * target for row, value in enumerate(values)]
    return "\n".join(["a\tb" + "\ty" * target, *rows])


@pytest.mark.parametrize("seed", range(3))
def test_any_rows_in_any_order_get_the_codes_that_they_had(seed):
    table = shops(seed)
    prepared = prepare(table, "sales")
    for rows in ([7], np.random.default_rng(seed).permutation(len(table))[:20]):
        X = prepared.transform(table.iloc[rows, -2::-1].assign(extra=1))
        pd.testing.assert_frame_equal(X, prepared.X.iloc[rows].reset_index(drop=True))


def test_a_tree_that_knows_the_towns_is_right_on_a_second_table():
    prepared, second = prepare(shops(0), "sales"), shops(1)
    tree = DecisionTreeRegressor(random_state=0).fit(prepared.X[["town"]], prepared.y)
    np.testing.assert_allclose(tree.predict(prepared.transform(second)[["town"]]), second["sales"])


@pytest.mark.parametrize("column", ["town", "soil", "open"])
@pytest.mark.parametrize("gaps", [False, True])
def test_an_unseen_label_counts_as_missing_or_else_as_the_commonest(column, gaps):
    table = shops(0)
    if gaps:
        table.loc[:4, column] = None
    prepared = prepare(table, "sales")
    stand_in = None if gaps else table[column].mode()[0]
    X = prepared.transform(table.iloc[[9, 9, 9]].assign(**{column: ["Mars", None, stand_in]}))
    assert len(X.drop_duplicates()) == 1
    assert any(f"“Mars” in “{column}”, so “{stand_in or '(missing)'}”" in note for note in X.attrs["notes"])


FIRST_AND_SECOND = {
    "labels that look like numbers": (
        ["1", "2", "5+", "5+"] * 3,
        ["1", "2", "3", "4", "5+"],
        [0, 1, 2, 2, 2],
    ),
    "labels that look like measures": (["1 day", "2 days", "never"] * 3, ["2 days", "1 day"], [1, 0]),
    "decimal commas": (["1,5", "1,234", "2,500"], ["1,234", "2,500"], [1, 2]),
    "thousands points": (["1,5", "1.234", "2.500"], ["1.234", "2.500"], [1, 2]),
    "month first": (["12/31/2024", "01/02/2024", "03/04/2024"], ["01/02/2024", "03/04/2024"], [1, 2]),
}


@pytest.mark.parametrize("case", FIRST_AND_SECOND)
def test_a_second_file_is_read_like_the_first_or_refused(case):
    first, second, twins = FIRST_AND_SECOND[case]
    table = read(file_of(first))
    prepared, text = prepare(table, "y", drop=["b"]), file_of(second, target=False)
    for new in (read(text, like=table), pd.read_csv(io.StringIO(text), sep="\t", dtype=str)):
        np.testing.assert_array_equal(prepared.transform(new), prepared.X.iloc[twins])
    with pytest.raises(InputError, match="like=first_table"):
        prepared.transform(read(text))


def test_labels_are_matched_whatever_another_reader_made_of_them():
    prepared = prepare(pd.DataFrame({"a": ["07", "12", "Rome"] * 4, "y": [0, 1] * 6}), "y")
    for values, twins in (([12, 7], [1, 0]), ([7.0, 12.0], [0, 1]), ([" ROME", "12"], [2, 1])):
        np.testing.assert_array_equal(prepared.transform(pd.DataFrame({"a": values})), prepared.X.iloc[twins])


def test_a_second_file_s_own_evidence_comes_before_the_first_s():
    table = read("a;b;y\n1,5;2,5;p\n2,5;3,5;q\n")
    assert read("a,b\n1.234,2.5\n2.500,3.5\n", like=table)["a"].tolist() == [1.234, 2.5]


def test_a_second_file_takes_the_first_s_code_page_and_header():
    table = read_table(io.BytesIO("7,9\nŁódź,1\nKraków,2\n".encode("cp1250")), encoding="cp1250", header=1)
    for encoding in ("cp1250", "utf-8"):
        assert read("7,9\nŁódź,3\nŁódź,4\n", encoding, like=table)["7"][0] == "Łódź"
    assert len(read("x,p\n", like=read("x,p\ny,q\nx,p\nx,q\n"))) == 1


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ("a,b,y\n1,2,p\n3,4,q\n", "a,c\n1,2\n", "lacks “b”. It has “a” and “c”"),
        ("a,b,y\n1,2,p\n3,4,q\n", "a,b\nlow,2\nhigh,3\n", "“a” holds numbers in the first table, but “low”"),
        ("a,b,y\n1 kg,2,p\n3 kg,4,q\n", "a,b\n900 g,2\n800 g,3\n", "in kg in the first table, but in g"),
        ("p,1,2,0\nq,3,4,0\np,5,7,0\n", "1,2,0\n3,4,0\n", "known by their places"),
    ],
)
def test_new_rows_that_do_not_fit_are_refused(first, second, cause):
    table = read(first)
    with pytest.raises(InputError, match=cause):
        prepare(table, "y" if "y" in table else "Column 1").transform(read(second, like=table))


def test_a_split_is_put_in_words():
    table = shops(0)
    features = {feature.name: feature for feature in prepare(table, "sales").features}
    assert features["soil = clay"].sides(0.5) == ("soil is not clay", "soil is clay")
    assert features["open = yes"].sides(0.5) == ("open is no", "open is yes")
    assert features["size"].sides(1.5) == ("size ≤ 1.5", "size > 1.5")
    assert features["day (days since 1970)"].sides(31.5)[1] == "day is after 1970-02-01 12:00"
    assert features["day (month)"].sides(1.5) == ("day falls in January", "day falls in February to December")
    assert features["day (weekday)"].sides(4.5)[1] == "day falls in Saturday to Sunday"
    first, second, third, fourth = (
        table["town"].value_counts().sort_index().sort_values(ascending=False, kind="stable").index[:4]
    )
    assert features["town"].sides(1.5) == (
        f"town is {first} or {second}",
        f"town is {third}, {fourth} or one of 10 more",
    )


def test_every_row_of_a_slice_is_possible():
    prepared = prepare(shops(0), "sales")
    features, X, names = prepared.features, prepared.X.to_numpy(float), list(prepared.X)
    soils = [names.index(f"soil = {soil}") for soil in ("clay", "loam", "sand")]
    assert np.median(X[:, soils], axis=0).tolist() == [0, 0, 0]
    typical = typical_row(features, X)
    assert typical[soils].tolist() == [0, 1, 0]
    assert (typical == X).any(axis=0).all()
    rows = slice_rows(features, X, [soils[1], names.index("size")], np.array([[0.2, -3], [0.8, 3]]))
    assert X[:, soils[2]].sum() > X[:, soils[0]].sum()  # So sand comes next after loam.
    assert rows[:, soils].tolist() == [[0, 0, 1], [0, 1, 0]]
    assert rows[:, names.index("size")].tolist() == [-3, 3]
    rows = slice_rows(features, X, soils[:2], np.array([[0, 0], [1, 1]]))
    assert rows[:, soils].tolist() == [[0, 0, 1], [1, 0, 0]]

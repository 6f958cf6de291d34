"""Kinds of table that public files have, each beside a look-alike that must be left alone."""

import io

import numpy as np
import pandas as pd
import pytest

from forest_core import InputError, prepare, read_table
from forest_core.tables.prepare.default_target import suggest_target
from tests.orchards import orchard

CLEAN = orchard(150).drop(columns="id")
HEADER, *LINES = CLEAN.to_csv(index=False).splitlines()


def read(*lines, **settings):
    return read_table(io.BytesIO("\n".join(lines).encode()), **settings)


@pytest.mark.parametrize("place", [10, 70, 120])
@pytest.mark.parametrize(
    "between",
    [
        [HEADER.replace(",", " , ")],
        ["", "North field", HEADER + " "],
        [",,,,", "North,side ,,,", "Wet,,,,", HEADER],
    ],
)
def test_a_later_block_loses_its_title_and_its_header(place, between):
    pd.testing.assert_frame_equal(
        read("South field,,,,", HEADER, *LINES[:place], *between, *LINES[place:]), CLEAN
    )


def test_a_later_block_loses_its_units_but_no_row_of_data():
    top = [HEADER, ",(rank),(m),(m),"]
    table = read(*top, *LINES[:120], ",,0.5,,", *top, *LINES[120:])
    assert len(table) == 151 and table["girth"][120] == 0.5


@pytest.mark.parametrize("separator", ",;\t")
def test_the_only_column_of_words_may_come_first_with_no_name(separator):
    first = CLEAN[["fruit", "girth", "height"]]
    table = read(f"girth{separator}height", first.to_csv(index=False, header=False, sep=separator))
    pd.testing.assert_frame_equal(table, first.rename(columns={"fruit": "Column 1"}))
    assert "one name short" in table.attrs["notes"][0]


def test_decimal_commas_between_commas_are_not_an_unnamed_column():
    with pytest.raises(InputError, match="ragged"):
        read("soil,depth", *["clay,1,5", "sand,2,25"] * 5)


@pytest.mark.parametrize("codes", ["X1,X2,X3,X4,Y", ",V1,V2,V3,V4", "col_1,col_2,col_3,col_4,col_5"])
def test_codes_give_way_to_the_names_below_them(codes):
    pd.testing.assert_frame_equal(read(codes, HEADER, *LINES), CLEAN)


@pytest.mark.parametrize("below", ["Soil?,Grade?,Girth?,Height?,Fruit?", ",(rank),(m),(cm),", ",,m,m,"])
def test_codes_stay_above_questions_and_units(below):
    table = read("X1,X2,X3,X4,Y", below, *LINES)
    assert list(table) == ["X1", "X2", "X3", "X4", "Y"] and len(table) == 150


@pytest.mark.parametrize(
    ("texts", "hours"),
    [
        (["9h 30m", "0h 15m", "2h", "45m"], [9.5, 0.25, 2, 0.75]),
        (["1 hr 30 min", "2 Hours", "6 mins"], [1.5, 2, 0.1]),
        (["1d 4h", "3m36s", "2 days, 1 hour"], [28, 0.06, 49]),
    ],
)
def test_durations_are_hours_in_the_second_file_too(texts, hours):
    first = read("time;y", *(f"{text};{row % 2}" for row, text in enumerate(texts)))
    assert first["time"].tolist() == pytest.approx(hours)
    new = read("time;boat", "30m;a", "90m;b", like=first)
    assert prepare(first, "y").transform(new)["time"].tolist() == [0.5, 1.5]


def test_one_unit_throughout_is_no_duration():
    assert read("depth;y", "30m;a", "90m;b")["depth"].tolist() == [30, 90]


@pytest.mark.parametrize("separator", ";\t")
@pytest.mark.parametrize("mark", ".,")
def test_three_digits_after_a_mark_are_thousands_beside_hundreds(separator, mark):
    table = read(*(f"{n}{separator}x".replace(".", mark) for n in ["people", "1.813", "856", "23.400", "7"]))
    assert table["people"].tolist() == [1813, 856, 23400, 7] and "two ways" in table.attrs["notes"][0]
    assert read(f"people{separator}x", f"2{mark}500{separator}x", like=table)["people"][0] == 2500


def test_they_stay_decimals_beside_small_numbers_or_other_decimals():
    assert read("a;b", "1.813;x", "2;y", "3.456;x")["a"][0] == 1.813
    assert read("a;b", "1.813;2.5", "856;1", "3.456;4")["a"][0] == 1.813


RNG = np.random.default_rng(0)


@pytest.mark.parametrize(
    ("name", "values", "aside"),
    [
        ("Parcel", RNG.integers(1, 5, 150).cumsum(), True),
        ("Badge", 7000 + RNG.choice(600, 150, replace=False), True),
        ("AccountNumber", 10**7 + RNG.choice(10**7, 150, replace=False), True),
        ("Reynolds number", RNG.choice(10**6, 150, replace=False), False),
        ("income", 20_000 + RNG.choice(50_000, 150, replace=False), False),
        ("distance", RNG.integers(900, size=150), False),
    ],
)
def test_numbers_that_were_handed_out_are_set_aside_wherever_they_stand(name, values, aside):
    assert (name in prepare(CLEAN.assign(**{name: values}), "fruit").set_aside) == aside


@pytest.mark.parametrize("name", ["Churn", "is_fraud", "Attrition", "DEATH_EVENT"])
def test_an_event_that_did_or_did_not_happen_is_the_default_target(name):
    table = CLEAN[["grade", "fruit", "soil", "girth"]]
    assert suggest_target(table.rename(columns={"fruit": name})).name == name
    assert suggest_target(table.rename(columns={"grade": name})).name == "girth"


@pytest.mark.parametrize("columns", [list(CLEAN), ["soil", "fruit"]])
@pytest.mark.parametrize("above", [[], ["New trees", ""]])
def test_a_second_file_may_have_the_header_that_the_first_lacked(columns, above):
    first = read(CLEAN[columns].to_csv(index=False, header=False))
    prepared = prepare(first, first.columns[-1])
    for header in True, False:
        new = read(*above, CLEAN[columns][:30].to_csv(index=False, header=header), like=first)
        pd.testing.assert_frame_equal(prepared.transform(new), prepared.X[:30])


@pytest.mark.parametrize("n_rows", [1, 2, 30])
def test_a_second_file_that_lacks_the_first_s_header_is_told_so(n_rows):
    first = read(HEADER, *LINES)
    with pytest.raises(InputError, match=r"has no header.*“soil”, “grade”"):
        prepare(first, "fruit").transform(read(*LINES[:n_rows], like=first))

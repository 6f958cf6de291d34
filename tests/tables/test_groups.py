"""Rows that belong together are found, and are never on both sides of a test."""

import numpy as np
import pandas as pd
import pytest

from forest_core import prepare
from forest_core.data.sampling import hold_out, redraw
from forest_core.theory.losses import by_unit, standard_error
from tests.orchards import clinic, orchard


def same_partition(first, second):
    return pd.factorize(np.asarray(first))[0].tolist() == pd.factorize(np.asarray(second))[0].tolist()


@pytest.mark.parametrize("name", ["patient_id", "PatientID", "Subject", "subject#", "id", "household id"])
@pytest.mark.parametrize("spelling", [int, "P-{:03}".format])
def test_an_id_that_recurs_is_set_aside_and_gives_the_groups(name, spelling):
    table = clinic()
    ids = table.pop("patient_id").map(spelling)
    table = table.assign(visit_id=np.arange(400) % 100 if "id" not in name.split() else 1, **{name: ids})
    for options in {}, {"drop": [name]}, {"max_rows": 200}:
        prepared = prepare(table, "outcome", **options)
        assert name not in prepared.origins.values() and same_partition(
            prepared.groups, ids[prepared.y.index]
        )
        assert f"same “{name}” belong together" in prepared.warnings[0]


def test_a_row_with_no_id_stands_alone():
    table = clinic()
    table.loc[[0, 1, 5], "patient_id"] = np.nan
    groups = prepare(table, "outcome").groups
    assert np.bincount(groups)[groups[[0, 1, 5]]].tolist() == [1, 1, 1]


def test_a_category_a_measurement_and_a_column_that_is_kept_make_no_groups():
    table = orchard().assign(shop_id=np.arange(90) % 3, uv_index=np.arange(90) % 12)
    assert prepare(table, "fruit").groups is None
    assert (
        prepare(
            table.assign(fruit_id=table["uv_index"], fruit=-table["uv_index"]), "fruit", task="classification"
        ).groups
        is None
    )
    kept = prepare(clinic(), "outcome", keep=["patient_id"])
    assert kept.groups is None and "patient_id" in kept.X


def test_copies_belong_together_unless_rows_could_agree_by_chance():
    rows = np.r_[:90, :30, :10]
    prepared = prepare(orchard().drop(columns="id").iloc[rows], "fruit")
    assert same_partition(prepared.groups, rows) and "40 duplicate rows" in prepared.warnings[0]
    prepared = prepare(orchard(500)[["soil", "grade", "fruit"]], "fruit")
    assert prepared.groups is None and "by chance" in prepared.warnings[0]


@pytest.mark.parametrize("seed", range(10))
def test_groups_are_held_out_and_redrawn_whole(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(1, 9, 40)
    units = rng.permutation(np.repeat(np.arange(40), sizes))
    train, test = hold_out(units, rng)
    assert sorted([*train, *test]) == list(range(len(units))) and not {*units[train]} & {*units[test]}
    assert abs(len(test) - 0.3 * len(units)) < 5
    rows, draws = redraw(units, rng)
    assert len(rows) == len(units)
    for draw in range(draws.max()):
        brought = rows[draws == draw]
        assert brought.tolist() == np.flatnonzero(units == units[brought[0]]).tolist()


def test_one_huge_group_is_never_all_that_trains():
    units = np.r_[:10, np.full(200, 10)]
    for seed in range(40):
        assert len({*units[hold_out(units, np.random.default_rng(seed))[0]]}) > 1


def test_rows_that_move_as_one_count_once_in_a_standard_error():
    losses = np.random.default_rng(0).random(30)
    grouped = by_unit(losses.repeat(5), 2 * np.arange(30).repeat(5))
    assert (grouped.mean(), standard_error(grouped)) == pytest.approx((losses.mean(), standard_error(losses)))
    assert by_unit(np.array([1.0, 1, 1, 0]), np.array([0, 0, 0, 1])).mean() == pytest.approx(0.75)

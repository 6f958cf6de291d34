"""The claims of /bootstrap, and its readings against its charts."""

import numpy as np
import pytest
from scipy import stats
from sklearn.tree import DecisionTreeRegressor

from forest_core.lab import measures
from forest_core.lab.experiment import Experiment
from forest_core.lab.source import Source
from forest_core.lessons.bootstrap import measure
from forest_core.lessons.bootstrap.measure import ALONG, LineTrial, Survey
from forest_core.model.recipe import Recipe
from forest_core.theory import bootstrap
from forest_core.theory.line_fit import chance_of_outlier
from tests.scenes import Visit, at_preset

every_seed = pytest.mark.parametrize("seed", range(3))


def intervals(survey):
    return np.concatenate([measure.fresh_intervals(survey, 0.95, batch).percentile for batch in range(30)])


def held(survey):
    return bootstrap.coverage(intervals(survey), survey.truth).value


def misses(seed, draws, combine):
    return np.abs(measure.slopes(LineTrial(20, draws, combine, seed)) - 1).mean(axis=1)


@every_seed
@pytest.mark.parametrize("draws", [0, 1, 7, 16])
def test_the_reading_counts_the_stacks(seed, draws):
    page = at_preset("bootstrap/draws", draws=draws, seed=seed, resamples=3)
    copies = page.series("copy")
    stacked, heights = np.unique(copies.x, return_counts=True)
    assert page.readings == [np.sum(heights == 1), np.sum(heights > 1), len(page.series("not drawn").x)]
    assert len(set(zip(copies.x, copies.y, strict=True))) == draws
    np.testing.assert_array_equal(stacked, page.series("drawn").x)


@every_seed
def test_the_tree_is_grown_on_the_draws_so_far_and_later_draws_extend_them(seed):
    page = at_preset("bootstrap/draws", draws=9, seed=seed)
    drawn = page.series("drawn")
    theirs = DecisionTreeRegressor().fit(drawn.x[:, None], drawn.y).predict(ALONG[:, None])
    np.testing.assert_allclose(page.series("tree").y, theirs)
    np.testing.assert_array_equal(page.move(draws=10).series("copy").x[:9], page.series("copy").x)


@every_seed
def test_each_resample_grows_another_tree(seed):
    first = at_preset("bootstrap/draws", seed=seed)
    page = first.move(draws=3).press("resample_10").press("resample_1")
    assert (page.link["draws"], page.link["resamples"]) == ("16", "12")
    trees = [series.y for series in page.charts[0].series if "tree" in series.name]
    assert len(np.unique(trees, axis=0)) == 12
    np.testing.assert_array_equal(trees[0], first.series("tree").y)
    fresh = [measure.tree_on(other, tuple(range(16))) for other in range(12)]
    assert 0.5 < np.std(trees, axis=0).mean() / np.std(fresh, axis=0).mean() < 1.5


@pytest.mark.parametrize("slug", ["sine", "moons", "friedman1"])
def test_half_the_rows_do_about_as_well(slug):
    def error(seed, draws, replace):
        source = Source(slug, seed=seed)
        recipe = Recipe(source.data.n_features, draws, replace, seed=seed)
        return measures.held_out_error(Experiment(source, recipe, 50)).value

    resampled, halved, whole = (
        np.mean([error(seed, *drawing) for seed in range(6)])
        for drawing in [(200, True), (100, False), (200, False)]
    )
    assert halved == pytest.approx(resampled, rel=0.12)
    assert whole > 1.12 * resampled


@every_seed
def test_the_resample_on_show_is_the_newest_in_the_histogram(seed):
    page = Visit("bootstrap", view="resample", seed=seed).press("resample_1").press("resample_100")
    assert page.trace("resamples")["customdata"].sum() == 102
    newest, spread = page.readings
    assert newest == pytest.approx(page.series("resample").x.mean(), rel=0.005)
    bars = page.series("resamples")
    assert spread == pytest.approx(np.repeat(bars.x, bars.y).std(), rel=0.1)
    assert {"seed": str(seed + 1), "resamples": "1"}.items() <= page.press("new_sample").link.items()


def test_the_width_tells_how_much_fresh_samples_vary():
    surveys = [Survey("bell", "mean", 50, seed) for seed in range(30)]
    estimates = np.array([survey.estimates(500) for survey in surveys])
    assert estimates.std(axis=1).mean() == pytest.approx(6 / np.sqrt(50), rel=0.07)
    np.testing.assert_allclose(estimates.mean(axis=1), [each.sample().mean() for each in surveys], atol=0.15)


@pytest.mark.parametrize("resamples", [1, 5, 5000])
def test_the_reading_gives_the_intervals_on_the_chart_and_which_hold_the_truth(resamples):
    verdicts = set()
    for seed in range(8):
        page = Visit("bootstrap", view="interval", confidence=50, seed=seed, resamples=resamples)
        truth, ends = (
            page.series("truth").x[0],
            [page.series(name).x for name in ("percentile", "parametric")],
        )
        first, second = (bool(low <= truth <= high) for low, high in ends)
        verdicts.add(verdict := ["Neither", "Only the first", "Only the second", "Both"][first + 2 * second])
        assert f"{verdict} hold" in page.sentence
        assert page.readings == pytest.approx([low for low, _ in ends], rel=0.005)
        assert page.series("all resamples").y.sum() == resamples
    assert len(verdicts) > 1


@every_seed
def test_the_recipe_serves_many_statistics_but_not_a_maximum(seed):
    rng = np.random.default_rng(seed)

    def coverage(statistic, truth):
        estimates = [bootstrap.bootstrap(each, statistic, 200, rng) for each in rng.random((100, 40))]
        return bootstrap.coverage(bootstrap.percentile_interval(np.array(estimates), 0.95), truth).value

    assert min(coverage(np.mean, 0.5), coverage(np.median, 0.5), coverage(np.std, 12**-0.5)) > 0.85
    assert coverage(np.max, 1) == 0


@pytest.mark.parametrize("settings", [{}, {"sample_size": 7, "statistic": "median"}, {"missed": 50}])
def test_the_coverage_reading_is_on_the_chart(settings):
    page = at_preset("bootstrap/coverage", **settings)
    curves = [page.series(name) for name in ("percentile", "parametric")]
    shares = [100 * curve.y[curve.x == int(page.link["sample_size"])].item() for curve in curves]
    assert page.readings == pytest.approx(shares, abs=0.051)


@every_seed
def test_small_skewed_samples_fall_short(seed):
    small = Survey("skewed", "mean", 5, seed)
    assert (
        held(small) < held(Survey("bell", "mean", 5, seed)) < 0.9 < held(Survey("skewed", "mean", 100, seed))
    )
    low, high = intervals(small).T
    assert np.sum(high < small.truth) > 3 * np.sum(low > small.truth)
    samples = small.draw((5000, 5), np.random.default_rng(seed))
    too_small = (samples.mean(axis=1) < small.truth) & (samples.std(axis=1, ddof=1) < small.everyone.std())
    assert too_small.mean() > 0.5


@every_seed
def test_more_biased_rows_close_in_on_the_wrong_answer(seed):
    few, many = (Survey("bell", "mean", n_rows, seed, missed=0.2) for n_rows in (10, 60))
    assert held(many) < 0.15 < held(few)
    reachable = stats.truncnorm(-np.inf, stats.norm.ppf(0.8), 25, 6).mean()
    assert bootstrap.coverage(intervals(many), reachable).value > 0.9


@every_seed
def test_the_mean_of_the_fits_is_much_the_same_line(seed):
    plain, bagged = misses(seed, 50, "mean")
    assert bagged == pytest.approx(plain, rel=0.05)
    assert chance_of_outlier(50) == pytest.approx(stats.binom.sf(0, 50, 2 / 50))


@every_seed
def test_only_small_resamples_and_the_median_together_rescue_the_line(seed):
    for draws, combine in [(50, "median"), (8, "mean")]:
        plain, bagged = misses(seed, draws, combine)
        assert bagged == pytest.approx(plain, rel=0.2)
    page = at_preset("bootstrap/outliers", rows_per_fit=8, combine="median", seed=seed)
    plain, bagged = (np.abs(page.charts[1].series[place].y - 1).mean() for place in (0, 1))
    assert page.readings == pytest.approx([plain, bagged], rel=0.05)
    assert bagged < plain / 4 and page.scene.guess.outcome == "lower"

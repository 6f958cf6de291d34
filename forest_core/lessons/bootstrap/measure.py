"""The simulations of /bootstrap: trees on resamples, samples from a population, and lines with outliers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.data.dataset import Rows
from forest_core.data.populations import POPULATIONS
from forest_core.lab.source import Source
from forest_core.model.plain import Tree
from forest_core.runtime.cache import cached
from forest_core.theory import line_fit
from forest_core.theory.bootstrap import (
    STATISTICS,
    bootstrap,
    bootstrap_each,
    parametric_interval,
    percentile_interval,
    resample_rows,
)

WAVE_ROWS = 16
ALONG = np.linspace(0, 2 * np.pi, 10 * WAVE_ROWS)
RESAMPLES_PER_INTERVAL = 1000
SAMPLES_PER_BATCH = 20
LINE_FITS = 200
LINE_DATA_SETS = 60

_SAMPLE, _RESAMPLES, _BATCH, _LINE, _WAVE = range(5)


def wave_sample(seed: int) -> Rows:
    """Noisy rows of the sine wave, evenly spaced so that each has room for a stack of its copies."""
    x = (np.arange(WAVE_ROWS) + 0.5) * ALONG[-1] / WAVE_ROWS
    deviation = np.sqrt(Source("sine").data.noise_variance)
    return Rows(x[:, None], np.random.default_rng([seed, _WAVE]).normal(np.sin(x), deviation))


def wave_resamples(seed: int, n_resamples: int) -> Ints:
    return resample_rows(WAVE_ROWS, n_resamples, np.random.default_rng([seed, _RESAMPLES]))


@cached
def tree_on(seed: int, drawn: tuple[int, ...]) -> Floats:
    """What a tree that is grown on these rows of the sample predicts `ALONG` the wave."""
    rows = wave_sample(seed)[np.array(drawn)]
    tree = Tree(rows.X, rows.y[:, None], m=1, rng=np.random.default_rng(seed))
    return np.concatenate([tree.predict(point) for point in ALONG[:, None]])


@dataclass(frozen=True)
class Survey:
    """Who is asked, how many of them, and what is worked out from the answers."""

    population: str
    statistic: str
    n_rows: int
    seed: int
    missed: float = 0.0

    @property
    def everyone(self) -> Floats:
        return POPULATIONS[self.population].values

    @property
    def truth(self) -> float:
        return self.measure(self.everyone)

    def measure(self, values: Floats) -> float:
        return float(STATISTICS[self.statistic](values, axis=0))

    def sample(self) -> Floats:
        return self.draw(self.n_rows, np.random.default_rng([self.seed, _SAMPLE]))

    def draw(self, shape: int | tuple[int, int], rng: np.random.Generator) -> Floats:
        return rng.choice(POPULATIONS[self.population].within_reach(self.missed), shape)

    def latest_counts(self, n_resamples: int) -> Ints:
        """How often the resample behind the last of the `estimates` drew each row."""
        rows = resample_rows(self.n_rows, n_resamples, np.random.default_rng([self.seed, _RESAMPLES]))
        return np.bincount(rows[-1], minlength=self.n_rows)

    def estimates(self, n_resamples: int) -> Floats:
        """More resamples extend the same run."""
        rng = np.random.default_rng([self.seed, _RESAMPLES])
        return bootstrap(self.sample(), STATISTICS[self.statistic], n_resamples, rng)


class Intervals(NamedTuple):
    """Both kinds of interval, from the same sample or samples."""

    percentile: Floats
    parametric: Floats


@cached
def fresh_intervals(survey: Survey, confidence: float, batch: int) -> Intervals:
    rng = np.random.default_rng([survey.seed, _BATCH, survey.n_rows, batch])
    samples = survey.draw((SAMPLES_PER_BATCH, survey.n_rows), rng)
    estimates = bootstrap_each(samples, survey.statistic, RESAMPLES_PER_INTERVAL, rng)
    return Intervals(
        percentile_interval(estimates, confidence), parametric_interval(samples, survey.statistic, confidence)
    )


def at_each_size(survey: Survey, sizes: Sequence[int], confidence: float, batch: int) -> Floats:
    """(sizes, kinds of interval, samples, 2)"""
    return np.array([fresh_intervals(replace(survey, n_rows=size), confidence, batch) for size in sizes])


@dataclass(frozen=True)
class LineTrial:
    drop: float
    draws: int
    combine: str
    seed: int

    def run(self, data_set: int) -> tuple[Floats, Floats, line_fit.BaggedLine]:
        rng = np.random.default_rng([self.seed, _LINE, data_set])
        x, y = line_fit.rows_with_outliers(self.drop, rng)
        return x, y, line_fit.bag_line(x, y, LINE_FITS, self.draws, STATISTICS[self.combine], rng)


@cached
def slopes(trial: LineTrial) -> Floats:
    """(2, data sets): the plain fit's slope on each fresh data set, and the bagged one's."""
    runs = map(trial.run, range(LINE_DATA_SETS))
    return np.transpose([(line_fit.fit_line(x, y)[1], bagged.line[1]) for x, y, bagged in runs])

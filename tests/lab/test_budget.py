"""No link asks for more work than the budget allows. benchmarks/corners.py times the same links."""

import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from forest_core.classroom.course import all_steps
from forest_core.lab.budget import BUDGET_SECONDS, FOREST_SECONDS
from forest_core.lab.experiment import Experiment
from forest_core.model import trees
from forest_core.runtime.cache import SHARED
from forest_core.runtime.progress import watched_by
from tests.scenes import FORMS, slowest_corners

LONGEST_SILENCE = 1.0
OTHER_LEARNERS = ("from_scratch/", "bagging/learners", "beyond/boosting")
"""No stump can stand in for scikit-learn or the plain code, so these take their full time."""
STEPS = [
    pytest.param(step, id=step.name, marks=[pytest.mark.thorough] * step.name.startswith(OTHER_LEARNERS))
    for step in all_steps()
    if step.address not in FORMS
]


@pytest.fixture
def bill(monkeypatch):
    """Trees are charged by the formula, whoever asks for them, and stumps are grown in their place."""
    pieces, grow = [0.0], trees.grow

    def charged(training, recipe, members, *more, **options):
        n_features, n_rows = training.columns.shape
        data = SimpleNamespace(
            n_rows=n_rows, n_features=n_features, n_classes=training.n_classes, n_outputs=1
        )
        pieces[-1] += len(members) * Experiment.seconds_per_tree(SimpleNamespace(data=data, recipe=recipe))
        stump = replace(recipe, max_features=1, max_depth=1)
        return grow(training, stump, members, *more, **options)

    for name, module in list(sys.modules.items()):
        if name.startswith("forest_core") and vars(module).get("grow") is grow:
            monkeypatch.setattr(module, "grow", charged)
    with watched_by(lambda *_: pieces.append(0.0), sharpens=False):
        yield pieces
    SHARED.clear()


@pytest.mark.parametrize("step", STEPS)
def test_the_slowest_corner_keeps_to_the_budget_and_reports_its_progress(step, bill):
    widest, *_ = slowest_corners(step)
    SHARED.clear()
    bill[:] = [0.0]
    assert step.scene(widest).pictures
    # The overview alone has both the visitor's forest and a simulation.
    allowed = FOREST_SECONDS + BUDGET_SECONDS * (step.name == "playground/overview")
    assert sum(bill) <= 1.1 * allowed, widest
    assert max(bill) <= LONGEST_SILENCE, widest

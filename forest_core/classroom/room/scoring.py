"""What a room's trees did, alone and together, and saying so whichever way it went."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from forest_core.classroom.room.plane import N_ROWS, Plane
from forest_core.classroom.room.trees import answers
from forest_core.numbers import percent
from forest_core.theory import out_of_bag
from forest_core.theory.ambiguity import AmbiguityDecomposition, ambiguity_decomposition
from forest_core.theory.losses import loss
from forest_core.theory.measured import Measured
from forest_core.wording import counted

MEANING = (
    "Each tree saw different rows, so the trees are wrong in different places. Where only a few are wrong, "
    "the rest outvote them. This is bagging."
)


class Score(NamedTuple):
    errors: dict[int, float]
    """Each player's error rate on the test rows."""
    vote: float
    """The vote's. A tie is half a mistake."""
    gain: Measured
    """The mean of the trees' error rates, less the vote's."""
    squared: AmbiguityDecomposition
    """For squared error, with Blue as 0 and Orange as 1. So a tree's is its error rate."""
    left_out: float
    judged: int
    """How many training rows were left out by some tree."""
    out_of_bag_error: float

    @property
    def average(self) -> float:
        return self.squared.mean_member_error


def scored(plane: Plane, trees: Mapping[int, bytes]) -> Score:
    on_test, on_train = (
        np.array([answers(tree, rows.X) for tree in trees.values()]) for rows in (plane.test, plane.train)
    )
    wrong = on_test != plane.test.y
    orange = on_test.mean(axis=0)
    losses = loss(np.column_stack([1 - orange, orange]), plane.test.y)
    bags = np.array([plane.bag(player) for player in trees])
    verdicts = out_of_bag.out_of_bag_predictions(np.eye(2)[on_train], bags)
    judged = ~np.isnan(verdicts[:, 0])
    return Score(
        errors=dict(zip(trees, wrong.mean(axis=1).tolist(), strict=True)),
        vote=float(losses.mean()),
        gain=Measured.gap(wrong.mean(axis=0), losses),
        squared=ambiguity_decomposition(on_test, plane.test.y),
        left_out=float(out_of_bag.measured_shares(bags).mean()),
        judged=int(judged.sum()),
        out_of_bag_error=float(loss(verdicts[judged], plane.train.y[judged]).mean()),
    )


def verdict(score: Score) -> str:
    if len(score.errors) == 1:
        return "One tree is no forest yet: the vote is that tree."
    if not score.gain.sign:
        return "The vote and the average tree are too close to call."
    if score.gain.sign < 0:
        return "The vote lost to the average tree. A majority can be wrong together."
    beaten = sum(error > score.vote for error in score.errors.values())
    if beaten == len(score.errors):
        return "The vote beat the average tree, and even the best one."
    return f"The vote beat the average tree, and {beaten} of the {len(score.errors)} trees one by one."


def out_of_bag_reading(score: Score) -> str:
    rows = "Each row" if score.judged == N_ROWS else f"Each of {counted(score.judged, 'row')}"
    return (
        f"Theory expects {percent(float(out_of_bag.expected_share(N_ROWS, N_ROWS)))}. {rows} was put to a "
        f"vote of the trees that never saw it, and {percent(score.out_of_bag_error)} came out wrong."
    )

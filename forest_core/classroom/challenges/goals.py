"""Ten goals to reach with the sliders, by the slugs of their links."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from forest_core.classroom.challenges import scoring
from forest_core.lab.experiment import Experiment
from forest_core.lab.stage import Stage


@dataclass(frozen=True)
class Challenge:
    title: str
    goal: str
    lead: str
    judge: Callable[[Stage, Experiment], scoring.Attempts]
    given: Mapping[str, Any]
    """Settings that the challenge holds. Those that are named nowhere keep their defaults."""
    start: Mapping[str, Any]
    """The controls that the learner may move, and where they begin."""
    hint: str
    solution: Mapping[str, Any]
    """Settings that solve it, or come closest if it is impossible."""
    working: str


IMPOSSIBLE = "floor"

CHALLENGES = {
    "half_out": Challenge(
        "Half out",
        "Leave half of the rows out of each tree's resample.",
        "Each tree draws its rows with replacement. The bootstrap size says how many draws it makes. "
        "Move the slider until the marker is on the block in its track.",
        scoring.half_left_out,
        given={"dataset": "moons", "trees": 200},
        start={"bootstrap_size": 100},
        hint="Drawing half as many rows is not the answer, because some rows come up twice.",
        solution={"bootstrap_size": 69},
        working="The chance that $k$ draws from $n$ rows all miss a given row is about $e^{-k/n}$. That is a "
        r"half when $k/n = \ln 2 = 0.693$, so choose 69%.",
    ),
    "jury": Challenge(
        "Every row",
        "With five trees, give every row an out-of-bag prediction.",
        "A row gets one only if at least one tree left it out. The forest must stay useful, too.",
        scoring.every_row_judged,
        given={"dataset": "moons", "trees": 5},
        start={"bootstrap_size": 100},
        hint="Make it rare for all five trees to draw the same row, but leave them enough to learn from.",
        solution={"bootstrap_size": 10},
        working="At 100%, a tree draws a given row with probability 0.632, so all five do with probability "
        "$0.632^5$: about one in ten. At 10% that is $0.095^5$, under one in 100,000. And twenty rows a "
        "tree are still enough for a rough boundary.",
    ),
    "lie": Challenge(
        "Too good",
        "Make the out-of-bag error far too low.",
        "The out-of-bag error should be close to the test error. Bring it down to a quarter of that. You may "
        "put each training row in the table more than once.",
        scoring.flattering_error,
        given={"dataset": "moons", "noise": 150},
        start={"copies": 1, "bootstrap_size": 100},
        hint="A tree that left a row out may still have trained on a copy of it.",
        solution={"copies": 4, "bootstrap_size": 100},
        working="With four copies, a tree that left a row out also missed the other three only $e^{-3}$ of "
        "the time, or 5%. So nearly all the trees that predict the row have memorised it. Test rows have no "
        "copies in the training set, and get no such help.",
    ),
    "agree": Challenge(
        "Agree",
        "Make fifty trees agree with each other.",
        "The ambiguity, A, measures how much they disagree. Bring it down to almost nothing, compared with "
        "the average tree's error, Ē.",
        scoring.no_ambiguity,
        given={"dataset": "friedman1", "trees": 50, "max_depth": 3},
        start={"max_features": 3, "bootstrap_size": 100, "replace": True},
        hint="The trees differ for two reasons. Remove both.",
        solution={"max_features": 10, "bootstrap_size": 100, "replace": False},
        working="Draw all the rows without replacement, and every tree has the same data. Offer each split "
        "all ten features, and every tree has the same choices. They can then differ only where two splits "
        "tie. With A near zero, E = Ē: fifty trees are worth one.",
    ),
    "disagree": Challenge(
        "Disagree",
        "Cut the forest's error to 42% of its average tree's.",
        "The forest's error, E, is the average tree's error, Ē, less the ambiguity, A.",
        scoring.large_ambiguity,
        given={"dataset": "friedman1"},
        start={"trees": 3, "max_features": 10, "bootstrap_size": 300},
        hint="A must be 58% of Ē. What makes trees disagree?",
        solution={"trees": 300, "max_features": 3, "bootstrap_size": 100},
        working="On average, $B$ trees show only $1 - 1/B$ of the ambiguity that endless trees would, so use "
        "many. Then make them differ, with fewer features per split and a smaller bootstrap size. Watch E "
        "itself as you do: the lowest share need not be the best forest.",
    ),
    "overfit": Challenge(
        "Overfit",
        "Stop the forest from overfitting.",
        "These rows are very noisy, and the forest's curve follows the noise. Even the true curve misses the "
        "test rows. Get within 20% of its error.",
        scoring.near_the_noise,
        given={"dataset": "sine", "noise": 300},
        start={"trees": 100, "bootstrap_size": 100, "min_samples_leaf": 1},
        hint="On average, taking trees away makes it worse. It is each tree that overfits, not their number.",
        solution={"trees": 100, "bootstrap_size": 100, "min_samples_leaf": 15},
        working="With one row in each leaf, the 63% of the trees that drew a row all repeat its noise, so "
        "their average keeps most of it. A leaf of 15 rows averages the noise away. A bootstrap size of 10% "
        "works too, with many trees, because few of them then see any one row.",
    ),
    "xor": Challenge(
        "XOR",
        "Learn XOR with trees of at most eight leaves.",
        "In XOR, opposite corners of the plane have the same class. Neither feature tells you anything "
        "without the other.",
        scoring.small_trees,
        given={"dataset": "xor"},
        start={"trees": 100, "max_features": 2, "max_depth": "1"},
        hint="First try 500 trees of depth 1. How many features does each of them look at?",
        solution={"trees": 300, "max_features": 2, "max_depth": "3"},
        working="A tree of depth 1 looks at one feature. An average of such trees is a function of x1 plus a "
        "function of x2, and XOR is no such sum. That is bias, which more trees cannot remove. At depth 3 a "
        "tree can combine the features, and has at most $2^3 = 8$ leaves.",
    ),
    "decorrelate": Challenge(
        "Decorrelate",
        "Bring ρ under 0.07 without losing to bagging.",
        "ρ is the correlation between two trees, over fresh training sets. Bagging offers all ten features "
        "to every split, with a bootstrap size of 100%.",
        scoring.low_correlation,
        given={"dataset": "correlated", "rows": 100, "trees": 200},
        start={"max_features": 10, "bootstrap_size": 100},
        hint="These features are all useful, and much like each other. A split loses little by having fewer "
        "to choose from.",
        solution={"max_features": 1, "bootstrap_size": 100},
        working=r"With $m = 1$, each split takes a feature at random. The trees then follow different noise, "
        r"so $\rho$ falls, and the floor $\rho\sigma^2$ with it. Any of these features makes a fair split, "
        "so the forest gains more in variance than it loses in bias.",
    ),
    "drown": Challenge(
        "Drown",
        "Make a random forest twice as bad as bagging.",
        "Two features tell the rings apart. You may add features of pure noise. Bagging gets the same table, "
        "and offers every feature to every split.",
        scoring.worse_than_bagging,
        given={"dataset": "circles"},
        start={"noise_features": 0, "max_features": 1},
        hint="When is a split offered no useful feature at all?",
        solution={"noise_features": 30, "max_features": 1},
        working="With 30 noise features and $m = 1$, a split is offered a useful feature 2 times in 32. So "
        "the trees spend most of their splits on noise. Bagging is offered both useful features every time.",
    ),
    "floor": Challenge(
        "Floor",
        "Get below the variance floor by adding trees.",
        "The forest's variance falls as trees are added. The goal is judged by the dashed formula, and the "
        "dots are real forests.",
        scoring.below_the_floor,
        given={"dataset": "sine", "rows": 100},
        start={"trees": 2},
        hint=r"Which term of $\rho\sigma^2 + (1 - \rho)\,\sigma^2/B$ does $B$ appear in?",
        solution={"trees": 500},
        working=r"**This one is impossible.** More trees shrink $(1 - \rho)\,\sigma^2/B$ towards zero, never "
        r"past it. The floor $\rho\sigma^2$ comes from the training set, which all the trees share. To lower "
        "it you must change the trees, not their number. A dot can dip under it only by the luck of the "
        "measurement.",
    ),
}

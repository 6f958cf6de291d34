"""The steps of /bagging that go deeper."""

import numpy as np

from forest_core.arrays import Floats, Ints
from forest_core.charts import maps, style
from forest_core.charts.chart import Chart
from forest_core.charts.tree import asked_pixels_chart, path_to_leaf, tree_chart
from forest_core.lab import measures
from forest_core.lab.budget import cut_rows
from forest_core.lab.choosing import BAGGING, Chooser, held_features, is_class_map, is_curve
from forest_core.lab.common import TREES
from forest_core.lab.markup import literal
from forest_core.lab.source import Source
from forest_core.lab.stage import Stage
from forest_core.lab.study import STAND_IN_NOTE, Study, repeated
from forest_core.lab.views import averaging
from forest_core.lab.views.boundary import picture
from forest_core.lessons.bagging import charts, controls, measure
from forest_core.numbers import number, percent, score, tex, with_error
from forest_core.runtime.progress import paced
from forest_core.theory import line_fit
from forest_core.theory.learners import NEIGHBOURS, fit_and_predict
from forest_core.theory.measured import Measured
from forest_core.wording import counted, joined


def vote(stage: Stage) -> None:
    forest = Chooser(stage, ["max_depth", "voting"], fixed=BAGGING).experiment(is_class_map)
    data = forest.data
    stage.ask(
        "How is one answer decided?",
        "Every tree takes the same point down to one of its leaves, and votes. "
        + ("Choose a digit" if data.is_digits else "Click the map to move the point")
        + ", and choose a tree to follow.",
    )
    followed = stage.control(controls.DRAWN_TREE.but(limit=forest.n_trees)) - 1
    tree = forest.tree(followed).tree(0)
    if data.is_digits:
        row = measure.closest_votes_first(forest.but(hard=True))[stage.control(controls.TEST_DIGIT) - 1]
        point = data.test.X[row]
    else:
        stage.button("digits", "Try a handwritten digit", {"dataset": "digits", "max_depth": "none"})
        point = data.typical.copy()
        for feature, control in zip(data.axes, (controls.POINT_ACROSS, controls.POINT_UP), strict=True):
            point[feature] = np.interp(stage.control(control, main=False), [0, 100], data.bounds[feature])
    shares = forest.but(hard=False).all_predictions(point[None])[:, 0]
    labels = shares.argmax(axis=1)
    if data.is_digits:
        digit = asked_pixels_chart(tree, point)
        digit.title = f"The pixels that tree {followed + 1} asks about"
        stage.show(digit, charts.tally_chart(labels, data.test.y[row], followed))
    else:
        plane = picture(
            forest, data.axes, f"The {'hard' if forest.hard else 'soft'} vote, and the chosen point"
        )
        charts.add_chosen_point(plane, *point[list(data.axes)])
        path = tree_chart(tree, data, title=f"Its path down tree {followed + 1}", depth=4, point=point)
        charts.add_ballots(path, labels, followed)
        stage.show(plane, path)
        stage.note(f"Any hollow triangle is a branch that is not drawn. {held_features(data, data.axes)}")
    _count(stage, shares, data.class_names)
    hard, soft = (percent(measures.held_out_error(forest.but(hard=each)).value) for each in (True, False))
    stage.note(f"Test error: {hard} with hard votes, {soft} with soft.", about="errors")
    stage.claim(
        "hard_and_soft_votes_differ_only_with_mixed_leaves",
        "A **hard** vote counts each tree's answer. A **soft** vote averages the classes' shares in the "
        "trees' leaves, so a tree whose leaf is mixed has less say. With no limit on depth, a leaf usually "
        "holds one class, and then the two are the same.",
    )
    stage.explain("A leaf is a few training rows. [Which rows decide the vote?](step:beyond/neighbours)")
    stage.source(path_to_leaf)


def _count(stage: Stage, shares: Floats, class_names: tuple[str, ...]) -> None:
    """shares is (trees, classes)."""
    n_trees = len(shares)
    hard, soft = np.bincount(shares.argmax(axis=1), minlength=len(class_names)), shares.sum(axis=0)

    def leaders(votes: Floats | Ints) -> str:
        names = [
            f"**{literal(class_names[code])}**" for code in np.flatnonzero(np.isclose(votes, votes.max()))
        ]
        return f"goes to {names[0]}" if len(names) == 1 else f"is a tie between {joined(names)}"

    if np.all(shares.max(axis=1) == 1):
        soft_words = "Each of these leaves holds one class, so the soft vote is the same."
    else:
        soft_words = f"The soft vote {leaders(soft)}, with **{percent(soft.max() / n_trees, 0)}**."
    stage.say(f"The hard vote {leaders(hard)}, with **{hard.max()} of {n_trees}**. {soft_words}")
    stage.formula(
        *(
            rf"\text{{{name}}} = \frac{{\text{{{counts}}}}}{{B}} = \frac{{{total:.4g}}}{{{n_trees}}}"
            rf"= {tex(percent(total / n_trees, 0))}\qquad"
            for name, counts, total in (("hard", "answers", hard.max()), ("soft", "leaf shares", soft.max()))
        )
    )


def average(stage: Stage) -> None:
    stage.ask(
        "Are resamples as good as fresh rows?",
        "Trees on [fresh training sets](step:tree/average) cut the variance to σ²/*B*. Bagging has only "
        "resamples of one set. Compare the two kinds of average as you add trees.",
    )
    n_trees, most = stage.control(averaging.AVERAGED_TREES), averaging.AVERAGED_TREES.top
    fixed = BAGGING | {"trees": most, "bootstrap_size": 100, "replace": True, "noise_features": 0}
    forest = Chooser(stage, [], fixed=fixed).experiment(averaging.is_known_curve)
    data, is_fresh = forest.data, stage.control(controls.MEMBERS_FROM) == "fresh"
    sizes = averaging.sizes_with(n_trees)
    # A round is one bagged forest, and as many plain trees on a training set each.
    study = Study(stage, [forest, *[forest.plain_tree()] * forest.n_trees], sets=10, apart=True)
    for rounds in study.run(averaging.curves_of):
        bagged, plain = np.split(np.array(rounds), [forest.n_trees], axis=1)
        fresh = np.concatenate(plain)
        on_fresh = np.array([averaging.variance_of_groups(fresh, size) for size in sizes]).T
        on_resamples = np.array(
            [averaging.variance_of_groups(np.concatenate(bagged[:, :size]), size) for size in sizes]
        ).T
        chart = averaging.averaging_chart(forest.source, sizes, on_fresh[0], n_trees)
        chart.dots(sizes, on_fresh[0], "fresh rows", style.VARIANCE, error=on_fresh[1], shape="diamond")
        chart.dots(sizes, on_resamples[0], "resamples", style.FOREST, error=on_resamples[1], joined=True)
        curves, rows = (fresh, data.train[:0]) if is_fresh else (averaging.tree_curves(forest), data.train)
        title = f"{counted(n_trees, 'tree')} on {'fresh rows' if is_fresh else 'resamples'}"
        stage.show(averaging.members_chart(data, curves[:n_trees], title, rows), chart)
        here = sizes.searchsorted(n_trees)
        stage.say(
            f"One tree on a whole training set has a variance of **{number(on_fresh[0, 0])}**. An average "
            f"of {n_trees} has "
            f"**{with_error(*on_fresh[:, here])}** if each tree gets fresh rows, and "
            f"**{with_error(*on_resamples[:, here])}** if they resample one training set."
        )
    stage.claim(
        "resamples_remove_only_part_of_the_variance",
        "Resamples share their rows. Whatever is odd about the one training set is in most of the trees, and "
        "survives the average. So the variance of deep trees falls at first, and then stops well above zero.",
    )
    stage.source(averaging.variance_of_groups)


def learners(stage: Stage) -> None:
    stage.ask(
        "Which models does bagging help?",
        "Any model can be bagged. A **stump** is a tree of depth 1. A **linear model** fits a straight line "
        f"or boundary. **Nearest neighbours** asks the {NEIGHBOURS} closest training rows. Each fit to a "
        "resample is a **member** of the ensemble. Look at each model in turn.",
    )
    source, names = Chooser(stage, []).source(), controls.LEARNER.options
    data, learner = source.data, stage.control(controls.LEARNER)
    n_members = stage.control(TREES.but(label="Members, B", limit=measure.MOST_MEMBERS))
    members = [] if data.is_digits else [_members_picture(stage, source, learner, n_members)]
    yardstick = 1.8 * measures.yardstick(source).error

    def one_set(index: int) -> list[Floats]:
        return [
            measure.alone_and_bagged(source, name, n_members, index) for name in paced([*names], "Fitting")
        ]

    for sets in repeated(
        stage, one_set, 4, seconds_each=measure.seconds_per_set(data), text="Bagging four models"
    ):
        losses = dict(zip(names.values(), np.moveaxis(np.array(sets), 0, 2), strict=True))
        stage.show(*members, charts.gains_chart(losses, data.n_classes, yardstick))
        alone, bagged = losses[names[learner]]
        change = Measured.gap(bagged, alone)
        verdict = {
            "lower": "a clear fall",
            "higher": "a clear rise",
            "same": "too uncertain to call a change",
        }
        stage.say(
            f"{names[learner]}: over {counted(len(sets), 'training set')}, a test error of "
            f"**{score(alone.mean(), data.n_classes)}** alone and **{score(bagged.mean(), data.n_classes)}** "
            f"bagged. The difference is {change:{'%' if data.n_classes else ''}}: "
            f"{verdict[change.direction]}."
        )
    stage.note(
        "The error bars are those of the change, and “?” marks one that chance could explain.", about="bars"
    )
    if measure.rows_used(data) < data.n_rows:
        cut_rows(stage, measure.rows_used(data))
    if not source.simulated:
        stage.note(STAND_IN_NOTE, about="sets")
    stage.claim(
        "bagging_helps_a_deep_tree_and_hardly_a_line",
        "An average can remove only what differs between its members. Deep trees differ a great deal, so on "
        "noisy data they gain a lot. A straight line through plenty of rows hardly moves from one resample "
        "to the next, so it gains next to nothing, whether or not a line is the right shape.",
    )
    stage.source(measure.alone_and_bagged, fit_and_predict)


def _members_picture(stage: Stage, source: Source, learner: str, n_members: int) -> Chart:
    data, title = source.data, f"{controls.LEARNER.options[learner]}, bagged"
    members = np.array(
        [measure.member_picture(source, learner, b) for b in paced(range(n_members), "Fitting")]
    )
    rows = data.train[: measure.rows_used(data)]
    if data.n_features == 1:
        return averaging.members_chart(data, members[..., -1], title, rows, "member")
    stage.note(held_features(data, data.axes))
    return charts.members_map(data, members, title, rows)


def beyond(stage: Stage) -> None:
    stage.ask(
        "What does a forest say where it has no rows?",
        "Only the rows on the left are kept for training. A forest and a straight line are both fitted to "
        "them, and then asked about the whole range. Move the edge of the rows.",
    )
    kept = measure.LeftmostRows(stage.control(controls.ROWS_KEPT))
    choose = Chooser(stage, ["trees"], fixed=BAGGING | {"noise_features": 0})
    whole = choose.source(is_curve)
    forest = choose.forest(whole.twisted(kept))
    rows, points = forest.train, averaging.curve_points(whole.data)
    curves = forest.but(n_trees=min(forest.n_trees, maps.MOST_MEMBERS)).all_predictions(points)[..., 0]
    mean, xs = forest.predict(points)[:, 0], points[:, 0]
    line = line_fit.heights(line_fit.fit_line(rows.X[:, 0], rows.y), xs)
    stage.show(charts.beyond_chart(whole.data, rows, xs, curves, mean, line))
    sentence = (
        f"Everywhere past the last row, at {number(rows.X.max())}, the forest says **{number(mean[-1])}**."
    )
    if whole.data.truth is not None:
        truth = whole.data.truth(points)[-1, 0]
        sentence += (
            f" At the right edge the truth is **{number(truth)}**, and the line says {number(line[-1])}."
        )
    outside = whole.data.test.y[whole.data.test.X[:, 0] > rows.X.max()]
    if len(set(outside)) > 1:
        r_squared = 1 - np.mean((outside - mean[-1]) ** 2) / outside.var()
        sentence += f" On the {len(outside):,} test rows out there, the forest's R² is {number(r_squared)}."
    stage.say(sentence)
    stage.claim(
        "a_forest_is_level_beyond_its_rows_and_within_their_range",
        "Every split lies between two training rows, so everything past the last row lands in the same leaf "
        "of each tree. A forest cannot continue a trend, or predict outside the range of its training "
        "answers. A line does carry on, which helps only if the truth is a line too.",
    )
    stage.aside(
        "Why are a regression forest's predictions pulled towards the middle?",
        "A prediction is a weighted mean of training answers. A row with one of the highest answers has "
        "almost only lower ones around it, so it is predicted too low, and the lowest rows too high. Part of "
        "that is as it should be: an extreme answer is partly noise, which no model can predict. The rest is "
        "bias, and it is strongest at the edges of the data and with many features.",
        claim="a_forest_pulls_extremes_towards_the_middle",
    )
    stage.aside(
        "What does a negative R² mean?",
        "R² is 1 − (the model's squared error) ÷ (the squared error of always answering the mean of the "
        "scored rows). It is 1 for a perfect model, and 0 for one that is as good as that mean. Below 0, the "
        "model is worse than that mean. Despite its name, R² is not a square.\n\n"
        "Past its last row a forest gives one answer, and no single answer beats the mean. So there its R² "
        "is never above 0. A forest also scores below 0 when its features say nothing, as it then learns "
        "only noise. So check that your test rows are like your training rows, and that your features help.",
        claim="r_squared_is_negative_beyond_the_rows_and_on_useless_features",
    )
    stage.source(measure.LeftmostRows.__call__, line_fit.fit_line)
